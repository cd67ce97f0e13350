//! What a wet road mirrors: each lamp and each car, as a streak that runs toward the eye.

use glam::{Vec3, Vec4};
use hairpin_engine::render::{Sprite, SpritePlace};
use hairpin_race::sim::race::{Car, RaceState};
use hairpin_race::sim::track::{Cover, Track};

use crate::colour_of;

const RANGE_M: f32 = 70.0;
const LIFT_M: f32 = 0.06;
/// No more lamps than this are mirrored for one eye.
const MOST_LAMPS: usize = 14;

/// The streak of something at `source`, if that falls on the open road.
fn streak(track: &Track, eye: Vec3, source: Vec3, half_width: f32, colour: Vec4, is_light: bool) -> Option<Sprite> {
    let below = track.locate(source);
    let foot = track.station_of(&below).point(below.lateral);
    let [of_eye, of_source] = [eye.y - foot.y, source.y - foot.y].map(|height| height.max(0.1));
    // A mirror shows it where the line to its image under the road crosses the road.
    let spot = eye.with_y(foot.y).lerp(foot, of_eye / (of_eye + of_source));
    let place = track.locate(spot);
    let station = track.station_of(&place);
    if station.off_road(place.lateral) > 0.0 || station.cover == Cover::Tunnel {
        return None;
    }
    let up = station.up();
    let middle = spot - up * (spot - station.centre).dot(up) + up * LIFT_M;
    let way = (foot - eye).reject_from_normalized(up).normalize_or_zero();
    let half_length = (0.8 * spot.distance(foot)).min(0.45 * spot.distance(eye));
    let fade = (3.0 - 3.0 * source.distance(eye) / RANGE_M).min(1.0);
    let place = SpritePlace::Oval(middle, way.cross(up) * half_width, way * half_length);
    Some(Sprite { place, colour: colour.with_w(colour.w * fade), is_light })
}

fn of_car(race: &RaceState, car: &Car, blend: f32, eye: Vec3) -> impl Iterator<Item = Sprite> {
    let (pose, chassis, track) = (car.pose(blend), &car.entrant.vehicle.chassis, &race.setup().track);
    let at = |across: f32| {
        pose.point(Vec3::new(across * chassis.width_m, 0.55 * chassis.height_m, -0.5 * chassis.length_m()))
    };
    let paint = (colour_of(race, car).linear() * 0.5).extend(0.4);
    let lamp = Vec4::new(1.0, 0.06, 0.03, 0.35 + 0.6 * car.handling.braking.sqrt());
    let body = streak(track, eye, at(0.0), 0.55 * chassis.width_m, paint, false);
    let lamps = [-0.3, 0.3].map(|across| streak(track, eye, at(across), 0.3, lamp, true));
    [body].into_iter().chain(lamps).flatten()
}

/// `lights` are the landscape's, of which those that glow in the air are mirrored.
pub fn add(race: &RaceState, blend: f32, eye: Vec3, lights: &[Sprite], sprites: &mut Vec<Sprite>) {
    for car in race.cars_on_road().filter(|car| car.pose(blend).position.distance(eye) < RANGE_M) {
        sprites.extend(of_car(race, car, blend, eye));
    }
    let lamps = lights.iter().filter_map(|light| match light.place {
        SpritePlace::Puff(at, _) | SpritePlace::Oval(at, ..) if at.distance(eye) < RANGE_M => Some((at, light)),
        _ => None,
    });
    for (at, light) in lamps.take(MOST_LAMPS) {
        // A pool of light stands for the lamp above it.
        let source = if matches!(light.place, SpritePlace::Oval(..)) { at + Vec3::Y * 3.0 } else { at };
        sprites.extend(streak(&race.setup().track, eye, source, 0.55, light.colour.with_w(0.55), true));
    }
}
