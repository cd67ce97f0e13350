//! Measurements of the AI over whole races.

use std::sync::Arc;

use glam::Vec3;
use hairpin::sim::ai::{AirBrakeUse, Driving, Group};
use hairpin::sim::race::Event;
use hairpin::sim::track::Prop;
use hairpin::sim::{CarReport, Report, Role, Session, Settings, Setup, Vehicle, measure};
use hairpin_engine::physics::{Drive, Layer};
use rayon::prelude::*;

use crate::{ai_race, on_layout, stadium};
use hairpin::sim::props::CRATE;

pub fn run(setup: Setup) -> Report {
    Session::new(setup).run(|_| {})
}

/// What went wrong over some races.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mishaps {
    pub car_laps: u32,
    pub unfinished: u32,
    pub respawns: u32,
    pub wall_hits: u32,
    /// Contacts between cars at more than 4 m/s.
    pub shunts: u32,
}

pub fn mishaps(setup: &Setup, seeds: std::ops::Range<u64>) -> Mishaps {
    let race = |seed| {
        let mut shunts = 0;
        let is_shunt = |event: &&Event| matches!(event, Event::Impact { with: Layer::Vehicle, speed: 4.0.., .. });
        let report = Session::new(Setup { seed, ..setup.clone() })
            .run(|session| shunts += session.race.events().iter().filter(is_shunt).count() as u32);
        (report, shunts / 2)
    };
    let mut total = Mishaps::default();
    for (report, shunts) in seeds.into_par_iter().map(race).collect::<Vec<_>>() {
        total.shunts += shunts;
        for car in &report.cars {
            total.car_laps += report.laps;
            total.unfinished += u32::from(!car.finished);
            total.respawns += car.respawns;
            total.wall_hits += car.wall_hits;
        }
    }
    total
}

/// Counts the times that a control turns back by at least 0.05.
#[derive(Clone, Copy, Default)]
struct Reversals {
    extreme: f32,
    is_rising: bool,
    count: u32,
}

impl Reversals {
    fn add(&mut self, value: f32) {
        let onward = if self.is_rising { value - self.extreme } else { self.extreme - value };
        if onward <= -0.05 {
            self.is_rising = !self.is_rising;
            self.count += 1;
        }
        if onward > 0.0 || onward <= -0.05 {
            self.extreme = value;
        }
    }
}

/// The mean reversals a second in a race: of the steering, and of the pedals as one control.
pub fn reversals(setup: Setup) -> [f32; 2] {
    let mut cars = vec![[Reversals::default(); 2]; setup.roster.len()];
    let report = Session::new(setup).run(|session| {
        for ([steering, pedals], car) in cars.iter_mut().zip(session.race.cars()) {
            steering.add(car.controls.steer);
            pedals.add(car.controls.throttle - car.controls.brake);
        }
    });
    let car_seconds = cars.len() as f32 * (report.sim_seconds as f32 - 3.0);
    [0, 1].map(|control| cars.iter().map(|car| car[control].count).sum::<u32>() as f32 / car_seconds)
}

/// One car alone on the setup's track.
pub fn alone(setup: &Setup, vehicle: &Vehicle, laps: u32, skill: f32, air_brake: AirBrakeUse) -> CarReport {
    let mut solo = Setup { seed: setup.seed, ..measure::solo(setup, Arc::new(vehicle.clone()), laps) };
    (solo.roster[0].skill, solo.roster[0].air_brake) = (Some(skill), air_brake);
    run(solo).cars.remove(0)
}

/// The mean of the laps after the standing start.
pub fn pace(car: &CarReport) -> f32 {
    // A stage has only its one run.
    let flying = &car.lap_times_s[usize::from(car.lap_times_s.len() > 1)..];
    flying.iter().sum::<f32>() / flying.len() as f32
}

/// The vehicle as it is, with half and double its power, and with 30% less grip.
pub fn retunings(vehicle: &Vehicle) -> [Vehicle; 4] {
    [(1.0, 1.0), (0.5, 1.0), (2.0, 1.0), (1.0, 0.7)].map(|(power, grip)| {
        let mut vehicle = vehicle.clone();
        vehicle.engine.peak_torque_nm *= power;
        vehicle.tyres.front_grip *= grip;
        vehicle.tyres.rear_grip *= grip;
        vehicle
    })
}

/// A vehicle made loose in several ways: with no assists, with a soft tail, and with both and far more power.
pub fn loosenings(vehicle: &Vehicle) -> [Vehicle; 3] {
    let mut bare = vehicle.clone();
    bare.gearbox.drive = Drive::Rear;
    let mut soft = bare.clone();
    (bare.assists.stability_share, bare.assists.counter_steer_share, bare.assists.traction_control_share) =
        (0.0, 0.0, 0.0);
    (soft.tyres.rear_grip, soft.tyres.rear_peak_slip_deg) = (soft.tyres.front_grip, 15.0);
    (soft.assists.free_slide_deg, soft.assists.stability_share, soft.assists.traction_control_share) = (30.0, 0.3, 0.3);
    let mut wild = Vehicle { assists: bare.assists.clone(), ..soft.clone() };
    wild.engine.peak_torque_nm *= 1.5;
    [bare, soft, wild]
}

/// A race with a change to how the AI drives.
pub fn with_driving(setup: Setup, change: impl FnOnce(&mut Driving)) -> Setup {
    let mut settings = Settings::clone(&setup.settings);
    change(&mut settings.ai_driving);
    Setup { settings: Arc::new(settings), ..setup }
}

/// The time of a lap of the stadium, with crates of two tonnes strewn down its straights, by a driver with this many rays.
pub fn lap_among_crates(rays: u32, seed: u64) -> f32 {
    let mut layout = stadium(|_, _| {});
    for index in 0..20 {
        let across = 13.0 * (((index + 20 * seed) as f32 * 0.618).fract() - 0.5);
        let (middle, z) =
            if index < 10 { (0.0, 210.0 + 40.0 * index as f32) } else { (-100.0, 50.0 * index as f32 - 450.0) };
        layout.props.push(Prop { kind: CRATE, ..Prop::at(Vec3::new(middle + across, 0.0, z)) });
    }
    let mut setup = on_layout(with_driving(ai_race("seawall", 1, 1, seed), |ai| ai.rays = rays), layout);
    Arc::make_mut(&mut setup.settings).props.crate_kg = 2000.0;
    alone(&setup, &setup.roster[0].vehicle, 1, 1.0, AirBrakeUse::Skill).lap_times_s[0]
}

/// Where a skill 1 car that starts last, behind skill 0 cars like it, finishes.
pub fn charge_from_the_back(mut setup: Setup) -> usize {
    let (last, vehicle) = (setup.roster.len() - 1, setup.roster[0].vehicle.clone());
    for (index, car) in setup.roster.iter_mut().enumerate() {
        (car.vehicle, car.role, car.skill) = (vehicle.clone(), Role::Ai(Group::Middle), Some(f32::from(index == last)));
    }
    run(setup).cars[last].position
}

/// The time of one lap among such crates.
pub fn among_random_crates(track: &str, crates: usize, rays: u32, seed: u64) -> f32 {
    let setup = with_random_crates(track, crates, rays, seed);
    alone(&setup, &setup.roster[0].vehicle, 1, 1.0, AirBrakeUse::Skill).lap_times_s[0]
}

/// A track with crates of two tonnes anywhere on its road, for a driver with this many rays.
pub fn with_random_crates(track: &str, crates: usize, rays: u32, seed: u64) -> Setup {
    use rand::{RngExt, SeedableRng};
    let (setup, mut random) = (ai_race(track, 1, 1, seed), rand_pcg::Pcg32::seed_from_u64(seed));
    let mut layout = setup.track.layout.clone();
    for _ in 0..crates {
        let station = setup.track.at(setup.track.start + random.random_range(60.0..setup.track.lap_length - 60.0));
        let lateral = random.random_range(1.0 - station.half_width[0]..station.half_width[1] - 1.0);
        layout.props.push(Prop { kind: CRATE, ..Prop::at(station.point(lateral)) });
    }
    let mut setup = on_layout(with_driving(setup, |ai| ai.rays = rays), layout);
    Arc::make_mut(&mut setup.settings).props.crate_kg = 2000.0;
    setup
}
