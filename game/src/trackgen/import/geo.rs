//! Centre lines in GeoJSON.

use geojson::{GeoJson, Geometry, GeometryValue, Position};
use glam::DVec2;
use hairpin_engine::tuning::{Problem, parse_json};

use super::{Row, problem};

pub fn read(text: &str) -> Result<Vec<Row>, Problem> {
    let document: GeoJson =
        serde_json::from_value(parse_json(text)?).map_err(|error| problem(None, format!("is not GeoJSON: {error}")))?;
    let geometries: Vec<Geometry> = match document {
        GeoJson::Geometry(geometry) => vec![geometry],
        GeoJson::Feature(feature) => feature.geometry.into_iter().collect(),
        GeoJson::FeatureCollection(collection) => {
            collection.features.into_iter().filter_map(|feature| feature.geometry).collect()
        }
    };
    // Beside the circuit there may be a pit lane or a start line.
    let line = geometries.into_iter().flat_map(lines).max_by_key(Vec::len);
    let line = line.ok_or_else(|| problem(None, "has no LineString or Polygon to use as the centre line"))?;
    let row = |(index, position): (usize, &Position)| match *position.as_slice() {
        [east, north, ref rest @ ..] => Ok(Row {
            line: None,
            position: DVec2::new(east, north),
            height: rest.first().copied().unwrap_or(0.0),
            half_width: None,
        }),
        _ => Err(problem(None, format!("point {} needs a longitude and a latitude", index + 1))),
    };
    let mut rows = line.iter().enumerate().map(row).collect::<Result<Vec<_>, _>>()?;
    flatten(&mut rows)?;
    Ok(rows)
}

fn lines(geometry: Geometry) -> Vec<Vec<Position>> {
    match geometry.value {
        GeometryValue::LineString { coordinates } => vec![coordinates],
        GeometryValue::Polygon { coordinates } => coordinates,
        GeometryValue::MultiPolygon { coordinates } => coordinates.concat(),
        GeometryValue::MultiLineString { coordinates }
            if coordinates.windows(2).all(|pair| pair[0].last() == pair[1].first()) =>
        {
            vec![coordinates.concat()]
        }
        GeometryValue::MultiLineString { coordinates } => coordinates,
        GeometryValue::GeometryCollection { geometries } => geometries.into_iter().flat_map(lines).collect(),
        _ => Vec::new(),
    }
}

/// Turns degrees of longitude and latitude into metres east and north of the first point, on the WGS 84 ellipsoid.
pub fn flatten(rows: &mut [Row]) -> Result<(), Problem> {
    const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
    const ECCENTRICITY_SQUARED: f64 = 0.006_694_38;
    let origin = rows.first().map_or(DVec2::ZERO, |row| row.position);
    let (sin, cos) = origin.y.to_radians().sin_cos();
    let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let radius = DVec2::new(cos, (1.0 - ECCENTRICITY_SQUARED) / squash) * EQUATOR_RADIUS_M / squash.sqrt();
    for (index, row) in rows.iter_mut().enumerate() {
        if row.position.x.abs() > 360.0 || row.position.y.abs() > 90.0 {
            return Err(problem(
                row.line,
                format!("point {}, {}, is not a longitude and a latitude in degrees", index + 1, row.position),
            ));
        }
        let offset = row.position - origin;
        row.position =
            DVec2::new(((offset.x + 180.0).rem_euclid(360.0) - 180.0).to_radians(), offset.y.to_radians()) * radius;
    }
    Ok(())
}
