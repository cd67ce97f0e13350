//! Lines in GeoJSON, and what OpenStreetMap's tags say of them.

use geojson::{Feature, GeoJson, Geometry, GeometryValue, JsonObject, Position};
use glam::DVec2;
use hairpin_engine::tuning::{Problem, parse_json};
use serde_json::Value;

use super::kind::not_read;
use super::ways::{Role, Way, is_pit_lane};
use super::{Row, problem};

/// A line with one of these tags is not a road, unless it is also tagged as one.
const NOT_ROADS: [&str; 9] =
    ["amenity", "barrier", "boundary", "building", "landuse", "leisure", "natural", "railway", "waterway"];

pub fn read(text: &str) -> Result<Vec<Way>, Problem> {
    let value = parse_json(text)?;
    check_kind(&value)?;
    check_positions(&value, &mut String::new())?;
    let document = serde_json::from_value(value.clone()).map_err(|_| misshapen(&value))?;
    let untagged = |geometry| Feature { geometry: Some(geometry), ..Feature::default() };
    let features = match document {
        GeoJson::Geometry(geometry) => vec![untagged(geometry)],
        GeoJson::Feature(feature) => vec![feature],
        GeoJson::FeatureCollection(collection) => collection.features,
    };
    let mut ways = Vec::new();
    for (number, feature) in (1..).zip(features) {
        let tagged = tagged(number, &feature.properties.unwrap_or_default());
        for (positions, is_outline) in feature.geometry.into_iter().flat_map(lines) {
            let row = |position: &Position| Row {
                position: DVec2::new(position[0], position[1]),
                height: position.as_slice().get(2).copied().unwrap_or(0.0),
                ..Row::default()
            };
            ways.push(Way { rows: positions.iter().map(row).collect(), is_outline, ..tagged.clone() });
        }
    }
    Ok(ways)
}

fn check_kind(value: &Value) -> Result<(), Problem> {
    let has = |key| value.get(key).is_some();
    match value["type"].as_str() {
        Some("Topology") => Err(not_read("TopoJSON", "Export it as GeoJSON")),
        Some(_) => Ok(()),
        None if has("elements") => Err(not_read("Overpass's own JSON", "Export it as GeoJSON")),
        None if has("asset") => Err(problem(None, "is a glTF model and not a circuit; it belongs in models/")),
        None if has("points") => Err(problem(None, "is a Hairpin track already; copy it into tracks/")),
        None => Err(problem(None, "is JSON but not GeoJSON: it has no \"type\", such as \"FeatureCollection\"")),
    }
}

/// Finds a position that is not two or three numbers. `field` is the way to `value`.
fn check_positions(value: &Value, field: &mut String) -> Result<(), Problem> {
    let steps: Vec<_> = match value {
        Value::Object(fields) => {
            let wanted = fields
                .iter()
                .filter(|(key, _)| ["features", "geometry", "geometries", "coordinates"].contains(&&***key));
            wanted.map(|(key, value)| (format!(".{key}"), value)).collect()
        }
        Value::Array(items) if field.contains("coordinates") && !items.iter().all(Value::is_array) => {
            if items.len() >= 2 && items.iter().all(Value::is_number) {
                return Ok(());
            }
            let cause = format!(
                "a point should be a longitude and a latitude, such as [9.28, 45.62], and not {:.60}",
                value.to_string()
            );
            return Err(Problem { line: None, field: field.trim_start_matches('.').into(), cause });
        }
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (format!("[{index}]"), item)).collect(),
        _ => Vec::new(),
    };
    let length = field.len();
    for (step, inner) in steps {
        field.push_str(&step);
        check_positions(inner, field)?;
        field.truncate(length);
    }
    Ok(())
}

/// Names the first feature that cannot be read.
fn misshapen(document: &Value) -> Problem {
    let features = document["features"].as_array().map_or(&[][..], Vec::as_slice);
    let index = features.iter().position(|feature| serde_json::from_value::<Feature>(feature.clone()).is_err());
    let cause = "this is not laid out as GeoJSON. A feature has the \"type\" \"Feature\" and a \"geometry\", which has \
                 a \"type\" such as \"LineString\", and \"coordinates\" nested as that type has them";
    Problem {
        line: None,
        field: index.map_or(String::new(), |index| format!("features[{index}]")),
        cause: cause.into(),
    }
}

/// A way with no points yet, as its feature's properties describe it.
fn tagged(number: usize, properties: &JsonObject) -> Way {
    // Some exporters put the tags one level down.
    let tags = properties.get("tags").and_then(Value::as_object).unwrap_or(properties);
    let tag = |key: &str| match tags.get(key) {
        Some(Value::String(text)) => text.clone(),
        Some(Value::Null) | None => String::new(),
        Some(other) => other.to_string(),
    };
    let relations = tags.get("@relations").and_then(Value::as_array).into_iter().flatten();
    let mut labels: Vec<_> = relations.filter_map(|relation| relation["role"].as_str().map(String::from)).collect();
    labels.extend(["name", "name:en", "Name", "raceway", "service", "ref"].map(tag));
    let role = match tag("highway") {
        _ if labels.iter().any(|label| is_pit_lane(label)) => Role::PitLane,
        highway if highway.is_empty() && NOT_ROADS.iter().any(|key| !tag(key).is_empty()) => Role::NoRoad,
        _ => Role::Road,
    };
    let is_forward = match tag("oneway").to_lowercase().as_str() {
        "yes" | "true" | "1" => Some(true),
        "-1" | "reverse" => Some(false),
        _ => None,
    };
    let name = ["name", "Name"].map(tag).into_iter().find(|name| !name.is_empty());
    Way { name: name.unwrap_or(format!("feature {number}")), role, is_forward, ..Way::default() }
}

/// Each line, and whether it is the outline of an area.
fn lines(geometry: Geometry) -> Vec<(Vec<Position>, bool)> {
    let (lines, is_outline) = match geometry.value {
        GeometryValue::LineString { coordinates } => (vec![coordinates], false),
        GeometryValue::MultiLineString { coordinates } => (coordinates, false),
        GeometryValue::Polygon { coordinates } => (coordinates, true),
        GeometryValue::MultiPolygon { coordinates } => (coordinates.concat(), true),
        GeometryValue::GeometryCollection { geometries } => return geometries.into_iter().flat_map(lines).collect(),
        _ => return Vec::new(),
    };
    let is_whole = |line: &Vec<Position>| line.iter().all(|position| position.len() >= 2);
    lines.into_iter().filter(is_whole).map(|line| (line, is_outline)).collect()
}

/// A flat map that touches the WGS 84 ellipsoid at one place.
#[derive(Clone, Copy)]
pub struct Projection {
    origin: DVec2,
    metres_per_degree: DVec2,
}

impl Projection {
    pub fn at(origin: DVec2) -> Self {
        const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
        const ECCENTRICITY_SQUARED: f64 = 0.006_694_38;
        let (sin, cos) = origin.y.to_radians().sin_cos();
        let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
        let radius = DVec2::new(cos, (1.0 - ECCENTRICITY_SQUARED) / squash) * EQUATOR_RADIUS_M / squash.sqrt();
        Self { origin, metres_per_degree: radius * 1_f64.to_radians() }
    }

    /// Turns degrees of longitude and latitude into metres east and north.
    pub fn flatten(self, rows: &mut [Row]) -> Result<(), Problem> {
        for (number, row) in (1..).zip(rows) {
            if !(row.position.x.abs() <= 360.0 && row.position.y.abs() <= 90.0) {
                let cause = format!("point {number}, {}, is not a longitude and a latitude in degrees", row.position);
                return Err(problem(row.line, cause));
            }
            let offset = row.position - self.origin;
            row.position = offset.with_x((offset.x + 180.0).rem_euclid(360.0) - 180.0) * self.metres_per_degree;
        }
        Ok(())
    }

    /// As a map's search box takes it.
    pub fn place(self, position: DVec2) -> String {
        let degrees = self.origin + position / self.metres_per_degree;
        format!("{:.5}, {:.5}", degrees.y, degrees.x)
    }
}
