//! Tracks from the files that loggers, phones and map programs really write.

use std::fs;
use std::io::Read;

use glam::Vec2;
use hairpin::sim::track::Track;
use hairpin::trackgen::{Import, ImportChoices};
use hairpin_tests::drawings::{line_of, worst_miss};
use hairpin_tests::*;

fn text_of(name: &str) -> String {
    fs::read_to_string(fixture("inputs/laps").join(name)).unwrap()
}

fn read(text: &str) -> Import {
    import_bytes("lap", text, ImportChoices::default())
}

fn track_of(text: &str) -> Track {
    Track::new(read(text).layout.unwrap()).unwrap()
}

fn refusal(text: &str) -> String {
    read(text).layout.unwrap_err().to_string()
}

fn assert_is_the_control(name: &str, text: &str) {
    let (track, control) = (track_of(text), track_of(&text_of("control.csv")));
    assert!((track.length - 1414.0).abs() < 8.0 && !track.is_stage(), "{name}: {}", track.length);
    assert!(worst_miss(&line_of(&track), &line_of(&control)) < 4.0, "{name}");
    assert!(track.stations.iter().map(|station| station.curvature).sum::<f32>() < 0.0, "{name}");
    assert!(
        track.stations.iter().all(|station| station.half_width == [6.5; 2] && station.centre.y.abs() < 1.0),
        "{name}"
    );
}

/// The control's rows under another header. `row` is given the time, the latitude and the longitude.
fn rewritten(header: &str, row: impl Fn([&str; 3]) -> String) -> String {
    let control = text_of("control.csv");
    let rows = control.lines().skip(1).map(|line| row(line.split(',').collect::<Vec<_>>()[..3].try_into().unwrap()));
    [header.to_owned()].into_iter().chain(rows).collect::<Vec<_>>().join("\r\n")
}

#[test]
fn one_lap_is_the_same_from_every_logger() {
    let tables = ["control", "accel-columns", "source-row", "numbers-above-units", "posx-names", "no-widths"];
    let logs = ["control", "course", "metadata-in-1.0", "unknown-child"];
    let names = tables.map(|name| format!("{name}.csv")).into_iter().chain(logs.map(|name| format!("{name}.gpx")));
    for name in names.chain(["spaces-after-commas.kml".into()]) {
        assert_is_the_control(&name, &text_of(&name));
    }
    assert!((track_of(&text_of("seafloor-pin.kml")).length - 2535.0).abs() < 10.0);
}

#[test]
fn channels_that_only_sound_like_a_position_or_a_width_are_passed_over() {
    let preamble = "Format,2\nTrack,Road Atlanta\n".to_owned() + &"Split,31.2,61.9,92.4\n".repeat(40);
    let titles = "Time,GPS LatAcc,Lat G,Long Acc,x_acc,y_acc,Left Front Temp,Right Front Temp,Ride Height,GPS_Latitude,GPS_Longitude";
    let header = format!("{preamble}{titles}\n{titles}\nsec,g,g,g,G,G,C,C,mm,deg,deg\n,1,2,3,4,5,6,7,8,9,10");
    let row = |[time, lat, lon]: [&str; 3]| {
        format!("{time},0.1,0.2,0.3,0.4,0.5,80,82,{time},{lat},{lon}\n{time},1,1,1,1,1,80,82,0,,")
    };
    assert_is_the_control("many channels", &(rewritten(&header, row) + "\n60.0,0.1,0.2,0.3,0.4,0.5,80,82,0,39.9"));
}

#[test]
fn totals_and_footers_are_no_points() {
    let plain = text_of("no-widths.csv");
    let labelled: String = plain.lines().map(|line| format!("{line},\n")).collect();
    let shifted: Vec<_> = (0..100).map(|step| Vec2::from_angle(step as f32 * 0.0628) * 200.0 + 3.0).collect();
    let rows: String = shifted.iter().map(|at| format!("{},{}\n", at.x, at.y)).collect();
    let sum: Vec2 = shifted.iter().sum();
    assert_is_the_control("a label", &(labelled.replacen("x,y,", "x,y,note", 1) + "512.5,-300.25,Total\n"));
    assert_is_the_control("a footer", &(plain + "\nExported by a logger\n"));
    let (with, without) = (read(&format!("x,y\n{rows}{},{}", sum.x, sum.y)), read(&format!("x,y\n{rows}")));
    assert!(with.layout == without.layout && with.notes.iter().any(|note| note.contains("line 102")));
}

#[test]
fn a_scale_is_advised_only_where_it_can_be_right() {
    let forces = |step: u16| format!("{},{}\n", (f32::from(step) * 0.13).sin(), (f32::from(step) * 0.31).cos());
    let forces: String = (0..=484).map(forces).collect();
    for (text, expected) in [
        (format!("Accel X,Accel Y\n{forces}"), "no two of these columns are a position"),
        (format!("x,y\n{forces}0,1"), "not shaped like a road"),
        (rewritten("x,y", |[_, lat, lon]| format!("{lon},{lat}")), "name their columns lon and lat"),
        (text_of("all-zero.csv"), "the position never changes"),
        (text_of("cut-after-name.kml"), "cut short"),
    ] {
        let refusal = refusal(&text);
        assert!(refusal.contains(expected) && !refusal.contains("--scale"), "{refusal}");
    }
}

#[test]
fn a_long_wait_in_the_paddock_is_no_lap() {
    let mut text = String::new();
    let packed = fs::File::open(fixture("inputs/laps/gps-parked.csv.gz")).unwrap();
    flate2::read::GzDecoder::new(packed).read_to_string(&mut text).unwrap();
    let track = track_of(&text);
    assert!((track.length - 2971.0).abs() < 20.0 && track.problems().is_empty(), "{}", track.length);
}

#[test]
fn a_hill_climb_is_a_stage_that_can_be_raced_either_way_and_a_lap_with_a_piece_missing_is_not() {
    let fix = |step: u16| {
        let along = f64::from(step) * 4.0;
        let (lat, lon) = (46.0 + along / 111_150.0, 8.0 + 70.0 * (along / 70.0).sin() / 77_460.0);
        format!(r#"<trkpt lat="{lat}" lon="{lon}"><ele>{}</ele><time>1</time></trkpt>"#, 900.0 + 0.08 * along)
    };
    let log = format!("<gpx><trk><trkseg>{}</trkseg></trk></gpx>", (0..500).map(fix).collect::<String>());
    for (is_reversed, climb) in [(false, 160.0), (true, -160.0)] {
        let layout =
            import_bytes("climb.gpx", &log, ImportChoices { is_reversed, ..Default::default() }).layout.unwrap();
        assert!((layout.points.last().unwrap().y_m - layout.points[0].y_m - climb).abs() < 3.0);
        let setup = on_layout(ai_race("seawall", 1, 1, 0), layout);
        assert!(setup.track.is_stage() && (setup.track.built_length() - 2430.0).abs() < 25.0);
        assert_eq!(setup.track.problems(), []);
        let car = fields::run(setup).cars.remove(0);
        assert!(car.finished && car.respawns == 0);
    }
    let most_of_a_lap = text_of("control.csv").lines().take(142).collect::<Vec<_>>().join("\n");
    assert!(refusal(&most_of_a_lap).contains("--stage"));
    let asked = import_bytes("lap.csv", most_of_a_lap, ImportChoices { is_stage: true, ..Default::default() });
    assert!(asked.layout.unwrap().stage);
}

#[test]
fn a_preview_has_the_track_over_what_was_read_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in [("table", "laps/control.csv"), ("map", "pictures/label-box.png")] {
        let [track, preview] = ["json", "png"].map(|extension| folder.path().join(format!("{name}.{extension}")));
        let paths =
            [fixture("inputs").join(source), track.clone(), preview.clone()].map(|path| path.display().to_string());
        let import = || pitwall(&["import", &paths[0], "--length", "2000", "-o", &paths[1], "--preview", &paths[2]]);
        assert!(import().status.success());
        let picture = image::open(&preview).unwrap().into_rgb8();
        let is_lap = |pixel: &image::Rgb<u8>| pixel[0] > 200 && pixel[1] < 50;
        let is_near_the_lap = |x: u32, y: u32| (0..81).any(|i| is_lap(&picture[(x + i % 9 - 4, y + i / 9 - 4)]));
        let mut source_line =
            picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0.iter().all(|value| (120..150).contains(value)));
        assert!(picture.pixels().filter(|pixel| is_lap(pixel)).count() > 3000, "{name}");
        assert!(source_line.all(|(x, y, _)| is_near_the_lap(x, y)), "{name}");
        fs::remove_file(track).unwrap();
        assert!(String::from_utf8_lossy(&import().stderr).contains(".png exists already"));
    }
}
