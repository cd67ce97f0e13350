//! Tracks from pictures.

use std::f32::consts::TAU;

use glam::Vec2;
use hairpin::sim::track::Track;
use hairpin::trackgen::{ImportChoices, generate};
use hairpin_tests::circuit_maps::{CircuitMap, Reading};
use hairpin_tests::drawings::{Sheet, line_of, worst_miss};
use hairpin_tests::*;
use proptest::prelude::*;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

fn of_length(length: f32) -> ImportChoices {
    ImportChoices { length: Some(length), ..Default::default() }
}

fn traced(bytes: &[u8], choices: ImportChoices) -> Result<Track, String> {
    let layout = import_bytes("drawing.png", bytes, choices).layout.map_err(|error| error.to_string())?;
    Track::new(layout).map_err(|error| error.to_string())
}

fn shape(point: impl Fn(f32) -> Vec2) -> Vec<Vec2> {
    (0..300).map(|step| point(step as f32 / 300.0 * TAU)).collect()
}

fn oval() -> Sheet {
    Sheet::around(&shape(|angle| Vec2::from_angle(angle) * Vec2::new(2.0, 1.0)), [600, 400])
}

#[test]
fn a_drawing_comes_back_in_any_colours_and_as_a_photograph_and_is_not_mirrored() {
    let track = Track::new(generate(3, 0.5)).unwrap();
    let line = line_of(&track);
    let mirrored: Vec<_> = line.iter().map(|at| *at * Vec2::new(-1.0, 1.0)).collect();
    let sheet = Sheet::around(&line, [900, 700]).drawn(|_| 6.0).cluttered(1);
    for picture in [sheet.png(BLACK, WHITE), sheet.png([250, 240, 90], [20, 30, 70]), sheet.photograph(1)] {
        let traced = traced(&picture, of_length(track.length)).unwrap();
        assert!((traced.length / track.length - 1.0).abs() < 0.01 && traced.problems().is_empty());
        assert!(worst_miss(&line_of(&traced), &line) < 10.0 && worst_miss(&line_of(&traced), &mirrored) > 40.0);
    }
}

#[test]
fn a_drawn_crossing_becomes_a_bridge() {
    let eight = shape(|angle| Vec2::new(2.0 * angle.cos(), 0.8 * (2.0 * angle).sin()));
    let track = traced(&Sheet::around(&eight, [600, 400]).drawn(|_| 9.0).png(BLACK, WHITE), of_length(2000.0)).unwrap();
    assert!(track.problems().is_empty() && track.stations.iter().any(|station| station.is_bridge));
}

#[test]
fn the_stroke_sets_the_width_only_if_asked() {
    let picture = oval().drawn(|share| if share < 0.5 { 8.0 } else { 16.0 }).png(BLACK, WHITE);
    let widths = |has_stroke_width| {
        let track = traced(&picture, ImportChoices { has_stroke_width, ..of_length(1100.0) }).unwrap();
        let widths = track.stations.iter().map(|station| station.half_width[0] + station.half_width[1]);
        widths.fold(Vec2::new(f32::MAX, 0.0), |seen, width| Vec2::new(seen.x.min(width), seen.y.max(width)))
    };
    assert_eq!(widths(false), Vec2::splat(13.0));
    assert!(widths(true).distance(Vec2::new(8.0, 16.0)) < 2.0, "{}", widths(true));
}

#[test]
fn a_gap_or_no_loop_gets_a_message_that_says_where() {
    let refusal = |sheet: Sheet| traced(&sheet.png(BLACK, WHITE), of_length(2000.0)).err().unwrap();
    let gap = refusal(oval().drawn(|share| if (0.23..0.27).contains(&share) { 0.0 } else { 5.0 }));
    assert!(gap.contains("drawing.png") && gap.contains("has a gap") && gap.contains("picture's bottom"), "{gap}");
    assert!(refusal(oval()).contains("no loop"));
    let unscaled = traced(&oval().drawn(|_| 5.0).png(BLACK, WHITE), ImportChoices::default());
    assert!(unscaled.err().unwrap().contains("--length"));
}

#[test]
fn labels_numbers_a_pit_lane_and_a_start_bar_leave_the_loop_as_it_is() {
    let line = |name: &str| {
        let bytes = std::fs::read(fixture(&format!("inputs/pictures/{name}.png"))).unwrap();
        line_of(&traced(&bytes, of_length(2000.0)).unwrap())
    };
    let control = line("control");
    for name in [
        "label-box",
        "label-on-thick-line",
        "pit-lane-and-start-bar",
        "turn-circles-on-leaders",
        "turn-circles-touching",
    ] {
        assert!(worst_miss(&line(name), &control) < 4.0, "{name}: {}", worst_miss(&line(name), &control));
    }
}

#[test]
fn most_maps_come_back_within_25_m_and_none_is_silently_wrong() {
    let read = |seed: u64| CircuitMap::new(&Track::new(generate(seed, 0.5)).unwrap(), seed).read();
    let readings: Vec<_> = (0..12).map(read).collect();
    let right = readings.iter().filter(|reading| matches!(reading, Reading::Taken(..25.0))).count();
    assert!(right >= 10 && !readings.iter().any(|reading| matches!(reading, Reading::Taken(25.0..))), "{readings:?}");
}

fn svg(shapes: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 400" fill="none" stroke-width="6">{shapes}</svg>"#
    )
}

#[test]
fn a_link_that_is_drawn_as_the_road_is_gives_a_list_and_a_paler_or_thinner_one_does_not() {
    let import = |link: &str, loop_number| {
        let shapes = format!(
            r#"<path d="M330 60Q390 200 330 340" {link}/><ellipse cx="300" cy="200" rx="250" ry="141" stroke="black"/>"#
        );
        import_bytes("map.svg", svg(&shapes), ImportChoices { loop_number, ..of_length(2000.0) })
    };
    let width = |import: hairpin::trackgen::Import| {
        let (low, high) = Track::new(import.layout.unwrap()).unwrap().extent();
        (high - low).x / (high - low).y
    };
    for link in [r#"stroke="silver""#, r#"stroke="black" stroke-width="2""#] {
        assert!((width(import(link, None)) - 1.77).abs() < 0.1, "{link}");
    }
    let unchosen = import(r#"stroke="black""#, None);
    assert!(unchosen.loops.len() == 3 && unchosen.layout.unwrap_err().to_string().contains("--loop"));
    assert!(width(import(r#"stroke="black""#, Some(2))) < 1.3);
}

#[test]
fn an_svg_reads_no_other_file_and_cannot_multiply_its_shapes_without_end() {
    let refusal = |shapes: &str| traced(svg(shapes).as_bytes(), of_length(2000.0)).err().unwrap();
    let beside = fixture("inputs/pictures/control.png");
    assert!(
        refusal(&format!(r#"<image href="{}" width="600" height="400"/>"#, beside.display())).contains("no shapes")
    );
    let level =
        |level: u8| format!(r#"<g id="g{}">{}</g>"#, level + 1, format!(r##"<use href="#g{level}"/>"##).repeat(7));
    let layers = format!(
        r#"<g id="g0" opacity="0.5"><rect width="600" height="400" fill="red"/></g>{}"#,
        (0..4).map(level).collect::<String>()
    );
    assert!(refusal(&layers).contains("limit of 200000"));
}

#[test]
#[ignore = "needs ../shared/circuits, which is not part of the repository"]
fn drawings_of_real_circuits_come_back_within_25_m() {
    for (seed, (name, length)) in (0..).zip(TUM_CIRCUITS) {
        let line = line_of(&Track::new(tum_circuit(name)).unwrap());
        let clean = Sheet::around(&line, [1600, 1200]).drawn(|_| 6.0).png(BLACK, WHITE);
        let poor = Sheet::around(&line, [2000, 1500]).drawn(|_| 8.0).cluttered(seed).photograph(seed);
        let misses = [clean, poor].map(|picture| {
            let track = traced(&picture, of_length(length)).unwrap();
            assert_eq!(track.problems(), [], "{name}");
            worst_miss(&line_of(&track), &line)
        });
        println!("{name}: {misses:.1?}");
        assert!(misses.iter().all(|miss| *miss < 25.0), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared/circuits, which is not part of the repository"]
fn labels_on_corners_dashes_and_pale_layouts_give_no_wrong_loop_unasked() {
    for seed in [5036, 5038, 5066, 7032, 7041, 7047, 7060, 7082] {
        let (name, _) = TUM_CIRCUITS[seed % TUM_CIRCUITS.len()];
        let reading = CircuitMap::new(&Track::new(tum_circuit(name)).unwrap(), seed as u64).read();
        println!("{seed}: {reading:?}");
        assert!(!matches!(reading, Reading::Taken(25.0..)), "{seed}: {reading:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn any_scribble_gives_a_track_or_an_error(
        corners in prop::collection::vec((0.0..1.0_f32, 0.0..1.0_f32), 3..14),
        thickness in 1.0..20.0_f32,
    ) {
        let corners: Vec<_> = corners.into_iter().map(Vec2::from).collect();
        let picture = Sheet::around(&corners, [200, 150]).drawn(|_| thickness).png(BLACK, WHITE);
        match traced(&picture, of_length(1500.0)) {
            Ok(track) => prop_assert!((1000.0..1800.0).contains(&track.length), "{}", track.length),
            Err(error) => prop_assert!(error.contains("drawing.png")),
        }
    }
}
