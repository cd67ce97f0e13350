//! The track's bodies in the physics world.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_physics::clock::TICK;
use hairpin_physics::{BodyId, Layer, World};

use crate::sim::track::{Piece, Solid, Track};

/// Land is added this far round whatever has left the road.
const LAND_REACH_M: f32 = 8.0;

/// The track's colliders. Each piece of road is known by its contents, so that an edit replaces only those that it changed.
#[derive(Default)]
pub struct Colliders {
    /// Each piece's fingerprint and body, in the order of the road.
    road: Vec<(u64, BodyId)>,
    /// Few cars ever touch the land, so its tiles and their scenery are added as they come near.
    land: BTreeMap<(i32, i32), [Option<BodyId>; 2]>,
    /// A gate has a body while it is shut.
    gates: Vec<Option<BodyId>>,
    movers: Vec<Option<BodyId>>,
}

fn add_piece(world: &mut World, track: &Track, piece: &Piece) -> Option<BodyId> {
    let collider = piece.collider(track)?;
    if piece.tag == Solid::ROAD {
        Some(world.add_road(piece.tag, collider))
    } else if let Some(road) = track.model_road().filter(|_| piece.tag == Solid::MODEL_ROAD) {
        Some(world.add_floor(piece.tag, collider, road.floor.clone()))
    } else {
        Some(world.add_fixed(piece.layer, piece.tag, collider))
    }
}

impl Colliders {
    pub fn match_track(&mut self, world: &mut World, track: &Track) {
        world.overlays.clone_from(track.overlays());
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
        let land = std::mem::take(&mut self.land).into_values().flatten();
        for body in land.chain(self.gates.drain(..)).chain(self.movers.drain(..)).flatten() {
            world.remove(body);
        }
        self.gates.resize(track.gates.len(), None);
        for (index, mover) in track.layout.movers.iter().enumerate() {
            self.movers.push(world.add_kinematic(Solid::OBSTACLE, &mover.hull(), track.mover_pose(index, 0.0)));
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
        self.land.entry(index).or_insert_with(|| {
            let [land, scenery] = track.terrain().colliders(track, index);
            [
                land.map(|land| world.add_fixed(Layer::Ground, Solid::LAND, land)),
                scenery.map(|scenery| world.add_fixed(Layer::Wall, Solid::OBSTACLE, scenery)),
            ]
        });
    }

    pub fn land_tiles(&self) -> impl Iterator<Item = (i32, i32)> {
        self.land.keys().copied()
    }

    /// Makes these tiles solid, and no others.
    pub fn set_land(&mut self, world: &mut World, track: &Track, tiles: &[(i32, i32)]) {
        for (_, bodies) in self.land.extract_if(.., |index, _| !tiles.contains(index)) {
            for body in bodies.into_iter().flatten() {
                world.remove(body);
            }
        }
        for index in tiles {
            self.add_tile(world, track, *index);
        }
    }

    pub fn shut_gates(&self) -> impl Iterator<Item = usize> {
        (0..self.gates.len()).filter(|gate| self.is_shut(*gate))
    }

    pub fn is_shut(&self, gate: usize) -> bool {
        self.gates[gate].is_some()
    }

    pub fn set_gate(&mut self, world: &mut World, track: &Track, gate: usize, is_shut: bool) {
        if is_shut == self.is_shut(gate) {
            return;
        }
        match self.gates[gate].take() {
            Some(body) => world.remove(body),
            None => {
                let collider = track.gate_solid(gate).collider();
                self.gates[gate] = collider.map(|collider| world.add_fixed(Layer::Wall, Solid::OBSTACLE, &collider));
            }
        }
    }

    /// Has each mover go on from where it is at `time`, during the next step.
    pub fn sweep_movers(&self, world: &mut World, track: &Track, time: f64) {
        for (index, body) in self.movers.iter().enumerate() {
            if let Some(body) = body {
                world.sweep(*body, [time, time + f64::from(TICK)].map(|time| track.mover_pose(index, time)));
            }
        }
    }

    /// The road in its order, and then the rest.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        let others = self.land.values().flatten().chain(&self.gates).chain(&self.movers);
        self.road.iter().map(|(_, body)| *body).chain(others.flatten().copied())
    }
}
