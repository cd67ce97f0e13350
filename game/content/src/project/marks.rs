//! What the names and the custom properties in a model say of it.

use std::collections::HashMap;

use crate::names::words_of;
use glam::{Affine3A, Vec3};
use hairpin_engine::assets::{Outline, OutlinePart};
use hairpin_engine::tuning::same_name;
use hairpin_race::sim::surfaces::{GRASS, SAND, Surface, TARMAC};
use hairpin_race::sim::track::{MAX_FIXTURES, ModelShape, ModelZone, Role, ShapePart};

const ROLES: [(Role, &[&str]); 4] = [
    (Role::Scenery, &["scenery", "decor", "decoration", "nocollide", "sky", "skybox"]),
    (Role::Wall, &["wall", "walls", "barrier", "barriers", "fence", "guardrail"]),
    (Role::Ground, &["ground", "terrain", "land", "runoff"]),
    (Role::Road, &["road", "track", "asphalt"]),
];
const LINE_WORDS: [&str; 6] = ["line", "waypoint", "wp", "path", "point", "empty"];

fn property<'a>(part: &'a OutlinePart, key: &str) -> Option<&'a str> {
    part.properties.iter().find(|(own, _)| same_name(own, key)).map(|(_, value)| value.as_str())
}

/// Its custom properties count for most, then its own name, its material's, and its parents'.
fn use_of(part: &OutlinePart, surfaces: &[Surface]) -> (Role, Surface) {
    let (own, parents) = part.nodes.split_last().map_or(("", &[][..]), |(own, parents)| (own, parents));
    let given = [property(part, "role"), property(part, "surface"), Some(own), Some(&part.material)];
    let mut names: Vec<_> = given.into_iter().flatten().map(words_of).collect();
    // A parent that is called track holds the whole scene.
    names.extend(parents.iter().rev().map(|name| words_of(name).into_iter().filter(|word| word != "track").collect()));
    let has =
        |name: &[String], wanted: &[String]| !wanted.is_empty() && name.windows(wanted.len()).any(|run| run == wanted);
    let surface_in =
        |name: &Vec<String>| surfaces.iter().copied().find(|surface| has(name, &words_of(surface.as_str())));
    let role_in = |name: &Vec<String>| {
        ROLES.iter().find(|(_, known)| name.iter().any(|word| known.contains(&word.as_str()))).map(|it| it.0)
    };
    let surface = names.iter().find_map(surface_in);
    // The grass material of an object called road is its verge.
    let is_verge = |surface: Surface| {
        [GRASS, SAND].contains(&surface)
            && !names.iter().any(|name| surface_in(name) == Some(surface) && name.contains(&"road".into()))
    };
    let role = match (names.iter().find_map(role_in), surface) {
        (Some(role), _) if property(part, "role").is_some() => role,
        (None | Some(Role::Road), Some(surface)) if is_verge(surface) => Role::Ground,
        (None, Some(_)) => Role::Road,
        (role, _) => role.unwrap_or(Role::Unmarked),
    };
    (role, surface.unwrap_or(if role == Role::Ground { GRASS } else { TARMAC }))
}

/// `zone pit lane.002` is the zone `pit lane`.
fn zone_name(name: &str) -> Option<String> {
    let stem = name.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem);
    let rest = stem.get(4..).filter(|_| words_of(stem).first().is_some_and(|word| word == "zone"))?;
    Some(Some(rest.trim_matches([' ', '_', '-', ':'])).filter(|rest| !rest.is_empty()).unwrap_or("zone").into())
}

fn is_start(name: &str) -> bool {
    words_of(name).first().is_some_and(|word| word == "start")
}

fn bounds(corners: &[Vec3]) -> (Vec3, Vec3) {
    corners.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(*at), high.max(*at)))
}

/// Joins segments end to end, in the direction of the first.
fn chain(segments: &[[Vec3; 2]]) -> Vec<Vec3> {
    let key = |point: Vec3| point.to_array().map(f32::to_bits);
    let mut touching = HashMap::<_, Vec<usize>>::new();
    for (index, end) in segments.iter().enumerate().flat_map(|(index, ends)| ends.map(|end| (index, end))) {
        touching.entry(key(end)).or_default().push(index);
    }
    let (mut is_used, mut points) = (vec![false; segments.len()], Vec::new());
    for end in segments.first().into_iter().flat_map(|[from, to]| [*to, *from]) {
        is_used[0] = true;
        points.push(end);
        while let Some(last) = points.last().copied()
            && let Some(&next) = touching[&key(last)].iter().find(|index| !is_used[**index])
        {
            is_used[next] = true;
            points.push(segments[next][usize::from(key(segments[next][0]) == key(last))]);
        }
        points.reverse();
    }
    points
}

/// The empties that are numbered along the lap, in order. Blender leaves the first copy of a name without a number.
fn numbered(empties: &[(String, Affine3A)]) -> Vec<Vec3> {
    let number = |name: &str| {
        let words = words_of(name);
        let (numbers, others): (Vec<_>, Vec<_>) = words.iter().partition(|word| word.parse::<u32>().is_ok());
        let is_line = !words.is_empty() && others.iter().all(|word| LINE_WORDS.contains(&word.as_str()));
        is_line.then(|| numbers.iter().filter_map(|number| number.parse::<u32>().ok()).collect::<Vec<_>>())
    };
    let mut found: Vec<_> =
        empties.iter().filter_map(|(name, at)| Some((number(name)?, Vec3::from(at.translation)))).collect();
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found.into_iter().map(|(_, position)| position).collect()
}

/// `surfaces` are those that the game has.
pub fn shape_of(outline: Outline, surfaces: &[Surface]) -> ModelShape {
    let (mut parts, mut zones, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    for (name, at) in &outline.empties {
        let position = Vec3::from(at.translation);
        starts.extend(is_start(name).then_some(position));
        // An empty is drawn a unit each way.
        zones.extend(zone_name(name).map(|name| ModelZone { name, position, size: 2.0 * at.matrix3.x_axis.length() }));
    }
    for part in outline.parts {
        let (name, (low, high)) = (part.nodes.last().map_or("", String::as_str), bounds(&part.corners));
        let position = low.midpoint(high).with_y(low.y);
        let zone = property(&part, "zone").map(String::from).or_else(|| zone_name(name));
        let (role, surface) = use_of(&part, surfaces);
        starts.extend(is_start(name).then_some(position));
        let role = if zone.is_some() && role == Role::Unmarked { Role::Scenery } else { role };
        zones.extend(zone.map(|name| ModelZone { name, position, size: (high - low).with_y(0.0).max_element() }));
        parts.push(ShapePart {
            material: part.material,
            role,
            surface,
            corners: part.corners,
            triangles: part.triangles,
        });
    }
    zones.truncate(MAX_FIXTURES);
    let length = |points: &Vec<Vec3>| points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
    let mut shape = ModelShape::of(parts);
    // A stray edge in a mesh is a line too, but a short one.
    let [low, high] = shape.bounds();
    let curves =
        outline.lines.iter().map(|segments| chain(segments)).filter(|curve| length(curve) > 0.1 * low.distance(high));
    shape.curve = curves.max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or_default();
    starts.truncate(MAX_FIXTURES);
    (shape.empties, shape.starts, shape.zones) = (numbered(&outline.empties), starts, zones);
    shape
}
