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

pub struct Batch<'a> {
    pub mesh: &'a Mesh,
    pub instances: Range<u32>,
    nearest: f32,
}

/// The instances that `wanted` picks and a camera can see, nearest mesh first. Their data is added to `data`.
pub fn gather<'a>(
    scene: &Scene<'a>,
    clip_from_world: Mat4,
    (eye, range_scale): (Vec3, f32),
    wanted: impl Fn(&Instance) -> bool,
    data: &mut Vec<InstanceData>,
) -> Vec<Batch<'a>> {
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
    let planes = [w + x, w - x, w + y, w - y].map(|plane| plane / plane.xyz().length());
    let mut visible = Vec::new();
    for instance in scene.instances.iter().flat_map(|list| list.iter()).filter(|instance| wanted(instance)) {
        let (centre, radius) = (instance.bounds.xyz(), instance.bounds.w);
        if planes.iter().all(|plane| plane.dot(centre.extend(1.0)) > -radius) {
            let distance = centre.distance(eye);
            if distance - radius < instance.range * range_scale && !instance.mesh.0.shape.indices.is_empty() {
                // A wide thing that the camera is inside, such as the land, is mostly behind the rest.
                visible.push((Arc::as_ptr(&instance.mesh.0), distance + radius, instance));
            }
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
