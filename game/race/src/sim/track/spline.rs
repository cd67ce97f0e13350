//! Samples the control points into stations.
//!
//! A section depends only on its own two points and their neighbours, so that an edit rebuilds little.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::{Edge, Point, Station};

/// The greatest distance between stations.
const STATION_SPACING_M: f32 = 2.0;
pub const RAMP_LENGTH_M: f32 = 16.0;
pub const PIT_DEPTH_M: f32 = 3.0;

/// Signed curvature of the circle through three map points, positive turning right.
pub fn curvature(a: Vec2, b: Vec2, c: Vec2) -> f32 {
    2.0 * (b - a).perp_dot(c - b)
        / (a.distance_squared(b) * b.distance_squared(c) * c.distance_squared(a)).sqrt().max(1e-6)
}

/// The stretch from the second of four consecutive points to the third.
struct Span<'a> {
    points: [&'a Point; 4],
    chords: [f32; 3],
    bezier: [Vec2; 4],
}

impl<'a> Span<'a> {
    fn new(points: [&'a Point; 4]) -> Self {
        let [before, from, to, after] = points.map(|point| point.position().xz());
        let along = (to - from).normalize_or((from - before).normalize_or(Vec2::Y));
        // Each tangent leans toward the longer chord, so that a straight stays straight beside a tight corner.
        // The handles are those of a circular arc, which keeps uneven spacing from overshooting into a loop.
        let handle = |across: Vec2| {
            let tangent = across.normalize_or(along);
            tangent * from.distance(to) * 2.0 / (3.0 * (1.0 + tangent.dot(along).max(0.0)))
        };
        Self {
            points,
            chords: [before.distance(from), from.distance(to), to.distance(after)].map(|chord| chord.max(0.01)),
            bezier: [from, from + handle(to - before), to - handle(after - from), to],
        }
    }

    /// The map position and its rate of change.
    fn map(&self, t: f32) -> (Vec2, Vec2) {
        let [a, b, c, d] = self.bezier;
        let near = a.lerp(b, t).lerp(b.lerp(c, t), t);
        let far = b.lerp(c, t).lerp(c.lerp(d, t), t);
        (near.lerp(far, t), (far - near) * 3.0)
    }

    /// A property blended with a continuous slope that never overshoots, and its rate of change.
    fn blend(&self, t: f32, property: impl Fn(&Point) -> f32) -> (f32, f32) {
        let values = self.points.map(property);
        let slopes: [f32; 3] = std::array::from_fn(|i| (values[i + 1] - values[i]) / self.chords[i]);
        let tangent = |a: f32, b: f32| if a * b > 0.0 { 2.0 * a * b / (a + b) * self.chords[1] } else { 0.0 };
        let start = tangent(slopes[0], slopes[1]);
        let end = tangent(slopes[1], slopes[2]);
        let rise = values[2] - values[1];
        let square = 3.0 * rise - 2.0 * start - end;
        let cube = start + end - 2.0 * rise;
        (values[1] + t * (start + t * (square + t * cube)), start + t * (2.0 * square + 3.0 * t * cube))
    }

    fn station(&self, t: f32, section: usize) -> Station {
        let ((map, heading), (height, climb)) = (self.map(t), self.blend(t, |point| point.y_m));
        let bank = self.blend(t, |point| point.bank_deg).0.to_radians();
        let level = heading.normalize_or((map - self.points[0].position().xz()).normalize_or(Vec2::Y));
        let half_width = [self.blend(t, |p| p.left_m).0, self.blend(t, |p| p.right_m).0];
        let run_off = [self.blend(t, |p| p.left_run_off_m).0, self.blend(t, |p| p.right_run_off_m).0];
        Station {
            centre: Vec3::new(map.x, height, map.y),
            heading: level,
            right: Vec3::new(-level.y * bank.cos(), -bank.sin(), level.x * bank.cos()),
            slope: climb / heading.length().max(0.01),
            half_width,
            reach: [half_width[0] + run_off[0], half_width[1] + run_off[1]],
            section,
            ..Station::default()
        }
    }
}

/// The stations from point `section` up to, but not including, the next point.
pub fn sample(points: &[Point], section: usize, is_open: bool) -> impl Iterator<Item = Station> {
    let count = points.len() as isize;
    let neighbour = |offset: isize| {
        if is_open {
            (section as isize + offset).clamp(0, count - 1)
        } else {
            (section as isize + offset).rem_euclid(count)
        }
    };
    let span = Span::new([-1, 0, 1, 2].map(|offset| &points[neighbour(offset) as usize]));
    let length: f32 = (0..8).map(|i| span.map(i as f32 / 8.0).0.distance(span.map((i + 1) as f32 / 8.0).0)).sum();
    let count = (length / STATION_SPACING_M).ceil().max(1.0) as usize;
    (0..count).map(move |index| {
        let t = index as f32 / count as f32;
        let point = &points[section];
        let edge_depth = point.edges().map(Edge::depth_m);
        Station { lift: lift(point, t * length, length), cover: point.cover, edge_depth, ..span.station(t, section) }
    })
}

/// How far a jump raises or sinks the surface, `along` metres into a section. A jump never leaves its section.
fn lift(point: &Point, along: f32, length: f32) -> f32 {
    if point.jump_height_m <= 0.0 || length < RAMP_LENGTH_M + 2.0 * STATION_SPACING_M {
        0.0
    } else if along <= RAMP_LENGTH_M {
        // Curved at the foot, so that the springs are not slammed.
        let share = along / RAMP_LENGTH_M;
        point.jump_height_m * share * share.lerp(1.0, share * 0.7)
    } else if along < RAMP_LENGTH_M + point.jump_gap_m {
        -PIT_DEPTH_M
    } else {
        0.0
    }
}
