//! What a script remembers. Rhai's own values cannot be stored, so these take their place.

use std::collections::BTreeMap;
use std::fmt;

use rhai::{Array, Dynamic, ImmutableString, Map};
use serde::{Deserialize, Serialize};

/// A script's handle on a car, by the car's id.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CarId(pub u32);

const DEEPEST: usize = 8;
/// So many letters count as one value.
const LETTERS_PER_VALUE: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    #[default]
    Nothing,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    Car(CarId),
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
}

/// How many values one of Rhai's holds, or `None` if it is nested too deep to say.
pub fn size_of(value: &Dynamic) -> Option<usize> {
    fn size(value: &Dynamic, depth: usize) -> Option<usize> {
        let inner = |inner: &Dynamic| size(inner, depth.checked_sub(1)?);
        Some(
            1 + if let Some(list) = value.read_lock::<Array>() {
                list.iter().map(inner).sum::<Option<usize>>()?
            } else if let Some(map) = value.read_lock::<Map>() {
                map.iter().map(|(key, own)| Some(key.len() / LETTERS_PER_VALUE + inner(own)?)).sum::<Option<usize>>()?
            } else {
                value.read_lock::<ImmutableString>().map_or(0, |text| text.len() / LETTERS_PER_VALUE)
            },
        )
    }
    size(value, DEEPEST)
}

impl Value {
    /// The error says why it cannot be remembered.
    pub fn of(value: &Dynamic) -> Result<Self, String> {
        size_of(value).ok_or_else(|| format!("a list or a map may be nested only {DEEPEST} deep"))?;
        Self::converted(value)
    }

    fn converted(value: &Dynamic) -> Result<Self, String> {
        Ok(if value.is_unit() {
            Self::Nothing
        } else if let Ok(flag) = value.as_bool() {
            Self::Flag(flag)
        } else if let Ok(whole) = value.as_int() {
            Self::Whole(whole)
        } else if let Ok(number) = value.as_float() {
            Self::Number(Some(number).filter(|it| it.is_finite()).ok_or_else(|| format!("{number} cannot be kept"))?)
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            Self::Text(text.to_string())
        } else if let Some(car) = value.read_lock::<CarId>() {
            Self::Car(*car)
        } else if let Some(list) = value.read_lock::<Array>() {
            Self::List(list.iter().map(Self::converted).collect::<Result<_, _>>()?)
        } else if let Some(map) = value.read_lock::<Map>() {
            let entries = map.iter().map(|(key, own)| Ok((key.to_string(), Self::converted(own)?)));
            Self::Map(entries.collect::<Result<_, String>>()?)
        } else {
            return Err("only numbers, text, true, false, cars, lists and maps can be kept".into());
        })
    }

    pub fn dynamic(&self) -> Dynamic {
        match self {
            Self::Nothing => Dynamic::UNIT,
            Self::Flag(flag) => (*flag).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.into(),
            Self::Car(car) => Dynamic::from(*car),
            Self::List(list) => Dynamic::from_array(list.iter().map(Self::dynamic).collect()),
            Self::Map(map) => Dynamic::from_map(map.iter().map(|(key, own)| (key.into(), own.dynamic())).collect()),
        }
    }

    /// As [`size_of`].
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / LETTERS_PER_VALUE,
            Self::List(list) => list.iter().map(Self::size).sum(),
            Self::Map(map) => map.iter().map(|(key, own)| key.len() / LETTERS_PER_VALUE + own.size()).sum(),
            _ => 0,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Nothing => f.write_str("()"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Number(number) => write!(f, "{number:.2}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Car(CarId(id)) => write!(f, "car {}", id + 1),
            Self::List(list) => write!(f, "[{}]", joined(list.iter().map(Self::to_string).collect())),
            Self::Map(map) => {
                write!(f, "#{{{}}}", joined(map.iter().map(|(key, own)| format!("{key}: {own}")).collect()))
            }
        }
    }
}
