//! Races a driver of one's own against the AI, with no window, and goes back in time once.
//!
//! `cargo run --release --example own_driver`, or with `-- game/examples/perihelion` for another game's folder.

use hairpin::project::{Lineup, Project};
use hairpin::sim::race::Race;
use hairpin::sim::{Controls, Session, Setup};
use std::path::Path;
use std::process::ExitCode;

const SPEED_MPS: f32 = 30.0;
const LOOK_AHEAD_M: f32 = 20.0;

/// Steers for a point down the middle of the road, at a steady speed.
fn drive(race: &Race, index: usize) -> Controls {
    let car = &race.cars()[index];
    let pose = car.pose(1.0);
    let track = &race.setup().track;
    let target = track.at(car.place.distance + LOOK_AHEAD_M).centre;
    // `flat` looks down on the road where the car is, which also works in a loop.
    let here = track.at(car.place.distance);
    let angle = here.flat(pose.forward()).angle_to(here.flat(target - pose.position));
    let throttle = if car.speed() < SPEED_MPS { 1.0 } else { 0.0 };
    Controls { steer: 3.0 * angle, throttle, air_brake: angle.abs() > 0.3, ..Controls::default() }
}

fn race(data_folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let project = Project::open(data_folder);
    // What the lineup leaves out, such as the track, comes from the game's settings.
    let lineup = Lineup { laps: Some(1), players: 1, ai: Some(3), ..Lineup::default() };
    let setup: Setup = project.setup(&lineup)?;
    let mut session = Session::new(setup);

    // A state is a value. These ten seconds on the brake never happened.
    let on_the_grid = session.save();
    while session.race.time() < 10.0 {
        session.step(&[Controls { brake: 1.0, ..Controls::default() }]);
    }
    session.restore(&on_the_grid)?;

    // The players come first in the roster, so ours is car 0.
    while !session.is_done() {
        let controls = drive(&session.race, 0);
        session.step(&[controls]);
    }
    println!("{}", session.report());
    Ok(())
}

fn main() -> ExitCode {
    let data_folder = std::env::args_os().nth(1).unwrap_or("data".into());
    match race(Path::new(&data_folder)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
