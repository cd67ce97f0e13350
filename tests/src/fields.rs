//! Measurements of the AI over whole races.

use std::sync::Arc;

use hairpin::sim::ai::{AirBrakeUse, Group};
use hairpin::sim::race::Event;
use hairpin::sim::{CarReport, Report, Role, Session, Setup, Vehicle, measure};
use hairpin_engine::physics::Layer;
use rayon::prelude::*;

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

/// One car alone on the setup's track.
pub fn alone(setup: &Setup, vehicle: &Vehicle, laps: u32, skill: f32, air_brake: AirBrakeUse) -> CarReport {
    let mut solo = Setup { seed: setup.seed, ..measure::solo(setup, Arc::new(vehicle.clone()), laps) };
    (solo.roster[0].skill, solo.roster[0].air_brake) = (Some(skill), air_brake);
    run(solo).cars.remove(0)
}

/// The mean of the laps after the standing start.
pub fn pace(car: &CarReport) -> f32 {
    car.lap_times_s[1..].iter().sum::<f32>() / (car.lap_times_s.len() - 1) as f32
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

/// Where a skill 1 car that starts last, behind skill 0 cars like it, finishes.
pub fn charge_from_the_back(mut setup: Setup) -> usize {
    let (last, vehicle) = (setup.roster.len() - 1, setup.roster[0].vehicle.clone());
    for (index, car) in setup.roster.iter_mut().enumerate() {
        (car.vehicle, car.role, car.skill) = (vehicle.clone(), Role::Ai(Group::Middle), Some(f32::from(index == last)));
    }
    run(setup).cars[last].position
}
