use std::fs;

use hairpin::project::{Lineup, Project, settings_file};
use hairpin_content::job::JobStatus;
use hairpin_lab::{Plan, SkillGoal, Summary, VehicleTable, balance_skill};
use hairpin_tests::*;
use serde_json::Value;

fn plan(project: &Project, tracks: &[String], laps: u32, races: usize, skill: f32) -> Plan {
    Plan::new(project, &Lineup { laps: Some(laps), ..Lineup::default() }, tracks, races, [skill; 2]).unwrap()
}

/// The exit code and the JSON.
fn run(arguments: &str) -> (i32, Value) {
    let output = pitwall(&format!("{arguments} --json").split(' ').collect::<Vec<_>>());
    (
        output.status.code().unwrap(),
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr))),
    )
}

/// The club class on two tracks, which is quicker to time.
fn small_data() -> tempfile::TempDir {
    let data = scratch_data();
    let is_kept = |id: &&str| ["seawall", "bowl", "kestrel", "bruiser", "wasp"].contains(id);
    for folder in ["tracks", "vehicles"] {
        shipped()
            .ids(folder)
            .into_iter()
            .filter(|id| !is_kept(id))
            .for_each(|id| fs::remove_file(data.path().join(format!("{folder}/{id}.json"))).unwrap());
    }
    data
}

#[test]
fn an_ai_stand_in_of_middling_skill_has_a_closer_fight_than_chance_gives_and_a_good_one_finishes_higher() {
    let summary = |plan: &Plan| Summary::of(&plan.run(&JobStatus::default()).unwrap().outcomes);
    let mut usual = plan(&shipped(), &plain_track_ids(), 3, 6, 0.5);
    let new = summary(&usual);
    assert!(Some(new.measure("close_fraction").mean) > new.by_chance("close_fraction"), "{new:?}");
    // A field matches a stranger of any skill, so it must know the usual pace before a better one can pay.
    usual.learn_pace(&JobStatus::default()).unwrap();
    let mut better = usual.clone();
    better.skills = [1.0; 2];
    let [average, good] = [&usual, &better].map(summary);
    assert!(good.measure("player_position").mean < average.measure("player_position").mean, "{good:?}");
}

#[test]
fn a_playtest_can_mix_a_stage_with_a_circuit() {
    let data = small_data();
    // A rock that fills the road makes each race on the circuit an outlier, which is given a command.
    let wall = r#""scenery": [{ "kind": "crag", "x_m": 70, "z_m": 60, "scale": 3 }]"#;
    std::fs::write(data.path().join("tracks/blocked.json"), format!("{{ {wall} }}")).unwrap();
    let stage = fixture("inputs/stage-500m.json");
    let tracks = format!("--track {} --track blocked", stage.display());
    let (code, report) =
        run(&format!("playtest --data {} {tracks} --races 2 --cars 2 --laps 2", data.path().display()));
    assert!(code == 0 && report["laps"] == 2, "{report}");
    assert!(report["outliers"][0]["command"].as_str().unwrap().contains("blocked --cars 2 --laps 2"), "{report}");
}

#[test]
fn the_shipped_classes_are_balanced() {
    let plan = plan(&shipped(), &plain_track_ids(), 1, 0, 0.5);
    let rows = VehicleTable::of(&plan.setups, &plan.vehicles, 0, &JobStatus::default()).unwrap().vehicles;
    assert!(
        rows.len() >= 6 && rows.iter().all(|row| row.flag.is_none() && row.off_class_percent.abs() < 1.5),
        "{rows:?}"
    );
    let total = |row: usize| rows[row].lap_times_s.iter().flatten().sum::<f32>();
    assert!(rows[0].class != rows[5].class && total(5) < 0.95 * total(0));
}

#[test]
fn results_do_not_depend_on_threads_and_thresholds_set_the_exit_code() {
    let data = small_data();
    let common =
        format!("playtest --data {} --track bowl --races 3 --laps 1 --seed 7 --skill 0.2..0.8", data.path().display());
    let ((one_code, mut one), (two_code, mut two)) =
        (run(&format!("{common} --threads 1")), run(&format!("{common} --threads 2 --max-vehicle-gap 0")));
    assert!((one_code, two_code) == (0, 3) && one["failures"].take() != two["failures"].take());
    assert_eq!(one, two);
    assert!(one["races"] == 3 && one["intervals"]["close_fraction"][0].as_f64() <= one["close_fraction"].as_f64());
}

#[test]
fn a_race_of_a_playtest_can_be_run_again() {
    let race = plan(&shipped(), &["bowl".into()], 1, 3, 0.3).run(&JobStatus::default()).unwrap().outcomes.remove(2);
    let player = &run("simulate --track bowl --cars 8 --laps 1 --seed 2 --stand-in 0.3").1["cars"][0];
    assert!(
        player["position"] == race.player_position
            && player["lap_times_s"][0].as_f64().unwrap() as f32 == race.player_time.unwrap()
    );
}

#[test]
fn a_playtest_with_a_person_names_it_gives_chance_and_can_be_run_again() {
    let data = small_data();
    let race = format!(
        "--data {} --track bowl --cars 4 --laps 1 --seed 5 --person novice --input keys --difficulty easy",
        data.path().display()
    );
    let (_, report) = run(&format!("playtest {race} --races 1"));
    assert_eq!(report["stand_in"], serde_json::json!({ "person": "novice", "input": "keys", "vehicle": "kestrel" }));
    assert!((report["by_chance"]["sandwiched_fraction"].as_f64().unwrap() - 0.5).abs() < 1e-3);
    assert_eq!(report["player_time_s"], run(&format!("simulate {race}")).1["cars"][0]["lap_times_s"][0]);
}

#[test]
fn a_car_that_the_ai_cannot_drive_is_called_that_and_left_alone() {
    let data = small_data();
    let mut project = Project::open(data.path());
    project.edit("spoil", &hairpin::project::vehicle_file("kestrel"), |car: &mut hairpin::sim::Vehicle| {
        *car = fields::loosenings(car)[2].clone();
    });
    project.edit_settings("spoil", |settings| {
        (settings.ai_driving.slide_catching_share, settings.ai_driving.pedal_metering_share) = (0.0, 0.0)
    });
    assert_eq!(project.store.save(), []);
    let folder = data.path().display();
    let (_, report) = run(&format!("playtest --data {folder} --races 1 --laps 1 --cars 2"));
    assert_eq!(report["vehicle_laps"]["vehicles"][1]["flag"], "cannot be driven by the AI");
    let (code, proposal) = run(&format!("balance vehicles --data {folder} --vehicle kestrel"));
    assert!(code == 3 && proposal["changes"] == serde_json::json!([]), "{proposal}");
    assert!(proposal["verdict"].as_str().unwrap().starts_with("The AI cannot drive kestrel"));
}

#[test]
fn the_skill_search_can_aim_for_wins_and_changes_a_tracks_own_curves() {
    let mut project = shipped();
    let track = hairpin::project::track_file("seawall");
    project.edit("too hard", &track, |track: &mut hairpin::sim::track::Layout| {
        (track.skill.front, track.skill.middle, track.skill.back) = (vec![1.0], vec![1.0], vec![1.0])
    });
    project.refresh();
    let lineup = Lineup { laps: Some(2), ai: Some(1), ..Lineup::default() };
    let plan = Plan::new(&project, &lineup, &["seawall".into()], 4, [0.6; 2]).unwrap();
    let goal = SkillGoal { places: [1, 1], close: 0.0, wins: Some(0.75) };
    let proposal = balance_skill(&plan, goal, &JobStatus::default()).unwrap();
    let wins = proposal.checks.last().unwrap();
    assert!(wins.after >= wins.before + 0.5, "{proposal}");
    proposal.apply(&mut project);
    assert_eq!(project.store.unsaved().collect::<Vec<_>>(), [&track]);
}

#[test]
fn a_sweep_shows_what_a_parameter_does() {
    let setup = ai_race("bowl", 1, 1, 0);
    let bound = hairpin_lab::Bound::new("engine.peak_torque_nm", Some([200.0, 600.0])).unwrap();
    let points = hairpin_lab::sweep(&setup, &setup.roster[0].vehicle, &bound, &JobStatus::default()).unwrap();
    assert!(points.iter().map(|point| point.value).eq((0..9).map(|step| 200.0 + 50.0 * step as f32)));
    assert!(points.is_sorted_by(|a, b| a.figures.sprint.unwrap() >= b.figures.sprint.unwrap()));
    assert!(points[0].lap_s.unwrap() > points[8].lap_s.unwrap() + 3.0, "{points:?}");
}

#[test]
fn a_folder_differs_from_a_changed_one_and_not_from_itself() {
    let (data, other) = (small_data(), small_data());
    let real = || {
        let (_, report) = run(&format!(
            "playtest --data {} --compare {} --track bowl --races 16 --laps 1 --cars 3",
            data.path().display(),
            other.path().display()
        ));
        report["comparison"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| row["more_than_noise"] == true)
            .map(|row| row["measure"].to_string())
            .collect::<String>()
    };
    assert_eq!(real(), "");
    replace_in(&other.path().join("vehicles/kestrel.json"), "\"mass_kg\": 1200", "\"mass_kg\": 2200");
    assert!(real().contains("player_time_s"));
}

#[test]
fn a_vehicle_with_30_percent_more_power_is_flagged_and_brought_back() {
    let data = small_data();
    let (folder, file) = (data.path().display(), data.path().join("vehicles/kestrel.json"));
    replace_in(&file, "\"peak_torque_nm\": 480", "\"peak_torque_nm\": 624");
    let row = || {
        run(&format!("playtest --data {folder} --races 1 --laps 1 --cars 2")).1["vehicle_laps"]["vehicles"][1].take()
    };
    assert!(row()["vehicle"] == "kestrel" && row()["flag"] == "wins everywhere");

    let (boosted, balance) =
        (fs::read(&file).unwrap(), format!("balance vehicles --data {folder} --vehicle kestrel --margin 2.5"));
    let (code, stuck) =
        run(&format!("{balance} --margin 0.3 --param engine.peak_torque_nm=600..700").replace("--margin 2.5 ", ""));
    assert!(code == 3 && stuck["reached"] == false && fs::read(&file).unwrap() == boosted);
    assert_eq!(run(&format!("{balance} --apply")).1["applied"], true);
    assert!(row()["off_class_percent"].as_f64().unwrap().abs() < 1.0, "{}", row());
}

#[test]
fn the_skill_search_moves_the_player_to_the_wanted_places_as_one_undo_step() {
    let data = small_data();
    let mut project = Project::open(data.path());
    project.edit_settings("too hard", |settings| {
        (settings.skill.front, settings.skill.middle, settings.skill.back) = (vec![1.0], vec![1.0], vec![1.0])
    });
    project.refresh();
    let too_hard = project.store.get(&settings_file()).cloned();
    let plan = Plan::new(
        &project,
        &Lineup { laps: Some(1), ai: Some(3), ..Lineup::default() },
        &["seawall".into()],
        4,
        [0.7; 2],
    )
    .unwrap();
    let proposal =
        balance_skill(&plan, SkillGoal { places: [1, 2], close: 0.0, wins: None }, &JobStatus::default()).unwrap();
    assert!(proposal.reached && proposal.checks[0].after <= proposal.checks[0].before - 1.0, "{proposal}");
    proposal.apply(&mut project);
    assert_ne!(project.store.get(&settings_file()), too_hard.as_ref());
    project.store.undo();
    assert_eq!(project.store.get(&settings_file()), too_hard.as_ref());
}

#[test]
#[cfg(unix)]
fn the_report_stands_alone_and_names_in_it_stay_text() {
    let data = small_data();
    fs::rename(data.path().join("tracks/bowl.json"), data.path().join("tracks/<img>&.json")).unwrap();
    replace_in(&data.path().join("settings.json"), "Comet", "=1+1");
    let (folder, out) = (data.path().display(), data.path().join("out"));
    run(&format!("playtest --data {folder} --track <img>& --races 2 --laps 1 --cars 3 --html {}", out.display()));
    let page = fs::read_to_string(&out).unwrap();
    assert!(
        page.matches("<svg").count() == 3
            && page.contains("&lt;img&gt;&amp;")
            && !["<img", "<script", "src=", "href="].iter().any(|tag| page.contains(tag))
    );
    run(&format!("simulate --data {folder} --cars 1 --laps 1 --trace {}", out.display()));
    assert!(fs::read_to_string(out).unwrap().lines().nth(1).unwrap().starts_with("'=1+1,"));
}

#[test]
fn balancing_a_named_track_writes_only_that_track_and_only_if_it_meets_the_target() {
    let data = scratch_data();
    hairpin_tests::lan::add_short_track(data.path());
    replace_in(&data.path().join("settings.json"), "\"level\": \"matched\"", "\"level\": \"none\"");
    let read = || ["settings.json", "tracks/a-loop.json"].map(|file| std::fs::read(data.path().join(file)).unwrap());
    let balance = |target: &str| {
        let line =
            format!("balance --reverse skill --track a-loop --races 2 --cars 4 --laps 1 --apply --json {target}");
        let output =
            pitwall(&[&line.split(' ').collect::<Vec<_>>()[..], &["--data", data.path().to_str().unwrap()]].concat());
        (output.status.code(), serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap())
    };
    let before = read();
    // Nobody wins with a rival ahead for the whole race.
    let (code, missed) = balance("--places 1..1 --close 1");
    assert!(code == Some(3) && missed["applied"] == false && missed["changes"][0].is_object(), "{missed}");
    assert_eq!(read(), before);
    let (code, met) = balance("--places 1..4 --close 0");
    assert!(code == Some(0) && met["applied"] == true && met["changes"][0]["file"] == "tracks/a-loop.json", "{met}");
    assert!(read()[0] == before[0] && read()[1] != before[1]);
}

#[test]
fn a_slow_car_gets_more_of_both_grips_and_a_parameter_that_cannot_help_is_named() {
    let data = small_data();
    let file = data.path().join("vehicles/kestrel.json");
    replace_in(&file, "\"front_grip\": 1.6", "\"front_grip\": 1.3");
    replace_in(&file, "\"rear_grip\": 1.75", "\"rear_grip\": 1.42");
    let balance =
        format!("balance vehicles --data {} --vehicle kestrel --track seawall --margin 2", data.path().display());
    let (code, proposal) = run(&format!("{balance} --param tyres.front_grip --param tyres.rear_grip"));
    let changes = proposal["changes"].as_array().unwrap();
    assert!(
        code == 0
            && !changes.is_empty()
            && changes.iter().all(|change| change["to"].as_f64() > change["from"].as_f64()),
        "{proposal}"
    );
    let checks = proposal["checks"].to_string();
    assert!(["the average model", "the AI", "the limit"].iter().all(|driver| checks.contains(driver)));
    let (code, proposal) = run(&format!("{balance} --param gearbox.reverse_ratio"));
    assert!(
        code == 3 && proposal["verdict"].to_string().contains("changing gearbox.reverse_ratio makes no difference"),
        "{proposal}"
    );
}

#[test]
fn a_car_that_the_model_cannot_drive_gives_no_figures() {
    let data = small_data();
    let loose = r#"{ "tyres": { "rear_grip": 0.6 }, "assists": { "stability_share": 0, "counter_steer_share": 0 } }"#;
    fs::write(data.path().join("vehicles/kestrel.json"), loose).unwrap();
    let (code, report) =
        run(&format!("playtest --data {} --track seawall --person average --races 2", data.path().display()));
    assert!(code == 3 && report["win_fraction"].is_null(), "{report}");
    assert!(report["failures"][0].as_str().unwrap().starts_with("The model player cannot drive the kestrel"));
}

#[test]
fn a_regulars_playtest_has_a_field_that_knows_their_pace() {
    let mut plan = plan(&shipped(), &["paddock".into()], 1, 1, 0.0);
    plan.learn_pace(&JobStatus::default()).unwrap();
    let matched = &plan.setups[0].settings.difficulty.matched;
    let race = plan.run(&JobStatus::default()).unwrap().outcomes.remove(0);
    let again = format!("simulate --track paddock --laps 1 --stand-in 0 --usual-caution={}", matched.start_caution);
    assert!(
        matched.known_share == 1.0
            && run(&again).1["cars"][0]["lap_times_s"][0].as_f64().unwrap() as f32 == race.player_time.unwrap()
    );
}
