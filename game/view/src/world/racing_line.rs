//! Where tyres have worn the road: wide into a corner, and tight at its apex.

use hairpin_race::sim::track::Section;

/// Half the width of the worn band.
pub const WORN_M: f32 = 2.3;
/// A corner of this radius draws the line right to the edge.
const FULL_RADIUS_M: f32 = 170.0;

/// The line's lateral offset at each of a section's stations.
pub fn offsets(section: Section) -> Vec<f32> {
    let first = section.road.sections[section.index].start as isize;
    let offset = |(station, index): (&hairpin_race::sim::track::Station, isize)| {
        let mean_curvature = |stride: isize| {
            let weighted =
                |step: isize| section.road.station(index + step * stride).curvature * (6 - step.abs()) as f32;
            (-5..=5).map(weighted).sum::<f32>() / 36.0
        };
        let inward = ((1.7 * mean_curvature(2) - 1.4 * mean_curvature(7)) * FULL_RADIUS_M).tanh();
        let [left, right] = station.half_width;
        let room = ((left + right) / 2.0 - WORN_M - 0.4).max(0.0);
        // In coarse steps, so that an edit a long way off changes nothing.
        (((right - left) / 2.0 + inward * room) * 16.0).round() / 16.0
    };
    section.stations().zip(first..).map(offset).collect()
}
