//! Rigid bodies, ray casts and vehicles on PhysX, with the fixed step and the follow camera.
//!
//! Nothing here needs a window, a wall clock or a random source.
#![warn(missing_docs)]
#![allow(unsafe_code, reason = "this crate is the bridge to PhysX")]

mod actor;
pub mod camera;
mod clearance;
pub mod clock;
mod collider;
mod contacts;
mod floor;
mod ground;
mod pose;
mod query;
mod scene;
mod sdk;
mod tunnelling;
mod vehicle;
mod world;

pub use collider::Collider;
pub use contacts::Contact;
pub use floor::Floor;
pub use ground::{GroundHit, Overlays};
pub use pose::{Motion, Pose};
pub use query::Hit;
pub use vehicle::*;
pub use world::{BodyId, SavedBody, World};

/// The pull toward -Y, in m/s².
pub const GRAVITY: f32 = 9.81;

/// What a body is. Queries choose the layers that they see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    /// Fixed, and carries wheels.
    Ground,
    /// Fixed and slippery.
    Wall,
    /// Loose, and pushed around.
    Prop,
    /// A vehicle's body.
    Vehicle,
}

impl Layer {
    const ALL: [Layer; 4] = [Layer::Ground, Layer::Wall, Layer::Prop, Layer::Vehicle];

    fn bit(self) -> u32 {
        1 << self as u32
    }
}
