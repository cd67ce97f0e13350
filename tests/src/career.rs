//! A model player's way through the career, without a window.

use hairpin::modes::{Career, ModeSession, Profile};
use hairpin::project::modes::career::{Event, EventFormat};
use hairpin::project::{Lineup, Project};
use hairpin::sim::ai::Difficulty;
use hairpin::sim::measure;
use hairpin::sim::person::{Input, Person, Preset};

/// Who drives, and against what.
#[derive(Clone, Copy)]
pub struct Entry {
    pub preset: Preset,
    pub difficulty: Difficulty,
    pub seed: u64,
}

/// One race of an event.
#[derive(Clone, Copy, Debug)]
pub struct Raced {
    pub seconds: f64,
    pub is_won: bool,
}

/// What the menus ask for when an event is started, in a vehicle of its class that `seed` picks.
pub fn lineup_for(project: &Project, event: &Event, career: &Career, entry: Entry) -> Lineup {
    let (allowed, open) = (project.vehicles_in(project.division_of(event)), career.open_vehicles(project));
    let mut vehicle = allowed.iter().cycle().skip(entry.seed as usize % allowed.len()).take(allowed.len());
    let mut lineup = Lineup { event: Some(event.key()), players: 1, seed: entry.seed, ..Lineup::default() };
    lineup.seating.vehicles[0] = Some((*vehicle.find(|id| open.contains(id)).unwrap_or(&allowed[0])).into());
    lineup.rivals.difficulty = Some(entry.difficulty);
    lineup
}

fn race(project: &Project, event: &Event, profile: &mut Profile, entry: Entry) -> Raced {
    let lineup = lineup_for(project, event, profile.progress(), entry);
    let mut session = ModeSession::start(&event.choice(), project, &lineup, profile).unwrap();
    let mut person = Person::new(project.settings().people.of(entry.preset), Input::Stick, entry.seed);
    while !session.is_done() {
        assert!(session.race().time() < 1800.0, "{} does not end", event.key());
        let controls = person.drive(session.race(), 0);
        session.step(&[controls], profile);
    }
    let (race, setup) = (session.race(), session.race().setup());
    if event.format == EventFormat::TimeTrial {
        let ai_lap_s = measure::lap_time(setup, setup.roster[0].vehicle.clone()).unwrap();
        session.award_trial_medal(project.modes().time_trial.medals.times(ai_lap_s), profile);
    }
    Raced { seconds: session.ended_at().unwrap(), is_won: race.cars()[0].position == 1 }
}

/// Plays an event once, with every round of a cup.
pub fn play(project: &Project, event: &Event, profile: &mut Profile, entry: Entry) -> Vec<Raced> {
    let rounds = match event.format {
        EventFormat::Cup => project.series(&event.series).unwrap().1.rounds.len() as u64,
        _ => 1,
    };
    (0..rounds).map(|round| race(project, event, profile, Entry { seed: entry.seed + 3000 * round, ..entry })).collect()
}
