//! How a race looks at one instant, small enough to store.
//!
//! Replays and ghosts hold these structs field by field, so a change to one needs a new version of those formats.

use glam::{FloatExt, Quat, Vec3};
use hairpin_physics::{Layer, Motion, Pose, VehicleState, WheelState};
use serde::{Deserialize, Serialize};

use super::stored::StoredSurface;
use super::stored_rules::{StoredItems, StoredStandings};
use crate::sim::race::{Car, Event, RaceState};
use crate::sim::settings::MAX_LAPS;
use crate::sim::track::Solid;
use crate::sim::vehicle::handling::Moves;

/// Ticks from one stored instant to the next.
pub const POSE_EVERY: u64 = 4;
const COMPRESSION_RANGE_M: f32 = 0.5;
const SPEED_STEP_MPS: f32 = 0.01;
const IMPACT_LAYERS: [Layer; 4] = [Layer::Ground, Layer::Wall, Layer::Prop, Layer::Vehicle];

/// A value from -1 to 1 in one byte.
fn pack(value: f32) -> i8 {
    (value * 127.0).round() as i8
}

fn unpack(from: i8, to: i8, share: f32) -> f32 {
    f32::from(from).lerp(to.into(), share) / 127.0
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedPose {
    millimetres: [i32; 3],
    rotation: [i16; 4],
}

impl PackedPose {
    fn of(pose: &Pose) -> Self {
        Self {
            millimetres: (pose.position * 1000.0).round().as_ivec3().into(),
            rotation: pose.rotation.to_array().map(|part| (part * 32767.0) as i16),
        }
    }

    pub fn pose(&self) -> Pose {
        let rotation = glam::Vec4::from(self.rotation.map(f32::from)).normalize_or(glam::Vec4::W);
        Pose { position: glam::IVec3::from(self.millimetres).as_vec3() / 1000.0, rotation: Quat::from_vec4(rotation) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct WheelPose {
    compression: i8,
    slip_angle: i8,
    spin_slip: i8,
    /// `None` in the air.
    surface: Option<StoredSurface>,
}

/// One car at one instant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CarPose {
    pub(super) id: u32,
    pose: PackedPose,
    velocity: [i16; 3],
    /// Millionths of a lap beyond the start line.
    microlaps: i32,
    pub(super) position: u16,
    /// The tick of its last reset. Nothing is blended across one.
    pub(super) reset_tick: Option<u64>,
    rpm: u16,
    gear: i8,
    /// The steering, the front wheels' angle, the throttle, the brake and the air brake.
    levers: [i8; 5],
    wheels: [WheelPose; 4],
}

/// A car between two stored instants.
pub struct PosedCar {
    pub state: VehicleState,
    pub throttle: f32,
    pub braking: f32,
    pub air_brake: f32,
    /// What is under each wheel. A wheel in the air has tarmac.
    pub surfaces: [StoredSurface; 4],
    pub laps: f64,
}

impl CarPose {
    pub fn of(car: &Car) -> Self {
        let (state, handling) = (&car.state, &car.handling);
        let wheel = |index: usize| {
            let wheel = &state.wheels[index];
            WheelPose {
                compression: pack(wheel.compression / COMPRESSION_RANGE_M),
                slip_angle: pack(wheel.slip_angle),
                spin_slip: pack(wheel.spin_slip),
                surface: wheel.ground.is_some().then(|| car.surfaces[index].into()),
            }
        };
        let levers =
            [state.steer, state.wheels[0].steer_angle, car.controls.throttle, handling.braking, handling.air_brake];
        Self {
            id: car.id,
            pose: PackedPose::of(&state.motion.pose),
            velocity: state.motion.velocity.to_array().map(|speed| (speed / SPEED_STEP_MPS) as i16),
            microlaps: (car.progress.laps() * 1e6).round() as i32,
            position: car.position as u16,
            reset_tick: car.last_reset.map(|(tick, _)| tick),
            rpm: state.rpm as u16,
            gear: state.gear as i8,
            levers: levers.map(pack),
            wheels: std::array::from_fn(wheel),
        }
    }

    pub fn laps(&self) -> f64 {
        (f64::from(self.microlaps) / 1e6).clamp(-1.0, f64::from(MAX_LAPS) + 1.0)
    }

    /// The car a share of the way to `next`. Its wheels have no place on the road and no spin.
    pub fn toward(&self, next: &Self, share: f32) -> PosedCar {
        // No car drives this far between two instants. One that has was retired, and taken off the road.
        const LEAP_M: f32 = 1000.0;
        let has_leapt = self.pose.pose().position.distance(next.pose.pose().position) > LEAP_M;
        let next = if next.id == self.id && next.reset_tick == self.reset_tick && !has_leapt { next } else { self };
        let [steer, wheel_angle, throttle, braking, air_brake] =
            std::array::from_fn(|index| unpack(self.levers[index], next.levers[index], share));
        let wheel = |index: usize| {
            let (from, to) = (&self.wheels[index], &next.wheels[index]);
            WheelState {
                ground: from.surface.map(|_| Solid::ROAD),
                compression: unpack(from.compression, to.compression, share) * COMPRESSION_RANGE_M,
                steer_angle: if index < 2 { wheel_angle } else { 0.0 },
                slip_angle: unpack(from.slip_angle, to.slip_angle, share),
                spin_slip: unpack(from.spin_slip, to.spin_slip, share),
                ..WheelState::default()
            }
        };
        let [from, to] = [self, next].map(|pose| Vec3::from(pose.velocity.map(f32::from)) * SPEED_STEP_MPS);
        let state = VehicleState {
            motion: Motion {
                pose: self.pose.pose().blend(&next.pose.pose(), share),
                velocity: from.lerp(to, share),
                spin: Vec3::ZERO,
            },
            wheels: std::array::from_fn(wheel),
            steer,
            rpm: f32::from(self.rpm).lerp(next.rpm.into(), share),
            gear: self.gear.into(),
        };
        let [throttle, braking, air_brake] = [throttle, braking, air_brake].map(|lever| lever.max(0.0));
        let surfaces = self.wheels.map(|wheel| wheel.surface.unwrap_or_default());
        PosedCar { state, throttle, braking, air_brake, surfaces, laps: self.laps().lerp(next.laps(), share.into()) }
    }
}

/// An impact, for its sparks and its sound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedImpact {
    car: u16,
    layer: u8,
    millimetres: [i32; 3],
    speed: u16,
}

impl PackedImpact {
    pub fn of(event: &Event) -> Option<Self> {
        let Event::Impact { car, with, position, speed } = *event else { return None };
        Some(Self {
            car: car as u16,
            layer: IMPACT_LAYERS.iter().position(|layer| *layer == with)? as u8,
            millimetres: (position * 1000.0).as_ivec3().into(),
            speed: (speed / SPEED_STEP_MPS) as u16,
        })
    }

    pub fn event(&self, cars: usize) -> Option<Event> {
        Some(Event::Impact {
            car: Some(usize::from(self.car)).filter(|car| *car < cars)?,
            with: *IMPACT_LAYERS.get(usize::from(self.layer))?,
            position: glam::IVec3::from(self.millimetres).as_vec3() / 1000.0,
            speed: f32::from(self.speed) * SPEED_STEP_MPS,
        })
    }
}

/// A car's moves, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackedMoves([u8; 5]);

impl PackedMoves {
    pub fn of(car: &Car) -> Self {
        let Moves { charge, kick_s, slipstream, drift, power_loss } = car.handling.moves;
        Self([charge, kick_s, slipstream, drift, power_loss].map(|value| (value * 100.0) as u8))
    }

    pub fn moves(self) -> Moves {
        let [charge, kick_s, slipstream, drift, power_loss] = self.0.map(|value| f32::from(value) / 100.0);
        let [slipstream, drift, power_loss] = [slipstream, drift, power_loss].map(|share| share.min(1.0));
        Moves { charge: charge.min(2.0), kick_s, slipstream, drift, power_loss }
    }
}

/// A whole race at one instant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: u64,
    pub cars: Vec<CarPose>,
    pub props: Vec<PackedPose>,
    pub taken: Vec<u32>,
    /// The impacts since the instant before.
    pub impacts: Vec<PackedImpact>,
    /// Stored as an entry of their own, which version 1 lacks.
    #[serde(skip)]
    pub moves: Vec<PackedMoves>,
    /// The same, since version 3.
    #[serde(skip)]
    pub standings: StoredStandings,
    /// The same.
    #[serde(skip)]
    pub items: StoredItems,
}

impl Snapshot {
    pub fn of(race: &RaceState, impacts: Vec<PackedImpact>) -> Self {
        // One that has fallen out of the world keeps its place in the list.
        let lost = PackedPose::of(&Pose { position: Vec3::NEG_Y * 1e4, ..Pose::default() });
        let mut props = vec![lost; race.setup().track.loose().len()];
        for prop in race.props() {
            props[prop.index] = PackedPose::of(&prop.pose);
        }
        Self {
            tick: race.tick(),
            cars: race.cars().iter().map(CarPose::of).collect(),
            props,
            taken: race.extras.taken.iter().map(|(index, _)| *index).collect(),
            impacts,
            moves: Vec::new(),
            standings: StoredStandings::default(),
            items: StoredItems::default(),
        }
    }

    /// The instant at `tick`, a few ticks after this one, if each car kept the pace that it had since `before`.
    ///
    /// A race ends on the tick that its last car finishes, which is seldom one that has poses.
    pub fn carried_on(&self, before: &Self, tick: u64) -> Self {
        // So that a car which had just reached the line is not left short of it.
        const MARGIN_TICKS: f64 = 0.25;
        let share = ((tick - self.tick) as f64 + MARGIN_TICKS) / POSE_EVERY as f64;
        let onward = |from: i32, to: i32| (f64::from(to) + (f64::from(to) - f64::from(from)) * share) as i32;
        let mut next = Self { tick, impacts: Vec::new(), ..self.clone() };
        for (car, before) in next.cars.iter_mut().zip(&before.cars) {
            if car.id == before.id && car.reset_tick == before.reset_tick {
                car.microlaps = onward(before.microlaps, car.microlaps);
                let (from, to) = (before.pose.millimetres, car.pose.millimetres);
                car.pose.millimetres = [0, 1, 2].map(|axis| onward(from[axis], to[axis]));
            }
        }
        next
    }
}
