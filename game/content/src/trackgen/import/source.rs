//! What a track was imported from, lined up with it, so that a designer can see one over the other.

use glam::{DVec2, Vec2, Vec3Swizzles, vec2};
use hairpin_race::sim::track::Track;
use image::codecs::png::PngEncoder;
use image::{Rgba, RgbaImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_line_segment_mut, draw_polygon_mut};
use imageproc::point::Point;

/// Lines are plotted with this many pixels along their longer side, and this margin.
const PLOT_SIDE: f64 = 1400.0;
const MARGIN: f64 = 40.0;
const PAPER: Rgba<u8> = Rgba([255; 4]);
const PLOT: Rgba<u8> = Rgba([40, 40, 40, 255]);
const LAP: Rgba<u8> = Rgba([235, 0, 170, 255]);

/// What a file holds, in the metres east and north that it was read in.
#[derive(Clone, Debug)]
pub(super) enum Backdrop {
    /// Its top left corner is at the origin.
    Picture {
        pixels: RgbaImage,
        metres_per_pixel: f64,
    },
    Lines(Vec<Vec<DVec2>>),
}

/// The file that an import read, and where that lies on the track's map.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) backdrop: Backdrop,
    /// The place in the file that became the track's origin, and what its distances were multiplied by.
    pub(super) origin: DVec2,
    pub(super) scale: f64,
}

/// A picture on a track's map, with its top to the north.
pub struct Underlay {
    pub pixels: RgbaImage,
    pub centre: Vec2,
    pub width_m: f32,
}

/// A picture of some lines, the place of its top left corner, and the metres of one pixel.
fn plot(lines: &[Vec<DVec2>]) -> (RgbaImage, DVec2, f64) {
    let (low, high) =
        lines.iter().flatten().fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
    let metres = (high - low).max_element().max(1e-9) / PLOT_SIDE;
    let corner = DVec2::new(low.x, high.y) + DVec2::new(-MARGIN, MARGIN) * metres;
    let size = ((high - low) / metres + 2.0 * MARGIN).as_uvec2();
    let mut pixels = RgbaImage::from_pixel(size.x, size.y, PAPER);
    for pair in lines.iter().flat_map(|line| line.windows(2)) {
        let [from, to] = [pair[0], pair[1]].map(|at| ((at - corner) / metres).abs().as_vec2());
        for offset in [Vec2::ZERO, Vec2::X, Vec2::Y] {
            draw_line_segment_mut(&mut pixels, (from + offset).into(), (to + offset).into(), PLOT);
        }
    }
    (pixels, corner, metres)
}

impl Source {
    pub fn underlay(&self) -> Underlay {
        let (pixels, corner, metres) = match &self.backdrop {
            Backdrop::Picture { pixels, metres_per_pixel } => (pixels.clone(), DVec2::ZERO, *metres_per_pixel),
            Backdrop::Lines(lines) => plot(lines),
        };
        let size = DVec2::new(pixels.width().into(), -f64::from(pixels.height())) * metres;
        let middle = (corner + size / 2.0 - self.origin) * self.scale;
        Underlay { pixels, centre: Vec2::new(middle.x as f32, -middle.y as f32), width_m: (size.x * self.scale) as f32 }
    }

    /// The source made pale, with a track's centre line over it. An arrowhead marks the start and the way.
    pub fn preview_png(&self, track: &Track) -> Vec<u8> {
        let Underlay { mut pixels, centre, width_m } = self.underlay();
        pixels.pixels_mut().for_each(|pixel| pixel.0 = pixel.0.map(|value| 128 + value / 2));
        let size = Vec2::new(pixels.width() as f32, pixels.height() as f32);
        let (metres, pen) = (width_m / size.x, (size.max_element() / 800.0).max(1.0));
        let mut dot = |distance: f32, radius: f32| {
            let at = ((track.at(distance).centre.xz() - centre) / metres + size / 2.0).as_ivec2();
            draw_filled_circle_mut(&mut pixels, at.into(), radius as i32, LAP);
        };
        let steps = (track.built_length() / metres).min(100_000.0) as usize;
        (0..steps).for_each(|step| dot(track.built_length() * step as f32 / steps as f32, pen));
        let start = track.at(track.start).centre.xz();
        let ahead = (track.at(track.start + 5.0).centre.xz() - start).normalize_or(Vec2::X);
        let corner = |offset: Vec2| {
            let at = ((start - centre) / metres + size / 2.0 + pen * ahead.rotate(offset)).as_ivec2();
            Point::new(at.x, at.y)
        };
        draw_polygon_mut(&mut pixels, &[vec2(18.0, 0.0), vec2(0.0, 8.0), vec2(0.0, -8.0)].map(corner), LAP);
        let mut bytes = Vec::new();
        pixels.write_with_encoder(PngEncoder::new(&mut bytes)).expect("any picture can be a PNG");
        bytes
    }
}
