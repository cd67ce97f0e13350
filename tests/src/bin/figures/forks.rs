//! Routes on the shipped tracks.

use hairpin::sim::person::Preset;
use hairpin_tests::ai_race;
use hairpin_tests::forks::{forked_track_ids, route_gains, route_shares};

pub fn routes() {
    for id in forked_track_ids() {
        println!("{id}: AI laps by each route {:.2?}", route_shares(&ai_race(&id, 8, 3, 0), 100..110));
        for preset in [Preset::Novice, Preset::Expert] {
            let lineup = hairpin::project::Lineup {
                difficulty: Some(hairpin::sim::ai::Difficulty::Matched),
                ..Default::default()
            };
            let mut plan =
                hairpin::lab::Plan::new(&hairpin_tests::shipped(), &lineup, std::slice::from_ref(&id), 8, [0.5; 2])
                    .unwrap();
            plan.person = Some(hairpin_tests::fairness::on_a_stick(preset));
            let summary = hairpin::lab::Summary::of(&plan.run(&Default::default()).unwrap().outcomes);
            println!(
                "  {} at Matched: near {}, place {}",
                preset.word(),
                summary.measure("near_fraction"),
                summary.measure("player_position")
            );
            route_gains(&id, preset, 30).iter().for_each(|route| println!("  {}: {route}", preset.word()));
        }
    }
}
