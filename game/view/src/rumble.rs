//! What a pad makes of its car.

use super::Rig;
use hairpin_race::sim::race::RaceState;

/// How hard the pad of a camera's car shakes, from 0 to about 1.
pub fn strength(race: &RaceState, rig: &Rig) -> f32 {
    let car = &race.cars()[rig.car(race)];
    let moves = car.handling.moves;
    let surfaces = &race.setup().settings.surfaces;
    let roughness = car.surfaces.iter().map(|surface| surfaces.of(*surface).rumble).sum::<f32>() / 4.0;
    let ground = if car.entrant.vehicle.dynamics().has_tyres() { roughness } else { 0.0 };
    // Each step of the charge is a step in the hands too, so that it can be known without looking.
    let flaps = car.handling.air_brake * (0.15 + 0.14 * moves.charge.floor());
    let kick = if moves.kick_s > 0.0 { 0.6 } else { 0.0 };
    let steady = ground + flaps + kick + 0.1 * moves.drift + 0.14 * moves.slipstream + 0.3 * rig.scrape();
    let of_item = |item: Option<u8>| item.and_then(|index| race.item(index)).map_or(0.0, |item| item.rumble);
    let items = 0.6 * of_item(car.kit.uses.within(0.2)) + of_item(car.kit.hits.within(0.5));
    rig.jolt() + items + steady * (car.speed().abs() / 30.0).min(1.0)
}
