//! A track, raced the other way.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::problems::Subject;
use super::{Layout, PlacedWaypoint, Point, Track, TrackError};

/// Ends the name of a track that is raced in reverse.
pub const REVERSED: &str = "-reversed";

/// The same road from its other end. A closed one keeps its first point.
pub(super) fn reverse_points(points: &[Point], is_closed: bool) -> Vec<Point> {
    let count = points.len();
    let reversed = |index: usize| {
        let own = if is_closed { (count - index) % count } else { count - 1 - index };
        // What holds until the next point comes from the section that ended here.
        let section = &points[if is_closed { (own + count - 1) % count } else { own.saturating_sub(1) }];
        let point = &points[own];
        let is_last = !is_closed && own == 0;
        Point {
            x_m: point.x_m,
            y_m: point.y_m,
            z_m: point.z_m,
            left_m: point.right_m,
            right_m: point.left_m,
            bank_deg: 0.0 - point.bank_deg,
            left_run_off_m: point.right_run_off_m,
            right_run_off_m: point.left_run_off_m,
            left_wall: section.right_wall,
            right_wall: section.left_wall,
            left_edge: section.right_edge,
            right_edge: section.left_edge,
            jump_height_m: if is_last { 0.0 } else { section.jump_height_m },
            // A coil winds the same way from either end.
            stunt_side: if section.stunt == super::Stunt::WallRide {
                section.stunt_side.other()
            } else {
                section.stunt_side
            },
            ..section.clone()
        }
    };
    (0..count).map(reversed).collect()
}

impl Track {
    /// This track the other way round, or why its jumps or its grid do not allow that. A route whose jump does not is left out.
    pub fn reversed(&self) -> Result<Arc<Self>, TrackError> {
        self.reversed.get_or_init(|| self.reverse().map(Arc::new)).clone()
    }

    fn reverse(&self) -> Result<Self, TrackError> {
        let mut track = self.with_layout(self.reversed_layout())?;
        let mut one_way = Vec::new();
        let jumps = track.jump_problems().into_iter().chain(track.blind_landings());
        for problem in jumps.chain(track.grid_obstacle()).chain(track.route_faults.clone()) {
            match problem.subject {
                Subject::RoutePoint(route, _) => one_way.push(route),
                _ => {
                    let [x, z] = problem.position.xz().to_array();
                    return Err(TrackError::OneWay { x, z, obstacle: problem.message });
                }
            }
        }
        if !one_way.is_empty() {
            let mut layout = self.layout.clone();
            self.remove_routes(&mut layout, &one_way);
            track = self.with_layout(Self::new(layout)?.reversed_layout())?;
        }
        if track.first_impasse().is_some() && self.first_impasse().is_none() {
            return Err(TrackError::GateWithNoWayRound);
        }
        Ok(track)
    }

    fn reversed_layout(&self) -> Layout {
        let mut layout = self.layout.clone();
        let count = layout.points.len() as f32;
        layout.points = reverse_points(&layout.points, !self.is_open);
        if self.is_open {
            layout.grid.start_at_point = count - 1.0 - self.point_at(self.start + self.lap_length);
            layout.grid.run_out_m = self.start.clamp(40.0, 1000.0);
        } else {
            layout.grid.start_at_point = (count - layout.grid.start_at_point).rem_euclid(count) % count;
        }
        for route in &mut layout.routes {
            route.points = reverse_points(&route.points, false);
        }
        for waypoint in &mut layout.waypoints.placed {
            let [left, right] = waypoint.ends();
            *waypoint = PlacedWaypoint::between([right, left]);
        }
        layout
    }

    /// Takes some routes out of a copy of the layout, with what is on them.
    pub fn remove_routes(&self, layout: &mut Layout, routes: &[usize]) {
        let stays = |position| {
            self.locate(position).route_index().is_none_or(|route| !routes.contains(&self.routes[route].index))
        };
        layout.strips.retain(|strip| stays(strip.position()));
        layout.gates.retain(|gate| stays(gate.position()));
        layout.movers.retain(|mover| stays(mover.position()));
        layout.barriers.retain(|barrier| stays(barrier.position()));
        layout.item_boxes.retain(|spot| stays(spot.position()));
        layout.zones.retain(|zone| stays(zone.position()));
        layout.hazards.retain(|hazard| stays(hazard.position()));
        layout.waypoints.placed.retain(|line| stays(line.ends()[0].midpoint(line.ends()[1])));
        let kept = (0..layout.routes.len()).filter(|index| !routes.contains(index));
        layout.routes = kept.map(|index| layout.routes[index].clone()).collect();
    }
}
