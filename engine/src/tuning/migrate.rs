//! Bringing a file of an older version up to the newest.

use serde_json::{Map, Value};

use super::{Format, Kind, same_name};

/// Changes a file's fields from those of one version to those of the next.
///
/// It gets them as they were written, unchecked: any may be missing or wrong, and a key may be in another case, which
/// [`take_field`] allows for. It should leave what it does not understand to the checks that follow.
pub type Migration = fn(&mut Map<String, Value>);

/// A format's migrations, from the one that reads version 1.
#[derive(Clone, Copy, Debug)]
pub struct Migrations(&'static [Migration]);

impl PartialEq for Migrations {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// Removes a field, however its key was spelt, and returns its value.
pub fn take_field(fields: &mut Map<String, Value>, key: &str) -> Option<Value> {
    let given = fields.keys().find(|given| same_name(given, key))?.clone();
    fields.shift_remove(&given)
}

impl Format {
    /// The format whose files have been through `migrations`, each of which makes one new version.
    ///
    /// An older file is migrated as it is read, and is rewritten only when it is next saved. A file that does not say
    /// its version is of version 1.
    ///
    /// ```
    /// use hairpin_engine::{tunable, tuning::{Format, Kind, Tunable, take_field}};
    ///
    /// tunable! {
    ///     /// A rocket on the roof.
    ///     pub struct Booster {
    ///         /// How long it burns.
    ///         burn_s: f32 = 2.0 => Kind::number(0.1, 10.0),
    ///     }
    /// }
    /// let format = Format { name: "booster", folder: "", version: 1, kind: Booster::kind() }.with_migrations(&[|fields| {
    ///     if let Some(value) = take_field(fields, "time_s") {
    ///         fields.insert("burn_s".into(), value);
    ///     }
    /// }]);
    /// let value = format.parse("old.json".as_ref(), r#"{ "version": 1, "time_s": 5 }"#).unwrap();
    /// assert_eq!((format.version, Booster::from_value(&value).burn_s), (2, 5.0));
    /// ```
    pub fn with_migrations(self, migrations: &'static [Migration]) -> Self {
        let kind = Kind::Migrated { newest: Box::new(self.kind), migrations: Migrations(migrations) };
        Self { version: 1 + migrations.len() as u32, kind, ..self }
    }

    /// Brings the fields of a file of `version` up to date. Returns whether there was any migration to run.
    pub(super) fn migrate(&self, value: &mut Value, version: u32) -> bool {
        let (Kind::Migrated { migrations, .. }, Value::Object(fields)) = (&self.kind, value) else { return false };
        let due = migrations.0.get(version.saturating_sub(1) as usize..).unwrap_or_default();
        for migration in due {
            migration(fields);
        }
        !due.is_empty()
    }
}
