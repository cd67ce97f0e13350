//! Figures of the hovercraft.

use hairpin::sim::ai::AirBrakeUse::{Never, Skill};
use hairpin::sim::crash_test::CrashTest;
use hairpin::sim::measure::{Figures, best_turn};
use hairpin_tests::craft::{all_in, on_air, playtest};
use hairpin_tests::fields::{alone, mishaps, pace};
use hairpin_tests::*;
use rayon::prelude::*;

pub fn hovercraft_figures() {
    for (id, craft) in hovercraft() {
        let radii = [false, true].map(|air_brake| best_turn(&craft, air_brake).map(|turn| turn.radius));
        println!("{id}: {:.2?}, radii {radii:.1?}", Figures::of(&craft));
        let laps = |policy| -> Vec<f32> {
            let lap = |track: &String| pace(&alone(&ai_race(track, 1, 1, 0), &craft, 2, 1.0, policy));
            track_ids().par_iter().map(lap).collect()
        };
        let [used, never] = [Skill, Never].map(laps);
        let [sum, without] = [&used, &never].map(|laps| laps.iter().sum::<f32>());
        println!("  laps {used:.1?}: {sum:.1} s, and {without:.1} s with no air brake");
        let launches = CrashTest::new(&all_in(ai_race("seawall", 1, 1, 1), &craft)).run(10_000, 150.0);
        println!("  {launches:?}");
        super::fairness::print("  average on a stick", &playtest(&id, 70_000..70_024));
    }
    let at_hand = if shared("circuits").is_dir() { &TUM_CIRCUITS[..] } else { &[] };
    let circuits =
        at_hand.iter().map(|(name, _)| (name.to_string(), on_layout(ai_race("seawall", 9, 3, 0), tum_circuit(name))));
    for (name, setup) in track_ids().into_iter().map(|id| (id.clone(), ai_race(&id, 9, 3, 0))).chain(circuits) {
        println!("{name}: {:?}", mishaps(&on_air(setup), 0..4));
    }
}
