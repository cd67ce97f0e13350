//! Running playtesters' crashes again, with and without an edit.

use hairpin::project::Project;
use hairpin_lab::what_if::Verdict;
use hairpin_tests::what_if::*;
use hairpin_tests::*;

/// The shipped data with `neon` narrower, where a novice crashes often.
fn narrow() -> (tempfile::TempDir, Project) {
    let data = scratch_data();
    let mut project = Project::open(data.path());
    edit_road(&mut project, "neon", |point| (point.left_m, point.right_m) = (point.left_m - 1.5, point.right_m - 1.5));
    assert_eq!(project.store.save(), []);
    (data, project)
}

fn widen(project: &mut Project, metres: f32) {
    edit_road(project, "neon", |point| (point.left_m, point.right_m) = (point.left_m + metres, point.right_m + metres));
}

#[test]
fn crashes_come_back_with_no_edit_or_a_moved_road_and_a_wider_one_avoids_them() {
    let ((_data, mut project), replays) = (narrow(), tempfile::tempdir().unwrap());
    playtest(&project, "neon", 1, 0..10, Some(replays.path()));
    let review = review_of(replays.path());
    let same = ask(&project, &review).total();
    assert!(same.recorded_crashes >= 12 && same.crashes * 100 >= 85 * same.recorded_crashes, "{same:?}");
    assert_eq!((same.avoided, same.new, same.verdict), (0, 0, Verdict::NoClearChange));

    edit_road(&mut project, "neon", |point| point.x_m += 25.0);
    let moved = ask(&project, &review).total();
    assert!(moved.avoided + moved.new <= 2, "{moved:?}");
    widen(&mut project, 4.0);
    assert_eq!(ask(&project, &review).total().verdict, Verdict::FewerCrashes);
    widen(&mut project, -4.0);
    edit_car(&mut project, |car| car.brakes.torque_nm *= 0.25);
    assert_eq!(ask(&project, &review).total().verdict, Verdict::MoreCrashes);
}

#[test]
fn a_crash_that_was_kept_fails_the_check_when_an_edit_brings_it_back() {
    let ((data, mut project), replays) = (narrow(), tempfile::tempdir().unwrap());
    playtest(&project, "neon", 0, 0..4, Some(replays.path()));
    let run = |words: &[&str]| {
        let output = pitwall(&[&["--data", data.path().to_str().unwrap()], words].concat());
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let mut set_wider = |metres: f32| {
        widen(&mut project, metres);
        assert_eq!(project.store.save(), []);
    };
    set_wider(4.0);
    let (has_worked, said) = run(&["what-if", replays.path().to_str().unwrap(), "--keep"]);
    assert!(has_worked && said.contains("neon, corner ") && said.contains("crashes avoided ("), "{said}");
    drop(replays);
    let (_, said) = run(&["check"]);
    assert!(said.contains(" moments") && !said.contains("moments/"), "{said}");
    set_wider(-4.0);
    let (has_worked, said) = run(&["check"]);
    assert!(!has_worked && said.contains("Player 1 crashes again at corner"), "{said}");
}

#[test]
fn a_replay_from_the_first_release_can_be_asked_about() {
    let review = review_of(&fixture("1"));
    let answer = ask(&shipped(), &review);
    assert!(answer.skipped.is_empty() && answer.cases.iter().all(|case| case.paths[1].len() > 10));
    assert!(!review.players.is_empty());
}
