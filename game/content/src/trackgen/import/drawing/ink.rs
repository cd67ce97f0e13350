//! Tells what was drawn from what it was drawn on, under any light.

use glam::{UVec2, Vec2};
use image::imageops::{crop_imm, invert, rotate90, rotate270, thumbnail};
use image::{GrayImage, Luma, RgbaImage};
use imageproc::distance_transform::Norm;
use imageproc::filter::{median_filter, separable_filter_equal};
use imageproc::morphology::close_mut;
use imageproc::region_labelling::{Connectivity, connected_components};

/// Anything wider than this share of the picture is background, such as a shadow or the table.
const WIDEST_STROKE: f32 = 0.1;
/// Of 255. Anything fainter is the grain of the paper.
const FAINTEST: u8 = 20;
/// So many of the largest marks are looked at.
const MOST_MARKS: usize = 4;
/// Round each mark, in pixels, so that its edges have neighbours.
const MARGIN: u32 = 2;

/// How much darker each pixel is than the paper round it, once light ink has been turned dark.
pub struct Ink {
    strength: GrayImage,
    strongest: u8,
}

/// Pixels of ink that touch.
pub struct Mark {
    /// Not 0 where the ink is.
    pub mask: GrayImage,
    /// Where its top left corner is in the picture.
    pub origin: Vec2,
    /// The diagonal of the box round it.
    pub span: f32,
    /// It runs off the picture, as the grain of a table or a shadow does.
    pub is_cut_off: bool,
}

/// The colour channel in which the lines stand out most, turned so that they are dark.
fn clearest_channel(picture: &RgbaImage) -> GrayImage {
    let (width, height) = picture.dimensions();
    let opaque = || picture.pixels().filter(|pixel| pixel[3] > 127);
    let is_light = opaque().filter(|pixel| pixel[1] > 170).count() * 2 > opaque().count();
    let behind = if is_light { 0 } else { 255 };
    let channel = |channel: usize| {
        GrayImage::from_fn(width, height, |x, y| {
            let [value, alpha] = [channel, 3].map(|index| u32::from(picture[(x, y)][index]));
            Luma([((value * alpha + behind * (255 - alpha)) / 255) as u8])
        })
    };
    // Lines are few pixels that differ much from those round them, and all in one direction.
    let skew = |gray: &GrayImage| {
        let shrink = width.max(height).div_ceil(400);
        let small = thumbnail(gray, width.div_ceil(shrink), height.div_ceil(shrink));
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
        (0..small.len()).map(cube).sum::<i64>()
    };
    let judged = [0, 2, 1].map(channel).map(|gray| (skew(&gray), gray));
    let (skew, mut gray) = judged.into_iter().max_by_key(|(skew, _)| skew.abs()).expect("there are three");
    if skew > 0 {
        invert(&mut gray);
    }
    gray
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

impl Ink {
    pub fn of(picture: &RgbaImage) -> Self {
        let gray = separable_filter_equal(&clearest_channel(picture), &[0.25_f32, 0.5, 0.25]);
        let mut strength = paper(&gray, reach_in(&gray));
        // The grain of a dark table must not count for more than a line on the sheet.
        let dimmest = (strength.iter().map(|value| u64::from(*value)).sum::<u64>() * 3 / 4 / strength.len() as u64)
            .max(60) as u32;
        for (paper, own) in strength.iter_mut().zip(gray.iter()) {
            // As a share of the paper's brightness, which a shadow leaves as it is.
            *paper = (u32::from(paper.saturating_sub(*own)) * 255 / u32::from(*paper).max(dimmest)) as u8;
        }
        // Filling in takes the lightest of the grain, so bare paper has some strength too.
        let mut sorted = strength.to_vec();
        let count = sorted.len();
        let [bare, strongest] = [count / 2, count - 1 - count / 1000].map(|rank| *sorted.select_nth_unstable(rank).1);
        strength.iter_mut().for_each(|value| *value = value.saturating_sub(bare));
        Self { strength, strongest: strongest - bare }
    }

    /// The picture's diagonal.
    pub fn span(&self) -> f32 {
        UVec2::from(self.strength.dimensions()).as_vec2().length()
    }

    /// The largest marks that have at least `level` of the strongest ink, largest first. Specks and letters are not.
    pub fn marks(&self, level: f32) -> Vec<Mark> {
        let least = ((f32::from(self.strongest) * level) as u8).max(FAINTEST);
        let mut mask = self.strength.clone();
        if mask.len() < 4 {
            return Vec::new();
        }
        mask.iter_mut().for_each(|value| *value = if *value >= least { 255 } else { 0 });
        // This mends the hairline breaks that a dry pen leaves.
        close_mut(&mut mask, Norm::L1, 1);
        let labels = connected_components(&mask, Connectivity::Eight, Luma([0]));
        let mut boxes = vec![(UVec2::MAX, UVec2::ZERO); labels.iter().max().map_or(0, |last| *last as usize + 1)];
        for (x, y, label) in labels.enumerate_pixels().filter(|(.., label)| label[0] != 0) {
            let (low, high) = &mut boxes[label[0] as usize];
            (*low, *high) = (low.min(UVec2::new(x, y)), high.max(UVec2::new(x, y)));
        }
        let sized =
            boxes.into_iter().enumerate().skip(1).map(|(label, (low, high))| (label as u32, low, high - low + 1));
        let mut sized: Vec<_> = sized.collect();
        sized.sort_by_key(|(.., size)| std::cmp::Reverse(size.length_squared()));
        let smallest = (sized.first().map_or(0.0, |(.., size)| size.as_vec2().length()) / 4.0).max(self.span() / 20.0);
        let cut_out = |(label, low, size): (u32, UVec2, UVec2)| {
            let is_ink = |x: u32, y: u32| {
                let at = (low + UVec2::new(x, y)).checked_sub(UVec2::splat(MARGIN));
                at.and_then(|at| labels.get_pixel_checked(at.x, at.y)).is_some_and(|own| own[0] == label)
            };
            let mask =
                GrayImage::from_fn(size.x + 2 * MARGIN, size.y + 2 * MARGIN, |x, y| Luma([u8::from(is_ink(x, y))]));
            Mark {
                mask,
                origin: low.as_vec2() - MARGIN as f32,
                span: size.as_vec2().length(),
                is_cut_off: low.min_element() == 0 || (low + size).cmpge(labels.dimensions().into()).any(),
            }
        };
        sized.into_iter().take(MOST_MARKS).map(cut_out).filter(|mark| mark.span > smallest).collect()
    }
}
