//! Loops, corkscrews, wall rides and steep banks.

use hairpin::project::{Lineup, Rivals};
use hairpin::sim::person::{Input, Person, Preset};
use hairpin::sim::race::Event;
use hairpin::sim::track::{Layout, Stunt, Track};
use hairpin::sim::{Controls, Session, Setup};
use hairpin_tests::meshes::stunt_lap;
use hairpin_tests::{ai_race, drive, hovercraft, on_layout, pitwall, player_race, shipped, stadium, started, vehicles};

const STUNT_TRACKS: [&str; 2] = ["funfair", "skyway"];

/// The stadium, with a stunt from 300 m to 500 m up its first straight.
fn with_stunt(stunt: Stunt, hold_share: f32) -> Layout {
    let mut layout = stadium(|_, _| {});
    layout.points.remove(4);
    (layout.points[3].stunt, layout.points[3].hold_share) = (stunt, hold_share);
    layout
}

/// A player's car that is so far into the stunt, at some speed.
fn entered(layout: Layout, share: f32, speed: f32) -> Session {
    let mut session = started(on_layout(player_race("bowl", 0, 1, 0), layout));
    let track = session.race.setup().track.clone();
    let span = &track.twisted_sections()[0].span;
    session.race.relocate(0, track.at(span.start + share * (span.end - span.start)).centre, speed);
    session
}

#[test]
fn every_vehicle_laps_the_stunts_either_way_and_in_the_mirror() {
    for (index, (vehicle, _)) in [vehicles(), hovercraft()].concat().into_iter().enumerate() {
        for track in STUNT_TRACKS {
            let rivals = Rivals { vehicle: Some(vehicle.clone()), ..Rivals::default() };
            let lineup = Lineup {
                track: Some(track.into()),
                reverse: index % 3 == 1,
                ai: Some(2),
                laps: Some(1),
                rivals,
                ..Lineup::default()
            };
            let mut setup = shipped().setup(&lineup).unwrap();
            if index % 3 == 2 {
                setup.track = setup.track.mirrored().unwrap();
            }
            assert_eq!(setup.track.problems(), []);
            for car in hairpin::modes::ModeSession::plain(setup).run().cars {
                assert!(car.finished && car.respawns == 0, "{track}, {index}: {car:?}");
            }
        }
    }
}

#[test]
fn the_novice_gets_round() {
    for (track, input) in
        STUNT_TRACKS.into_iter().chain(["toybox"]).flat_map(|track| [(track, Input::Stick), (track, Input::Keys)])
    {
        let mut session = Session::new(player_race(track, 0, 1, 0));
        let mut person = Person::new(shipped().settings().people.of(Preset::Novice), input, 1);
        while !session.is_done() {
            session.step(&[person.drive(&session.race, 0)]);
        }
        let car = &session.report().cars[0];
        assert!(car.finished && car.respawns <= 1, "{track}: {car:?}");
    }
}

#[test]
fn a_loop_gives_no_spike_in_load_and_the_camera_rolls_gently_or_stays_level() {
    for track in STUNT_TRACKS {
        let [rolling, level] = [false, true].map(|is_level| stunt_lap(ai_race(track, 1, 1, 0), is_level));
        assert!(rolling.lowest_up_y < -0.95 && rolling.load < 2.6 && rolling.load_step < 0.7, "{track}: {rolling:?}");
        assert!(
            (30.0..200.0).contains(&rolling.camera_roll_deg_per_s) && level.camera_roll_deg_per_s < 200.0,
            "{rolling:?} {level:?}"
        );
        assert!(rolling.horizon_tilt_deg > 70.0 && level.horizon_tilt_deg < 20.0, "{track}: {rolling:?} {level:?}");
    }
}

#[test]
fn a_car_can_stop_upside_down_only_where_the_road_holds_it() {
    let mut session = entered(with_stunt(Stunt::Loop, 1.0), 0.5, 0.0);
    let parked = session.race.cars()[0].state.motion.pose;
    drive(&mut session, Controls::default(), 5.0, |_| {});
    let car = &session.race.cars()[0];
    assert!(
        parked.up().y < -0.9
            && car.state.motion.pose.position.distance(parked.position) < 0.3
            && car.tally.respawns == 0
    );

    let Setup { track, .. } = on_layout(session.race.setup().clone(), with_stunt(Stunt::Loop, 0.0));
    session.apply(Setup { track: track.clone(), ..session.race.setup().clone() });
    drive(&mut session, Controls::default(), 2.0, |_| {});
    let car = &session.race.cars()[0];
    assert!(
        car.tally.respawns == 1 && car.place.distance < track.twisted_sections()[0].span.start - 100.0,
        "{:?}",
        car.place
    );
}

#[test]
fn the_speed_that_a_loop_is_said_to_need_is_about_the_least_that_will_do() {
    let track = Track::new(with_stunt(Stunt::Loop, 0.0)).unwrap();
    let (twisted, held) = (&track.twisted_sections()[0], Track::new(with_stunt(Stunt::Loop, 1.0)).unwrap());
    let needed = track.speed_needed_mps(twisted);
    assert!((25.0..40.0).contains(&needed) && held.speed_needed_mps(&held.twisted_sections()[0]) == 0.0, "{needed}");
    for (scale, gets_through) in [(1.05, true), (0.7, false)] {
        // It holds that speed up to the curl, and then has little more than makes up for the drag.
        let mut session = entered(track.layout.clone(), 0.0, 0.0);
        session.apply(on_layout(session.race.setup().clone(), with_stunt(Stunt::Loop, 1.0)));
        session.race.relocate(0, track.at(twisted.span.start + 70.0).centre, needed * scale);
        session
            .apply(Setup { track: Track::new(track.layout.clone()).unwrap().into(), ..session.race.setup().clone() });
        let mut is_through = false;
        drive(&mut session, Controls { throttle: 0.3, ..Controls::default() }, 7.0, |session| {
            let car = &session.race.cars()[0];
            is_through |= car.tally.respawns == 0 && car.place.distance > twisted.span.end - 90.0;
        });
        assert_eq!(is_through, gets_through, "{scale}");
    }
}

#[test]
fn a_road_can_bank_right_round() {
    let layout = stadium(|index, point| {
        point.y_m = 16.0;
        point.bank_deg = [(3, 120.0), (4, -120.0)].iter().find(|(own, _)| *own == index).map_or(0.0, |(_, bank)| *bank);
    });
    let setup = on_layout(ai_race("bowl", 1, 1, 0), layout);
    assert_eq!(setup.track.problems(), []);
    let (mut session, mut lowest_up) = (Session::new(setup), 1.0_f32);
    while !session.is_done() {
        session.step(&[]);
        lowest_up = lowest_up.min(session.race.cars()[0].state.motion.pose.up().y);
        assert!(!session.race.events().iter().any(|event| matches!(event, Event::Reset { .. })));
    }
    assert!(lowest_up < -0.95 && session.report().cars[0].finished);
}

#[test]
fn a_stunt_that_cannot_be_driven_is_a_problem() {
    let said =
        |layout: Layout| Track::new(layout).unwrap().problems().iter().map(|it| it.message.clone()).collect::<String>();
    for stunt in [Stunt::Loop, Stunt::Corkscrew, Stunt::WallRide] {
        assert_eq!(said(with_stunt(stunt, 1.0)), "");
        let mut cramped = with_stunt(stunt, 1.0);
        cramped.points[4].z_m = 320.0;
        assert!(said(cramped).contains("m before the next point"));
    }
    assert!(said(with_stunt(Stunt::WallRide, 0.0)).contains("more hold"));
    assert!(
        said(Layout {
            grid: hairpin::sim::track::Grid { start_at_point: 3.3, ..Default::default() },
            ..with_stunt(Stunt::Loop, 1.0)
        })
        .contains("the grid stands on a stunt")
    );
}

#[test]
fn the_trace_says_which_way_is_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.csv");
    pitwall(&["simulate", "--track", "funfair", "--cars", "1", "--laps", "1", "--trace", path.to_str().unwrap()]);
    let text = std::fs::read_to_string(path).unwrap();
    let column = text.lines().next().unwrap().split(',').position(|name| name == "up_y").unwrap();
    let ups: Vec<f32> = text.lines().skip(1).map(|row| row.split(',').nth(column).unwrap().parse().unwrap()).collect();
    assert!(ups[0] > 0.99 && ups.iter().any(|up| *up < -0.95));
}
