//! The race report that both programs print.

use std::collections::BTreeMap;
use std::fmt;

use hairpin_physics::clock::TICK_RATE;
use serde::{Deserialize, Serialize};

use super::Setup;
use super::ai::Drivers;
use super::race::{Race, Tally};
use super::settings::MAX_LAPS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CarReport {
    pub name: String,
    pub vehicle: String,
    pub mass_kg: f32,
    pub group: String,
    pub position: usize,
    pub finished: bool,
    /// The mode's rules took it out of the race.
    pub retired: bool,
    pub score: f32,
    /// From 1. 0 is none.
    pub team: u8,
    pub items_used: u32,
    pub lap_times_s: Vec<f32>,
    pub(crate) top_speed_mps: f32,
    pub wall_hits: u32,
    pub respawns: u32,
    pub air_brake_chances: u32,
    pub air_brake_uses: u32,
    /// On how many laps it took each of the track's routes, by name.
    #[serde(default)]
    pub routes_taken: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub track: String,
    pub(crate) track_length_m: f32,
    pub laps: u32,
    /// With the countdown.
    pub sim_seconds: f64,
    pub state_hash: String,
    /// In the order of the roster: players first.
    pub cars: Vec<CarReport>,
}

impl Report {
    /// Another computer's report of a race with this setup. Only its numbers are taken, and the setup gives the text.
    pub fn from_json(json: &str, setup: &Setup) -> Option<Self> {
        let mut report: Self = serde_json::from_str(json).ok()?;
        report.track.clone_from(&setup.track_id);
        u64::from_str_radix(&report.state_hash, 16).ok()?;
        report.cars.truncate(setup.roster.len());
        for (car, entrant) in report.cars.iter_mut().zip(&setup.roster) {
            car.name.clone_from(&entrant.name);
            car.vehicle.clone_from(&entrant.vehicle_id);
            car.group = entrant.role.word().into();
            car.routes_taken
                .retain(|name, _| (0..setup.track.routes.len()).any(|route| setup.track.route_name(route) == *name));
        }
        Some(report)
    }

    pub(super) fn of(race: &Race, drivers: &Drivers) -> Self {
        let setup = race.setup();
        let routes_taken = |tally: &Tally| {
            let mut taken = BTreeMap::new();
            for route in &setup.track.routes {
                *taken.entry(setup.track.layout.route_name(route.index)).or_default() += tally.times_taken(route.index);
            }
            taken
        };
        let cars = race.cars().iter().enumerate().map(|(index, car)| CarReport {
            name: car.entrant.name.clone(),
            vehicle: car.entrant.vehicle_id.clone(),
            mass_kg: race.mass_kg(index),
            group: car.entrant.role.word().into(),
            position: car.position,
            finished: race.finish_time(index).is_some(),
            retired: car.is_retired(),
            score: car.standing.score,
            team: car.standing.team,
            items_used: car.kit.uses.times,
            lap_times_s: car.progress.lap_times(setup.laps).collect(),
            top_speed_mps: car.tally.top_speed,
            wall_hits: car.tally.wall_hits,
            respawns: car.tally.respawns,
            air_brake_chances: drivers.get(index).rolls.chances,
            air_brake_uses: drivers.get(index).rolls.uses,
            routes_taken: routes_taken(&car.tally),
        });
        Self {
            track: setup.track_id.clone(),
            track_length_m: setup.track.lap_length,
            laps: setup.laps,
            sim_seconds: race.tick() as f64 / f64::from(TICK_RATE),
            state_hash: format!("{:016x}", race.state_hash()),
            cars: cars.collect(),
        }
    }
}

/// Seconds as `1:02.345`.
pub fn lap_clock(seconds: f32) -> String {
    let millis = (seconds.max(0.0) * 1000.0).round() as u32;
    format!("{}:{:02}.{:03}", millis / 60_000, millis / 1000 % 60, millis % 1000)
}

/// A score, to one decimal if it needs that.
pub fn score_text(score: f32) -> String {
    ((score * 10.0).round() / 10.0 + 0.0).to_string()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let length = if self.laps == MAX_LAPS { "no set length".into() } else { format!("{} laps", self.laps) };
        writeln!(f, "{}: {:.0} m, {length}, state {}", self.track, self.track_length_m, self.state_hash)?;
        write!(f, "pos  driver        vehicle       group       total   best lap  km/h  walls  resets  air brake")?;
        let mut cars: Vec<_> = self.cars.iter().collect();
        cars.sort_by_key(|car| car.position);
        for car in cars {
            let CarReport {
                position,
                name,
                vehicle,
                group,
                wall_hits,
                respawns,
                air_brake_uses,
                air_brake_chances,
                ..
            } = car;
            let total = match car {
                CarReport { finished: true, .. } if car.lap_times_s.len() < self.laps as usize => "flagged".into(),
                CarReport { finished: true, .. } => lap_clock(car.lap_times_s.iter().sum()),
                CarReport { retired: true, .. } => "retired".into(),
                _ => "unfinished".into(),
            };
            let best = car.lap_times_s.iter().copied().min_by(f32::total_cmp).map_or("-".into(), lap_clock);
            let speed = car.top_speed_mps * 3.6;
            write!(
                f,
                "\n{position:>3}  {name:<13} {vehicle:<13} {group:<6} {total:>10} {best:>10} {speed:>5.0} {wall_hits:>6} {respawns:>7}"
            )?;
            write!(f, "  {air_brake_uses}")?;
            // A person's chances are not counted.
            if air_brake_uses <= air_brake_chances {
                write!(f, " of {air_brake_chances}")?;
            }
            if car.score != 0.0 {
                write!(f, ", score {}", score_text(car.score))?;
            }
            if car.items_used > 0 {
                write!(f, ", items {}", car.items_used)?;
            }
            for (route, times) in car.routes_taken.iter().filter(|(_, times)| **times > 0) {
                write!(f, ", {route} ×{times}")?;
            }
        }
        Ok(())
    }
}
