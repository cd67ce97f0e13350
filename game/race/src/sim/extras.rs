//! What a race may have on the road besides its track: things to pick up, and tornadoes.

use glam::{IVec2, Vec3, Vec3Swizzles};
use hairpin_physics::Motion;
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;
use serde::{Deserialize, Serialize};

use super::noise;
use super::settings::MAX_LAPS;
use super::track::{MAX_LENGTH_M, Place, Track};

/// A car takes a pickup whose middle is this near its own.
const PICKUP_REACH_M: f32 = 2.2;

tunable! {
    /// Something on the road that a player takes by driving through it.
    pub struct Pickup {
        /// Along the road from the first control point.
        distance_m: f32 = 0.0 => Kind::number(0.0, 2.0 * f64::from(MAX_LENGTH_M)),
        /// Right of the centre line.
        lateral_m: f32 = 0.0 => Kind::number(-30.0, 30.0),
        /// The lap on which it appears, counted from 0.
        from_lap: u32 = 0 => Kind::integer(0, MAX_LAPS.into()),
    }
}

tunable! {
    /// Tornadoes that wander along the road, against the traffic.
    pub struct Tornadoes {
        /// How many there are.
        count: u32 = 1 => Kind::integer(0, 8),
        /// How far the wind reaches.
        radius_m: f32 = 13.0 => Kind::number(3.0, 40.0),
        /// How hard the wind pushes a car round, at its strongest.
        wind_mps2: f32 = 26.0 => Kind::number(0.0, 60.0),
        /// How much of a car's weight it takes off the tyres, at its strongest.
        lift_share: f32 = 0.7 => Kind::number(0.0, 2.0),
        /// How fast it travels.
        speed_mps: f32 = 7.0 => Kind::number(0.0, 30.0),
    }
}

tunable! {
    /// What a race has on the road besides its track.
    pub struct Extras {
        /// Things to pick up.
        pickups: Vec<Pickup> = Vec::new() => Kind::list(Pickup::kind(), 0, 100_000),
        /// Tornadoes.
        tornadoes: Tornadoes = Tornadoes { count: 0, ..Tornadoes::default() } => Tornadoes::kind(),
        /// Moves the grid along the road. If it is moved back, the first lap is timed from the line.
        start_m: f32 = 0.0 => Kind::number(-f64::from(MAX_LENGTH_M), f64::from(MAX_LENGTH_M)),
    }
}

impl Pickup {
    pub fn position(&self, track: &Track) -> Vec3 {
        track.at(self.distance_m).point(self.lateral_m)
    }

    pub(super) fn is_reached_from(&self, place: &Place, track: &Track) -> bool {
        let apart = [track.ahead(place.distance, self.distance_m), self.lateral_m - place.lateral, place.height];
        place.route.is_none() && Vec3::from(apart).length() < PICKUP_REACH_M
    }
}

/// One tornado at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tornado {
    pub position: Vec3,
    pub place: Place,
}

impl Tornadoes {
    /// Where each is. That follows from the seed and the time alone, so a replay need not store it.
    pub(super) fn at(&self, track: &Track, seed: u64, seconds: f32) -> impl Iterator<Item = Tornado> {
        (0..self.count).map(move |index| {
            let dice = noise::white(IVec2::new(index as i32, 0), seed as u32);
            // It starts well clear of the grid.
            let share = 0.3 + 0.55 * (index as f32 + dice) / self.count as f32;
            let along = self.speed_mps * (seconds + 4.0 * (seconds * 0.3).sin());
            let station = if track.is_stage() {
                track.at(track.start + (share * track.lap_length - along).rem_euclid(track.lap_length))
            } else {
                track.at(track.start + share * track.length - along)
            };
            let sway = (seconds * 0.45 + dice * 6.0).sin();
            let lateral = sway * station.half_width[usize::from(sway > 0.0)];
            Tornado {
                position: station.centre + station.right * lateral,
                place: track.place_at(station.distance, lateral),
            }
        })
    }

    /// The acceleration that one gives a car.
    pub(super) fn wind(&self, tornado: &Tornado, car: &Motion) -> Vec3 {
        let offset = car.pose.position - tornado.position;
        let strength = (1.0 - offset.length_squared() / self.radius_m.powi(2)).max(0.0);
        let outward = offset.xz().normalize_or_zero();
        let round = (outward.perp() - outward * 0.4) * self.wind_mps2;
        Vec3::new(round.x, self.lift_share * hairpin_physics::GRAVITY, round.y) * strength
    }
}
