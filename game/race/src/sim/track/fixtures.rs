//! Boost strips, moving obstacles and barriers that break.

use std::f32::consts::TAU;

use glam::Vec3;
use hairpin_physics::Pose;
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

use super::definition::{coordinate, height};
use super::{Place, Track};

/// A mover turns back this far from a wall, so that it cannot crush a car against it.
const CRUSH_ROOM_M: f32 = 2.6;
/// A strip pushes a slower car as hard as one at this speed.
const SLOWEST_BOOSTED_MPS: f32 = 12.0;
/// It pushes a car whose middle is this near its edge.
const STRIP_MARGIN_M: f32 = 0.7;

tunable! {
    /// A strip along the road that speeds a car up.
    pub struct Strip {
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
        /// Along the road.
        length_m: f32 = 14.0 => Kind::number(4.0, 100.0),
        /// Across the road.
        width_m: f32 = 4.0 => Kind::number(1.5, 30.0),
        /// The speed that a car gains from one end to the other.
        gain_mps: f32 = 8.0 => Kind::number(0.0, 30.0),
    }
}

tunable! {
    /// A heavy post that sweeps from side to side of the road.
    pub struct Mover {
        /// Across the map. It sweeps about this place.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
        /// Its size.
        radius_m: f32 = 1.0 => Kind::number(0.4, 4.0),
        /// How far it goes to each side, where the walls leave room.
        sweep_m: f32 = 5.0 => Kind::number(0.0, 30.0),
        /// The time there and back.
        period_s: f32 = 7.0 => Kind::number(2.0, 60.0),
        /// How far into its sweep it is at the start of the race.
        offset_s: f32 = 0.0 => Kind::number(0.0, 60.0),
    }
}

tunable! {
    /// A row of panels across the road. The first car through breaks it, and pays for that in speed.
    pub struct Barrier {
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
        /// What each panel weighs. More costs more speed.
        panel_kg: f32 = 60.0 => Kind::number(5.0, 1000.0),
    }
}

impl Mover {
    pub const HEIGHT_M: f32 = 2.4;

    pub fn hull(&self) -> Vec<Vec3> {
        let corner = |side: usize| Vec3::X.rotate_y(TAU * side as f32 / 12.0) * self.radius_m;
        (0..12).flat_map(|side| [-0.3, Self::HEIGHT_M].map(|y| corner(side).with_y(y))).collect()
    }
}

impl Track {
    /// The acceleration that any strip gives a car.
    pub fn boost(&self, place: &Place, position: Vec3, velocity: Vec3) -> Vec3 {
        for (strip, at) in self.layout.strips.iter().zip(&self.strips) {
            if self.ahead(at.distance, place.distance).abs() > 5.0 * strip.length_m {
                continue;
            }
            let (road, middle) = self.road_of(at);
            let car = road.walk(middle.station, position);
            let is_on_it = road.ahead(middle.distance, car.distance).abs() < strip.length_m / 2.0
                && (car.lateral - middle.lateral).abs() < strip.width_m / 2.0 + STRIP_MARGIN_M
                && (car.height - road.stations[car.station].lift).abs() < 1.0;
            let station = &road.stations[car.station];
            let speed = station.flat(velocity).dot(station.heading);
            if is_on_it && speed > 0.5 {
                return station.forward() * strip.gain_mps * speed.max(SLOWEST_BOOSTED_MPS) / strip.length_m;
            }
        }
        Vec3::ZERO
    }

    /// A mover's lateral offset at a time. That follows from the time alone, so nothing need store it.
    pub(crate) fn mover_lateral(&self, index: usize, time: f64) -> f32 {
        let (mover, place) = (&self.layout.movers[index], &self.movers[index]);
        let [left, right] =
            self.last_station(place).reach.map(|reach| (reach - mover.radius_m - CRUSH_ROOM_M).max(0.0));
        let [from, to] = [-mover.sweep_m, mover.sweep_m].map(|sweep| (place.lateral + sweep).clamp(-left, right));
        let turns = ((time + f64::from(mover.offset_s)) / f64::from(mover.period_s)).fract() as f32;
        from.midpoint(to) + (to - from) / 2.0 * (turns * TAU).sin()
    }

    pub fn mover_pose(&self, index: usize, time: f64) -> Pose {
        self.station_of(&self.movers[index]).pose(self.mover_lateral(index, time))
    }
}
