//! Perihelion, the example game that is made of data alone.

use std::path::PathBuf;

use hairpin::project::{Lineup, Project, Rivals, TRACKS, VEHICLES};
use hairpin::sim::track::Stunt;
use hairpin_tests::*;
use serde_json::Value;
use tempfile::TempDir;

fn source() -> PathBuf {
    checkout().join("game/examples/perihelion")
}

/// A folder that holds its export, in `perihelion`.
pub fn exported() -> TempDir {
    let folder = TempDir::new().unwrap();
    let output = pitwall(&["export", "--data", source().to_str().unwrap(), "-o", folder.path().to_str().unwrap()]);
    assert!(output.status.success(), "{output:?}");
    folder
}

#[test]
fn it_passes_its_check_with_no_warning() {
    let output = pitwall(&["check", "--data", source().to_str().unwrap(), "--json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success() && report["warnings"] == Value::Array(Vec::new()), "{report}");
}

#[test]
fn every_craft_of_its_export_races_through_the_loops_of_every_track() {
    let folder = exported();
    let project = Project::open(&folder.path().join("perihelion/data"));
    let (tracks, craft) = (project.ids(TRACKS), project.ids(VEHICLES));
    assert_eq!((tracks.len(), craft.len()), (3, 3));
    for (track, craft) in tracks.iter().flat_map(|track| craft.iter().map(move |craft| (*track, *craft))) {
        let rivals = Rivals { vehicle: Some(craft.into()), ..Rivals::default() };
        let lineup =
            Lineup { track: Some(track.into()), players: 0, ai: Some(4), laps: Some(1), rivals, ..Lineup::default() };
        let setup = project.setup(&lineup).unwrap();
        assert!(setup.track.layout.points.iter().any(|point| point.stunt == Stunt::Loop));
        let report = fields::run(setup);
        assert!(report.cars.iter().all(|car| car.finished && car.respawns == 0), "{craft} on {track}");
    }
}
