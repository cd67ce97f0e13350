use glam::{Vec3, Vec3Swizzles};
use hairpin::sim::ai::AirBrakeUse;
use hairpin::sim::crash_test::CrashTest;
use hairpin::sim::props::{CONE, CRATE};
use hairpin::sim::race::Event;
use hairpin::sim::surfaces::{DIRT, GRASS, ICE, OIL, SAND, Surface, TARMAC, WATER};
use hairpin::sim::track::{Hazard, Layout, PlacedWaypoint, Point, Prop, Spot, Track};
use hairpin::sim::{Controls, Session};
use hairpin::trackgen::generate;
use hairpin_engine::physics::{Layer, Motion, Pose};
use hairpin_tests::*;
use hairpin_view::Landscape;

fn problems(layout: Layout) -> String {
    Track::new(layout).unwrap().problems().iter().map(|problem| format!("{}\n", problem.message)).collect()
}

/// No face of the road is turned over, no wall stands across it, and the land stays under it.
pub fn assert_sound(name: &str, layout: Layout) {
    let session = Session::new(on_layout(ai_race("seawall", 1, 1, 0), layout));
    let (track, world) = (&session.race.setup().track, session.race.world());
    let is_upright = |section: &usize| track.twisted_sections().iter().all(|twisted| twisted.section != *section);
    for deck in track.built_sections().filter(is_upright).map(|section| track.solids(section)).map(|[deck, ..]| deck) {
        for [a, b, c] in deck.triangles.iter().map(|triangle| triangle.map(|index| deck.corners[index as usize])) {
            assert!((b - a).cross(c - a).y > -1e-3, "{name} folds at {a}");
        }
    }
    for station in track.stations.iter().filter(|station| station.lift == 0.0) {
        // The nose between two roads is blunt.
        let is_at_junction = track.route_stations().flatten().any(|other| other.centre.distance(station.centre) < 25.0);
        let margin = if is_at_junction { 1.0 } else { 0.25 };
        let is_open = track.layout.points[station.section].cover == hairpin::sim::track::Cover::Open;
        for side in 0..2 {
            let (middle, across) =
                (station.point(0.0) + station.vertical() * 0.5, station.edge(side) - station.point(0.0));
            let hit = world.cast_ray(middle, across, across.length() - margin, &[Layer::Wall]);
            assert!(hit.is_none(), "{name} has a wall across it, within {across} of {middle}: {hit:?}");
            for point in [0.0, 0.5, 1.0].map(|share| station.point(0.0) + across * share) {
                let is_covered = if is_open {
                    track.terrain().height(point.xz()) >= point.y - 0.02
                } else {
                    world.cast_ray(point + Vec3::Y * 4.0, Vec3::NEG_Y, 3.9, &[Layer::Ground]).is_some()
                };
                assert!(!is_covered, "{name} is covered by land at {point}");
            }
        }
    }
}

#[test]
fn the_shipped_tracks_are_all_sound_with_laps_of_40_to_90_seconds() {
    assert!(track_ids().len() >= 11 && shipped().check().is_empty());
    for id in track_ids() {
        let setup = ai_race(&id, 1, 1, 0);
        let lap = fields::pace(&fields::alone(&setup, &setup.roster[0].vehicle, 2, 0.5, AirBrakeUse::Skill));
        let shortest = if setup.track.length < SHORT_TRACK_M { 20.0 } else { 40.0 };
        assert!((shortest..90.0).contains(&lap), "{id}: {lap}");
        assert_sound(&id, setup.track.layout.clone());
    }
}

#[test]
fn a_corner_tighter_than_the_roads_half_width_does_not_fold() {
    let corner = [
        (0.0, 170.0),
        (0.0, 190.0),
        (-2.0, 197.0),
        (-8.0, 200.0),
        (-14.0, 197.0),
        (-24.0, 180.0),
        (-40.0, 150.0),
        (-120.0, 0.0),
        (-60.0, -70.0),
        (0.0, 0.0),
        (0.0, 120.0),
    ];
    let layout = Layout {
        points: corner.map(|(x, z)| Point { left_m: 12.0, right_m: 12.0, ..Point::at(Vec3::new(x, 0.0, z)) }).into(),
        ..Layout::default()
    };
    assert_sound("the hairpin", layout.clone());
    let car = fields::run(on_layout(ai_race("seawall", 1, 1, 0), layout)).cars.remove(0);
    assert!(car.finished && car.respawns == 0);
}

#[test]
fn there_is_no_bump_at_a_seam() {
    let rolling = stadium(|index, point| {
        (point.y_m, point.bank_deg, point.left_m) =
            (3.0 * (index as f32).sin(), 4.0 * (index as f32).cos(), 8.0 + (index % 3) as f32)
    });
    let (mut session, mut worst, mut sections) =
        (started(on_layout(ai_race("seawall", 1, 1, 0), rolling)), 0.0_f32, std::collections::BTreeSet::new());
    drive(&mut session, FLAT_OUT, 2.0, |_| {});
    drive(&mut session, FLAT_OUT, 8.0, |session| {
        let car = &session.race.cars()[0];
        sections.insert(session.race.setup().track.stations[car.place.station].section);
        worst = (0..4)
            .map(|wheel| (car.state.wheels[wheel].compression - car.previous.wheels[wheel].compression).abs())
            .fold(worst, f32::max);
    });
    assert!(sections.len() >= 4 && worst < 0.003, "a wheel moved {worst} m in one tick");
}

#[test]
fn a_car_keeps_to_its_own_level_at_a_bridge() {
    let (mut session, mut last) = (Session::new(ai_race("crossover", 1, 1, 0)), -1.0);
    assert!(session.race.setup().track.stations.iter().any(|station| station.is_bridge));
    let report = session.run(|session| {
        let laps = session.race.cars()[0].progress.laps();
        assert!(last == -1.0 || (laps - last).abs() < 0.001);
        last = laps;
    });
    assert!(report.cars[0].finished && report.cars[0].respawns == 0);
}

#[test]
fn each_surface_has_its_own_grip_and_drag() {
    let distance = |surface, patch: Option<Surface>, controls| {
        let hazards = patch
            .map(|kind| Hazard { kind, radius_m: 15.0, ..Hazard::at(Vec3::new(0.0, 0.0, 215.0)) })
            .into_iter()
            .collect();
        let mut session = started(on_layout(
            player_race("seawall", 0, 1, 0),
            Layout { hazards, ..stadium(|_, point| point.surface = surface) },
        ));
        session.race.relocate(0, Vec3::new(0.0, 0.0, 200.0), 30.0);
        drive(&mut session, controls, 1.5, |_| {});
        session.race.cars()[0].pose(1.0).position.z
    };
    let (braking, coasting) = (Controls { brake: 1.0, ..Controls::default() }, Controls::default());
    assert!([TARMAC, DIRT, ICE].map(|surface| distance(surface, None, braking)).is_sorted_by(|a, b| a + 1.0 < *b));
    assert!([SAND, GRASS, TARMAC].map(|surface| distance(surface, None, coasting)).is_sorted_by(|a, b| a + 1.0 < *b));
    assert!(distance(TARMAC, Some(OIL), braking) > distance(TARMAC, None, braking) + 5.0);
    assert!(distance(TARMAC, Some(WATER), coasting) < distance(TARMAC, None, coasting) - 5.0);
}

#[test]
fn props_scatter_and_the_car_drives_on() {
    let props = [(CONE, 210.0), (CRATE, 235.0)].map(|(kind, z)| Prop { kind, ..Prop::at(Vec3::new(0.2, 0.0, z)) });
    let mut session = started(on_layout(
        player_race("seawall", 0, 1, 0),
        Layout { props: props.clone().into(), ..stadium(|_, _| {}) },
    ));
    assert!(
        session
            .race
            .props()
            .iter()
            .zip(&props)
            .all(|(now, placed)| now.pose.position.distance(placed.position()) < 0.05)
    );
    session.race.relocate(0, Vec3::new(0.0, 0.0, 200.0), 30.0);
    drive(&mut session, FLAT_OUT, 2.0, |_| {});
    assert!(
        session
            .race
            .props()
            .iter()
            .zip(&props)
            .all(|(now, placed)| now.pose.position.distance(placed.position()) > 3.0)
    );
    assert!(session.race.cars()[0].speed() > 28.0);
}

#[test]
fn placed_and_removed_waypoints_survive_an_edit_to_the_road() {
    let mut layout = stadium(|_, _| {});
    let ends = [3.0, -2.0].map(|x| Vec3::new(x, 0.0, 250.0));
    (layout.waypoints.placed, layout.waypoints.removed) =
        (vec![PlacedWaypoint::between(ends)], vec![Spot::at(Vec3::new(0.0, 0.0, 400.0))]);
    layout.points[2].x_m = 3.0;
    layout.points.insert(1, Point::at(Vec3::new(0.0, 0.0, 50.0)));
    let track = Track::new(layout).unwrap();
    assert!(
        track
            .waypoints
            .iter()
            .any(|waypoint| waypoint.placed.is_some() && waypoint.ends == ends && waypoint.direction().z > 0.99)
    );
    assert!(track.waypoints.iter().any(|waypoint| waypoint.middle().distance(Vec3::new(3.0, 0.0, 200.0)) < 0.1));
    assert!(track.waypoints.iter().all(|waypoint| waypoint.middle().distance(Vec3::new(0.0, 0.0, 400.0)) > 10.0));
}

#[test]
fn problems_are_found() {
    assert_eq!(problems(stadium(|_, _| {})), "");
    let mut flattened = ai_race("crossover", 1, 1, 0).track.layout.clone();
    flattened.points.iter_mut().for_each(|point| point.y_m *= 0.3);
    assert!(problems(flattened).contains("headroom"));
    assert!(
        problems(stadium(
            |index, point| (point.jump_height_m, point.jump_gap_m) = if index == 4 { (0.5, 70.0) } else { (0.0, 0.0) }
        ))
        .contains("too long")
    );
    let mut blind = stadium(|_, _| {});
    let in_the_bend =
        Track::new(blind.clone()).unwrap().waypoints.into_iter().filter(|waypoint| waypoint.middle().z > 590.0);
    blind.waypoints.removed = in_the_bend.map(|waypoint| Spot::at(waypoint.middle())).collect();
    assert!(problems(blind).contains("cannot see the next"));
    assert!(
        Track::new(stadium(|index, point| point.z_m = if index == 2 { 100.0 } else { point.z_m }))
            .err()
            .unwrap()
            .to_string()
            .contains("same place")
    );
}

#[test]
fn no_car_passes_through_a_wall_or_the_floor() {
    for id in track_ids() {
        // A weak guard lets through as few as one in 5,000, so one track gets many.
        let outcome = CrashTest::new(&ai_race(&id, 1, 1, 1)).run(if id == "seawall" { 10_000 } else { 400 }, 150.0);
        assert!(outcome.escapes == 0 && outcome.recovered == outcome.flew_over, "{id}: {outcome:?}");
    }
}

#[test]
fn the_crash_test_fails_when_a_collider_is_taken_away() {
    for direction in [Vec3::X, Vec3::NEG_Y] {
        let mut test = CrashTest::new(&on_layout(ai_race("seawall", 1, 1, 1), stadium(|_, _| {})));
        test.remove_collider(250.0, direction);
        assert!(test.run(300, 150.0).escapes > 0);
    }
}

#[test]
fn generated_tracks_are_sound_varied_repeatable_and_lapped() {
    let layouts: Vec<_> = (0..6).map(|seed| generate(seed, seed as f32 / 5.0)).collect();
    assert!(layouts[3] == generate(3, 0.6) && layouts[0].points[0].left_m > layouts[5].points[0].left_m + 2.0);
    for (seed, layout) in layouts.iter().enumerate() {
        assert!(
            problems(layout.clone()).is_empty() && layouts[..seed].iter().all(|other| other.points != layout.points)
        );
        assert_sound(&format!("seed {seed}"), layout.clone());
        assert!(fields::run(on_layout(ai_race("seawall", 1, 1, 0), layout.clone())).cars[0].finished);
    }
}

#[test]
fn no_scenery_stands_on_the_road() {
    let mut intruders = std::collections::BTreeSet::new();
    for id in track_ids() {
        let track = ai_race(&id, 1, 1, 0).track;
        let landscape =
            Landscape::new(&track, 8, &hairpin_view::Dressing::new(&Default::default(), &Default::default()), None);
        assert!(landscape.scenery().len() > 100 || !track.has_land());
        for corner in landscape
            .scenery()
            .iter()
            .flat_map(|thing| thing.positions().step_by(7))
            .filter(|corner| track.stations_near(corner.xz(), 16.0).next().is_some())
        {
            let place = track.locate(corner);
            if place.outside <= -0.7 && (0.0..4.0).contains(&place.height) {
                intruders.insert(format!("{id} at {:.0}", (corner / 4.0).round() * 4.0));
            }
        }
    }
    assert!(intruders.is_empty(), "{intruders:?}");
}

#[test]
fn no_car_passes_through_a_wall_after_a_run_up_at_racing_speed() {
    const HALF_WIDTH_M: f32 = 25.0;
    let wide = stadium(|_, point| {
        (point.left_m, point.right_m) = (HALF_WIDTH_M, HALF_WIDTH_M);
        (point.left_run_off_m, point.right_run_off_m) = (0.0, 0.0);
    });
    for (id, vehicle) in vehicles() {
        let mut setup = on_layout(player_race("seawall", 0, 9, 0), wide.clone());
        setup.roster[0].vehicle = vehicle.into();
        let mut session = started(setup);
        for (speed, degrees) in (30..=80).step_by(10).flat_map(|speed| [8, 25, 45, 70, 90].map(|angle| (speed, angle)))
        {
            // From the far side, so that the guard has had time to take its short cut.
            let heading = glam::Quat::from_rotation_y((degrees as f32).to_radians());
            let across = 0.6 * speed as f32 * (heading * Vec3::Z).x;
            let position = Vec3::new((HALF_WIDTH_M - 3.0 - across).max(3.0 - HALF_WIDTH_M), 0.0, 200.0);
            session.race.relocate(0, position, 0.0);
            session.race.teleport(0, Motion::rolling(Pose { position, rotation: heading }, speed as f32));
            let mut first_hit = None;
            for tick in 0..200 {
                session.step(&[FLAT_OUT]);
                let is_hit = |event: &Event| matches!(event, Event::Impact { with: Layer::Wall, .. });
                first_hit = first_hit.or(session.race.events().iter().any(is_hit).then_some(tick));
                let x = session.race.cars()[0].pose(1.0).position.x;
                assert!(x < HALF_WIDTH_M, "{id} at {speed} m/s and {degrees}°");
            }
            assert!(first_hit > Some(45), "{id} at {speed} m/s and {degrees}° hit at tick {first_hit:?}");
        }
    }
}

#[test]
fn a_road_of_very_many_points_is_lapped_like_one_of_few() {
    let lap = |count: usize| {
        let point = |index| {
            let map = glam::Vec2::from_angle(index as f32 / count as f32 * std::f32::consts::TAU) * 1000.0;
            Point::at(Vec3::new(map.x, 0.0, map.y))
        };
        let layout = Layout { points: (0..count).map(point).collect(), ..Layout::default() };
        let car = fields::run(on_layout(ai_race("bowl", 1, 1, 0), layout)).cars.remove(0);
        assert_eq!(car.wall_hits + car.respawns, 0);
        car.lap_times_s[0]
    };
    assert!((lap(2500) / lap(100) - 1.0).abs() < 0.01);
}
