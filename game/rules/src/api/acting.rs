//! The functions that change the race.

use std::sync::Arc;

use hairpin_physics::clock::TICK_RATE;
use hairpin_race::sim::items::{Boost, Effect, EffectKind, Knock, LONGEST_EFFECT_S, Slip};
use hairpin_race::sim::race::{Aim, MOST_TEAMS, Ruling, tick_at};
use hairpin_race::sim::vehicle::tweaks::{Tweak, VehicleField};
use hairpin_tuning::{closest, same_name};
use rhai::{Dynamic, Map};

use super::Api;
use super::showing::text;
use crate::host::{Answer, racing, within};
use crate::sandbox::charge;
use crate::state::{MOST_TIMERS, Timer};
use crate::value::CarId;

const LARGEST_SCORE: f32 = 1e9;
const LONGEST_TIMER_S: f32 = 86_400.0;
/// Retuning a car costs about as much as this many steps.
const TUNING_STEPS: u64 = 500;
const AIMS: [(&str, Aim); 4] = [("race", Aim::Race), ("slide", Aim::Slide), ("hunt", Aim::Hunt), ("zones", Aim::Zones)];

/// Why a name is none of those `known`.
fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    let listed: Vec<_> = known.clone().filter(|own| !own.is_empty()).take(12).collect();
    match closest(name, known) {
        Some(meant) => format!("there is no {what} {name:?}; did you mean {meant:?}?"),
        None if listed.is_empty() => format!("there is no {what} {name:?}"),
        None => format!("there is no {what} {name:?}; use one such as: {}", listed.join(", ")),
    }
}

fn affect(car: CarId, kind: EffectKind, seconds: &Dynamic, strength: &Dynamic) -> Answer<()> {
    racing(|host| {
        let time_s = within(seconds, "the time", 0.0, LONGEST_EFFECT_S)?;
        let what = if kind == EffectKind::Boost { "the push" } else { "the share" };
        let effect = Effect { kind, time_s, strength: within(strength, what, 0.0, kind.strongest())? };
        host.rule(car, |car| Ruling::Affect { car, effect }, |_| {})
    })
}

/// Declares an effect at its usual strength, and with a strength of the script's.
fn add_effect(api: &mut Api, kind: EffectKind, usual: f32, [plain, full]: [(&'static str, &'static str); 2]) {
    api.add(plain.0, plain.1, move |car: CarId, seconds: Dynamic| {
        affect(car, kind, &seconds, &f64::from(usual).into())
    });
    api.add(full.0, full.1, move |car: CarId, seconds: Dynamic, strength: Dynamic| {
        affect(car, kind, &seconds, &strength)
    });
}

fn tune(car: CarId, name: &str, scale: Dynamic, seconds: Dynamic) -> Answer<()> {
    charge(TUNING_STEPS);
    racing(|host| {
        let names = VehicleField::names().iter().map(String::as_str);
        let field = VehicleField::named(name).ok_or_else(|| unknown("number of a vehicle", name, names))?;
        let tweak = Tweak { field, scale: within(&scale, "the scale", 0.0, 100.0)? };
        let time_s = within(&seconds, "the time", 0.0, LONGEST_EFFECT_S)?;
        host.rule(car, |car| Ruling::Tweak { car, tweak, time_s }, |_| {})
    })
}

fn give(car: CarId, id: &str) -> Answer<()> {
    racing(|host| {
        let extras = &host.facts.venue.extras;
        charge(extras.items.len() as u64);
        let ids = extras.items.iter().map(|named| named.id.as_str());
        let find = || extras.index_of_item(id).ok_or_else(|| unknown("item", id, ids));
        let item = (!id.is_empty()).then(find).transpose()?;
        host.rule(car, |car| Ruling::Give { car, item }, |own| own.item = item)
    })
}

fn hold_gates(name: &str, is_open: Option<bool>) -> Answer<()> {
    racing(|host| {
        let gates = &host.facts.venue.track.layout.gates;
        charge(10 + 10 * gates.len() as u64);
        let named: Vec<_> = (0..gates.len()).filter(|gate| same_name(&gates[*gate].name, name)).collect();
        if named.is_empty() {
            return Err(unknown("gate", name, gates.iter().map(|gate| gate.name.as_str())));
        }
        host.rulings.extend(named.into_iter().map(|gate| Ruling::HoldGate { gate, is_open }));
        Ok(())
    })
}

fn end_race(verdict: Option<(&str, Map)>) -> Answer<()> {
    racing(|host| {
        host.memory.verdict = verdict.map(|(written, words)| text(host, written, &words).map(Arc::new)).transpose()?;
        host.memory.has_ended = true;
        for index in host.facts.standings.clone() {
            let car = host.facts.cars[index];
            if car.is_racing() {
                host.rule(CarId(car.id), |car| Ruling::Flag { car }, |own| own.is_finished = true)?;
            }
        }
        Ok(())
    })
}

fn after(seconds: Dynamic, name: &str) -> Answer<()> {
    racing(|host| {
        let ticks = within(&seconds, "the time", 0.0, LONGEST_TIMER_S)? * TICK_RATE as f32;
        let tick = host.facts.tick.max(tick_at(0.0)) + (ticks.round() as u64).max(1);
        let timers = Arc::make_mut(&mut host.memory.timers);
        timers.retain(|timer| timer.name != name);
        if timers.len() >= MOST_TIMERS || name.len() > 60 {
            return Err(format!("a script may have {MOST_TIMERS} timers, with names of up to 60 letters"));
        }
        timers.push(Timer { tick, name: name.into() });
        Ok(())
    })
}

fn add_results(api: &mut Api) {
    api.section = "Scoring and ending";
    api.add("car.score = points", "Sets a car's score. `+=` adds to it.", |car: &mut CarId, points: Dynamic| {
        racing(|host| {
            let score = within(&points, "the score", -LARGEST_SCORE, LARGEST_SCORE)?;
            if host.car(*car)?.score == score {
                return Ok(());
            }
            host.rule(*car, |car| Ruling::SetScore { car, score }, |own| own.score = score)
        })
    });
    api.add("rank_by_score(is_on)", "Puts the highest score first. The usual order settles a tie.", |is_on: bool| {
        charge(10);
        racing(|host| {
            host.facts.ranks_by_score = is_on;
            host.rulings.push(Ruling::RankByScore(is_on));
            Ok(())
        })
    });
    api.add(
        "car.team = number",
        "Puts a car in team 1 to 8: red, blue, yellow, green and so on. It wears that colour, and its items spare its team.",
        |car: &mut CarId, number: Dynamic| {
            racing(|host| {
                let team = within(&number, "the team", 0.0, MOST_TEAMS.into())? as u8;
                host.rule(*car, |car| Ruling::SetTeam { car, team }, |own| own.team = team)
            })
        },
    );
    api.add("retire(car)", "Takes a car off the road. It is placed behind those that last longer.", |car: CarId| {
        racing(|host| host.rule(car, |car| Ruling::Retire { car }, |own| own.is_out |= own.is_racing()))
    });
    api.add("finish(car)", "Has a car finish where it is.", |car: CarId| {
        racing(|host| host.rule(car, |car| Ruling::Flag { car }, |own| own.is_finished |= own.is_racing()))
    });
    api.add(
        "end_race()",
        "Has every car that is racing finish, in its present order. The script is then told no more.",
        || end_race(None),
    );
    api.add("end_race(heading)", "The same, with a heading for the results.", |heading: &str| {
        end_race(Some((heading, Map::new())))
    });
    api.add(
        "end_race(heading, words)",
        "The same, with words to fill in, as for `announce`.",
        |heading: &str, words: Map| end_race(Some((heading, words))),
    );
    api.add(
        "after(seconds, name)",
        "Has `on_timer(name)` called so long from now, or from the start. It replaces any timer of that name.",
        after,
    );
    api.add("cancel(name)", "Takes a timer away.", |name: &str| {
        racing(|host| {
            Arc::make_mut(&mut host.memory.timers).retain(|timer| timer.name != name);
            Ok(())
        })
    });
}

fn add_effects(api: &mut Api) {
    api.section = "Changing cars and gates";
    let usages = [
        ("boost(car, seconds)", "Pushes a car along, as the item does."),
        ("boost(car, seconds, push_mps2)", "The same, with a push of up to 60."),
    ];
    add_effect(api, EffectKind::Boost, Boost::default().push_mps2, usages);
    api.add("shield(car, seconds)", "Keeps every knock and slip off a car.", |car: CarId, seconds: Dynamic| {
        affect(car, EffectKind::Shield, &seconds, &1.0.into())
    });
    let usages = [
        (
            "knock(car, seconds)",
            "Cuts a car's engine and takes a third of its speed, unless it is shielded, safe or about to jump.",
        ),
        ("knock(car, seconds, speed_lost_share)", "The same, with a share of up to 0.95."),
    ];
    add_effect(api, EffectKind::Knock, Knock::default().speed_lost_share, usages);
    let usages = [
        ("slip(car, seconds)", "Takes some of a car's grip, on the same terms."),
        ("slip(car, seconds, grip_share)", "The same, with the share that it keeps."),
    ];
    add_effect(api, EffectKind::Slip, Slip::default().grip_share, usages);
    api.add(
        "tune(car, field, scale, seconds)",
        "Multiplies [a number of its vehicle](parameters.md#vehiclesidjson), such as `\"engine.peak_torque_nm\"`, for up to 500 s. A car can have eight such changes, and one to a field that its kind lacks does nothing.",
        tune,
    );
    api.add("give(car, item)", "Gives a car an item, by its id, in place of any that it holds. The race needs no boxes. `\"\"` takes its item away.", give);
    api.add(
        "aim(car, goal)",
        "Tells the AI what to try for in a car: to `\"race\"`, to `\"slide\"` through every corner, to `\"hunt\"` every car that is not in its team, or to pass through all `\"zones\"`.",
        |car: CarId, goal: &str| {
            racing(|host| {
                let found = AIMS.iter().find(|(name, _)| same_name(name, goal));
                let (_, aim) = *found.ok_or_else(|| unknown("aim", goal, AIMS.iter().map(|(name, _)| *name)))?;
                host.rule(car, |car| Ruling::SetAim { car, aim }, |_| {})
            })
        },
    );
    api.add(
        "cruise(car, speed_mps)",
        "Tells the AI to go no faster than that, until its next `aim`.",
        |car: CarId, speed: Dynamic| {
            racing(|host| {
                let aim = Aim::Cruise(within(&speed, "the speed", 5.0, 200.0)?);
                host.rule(car, |car| Ruling::SetAim { car, aim }, |_| {})
            })
        },
    );
    api.add("open_gate(name)", "Holds every gate of that name open.", |name: &str| hold_gates(name, Some(true)));
    api.add("shut_gate(name)", "Holds them shut. A gate waits for a car that is under it.", |name: &str| {
        hold_gates(name, Some(false))
    });
    api.add("release_gate(name)", "Lets them go by their schedules again.", |name: &str| hold_gates(name, None));
}

pub(super) fn add(api: &mut Api) {
    add_results(api);
    add_effects(api);
}
