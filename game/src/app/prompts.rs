//! Says which button to press, at the moment that it matters.

use glam::{Vec2, Vec3, vec2};
use hairpin_content::modes::school::Lesson;
use hairpin_engine::camera::Camera;
use hairpin_race::sim::race::{Car, Race};
use hairpin_view::LineCue;
use hairpin_view::hud::Glyphs;

use super::Action;

/// A car that is slower than this is standing, or stuck.
const STANDING_MPS: f32 = 3.0;
/// The prompts of the start stay up this long after it.
const START_S: f64 = 1.5;

/// An action, and the key of the message that asks for it.
pub type Prompt = (Action, &'static str);

/// What a driver is told beyond the start and getting unstuck.
#[derive(Clone, Copy)]
pub struct Coaching<'a> {
    pub cue: Option<LineCue>,
    pub lesson: Option<&'a Lesson>,
}

fn coached(car: &Car, Coaching { cue, lesson }: Coaching) -> Option<Prompt> {
    let (moves, is_held) = (car.handling.moves, car.controls.air_brake);
    let teaches_drift = lesson.is_some_and(|lesson| lesson.needs.drift_s > 0.0);
    match cue? {
        LineCue::Brake if !is_held && moves.drift == 0.0 => Some((Action::Brake, "prompt-brake")),
        LineCue::AirBrake if teaches_drift => (moves.drift == 0.0).then_some((Action::Handbrake, "prompt-drift")),
        LineCue::AirBrake if !is_held => Some((Action::AirBrake, "prompt-air-brake")),
        LineCue::Go if is_held && moves.charge >= 1.0 => Some((Action::AirBrake, "prompt-kick")),
        LineCue::Go if is_held => Some((Action::AirBrake, "prompt-let-go")),
        _ => None,
    }
}

/// What a driver should be told now.
pub fn prompts(race: &Race, index: usize, coaching: Option<Coaching>) -> Vec<Prompt> {
    let car = &race.cars()[index];
    let is_standing = car.speed().abs() < STANDING_MPS;
    if race.end_time(index).is_some() {
        return Vec::new();
    }
    if car.is_going_the_wrong_way() || (is_standing && car.tally.wall_hits > 0) {
        let is_lesson = coaching.is_some_and(|coaching| coaching.lesson.is_some());
        return vec![(Action::Reset, if is_lesson { "try-again" } else { "action-reset" })];
    }
    if race.time() < START_S || (is_standing && car.controls.throttle == 0.0 && car.progress.laps() < 0.01) {
        return vec![(Action::Throttle, "action-throttle"), (Action::Left, "action-steer")];
    }
    let is_new_to_items = coaching.is_some() || car.kit.uses.times == 0;
    let item = (car.kit.item.is_some() && is_new_to_items).then_some((Action::Item, "prompt-item"));
    coaching.and_then(|coaching| coached(car, coaching)).or(item).into_iter().collect()
}

/// Whether a box, given by its middle and its size, lies over any car.
fn covers_a_car(race: &Race, camera: &Camera, pane: Vec2, middle: Vec2, size: Vec2) -> bool {
    race.cars_on_road().any(|car| {
        let centre = car.pose(1.0).point(Vec3::Y * 0.6);
        let reach = camera.right() * 0.5 * car.entrant.vehicle.chassis.length_m();
        let seen = camera.project(centre, pane).zip(camera.project(centre + reach, pane));
        seen.is_some_and(|(at, edge)| (at - middle).abs().cmplt(size / 2.0 + at.distance(edge) * vec2(1.0, 0.5)).all())
    })
}

/// Draws some inputs and what they do, in the first place that has no car behind it.
pub fn draw(glyphs: &Glyphs, race: &Race, camera: &Camera, prompts: &[(String, String)]) {
    let (pane, pitch) = (glyphs.canvas.size(), glyphs.height() + 4.0);
    let width = prompts.iter().map(|(inputs, label)| glyphs.prompt_width(inputs, label)).fold(0.0, f32::max);
    let size = vec2(width, pitch * prompts.len() as f32);
    let at_right = |share: f32| vec2(pane.x - 26.0 - width / 2.0, share * pane.y);
    // The countdown has the middle at first.
    let places =
        [pane * vec2(0.5, 0.3), at_right(0.38), at_right(0.3)].into_iter().skip(usize::from(race.time() < START_S));
    let Some(middle) = places.into_iter().find(|middle| !covers_a_car(race, camera, pane, *middle, size)) else {
        return;
    };
    for (row, (inputs, label)) in prompts.iter().enumerate() {
        glyphs.prompt(middle - size / 2.0 + Vec2::Y * pitch * (row as f32 + 0.5), inputs, label);
    }
}
