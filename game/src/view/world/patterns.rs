//! The one texture, painted at start-up. Most layers are grey, and take their colour from the face.

use std::sync::LazyLock;

use glam::{IVec2, Vec2};
use hairpin_engine::render::Material;
use hairpin_engine::tuning::Colour;

use crate::sim::noise;

pub const SIZE: u32 = 256;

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
    Banner,
    Fork,
}

impl Pattern {
    pub fn in_colour(self, colour: Colour) -> Material {
        Material { pattern: self as u8, ..Material::matte(colour) }
    }
}

/// HAIRPIN, five rows high.
const LETTERS: [&str; 5] = [
    "#..#..##..#.###..###..#.#..#",
    "#..#.#..#.#.#..#.#..#.#.##.#",
    "####.####.#.###..###..#.#.##",
    "#..#.#..#.#.#..#.#....#.#..#",
    "#..#.#..#.#.#..#.#....#.#..#",
];

fn grey(level: f32) -> [u8; 4] {
    let level = (level * 255.0) as u8;
    [level, level, level, 255]
}

fn paint(pattern: Pattern, uv: Vec2) -> [u8; 4] {
    let waves = |x: i32, y: i32| noise::tiled(uv * Vec2::new(x as f32, y as f32), IVec2::new(x, y), (x + y) as u32);
    let cell = |x: f32, y: f32| ((uv * Vec2::new(x, y)).as_ivec2(), (uv * Vec2::new(x, y)).fract());
    let speck = noise::white(cell(256.0, 256.0).0, 0);
    match pattern {
        Pattern::Plain => grey(1.0),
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
        Pattern::Banner => {
            let at = Vec2::new(uv.x * 34.0 - 4.0 + uv.y * 2.0, uv.y * 9.0 - 2.0).floor();
            let is_ink = at.min_element() >= 0.0
                && LETTERS.get(at.y as usize).is_some_and(|row| row.as_bytes().get(at.x as usize) == Some(&b'#'));
            if is_ink { [255, 250, 238, 255] } else { [232, 76, 44, 90] }
        }
    }
}

pub fn layers() -> Vec<Vec<[u8; 4]>> {
    use Pattern::*;
    static LAYERS: LazyLock<Vec<Vec<[u8; 4]>>> = LazyLock::new(|| {
        let texels = || {
            (0..SIZE * SIZE).map(|index| (Vec2::new((index % SIZE) as f32, (index / SIZE) as f32) + 0.5) / SIZE as f32)
        };
        let all = [Plain, Grain, Mottle, Ripples, Checker, Chevron, Tyres, Planks, Windows, Crowd, Banner, Fork];
        all.iter().map(|pattern| texels().map(|uv| paint(*pattern, uv)).collect()).collect()
    });
    LAYERS.clone()
}
