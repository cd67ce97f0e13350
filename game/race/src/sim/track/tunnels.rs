//! Tunnels and cuttings: their roofs, and the holes that they make in the land.

use glam::{Vec3, Vec3Swizzles};
use hairpin_physics::Layer;

use super::{Cover, Section, Solid, Station};

/// From the road to the roof.
pub const TUNNEL_HEIGHT_M: f32 = 5.5;
/// The thickness of a tunnel's lining. It hides the ragged edge of the hole in the land.
pub const SHELL_M: f32 = 2.0;
/// Land is taken out to this far beyond the walls.
const BORE_M: f32 = 0.7;
/// Triangles at the edge of a hole are halved until their sides are shorter than this.
const FINEST_M: f32 = 1.3;

impl Section<'_> {
    /// A tunnel's lining, solid from inside and from the land around it.
    pub(super) fn roof(self) -> Option<Solid> {
        if self.point().cover != Cover::Tunnel {
            return None;
        }
        let at = |station: &Station, side: usize, out: f32, up: f32| {
            station.edge(side) + station.outward(side) * out + Vec3::Y * (up - station.lift)
        };
        let under = self.stations().flat_map(|station| [1, 0].map(|side| at(station, side, 0.0, TUNNEL_HEIGHT_M)));
        let top = TUNNEL_HEIGHT_M + SHELL_M;
        let over = self.stations().flat_map(|station| {
            // Where a wall is open to another road, the lining is only a roof.
            let foot = |side: usize| if station.opening[side] > 0.0 { TUNNEL_HEIGHT_M } else { -1.0 };
            [(0, foot(0)), (0, top), (1, top), (1, foot(1))].map(|(side, up)| at(station, side, SHELL_M, up))
        });
        let mut roof = Solid::from_rows(Layer::Wall, Solid::SOLID_WALL, 2, under.collect());
        if self.stations().all(|station| station.opening == [0.0; 2]) {
            roof.append(Solid::from_rows(Layer::Wall, Solid::SOLID_WALL, 4, over.collect()));
        }
        Some(roof)
    }
}

/// How far a point is outside the space that a covered station needs; negative within it.
fn outside_bore(station: &Station, point: Vec3) -> f32 {
    let offset = point - station.centre;
    let lateral = offset.xz().dot(station.heading.perp());
    let height = offset.dot(station.up()) / station.up().y;
    let beside = lateral.abs() - station.reach[usize::from(lateral > 0.0)] - BORE_M;
    let beyond = offset.xz().dot(station.heading).abs() - 1.8;
    let above = if station.cover == Cover::Tunnel { height - TUNNEL_HEIGHT_M - 0.1 } else { f32::MIN };
    beside.max(beyond).max(above).max(station.lift.min(0.0) - 0.15 - height)
}

/// Adds what is left of a triangle of land once the covered `stations` have their space. Returns whether that is all of it.
pub(super) fn pierce(triangle: [Vec3; 3], stations: &[&Station], left: &mut Vec<[Vec3; 3]>) -> bool {
    let outside = |point: Vec3| stations.iter().map(|station| outside_bore(station, point)).fold(f32::MAX, f32::min);
    let clearances = triangle.map(outside);
    if clearances.iter().all(|clearance| *clearance < 0.0) {
        return false;
    }
    let side = |corner: usize| triangle[corner].distance(triangle[(corner + 1) % 3]);
    let longest = (0..3).max_by(|a, b| side(*a).total_cmp(&side(*b))).unwrap_or_default();
    let nearest = clearances.into_iter().fold(f32::MAX, f32::min);
    if nearest > 0.6 * side(longest) || side(longest) < FINEST_M {
        left.extend((nearest >= 0.0).then_some(triangle));
        return nearest >= 0.0;
    }

    let [a, b, c] = [0, 1, 2].map(|step| triangle[(longest + step) % 3]);
    let before = left.len();
    let halves = [[a, a.midpoint(b), c], [a.midpoint(b), b, c]].map(|half| pierce(half, stations, left));
    let is_whole = halves == [true; 2];
    if is_whole {
        left.truncate(before);
        left.push(triangle);
    }
    is_whole
}
