//! Culls instances, and groups those that share a mesh into one draw.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Vec3, Vec4, Vec4Swizzles};

use super::{Coverage, Instance, Mesh, Scene};

/// The rows of an instance's transform, then its tint and glow, and then its mesh's coverage.
pub type InstanceData = [Vec4; 5];

/// As `Instance::coverage` in `shaders/common.wgsl`.
fn coverage_data(coverage: Coverage) -> Vec4 {
    match coverage {
        Coverage::Solid => Vec4::new(1.0, 0.0, 0.0, 0.0),
        Coverage::CutOut { below } => Vec4::new(1.0, 0.0, below, 0.0),
        Coverage::Blended { opacity } => Vec4::new(0.0, opacity, 0.004, 0.0),
    }
}

/// The share of its radius by which an instance counts as further off, when the nearest are drawn first.
const WIDTH_WEIGHT: f32 = 0.4;

pub struct Batch<'a> {
    pub mesh: &'a Mesh,
    pub instances: Range<u32>,
    nearest: f32,
}

/// The instances that are within their range of an eye, each with the distance that it is sorted by.
pub fn in_range<'a>(scene: &Scene<'a>, eye: Vec3, range_scale: f32) -> Vec<(&'a Instance, f32)> {
    let with_distance = |instance: &'a Instance| {
        let (distance, radius) = (instance.bounds.xyz().distance(eye), instance.bounds.w);
        // A wide thing that the camera is inside, such as the land, is mostly behind the rest.
        let depth = distance + WIDTH_WEIGHT * radius;
        (distance - radius < instance.range * range_scale).then_some((instance, depth))
    };
    scene.instances.iter().flat_map(|list| list.iter()).filter_map(with_distance).collect()
}

/// The instances that `wanted` picks and a camera can see, nearest mesh first. Their data is added to `data`.
pub fn gather<'a>(
    instances: &[(&'a Instance, f32)],
    clip_from_world: Mat4,
    wanted: impl Fn(&Instance) -> bool,
    data: &mut Vec<InstanceData>,
) -> Vec<Batch<'a>> {
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
    let planes = [w + x, w - x, w + y, w - y].map(|plane| plane / plane.xyz().length());
    let mut visible = Vec::new();
    for &(instance, distance) in instances {
        let is_seen = planes.iter().all(|plane| plane.dot(instance.bounds.with_w(1.0)) > -instance.bounds.w);
        if is_seen && wanted(instance) && !instance.mesh.0.shape.indices.is_empty() {
            visible.push((Arc::as_ptr(&instance.mesh.0), distance, instance));
        }
    }
    visible.sort_by_key(|(mesh, ..)| *mesh);

    let mut batches = Vec::new();
    for group in visible.chunk_by(|a, b| a.0 == b.0) {
        let first = data.len() as u32;
        data.extend(group.iter().map(|(_, _, instance)| {
            let rows = Mat4::from(instance.transform).transpose();
            [
                rows.x_axis,
                rows.y_axis,
                rows.z_axis,
                instance.tint.extend(instance.glow),
                coverage_data(instance.mesh.0.coverage),
            ]
        }));
        let nearest = group.iter().map(|(_, distance, _)| *distance).fold(f32::MAX, f32::min);
        batches.push(Batch { mesh: &group[0].2.mesh, instances: first..data.len() as u32, nearest });
    }
    batches.sort_by(|a, b| a.nearest.total_cmp(&b.nearest));
    batches
}
