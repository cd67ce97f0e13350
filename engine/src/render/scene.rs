//! What there is to draw, and from where.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::Mesh;
use crate::camera::Camera;

/// One mesh in one place.
#[derive(Clone)]
pub struct Instance {
    pub(super) mesh: Mesh,
    pub(super) transform: Affine3A,
    /// The centre and radius of a sphere around it.
    pub(super) bounds: Vec4,
    /// Multiplies its tinted faces, in linear light.
    pub tint: Vec3,
    /// Multiplies its glow.
    pub glow: f32,
    /// Beyond this distance it is not drawn. The quality preset scales it.
    pub range: f32,
    /// Whether it casts a shadow.
    pub casts_shadow: bool,
    /// Whether it is see-through.
    pub is_ghost: bool,
    /// A bit for each view in which it is only faintly there, because it is in the way.
    pub faded_views: u16,
}

impl Instance {
    /// An untinted, solid instance that casts a shadow.
    pub fn new(mesh: &Mesh, transform: Affine3A) -> Self {
        let scale =
            transform.matrix3.to_cols_array_2d().map(|axis| Vec3::from(axis).length()).into_iter().fold(0.0, f32::max);
        let bounds = transform.transform_point3(mesh.0.centre).extend(mesh.0.radius * scale);
        Self {
            mesh: mesh.clone(),
            transform,
            bounds,
            tint: Vec3::ONE,
            glow: 1.0,
            range: f32::INFINITY,
            casts_shadow: true,
            is_ghost: false,
            faded_views: 0,
        }
    }

    /// The same, changed in some way.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Every corner, in the world.
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.mesh.shape().positions().map(|corner| self.transform.transform_point3(corner))
    }
}

/// The sun, the sky and the air. Colours are linear light, where 1 is a well-lit white.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// The direction of the sun.
    pub to_sun: Vec3,
    /// Its light on a white face turned toward it.
    pub sun: Vec3,
    /// The sky overhead.
    pub zenith: Vec3,
    /// The sky at the horizon, and the fog.
    pub horizon: Vec3,
    /// The light in the shade, from above.
    pub ambient_above: Vec3,
    /// The light bounced up from the ground.
    pub ambient_below: Vec3,
    /// The distance at which the fog hides a third of what is there.
    pub visibility_m: f32,
    /// Multiplies the fog's colour close by. It turns to the horizon's with distance, which parts hills into layers.
    pub near_fog: Vec3,
    /// How many times as much fog again lies at the mist's floor.
    pub mist_density: f32,
    /// The heights of the mist's floor and of its top.
    pub mist_m: [f32; 2],
    /// 1 leaves the colours of things as they are, and 0 makes them grey.
    pub saturation: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            to_sun: Vec3::new(-0.45, 0.75, 0.48),
            sun: Vec3::new(1.0, 0.92, 0.76),
            zenith: Vec3::new(0.06, 0.28, 0.82),
            horizon: Vec3::new(0.56, 0.76, 0.92),
            ambient_above: Vec3::new(0.34, 0.44, 0.62),
            ambient_below: Vec3::new(0.3, 0.3, 0.24),
            visibility_m: 1300.0,
            near_fog: Vec3::ONE,
            mist_density: 0.0,
            mist_m: [0.0, 1.0],
            saturation: 1.0,
        }
    }
}

/// A soft, unlit patch that fades out toward its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Where it is.
    pub place: SpritePlace,
    /// Linear light, and opacity.
    pub colour: Vec4,
    /// Whether it adds light, where others cover what is behind them.
    pub is_light: bool,
}

/// The shape of a [`Sprite`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpritePlace {
    /// A centre and a radius. It faces the camera.
    Puff(Vec3, f32),
    /// Two ends and half a width. It turns about its length to face the camera.
    Streak(Vec3, Vec3, f32),
    /// A centre and two half axes.
    Oval(Vec3, Vec3, Vec3),
    /// The corners of a piece of ribbon: left and right at its start, then at its end.
    Ribbon([Vec3; 4]),
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SpriteVertex {
    position: Vec3,
    uv: Vec2,
    colour: [f32; 4],
    additive: f32,
}

impl Sprite {
    pub(super) fn vertices(&self, camera: &Camera, [right, up]: [Vec3; 2]) -> [SpriteVertex; 6] {
        let around =
            |centre: Vec3, a: Vec3, b: Vec3| ([centre - a - b, centre + a - b, centre - a + b, centre + a + b], 1.0);
        let (corners, lengthwise) = match self.place {
            SpritePlace::Puff(centre, radius) => around(centre, right * radius, up * radius),
            SpritePlace::Oval(centre, a, b) => around(centre, a, b),
            SpritePlace::Streak(from, to, half_width) => around(
                from.midpoint(to),
                (to - from).cross(from - camera.position).normalize_or_zero() * half_width,
                (to - from) / 2.0,
            ),
            SpritePlace::Ribbon(corners) => (corners, 0.0),
        };
        [0, 1, 2, 2, 1, 3].map(|corner: usize| SpriteVertex {
            position: corners[corner],
            uv: Vec2::new((corner % 2) as f32 * 2.0 - 1.0, ((corner / 2) as f32 * 2.0 - 1.0) * lengthwise),
            colour: self.colour.into(),
            additive: self.is_light.into(),
        })
    }
}

/// Everything in one frame.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The light.
    pub lighting: &'a Lighting,
    /// In any number of lists, so that those that do not change need not be copied.
    pub instances: &'a [&'a [Instance]],
    /// Drawn in order, over the instances.
    pub sprites: &'a [Sprite],
}

/// One camera's part of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The camera.
    pub camera: Camera,
    /// The top left corner, as a share of the frame.
    pub origin: Vec2,
    /// The size, as a share of the frame.
    pub size: Vec2,
}

impl View {
    /// A view that fills the frame.
    pub fn whole(camera: Camera) -> Self {
        Self { camera, origin: Vec2::ZERO, size: Vec2::ONE }
    }
}
