//! Finds a model's road wheels. Names cannot be trusted, so it goes by what is round and stands on the ground.

use glam::{Quat, Vec3, Vec3Swizzles};
use hairpin_content::names::words_of;
use hairpin_engine::assets::Model;
use hairpin_engine::render::Shape;

const WHEEL_WORDS: [&str; 6] = ["wheel", "wheels", "tyre", "tyres", "tire", "tires"];
/// These may be round, or inside a wheel, and still do not turn with it.
const STILL_WORDS: [&str; 10] =
    ["arch", "arches", "spare", "steering", "caliper", "calliper", "fender", "mudguard", "well", "suspension"];
const MOST_WHEELS: usize = 24;

/// A box, square to the axes.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    pub fn at(point: Vec3) -> Self {
        Self { low: point, high: point }
    }

    pub fn around(all: impl Iterator<Item = Self>) -> Self {
        let joined = all.reduce(|all, one| Self { low: all.low.min(one.low), high: all.high.max(one.high) });
        joined.unwrap_or(Self::at(Vec3::ZERO))
    }

    pub fn size(&self) -> Vec3 {
        self.high - self.low
    }

    pub fn centre(&self) -> Vec3 {
        self.low.midpoint(self.high)
    }

    /// By some quarter turns.
    pub fn turned(&self, turn: Quat) -> Self {
        Self::around([self.low, self.high].into_iter().map(|corner| Self::at(turn * corner)))
    }

    /// Whether another box is inside this wheel, or stands out from its side no more than a hub cap does.
    fn holds(&self, other: &Self) -> bool {
        let slack = Vec3::new(0.25, 0.04, 0.04) * self.size().y;
        other.low.cmpge(self.low - slack).all() && other.high.cmple(self.high + slack).all()
    }
}

/// Triangles that hang together.
pub struct Piece<'a> {
    /// Its index among the model's parts.
    pub part: usize,
    /// That of the innermost node that has one.
    pub name: &'a str,
    pub shape: Shape,
    pub bounds: Bounds,
}

impl Piece<'_> {
    pub fn turns_with(&self, wheel: &Bounds, turn: Quat) -> bool {
        wheel.holds(&self.bounds.turned(turn)) && !has_word(self.name, &STILL_WORDS)
    }
}

/// Whether a name such as `WheelArch.001` or `wheel_arch` has one of some words.
pub fn has_word(name: &str, words: &[&str]) -> bool {
    words_of(name).iter().any(|word| words.contains(&word.as_str()))
}

pub fn pieces_of(model: &Model) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for (index, part) in model.parts.iter().enumerate() {
        let name = part.nodes.iter().rfind(|name| !name.is_empty()).map_or("", String::as_str);
        pieces.extend(part.mesh.shape().pieces().into_iter().map(|shape| {
            let (low, high) = shape.bounds();
            Piece { part: index, name, shape, bounds: Bounds { low, high } }
        }));
    }
    pieces
}

/// The box round each road wheel, if the model faces +Z after `turn`.
pub fn find(pieces: &[Piece], turn: Quat) -> Vec<Bounds> {
    let whole = Bounds::around(pieces.iter().map(|piece| piece.bounds.turned(turn)));
    // A tyre may be many loose pieces, such as the blocks of its tread, so each whole part is tried too.
    let parts = pieces.chunk_by(|a, b| a.part == b.part);
    let parts = parts.map(|part| (part[0].name, Bounds::around(part.iter().map(|piece| piece.bounds))));
    let all = pieces.iter().map(|piece| (piece.name, piece.bounds)).chain(parts);
    let is_wheel_shaped = |(name, bounds): &(&str, Bounds)| {
        let size = bounds.size();
        let is_named = has_word(name, &WHEEL_WORDS);
        let is_round = (size.z / size.y - 1.0).abs() < if is_named { 0.35 } else { 0.16 };
        let is_sized =
            (0.05..0.48).contains(&(size.y / whole.size().z)) && size.x < size.y * if is_named { 1.6 } else { 0.98 };
        is_round && is_sized && bounds.low.y < whole.low.y + 0.4 * size.y && !has_word(name, &STILL_WORDS)
    };
    let mut round: Vec<_> = all.map(|(name, bounds)| (name, bounds.turned(turn))).filter(is_wheel_shaped).collect();
    round.sort_by(|a, b| b.1.size().yz().length().total_cmp(&a.1.size().yz().length()));
    let ground = round.iter().map(|(_, bounds)| bounds.low.y).fold(f32::MAX, f32::min);
    let is_named = round.iter().any(|(name, _)| has_word(name, &WHEEL_WORDS));
    let mut wheels: Vec<Bounds> = Vec::new();
    for (_, bounds) in round.into_iter().filter(|(_, bounds)| bounds.low.y < ground + 0.12 * bounds.size().y) {
        if wheels.len() < MOST_WHEELS && !wheels.iter().any(|wheel| wheel.holds(&bounds)) {
            wheels.push(bounds);
        }
    }
    // One or two round things with no name could be anything.
    if wheels.len() < 3 && !is_named { Vec::new() } else { wheels }
}
