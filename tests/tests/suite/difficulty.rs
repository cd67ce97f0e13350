//! Difficulty, and the rivals' characters.

use std::sync::Arc;

use hairpin::modes::{Choice, ModeSession, Profile, Series, championship};
use hairpin::project::{Lineup, Rivals, series_file, track_file};
use hairpin::replay::Replay;
use hairpin::sim::ai::{Character, Difficulty, Tactic};
use hairpin::sim::person::{Input, Model, Person, Preset};
use hairpin::sim::track::Layout;
use hairpin::sim::{Controls, Session, Setup};
use hairpin_lab::Summary;
use hairpin_tests::fairness::*;
use hairpin_tests::fields::{mishaps, pace, run, with_driving};
use hairpin_tests::*;
use rayon::prelude::*;

fn mean(summary: &Summary, key: &str) -> f32 {
    summary.measure(key).mean
}

fn at_level(mut setup: Setup, level: Difficulty) -> Setup {
    Arc::make_mut(&mut setup.settings).difficulty.level = level;
    setup
}

#[test]
fn a_matched_field_stays_with_a_novice_and_an_expert_still_finishes_higher() {
    let novice = Model { preset: Preset::Novice, input: Input::Keys };
    let [matched, unmatched] = [(Difficulty::Matched, 12), (Difficulty::None, 6)]
        .map(|(level, races)| playtest(&shipped(), novice, level, 0..races));
    let by_chance = matched.by_chance("close_fraction").unwrap();
    assert!(
        mean(&matched, "near_fraction") > 0.85 && mean(&matched, "close_fraction") > by_chance + 0.1,
        "{matched:?}"
    );
    assert!(mean(&unmatched, "near_fraction") < 0.5, "{unmatched:?}");
    let expert = playtest(&shipped(), on_a_stick(Preset::Expert), Difficulty::Matched, 0..12);
    assert!(mean(&expert, "near_fraction") > 0.85, "{expert:?}");
    // The field can match the expert too, so a better player ends only a little higher.
    assert!(mean(&expert, "player_position") < mean(&matched, "player_position"));
}

#[test]
fn the_front_group_fades_and_the_back_group_charges_unless_the_curves_are_flat() {
    let gains = |project| {
        let summary = playtest(&project, on_a_stick(Preset::Average), Difficulty::Matched, 0..12);
        [-mean(&summary, "front_places_gained"), mean(&summary, "back_places_gained")]
    };
    let [curved, flat] = [shipped(), with_flat_curves()].map(gains);
    // Some places change by chance, since the front can only fall and the back only rise.
    let is_by_the_curves = curved[0] + curved[1] > flat[0] + flat[1] + 1.5;
    assert!(curved.iter().all(|places| *places >= 1.0) && is_by_the_curves, "{curved:?}, {flat:?}");
}

#[test]
fn rivals_do_not_wait_for_a_parked_car() {
    let winners_time = |parks_at: f64| {
        let mut session = Session::new(player_race("seawall", 3, 2, 0));
        let mut person = Person::new(&hairpin_tests::shipped().settings().people.average, Input::Stick, 0);
        while (1..4).all(|car| session.race.finish_time(car).is_none()) {
            let driving = person.drive(&session.race, 0);
            let parked = Controls { handbrake: true, ..Controls::default() };
            session.step(&[if session.race.time() < parks_at { driving } else { parked }]);
        }
        session.race.time()
    };
    let raced = winners_time(f64::MAX);
    for parks_at in [-9.0, 30.0] {
        let parked = winners_time(parks_at);
        assert!(parked < 1.1 * raced, "{parked} against {raced}");
    }
}

#[test]
fn each_fixed_level_is_quicker_than_the_last_in_the_same_cars() {
    use Difficulty::*;
    for track in ["bowl", "crossover"] {
        let setup = ai_race(track, 3, 2, 0);
        let reports = [Easy, Medium, Hard, Expert].map(|level| run(at_level(setup.clone(), level)));
        let paces = reports.each_ref().map(|report| report.cars.iter().map(pace).sum::<f32>());
        assert!(paces.is_sorted_by(|a, b| a > b) && paces[0] > 1.18 * paces[3], "{paces:?}");
        assert!(reports.iter().flat_map(|report| &report.cars).all(|car| car.respawns == 0));
        assert_eq!(run(at_level(setup.clone(), Matched)), run(at_level(setup, None)));
    }
    let [easy, expert] = [Easy, Expert].map(|level| {
        shipped()
            .setup(&Lineup { rivals: Rivals { difficulty: Some(level), ..Rivals::default() }, ..Lineup::default() })
            .unwrap()
    });
    assert_eq!(easy.roster, expert.roster);
}

#[test]
fn the_next_race_starts_near_the_players_pace_and_a_matched_replay_verifies() {
    let (project, home) = (shipped(), tempfile::tempdir().unwrap());
    let lineup = Lineup { players: 1, ai: Some(2), laps: Some(1), ..Lineup::default() };
    let race = |preset| {
        let mut profile = Profile::open(home.path());
        let mut session = ModeSession::start(&Choice::default(), &project, &lineup, &mut profile).unwrap().recorded();
        let start = session.session().race.setup().clone();
        let mut person = Person::new(project.settings().people.of(preset), Input::Stick, 0);
        while session.ended_at().is_none() {
            session.step(&[person.drive(&session.session().race, 0)], &mut profile);
        }
        assert!(session.updated_setup(&project, &lineup).unwrap() == start);
        Replay::of(session.recorder().unwrap()).unwrap().verify().unwrap();
        profile.save();
        start.settings.difficulty.matched.start_caution
    };
    let [first, after_a_slow_one, after_a_quick_one] = [Preset::Novice, Preset::Expert, Preset::Expert].map(race);
    assert!(after_a_slow_one > first + 0.1 && after_a_quick_one < after_a_slow_one - 0.05);
}

#[test]
fn a_round_overrides_a_track_which_overrides_the_settings() {
    let mut project = shipped();
    project.edit("test", &track_file("seawall"), |track: &mut Layout| {
        (track.skill.front, track.skill.back) = (vec![0.1], vec![0.2]);
    });
    project.edit("test", &series_file("club-cup"), |series: &mut Series| {
        series.difficulty = Difficulty::Hard;
        series.rounds[0].skill.back = vec![0.9];
    });
    project.refresh();
    let home = tempfile::tempdir().unwrap();
    let lineup = Lineup {
        players: 1,
        rivals: Rivals { difficulty: Some(Difficulty::Easy), ..Rivals::default() },
        ..Lineup::default()
    };
    let rules = |choice| {
        let session = ModeSession::start(&choice, &project, &lineup, &mut Profile::open(home.path())).unwrap();
        let settings = &session.session().race.setup().settings;
        assert_eq!(settings.skill.middle, project.settings().skill.middle);
        (settings.difficulty.level, settings.skill.front.clone(), settings.skill.back.clone())
    };
    assert_eq!(rules(Choice::default()), (Difficulty::Easy, vec![0.1], vec![0.2]));
    assert_eq!(rules(championship::KIND.choice_of("club-cup")), (Difficulty::Hard, vec![0.1], vec![0.9]));
}

/// The mean share of a rival's race that is spent on a tactic, and its mean time, if all have one character.
fn racing_as(character: Character, tactic: Tactic) -> (f32, f32) {
    let mut setup = at_level(ai_race("neon", 4, 2, 0), Difficulty::Medium);
    for rival in &mut Arc::make_mut(&mut setup.settings).ai {
        rival.character = character.clone();
    }
    let mut ticks = 0;
    let mut session = Session::new(setup);
    let report =
        session.run(|session| ticks += (0..4).filter(|car| session.drivers.get(*car).tactic() == tactic).count());
    let seconds: f32 = report.cars.iter().flat_map(|car| &car.lap_times_s).sum();
    (ticks as f32 / (4 * session.race.tick()) as f32, seconds / 4.0)
}

#[test]
fn rivals_attack_defend_and_err_as_their_characters_have_it() {
    let plain = Character { attack_share: 0.0, defence_share: 0.0, mistake_scale: 0.0, ..Character::default() };
    for (tactic, keen) in [
        (Tactic::Attack, Character { attack_share: 1.0, ..plain.clone() }),
        (Tactic::Defend, Character { defence_share: 1.0, ..plain.clone() }),
        (Tactic::Overshoot, Character { mistake_scale: 5.0, ..plain.clone() }),
    ] {
        let [(never, clean), (often, time)] = [plain.clone(), keen].map(|character| racing_as(character, tactic));
        assert!(never == 0.0 && often > 0.03, "{tactic:?}: {often}");
        assert!(tactic != Tactic::Overshoot || time > clean + 1.0, "{time} against {clean}");
    }
}

#[test]
fn wary_rivals_seldom_shunt() {
    let rate = |wariness_s: Option<f32>| {
        let on = |track: &String| {
            let setup = with_driving(ai_race(track, 8, 2, 0), |ai| {
                ai.overtaking.wariness_s = wariness_s.unwrap_or(ai.overtaking.wariness_s);
            });
            mishaps(&setup, 0..3)
        };
        let all: Vec<_> = plain_track_ids().par_iter().map(on).collect();
        all.iter().map(|track| track.shunts).sum::<u32>() as f32
            / all.iter().map(|track| track.car_laps).sum::<u32>() as f32
    };
    let [wary, unwary] = [None, Some(0.0)].map(rate);
    assert!(wary < 0.12 && unwary > 2.0 * wary, "{wary} against {unwary}");
}

#[test]
fn with_a_known_pace_a_better_drive_gains_places_and_dawdling_loses_them() {
    let project = shipped();
    let (average, track) = (&project.settings().people.average, "switchback");
    let known = matched_setup(&project, track, Some(pace_on(&project, track, average)));
    let mean_of = |setup: &Setup, effort, figure: fn(&MatchedRace) -> f32| {
        matched_races(setup, average, effort, 0..6).iter().map(figure).sum::<f32>() / 6.0
    };
    let place = |setup: &Setup, effort| mean_of(setup, effort, |race| race.place);
    let [usual, braver, dawdling] =
        [Effort::Usual, Effort::Braver(0.08), Effort::Dawdling(28.0)].map(|effort| place(&known, effort));
    assert!(braver + 1.5 <= usual && usual + 3.0 <= dawdling, "{braver}, {usual}, {dawdling}");
    assert!(mean_of(&known, Effort::Usual, |race| race.near) > 0.85);
    // A field that does not know the player has to take the dawdling for their pace.
    assert!(place(&matched_setup(&project, track, None), Effort::Dawdling(28.0)) < dawdling - 2.0);
}

#[test]
fn a_matched_field_goes_slowly_enough_for_someone_who_crawls_round_the_bowl() {
    let project = shipped();
    let setup = Setup { laps: 2, ..matched_setup(&project, "bowl", None) };
    let ai_s = hairpin::sim::measure::lap_time(&setup, setup.roster[0].vehicle.clone()).unwrap();
    for race in matched_races(&setup, &project.settings().people.average, Effort::Dawdling(27.0), 0..2) {
        assert!(race.seconds > 1.7 * 2.0 * ai_s && race.near > 0.85, "{race:?} against {ai_s}");
    }
}

#[test]
fn a_pace_is_remembered_for_each_track_and_one_odd_race_does_not_change_it() {
    use hairpin::project::{PaceHistory, UsualPace};
    let history = [("bowl", 0.5), ("neon", 0.2), ("bowl", 0.52), ("bowl", 2.0)]
        .into_iter()
        .fold(PaceHistory::default(), |history, (track, caution)| history.with(track, caution));
    let start = |track: &str| {
        let setup = matched_setup(&shipped(), track, Some(UsualPace::Remembered(history.clone())));
        [setup.settings.difficulty.matched.start_caution, setup.settings.difficulty.matched.known_share]
    };
    assert_eq!(["bowl", "neon", "quarry"].map(start), [[0.52, 1.0], [0.2, 0.75], [0.51, 0.35]]);
}
