//! The road as a person pictures it: a rounded way through, and where the corners are.

use std::sync::Arc;

use glam::{FloatExt, Vec2, Vec3Swizzles};

use crate::sim::surfaces::Surface;
use crate::sim::track::{Track, curvature};

const SPACING_M: f32 = 10.0;
/// More would round off longer stretches than a person takes in at once.
const ROUNDING_PASSES: usize = 200;
const EDGE_MARGIN_M: f32 = 2.0;
/// A bend gentler than this is no corner.
const CORNER_RADIUS_M: f32 = 200.0;

#[derive(Clone, Copy)]
pub struct Spot {
    pub lateral: f32,
    /// The way's curvature, positive turning right.
    pub bend: f32,
    /// How far the road falls to the right, for each metre.
    pub camber: f32,
    pub surface: Surface,
    /// The corner that it is in, or the last one before it.
    pub corner: usize,
}

#[derive(Clone)]
pub struct Road {
    /// The lap by one way round.
    pub track: Arc<Track>,
    spots: Vec<Spot>,
    pub spacing: f32,
    /// The tightest bend of each corner.
    pub corners: Vec<f32>,
}

impl Road {
    /// The lap of a track by one of its routes, or by the main road.
    pub fn lap_by(track: &Arc<Track>, route: Option<usize>) -> &Arc<Track> {
        route.map_or(track, |route| &track.routes[route].road)
    }

    pub fn of(track: &Arc<Track>, route: Option<usize>, width_share: f32) -> Self {
        let track = Self::lap_by(track, route);
        let count = (track.length / SPACING_M).ceil() as usize;
        let spacing = track.length / count as f32;
        let stations: Vec<_> = (0..count).map(|index| track.at(index as f32 * spacing)).collect();
        let point = |laterals: &[f32], index: usize| stations[index % count].point(laterals[index % count]).xz();

        // They take a twisted road down its middle.
        let is_twisted = |index: usize| (0..5).any(|step| stations[(index + step - 2) % count].twist.is_some());
        let mut laterals = vec![0.0; count];
        for index in (0..ROUNDING_PASSES).flat_map(|_| count..2 * count).filter(|index| !is_twisted(*index)) {
            let [a, b, here, c, d] = [0, 1, 2, 3, 4].map(|step| point(&laterals, index + step - 2));
            let smooth = (4.0 * (b + c) - a - d) / 6.0;
            let station = &stations[index - count];
            let [left, right] = station.half_width.map(|half| (half - EDGE_MARGIN_M).max(0.0) * width_share);
            laterals[index - count] =
                (laterals[index - count] + (smooth - here).dot(station.right.xz())).clamp(-left, right);
        }

        let (mut spots, mut corners, mut last_side) = (Vec::new(), vec![0.0_f32], 0.0);
        for (index, station) in stations.iter().enumerate() {
            let [before, here, after] = [0, 1, 2].map(|step| point(&laterals, index + count + step - 1));
            let bend = if is_twisted(index + count) {
                track.unrolled_curvature(station.distance, spacing)
            } else {
                curvature(before, here, after)
            };
            let side = if bend.abs() * CORNER_RADIUS_M > 1.0 { bend.signum() } else { 0.0 };
            if side != 0.0 && side != last_side {
                corners.push(0.0);
            }
            last_side = side;
            let corner = corners.len() - 1;
            corners[corner] = corners[corner].max(bend.abs());
            let surface = track.layout.points[station.section].surface;
            let camber = -station.right.y * (1.0 - station.hold_share());
            spots.push(Spot { lateral: laterals[index], bend, camber, surface, corner });
        }
        Self { track: Arc::clone(track), spots, spacing, corners }
    }

    pub fn at(&self, distance: f32) -> Spot {
        let along = distance.rem_euclid(self.track.length) / self.spacing;
        let [from, to] = [0, 1].map(|step| self.spots[(along as usize + step) % self.spots.len()]);
        let share = along.fract();
        Spot { lateral: from.lateral.lerp(to.lateral, share), bend: from.bend.lerp(to.bend, share), ..from }
    }

    /// Where the way is on the map, or on the road as it is rolled out flat from some distance along it.
    pub fn point(&self, distance: f32, unrolled_from: Option<f32>) -> Vec2 {
        let lateral = self.at(distance).lateral;
        match unrolled_from {
            Some(from) => self.track.unrolled(from, distance, lateral),
            None => self.track.at(distance).point(lateral).xz(),
        }
    }
}
