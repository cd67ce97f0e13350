//! The search for the quickest lap, and for what pays unfairly.

use hairpin::replay::Replay;
use hairpin::sim::ai::Difficulty;
use hairpin::sim::track::Layout;
use hairpin::sim::walls::NO_WALL;
use hairpin::sim::{Setup, measure};
use hairpin_content::job::JobStatus;
use hairpin_content::limit::brief_lap;
use hairpin_lab::limit::{Finding, FindingKind, Limit};
use hairpin_tests::*;
use std::sync::Arc;

fn findings(setup: &Setup) -> Vec<Finding> {
    let novice = shipped().settings().people.novice.clone();
    Limit::findings(setup, ("kestrel", &setup.roster[0].vehicle), &novice).unwrap()
}

fn kinds(setup: &Setup) -> Vec<FindingKind> {
    let mut kinds: Vec<_> = findings(setup).iter().map(|finding| finding.kind).collect();
    kinds.dedup();
    kinds
}

fn on(layout: Layout) -> Setup {
    on_layout(ai_race("seawall", 1, 1, 0), layout)
}

#[test]
fn the_limit_is_well_below_skill_1_and_an_expert_field_is_near_it() {
    for track in ["crossover", "lagoon"] {
        let mut field = ai_race(track, 8, 3, 3);
        let vehicle = field.roster[0].vehicle.clone();
        field.roster.iter_mut().for_each(|entrant| entrant.vehicle = vehicle.clone());
        Arc::make_mut(&mut field.settings).difficulty.level = Difficulty::Expert;
        let limit_s = brief_lap(&field, &vehicle, &JobStatus::default()).unwrap();
        assert_eq!(Some(limit_s), brief_lap(&field, &vehicle, &JobStatus::default()));
        assert!(limit_s < 0.87 * measure::lap_time(&field, vehicle).unwrap(), "{track}: {limit_s}");
        let cars = fields::run(field).cars;
        let best_s = cars.iter().map(|car| car.lap_times_s.iter().copied().fold(f32::MAX, f32::min)).sum::<f32>() / 8.0;
        assert!((1.0..1.05).contains(&(best_s / limit_s)), "{track}: {best_s} against {limit_s}");
        assert!(cars.iter().all(|car| car.respawns == 0));
    }
}

#[test]
fn the_lap_and_each_finding_are_replays_and_a_free_shortcut_is_flagged() {
    let (folder, track) = (tempfile::tempdir().unwrap(), fixture("inputs/free-shortcut.json"));
    let lap = folder.path().join("lap.replay");
    let [track, path] = [&track, &lap].map(|path| path.to_str().unwrap());
    let output =
        pitwall(&["limit", "--track", track, "--budget", "2", "--record", path, "--fail-on-finding", "--json"]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let [lap_s, ai_lap_s] = ["lap_s", "ai_lap_s"].map(|key| report[key].as_f64().unwrap());
    let gaps: f64 = report["corners"].as_array().unwrap().iter().map(|corner| corner["gap_s"].as_f64().unwrap()).sum();
    assert!(
        output.status.code() == Some(3) && lap_s < 0.95 * ai_lap_s && (lap_s + gaps - ai_lap_s).abs() < 0.05,
        "{report}"
    );
    assert_eq!(Replay::load(&lap).unwrap().verify().unwrap().cars[0].lap_times_s[1], lap_s as f32);
    let route = report["findings"].as_array().unwrap().iter().find(|finding| finding["kind"] == "route").unwrap();
    let shown = Replay::load(route["replay"].as_str().unwrap().as_ref()).unwrap().verify().unwrap();
    assert!(route["route"] == "shortcut" && shown.cars[0].routes_taken["shortcut"] > 0);
}

#[test]
fn a_plain_track_has_no_findings_and_a_hairpin_with_no_walls_has_a_cut() {
    assert_eq!(kinds(&on(stadium(|_, _| {}))), []);
    let open = stadium(|index, point| {
        if (4..13).contains(&index) {
            (point.left_wall, point.right_wall, point.open_ground) = (NO_WALL, NO_WALL, true);
        }
    });
    let found = findings(&on(open));
    let cut = found.iter().find(|finding| finding.kind == FindingKind::Cut).unwrap();
    assert!(cut.gain_s > Some(1.0) && (-100.0..0.0).contains(&cut.position_m.x) && cut.position_m.z > 350.0, "{cut}");
}

#[test]
fn a_patch_that_no_car_can_drive_out_of_is_a_trap() {
    let mut setup = on(stadium(|index, point| {
        if index == 4 {
            (point.left_run_off_m, point.run_off) = (14.0, hairpin::sim::surfaces::SAND);
        }
    }));
    assert!(!kinds(&setup).contains(&FindingKind::Trap));
    let surfaces = &mut Arc::make_mut(&mut setup.settings).surfaces.0;
    let (_, sand) = surfaces.iter_mut().find(|(name, _)| *name == hairpin::sim::surfaces::SAND).unwrap();
    (sand.grip, sand.drag_per_s) = (0.05, 3.0);
    let found = findings(&setup);
    assert!(found.iter().any(|trap| trap.kind == FindingKind::Trap && (380.0..560.0).contains(&trap.position_m.z)));
}

#[test]
fn a_hovercraft_that_has_crashed_can_drive_away() {
    let mut setup = ai_race("lagoon", 1, 1, 0);
    setup.roster[0].vehicle = shipped().vehicle("dragonfly").unwrap().1.clone();
    assert!(!kinds(&setup).contains(&FindingKind::Trap));
}

#[test]
fn walls_that_cost_nothing_and_a_kick_that_any_twitch_earns_are_found() {
    // A good air brake takes any corner as quickly as a wall could, so this car has a poor one.
    let mut free_walls = ai_race("neon", 1, 1, 0);
    let air_brake = &mut Arc::make_mut(&mut free_walls.roster[0].vehicle).air_brake;
    (air_brake.side_force_mps2, air_brake.drag_per_s) = (0.0, 1.0);
    assert!(!kinds(&free_walls).contains(&FindingKind::Wall));
    for (_, wall) in &mut Arc::make_mut(&mut free_walls.settings).walls.0 {
        (wall.scrub_share, wall.scrape_per_s, wall.turning_cost, wall.power_loss_share) = (0.0, 0.0, 0.0, 0.0);
    }
    assert!(kinds(&free_walls).contains(&FindingKind::Wall));

    // A kick adds nothing at top speed, so this car is slow to reach that.
    let mut easy_kick = ai_race("seawall", 1, 1, 0);
    let hairpin::sim::Vehicle { kick, engine, .. } = Arc::make_mut(&mut easy_kick.roster[0].vehicle);
    engine.peak_torque_nm /= 2.0;
    (kick.first_turn_deg, kick.push_mps2, kick.first_s) = (10.0, 30.0, 1.5);
    assert!(kinds(&easy_kick).contains(&FindingKind::Kick));
}

#[test]
fn a_time_trial_gains_a_platinum_medal_near_the_limit() {
    use hairpin::modes::{Medal, TrialRules, time_trial::TrialMedals};
    let (setup, mut medals) = (player_race("paddock", 0, 1, 0), TrialMedals::default());
    window::wait_until("platinum is known", || {
        medals.update(&setup, &TrialRules::default());
        medals.times().is_some_and(|times| times.after(Medal::Gold) == Medal::Platinum)
    });
    let (times, limit_s) =
        (medals.times().unwrap(), brief_lap(&setup, &setup.roster[0].vehicle, &JobStatus::default()).unwrap());
    assert_eq!([1.03, 1.05].map(|scale| times.medal_for(scale * limit_s)), [Medal::Platinum, Medal::Gold]);
}
