//! Boards with words on them. Each has a texture of its own proportions, which keeps it crisp.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use glam::{Affine3A, Vec2, Vec3};
use hairpin_engine::render::{Instance, Material, Mesh, Shape, Texture, lettering};
use hairpin_engine::tuning::Colour;

use super::palette::{CREAM, INK};
use super::patterns::{inked, sign_text};
use hairpin_engine::typeface::Typeface;

/// A board is this many times as wide as it is high.
const ASPECT: u32 = 4;
const HEIGHT_PIXELS: u32 = 128;
/// Each keystroke makes a new board, so the old ones are let go beyond this many.
const MOST_KEPT: usize = 100;
pub struct Signs {
    typeface: Typeface,
    boards: Mutex<HashMap<(String, [u8; 3]), Mesh>>,
}

/// One metre wide, and facing +Z.
fn board(text: &str, colour: Colour, typeface: &Typeface) -> Mesh {
    let size = [ASPECT * HEIGHT_PIXELS, HEIGHT_PIXELS];
    let letters = if colour.linear().element_sum() > 1.45 { INK } else { CREAM };
    let pixels = lettering(text, typeface, size).into_iter().map(|ink| inked(ink, colour, letters)).collect();
    let mut shape = Shape::default();
    let corners =
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[x, y]| Vec3::new(x, y / ASPECT as f32, 0.0));
    shape.panel(corners, Vec2::ONE, Material::glowing(Colour::hex(0xffffff), 0.08));
    Mesh::new(shape, Some(&Texture::new(size, vec![pixels])))
}

impl Signs {
    pub fn new(typeface: Typeface) -> Self {
        Self { typeface, boards: Mutex::default() }
    }
    /// `placing` takes a board one metre wide, which faces +Z from the origin, to its place.
    pub fn instance(&self, text: &str, colour: Colour, placing: Affine3A) -> Instance {
        let text = sign_text(text);
        let mut boards = self.boards.lock().unwrap_or_else(PoisonError::into_inner);
        if boards.len() > MOST_KEPT {
            boards.clear();
        }
        let mesh = boards.entry((text, colour.0)).or_insert_with_key(|(text, _)| board(text, colour, &self.typeface));
        Instance::new(mesh, placing).with(|board| board.casts_shadow = false)
    }
}

/// The placings of a board on each face of something `depth` thick.
pub fn front_and_back(middle: Vec3, width: f32, depth: f32) -> [Affine3A; 2] {
    let front = Affine3A::from_translation(Vec3::Z * (depth / 2.0 + 0.04)) * Affine3A::from_scale(Vec3::splat(width));
    [0.0, std::f32::consts::PI].map(|turn| Affine3A::from_translation(middle) * Affine3A::from_rotation_y(turn) * front)
}
