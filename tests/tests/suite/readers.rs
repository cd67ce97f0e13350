//! Every reader, given damaged files, arbitrary bytes, and files past its limits.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hairpin::modes::Profile;
use hairpin::project::{formats, load_track, settings_format, track_format, vehicle_format};
use hairpin::replay::{Ghost, Playback, Replay};
use hairpin::trackgen::{ImportChoices, import};
use hairpin_engine::assets::Model;
use hairpin_tests::fixture;
use hairpin_view::CarModel;
use image::{GrayImage, Luma};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use tempfile::TempDir;

fn import_wide(path: &Path) -> Result<(), String> {
    said(import(path, &ImportChoices { width: Some(12.0), ..Default::default() }).layout)
}

type Reader = fn(&Path) -> Result<(), String>;

fn said<T>(result: Result<T, impl ToString>) -> Result<(), String> {
    result.map(|_| ()).map_err(|error| error.to_string())
}

fn read_profile(path: &Path) -> Result<(), String> {
    Profile::open(path.parent().unwrap()).take_messages().pop().map_or(Ok(()), Err)
}

fn read_drawing(path: &Path) -> Result<(), String> {
    said(import(path, &ImportChoices { length: Some(600.0), ..Default::default() }).layout)
}

fn read_replay(path: &Path) -> Result<(), String> {
    let replay = Replay::load(path).map_err(|error| error.to_string())?;
    // One that runs differently can still be watched.
    let _ = replay.verify();
    let mut playback = Playback::new(replay).map_err(|error| error.to_string())?;
    (0..=playback.end()).step_by(7).try_for_each(|tick| said(playback.seek(tick)))
}

/// Each reader, with a good file for it among the fixtures.
const READERS: [(&str, Reader); 19] = [
    ("1/data/settings.json", |path| said(settings_format().load(path))),
    ("1/data/vehicles/sample.json", |path| said(vehicle_format().load(path))),
    ("1/data/tracks/sample.json", |path| said(load_track(path))),
    ("1/data/series/sample.json", |path| said(formats()[3].load(path))),
    ("1/data/modes.json", |path| said(formats()[4].load(path))),
    ("1/home/progress.json", read_profile),
    ("1/home/records.json", read_profile),
    ("1/home/replays/sample.replay", read_replay),
    ("1/sample.ghost", |path| said(Ghost::load(path))),
    ("ring.csv", import_wide),
    ("ring.geojson", import_wide),
    ("wedge.gltf", |path| said(Model::load(path))),
    ("inputs/circuits/four-ways.geojson", import_wide),
    ("inputs/circuits/lap.gpx", import_wide),
    ("inputs/circuits/lap.kml", import_wide),
    ("ring.png", read_drawing),
    ("ring.jpg", read_drawing),
    ("inputs/laps/source-row.csv", import_wide),
    ("inputs/models/alpha.gltf", |path| said(Model::load(path).map(|model| CarModel::new(&model)))),
];

fn written(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(Path::new(name).file_name().unwrap());
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

/// The reader's verdict. A refusal must name the file.
fn verdict((name, read): (&str, Reader), bytes: &[u8]) -> Result<(), String> {
    let (_folder, path) = written(name, bytes);
    read(&path).inspect_err(|error| assert!(error.contains(path.to_str().unwrap()), "{error}"))
}

fn damage(bytes: &mut Vec<u8>, edits: &[(Index, u8, u8)]) {
    for (place, how, byte) in edits {
        bytes.resize(bytes.len().max(1), 0);
        let at = place.index(bytes.len());
        match how % 4 {
            0 => bytes[at] = *byte,
            1 => bytes[at] = b"0123456789-e"[usize::from(*byte) % 12],
            2 => bytes.insert(at, *byte),
            _ => _ = bytes.remove(at),
        }
    }
}

/// Damages what is inside one chunk of a replay or a ghost, and gives it a checksum to match.
fn damage_within(file: &[u8], chunk: Index, edits: &[(Index, u8, u8)]) -> Vec<u8> {
    let length_at = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    let first = file.iter().position(|byte| *byte == b'\n').unwrap() + 1;
    let starts =
        std::iter::successors(Some(first), |at| Some(at + 12 + length_at(*at)).filter(|next| length_at(*next) > 0));
    let at = *chunk.get(&starts.collect::<Vec<_>>());
    let end = at + 12 + length_at(at);
    let mut plain = miniz_oxide::inflate::decompress_to_vec(&file[at + 12..end]).unwrap();
    damage(&mut plain, edits);
    let packed = miniz_oxide::deflate::compress_to_vec(&plain, 1);
    let sum = xxhash_rust::xxh3::xxh3_64(&packed).to_le_bytes();
    [&file[..at], &(packed.len() as u32).to_le_bytes(), &sum, &packed, &file[end..]].concat()
}

#[test]
fn each_reader_takes_its_good_file() {
    READERS.into_iter().for_each(|reader| verdict(reader, &fs::read(fixture(reader.0)).unwrap()).unwrap());
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn any_bytes_give_a_value_or_an_error(bytes in prop::collection::vec(any::<u8>(), 0..300), kept in 0..60_usize) {
        for reader in READERS {
            let good = fs::read(fixture(reader.0)).unwrap();
            let _ = verdict(reader, &[&good[..kept], &bytes].concat());
        }
    }

    #[test]
    fn a_damaged_file_gives_a_value_or_an_error(edits in prop::collection::vec(any::<(Index, u8, u8)>(), 1..4)) {
        for reader in READERS {
            let mut bytes = fs::read(fixture(reader.0)).unwrap();
            damage(&mut bytes, &edits);
            let _ = verdict(reader, &bytes);
        }
    }

    #[test]
    fn damage_that_the_checksums_miss_gives_a_value_or_an_error(chunk: Index, edits in prop::collection::vec(any::<(Index, u8, u8)>(), 1..4)) {
        for reader in READERS.into_iter().filter(|(name, _)| name.ends_with(".replay") || name.ends_with(".ghost")) {
            let _ = verdict(reader, &damage_within(&fs::read(fixture(reader.0)).unwrap(), chunk, &edits));
        }
    }
}

/// Damages fixtures for ten minutes. The file that a reader panics or hangs on is left in the build's `tmp`.
fn fuzz(names: &[&str], read: Reader) {
    let (start, mut runner) = (Instant::now(), TestRunner::deterministic());
    let damages = (any::<[Index; 2]>(), prop::collection::vec(any::<(Index, u8, u8)>(), 1..12));
    let (mut cases, mut taken, mut slowest) = (0, 0, Duration::ZERO);
    while start.elapsed().as_secs() < 600 {
        let ([name, chunk], edits) = damages.new_tree(&mut runner).unwrap().current();
        let name = fixture(names[name.index(names.len())]);
        let mut bytes = fs::read(&name).unwrap();
        // A checksum would turn nearly every case away at the door.
        match name.extension().and_then(|ending| ending.to_str()) {
            Some("replay" | "ghost") => bytes = damage_within(&bytes, chunk, &edits),
            Some("png") => bytes = blotted(&bytes, &edits),
            _ => damage(&mut bytes, &edits),
        }
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.file_name().unwrap());
        fs::write(&path, bytes).unwrap();
        let case = Instant::now();
        taken += u32::from(read(&path).is_ok());
        slowest = slowest.max(case.elapsed());
        cases += 1;
    }
    println!("{cases} cases, of which {taken} were taken. The slowest took {slowest:.1?}");
    assert!(0 < taken && taken < cases);
}

/// A picture with a grey rectangle on it for each edit.
fn blotted(png: &[u8], edits: &[(Index, u8, u8)]) -> Vec<u8> {
    let mut picture = image::load_from_memory(png).unwrap().into_luma8();
    for (place, size, grey) in edits {
        let at = place.index(picture.len()) as i64;
        let blot = GrayImage::from_pixel(1 << (size % 8), 1 << (size / 8 % 8), Luma([*grey]));
        let width = i64::from(picture.width());
        image::imageops::replace(&mut picture, &blot, at % width, at / width);
    }
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
#[ignore = "takes ten minutes"]
fn on_request_fuzz_replays() {
    fuzz(&["1/home/replays/sample.replay", "2/surfaces.replay", "3/surfaces.replay", "3/scripted.replay"], read_replay);
}

#[test]
#[ignore = "takes ten minutes"]
fn on_request_fuzz_ghosts() {
    fuzz(&["1/sample.ghost", "1/home/ghosts/7b563d3efe000970.ghost"], |path| {
        said(Ghost::load(path).map(|ghost| ghost.seconds_to(0.5)))
    });
}

#[test]
#[ignore = "takes ten minutes"]
fn on_request_fuzz_tables() {
    let laps = ["accel-columns.csv", "numbers-above-units.csv", "source-row.csv", "course.gpx", "seafloor-pin.kml"];
    let laps = laps.map(|name| format!("inputs/laps/{name}"));
    fuzz(&laps.iter().map(String::as_str).chain(["ring.csv"]).collect::<Vec<_>>(), import_wide);
}

#[test]
#[ignore = "takes ten minutes"]
fn on_request_fuzz_drawings() {
    fuzz(&["ring.png", "ring.jpg", "inputs/pictures/turn-circles-touching.png"], read_drawing);
}

#[test]
fn a_file_that_is_too_large_is_refused_with_the_limit() {
    for (name, read) in READERS {
        let (_folder, path) = written(name, b"");
        fs::File::options().write(true).open(&path).unwrap().set_len(300 << 20).unwrap();
        let error = read(&path).unwrap_err();
        assert!(error.contains("limit of 32 MB") || error.contains("limit of 256 MB"), "{error}");
    }
}

#[test]
fn deep_nesting_is_refused_with_the_limit() {
    for reader in READERS.into_iter().filter(|(name, _)| name.ends_with("json") || name.ends_with("gltf")) {
        let error = verdict(reader, format!("{{\"extras\": {}", "[".repeat(200_000)).as_bytes()).unwrap_err();
        assert!(error.contains("512") || reader.0.ends_with("gltf"), "{error}");
    }
}

#[test]
fn too_many_points_cars_or_laps_and_too_long_a_road_are_refused_with_the_limit() {
    let rows = |key: &str, count| format!("{{\"{key}\": [{}]}}", vec!["{}"; count].join(","));
    let zigzag: Vec<_> = (0..12).map(|i| format!("{{\"x_m\": {}, \"z_m\": {}}}", i % 2 * 19_000, i * 100)).collect();
    let (_folder, long) = written("long.json", format!("{{\"points\": [{}]}}", zigzag.join(",")).as_bytes());
    let (_folder, tall) = written("tall.csv", "1,2\n".repeat(500_001).as_bytes());
    for (refusal, limit) in [
        (said(track_format().parse(Path::new(""), &rows("points", 20_001))), "20000"),
        (said(settings_format().parse(Path::new(""), &rows("ai", 253))), "252"),
        (said(settings_format().parse(Path::new(""), "{\"race\": {\"laps\": 1000}}")), "999"),
        (said(load_track(&long)), "100000 m"),
        (import_wide(&tall), "500000"),
    ] {
        assert!(refusal.as_ref().is_err_and(|error| error.contains(limit)), "{refusal:?}");
    }
}
