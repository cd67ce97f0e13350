use glam::{Quat, Vec3};
use hairpin::sim::Controls;
use hairpin::sim::measure::{Figures, TURN_SPEED_MPS, TestPad, best_turn};
use hairpin::sim::walls::{SOLID, TYRES, Wall};
use hairpin_engine::physics::{Motion, Pose};
use hairpin_tests::*;

#[test]
fn every_vehicle_passes_200_kmh_and_each_drives_differently() {
    let figures: Vec<_> = vehicles().iter().map(|(_, vehicle)| Figures::of(vehicle)).collect();
    assert!(figures.len() >= 3);
    for (index, own) in figures.iter().enumerate() {
        assert!(own.top_speed.unwrap() > 200.0 / 3.6, "{own:?}");
        let differs = |a: Option<f32>, b: Option<f32>| (a.unwrap() / b.unwrap() - 1.0).abs() > 0.04;
        assert!(figures[..index].iter().all(|other| differs(own.top_speed, other.top_speed)
            || differs(own.turn_radius, other.turn_radius)
            || differs(own.sprint, other.sprint)));
    }
}

#[test]
fn the_air_brake_tightens_the_path_by_30_percent_with_a_slide_that_shows() {
    for (id, vehicle) in vehicles() {
        let [plain, flaps] = [false, true].map(|air_brake| best_turn(&vehicle, air_brake).unwrap());
        assert!(
            flaps.radius < 0.7 * plain.radius && (15.0..40.0).contains(&flaps.slide),
            "{id}: {plain:?} against {flaps:?}"
        );
    }
}

#[test]
fn an_air_brake_turn_costs_speed_even_flat_out_and_the_flaps_ramp() {
    for (id, vehicle) in vehicles() {
        let (mut pad, turning) =
            (TestPad::new(&vehicle, TURN_SPEED_MPS), Controls { steer: 1.0, air_brake: true, ..FLAT_OUT });
        pad.hold(turning, 0.05);
        assert!((0.1..0.6).contains(&pad.handling.air_brake), "{id}");
        pad.hold(turning, 1.5);
        assert!(pad.state().motion.velocity.length() < TURN_SPEED_MPS - 0.5, "{id}");
        pad.hold(FLAT_OUT, 0.05);
        assert!((0.5..1.0).contains(&pad.handling.air_brake), "{id}");
    }
}

#[test]
fn slamming_the_keys_from_side_to_side_neither_rolls_nor_spins_a_car() {
    for (id, vehicle) in vehicles() {
        for (speed, period, pedal) in
            [(15.0, 0.8, 1.0), (35.0, 0.5, 1.0), (60.0, 0.4, 1.0), (60.0, 1.2, 0.0), (60.0, 0.5, -1.0)]
        {
            let mut pad = TestPad::new(&vehicle, speed);
            let swings = [1.0, -1.0, 1.0, -1.0].map(|steer| Controls {
                steer,
                throttle: f32::max(pedal, 0.0),
                brake: f32::max(-pedal, 0.0),
                ..FLAT_OUT
            });
            for state in swings
                .iter()
                .flat_map(|controls| pad.hold(*controls, period))
                .filter(|state| state.motion.forward_speed() > 8.0)
            {
                let slide = state.motion.slide_angle().to_degrees().abs();
                assert!(state.motion.pose.up().y > 0.98 && slide < 25.0, "{id} at {speed} m/s slides {slide}°");
            }
        }
    }
}

#[test]
fn a_handbrake_slide_is_caught_by_letting_go() {
    for (id, vehicle) in vehicles() {
        let mut pad = TestPad::new(&vehicle, 30.0);
        pad.hold(Controls { steer: 1.0, handbrake: true, ..Controls::default() }, 0.9);
        assert!(pad.state().motion.slide_angle().to_degrees() > 15.0, "{id} does not slide");
        let after = pad.hold(Controls::default(), 1.2).pop().unwrap().motion;
        assert!(after.slide_angle().to_degrees().abs() < 3.0 && after.forward_speed() > 5.0, "{id}: {after:?}");
    }
}

#[test]
fn a_car_thrown_askew_lands_level() {
    for (id, vehicle) in vehicles() {
        let mut pad = TestPad::new(&vehicle, 0.0);
        let pose = Pose { position: Vec3::Y * 2.0, rotation: Quat::from_rotation_z(0.5) * Quat::from_rotation_x(-0.3) };
        pad.place(Motion { pose, velocity: Vec3::new(0.0, 4.0, 40.0), spin: Vec3::new(1.0, 0.0, 1.0) });
        let landing = pad.hold(FLAT_OUT, 3.0).into_iter().find(|state| state.wheels_down() > 0).unwrap();
        assert!(landing.motion.pose.up().y > 0.99 && pad.state().motion.forward_speed() > 38.0, "{id}");
    }
}

#[test]
fn a_parked_car_stays_still_on_a_slope() {
    for ((id, vehicle), up) in
        vehicles().iter().flat_map(|car| [Vec3::new(0.0, 1.0, 0.3), Vec3::new(0.35, 1.0, -0.1)].map(|up| (car, up)))
    {
        let mut pad = TestPad::sloped(vehicle, 0.0, up.normalize());
        pad.hold(Controls::default(), 2.0);
        let parked = pad.centre_of_mass();
        pad.hold(Controls::default(), 20.0);
        assert!(pad.centre_of_mass().distance(parked) < 0.01, "{id} crept {} m", pad.centre_of_mass().distance(parked));
    }
}

#[test]
fn the_brake_stops_the_car_and_then_reverses_it() {
    let mut pad = TestPad::new(&vehicles()[0].1, 20.0);
    let back = pad.hold(Controls { brake: 1.0, ..Controls::default() }, 4.0).pop().unwrap();
    assert!(back.gear == -1 && back.motion.forward_speed() < -5.0);
    assert!(pad.hold(FLAT_OUT, 4.0).pop().unwrap().motion.forward_speed() > 10.0);
}

#[test]
fn revving_on_the_grid_leaves_the_car_still_and_in_first_gear() {
    let mut session = hairpin::sim::Session::new(player_race("seawall", 0, 1, 0));
    drive(&mut session, FLAT_OUT, 2.9, |_| {});
    let state = session.race.cars()[0].state;
    assert!(state.gear == 1 && state.rpm > 6000.0 && state.motion.velocity.length() < 0.01, "{state:?}");
}

/// The lowest forward speed after a hit at 50 m/s, and the largest angle to the road.
fn glance(wall: Wall, degrees: f32) -> (f32, f32) {
    let mut session = started(on_layout(player_race("seawall", 0, 1, 0), stadium(|_, point| point.left_wall = wall)));
    session.race.relocate(0, Vec3::new(5.0, 0.0, 160.0), 0.0);
    let pose = Pose { position: Vec3::new(6.0, 0.0, 160.0), rotation: Quat::from_rotation_y(degrees.to_radians()) };
    session.race.teleport(0, Motion::rolling(pose, 50.0));
    let (mut slowest, mut widest) = (f32::MAX, 0.0_f32);
    drive(&mut session, FLAT_OUT, 1.5, |session| {
        let motion = session.race.cars()[0].state.motion;
        (slowest, widest) =
            (slowest.min(motion.velocity.z), widest.max(motion.pose.forward().angle_between(Vec3::Z).to_degrees()));
    });
    assert_eq!(session.race.cars()[0].tally.wall_hits, 1);
    (slowest, widest)
}

#[test]
fn a_glancing_wall_hit_scrubs_speed_and_neither_stops_nor_spins_the_car() {
    for (degrees, speeds) in [(6.0, 38.0..49.0), (15.0, 28.0..48.0), (25.0, 10.0..35.0)] {
        let (speed, angle) = glance(SOLID, degrees);
        assert!(speeds.contains(&speed) && angle < degrees + 6.0, "at {degrees}°: {speed} m/s, {angle}°");
        let on_tyres = glance(TYRES, degrees).0;
        assert!(on_tyres < speed, "at {degrees}°: {on_tyres} against {speed}");
    }
}

#[test]
fn a_car_that_leans_on_a_wall_is_not_caught_by_its_seams() {
    for (side, speed) in [(1.0, 25.0), (-1.0, 33.0), (1.0, 41.0), (-1.0, 52.0)] {
        let mut session = started(on_layout(player_race("seawall", 0, 1, 0), stadium(|_, _| {})));
        session.race.relocate(0, Vec3::new(0.0, 0.0, 160.0), 0.0);
        let pose = Pose { position: Vec3::new(8.8 * side, 0.0, 160.0), rotation: Quat::from_rotation_y(0.03 * side) };
        session.race.teleport(0, Motion::rolling(pose, speed));
        let (mut last, mut worst_loss) = (speed, 0.0_f32);
        drive(&mut session, Controls { steer: -0.1 * side, ..FLAT_OUT }, 7.0, |session| {
            let now = session.race.cars()[0].state.motion.velocity.z;
            (last, worst_loss) = (now, worst_loss.max(last - now));
        });
        let end = session.race.cars()[0].state.motion.pose.position;
        assert!(
            worst_loss < 1.0 && end.z > 300.0 && end.x * side > 8.5,
            "at {speed}: lost {worst_loss}, ended at {end}"
        );
    }
}

#[test]
fn one_car_pushes_another() {
    let mut session = started(on_layout(player_race("seawall", 1, 1, 0), stadium(|_, _| {})));
    session.race.relocate(0, Vec3::new(0.0, 0.0, 200.0), 25.0);
    session.race.relocate(1, Vec3::new(0.0, 0.0, 210.0), 0.0);
    (0..60).for_each(|_| session.race.step(&[FLAT_OUT, Controls::default()]));
    let [behind, ahead] = [0, 1].map(|car| session.race.cars()[car].state.motion);
    assert!(ahead.velocity.z > 8.0 && behind.velocity.z < 18.0 && behind.pose.position.z < ahead.pose.position.z - 3.5);
}

#[test]
fn a_locked_wheel_turns_again_once_the_brake_is_eased() {
    let mut vehicle = hairpin::sim::Vehicle::default();
    vehicle.brakes.anti_lock_share = 1.5;
    vehicle.brakes.torque_nm = 30_000.0;
    let mut pad = TestPad::new(&vehicle, 40.0);
    let braking = |brake: f32| Controls { brake, ..Controls::default() };
    pad.hold(braking(1.0), 0.6);
    assert!(pad.state().wheels.iter().all(|wheel| wheel.spin_slip < -0.8), "{:?}", pad.state().wheels);
    pad.hold(braking(0.02), 0.6);
    assert!(pad.state().wheels.iter().all(|wheel| wheel.spin_slip > -0.1), "{:?}", pad.state().wheels);
}
