//! Figures of the moves, the walls, the school and the model players.

use hairpin::modes::school;
use hairpin::project::LESSONS;
use hairpin::sim::ai::AirBrakeUse::Skill;
use hairpin::sim::person::{Input, Preset};
use hairpin::sim::vehicle::handling::DriftStart;
use hairpin::sim::{CarReport, Setup};
use hairpin_tests::fields::{alone, pace};
use hairpin_tests::modes::{Player, verdict};
use hairpin_tests::moves::*;
use hairpin_tests::*;

use crate::driving::{by_track, first_vehicle};
use hairpin::sim::walls::{SOLID, TYRES};

pub fn moves() {
    by_track(|id| format!("{:.2?}", [0, 1, 2].map(|seed| slides(ai_race(id, 8, 3, seed)))));
    for (id, vehicle) in vehicles() {
        let swings =
            [0.4, 0.7, 1.0, 1.5, 2.0].map(|period| [0.0, 0.2, 0.5].map(|coasting| weave(&vehicle, period, coasting)));
        let best = swings.as_flattened().iter().copied().fold(0.0, f32::max);
        print!("{id}: straight {:.0} m, best weave {best:.0} m; ", weave(&vehicle, 0.0, 0.0));
        println!("from 20 m behind to {:+.0} m in the slipstream", slipstream_pass(&vehicle));
        if vehicle.drift.starts_with != DriftStart::Never {
            for (input, steer) in Input::ALL.iter().flat_map(|input| [(*input, 0.5), (*input, 1.0)]) {
                println!("  {} at {steer}: {:.2?}", input.word(), held_drift(&vehicle, input, steer));
            }
        }
    }
}

pub fn wall_riding() {
    by_track(|id| {
        let setup = ai_race(id, 1, 1, 0);
        let slower = |(id, vehicle): &(String, _)| {
            let clean = pace(&alone(&setup, vehicle, 2, 1.0, Skill));
            format!("{id} {:.0}%", 100.0 * flat_out_lap(&setup, vehicle) / clean - 100.0)
        };
        vehicles().iter().map(slower).collect::<Vec<_>>().join(", ")
    });
    for (id, vehicle) in vehicles() {
        let costs = [SOLID, TYRES].map(|wall| [25.0, 40.0, 55.0].map(|speed| graze_cost(&vehicle, wall, speed)));
        println!("{id}: a graze at 25, 40 and 55 m/s costs {:.2?} s, and on tyres {:.2?} s", costs[0], costs[1]);
    }
}

pub fn characters() {
    by_track(|id| {
        let setup = ai_race(id, 1, 1, 0);
        let lap = |(id, vehicle): &(String, _)| format!("{id} {:.2}", pace(&alone(&setup, vehicle, 2, 1.0, Skill)));
        vehicles().iter().map(lap).collect::<Vec<_>>().join(", ")
    });
}

pub fn people() {
    by_track(|id| {
        let setup = ai_race(id, 1, 1, 0);
        let vehicle = first_vehicle(&setup);
        let ai = pace(&alone(&setup, &vehicle, 2, 1.0, Skill));
        let mut line = format!("the AI {ai:.1} s");
        for (preset, input) in
            Preset::SHIPPED.iter().flat_map(|preset| Input::ALL.iter().map(move |input| (*preset, *input)))
        {
            let run = |seed| {
                drive_as(alone_at_the_wheel(&Setup { seed, ..setup.clone() }, &vehicle, 4), preset, input, |all| all)
            };
            let runs = [0, 1].map(run);
            let mean = |of: fn(&CarReport) -> f32| runs.iter().map(of).sum::<f32>() / 2.0;
            let [hits, resets] = [mean(|car| car.wall_hits as f32 / 4.0), mean(|car| car.respawns as f32 / 4.0)];
            let slower = 100.0 * mean(pace) / ai - 100.0;
            line += &format!("; {} {} {slower:+.0}% ({hits:.1} hits, {resets:.1} resets)", preset.word(), input.word());
        }
        line
    });
}

pub fn school() {
    for id in shipped().ids(LESSONS) {
        let choice = school::KIND.choice_of(id);
        let mut player = Player::new(1.0);
        println!("{id}: the AI {:.1?}", verdict(&player.play(&choice)));
        for preset in Preset::SHIPPED {
            let tries: Vec<_> = (0..10)
                .map(|seed| {
                    let mut player = Player::new(1.0);
                    verdict(&player.take_lesson(id, *preset, seed))
                })
                .collect();
            let passes = tries.iter().filter(|verdict| verdict.is_passed).count();
            let medals: Vec<_> = tries.iter().map(|verdict| &verdict.medal.word()[..1]).collect();
            println!("  {}: {passes} of 10 pass, {}; first {:.1?}", preset.word(), medals.concat(), tries[0]);
        }
    }
}
