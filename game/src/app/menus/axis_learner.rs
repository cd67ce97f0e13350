//! Finds which axis a player means, where it rests and how far it goes, from one move and its release.

use std::collections::BTreeMap;

use hairpin_engine::input::RawInput;

/// An axis must move this far, of its range of 2, so that noise and a nudge pick nothing.
const LEAST_TRAVEL: f32 = 0.3;
/// It is let go once it is back within this share of its travel, and has been still for this long.
const NEAR_REST_SHARE: f32 = 0.35;
const STILL_S: f32 = 0.3;
const STILL_WITHIN: f32 = 0.02;
/// A stick or a wheel that rests this near its middle is taken to rest on it.
const MIDDLE: f32 = 0.12;

struct Path {
    start: f32,
    furthest: f32,
    still_at: f32,
    still_s: f32,
}

impl Path {
    fn travel(&self) -> f32 {
        (self.furthest - self.start).abs()
    }
}

#[derive(Debug, PartialEq)]
pub struct LearntAxis {
    pub axis: RawInput,
    pub rest: f32,
    pub full: f32,
}

#[derive(Default)]
pub struct AxisLearner(BTreeMap<RawInput, Path>);

impl AxisLearner {
    /// Takes in a frame of `seconds`, with where each of the device's inputs is.
    pub fn watch(&mut self, inputs: impl Iterator<Item = (RawInput, f32)>, seconds: f32) -> Option<LearntAxis> {
        for (axis, value) in inputs.filter(|(input, _)| matches!(input, RawInput::Axis(_))) {
            let path =
                self.0.entry(axis).or_insert(Path { start: value, furthest: value, still_at: value, still_s: 0.0 });
            if (value - path.start).abs() > path.travel() {
                path.furthest = value;
            }
            if (value - path.still_at).abs() > STILL_WITHIN {
                path.still_at = value;
                path.still_s = 0.0;
            } else {
                path.still_s += seconds;
            }
        }
        let (axis, path) = self.furthest_moved()?;
        let is_let_go = (path.still_at - path.start).abs() < NEAR_REST_SHARE * path.travel() && path.still_s >= STILL_S;
        let rest = if path.still_at.abs() < MIDDLE { 0.0 } else { path.still_at };
        is_let_go.then_some(LearntAxis { axis, rest, full: path.furthest })
    }

    fn furthest_moved(&self) -> Option<(RawInput, &Path)> {
        let moved = self.0.iter().filter(|(_, path)| path.travel() > LEAST_TRAVEL);
        moved.max_by(|a, b| a.1.travel().total_cmp(&b.1.travel())).map(|(axis, path)| (*axis, path))
    }

    /// Whether an axis has moved, and has yet to be let go.
    pub fn is_following(&self) -> bool {
        self.furthest_moved().is_some()
    }
}

#[test]
fn an_axis_is_learnt_once_it_has_been_moved_and_let_go() {
    let learn = |values: &[f32]| {
        let mut learner = AxisLearner::default();
        let frame = |value: f32| [(RawInput::Axis(1), 1.0 - value.abs() / 9.0), (RawInput::Axis(2), value)].into_iter();
        let learnt = values.iter().find_map(|value| learner.watch(frame(*value), 0.2))?;
        Some((learnt.axis, learnt.rest, learnt.full))
    };
    // A pedal that is first heard of part of the way down, and a wheel that comes back nearly to its middle.
    assert_eq!(learn(&[0.7, 0.0, -0.9, -0.9, -0.9, -0.9, 0.2, 1.0, 1.0, 1.0]), Some((RawInput::Axis(2), 1.0, -0.9)));
    assert_eq!(learn(&[0.0, 0.4, 0.05, 0.05, 0.05]), Some((RawInput::Axis(2), 0.0, 0.4)));
    assert_eq!([learn(&[1.0; 9]), learn(&[0.0, 0.1, 0.0, 0.0, 0.0]), learn(&[1.0, -1.0, -1.0, -1.0, -1.0])], [None; 3]);
}
