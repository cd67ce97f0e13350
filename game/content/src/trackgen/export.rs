//! A track's road as a glTF model, named so that importing it gives the track back.

use std::collections::BTreeMap;

use glam::{Affine3A, FloatExt};
use hairpin_engine::assets::{Outline, OutlinePart};
use hairpin_engine::physics::Layer;
use hairpin_engine::tuning::Colour;
use hairpin_race::sim::surfaces::{Surface, Surfaces};
use hairpin_race::sim::track::{Section, Solid, Station, Track};

const EMPTIES_APART_M: f32 = 40.0;
/// A band is cut into this many strips, so that a change of banking leaves no ridge.
const STRIPS: usize = 4;

/// The surface between two lateral offsets.
fn band(section: Section, edges: impl Fn(&Station) -> [f32; 2]) -> Solid {
    let row = |station: &Station| {
        let [left, right] = edges(station);
        (0..=STRIPS).map(|strip| station.point(left.lerp(right, strip as f32 / STRIPS as f32))).collect::<Vec<_>>()
    };
    Solid::from_rows(Layer::Ground, 0, STRIPS + 1, section.stations().flat_map(row).collect())
}

/// The bytes of a `.glb` file.
pub fn export(track: &Track, surfaces: &Surfaces) -> Vec<u8> {
    let mut solids = BTreeMap::<String, (Colour, Solid)>::new();
    let mut add = |name: String, colour: Colour, solid: Solid| {
        solids.entry(name).or_insert((colour, Solid::empty(Layer::Ground, 0))).1.append(solid);
    };
    let colour = |surface: Surface| surfaces.of(surface).look.colour;
    for section in track.all_sections() {
        let point = section.point();
        let road = band(section, |at| [-at.half_width[0], at.half_width[1]]);
        add(format!("road {}", point.surface.as_str()), colour(point.surface), road);
        for run_off in
            [band(section, |at| [-at.reach[0], -at.half_width[0]]), band(section, |at| [at.half_width[1], at.reach[1]])]
        {
            add(format!("ground {}", point.run_off.as_str()), colour(point.run_off), run_off);
        }
        for wall in [1, 2].map(|part| section.solid(part)).into_iter().filter(|side| side.layer == Layer::Wall) {
            add("wall".into(), Colour::hex(0xd8d8d0), wall);
        }
    }
    let part = |(name, (colour, solid)): (String, (Colour, Solid))| OutlinePart {
        nodes: vec![name.clone()],
        material: name,
        colour: Some(colour),
        corners: solid.corners,
        triangles: solid.triangles,
        ..OutlinePart::default()
    };
    let at = |distance: f32| Affine3A::from_translation(track.at(distance).centre);
    let (length, count) = (track.built_length(), (track.built_length() / EMPTIES_APART_M).ceil().max(3.0));
    let along = |index: usize| {
        if track.is_stage() {
            4.0.lerp(length - 4.0, index as f32 / (count - 1.0))
        } else {
            index as f32 * length / count
        }
    };
    let line = (0..count as usize).map(|index| (format!("line.{:03}", index + 1), at(along(index))));
    let zones = track
        .layout
        .zones
        .iter()
        .map(|zone| (format!("zone {}", zone.name), Affine3A::from_translation(zone.position())));
    let empties = line.chain([("start".into(), at(track.start))]).chain(zones).collect();
    Outline { parts: solids.into_iter().map(part).collect(), empties, lines: Vec::new() }.to_glb()
}
