//! The tables of results.

use super::page::Page;
use hairpin_content::modes::championship::Standing;
use hairpin_content::modes::time_trial::{TimeTrial, sector_time};
use hairpin_content::modes::{Medal, MedalTimes};
use hairpin_content::say;
use hairpin_race::sim::race::Race;
use hairpin_race::sim::{lap_clock, score_text};

pub const TABLE_ROWS: usize = 12;

/// `own_cars` are those of the players at this screen.
pub fn results(page: &Page, race: &Race, own_cars: &[usize]) {
    let words = page.words;
    let last = if race.ranks_by_score() { "column-score" } else { "column-time" };
    let [driver, car, best, last] = ["column-driver", "column-car", "column-best-lap", last].map(|key| words.get(key));
    page.table_row(0, false, &[(0.11, 0.0, &driver), (0.38, 0.0, &car), (0.77, 1.0, &best), (0.97, 1.0, &last)]);
    let own = own_cars.first().map_or(0, |car| race.cars()[*car].position);
    let winner = race.finish_time(race.standings()[0]).unwrap_or_default();
    for (row, &index) in race.standings().iter().skip(own.saturating_sub(TABLE_ROWS)).take(TABLE_ROWS).enumerate() {
        let car = &race.cars()[index];
        let time = match race.finish_time(index) {
            _ if race.ranks_by_score() => score_text(car.standing.score),
            _ if car.is_retired() => words.get("out"),
            Some(time) if car.position == 1 || car.standing.flagged_at.is_some() => lap_clock(time as f32),
            Some(time) => format!("+{:.3}", time - winner),
            None => words.get("racing"),
        };
        let best = car.progress.best_lap(race.setup().laps).map_or(String::new(), lap_clock);
        let [name, vehicle] = [words.driver(&car.entrant.name), words.name("vehicle", &car.entrant.vehicle_id)];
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
    let [driver, last, points] = ["column-driver", "column-last-race", "column-points"].map(|key| page.words.get(key));
    page.table_row(first_row, false, &[(0.11, 0.0, &driver), (0.77, 1.0, &last), (0.97, 1.0, &points)]);
    for (row, (place, driver)) in (1..).zip(table).skip(own.saturating_sub(rows)).take(rows).enumerate() {
        let cells = [
            (0.07, 1.0, &*format!("{place}")),
            (0.11, 0.0, &page.words.driver(&driver.name)),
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
    let words = page.words;
    let [first, second, third] = [1, 2, 3].map(|number| say!(words, "sector", number = number));
    page.table_row(
        0,
        false,
        &[(0.45, 1.0, &first), (0.61, 1.0, &second), (0.77, 1.0, &third), (0.97, 1.0, &words.get("hud-lap"))],
    );
    if let Some(record) = trial.target() {
        row(
            1,
            true,
            &if trial.is_like_for_like() { words.get("record") } else { words.get("other-tuning") },
            &record.splits_s,
        );
    }
    let shown = (1..).zip(trial.laps()).skip(trial.laps().len().saturating_sub(LAP_ROWS));
    for (index, (number, lap)) in shown.enumerate() {
        let note = match medals.map_or(Medal::None, |medals| medals.medal_for(lap.time_s)) {
            _ if lap.is_void => Some(words.get("not-counted")),
            Medal::None => lap.is_record.then(|| words.get("a-record")),
            medal => Some(words.name("medal", medal.word())),
        };
        let label = words.list([say!(words, "lap-number", number = number)].into_iter().chain(note));
        row(index + 2, false, &label, &lap.splits_s);
    }
    let below = trial.laps().len().min(LAP_ROWS) + 2;
    if let Some(medals) = medals {
        let [gold, silver, bronze] = [Medal::Gold, Medal::Silver, Medal::Bronze]
            .map(|medal| format!("{} {}", words.name("medal", medal.word()), lap_clock(medals.of(medal))));
        page.table_row(below, false, &[(0.03, 0.0, &gold), (0.5, 0.5, &silver), (0.97, 1.0, &bronze)]);
    }
    if let Some(help) = trial.target().map(|record| record.help.names()).filter(|names| !names.is_empty()) {
        page.fact(below + 1, "record-had-help", &words.list(help.into_iter().map(|name| words.name("help", name))));
    }
}
