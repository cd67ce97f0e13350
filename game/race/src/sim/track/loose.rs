//! All that starts a race standing and can be knocked away: props, barriers' panels and loose scenery.

use std::collections::HashMap;

use glam::{Quat, Vec3};
use hairpin_physics::Pose;

use super::problems::Subject;
use super::{Barrier, Place, Prop, Solidity, Standing, Track};
use crate::sim::props::PropKind;
use crate::sim::props::Props;

/// More loose scenery than this is only for show, since each piece costs every tick and every replay.
pub(super) const MOST_LOOSE_SCENERY: usize = 500;
/// More loose things than this on one spot are left out, since each would touch every other at every tick.
pub(super) const MOST_IN_A_PILE: usize = 8;
pub const PANEL_SIZE_M: Vec3 = Vec3::new(1.9, 1.3, 0.35);

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Its kind in the settings gives it its hull, its size and its mass.
    Prop(PropKind),
    Panel,
    /// By its index in the layout's scenery.
    Placed(usize),
}

pub struct Loose {
    pub look: Look,
    pub hull: Vec<Vec3>,
    /// Half its width at the base, and its height.
    pub size: [f32; 2],
    /// For a prop, this multiplies the mass that the settings give its kind.
    pub mass: f32,
    pub pose: Pose,
    pub place: Place,
}

/// The loose things that take part in a race.
pub(super) struct LooseThings {
    kept: Vec<Loose>,
    /// The first that was left out of a pile, and where it is.
    first_buried: Option<(Subject, Vec3)>,
}

impl LooseThings {
    fn new(all: impl Iterator<Item = (Subject, Loose)>) -> Self {
        let mut things = Self { kept: Vec::new(), first_buried: None };
        let mut piles = HashMap::new();
        for (subject, thing) in all {
            // A spot is a cube of about the thing's own width, so a hundred cones may stand where one house would.
            let size_class = (2.0 * thing.size[0]).max(0.1).log2().floor() as i32;
            let spot = (thing.pose.position / (size_class as f32).exp2()).floor().as_ivec3();
            let pile: &mut usize = piles.entry((size_class, spot)).or_default();
            *pile += 1;
            if *pile <= MOST_IN_A_PILE {
                things.kept.push(thing);
            } else {
                things.first_buried.get_or_insert((subject, thing.pose.position));
            }
        }
        things
    }
}

fn box_hull([low, high]: [Vec3; 2]) -> Vec<Vec3> {
    (0..8)
        .map(|corner| Vec3::select(glam::BVec3::from([0, 1, 2].map(|axis| corner >> axis & 1 == 1)), high, low))
        .collect()
}

impl Track {
    pub fn loose(&self) -> &[Loose] {
        &self.loose_things().kept
    }

    pub(super) fn first_buried(&self) -> Option<(Subject, Vec3)> {
        self.loose_things().first_buried
    }

    fn loose_things(&self) -> &LooseThings {
        self.loose.get_or_init(|| {
            let props = self.layout.props.iter().enumerate();
            let props = props.map(|(index, prop)| (Subject::Item("props", index), self.loose_prop(prop)));
            let panels = self.layout.barriers.iter().enumerate().flat_map(|(index, barrier)| {
                self.panels(barrier).map(move |panel| (Subject::Item("barriers", index), panel))
            });
            let pieces = self.loose_scenery().map(|index| (Subject::Item("scenery", index), self.loose_piece(index)));
            LooseThings::new(props.chain(panels).chain(pieces))
        })
    }

    /// The indices of the placed pieces that can be knocked away.
    pub(crate) fn loose_scenery(&self) -> impl Iterator<Item = usize> {
        let scenery = &self.layout.scenery;
        (0..scenery.len()).filter(|index| scenery[*index].met_as() == Solidity::Loose).take(MOST_LOOSE_SCENERY)
    }

    /// The other placed pieces, with their indices.
    pub fn fixed_scenery(&self) -> impl Iterator<Item = (usize, &Standing)> {
        let loose: Vec<_> = self.loose_scenery().collect();
        self.standing().iter().enumerate().filter(move |(index, _)| loose.binary_search(index).is_err())
    }

    /// The pose of something that stands square on the road, or upright on the land.
    fn stand(&self, position: Vec3, turn_rad: f32) -> (Pose, Place) {
        let place = self.locate(position);
        let tilt = if place.outside < 0.0 {
            Quat::from_rotation_arc(Vec3::Y, self.station_of(&place).up())
        } else {
            Quat::IDENTITY
        };
        (Pose { position, rotation: tilt * Quat::from_rotation_y(turn_rad) }, place)
    }

    fn loose_prop(&self, prop: &Prop) -> Loose {
        let (pose, place) = self.stand(self.settle(prop.position()), prop.heading_deg.to_radians());
        // The track knows no settings, so piles are judged by the usual sizes.
        let usual = Props::default().of(prop.kind).into_owned();
        let (base, _, height) = usual.size();
        Loose {
            look: Look::Prop(prop.kind),
            hull: usual.hull().into(),
            size: [base, height],
            mass: prop.mass_scale,
            pose,
            place,
        }
    }

    fn panels(&self, barrier: &Barrier) -> impl Iterator<Item = Loose> {
        let middle = self.locate(barrier.position());
        let station = self.station_of(&middle);
        let [left, right] = station.reach;
        let pitch = PANEL_SIZE_M.x + 0.1;
        let count = ((left + right - 0.2) / pitch) as usize;
        let half = PANEL_SIZE_M.with_y(0.0) / 2.0;
        (0..count).map(move |index| {
            let pose = station.pose((right - left) / 2.0 + (index as f32 - (count - 1) as f32 / 2.0) * pitch);
            Loose {
                look: Look::Panel,
                hull: box_hull([-half, half.with_y(PANEL_SIZE_M.y)]),
                size: [half.x, PANEL_SIZE_M.y],
                mass: barrier.panel_kg,
                pose,
                place: self.follow(&middle, pose.position),
            }
        })
    }

    fn loose_piece(&self, index: usize) -> Loose {
        let thing = &self.standing()[index];
        let corners = thing.blocks().into_iter().flatten().map(|corner| corner.with_y(corner.y.max(0.0)) * thing.scale);
        let [low, high] = corners.fold([-Vec3::splat(0.05).with_y(0.0), Vec3::splat(0.05)], |[low, high], corner| {
            [low.min(corner), high.max(corner)]
        });
        let (mut pose, place) = self.stand(thing.position, thing.turn_rad);
        if thing.tilt_rad != [0.0; 2] {
            pose.rotation *= thing.tilt();
        }
        // A flat model has no hull.
        let shape =
            self.shape_of(&self.layout.scenery[index]).filter(|_| (thing.size * thing.scale).min_element() > 0.05);
        let mass = self.layout.scenery[index].mass_kg;
        Loose {
            look: Look::Placed(index),
            hull: shape.map_or_else(|| box_hull([low, high]), |shape| shape.hull(thing.scale)),
            size: [high.x.max(high.z), high.y],
            mass,
            pose,
            place,
        }
    }
}
