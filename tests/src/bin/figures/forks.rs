//! Routes on the shipped tracks.

use hairpin::project::{Lineup, Rivals};
use hairpin::sim::ai::Difficulty;
use hairpin::sim::person::Preset;
use hairpin_content::job::JobStatus;
use hairpin_lab::{Plan, Summary};
use hairpin_tests::fairness::on_a_stick;
use hairpin_tests::forks::{forked_track_ids, route_gains, route_shares};
use hairpin_tests::{ai_race, shipped};

fn matched(track: &str, preset: Preset) -> Summary {
    let lineup =
        Lineup { rivals: Rivals { difficulty: Some(Difficulty::Matched), ..Rivals::default() }, ..Lineup::default() };
    let mut plan = Plan::new(&shipped(), &lineup, &[track.into()], 8, [0.5; 2]).unwrap();
    plan.person = Some(on_a_stick(preset));
    Summary::of(&plan.run(&JobStatus::default()).unwrap().outcomes)
}

pub fn routes() {
    for id in forked_track_ids() {
        println!("{id}: AI laps by each route {:.2?}", route_shares(&ai_race(&id, 8, 3, 0), 100..110));
        for preset in [Preset::Novice, Preset::Expert] {
            let [near, place] = {
                let summary = matched(&id, preset);
                ["near_fraction", "player_position"].map(|key| summary.measure(key))
            };
            println!("  {} at Matched: near {near}, place {place}", preset.word());
            route_gains(&id, preset, 30).iter().for_each(|route| println!("  {}: {route}", preset.word()));
        }
    }
}
