//! The engine's physics, used as carelessly as safe code can. `.ci/run` runs these under valgrind too.

use glam::{Quat, Vec3};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::{BodyId, Collider, Layer, Motion, Pose, VehicleInput, VehicleSpec, World};
use hairpin_engine::tuning::{Kind, Tunable};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;

fn floor() -> Collider {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| Vec3::new(x, 0.0, z) * 300.0);
    Collider::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap()
}

#[test]
fn a_vehicle_that_has_touched_nothing_for_a_while_is_found_by_casts_and_hits_what_appears() {
    let cube: Vec<_> = (0..8).map(|bits| Vec3::from_array([1, 2, 4].map(|bit| (bits & bit).min(1) as f32))).collect();
    for layer in [Layer::Wall, Layer::Prop, Layer::Vehicle] {
        let mut world = World::default();
        world.add_fixed(Layer::Ground, 0, &floor());
        let car = world.add_vehicle(&VehicleSpec::default(), Pose::default());
        world.place(car, Motion::rolling(Pose::default(), 30.0));
        (0..120).for_each(|_| world.step(TICK));
        let at = world.motion(car).unwrap().pose.position;
        let (above, layers) = (at + Vec3::Y * 5.0, [Layer::Vehicle, Layer::Ground]);
        let hits = [
            world.cast_ray(above, Vec3::NEG_Y, 9.0, &layers),
            world.cast_sphere(above, 0.2, Vec3::NEG_Y, 9.0, &layers),
        ];
        assert!(at.z > 25.0 && hits.iter().all(|hit| hit.unwrap().body == car), "{hits:?}");

        let ahead = Pose { position: at + Vec3::Z * 5.0, ..Pose::default() };
        let face = [[-3.0, 0.0], [0.0, 3.0], [3.0, 0.0]].map(|[x, y]| ahead.point(Vec3::new(x, y, 0.0)));
        let other = match layer {
            Layer::Wall => world.add_fixed(layer, 0, &Collider::new(&face, &[[0, 1, 2]]).unwrap()),
            Layer::Prop => world.add_prop(0, &cube, 500.0, ahead).unwrap(),
            _ => world.add_vehicle(&VehicleSpec::default(), ahead),
        };
        while world.contacts().iter().all(|contact| contact.other != other) {
            world.step(TICK);
            // Its nose is 2.1 m ahead of its middle, and a step takes it 0.25 m.
            assert!(world.motion(car).unwrap().pose.position.z < at.z + 3.5, "{layer:?}");
        }
    }
}

#[test]
fn a_lone_vehicle_hits_a_wall_whose_bounds_it_has_been_inside_all_along() {
    let mut world = World::default();
    world.add_fixed(Layer::Ground, 0, &floor());
    let corners = [[-9.0, 0.0, 40.0], [0.0, 9.0, 40.0], [9.0, 0.0, 40.0], [9.0, 0.0, -40.0]].map(Vec3::from_array);
    world.add_fixed(Layer::Wall, 0, &Collider::new(&corners, &[[0, 1, 2], [1, 3, 2]]).unwrap());
    let car = world.add_vehicle(&VehicleSpec::default(), Pose::default());
    // At rest, so that PhysX has paired it with the wall before it sets off.
    (0..60).for_each(|_| world.step(TICK));
    world.place(car, Motion::rolling(Pose { position: Vec3::NEG_X * 2.0, ..Pose::default() }, 25.0));
    for _ in 0..300 {
        world.step(TICK);
        assert!(world.motion(car).unwrap().pose.position.z < 38.5);
    }
}

fn number(random: &mut Pcg32) -> f32 {
    let awkward = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, 9e6, 1e-30, 0.0];
    if random.random_ratio(1, 10) { *awkward.choose(random).unwrap() } else { random.random_range(-6.0..6.0) }
}

fn vector(random: &mut Pcg32) -> Vec3 {
    Vec3::from_array([0; 3].map(|_| number(random)))
}

fn pose(random: &mut Pcg32) -> Pose {
    let rotation =
        if random.random() { Quat::IDENTITY } else { Quat::from_vec4(vector(random).extend(number(random))) };
    Pose { position: vector(random).abs(), rotation }
}

fn spec(random: &mut Pcg32) -> VehicleSpec {
    let mut value = VehicleSpec::default().to_value();
    for (pointer, field) in VehicleSpec::kind().leaves() {
        *value.pointer_mut(&pointer).unwrap() = match field.kind {
            Kind::Number { min, max } => (*[min, max, min.midpoint(max)].choose(random).unwrap()).into(),
            Kind::Integer { min, max } => random.random_range(min..=max).into(),
            Kind::Choice(words) => (*words.choose(random).unwrap()).into(),
            _ => continue,
        };
    }
    let mut spec = VehicleSpec::from_value(&value);
    if random.random_ratio(1, 3) {
        (spec.gearbox.gears, spec.chassis.mass_kg, spec.tyres.radius_m) =
            (random.random(), number(random), number(random));
    }
    spec
}

/// Replaces a few of the numbers in a saved state.
fn spoil(value: &mut Value, random: &mut Pcg32) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| spoil(item, random)),
        Value::Object(fields) => fields.values_mut().for_each(|field| spoil(field, random)),
        Value::Number(old) if random.random_ratio(1, 12) => {
            *value = if old.is_f64() {
                (*[1e39, -1e39, 3e38, -9e5, 1e9, -3.0, 0.0].choose(random).unwrap()).into()
            } else {
                random.random_range(0..1000).into()
            }
        }
        _ => {}
    }
}

/// One call, with any handle: a live one, a removed one, one of the wrong kind, or another world's.
fn call(world: &mut World, handles: &mut Vec<BodyId>, random: &mut Pcg32) {
    let layers = [Layer::Ground, Layer::Wall, Layer::Prop, Layer::Vehicle];
    let (id, corners) = (*handles.choose(random).unwrap(), [0; 5].map(|_| vector(random)));
    match random.random_range(0..13) {
        0 => handles.push(world.add_vehicle(&spec(random), pose(random))),
        1 => handles.extend(world.add_prop(0, &corners, number(random), pose(random))),
        2 => {
            let collider = Collider::new(&corners, &[[0, 1, 2], [2, 3, random.random_range(0..7)]]);
            handles.extend(collider.map(|collider| world.add_fixed(*layers.choose(random).unwrap(), 0, &collider)));
        }
        3 => world.remove(id),
        4 => world.tune_vehicle(id, &spec(random)),
        5 => world.place(id, Motion { pose: pose(random), velocity: vector(random), spin: vector(random) }),
        6 => world.set_velocity(id, vector(random) * 40.0, vector(random)),
        7 => _ = world.cast_ray(corners[0], corners[1], number(random), &layers),
        8 => _ = world.cast_sphere(corners[0], number(random), corners[1], number(random), &layers),
        9 => {
            let Some(saved) = world.save_body(*handles.choose(random).unwrap()) else { return };
            let mut value = serde_json::to_value(saved).unwrap();
            spoil(&mut value, random);
            if let Ok(saved) = serde_json::from_value(value) {
                world.restore_body(id, &saved);
            }
        }
        10 => world.rebuild_scene([id, id]),
        _ => {
            let [steer, steer_trim, throttle, brake, handbrake, grip] = [0; 6].map(|_| number(random));
            let (force, torque, reverse, declutch) =
                (corners[0] * 1e3, corners[1] * 1e3, random.random(), random.random());
            world.drive(
                id,
                VehicleInput {
                    water_level: None,
                    gravity: VehicleInput::default().gravity,
                    steer,
                    steer_trim,
                    throttle,
                    brake,
                    handbrake,
                    reverse,
                    declutch,
                    grip: [grip; 4],
                    force,
                    torque,
                },
            );
        }
    }
}

#[test]
fn any_calls_with_any_numbers_and_handles_leave_every_body_finite() {
    let (mut random, mut handles, mut seen) = (Pcg32::seed_from_u64(1), Vec::new(), 0);
    for _ in 0..6 {
        let mut worlds = [World::default(), World::default()];
        // Made on another thread, shared by two worlds, and dropped before either.
        let shared = std::thread::spawn(floor).join().unwrap();
        handles.extend(worlds.iter_mut().map(|world| world.add_road(0, &shared)));
        drop(shared);
        for _ in 0..500 {
            let world = &mut worlds[random.random_range(0..2)];
            call(world, &mut handles, &mut random);
            world.step(*[TICK, TICK, TICK, 1e-6, 0.1].choose(&mut random).unwrap());
            for motion in handles.iter().filter_map(|id| world.motion(*id)) {
                assert!(
                    (motion.pose.position + motion.velocity + motion.spin).is_finite()
                        && motion.pose.rotation.is_finite(),
                    "{motion:?}"
                );
                seen += 1;
            }
        }
        handles.drain(..handles.len() - 10);
    }
    assert!(seen > 10_000, "{seen}");
}

#[test]
fn a_wheel_loses_a_road_that_is_removed_from_under_it() {
    let mut world = World::default();
    let (road, car) = (world.add_road(7, &floor()), world.add_vehicle(&VehicleSpec::default(), Pose::default()));
    (0..5).for_each(|_| world.step(TICK));
    assert_eq!(world.vehicle(car).unwrap().wheels.map(|wheel| wheel.ground), [Some(7); 4]);
    world.remove(road);
    world.step(TICK);
    assert_eq!(world.vehicle(car).unwrap().wheels_down(), 0);
}
