//! The props, movers and stopped cars that a driver's rays have found.

use glam::Vec3;
use hairpin_physics::Layer;
use serde::{Deserialize, Serialize};

use super::DriverContext;
use super::rays::Ray;
use crate::sim::race::Car;

/// A car slower than this is found by the rays. A driver keeps track of moving traffic without them.
const STOPPED_MPS: f32 = 5.0;
/// Something that no ray has hit for this long is forgotten.
const REMEMBERED_S: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Thing {
    /// By its index.
    Prop(usize),
    /// By its index.
    Mover(usize),
    /// By its id.
    Car(u32),
}

/// Each thing, and when it was last seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sightings(Vec<(Thing, f64)>);

pub fn is_stopped(car: &Car) -> bool {
    car.state.motion.velocity.length_squared() < STOPPED_MPS * STOPPED_MPS
}

impl Sightings {
    /// Notes what some rays hit.
    pub fn take_in(&mut self, context: &DriverContext, rays: &[Ray]) {
        let now = context.race.time();
        self.0.retain(|(_, seen)| now - seen < REMEMBERED_S);
        for thing in rays.iter().filter_map(|ray| thing_at(context, ray.hit?, ray.to)) {
            self.note(thing, now);
        }
    }

    pub fn note(&mut self, thing: Thing, now: f64) {
        self.0.retain(|(known, _)| *known != thing);
        self.0.push((thing, now));
    }

    pub fn has(&self, thing: Thing) -> bool {
        self.0.iter().any(|(known, _)| *known == thing)
    }
}

/// What it is that a ray has hit at `point`.
fn thing_at(context: &DriverContext, layer: Layer, point: Vec3) -> Option<Thing> {
    fn nearest(things: impl Iterator<Item = (Thing, Vec3)>, point: Vec3) -> Option<Thing> {
        things
            .min_by(|a, b| a.1.distance_squared(point).total_cmp(&b.1.distance_squared(point)))
            .map(|(thing, _)| thing)
    }
    let race = context.race;
    match layer {
        Layer::Prop => {
            let track = &race.setup().track;
            let props = race.props().iter().enumerate().map(|(index, prop)| (Thing::Prop(index), prop.pose.position));
            let mover = |index: usize| (Thing::Mover(index), track.mover_pose(index, race.mover_time()).position);
            nearest(props.chain((0..track.movers.len()).map(mover)), point)
        }
        Layer::Vehicle => {
            let others = race.cars().iter().filter(|car| car.id != context.car.id);
            nearest(others.map(|car| (Thing::Car(car.id), car.state.motion.pose.position)), point)
        }
        _ => None,
    }
}
