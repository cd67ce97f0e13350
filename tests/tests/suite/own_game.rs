//! Starting a game of one's own, and exporting it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use hairpin::modes::ModeKind;
use hairpin::project::{Lineup, Project, SERIES, game_in, series_file};
use hairpin_content::packs::Clashes;
use hairpin_tests::*;
use serde_json::Value;
use tempfile::TempDir;

/// Whether a command worked in a folder, and all that it said.
fn run(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let output = Command::new(program("pitwall")).args(arguments).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

/// A folder with a new game in `mine`.
fn with_new_game(title: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let (has_worked, said) = run(folder.path(), &["new", "mine", "--title", title]);
    assert!(has_worked, "{said}");
    folder
}

/// Each file's path within a folder, and its bytes.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(contents(&entry.path()).into_iter().map(|(inner, bytes)| (name.join(inner), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// A release archive with a few bytes for its program, which keeps these tests quick.
fn template(folder: &Path, version: &str) -> String {
    let name = format!("hairpin-{version}-x86_64-pc-windows-msvc");
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.join(format!("{name}.zip"))).unwrap());
    for (file, text) in [
        ("hairpin.exe", "MZ game"),
        ("pitwall.exe", "MZ tool"),
        ("THIRD-PARTY-LICENSES.txt", "theirs"),
        ("../../evil", ""),
    ] {
        zip.start_file(format!("{name}/{file}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    name + ".zip"
}

fn export(folder: &Path, more: &[&str]) -> (bool, String) {
    let template = template(folder, env!("CARGO_PKG_VERSION"));
    run(folder, &[&["export", "--data", "mine", "--template", &template], more].concat())
}

#[test]
fn a_new_game_passes_its_check_and_offers_only_what_it_has() {
    let folder = with_new_game("My Game");
    let (has_worked, said) = run(folder.path(), &["check", "--data", "mine", "--json"]);
    let report: Value = serde_json::from_str(&said).unwrap();
    assert!(has_worked && report["warnings"] == Value::Array(Vec::new()), "{said}");

    let data = folder.path().join("mine");
    let offered = || ModeKind::offered(&Project::open(&data)).iter().map(|kind| kind.id).collect::<Vec<_>>();
    assert_eq!(offered(), ["quick-race", "time-trial", "arcade", "party", "endless"]);
    assert_eq!(Project::open(&data).setup(&Lineup { players: 1, ..Lineup::default() }).unwrap().roster.len(), 8);
    replace_in(&data.join("game.json"), "\"modes\": {}", r#""modes": { "Time Trial": false, "arcadia": false }"#);
    assert!(!offered().contains(&"time-trial"));
    assert!(run(folder.path(), &["check", "--data", "mine"]).1.contains("modes.arcadia: is not a mode"));

    let before = contents(&data);
    assert!(!run(folder.path(), &["new", "mine", "--title", "Other"]).0 && contents(&data) == before);
}

#[test]
fn a_new_games_first_series_is_on_its_own_track_and_another_games_can_be_copied_in() {
    let folder = with_new_game("My Game");
    let data = folder.path().join("mine");
    let mut project = Project::open(&data);
    project.create(&series_file("own"));
    project.refresh();
    assert_eq!(project.errors(), []);

    let pack = project.pack_from(&shipped(), &[series_file("club-cup")]).unwrap();
    let unpacking = pack.plan(&project, Clashes::KeepMine).unwrap();
    assert_eq!(unpacking.faults, []);
    unpacking.write().unwrap();
    let project = Project::open(&data);
    assert!(
        project.ids(SERIES) == ["club-cup"] && project.theme("limestone").is_ok() && project.vehicle("wasp").is_ok()
    );
}

#[test]
fn a_game_never_takes_another_games_id_by_default() {
    let data = scratch_data();
    let id_with = |text: &str| {
        fs::write(data.path().join("game.json"), text).unwrap();
        let id = game_in(data.path()).plain_id();
        assert_eq!(id, Project::open(data.path()).game().plain_id());
        id
    };
    assert_eq!(id_with(r#"{ "title": "Mud Kings" }"#), "mud-kings");
    assert!(id_with(r#"{ "title": "Mud Kings" "#).starts_with("untitled-"));
    // A folder from an earlier release keeps its players' files.
    fs::remove_file(data.path().join("game.json")).unwrap();
    assert_eq!(game_in(data.path()).plain_id(), "hairpin");
}

#[test]
fn an_export_has_the_games_own_files_and_nothing_else() {
    let folder = with_new_game("My Game");
    let data = folder.path().join("mine");
    fs::create_dir_all(data.join("models")).unwrap();
    for name in ["used", "unused"] {
        fs::copy(fixture("wedge.gltf"), data.join(format!("models/{name}.gltf"))).unwrap();
    }
    replace_in(&data.join("vehicles/first-car.json"), "\"model\": \"\"", "\"model\": \"used.gltf\"");
    fs::write(data.join("notes.txt"), "private").unwrap();
    let (has_worked, said) = export(folder.path(), &["-o", "out"]);
    assert!(has_worked, "{said}");

    let files = contents(&folder.path().join("out/my-game"));
    let (shipped, own): (Vec<_>, Vec<_>) = files
        .keys()
        .partition(|name| ["data/languages", "data/items", "data/rules"].iter().any(|it| name.starts_with(it)));
    assert_eq!(shipped.iter().filter(|name| !name.starts_with("data/languages")).count(), 12);
    let names: Vec<_> = own.iter().map(|name| name.to_str().unwrap()).collect();
    let expected = "data/game.json data/models/used.gltf data/settings.json data/themes/first-theme.json \
        data/tracks/first-track.json data/vehicles/first-car.json licences/THIRD-PARTY-LICENSES.txt \
        licences/engine-APACHE.txt licences/engine-MIT.txt my-game.exe";
    assert_eq!(names.join(" "), expected);
    assert_eq!(files[Path::new("my-game.exe")], b"MZ game");
    for (name, bytes) in files.iter().filter(|(name, _)| name.starts_with("data")) {
        assert!(!String::from_utf8_lossy(bytes).to_lowercase().contains("hairpin"), "{name:?}");
    }
    let exported = Project::open(&folder.path().join("out/my-game/data"));
    assert!(!exported.game().workbench && hairpin_content::check::check(&exported).is_empty());

    let unzipped = TempDir::new().unwrap();
    zip::ZipArchive::new(fs::File::open(folder.path().join("out/my-game.zip")).unwrap())
        .unwrap()
        .extract(&unzipped)
        .unwrap();
    assert_eq!(contents(&unzipped.path().join("my-game")), files);
}

#[test]
fn an_export_replaces_nothing_unasked_and_stays_in_its_folder() {
    let folder = with_new_game("../../Mine");
    let refusal = |more: &[&str]| {
        template(folder.path(), env!("CARGO_PKG_VERSION"));
        let before = contents(folder.path());
        let (has_worked, said) = export(folder.path(), more);
        assert!(!has_worked && contents(folder.path()) == before, "{said}");
        said
    };
    assert!(export(folder.path(), &["-o", "out"]).0 && folder.path().join("out/mine/mine.exe").is_file());
    assert!(refusal(&["-o", "out"]).contains("--force"));
    assert!(export(folder.path(), &["-o", "out", "--force", "--workbench"]).0);
    assert!(game_in(&folder.path().join("out/mine/data")).workbench);

    assert!(refusal(&["-o", ".", "--force"]).contains("holds the game's own data folder"));
    fs::create_dir_all(folder.path().join("other/mine")).unwrap();
    fs::write(folder.path().join("other/mine/thesis.txt"), "years of work").unwrap();
    assert!(refusal(&["-o", "other", "--force"]).contains("is not an earlier export"));

    replace_in(&folder.path().join("mine/game.json"), "\"id\": \"mine\"", "\"id\": \"../escape\"");
    assert!(refusal(&["-o", "new"]).contains("game.json: id: may have only small letters"));
}

#[test]
fn a_template_is_a_release_archive_of_this_version() {
    let folder = with_new_game("My Game");
    let with = |archive: &str| run(folder.path(), &["export", "--data", "mine", "-o", "out", "--template", archive]);
    assert!(with(&template(folder.path(), "0.1.0")).1.contains("it is of version 0.1.0"));
    assert!(with("mine/game.json").1.contains("game.json: cannot be used as a template"));

    let file = fs::File::create(folder.path().join("linux.tar.gz")).unwrap();
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(file, flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(3);
    tar.append_data(&mut header, "release/hairpin", &b"ELF"[..]).unwrap();
    tar.into_inner().unwrap().finish().unwrap();
    assert!(with("linux.tar.gz").0);
    assert_eq!(fs::read(folder.path().join("out/my-game/my-game")).unwrap(), b"ELF");
    let licences = fs::read_to_string(folder.path().join("out/my-game/licences/THIRD-PARTY-LICENSES.txt")).unwrap();
    assert!(licences.contains("NVIDIA") && licences.contains("fluent-bundle"));
}

#[test]
fn an_imported_track_takes_the_games_theme_and_a_missing_data_flag_is_pointed_out() {
    let folder = with_new_game("My Game");
    let ring = fixture("ring.csv");
    assert!(run(folder.path(), &["import", ring.to_str().unwrap(), "-o", "mine/tracks/ring.json"]).0);
    let project = Project::open(&folder.path().join("mine"));
    assert_eq!(project.track("ring").unwrap().1.layout.theme_file, "first-theme");

    let (_, said) = run(folder.path(), &["check", "--data", "mine"]);
    assert!(said.contains("1 vehicle, 2 tracks, 1 theme,"), "{said}");
    let hints_at_data = |arguments: &[&str]| run(folder.path(), arguments).1.contains("add --data");
    assert!(hints_at_data(&["simulate", "--track", "ring"]));
    assert!(!hints_at_data(&["simulate", "--track", "rung", "--data", "mine"]));
}
