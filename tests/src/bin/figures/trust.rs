//! The limit, the Expert field, what decides a matched race, and what-if.

use std::time::{Duration, Instant};

use hairpin::project::{Lineup, Project, Rivals, Seating};
use hairpin::sim::ai::Difficulty;
use hairpin::sim::person::{Input, Person, Preset};
use hairpin::sim::{Role, Session, Setup, measure};
use hairpin_content::job::JobStatus;
use hairpin_lab::limit::Limit;
use hairpin_lab::what_if::Verdict;
use hairpin_lab::{Estimate, Plan, VehicleTable};
use hairpin_tests::fairness::{Effort, MatchedRace, matched_races, matched_setup, pace_on};
use hairpin_tests::what_if::{ask, edit_car, edit_road, playtest, review_of};
use hairpin_tests::*;
use rayon::prelude::*;

fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    Estimate::of(values).mean
}

/// Each track with one of the vehicles, in turn, and then three real circuits.
pub fn limit() {
    let (project, cars) = (shipped(), [vehicles(), hovercraft()].concat());
    let real = ["BrandsHatch", "Norisring", "Suzuka"].into_iter().filter(|_| shared("circuits").is_dir());
    let tracks = track_ids().into_iter().map(|id| (id, None)).chain(real.map(|name| ("seawall".into(), Some(name))));
    for ((track, circuit), (vehicle, _)) in tracks.zip(cars.iter().cycle()) {
        let rivals =
            Rivals { vehicle: Some(vehicle.clone()), difficulty: Some(Difficulty::Expert), ..Rivals::default() };
        let lineup = Lineup {
            track: Some(track.clone()),
            players: 0,
            ai: Some(8),
            seed: 77,
            rivals,
            seating: Seating::default(),
            ..Lineup::default()
        };
        let field = project.setup(&lineup).unwrap();
        let field = circuit.map_or(field.clone(), |name| on_layout(field, tum_circuit(name)));
        let car = (vehicle.as_str(), &field.roster[0].vehicle);
        let budget = Limit::usual_budget(&field, car.1);
        let limit = Limit::search(&field, car, &project.settings().people.novice, budget, &JobStatus::default())
            .unwrap()
            .unwrap();
        let report = fields::run(field.clone());
        let best = mean(report.cars.iter().map(|car| car.lap_times_s.iter().copied().fold(f32::MAX, f32::min)));
        let [ai, alone, field] =
            [limit.ai_lap_s, limit.expert_lap_s, best].map(|seconds| 100.0 * (seconds / limit.lap_s - 1.0));
        let [walls, respawns] =
            report.cars.iter().fold([0, 0], |sum, car| [sum[0] + car.wall_hits, sum[1] + car.respawns]);
        println!(
            "{} {vehicle}: {:.2} s; skill 1 {ai:+.1}%, alone {alone:+.1}%, the field {field:+.1}% with {walls} wall hits and {respawns} respawns",
            circuit.unwrap_or(&track),
            limit.lap_s
        );
        limit.findings.iter().for_each(|finding| println!("  {finding}"));
    }
}

pub fn balance() {
    let (plan, progress) = (
        Plan::new(&shipped(), &Lineup { seed: 500, ..Lineup::default() }, &track_ids(), 0, [0.5; 2]).unwrap(),
        JobStatus::default(),
    );
    let table = VehicleTable::of(&plan.setups, &plan.vehicles, plan.seed, &progress).unwrap();
    let table = table.with_all_drivers(plan.proving(&progress), &plan.vehicles).unwrap();
    table
        .vehicles
        .iter()
        .for_each(|row| println!("{}: {:+.1}% {}", row.vehicle, row.off_class_percent, table.other_gaps(row)));
}

/// The average model against the AI, alone for three laps of every track.
pub fn any_vehicle() {
    let (average, setups) =
        (shipped().settings().people.average.clone(), track_ids().into_iter().map(|id| ai_race(&id, 1, 1, 0)));
    let setups: Vec<_> = setups.collect();
    for (id, vehicle) in [vehicles(), hovercraft()].concat() {
        let on_track = |setup: &Setup| {
            let mut alone = measure::solo(setup, vehicle.clone().into(), 3);
            let ai_s = fields::run(alone.clone()).sim_seconds;
            alone.roster[0].role = Role::Player(0);
            let ratio = |seed: u64| {
                let (mut session, mut person) =
                    (Session::new(alone.clone()), Person::new(&average, Input::Stick, seed));
                while !session.is_done() {
                    session.step(&[person.drive(&session.race, 0)]);
                }
                (session.race.time() / ai_s) as f32
            };
            (200..205).map(ratio).collect::<Vec<_>>()
        };
        let ratios: Vec<_> = setups.par_iter().flat_map(on_track).collect();
        println!(
            "{id}: {:.2} on average, and {:.2} at worst",
            mean(ratios.iter().copied()),
            ratios.iter().copied().fold(0.0, f32::max)
        );
    }
}

pub fn deciding() {
    let project = shipped();
    for preset in Preset::SHIPPED {
        let limits = project.settings().people.of(*preset);
        let efforts = [Effort::Usual, Effort::Braver(0.07), Effort::Dawdling(28.0)];
        let efforts = &efforts[..if *preset == Preset::Average { 3 } else { 1 }];
        let setups = ["crossover", "switchback", "headland", "quarry"]
            .map(|track| matched_setup(&project, track, Some(pace_on(&project, track, limits))));
        for effort in efforts {
            let by_track = setups.each_ref().map(|setup| matched_races(setup, limits, *effort, 300..308));
            let of = |figure: fn(&MatchedRace) -> f32| mean(by_track.iter().flatten().map(figure));
            let variance = |races: &Vec<MatchedRace>| {
                let usual = mean(races.iter().map(|race| race.place));
                races.iter().map(|race| (race.place - usual).powi(2)).sum::<f32>() / (races.len() - 1) as f32
            };
            println!(
                "{} {effort:?}: {:.1} s, place {:.2} with a deviation of {:.2}, wins {:.2}, near {:.2}, close {:.2}",
                preset.word(),
                of(|race| race.seconds),
                of(|race| race.place),
                mean(by_track.iter().map(variance)).sqrt(),
                of(|race| f32::from(race.place == 1.0)),
                of(|race| race.near),
                of(|race| race.close)
            );
        }
    }
}

type Edit = (&'static str, &'static str, fn(&mut Project, &str));

const EDITS: [Edit; 10] = [
    ("neon", "3 m more run-off", |project, track| {
        edit_road(project, track, |point| {
            [&mut point.left_run_off_m, &mut point.right_run_off_m].into_iter().for_each(|side| *side += 3.0)
        })
    }),
    ("neon", "a road 3 m narrower", |project, track| {
        edit_road(project, track, |point| {
            [&mut point.left_m, &mut point.right_m].into_iter().for_each(|side| *side -= 1.5)
        })
    }),
    ("neon", "a road 4 m wider", |project, track| {
        edit_road(project, track, |point| {
            [&mut point.left_m, &mut point.right_m].into_iter().for_each(|side| *side += 2.0)
        })
    }),
    ("neon", "the whole road moved by 20 m", |project, track| edit_road(project, track, |point| point.x_m += 20.0)),
    ("neon", "brakes half as strong", |project, _| edit_car(project, |car| car.brakes.torque_nm *= 0.5)),
    ("switchback", "no run-off", |project, track| {
        edit_road(project, track, |point| {
            [&mut point.left_run_off_m, &mut point.right_run_off_m].into_iter().for_each(|side| *side = 0.0)
        })
    }),
    ("switchback", "30% less power", |project, _| edit_car(project, |car| car.engine.peak_torque_nm *= 0.7)),
    ("switchback", "50% more power", |project, _| edit_car(project, |car| car.engine.peak_torque_nm *= 1.5)),
    ("switchback", "a fifth less grip", |project, _| {
        edit_car(project, |car| {
            [&mut car.tyres.front_grip, &mut car.tyres.rear_grip].into_iter().for_each(|grip| *grip *= 0.8)
        })
    }),
    ("switchback", "the road a fifth smaller", |project, track| {
        edit_road(project, track, |point| [&mut point.x_m, &mut point.z_m].into_iter().for_each(|axis| *axis *= 0.8))
    }),
];

pub fn what_if() {
    const RACES: u64 = 30;
    const FRESH: u64 = 90;
    for edits in EDITS.chunk_by(|a, b| a.0 == b.0) {
        let (track, folder) = (edits[0].0, tempfile::tempdir().unwrap());
        playtest(&shipped(), track, 3, 0..RACES, Some(folder.path()));
        let started = Instant::now();
        let review = review_of(folder.path());
        let total = ask(&shipped(), &review).total();
        let took: Duration = started.elapsed();
        println!(
            "{track}: {} of {} crashes come back with no edit, in {took:.1?}",
            total.crashes, total.recorded_crashes
        );
        let before = playtest(&shipped(), track, 0, 1000..1000 + FRESH, None);
        for (_, name, edit) in edits {
            let mut project = shipped();
            edit(&mut project, track);
            let after = playtest(&project, track, 0, 1000..1000 + FRESH, None);
            let change = Estimate::of(
                after.iter().zip(&before).map(|(after, before)| RACES as f32 * (*after as f32 - *before as f32)),
            );
            let fresh = match (change.low, change.high) {
                (Some(0.0..), _) if change.mean > 0.0 => Verdict::MoreCrashes,
                (_, Some(..0.0)) => Verdict::FewerCrashes,
                _ => Verdict::NoClearChange,
            };
            let total = ask(&project, &review).total();
            println!(
                "  {name}: {:?} by {} ({total}); fresh playtests say {fresh:?} by {change}",
                total.verdict, total.change
            );
        }
    }
}
