//! What a driver does differently when the rules have told it what to aim for.

use super::DriverContext;
use super::ability::UNLIMITED_MPS;
use super::course::Line;
use super::items::line_through;
use crate::sim::race::{Aim, Car};

/// A hunter steers for a car that is this near, whether ahead or behind.
const POUNCING_M: f32 = 30.0;
/// It steers for a zone that it would reach within this time.
const STEERING_S: f32 = 2.0;
/// A hunter that has gone past everyone drops back at this speed.
const DROPPING_BACK_MPS: f32 = 8.0;

/// The opponent that a hunter is after, and how far ahead that is. One ahead is worth two behind.
pub fn prey<'a>(context: &DriverContext<'a>) -> Option<(f32, &'a Car)> {
    let DriverContext { race, car, .. } = *context;
    if car.standing.aim != Aim::Hunt {
        return None;
    }
    let opponents = race.cars().iter().filter(|other| race.is_opponent(car, other));
    let placed = opponents.map(|other| (race.setup().track.between(&car.place, &other.place), other));
    let effort = |ahead_m: f32| ahead_m.max(-2.0 * ahead_m);
    placed.min_by(|a, b| effort(a.0).total_cmp(&effort(b.0)))
}

pub fn line(context: &DriverContext) -> Option<Line> {
    match context.car.standing.aim {
        Aim::Hunt => {
            let (ahead_m, other) = prey(context).filter(|(ahead_m, _)| ahead_m.abs() < POUNCING_M)?;
            Some(line_through(context, ahead_m.max(0.0), other.place.lateral))
        }
        Aim::Zones => {
            let zones = context.race.setup().extras.zones.iter();
            let ahead = zones.filter_map(|zone| Some((zone.ahead_on(context.way, &context.place)?, zone)));
            let (ahead_m, zone) = ahead
                .filter(|(ahead_m, zone)| (-zone.length_m / 2.0..context.speed * STEERING_S).contains(ahead_m))
                .min_by(|a, b| a.0.total_cmp(&b.0))?;
            let is_whole_road = zone.width_m > 2.0 * context.way.road.at(context.place.distance + ahead_m).widest();
            (!is_whole_road).then(|| line_through(context, ahead_m, zone.lateral_m))
        }
        Aim::Race | Aim::Slide | Aim::Cruise(_) => None,
    }
}

pub fn speed_limit(context: &DriverContext) -> f32 {
    match (context.car.standing.aim, prey(context)) {
        (Aim::Cruise(speed), _) => speed,
        (_, Some((..-3.0, other))) => (other.speed() - DROPPING_BACK_MPS).max(DROPPING_BACK_MPS),
        _ => UNLIMITED_MPS,
    }
}
