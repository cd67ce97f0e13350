//! Models for roads and ramps, and what is measured of stunts.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};
use hairpin::sim::track::Stunt;
use hairpin::sim::{Session, Setup};
use hairpin_engine::assets::{Outline, OutlinePart};
use hairpin_engine::clock::TICK;
use hairpin_view::{Rig, Shot};

/// The quads between some rows and columns of corners.
pub fn sheet(name: &str, [rows, columns]: [u32; 2], corner: impl Fn(f32, f32) -> Vec3) -> OutlinePart {
    let shares = (0..=rows)
        .flat_map(|row| (0..=columns).map(move |column| (row as f32 / rows as f32, column as f32 / columns as f32)));
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
    OutlinePart {
        nodes: vec![name.into()],
        material: name.into(),
        corners: shares.map(|(along, across)| corner(along, across)).collect(),
        triangles: cells
            .flat_map(|at| [[at, at + 1, at + columns + 1], [at + 1, at + columns + 2, at + columns + 1]])
            .collect(),
        ..OutlinePart::default()
    }
}

/// A point of a hilly oval that is 14 m wide, by the shares of the way round and across.
pub fn on_oval(radius: f32, along: f32, across: f32) -> Vec3 {
    let (sin, cos) = (TAU * along).sin_cos();
    let outward = Vec3::new(0.6 * cos, 0.0, sin).normalize();
    Vec3::new(radius * cos, 3.0 * (2.0 * TAU * along).sin(), 0.6 * radius * sin) + outward * 14.0 * (across - 0.5)
}

/// That oval, with a wall on each side.
pub fn oval(radius: f32, cuts: [u32; 2]) -> Outline {
    let wall =
        |side: f32| sheet("wall", [200, 1], move |along, up| on_oval(radius, along, side) + Vec3::Y * (3.0 * up - 0.5));
    let parts = vec![sheet("road", cuts, |along, across| on_oval(radius, along, across)), wall(0.0), wall(1.0)];
    Outline { parts, ..Outline::default() }
}

pub fn empty(name: &str, at: Vec3) -> (String, Affine3A) {
    (name.into(), Affine3A::from_translation(at))
}

/// The worst of one lap by the first car.
#[derive(Debug, Default)]
pub struct StuntLap {
    /// In a loop: any wheel's load, and its change in one tick, against a quarter of the car's weight.
    pub load: f32,
    pub load_step: f32,
    pub camera_roll_deg_per_s: f32,
    /// How far the picture's right side is from level.
    pub horizon_tilt_deg: f32,
    pub lowest_up_y: f32,
}

pub fn stunt_lap(setup: Setup, keeps_horizon_level: bool) -> StuntLap {
    let (mut session, mut worst) = (Session::new(setup), StuntLap::default());
    let mut rig = Rig::new(&session.race, 0, Shot::Chase);
    rig.keep_horizon_level(keeps_horizon_level);
    while !session.is_done() {
        session.step(&[]);
        rig.step(&session.race);
        let (race, [before, now]) = (&session.race, [0.0, 1.0].map(|blend| rig.camera(&session.race, blend, 0.0)));
        let (track, car) = (&race.setup().track, &race.cars()[0]);
        let roll = before.right().cross(now.right()).dot(now.forward()).abs().asin();
        worst.camera_roll_deg_per_s = worst.camera_roll_deg_per_s.max(roll.to_degrees() / TICK);
        worst.lowest_up_y = worst.lowest_up_y.min(car.state.motion.pose.up().y);
        if track.layout.points[track.stations[car.place.station].section].stunt != Stunt::Loop {
            worst.horizon_tilt_deg = worst.horizon_tilt_deg.max(now.right().y.abs().asin().to_degrees());
            continue;
        }
        let quarter = car.entrant.vehicle.chassis.mass_kg * 9.81 / 4.0;
        for (wheel, earlier) in car.state.wheels.iter().zip(car.previous.wheels) {
            worst.load = worst.load.max(wheel.load / quarter);
            worst.load_step = worst.load_step.max((wheel.load - earlier.load).abs() / quarter);
        }
    }
    worst
}
