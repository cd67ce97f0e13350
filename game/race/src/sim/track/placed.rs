//! Scenery that the designer placed.

use std::collections::BTreeMap;

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use hairpin_physics::Layer;
use hairpin_tuning::{Colour, Kind};
use hairpin_tuning::{choice, tunable};

use super::definition::{coordinate, height};
use super::scenery::{footprint, upright};
use super::shaped::ShapedScenery;
use super::{Place, SceneryKind, Solid, Station, TOWERS, Terrain, Tile, Track};
use crate::sim::noise;

/// Solid things reach this far into the ground, for slopes.
const FOOTING_M: f32 = 1.5;
/// The things in the road share one collider for each square of this size.
pub(super) const GROUP_M: f32 = 32.0;

choice! {
    /// What happens when a car hits it.
    pub enum Solidity { Solid = "solid", Loose = "loose", Show = "show" }
}

choice! {
    /// What cars meet of a model.
    pub enum Collides { Shape = "shape", Box = "box" }
}

fn box_side() -> Kind {
    Kind::number(0.05, 200.0)
}

tunable! {
    /// A piece of scenery. It stands on the road or the land under it.
    pub struct Placed {
        /// What it is.
        kind: SceneryKind = SceneryKind::Tree => SceneryKind::kind(),
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge or a tunnel.
        y_m: f32 = 0.0 => height(),
        /// Raises it off the ground, or sinks it in.
        lift_m: f32 = 0.0 => Kind::number(-50.0, 200.0),
        /// Turns it on the spot.
        heading_deg: f32 = 0.0 => Kind::number(-180.0, 180.0),
        /// Raises its front.
        pitch_deg: f32 = 0.0 => Kind::number(-180.0, 180.0),
        /// Raises its left side.
        roll_deg: f32 = 0.0 => Kind::number(-180.0, 180.0),
        /// Stands at its own height, whatever the road or the land under it does.
        keeps_height: bool = false => Kind::Flag,
        /// Multiplies its size.
        scale: f32 = 1.0 => Kind::number(0.01, 20.0),
        /// Solid stops a car, loose is knocked away, and show is driven through.
        solidity: Solidity = Solidity::Solid => Solidity::kind(),
        /// What it weighs, if it is loose.
        mass_kg: f32 = 40.0 => Kind::number(1.0, 5000.0),
        /// For a model, its file in the folder `models`.
        model: String = String::new() => Kind::File("models"),
        /// A model is met as its own triangles, or as a hull round them if it is loose, or else as a box.
        collides_as: Collides = Collides::Shape => Collides::kind(),
        /// For a model, the width of the box that cars hit, before it is scaled.
        width_m: f32 = 2.0 => box_side(),
        /// The height of that box.
        height_m: f32 = 2.0 => box_side(),
        /// The length of that box.
        length_m: f32 = 2.0 => box_side(),
        /// Its paint, or a sign's. White leaves it as it is made.
        colour: Colour = Placed::OWN_COLOUR => Kind::Colour,
        /// What a billboard, a sign, a footbridge or a blimp says.
        text: String = String::new() => Kind::Text,
        /// It travels this far the way that it faces, through its place, again and again. It is then only for show.
        travel_m: f32 = 0.0 => Kind::number(0.0, 2000.0),
        /// The time that each journey takes.
        period_s: f32 = 20.0 => Kind::number(2.0, 600.0),
    }
}

tunable! {
    /// A round area with none of the theme's own scenery.
    pub struct Clearing {
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// The height at which the editor marks it.
        y_m: f32 = 0.0 => height(),
        /// Its size.
        radius_m: f32 = 30.0 => Kind::number(2.0, 2000.0),
    }
}

impl Placed {
    const OWN_COLOUR: Colour = Colour::hex(0xffffff);

    /// Its colour, if the designer gave it one.
    pub fn paint(&self) -> Option<Colour> {
        (self.colour != Self::OWN_COLOUR).then_some(self.colour)
    }

    /// What happens when a car hits it, which is nothing if it travels.
    pub fn met_as(&self) -> Solidity {
        if self.travel_m > 0.0 { Solidity::Show } else { self.solidity }
    }

    /// The file that it is drawn with, if it is a model.
    pub fn model_name(&self) -> Option<&str> {
        (self.kind == SceneryKind::Model && !self.model.is_empty()).then_some(&self.model)
    }

    pub fn box_size(&self) -> Vec3 {
        Vec3::new(self.width_m, self.height_m, self.length_m)
    }
}

/// A piece of scenery where it stands, whether the designer or the theme put it there.
#[derive(Clone, Copy)]
pub struct Standing {
    pub kind: SceneryKind,
    pub variant: u32,
    pub position: Vec3,
    pub turn_rad: f32,
    /// Its pitch and its roll.
    pub tilt_rad: [f32; 2],
    pub scale: f32,
    /// A model's box.
    pub size: Vec3,
}

impl Standing {
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale), self.rotation(), self.position)
    }

    pub fn rotation(&self) -> Quat {
        let turn = Quat::from_rotation_y(self.turn_rad);
        if self.tilt_rad == [0.0; 2] { turn } else { turn * self.tilt() }
    }

    pub(super) fn tilt(&self) -> Quat {
        Quat::from_rotation_x(-self.tilt_rad[0]) * Quat::from_rotation_z(self.tilt_rad[1])
    }

    pub(super) fn blocks(&self) -> Vec<[Vec3; 2]> {
        if self.kind == SceneryKind::Model { vec![upright(0.0, self.size)] } else { self.kind.blocks(self.variant) }
    }

    pub fn radius(&self) -> f32 {
        self.scale
            * if self.kind == SceneryKind::Model { footprint(&self.blocks()) } else { self.kind.radius(self.variant) }
    }

    fn add_to(&self, solid: &mut Solid, footing_m: f32) {
        for [low, high] in self.blocks() {
            solid.append(Solid::block([low - Vec3::Y * footing_m / self.scale, high], self.transform()));
        }
    }
}

pub(super) struct PlacedScenery {
    /// In the order of the layout.
    standing: Vec<Standing>,
    /// The indices of those that reach into each tile of land.
    by_tile: BTreeMap<(i32, i32), Vec<usize>>,
    /// The indices of the solid ones that reach into a road, in order.
    in_road: Vec<usize>,
    /// The place and the radius of each box that a car on the road could hit.
    posts: Vec<(Place, f32)>,
    /// The index of the piece that each post is part of.
    post_owners: Vec<usize>,
    shaped: ShapedScenery,
}

impl PlacedScenery {
    fn new(track: &Track) -> Self {
        let ground = |placed: &Placed| {
            if placed.keeps_height {
                placed.position()
            } else {
                track.afloat(placed.kind, track.settle(placed.position()))
            }
        };
        let sizes: BTreeMap<_, _> = track.shapes.iter().map(|(name, shape)| (name.as_str(), shape.bounds())).collect();
        let stand = |placed: &Placed| Standing {
            kind: placed.kind,
            variant: (noise::white(IVec2::splat((placed.scale * 100.0) as i32), 5) * TOWERS as f32) as u32,
            position: ground(placed) + Vec3::Y * placed.lift_m,
            tilt_rad: [placed.pitch_deg, placed.roll_deg].map(f32::to_radians),
            turn_rad: placed.heading_deg.to_radians(),
            scale: placed.scale,
            size: placed
                .shaped_model()
                .and_then(|name| sizes.get(name))
                .map_or(placed.box_size(), |[low, high]| high - low),
        };
        let standing: Vec<_> = track.layout.scenery.iter().map(stand).collect();
        let mut scenery = Self {
            standing,
            by_tile: BTreeMap::new(),
            in_road: Vec::new(),
            posts: Vec::new(),
            post_owners: Vec::new(),
            shaped: ShapedScenery::default(),
        };
        let mut triangles = 0;
        for (index, (thing, placed)) in scenery.standing.iter().zip(&track.layout.scenery).enumerate() {
            let (map, radius) = (thing.position.xz(), thing.radius().min(300.0));
            let [low, high] = [map - radius, map + radius].map(Terrain::tile_index);
            for tile in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| (x, z))) {
                scenery.by_tile.entry(tile).or_default().push(index);
            }
            if placed.met_as() != Solidity::Solid {
                continue;
            }
            if let Some(posts) = scenery.shaped.add(track, index, thing, &mut triangles) {
                scenery.posts.extend(posts);
                scenery.post_owners.resize(scenery.posts.len(), index);
                continue;
            }
            let reach = footprint(&thing.blocks()).min(300.0) * thing.scale;
            let touches = |station: &Station| station.centre.xz().distance(map) < station.widest() + reach + 1.5;
            if track.all_stations_near(map, (track.widest + reach + 1.5).min(400.0)).any(touches) {
                scenery.in_road.push(index);
                scenery.posts.extend(posts(track, thing));
                scenery.post_owners.resize(scenery.posts.len(), index);
            }
        }
        scenery
    }
}

/// Circles that cover those parts of a thing that stand on a road.
fn posts(track: &Track, thing: &Standing) -> Vec<(Place, f32)> {
    let mut posts = Vec::new();
    for [low, high] in thing.blocks() {
        let size = (high - low) * thing.scale;
        let (length, width) = (size.x.max(size.z), size.x.min(size.z));
        let along = if size.x > size.z { Vec3::X } else { Vec3::Z } * (high - low);
        let count = (length / width.max(2.0)).ceil().min(20.0);
        for step in 0..count as usize {
            let middle = low.midpoint(high).with_y(0.0) + along * ((step as f32 + 0.5) / count - 0.5);
            let place = track.locate(thing.transform().transform_point3(middle));
            let radius = 0.5 * Vec2::new(width, length / count).length();
            let is_at_car_height = (-size.y..2.0).contains(&place.height);
            if is_at_car_height && track.last_station(&place).off_road(place.lateral) < radius {
                posts.push((place, radius));
            }
        }
    }
    posts
}

impl Track {
    fn placed(&self) -> &PlacedScenery {
        self.placed.get_or_init(|| PlacedScenery::new(self))
    }

    pub(super) fn shaped(&self) -> &ShapedScenery {
        &self.placed().shaped
    }

    /// Where the ground of a placed model may lie over the road.
    pub fn overlays(&self) -> &hairpin_physics::Overlays {
        &self.shaped().overlays
    }

    /// What floats or flies is on any water that covers its ground.
    fn afloat(&self, kind: SceneryKind, ground: Vec3) -> Vec3 {
        let level = || self.terrain().lake_level(ground.xz()).unwrap_or(self.terrain().base);
        if kind.floats() || kind.flies() { ground.with_y(ground.y.max(level())) } else { ground }
    }

    /// Where each of the layout's pieces of scenery stands.
    pub fn standing(&self) -> &[Standing] {
        &self.placed().standing
    }

    /// The solid scenery that stands on the road, as places and radii.
    pub fn posts(&self) -> &[(Place, f32)] {
        &self.placed().posts
    }

    /// The index of the piece that the first such post is part of.
    pub(super) fn piece_with_post(&self, is_it: impl Fn(&Place) -> bool) -> Option<usize> {
        self.posts().iter().position(|(place, _)| is_it(place)).map(|post| self.placed().post_owners[post])
    }

    /// Whether a piece that is made to stand astride the road, such as an arch or a cableway, has a leg on it.
    pub(super) fn has_leg_on_road(&self, index: usize) -> bool {
        let (thing, placed) = (&self.standing()[index], &self.layout.scenery[index]);
        // A post's circle goes round the corners of a square leg, whose sides are this share of the way out.
        let is_on_road = |(place, radius): &(Place, f32)| {
            self.last_station(place).off_road(place.lateral) < radius * std::f32::consts::FRAC_1_SQRT_2
        };
        let stays = placed.travel_m == 0.0 && placed.solidity != Solidity::Loose;
        stays && thing.blocks().len() > 1 && posts(self, thing).iter().any(is_on_road)
    }

    /// The indices of the placed pieces that reach into a tile.
    pub(super) fn placed_on(&self, tile: &Tile) -> &[usize] {
        self.placed().by_tile.get(&tile.index.into()).map_or(&[], Vec::as_slice)
    }

    fn footing(&self, index: usize) -> f32 {
        let placed = &self.layout.scenery[index];
        if placed.lift_m > 0.0 || placed.keeps_height { 0.0 } else { FOOTING_M }
    }

    /// The scenery that a car could hit without leaving the road.
    pub(super) fn roadside_solids(&self) -> impl Iterator<Item = Solid> {
        let mut groups = BTreeMap::new();
        for &index in &self.placed().in_road {
            let thing = &self.standing()[index];
            let square = (thing.position.xz() / GROUP_M).floor().as_ivec2().to_array();
            let group = groups.entry(square).or_insert_with(|| Solid::empty(Layer::Wall, Solid::OBSTACLE));
            thing.add_to(group, self.footing(index));
        }
        groups.into_values().chain(self.shaped().solids())
    }

    /// The rest of the solid scenery on a tile, which is needed only once a car has left the road.
    pub(super) fn scenery_solid(&self, tile: &Tile) -> Solid {
        let mut solid = Solid::empty(Layer::Wall, Solid::OBSTACLE);
        for &index in self.placed_on(tile) {
            let is_solid = self.layout.scenery[index].met_as() == Solidity::Solid;
            if is_solid
                && [&self.placed().in_road, &self.shaped().pieces]
                    .iter()
                    .all(|list| list.binary_search(&index).is_err())
            {
                self.standing()[index].add_to(&mut solid, self.footing(index));
            }
        }
        let stands = self.stands();
        let reaches_tile = |stand: &&Standing| {
            let [low, high] = [-1.0, 1.0].map(|way| Terrain::tile_index(stand.position.xz() + way * stand.radius()));
            tile.index.clamp(low, high) == tile.index
        };
        for thing in self.wild(tile, &stands).iter().chain(stands.iter().filter(reaches_tile)) {
            thing.add_to(&mut solid, FOOTING_M);
        }
        solid
    }
}
