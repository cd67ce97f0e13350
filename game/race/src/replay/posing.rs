//! Writes stored poses into a race's state, in place of the physics.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::FloatExt;
use hairpin_physics::clock::TICK;

use super::poses::{CarPose, POSE_EVERY, PosedCar, Snapshot};
use crate::sim::Setup;
use crate::sim::race::{Car, Event, LapProgress, RaceState, ResetCause, time_of};

/// Each car's progress through the whole of a stored race, by its id. It gives the lap times and gaps at any instant.
#[derive(Default)]
pub struct Histories(HashMap<u32, LapProgress>);

impl Histories {
    /// Takes in the next instant, which is `ticks` after the one before.
    pub fn follow(&mut self, snapshot: &Snapshot, ticks: u64, setup: &Setup) {
        let now = time_of(snapshot.tick);
        for car in &snapshot.cars {
            let progress = self.0.entry(car.id).or_insert_with(|| LapProgress::starting(car.laps(), setup, now));
            let from = progress.laps();
            for ticks_ago in (0..ticks).rev() {
                let laps = car.laps().lerp(from, ticks_ago as f64 / ticks as f64);
                progress.advance(laps.rem_euclid(1.0) as f32, now - ticks_ago as f64 * f64::from(TICK));
            }
        }
    }
}

/// Shows a race as it was at `tick`, between two stored instants.
pub fn pose_race(race: &mut RaceState, tick: u64, [from, to]: [&Snapshot; 2], histories: &Histories) {
    let is_next_tick = race.tick + 1 == tick;
    let ticks_on = tick.wrapping_sub(race.tick);
    race.tick = tick;
    race.begin_tick();
    let now = race.time();
    let share = (tick.saturating_sub(from.tick) as f32 / to.tick.saturating_sub(from.tick).max(1) as f32).min(1.0);

    for (index, (car, stored)) in race.cars.iter_mut().zip(&from.cars).enumerate() {
        let posed = stored.toward(to.cars.get(index).unwrap_or(stored), share);
        pose_car(car, stored, &posed, &race.setup, ticks_on);
        let moves = from.moves.get(index).copied().unwrap_or_default().moves();
        let kit = from.items.kit(index);
        if is_next_tick {
            race.events.extend(Event::of_kits(index, &car.kit, &kit));
            race.events.extend(Event::of_moves(index, car.handling.moves, moves));
        }
        car.status.handling.moves = moves;
        car.status.kit = kit;
        if let Some(history) = histories.0.get(&stored.id) {
            car.progress = history.rewound(posed.laps, now);
        }
    }
    race.take_standings(&from.standings.of_cars(), from.standings.ranks_by_score);
    race.standings.sort_by_key(|car| race.cars[*car].position);
    race.number_positions();

    for (index, (prop, stored)) in race.props.iter_mut().zip(&from.props).enumerate() {
        let pose = stored.pose().blend(&to.props.get(index).unwrap_or(stored).pose(), share);
        prop.previous = if is_next_tick { prop.pose } else { pose };
        prop.pose = pose;
    }
    race.extras.taken = from.taken.iter().map(|index| (*index, None)).collect();
    race.extras.shots = from.items.shots(tick.saturating_sub(from.tick) as u16);
    race.held_gates = from.items.held_gates();
    if is_next_tick && tick == from.tick {
        race.events.extend(from.impacts.iter().filter_map(|impact| impact.event(race.cars.len())));
    }
}

/// `ticks_on` is how far the race has moved since the car was last posed.
fn pose_car(car: &mut Car, stored: &CarPose, posed: &PosedCar, setup: &Setup, ticks_on: u64) {
    let track = &setup.track;
    let mut state = posed.state;
    let body = state.motion.pose;
    let spec = car.entrant.vehicle.spec();
    let rolled = state.motion.forward_speed() / spec.tyres.radius_m * TICK;
    for (index, wheel) in state.wheels.iter_mut().enumerate() {
        wheel.spin_angle = (car.state.wheels[index].spin_angle + rolled) % TAU;
        wheel.contact = body.point(spec.wheel_centre(index).with_y(wheel.compression));
    }

    let last_reset = stored.reset_tick.map(|tick| (tick, ResetCause::Edited));
    let drove_here = (1..=POSE_EVERY).contains(&ticks_on) && car.id == stored.id && car.last_reset == last_reset;
    car.previous = if drove_here && ticks_on == 1 { car.state } else { state };
    car.place = if drove_here { track.follow(&car.place, body.position) } else { track.locate(body.position) };
    car.id = stored.id;
    car.state = state;
    car.status.last_reset = last_reset;
    car.status.controls.steer = state.steer;
    car.status.controls.throttle = posed.throttle;
    car.status.controls.brake = posed.braking;
    car.status.handling.braking = posed.braking;
    car.status.handling.air_brake = posed.air_brake;
    car.status.surfaces = posed.surfaces.map(|stored| stored.among(&setup.settings.surfaces));
    car.position = stored.position.into();
}
