//! The driving school, medals, and the help that a player can switch on.

use hairpin::modes::school::{self, Advice, Lesson};
use hairpin::modes::time_trial::TimeTrial;
use hairpin::modes::{Choice, Medal, ModeSession, time_trial};
use hairpin::project::{LESSONS, Project, lesson_file, vehicle_file};
use hairpin::replay::Replay;
use hairpin::sim::person::{Input, Limits, Person, Preset};
use hairpin::sim::{Controls, Help, Vehicle};
use hairpin_tests::modes::{Player, verdict};
use hairpin_tests::*;

const BRAKING: &str = "1-brake-and-turn";
const AIR_BRAKE: &str = "2-air-brake";
const KICK: &str = "3-kick";

fn lesson(id: &str) -> Choice {
    school::KIND.choice_of(id)
}

/// The advice for a driver with an expert's limits, changed, and with `change` made to their controls.
fn advice(id: &str, limits: impl FnOnce(&mut Limits), change: impl Fn(Controls) -> Controls) -> Advice {
    let mut player = Player::new(1.0);
    let mut own = Limits { blunder_share: 0.0, ..player.project.settings().people.expert.clone() };
    limits(&mut own);
    verdict(&player.play_as(&lesson(id), Person::new(&own, Input::Stick, 0), change)).advice
}

#[test]
fn every_lesson_is_short_and_its_gold_is_won_by_a_recorded_drive_on_a_stick() {
    let project = shipped();
    assert!(project.ids(LESSONS).len() >= 6 && school::check(&project).is_empty());
    for id in project.ids(LESSONS) {
        let mut player = Player::new(1.0);
        let mut tries = (0..10).map(|seed| player.take_lesson(id, Preset::Expert, seed));
        let mut gold = tries.find(|drive| verdict(drive).medal == Medal::Gold).unwrap_or_else(|| panic!("{id}"));
        assert!((15.0..60.0).contains(&verdict(&gold).time_s), "{id}");
        let raced = gold.session().report();
        assert_eq!(Replay::of(gold.recorder().unwrap()).unwrap().verify().unwrap(), raced);
        player.relaunch();
        assert_eq!(player.profile.progress().lesson(id).unwrap().medal, Medal::Gold);
    }
}

#[test]
fn a_novice_passes_every_lesson_within_a_few_tries_and_wins_no_gold() {
    for id in shipped().ids(LESSONS) {
        let tries: Vec<_> =
            (0..4).map(|seed| verdict(&Player::new(1.0).take_lesson(id, Preset::Novice, seed))).collect();
        assert!(
            tries.iter().any(|one| one.is_passed) && tries.iter().all(|one| one.medal < Medal::Gold),
            "{id}: {tries:?}"
        );
    }
}

#[test]
fn the_advice_names_what_the_driver_did() {
    let as_it_is = |controls| controls;
    assert_eq!(advice(BRAKING, |_| {}, as_it_is), Advice::LeaveTheAirBrake);
    let no_flaps = |limits: &mut Limits| limits.air_brake_share = 0.0;
    assert!(matches!(advice(AIR_BRAKE, no_flaps, as_it_is), Advice::Meet(_)));
    assert!(matches!(advice(KICK, no_flaps, as_it_is), Advice::Meet(_)));
    let no_brakes = |controls: Controls| Controls { throttle: 1.0, brake: 0.0, ..controls };
    assert!(matches!(advice(BRAKING, no_flaps, no_brakes), Advice::BrakeEarlier { too_fast: 3.0.. }));
    let gentle = |controls: Controls| Controls { throttle: controls.throttle.min(0.6), ..controls };
    assert!(matches!(advice(BRAKING, no_flaps, gentle), Advice::MoreThrottle { .. }));
    let timid = |limits: &mut Limits| (limits.air_brake_share, limits.cornering_share) = (0.0, 0.55);
    let eager = |controls: Controls| Controls { throttle: controls.throttle.round(), ..controls };
    assert!(matches!(advice(BRAKING, timid, eager), Advice::CarryMoreSpeed { .. }));
    assert_eq!(advice("4-loose-ground", no_flaps, as_it_is), Advice::UseTheAirBrake);
}

#[test]
fn a_failed_or_edited_try_is_not_kept_and_a_worse_one_takes_no_medal_away() {
    let mut player = Player::new(1.0);
    let expert = player.person(Preset::Expert, Input::Stick, 0);
    assert!(!verdict(&player.play_as(&lesson(BRAKING), expert, |controls| controls)).is_passed);

    let mut edited = player.start(&lesson(BRAKING));
    player.project.edit("test", &vehicle_file("kestrel"), |car: &mut Vehicle| car.engine.peak_torque_nm *= 1.1);
    player.take_in_edits(&mut edited);
    player.drive(&mut edited, 100.0, |drive| drive.ended_at().is_some());
    assert!(verdict(&edited).is_void && player.profile.progress().lessons.is_empty());

    let best = verdict(&player.play(&lesson(BRAKING)));
    assert!(verdict(&player.take_lesson(BRAKING, Preset::Novice, 0)).medal < best.medal);
    let kept = player.profile.progress().lesson(BRAKING).unwrap();
    assert_eq!((kept.medal, kept.time_s), (Medal::Gold, best.time_s));
}

#[test]
fn a_time_from_before_an_edit_gives_way_and_a_repaint_or_a_rename_spoils_no_try() {
    let mut player = Player::new(1.0);
    for length_m in [60.0, 200.0] {
        player.project.edit("test", &lesson_file(BRAKING), |lesson: &mut Lesson| lesson.length_m = length_m);
        player.project.refresh();
        let time_s = verdict(&player.play(&lesson(BRAKING))).time_s;
        assert_eq!(player.profile.progress().lesson(BRAKING).unwrap().time_s, time_s);
    }
    let mut drive = player.start(&lesson(BRAKING));
    player.project.edit("test", &vehicle_file("kestrel"), |car: &mut Vehicle| car.looks.wing ^= true);
    player.project.rename(&lesson_file(BRAKING), "first").unwrap();
    player.take_in_edits(&mut drive);
    player.drive(&mut drive, 100.0, |drive| drive.ended_at().is_some());
    assert!(player.profile.progress().lesson("first").is_some());
}

#[test]
fn holding_the_air_brake_while_parked_meets_no_need() {
    let mut player = Player::new(1.0);
    let mut drive = player.start(&lesson(AIR_BRAKE));
    for _ in 0..1000 {
        drive.advance(&[Controls { steer: 1.0, air_brake: true, ..Controls::default() }]);
    }
    let limits = Limits { air_brake_share: 0.0, ..player.project.settings().people.average.clone() };
    let mut person = Person::new(&limits, Input::Stick, 0);
    while drive.ended_at().is_none() {
        let controls = person.drive(&drive.session().race, 0);
        drive.step(&[controls], &mut player.profile);
    }
    assert!(!verdict(&drive).is_passed);
}

#[test]
fn medal_times_follow_the_car_and_check_names_a_lesson_that_cannot_be_passed() {
    let gold = |player: &mut Player| {
        let session = player.start(&lesson(KICK));
        session.mode().get::<school::Attempt>().unwrap().medal_times().unwrap().of(Medal::Gold)
    };
    let mut player = Player::new(1.0);
    let before = gold(&mut player);
    player.project.edit("test", &vehicle_file("kestrel"), |car: &mut Vehicle| {
        car.kick.first_s = 0.0;
        car.kick.second_s = 0.0;
    });
    player.project.refresh();
    assert!(gold(&mut player) > before);
    let errors: Vec<_> = school::check(&player.project).iter().map(ToString::to_string).collect();
    assert!(errors.len() == 1 && errors[0].contains("3-kick.json") && errors[0].contains("kicks"), "{errors:?}");
}

#[test]
fn a_lesson_can_start_anywhere_and_run_over_the_line_and_follows_a_renamed_track() {
    let mut player = Player::new(1.0);
    player
        .project
        .edit("test", &lesson_file("mine"), |mine: &mut Lesson| (mine.from_m, mine.length_m) = (1800.0, 400.0));
    player.project.refresh();
    player.project.rename(&hairpin::project::track_file("seawall"), "pier").unwrap();
    player.project.refresh();
    let drive = player.play(&lesson("mine"));
    let race = &drive.session().race;
    let past_the_line = (race.cars()[0].progress.laps() - 1.0) as f32 * race.setup().track.length;
    assert!(race.setup().track_id == "pier" && (200.0..235.0).contains(&past_the_line), "{past_the_line}");
    assert_eq!(verdict(&drive).medal, Medal::Gold);
}

#[test]
fn a_stored_lesson_and_its_result_open_whole() {
    let project = Project::open(&fixture("2/data"));
    let (_, lesson) = project.lesson("sample").unwrap();
    assert_eq!((lesson.length_m, lesson.needs.kicks, lesson.medals.gold_scale), (250.0, 2, 1.01));
    let profile = hairpin::modes::Profile::open(&fixture("2/home"));
    assert_eq!(profile.progress().lesson("sample").unwrap().medal, Medal::Silver);
}

fn trial_laps(drive: &ModeSession) -> Vec<f32> {
    let trial: &TimeTrial = drive.mode().get().unwrap();
    trial.laps().iter().map(|lap| lap.time_s).collect()
}

#[test]
fn a_time_trials_first_lap_is_a_flying_one_unless_the_run_up_is_off() {
    for id in plain_track_ids() {
        let mut player = Player::new(1.0);
        (player.lineup.track, player.lineup.laps) = (Some(id.clone()), Some(2));
        let flying = trial_laps(&player.play(&time_trial::KIND.choice()));
        assert!((flying[0] - flying[1]).abs() < 0.4, "{id}: {flying:?}");
        player.change_rules(|rules| rules.time_trial.run_up_m = 0.0);
        let standing = trial_laps(&player.play(&time_trial::KIND.choice()));
        assert!(standing[0] > standing[1] + 1.0, "{id}: {standing:?}");
    }
}

/// One lap of a time trial with the controls held, and the wall hits on it.
fn held_lap(player: &mut Player, help: Help, controls: impl Fn(&ModeSession) -> Controls) -> ModeSession {
    player.lineup.laps = Some(1);
    let mut drive = player.start(&time_trial::KIND.choice()).recorded();
    drive.set_help(vec![help]);
    while drive.ended_at().is_none() && drive.session().race.time() < 220.0 {
        drive.step(&[controls(&drive)], &mut player.profile);
    }
    drive
}

#[test]
fn with_the_help_a_player_who_only_brakes_to_a_crawl_touches_at_most_one_wall_on_three_tracks() {
    let help = Help { wall_steering: true, automatic_throttle: true, ..Help::default() };
    let only_braking = |drive: &ModeSession| Controls {
        brake: f32::from(drive.session().race.cars()[0].speed() > 13.0),
        ..Controls::default()
    };
    for id in ["bowl", "neon", "quarry"] {
        let mut player = Player::new(1.0);
        player.lineup.track = Some(id.into());
        let unsteered = held_lap(&mut player, Help { wall_steering: false, ..help.clone() }, only_braking);
        let mut player = Player { lineup: player.lineup.clone(), ..Player::new(1.0) };
        let mut helped = held_lap(&mut player, help.clone(), only_braking);
        let [without, with] = [&unsteered, &helped].map(|drive| drive.session().report().cars[0].wall_hits);
        assert!(with <= 1 && without >= 3, "{id}: {with} hits against {without}");
        if id == "bowl" {
            player.relaunch();
            assert_eq!(player.profile.records().laps[0].help, help);
            assert!(Replay::of(helped.recorder().unwrap()).unwrap().verify().unwrap().cars[0].finished);
        }
    }
}

#[test]
fn the_steering_help_leaves_a_good_driver_nearly_alone() {
    let lap = |wall_steering| {
        let mut player = Player::new(1.0);
        let expert = std::cell::RefCell::new(player.person(Preset::Expert, Input::Stick, 0));
        let help = Help { wall_steering, ..Help::default() };
        trial_laps(&held_lap(&mut player, help, |drive| expert.borrow_mut().drive(&drive.session().race, 0)))[0]
    };
    assert!((lap(true) / lap(false) - 1.0).abs() < 0.02);
}
