//! Everything in the picture that belongs to the track.

mod fixtures;
mod land;
mod landmarks;
mod markings;
mod models;
mod palette;
mod patterns;
mod placed;
mod road;
mod scenery;
mod tunnels;

use std::collections::HashMap;
use std::hash::Hasher;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Lighting, Mesh, Shape, Sprite, Texture};
use palette::Palette;
pub use placed::{PlacedModels, SceneryModel};
use rayon::prelude::*;
use scenery::{Kit, Scenery, loose_transform};
use xxhash_rust::xxh3::Xxh3;

use crate::sim::race::{COUNTDOWN_S, RaceState};
use crate::sim::track::{Look, PropKind, Station, Theme, Tile, Track, WALL_THICKNESS_M};

/// The meshes of one track, kept between edits.
pub struct Landscape {
    pub track: Arc<Track>,
    /// The road, the land and the horizon.
    pub(crate) ground: Vec<Instance>,
    scenery: Scenery,
    shared: Arc<Shared>,
    /// Meshes by a digest of what they were made from, so that an edit remakes only what it changed.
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
    fixtures: fixtures::FixtureMeshes,
    start_light: Mesh,
}

impl Shared {
    fn new(theme: Theme) -> Self {
        let palette = Palette::of(theme);
        let texture = Texture::new([patterns::SIZE; 2], patterns::layers());
        let props = PropKind::ALL.iter().map(|kind| Mesh::new(models::prop(*kind), Some(&texture))).collect();
        Self {
            theme,
            kit: Kit::new(&palette, &texture),
            fixtures: fixtures::FixtureMeshes::new(&texture),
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

/// Upright on the centre line, and facing the cars as they come.
fn facing_back(station: &Station) -> Affine3A {
    let pose = Pose::facing(station.centre, -station.forward().with_y(0.0), Vec3::Y);
    Affine3A::from_rotation_translation(pose.rotation, station.centre)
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
        let shapes_of = |section| {
            let keys = road::digest(section).map(|digest| [digest, !digest]);
            match keys {
                Some(keys) if keys.iter().all(|key| old.contains_key(key)) => keys.map(|key| (key, Shape::default())),
                Some([level_key, upright_key]) => {
                    let [level, upright] = road::section(section, palette);
                    [(level_key, level), (upright_key, upright)]
                }
                None => road::section(section, palette).map(|shape| keyed(shape, &old)),
            }
        };
        let road = || track.all_sections().collect::<Vec<_>>().into_par_iter().map(shapes_of).collect::<Vec<_>>();
        let shows = |tile: &&Tile| !tile.dry.is_empty() || tile.heights.iter().any(|height| *height > terrain.base);
        let shape_of = |tile: &Tile| {
            let key = tile.digest(terrain.base);
            (key, if old.contains_key(&key) { Shape::default() } else { land::tile(tile, terrain.base, palette) })
        };
        let land =
            || terrain.tiles().filter(shows).collect::<Vec<_>>().into_par_iter().map(shape_of).collect::<Vec<_>>();
        let ((sections, tiles), scenery) =
            rayon::join(|| (road(), land()), || Scenery::new(track, &shared.kit, palette));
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
        add_shape(keyed(markings::markings(track, cars, palette), &old), Affine3A::IDENTITY, false);
        for line in track.lines().filter(|_| !track.is_endless()).map(|distance| track.at(distance)) {
            let legs = line.reach.map(|reach| reach * line.right.xz().length() + WALL_THICKNESS_M + 0.3);
            add_shape(keyed(models::gantry(legs), &old), facing_back(&line), true);
        }
        for end in track.stage_ends() {
            add_shape(keyed(models::end_wall(end.reach), &old), facing_back(&end), true);
        }
        let pierced_base = land::pierced_base(terrain, palette);
        let has_whole_base = pierced_base.is_none();
        if let Some(base) = pierced_base {
            add_shape(keyed(base, &old), Affine3A::IDENTITY, false);
        }
        for tile in tiles {
            add_shape(tile, Affine3A::IDENTITY, false);
        }
        // In coarse steps, so that the horizon does not shift while a point is dragged.
        let (low, high) = track.extent();
        let middle = (low.midpoint(high) / 200.0).round() * 200.0;
        let radius = (low.distance(high) / 400.0).ceil() * 200.0 + 330.0;
        let far = Affine3A::from_translation(Vec3::new(middle.x, terrain.base, middle.y));
        if has_whole_base {
            add(1, far, false, &mut || land::base(palette));
        }
        add(digest(2, &[radius]), far, false, &mut || land::horizon(theme, palette, radius));
        add(digest(3, &[radius]), far, false, &mut || land::heavens(palette, radius));

        Self { track: Arc::clone(track), ground, scenery, shared, made, gantry: facing_back(&track.at(track.start)) }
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

    /// Adds what moves or changes: whatever is loose, the gates and movers, and the start lights.
    pub(crate) fn add_moving(&self, race: &RaceState, blend: f32, instances: &mut Vec<Instance>) {
        let (track, shared) = (&race.setup().track, &self.shared);
        for prop in race.props() {
            let unscaled = |mesh| Some(Instance::new(mesh, loose_transform(prop, blend, 1.0)));
            instances.extend(match prop.loose(track).look {
                Look::Prop(kind) => unscaled(&shared.props[kind as usize]),
                Look::Panel => unscaled(&shared.fixtures.panel),
                Look::Placed(index) => {
                    let thing = &track.standing()[index];
                    shared.kit.instance(thing, loose_transform(prop, blend, thing.scale))
                }
            });
        }
        shared.fixtures.add(race, blend, instances);
        for light in (0..COUNTDOWN_S).filter(|_| !self.track.is_endless()) {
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
