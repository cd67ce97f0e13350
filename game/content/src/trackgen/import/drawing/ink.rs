//! Tells what was drawn from what it was drawn on, in any colours and under any light.

use glam::{UVec2, Vec2};
use image::imageops::{crop_imm, invert, rotate90, rotate270, thumbnail};
use image::{GrayImage, Luma, RgbaImage};
use imageproc::filter::{median_filter, separable_filter_equal};

/// Anything wider than this share of the picture is background, such as a shadow or the table.
const WIDEST_STROKE: f32 = 0.1;
/// Of 255. Anything fainter is the grain of the paper.
const FAINTEST: u8 = 20;

/// How much each pixel stands out from the paper round it, in the colour where it does so most.
pub struct Ink {
    strength: GrayImage,
    strongest: u8,
}

/// The greys to try behind a picture's clear parts, likeliest first.
pub fn backings(picture: &RgbaImage) -> Vec<u8> {
    let opaque = || picture.pixels().filter(|pixel| pixel[3] > 127);
    let light = opaque().filter(|pixel| pixel.0.iter().all(|value| *value > 170)).count();
    match opaque().count() {
        count if count * 10 > picture.len() / 4 * 9 => vec![255],
        count if light * 10 > count * 8 => vec![0, 255],
        _ => vec![255, 0],
    }
}

/// The picture over a grey.
pub fn backed(picture: &RgbaImage, backing: u8) -> RgbaImage {
    let mut backed = picture.clone();
    for pixel in backed.pixels_mut() {
        let alpha = u32::from(pixel[3]);
        pixel.0 = pixel.0.map(|value| ((u32::from(value) * alpha + u32::from(backing) * (255 - alpha)) / 255) as u8);
        pixel[3] = 255;
    }
    backed
}

/// Above 0 if the lines are lighter than the paper. Lines are few pixels that differ much from those round them.
fn lightness_of_lines(gray: &GrayImage) -> i64 {
    let shrink = gray.width().max(gray.height()).div_ceil(400);
    let small = thumbnail(gray, gray.width().div_ceil(shrink), gray.height().div_ceil(shrink));
    let around = median_filter(&small, 24, 24);
    let mut negative = small.clone();
    invert(&mut negative);
    // The corner of a sheet on a table differs too, but it is not thin.
    let [filled, worn] = [&small, &negative].map(|image| paper(image, reach_in(&small)));
    let cube = |index: usize| {
        let [own, around, filled, worn] =
            [&small, &around, &filled, &worn].map(|image| i64::from(image.as_raw()[index]));
        (own - around).clamp(own - filled, own - (255 - worn)).pow(3)
    };
    (0..small.len()).map(cube).sum()
}

/// The picture with each pixel combined with those within `reach` above and below. It doubles the run at each step.
fn spread_down(image: &GrayImage, reach: usize, combine: fn(u8, u8) -> u8) -> GrayImage {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let row = |y: usize| &image.as_raw()[y.saturating_sub(reach).min(height - 1) * width..][..width];
    let mut padded: Vec<u8> = (0..height + 2 * reach).flat_map(row).copied().collect();
    let mut run = 1;
    while run < 2 * reach + 1 {
        let step = run.min(2 * reach + 1 - run);
        padded = padded.iter().zip(&padded[step * width..]).map(|(one, other)| combine(*one, *other)).collect();
        run += step;
    }
    GrayImage::from_raw(image.width(), image.height(), padded).expect("the padding has been used up")
}

fn reach_in(gray: &GrayImage) -> u32 {
    (gray.width().max(gray.height()) as f32 * WIDEST_STROKE / 2.0) as u32
}

/// The picture with every dark thing filled in that is thinner than twice `reach`. This is a closing, in log time.
fn paper(gray: &GrayImage, reach: u32) -> GrayImage {
    // A strip of table along an edge goes on beyond it, so it is not thin.
    let (width, height) = gray.dimensions();
    let padded = GrayImage::from_fn(width + 2 * reach, height + 2 * reach, |x, y| {
        gray[(x.saturating_sub(reach).min(width - 1), y.saturating_sub(reach).min(height - 1))]
    });
    let spread = |image: &GrayImage, combine| {
        let down = spread_down(image, reach as usize, combine);
        rotate270(&spread_down(&rotate90(&down), reach as usize, combine))
    };
    crop_imm(&spread(&spread(&padded, u8::max), u8::min), reach, reach, width, height).to_image()
}

/// How much darker each pixel is than the paper round it.
fn darkness(gray: &GrayImage) -> GrayImage {
    let gray = separable_filter_equal(gray, &[0.25_f32, 0.5, 0.25]);
    let mut darkness = paper(&gray, reach_in(&gray));
    // The grain of a dark table must not count for more than a line on the sheet.
    let mean = darkness.iter().map(|value| u64::from(*value)).sum::<u64>() / darkness.len() as u64;
    let dimmest = (mean * 3 / 4).max(120) as u32;
    for (paper, own) in darkness.iter_mut().zip(gray.iter()) {
        // As a share of the paper's brightness, which a shadow leaves as it is.
        *paper = (u32::from(paper.saturating_sub(*own)) * 255 / u32::from(*paper).max(dimmest)) as u8;
    }
    darkness
}

impl Ink {
    /// `picture` has no clear parts.
    pub fn of(picture: &RgbaImage) -> Self {
        let (width, height) = picture.dimensions();
        let mut channels =
            [0, 1, 2].map(|channel| GrayImage::from_fn(width, height, |x, y| Luma([picture[(x, y)][channel]])));
        if channels.iter().map(lightness_of_lines).max_by_key(|lightness| lightness.abs()) > Some(0) {
            channels.iter_mut().for_each(invert);
        }
        let mut strength = GrayImage::new(width, height);
        for channel in &channels {
            strength.iter_mut().zip(darkness(channel).iter()).for_each(|(most, own)| *most = *own.max(most));
        }
        // Filling in takes the lightest of the grain, so bare paper has some strength too.
        let mut sorted = strength.to_vec();
        let count = sorted.len();
        let [bare, strongest] = [count / 2, count - 1 - count / 1000].map(|rank| *sorted.select_nth_unstable(rank).1);
        strength.iter_mut().for_each(|value| *value = value.saturating_sub(bare));
        Self { strength, strongest: strongest.saturating_sub(bare).max(1) }
    }

    pub fn size(&self) -> Vec2 {
        UVec2::from(self.strength.dimensions()).as_vec2()
    }

    /// The ink at a place, as a share of the strongest.
    pub fn at(&self, place: Vec2) -> f32 {
        let pixel = self.strength.get_pixel_checked(place.x.round() as u32, place.y.round() as u32);
        pixel.map_or(0.0, |pixel| (f32::from(pixel[0]) / f32::from(self.strongest)).min(1.0))
    }

    /// It is 1 where there is at least `level` of the strongest ink, and 0 elsewhere and along the edges.
    pub fn mask(&self, level: f32) -> GrayImage {
        let least = ((f32::from(self.strongest) * level) as u8).max(FAINTEST);
        let (width, height) = self.strength.dimensions();
        GrayImage::from_fn(width, height, |x, y| {
            let is_inside = x > 0 && y > 0 && x + 1 < width && y + 1 < height;
            Luma([u8::from(is_inside && self.strength[(x, y)][0] >= least)])
        })
    }
}
