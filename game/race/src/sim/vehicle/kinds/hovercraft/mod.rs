//! A hovercraft: a body on a cushion of air, pushed by two thrusters that swivel to steer.
//!
//! The thrusters swing the nose in until its fins balance them. The skirt, which is then sliding sideways, turns the path.

mod forces;

use glam::FloatExt;
use hairpin_physics::{ForceModel, GRAVITY, VehicleState};
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

use super::{Bend, Boost, Dynamics, Hold};
use crate::sim::Vehicle;
use crate::sim::surfaces::{SurfaceFeel, SurfaceSpec};

tunable! {
    /// The air that it rides on.
    pub struct Cushion {
        /// How fast the body bobs. Higher is stiffer.
        frequency_hz: f32 = 2.0 => Kind::number(1.2, 3.5),
        /// 1 settles without a bounce.
        damping_ratio: f32 = 0.6 => Kind::number(0.2, 1.1),
        /// How hard it clings to ground that falls away.
        suction_mps2: f32 = 7.0 => Kind::number(0.0, 20.0),
        /// How far it ignores what it is over. At 1, water, sand, ice and oil are all as tarmac.
        skim_share: f32 = 0.95 => Kind::number(0.0, 1.0),
        /// Multiplies a tornado's pull.
        wind_scale: f32 = 1.7 => Kind::number(0.0, 4.0),
    }
}

tunable! {
    /// The two fans at the tail.
    pub struct Thrusters {
        /// The push of each, at a standstill.
        thrust_n: f32 = 5600.0 => Kind::number(1000.0, 30_000.0),
        /// The speed at which they push no more. Above it, the air holds it back.
        top_speed_mps: f32 = 66.0 => Kind::number(20.0, 120.0),
        /// Time from idle to full thrust.
        spool_time_s: f32 = 0.2 => Kind::number(0.02, 2.0),
        /// Share of the thrust that it has in reverse.
        reverse_share: f32 = 0.5 => Kind::number(0.2, 1.0),
        /// How far they turn at full steering. Further swings the nose harder, and leaves less to push with.
        swivel_deg: f32 = 30.0 => Kind::number(10.0, 70.0),
        /// Time from straight ahead to full steering.
        swivel_time_s: f32 = 0.1 => Kind::number(0.02, 0.6),
        /// Multiplies the swing that they give. They steer with the throttle off too.
        rudder_scale: f32 = 2.8 => Kind::number(0.5, 6.0),
        /// The fastest that it can spin.
        max_spin_radps: f32 = 2.4 => Kind::number(0.8, 6.0),
    }
}

tunable! {
    /// The skirt and the fins, which turn a slide into a turn.
    pub struct Skirt {
        /// The slide at which the fins balance full steering.
        slide_deg: f32 = 28.0 => Kind::number(8.0, 55.0),
        /// How the nose settles into a slide. Below 1, it swings past first.
        swing_damping_ratio: f32 = 0.85 => Kind::number(0.3, 1.5),
        /// The sideways pull in that slide.
        side_hold_mps2: f32 = 13.0 => Kind::number(3.0, 30.0),
        /// Share of the speed that a slide would scrub off, and does.
        scrub_share: f32 = 0.25 => Kind::number(0.0, 1.0),
        /// How hard it slows with the throttle off, as the skirt settles.
        coasting_mps2: f32 = 5.5 => Kind::number(2.0, 15.0),
        /// How much harder it slows when the brake drags the skirt.
        braking_mps2: f32 = 9.0 => Kind::number(2.0, 25.0),
    }
}

/// The strongest swing and the quickest spring that a step of 1/120 s can bear.
const MAX_SWING_RADPS2: f32 = 60.0;
/// How strongly a driver steers ahead of a slide that has yet to build, or to fade.
const LEAD: f32 = 2.5;
/// A car's path answers about this late.
const CAR_LAG_S: f32 = 0.17;
/// Slower than this, it turns on the spot more than it slides.
const CRAWL_MPS: f32 = 5.0;

/// The acceleration from full thrust.
fn thrust(vehicle: &Vehicle, speed: f32) -> f32 {
    let thrusters = &vehicle.thrusters;
    2.0 * thrusters.thrust_n / vehicle.chassis.mass_kg * (1.0 - (speed / thrusters.top_speed_mps).powi(2)).max(0.0)
}

/// The yaw acceleration from full steering.
fn swing(vehicle: &Vehicle) -> f32 {
    let Vehicle { thrusters, chassis, .. } = vehicle;
    let arm = 0.45 * chassis.length_m() + chassis.centre_of_mass().z;
    let sideways = 2.0 * thrusters.thrust_n * thrusters.swivel_deg.to_radians().sin();
    (sideways * arm * thrusters.rudder_scale / chassis.inertia().y).min(MAX_SWING_RADPS2)
}

/// The natural frequency of the nose's swing, in radians a second.
fn swing_rate(vehicle: &Vehicle) -> f32 {
    (swing(vehicle) / vehicle.skirt.slide_deg.to_radians()).sqrt()
}

pub struct Hovercraft;

impl Dynamics for Hovercraft {
    fn fields(&self) -> &'static [&'static str] {
        &[
            "description",
            "class",
            "chassis",
            "cushion",
            "thrusters",
            "skirt",
            "air_brake.side_force_mps2",
            "air_brake.drag_per_s",
            "air_brake.ramp_in_s",
            "air_brake.ramp_out_s",
            "air_brake.full_effect_speed_mps",
            "kick",
            "slipstream",
            "assists.air_levelling_per_s",
            "looks.hull",
            "looks.fans",
            "looks.colour",
            "looks.keeps_colour",
            "looks.second_colour",
            "looks.livery",
            "looks.wing",
            "looks.model",
            "looks.model_takes_hints",
            "looks.model_turn_deg",
            "looks.model_scale",
            "looks.model_left_m",
            "looks.model_up_m",
            "looks.model_forward_m",
            "sound",
        ]
    }

    fn force_model(&self, vehicle: &Vehicle) -> Option<Box<dyn ForceModel>> {
        Some(Box::new(forces::Hovering::new(vehicle)))
    }

    fn has_tyres(&self) -> bool {
        false
    }

    fn feel(&self, vehicle: &Vehicle, surface: &SurfaceSpec) -> SurfaceFeel {
        let skim = vehicle.cushion.skim_share * surface.skim_share;
        let felt = 1.0 - skim;
        SurfaceFeel {
            grip: surface.grip.lerp(1.0, skim),
            drag_per_s: surface.drag_per_s * felt,
            bumps_m: surface.bumps_m * felt,
        }
    }

    fn wind_scale(&self, vehicle: &Vehicle) -> f32 {
        vehicle.cushion.wind_scale
    }

    fn hold(&self, vehicle: &Vehicle) -> Hold {
        Hold { friction: vehicle.skirt.side_hold_mps2 / GRAVITY, downforce: 0.0, sliding_share: 1.0 }
    }

    fn acceleration(&self, vehicle: &Vehicle, speed: f32, _: f32) -> f32 {
        thrust(vehicle, speed)
    }

    fn braking(&self, vehicle: &Vehicle, hold: f32) -> f32 {
        vehicle.skirt.braking_mps2 * hold / vehicle.skirt.side_hold_mps2
    }

    fn drag(&self, vehicle: &Vehicle, _: f32) -> f32 {
        vehicle.skirt.coasting_mps2
    }

    fn stick(&self, vehicle: &Vehicle, bend: &Bend, state: Option<&VehicleState>) -> Option<f32> {
        let Vehicle { skirt, air_brake, .. } = vehicle;
        let (speed, slide) = (bend.speed.max(CRAWL_MPS), skirt.slide_deg.to_radians());
        let by_slide = skirt.side_hold_mps2 * bend.grip + 0.5 * thrust(vehicle, speed) * slide.sin();
        let by_flaps = air_brake.side_force_mps2 * air_brake.bite(speed) * bend.flaps;
        let spin_on_the_spot = swing(vehicle) / (2.0 * skirt.swing_damping_ratio * swing_rate(vehicle));
        let by_spin = bend.curvature * speed / (spin_on_the_spot * (1.0 + (speed / 12.0).powi(4)));
        let by_hold = bend.curvature * speed * speed / (by_slide + by_flaps);
        let steady = if by_spin.abs() > by_hold.abs() { by_spin } else { by_hold };
        let Some(VehicleState { motion, .. }) = state else { return Some(steady) };
        let built = motion.slide_angle() / slide;
        let swinging = (motion.yaw_rate() - built * (by_slide + by_flaps) / speed) / (slide * swing_rate(vehicle));
        let correction = LEAD * (steady.clamp(-1.0, 1.0) - built) - swinging;
        let sliding = (bend.speed / CRAWL_MPS - 1.0).clamp(0.0, 1.0);
        Some(steady + correction * sliding * by_slide / (by_slide + by_flaps))
    }

    fn extra_lag_s(&self, vehicle: &Vehicle) -> f32 {
        let lag = 2.0 * vehicle.skirt.swing_damping_ratio / swing_rate(vehicle) + vehicle.thrusters.swivel_time_s / 2.0;
        (lag - CAR_LAG_S).clamp(0.0, 1.0)
    }

    fn boost(&self, vehicle: &mut Vehicle, Boost { speed, power, grip }: Boost) {
        // A car with less power is slower on the straights too.
        vehicle.thrusters.top_speed_mps *= speed * power.min(1.0).cbrt();
        vehicle.thrusters.thrust_n *= power;
        vehicle.thrusters.rudder_scale /= power;
        vehicle.skirt.side_hold_mps2 *= grip;
    }
}
