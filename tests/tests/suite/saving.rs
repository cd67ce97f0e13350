//! Saves that are killed half way, and saves to a disk that has no room. A second copy of this program does the saving,
//! with the code that the game uses.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use hairpin::modes::Profile;
use hairpin::project::{Project, VEHICLES, vehicle_file};
use hairpin::replay::{Recorder, Replay};
use hairpin::sim::{Session, Vehicle};
use hairpin_tests::{ai_race, scratch_data};

const FOLDER: &str = "HAIRPIN_TEST_SAVES_IN";

/// Makes a command for this program run one of the tests below as the saver.
fn saver(mut command: Command, test: &str, folder: &Path) -> Command {
    command.args(["--exact", &format!("saving::{test}"), "--nocapture"]).env(FOLDER, folder).stdout(Stdio::piped());
    command
}

/// The player's car, and the number that the last whole save gave it.
fn saved_number(project: &Project) -> (String, u32) {
    let (id, vehicle) = project.vehicle(&project.settings().players[0].vehicle).unwrap();
    (id.into(), vehicle.description.parse().unwrap_or(0))
}

/// A save of several files: the car is retuned and renamed, which the settings follow, and the progress moves on.
fn save_next(project: &mut Project, profile: &mut Profile) -> (u32, Vec<String>) {
    let (id, number) = saved_number(project);
    project.edit("test", &vehicle_file(&id), |vehicle: &mut Vehicle| vehicle.description = (number + 1).to_string());
    project.rename(&vehicle_file(&id), &project.free_name(VEHICLES, &format!("car {}", number + 1))).unwrap();
    let errors = project.store.save();
    project.refresh();
    profile.progress_mut().arcade.wins = number + 1;
    profile.save();
    (number + 1, errors.iter().map(ToString::to_string).chain(profile.take_messages()).collect())
}

#[test]
fn nothing_is_lost_in_200_kills_in_mid_save() {
    if let Some(folder) = env::var_os(FOLDER) {
        let (mut project, mut profile) =
            (Project::open(folder.as_ref()), Profile::open(&Path::new(&folder).join("home")));
        loop {
            let (number, errors) = save_next(&mut project, &mut profile);
            assert_eq!(errors, [""; 0]);
            println!("\nsaved {number}");
        }
    }
    let (data, mut half_written) = (scratch_data(), 0);
    // After a kill, a lesson may still name the car's old file, which is tidied away below.
    fs::remove_dir_all(data.path().join("lessons")).unwrap();
    for kill in 0..200 {
        let this_program = Command::new(env::current_exe().unwrap());
        let mut child = saver(this_program, "nothing_is_lost_in_200_kills_in_mid_save", data.path()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut numbers = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
        numbers.next().expect("the saver saves");
        let began = Instant::now();
        let first = numbers.next().expect("the saver saves again");
        // The kills are spread over one save, however long that takes here.
        std::thread::sleep(began.elapsed() * kill / 200);
        child.kill().and(child.wait()).unwrap();
        let confirmed = numbers.last().unwrap_or(first);

        let (project, mut profile) = (Project::open(data.path()), Profile::open(&data.path().join("home")));
        assert_eq!((project.errors(), profile.take_messages()), (vec![], vec![]));
        let (id, number) = saved_number(&project);
        assert!(number >= confirmed && profile.progress().arcade.wins >= confirmed, "{number} after {confirmed}");
        for folder in ["", "vehicles", "home", "home/schemas"] {
            for file in fs::read_dir(data.path().join(folder)).unwrap().flatten() {
                let name = file.file_name().into_string().unwrap();
                let is_half_written = name.starts_with(".saving-");
                half_written += u32::from(is_half_written);
                if is_half_written || (name.starts_with("car ") && name != format!("{id}.json")) {
                    fs::remove_file(file.path()).unwrap();
                }
            }
        }
    }
    println!("{half_written} kills fell while a file was half written");
    assert!(half_written > 0);
}

#[test]
#[cfg_attr(not(unix), ignore = "needs a limit on the size of files")]
fn a_full_disk_is_reported_and_leaves_every_file_and_every_edit() {
    if let Some(folder) = env::var_os(FOLDER) {
        let folder = Path::new(&folder);
        let (mut project, mut profile) = (Project::open(folder), Profile::open(&folder.join("home")));
        let (number, errors) = save_next(&mut project, &mut profile);
        let refusal =
            Recorder::new(&Session::new(ai_race("bowl", 2, 1, 0)).race).save(&folder.join("race.replay")).unwrap_err();
        assert!(saved_number(&project).1 == number && project.store.unsaved().count() >= 3);
        return println!("{}\n{refusal}", errors.join("\n"));
    }
    let data = scratch_data();
    let (mut project, mut profile) = (Project::open(data.path()), Profile::open(&data.path().join("home")));
    save_next(&mut project, &mut profile);
    Recorder::new(&Session::new(ai_race("seawall", 1, 1, 0)).race).save(&data.path().join("race.replay")).unwrap();

    // A limit on the size of files fails a write as a full disk does, and needs no privilege.
    let test = "a_full_disk_is_reported_and_leaves_every_file_and_every_edit";
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$@\""]).arg(env::current_exe().unwrap());
    let output = saver(limited, test, data.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    for file in ["car 2.json", "settings.json", "progress.json", "race.replay"] {
        assert!(output.status.success() && said.contains(&format!("{file}: was not saved")), "{said}");
    }
    let project = Project::open(data.path());
    assert!(project.errors().is_empty() && saved_number(&project) == ("car 1".into(), 1));
    assert_eq!(Profile::open(&data.path().join("home")).progress().arcade.wins, 1);
    assert_eq!(Replay::load(&data.path().join("race.replay")).unwrap().track_id(), "seawall");
}
