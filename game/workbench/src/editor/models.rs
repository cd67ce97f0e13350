//! A road that is a model, and fitting the pieces of a kit together.

use std::collections::BTreeMap;

use glam::{Quat, Vec3, Vec3Swizzles};
use hairpin_engine::tuning::{FileId, Tunable, same_name};
use hairpin_engine::ui::{Listed, MUTED};
use hairpin_race::sim::track::{Layout, MaterialUse, RoadModel, SceneryKind, Standing, Track};
use imgui::TreeNodeFlags;

use super::Editor;
use crate::PanelContext;

/// A piece snaps from this far, as a share of its size.
const SNAPPING_SHARE: f32 = 0.3;

/// Half a piece's size, along the axes of something that is turned by `turn_rad`. `None` unless it is square to those.
fn half_size(piece: &Standing, turn_rad: f32) -> Option<Vec3> {
    let quarters = (piece.turn_rad - turn_rad) / std::f32::consts::FRAC_PI_2;
    let size = if quarters.round() as i32 % 2 == 0 { piece.size } else { piece.size.zyx() };
    ((quarters - quarters.round()).abs() < 0.01).then_some(size * piece.scale / 2.0)
}

/// The place near `to` at which a placed model lies side to side with another, and in line with it.
pub(super) fn against_neighbour(track: &Track, index: usize, to: Vec3) -> Option<Vec3> {
    let moved = Some(&track.standing()[index]).filter(|piece| piece.kind == SceneryKind::Model)?;
    let others = track
        .standing()
        .iter()
        .enumerate()
        .filter(|(other, piece)| *other != index && piece.kind == SceneryKind::Model);
    let apart = |(_, other): (usize, &Standing)| {
        Some((*other, half_size(moved, other.turn_rad)? + other.size * other.scale / 2.0))
    };
    let places = others.filter_map(apart).flat_map(|(other, apart)| {
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
            .map(|side| other.position + Quat::from_rotation_y(other.turn_rad) * (side * apart))
    });
    let away = |place: &Vec3| place.xz().distance(to.xz());
    let nearest = places.min_by(|a, b| away(a).total_cmp(&away(b)))?;
    (away(&nearest) < SNAPPING_SHARE * moved.size.xz().max_element() * moved.scale).then_some(nearest.with_y(to.y))
}

impl Editor {
    /// What the Road tool has for a road that is a model.
    pub(super) fn show_road_model(&mut self, context: &mut PanelContext, file: &FileId) {
        let track = &self.track(context);
        let road = &track.layout.road;
        context.note(MUTED, "The road is a model. Export over its file, and the race takes the new one.");
        context.inspect(file, "/road", RoadModel::kind().fields(), "", |key| key != "materials");
        let Some(shape) = track.shapes().get(&road.model) else { return };
        let materials: BTreeMap<_, _> = shape.parts.iter().map(|part| &part.material).zip(road.uses(shape)).collect();
        for (name, (role, surface)) in materials {
            let _id = context.ui.push_id(name);
            if !context.ui.listed_header(format!("Material {name}"), TreeNodeFlags::empty()) {
                continue;
            }
            if let Some(row) = road.materials.iter().position(|own| same_name(&own.name, name)) {
                context.inspect(file, &format!("/road/materials/{row}"), MaterialUse::kind().fields(), "", |key| {
                    key != "name"
                });
                continue;
            }
            context.note(MUTED, &format!("It is {}, of {}.", role.word(), surface.as_str()));
            if context.button("Set it here", "In place of what the file says") {
                let own = MaterialUse { name: name.clone(), role, surface };
                context.project.edit("set a material", file, |layout: &mut Layout| layout.road.materials.push(own));
            }
        }
    }
}
