//! The functions and fields that read the race.

use hairpin_race::sim::digest_of;
use hairpin_race::sim::race::time_of;
use hairpin_tuning::same_name;
use rhai::{Array, Dynamic};

use super::{Api, RaceHandle};
use crate::facts::{CarFacts, Facts};
use crate::host::{Answer, Racing, number, racing};
use crate::sandbox::charge;
use crate::value::CarId;

fn add_of_race<T: Into<Dynamic> + 'static>(
    api: &mut Api,
    usage: &'static str,
    help: &'static str,
    read: fn(&Facts) -> T,
) {
    api.add(usage, help, move |_: &mut RaceHandle| racing(|host| Ok(read(&host.facts).into())));
}

fn add_of_car<T: Into<Dynamic> + 'static>(
    api: &mut Api,
    usage: &'static str,
    help: &'static str,
    read: fn(&CarFacts) -> T,
) {
    api.add(usage, help, move |car: &mut CarId| racing(|host| Ok(read(host.car(*car)?).into())));
}

/// Some of the cars, from first place to last.
fn ranked(is_wanted: impl Fn(&Racing, usize) -> bool) -> Answer<Array> {
    racing(|host| {
        charge(host.facts.cars.len() as u64 / 2);
        let Facts { standings, cars, ranks_by_score, .. } = &mut host.facts;
        if *ranks_by_score {
            // The script may have just changed the scores.
            standings.sort_by(|a, b| cars[*b].score.total_cmp(&cars[*a].score));
        }
        let wanted = host.facts.standings.iter().filter(|index| is_wanted(host, **index));
        Ok(wanted.map(|index| Dynamic::from(CarId(host.facts.cars[*index].id))).collect())
    })
}

fn name_of(car: &mut CarId) -> Answer<String> {
    racing(|host| Ok(host.facts.venue.roster[host.index(*car)?].name.clone()))
}

fn roll() -> Answer<f64> {
    racing(|host| {
        host.memory.rolls += 1;
        Ok((digest_of(&(host.facts.venue.seed, host.salt, host.memory.rolls)) >> 11) as f64 / (1_u64 << 53) as f64)
    })
}

fn add_race(api: &mut Api) {
    api.section = "Reading the race";
    add_of_race(api, "race.time_s", "The seconds since the start. It is below 0 on the grid.", |race| {
        time_of(race.tick)
    });
    add_of_race(api, "race.laps", "The laps to the finish.", |race| i64::from(race.venue.laps));
    add_of_race(api, "race.lap_length_m", "From the start line to the finish.", |race| {
        f64::from(race.venue.track.lap_length)
    });
    add_of_race(api, "race.track", "The track's id.", |race| race.venue.track_id.clone());
    api.add(
        "cars()",
        "A list of every car, from first place to last. It goes by a new score at once, while `car.position` follows after the tick.",
        || ranked(|_, _| true),
    );
    api.add("racing()", "The same, without those that have finished or are out.", || {
        ranked(|host, index| host.facts.cars[index].is_racing())
    });
    api.add("players()", "The same, with only the people's cars.", || {
        ranked(|host, index| host.facts.venue.roster[index].role.is_player())
    });
    api.add("distance(car, other)", "The metres between two cars, in a straight line.", |car: CarId, other: CarId| {
        racing(|host| Ok(f64::from(host.car(car)?.point.distance(host.car(other)?.point))))
    });
    api.add(
        "gap(car, other)",
        "How many metres further `other` has come. It is below 0 if that is behind.",
        |car: CarId, other: CarId| {
            racing(|host| {
                Ok((host.car(other)?.progress - host.car(car)?.progress) * f64::from(host.facts.venue.track.lap_length))
            })
        },
    );
    api.add("is_in(car, zone)", "Whether a car is in any zone of that name.", |car: CarId, name: &str| {
        racing(|host| {
            let (venue, place) = (&host.facts.venue, host.car(car)?.place);
            charge(venue.extras.zones.len() as u64);
            Ok(venue.extras.zones.iter().any(|zone| zone.contains(&place, &venue.track) && same_name(&zone.name, name)))
        })
    });
    api.add("zone_count(name)", "How many zones have that name.", |name: &str| {
        racing(|host| {
            let zones = &host.facts.venue.extras.zones;
            charge(zones.len() as u64);
            Ok(zones.iter().filter(|zone| same_name(&zone.name, name)).count() as i64)
        })
    });
    api.add("random()", "A number from 0 up to 1. The same race rolls the same numbers, after a rewind too.", roll);
    api.add(
        "random(least, most)",
        "A number from the one to the other. It is whole if they both are.",
        |from: Dynamic, to: Dynamic| -> Answer<Dynamic> {
            let (least, most) = (number(&from)?, number(&to)?);
            if !from.is_int() || !to.is_int() {
                return Ok((least + roll()? * (most - least)).into());
            }
            Ok(((least + roll()? * (most - least + 1.0).max(0.0)).floor() as i64).into())
        },
    );
}

fn add_car(api: &mut Api) {
    api.section = "Reading a car";
    api.add("car.name", "Its driver's name.", name_of);
    api.add("to_string(car)", "", name_of);
    api.add("to_debug(car)", "", name_of);
    api.add("==(car, other)", "", |car: CarId, other: CarId| car == other);
    api.add("!=(car, other)", "", |car: CarId, other: CarId| car != other);
    api.add("car.vehicle", "Its vehicle's id.", |car: &mut CarId| {
        racing(|host| Ok(host.facts.venue.roster[host.index(*car)?].vehicle_id.clone()))
    });
    api.add("car.is_player", "Whether it is a person's.", |car: &mut CarId| {
        racing(|host| Ok(host.facts.venue.roster[host.index(*car)?].role.is_player()))
    });
    add_of_car(api, "car.position", "Its place, from 1.", |car| car.position as i64);
    add_of_car(api, "car.laps_done", "The laps that it has completed.", |car| i64::from(car.laps_done));
    add_of_car(api, "car.progress", "The same, with the fraction of this lap. It is below 0 on the grid.", |car| {
        car.progress
    });
    add_of_car(api, "car.best_lap_s", "Its best lap, or `()` before it has one.", |car| {
        car.best_lap_s.map_or(Dynamic::UNIT, |time| f64::from(time).into())
    });
    add_of_car(api, "car.speed_mps", "Its speed. Times 3.6, that is km/h.", |car| f64::from(car.speed_mps));
    add_of_car(api, "car.slide_deg", "The angle between its nose and its path, either way.", |car| {
        f64::from(car.slide_deg)
    });
    add_of_car(api, "car.is_airborne", "Whether it is off the ground.", |car| car.is_airborne);
    add_of_car(api, "car.is_off_road", "Whether its middle is beyond the edge of the road.", |car| car.is_off_road);
    add_of_car(api, "car.is_safe", "Whether it has just been hurt, and so cannot be again yet.", |car| car.is_safe);
    add_of_car(api, "car.is_racing", "Whether it has neither finished nor been retired.", CarFacts::is_racing);
    add_of_car(api, "car.is_finished", "Whether it has finished.", |car| car.is_finished);
    add_of_car(api, "car.is_out", "Whether it has been retired.", |car| car.is_out);
    add_of_car(api, "car.score", "Its score, which starts at 0.", |car| f64::from(car.score));
    add_of_car(api, "car.team", "Its team, from 1. 0 is none.", |car| i64::from(car.team));
    api.add("car.item", "The id of the item that it holds, or `\"\"`.", |car: &mut CarId| {
        racing(|host| {
            let held = host.car(*car)?.item.and_then(|index| host.facts.venue.extras.items.get(usize::from(index)));
            Ok(held.map_or(String::new(), |named| named.id.clone()))
        })
    });
}

pub(super) fn add(api: &mut Api) {
    add_race(api);
    add_car(api);
}
