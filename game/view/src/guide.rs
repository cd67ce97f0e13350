//! Draws the guide line on the road ahead of a player.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use hairpin_engine::render::{Sprite, SpritePlace};

use hairpin_content::job::Job;
use hairpin_race::sim::ai::{GuideLine, GuidePoint};
use hairpin_race::sim::race::{Car, RaceState};
use hairpin_race::sim::track::Track;
use hairpin_race::sim::{Settings, Vehicle};

/// What the line asks for at one place. Each has a shape of its own, as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineCue {
    Go,
    Brake,
    AirBrake,
}

/// The corners of the right half of a mark, as metres across and along.
type HalfMark = [(f32, f32); 4];

impl LineCue {
    fn at(point: &GuidePoint, car: &Car) -> Self {
        if car.speed() - point.speed > TOO_FAST_MPS {
            Self::Brake
        } else if point.uses_air_brake {
            Self::AirBrake
        } else {
            Self::Go
        }
    }

    /// An arrow, a wide bar across the line, or a rail on each side of it.
    fn mark(self) -> (HalfMark, Vec3) {
        match self {
            Self::Go => ([(0.0, 1.6), (0.0, 0.3), (0.6, 0.4), (0.6, -0.9)], Vec3::new(0.35, 1.1, 0.55)),
            Self::Brake => ([(0.0, 0.7), (0.0, -0.7), (1.6, 0.7), (1.6, -0.7)], Vec3::new(1.5, 0.16, 0.03)),
            Self::AirBrake => ([(0.6, 1.3), (1.1, 1.3), (0.6, -1.3), (1.1, -1.3)], Vec3::new(0.05, 0.5, 1.6)),
        }
    }
}

/// A prompt comes this long before the place that it is for.
const NOTICE_S: f32 = 0.55;
const SHOWN_S: f32 = 3.0;
const LEAST_SHOWN_M: f32 = 60.0;
/// The line asks for the brake where the car is this much too fast.
const TOO_FAST_MPS: f32 = 1.0;

/// One player's line. It is worked out beside the game, so an edit does not wait for it.
#[derive(Default)]
pub struct Guide {
    line: Option<GuideLine>,
    coming: Job<GuideLine>,
    /// What the newest line is worked out from.
    basis: Option<(Arc<Track>, Arc<Vehicle>, Arc<Settings>)>,
}

impl Guide {
    fn follow_edits(&mut self, race: &RaceState, car: &Car) {
        if let Some(line) = self.coming.poll() {
            self.line = Some(line);
        }
        let setup = race.setup();
        let is_current = self.basis.as_ref().is_some_and(|(track, vehicle, settings)| {
            Arc::ptr_eq(track, &setup.track) && *vehicle == car.entrant.vehicle && *settings == setup.settings
        });
        if !is_current && !self.coming.is_running() {
            let basis = (Arc::clone(&setup.track), Arc::clone(&car.entrant.vehicle), Arc::clone(&setup.settings));
            let (track, vehicle, mut settings) = self.basis.insert(basis).clone();
            // As in a lesson that allows none.
            if car.entrant.air_brake == hairpin_race::sim::ai::AirBrakeUse::Never {
                Arc::make_mut(&mut settings).ai_driving.min_air_brake_angle_deg = f32::MAX;
            }
            self.coming = Job::queue(move |_| GuideLine::new(track, &vehicle, &settings));
        }
    }

    /// What is about to be due.
    pub fn cue(&mut self, race: &RaceState, car: &Car) -> Option<LineCue> {
        self.follow_edits(race, car);
        let cues: Vec<_> = self
            .line
            .as_ref()?
            .ahead_of(race, car, car.speed() * NOTICE_S)
            .map(|point| LineCue::at(point, car))
            .collect();
        [LineCue::Brake, LineCue::AirBrake, LineCue::Go].into_iter().find(|cue| cues.contains(cue))
    }

    /// A row of marks on the road ahead.
    pub fn add(&mut self, race: &RaceState, car: &Car, sprites: &mut Vec<Sprite>) {
        self.follow_edits(race, car);
        let Some(line) = &self.line else { return };
        let shown_m = (car.speed() * SHOWN_S).max(LEAST_SHOWN_M);
        let position = car.state.motion.pose.position;
        for point in line.ahead_of(race, car, shown_m) {
            let (half, light) = LineCue::at(point, car).mark();
            let away = point.pose.position.distance(position);
            let opacity = ((away - 3.0) / 5.0).min((shown_m - away) / 20.0).clamp(0.0, 0.9);
            for side in [-1.0, 1.0] {
                let corners = half.map(|(across, along)| point.pose.point(Vec3::new(side * across, 0.06, along)));
                let colour = Vec4::from((light, opacity));
                sprites.push(Sprite { place: SpritePlace::Ribbon(corners), colour, is_light: false });
            }
        }
    }
}
