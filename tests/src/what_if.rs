//! Playtests by model players, and edits to ask `what-if` about.

use std::ops::Range;
use std::path::Path;

use hairpin::modes::ModeSession;
use hairpin::project::{Lineup, Project, track_file, vehicle_file};
use hairpin::sim::person::{Input, Person, Preset};
use hairpin::sim::track::Layout;
use hairpin::sim::{Setup, Vehicle};
use hairpin_content::job::JobStatus;
use hairpin_lab::review::Review;
use hairpin_lab::what_if::{Present, WhatIf};
use rayon::prelude::*;

/// Races the model novice against some rivals. Returns how often it crashed, and saves each race if given a folder.
pub fn playtest(project: &Project, track: &str, rivals: usize, seeds: Range<u64>, folder: Option<&Path>) -> Vec<u32> {
    let lineup = Lineup { track: Some(track.into()), players: 1, ai: Some(rivals), laps: Some(3), ..Lineup::default() };
    let (setup, novice) = (project.setup(&lineup).unwrap(), project.settings().people.of(Preset::Novice).clone());
    let race = |seed: u64| {
        let session = ModeSession::plain(Setup { seed, ..setup.clone() });
        let mut session = if folder.is_some() { session.recorded() } else { session };
        let (mut person, mut crashes, mut before, mut last) =
            (Person::new(&novice, Input::Stick, seed), 0, 0, f64::MIN);
        while session.race().finish_time(0).is_none() && !session.is_done() {
            session.advance(&[person.drive(session.race(), 0)]);
            let (tally, now) = (&session.race().cars()[0].tally, session.race().time());
            if std::mem::replace(&mut before, tally.wall_hits + tally.respawns) != before {
                // As in what-if, a crash that follows another within 4 s is part of it.
                crashes += u32::from(now > std::mem::replace(&mut last, now) + 4.0);
            }
        }
        if let Some(folder) = folder {
            session.take_recorder().unwrap().save(&folder.join(format!("{seed}.replay"))).unwrap();
        }
        crashes
    };
    seeds.into_par_iter().map(race).collect()
}

pub fn review_of(folder: &Path) -> Review {
    Review::of(&[folder.into()], &JobStatus::default()).unwrap()
}

pub fn ask(project: &Project, review: &Review) -> WhatIf {
    WhatIf::of(review, &Present::of(project, review, None), &JobStatus::default()).unwrap()
}

pub fn edit_car(project: &mut Project, change: impl FnOnce(&mut Vehicle)) {
    project.edit("test", &vehicle_file("kestrel"), change);
    project.refresh();
}

pub fn edit_road(project: &mut Project, track: &str, change: impl Fn(&mut hairpin::sim::track::Point)) {
    project.edit("test", &track_file(track), |layout: &mut Layout| layout.points.iter_mut().for_each(change));
    project.refresh();
}
