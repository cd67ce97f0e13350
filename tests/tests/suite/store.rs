use std::fs;

use hairpin::project::LiveData;
use hairpin::project::{Lineup, Project, VEHICLES, vehicle_file};
use hairpin::sim::Vehicle;
use hairpin_engine::tuning::Resolution;
use hairpin_tests::window::wait_until;
use hairpin_tests::*;
use tempfile::TempDir;

struct Bench {
    folder: TempDir,
    project: Project,
}

impl Bench {
    fn new() -> Self {
        let folder = scratch_data();
        Self { project: Project::open(folder.path()), folder }
    }

    fn path(&self) -> std::path::PathBuf {
        self.folder.path().join("vehicles/kestrel.json")
    }

    fn text(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    fn set_mass(&mut self, mass: f32) {
        self.project.edit("mass", &vehicle_file("kestrel"), |vehicle: &mut Vehicle| vehicle.chassis.mass_kg = mass);
    }

    fn mass_and_width(&mut self) -> (f32, f32) {
        self.project.refresh();
        let chassis = &self.project.vehicle("kestrel").unwrap().1.chassis;
        (chassis.mass_kg, chassis.width_m)
    }
}

#[test]
fn a_drag_is_one_undo_step() {
    let mut bench = Bench::new();
    [1300.0, 1400.0, 1500.0].into_iter().for_each(|mass| bench.set_mass(mass));
    bench.project.store.close_step();
    bench.set_mass(1600.0);
    bench.project.store.undo();
    assert_eq!(bench.mass_and_width().0, 1500.0);
    bench.project.store.undo();
    assert_eq!((bench.mass_and_width().0, bench.project.store.unsaved().count()), (1200.0, 0));
    bench.project.store.redo();
    assert_eq!(bench.mass_and_width().0, 1500.0);
}

#[test]
fn renaming_follows_every_reference_keeps_comments_and_can_be_undone_after_a_save() {
    let mut bench = Bench::new();
    replace_in(&bench.path(), "{", "{ // mine");
    bench.project.store.reload_now();
    assert!(bench.project.users(&vehicle_file("kestrel")).contains(&"Player 1".to_owned()));
    bench.project.rename(&vehicle_file("kestrel"), "Épervier GT").unwrap();
    assert!(bench.project.store.save().is_empty() && !bench.path().exists());
    let reopened = Project::open(bench.folder.path());
    assert!(reopened.errors().is_empty() && reopened.settings().players[0].vehicle == "Épervier GT");
    assert!(fs::read_to_string(bench.folder.path().join("vehicles/Épervier GT.json")).unwrap().contains("// mine"));
    bench.project.store.undo();
    assert!(bench.project.store.save().is_empty() && bench.text().contains("// mine"));
}

#[test]
fn a_name_cannot_leave_the_data_folder_or_take_anothers() {
    let mut bench = Bench::new();
    for name in ["../evil", "a/b", "a\\b", "C:x", "..", "", "nul", "WASP", "x\0"] {
        assert!(bench.project.rename(&vehicle_file("kestrel"), name).is_err(), "{name}");
    }
    bench.project.store.copy("copy", &vehicle_file("kestrel"), &vehicle_file("../evil"));
    assert!(bench.project.store.save().len() == 1 && !bench.folder.path().join("evil.json").exists());
}

#[test]
fn a_change_on_disk_under_unsaved_edits_is_the_designers_to_settle() {
    for (resolution, expected) in [
        (Resolution::KeepMine, (1500.0, 1.9)),
        (Resolution::TakeDisk, (1200.0, 2.2)),
        (Resolution::Merge, (1500.0, 2.2)),
    ] {
        let mut bench = Bench::new();
        bench.set_mass(1500.0);
        replace_in(&bench.path(), "\"width_m\": 1.9", "\"width_m\": 2.2");
        let theirs = bench.text();
        assert!(
            bench.project.store.save().len() == 1 && bench.text() == theirs && bench.mass_and_width() == (1500.0, 1.9)
        );
        bench.project.store.resolve(&vehicle_file("kestrel"), resolution);
        assert!(bench.project.store.save().is_empty());
        bench.project = Project::open(bench.folder.path());
        assert_eq!(bench.mass_and_width(), expected);
    }
}

#[test]
fn a_file_from_a_newer_release_is_refused_and_never_overwritten() {
    let mut bench = Bench::new();
    replace_in(&bench.path(), "\"version\": 2", "\"version\": 99");
    let newer = bench.text();
    bench.set_mass(1500.0);
    bench.project.store.reload_now();
    bench.project.store.resolve(&vehicle_file("kestrel"), Resolution::KeepMine);
    assert!(bench.project.store.save()[0].to_string().contains("newer release") && bench.text() == newer);
}

#[test]
fn a_failed_save_says_so_and_leaves_the_file_and_the_edit() {
    let mut bench = Bench::new();
    let (old, writable) = (bench.text(), fs::metadata(bench.path()).unwrap().permissions());
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(bench.path(), locked).unwrap();
    bench.set_mass(1500.0);
    assert!(bench.project.store.save()[0].to_string().contains("kestrel.json: was not saved") && bench.text() == old);
    fs::set_permissions(bench.path(), writable).unwrap();
    assert!(bench.project.store.save().is_empty() && bench.text().contains("1500"));
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_the_old_file_whole() {
    let bench = Bench::new();
    let track = bench.folder.path().join("tracks/bowl.json");
    let old = fs::read(&track).unwrap();
    let script = format!(
        "trap '' XFSZ; ulimit -f 1; '{}' generate --force -o '{}'",
        program("pitwall").display(),
        track.display()
    );
    let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    assert!(
        fs::read(&track).unwrap() == old && fs::read_dir(track.parent().unwrap()).unwrap().count() == track_ids().len()
    );
}

#[test]
fn unsaved_work_comes_back_from_a_snapshot() {
    let mut bench = Bench::new();
    bench.set_mass(1500.0);
    bench.project.store.delete("delete", &vehicle_file("wasp"));
    let snapshot = bench.project.store.snapshot();
    bench.project = Project::open(bench.folder.path());
    bench.project.store.recover(&snapshot);
    assert!(
        bench.mass_and_width().0 == 1500.0
            && bench.project.vehicle("wasp").is_err()
            && bench.project.store.conflicts().count() == 0
    );
}

#[test]
fn one_bad_vehicle_does_not_stop_the_game_and_a_missing_one_gets_a_suggestion() {
    let bench = Bench::new();
    fs::write(bench.path(), "{ oops").unwrap();
    replace_in(&bench.folder.path().join("settings.json"), "\"vehicle\": \"wasp\"", "\"vehicle\": \"wasq\"");
    let data = LiveData::open(bench.folder.path(), Lineup { players: 1, ..Lineup::default() });
    assert_eq!(data.setup(None).unwrap().roster.len(), 8);
    let errors = data.errors().join("\n");
    assert!(
        errors.contains("kestrel.json, line 1")
            && errors.contains("settings.json: ai[2].vehicle")
            && errors.contains("did you mean \"wasp\"?"),
        "{errors}"
    );
}

#[test]
fn files_reload_however_an_editor_saves_them() {
    let bench = Bench::new();
    let (path, text) = (bench.path(), bench.text());
    let mut data = LiveData::open(bench.folder.path(), Lineup { players: 1, ..Lineup::default() });
    let mut until = |what: &str, is_so: &dyn Fn(&LiveData) -> bool| wait_until(what, || (data.poll(), is_so(&data)).1);
    let has_mass = |mass: f32| {
        move |data: &LiveData| data.project.vehicle("kestrel").is_ok_and(|(_, vehicle)| vehicle.chassis.mass_kg == mass)
    };
    let with_mass = |mass: &str| text.replace("\"mass_kg\": 1200", &format!("\"mass_kg\": {mass}"));

    fs::write(path.with_extension("tmp"), with_mass("1301")).unwrap();
    fs::rename(path.with_extension("tmp"), &path).unwrap();
    until("a renamed file loads", &has_mass(1301.0));
    fs::write(&path, "").unwrap();
    until("an emptied file is noticed", &|data| {
        (data.project.store.is_settling() || !data.errors().is_empty()) && has_mass(1301.0)(data)
    });
    fs::write(&path, with_mass("1302")).unwrap();
    until("its second step loads", &has_mass(1302.0));
    fs::write(&path, with_mass("oops")).unwrap();
    until("a broken file is reported, and the last good values stay", &|data| {
        !data.errors().is_empty() && has_mass(1302.0)(data)
    });
    fs::write(path.with_file_name("new.json"), "{}").unwrap();
    until("a new file appears", &|data| data.project.ids(VEHICLES).contains(&"new"));
    fs::remove_file(path.with_file_name("new.json")).unwrap();
    until("a deleted file goes", &|data| !data.project.ids(VEHICLES).contains(&"new"));
}

#[test]
fn keeping_both_merges_the_rows_of_a_list_and_is_refused_where_that_would_drop_one() {
    for (mine, can_merge) in [(0, true), (1, false)] {
        let mut bench = Bench::new();
        bench.project.edit_settings("rename", |settings| settings.ai[mine].name = "Mine".into());
        replace_in(&bench.folder.path().join("settings.json"), "Rook", "Theirs");
        bench.project.store.reload_now();
        bench.project.store.resolve(&hairpin::project::settings_file(), Resolution::Merge);
        assert_eq!(bench.project.store.save().is_empty(), can_merge);
        let saved = fs::read_to_string(bench.folder.path().join("settings.json")).unwrap();
        assert!(saved.contains("Theirs") && saved.contains("Mine") == can_merge);
    }
}

#[test]
fn a_rename_that_changes_only_case_or_ends_in_json_keeps_the_vehicle() {
    for name in ["Kestrel", "kestrel.json"] {
        let mut bench = Bench::new();
        bench.set_mass(1500.0);
        bench.project.rename(&vehicle_file("kestrel"), name).unwrap();
        assert!(bench.project.store.save().is_empty());
        let reopened = Project::open(bench.folder.path());
        assert!(
            reopened.ids(VEHICLES).len() == shipped().ids(VEHICLES).len()
                && reopened.vehicle(name).is_ok_and(|(id, car)| id == name && car.chassis.mass_kg == 1500.0)
        );
    }
}

#[test]
fn reloading_goes_on_after_the_data_folder_is_replaced() {
    let bench = Bench::new();
    let mut data = LiveData::open(bench.folder.path(), Lineup::default());
    let mut until_mass = |mass: Option<f32>| {
        wait_until("the change is noticed", || {
            data.poll();
            data.project.vehicle("kestrel").ok().map(|(_, vehicle)| vehicle.chassis.mass_kg) == mass
        });
    };
    // Once too quickly to be seen missing, and once not.
    for is_seen_missing in [false, true] {
        fs::remove_dir_all(bench.folder.path()).unwrap();
        if is_seen_missing {
            until_mass(None);
        }
        copy_folder(&checkout().join("data"), bench.folder.path());
        until_mass(Some(1200.0));
        for (old, new) in [(1200, 1300), (1300, 1400), (1400, 1500)] {
            replace_in(&bench.path(), &format!("\"mass_kg\": {old}"), &format!("\"mass_kg\": {new}"));
            until_mass(Some(new as f32));
        }
    }
}

#[test]
fn recovered_edits_are_not_saved_over_a_file_that_has_changed_since() {
    let mut bench = Bench::new();
    bench.set_mass(1500.0);
    let snapshot = bench.project.store.snapshot();
    replace_in(&bench.path(), "\"width_m\": 1.9", "\"width_m\": 2.2");
    let theirs = bench.text();
    bench.project = Project::open(bench.folder.path());
    bench.project.store.recover(&snapshot);
    assert!(bench.project.store.save().len() == 1 && bench.text() == theirs);
    bench.project.store.resolve(&vehicle_file("kestrel"), Resolution::Merge);
    assert_eq!(bench.mass_and_width(), (1500.0, 2.2));
}
