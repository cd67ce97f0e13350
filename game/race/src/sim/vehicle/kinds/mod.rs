//! The seam between a vehicle's kind and the rest of the simulation.

mod car;
mod hovercraft;

use hairpin_physics::{BodyId, ForceModel, VehicleState, World};
use hairpin_tuning::choice;
pub use hovercraft::{Cushion, Skirt, Thrusters};

use crate::sim::Vehicle;
use crate::sim::surfaces::{SurfaceFeel, SurfaceSpec};

choice! {
    /// What carries and drives a vehicle.
    pub enum VehicleKind { Car = "car", Hovercraft = "hovercraft" }
}

/// How hard a vehicle can corner.
pub struct Hold {
    /// The sideways acceleration on a surface of grip 1, in g.
    pub friction: f32,
    /// Downforce in m/s² for each (m/s)².
    pub downforce: f32,
    /// Multiplies the friction on the air brake.
    pub sliding_share: f32,
}

/// A path that a driver wants.
pub struct Bend {
    pub curvature: f32,
    pub speed: f32,
    pub grip: f32,
    /// How open the air brake is, from 0 to 1.
    pub flaps: f32,
}

/// Each multiplies what it names.
pub struct Boost {
    pub speed: f32,
    pub power: f32,
    pub grip: f32,
}

/// All that differs between kinds. Each method is given a vehicle of its own kind.
pub trait Dynamics {
    /// The fields of [`Vehicle`] that its file has.
    fn fields(&self) -> &'static [&'static str];

    /// What moves its body. With none, PhysX's tyres and drivetrain do.
    fn force_model(&self, vehicle: &Vehicle) -> Option<Box<dyn ForceModel>>;

    /// Whether the assists, held slides, skid marks, gears and a driver's feel for tyres apply to it.
    fn has_tyres(&self) -> bool;

    /// What a surface is to it.
    fn feel(&self, vehicle: &Vehicle, surface: &SurfaceSpec) -> SurfaceFeel;

    /// Multiplies a tornado's pull.
    fn wind_scale(&self, vehicle: &Vehicle) -> f32;

    fn hold(&self, vehicle: &Vehicle) -> Hold;

    /// A rough figure for full throttle, less the drag. `hold` is the sideways acceleration that is left.
    fn acceleration(&self, vehicle: &Vehicle, speed: f32, hold: f32) -> f32;

    /// The deceleration from its brakes alone.
    fn braking(&self, vehicle: &Vehicle, hold: f32) -> f32;

    /// The deceleration with both pedals off.
    fn drag(&self, vehicle: &Vehicle, speed: f32) -> f32;

    /// The steering that holds a bend, or with a `state` brings it onto one. `None` leaves that to a feel for tyres.
    fn stick(&self, vehicle: &Vehicle, bend: &Bend, state: Option<&VehicleState>) -> Option<f32>;

    /// How much later than a car's its path answers the steering.
    fn extra_lag_s(&self, vehicle: &Vehicle) -> f32;

    fn boost(&self, vehicle: &mut Vehicle, boost: Boost);
}

impl VehicleKind {
    pub fn dynamics(self) -> &'static dyn Dynamics {
        match self {
            Self::Car => &car::Car,
            Self::Hovercraft => &hovercraft::Hovercraft,
        }
    }
}

impl Vehicle {
    pub fn dynamics(&self) -> &'static dyn Dynamics {
        self.kind.dynamics()
    }

    /// What a surface is to this vehicle.
    pub fn feel(&self, surface: &SurfaceSpec) -> SurfaceFeel {
        self.dynamics().feel(self, surface)
    }

    /// Gives a body that was made from its [`spec`](Self::spec) whatever else moves it.
    pub fn fit_to(&self, world: &mut World, body: BodyId) {
        world.set_force_model(body, self.dynamics().force_model(self));
    }
}
