//! A track is read only once it is wanted.

use std::fs;

use hairpin::project::{Project, track_file};
use hairpin_tests::*;

#[test]
fn a_race_keeps_only_its_own_track_in_memory() {
    let project = shipped();
    project.track("bowl").unwrap();
    let kept: Vec<_> = track_ids().into_iter().filter(|id| !project.store.is_deferred(&track_file(id))).collect();
    assert_eq!(kept, ["bowl"]);
}

#[test]
fn a_broken_track_that_nobody_has_opened_is_reported_and_is_not_offered() {
    let data = scratch_data();
    fs::write(data.path().join("tracks/neon.json"), "{ \"points\": [").unwrap();
    let project = Project::open(data.path());
    assert!(project.errors().iter().any(|error| error.to_string().contains("neon.json")));
    assert!(!project.ids("tracks").contains(&"neon") && project.ids("tracks").contains(&"bowl"));
}

#[test]
fn a_track_that_nobody_has_opened_follows_its_file() {
    let data = scratch_data();
    let mut project = Project::open(data.path());
    fs::copy(data.path().join("tracks/bowl.json"), data.path().join("tracks/neon.json")).unwrap();
    fs::remove_file(data.path().join("tracks/quarry.json")).unwrap();
    project.store.reload_now();
    project.refresh();
    assert_eq!(project.track("neon").unwrap().1.length, project.track("bowl").unwrap().1.length);
    assert!(!project.ids("tracks").contains(&"quarry"));
}
