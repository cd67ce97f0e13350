//! The tables of results.

use super::page::Page;
use hairpin_content::modes::championship::Standing;
use hairpin_content::modes::time_trial::{TimeTrial, sector_time};
use hairpin_content::modes::{Medal, MedalTimes};
use hairpin_content::say;
use hairpin_race::sim::race::Race;
use hairpin_race::sim::{lap_clock, score_text};

/// `own_cars` are those of the players at this screen. Any `points` are each driver's running score.
pub fn results(page: &Page, race: &Race, own_cars: &[usize], points: &[(String, u32)]) {
    let row = |is_own: bool, [place, name, car, best, last, total]: [&str; 6]| {
        let (car, best) = if page.is_roomy() { (car, best) } else { ("", "") };
        let end = if points.is_empty() {
            [(0.77, 1.0, best), (0.97, 1.0, last)]
        } else {
            [(0.8, 1.0, last), (0.97, 1.0, total)]
        };
        page.table_row(is_own, &[(0.08, 1.0, place), (0.12, 0.0, name), (0.38, 0.0, car), end[0], end[1]]);
    };
    let words = page.words;
    let last = if race.ranks_by_score() { "column-score" } else { "column-time" };
    let [driver, car, best, last] = ["column-driver", "column-car", "column-best-lap", last].map(|key| words.get(key));
    row(false, ["", &driver, &car, &best, &last, &words.get("column-short-points")]);
    let rows = page.rows_left().max(1);
    let own = own_cars.first().map_or(0, |car| race.cars()[*car].position);
    let winner = race.finish_time(race.standings()[0]).unwrap_or_default();
    for &index in race.standings().iter().skip(own.saturating_sub(rows)) {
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
        let total = points.iter().find(|(name, _)| *name == car.entrant.name).map_or(0, |(_, total)| *total);
        row(own_cars.contains(&index), [&car.position.to_string(), &name, &vehicle, &best, &time, &total.to_string()]);
    }
}

/// A championship's table. `is_own` says which names are the players'.
pub fn standings(page: &Page, table: &[Standing], is_own: impl Fn(&str) -> bool) {
    let rows = page.rows_left().max(2) - 1;
    let own = table.iter().position(|row| is_own(&row.name)).map_or(0, |own| own + 1);
    let [driver, last, points] = ["column-driver", "column-last-race", "column-points"].map(|key| page.words.get(key));
    page.table_row(
        false,
        &[(0.11, 0.0, &driver), (0.77, 1.0, if page.is_roomy() { &last } else { "" }), (0.97, 1.0, &points)],
    );
    for (place, driver) in (1..).zip(table).skip(own.saturating_sub(rows)) {
        let cells = [
            (0.07, 1.0, &*format!("{place}")),
            (0.11, 0.0, &page.words.driver(&driver.name)),
            (0.77, 1.0, &format!("+{}", driver.gained)),
            (0.97, 1.0, &driver.points.to_string()),
        ];
        page.table_row(is_own(&driver.name), &cells);
    }
}

/// A time trial's last laps, with their sectors.
pub fn laps(page: &Page, trial: &TimeTrial, medals: Option<MedalTimes>) {
    const LAP_ROWS: usize = 6;
    let row = |is_marked, label: &str, splits: &[f32]| {
        let splits_shown = if page.is_roomy() { splits } else { &[] };
        let [first, second, third] = [0, 1, 2]
            .map(|sector| sector_time(splits_shown, sector).map_or(String::new(), |time| format!("{time:.3}")));
        let time = splits.last().copied().map_or(String::new(), lap_clock);
        let cells =
            [(0.03, 0.0, label), (0.45, 1.0, &first), (0.61, 1.0, &second), (0.77, 1.0, &third), (0.97, 1.0, &time)];
        page.table_row(is_marked, &cells);
    };
    let words = page.words;
    let [first, second, third] = [1, 2, 3].map(|number| say!(words, "sector", number = number));
    if page.is_roomy() {
        page.table_row(
            false,
            &[(0.45, 1.0, &first), (0.61, 1.0, &second), (0.77, 1.0, &third), (0.97, 1.0, &words.get("hud-lap"))],
        );
    }
    if let Some(time) = trial.friends_time() {
        page.fact("friends-lap", &lap_clock(time));
    }
    if let Some(record) = trial.target() {
        row(
            true,
            &if trial.is_like_for_like() { words.get("record") } else { words.get("other-tuning") },
            &record.splits_s,
        );
    }
    let shown = (1..).zip(trial.laps()).skip(trial.laps().len().saturating_sub(LAP_ROWS));
    for (number, lap) in shown {
        let note = match medals.map_or(Medal::None, |medals| medals.medal_for(lap.time_s)) {
            _ if lap.is_void => Some(words.get("not-counted")),
            Medal::None => lap.is_record.then(|| words.get("a-record")),
            medal => Some(words.name("medal", medal.word())),
        };
        let label = words.list([say!(words, "lap-number", number = number)].into_iter().chain(note));
        row(false, &label, &lap.splits_s);
    }

    if let Some(medals) = medals {
        // Platinum is told of once gold has been won.
        let has_gold = trial.own_record().is_some_and(|record| medals.medal_for(record.time_s) >= Medal::Gold);
        page.claim(8.0);
        for medal in medals.offered().filter(|medal| has_gold || *medal != Medal::Platinum) {
            page.pair(false, &words.name("medal", medal.word()), &lap_clock(medals.of(medal)));
        }
    }
    if let Some(help) = trial.target().map(|record| record.help.names()).filter(|names| !names.is_empty()) {
        page.fact("record-had-help", &words.list(help.into_iter().map(|name| words.name("help", name))));
    }
}
