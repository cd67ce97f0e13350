//! Draws centre lines as a paint program or a phone would give them, to be imported again.

use std::io::Cursor;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin::sim::track::Track;
use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageFormat, Rgb, RgbImage};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// How much ink each pixel has.
pub struct Sheet {
    pub ink: GrayImage,
    /// The line in pixels.
    pub line: Vec<Vec2>,
}

/// A track's centre line on the map.
pub fn line_of(track: &Track) -> Vec<Vec2> {
    track.stations.iter().map(|station| station.centre.xz()).collect()
}

fn bounds(line: &[Vec2]) -> (Vec2, Vec2) {
    line.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(*at), high.max(*at)))
}

/// The furthest that either line is from the other, once their boxes are centred.
pub fn worst_miss(one: &[Vec2], other: &[Vec2]) -> f32 {
    let [one, other] = [one, other].map(|line| {
        let (low, high) = bounds(line);
        line.iter().step_by(2).map(|at| *at - low.midpoint(high)).collect::<Vec<_>>()
    });
    let furthest = |from: &[Vec2], to: &[Vec2]| {
        let nearest = |at: &Vec2| to.iter().map(|other| other.distance_squared(*at)).fold(f32::MAX, f32::min);
        from.iter().map(nearest).fold(0.0, f32::max).sqrt()
    };
    furthest(&one, &other).max(furthest(&other, &one))
}

impl Sheet {
    /// An empty sheet, with a line fitted to most of it.
    pub fn around(line: &[Vec2], [width, height]: [u32; 2]) -> Self {
        let ((low, high), size) = (bounds(line), Vec2::new(width as f32, height as f32));
        let scale = (0.76 * size / (high - low)).min_element();
        let line = line.iter().map(|at| (*at - low.midpoint(high)) * scale + size / 2.0).collect();
        Self { ink: GrayImage::new(width, height), line }
    }

    /// Draws the line. `thickness` gives its pixels at each share of the way round.
    pub fn drawn(mut self, thickness: impl Fn(f32) -> f32) -> Self {
        let line = self.line.clone();
        for (index, from) in line.iter().enumerate() {
            self.stroke(*from, line[(index + 1) % line.len()], thickness(index as f32 / line.len() as f32));
        }
        self
    }

    pub fn stroke(&mut self, from: Vec2, to: Vec2, thickness: f32) {
        if thickness <= 0.0 {
            return;
        }
        let (low, high) = ((from.min(to) - thickness).as_uvec2(), (from.max(to) + thickness + 1.0).as_uvec2());
        for y in low.y..high.y.min(self.ink.height()) {
            for x in low.x..high.x.min(self.ink.width()) {
                let offset = Vec2::new(x as f32, y as f32) - from;
                let share = (offset.dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0);
                let cover = (thickness / 2.0 + 0.5 - offset.distance((to - from) * share)).clamp(0.0, 1.0);
                self.ink[(x, y)][0] = self.ink[(x, y)][0].max((cover * 255.0) as u8);
            }
        }
    }

    /// Adds specks, and a title whose letters have loops of their own.
    pub fn cluttered(mut self, seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let size = Vec2::new(self.ink.width() as f32, self.ink.height() as f32);
        for _ in 0..150 {
            let at = size * Vec2::new(random.random(), random.random());
            self.stroke(at, at, size.x * random.random_range(0.001..0.004));
        }
        for letter in 0..7 {
            let centre = size * Vec2::new(0.15 + 0.035 * letter as f32, 0.085);
            let corner = |step: u8| centre + Vec2::from_angle(f32::from(step) * 0.7) * size.x * 0.012;
            for step in 0..9 - letter % 3 {
                self.stroke(corner(step), corner(step + 1), size.x * 0.004);
            }
        }
        self
    }

    pub fn png(&self, ink: [u8; 3], paper: [u8; 3]) -> Vec<u8> {
        let [ink, paper] = [ink, paper].map(|colour| Vec3::from(colour.map(f32::from)));
        let picture = RgbImage::from_fn(self.ink.width(), self.ink.height(), |x, y| {
            Rgb(paper.lerp(ink, f32::from(self.ink[(x, y)][0]) / 255.0).to_array().map(|value| value as u8))
        });
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
        bytes.into_inner()
    }

    /// A JPEG of a ballpoint line on yellowed paper that lies askew on a table, with grain and a hand's shadow.
    pub fn photograph(&self, seed: u64) -> Vec<u8> {
        let mut random = Pcg32::seed_from_u64(seed);
        let size = Vec2::new(self.ink.width() as f32, self.ink.height() as f32);
        let (lamp, askew) = (Vec2::new(random.random(), random.random()), Vec2::from_angle(0.03));
        let blurred = image::imageops::fast_blur(&self.ink, size.x / 2000.0);
        let picture = RgbImage::from_fn(self.ink.width(), self.ink.height(), |x, y| {
            let at = Vec2::new(x as f32, y as f32) / size;
            let pressure = 0.75 + 0.2 * (at.x * 40.0).sin() * (at.y * 31.0).cos();
            let inked = f32::from(blurred[(x, y)][0]) / 255.0 * pressure;
            let is_table = askew.rotate(at - 0.5).abs().max_element() > 0.465;
            let paper = if is_table { Vec3::new(95.0, 65.0, 40.0) } else { Vec3::new(228.0, 218.0, 195.0) };
            let shadow = ((at.x + 0.6 * at.y - 0.95) * 25.0).clamp(0.0, 1.0);
            let light = (1.0 - 0.4 * at.distance(lamp)) * (1.0 - 0.35 * shadow);
            let colour = paper.lerp(Vec3::new(35.0, 40.0, 95.0), inked) * light + random.random_range(-14.0..14.0);
            Rgb(colour.to_array().map(|value| value as u8))
        });
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, 45).encode_image(&picture).unwrap();
        bytes
    }
}
