//! Stunts, and roads that are models.

use std::time::Instant;

use hairpin::project::{Lineup, Project, Rivals, Seating};
use hairpin::sim::crash_test::CrashTest;
use hairpin::sim::person::{Input, Person, Preset};
use hairpin::sim::track::{Layout, RoadModel};
use hairpin::sim::{Session, Setup};
use hairpin_tests::meshes::{oval, stunt_lap};
use hairpin_tests::{ai_race, hovercraft, on_layout, player_race, scratch_data, shipped, vehicles};
use rayon::prelude::*;

pub fn stunts() {
    for track in ["funfair", "skyway", "toybox"] {
        let field = |(vehicle, _): (String, _)| {
            let (seating, rivals) =
                (Seating::all_in(Some(&vehicle)), Rivals { vehicle: Some(vehicle.clone()), ..Rivals::default() });
            let lineup =
                Lineup { track: Some(track.into()), ai: Some(8), laps: Some(3), seating, rivals, ..Lineup::default() };
            hairpin::modes::ModeSession::plain(shipped().setup(&lineup).unwrap()).run().cars
        };
        let cars: Vec<_> = [vehicles(), hovercraft()].concat().into_par_iter().flat_map(field).collect();
        let (finished, respawns) =
            (cars.iter().filter(|car| car.finished).count(), cars.iter().map(|car| car.respawns).sum::<u32>());
        println!("{track}: {finished} of {} finish, with {respawns} respawns in {} laps", cars.len(), 3 * cars.len());
        let novice = |seed: u64| {
            let mut session = Session::new(player_race(track, 0, 2, seed));
            let input = if seed.is_multiple_of(2) { Input::Stick } else { Input::Keys };
            let mut person = Person::new(shipped().settings().people.of(Preset::Novice), input, seed);
            while !session.is_done() {
                session.step(&[person.drive(&session.race, 0)]);
            }
            let car = &session.report().cars[0];
            (car.finished, car.respawns)
        };
        println!("  the novice, as finished and respawns: {:?}", (0..8).map(novice).collect::<Vec<_>>());
        let escapes =
            (0..2).into_par_iter().map(|seed| CrashTest::new(&ai_race(track, 1, 1, seed)).run(5000, 150.0).escapes);
        println!("  {} escapes in 10,000 launches", escapes.sum::<u32>());
        println!("  {:?}", stunt_lap(ai_race(track, 1, 2, 0), false));
    }
}

fn seconds_per_tick(setup: &Setup) -> f64 {
    let (mut session, started) = (Session::new(setup.clone()), Instant::now());
    (0..7200).for_each(|_| session.step(&[]));
    started.elapsed().as_secs_f64() / 7200.0
}

pub fn speed() {
    let data = scratch_data();
    std::fs::write(data.path().join("models/dense.glb"), oval(500.0, [6250, 40]).to_glb()).unwrap();
    std::fs::write(data.path().join("tracks/dense.json"), r#"{ "road": { "model": "dense.glb" } }"#).unwrap();
    let (project, started) = (Project::open(data.path()), Instant::now());
    let dense = project.setup(&Lineup { track: Some("dense".into()), ai: Some(8), ..Lineup::default() }).unwrap();
    drop(Session::new(dense.clone()));
    println!("500,000 triangles load in {:.2} s", started.elapsed().as_secs_f64());
    println!("a replay holds them in {:.1} MB", dense.track.shapes()["dense.glb"].text().len() as f32 / 1e6);
    let built = on_layout(dense.clone(), Layout { road: RoadModel::default(), ..dense.track.layout.clone() });
    // They take turns, since this computer's speed drifts.
    let runs = (0..7).map(|_| [&dense, &built].map(seconds_per_tick));
    let [dense, built] = runs.fold([f64::MAX; 2], |best, run| [best[0].min(run[0]), best[1].min(run[1])]);
    println!("they race at {:.0}% of the speed of a road that is built along the same line", 100.0 * built / dense);
}
