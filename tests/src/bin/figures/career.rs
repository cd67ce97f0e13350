//! How long the career is, and how it grows harder.

use hairpin::modes::{Career, Profile};
use hairpin::project::modes::career::EventFormat;
use hairpin::sim::ai::Difficulty;
use hairpin::sim::person::Preset;
use hairpin_lab::Estimate;
use hairpin_tests::career::{Entry, play};
use hairpin_tests::shipped;
use rayon::prelude::*;

/// The average model starts afresh, and plays what the map offers next until every event has a star.
pub fn career() {
    let (project, mut profile) = (shipped(), Profile::in_memory(Career::default()));
    let (mut seconds, mut tries, mut races, mut wins) = (0.0, 0, 0, 0);
    while let Some(event) = profile.progress().next_event(&project, None).filter(|_| tries < 200) {
        let has_star = |event| profile.progress().stars_in(event, &project) > 0;
        if project.career().events().all(|(_, event)| has_star(event)) {
            break;
        }
        let entry = Entry { preset: Preset::Average, difficulty: Difficulty::Matched, seed: 900 + tries };
        for raced in play(&project, event, &mut profile, entry) {
            seconds += raced.seconds;
            races += 1;
            wins += u32::from(raced.is_won && event.format != EventFormat::TimeTrial);
        }
        tries += 1;
        println!("  {}: {} stars", event.key(), profile.progress().stars_in(event, &project));
    }
    let (career, events) = (profile.progress(), project.career().events().count());
    let starred = project.career().events().filter(|(_, event)| career.stars_in(event, &project) > 0).count();
    println!(
        "{starred} of {events} events have a star after {tries} tries: {races} races, {wins} wins, {} stars, {:.2} hours",
        career.stars(&project),
        seconds / 3600.0
    );
}

/// Its share of wins in each tier's races, at Medium.
pub fn tiers() {
    let project = shipped();
    for tier in &project.career().tiers {
        let events: Vec<_> = tier.events.iter().filter(|event| event.format != EventFormat::TimeTrial).collect();
        let races: Vec<_> = (events.par_iter().enumerate())
            .flat_map_iter(|(index, event)| {
                let entry = Entry { preset: Preset::Average, difficulty: Difficulty::Medium, seed: 40 + index as u64 };
                play(&shipped(), event, &mut Profile::in_memory(Career::default()), entry)
            })
            .collect();
        let wins = Estimate::of(races.iter().map(|raced| f32::from(raced.is_won)));
        println!("{}: wins {:.2} of {} races", tier.name, wins.mean, races.len());
    }
}
