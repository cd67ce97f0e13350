//! Thins ink to the lines down its middle.

use glam::Vec3;
use image::{GrayImage, Luma};
use imageproc::distance_transform::euclidean_squared_distance_transform;

use super::stroke::Stroke;

/// How far each pixel of ink is from the paper, which is half of the thickness of a line through it.
pub struct Relief {
    depths: Vec<f32>,
    /// Those of ink, shallowest first.
    pixels: Vec<usize>,
    width: usize,
}

/// The eight neighbours of a pixel in a picture of this width, clockwise from the one above.
fn neighbours(pixel: usize, width: usize) -> [usize; 8] {
    let (up, down) = (pixel - width, pixel + width);
    [up, up + 1, pixel + 1, down + 1, down, down - 1, pixel - 1, up - 1]
}

/// Takes away the outermost pixels first, and keeps any that joins others or ends a line.
fn thin(mask: &mut [u8], pixels: &[usize], depths: &[f32], width: usize) {
    // One side at a time, or a band of even depth would be eaten from its end.
    let peel = |mask: &mut [u8], layer: &[usize], side: usize| {
        let exposed: Vec<_> =
            layer.iter().filter(|pixel| mask[**pixel] != 0 && mask[neighbours(**pixel, width)[side]] == 0).collect();
        let mut has_changed = false;
        for pixel in exposed {
            let ring = neighbours(*pixel, width).map(|other| mask[other] != 0);
            // Yokoi's connectivity number.
            let joins =
                [0, 2, 4, 6].into_iter().filter(|at| !ring[*at] && (ring[at + 1] || ring[(at + 2) % 8])).count();
            if joins == 1 && ring.iter().filter(|is_ink| **is_ink).count() > 1 {
                mask[*pixel] = 0;
                has_changed = true;
            }
        }
        has_changed
    };
    let layers = pixels.chunk_by(|a, b| depths[*a].round() == depths[*b].round());
    for layer in layers {
        while [0, 4, 2, 6].map(|side| peel(mask, layer, side)).contains(&true) {}
    }
    let left: Vec<_> = pixels.iter().copied().filter(|pixel| mask[*pixel] != 0).collect();
    while [0, 4, 2, 6].map(|side| peel(mask, &left, side)).contains(&true) {}
}

impl Relief {
    /// `mask` is 1 where the ink is, and has none along its edges.
    pub fn of(mask: &GrayImage) -> Self {
        let paper = GrayImage::from_fn(mask.width(), mask.height(), |x, y| Luma([1 - mask[(x, y)][0]]));
        let depths: Vec<_> =
            euclidean_squared_distance_transform(&paper).iter().map(|square| square.sqrt() as f32 - 0.25).collect();
        let mut pixels: Vec<_> = (0..depths.len()).filter(|pixel| depths[*pixel] > 0.0).collect();
        pixels.sort_by(|a, b| depths[*a].total_cmp(&depths[*b]));
        Self { depths, pixels, width: mask.width() as usize }
    }

    /// The middle lines of the ink that is at least so deep. Their ends are numbered by their pixels.
    pub fn strokes(&self, least_depth: f32) -> Vec<Stroke> {
        let (depths, width) = (&self.depths, self.width);
        let deep = &self.pixels[self.pixels.partition_point(|pixel| depths[*pixel] < least_depth)..];
        let mut mask = vec![0; depths.len()];
        deep.iter().for_each(|pixel| mask[*pixel] = 1);
        thin(&mut mask, deep, depths, width);
        let point = |pixel: usize| Vec3::new((pixel % width) as f32, (pixel / width) as f32, depths[pixel]);
        let mut strokes = Vec::new();
        for pixel in deep.iter().copied().filter(|pixel| mask[*pixel] != 0) {
            let ring = neighbours(pixel, width);
            let is_ink = |at: usize| mask[ring[at]] != 0;
            // A diagonal step counts only where there is no way round by two straight ones.
            let is_linked = |at: &usize| is_ink(*at) && (at.is_multiple_of(2) || !(is_ink(at - 1) || is_ink(at + 1)));
            // Each link is made from one of its two ends. A web joins them up.
            let link = |at: usize| Stroke { ends: [pixel, ring[at]], points: vec![point(pixel), point(ring[at])] };
            strokes.extend((2..6).filter(is_linked).map(link));
        }
        strokes
    }
}
