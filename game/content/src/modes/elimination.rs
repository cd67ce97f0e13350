//! Elimination: on each lap, the car in last place is out.

use hairpin_race::sim::race::{Race, Ruling};

use super::quick_race::PLAIN;
use super::{Mode, ModeKind, Picks, Readout, Scoreboard, Tick, Tone};
use crate::phrase;
use crate::project::{Lineup, Project};
use crate::words::Argument;

static KIND: ModeKind = ModeKind {
    id: "elimination",
    order: 45,
    picks: Picks::Track { laps: false, rivals: true },
    start: |_| Ok(Box::new(Elimination)),
    ..PLAIN
};

inventory::submit!(&KIND);

/// The name of a driver who is out stays up this long.
const NEWS_S: f64 = 3.0;

/// It remembers nothing, since the race itself knows who is out.
struct Elimination;

impl Mode for Elimination {
    fn lineup(&mut self, project: &Project, wanted: Lineup) -> Lineup {
        let laps = wanted.car_count(project.settings()).saturating_sub(1).max(1);
        Lineup { laps: Some(laps as u32), ..wanted }
    }

    fn follow(&mut self, tick: &mut Tick) {
        let race = tick.race;
        let left = race.cars_on_road().count();
        let laps_due = (race.cars().len() - left + 1) as u32;
        let behind = race.cars_on_road().filter(|car| car.progress.laps_done() < laps_due).count();
        // The cars that are out come after those on the road.
        let last = race.standings()[left.saturating_sub(1)];
        if left > 1 && behind <= 1 && race.end_time(last).is_none() {
            tick.rulings.push(Ruling::Retire { car: last });
        }
    }

    fn scoreboard(&self, race: &Race) -> Scoreboard {
        let left = race.cars_on_road().count();
        let last_out = race.standings().get(left).map(|car| &race.cars()[*car]);
        let news = last_out.filter(|car| car.standing.retired_at.is_some_and(|time| race.time() < time + NEWS_S));
        Scoreboard {
            readouts: [Some(Readout::new(phrase!("hud-cars-left"), left, Tone::Bad)), None, None],
            banner: news.map(|car| phrase!("hud-is-out", driver = Argument::name("driver", &car.entrant.name))),
            verdict: None,
        }
    }
}
