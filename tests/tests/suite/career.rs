//! The career's map, its stars and its check, and a friend's ghost.

use std::collections::BTreeSet;
use std::fs;

use hairpin::modes::school::{self, Advice};
use hairpin::modes::time_trial::{self, TimeTrial};
use hairpin::modes::{Career, Medal, Profile, career_check};
use hairpin::project::modes::career::{Event, EventFormat};
use hairpin::project::{LESSONS, Project};
use hairpin::sim::ai::Difficulty;
use hairpin::sim::person::Preset;
use hairpin::sim::{Controls, Help};
use hairpin_tests::career::{Entry, lineup_for, play};
use hairpin_tests::modes::{Player, verdict};
use hairpin_tests::*;
use tempfile::TempDir;

/// The shipped data with a short track, and with this for its career.
fn with_career(career: &str) -> (TempDir, Project) {
    let data = scratch_data();
    lan::add_short_track(data.path());
    fs::write(data.path().join("career.json"), career).unwrap();
    let project = Project::open(data.path());
    (data, project)
}

#[test]
fn the_shipped_career_has_every_track_both_directions_every_mode_and_eight_cups() {
    let project = shipped();
    let events: Vec<_> = project.career().events().map(|(_, event)| event).collect();
    let count = |format| events.iter().filter(|event| event.format == format).count();
    assert!(events.len() >= 60 && count(EventFormat::Cup) >= 8);
    assert!(count(EventFormat::Duel) >= 6 && count(EventFormat::TimeTrial) >= 6);
    let used = |part: fn(&Event) -> &str| events.iter().map(|event| part(event)).collect::<BTreeSet<_>>();
    assert!(track_ids().iter().all(|id| used(|event| &event.track).contains(id.as_str())));
    assert!(project.scripted_modes().iter().all(|id| used(|event| &event.mode).contains(id)));
    assert!(events.iter().filter(|event| event.reverse).count() >= 10);
}

#[test]
fn stars_open_a_tier_a_vehicle_a_paint_and_a_cheat_and_each_difficulty_keeps_its_place() {
    let (_data, project) = with_career(
        r#"{ "tiers": [
            { "name": "One", "events": [{ "format": "duel", "track": "a-loop", "laps": 2, "rival": "Comet" }] },
            { "name": "Two", "stars": 3, "events": [{ "format": "time-trial", "track": "a-loop", "laps": 2 }] }],
        "rewards": [{ "stars": 3, "vehicle": "zephyr", "cheat": "mirror", "paint": "Plum" }] }"#,
    );
    let home = TempDir::new().unwrap();
    let mut profile = Profile::open(home.path());
    let [duel, trial] = [0, 1].map(|tier| &project.career().tiers[tier].events[0]);
    let before = profile.progress().holdings(&project);

    let lost = Entry { preset: Preset::Novice, difficulty: Difficulty::Expert, seed: 1 };
    let setup = project.setup(&project.in_event(&lineup_for(&project, duel, profile.progress(), lost))).unwrap();
    assert_eq!(Vec::from_iter(setup.roster.iter().map(|entrant| entrant.name.as_str())), ["Player 1", "Comet"]);
    play(&project, duel, &mut profile, lost);
    assert_eq!((profile.progress().stars(&project), profile.progress().open_events(&project).len()), (1, 1));

    let won = Entry { preset: Preset::Expert, difficulty: Difficulty::Easy, seed: 1 };
    play(&project, duel, &mut profile, won);
    profile.save();
    let mut profile = Profile::open(home.path());
    let gained = profile.progress().holdings(&project).gained_since(&before);
    assert_eq!(
        [gained.tiers, gained.vehicles, gained.paints, gained.cheats],
        [["Two"], ["zephyr"], ["Plum"], ["mirror"]]
    );
    let placings = profile.progress().placings_in(duel);
    let places = Vec::from_iter(placings.iter().map(|placing| (placing.difficulty, placing.place)));
    assert_eq!(places, [(Difficulty::Expert, 2), (Difficulty::Easy, 1)]);

    assert_eq!(profile.progress().next_event(&project, None), Some(trial));
    play(&project, trial, &mut profile, won);
    assert!(profile.progress().stars_in(trial, &project) > 0);
}

#[test]
fn the_check_finds_events_that_cannot_be_started_reached_or_won() {
    let (data, _) = with_career(
        r#"{ "tiers": [
            { "events": [
                { "track": "a-loop" },
                { "track": "a-loop", "laps": 9 },
                { "format": "duel", "track": "a-loop", "rival": "Nobody" },
                { "track": "a-loop", "class": "pro" },
                { "track": "a-bog" }] },
            { "stars": 7, "events": [{ "track": "bowl" }] }],
        "rewards": [{ "stars": 50, "paint": "Plum" }] }"#,
    );
    fs::remove_dir_all(data.path().join("series")).unwrap();
    let bog = fs::read_to_string(data.path().join("tracks/a-loop.json")).unwrap();
    fs::write(data.path().join("tracks/a-bog.json"), bog.replace("\"x_m\"", "\"surface\": \"bog\", \"x_m\"")).unwrap();
    replace_in(
        &data.path().join("settings.json"),
        "\"surfaces\": {",
        "\"surfaces\": { \"bog\": { \"grip\": 0.05, \"drag_per_s\": 3 },",
    );
    let faults = career_check::check(&Project::open(data.path())).unwrap().problems;
    let cause = |field: &str| faults.iter().find(|fault| fault.field == field).map_or("", |fault| &fault.cause);
    assert_eq!(cause("tiers[0].events[0]"), "");
    assert!(cause("tiers[0].events[1]").contains("share its results"), "{faults:?}");
    assert!(cause("tiers[0].events[2]").contains("is no rival"), "{faults:?}");
    assert!(cause("tiers[0].events[3]").contains("nothing unlocks"), "{faults:?}");
    assert!(cause("tiers[0].events[4]").contains("cannot be won"), "{faults:?}");
    assert!(cause("tiers[1].stars").contains("only 6 can be won"), "{faults:?}");
    assert!(cause("rewards[0].stars").contains("cannot be reached"), "{faults:?}");
}

#[test]
fn cups_and_medals_from_the_last_release_are_stars() {
    let (project, home) = (shipped(), TempDir::new().unwrap());
    let is_trial = |event: &&Event| event.format == EventFormat::TimeTrial && !event.reverse;
    let trial = project.career().events().map(|(_, event)| event).find(is_trial).unwrap();
    let progress = serde_json::json!({
        "version": 1,
        "seasons": [{ "series": "club-cup", "best_place": 1 }],
        "trial_medals": [{ "track": trial.track, "medal": "silver" }],
    });
    fs::write(home.path().join("progress.json"), progress.to_string()).unwrap();
    assert_eq!(
        [Profile::open(home.path()).progress(), &Career::default()].map(|career| career.stars(&project)),
        [5, 0]
    );
}

#[test]
fn a_friends_ghost_finds_its_track_and_direction_and_is_raced() {
    let mut friend = Player::new(1.0);
    (friend.lineup.track, friend.lineup.reverse, friend.lineup.laps) = (Some("paddock".into()), true, Some(1));
    let driven = friend.play(&time_trial::KIND.choice());
    let ghost = driven.mode().get().and_then(TimeTrial::own_ghost).unwrap();
    let file = friend.home.path().join("from a friend.ghost");
    fs::write(&file, ghost.to_bytes()).unwrap();

    let mut player = Player::new(0.0);
    player.lineup = time_trial::against_ghost(&player.project, &file, &player.lineup).unwrap();
    let mut trial = player.start(&time_trial::KIND.choice());
    assert_eq!(trial.race().setup().track_id, driven.race().setup().track_id);
    player.drive(&mut trial, 60.0, |trial| trial.race().time() > 15.0);
    assert!(trial.mode().rules.ghost(trial.race(), 0.0).is_some());

    let empty = TempDir::new().unwrap();
    assert!(pitwall(&["new", empty.path().to_str().unwrap()]).status.success());
    let refusal = time_trial::against_ghost(&Project::open(empty.path()), &file, &player.lineup).unwrap_err();
    assert!(refusal.to_string().contains("a track that this game does not have"));
}

#[test]
fn no_lesson_is_passed_by_touching_nothing_with_all_the_help_on() {
    for id in shipped().ids(LESSONS) {
        let mut player = Player::new(1.0);
        let mut lesson = player.start(&school::KIND.choice_of(id));
        lesson.set_help(vec![Help { wall_steering: true, automatic_throttle: true, ..Help::default() }]);
        while lesson.ended_at().is_none() && lesson.race().time() < 200.0 {
            lesson.step(&[Controls::default()], &mut player.profile);
        }
        assert!(player.profile.progress().lesson(id).is_none(), "{id}");
        if id.starts_with('1') {
            assert_eq!((verdict(&lesson).advice, verdict(&lesson).medal), (Advice::SteerYourself, Medal::None));
        }
    }
}
