//! Everything in the picture that belongs to the track.

mod land;
mod models;
mod palette;
mod patterns;
mod road;
mod scenery;

use std::collections::HashMap;
use std::hash::Hasher;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Lighting, Mesh, Shape, Sprite, Texture};
use palette::Palette;
use rayon::prelude::*;
use scenery::{Kit, Scenery};
use xxhash_rust::xxh3::Xxh3;

use crate::sim::race::{COUNTDOWN_S, RaceState};
use crate::sim::track::{PropKind, Theme, Track, WALL_THICKNESS_M};

/// The meshes of one track, kept between edits.
pub struct Landscape {
    pub track: Arc<Track>,
    /// The road, the land and the horizon.
    pub(crate) ground: Vec<Instance>,
    scenery: Scenery,
    shared: Arc<Shared>,
    /// VehicleMeshes by a digest of what they were made from, so that an edit remakes only what it changed.
    made: HashMap<u64, Mesh>,
    gantry: Affine3A,
}

/// What depends only on the theme.
struct Shared {
    theme: Theme,
    palette: Palette,
    texture: Texture,
    kit: Kit,
    props: Vec<Mesh>,
    start_light: Mesh,
}

impl Shared {
    fn new(theme: Theme) -> Self {
        let palette = Palette::of(theme);
        let texture = Texture::new([patterns::SIZE; 2], patterns::layers());
        let props = PropKind::ALL.iter().map(|kind| Mesh::new(models::prop(*kind), Some(&texture))).collect();
        Self {
            theme,
            kit: Kit::new(theme, &palette, &texture),
            props,
            start_light: Mesh::new(models::start_light(), None),
            palette,
            texture,
        }
    }
}

fn digest(seed: u64, values: &[f32]) -> u64 {
    let mut hasher = Xxh3::with_seed(seed);
    hasher.write(bytemuck::cast_slice(values));
    hasher.finish()
}

/// A shape with its digest. One that already has a mesh is freed at once, so that the next reuses its memory.
fn keyed(shape: Shape, made: &HashMap<u64, Mesh>) -> (u64, Shape) {
    let key = xxhash_rust::xxh3::xxh3_64(shape.as_bytes());
    (key, if made.contains_key(&key) { Shape::default() } else { shape })
}

/// What an earlier landscape can hand on to the next.
#[derive(Clone)]
pub struct LandscapeCache(Arc<Shared>, HashMap<u64, Mesh>);

impl Landscape {
    /// `cars` is how many grid boxes to paint.
    pub fn new(track: &Arc<Track>, cars: usize, cache: Option<LandscapeCache>) -> Self {
        let theme = track.layout.theme;
        let LandscapeCache(shared, old) = cache
            .filter(|old| old.0.theme == theme)
            .unwrap_or_else(|| LandscapeCache(Arc::new(Shared::new(theme)), HashMap::new()));
        let (palette, terrain) = (&shared.palette, track.terrain());
        let road = || {
            track
                .built_sections()
                .into_par_iter()
                .map(|section| road::section(track, section, palette).map(|shape| keyed(shape, &old)))
                .collect::<Vec<_>>()
        };
        let (sections, scenery) = rayon::join(road, || Scenery::new(track, &shared.kit, palette));
        let (mut made, mut ground) = (HashMap::new(), Vec::new());
        let mut add = |key: u64, transform: Affine3A, casts_shadow: bool, shape: &mut dyn FnMut() -> Shape| {
            let mesh = made
                .entry(key)
                .or_insert_with(|| old.get(&key).cloned().unwrap_or_else(|| Mesh::new(shape(), Some(&shared.texture))));
            ground.push(Instance::new(mesh, transform).with(|instance| instance.casts_shadow = casts_shadow));
        };
        let mut add_shape = |(key, mut shape): (u64, Shape), transform, casts_shadow| {
            add(key, transform, casts_shadow, &mut || std::mem::take(&mut shape))
        };

        for [level, upright] in sections {
            add_shape(level, Affine3A::IDENTITY, false);
            add_shape(upright, Affine3A::IDENTITY, true);
        }
        add_shape(keyed(road::markings(track, cars, palette), &old), Affine3A::IDENTITY, false);
        let line = track.at(track.start);
        let facing_the_grid = Pose::facing(line.centre, -line.forward().with_y(0.0), Vec3::Y);
        let gantry = Affine3A::from_rotation_translation(facing_the_grid.rotation, line.centre);
        if !track.is_open {
            let legs = line.reach.map(|reach| reach * line.right.xz().length() + WALL_THICKNESS_M + 0.3);
            add_shape(keyed(models::gantry(legs), &old), gantry, true);
        }
        for tile in terrain.tiles().filter(|tile| tile.heights.iter().any(|height| *height > terrain.base)) {
            let key = digest(digest(0, &[tile.index.x as f32, tile.index.y as f32, terrain.base]), &tile.heights);
            add(key, Affine3A::IDENTITY, false, &mut || land::tile(tile, terrain.base, palette));
        }
        // In coarse steps, so that the horizon does not shift while a point is dragged.
        let (low, high) = track.extent();
        let middle = (low.midpoint(high) / 200.0).round() * 200.0;
        let radius = (low.distance(high) / 400.0).ceil() * 200.0 + 330.0;
        let far = Affine3A::from_translation(Vec3::new(middle.x, terrain.base, middle.y));
        add(1, far, false, &mut || land::base(palette));
        add(digest(2, &[radius]), far, false, &mut || land::horizon(theme, palette, radius));
        add(digest(3, &[radius]), far, false, &mut || land::heavens(palette, radius));

        Self { track: Arc::clone(track), ground, scenery, shared, made, gantry }
    }

    pub fn cache(&self) -> LandscapeCache {
        LandscapeCache(Arc::clone(&self.shared), self.made.clone())
    }

    pub(crate) fn lighting(&self) -> &Lighting {
        &self.shared.palette.lighting
    }

    pub(crate) fn is_night(&self) -> bool {
        self.shared.palette.is_night
    }

    /// Trees, buildings, signs and the like.
    pub fn scenery(&self) -> &[Instance] {
        &self.scenery.instances
    }

    pub(crate) fn lights(&self) -> &[Sprite] {
        &self.scenery.lights
    }

    /// Adds what moves or changes: the props, and the start lights.
    pub(crate) fn add_moving(&self, race: &RaceState, blend: f32, instances: &mut Vec<Instance>) {
        for prop in race.props() {
            let Pose { position, rotation } = prop.previous.blend(&prop.pose, blend);
            instances.push(Instance::new(
                &self.shared.props[prop.kind as usize],
                Affine3A::from_rotation_translation(rotation, position),
            ));
        }
        for light in (0..COUNTDOWN_S).filter(|_| !self.track.is_open) {
            let at = Vec3::new((light as f32 - 1.0) * 1.5, models::GANTRY_HEIGHT_M - 0.65, 0.3);
            let tint = match race.time() {
                0.0..4.0 => Vec3::new(0.03, 1.0, 0.15),
                time if time < 0.0 && time + f64::from(COUNTDOWN_S) >= light.into() => Vec3::new(1.0, 0.03, 0.02),
                _ => Vec3::splat(0.006),
            };
            let transform = self.gantry * Affine3A::from_rotation_translation(Quat::IDENTITY, at);
            instances.push(Instance::new(&self.shared.start_light, transform).with(|lens| lens.tint = tint));
        }
    }
}
