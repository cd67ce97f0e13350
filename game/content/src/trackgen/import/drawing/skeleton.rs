//! Thins a mark to the lines down its middle.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use image::{GrayImage, Luma};
use imageproc::distance_transform::euclidean_squared_distance_transform;
use imageproc::region_labelling::{Connectivity, connected_components};

use super::ink::Mark;

/// A line from one end or junction to another. Each point is a pixel's x and y, and half the mark's thickness there.
#[derive(Clone)]
pub struct Stroke {
    pub ends: [usize; 2],
    pub points: Vec<Vec3>,
}

impl Stroke {
    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].xy().distance(pair[1].xy())).sum()
    }

    pub fn half_thickness(&self) -> f32 {
        self.points.iter().map(|point| point.z).sum::<f32>() / self.points.len() as f32
    }

    pub fn middle(&self) -> Vec2 {
        self.points[self.points.len() / 2].xy()
    }

    pub fn reverse(&mut self) {
        self.ends.reverse();
        self.points.reverse();
    }
}

/// Fills the holes that are too small to be inside a lap: a dry patch, or the eye of a letter that touches the line.
fn without_pinholes(mark: &Mark) -> GrayImage {
    let holes = connected_components(&mark.mask, Connectivity::Four, Luma([1]));
    let mut areas = vec![0_u32; holes.iter().max().map_or(0, |last| *last as usize + 1)];
    holes.iter().for_each(|label| areas[*label as usize] += 1);
    let outside = holes[(0, 0)][0];
    let is_filled =
        |label: u32| label == 0 || (label != outside && (areas[label as usize] as f32) < (mark.span / 100.0).powi(2));
    GrayImage::from_fn(holes.width(), holes.height(), |x, y| Luma([u8::from(is_filled(holes[(x, y)][0]))]))
}

/// The eight neighbours of a pixel in a picture of this width, clockwise from the one above.
fn neighbours(pixel: usize, width: usize) -> [usize; 8] {
    let (up, down) = (pixel - width, pixel + width);
    [up, up + 1, pixel + 1, down + 1, down, down - 1, pixel - 1, up - 1]
}

/// Takes away the outermost pixels first, and keeps any that joins others or ends a line.
fn thin(mask: &mut [u8], depths: &[f64], width: usize) {
    let mut pixels: Vec<_> = (0..mask.len()).filter(|pixel| mask[*pixel] != 0).collect();
    pixels.sort_by(|a, b| depths[*a].total_cmp(&depths[*b]));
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
    let layers = pixels.chunk_by(|a, b| depths[*a].sqrt().round() == depths[*b].sqrt().round());
    for layer in layers.chain([&pixels[..]]) {
        while [0, 4, 2, 6].map(|side| peel(mask, layer, side)).contains(&true) {}
    }
}

/// The middle lines of a mark. Their ends are numbered by their pixels.
pub fn strokes(mark: &Mark) -> Vec<Stroke> {
    let mut mask = without_pinholes(mark);
    let width = mask.width() as usize;
    let paper = GrayImage::from_fn(mask.width(), mask.height(), |x, y| Luma([1 - mask[(x, y)][0]]));
    let depths = euclidean_squared_distance_transform(&paper).into_raw();
    thin(&mut mask, &depths, width);
    let mask = mask.into_raw();
    // A diagonal step counts only where there is no way round by two straight ones.
    let links = |pixel: usize| {
        let ring = neighbours(pixel, width);
        let is_ink = |at: usize| mask[ring[at % 8]] != 0;
        let is_linked = |at: &usize| is_ink(*at) && (at.is_multiple_of(2) || !(is_ink(at - 1) || is_ink(at + 1)));
        (0..8).filter(is_linked).map(|at| ring[at]).collect::<Vec<_>>()
    };
    let point = |pixel: usize| {
        (mark.origin + Vec2::new((pixel % width) as f32, (pixel / width) as f32))
            .extend(depths[pixel].sqrt() as f32 - 0.25)
    };
    let pixels = || (0..mask.len()).filter(|pixel| mask[*pixel] != 0);
    let mut nodes: BTreeSet<_> = pixels().filter(|pixel| links(*pixel).len() != 2).collect();
    // A plain ring has no junction to start from.
    nodes.extend(pixels().next());
    let (mut strokes, mut walked) = (Vec::new(), BTreeSet::new());
    for (node, first) in nodes.iter().flat_map(|node| links(*node).into_iter().map(|first| (*node, first))) {
        if walked.contains(&(node, first)) {
            continue;
        }
        let (mut from, mut at, mut points) = (node, first, vec![point(node), point(first)]);
        while !nodes.contains(&at)
            && let Some(next) = links(at).into_iter().find(|next| *next != from)
        {
            (from, at) = (at, next);
            points.push(point(at));
        }
        walked.insert((at, from));
        strokes.push(Stroke { ends: [node, at], points });
    }
    strokes
}
