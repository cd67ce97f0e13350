//! Samples the control points into stations.
//!
//! A section depends only on its own two points and their neighbours, so that an edit rebuilds little.

use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use super::coil::Coil;
use super::stunts::{STEEPEST_PLAIN_BANK_DEG, STUNT_RUN_OFF_M};
use super::terrain::ease;
use super::{Edge, Point, Side, Station, Stunt, Twist};

/// The greatest distance between stations.
const STATION_SPACING_M: f32 = 2.0;
/// A twisted road curves under the wheels, which would feel longer facets.
const TWISTED_SPACING_M: f32 = 0.5;
/// A stunt loses its run-off over this distance.
const NARROWING_M: f32 = 30.0;
/// The share of a wall ride, at each end, over which it stands up.
const RISING_SHARE: f32 = 0.42;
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
        // A coil says which way the road meets it. A wall ride takes its way from the road at each end.
        let set_tangent = |point: usize| {
            let sections = [point - 1, point].map(|section| [points[section], points[section + 1]]);
            let of_coil = sections.iter().find_map(|[from, to]| Some(Coil::between(from, to)?.heading()));
            let mut plain = sections.iter().filter(|[from, _]| from.stunt != Stunt::WallRide);
            let only_plain = plain.next().filter(|_| plain.next().is_none());
            of_coil.or(only_plain.map(|[from, to]| (to.position() - from.position()).xz()))
        };
        Self {
            points,
            chords: [before.distance(from), from.distance(to), to.distance(after)].map(|chord| chord.max(0.01)),
            bezier: [
                from,
                from + handle(set_tangent(1).unwrap_or(to - before)),
                to - handle(set_tangent(2).unwrap_or(after - from)),
                to,
            ],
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

    /// In degrees. From one point to the next it goes the shorter way round.
    fn bank(&self, t: f32) -> f32 {
        let near = |angle: f32, other: f32| angle - 360.0 * ((angle - other) / 360.0).round_ties_even();
        let [_, from, to, after] = self.points;
        let at_end = near(to.bank_deg, from.bank_deg);
        let unwound =
            |point: &Point| near(point.bank_deg, if std::ptr::eq(point, after) { at_end } else { from.bank_deg });
        near(self.blend(t, unwound).0, 0.0)
    }

    fn station(&self, t: f32, section: usize) -> Station {
        let ((map, heading), (height, climb)) = (self.map(t), self.blend(t, |point| point.y_m));
        let bank = self.bank(t).to_radians();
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

    /// Takes a station round a coil, a share of the way.
    fn coil(&self, station: &mut Station, twist: &mut Twist, coil: &Coil, share: f32) {
        let (on, from) = (coil.at(share), self.points[1].position());
        let chord = (self.points[2].position() - from).xz();
        let rate = |way: Vec2| way.dot(chord) / chord.length_squared();
        let (ground_m, climb) = self.blend(rate(on.offset.xz()).clamp(0.0, 1.0), |point| point.y_m);
        station.centre = from.with_y(ground_m) + on.offset;
        station.heading = coil.heading();
        station.slope = climb * rate(coil.heading());
        let forward = (on.forward + Vec3::Y * climb * rate(on.forward.xz())).normalize();
        let up = on.up.reject_from_normalized(forward).normalize();
        twist.ahead = (forward - up * station.slope).normalize();
        twist.vertical = (up + forward * station.slope).normalize();
        twist.ground_m = ground_m;
    }

    /// Raises a station of a wall ride about its low edge. Returns the wall's angle, and how far it has come to that.
    fn stand_up(&self, station: &mut Station, t: f32) -> (f32, f32) {
        let point = self.points[1];
        let steepest = (point.stunt_height_m / (point.left_m + point.right_m)).min(1.0).asin();
        let risen = |t: f32| {
            let share = (t.min(1.0 - t) / RISING_SHARE).clamp(0.0, 1.0);
            share.powi(3) * (10.0 + share * (6.0 * share - 15.0))
        };
        let low_side_m = STUNT_RUN_OFF_M + if point.stunt_side == Side::Right { point.left_m } else { point.right_m };
        let height = |t: f32| low_side_m * (steepest * risen(t)).sin();
        station.centre.y += height(t);
        station.slope += (height(t + 0.002) - height(t - 0.002)) / 0.004 / self.map(t).1.length().max(0.01);
        (-steepest * point.stunt_side.sign(), risen(t))
    }

    fn twisted_station(&self, t: f32, section: usize, coil: Option<&Coil>, length: f32) -> Station {
        let (point, mut station, bank_deg) = (self.points[1], self.station(t, section), self.bank(t));
        let ahead = Vec3::new(station.heading.x, 0.0, station.heading.y);
        let mut twist = Twist { ahead, vertical: Vec3::Y, hold_share: point.hold_share, ground_m: station.centre.y };
        // The walls of a steep bank come to stand square on it, so the frame takes the banking over.
        let mut bank = bank_deg.to_radians();
        let mut kept = bank * (1.0 - ease(STEEPEST_PLAIN_BANK_DEG, 70.0, bank_deg.abs()));
        if let Some(coil) = coil {
            self.coil(&mut station, &mut twist, coil, t);
        } else if point.stunt == Stunt::WallRide {
            let (angle, risen) = self.stand_up(&mut station, t);
            (bank, kept) = (bank.lerp(angle, risen), kept * (1.0 - risen));
        } else {
            twist.hold_share *= ease(STEEPEST_PLAIN_BANK_DEG, 55.0, bank_deg.abs());
            twist.ground_m -=
                station.widest() * bank.sin().abs() + ease(90.0, 180.0, bank_deg.abs()) * super::HEADROOM_M;
        }
        if point.stunt != Stunt::None {
            let narrowed = ease(0.0, NARROWING_M, t.min(1.0 - t) * length);
            station.reach =
                [0, 1].map(|side| station.reach[side].lerp(station.half_width[side] + STUNT_RUN_OFF_M, narrowed));
        }
        let roll = Quat::from_axis_angle((twist.ahead + twist.vertical * station.slope).normalize(), bank - kept);
        (twist.ahead, twist.vertical) = (roll * twist.ahead, roll * twist.vertical);
        let right = twist.ahead.cross(twist.vertical) * kept.cos() - twist.vertical * kept.sin();
        Station { right, twist: Some(twist), is_bridge: true, ..station }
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
    let (point, next) = (&points[section], span.points[2]);
    let coil = Coil::between(point, next);
    let is_steep = point.bank_deg.abs().max(next.bank_deg.abs()) > STEEPEST_PLAIN_BANK_DEG;
    let is_twisted = coil.is_some() || is_steep || (point.stunt == Stunt::WallRide && length > 0.0);
    let length = coil.map_or(length, |coil| coil.length_m());
    let count = (length / if is_twisted { TWISTED_SPACING_M } else { STATION_SPACING_M }).ceil().max(1.0) as usize;
    (0..count).map(move |index| {
        let t = index as f32 / count as f32;
        if is_twisted {
            return span.twisted_station(t, section, coil.as_ref(), length);
        }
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
