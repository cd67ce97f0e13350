//! Finds the events of a career that cannot be started, reached or won.

use std::collections::BTreeMap;
use std::sync::Arc;

use hairpin_engine::tuning::{FileError, Problem, same_name};
use hairpin_race::sim::{Setup, measure};
use rayon::prelude::*;

use super::{Career, Medal, Placing, Profile, RunningMode};
use crate::project::modes::career::{Event, EventFormat};
use crate::project::{Lineup, Project, career_file};

/// A field of `career.json`, and what is wrong with it.
type Fault = (String, String);

/// Each event, with the field that it is.
fn events(project: &Project) -> impl Iterator<Item = (String, &Event)> {
    project.career().tiers.iter().enumerate().flat_map(|(tier, events)| {
        events.events.iter().enumerate().map(move |(index, event)| (format!("tiers[{tier}].events[{index}]"), event))
    })
}

/// The race of an event, or the first of a cup's.
fn setup_of(project: &Project, event: &Event) -> Result<Setup, String> {
    let division = project.division_of(event);
    let vehicle = project.vehicles_in(division).first().map(|id| (*id).to_owned());
    let vehicle = vehicle.ok_or_else(|| format!("there is no {} of the {} class", division.0.word(), division.1))?;
    let names: Vec<_> = project.settings().ai.iter().map(|rival| rival.name.trim()).collect();
    match event.format {
        EventFormat::Cup if event.series.trim().is_empty() => return Err("a cup needs a series".into()),
        EventFormat::Cup => {}
        _ if event.track.trim().is_empty() => return Err("it needs a track".into()),
        EventFormat::Duel if !names.iter().any(|name| !name.is_empty() && same_name(name, event.rival.trim())) => {
            return Err(format!("{:?} is no rival; use one of: {}", event.rival, names.join(", ")));
        }
        _ => {}
    }
    let mut lineup = Lineup { event: Some(event.key()), players: 1, ..Lineup::default() };
    lineup.seating.vehicles[0] = Some(vehicle);
    let mode = RunningMode::start(&event.choice(), project, &mut Profile::in_memory(Career::default()), 0);
    mode.and_then(|mut mode| mode.strict_setup(project, &lineup)).map_err(|error| error.to_string())
}

/// The events on whose track the AI cannot get any of their vehicles round.
fn unwinnable(project: &Project, races: &[(String, &Event, Setup)]) -> Vec<Fault> {
    let key = |event, setup: &Setup| (setup.track_id.clone(), project.division_of(event));
    let mut trials = BTreeMap::new();
    for (_, event, setup) in races {
        let ids = project.vehicles_in(project.division_of(event));
        let vehicles: Vec<_> = ids.iter().filter_map(|id| Some(Arc::clone(project.vehicle(id).ok()?.1))).collect();
        trials.entry(key(event, setup)).or_insert((setup, vehicles));
    }
    let failed: Vec<_> = (trials.into_par_iter())
        .filter(|(_, (setup, vehicles))| !vehicles.iter().any(|vehicle| measure::can_lap(setup, Arc::clone(vehicle))))
        .map(|(key, _)| key)
        .collect();
    let lost = races.iter().filter(|(_, event, setup)| failed.contains(&key(event, setup)));
    let cause = |setup: &Setup| format!("cannot be won: the AI gets none of its vehicles round {}", setup.track_id);
    lost.map(|(field, _, setup)| (field.clone(), cause(setup))).collect()
}

/// The career of a player who wins whatever is open, but for the events with these fields, until nothing more opens.
fn best_career(project: &Project, faulty: &[Fault]) -> Career {
    let mut career = Career::default();
    // Quick races, lessons and time trials can be won for ever, so their part in unlocking a class is taken as done.
    for (class, spec) in &project.settings().classes.0 {
        career.set_unlocked(*class, spec.wins > 0 || spec.medals > 0);
    }
    loop {
        let before = career.clone();
        let open = before.open_events(project);
        for (field, event) in
            events(project).filter(|(_, event)| open.iter().any(|(_, other)| std::ptr::eq(*event, *other)))
        {
            match event.format {
                _ if faulty.iter().any(|(at, _)| *at == field) => {}
                EventFormat::Cup => career.season_mut(event.series.trim()).best_place = 1,
                EventFormat::TimeTrial => career.award_trial_medal(&project.track_of(event), Medal::Gold),
                _ => Placing { name: event.key(), ..Placing::default() }.enter_in(&mut career.event_places),
            }
        }
        for class in project.classes_in_use() {
            let can_enter = |(id, series): (&str, &super::Series)| {
                !before.is_locked(series.class, project) || before.season(id).is_some()
            };
            if project.series_unlocking(class).any(can_enter) {
                career.set_unlocked(class, true);
            }
        }
        if career == before {
            return career;
        }
    }
}

fn out_of_reach(project: &Project, faulty: &[Fault]) -> Vec<Fault> {
    let (best, file) = (best_career(project, faulty), project.career());
    let (stars, open) = (best.stars(project), best.open_events(project));
    let too_many = |wanted: u32| {
        (wanted > stars).then(|| format!("cannot be reached: it takes {wanted} stars, and only {stars} can be won"))
    };
    let mut faults = Vec::new();
    for (index, tier) in file.tiers.iter().enumerate() {
        faults.extend(too_many(tier.stars).map(|cause| (format!("tiers[{index}].stars"), cause)));
    }
    for (index, reward) in file.rewards.iter().enumerate() {
        faults.extend(too_many(reward.stars).map(|cause| (format!("rewards[{index}].stars"), cause)));
    }
    for ((field, event), (tier, _)) in events(project).zip(file.events()) {
        let is_known = faulty.iter().any(|(at, _)| *at == field);
        if tier.stars <= stars && !is_known && !open.iter().any(|(_, other)| std::ptr::eq(event, *other)) {
            faults.push((
                field,
                format!("cannot be reached: nothing unlocks a vehicle of the {} class", project.division_of(event).1),
            ));
        }
    }
    faults
}

/// What is wrong with the career. An empty list of faults gives no error.
pub fn check(project: &Project) -> Option<FileError> {
    let (mut faults, mut races, mut keys) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (field, event) in events(project) {
        if let Some(first) = keys.insert(event.key().to_lowercase(), field.clone()) {
            faults.push((field, format!("would share its results with {first}; give it an id of its own")));
            continue;
        }
        match setup_of(project, event) {
            Ok(setup) => races.push((field, event, setup)),
            Err(cause) => faults.push((field, format!("cannot be started: {cause}"))),
        }
    }
    faults.extend(unwinnable(project, &races));
    faults.extend(out_of_reach(project, &faults));
    let problems: Vec<_> = faults.into_iter().map(|(field, cause)| Problem { line: None, field, cause }).collect();
    (!problems.is_empty()).then(|| FileError { path: project.store.path(&career_file()), problems, is_newer: false })
}
