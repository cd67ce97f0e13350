use std::f32::consts::TAU;
use std::path::Path;

use glam::Vec3Swizzles;
use hairpin::sim::track::{Layout, Track};
use hairpin::trackgen::{ImportChoices, import};
use hairpin_tests::*;
use proptest::prelude::*;

const AS_IT_IS: ImportChoices = ImportChoices {
    scale: None,
    length: None,
    width: None,
    has_stroke_width: false,
    loop_number: None,
    is_reversed: false,
    is_stage: false,
};

fn read(name: &str, text: &str, options: ImportChoices) -> Result<Layout, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    import(&folder.path().join(name), &options).layout.map_err(|error| error.to_string())
}

/// An ellipse, anticlockwise with y north, as x, y, right width and left width.
fn rows() -> Vec<[String; 4]> {
    (0..120)
        .map(|step| step as f32 / 120.0 * TAU)
        .map(|a| [300.0 * a.cos(), 150.0 * a.sin(), 4.5, 7.5].map(|value| format!("{value:.2}")))
        .collect()
}

fn table(header: &str, row: impl Fn(&[String; 4]) -> String) -> String {
    [header.to_owned()].into_iter().chain(rows().iter().map(row)).collect::<Vec<_>>().join("\n")
}

fn tum() -> String {
    table("# x_m,y_m,w_tr_right_m,w_tr_left_m", |row| row.join(","))
}

#[test]
fn an_import_keeps_its_length_direction_and_sides() {
    let track = Track::new(read("c.csv", &tum(), AS_IT_IS).unwrap()).unwrap();
    assert!((track.length / 1453.3 - 1.0).abs() < 0.003, "{}", track.length);
    // Anticlockwise from above is a left turn all the way round.
    assert!(track.stations.iter().all(|station| station.curvature < 0.0 && station.half_width == [7.5, 4.5]));
}

#[test]
fn what_spreadsheets_write_imports_the_same() {
    let first = rows()[0].join(",");
    for text in [
        table("x_m;y_m;w_tr_right_m;w_tr_left_m", |row| row.join(";").replace('.', ",")),
        table("\u{feff}X_M\tY_M\tW_TR_RIGHT_M\tW_TR_LEFT_M\r", |row| row.join("\t") + "\r"),
        table("\"x\",\"y\",\"right\",\"left\"", |row| {
            row.iter().map(|cell| format!("\"{}\"", cell.replace('.', ","))).collect::<Vec<_>>().join(",")
        }),
        table("My circuit, 2026,,,\n\n,,,\nLeft width (m),Y (m),Note,X (m),Right width (m)", |[x, y, right, left]| {
            format!("{left},{y},fast,{x},{right}\n")
        }),
        table("sep=;", |row| row.join(";")),
        format!("{}\n{first}\n", tum()),
    ] {
        assert_eq!(read("c.csv", &text, AS_IT_IS), read("c.csv", &tum(), AS_IT_IS), "{}", &text[..90]);
    }
}

#[test]
fn a_bad_file_gets_the_row_and_the_cause() {
    let error = |text: &str| read("c.csv", text, AS_IT_IS).unwrap_err();
    assert!(
        error(&tum().replacen("\n299.59", "\n\nabc", 1))
            .contains("c.csv, line 4: in this row, column 1: \"abc\" is not a number")
    );
    assert!(
        error(&tum().lines().take(3).collect::<Vec<_>>().join("\n")).contains("line 3: has only 2 different points")
    );
    assert!(error(&tum().lines().take(70).collect::<Vec<_>>().join("\n")).contains("line 70: the line is open"));
    let plain = table("x,y", |row| row[..2].join(","));
    assert_eq!(read("c.csv", &plain, AS_IT_IS).unwrap().points[0].left_m, 6.5);
    assert_eq!(read("c.csv", &plain, ImportChoices { width: Some(10.0), ..AS_IT_IS }).unwrap().points[0].left_m, 5.0);
    assert!(read("c.csv", &tum(), ImportChoices { scale: Some(0.1), ..AS_IT_IS }).unwrap_err().contains("--scale"));
}

#[test]
fn a_geojson_figure_of_eight_becomes_a_bridge() {
    let degrees = (0..=80)
        .map(|step| step as f32 / 80.0 * TAU)
        .map(|a| format!("[{}, {}]", 10.0 + 0.008 * a.cos(), 60.0 + 0.0015 * (2.0 * a).sin()));
    let text = format!(r#"{{"type": "LineString", "coordinates": [{}]}}"#, degrees.collect::<Vec<_>>().join(","));
    let track = Track::new(read("c.geojson", &text, AS_IT_IS).unwrap()).unwrap();
    let size = track.extent().1 - track.extent().0;
    assert!((size.x / 893.0 - 1.0).abs() < 0.01 && (size.y / 334.0 - 1.0).abs() < 0.01, "{size}");
    assert!(
        track.problems().is_empty()
            && track.stations.iter().any(|station| station.is_bridge && station.centre.xz().length() < 10.0)
    );
}

#[test]
#[ignore = "needs ../shared/circuits, which is not part of the repository"]
fn every_real_circuit_imports_and_is_lapped() {
    let tum = TUM_CIRCUITS.map(|(name, length)| (format!("tum/{name}.csv"), 1.0, Some(length)));
    let others =
        [("geojson/jp-1962.geojson", 1.0), ("geojson/mc-1929.geojson", 1.0), ("f1tenth/Monza_centerline.csv", 13.0)];
    for (name, scale, length) in tum.into_iter().chain(others.map(|(name, scale)| (name.to_owned(), scale, None))) {
        let layout =
            import(&shared("circuits").join(&name), &ImportChoices { scale: Some(scale), ..AS_IT_IS }).layout.unwrap();
        let setup = on_layout(ai_race("seawall", 1, 1, 0), layout.clone());
        println!("{name}: {:.0} m, {} points", setup.track.length, layout.points.len());
        assert!(length.is_none_or(|length| (setup.track.length / length - 1.0).abs() < 0.01), "{name}");
        assert_eq!(setup.track.problems(), [], "{name}");
        crate::tracks::assert_sound(&name, layout);
        let car = fields::run(setup).cars.remove(0);
        assert!(car.finished && car.respawns == 0, "{name}");
    }
    assert!(
        import(Path::new(&shared("circuits/f1tenth/Monza_centerline.csv")), &AS_IT_IS)
            .layout
            .unwrap_err()
            .to_string()
            .contains("--scale")
    );
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_damaged_table_gives_a_track_or_an_error(edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"09-.e,;\"#\n "[..])), 1..6)) {
        let mut bytes = tum().into_bytes();
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        match read("c.csv", &String::from_utf8_lossy(&bytes), AS_IT_IS) {
            Ok(layout) => prop_assert!(Track::new(layout).is_ok()),
            Err(error) => prop_assert!(error.contains("c.csv")),
        }
    }
}

#[test]
fn a_table_in_a_spreadsheets_own_encoding_imports() {
    let rows = (0..40).map(|row| glam::Vec2::from_angle(row as f32 / 40.0 * std::f32::consts::TAU) * 100.0);
    let rows: String = rows.map(|point| format!("{};{};12;Kehre Süd\r\n", point.x, point.y)).collect();
    let text = format!("# Nürburg, 20 °C\r\nx;y;width;Stück\r\n{rows}");
    let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let points = |bytes: &[u8]| import_bytes("lap.csv", bytes, AS_IT_IS).layout.unwrap().points;
    assert_eq!(points(&latin), points(text.as_bytes()));
}
