//! Draws the guide line on the road ahead of a player.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use hairpin_engine::render::{Sprite, SpritePlace};

use hairpin_content::job::Job;
use hairpin_race::sim::ai::GuideLine;
use hairpin_race::sim::race::{Car, RaceState};
use hairpin_race::sim::track::Track;
use hairpin_race::sim::{Settings, Vehicle};

const GO: Vec3 = Vec3::new(0.15, 0.9, 0.3);
const BRAKE: Vec3 = Vec3::new(1.4, 0.06, 0.03);
const AIR_BRAKE: Vec3 = Vec3::new(0.05, 0.65, 1.5);
const SHOWN_S: f32 = 3.0;
const LEAST_SHOWN_M: f32 = 60.0;
/// The line is wholly red where the car is this much too fast.
const TOO_FAST_MPS: f32 = 2.0;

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

    /// A row of arrows: red where the car would have to be slower than it is, and blue where the air brake is due.
    pub fn add(&mut self, race: &RaceState, car: &Car, sprites: &mut Vec<Sprite>) {
        self.follow_edits(race, car);
        let Some(line) = &self.line else { return };
        let shown_m = (car.speed() * SHOWN_S).max(LEAST_SHOWN_M);
        let position = car.state.motion.pose.position;
        for point in line.ahead_of(race, car, shown_m) {
            let too_fast = ((car.speed() - point.speed) / TOO_FAST_MPS).clamp(0.0, 1.0);
            let light = if point.uses_air_brake { AIR_BRAKE } else { GO }.lerp(BRAKE, too_fast);
            let away = point.pose.position.distance(position);
            let opacity = ((away - 3.0) / 5.0).min((shown_m - away) / 20.0).clamp(0.0, 0.9);
            for side in [-0.75, 0.75] {
                let corners = [(0.0, 1.6), (0.0, 0.3), (side, 0.4), (side, -0.9)];
                let corners = corners.map(|(across, along)| point.pose.point(Vec3::new(across, 0.06, along)));
                let colour = Vec4::from((light, opacity));
                sprites.push(Sprite { place: SpritePlace::Ribbon(corners), colour, is_light: false });
            }
        }
    }
}
