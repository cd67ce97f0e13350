//! One lap of one car, to race against.

use std::path::Path;

use hairpin_tuning::FileError;
use serde::{Deserialize, Serialize};

use super::container::{self, Container, Contents, END};
use super::poses::{CarPose, PosedCar};
use crate::sim::race::Car;
use crate::sim::track::Track;

const KIND: Contents = Contents { name: "ghost", version: 1 };

/// The poses of a lap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    moments: Vec<Moment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Moment {
    /// Since the lap began.
    seconds: f32,
    /// The furthest that the car had been, as a share of the lap.
    share: f32,
    pose: CarPose,
}

impl Ghost {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let ghost: Self = Container::load(path, KIND)?.unpack(0).map_err(|cause| FileError::new(path, cause))?;
        let is_in_order = ghost.moments.is_sorted_by(|a, b| a.seconds < b.seconds && a.share <= b.share);
        let is_finite = ghost.moments.iter().all(|moment| moment.seconds.abs() < 1e6 && moment.share.abs() < 2.0);
        if is_in_order && is_finite {
            Ok(ghost)
        } else {
            Err(FileError::new(path, "is damaged: its lap is out of order"))
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [KIND.heading().as_bytes(), &container::pack(self), &END].concat()
    }

    pub fn add(&mut self, seconds: f32, share: f32, car: &Car) {
        self.add_pose(seconds, share, CarPose::of(car));
    }

    pub fn add_pose(&mut self, seconds: f32, share: f32, pose: CarPose) {
        let (earlier, furthest) = self.moments.last().map_or((f32::MIN, -1.0), |last| (last.seconds, last.share));
        if seconds > earlier {
            self.moments.push(Moment { seconds, share: share.clamp(furthest, 1.5), pose });
        }
    }

    /// The two moments around the one where `key` is `wanted`, and the share of the way from the first.
    fn around(&self, wanted: f32, key: fn(&Moment) -> f32) -> Option<(&Moment, &Moment, f32)> {
        let next = self.moments.partition_point(|moment| key(moment) < wanted).max(1);
        let from = self.moments.get(next - 1)?;
        let to = self.moments.get(next)?;
        Some((from, to, ((wanted - key(from)) / (key(to) - key(from)).max(1e-9)).clamp(0.0, 1.0)))
    }

    /// The car, some seconds into the lap. `None` once it has finished.
    pub fn at(&self, seconds: f32) -> Option<PosedCar> {
        self.around(seconds, |moment| moment.seconds).map(|(from, to, share)| from.pose.toward(&to.pose, share))
    }

    pub fn lap_s(&self) -> Option<f32> {
        self.moments.last().map(|last| self.seconds_to(1.0).unwrap_or(last.seconds))
    }

    /// How far it usually is from the middle of a track, at the same share of the lap. `None` if it is no lap of that track.
    pub fn distance_from(&self, track: &Track) -> Option<f32> {
        const PLACES: usize = 40;
        const FURTHEST_M: f32 = 30.0;
        let distance = |place: usize| {
            let share = (place as f32 + 0.5) / PLACES as f32;
            let car = self.at(self.seconds_to(share)?)?;
            Some(car.state.motion.pose.position.distance(track.at(track.start + share * track.lap_length).centre))
        };
        let mut distances: Vec<_> = (0..PLACES).map(distance).collect::<Option<_>>()?;
        distances.sort_by(f32::total_cmp);
        // A part of the lap may go by a route.
        (distances[PLACES * 3 / 5] < FURTHEST_M).then_some(distances[PLACES / 2])
    }

    /// The seconds that it took to reach a share of the lap.
    pub fn seconds_to(&self, share: f32) -> Option<f32> {
        let (from, to, share) = self.around(share, |moment| moment.share)?;
        Some(from.seconds + (to.seconds - from.seconds) * share)
    }
}
