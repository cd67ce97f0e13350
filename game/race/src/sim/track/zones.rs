//! Named stretches of road for scripts, and the places that suit a zone or a row of boxes.

use hairpin_tuning::{Kind, tunable};

use super::definition::{coordinate, height};
use super::{Station, Track};

/// Nothing is proposed this near the start line, or a jump.
const KEEP_CLEAR_M: f32 = 60.0;
/// A spot is judged by the road from this far before it, to half as far beyond.
const APPROACH_M: f32 = 60.0;
const STEP_M: f32 = 10.0;

tunable! {
    /// A stretch of road that a script is told of when a car enters it.
    pub struct Zone {
        /// What scripts call it. Several zones may have one name.
        name: String = "zone".into() => Kind::Text,
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
        /// Along the road.
        length_m: f32 = 10.0 => Kind::number(4.0, 2000.0),
        /// Across the road.
        width_m: f32 = 120.0 => Kind::number(1.5, 120.0),
        /// Marks its start with a gate of light.
        shown: bool = false => Kind::Flag,
    }
}

impl Track {
    /// One station in each of `count` equal parts of the lap. Each is on the straightest road near the middle of its
    /// part, and if possible clear of the start and the jumps, and where no route leads round it.
    pub fn straight_spots(&self, count: usize) -> Vec<Station> {
        let part_m = self.lap_length / count.max(1) as f32;
        let cost = |distance: f32, middle: f32| {
            let approach = (-(APPROACH_M / STEP_M) as i32..=(APPROACH_M / STEP_M / 2.0) as i32).map(|step| step as f32);
            let bend: f32 = approach.map(|step| self.at(distance + step * STEP_M).curvature.abs() * STEP_M).sum();
            let mut marks = self.jumps.iter().map(|jump| jump.lip + jump.gap / 2.0).chain([self.start]);
            let is_crowded = marks.any(|mark| self.ahead(mark, distance).abs() < KEEP_CLEAR_M);
            let is_crowded = is_crowded || self.twisted_within(distance, -STEP_M..KEEP_CLEAR_M).is_some();
            let is_passed_by = (0..self.routes.len()).any(|route| self.within_span(route, distance).is_some());
            bend + (distance - middle).abs() / part_m + 10.0 * f32::from(is_crowded) + 20.0 * f32::from(is_passed_by)
        };
        let best_in = |part: usize| {
            let middle = self.start + (part as f32 + 0.5) * part_m;
            let options = (-12..=12).map(|step| middle + step as f32 / 26.0 * part_m);
            let best = options.map(|distance| (cost(distance, middle), distance)).min_by(|a, b| a.0.total_cmp(&b.0));
            self.at(best.map_or(middle, |(_, distance)| distance))
        };
        (0..count).map(best_in).collect()
    }

    /// Where item boxes would go, in rows about `spacing_m` apart: each as a station and a lateral offset.
    pub fn proposed_boxes(&self, spacing_m: f32) -> Vec<(Station, f32)> {
        const ACROSS_M: f32 = 3.4;
        const MOST_IN_A_ROW: usize = 6;
        let rows = (self.lap_length / spacing_m).round().max(1.0) as usize;
        let row = |station: Station| {
            let [left, right] = station.half_width;
            let count = (((left + right) / ACROSS_M) as usize).clamp(1, MOST_IN_A_ROW);
            (0..count).map(move |index| (station, (left + right) * (index as f32 + 0.5) / count as f32 - left))
        };
        self.straight_spots(rows).into_iter().flat_map(row).collect()
    }
}
