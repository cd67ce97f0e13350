//! Short digests that tell one tuning of a vehicle, or one version of a track or a series, from another.
//!
//! Players' records hold these digests, so the same values must give the same digest in every release. A field that is
//! at its *baseline* is left out, which lets a release add fields. The baseline is the default that the field had when
//! it was first released. So when a default changes, its old value must be written down here.

use std::hash::Hasher;

use hairpin_engine::tuning::{Field, Kind, Table, Tunable, macro_to_value as to_value};
use serde_json::{Value, json};
use xxhash_rust::xxh3::Xxh3;

use crate::project::modes::{Lesson, Series};
use hairpin_race::sim::formats::{vehicle_1_defaults, walls_1_defaults};
use hairpin_race::sim::surfaces::usual_surfaces;
use hairpin_race::sim::track::{Collides, Edge, Layout, Solidity, Track};
use hairpin_race::sim::{Script, Settings, Setup, Vehicle};

/// Fields that make no difference to a lap.
const COSMETIC: [&str; 21] = [
    "has_sky",
    "item_boxes",
    "shown",
    "look",
    "spray",
    "marks",
    "rumble",
    "unlocks",
    "description",
    "class",
    "looks",
    "sound",
    "theme",
    "theme_file",
    "conditions",
    "waypoints",
    "skill",
    "clearings",
    "overhead",
    "colour",
    "text",
];

/// `value`, with whatever `changes` has for the same keys.
fn overlaid(value: &Value, changes: &Value) -> Value {
    match (value, changes) {
        (_, Value::Null) => value.clone(),
        (Value::Object(fields), _) => fields.iter().map(|(key, own)| (key, overlaid(own, &changes[key]))).collect(),
        _ => changes.clone(),
    }
}

#[derive(Default)]
struct Digest(Xxh3);

impl Digest {
    /// `baselines` has those that are no longer the defaults, laid out as `value` is.
    fn add_value(&mut self, kind: &Kind, value: &Value, baselines: &Value) {
        match (kind, value) {
            _ if kind.is_object() => {
                for (key, field) in kind.parts(value).into_iter().filter(|(_, field)| !COSMETIC.contains(&field.key)) {
                    let (own, baselines) = (&value[key], &baselines[key]);
                    // A list's baselines are those of its rows.
                    let usual = if own.is_array() && baselines.is_object() { &Value::Null } else { baselines };
                    if *own != overlaid(&field.default, usual) || key != field.key {
                        self.0.write(key.as_bytes());
                        self.add_value(&field.kind, own, baselines);
                    }
                }
            }
            (Kind::List { item, .. }, Value::Array(rows)) => {
                for row in rows {
                    self.add_value(item, row, baselines);
                }
            }
            _ => self.0.write(value.to_string().as_bytes()),
        }
        self.0.write(b";");
    }

    fn add<T: Tunable>(&mut self, tunable: &T) {
        self.add_value(&T::kind(), &tunable.to_value(), &Value::Null);
    }

    fn add_if_changed<T: Tunable + PartialEq>(&mut self, tunable: &T) {
        if *tunable != T::default() {
            self.add(tunable);
        }
    }

    fn add_text(&mut self, text: String) {
        self.add_value(&Kind::Text, &text.into(), &Value::Null);
    }

    /// For the surfaces and the walls. Each has a baseline of its own, in `baselines`. One that differs from that is
    /// described by how it differs from `plain`.
    fn add_members<T: Tunable>(&mut self, table: &Table<T>, baselines: &Value, plain: &Value) {
        for (name, member) in &table.0 {
            let (value, baseline) = (member.to_value(), &baselines[name.as_str()]);
            let is_changed = |field: &Field| {
                !COSMETIC.contains(&field.key) && value[field.key] != overlaid(&field.default, &baseline[field.key])
            };
            if baseline.is_null() || T::kind().fields().iter().any(is_changed) {
                self.0.write(name.as_str().as_bytes());
                self.add_value(&T::kind(), &value, plain);
            }
        }
        self.0.write(b";");
    }

    fn finish(&self) -> String {
        format!("{:016x}", self.0.finish())
    }
}

/// The settings that hold on every track change a lap as much as the vehicle does.
pub fn tuning(vehicle: &Vehicle, settings: &Settings) -> String {
    let mut digest = Digest::default();
    digest.add_value(&Vehicle::kind(), &vehicle.to_value(), &vehicle_1_defaults(vehicle.kind));
    digest.add_members(&settings.surfaces, &to_value(&usual_surfaces()), &Value::Null);
    let walls = walls_1_defaults();
    digest.add_members(&settings.walls, &walls, &walls["solid"]);
    digest.add(&settings.recovery);
    // Some records were set before these groups existed.
    digest.add_if_changed(&settings.crashes);
    let mut props = settings.props.clone();
    for (_, kind) in &mut props.kinds.0 {
        kind.model.clear();
    }
    digest.add_if_changed(&props);
    digest.add_if_changed(&settings.physics);
    digest.finish()
}

/// A track's script can do anything to a lap, so any edit to it makes another tuning.
pub fn with_scripts(tuning: String, scripts: &[Script]) -> String {
    scripts.iter().fold(tuning, |tuning, script| {
        let mut digest = Digest::default();
        digest.add_text(tuning + &script.source);
        digest.finish()
    })
}

/// The digest that a track's records are known by.
pub fn version_of(track: &Track) -> String {
    track.shapes().values().fold(track_version(&track.layout), |version, shape| {
        let mut digest = Digest::default();
        digest.add_text(format!("{version} {}", shape.digest()));
        digest.finish()
    })
}

/// The same, for a track with no model whose shape cars meet.
pub fn track_version(layout: &Layout) -> String {
    let mut driven = layout.clone();
    // The editor holds the sea at its level on the first edit of any kind.
    (driven.land.has_level, driven.land.level_m) = (false, 0.0);
    driven.scenery.retain(|placed| placed.met_as() != Solidity::Show);
    for placed in driven.scenery.iter_mut().filter(|placed| placed.model_name().is_none()) {
        placed.collides_as = Collides::Box;
    }
    for point in driven.points.iter_mut().chain(driven.routes.iter_mut().flat_map(|route| &mut route.points)) {
        // To a car, an edge is only low or tall.
        [point.left_edge, point.right_edge] =
            point.edges().map(|edge| if edge.is_tall() { Edge::Rock } else { Edge::Theme });
    }
    driven.routes.iter_mut().for_each(|route| route.name.clear());
    if std::mem::take(&mut driven.script).trim().is_empty() {
        // Only a script reads these.
        driven.zones.clear();
        driven.gates.iter_mut().for_each(|gate| gate.name.clear());
    }
    let mut digest = Digest::default();
    digest.add_value(&Layout::kind(), &driven.to_value(), &json!({ "scenery": { "collides_as": "box" } }));
    if layout.points.iter().any(|point| point.open_ground) {
        // These decide what stands in the way there.
        digest.add_text([layout.theme.word(), &layout.theme_file].concat());
        layout.clearings.iter().for_each(|clearing| digest.add(clearing));
    }
    digest.finish()
}

/// A digest of all that a lesson's time depends on.
pub fn lesson_version(lesson: &Lesson, setup: &Setup) -> String {
    let driven = Lesson { title: String::new(), track: String::new(), vehicle: String::new(), ..lesson.clone() };
    let baselines = json!({ "medals": { "gold_scale": 1.04, "silver_scale": 1.12, "bronze_scale": 1.3 } });
    let mut digest = Digest::default();
    digest.add_value(&Lesson::kind(), &driven.to_value(), &baselines);
    digest.add_text(version_of(&setup.track) + &tuning(&setup.roster[0].vehicle, &setup.settings));
    digest.finish()
}

/// The digest that a series' season is known by.
pub fn series_version(series: &Series) -> String {
    let mut digest = Digest::default();
    digest.add(series);
    digest.finish()
}
