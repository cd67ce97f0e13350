//! What adding, moving, copying and removing things do to a layout.

use glam::{FloatExt, Quat, Vec3};

use super::items::{Adjust, Item, Tool, positions_of, with_list};
use hairpin_content::trackgen::routes::{roads_of, route_between};
use hairpin_race::sim::track::{Layout, PlacedWaypoint, Point, Spot, Stunt, Track, tidy};

/// A new pool lies this far below the land, which gives it banks.
const POOL_BELOW_M: f32 = 1.5;

/// The part of a thing that is held. Most have only a middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeldPart {
    Middle,
    End(usize),
    /// Of the stunt that follows a point of the road.
    Top,
}

/// What is done to a selection. It turns and scales about its middle.
#[derive(Clone, Copy)]
pub struct Change {
    pub offset: Vec3,
    pub turn_deg: f32,
    pub scale: f32,
    pub part: HeldPart,
}

impl Change {
    pub const NONE: Self = Self { offset: Vec3::ZERO, turn_deg: 0.0, scale: 1.0, part: HeldPart::Middle };
}

/// A layout, and where the things now are that should be selected in it, if their indices may have changed.
pub struct Edit {
    pub layout: Layout,
    pub select: Option<Vec<(Tool, Vec3)>>,
}

impl From<Layout> for Edit {
    fn from(layout: Layout) -> Self {
        Self { layout, select: None }
    }
}

/// Where a tool's thing comes to lie when it is put at `position`.
fn landing(tool: Tool, track: &Track, position: Vec3) -> Vec3 {
    match tool {
        Tool::Strips | Tool::Gates | Tool::Movers | Tool::Barriers | Tool::Boxes | Tool::Zones => {
            let place = track.locate(position);
            let station = track.station_of(&place);
            station.point(place.lateral.clamp(-station.half_width[0], station.half_width[1]))
        }
        Tool::Props | Tool::Hazards | Tool::Scenery | Tool::Clearings => track.settle(position),
        _ => position,
    }
}

/// A point between `before` and `after`, a share of the way.
fn point_between([before, after]: [&Point; 2], share: f32, position: Vec3) -> Point {
    let blend = |value: fn(&Point) -> f32| tidy(value(before).lerp(value(after), share));
    let (left_m, right_m, bank_deg) = (blend(|p| p.left_m), blend(|p| p.right_m), blend(|p| p.bank_deg));
    let mut point =
        Point { left_m, right_m, bank_deg, jump_height_m: 0.0, jump_gap_m: 0.0, stunt: Stunt::None, ..before.clone() };
    point.move_to(position);
    point
}

/// Adds a point to the main road, or to the route that is nearest.
fn add_point(track: &Track, layout: &mut Layout, tool: Tool, position: Vec3) {
    let routes = if tool == Tool::Routes { track.routes.iter() } else { [].iter() };
    let away = |stations: &[hairpin_race::sim::track::Station]| {
        stations.iter().map(|at| at.centre.distance(position)).fold(f32::MAX, f32::min)
    };
    let route = routes.min_by(|a, b| away(a.stations()).total_cmp(&away(b.stations())));
    let (road, stations) =
        route.map_or((track, &track.stations[..]), |route| (&route.road, &route.stations()[..route.end]));
    let Some(station) =
        stations.iter().min_by(|a, b| a.centre.distance(position).total_cmp(&b.centre.distance(position)))
    else {
        return;
    };
    let is_on_road = station.centre.distance(position.with_y(station.centre.y)) < station.widest();
    let position = if is_on_road { station.centre } else { position.with_y(station.centre.y) };
    let points = match route {
        Some(route) => &mut layout.routes[route.index].points,
        None => &mut layout.points,
    };
    let pair = [station.section, (station.section + 1) % points.len()].map(|index| &points[index]);
    let point = point_between(pair, road.point_at(station.distance).fract(), position);
    // Beyond a stage's first point, the road grows at that end.
    let is_before_first = road.is_stage() && station.distance == 0.0;
    points.insert(if is_before_first { 0 } else { station.section + 1 }, point);
    if route.is_none() {
        keep_start(track, layout);
    }
}

/// One more thing at `position`, like the thing with the index `like` if there is one.
pub fn added(track: &Track, tool: Tool, position: Vec3, like: Option<usize>) -> Edit {
    let (mut layout, place) = (track.layout.clone(), track.locate(position));
    let mut at = landing(tool, track, position);
    match tool {
        Tool::Road | Tool::Routes => add_point(track, &mut layout, tool, position),
        Tool::Waypoints => {
            let station = track.station_of(&place);
            let ends = [-station.half_width[0], station.half_width[1]].map(|lateral| station.point(lateral));
            layout.waypoints.placed.push(PlacedWaypoint::between(ends));
        }
        Tool::Start => layout.grid.start_at_point = tidy(track.point_at(place.distance)) % layout.points.len() as f32,
        _ => {
            if tool == Tool::Water {
                at.y -= POOL_BELOW_M;
            }
            with_list!(tool, layout, [&mut] list => {
                let mut thing = like.and_then(|index| list.get(index).cloned()).unwrap_or_default();
                thing.move_to(at);
                list.push(thing);
            }, ());
        }
    }
    Edit { layout, select: Some(vec![(tool, at)]) }
}

/// A new route between two places of the main road. It goes the way of the race, whichever was picked first.
pub fn with_route(track: &Track, [first, second]: [f32; 2]) -> Option<Edit> {
    let is_in_order = track.lap_distance(first) <= track.lap_distance(second);
    let mut layout = track.layout.clone();
    let is_free = |name: &String| layout.routes.iter().all(|route| route.name != *name);
    let name = ["shortcut".into()].into_iter().chain((2..).map(|number| format!("route {number}"))).find(is_free)?;
    let route = route_between(track, &name, if is_in_order { [first, second] } else { [second, first] })?;
    let middle = route.points[route.points.len() / 2].position();
    layout.routes.push(route);
    Some(Edit { layout, select: Some(vec![(Tool::Routes, middle)]) })
}

/// The start is stored by the points' numbers, so it has to be found again when they are renumbered.
pub(super) fn keep_start(old: &Track, layout: &mut Layout) {
    if let Ok(new) = Track::new(roads_of(layout)) {
        let start = new.locate(old.at(old.start).centre).distance;
        layout.grid.start_at_point = tidy(new.point_at(start)) % layout.points.len() as f32;
    }
}

/// Moves the routes' ends along with the main road, unless they have been moved themselves.
pub fn keep_routes_joined(old: &Track, layout: &mut Layout) {
    let is_same_chain =
        layout.points.len() == old.layout.points.len() && layout.routes.len() == old.layout.routes.len();
    if old.routes.is_empty() || layout.points == old.layout.points || !is_same_chain {
        return;
    }
    let Ok(new) = Track::new(Layout { routes: Vec::new(), ..roads_of(layout) }) else { return };
    for route in &old.routes {
        let (before, points) = (&old.layout.routes[route.index].points, &mut layout.routes[route.index].points);
        for (index, distance) in [(0, route.from), (before.len() - 1, route.from + route.span)] {
            let to = new.at(new.distance_of_point(old.point_at(distance))).centre;
            if points.get(index) == before.get(index) && to.distance(old.at(distance).centre) > 0.02 {
                points[index].move_to(to);
            }
        }
    }
}

/// Makes a waypoint the designer's own, and returns its index among the placed ones.
fn adopt(track: &Track, index: usize, layout: &mut Layout) -> Option<usize> {
    let waypoint = track.all_waypoints().nth(index)?;
    waypoint.placed.or_else(|| {
        layout.waypoints.removed.push(Spot::at(waypoint.middle()));
        layout.waypoints.placed.push(PlacedWaypoint::between(waypoint.ends));
        Some(layout.waypoints.placed.len() - 1)
    })
}

pub fn changed(track: &Track, items: &[Item], change: Change) -> Edit {
    let (mut layout, things) = (track.layout.clone(), positions_of(track, items));
    let pivot = things.iter().map(|(_, at)| *at).sum::<Vec3>() / things.len().max(1) as f32;
    let turn = Quat::from_rotation_y(change.turn_deg.to_radians());
    let moved = |at: Vec3| (pivot + turn * (at - pivot) * change.scale).with_y(at.y) + change.offset;
    for &(item, at) in &things {
        let Item { tool, index } = item;
        match (tool, item.in_route(&layout)) {
            (Tool::Road, _) if change.part == HeldPart::Top => {
                let twisted = track.twisted_sections().iter().find(|twisted| twisted.section == index);
                let height_m = twisted.map_or(0.0, |twisted| super::stunts::top_of(track, twisted).1);
                layout.points[index].stunt_height_m = (height_m + change.offset.y).round().max(2.0);
            }
            (Tool::Road, _) => layout.points[index].move_to(moved(at)),
            (_, Some((route, point))) => layout.routes[route].points[point].move_to(moved(at)),
            (Tool::Start, _) => return added(track, tool, moved(at), None),
            (Tool::Waypoints, _) => {
                let Some((placed, waypoint)) = adopt(track, index, &mut layout).zip(track.all_waypoints().nth(index))
                else {
                    continue;
                };
                let end = |end: usize| {
                    if change.part == HeldPart::End(1 - end) { waypoint.ends[end] } else { moved(waypoint.ends[end]) }
                };
                layout.waypoints.placed[placed] = PlacedWaypoint::between([0, 1].map(end));
            }
            _ => {
                // What moves along with the road would fall off the road as it was.
                let has_road = things[0].0.tool == Tool::Road;
                let placed =
                    track.layout.scenery.get(index).filter(|placed| tool == Tool::Scenery && placed.keeps_height);
                let to = if let Some(placed) = placed {
                    moved(at).with_y(placed.y_m + change.offset.y)
                } else if has_road {
                    moved(at)
                } else {
                    landing(tool, track, moved(at))
                };
                with_list!(tool, layout, [&mut] list => {
                    list[index].move_to(to);
                    list[index].adjust(change.turn_deg, change.scale);
                }, ());
            }
        }
    }
    let has_waypoints = items.iter().any(|item| item.tool == Tool::Waypoints);
    Edit { layout, select: has_waypoints.then(|| things.iter().map(|(item, at)| (item.tool, moved(*at))).collect()) }
}

/// Copies of those of the things that can have one, `offset` from them.
pub fn copied(track: &Track, items: &[Item], offset: Vec3) -> Edit {
    let (mut layout, mut select) = (track.layout.clone(), Vec::new());
    for (Item { tool, index }, at) in positions_of(track, items) {
        let to = landing(tool, track, at + offset);
        with_list!(tool, layout, [&mut] list => {
            let mut copy = list[index].clone();
            copy.move_to(to);
            list.push(copy);
            select.push((tool, to));
        }, ());
    }
    Edit { layout, select: Some(select).filter(|copies| !copies.is_empty()) }
}

/// A route goes as a whole with either of its ends.
pub fn removed(track: &Track, items: &[Item]) -> Edit {
    let mut layout = track.layout.clone();
    let (mut waypoints, mut routes) = (Vec::new(), Vec::new());
    // From the last, so that the indices of the rest hold.
    for &(item, _) in positions_of(track, items).iter().rev() {
        match (item.tool, item.in_route(&track.layout)) {
            (Tool::Road, _) if layout.points.len() > 3 => _ = layout.points.remove(item.index),
            (Tool::Waypoints, _) => waypoints.extend(adopt(track, item.index, &mut layout)),
            (_, Some((route, point))) if point == 0 || point + 1 == track.layout.routes[route].points.len() => {
                routes.push(route)
            }
            (_, Some((route, point))) => _ = layout.routes[route].points.remove(point),
            (tool, _) => with_list!(tool, layout, [&mut] list => _ = list.remove(item.index), ()),
        }
    }

    waypoints.sort_unstable();
    waypoints.into_iter().rev().for_each(|placed| _ = layout.waypoints.placed.remove(placed));
    if !routes.is_empty() {
        track.remove_routes(&mut layout, &routes);
    }
    if layout.points.len() != track.layout.points.len() {
        keep_start(track, &mut layout);
    }
    Edit { layout, select: Some(Vec::new()) }
}
