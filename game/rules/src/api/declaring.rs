//! The functions for the top of a script.

use std::collections::BTreeMap;

use hairpin_race::sim::settings::MAX_LAPS;
use rhai::{Dynamic, NativeCallContext};

use super::{Api, is_field_of_cars};
use crate::declaration::{Parameter, Range};
use crate::host::{Answer, declaring, number, within};
use crate::state::{MOST_CAR_VALUES, MOST_VALUES};
use crate::value::Value;

const MOST_NAMES: usize = 64;
const MOST_ZONES: f32 = 24.0;
const LARGEST_PARAMETER: f64 = 1e6;

fn check_name(name: &str, known: usize, is_taken: bool) -> Result<(), String> {
    let is_word = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    match () {
        () if !is_word || name.len() > 40 => {
            Err(format!("{name:?} is no name; use letters, digits and _, as in time_s"))
        }
        () if is_taken => Err(format!("there is a {name} already")),
        () if known >= MOST_NAMES => Err(format!("a script may declare only {MOST_NAMES} of these")),
        () => Ok(()),
    }
}

fn add_parameter(context: &NativeCallContext, name: &str, value: f64, range: Range, help: &str) -> Answer<Dynamic> {
    let line = context.call_position().line().unwrap_or(1);
    declaring(|host| {
        let known = &mut host.declaration.parameters;
        check_name(name, known.len(), known.iter().any(|own| own.name == name))?;
        let parameter = Parameter { name: name.into(), help: help.into(), range, value, line };
        if host.source.lines().nth(line - 1).and_then(|text| parameter.span_in(text)).is_none() {
            return Err(
                "write a parameter's name and its value plainly, on one line, so that its slider can set it".into()
            );
        }
        let value = parameter.dynamic();
        known.push(parameter);
        Ok(value)
    })
}

fn number_parameter(
    context: NativeCallContext,
    name: &str,
    value: Dynamic,
    least: Dynamic,
    most: Dynamic,
    help: &str,
) -> Answer<Dynamic> {
    let (own, min, max) = (number(&value)?, number(&least)?, number(&most)?);
    if min >= max || min < -LARGEST_PARAMETER || max > LARGEST_PARAMETER {
        return Err(format!("{name}'s range must rise, and lie within {LARGEST_PARAMETER} of 0").into());
    } else if !(min..=max).contains(&own) {
        return Err(format!("{name} is {own}; use {min} to {max}").into());
    }
    let is_whole = [&value, &least, &most].iter().all(|number| number.is_int());
    let range = if is_whole { Range::Whole { min: min as i64, max: max as i64 } } else { Range::Number { min, max } };
    add_parameter(&context, name, own, range, help)
}

fn remember(known: &mut BTreeMap<String, Value>, name: &str, first: &Dynamic, most: usize) -> Result<(), String> {
    check_name(name, known.len(), known.contains_key(name))?;
    known.insert(name.into(), Value::of(first)?);
    let size: usize = known.values().map(Value::size).sum();
    if size <= most { Ok(()) } else { Err(format!("that is past the limit of {most} values")) }
}

pub(super) fn add(api: &mut Api) {
    api.section = "At the top of a script";
    api.add("description(text)", "Says what the mode is, for the menus.", |text: &str| {
        declaring(|host| {
            text.clone_into(&mut host.declaration.description);
            Ok(())
        })
    });
    api.add(
        "parameter(name, value, least, most, help)",
        "Declares a number with a slider, and returns it. Functions read it as `param.NAME`. It is whole if all three numbers are.",
        number_parameter,
    );
    api.add(
        "parameter(name, is_on, help)",
        "The same, for a tick box.",
        |context: NativeCallContext, name: &str, is_on: bool, help: &str| {
            add_parameter(&context, name, is_on.into(), Range::Flag, help)
        },
    );
    api.add(
        "remember(name, first_value)",
        "Declares `memory.NAME`, which keeps its value from one event to the next.",
        |name: &str, first: Dynamic| {
            declaring(|host| remember(&mut host.declaration.memory, name, &first, MOST_VALUES))
        },
    );
    api.add(
        "remember_for_each_car(name, first_value)",
        "Declares `car.NAME`, in the same way.",
        |name: &str, first: Dynamic| {
            declaring(|host| {
                check_name(name, 0, is_field_of_cars(name))?;
                remember(&mut host.declaration.car_memory, name, &first, MOST_CAR_VALUES)
            })
        },
    );
    api.add("car_count()", "How many cars will race.", || declaring(|host| Ok(host.cars as i64)));
    api.add(
        "laps(count)",
        "Sets the laps, in place of the player's choice. Less than 1 counts as 1.",
        |count: Dynamic| {
            declaring(|host| {
                host.declaration.laps = Some(number(&count)?.clamp(1.0, MAX_LAPS.into()) as u32);
                Ok(())
            })
        },
    );
    api.add("no_finish()", "Makes the race go on until the script ends it. A stage still ends at its end.", || {
        declaring(|host| {
            host.declaration.laps = Some(MAX_LAPS);
            Ok(())
        })
    });
    api.add(
        "item_boxes(is_on)",
        "Puts item boxes on the road or takes them off, whatever the player chose.",
        |is_on: bool| {
            declaring(|host| {
                host.declaration.has_boxes = Some(is_on);
                Ok(())
            })
        },
    );
    api.add(
        "zones(name, count)",
        "On a track with no zone of this name, lays so many across the road, on straights spread round the lap.",
        |name: &str, count: Dynamic| {
            declaring(|host| {
                let known = &mut host.declaration.zones;
                check_name("zones", known.len(), false)?;
                known.push((name.trim().into(), within(&count, "the count", 0.0, MOST_ZONES)? as usize));
                Ok(())
            })
        },
    );
}
