//! Short digests that tell one tuning of a vehicle, or one version of a track or a series, from another.

use std::hash::Hasher;

use hairpin_engine::tuning::{Kind, Tunable};
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3;

use crate::project::modes::{Lesson, Series};
use crate::sim::track::{Edge, Layout, Solidity};
use crate::sim::{Settings, Setup, Vehicle};

/// Fields that make no difference to a lap.
const COSMETIC: [&str; 13] = [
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

/// Only values other than the defaults count, so that a release with a new field does not outdate every record.
fn feed(kind: &Kind, value: &Value, hasher: &mut Xxh3) {
    match (kind, value) {
        _ if kind.is_object() => {
            let fields = kind.fields_of(value);
            for field in
                fields.iter().filter(|field| value[field.key] != field.default && !COSMETIC.contains(&field.key))
            {
                hasher.write(field.key.as_bytes());
                feed(&field.kind, &value[field.key], hasher);
            }
        }
        (Kind::List { item, .. }, Value::Array(rows)) => rows.iter().for_each(|row| feed(item, row, hasher)),
        _ => hasher.write(value.to_string().as_bytes()),
    }
    hasher.write(b";");
}

fn digest(parts: &[(Kind, Value)]) -> String {
    let mut hasher = Xxh3::new();
    parts.iter().for_each(|(kind, value)| feed(kind, value, &mut hasher));
    format!("{:016x}", hasher.finish())
}

fn part<T: Tunable>(value: &T) -> (Kind, Value) {
    (T::kind(), value.to_value())
}

fn part_if_changed<T: Tunable + PartialEq>(value: &T) -> Option<(Kind, Value)> {
    (*value != T::default()).then(|| part(value))
}

/// The settings that hold on every track change a lap as much as the vehicle does.
pub fn tuning(vehicle: &Vehicle, settings: &Settings) -> String {
    let mut parts = vec![part(vehicle), part(&settings.surfaces), part(&settings.walls), part(&settings.recovery)];
    // The first release had only those. Later parts count only if changed, so that its records keep their digests.
    parts.extend(part_if_changed(&settings.crashes));
    parts.extend(part_if_changed(&settings.props));
    parts.extend(part_if_changed(&settings.physics));
    digest(&parts)
}

/// The digest that a track's records are known by.
pub fn track_version(layout: &Layout) -> String {
    let mut driven = layout.clone();
    // The editor holds the sea at its level on the first edit of any kind.
    (driven.land.has_level, driven.land.level_m) = (false, 0.0);
    driven.scenery.retain(|placed| placed.met_as() != Solidity::Show);
    for point in driven.points.iter_mut().chain(driven.routes.iter_mut().flat_map(|route| &mut route.points)) {
        // To a car, an edge is only low or tall.
        [point.left_edge, point.right_edge] =
            point.edges().map(|edge| if edge.is_tall() { Edge::Rock } else { Edge::Theme });
    }
    driven.routes.iter_mut().for_each(|route| route.name.clear());
    let mut parts = vec![part(&driven)];
    if layout.points.iter().any(|point| point.open_ground) {
        // These decide what stands in the way there.
        parts.push((Kind::Text, [layout.theme.word(), &layout.theme_file].concat().into()));
        parts.extend(layout.clearings.iter().map(part));
    }
    digest(&parts)
}

/// A digest of all that a lesson's time depends on.
pub fn lesson_version(lesson: &Lesson, setup: &Setup) -> String {
    let driven = Lesson { title: String::new(), track: String::new(), vehicle: String::new(), ..lesson.clone() };
    let others = [track_version(&setup.track.layout), tuning(&setup.roster[0].vehicle, &setup.settings)];
    digest(&[part(&driven), (Kind::Text, others.concat().into())])
}

/// The digest that a series' season is known by.
pub fn series_version(series: &Series) -> String {
    digest(&[part(series)])
}
