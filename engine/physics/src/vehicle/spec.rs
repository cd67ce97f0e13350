//! The mechanical parts of a vehicle, as a designer sets them.

use glam::Vec3;

use super::ffi::{MAX_GEARS, MAX_TORQUE_POINTS};
use hairpin_tuning::{Axis, Curve, Kind};
use hairpin_tuning::{choice, tunable};

tunable! {
    /// The body's weight and size.
    pub struct Chassis {
        /// A heavier car accelerates less and wins collisions.
        mass_kg: f32 = 1200.0 => Kind::number(300.0, 6000.0),
        /// Distance between the axles, or between a cushion's ends. Longer is calmer.
        wheelbase_m: f32 = 2.6 => Kind::number(1.6, 4.0),
        /// How far the body reaches beyond each axle.
        overhang_m: f32 = 0.8 => Kind::number(0.4, 1.4),
        /// Width over the wheels.
        width_m: f32 = 1.9 => Kind::number(1.3, 2.8),
        /// Height of the roof.
        height_m: f32 = 1.2 => Kind::number(0.9, 2.2),
        /// Height of the centre of mass. Higher leans and dives more.
        centre_of_mass_height_m: f32 = 0.42 => Kind::number(0.2, 0.8),
        /// Share of the weight on the front axle.
        front_weight_share: f32 = 0.5 => Kind::number(0.35, 0.65),
        /// Reluctance to start and stop turning, against a solid box of this size.
        yaw_inertia_scale: f32 = 0.9 => Kind::number(0.5, 2.0),
        /// Toughness: mass that counts only when the car hits another car or a prop.
        collision_mass_kg: f32 = 0.0 => Kind::number(0.0, 6000.0),
    }
}

tunable! {
    /// Where the power comes from.
    pub struct Engine {
        /// Torque at the top of the torque curve.
        peak_torque_nm: f32 = 480.0 => Kind::number(50.0, 2500.0),
        /// Share of the peak torque against share of the highest revs.
        torque_curve: Curve = Curve::new([[0.0, 0.7], [0.35, 0.92], [0.65, 1.0], [0.9, 0.92], [1.0, 0.78]])
            => Kind::curve(Axis::new("revs", 0.0, 1.0), Axis::new("torque", 0.0, 1.0), MAX_TORQUE_POINTS),
        /// Lowest revs.
        idle_rpm: f32 = 1000.0 => Kind::number(500.0, 2500.0),
        /// Highest revs. With the top gear, they cap the speed.
        max_rpm: f32 = 7500.0 => Kind::number(4000.0, 14000.0),
        /// A heavy flywheel revs up slowly.
        inertia_kgm2: f32 = 0.25 => Kind::number(0.1, 2.0),
        /// Torque that slows the car off the throttle, at the highest revs.
        braking_torque_nm: f32 = 90.0 => Kind::number(0.0, 400.0),
    }
}

choice! {
    /// Which wheels the engine turns.
    pub enum Drive { Front = "front", Rear = "rear", All = "all" }
}

tunable! {
    /// The clutch, automatic gearbox and differential.
    pub struct Gearbox {
        /// Which wheels are driven.
        drive: Drive = Drive::All => Drive::kind(),
        /// With all-wheel drive, the share of the torque that goes to the front.
        front_torque_share: f32 = 0.4 => Kind::number(0.1, 0.9),
        /// Forward gears, spread evenly from first to top.
        gears: u32 = 5 => Kind::integer(2, MAX_GEARS as i64),
        /// Engine turns for each wheel turn in first gear. Higher pulls away harder.
        first_ratio: f32 = 11.0 => Kind::number(6.0, 20.0),
        /// Engine turns for each wheel turn in top gear. Lower allows more speed.
        top_ratio: f32 = 3.9 => Kind::number(1.5, 6.0),
        /// Engine turns for each wheel turn in reverse.
        reverse_ratio: f32 = 16.0 => Kind::number(6.0, 30.0),
        /// Share of the highest revs at which it shifts up.
        shift_up_share: f32 = 0.95 => Kind::number(0.6, 0.98),
        /// Time without drive during a shift.
        shift_time_s: f32 = 0.08 => Kind::number(0.0, 0.6),
        /// Torque that the clutch passes for each radian per second of slip.
        clutch_strength_nms: f32 = 40.0 => Kind::number(5.0, 100.0),
        /// How many times faster one wheel of a driven axle may turn than the other.
        limited_slip_ratio: f32 = 1.4 => Kind::number(1.02, 4.0),
    }
}

tunable! {
    /// The foot brake and the handbrake.
    pub struct Brakes {
        /// Torque of all four brakes together.
        torque_nm: f32 = 7500.0 => Kind::number(500.0, 40000.0),
        /// Share of the braking done by the front wheels.
        front_share: f32 = 0.6 => Kind::number(0.3, 0.9),
        /// Share of a tyre's grip that the brake may use. Above 1 the wheels can lock.
        anti_lock_share: f32 = 0.9 => Kind::number(0.4, 1.5),
        /// Torque of the handbrake on each rear wheel.
        handbrake_torque_nm: f32 = 3500.0 => Kind::number(0.0, 15000.0),
    }
}

tunable! {
    /// How the stick turns the front wheels.
    pub struct Steering {
        /// Wheel angle at full stick against speed.
        angle_by_speed: Curve = Curve::new([[0.0, 36.0], [10.0, 24.0], [20.0, 12.5], [32.0, 8.0], [50.0, 5.5], [90.0, 4.0]])
            => Kind::curve(Axis::new("m/s", 0.0, 100.0), Axis::new("deg", 1.0, 50.0), 12),
        /// Time from straight ahead to full stick.
        response_time_s: f32 = 0.1 => Kind::number(0.02, 0.6),
    }
}

tunable! {
    /// Springs, dampers and anti-roll bars. They follow the mass, so a heavier car rides the same.
    pub struct Suspension {
        /// How fast the body bounces. Higher is stiffer.
        frequency_hz: f32 = 2.2 => Kind::number(1.0, 3.5),
        /// 1 settles without a bounce.
        damping_ratio: f32 = 0.65 => Kind::number(0.15, 1.1),
        /// How far a wheel can rise from rest.
        travel_m: f32 = 0.16 => Kind::number(0.06, 0.35),
        /// Stiffness of the front anti-roll bar, against the springs'.
        front_anti_roll: f32 = 0.4 => Kind::number(0.0, 1.5),
        /// Stiffness of the rear anti-roll bar, against the springs'.
        rear_anti_roll: f32 = 0.3 => Kind::number(0.0, 1.5),
        /// Share of a real car's lean and dive. Low values keep a grippy car from rolling over.
        lean_share: f32 = 0.45 => Kind::number(0.0, 1.0),
    }
}

tunable! {
    /// The wheels and their grip.
    pub struct Tyres {
        /// Larger wheels raise the gearing.
        radius_m: f32 = 0.35 => Kind::number(0.22, 0.7),
        /// Wider wheels stand closer together under the body.
        width_m: f32 = 0.3 => Kind::number(0.15, 0.55),
        /// Reluctance of one wheel to spin up or lock.
        inertia_kgm2: f32 = 2.2 => Kind::number(1.0, 10.0),
        /// Friction of the front tyres: the sideways acceleration that they can hold, in g.
        front_grip: f32 = 1.6 => Kind::number(0.3, 3.5),
        /// Friction of the rear tyres. More than the front's keeps the tail in line.
        rear_grip: f32 = 1.75 => Kind::number(0.3, 3.5),
        /// Share of the grip left to a locked or spinning tyre.
        sliding_grip_share: f32 = 0.85 => Kind::number(0.3, 1.0),
        /// Slip angle at which a front tyre gives all its grip. Smaller turns in more sharply.
        front_peak_slip_deg: f32 = 8.0 => Kind::number(3.0, 20.0),
        /// Slip angle at which a rear tyre gives all its grip. Larger lets the tail swing.
        rear_peak_slip_deg: f32 = 6.5 => Kind::number(3.0, 20.0),
        /// Wheelspin at which a tyre gives all its grip, as a share of the speed.
        peak_spin_share: f32 = 0.3 => Kind::number(0.1, 0.6),
    }
}

tunable! {
    /// What the air does to the car.
    pub struct Aerodynamics {
        /// Drag coefficient times frontal area.
        drag_area_m2: f32 = 1.2 => Kind::number(0.1, 5.0),
        /// Downforce coefficient times area. It adds grip in fast corners.
        downforce_area_m2: f32 = 1.6 => Kind::number(0.0, 8.0),
    }
}

tunable! {
    /// Everything that the physics needs to know of a vehicle.
    ///
    /// The body's origin is on the ground midway between the axles, with +Z forward, +Y up and +X left.
    pub struct VehicleSpec {
        /// The body's weight and size.
        chassis: Chassis,
        /// Where the power comes from.
        engine: Engine,
        /// The clutch, gearbox and differential.
        gearbox: Gearbox,
        /// The foot brake and the handbrake.
        brakes: Brakes,
        /// How the stick turns the front wheels.
        steering: Steering,
        /// Springs, dampers and anti-roll bars.
        suspension: Suspension,
        /// The wheels and their grip.
        tyres: Tyres,
        /// Drag and downforce.
        aerodynamics: Aerodynamics,
    }
}

const AIR_DENSITY: f32 = 1.2;

impl Chassis {
    /// Length from bumper to bumper, in metres.
    pub fn length_m(&self) -> f32 {
        self.wheelbase_m + 2.0 * self.overhang_m
    }

    /// The centre of mass in the body's frame.
    pub fn centre_of_mass(&self) -> Vec3 {
        Vec3::new(0.0, self.centre_of_mass_height_m, (self.front_weight_share - 0.5) * self.wheelbase_m)
    }

    /// Moments of inertia about the body's axes, in kg m².
    pub fn inertia(&self) -> Vec3 {
        let [x, y, z] = [self.width_m, self.height_m, self.length_m()].map(|side| side * side * self.mass_kg / 12.0);
        // Twice a box's roll inertia keeps stiff dampers stable at 120 Hz.
        Vec3::new(y + z, (x + z) * self.yaw_inertia_scale, 2.0 * (x + y))
    }
}

impl Gearbox {
    /// Engine turns for each wheel turn in a forward gear, counted from 1.
    pub fn ratio(&self, gear: u32) -> f32 {
        let along = gear.saturating_sub(1) as f32 / (self.gears.max(2) - 1) as f32;
        self.first_ratio * (self.top_ratio / self.first_ratio).powf(along)
    }

    /// Share of the engine's torque that reaches the front axle.
    pub(crate) fn front_share(&self) -> f32 {
        match self.drive {
            Drive::Front => 1.0,
            Drive::Rear => 0.0,
            Drive::All => self.front_torque_share,
        }
    }
}

impl Aerodynamics {
    /// Drag in newtons at a speed in m/s.
    pub fn drag(&self, speed: f32) -> f32 {
        0.5 * AIR_DENSITY * self.drag_area_m2 * speed * speed
    }

    /// Downforce in newtons at a speed in m/s.
    pub fn downforce(&self, speed: f32) -> f32 {
        0.5 * AIR_DENSITY * self.downforce_area_m2 * speed * speed
    }
}

impl VehicleSpec {
    /// A wheel's centre at rest, in the body's frame. The order is front left, front right, rear left, rear right.
    pub fn wheel_centre(&self, wheel: usize) -> Vec3 {
        let side = if wheel.is_multiple_of(2) { 0.5 } else { -0.5 };
        let axle = if wheel < 2 { 0.5 } else { -0.5 };
        Vec3::new(
            side * (self.chassis.width_m - self.tyres.width_m),
            self.tyres.radius_m,
            axle * self.chassis.wheelbase_m,
        )
    }

    /// The corners of the body's collider, in the body's frame.
    ///
    /// It rides above the suspension's travel, with a raised nose for ramps and cut corners that slide past seams.
    pub fn hull(&self) -> Vec<Vec3> {
        let x = self.chassis.width_m / 2.0;
        let z = self.chassis.length_m() / 2.0;
        let floor = self.suspension.travel_m + 0.08;
        let roof = self.chassis.height_m;
        let waist = roof.min(0.95) - 0.05;
        let quarter = [
            Vec3::new(x, floor, self.chassis.wheelbase_m / 2.0),
            Vec3::new(x, waist, z - 0.35),
            Vec3::new(x, floor + 0.12, z - 0.35),
            Vec3::new(x - 0.3, floor + 0.15, z),
            Vec3::new(x - 0.3, waist, z),
            Vec3::new(x * 0.6, roof, z * 0.35),
        ];
        let mirrors = [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0), Vec3::new(1.0, 1.0, -1.0), Vec3::new(-1.0, 1.0, -1.0)];
        mirrors.iter().flat_map(|mirror| quarter.map(|corner| corner * *mirror)).collect()
    }
}
