//! What a release stored must open whole in every later one. The files in `tests/fixtures` are never edited.

use std::collections::BTreeSet;
use std::fs;

use hairpin::app::Options;
use hairpin::modes::time_trial::TimeTrial;
use hairpin::modes::{Profile, time_trial};
use hairpin::project::{Project, formats, settings_format, vehicle_format};
use hairpin::replay::{Ghost, Playback, Replay};
use hairpin::sim::person::Preset;
use hairpin::sim::surfaces::Surface;
use hairpin_engine::tuning::{FileId, Format, Tunable};
use hairpin_tests::modes::{Player, verdict};
use hairpin_tests::{copy_folder, fixture};
use serde_json::Value;

/// Whether everything that was stored is in what was read.
fn is_within(stored: &Value, read: &Value) -> bool {
    match (stored, read) {
        (Value::Object(fields), _) => fields
            .iter()
            .all(|(key, value)| ["$schema", "version"].contains(&key.as_str()) || is_within(value, &read[key])),
        (Value::Array(stored), Value::Array(read)) => {
            stored.len() == read.len() && stored.iter().zip(read).all(|(stored, read)| is_within(stored, read))
        }
        _ => stored == read || stored.as_f64().is_some_and(|number| Some(number) == read.as_f64()),
    }
}

fn assert_opens_whole(path: &str, read: &Value) {
    let stored = serde_json::from_slice(&fs::read(fixture(path)).unwrap()).unwrap();
    assert!(is_within(&stored, read), "{path} was read as {read}");
}

fn returning_player() -> Player {
    let mut player = Player::new(1.0);
    copy_folder(&fixture("1/home"), player.home.path());
    (player.project, player.profile) = (Project::open(&fixture("1/data")), Profile::open(player.home.path()));
    player
}

#[test]
fn every_json_file_of_version_1_opens_whole() {
    for format in formats()
        .into_iter()
        .filter(|format| !["lesson", "theme", "cheat", "game", "item", "career"].contains(&format.name))
    {
        let name = if format.folder.is_empty() { format.name.into() } else { format!("{}/sample", format.folder) };
        let path = format!("1/data/{name}.json");
        assert_opens_whole(&path, &format.load(&fixture(&path)).unwrap());
    }
    let mut player = returning_player();
    assert_eq!((player.project.errors(), player.profile.take_messages()), (vec![], vec![]));
    let mut progress = player.profile.progress().to_value();
    progress["pro_unlocked"] = (progress["unlocked_classes"][0] == "pro").into();
    assert_opens_whole("1/home/progress.json", &progress);
    assert_opens_whole("1/home/records.json", &player.profile.records().to_value());
    let options = Format::single::<Options>("options");
    assert_opens_whole("1/home/options.json", &options.load(&fixture("1/home/options.json")).unwrap());
}

#[test]
fn a_record_of_version_1_still_belongs_to_its_track_and_tuning_and_has_its_ghost() {
    let mut player = returning_player();
    let mut mode_session = player.start(&time_trial::KIND.choice());
    player.drive(&mut mode_session, 30.0, |mode_session| mode_session.race().cars()[0].progress.laps() > 0.2);
    let trial: &TimeTrial = mode_session.mode().get().unwrap();
    assert!(trial.is_like_for_like() && trial.gap_to_ghost(&mode_session.session().race).is_some());
    let lap = Ghost::load(&fixture("1/sample.ghost")).unwrap().seconds_to(1.0).unwrap();
    assert!((lap - trial.target().unwrap().time_s).abs() < 0.01, "{lap}");
}

#[test]
fn a_replay_of_version_1_plays() {
    let replay = Replay::load(&fixture("1/home/replays/sample.replay")).unwrap();
    assert_eq!((replay.track_id(), replay.ticks(), replay.edits()), ("sample", 720, 1));
    let mut playback = Playback::new(replay).unwrap();
    playback.seek(720).unwrap();
    let (race, car) = (playback.race(), &playback.race().cars()[0]);
    let shown = (
        car.pose(1.0).position,
        car.speed(),
        car.entrant.vehicle.chassis.mass_kg,
        race.cars().len(),
        race.pickups().count(),
    );
    assert_eq!(format!("{shown:.1?}"), "(Vec3(41.1, -0.0, 56.5), 23.9, 777.0, 2, 8)");
}

#[test]
fn a_theme_a_cheat_and_a_hovercraft_of_the_second_release_open_whole() {
    for format in formats().into_iter().filter(|format| ["theme", "cheat", "vehicle"].contains(&format.name)) {
        let path = format!("2/data/{}/sample.json", format.folder);
        assert_opens_whole(&path, &format.load(&fixture(&path)).unwrap());
    }
}

#[test]
fn a_replay_a_pack_and_a_career_of_the_second_release_open_whole() {
    let replay = Replay::load(&fixture("2/home/replays/sample.replay")).unwrap();
    let mut playback = Playback::new(replay).unwrap();
    playback.seek(u64::MAX).unwrap();
    let cars = playback.race().cars();
    let kinds: Vec<_> = cars.iter().map(|car| car.entrant.vehicle.kind.word()).collect();
    assert!(kinds == ["hovercraft", "car"] && cars[0].speed() > 10.0, "{kinds:?}");

    let data = tempfile::tempdir().unwrap();
    copy_folder(&fixture("1/data"), data.path());
    let [pack, folder] = [&fixture("2/sample-pack.zip"), data.path()].map(|path| path.to_str().unwrap().to_owned());
    assert!(hairpin_tests::pitwall(&["unpack", &pack, "--keep", "--data", &folder]).status.success());
    let project = Project::open(data.path());
    assert!(project.errors().is_empty() && project.track("lagoon").is_ok() && project.vehicle("skimmer").is_ok());

    let home = tempfile::tempdir().unwrap();
    copy_folder(&fixture("2/career"), home.path());
    assert_opens_whole("2/career/progress.json", &Profile::open(home.path()).progress().to_value());
    let options = Format::single::<Options>("options");
    assert_opens_whole("2/career/options.json", &options.load(&fixture("2/career/options.json")).unwrap());
}

/// The data, records and progress of a player of the second release. Only two of the ghosts are kept.
fn second_release_player() -> Player {
    let mut player = Player::new(1.0);
    let archive = fs::File::open(fixture("2/second-release-home.zip")).unwrap();
    zip::ZipArchive::new(archive).unwrap().extract(player.home.path()).unwrap();
    player.project = Project::open(&player.home.path().join("data"));
    player.profile = Profile::open(player.home.path());
    player
}

#[test]
fn the_second_releases_data_reads_as_it_was_stored() {
    let player = second_release_player();
    assert_eq!(player.project.errors(), []);
    for format in formats().into_iter().filter(|format| !["game", "career"].contains(&format.name)) {
        let ids = if format.folder.is_empty() { vec![format.name] } else { player.project.ids(format.folder) };
        for file in ids.into_iter().map(|id| FileId::new(format.folder, id)) {
            let mut stored: Value =
                serde_json::from_slice(&fs::read(player.project.store.path(&file)).unwrap()).unwrap();
            if let Some(ai) = stored.get_mut("ai_driving").and_then(Value::as_object_mut) {
                // These are now always so.
                assert!(ai.remove("finishes_turns").unwrap() == true && ai.remove("finds_by_rays").unwrap() == true);
            }
            assert!(is_within(&stored, player.project.store.get(&file).unwrap()), "{file}");
        }
    }
}

#[test]
fn the_second_releases_records_and_lessons_still_belong_to_their_tunings() {
    let mut player = second_release_player();
    let mut with_ghosts = 0;
    for record in player.profile.records().laps.clone() {
        (player.lineup.track, player.lineup.seating.vehicles[0]) = (Some(record.track), Some(record.vehicle));
        let mut mode_session = player.start(&time_trial::KIND.choice());
        player.drive(&mut mode_session, 30.0, |session| session.session().race.cars()[0].progress.laps() > 0.05);
        let trial: &TimeTrial = mode_session.mode().get().unwrap();
        assert!(trial.is_like_for_like() && trial.target().unwrap().time_s == record.time_s, "{:?}", player.lineup);
        with_ghosts += usize::from(trial.gap_to_ghost(&mode_session.session().race).is_some());
    }
    assert_eq!((player.profile.records().laps.len(), with_ghosts), (13, 2));

    let before = player.profile.progress().lesson("3-kick").unwrap().clone();
    let slower =
        (0..9).map(|seed| verdict(&player.take_lesson("3-kick", Preset::Novice, seed))).find(|own| own.is_passed);
    assert!(slower.unwrap().time_s > before.time_s);
    assert_eq!(player.profile.progress().lesson("3-kick"), Some(&before));
}

#[test]
fn a_vehicle_of_version_1_laps_as_it_did() {
    let project = Project::open(&fixture("shipped-1"));
    // The AI's flying laps in the second release.
    let laps = [("bruiser", 50.80), ("kestrel", 51.58), ("mammoth", 44.90), ("stiletto", 44.45), ("wasp", 50.64)];
    for (id, then) in laps {
        let vehicle = project.vehicle(id).unwrap().1.clone();
        let now = hairpin::sim::measure::lap_time(&hairpin_tests::ai_race("seawall", 1, 2, 0), vehicle).unwrap();
        assert!((now / then - 1.0).abs() < 0.003, "{id}: {now}");
    }
}

#[test]
fn settings_and_a_vehicle_of_version_2_open_whole() {
    assert_opens_whole("3/data/settings.json", &settings_format().load(&fixture("3/data/settings.json")).unwrap());
    let vehicle = "3/data/vehicles/sample.json";
    assert_opens_whole(vehicle, &vehicle_format().load(&fixture(vehicle)).unwrap());
}

#[test]
fn the_surfaces_in_stored_replays_are_those_under_the_wheels() {
    let every_surface = "dirt grass ice kerb oil sand tarmac water";
    let replays = [
        ("1/home/replays/sample.replay", "tarmac"),
        ("2/home/replays/sample.replay", "tarmac"),
        ("2/surfaces.replay", every_surface),
        ("3/surfaces.replay", every_surface),
    ];
    for (path, expected) in replays {
        let mut playback = Playback::new(Replay::load(&fixture(path)).unwrap()).unwrap();
        let mut tally = SurfaceTally::default();
        for tick in (0..playback.end()).step_by(4) {
            playback.seek(tick).unwrap();
            let track = &playback.race().setup().track;
            for car in playback.race().cars() {
                for (wheel, stored) in car.state.wheels.iter().zip(car.surfaces) {
                    if wheel.ground.is_some() {
                        tally.add(stored, track.surface(&car.place, wheel.contact, None));
                    }
                }
            }
        }
        assert_eq!(tally.agreed_words(), expected, "{path}");
    }
}

#[test]
fn the_surfaces_in_released_ghosts_are_those_of_their_tracks() {
    let player = second_release_player();
    let mut tally = SurfaceTally::default();
    for entry in fs::read_dir(player.home.path().join("ghosts")).unwrap() {
        let ghost = Ghost::load(&entry.unwrap().path()).unwrap();
        let lap_s = ghost.seconds_to(1.0).unwrap();
        let record = player.profile.records().laps.iter().find(|record| (record.time_s - lap_s).abs() < 0.02).unwrap();
        let track = player.project.track(&record.track).unwrap().1;
        let spec = player.project.vehicle(&record.vehicle).unwrap().1.spec();
        for posed in (0..).map_while(|step| ghost.at(step as f32 / 30.0)) {
            let body = posed.state.motion.pose;
            let place = track.locate(body.position);
            for (index, wheel) in posed.state.wheels.iter().enumerate() {
                if wheel.ground.is_some() {
                    tally.add(
                        posed.surfaces[index].among(&hairpin::sim::surfaces::usual_surfaces()),
                        track.surface(&place, body.point(spec.wheel_centre(index)), None),
                    );
                }
            }
        }
    }
    assert_eq!(tally.agreed_words(), "dirt tarmac");
}

/// Stored surfaces, against those that the track has at the same spots.
#[derive(Default)]
struct SurfaceTally {
    agreed: BTreeSet<String>,
    wheels: usize,
    differing: usize,
}

impl SurfaceTally {
    fn add(&mut self, stored: Surface, on_track: Surface) {
        self.wheels += 1;
        if stored == on_track {
            self.agreed.insert(stored.to_string());
        } else {
            self.differing += 1;
        }
    }

    /// A pose is rounded, so a wheel at the edge of a surface may fall on the other side.
    fn agreed_words(self) -> String {
        assert!(self.differing * 25 < self.wheels, "{} of {} differ", self.differing, self.wheels);
        Vec::from_iter(self.agreed).join(" ")
    }
}

#[test]
fn a_whole_game_of_the_third_release_reads_as_it_was_stored() {
    let data = tempfile::tempdir().unwrap();
    zip::ZipArchive::new(fs::File::open(fixture("3/game.zip")).unwrap()).unwrap().extract(data.path()).unwrap();
    let project = Project::open(data.path());
    assert_eq!((project.errors(), project.ids("tracks").len()), (vec![], 3));
    for format in formats().into_iter().filter(|format| format.name != "modes") {
        let ids = if format.folder.is_empty() { vec![format.name] } else { project.ids(format.folder) };
        for file in ids.into_iter().map(|id| FileId::new(format.folder, id)) {
            let stored = serde_json::from_slice(&fs::read(project.store.path(&file)).unwrap()).unwrap();
            assert!(is_within(&stored, project.store.get(&file).unwrap()), "{file}");
        }
    }
}

#[test]
fn a_replay_with_a_script_items_and_a_loop_can_be_watched_to_its_end() {
    let mut playback = Playback::new(Replay::load(&fixture("3/scripted.replay")).unwrap()).unwrap();
    playback.seek(playback.end()).unwrap();
    let cars = playback.race().cars();
    assert!(cars.len() == 3 && cars.iter().all(|car| car.progress.laps() > 0.95));
}

#[test]
fn a_kept_moment_opens_whole() {
    let format = Format::in_folder::<hairpin_lab::what_if::Moment>("moment", "moments");
    assert_opens_whole("3/moment.json", &format.load(&fixture("3/moment.json")).unwrap());
}

#[test]
fn a_players_stars_profiles_and_records_of_the_third_release_open_whole() {
    let home = tempfile::tempdir().unwrap();
    copy_folder(&fixture("3/home"), home.path());
    let mut profile = Profile::open(home.path());
    assert!(profile.take_messages().is_empty());
    assert_opens_whole("3/home/progress.json", &profile.progress().to_value());
    assert_opens_whole("3/home/records.json", &profile.records().to_value());
    assert_eq!(profile.progress().stars(&hairpin_tests::shipped()), 3);
    let options = Format::single::<Options>("options");
    assert_opens_whole("3/home/options.json", &options.load(&fixture("3/home/options.json")).unwrap());
}
