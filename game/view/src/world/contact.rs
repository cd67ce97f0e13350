//! The soft shade under a piece of scenery, which seats it on the ground beyond the reach of the sun's shadows too.

use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::render::{Coverage, Instance, Material, Mesh, Shape, Texture};
use hairpin_engine::tuning::Colour;

use hairpin_race::sim::track::{SceneryKind, Standing, Terrain};

const RANGE_M: f32 = 170.0;
/// Anything wider would cut through the land's hollows.
const WIDEST_M: f32 = 11.0;

/// A level disc with a radius of 1.
static BLOT: LazyLock<Mesh> = LazyLock::new(|| {
    const SIZE: u32 = 32;
    let pixel = |index: u32| {
        let from_middle = (Vec2::new((index % SIZE) as f32, (index / SIZE) as f32) + 0.5) / SIZE as f32 * 2.0 - 1.0;
        [255, 255, 255, (255.0 * (1.0 - from_middle.length_squared()).max(0.0).powi(2)) as u8]
    };
    let (rim, mut shape) = (Shape::ring(Vec3::ZERO, 1.0, 6), Shape::default());
    shape.mapped(
        &rim,
        |corner| rim[corner].xz() * 0.55 + 0.5,
        Material { roughness: 1.0, ..Material::matte(Colour::hex(0x04040c)) },
    );
    let texture = Texture::new([SIZE; 2], vec![(0..SIZE * SIZE).map(pixel).collect()]);
    Mesh::covering(shape, Some(&texture), Coverage::Blended { opacity: 0.6 })
});

pub fn shade_under(thing: &Standing, terrain: &Terrain) -> Option<Instance> {
    let is_slim = matches!(thing.kind, SceneryKind::Palm | SceneryKind::Turbine);
    let radius = thing.radius() * if is_slim { 0.6 } else { 1.35 };
    let map = thing.position.xz();
    let ground = terrain.height(map);
    if radius > WIDEST_M || (thing.position.y - ground).abs() > 1.0 || thing.kind.floats() {
        return None;
    }
    let slope = |way: Vec2| (terrain.height(map + way) - terrain.height(map - way)) / 2.0;
    let axes =
        [Vec3::new(1.0, slope(Vec2::X), 0.0), Vec3::Y, Vec3::new(0.0, slope(Vec2::Y), 1.0)].map(|axis| axis * radius);
    let transform =
        Affine3A::from_cols(axes[0].into(), axes[1].into(), axes[2].into(), thing.position.with_y(ground + 0.1).into());
    Some(Instance::new(&BLOT, transform).with(|blot| blot.range = RANGE_M))
}
