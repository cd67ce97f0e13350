//! The results, and the card of controls.

use glam::vec2;
use hairpin_engine::ui::Canvas;

use super::page::Page;
use crate::app::options::{Action, KEYBOARD, Options};
use crate::sim::race::Race;
use crate::sim::{Role, lap_clock};
use crate::view::hud::style::{CREAM, GOLD, PLATE, clipped, faded, plate};

pub const TABLE_ROWS: usize = 12;

pub fn results(page: &Page, race: &Race) {
    page.table_row(
        0,
        false,
        &[(0.11, 0.0, "DRIVER"), (0.38, 0.0, "CAR"), (0.77, 1.0, "BEST LAP"), (0.97, 1.0, "TIME")],
    );
    let own = race.cars().iter().find(|car| matches!(car.entrant.role, Role::Player(_))).map_or(0, |car| car.position);
    let winner = race.finish_time(race.standings()[0]).unwrap_or_default();
    for (row, &index) in race.standings().iter().skip(own.saturating_sub(TABLE_ROWS)).take(TABLE_ROWS).enumerate() {
        let car = &race.cars()[index];
        let time = match race.finish_time(index) {
            Some(time) if car.position == 1 => lap_clock(time as f32),
            Some(time) => format!("+{:.3}", time - winner),
            None => "racing".into(),
        };
        let best = car.progress.best_lap(race.setup().laps).map_or(String::new(), lap_clock);
        let [name, vehicle] = [&car.entrant.name, &car.entrant.vehicle_id]
            .map(|text| clipped(&page.canvas, 23.0, page.side().1 * 0.21, text));
        let cells = [
            (0.07, 1.0, &*car.position.to_string()),
            (0.11, 0.0, &name),
            (0.38, 0.0, &vehicle),
            (0.77, 1.0, &best),
            (0.97, 1.0, &time),
        ];
        page.table_row(row + 1, matches!(car.entrant.role, Role::Player(_)), &cells);
    }
}

/// What each control does, and what to press for it on a device.
fn controls(options: &Options, device: &str) -> Vec<(&'static str, String)> {
    let is_keyboard = device == KEYBOARD;
    let steer = if is_keyboard {
        format!("{} / {}", options.label(device, Action::Left), options.label(device, Action::Right))
    } else {
        "Stick".into()
    };
    let bound =
        Action::ALL[Action::Throttle as usize..].iter().map(|action| (action.word(), options.label(device, *action)));
    let fixed = [("tune", ["Back", "F1"]), ("pause", ["Start", "Esc"])]
        .map(|(what, inputs)| (what, inputs[usize::from(is_keyboard)].to_owned()));
    [("steer", steer)].into_iter().chain(bound).chain(fixed).collect()
}

pub fn controls_card(page: &Page, options: &Options, pad: &str) {
    page.table_row(0, false, &[(0.62, 1.0, "PAD"), (0.96, 1.0, "KEYBOARD")]);
    for (row, ((what, button), (_, key))) in
        controls(options, pad).into_iter().zip(controls(options, KEYBOARD)).enumerate()
    {
        page.table_row(row + 1, false, &[(0.04, 0.0, what), (0.62, 1.0, &button), (0.96, 1.0, &key)]);
    }
}

/// The main controls along the bottom of the picture.
pub fn controls_strip(canvas: &Canvas, options: &Options, device: &str, opacity: f32) {
    let wanted = ["steer", "throttle", "brake", "air brake", "handbrake", "reset", "tune", "pause"];
    let shown: Vec<_> = controls(options, device).into_iter().filter(|(what, _)| wanted.contains(what)).collect();
    let width = |(what, input): &(&str, String)| canvas.text_width(17.0, what) + canvas.text_width(17.0, input) + 28.0;
    for (row, items) in shown.chunks(4).enumerate() {
        let total: f32 = items.iter().map(|item| width(item) + 4.0).sum();
        let mut at = vec2((canvas.size().x - total) / 2.0, canvas.size().y - 62.0 + 28.0 * row as f32);
        for item @ (what, input) in items {
            plate(canvas, at, vec2(width(item), 25.0), faded(PLATE, opacity));
            canvas.text(at + vec2(10.0, 0.0), 17.0, 0.0, faded(GOLD, opacity), input);
            canvas.text(at + vec2(width(item) - 10.0, 0.0), 17.0, 1.0, faded(CREAM, opacity), what);
            at.x += width(item) + 4.0;
        }
    }
}
