//! Gives a generated track its forks, tunnels and boost strips.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::routes::{dig_tunnel, with_route};
use hairpin_race::sim::track::{BuiltRoute, Cover, Layout, Station, Strip, Theme, Track};

const NAMES: [[&str; 2]; 2] = [["shortcut", "the other way"], ["second shortcut", "the back road"]];
/// Forks, tunnels and strips keep this far from the start line and from each other, and further from a jump.
const CLEAR_M: f32 = 90.0;
const LANDING_M: f32 = 170.0;
const TIGHTEST_M: f32 = 22.0;
const TRIES: usize = 60;

/// `track` with whatever it has room for. It has no problem if `track` has none.
pub fn add_forks(mut track: Track, seed: u64, difficulty: f32) -> Layout {
    // Its own dice, so that the main road is the same with them and without.
    let mut random = Pcg32::seed_from_u64(!seed);
    let wanted = 1 + usize::from(random.random_bool(f64::from(0.5 * difficulty)));
    for _ in 0..wanted {
        let forked = (0..TRIES).find_map(|_| try_route(&track, &mut random));
        track = forked.unwrap_or(track);
    }
    let mut layout = track.layout.clone();
    let has_hills = layout.theme != Theme::City;
    for (index, route) in track.routes.iter().enumerate() {
        if has_hills && random.random_bool(0.5) {
            dig_tunnel(&track, index, &mut layout);
        }
        // The longer road gets the strip, which makes a choice of it.
        let (road, from, length) = if route.length > route.span {
            (&*route.road, 0.0, route.length)
        } else {
            (&track, route.from, route.span)
        };
        layout.strips.extend(strip_on(road, from + 0.3 * length, 0.4 * length));
    }
    if has_hills && random.random_bool(0.4) {
        cover_a_stretch(&track, &mut layout, &mut random);
    }
    Track::new(layout).ok().filter(|dressed| dressed.problems().is_empty()).unwrap_or(track).layout
}

/// Whether a stretch of the main road is clear of the start line, the jumps, the bridges and the routes.
fn is_free(track: &Track, from: f32, length: f32) -> bool {
    let overlaps = |other: f32, before: f32, after: f32| {
        (other - before - from).rem_euclid(track.length) < length
            || (from - other + before).rem_euclid(track.length) < before + after
    };
    !overlaps(track.start, 1.5 * CLEAR_M, 1.5 * CLEAR_M)
        && !track.jumps.iter().any(|jump| overlaps(jump.lip, CLEAR_M, LANDING_M))
        && !track.routes.iter().any(|route| overlaps(route.from, CLEAR_M, route.span + CLEAR_M))
        && ![from, from + length].iter().any(|end| track.at(*end).is_bridge)
}

fn try_route(track: &Track, random: &mut Pcg32) -> Option<Track> {
    let (from, span) = (random.random_range(0.0..track.length), random.random_range(190.0..420.0));
    let is_gentle =
        |distance: f32| (-3..=3).all(|step| track.at(distance + 8.0 * step as f32).curvature.abs() < 1.0 / 45.0);
    if !(is_free(track, from, span) && is_gentle(from) && is_gentle(from + span)) {
        return None;
    }
    let is_fair = |route: &BuiltRoute| {
        let is_drivable =
            |at: &Station| at.curvature.abs() * TIGHTEST_M < 1.0 && at.slope.abs() < 0.14 && !at.is_bridge;
        (0.8..1.12).contains(&(route.length / route.span)) && route.stations().iter().all(is_drivable)
    };
    let count = track.routes.len();
    let mut trial =
        with_route(track, "", [from, from + span]).find(|trial| trial.routes.get(count).is_some_and(is_fair))?;
    let is_longer = trial.routes[count].length > 0.97 * trial.routes[count].span;
    trial.layout.routes[count].name = NAMES[count][usize::from(is_longer)].into();
    let forked = Track::new(Layout { routes: trial.layout.routes, ..track.layout.clone() }).ok()?;
    forked.problems().is_empty().then_some(forked)
}

/// A strip on the straightest part of a stretch, if that leaves room to brake.
fn strip_on(road: &Track, from: f32, length: f32) -> Option<Strip> {
    let bend =
        |distance: &f32| (-2..14).map(|step| road.at(distance + 5.0 * step as f32).curvature.abs()).fold(0.0, f32::max);
    let best = (0..=10).map(|step| from + length * step as f32 / 10.0).min_by(|a, b| bend(a).total_cmp(&bend(b)))?;
    (bend(&best) < 1.0 / 70.0).then(|| Strip { gain_mps: 6.0, ..Strip::at(road.at(best).centre) })
}

/// A tunnel on the main road, with a cutting at each end.
fn cover_a_stretch(track: &Track, layout: &mut Layout, random: &mut Pcg32) {
    const SECTIONS: usize = 4;
    let count = track.sections.len().saturating_sub(SECTIONS).max(1);
    let has_room = |first: &usize| {
        let (from, to) = (track.distance_of_point(*first as f32), track.distance_of_point((first + SECTIONS) as f32));
        let is_alone = |at: &Station| {
            use glam::Vec3Swizzles;
            let is_near = |other: &&Station| other.centre.xz().distance(at.centre.xz()) < 30.0;
            track
                .all_stations_near(at.centre.xz(), 30.0)
                .filter(is_near)
                .all(|other| other.heading.dot(at.heading) > 0.5 && !other.is_bridge)
        };
        (80.0..280.0).contains(&(to - from))
            && is_free(track, from, to - from)
            && (*first..first + SECTIONS).flat_map(|section| track.section_stations(section)).all(is_alone)
    };
    if let Some(first) = (0..TRIES).map(|_| random.random_range(0..count)).find(has_room) {
        for (point, cover) in
            layout.points[first..].iter_mut().zip([Cover::Cutting, Cover::Tunnel, Cover::Tunnel, Cover::Cutting])
        {
            point.cover = cover;
        }
    }
}
