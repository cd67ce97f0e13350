//! Lines in GPX and KML.

use glam::DVec2;
use gpx::errors::GpxError;
use hairpin_engine::tuning::Problem;
use kml::types::{Coord, Element, Geometry};
use kml::{Kml, KmlReader};

use super::ways::{Role, Way, is_pit_lane};
use super::{Row, problem};

/// The KML crate takes some stack for each level.
const MAX_DEPTH: usize = 100;

fn way(name: Option<&str>, fallback: String, points: impl IntoIterator<Item = (DVec2, Option<f64>)>) -> Way {
    let points: Vec<_> = points.into_iter().collect();
    // A receiver leaves the height out while it has too few satellites.
    let mut height = points.iter().find_map(|(_, height)| *height).unwrap_or(0.0);
    let mut row = |(position, known): (DVec2, Option<f64>)| {
        height = known.unwrap_or(height);
        Row { position, height, ..Row::default() }
    };
    let role = if name.is_some_and(is_pit_lane) { Role::PitLane } else { Role::Road };
    let name = name.map_or(fallback, String::from);
    Way { rows: points.into_iter().map(&mut row).collect(), name, role, ..Way::default() }
}

/// The text from its first element on, since it has been decoded already, whatever its declaration says.
fn without_declaration(text: &str) -> &[u8] {
    let text = text.trim_start();
    text.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>")).map_or(text, |(_, rest)| rest).as_bytes()
}

/// A problem on the line where a parser stopped, with `unread` left.
fn stopped(text: &str, unread: &[u8], cause: &str) -> Problem {
    let read = &text.as_bytes()[..text.len() - unread.len()];
    let line = read.trim_ascii_end().iter().filter(|byte| **byte == b'\n').count() + 1;
    problem(Some(line), if unread.is_empty() { "the file ends too soon; it may have been cut short" } else { cause })
}

pub fn read_gpx(text: &str) -> Result<Vec<Way>, Problem> {
    let mut unread = without_declaration(text);
    let document = gpx::read(&mut unread).map_err(|error| {
        let cause = match error {
            GpxError::ParseFloatError(_) | GpxError::ParseIntegerError(_) => {
                "a value here is not a number, such as 45.62".into()
            }
            GpxError::InvalidElementLacksAttribute(key, element) => format!("this <{element}> has no {key}"),
            GpxError::InvalidChildElement(child, parent) => format!("GPX has no <{child:.40}> inside a {parent}"),
            GpxError::LonLatOutOfBoundsError(which, _, value) => format!("{value} is not a {which} in degrees"),
            GpxError::Iso8601Error(_) => "this time is not written as 2026-05-31T14:00:00Z".into(),
            GpxError::UnknownVersionError(_) => "its GPX version is not 1.0 or 1.1".into(),
            _ => "the GPX is damaged here: a tag is misspelt, empty or not closed".into(),
        };
        stopped(text, unread, &cause)
    })?;
    let recorded = (1..).zip(document.tracks).map(|(number, track)| {
        (track.name, format!("track {number}"), track.segments.into_iter().flat_map(|part| part.points).collect())
    });
    let planned =
        (1..).zip(document.routes).map(|(number, route)| (route.name, format!("route {number}"), route.points));
    let read = |(name, fallback, points): (Option<String>, String, Vec<gpx::Waypoint>)| {
        let place = |point: &gpx::Waypoint| (DVec2::new(point.point().x(), point.point().y()), point.elevation);
        let is_log = points.iter().any(|point| point.time.is_some());
        Way { is_log, ..way(name.as_deref(), fallback, points.iter().map(place)) }
    };
    Ok(recorded.chain(planned).map(read).collect())
}

fn check_depth(text: &str) -> Result<(), Problem> {
    let mut depth: usize = 0;
    // A description may hold any HTML.
    let markup = text.split("<![CDATA[").enumerate().map(|(index, part)| match part.split_once("]]>") {
        Some((_, after)) if index > 0 => after,
        _ => part,
    });
    for tag in markup.flat_map(|part| part.split('<').skip(1)).filter_map(|rest| rest.split('>').next()) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(problem(None, format!("nests its elements deeper than the limit of {MAX_DEPTH}")));
        }
    }
    Ok(())
}

pub fn read_kml(text: &str) -> Result<Vec<Way>, Problem> {
    check_depth(text)?;
    let mut unread = without_declaration(text);
    let read = KmlReader::<_, f64>::from_reader(&mut unread).read();
    let document = read.map_err(|error| {
        let cause = match error {
            kml::Error::NumParse(text) => format!("\"{text:.40}\", here or just above, is not a number such as 45.62"),
            kml::Error::CoordEmpty => "a point here or just above is not written as longitude,latitude".into(),
            kml::Error::InvalidGeometry(_) => "this shape has no coordinates".into(),
            _ => "the KML is damaged here: a tag or a value is misspelt, or a tag is not closed".into(),
        };
        stopped(text, unread, &cause)
    })?;
    let mut ways = Vec::new();
    gather(document, &mut ways)?;
    Ok(ways)
}

fn gather(element: Kml, ways: &mut Vec<Way>) -> Result<(), Problem> {
    let inside = match element {
        Kml::KmlDocument(document) => document.elements,
        Kml::Document { elements, .. } => elements,
        Kml::Folder(folder) => folder.elements,
        Kml::Placemark(placemark) => {
            let (name, fallback) = (placemark.name.as_deref(), format!("line {}", ways.len() + 1));
            for (coords, is_outline) in placemark.geometry.into_iter().flat_map(lines) {
                let points = coords.iter().map(|coord| (DVec2::new(coord.x, coord.y), coord.z));
                ways.push(Way { is_outline, ..way(name, fallback.clone(), points) });
            }
            let logged = placemark.children.iter().flat_map(logged_points).map(logged_point);
            let points = logged.collect::<Result<Vec<_>, _>>()?;
            ways.extend((!points.is_empty()).then(|| Way { is_log: true, ..way(name, fallback, points) }));
            Vec::new()
        }
        _ => Vec::new(),
    };
    inside.into_iter().try_for_each(|element| gather(element, ways))
}

/// Each line, and whether it is the outline of an area.
fn lines(geometry: Geometry) -> Vec<(Vec<Coord>, bool)> {
    match geometry {
        Geometry::LineString(line) => vec![(line.coords, false)],
        Geometry::LinearRing(ring) => vec![(ring.coords, true)],
        Geometry::Polygon(area) => [area.outer].into_iter().chain(area.inner).map(|ring| (ring.coords, true)).collect(),
        Geometry::MultiGeometry(several) => several.geometries.into_iter().flat_map(lines).collect(),
        _ => Vec::new(),
    }
}

/// The text of each `gx:coord`, which is how a logger writes KML.
fn logged_points(element: &Element) -> Vec<&str> {
    match element.name.rsplit(':').next() {
        Some("coord") => element.content.as_deref().into_iter().collect(),
        Some("Track" | "MultiTrack") => element.children.iter().flat_map(logged_points).collect(),
        _ => Vec::new(),
    }
}

fn logged_point(text: &str) -> Result<(DVec2, Option<f64>), Problem> {
    match text.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok([east, north, rest @ ..]) => Ok((DVec2::new(*east, *north), rest.first().copied())),
        _ => Err(problem(None, format!("the point \"{text:.60}\" is not a longitude and a latitude"))),
    }
}
