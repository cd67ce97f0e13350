//! What the shaders are told about a view, its shadow cascades included.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec3, Vec3Swizzles, Vec4};

use super::quality::Preset;
use super::{Ambience, Focus, Lighting};
use crate::camera::Camera;

/// How far toward the sun a thing may be and still cast a shadow into a cascade.
const CASTER_REACH_M: f32 = 160.0;

/// As in `shaders/common.wgsl`.
const MOST_SPOTLIGHTS: usize = 5;
/// A spotlight further than this from the eye lights nothing.
const SPOTLIGHT_RANGE_M: f32 = 110.0;

/// Mirrors `View` in `shaders/common.wgsl`, padded to the stride that dynamic offsets need.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ViewUniforms {
    pub clip_from_world: Mat4,
    pub shadow_from_world: [Mat4; 3],
    cascades: [Vec4; 3],
    eye: Vec4,
    forward: Vec4,
    pub right: Vec4,
    pub up: Vec4,
    to_sun: Vec4,
    sun: Vec4,
    zenith: Vec4,
    horizon: Vec4,
    ambient_above: Vec4,
    ambient_below: Vec4,
    near_fog: Vec4,
    mist: Vec4,
    pub pane: Vec4,
    ambience: Vec4,
    spotlights: [[Vec4; 2]; MOST_SPOTLIGHTS],
    padding: [Vec4; 5],
}

const _: () = assert!(size_of::<ViewUniforms>() == 768);

impl ViewUniforms {
    pub fn seen_through(self, clip_from_world: Mat4) -> Self {
        Self { clip_from_world, ..self }
    }

    /// `view` is this one's index.
    pub fn set_ambience(&mut self, ambience: &Ambience, view: usize) {
        let eye = self.eye.truncate();
        let mut nearest: Vec<_> =
            ambience.spotlights.iter().map(|light| (light.position.distance(eye), light)).collect();
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Each fades out before the first that is left out takes its place, so that none blinks.
        let range = nearest.get(MOST_SPOTLIGHTS).map_or(f32::MAX, |(distance, _)| *distance).min(SPOTLIGHT_RANGE_M);
        nearest.retain(|(distance, _)| *distance < range);
        for (slot, (distance, light)) in self.spotlights.iter_mut().zip(&nearest) {
            let fade = (3.0 - 3.0 * distance / range).min(1.0);
            *slot = [light.position.extend(light.strength * fade), light.direction.extend(0.0)];
        }
        let blur = ambience.speed_blur.get(view).copied().unwrap_or_default();
        self.ambience = Vec4::new(ambience.time_s, blur, nearest.len() as f32, ambience.overcast);
    }

    pub fn new(camera: &Camera, aspect: f32, lighting: &Lighting, preset: &Preset, focus: Option<Focus>) -> Self {
        let forward = camera.forward();
        let to_sun = lighting.to_sun.normalize_or(Vec3::Y);
        let right = camera.right() * (camera.field_of_view / 2.0).tan();
        let [floor, top] = lighting.mist_m;
        let mut uniforms = Self {
            clip_from_world: camera.clip_from_world(aspect),
            eye: camera.position.extend(1.0 / preset.shadow_size as f32),
            forward: forward.extend(0.0),
            right: (right * aspect).extend(0.0),
            up: right.cross(forward).extend(0.0),
            to_sun: to_sun.extend(0.0),
            sun: lighting.sun.extend(0.0),
            zenith: lighting.zenith.extend(0.0),
            horizon: lighting.horizon.extend(1.0 / lighting.visibility_m),
            ambient_above: lighting.ambient_above.extend(0.0),
            ambient_below: lighting.ambient_below.extend(0.0),
            near_fog: lighting.near_fog.extend(lighting.saturation),
            mist: Vec4::new(top, 1.0 / (top - floor).max(0.1), lighting.mist_density, 0.0),
            ..Self::zeroed()
        };
        let sun_from_world = view::look_to_mat4(Vec3::ZERO, -to_sun, to_sun.any_orthonormal_vector());
        for (index, &radius) in preset.cascades.iter().enumerate() {
            // A sphere of a fixed size, moved in whole texels, keeps shadow edges still as the camera turns and zooms.
            let (centre, radius) = match focus {
                Some(focus) => (
                    focus.centre,
                    (focus.radius * (index + 1) as f32 / preset.cascades.len() as f32 / 32.0).ceil() * 32.0,
                ),
                None => (camera.position + forward * radius * 0.7, radius),
            };
            let seen = sun_from_world.transform_point3(centre);
            let texel = 2.0 * radius / preset.shadow_size as f32;
            let at = (seen.xy() / texel).round() * texel;
            let near = -seen.z - radius - CASTER_REACH_M;
            let far = -seen.z + 4.0 * radius;
            uniforms.shadow_from_world[index] =
                directx::orthographic(at.x - radius, at.x + radius, at.y - radius, at.y + radius, near, far)
                    * sun_from_world;
            uniforms.cascades[index] = centre.extend(radius);
        }
        uniforms
    }
}
