//! Bringing a file of an older version up to the newest.

use serde_json::{Map, Value};

use super::{Format, same_name};

/// The step from one version of a format to the next.
///
/// An older file is migrated as it is read, and is rewritten only when it is next saved. A file that does not state its
/// version is of the newest, unless it has a key that a migration retires.
///
/// ```
/// use hairpin_tuning::{Format, Kind, Migration, Tunable, take_field, tunable};
///
/// tunable! {
///     /// A rocket on the roof.
///     pub struct Booster {
///         /// How long it burns.
///         burn_s: f32 = 2.0 => Kind::number(0.1, 10.0),
///     }
/// }
/// const RENAME_TIME: Migration = Migration {
///     retired: &["time_s"],
///     change: |fields| {
///         if let Some(value) = take_field(fields, "time_s") {
///             fields.insert("burn_s".into(), value);
///         }
///     },
/// };
/// let format = Format { migrations: &[RENAME_TIME], ..Format::single::<Booster>("booster") };
/// let value = format.parse("old.json".as_ref(), r#"{ "version": 1, "time_s": 5 }"#).unwrap();
/// assert_eq!((format.version(), Booster::from_value(&value).burn_s), (2, 5.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Migration {
    /// The keys that the next version lacks, such as `chassis.weight_kg`. They are removed after `change`.
    pub retired: &'static [&'static str],
    /// Gets the fields as they were written, unchecked: any may be missing or wrong, and a key may be in another case,
    /// which the functions here allow for. It should leave what it does not understand to the checks that follow.
    pub change: fn(&mut Map<String, Value>),
}

fn spelling(fields: &Map<String, Value>, key: &str) -> Option<String> {
    fields.keys().find(|given| same_name(given, key)).cloned()
}

/// A field, however its keys were spelt. A `path` with dots leads into groups.
pub fn find_field<'a>(fields: &'a Map<String, Value>, path: &str) -> Option<&'a Value> {
    match path.split_once('.') {
        Some((group, rest)) => find_field(find_field(fields, group)?.as_object()?, rest),
        None => fields.get(&spelling(fields, path)?),
    }
}

/// Removes the field that [`find_field`] finds, and returns its value.
pub fn take_field(fields: &mut Map<String, Value>, path: &str) -> Option<Value> {
    match path.split_once('.') {
        Some((group, rest)) => take_field(fields.get_mut(&spelling(fields, group)?)?.as_object_mut()?, rest),
        None => fields.shift_remove(&spelling(fields, path)?),
    }
}

/// Writes in whichever of `defaults` the fields leave out, at any depth.
pub fn fill_missing(fields: &mut Map<String, Value>, defaults: &Value) {
    for (key, default) in defaults.as_object().into_iter().flatten() {
        let key = spelling(fields, key).unwrap_or_else(|| key.clone());
        if let Value::Object(group) = fields.entry(key).or_insert_with(|| default.clone()) {
            fill_missing(group, default);
        }
    }
}

impl Format {
    /// The newest version that can be read, and the one that is written.
    pub fn version(&self) -> u32 {
        1 + self.migrations.len() as u32
    }

    /// The version of a file that states none.
    pub(super) fn implied_version(&self, value: &Value) -> u32 {
        let has = |path: &&str| value.as_object().and_then(|fields| find_field(fields, path)).is_some();
        let first_due = self.migrations.iter().position(|migration| migration.retired.iter().any(has));
        first_due.map_or(self.version(), |index| index as u32 + 1)
    }

    /// Brings the fields of a file of `version` up to date.
    pub(super) fn migrate(&self, value: &mut Value, version: u32) {
        let Value::Object(fields) = value else { return };
        for migration in self.migrations.iter().skip(version.saturating_sub(1) as usize) {
            (migration.change)(fields);
            for path in migration.retired {
                take_field(fields, path);
            }
        }
    }
}
