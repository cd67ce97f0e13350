//! What a tunable's declaration says about it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{check, same_name};

/// One axis of a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// What it measures.
    pub label: &'static str,
    /// Its lowest value.
    pub min: f32,
    /// Its highest value.
    pub max: f32,
}

impl Axis {
    /// An axis from `min` to `max`.
    pub fn new(label: &'static str, min: f32, max: f32) -> Self {
        Self { label, min, max }
    }
}

/// The values that a field may take.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the variants' fields are their limits")]
pub enum Kind {
    /// A number in a range.
    Number { min: f64, max: f64 },
    /// A whole number in a range.
    Integer { min: i64, max: i64 },
    /// True or false.
    Flag,
    /// Free text.
    Text,
    /// One of a few words.
    Choice(&'static [&'static str]),
    /// The id of a file in the named folder.
    Reference(&'static str),
    /// The name of a file, such as a model, within the named folder. It may be empty.
    File(&'static str),
    /// The [`Name`](super::Name) of a member of the named set.
    Member(&'static str),
    /// A [`Table`](super::Table). It always has the built-in members, and any other key is one more.
    Table { built_in: &'static [Field], added: &'static Field },
    /// A [`Colour`](super::Colour).
    Colour,
    /// A [`Curve`](super::Curve).
    Curve { x: Axis, y: Axis, max_points: usize },
    /// A list of one kind of value.
    List { item: Box<Kind>, min: usize, max: usize },
    /// Named fields.
    Struct(&'static [Field]),
    /// One of several structs. The first field of each is the tag, whose word says which.
    Union(&'static [Variant]),
}

/// One case of a [`Kind::Union`].
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub(crate) word: &'static str,
    /// The tag, and then the struct's own.
    pub(crate) fields: Vec<Field>,
}

impl Variant {
    /// A case for each word of the first field, with those of the others that `fields_of` names for it.
    #[doc(hidden)]
    pub fn sharing(all: &[Field], fields_of: fn(&str) -> &'static [&'static str]) -> Vec<Self> {
        let Kind::Choice(words) = all[0].kind else { panic!("the tag must be a choice") };
        let case = |word: &&'static str| Self {
            word,
            fields: [all[0].clone()].into_iter().chain(named(&all[1..], fields_of(word))).collect(),
        };
        words.iter().map(case).collect()
    }
}

/// Some of a struct's fields. A name with a dot picks a field inside one.
fn named(fields: &[Field], names: &[&str]) -> Vec<Field> {
    let part_of = |field: &Field| {
        if names.contains(&field.key) {
            return Some(field.clone());
        }
        let inner: Vec<_> = names.iter().filter_map(|name| name.strip_prefix(field.key)?.strip_prefix('.')).collect();
        // It is made once, and lives as long as the program.
        let kind = (!inner.is_empty()).then(|| Kind::Struct(named(field.kind.fields(), &inner).leak()))?;
        Some(Field { default: kind.declared(&field.default), kind, ..field.clone() })
    };
    fields.iter().filter_map(part_of).collect()
}

impl Kind {
    /// A number from `min` to `max`.
    pub fn number(min: f64, max: f64) -> Self {
        Self::Number { min, max }
    }

    /// A whole number from `min` to `max`.
    pub fn integer(min: i64, max: i64) -> Self {
        Self::Integer { min, max }
    }

    /// A curve of two to `max_points` points.
    pub fn curve(x: Axis, y: Axis, max_points: usize) -> Self {
        Self::Curve { x, y, max_points }
    }

    /// A list of `min` to `max` items.
    pub fn list(item: Kind, min: usize, max: usize) -> Self {
        Self::List { item: Box::new(item), min, max }
    }

    /// A struct's fields, those of a union's first case, or a table's built-in members. Other kinds have none.
    pub fn fields(&self) -> &'static [Field] {
        self.fields_of(&Value::Null)
    }

    /// As [`fields`](Self::fields), but for the case of a union that `value` is.
    pub fn fields_of(&self, value: &Value) -> &'static [Field] {
        match self {
            Self::Struct(fields) | Self::Table { built_in: fields, .. } => fields,
            Self::Union(variants @ [first, ..]) => {
                let mut given = value.as_object().into_iter().flatten();
                let word =
                    given.find(|(key, _)| same_name(key, first.fields[0].key)).and_then(|(_, word)| word.as_str());
                let named = variants.iter().find(|variant| word.is_some_and(|word| same_name(variant.word, word)));
                &named.unwrap_or(first).fields
            }
            _ => &[],
        }
    }

    /// Each key of the object `value`, with its declaration. That is its fields, and any members added to a table.
    pub fn parts<'a>(&self, value: &'a Value) -> Vec<(&'a str, &'static Field)> {
        let fields = self.fields_of(value);
        let mut parts: Vec<_> = fields.iter().map(|field| (field.key, field)).collect();
        if let Self::Table { added, .. } = self {
            let keys = value.as_object().into_iter().flat_map(|members| members.keys());
            let is_added = |key: &&String| fields.iter().all(|field| field.key != *key);
            parts.extend(keys.filter(is_added).map(|key| (key.as_str(), *added)));
        }
        parts
    }

    /// `value`, without any field that is not declared for it.
    #[doc(hidden)]
    pub fn declared(&self, value: &Value) -> Value {
        if !self.is_object() {
            return value.clone();
        }
        self.parts(value).into_iter().map(|(key, field)| (key, field.kind.declared(&value[key]))).collect()
    }

    /// Whether its values are JSON objects.
    pub fn is_object(&self) -> bool {
        matches!(self, Self::Struct(_) | Self::Union(_) | Self::Table { .. })
    }

    /// Every field that is not itself a struct, with its JSON pointer, such as `/chassis/mass_kg`.
    pub fn leaves(&self) -> Vec<(String, &'static Field)> {
        self.leaves_of(&Value::Null)
    }

    /// As [`leaves`](Self::leaves), but for the case of a union that `value` is, and the members that its tables have.
    pub fn leaves_of(&self, value: &Value) -> Vec<(String, &'static Field)> {
        let below = |(key, field): (&str, &'static Field)| match field.kind {
            Self::Struct(_) | Self::Table { .. } => {
                let inner = field.kind.leaves_of(&value[key]);
                inner.into_iter().map(|(rest, leaf)| (format!("/{key}{rest}"), leaf)).collect()
            }
            _ => vec![(format!("/{key}"), field)],
        };
        self.parts(value).into_iter().flat_map(below).collect()
    }
}

/// One field of a tunable struct.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its name in Rust and in JSON.
    pub key: &'static str,
    /// What it does, for a designer.
    pub help: &'static str,
    /// The values that it may take.
    pub kind: Kind,
    /// What it is when a file leaves it out.
    pub default: Value,
}

/// Longer endings first, where one ends with another.
const UNITS: &[(&str, &str)] = &[
    ("_per_s", "/s"),
    ("_kgm2", "kg m²"),
    ("_kg", "kg"),
    ("_m2", "m²"),
    ("_mps2", "m/s²"),
    ("_mps", "m/s"),
    ("_radps2", "rad/s²"),
    ("_radps", "rad/s"),
    ("_nms", "N m s"),
    ("_nm", "N m"),
    ("_n", "N"),
    ("_m", "m"),
    ("_s", "s"),
    ("_deg", "°"),
    ("_rpm", "rpm"),
    ("_hz", "Hz"),
];

impl Field {
    /// The fields inside a group take their defaults from the group's, which need not be those of its type.
    #[doc(hidden)]
    pub fn new(key: &'static str, help: &'static str, kind: Kind, default: Value) -> Self {
        let inherit = |inner: &Self| Self::new(inner.key, inner.help, inner.kind.clone(), default[inner.key].clone());
        let kind = match kind {
            // A declaration is made once, and lives as long as the program.
            Kind::Struct(fields) if fields.iter().any(|inner| inner.default != default[inner.key]) => {
                Kind::Struct(fields.iter().map(inherit).collect::<Vec<_>>().leak())
            }
            other => other,
        };
        Self { key, help, kind, default }
    }

    fn name_and_unit(&self) -> (&'static str, &'static str) {
        UNITS.iter().find_map(|(ending, unit)| Some((self.key.strip_suffix(ending)?, *unit))).unwrap_or((self.key, ""))
    }

    /// The unit that the key ends with, or nothing for a pure number.
    pub fn unit(&self) -> &'static str {
        self.name_and_unit().1
    }

    /// The key as words: `Centre of mass height` for `centre_of_mass_height_m`.
    pub fn label(&self) -> String {
        match self.name_and_unit().0 {
            "ai" => "AI".into(),
            name => label_of(name),
        }
    }
}

/// An id or a key as words to show: `club-cup` is `Club cup`.
pub fn label_of(id: &str) -> String {
    let mut letters = id.chars().map(|letter| if matches!(letter, '-' | '_') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A struct or a union declared with [`tunable!`](crate::tunable).
pub trait Tunable: Serialize + DeserializeOwned + Default + Clone {
    /// Describes its fields.
    fn kind() -> Kind;

    /// As JSON, with short numbers.
    fn to_value(&self) -> Value {
        to_value(self)
    }

    /// From JSON, with anything missing or unusable replaced by the nearest allowed value.
    fn from_value(value: &Value) -> Self {
        Self::deserialize(check::repair(&Self::kind(), value).0).expect("a repaired value fits its declaration")
    }

    /// With every field inside its declared range.
    fn clamped(&self) -> Self {
        Self::from_value(&self.to_value())
    }
}

/// The JSON number with the fewest digits that reads back as `value`. Equal numbers give equal values.
pub fn number(value: f32) -> Value {
    match value.to_string().parse::<f64>() {
        Ok(short) if short.fract() == 0.0 && short.abs() < 1e15 => Value::from(short as i64),
        Ok(short) => Value::from(short),
        Err(_) => Value::Null,
    }
}

#[doc(hidden)]
pub fn to_value(item: &impl Serialize) -> Value {
    fn shorten(value: &mut Value) {
        match value {
            Value::Number(n) if n.is_f64() => *value = number(n.as_f64().unwrap_or_default() as f32),
            Value::Array(items) => items.iter_mut().for_each(shorten),
            Value::Object(fields) => fields.values_mut().for_each(shorten),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(item).expect("tunables have only string keys");
    shorten(&mut value);
    value
}
