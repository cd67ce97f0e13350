//! An installed player's folder, from the first release, opened by this one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hairpin::project::Project;
use hairpin_tests::{checkout, program, replace_in};
use tempfile::TempDir;

/// A program outside the checkout, and a home folder.
struct Installed(TempDir);

impl Installed {
    fn new() -> Self {
        let installed = Self(TempDir::with_prefix("Zoë ").unwrap());
        fs::copy(program("pitwall"), installed.program()).unwrap();
        installed
    }

    /// With the data folder as the first release filled it.
    fn since_the_first_release() -> Self {
        let installed = Self::new();
        let archive = fs::File::open(hairpin_tests::fixture("2/first-release-data.zip")).unwrap();
        zip::ZipArchive::new(archive).unwrap().extract(installed.file("")).unwrap();
        installed
    }

    fn program(&self) -> PathBuf {
        self.0.path().join(program("pitwall").file_name().unwrap())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join("data").join(name)
    }

    fn is_as_shipped(&self, name: &str) -> bool {
        fs::read(self.file(name)).ok() == fs::read(checkout().join("data").join(name.trim_end_matches(".new"))).ok()
    }

    /// Starts it, and returns what it says of the folder.
    fn start(&self) -> String {
        let faults = || hairpin_content::check::check(&Project::open(&self.file("")));
        let of_their_own_making = if self.file("").exists() { faults() } else { Vec::new() };
        let mut output = None;
        // Another test's new process can hold the copy open for a moment.
        hairpin_tests::window::wait_until("the copy can be run", || {
            let mut command = Command::new(self.program());
            command.args(["simulate", "--cars", "1", "--laps", "1"]).current_dir(self.0.path());
            output = command.env("HAIRPIN_HOME", self.0.path()).output().ok();
            output.is_some()
        });
        let output = output.unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(faults(), of_their_own_making);
        String::from_utf8_lossy(&output.stderr).into()
    }
}

fn with_crlf(path: &Path) {
    fs::write(path, fs::read_to_string(path).unwrap().replace('\n', "\r\n")).unwrap();
}

#[test]
fn what_is_new_arrives_and_what_they_changed_stays() {
    let player = Installed::since_the_first_release();
    replace_in(&player.file("vehicles/kestrel.json"), "\"mass_kg\": 1200", "\"mass_kg\": 999");
    fs::copy(player.file("tracks/bowl.json"), player.file("tracks/Glacier.json")).unwrap();
    with_crlf(&player.file("tracks/neon.json"));
    let own = || ["vehicles/kestrel.json", "tracks/Glacier.json"].map(|name| fs::read(player.file(name)).unwrap());
    let before = own();
    assert!(player.start().trim_end().ends_with(": 2."));
    assert_eq!(own(), before);
    for name in [
        "settings.json",
        "tracks/neon.json",
        "vehicles/skimmer.json",
        "themes/winter.json",
        "vehicles/kestrel.json.new",
        "lessons/3-kick.json",
    ] {
        assert!(player.is_as_shipped(name), "{name}");
    }

    // Nothing is brought twice.
    fs::remove_file(player.file("cheats/mirror.json")).unwrap();
    assert!(player.start().is_empty() && !player.file("cheats/mirror.json").exists());
}

#[test]
fn what_they_deleted_stays_away_and_so_does_what_needs_it() {
    let player = Installed::since_the_first_release();
    for name in ["tracks/quarry.json", "series/club-cup.json", "series/pro-tour.json"] {
        fs::remove_file(player.file(name)).unwrap();
    }
    player.start();
    assert!(!player.file("tracks/quarry.json").exists() && !player.file("series/hover-cup.json").exists());
    assert!(player.is_as_shipped("series/hover-cup.json.new") && player.is_as_shipped("tracks/docks.json"));
}

#[test]
fn a_read_only_file_is_named_once_and_stops_nothing() {
    let player = Installed::since_the_first_release();
    let locked = player.file("tracks/bowl.json");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert!(player.start().contains("bowl.json: was not written"));
    assert!(
        ["tracks/bowl.json.new", "tracks/neon.json", "settings.json"].iter().all(|name| player.is_as_shipped(name))
    );
    assert_eq!(player.start(), "");
}

#[test]
fn a_new_folder_is_filled_in_silence_and_a_later_releases_is_left_alone() {
    let player = Installed::new();
    assert!(player.start().is_empty() && player.is_as_shipped("tracks/lagoon.json"));
    fs::write(player.file(".shipped.json"), r#"{ "version": 1, "release": [99, 0, 0], "files": {} }"#).unwrap();
    fs::remove_file(player.file("cheats/mirror.json")).unwrap();
    assert!(player.start().is_empty() && !player.file("cheats/mirror.json").exists());
}

#[test]
fn a_failure_to_start_is_kept_in_the_log() {
    let home = TempDir::new().unwrap();
    let output = Command::new(program("hairpin")).args(["--data", "nowhere"]).env("HAIRPIN_HOME", home.path()).output();
    assert_eq!(output.unwrap().status.code(), Some(1));
    assert!(fs::read_to_string(home.path().join("hairpin.log")).unwrap().contains("nowhere is not a data folder"));
}
