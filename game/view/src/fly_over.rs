//! The camera's tour of a track before a race: a landmark, the tightest corner, and then down to the grid.

use glam::{FloatExt, Quat, Vec3, Vec3Swizzles};
use hairpin_engine::camera::Camera;

use hairpin_race::sim::track::{Station, Track};

const SHOT_S: f32 = 2.4;
pub const SECONDS: f32 = 3.0 * SHOT_S;
const FIELD_OF_VIEW: f32 = 0.95;

fn station(track: &Track, distance: f32) -> Station {
    track.at(if track.is_stage() { distance.clamp(1.0, track.built_length() - 1.0) } else { distance })
}

/// Above the road, and clear of any hill that it runs under.
fn above(track: &Track, at: Vec3, height: f32) -> Vec3 {
    at.with_y(at.y.max(track.terrain().height(at.xz())) + height)
}

/// `landmark` is the middle of the thing most worth seeing, and `chase` is where the tour ends.
pub fn camera(track: &Track, landmark: Option<Vec3>, chase: Camera, seconds: f32) -> Camera {
    let share = (seconds / SHOT_S).fract();
    let stations =
        || (0..(track.length / 5.0) as usize).map(|step| 5.0 * step as f32).map(|along| (along, station(track, along)));
    let best_by = |score: &dyn Fn(&Station) -> f32| {
        stations().max_by(|a, b| score(&a.1).total_cmp(&score(&b.1))).map_or(0.0, |best| best.0)
    };
    match (seconds / SHOT_S) as u32 {
        0 => {
            let target = landmark.unwrap_or_else(|| station(track, best_by(&|station| station.centre.y)).centre);
            let nearest = best_by(&|station| -station.centre.distance(target));
            let [from, to] = [150.0, 95.0].map(|back| above(track, station(track, nearest - back).centre, 0.17 * back));
            Camera::new(from.lerp(to, share), target, FIELD_OF_VIEW)
        }
        1 => {
            let apex = station(track, best_by(&|station| station.curvature.abs()));
            let inward = -apex.outward(usize::from(apex.curvature < 0.0));
            let around = Quat::from_rotation_y(share - 0.5) * inward * 50.0;
            let position =
                above(track, apex.centre + around, 0.0).max(Vec3::MIN.with_y(apex.centre.y)) + Vec3::Y * 34.0;
            Camera::new(position, apex.centre, FIELD_OF_VIEW)
        }
        2 => {
            let left = (1.0 - share).powi(2);
            let back = -chase.forward().with_y(0.0);
            Camera::new(
                chase.position + (back * 22.0 + Vec3::Y * 16.0) * left,
                chase.target,
                chase.field_of_view.lerp(FIELD_OF_VIEW, left),
            )
        }
        _ => chase,
    }
}
