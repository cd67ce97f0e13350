//! The track's bodies in the physics world.

use std::collections::{BTreeMap, HashMap};

use glam::{Quat, Vec3, Vec3Swizzles};
use hairpin_engine::physics::{BodyId, Collider, Layer, Pose, World};

use crate::sim::track::{Place, Prop, PropKind, Solid, Track};

/// The fixed colliders. Each is known by its contents, so that an edit replaces only those that it changed.
#[derive(Default)]
pub struct Colliders {
    road: Vec<(u64, BodyId)>,
    /// Few cars ever touch the land, so its tiles are added as they come near.
    land: BTreeMap<(i32, i32), Option<BodyId>>,
}

fn add(world: &mut World, layer: Layer, tag: u32, collider: &Collider) -> BodyId {
    if tag == Solid::ROAD { world.add_road(tag, collider) } else { world.add_fixed(layer, tag, collider) }
}

impl Colliders {
    pub fn match_track(&mut self, world: &mut World, track: &Track) {
        let old = std::mem::take(&mut self.road);
        let mut spare: HashMap<_, _> = old.iter().copied().collect();
        let mut kept = std::collections::HashSet::new();
        for piece in track.pieces() {
            let key = piece.fingerprint;
            let reused = spare.remove(&key).inspect(|body| _ = kept.insert(*body));
            let body = reused.or_else(|| Some(add(world, piece.layer, piece.tag, piece.collider(track)?)));
            self.road.extend(body.map(|body| (key, body)));
        }
        // In the old order, not the hash map's, so that PhysX sees the same calls every time.
        let stale = old.into_iter().map(|(_, body)| body).filter(|body| !kept.contains(body));
        stale.chain(std::mem::take(&mut self.land).into_values().flatten()).for_each(|body| world.remove(body));
    }

    pub fn add_land_around(&mut self, world: &mut World, track: &Track, position: Vec3) {
        const REACH_M: f32 = 8.0;
        for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
            if let Some(tile) = track.terrain().tile_at(position.xz() + glam::Vec2::from(corner) * REACH_M) {
                self.land.entry(tile.index.into()).or_insert_with(|| {
                    let solid = tile.solid();
                    Some(add(world, solid.layer, solid.tag, &solid.collider()?))
                });
            }
        }
    }
}

/// A cone or a crate as it is now.
pub struct LooseProp {
    pub(crate) kind: PropKind,
    pub(crate) body: BodyId,
    pub pose: Pose,
    pub(crate) previous: Pose,
    pub(crate) place: Place,
}

impl LooseProp {
    pub(super) fn new(world: &mut World, track: &Track, prop: &Prop) -> Option<Self> {
        let position = track.settle(prop.position());
        let place = track.locate(position);
        let tilt = if place.outside < 0.0 {
            Quat::from_rotation_arc(Vec3::Y, track.at(place.distance).up())
        } else {
            Quat::IDENTITY
        };
        let pose = Pose { position, rotation: tilt * Quat::from_rotation_y(prop.heading_deg.to_radians()) };
        let body = world.add_prop(0, &prop.kind.hull(), prop.kind.mass_kg() * prop.mass_scale, pose)?;
        Some(Self { kind: prop.kind, body, pose, previous: pose, place })
    }

    /// Follows the body. Returns false once it has fallen out of the world.
    pub(super) fn follow(&mut self, world: &World, track: &Track) -> bool {
        self.previous = self.pose;
        self.pose = world.motion(self.body).map_or(self.pose, |motion| motion.pose);
        if self.pose != self.previous {
            self.place = track.follow(&self.place, self.pose.position);
        }
        self.place.height > -200.0
    }
}
