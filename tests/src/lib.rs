//! Scenes and measurements that the tests and the `figures` benchmark share.

pub mod career;
pub mod circuit_maps;
pub mod craft;
pub mod drawings;
pub mod fairness;
pub mod fields;
pub mod forks;
pub mod lan;
pub mod meshes;
pub mod modes;
pub mod moves;
pub mod party;
pub mod replays;
pub mod soak;
pub mod what_if;
pub mod window;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;

use glam::Vec3;
use hairpin::project::{Lineup, Project, TRACKS, VEHICLES};
use hairpin::sim::track::{Layout, Point, Track};
use hairpin::sim::vehicle::kinds::VehicleKind;
use hairpin::sim::{Controls, Session, Setup, Vehicle};
use hairpin::trackgen::{Import, ImportChoices, import};
use hairpin_engine::clock::TICK;
use tempfile::TempDir;

pub const FLAT_OUT: Controls =
    Controls { steer: 0.0, throttle: 1.0, brake: 0.0, handbrake: false, air_brake: false, reset: false, item: false };

/// A track under this length is one for the shared view.
pub const SHORT_TRACK_M: f32 = 1300.0;

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is inside the workspace")
}

/// Other people's circuits and models, which are not part of the repository.
pub fn shared(path: &str) -> PathBuf {
    checkout().join("../shared").join(path)
}

pub fn shipped() -> Project {
    Project::open(&checkout().join("data"))
}

pub fn track_ids() -> Vec<String> {
    shipped().ids(TRACKS).into_iter().map(String::from).collect()
}

/// The shipped circuits of full length that neither fork nor have stunts. Either would blur what is measured of cars and drivers.
pub fn plain_track_ids() -> Vec<String> {
    let project = shipped();
    let is_plain = |track: &Track| {
        track.twisted_sections().is_empty()
            && track.layout.routes.is_empty()
            && !track.layout.stage
            && track.length > SHORT_TRACK_M
    };
    track_ids().into_iter().filter(|id| is_plain(project.track(id).unwrap().1)).collect()
}

fn vehicles_of(kind: VehicleKind) -> Vec<(String, Vehicle)> {
    let project = shipped();
    let all = project.ids(VEHICLES).into_iter().map(|id| (id.into(), Vehicle::clone(project.vehicle(id).unwrap().1)));
    all.filter(|(_, vehicle)| vehicle.kind == kind).collect()
}

/// The shipped cars.
pub fn vehicles() -> Vec<(String, Vehicle)> {
    vehicles_of(VehicleKind::Car)
}

pub fn hovercraft() -> Vec<(String, Vehicle)> {
    vehicles_of(VehicleKind::Hovercraft)
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target)
        } else {
            fs::write(target, fs::read(entry.path()).unwrap()).unwrap()
        }
    }
}

/// A copy of the shipped data that a test may change.
pub fn scratch_data() -> TempDir {
    let folder = TempDir::new().unwrap();
    copy_folder(&checkout().join("data"), folder.path());
    folder
}

/// Replaces some text in a file, which must have it.
pub fn replace_in(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old), "{} has no {old}", path.display());
    fs::write(path, text.replacen(old, new, 1)).unwrap();
}

/// A race of AI cars from the shipped settings.
pub fn ai_race(track: &str, cars: usize, laps: u32, seed: u64) -> Setup {
    shipped()
        .setup(&Lineup { track: Some(track.into()), ai: Some(cars), laps: Some(laps), seed, ..Lineup::default() })
        .unwrap()
}

/// A race of one player and some AI cars.
pub fn player_race(track: &str, rivals: usize, laps: u32, seed: u64) -> Setup {
    shipped()
        .setup(&Lineup {
            track: Some(track.into()),
            players: 1,
            ai: Some(rivals),
            laps: Some(laps),
            seed,
            ..Lineup::default()
        })
        .unwrap()
}

pub fn on_layout(setup: Setup, layout: Layout) -> Setup {
    Setup { track: Arc::new(Track::new(layout).unwrap()), ..setup }
}

/// A level circuit whose first straight runs along +Z from the origin for 600 m, with `change` made to each point.
pub fn stadium(change: impl Fn(usize, &mut Point)) -> Layout {
    let side = (0..=6).map(|i| (0.0, 100.0 * i as f32)).chain([(-12.0, 640.0), (-50.0, 660.0), (-88.0, 640.0)]);
    let places = side.clone().chain(side.map(|(x, z)| (-100.0 - x, 600.0 - z)));
    let mut layout =
        Layout { points: places.map(|(x, z)| Point::at(Vec3::new(x, 0.0, z))).collect(), ..Layout::default() };
    layout.grid.start_at_point = 1.5;
    layout.points.iter_mut().enumerate().for_each(|(index, point)| change(index, point));
    layout
}

/// A session with its countdown over.
pub fn started(setup: Setup) -> Session {
    let mut session = Session::new(setup);
    while !session.race.has_started() {
        session.step(&[Controls::default()]);
    }
    session
}

/// Holds the player's controls for `seconds`, calling `watch` after each tick.
pub fn drive(session: &mut Session, controls: Controls, seconds: f32, mut watch: impl FnMut(&Session)) {
    for _ in 0..(seconds / TICK).round() as u32 {
        session.step(&[controls]);
        watch(session);
    }
}

/// One of the two programs, built beside the running test.
pub fn program(name: &str) -> PathBuf {
    let own = std::env::current_exe().unwrap();
    let found = own
        .ancestors()
        .skip(1)
        .take(2)
        .map(|folder| folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
        .find(|path| path.is_file());
    found.unwrap_or_else(|| panic!("{name} is not built; run the tests with ./test"))
}

pub fn pitwall(arguments: &[&str]) -> Output {
    Command::new(program("pitwall")).args(arguments).current_dir(checkout()).output().unwrap()
}

pub const TUM_CIRCUITS: [(&str, f32); 7] = [
    ("BrandsHatch", 3905.0),
    ("IMS", 4022.0),
    ("Monza", 5790.0),
    ("Norisring", 2296.0),
    ("Shanghai", 5445.0),
    ("Spa", 7000.0),
    ("Suzuka", 5803.0),
];

pub fn tum_circuit(name: &str) -> Layout {
    import(&shared(&format!("circuits/tum/{name}.csv")), &ImportChoices::default()).layout.unwrap()
}

/// Imports a file with this name and these contents.
pub fn import_bytes(name: &str, bytes: impl AsRef<[u8]>, choices: ImportChoices) -> Import {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    import(&folder.path().join(name), &choices)
}

/// One of Linux's figures for this process's memory, such as `VmRSS` for the present and `VmHWM` for the peak.
pub fn memory_mib(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib =
        status.lines().find_map(|line| line.strip_prefix(field)?.trim_matches([':', ' ', '\t', 'k', 'B']).parse().ok());
    kib.unwrap_or(f64::NAN) / 1024.0
}

/// A file under `tests/fixtures`.
pub fn fixture(path: &str) -> PathBuf {
    checkout().join("tests/fixtures").join(path)
}

/// Writes stereo of CD quality. On most disks the silence takes no room.
pub fn write_silent_wav(path: &Path, seconds: u32) {
    const BYTES_PER_S: u32 = 176_400;
    let format = [16, 0x0002_0001, 44_100, BYTES_PER_S, 0x0010_0004].map(u32::to_le_bytes).concat();
    let bytes = seconds * BYTES_PER_S;
    let header =
        [b"RIFF", &(bytes + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &bytes.to_le_bytes()].concat();
    fs::write(path, header).unwrap();
    fs::File::options().write(true).open(path).unwrap().set_len(u64::from(bytes) + 44).unwrap();
}
