//! The track's bodies in the physics world.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::physics::{BodyId, Layer, World};

use crate::sim::track::{Piece, Solid, Track};

/// Land is added this far round whatever has left the road.
const LAND_REACH_M: f32 = 8.0;

/// The fixed colliders. Each is known by its contents, so that an edit replaces only those that it changed.
#[derive(Default)]
pub struct Colliders {
    /// Each piece's fingerprint and body, in the order of the road.
    road: Vec<(u64, BodyId)>,
    /// Few cars ever touch the land, so its tiles are added as they come near.
    land: BTreeMap<(i32, i32), Option<BodyId>>,
}

fn add_piece(world: &mut World, track: &Track, piece: &Piece) -> Option<BodyId> {
    let collider = piece.collider(track)?;
    if piece.tag == Solid::ROAD {
        Some(world.add_road(piece.tag, collider))
    } else {
        Some(world.add_fixed(piece.layer, piece.tag, collider))
    }
}

impl Colliders {
    pub fn match_track(&mut self, world: &mut World, track: &Track) {
        let old = std::mem::take(&mut self.road);
        let mut spare: HashMap<_, _> = old.iter().copied().collect();
        for piece in track.pieces() {
            if let Some(body) = spare.remove(&piece.fingerprint).or_else(|| add_piece(world, track, piece)) {
                self.road.push((piece.fingerprint, body));
            }
        }
        // In the old order, not the hash map's, so that PhysX sees the same calls every time.
        let kept: HashSet<_> = self.road.iter().map(|(_, body)| *body).collect();
        for (_, body) in old {
            if !kept.contains(&body) {
                world.remove(body);
            }
        }
        for body in std::mem::take(&mut self.land).into_values().flatten() {
            world.remove(body);
        }
    }

    pub fn add_land_around(&mut self, world: &mut World, track: &Track, position: Vec3) {
        for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
            if let Some(tile) = track.terrain().tile_at(position.xz() + Vec2::from(corner) * LAND_REACH_M) {
                self.add_tile(world, track, tile.index.into());
            }
        }
    }

    fn add_tile(&mut self, world: &mut World, track: &Track, index: (i32, i32)) {
        let add = || Some(world.add_fixed(Layer::Ground, Solid::LAND, track.terrain().collider(index)?));
        self.land.entry(index).or_insert_with(add);
    }

    pub fn land_tiles(&self) -> impl Iterator<Item = (i32, i32)> {
        self.land.keys().copied()
    }

    /// Makes these tiles solid, and no others.
    pub fn set_land(&mut self, world: &mut World, track: &Track, tiles: &[(i32, i32)]) {
        for (_, body) in self.land.extract_if(.., |index, _| !tiles.contains(index)) {
            if let Some(body) = body {
                world.remove(body);
            }
        }
        for index in tiles {
            self.add_tile(world, track, *index);
        }
    }

    /// The road in its order, and then the land.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.road.iter().map(|(_, body)| *body).chain(self.land.values().flatten().copied())
    }
}
