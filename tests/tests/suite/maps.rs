//! Tracks from maps and GPS logs.

use std::f64::consts::TAU;
use std::fs;

use glam::DVec2;
use hairpin::sim::track::{Layout, Track};
use hairpin::trackgen::{Import, ImportChoices, import};
use hairpin_tests::drawings::{line_of, worst_miss};
use hairpin_tests::*;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

const OVAL_M: f32 = 1938.0;

fn input(name: &str, choices: ImportChoices) -> Import {
    import(&fixture("inputs/circuits").join(name), &choices)
}

fn track(import: Import) -> Track {
    Track::new(import.layout.unwrap()).unwrap()
}

fn is_clockwise(track: &Track) -> bool {
    track.stations.iter().map(|station| station.curvature).sum::<f32>() > 0.0
}

/// A share of the way round an anticlockwise oval, in metres.
fn oval(share: f64) -> DVec2 {
    DVec2::from_angle(share.rem_euclid(1.0) * TAU) * DVec2::new(400.0, 200.0)
}

fn degrees(metres: DVec2) -> [f64; 2] {
    [9.0 + metres.x / 78_847.0, 45.0 + metres.y / 111_132.0]
}

/// The oval from one hundredth of the way round to another.
fn arc(from: usize, to: usize) -> Vec<DVec2> {
    (from..=to).map(|step| oval(step as f64 / 100.0)).collect()
}

fn way(points: &[DVec2], tags: Value) -> Value {
    let coordinates: Vec<_> = points.iter().copied().map(degrees).collect();
    json!({ "type": "Feature", "properties": tags, "geometry": { "type": "LineString", "coordinates": coordinates } })
}

fn map(ways: &[Value], choices: ImportChoices) -> Import {
    import_bytes("map.geojson", json!({ "type": "FeatureCollection", "features": ways }).to_string(), choices)
}

#[test]
fn one_circuit_is_the_same_from_every_kind_of_file() {
    let control = track(input("control.geojson", ImportChoices::default()));
    assert!((control.length - 2384.0).abs() < 5.0, "{}", control.length);
    for name in ["four-ways.geojson", "lap.gpx", "lap.kml"] {
        let other = track(input(name, ImportChoices::default()));
        assert!(
            (other.length - control.length).abs() < 3.0 && is_clockwise(&other) == is_clockwise(&control),
            "{name}"
        );
        assert!(worst_miss(&line_of(&other), &line_of(&control)) < 3.0, "{name}");
    }
    assert!((track(input("two-ways.geojson", ImportChoices::default())).length - 3225.0).abs() < 20.0);
}

#[test]
fn a_log_of_one_lap_or_two_gives_one_smooth_lap() {
    for name in ["gps-one-lap.csv", "gps-two-laps.csv"] {
        let lap = track(input(name, ImportChoices { width: Some(12.0), ..Default::default() }));
        assert!((lap.length - 2385.0).abs() < 15.0 && lap.problems().is_empty(), "{name}: {}", lap.length);
    }
}

#[test]
fn a_table_whose_y_is_the_height_is_read_so_and_says_so() {
    let import = input("y-up.csv", ImportChoices { width: Some(12.0), ..Default::default() });
    assert!(import.notes.iter().any(|note| note.contains("y as the height")));
    assert_eq!(track(import).problems(), []);
}

#[test]
fn a_pit_lane_that_joins_in_the_middle_of_a_way_is_left_out_and_named() {
    let pits = [oval(0.15), oval(0.2) * 1.2, oval(0.3) * 1.2, oval(0.35)];
    let ways = [way(&pits, json!({ "name": "Pit Lane" })), way(&arc(50, 100), json!({})), way(&arc(0, 50), json!({}))];
    let import = map(&ways, ImportChoices::default());
    assert!(import.notes.iter().any(|note| note.contains("pit lanes: Pit Lane")), "{:?}", import.notes);
    assert!((track(import).length / OVAL_M - 1.0).abs() < 0.005);
}

#[test]
fn several_loops_are_listed_with_their_lengths_and_one_is_chosen() {
    let link = [oval(0.2), DVec2::new(150.0, 0.0), oval(0.8)];
    let ways = [way(&arc(0, 50), json!({})), way(&arc(50, 100), json!({})), way(&link, json!({ "name": "Club link" }))];
    let unchosen = map(&ways, ImportChoices::default());
    let refusal = unchosen.layout.unwrap_err().to_string();
    assert!(unchosen.loops.len() == 3 && refusal.contains("--loop") && refusal.contains("Club link"), "{refusal}");
    for (number, listed) in (1..).zip(&unchosen.loops) {
        let import = map(&ways, ImportChoices { loop_number: Some(number), ..Default::default() });
        assert!(import.notes.iter().any(|note| note.starts_with("Left out")));
        let length: f32 = listed.split(' ').next().unwrap().parse().unwrap();
        assert!((track(import).length / length - 1.0).abs() < 0.05, "{listed}");
    }
}

#[test]
fn a_polygon_says_which_way_was_taken_and_can_be_reversed() {
    let ring: Vec<_> = arc(0, 100).into_iter().map(degrees).collect();
    let text = json!({ "type": "Polygon", "coordinates": [ring] }).to_string();
    for (is_reversed, way) in [(false, "runs anticlockwise"), (true, "runs clockwise")] {
        let import = import_bytes("area.geojson", &text, ImportChoices { is_reversed, ..Default::default() });
        assert!(import.notes.iter().any(|note| note.contains(way)));
        assert_eq!(is_clockwise(&track(import)), is_reversed);
    }
}

#[test]
fn errors_give_the_place_in_plain_words_and_other_kinds_of_file_are_called_that() {
    let gpx = fs::read_to_string(fixture("inputs/circuits/lap.gpx")).unwrap();
    let gap = json!({ "type": "FeatureCollection", "features": [way(&arc(0, 40), json!({})), way(&arc(55, 100), json!({}))] });
    for (name, text, expected) in [
        ("a.geojson", r#"{"type": "LineString", "coordinates": [[9, 45], ["x", 45]]}"#.to_owned(), "coordinates[1]"),
        ("a.geojson", gap.to_string(), "have a gap of"),
        ("a.gpx", gpx.replacen("lat=\"", "lat=\"north", 1), "not a number"),
        ("a.gpx", gpx[..gpx.len() / 2].into(), "cut short"),
        ("a.kml", format!("<kml>{}", "<Folder>".repeat(5000)), "limit of 100"),
        (
            "a.osm",
            "<?xml version=\"1.0\"?><osm/>".into(),
            "OpenStreetMap XML, a kind of file that Hairpin does not read",
        ),
        ("a.csv", "%PDF-1.4".into(), "a PDF document"),
    ] {
        let error = import_bytes(name, text, ImportChoices::default()).layout.unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(expected) && !error.contains("f64"), "{error}");
    }
}

#[test]
#[ignore = "needs ../shared/circuits, which is not part of the repository"]
fn every_openstreetmap_circuit_has_its_length_and_is_lapped() {
    // The Norisring is 2,296 m round, but the longest loop that its map's lines make is 2,255 m.
    for (name, length) in [("Monza", 5790.0), ("Norisring", 2255.0), ("SaoPaulo", 4305.0), ("Zandvoort", 4316.0)] {
        let path = shared(&format!("circuits/osm/{name}.geojson"));
        let read = |loop_number| import(&path, &ImportChoices { loop_number, ..Default::default() });
        let is_right = |layout: &Layout| (Track::new(layout.clone()).unwrap().length / length - 1.0).abs() < 0.015;
        let Import { layout, loops, .. } = read(None);
        // What it takes unasked must be right. Otherwise the right one must be on the list.
        let listed = || (1..=loops.len()).filter_map(|number| read(Some(number)).layout.ok()).find(is_right);
        let layout = layout.ok().or_else(listed).filter(is_right).expect(name);
        let setup = on_layout(ai_race("seawall", 1, 1, 0), layout);
        assert_eq!(setup.track.problems(), [], "{name}");
        let car = fields::run(setup).cars.remove(0);
        assert!(car.finished && car.respawns == 0, "{name}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn ways_cut_anywhere_in_any_order_join_and_follow_oneway(
        cuts in prop::collection::btree_set(1..100_usize, 1..8),
        order in prop::collection::vec(any::<(u8, bool)>(), 9),
        runs_clockwise: bool,
    ) {
        let ends: Vec<_> = [0].into_iter().chain(cuts).chain([100]).collect();
        let mut ways = Vec::new();
        for (pair, (rank, is_backward)) in ends.windows(2).zip(order) {
            let mut points = arc(pair[0], pair[1]);
            if is_backward {
                points.reverse();
            }
            ways.push((rank, way(&points, json!({ "oneway": if is_backward == runs_clockwise { "yes" } else { "-1" } }))));
        }
        ways.sort_by_key(|(rank, _)| *rank);
        let track = track(map(&ways.into_iter().map(|(_, way)| way).collect::<Vec<_>>(), ImportChoices::default()));
        prop_assert!((track.length / OVAL_M - 1.0).abs() < 0.005 && is_clockwise(&track) == runs_clockwise);
    }

    #[test]
    fn a_noisy_log_with_stops_and_several_laps_gives_the_lap(
        seed: u64,
        laps in 1.0..3.5_f64,
        noise in 0.2..4.0_f64,
        step in 2.0..25.0_f64,
    ) {
        let (mut random, mut text, mut share) = (Pcg32::seed_from_u64(seed), String::new(), 0.0);
        while share < laps {
            let fixes = if random.random_bool(0.01) { 40 } else { 1 };
            for _ in 0..fixes {
                let error = DVec2::new(random.random_range(-noise..noise), random.random_range(-noise..noise));
                let [lon, lat] = degrees(oval(share) + error);
                text += &format!("<trkpt lat=\"{lat}\" lon=\"{lon}\"><time>2026-05-31T14:00:00Z</time></trkpt>\n");
            }
            share += step / f64::from(OVAL_M);
        }
        let text = format!("<gpx version=\"1.1\" creator=\"test\"><trk><trkseg>{text}</trkseg></trk></gpx>");
        let track = track(import_bytes("log.gpx", text, ImportChoices::default()));
        prop_assert!((track.length / OVAL_M - 1.0).abs() < 0.01, "{}", track.length);
        prop_assert!(track.stations.iter().all(|station| station.curvature.abs() < 1.0 / 30.0));
    }
}
