//! The shared view: one camera over every player, with north up as on the map.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use hairpin_engine::camera::Camera;
use hairpin_engine::clock::TICK;
use hairpin_engine::render::Focus;

use hairpin_race::sim::race::RaceState;
use hairpin_race::sim::track::Track;

/// A track that fits in this is shown whole. A car on it is still a dozen pixels long at 1280×720.
const SMALL_TRACK_M: Vec2 = vec2(380.0, 240.0);
/// What is kept in view round each car: some room, and the road that it is about to reach.
const ROOM_M: f32 = 30.0;
const AHEAD_S: f32 = 1.3;
const PITCH_RAD: f32 = 1.1;
const FIELD_OF_VIEW: f32 = 0.6;
/// It widens quickly, and closes in slowly.
const LAG_S: [f32; 2] = [0.25, 1.5];

/// The corners of a box in the world.
#[derive(Clone, Copy)]
struct Frame(Vec3, Vec3);

impl Frame {
    fn around(points: impl Iterator<Item = Vec3>, room: f32) -> Self {
        let (low, high) = points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
        let room = Vec3::new(room, 0.0, room);
        Self(low - room, high + room)
    }

    fn of_small(track: &Track) -> Option<Self> {
        let whole =
            Self::around(track.all_stations().step_by(4).flat_map(|station| [station.edge(0), station.edge(1)]), 3.0);
        (!track.is_endless() && (whole.1 - whole.0).xz().cmple(SMALL_TRACK_M).all()).then_some(whole)
    }

    fn wanted(race: &RaceState, cars: &[usize]) -> Self {
        let on_road = cars.iter().copied().filter(|car| !race.cars()[*car].is_retired());
        let leader = on_road.clone().next().is_none().then(|| race.standings()[0]);
        let motions = on_road.chain(leader).map(|car| race.cars()[car].state.motion);
        let points =
            motions.flat_map(|motion| [motion.pose.position, motion.pose.position + motion.velocity * AHEAD_S]);
        Self::of_small(&race.setup().track).unwrap_or_else(|| Self::around(points, ROOM_M))
    }
}

pub struct Overview {
    previous: Frame,
    current: Frame,
}

impl Overview {
    pub fn new(race: &RaceState, cars: &[usize]) -> Self {
        let frame = Frame::wanted(race, cars);
        Self { previous: frame, current: frame }
    }

    /// Call after every tick.
    pub fn step(&mut self, race: &RaceState, cars: &[usize]) {
        let (wanted, Frame(low, high)) = (Frame::wanted(race, cars), self.current);
        let [widening, closing] = LAG_S.map(|lag| Vec3::splat(TICK / lag));
        let eased =
            |now: Vec3, wanted: Vec3, is_wider| now + (wanted - now) * Vec3::select(is_wider, widening, closing);
        self.previous = self.current;
        self.current = Frame(eased(low, wanted.0, wanted.0.cmplt(low)), eased(high, wanted.1, wanted.1.cmpgt(high)));
    }

    pub fn focus(&self) -> Focus {
        let Frame(low, high) = self.current;
        Focus { centre: low.midpoint(high), radius: 0.6 * low.distance(high) }
    }

    /// For a picture that is `aspect` times as wide as it is high.
    pub fn camera(&self, blend: f32, aspect: f32) -> Camera {
        let (low, high) = (self.previous.0.lerp(self.current.0, blend), self.previous.1.lerp(self.current.1, blend));
        let (target, half) = (low.midpoint(high), (high - low) / 2.0);
        let (sin, cos) = PITCH_RAD.sin_cos();
        let slope = (FIELD_OF_VIEW / 2.0).tan();
        // The near edge is the widest in the picture, and the standings take some of the foot.
        let target = target + Vec3::Z * 0.07 * half.z;
        let to_fit = (half.x / aspect).max(1.04 * (half.z * sin + half.y * cos)) / slope;
        let distance = to_fit + half.z * cos + half.y * sin;
        Camera::new(target + Vec3::new(0.0, sin, cos) * distance, target, FIELD_OF_VIEW)
    }
}
