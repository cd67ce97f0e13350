//! Races a driver of one's own against the AI, with no window, and goes back in time once.
//!
//! `cargo run --release --example own_driver`

use std::path::Path;

use glam::Vec3Swizzles;
use hairpin::project::{Lineup, Project};
use hairpin::sim::race::Race;
use hairpin::sim::{Controls, Session, Setup};

const SPEED_MPS: f32 = 30.0;
const LOOK_AHEAD_M: f32 = 20.0;

/// Steers for a point down the middle of the road, at a steady speed.
fn drive(race: &Race, index: usize) -> Controls {
    let car = &race.cars()[index];
    let pose = car.pose(1.0);
    let target = race.setup().track.at(car.place.distance + LOOK_AHEAD_M).centre;
    let angle = pose.forward().xz().angle_to((target - pose.position).xz());
    let throttle = if car.speed() < SPEED_MPS { 1.0 } else { 0.0 };
    Controls { steer: 3.0 * angle, throttle, air_brake: angle.abs() > 0.3, ..Controls::default() }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let project = Project::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../data"));
    let lineup = Lineup { track: Some("bowl".into()), laps: Some(1), players: 1, ai: Some(3), ..Lineup::default() };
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
