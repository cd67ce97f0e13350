//! The tables of results, and the card of controls.

use glam::vec2;
use hairpin_engine::ui::Canvas;

use super::page::{Page, display_name};
use crate::app::bindings::{DeviceKind, KEYBOARD};
use crate::app::{Action, Options};
use hairpin_content::modes::championship::Standing;
use hairpin_content::modes::time_trial::{TimeTrial, sector_time};
use hairpin_content::modes::{Medal, MedalTimes};
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::race::Race;
use hairpin_view::hud::style::{CREAM, GOLD, PLATE, faded, plate};

pub const TABLE_ROWS: usize = 12;

/// `own_cars` are those of the players at this screen.
pub fn results(page: &Page, race: &Race, own_cars: &[usize]) {
    page.table_row(
        0,
        false,
        &[
            (0.11, 0.0, "DRIVER"),
            (0.38, 0.0, "CAR"),
            (0.77, 1.0, "BEST LAP"),
            (0.97, 1.0, if race.ranks_by_score() { "SCORE" } else { "TIME" }),
        ],
    );
    let own = own_cars.first().map_or(0, |car| race.cars()[*car].position);
    let winner = race.finish_time(race.standings()[0]).unwrap_or_default();
    for (row, &index) in race.standings().iter().skip(own.saturating_sub(TABLE_ROWS)).take(TABLE_ROWS).enumerate() {
        let car = &race.cars()[index];
        let time = match race.finish_time(index) {
            _ if race.ranks_by_score() => car.standing.score.to_string(),
            _ if car.is_retired() => "out".into(),
            Some(time) if car.position == 1 => lap_clock(time as f32),
            Some(time) => format!("+{:.3}", time - winner),
            None => "racing".into(),
        };
        let best = car.progress.best_lap(race.setup().laps).map_or(String::new(), lap_clock);
        let [name, vehicle] =
            [page.cell(0.25, &car.entrant.name), page.cell(0.21, &display_name(&car.entrant.vehicle_id))];
        let cells = [
            (0.07, 1.0, &*car.position.to_string()),
            (0.11, 0.0, &name),
            (0.38, 0.0, &vehicle),
            (0.77, 1.0, &best),
            (0.97, 1.0, &time),
        ];
        page.table_row(row + 1, own_cars.contains(&index), &cells);
    }
}

/// A championship's table. `is_own` says which names are the players'.
pub fn standings(page: &Page, first_row: usize, table: &[Standing], is_own: impl Fn(&str) -> bool) {
    let rows = TABLE_ROWS - first_row;
    let own = table.iter().position(|row| is_own(&row.name)).map_or(0, |own| own + 1);
    page.table_row(first_row, false, &[(0.11, 0.0, "DRIVER"), (0.77, 1.0, "LAST RACE"), (0.97, 1.0, "POINTS")]);
    for (row, (place, driver)) in (1..).zip(table).skip(own.saturating_sub(rows)).take(rows).enumerate() {
        let cells = [
            (0.07, 1.0, &*format!("{place}")),
            (0.11, 0.0, &page.cell(0.5, &driver.name)),
            (0.77, 1.0, &format!("+{}", driver.gained)),
            (0.97, 1.0, &driver.points.to_string()),
        ];
        page.table_row(first_row + row + 1, is_own(&driver.name), &cells);
    }
}

/// A time trial's last laps, with their sectors.
pub fn laps(page: &Page, trial: &TimeTrial, medals: Option<MedalTimes>) {
    /// What is left of the table between the record and the medals.
    const LAP_ROWS: usize = TABLE_ROWS - 3;
    let row = |row, is_marked, label: &str, splits: &[f32]| {
        let [first, second, third] =
            [0, 1, 2].map(|sector| sector_time(splits, sector).map_or(String::new(), |time| format!("{time:.3}")));
        let time = splits.last().copied().map_or(String::new(), lap_clock);
        let cells =
            [(0.03, 0.0, label), (0.45, 1.0, &first), (0.61, 1.0, &second), (0.77, 1.0, &third), (0.97, 1.0, &time)];
        page.table_row(row, is_marked, &cells);
    };
    page.table_row(0, false, &[(0.45, 1.0, "S1"), (0.61, 1.0, "S2"), (0.77, 1.0, "S3"), (0.97, 1.0, "LAP")]);
    if let Some(record) = trial.target() {
        row(1, true, if trial.is_like_for_like() { "Record" } else { "Other tuning" }, &record.splits_s);
    }
    let shown = (1..).zip(trial.laps()).skip(trial.laps().len().saturating_sub(LAP_ROWS));
    for (index, (number, lap)) in shown.enumerate() {
        let note = match medals.map_or(Medal::None, |medals| medals.medal_for(lap.time_s)) {
            _ if lap.is_void => ", not counted".into(),
            Medal::None if lap.is_record => ", a record".into(),
            Medal::None => String::new(),
            medal => format!(", {}", medal.word()),
        };
        row(index + 2, false, &format!("Lap {number}{note}"), &lap.splits_s);
    }
    let below = trial.laps().len().min(LAP_ROWS) + 2;
    if let Some(medals) = medals {
        let [gold, silver, bronze] = [Medal::Gold, Medal::Silver, Medal::Bronze]
            .map(|medal| format!("{} {}", display_name(medal.word()), lap_clock(medals.of(medal))));
        page.table_row(below, false, &[(0.03, 0.0, &gold), (0.5, 0.5, &silver), (0.97, 1.0, &bronze)]);
    }
    if let Some(help) = trial.target().map(|record| record.help.names()).filter(|names| !names.is_empty()) {
        page.fact(below + 1, "The record was set with help", &help);
    }
}

/// What each control does, and what to press for it on a device.
fn controls(options: &Options, device: DeviceKind) -> Vec<(&'static str, String)> {
    let is_keyboard = device.name == KEYBOARD;
    let steer = if is_keyboard {
        format!("{} / {}", options.label(device, Action::Left), options.label(device, Action::Right))
    } else if device.has_usual_controls {
        "Stick".into()
    } else {
        options.label(device, Action::Left)
    };
    let bound = Action::ALL[Action::Throttle as usize..Action::Pause as usize]
        .iter()
        .map(|action| (action.word(), options.label(device, *action)));
    let (tune, pause) = match device.name {
        KEYBOARD => ("F1", "Esc".into()),
        _ if device.has_usual_controls => ("Back", "Start".into()),
        _ => ("F1", options.label(device, Action::Pause)),
    };
    let fixed = [("tune", tune.into()), ("pause", pause)];
    let rewind = options.rewind.then(|| (Action::Rewind.word(), options.label(device, Action::Rewind)));
    [("steer", steer)].into_iter().chain(bound).chain(rewind).chain(fixed).collect()
}

pub fn controls_card(page: &Page, options: &Options, pad: DeviceKind) {
    page.table_row(0, false, &[(0.62, 1.0, "PAD"), (0.96, 1.0, "KEYBOARD")]);
    for (row, ((what, button), (_, key))) in
        controls(options, pad).into_iter().zip(controls(options, DeviceKind::KEYBOARD)).enumerate()
    {
        page.table_row(row + 1, false, &[(0.04, 0.0, what), (0.62, 1.0, &button), (0.96, 1.0, &key)]);
    }
}

/// The two buttons that flag a moment for the host.
pub fn flags_hint(options: &Options, device: DeviceKind) -> String {
    let [good, bad] = [Action::FlagGood, Action::FlagBad].map(|action| options.label(device, action));
    let on = if device.name == KEYBOARD { "" } else { "d-pad " };
    let place =
        |label: String| if ["up", "down"].contains(&&*label.to_lowercase()) { format!("{on}{label}") } else { label };
    format!("Flag a moment for the host:  {} good,  {} bad", place(good), place(bad))
}

/// The main controls along the bottom of the picture.
pub fn controls_strip(canvas: &Canvas, options: &Options, device: DeviceKind, opacity: f32) {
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
