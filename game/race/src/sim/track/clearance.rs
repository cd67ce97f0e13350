//! Keeps the road from folding over itself, and finds where it must be a bridge.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use glam::{IVec2, Vec2, Vec3Swizzles};
use rustc_hash::FxHasher;

use super::{Cover, HEADROOM_M, SHELL_M, Station, TUNNEL_HEIGHT_M, TrackError, WALL_THICKNESS_M};

const CELL_M: f32 = 24.0;
/// Bounds the cost of comparing neighbours, for a road that is one great knot.
const MAX_STATIONS_IN_CELL: usize = 30 * 17;
/// Metres by which an edge may come in for each metre along the road, so that a wall has no step in it.
const TAPER: f32 = 0.3;
const LEAST_REACH_M: f32 = 0.3;
/// Roads that differ in height by more than this pass over each other.
const SAME_LEVEL_M: f32 = HEADROOM_M - 1.5;

/// Finds stations by their place on the map.
pub struct StationMap(HashMap<IVec2, Vec<u32>, BuildHasherDefault<FxHasher>>);

fn cell(position: Vec2) -> IVec2 {
    (position / CELL_M).floor().as_ivec2()
}

impl StationMap {
    pub fn new(stations: &[Station]) -> Self {
        let mut cells: HashMap<_, Vec<_>, _> = HashMap::default();
        for (index, station) in stations.iter().enumerate() {
            cells.entry(cell(station.centre.xz())).or_default().push(index as u32);
        }
        Self(cells)
    }

    /// Every station within `radius`, and some beyond it.
    pub fn near(&self, position: Vec2, radius: f32) -> impl Iterator<Item = usize> {
        let (low, high) = (cell(position - radius), cell(position + radius));
        let cells = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| IVec2::new(x, y)));
        cells.filter_map(|cell| self.0.get(&cell)).flatten().map(|index| *index as usize)
    }
}

/// Whether two stations belong to one bend, and not to two passes of the road.
pub fn same_stretch(a: &Station, b: &Station, length: f32) -> bool {
    let apart = (a.distance - b.distance).abs();
    apart.min(length - apart) < 2.0 * (a.widest() + b.widest()) + 20.0
}

/// Whether one station is a bridge over another. Over a deep tunnel, the land carries the road.
pub fn spans(upper: &Station, lower: &Station) -> bool {
    let rise = upper.centre.y - lower.centre.y;
    let is_buried = lower.cover == Cover::Tunnel && rise > TUNNEL_HEIGHT_M + 2.0 * SHELL_M;
    let is_over = upper.centre.xz().distance(lower.centre.xz()) < upper.widest() + lower.widest() + 4.0;
    rise > SAME_LEVEL_M && is_over && !is_buried
}

/// Pulls each edge in to where it is still nearer its own station than any other, and marks bridges.
pub fn fit(stations: &mut [Station], map: &StationMap, length: f32) -> Result<(), TrackError> {
    // Twisted stations lie four times as close.
    let quarters = |cell: &[u32]| {
        cell.iter().map(|index| if stations[*index as usize].twist.is_some() { 1 } else { 4 }).sum::<usize>()
    };
    if map.0.values().any(|cell| quarters(cell) > 4 * MAX_STATIONS_IN_CELL) {
        return Err(TrackError::TooManyCrossings);
    }
    let mut limits = vec![[f32::MAX; 2]; stations.len()];
    for index in 0..stations.len() {
        let station = stations[index];
        if station.twist.is_some() {
            continue;
        }
        let (centre, right) = (station.centre.xz(), station.heading.perp());
        for other in map.near(centre, 2.0 * station.widest() + 6.0).filter(|other| *other != index) {
            let other = stations[other];
            let offset = other.centre.xz() - centre;
            let rise = station.centre.y - other.centre.y;
            let is_own_bend = same_stretch(&station, &other, length);
            if is_own_bend && other.twist.is_some() {
                continue;
            }
            if !is_own_bend && rise.abs() > SAME_LEVEL_M {
                stations[index].is_bridge |= spans(&station, &other);
                continue;
            }
            // The radius of the circle that touches the centre line here and passes through the other station.
            let across = offset.dot(right);
            let side = usize::from(across > 0.0);
            if across.abs() > 1e-3 && offset.length_squared() > 1.0 {
                let room = 0.96 * offset.length_squared() / (2.0 * across.abs()) - WALL_THICKNESS_M;
                // Another pass of the road takes only run-off. If that is not enough, it is the designer's to mend.
                let least = if is_own_bend { LEAST_REACH_M } else { station.half_width[side] };
                limits[index][side] = limits[index][side].min(room.max(least));
            }
        }
    }

    let count = stations.len();
    let forward = (0..2 * count).map(|i| (i % count, (i + 1) % count));
    for (from, to) in forward.clone().chain(forward.rev().map(|(a, b)| (b, a))) {
        let step = TAPER * stations[from].centre.distance(stations[to].centre);
        limits[to] = [0, 1].map(|side| limits[to][side].min(limits[from][side] + step));
    }
    for (station, limit) in stations.iter_mut().zip(limits) {
        station.reach = [0, 1].map(|side| station.reach[side].min(limit[side]));
        station.half_width = [0, 1].map(|side| station.half_width[side].min(limit[side]));
    }
    Ok(())
}
