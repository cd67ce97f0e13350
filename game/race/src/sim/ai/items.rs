//! How a driver collects, aims, uses and parries items. It goes by what an item does, so a new one needs no set-up.

use super::DriverContext;
use super::course::Line;
use crate::sim::digest_of;
use crate::sim::extras::PickupKind;
use crate::sim::items::{Delivery, EffectKind, Item};
use crate::sim::race::Car;

/// It steers for a box that it would reach within this time.
const COLLECTING_S: f32 = 1.6;
/// Its usual line picks up a box that is this near.
const ON_THE_WAY_M: f32 = 1.3;
/// An item that it has found no use for goes after this long, to make room for the next.
const PATIENCE_S: f32 = 7.0;
/// A straight shot is fired at a car that it would reach within this time.
const AIMING_S: f32 = 1.3;
/// A drop is left for a car that is this far behind, at most.
const FOLLOWING_S: f32 = 1.6;
const PARRYING_S: f32 = 0.3;
/// How often the worst driver and the best get a parry in.
const PARRY_SHARES: [f32; 2] = [0.15, 0.5];
pub(super) const FIRM_WEIGHT: f32 = 0.95;

fn held<'a>(context: &DriverContext<'a>) -> Option<&'a Item> {
    context.race.item(context.car.kit.item?)
}

/// The line through a lateral offset, some metres ahead.
pub(super) fn line_through(context: &DriverContext, ahead_m: f32, lateral: f32) -> Line {
    Line::toward(context.course.node(context.place.distance + ahead_m).lane(lateral), FIRM_WEIGHT)
}

fn toward_box(context: &DriverContext, usual: Line) -> Option<Line> {
    let DriverContext { race, course, place, speed, .. } = *context;
    let boxes = race.pickups().filter(|(_, pickup)| pickup.kind == PickupKind::Box);
    let ahead = boxes.filter_map(|(_, pickup)| {
        let ahead_m =
            pickup.ahead_on(context.way, &place).filter(|ahead| (0.0..speed * COLLECTING_S).contains(ahead))?;
        let detour_m = (pickup.lateral_m - usual.lateral(course.node(place.distance + ahead_m))).abs();
        Some((detour_m, ahead_m, pickup.lateral_m))
    });
    let (detour_m, ahead_m, lateral) = ahead.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (detour_m > ON_THE_WAY_M).then(|| line_through(context, ahead_m, lateral))
}

/// The car that a shot could reach within some time, with how far ahead that is.
fn quarry<'a>(context: &DriverContext<'a>, item: &Item, within_s: f32) -> Option<(f32, &'a Car)> {
    let is_worth_it = |other: &Car| !other.kit.has(EffectKind::Shield) && other.kit.safe_ticks == 0;
    let next = context.race.next_opponent(context.car);
    next.filter(|(ahead_m, other)| *ahead_m < item.speed_mps * within_s.min(0.8 * item.life_s) && is_worth_it(other))
}

/// The line that it takes for an item's sake, in place of its `usual` one.
pub fn line(context: &DriverContext, usual: Line) -> Option<Line> {
    let DriverContext { race, car, .. } = *context;
    if race.setup().extras.items.is_empty() {
        return None;
    }
    let is_straight = |threat: &crate::sim::race::Threat| threat.shot.target.is_none() && threat.shot.speed > 0.0;
    if let Some(threat) = race.threat_to(car).filter(is_straight).filter(|_| context.is_flat_out_for(1.0)) {
        // Toward the middle, where there is room.
        return Some(line_through(context, context.speed, threat.shot.lateral - 4.0_f32.copysign(threat.shot.lateral)));
    }
    match held(context) {
        None => toward_box(context, usual),
        Some(item) if item.delivery == Delivery::Shot && context.is_flat_out_for(1.5) => {
            quarry(context, item, AIMING_S).map(|(ahead_m, other)| line_through(context, ahead_m, other.place.lateral))
        }
        Some(_) => None,
    }
}

pub fn wants_to_use(context: &DriverContext) -> bool {
    let DriverContext { race, car, speed, .. } = *context;
    let Some(item) = held(context) else { return false };
    let opponents = || race.cars().iter().filter(|other| race.is_opponent(car, other));
    let is_in_line = |other: &Car| (other.place.lateral - car.place.lateral).abs() < item.radius_m + 0.8;
    let is_threatened = || race.threat_to(car).is_some_and(|threat| threat.in_s < 1.0);
    let is_impatient = car.kit.held_s() > PATIENCE_S;
    match item.delivery {
        Delivery::Driver if item.effects.has(EffectKind::Boost) => {
            let needed_s = if is_impatient { 1.0 } else { item.effects.boost.time_s + 0.8 };
            context.is_flat_out_for(needed_s) && !car.kit.has(EffectKind::Knock)
        }
        _ if is_impatient => true,
        Delivery::Driver => is_threatened(),
        Delivery::Shot => quarry(context, item, AIMING_S).is_some_and(|(_, other)| is_in_line(other)),
        Delivery::Homing => quarry(context, item, f32::MAX).is_some(),
        Delivery::Drop => opponents().any(|other| {
            let behind_s = race.setup().track.between(&other.place, &car.place) / speed.max(1.0);
            (race.setup().extras.item_rules.warning_s + 0.2..FOLLOWING_S).contains(&behind_s) && is_in_line(other)
        }),
        Delivery::Pulse => opponents().any(|other| {
            other.state.motion.pose.position.distance(car.state.motion.pose.position) < 0.75 * item.radius_m
        }),
    }
}

/// Whether it opens the air brake against what is coming. Its luck is the same each time that it looks at one shot.
pub fn parries(context: &DriverContext, seed: u64) -> bool {
    let DriverContext { race, car, skill, .. } = *context;
    race.threat_to(car).is_some_and(|threat| {
        let fired_at = race.tick().saturating_sub(threat.shot.age_ticks.into());
        let luck = (digest_of(&(seed, fired_at)) >> 40) as f32 / (1 << 24) as f32;
        threat.in_s < PARRYING_S && luck < PARRY_SHARES[0] + (PARRY_SHARES[1] - PARRY_SHARES[0]) * skill
    })
}
