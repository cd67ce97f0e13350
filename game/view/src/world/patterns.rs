//! The one texture, painted at start-up and when the game's signs change. Most layers are grey, and take their colour from the face.

use std::sync::{Arc, Mutex, PoisonError};

use super::Signage;
use glam::{IVec2, Vec2};
use hairpin_content::project::{Board, MOST_BOARDS, MOST_SHOPS};
use hairpin_engine::render::{Material, Texture, lettering};
use hairpin_engine::tuning::Colour;
use hairpin_engine::typeface::Typeface;
use rayon::prelude::*;

use hairpin_race::sim::noise;

const SIZE: u32 = 256;

#[derive(Clone, Copy)]
pub enum Pattern {
    Plain,
    Grain,
    Mottle,
    Ripples,
    Checker,
    Chevron,
    Tyres,
    Planks,
    Windows,
    Crowd,
    Fork,
    Slabs,
    Cobbles,
    Masonry,
    Facade,
    LitFacade,
    ShopWindow,
    Stripes,
    /// These two have [`ROWS`] signs, one above another. More layers of shop signs follow the last.
    Adverts,
    ShopSigns,
}

pub const ROWS: usize = MOST_BOARDS;

impl Pattern {
    pub fn in_colour(self, colour: Colour) -> Material {
        Material { pattern: self as u8, ..Material::matte(colour) }
    }
}

/// The ink glows more than the board.
pub fn inked(ink: f32, board: Colour, letters: Colour) -> [u8; 4] {
    let Colour([r, g, b]) = board.mix(letters, ink);
    [r, g, b, (70.0 + 185.0 * ink) as u8]
}

/// Fewer boards than there are rows are repeated.
fn signs(boards: &[Board], typeface: &Typeface) -> Vec<[u8; 4]> {
    let row = |board: &Board| {
        let ink = lettering(&sign_text(&board.text), typeface, [SIZE, SIZE / ROWS as u32]);
        ink.into_iter().map(|ink| inked(ink, board.colour, board.letters)).collect::<Vec<_>>()
    };
    boards.iter().cycle().take(ROWS).flat_map(row).collect()
}

/// As much of some text as a sign can hold.
pub fn sign_text(text: &str) -> String {
    const MOST_LETTERS: usize = 40;
    text.chars().filter(|letter| !letter.is_control()).take(MOST_LETTERS).collect()
}

/// The texture with a game's signs in it. The last one is kept, since each change of theme asks again.
pub fn texture(signage: &Arc<Signage>) -> Texture {
    static LAST: Mutex<Option<(Arc<Signage>, Texture)>> = Mutex::new(None);
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, texture)) = last().as_ref().filter(|(made_for, _)| made_for == signage) {
        return texture.clone();
    }
    let mut layers = plain_layers();
    let shops: Vec<_> = signage.signs.shops.iter().cycle().take(MOST_SHOPS).cloned().collect();
    let sets = [&signage.signs.hoardings[..]].into_iter().chain(shops.chunks(ROWS));
    layers.extend(sets.map(|boards| signs(boards, &signage.typeface)));
    let texture = Texture::new([SIZE; 2], layers);
    *last() = Some((Arc::clone(signage), texture.clone()));
    texture
}

fn grey(level: f32) -> [u8; 4] {
    let level = (level * 255.0) as u8;
    [level, level, level, 255]
}

/// The brightness of stones that are laid in courses, with `count` of them across and down.
fn coursed(uv: Vec2, count: Vec2) -> f32 {
    let at = uv * count + Vec2::X * 0.5 * ((uv.y * count.y).floor() % 2.0);
    let stone = at.as_ivec2().rem_euclid(count.as_ivec2());
    if at.fract().min_element() < 0.09 { 0.7 } else { 0.8 + 0.16 * noise::white(stone, 1) }
}

fn paint(pattern: Pattern, uv: Vec2) -> [u8; 4] {
    let waves = |x: i32, y: i32| noise::tiled(uv * Vec2::new(x as f32, y as f32), IVec2::new(x, y), (x + y) as u32);
    let cell = |x: f32, y: f32| ((uv * Vec2::new(x, y)).as_ivec2(), (uv * Vec2::new(x, y)).fract());
    let speck = noise::white(cell(256.0, 256.0).0, 0);
    match pattern {
        Pattern::Plain | Pattern::Adverts | Pattern::ShopSigns => grey(1.0),
        Pattern::Grain => grey(0.74 + 0.13 * speck + 0.06 * waves(4, 4) + 0.07 * waves(32, 32)),
        Pattern::Mottle => grey(0.68 + 0.1 * speck + 0.1 * waves(5, 5) + 0.12 * waves(32, 32)),
        Pattern::Ripples => {
            grey(if waves(6, 22) * 0.6 + waves(12, 9) * 0.4 > 0.68 { 1.0 } else { 0.84 + 0.06 * waves(3, 3) })
        }
        Pattern::Checker => grey(if cell(2.0, 2.0).0.element_sum() % 2 == 0 { 1.0 } else { 0.14 }),
        Pattern::Chevron => {
            let is_arrow = (0.52..0.82).contains(&(uv.x + (uv.y - 0.5).abs() * 0.75)) && (uv.y - 0.5).abs() < 0.44;
            if is_arrow { [255, 255, 255, 255] } else { [226, 54, 44, 110] }
        }
        Pattern::Fork => {
            // One arrow straight on, and one that leaves it to the right.
            let arrow = |tail: Vec2, tip: Vec2| {
                let way = (tail - tip).normalize();
                let (back, aside) = ((uv - tip).dot(way), (uv - tip).perp_dot(way).abs());
                (0.0..tail.distance(tip)).contains(&back) && aside < if back < 0.2 { 0.75 * back } else { 0.055 }
            };
            let is_arrow = arrow(Vec2::new(0.34, 0.92), Vec2::new(0.34, 0.07))
                || arrow(Vec2::new(0.34, 0.76), Vec2::new(0.88, 0.26));
            if is_arrow { [255, 255, 255, 255] } else { [20, 110, 200, 160] }
        }
        Pattern::Tyres => {
            let bulge = (cell(1.0, 4.0).1 * 2.0 - 1.0).abs();
            grey((1.0 - 0.6 * bulge.y.powi(4)) * (1.0 - 0.65 * bulge.x.powi(3)))
        }
        Pattern::Planks => {
            let from_middle = (uv - 0.5).abs();
            let is_frame = from_middle.max_element() > 0.38 || (uv.x - uv.y).abs() < 0.08;
            grey(if is_frame {
                1.0
            } else if cell(1.0, 6.0).1.y < 0.1 {
                0.5
            } else {
                0.72 + 0.1 * waves(3, 40)
            })
        }
        Pattern::Windows => {
            let (window, within) = cell(8.0, 8.0);
            match noise::white(window, 5) {
                _ if (within - 0.5).abs().cmpgt(Vec2::new(0.34, 0.26)).any() => [120, 120, 140, 0],
                ..0.28 => [255, 222, 150, 255],
                ..0.4 => [150, 225, 255, 200],
                _ => [60, 66, 92, 0],
            }
        }
        Pattern::Crowd => {
            let (seat, within) = cell(16.0, 1.0);
            let shirts = [[235, 70, 50], [250, 200, 60], [250, 245, 235], [50, 190, 180], [70, 110, 220]];
            let [r, g, b] = shirts[(noise::white(seat, 3) * 5.0) as usize];
            let within = within - Vec2::Y * 0.2 * noise::white(seat, 4);
            if ((within - Vec2::new(0.5, 0.22)) * Vec2::new(1.0, 1.5)).length() < 0.22 {
                [225, 175, 135, 0]
            } else if within.y > 0.38 && (within.x - 0.5).abs() < 0.38 {
                [r, g, b, 0]
            } else {
                [70, 76, 100, 0]
            }
        }
        Pattern::Slabs => {
            let (slab, within) = cell(2.0, 2.0);
            grey(if within.min_element() < 0.02 { 0.62 } else { 0.8 + 0.08 * speck + 0.08 * noise::white(slab, 2) })
        }
        Pattern::Cobbles => grey(coursed(uv, Vec2::new(14.0, 20.0)) - 0.06 * speck),
        Pattern::Masonry => grey(coursed(uv, Vec2::new(4.0, 8.0)) + 0.04 - 0.05 * speck),
        Pattern::Facade | Pattern::LitFacade => {
            let (window, within) = cell(4.0, 4.0);
            let from_middle = (within - 0.5).abs();
            let is_lit = matches!(pattern, Pattern::LitFacade) && noise::white(window, 6) < 0.5;
            match from_middle.to_array() {
                [(..0.17), (..0.27)] if is_lit => [255, 235, 170, 255],
                [(..0.17), (..0.27)] => [70, 95, 135, 0],
                [(..0.3), (..0.29)] => [130, 170, 165, 0],
                [_, (0.47..)] => [215, 215, 215, 0],
                _ => [250, 250, 250, 0],
            }
        }
        Pattern::ShopWindow => match (cell(2.0, 1.0).1 - Vec2::new(0.5, 0.47)).abs().to_array() {
            [(..0.4), (..0.33)] => [90 + (60.0 * waves(8, 2)) as u8, 125, 150, 255],
            [(..0.44), (..0.37)] => [90, 80, 80, 0],
            _ => [235, 235, 235, 0],
        },
        Pattern::Stripes if cell(2.0, 1.0).0.x == 0 => grey(1.0),
        Pattern::Stripes => grey(0.62),
    }
}

fn plain_layers() -> Vec<Vec<[u8; 4]>> {
    use Pattern::*;
    let texels =
        || (0..SIZE * SIZE).map(|index| (Vec2::new((index % SIZE) as f32, (index / SIZE) as f32) + 0.5) / SIZE as f32);
    let painted = [
        Plain, Grain, Mottle, Ripples, Checker, Chevron, Tyres, Planks, Windows, Crowd, Fork, Slabs, Cobbles, Masonry,
        Facade, LitFacade, ShopWindow, Stripes,
    ];
    painted.par_iter().map(|pattern| texels().map(|uv| paint(*pattern, uv)).collect()).collect()
}
