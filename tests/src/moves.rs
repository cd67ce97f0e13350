//! Measurements of the moves and the walls, which the tests and the figures share.

use std::sync::Arc;

use glam::{Quat, Vec3};
use hairpin::sim::ai::{AirBrakeUse, Group};
use hairpin::sim::measure::{TURN_SPEED_MPS, TestPad, solo};
use hairpin::sim::person::{Hands, Input, Person, Preset};
use hairpin::sim::race::Event;
use hairpin::sim::{CarReport, Controls, Role, Session, Setup, Vehicle};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::{Motion, Pose};

use crate::{FLAT_OUT, drive, on_layout, player_race, stadium, started};
use hairpin::sim::walls::Wall;

/// A slide beyond this is a spin.
const SPIN_DEG: f32 = 60.0;

/// What the cars of a race did on the air brake.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slides {
    /// The share of the time on the air brake with a slide of over 15°.
    pub wide_share: f32,
    /// Times that a car at speed came to slide by more than 60°.
    pub spins: u32,
    pub kicks: u32,
    /// The share of the time that was spent in a slipstream.
    pub slipstream_share: f32,
}

pub fn slides(setup: Setup) -> Slides {
    let (mut found, mut ticks, mut braking, mut wide, mut towed) = (Slides::default(), 0, 0, 0, 0);
    let mut is_spinning = vec![false; setup.roster.len()];
    Session::new(setup).run(|session| {
        for (car, is_spinning) in session.race.cars().iter().zip(&mut is_spinning) {
            let motion = car.state.motion;
            let angle = motion.slide_angle().abs().to_degrees();
            ticks += 1;
            braking += u32::from(car.controls.air_brake);
            wide += u32::from(car.controls.air_brake && angle > 15.0);
            towed += u32::from(car.handling.moves.slipstream >= 0.5);
            let was_spinning = std::mem::replace(is_spinning, angle > SPIN_DEG && motion.velocity.length() > 10.0);
            found.spins += u32::from(*is_spinning && !was_spinning);
        }
        found.kicks += session.race.events().iter().filter(|event| matches!(event, Event::Kick { .. })).count() as u32;
    });
    Slides { wide_share: wide as f32 / braking.max(1) as f32, slipstream_share: towed as f32 / ticks as f32, ..found }
}

#[derive(Clone, Copy, Debug)]
pub struct HeldDrift {
    /// The least and the greatest slide over the 4 s, in degrees.
    pub angles: [f32; 2],
    pub speed_kept: f32,
    /// From letting go until the slide stays under 3°.
    pub straightening_s: f32,
    /// The greatest slide the other way on the way out, in degrees.
    pub overshoot: f32,
}

/// Starts a drift with the handbrake at 30 m/s, holds it for 4 s with this much steering, and lets go.
pub fn held_drift(vehicle: &Vehicle, input: Input, steer: f32) -> HeldDrift {
    let (mut pad, mut hands) = (TestPad::new(vehicle, TURN_SPEED_MPS), Hands::new(input));
    let mut hold = |controls: Controls, seconds: f32| -> Vec<Motion> {
        (0..(seconds / TICK) as usize).map(|_| pad.hold(hands.work(controls), TICK)[0].motion).collect()
    };
    hold(Controls { steer: 1.0, handbrake: true, ..FLAT_OUT }, 0.4);
    hold(Controls { steer, ..FLAT_OUT }, 0.5);
    let held = hold(Controls { steer, ..FLAT_OUT }, 4.0);
    let after = hold(FLAT_OUT, 3.0);
    let degrees = |motion: &Motion| motion.slide_angle().to_degrees();
    HeldDrift {
        angles: [held.iter().map(degrees).fold(f32::MAX, f32::min), held.iter().map(degrees).fold(0.0, f32::max)],
        speed_kept: held.iter().map(|motion| motion.velocity.length()).fold(f32::MAX, f32::min) / TURN_SPEED_MPS,
        straightening_s: after.iter().rposition(|motion| degrees(motion).abs() > 3.0).unwrap_or(0) as f32 * TICK,
        overshoot: -after.iter().map(degrees).fold(0.0, f32::min),
    }
}

/// The metres gained along a straight in 12 s from 30 m/s, swinging from side to side every `period_s` on the air brake.
///
/// The flaps are shut for the last `coasting_share` of each swing, which fires any kick. A period of 0 goes straight.
pub fn weave(vehicle: &Vehicle, period_s: f32, coasting_share: f32) -> f32 {
    let mut pad = TestPad::new(vehicle, TURN_SPEED_MPS);
    for tick in 0..(12.0 / TICK) as u32 {
        // The first swing is half as long, so that the rest are even about the straight.
        let swings = tick as f32 * TICK / period_s + 0.5;
        let steer = if (swings as u32).is_multiple_of(2) { 1.0 } else { -1.0 };
        let weaving = Controls { steer, air_brake: swings.fract() < 1.0 - coasting_share, ..FLAT_OUT };
        pad.hold(if period_s > 0.0 { weaving } else { FLAT_OUT }, TICK);
    }
    pad.state().motion.pose.position.length()
}

/// One car of a player's, alone on the setup's track.
pub fn alone_at_the_wheel(setup: &Setup, vehicle: &Vehicle, laps: u32) -> Setup {
    let mut alone = Setup { seed: setup.seed, ..solo(setup, Arc::new(vehicle.clone()), laps) };
    alone.roster[0].role = Role::Player(0);
    alone
}

/// A race whose first car is driven by a model player, with `change` made to all that it does.
pub fn drive_as(setup: Setup, preset: Preset, input: Input, change: impl Fn(Controls) -> Controls) -> CarReport {
    let mut person = Person::new(crate::shipped().settings().people.of(preset), input, setup.seed);
    let mut session = Session::new(setup);
    while session.race.finish_time(0).is_none() && !session.is_done() {
        let controls = change(person.drive(&session.race, 0));
        session.step(&[controls]);
    }
    session.report().cars.remove(0)
}

/// The flying lap of a driver who steers as the expert does, never lifts or brakes, and leaves the rest to the walls.
pub fn flat_out_lap(setup: &Setup, vehicle: &Vehicle) -> f32 {
    let flat_out = |controls: Controls| Controls { steer: controls.steer, reset: controls.reset, ..FLAT_OUT };
    let car = drive_as(alone_at_the_wheel(setup, vehicle, 3), Preset::Expert, Input::Stick, flat_out);
    car.lap_times_s.iter().skip(usize::from(!setup.track.layout.stage)).copied().fold(f32::INFINITY, f32::min)
}

/// The seconds lost over the next 350 m by meeting a wall at 10° and `speed`, against driving on beside it.
///
/// The road goes right up to the wall, so that no slow run-off is in the figure.
pub fn graze_cost(vehicle: &Vehicle, wall: Wall, speed: f32) -> f32 {
    let time = |degrees: f32| {
        let setup = on_layout(
            player_race("seawall", 0, 1, 0),
            stadium(|_, point| (point.left_wall, point.left_m, point.left_run_off_m) = (wall, 10.0, 0.0)),
        );
        let mut session = started(alone_at_the_wheel(&setup, vehicle, 1));
        session.race.relocate(0, Vec3::new(5.0, 0.0, 160.0), 0.0);
        let pose = Pose { position: Vec3::new(7.0, 0.0, 160.0), rotation: Quat::from_rotation_y(degrees.to_radians()) };
        session.race.teleport(0, Motion::rolling(pose, speed));
        while session.race.cars()[0].pose(1.0).position.z < 510.0 {
            // Once it has touched, it is steered back along the road.
            let car = &session.race.cars()[0];
            let steer = if car.tally.wall_hits > 0 {
                6.0 * car.pose(1.0).forward().x + 0.02 * (car.pose(1.0).position.x - 5.0)
            } else {
                0.0
            };
            drive(&mut session, Controls { steer, ..FLAT_OUT }, TICK, |_| {});
        }
        assert_eq!(session.race.cars()[0].tally.wall_hits, u32::from(degrees > 0.0));
        session.race.time() as f32
    };
    time(10.0) - time(0.0)
}

/// Two like cars flat out on a long straight, the second 20 m behind. It pulls out when it is close.
///
/// Returns how far the second is ahead after 14 s, in metres.
pub fn slipstream_pass(vehicle: &Vehicle) -> f32 {
    let mut layout = stadium(|_, _| {});
    layout.points.iter_mut().for_each(|point| point.z_m *= 3.0);
    let mut setup = alone_at_the_wheel(&on_layout(player_race("seawall", 0, 1, 0), layout), vehicle, 1);
    setup.roster.push(setup.roster[0].clone());
    (setup.roster[1].name, setup.roster[1].role, setup.roster[1].air_brake) =
        ("Lead".into(), Role::Ai(Group::Front), AirBrakeUse::Never);
    let mut session = started(setup);
    session.race.relocate(0, Vec3::new(0.0, 0.0, 480.0), 45.0);
    session.race.relocate(1, Vec3::new(0.0, 0.0, 500.0), 45.0);
    let mut lane = 0.0;
    let mut ahead = 0.0;
    for _ in 0..(14.0 / TICK) as u32 {
        let [own, lead] = [0, 1].map(|car| session.race.cars()[car].state.motion);
        ahead = own.pose.position.z - lead.pose.position.z;
        if ahead > -10.0 {
            lane = 3.2;
        }
        let keep_to = |lane: f32, motion: Motion| Controls {
            steer: 0.06 * (motion.pose.position.x - lane + 0.7 * motion.velocity.x),
            ..FLAT_OUT
        };
        session.race.step(&[keep_to(lane, own), keep_to(0.0, lead)]);
    }
    ahead
}
