//! Everything in the picture that belongs to the track.

mod buildings;
mod cliffs;
mod contact;
mod daylight;
mod dressing;
mod edges;
mod fixtures;
mod kit;
mod land;
mod landmarks;
mod living;
mod machines;
mod markings;
mod models;
mod motion;
mod overhead;
mod palette;
mod patterns;
mod placed;
mod racing_line;
mod road;
mod scenery;
mod shops;
mod shore;
mod signs;
mod stunts;
mod tunnels;

use std::collections::HashMap;
use std::hash::Hasher;
use std::sync::Arc;

pub use dressing::{Dressing, Signage};
use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Lighting, Mesh, Shape, Sprite, Texture};
use hairpin_engine::tuning::Table;
use kit::Kit;
use palette::Palette;
pub use placed::{PlacedModels, SceneryModel};
use rayon::prelude::*;
use scenery::{Scenery, loose_transform};
use xxhash_rust::xxh3::Xxh3;

use hairpin_race::sim::race::{COUNTDOWN_S, RaceState};
use hairpin_race::sim::track::{Look, SceneryKind, Standing, Station, Tile, Track, WALL_THICKNESS_M};

/// As far as the largest scenery is drawn.
const UPRIGHT_RANGE_M: f32 = 1500.0;

/// Beyond this, a spectator is a pixel or two.
const PEOPLE_RANGE_M: f32 = 450.0;

/// What a mesh of the ground is, which decides how it is drawn.
#[derive(Clone, Copy)]
enum Part {
    /// The road, the land and the horizon.
    Level,
    /// Walls, façades and gantries, which cast shadows.
    Upright,
    People,
    /// Clouds and stars, which take the sun's colour.
    Heavens,
}

/// The meshes of one track, kept between edits.
pub struct Landscape {
    pub track: Arc<Track>,
    /// The road, the land and the horizon.
    pub ground: Vec<Instance>,
    scenery: Scenery,
    shared: Arc<Shared>,
    /// Meshes by a digest of what they were made from, so that an edit remakes only what it changed.
    made: HashMap<u64, Mesh>,
    gantry: Affine3A,
    lighting: Lighting,
}

/// What depends only on the palette.
struct Shared {
    palette: Palette,
    texture: Texture,
    kit: Kit,
    /// One that is drawn by a model has none here.
    props: Table<Option<Mesh>>,
    fixtures: fixtures::FixtureMeshes,
    start_light: Mesh,
}

impl Shared {
    fn new(palette: Palette) -> Self {
        let texture = patterns::texture(&palette.dressing.signage);
        let props = palette
            .dressing
            .props
            .map(|prop| prop.model.is_empty().then(|| Mesh::new(models::prop(prop), Some(&texture))));
        Self {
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

/// The race's time between its last two ticks.
pub fn time_at(race: &RaceState, blend: f32) -> f64 {
    race.time() - f64::from((1.0 - blend) * hairpin_engine::clock::TICK)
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
    pub fn new(track: &Arc<Track>, cars: usize, dressing: &Dressing, cache: Option<LandscapeCache>) -> Self {
        let (palette, lighting) = (Palette::of(track, dressing), daylight::lighting(track));
        let LandscapeCache(shared, old) = cache
            .filter(|old| old.0.palette == palette)
            .unwrap_or_else(|| LandscapeCache(Arc::new(Shared::new(palette)), HashMap::new()));
        let (palette, terrain) = (&shared.palette, track.terrain());
        let shapes_of = |section| {
            let keys = road::digest(section).map(|digest| [digest, !digest, digest.rotate_left(1)]);
            match keys {
                Some(keys) if keys.iter().all(|key| old.contains_key(key)) => keys.map(|key| (key, Shape::default())),
                Some([level_key, upright_key, people_key]) => {
                    let [level, upright, people] = road::section(section, palette);
                    [(level_key, level), (upright_key, upright), (people_key, people)]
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
        let ((sections, tiles), mut scenery) =
            rayon::join(|| (road(), land()), || Scenery::new(track, &shared.kit, palette));
        let (mut made, mut ground) = (HashMap::new(), Vec::new());
        let mut add = |key: u64, transform: Affine3A, part: Part, shape: &mut dyn FnMut() -> Shape| {
            let mesh = made
                .entry(key)
                .or_insert_with(|| old.get(&key).cloned().unwrap_or_else(|| Mesh::new(shape(), Some(&shared.texture))));
            let mut instance = Instance::new(mesh, transform);
            instance.casts_shadow = matches!(part, Part::Upright);
            match part {
                Part::People => instance.range = PEOPLE_RANGE_M,
                Part::Heavens => {
                    instance.tint = (lighting.sun / lighting.sun.max_element().max(0.01)).lerp(Vec3::ONE, 0.3)
                }
                Part::Level | Part::Upright => {}
            }
            ground.push(instance);
        };
        let mut add_shape = |(key, mut shape): (u64, Shape), transform, part| {
            add(key, transform, part, &mut || std::mem::take(&mut shape))
        };

        for [level, upright, people] in sections {
            add_shape(people, Affine3A::IDENTITY, Part::People);
            add_shape(level, Affine3A::IDENTITY, Part::Level);
            add_shape(upright, Affine3A::IDENTITY, Part::Upright);
        }
        add_shape(keyed(markings::markings(track, cars, palette), &old), Affine3A::IDENTITY, Part::Level);
        let lines = if track.is_endless() { Vec::new() } else { track.lines().collect() };
        for line in lines.into_iter().map(|distance| track.at(distance)) {
            // A model's run-off may reach far out, with no wall to stand the legs behind.
            let nearest = line.half_width.map(|half| if track.layout.road.is_set() { half + 2.0 } else { f32::MAX });
            let legs = [0, 1]
                .map(|side| line.reach[side].min(nearest[side]) * line.right.xz().length() + WALL_THICKNESS_M + 0.3);
            add_shape(keyed(models::gantry(legs), &old), facing_back(&line), Part::Upright);
            let placings = signs::front_and_back(
                Vec3::Y * (models::GANTRY_HEIGHT_M + 1.5),
                11.0_f32.min(2.0 * legs[0].min(legs[1])),
                0.9,
            );
            let Signage { signs, finish, .. } = &*dressing.signage;
            let name = if line.distance == track.start { &signs.gantry } else { finish };
            let boards =
                placings.map(|placing| shared.kit.signs.instance(name, signs.colour, facing_back(&line) * placing));
            scenery.instances.extend(boards);
        }
        for end in track.stage_ends() {
            add_shape(keyed(models::end_wall(end.reach), &old), facing_back(&end), Part::Upright);
        }
        let pierced_base = land::pierced_base(terrain, palette);
        let has_whole_base = pierced_base.is_none() && track.has_land();
        if let Some(base) = pierced_base {
            add_shape(keyed(base, &old), Affine3A::IDENTITY, Part::Level);
        }
        for tile in tiles {
            add_shape(tile, Affine3A::IDENTITY, Part::Level);
        }
        // In coarse steps, so that the horizon does not shift while a point is dragged.
        let (low, high) = track.extent();
        let middle = (low.midpoint(high) / 200.0).round() * 200.0;
        let radius = (low.distance(high) / 400.0).ceil() * 200.0 + 330.0;
        let far = Affine3A::from_translation(Vec3::new(middle.x, terrain.base, middle.y));
        if has_whole_base {
            add(1, far, Part::Level, &mut || land::base(palette));
        }
        if track.has_sky() && track.has_land() {
            for sector in 0..land::SECTORS {
                add(digest(2, &[radius, sector as f32]), far, Part::Level, &mut || {
                    land::horizon(palette, radius, sector)
                });
            }
        }
        let clouds = track.theme().sky.clouds;
        if daylight::overcast(track) < 0.6 && track.has_sky() {
            for sector in 0..land::SECTORS {
                let key = digest(3, &[radius, clouds as f32, sector as f32]);
                add(key, far, Part::Heavens, &mut || land::heavens(palette, clouds, radius, sector));
            }
        }
        let gantry = facing_back(&track.at(track.start));
        Self { track: Arc::clone(track), ground, scenery, shared, made, gantry, lighting }
    }

    /// Leaves out the walls and façades that are far off, which from the road are hidden or tiny. With `false`, all are drawn.
    pub(crate) fn limit_range(&mut self, is_limited: bool) {
        // Of the ground, only what stands upright casts a shadow.
        for upright in self.ground.iter_mut().filter(|instance| instance.casts_shadow) {
            upright.range = if is_limited { UPRIGHT_RANGE_M } else { f32::INFINITY };
        }
    }

    pub fn cache(&self) -> LandscapeCache {
        LandscapeCache(Arc::clone(&self.shared), self.made.clone())
    }

    pub(crate) fn dressing(&self) -> &Dressing {
        &self.shared.palette.dressing
    }

    pub(crate) fn lighting(&self) -> &Lighting {
        &self.lighting
    }

    pub(crate) fn overcast(&self) -> f32 {
        daylight::overcast(&self.track)
    }

    /// A board with words on it. `placing` takes one a metre wide, which faces +Z from the origin, to its place.
    pub fn sign(&self, text: &str, colour: hairpin_engine::tuning::Colour, placing: Affine3A) -> Instance {
        self.shared.kit.signs.instance(text, colour, placing)
    }

    /// The middle of the tallest thing that was placed by hand and stands still.
    pub fn landmark(&self) -> Option<Vec3> {
        let placed = self.track.standing().iter().zip(&self.track.layout.scenery);
        let standing = placed
            .filter(|(_, placed)| {
                placed.travel_m == 0.0
                    && placed.lift_m <= 0.0
                    && placed.kind != SceneryKind::Model
                    && !placed.kind.flies()
            })
            .map(|(thing, _)| thing);
        let height = |thing: &Standing| self.shared.kit.mesh(thing.kind).shape().bounds().1.y * thing.scale;
        let tallest = standing.max_by(|a, b| height(a).total_cmp(&height(b)))?;
        Some(tallest.position + Vec3::Y * 0.4 * height(tallest))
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

    /// Adds what moves or changes: whatever is loose or alive, the gates and movers, and the start lights.
    pub(crate) fn add_moving(&self, race: &RaceState, blend: f32, time: f64, instances: &mut Vec<Instance>) {
        let (track, shared) = (&race.setup().track, &self.shared);
        for prop in race.props() {
            let unscaled = |mesh| Some(Instance::new(mesh, loose_transform(prop, blend, 1.0)));
            instances.extend(match prop.loose(track).look {
                Look::Prop(kind) => shared.props.of(kind).as_ref().and_then(unscaled),
                Look::Panel => unscaled(&shared.fixtures.panel),
                Look::Placed(index) => {
                    let thing = &track.standing()[index];
                    shared.kit.instance(
                        thing,
                        loose_transform(prop, blend, thing.scale),
                        track.layout.scenery[index].paint(),
                    )
                }
            });
        }
        shared.fixtures.add(race, blend, instances);
        for moving in &self.scenery.moving {
            moving.add(&shared.kit, &self.track.layout.scenery, time, instances);
        }
        if !self.track.is_endless() {
            for light in 0..COUNTDOWN_S {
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
}
