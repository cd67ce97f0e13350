//! Finds the jumps, the holes and the steps in a model's road.

use glam::{FloatExt, Vec3, Vec3Swizzles};

use super::ModelRoad;
use crate::sim::track::{Jump, Track};

const STEP_M: f32 = 0.25;
const LANES: usize = 5;
/// A wheel does not notice a lower step.
const LOWEST_STEP_M: f32 = 0.12;
/// A step down of more than this was meant.
const LOWEST_DROP_M: f32 = 0.5;
/// A break in the whole road is a jump from this length on.
const SHORTEST_JUMP_M: f32 = 3.0;
/// Flaws that are nearer than this along the road are reported as one.
const APART_M: f32 = 15.0;
const MOST_REPORTED: usize = 50;

impl ModelRoad {
    /// Each break in the whole road.
    pub(crate) fn jumps(&self, track: &Track) -> Vec<Jump> {
        let height = |distance: f32| {
            [0.0, -1.5, 1.5].into_iter().find_map(|lateral| {
                let point = track.at(distance).point(lateral);
                let top = self.floor.top(point.xz(), point.y - 2.5..point.y + 2.0);
                top.filter(|(_, tag)| Self::is_road(*tag)).map(|(height, _)| height)
            })
        };
        let is_broken = |metres: &usize| height(*metres as f32).is_none();
        let broken: Vec<_> = (0..track.built_length() as usize).filter(is_broken).collect();
        let jump = |run: &[usize]| {
            let (lip, gap) = (run[0] as f32 - 1.0, run.len() as f32 + 1.0);
            let (top, before, station) = (height(lip)?, height(lip - 2.0)?, track.at(lip));
            (gap > SHORTEST_JUMP_M).then_some(Jump {
                lip,
                gap,
                height: top - station.centre.y,
                slope: (top - before) / 2.0 - station.slope,
            })
        };
        broken.chunk_by(|a, b| a + 1 == *b).filter_map(jump).collect()
    }
    /// Each one's place, and what to do about it.
    pub(crate) fn flaws(&self, track: &Track) -> Vec<(Vec3, String)> {
        let (mut found, mut reported_at) = (Vec::new(), f32::MIN);
        // How far the mesh was above our own idea of the road, in each lane.
        let mut before = [None::<f32>; LANES];
        let end_m = if track.is_open { 6.0 } else { 0.0 };
        for step in 0..((track.built_length() - 2.0 * end_m) / STEP_M) as usize {
            let station = track.at(end_m + step as f32 * STEP_M);
            if track.jumps.iter().any(|jump| {
                (-SHORTEST_JUMP_M..jump.gap + SHORTEST_JUMP_M).contains(&track.ahead(jump.lip, station.distance))
            }) {
                before = [None; LANES];
                continue;
            }
            let [left, right] = station.half_width.map(|half| (0.85 * half - 1.0).max(0.0));
            for (lane, before) in before.iter_mut().enumerate() {
                let point = station.point((-left).lerp(right, lane as f32 / (LANES - 1) as f32));
                let above =
                    self.floor.top(point.xz(), point.y - 2.5..point.y + 2.0).map(|(height, _)| height - point.y);
                let flaw = match (std::mem::replace(before, above), above) {
                    (_, None) => Some("the road has a hole; fill it in the model".into()),
                    (Some(before), Some(above))
                        if (above - before).abs() > LOWEST_STEP_M && before - above < LOWEST_DROP_M =>
                    {
                        Some(format!(
                            "the road has a step of {:.0} cm; level it in the model",
                            100.0 * (above - before).abs()
                        ))
                    }
                    _ => None,
                };
                if let Some(flaw) = flaw
                    && station.distance - std::mem::replace(&mut reported_at, station.distance) > APART_M
                {
                    found.push((point, flaw));
                }
            }
        }
        found.truncate(MOST_REPORTED);
        found
    }
}
