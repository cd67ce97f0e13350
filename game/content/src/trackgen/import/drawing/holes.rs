//! Fills the holes in ink that are no infield: a digit on a disc, the pale core of a line within a line, and a gap between dashes.

use image::{GrayImage, Luma};
use imageproc::distance_transform::euclidean_squared_distance_transform;
use imageproc::region_labelling::{Connectivity, connected_components};

/// These are shares of the picture's diagonal. A pinhole is smaller than a square with this side.
const PINHOLE_SIDE: f32 = 0.01;
/// A line's core is no deeper than the first, and its pieces add up to the second.
const DEEPEST_CORE: f32 = 0.01;
const SHORTEST_CORE: f32 = 0.4;
const LONGEST_DASH_GAP: f32 = 0.016;

fn diagonal(mask: &GrayImage) -> f32 {
    (mask.width() as f32).hypot(mask.height() as f32)
}

/// `mask` is 1 where the ink is, and has none along its edges.
pub fn without_pinholes(mask: &GrayImage) -> GrayImage {
    let labels = connected_components(mask, Connectivity::Four, Luma([1]));
    let mut areas = vec![0_u32; labels.iter().max().map_or(0, |last| *last as usize + 1)];
    labels.iter().for_each(|label| areas[*label as usize] += 1);
    let (outside, pinhole) = (labels[(0, 0)][0], (PINHOLE_SIDE * diagonal(mask)).powi(2));
    let is_ink = |label: u32| label == 0 || (label != outside && (areas[label as usize] as f32) < pinhole);
    GrayImage::from_fn(mask.width(), mask.height(), |x, y| Luma([is_ink(labels[(x, y)][0]).into()]))
}

/// With what may be the core of a line filled. `None` unless much of the ink runs in pairs, one distance apart.
pub fn without_cores(mask: &GrayImage) -> Option<GrayImage> {
    let (width, deepest) = (mask.width() as usize, DEEPEST_CORE * diagonal(mask));
    let depths = paper_depths(mask);
    let is_midway = |pixel: usize, step: usize| {
        let [before, here, after] = [pixel - step, pixel, pixel + step].map(|pixel| depths[pixel]);
        here > before && here >= after && 2.0 * here - before - after > 0.6
    };
    // For each depth of paper, the length of the channels that have it.
    let mut lengths = vec![0_u32; deepest as usize + 2];
    for pixel in (width..depths.len().saturating_sub(width)).filter(|pixel| depths[*pixel] <= deepest) {
        lengths[depths[pixel] as usize] += u32::from(is_midway(pixel, 1) || is_midway(pixel, width));
    }
    let (shallower, length) =
        lengths.windows(2).map(|pair| pair[0] + pair[1]).enumerate().max_by_key(|(_, length)| *length)?;
    if (length as f32) < SHORTEST_CORE * diagonal(mask) {
        return None;
    }
    // A closing holds even where a start line has broken the line's edges.
    Some(closed(mask, &depths, shallower as f32 + 2.0))
}

/// With the gaps between dashes filled.
pub fn without_dashes(mask: &GrayImage) -> GrayImage {
    closed(mask, &paper_depths(mask), LONGEST_DASH_GAP * diagonal(mask) / 2.0)
}

/// How far each pixel is from the ink.
fn paper_depths(mask: &GrayImage) -> Vec<f32> {
    euclidean_squared_distance_transform(mask).iter().map(|square| square.sqrt() as f32).collect()
}

/// With ink wherever a disc of radius `reach` cannot go.
fn closed(mask: &GrayImage, depths: &[f32], reach: f32) -> GrayImage {
    let width = mask.width() as usize;
    let open = GrayImage::from_fn(mask.width(), mask.height(), |x, y| {
        let is_edge = x == 0 || y == 0 || x + 1 == mask.width() || y + 1 == mask.height();
        Luma([u8::from(is_edge || depths[y as usize * width + x as usize] > reach)])
    });
    let from_open = euclidean_squared_distance_transform(&open);
    let is_ink = |x: u32, y: u32| mask[(x, y)][0] == 1 || from_open[(x, y)][0] > f64::from(reach * reach);
    without_pinholes(&GrayImage::from_fn(mask.width(), mask.height(), |x, y| Luma([is_ink(x, y).into()])))
}
