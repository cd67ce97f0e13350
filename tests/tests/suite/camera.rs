use std::time::Duration;

use glam::{Vec2, Vec3};
use hairpin::sim::Controls;
use hairpin_engine::clock::StepClock;
use hairpin_engine::physics::{Layer, Motion, Pose};
use hairpin_tests::*;
use hairpin_view::{Rig, Shot};

/// The time of each frame, and the pixels of the car and of a point by the road, with frames of these lengths.
fn film(frame_micros: &[u64]) -> Vec<(f32, [Vec2; 2])> {
    let mut session = started(on_layout(player_race("seawall", 0, 1, 0), stadium(|_, _| {})));
    session.race.relocate(0, Vec3::new(-4.0, 0.0, 160.0), 45.0);
    let (mut rig, mut clock, mut time, mut frames) =
        (Rig::new(&session.race, 0, Shot::Chase), StepClock::default(), Duration::ZERO, Vec::new());
    for length in frame_micros.iter().cycle().map(|micros| Duration::from_micros(*micros)) {
        for _ in 0..clock.advance(length, 1.0) {
            session.step(&[Controls { steer: 0.01, throttle: 0.7, ..FLAT_OUT }]);
            rig.step(&session.race);
        }
        time += length;
        let (camera, car) = (rig.camera(&session.race, clock.blend(), 1.0), session.race.cars()[0].pose(clock.blend()));
        frames.push((
            time.as_secs_f32(),
            [car.position, Vec3::new(10.0, 1.0, 270.0)]
                .map(|point| camera.project(point, Vec2::new(1920.0, 1080.0)).unwrap()),
        ));
        if time.as_secs_f32() > 1.9 {
            break;
        }
    }
    frames
}

#[test]
fn the_picture_jitters_by_less_than_half_a_pixel_at_any_frame_rate() {
    let smooth = film(&[1000]);
    // A picture that jumped once a tick would match itself at every rate, so the reference must be smooth too.
    for run in smooth[300..].windows(3) {
        assert!(
            (0..2).all(|point| (run[0].1[point] - 2.0 * run[1].1[point] + run[2].1[point]).length() < 0.1),
            "{run:?}"
        );
    }
    for lengths in [&[33_333][..], &[16_667], &[6944], &[5000, 31_000, 12_000, 20_500, 8000]] {
        let off = |(time, pixels): &(f32, [Vec2; 2])| {
            let (index, share) = ((time * 1000.0) as usize - 1, (time * 1000.0).fract());
            [0, 1].map(|point| pixels[point] - smooth[index].1[point].lerp(smooth[index + 1].1[point], share))
        };
        let errors: Vec<_> = film(lengths).iter().filter(|(time, _)| (0.3..1.85).contains(time)).map(off).collect();
        let worst = errors
            .windows(2)
            .flat_map(|pair| [0, 1].map(|point| pair[0][point].distance(pair[1][point])))
            .fold(0.0, f32::max);
        println!("frames of {lengths:?} µs jitter by {worst:.3} pixels");
        assert!(errors.len() > 40 && worst < 0.5);
    }
}

#[test]
fn the_camera_keeps_its_distance_and_widens_with_speed() {
    let mut session = started(player_race("switchback", 0, 1, 0));
    let (mut rig, settings) =
        (Rig::new(&session.race, 0, Shot::Chase), hairpin_tests::shipped().settings().camera.clone());
    let (at_rest, mut widest) = (rig.camera(&session.race, 1.0, 0.0).field_of_view, 0.0_f32);
    while !session.race.is_over() {
        session.step(&[]);
        rig.step(&session.race);
        let camera = rig.camera(&session.race, 1.0, 0.0);
        let distance =
            camera.position.distance(session.race.cars()[0].pose(1.0).position + Vec3::Y * settings.pivot_height_m);
        assert!((settings.min_distance_m - 0.2..settings.max_distance_m + 0.2).contains(&distance), "{distance}");
        widest = widest.max(camera.field_of_view);
    }
    assert!(widest > at_rest + 0.15);
}

#[test]
fn the_camera_stays_out_of_a_wall_snaps_on_a_reset_and_looks_back() {
    let mut session = started(on_layout(player_race("seawall", 0, 1, 0), stadium(|_, _| {})));
    session.race.teleport(0, Motion::rolling(Pose::facing(Vec3::new(7.5, 0.0, 143.0), Vec3::NEG_X, Vec3::Y), 0.0));
    let mut rig = Rig::new(&session.race, 0, Shot::Chase);
    drive(&mut session, Controls::default(), 1.5, |session| rig.step(&session.race));
    let (eye, car) =
        (rig.camera(&session.race, 1.0, 0.0).position, session.race.cars()[0].pose(1.0).position + Vec3::Y);
    assert!(eye.x < 9.8 && session.race.world().cast_ray(car, eye - car, eye.distance(car), &[Layer::Wall]).is_none());

    session.step(&[Controls { reset: true, ..Controls::default() }]);
    rig.step(&session.race);
    assert!(rig.camera(&session.race, 0.0, 0.0).forward().z > 0.95);
    session.step(&[]);
    rig.looks_back = true;
    rig.step(&session.race);
    assert!(rig.camera(&session.race, 0.0, 0.0).forward().z < -0.95);
}
