//! Cones, crates, panels and loose scenery, which scatter when hit.

use glam::Vec3;
use hairpin_physics::Pose;

use crate::sim::Setup;
use crate::sim::track::{Look, Loose, Place, Track};

/// A prop this far below the road has fallen out of the world.
const LOST_BELOW_M: f32 = 200.0;

/// Something loose, as it is now.
#[derive(Clone)]
pub struct LooseProp {
    /// Which of the track's loose things it is.
    pub index: usize,
    pub pose: Pose,
    /// The pose a tick earlier, for drawing between ticks.
    pub previous: Pose,
    pub place: Place,
}

impl LooseProp {
    /// A track's loose things, where the designer put them.
    pub(super) fn all_of(track: &Track) -> Vec<Self> {
        let new = |(index, loose): (usize, &Loose)| Self {
            index,
            pose: loose.pose,
            previous: loose.pose,
            place: loose.place,
        };
        track.loose().iter().enumerate().map(new).collect()
    }

    /// One that is about to be given a saved pose.
    pub(super) fn at(index: usize, place: Place) -> Self {
        Self { index, pose: Pose::default(), previous: Pose::default(), place }
    }

    /// What it is.
    pub fn loose<'a>(&self, track: &'a Track) -> &'a Loose {
        &track.loose()[self.index]
    }

    pub fn mass_kg(&self, setup: &Setup) -> f32 {
        let loose = self.loose(&setup.track);
        match loose.look {
            Look::Prop(kind) => setup.settings.props.of(kind).mass_kg * loose.mass,
            Look::Panel | Look::Placed(_) => loose.mass,
        }
    }

    pub(super) fn hull(&self, setup: &Setup) -> Vec<Vec3> {
        let loose = self.loose(&setup.track);
        match loose.look {
            Look::Prop(kind) => setup.settings.props.of(kind).hull().into(),
            Look::Panel | Look::Placed(_) => loose.hull.clone(),
        }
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
