//! Fires cars at a track's walls and floor, and counts those that pass through.

use std::collections::HashMap;

use glam::{IVec2, Quat, Vec3, Vec3Swizzles};
use hairpin_physics::clock::TICK;
use hairpin_physics::{Layer, Motion, Pose};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::Serialize;

use super::race::{Event, Race};
use super::track::{Cover, Solid, Station, Track};
use super::{Setup, measure};

const FLIGHT_S: f32 = 0.6;
/// Faces are sorted into squares of this size, and each is in those within a tick's flight of it.
const SQUARE_M: f32 = 8.0;
const STEP_M: f32 = 3.0;
/// Launches are aimed at a junction, a gate or a tunnel from up to this far before it.
const RUN_UP_M: f32 = 15.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Outcome {
    pub launches: u32,
    /// Cars that passed through a wall or the floor.
    pub escapes: u32,
    /// Cars that left over a wall, or by a side without one.
    pub flew_over: u32,
    /// Those of `flew_over` that were back on the course within a few seconds.
    pub recovered: u32,
}

pub struct CrashTest {
    race: Race,
    random: Pcg32,
    /// The shapes that should stop a car. Escapes are judged against these, with no help from the physics.
    faces: HashMap<IVec2, Vec<[Vec3; 3]>>,
    gates: Vec<Solid>,
    /// Where there is a junction, a gate, a tunnel or a stunt, or on a route. Half of the launches are from these.
    special: Vec<Station>,
}

impl CrashTest {
    /// Uses the setup's track, its seed and its first vehicle.
    pub fn new(setup: &Setup) -> Self {
        let mut race = Race::new(measure::solo(setup, setup.roster[0].vehicle.clone(), u32::MAX));
        while !race.has_started() {
            race.step(&[]);
        }
        let track = &setup.track;
        let mut faces = HashMap::<_, Vec<_>>::new();
        for piece in track.pieces().iter().filter(|piece| piece.tag != Solid::LAND) {
            for face in faces_of(&piece.solid(track)) {
                let low = square(face[0].min(face[1]).min(face[2]) - STEP_M);
                let high = square(face[0].max(face[1]).max(face[2]) + STEP_M);
                for at in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| IVec2::new(x, z))) {
                    faces.entry(at).or_default().push(face);
                }
            }
        }
        let gates = (0..track.gates.len()).map(|gate| track.gate_solid(gate)).collect();
        Self { race, random: Pcg32::seed_from_u64(setup.seed), faces, gates, special: special_stations(track) }
    }

    /// Takes away the collider that a ray from the centre line meets, to show that the test can fail.
    pub fn remove_collider(&mut self, distance: f32, direction: Vec3) {
        let origin = self.race.setup().track.at(distance).point(0.0) + Vec3::Y;
        if let Some(hit) = self.race.world().cast_ray(origin, direction, 100.0, &[Layer::Wall, Layer::Ground]) {
            self.race.world_mut().remove(hit.body);
        }
    }

    pub fn run(&mut self, launches: u32, speed: f32) -> Outcome {
        let mut outcome = Outcome { launches, ..Outcome::default() };
        (0..launches).for_each(|_| self.launch(speed, &mut outcome));
        outcome
    }

    fn launch(&mut self, speed: f32, outcome: &mut Outcome) {
        let track = self.race.setup().track.clone();
        let station = if !self.special.is_empty() && self.random.random_bool(0.5) {
            self.special[self.random.random_range(0..self.special.len())]
        } else if track.is_stage() {
            track.at(self.random.random_range(5.0..track.built_length() - 5.0))
        } else {
            track.at(self.random.random_range(0.0..track.length))
        };
        let [left, right] = station.reach.map(|reach| (reach - 2.6).max(0.0));
        let spot = station.point(self.random.random_range(-left..=right));
        let heading = Quat::from_axis_angle(station.up(), self.random.random_range(0.0..std::f32::consts::TAU));
        // A third dive at the floor. The rest skim the road toward a wall, some of them sideways.
        let dives = self.random.random_bool(1.0 / 3.0);
        let dive = if dives { self.random.random_range(0.2..1.57_f32) } else { 0.0 };
        let direction = heading * station.forward() * dive.cos() - station.up() * dive.sin();
        let askew = Quat::from_axis_angle(station.up(), self.random.random_range(-1.0..1.0_f32).powi(3) * 3.1);
        let position = spot + station.up() * if dives { 2.8 } else { 0.05 };
        let pose = Pose::facing(position, askew * direction, station.up() + heading * station.forward() * dive);
        self.race.relocate(0, spot, 0.0);
        self.race.teleport(0, Motion { pose, velocity: direction * speed, spin: Vec3::ZERO });

        let vehicle = self.race.cars()[0].entrant.vehicle.clone();
        let core = Vec3::Y * (vehicle.chassis.height_m + vehicle.suspension.travel_m) / 2.0;
        let mut has_left = false;
        let mut ticks = 0;
        let patience = self.race.setup().settings.recovery.off_course_s + 1.0;
        while ticks as f32 * TICK < FLIGHT_S + if has_left { patience } else { 0.0 } {
            let from = self.race.cars()[0].state.motion.pose.point(core);

            self.race.step(&[]);
            ticks += 1;
            let reset = self
                .race
                .events()
                .iter()
                .find_map(|event| if let Event::Reset { from, .. } = event { Some(*from) } else { None });
            let car = &self.race.cars()[0];
            let to = reset.unwrap_or(car.state.motion.pose).point(core);
            if self.passes_through(from, to) {
                outcome.escapes += 1;
                return;
            }
            let is_back = reset.is_some() || !car.is_off_course();
            outcome.flew_over += u32::from(!has_left && !is_back);
            outcome.recovered += u32::from(has_left && is_back);
            if reset.is_some() || (has_left && is_back) {
                return;
            }
            has_left |= !is_back;
        }
    }

    /// Whether a path goes in through the solid side of any wall, floor, roof or shut gate.
    fn passes_through(&self, from: Vec3, to: Vec3) -> bool {
        let fixed = self.faces.get(&square(from)).into_iter().flatten().copied();
        let shut = self.race.shut_gates().flat_map(|gate| faces_of(&self.gates[gate]));
        fixed.chain(shut).any(|face| enters(face, from, to))
    }
}

fn square(position: Vec3) -> IVec2 {
    (position.xz() / SQUARE_M).floor().as_ivec2()
}

fn faces_of(solid: &Solid) -> impl Iterator<Item = [Vec3; 3]> {
    solid.triangles.iter().map(|corners| corners.map(|index| solid.corners[index as usize]))
}

fn special_stations(track: &Track) -> Vec<Station> {
    let is_special = |station: &&Station| {
        station.cover != Cover::Open || station.twist.is_some() || station.opening.iter().any(|by| *by > 0.0)
    };
    let of_routes = track.routes.iter().flat_map(|route| route.stations());
    let before_gates = track.gates.iter().flat_map(|gate| {
        let (road, place) = track.road_of(gate);
        (4..RUN_UP_M as u32).map(move |before| road.at(place.distance - before as f32))
    });
    track.stations.iter().filter(is_special).chain(of_routes).copied().chain(before_gates).collect()
}

fn enters([a, b, c]: [Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let normal = (b - a).cross(c - a);
    let (before, after) = (normal.dot(from - a), normal.dot(to - a));
    let point = || from.lerp(to, before / (before - after));
    before > 0.0
        && after <= 0.0
        && [(a, b), (b, c), (c, a)].iter().all(|(p, q)| (*q - *p).cross(point() - *p).dot(normal) >= 0.0)
}
