//! Cones and crates, which scatter when hit.

use glam::{Quat, Vec3};
use hairpin_engine::physics::Pose;
use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;

use crate::sim::track::{Place, Prop, PropKind, Track};

/// A prop this far below the road has fallen out of the world.
const LOST_BELOW_M: f32 = 200.0;

tunable! {
    /// What props weigh. A track can scale each one.
    pub struct PropMasses {
        /// The mass of a cone.
        cone_kg: f32 = 4.0 => Kind::number(0.5, 500.0),
        /// The mass of a crate.
        crate_kg: f32 = 30.0 => Kind::number(0.5, 2000.0),
    }
}

impl PropMasses {
    pub(crate) fn mass_kg(&self, kind: PropKind) -> f32 {
        match kind {
            PropKind::Cone => self.cone_kg,
            PropKind::Crate => self.crate_kg,
        }
    }
}

/// A cone or a crate as it is now.
#[derive(Clone)]
pub struct LooseProp {
    /// Which of the layout's props it is.
    pub(crate) index: usize,
    pub(crate) kind: PropKind,
    pub pose: Pose,
    /// The pose a tick earlier, for drawing between ticks.
    pub(crate) previous: Pose,
    pub(crate) place: Place,
}

impl LooseProp {
    /// A track's props, where the designer put them.
    pub(super) fn all_of(track: &Track) -> Vec<Self> {
        track.layout.props.iter().enumerate().map(|(index, prop)| Self::new(track, index, prop)).collect()
    }

    fn new(track: &Track, index: usize, prop: &Prop) -> Self {
        let position = track.settle(prop.position());
        let place = track.locate(position);
        let tilt = if place.outside < 0.0 {
            Quat::from_rotation_arc(Vec3::Y, track.at(place.distance).up())
        } else {
            Quat::IDENTITY
        };
        let pose = Pose { position, rotation: tilt * Quat::from_rotation_y(prop.heading_deg.to_radians()) };
        Self { index, kind: prop.kind, pose, previous: pose, place }
    }

    /// One that is about to be given a saved pose.
    pub(super) fn at(track: &Track, index: usize, place: Place) -> Self {
        Self { index, kind: track.layout.props[index].kind, pose: Pose::default(), previous: Pose::default(), place }
    }

    pub(super) fn move_to(&mut self, pose: Pose, track: &Track) {
        self.previous = self.pose;
        self.pose = pose;
        if self.pose != self.previous {
            self.place = track.follow(&self.place, pose.position);
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        self.place.height <= -LOST_BELOW_M
    }
}
