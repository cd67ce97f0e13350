//! The meshes of the built-in scenery, in one theme's colours. Each is made when it is first wanted.

use std::sync::OnceLock;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec3};
use hairpin_engine::render::{Instance, Mesh, Shape, Texture};
use hairpin_engine::tuning::Colour;

use super::models::made;
use super::palette::{CORAL, CREAM, FESTIVE, Palette, SNOW, YELLOW};
use super::patterns::Pattern;
use super::signs::{Signs, front_and_back};
use super::{buildings, landmarks, living, machines, models};
use hairpin_race::sim::noise;
use hairpin_race::sim::track::{SceneryKind, Standing, TOWERS, tower_size};

/// The part of a piece that turns.
pub struct Rotor {
    pub mesh: Mesh,
    pub hub: Vec3,
    /// Its axis, as long as its speed in radians a second.
    pub spin: Vec3,
}

struct Piece {
    /// A model has none.
    variants: Vec<Mesh>,
    rotor: Option<Rotor>,
}

pub struct Kit {
    palette: Palette,
    texture: Texture,
    pieces: Vec<OnceLock<Piece>>,
    /// Pointing left, then right.
    pub chevrons: [Mesh; 2],
    pub fork_signs: [Mesh; 2],
    pub signs: Signs,
}

fn shapes(kind: SceneryKind, palette: &Palette) -> Vec<Shape> {
    vec![match kind {
        SceneryKind::Pine => models::pine(palette.needles, palette.is_snowy),
        SceneryKind::Tree => models::round_tree(palette.leaves),
        SceneryKind::Palm => models::palm(palette.leaves),
        SceneryKind::Fern => made(|shape| models::fronds(shape, Vec3::Y * 0.7, 0.65, palette.leaves.mix(YELLOW, 0.15))),
        SceneryKind::Cactus => models::cactus(),
        SceneryKind::Bush => models::bush(palette.leaves),
        SceneryKind::Rock => models::rock(palette.ground.rock),
        SceneryKind::House => models::house(palette.walls.roof),
        SceneryKind::Stand => models::stand(),
        SceneryKind::Lamp => models::lamp_post(),
        SceneryKind::Flag => models::flag(),
        SceneryKind::Billboard => models::board(Vec2::new(8.0, 2.0), 1.9),
        SceneryKind::Sign => models::board(Vec2::new(6.0, 1.5), 4.5),
        SceneryKind::Crag => landmarks::tall_rock(palette.ground.rock),
        SceneryKind::Barn => landmarks::barn(),
        SceneryKind::Lighthouse => landmarks::lighthouse(),
        SceneryKind::Windmill => landmarks::windmill(),
        SceneryKind::Arch => landmarks::arch(palette.ground.rock),
        SceneryKind::Container => landmarks::container(),
        SceneryKind::Barrel => landmarks::barrel(),
        SceneryKind::Bale => landmarks::bale(),
        SceneryKind::Fence => landmarks::fence(),
        SceneryKind::Chalet => buildings::chalet(palette),
        SceneryKind::Gatehouse => buildings::gatehouse(palette),
        SceneryKind::Temple => buildings::temple(palette),
        SceneryKind::Shrine => buildings::shrine(),
        SceneryKind::Viaduct => buildings::viaduct(palette),
        SceneryKind::Footbridge => buildings::footbridge(palette),
        SceneryKind::Tyre => buildings::tyre(),
        SceneryKind::Mast => buildings::mast(palette),
        SceneryKind::Ribs => buildings::ribs(),
        SceneryKind::Snowman => buildings::snowman(),
        SceneryKind::Parasol => buildings::parasol(),
        SceneryKind::Floodlight => buildings::floodlight(),
        SceneryKind::BigWheel => buildings::big_wheel_legs(),
        SceneryKind::Crane => machines::crane(),
        SceneryKind::Conveyor => machines::conveyor(),
        SceneryKind::Silo => machines::silo(),
        SceneryKind::Digger => machines::digger(),
        SceneryKind::Truck => machines::truck(),
        SceneryKind::Train => machines::train(),
        SceneryKind::Cableway => machines::cableway(),
        SceneryKind::Gondola => machines::gondola(),
        SceneryKind::Turbine => machines::turbine(),
        SceneryKind::Boat => machines::boat(),
        SceneryKind::Ship => machines::ship(),
        SceneryKind::Balloon => machines::balloon(),
        SceneryKind::Blimp => machines::blimp(),
        SceneryKind::Waterfall => living::waterfall(palette),
        SceneryKind::Crowd => living::crowd(),
        SceneryKind::Sheep => living::sheep(),
        SceneryKind::Tower => return (0..TOWERS).map(|variant| models::tower(tower_size(variant), variant)).collect(),
        SceneryKind::Birds | SceneryKind::Model => return Vec::new(),
    }]
}

/// The shape that turns, its hub and its spin.
fn rotor(kind: SceneryKind, palette: &Palette) -> Option<(Shape, Vec3, Vec3)> {
    Some(match kind {
        SceneryKind::Windmill => (landmarks::sails(), vec3(0.0, 14.8, 3.6), Vec3::Z * 0.6),
        SceneryKind::Turbine => (machines::blades(), machines::TURBINE_HUB, Vec3::Z * 0.9),
        SceneryKind::BigWheel => (buildings::big_wheel(palette), buildings::BIG_WHEEL_HUB, Vec3::Z * 0.12),
        SceneryKind::Birds => (living::birds(), Vec3::ZERO, Vec3::Y * 0.45),
        _ => return None,
    })
}

/// Shades a shape toward its foot, and lets the wind and the snow at it.
fn weathered(mut shape: Shape, kind: SceneryKind, palette: &Palette) -> Shape {
    use SceneryKind::{Fern, Flag, Palm, Pine, Tree};
    let is_grounded = !kind.flies() && !kind.floats();
    shape.finish(0, |at, finish| {
        finish.shade = if is_grounded && at.y <= 0.0 { 0.4 } else { 0.0 };
        finish.sway = match kind {
            Pine | Tree | Palm | Fern => 0.025 * at.y.max(0.0) + 0.03 * at.xz().length(),
            Flag => -0.3 * at.z.min(0.0),
            _ => 0.0,
        };
    });
    if palette.is_snowy && is_grounded {
        shape.cover(SNOW, 0.6);
    }
    shape
}

/// How far off something of this radius is still drawn.
pub fn range_of(radius: f32) -> f32 {
    if radius > 4.0 { 1500.0_f32.max(100.0 * radius) } else { 160.0 + 190.0 * radius }
}

/// What multiplies the paint of a piece that the designer gave no colour. No two are quite alike.
pub fn own_tint(thing: &Standing) -> Vec3 {
    use SceneryKind::*;
    let dice = |salt| noise::white(thing.position.xz().as_ivec2(), salt);
    match thing.kind {
        Container | Parasol | Boat | Balloon | Flag => FESTIVE[(dice(7) * 5.0) as usize].linear(),
        Crane | Conveyor | Digger | Truck => YELLOW.linear(),
        Train | Gondola | Ship => CORAL.linear(),
        Pine | Tree | Palm | Fern | Cactus | Bush | House | Tower => {
            vec3(0.75 + 0.5 * dice(7), 0.85 + 0.25 * dice(7), 0.8 + 0.3 * dice(8))
        }
        Rock | Crag => Vec3::splat(0.75 + 0.35 * dice(7)),
        _ => CREAM.linear(),
    }
}

pub fn range_for(thing: &Standing) -> f32 {
    use SceneryKind::*;
    match thing.kind {
        Palm | Tree | House => range_of(thing.radius().min(3.5)),
        Fern => range_of(0.5),
        Birds | Gondola | Sign | Billboard | Floodlight => range_of(5.0),
        Turbine | Balloon | Blimp | Lighthouse | BigWheel | Gatehouse | Mast | Temple | Viaduct | Snowman => {
            f32::INFINITY
        }
        _ => range_of(thing.radius()),
    }
}

impl Kit {
    pub fn new(palette: &Palette, texture: &Texture) -> Self {
        let signs = |pattern, size, height| {
            [true, false]
                .map(|is_mirrored| Mesh::new(models::road_sign(pattern, size, height, is_mirrored), Some(texture)))
        };
        Self {
            palette: palette.clone(),
            texture: texture.clone(),
            pieces: SceneryKind::ALL.iter().map(|_| OnceLock::new()).collect(),
            chevrons: signs(Pattern::Chevron, 1.7, 1.3),
            fork_signs: signs(Pattern::Fork, 2.9, 4.3),
            signs: Signs::new(palette.dressing.signage.typeface.clone()),
        }
    }

    fn piece(&self, kind: SceneryKind) -> &Piece {
        self.pieces[kind as usize].get_or_init(|| {
            let mesh = |shape| Mesh::new(shape, Some(&self.texture));
            let variants =
                shapes(kind, &self.palette).into_iter().map(|shape| mesh(weathered(shape, kind, &self.palette)));
            let rotor = rotor(kind, &self.palette).map(|(shape, hub, spin)| Rotor { mesh: mesh(shape), hub, spin });
            Piece { variants: variants.collect(), rotor }
        })
    }

    pub fn mesh(&self, kind: SceneryKind) -> &Mesh {
        &self.piece(kind).variants[0]
    }

    pub fn rotor(&self, kind: SceneryKind) -> Option<&Rotor> {
        self.piece(kind).rotor.as_ref()
    }

    /// `None` for a model, and for what has only a rotor.
    pub fn instance(&self, thing: &Standing, transform: Affine3A, colour: Option<Colour>) -> Option<Instance> {
        let variants = &self.piece(thing.kind).variants;
        let mesh = variants.get(thing.variant as usize).or(variants.first())?;
        Some(Instance::new(mesh, transform).with(|instance| {
            instance.tint = colour.map_or_else(|| own_tint(thing), Colour::linear);
            instance.range = range_for(thing);
        }))
    }

    /// The words on a piece, if it is of a kind that has any.
    pub fn lettering(
        &self,
        kind: SceneryKind,
        text: &str,
        colour: Option<Colour>,
        transform: Affine3A,
    ) -> Vec<Instance> {
        let placings = match kind {
            SceneryKind::Billboard => front_and_back(vec3(0.0, 2.9, -0.06), 8.0, 0.1),
            SceneryKind::Sign => front_and_back(vec3(0.0, 5.25, -0.06), 6.0, 0.1),
            SceneryKind::Footbridge => front_and_back(Vec3::Y * 8.7, 15.0, 3.0),
            SceneryKind::Blimp => front_and_back(Vec3::Y * 9.0, 19.0, 14.0)
                .map(|side| Affine3A::from_rotation_y(std::f32::consts::FRAC_PI_2) * side),
            _ => return Vec::new(),
        };
        let usual = &self.palette.dressing.signage.signs;
        let text = if text.is_empty() { &usual.gantry } else { text };
        let glow = if self.palette.is_night { 3.0 } else { 1.0 };
        let board = |placing: Affine3A| self.signs.instance(text, colour.unwrap_or(usual.colour), transform * placing);
        placings
            .into_iter()
            .map(|placing| board(placing).with(|board| (board.glow, board.range) = (glow, range_of(5.0))))
            .collect()
    }
}
