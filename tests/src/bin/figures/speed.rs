//! Timings. They depend on the computer, and on what else it is doing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hairpin::modes::{Choice, ModeSession, Profile};
use hairpin::project::LiveData;
use hairpin::project::{Lineup, Project, load_track, track_format};
use hairpin::sim::measure::{self, Figures};
use hairpin::sim::track::{Layout, Placed, Point, SceneryKind, Solidity, Track};
use hairpin_content::job::JobStatus;
use hairpin_lab::Plan;

use hairpin::sim::{Session, Setup};
use hairpin_engine::render::{Gpu, Quality, Renderer, View};
use hairpin_engine::tuning::Tunable;
use hairpin_tests::window::Desktop;
use hairpin_tests::*;
use hairpin_view::Stage;

fn median_ms(runs: usize, mut work: impl FnMut(usize)) -> f64 {
    let time = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort();
    times[runs / 2].as_secs_f64() * 1000.0
}

/// A wavy ring of about 7 km times `scale`, with a point every 25 m.
fn wavy_ring(scale: f32) -> Layout {
    let (count, waves) = ((280.0 * scale) as usize, (13.0 * scale).round());
    let point = |index| {
        let angle = index as f32 / count as f32 * std::f32::consts::TAU;
        let radius = 905.0 * scale + 75.0 * (waves * angle).sin();
        Point::at(glam::Vec3::new(radius * angle.sin(), 9.0 * (5.0 * angle).sin(), radius * angle.cos()))
    };
    Layout { points: (0..count).map(point).collect(), ..Layout::default() }
}

pub fn restoring() {
    for track in track_ids() {
        let mut session = started(ai_race(&track, 20, 3, 0));
        drive(&mut session, FLAT_OUT, 90.0, |_| {});
        let saved = session.save();
        let save = median_ms(201, |_| _ = std::hint::black_box(session.save()));
        let restore = median_ms(201, |_| session.restore(&saved).unwrap());
        let with_tick = median_ms(201, |_| {
            session.restore(&saved).unwrap();
            session.step(&[]);
        });
        let tick = median_ms(201, |_| session.step(&[]));
        let car = session.save_car(0);
        let one_car = median_ms(201, |_| session.restore_car(0, &car).unwrap());
        println!(
            "{track}, 20 cars: save {save:.3} ms, restore {restore:.3} ms, with the next tick {with_tick:.3} ms \
             (a tick alone {tick:.3} ms), one car {one_car:.4} ms"
        );
    }
}

/// All that a frame of a drag in the editor does, but for drawing: the edit, the race, its replay, the meshes and the check.
fn drag_ms(layout: Layout, change: impl Fn(&mut Layout)) -> f64 {
    let folder = scratch_data();
    std::fs::write(folder.path().join("tracks/long.json"), track_format().print(&layout.to_value())).unwrap();
    let (mut project, mut profile) = (Project::open(folder.path()), Profile::open(folder.path()));
    let lineup = Lineup { track: Some("long".into()), players: 1, ..Lineup::default() };
    let mut session = ModeSession::start(&Choice::default(), &project, &lineup, &mut profile).unwrap().recorded();
    let mut stage = Stage::new(&session.session().race, folder.path(), &[0]);
    median_ms(41, |_| {
        let mut layout = stage.landscape.track.layout.clone();
        change(&mut layout);
        project.edit_track("move", "long", layout).unwrap();
        project.refresh();
        let setup = session.updated_setup(&project, &lineup).unwrap();
        session.apply(setup);
        stage.arrange(&session.session().race, 1.0, &[], Quality::High);
        stage.landscape.track.problems();
    })
}

pub fn scenery() {
    let bare = wavy_ring(1.0);
    let track = Track::new(bare.clone()).unwrap();
    let place = |index: usize| {
        let (station, side) = (track.at(track.length * index as f32 / 5000.0), index % 2);
        let out = (station.edge(side) - station.centre).normalize() * (2.0 + 60.0 * (index as f32 * 0.618).fract());
        let kinds =
            [SceneryKind::Pine, SceneryKind::Rock, SceneryKind::Fence, SceneryKind::Container, SceneryKind::Barrel];
        let solidity = match index % 50 {
            4 => Solidity::Loose,
            ..10 => Solidity::Show,
            _ => Solidity::Solid,
        };
        Placed { kind: kinds[index % 5], solidity, ..Placed::at(station.edge(side) + out) }
    };
    let dressed = Layout { scenery: (0..5000).map(place).collect(), ..bare.clone() };
    let point = [&bare, &dressed].map(|layout| drag_ms(layout.clone(), |layout| layout.points[100].x_m += 0.5));
    let piece = drag_ms(dressed.clone(), |layout| layout.scenery[2500].x_m += 0.5);
    println!(
        "a point is dragged in {:.0} ms with nothing placed, and in {:.0} ms with 5,000 things; a thing in {piece:.0} ms",
        point[0], point[1]
    );
    let setups = [bare, dressed].map(|layout| on_layout(ai_race("seawall", 8, 1, 0), layout));
    let ratio = |_| {
        let [without, with] = setups.each_ref().map(|setup| median_ms(1, |_| _ = fields::run(setup.clone())));
        with / without
    };
    let mut ratios: Vec<_> = (0..9).map(ratio).collect();
    ratios.sort_by(f64::total_cmp);
    println!("a race of 8 cars takes {:.3} times as long with them", ratios[4]);
}

pub fn editing() {
    let folder = scratch_data();
    let mut data = LiveData::open(folder.path(), Lineup { players: 1, ..Lineup::default() });
    let mut session = started(data.setup(None).unwrap());
    let reload = median_ms(21, |run| {
        let mass = |run: usize| format!("\"mass_kg\": {}", 1200 + run);
        replace_in(&folder.path().join("vehicles/kestrel.json"), &mass(run), &mass(run + 1));
        while session.report().cars[0].mass_kg != (1201 + run) as f32 {
            // As the game does at 60 frames a second.
            std::thread::sleep(Duration::from_micros(16_667));
            if data.poll() {
                session.apply(data.setup(Some(session.race.setup())).unwrap());
            }
        }
    });
    println!("a file edit reaches the car in {reload:.0} ms");
    let (setup, vehicle) = (session.race.setup().clone(), session.race.setup().roster[0].vehicle.clone());
    println!(
        "a vehicle is measured in {:.0} ms",
        median_ms(5, |_| _ = (Figures::of(&vehicle), measure::lap_time(&setup, vehicle.clone())))
    );

    let path = folder.path().join("tracks/long.json");
    std::fs::write(&path, track_format().print(&wavy_ring(1.0).to_value())).unwrap();
    let load = median_ms(5, |_| {
        let mut session = Session::new(Setup { track: Arc::new(load_track(&path).unwrap()), ..setup.clone() });
        session.step(&[]);
        Stage::new(&session.race, folder.path(), &[0]);
    });
    let drag = drag_ms(wavy_ring(1.0), |layout| layout.points[100].x_m += 0.5);
    println!(
        "a track of {:.0} m loads in {load:.0} ms, and rebuilds in {drag:.0} ms when a point is dragged",
        load_track(&path).unwrap().length
    );
}

pub fn drawing() {
    let gpu = Gpu::headless().unwrap();
    let mut session = Session::new(player_race("seawall", 19, 3, 0));
    let (mut stage, mut renderer, frame) =
        (Stage::new(&session.race, checkout(), &[0]), Renderer::new(&gpu, Quality::High), gpu.offscreen([1280, 720]));
    for _ in 0..1500 {
        session.step(&[]);
        stage.step(&session.race);
    }
    let prepare = median_ms(101, |_| {
        let views = [View::whole(stage.rigs[0].camera(&session.race, 0.5, 1.0))];
        stage.arrange(&session.race, 0.5, &views, Quality::High);
        stage.with_scene(|scene| renderer.rehearse(&gpu, &frame, scene, &views));
    });
    println!("on high with 20 cars, a frame is prepared in {prepare:.2} ms");
    for track in track_ids() {
        println!("{track} on low, on {}: {:.1} frames a second", gpu.name(), frame_rate(&track, ""));
    }
}

fn frame_rate(track: &str, flags: &str) -> f64 {
    let race = format!("--race --autopilot --track {track} --seed 1 {flags}");
    let report = Desktop::default().run(&format!("{race} --quality low --size 1280x720 --no-vsync --quit-after 10"));
    1000.0 / report["median_frame_ms"].as_f64().unwrap()
}

/// Eight cars race in each case. One player is timed before and after, since the computer's speed drifts.
pub fn players() {
    for track in ["paddock", "lagoon", "seawall"] {
        let flags = ["", "--players 8 --ai 0 --shared-view", "--players 8 --ai 0", ""];
        let [before, shared, split, after] = flags.map(|flags| frame_rate(track, flags));
        let [shared, split] = [shared, split].map(|rate| 200.0 * rate / (before + after));
        println!("{track}: of {before:.1} to {after:.1} frames a second, {shared:.0}% shared and {split:.0}% in panes");
    }
}

pub fn scaling() {
    let folder = scratch_data();
    let [usual, long] = [1.0, 10.0].map(|scale| {
        let path = folder.path().join("ring.json");
        std::fs::write(&path, track_format().print(&wavy_ring(scale).to_value())).unwrap();
        let setup = || Setup { track: Arc::new(load_track(&path).unwrap()), ..ai_race("seawall", 8, 1, 0) };
        let load = median_ms(3, |_| _ = Stage::new(&started(setup()).race, folder.path(), &[0]));
        let (track, mut session) = (load_track(&path).unwrap(), started(setup()));
        let check = median_ms(3, |_| _ = track.problems());
        let lap = median_ms(1, |_| _ = session.run(|_| {}));
        println!(
            "{:.0} m: loads in {load:.0} ms, is checked in {check:.1} ms, and 8 cars lap it in {lap:.0} ms",
            track.length
        );
        [load, check, lap]
    });
    println!("ratios: {:.1?}", [0, 1, 2].map(|cost| long[cost] / usual[cost]));
}

pub fn launch() {
    let mut desktop = Desktop::default();
    let first_frame_ms = |_| desktop.run("--race --quit-after 2")["first_frame_ms"].as_f64().unwrap();
    println!("the first frame of a race is shown after {:.0?} ms", [0; 5].map(first_frame_ms));
}

pub fn lab() {
    let plan = |races, laps| {
        Plan::new(&shipped(), &Lineup { laps: Some(laps), ..Lineup::default() }, &["seawall".into()], races, [0.5; 2])
            .unwrap()
    };
    let seconds = |threads, plan: Plan| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        median_ms(1, |_| _ = pool.install(|| plan.run(&JobStatus::default()))) / 1000.0
    };
    println!("two cores run {:.2} times the races of one", seconds(1, plan(16, 1)) / seconds(2, plan(16, 1)));
    let peak = || format!("{:.1} MiB", memory_mib("VmHWM"));
    println!(
        "50 races of 8 cars and 3 laps take {:.0} s on two cores, with a peak of {}",
        seconds(2, plan(50, 3)),
        peak()
    );
    println!("500 races of one lap take {:.0} s more, with a peak of {}", seconds(2, plan(500, 1)), peak());
}
