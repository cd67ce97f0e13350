//! Placed models that are solid in their own shape, so that a car can drive over a ramp or a bridge.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3, Vec3Swizzles};
use hairpin_physics::{Floor, Layer, Overlays};

use super::models::{Face, Faces};
use super::placed::{Collides, GROUP_M};
use super::{MOST_TRIANGLES, ModelShape, Place, Placed, Solid, Solidity, Standing, Track};

/// The AI knows a wall on the road as posts of this radius, up to so many for each piece.
const POST_M: f32 = 0.6;
const MOST_POSTS: usize = 400;
/// Ground that is higher over the road than this is a bridge above it, and no part of it.
const HIGHEST_RAMP_M: f32 = 3.0;

/// All such pieces of one track.
#[derive(Default)]
pub(super) struct ShapedScenery {
    /// Their indices among the layout's, in order.
    pub pieces: Vec<usize>,
    /// The first that is a box after all, since there are too many triangles.
    pub first_over_limit: Option<usize>,
    /// The ground and the walls of each square of the map.
    groups: BTreeMap<[i32; 2], [Solid; 2]>,
    /// Where their ground may lie over a road.
    pub overlays: Overlays,
}

impl ModelShape {
    /// Stands the middle of its underside at the origin.
    pub(super) fn footed(&self) -> Affine3A {
        let [low, high] = self.bounds();
        Affine3A::from_translation(-low.midpoint(high).with_y(low.y))
    }

    /// The corners that stand out furthest, all round.
    pub(super) fn hull(&self, scale: f32) -> Vec<Vec3> {
        let (footed, [low, high]) = (self.footed(), self.bounds());
        let ways =
            (0..125).map(|index| Vec3::new((index % 5) as f32, (index / 5 % 5) as f32, (index / 25) as f32) - 2.0);
        let furthest = |way: Vec3| {
            let (way, corners) =
                (way / (high - low).max(Vec3::splat(1e-4)), self.parts.iter().flat_map(|part| &part.corners));
            corners.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).map(|at| footed.transform_point3(*at) * scale)
        };
        let mut hull: Vec<Vec3> = Vec::new();
        for corner in ways.filter(|way| way.abs().max_element() == 2.0).filter_map(furthest) {
            if !hull.contains(&corner) {
                hull.push(corner);
            }
        }
        hull
    }
}

/// Makes one post of each wall that faces the cars, and leaves out what that hides. Among many small ones, a driver
/// would see no side to make for.
fn joined(track: &Track, mut facing: Vec<Place>, others: Vec<Place>) -> Vec<(Place, f32)> {
    facing.sort_by(|a, b| a.lateral.total_cmp(&b.lateral));
    let wall = |run: &[Place]| {
        let [left, right] = [run[0].lateral, run[run.len() - 1].lateral];
        let nearest = run.iter().min_by(|a, b| track.between(&run[0], a).total_cmp(&track.between(&run[0], b)));
        (Place { lateral: left.midpoint(right), ..*nearest.unwrap_or(&run[0]) }, (right - left) / 2.0 + POST_M)
    };
    let mut posts: Vec<_> = facing.chunk_by(|a, b| b.lateral - a.lateral < 4.0 * POST_M).map(wall).collect();
    let is_hidden = |place: &Place| {
        posts.iter().any(|(wall, radius)| *radius > 2.0 && (place.lateral - wall.lateral).abs() < *radius)
    };
    let shown: Vec<_> = others.into_iter().filter(|place| !is_hidden(place)).collect();
    posts.extend(shown.into_iter().map(|place| (place, POST_M)));
    posts
}

/// The walls of a piece that stand in a car's way. The far end of a ramp does not.
fn posts(track: &Track, floor: &Floor, walls: &[Face]) -> Vec<(Place, f32)> {
    let (mut facing, mut others, mut taken) = (Vec::new(), Vec::new(), BTreeSet::new());
    for face @ [a, b, c] in walls {
        let outward = (b - a).cross(c - a).normalize_or_zero();
        let (low_m, top_m) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        let edges = (0..3).map(|first| (face[first], face[(first + 1) % 3])).filter(|_| outward.y.abs() < 0.7);
        for point in edges.flat_map(|(from, to)| {
            let steps = (from.xz().distance(to.xz()) / (2.0 * POST_M)).ceil().max(1.0);
            (0..steps as usize).map(move |step| from.lerp(to, step as f32 / steps))
        }) {
            let spot = (
                (point.xz() / (2.0 * POST_M)).floor().as_ivec2().to_array(),
                (outward.xz() * 1.4).as_ivec2().to_array(),
                low_m as i32,
            );
            if facing.len() + others.len() >= MOST_POSTS || !taken.insert(spot) || track.is_off_road(point, POST_M) {
                continue;
            }
            let place = track.locate(point);
            let (station, road_m) = (track.last_station(&place), point.y - place.height);
            let ground_m =
                floor.top(point.xz() + outward.xz() * 0.3, road_m..top_m).map_or(road_m, |(height, _)| height);
            let is_in_the_way = ground_m - road_m < HIGHEST_RAMP_M && low_m < ground_m + 2.0 && top_m > ground_m + 0.3;
            if is_in_the_way && outward.dot(station.forward()) < 0.5 && station.off_road(place.lateral) < POST_M {
                if outward.dot(station.forward()) < -0.5 { facing.push(place) } else { others.push(place) }
            }
        }
    }
    joined(track, facing, others)
}

impl ShapedScenery {
    /// Takes in a solid piece if it has a shape. Returns its posts then.
    pub fn add(
        &mut self,
        track: &Track,
        index: usize,
        thing: &Standing,
        triangles: &mut usize,
    ) -> Option<Vec<(Place, f32)>> {
        let shape = track.shape_of(&track.layout.scenery[index])?;
        *triangles += shape.triangle_count();
        if *triangles > MOST_TRIANGLES {
            self.first_over_limit.get_or_insert(index);
            return None;
        }
        let (mut faces, transform) = (Faces::default(), thing.transform() * shape.footed());
        shape
            .triangles()
            .for_each(|face| faces.add(face.map(|corner| transform.transform_point3(corner)), Some(Solid::PIECE)));
        let (floor, walls) = faces.sorted(true);
        let square = (thing.position.xz() / GROUP_M).floor().as_ivec2().to_array();
        let empty = || [Solid::empty(Layer::Ground, Solid::PIECE), Solid::empty(Layer::Wall, Solid::OBSTACLE)];
        let [ground, wall] = self.groups.entry(square).or_insert_with(empty);
        ground.append(Faces::solid(Layer::Ground, 0, floor.faces().iter().map(|(face, _)| face)));
        wall.append(Faces::solid(Layer::Wall, 0, walls.iter()));
        for ([a, b, c], _) in floor.faces() {
            self.overlays.add(a.min(*b).min(*c).xz(), a.max(*b).max(*c).xz());
        }
        self.pieces.push(index);
        Some(posts(track, &floor, &walls))
    }

    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        self.groups.values().flatten().cloned()
    }
}

impl Placed {
    /// The model whose own shape cars meet, if they do.
    pub fn shaped_model(&self) -> Option<&str> {
        self.model_name().filter(|_| self.collides_as == Collides::Shape && self.met_as() != Solidity::Show)
    }
}

impl Track {
    pub(super) fn shape_of(&self, placed: &Placed) -> Option<&ModelShape> {
        Some(self.shapes.get(placed.shaped_model()?)?)
    }
}
