//! The slide, the kick, drifts, slipstream and walls.

use std::sync::Arc;

use glam::{Quat, Vec3};
use hairpin::project::{Project, VEHICLES};
use hairpin::replay::{Playback, Recorder, Replay};
use hairpin::sim::ai::AirBrakeUse::Skill;
use hairpin::sim::measure::{Figures, SlideFigures, TURN_SPEED_MPS, TestPad};
use hairpin::sim::person::Input;
use hairpin::sim::race::Event;
use hairpin::sim::vehicle::handling::DriftStart;
use hairpin::sim::vehicle::{CLUB, PRO};
use hairpin::sim::walls::{SOLID, TYRES};
use hairpin::sim::{Controls, Session, Settings, Setup, Vehicle};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::{Motion, Pose};
use hairpin_engine::tuning::Tunable;
use hairpin_tests::fields::{alone, pace};
use hairpin_tests::moves::*;
use hairpin_tests::*;

const SWINGING: Controls = Controls { steer: 1.0, air_brake: true, ..FLAT_OUT };

fn kestrel() -> Vehicle {
    Vehicle::clone(shipped().vehicle("kestrel").unwrap().1)
}

fn drifters() -> Vec<(String, Vehicle)> {
    vehicles().into_iter().filter(|(_, vehicle)| vehicle.drift.starts_with != DriftStart::Never).collect()
}

fn slide(pad: &TestPad) -> f32 {
    pad.state().motion.slide_angle().to_degrees()
}

#[test]
fn the_air_brake_holds_the_angle_that_the_stick_asks_for_and_comes_out_straight() {
    for (id, mut vehicle) in vehicles() {
        vehicle.drift.starts_with = DriftStart::Never;
        for steer in [0.4_f32, 1.0] {
            let asked = vehicle.air_brake.slide_deg * steer.powf(vehicle.air_brake.slide_response);
            let mut pad = TestPad::new(&vehicle, 36.0);
            pad.hold(Controls { steer, ..SWINGING }, 0.9);
            for state in pad.hold(Controls { steer, ..SWINGING }, 0.8) {
                let angle = state.motion.slide_angle().to_degrees();
                assert!((angle - asked).abs() < 3.0, "{id} slides {angle}° for {asked}°");
            }
            let after = pad.hold(FLAT_OUT, 1.0);
            assert!(after.iter().all(|state| state.motion.slide_angle().to_degrees() > -4.0), "{id} swings back");
            assert!(slide(&pad).abs() < 1.5, "{id} is left at {}°", slide(&pad));
        }
    }
}

#[test]
fn in_ai_races_the_slide_shows_and_nobody_spins() {
    for id in plain_track_ids() {
        let found = slides(ai_race(&id, 8, 2, 0));
        assert!(found.wide_share > 0.1 && found.spins == 0 && found.kicks > 0, "{id}: {found:?}");
    }
}

#[test]
fn a_corner_charges_the_kick_in_two_steps_and_letting_go_pushes() {
    let gained = |vehicle: &Vehicle, charge: f32| {
        let mut pad = TestPad::new(vehicle, TURN_SPEED_MPS);
        while pad.handling.moves.charge < charge {
            pad.hold(SWINGING, TICK);
        }
        let mut without = vehicle.clone();
        without.kick.push_mps2 = 1e-6;
        let speed_after = |vehicle: &Vehicle| {
            let mut copy = TestPad::new(vehicle, 0.0);
            copy.place(pad.state().motion);
            copy.handling = pad.handling.clone();
            copy.hold(Controls::default(), 1.3).pop().unwrap().motion.velocity.length()
        };
        speed_after(vehicle) - speed_after(&without)
    };
    for (id, vehicle) in vehicles() {
        let [none, first, second] = [0.9, 1.0, 2.0].map(|charge| gained(&vehicle, charge));
        assert!(none.abs() < 0.01 && first > 1.0 && second > 1.5 * first, "{id}: {none}, {first}, {second}");
    }
}

#[test]
fn touching_a_wall_loses_the_charge() {
    let kicks = |from_x: f32| {
        let wide = stadium(|_, point| (point.left_m, point.right_m) = (30.0, 30.0));
        let mut session = started(on_layout(player_race("seawall", 0, 1, 0), wide));
        session.race.relocate(0, Vec3::new(from_x, 0.0, 300.0), 0.0);
        let pose = Pose { position: Vec3::new(from_x, 0.0, 300.0), rotation: Quat::IDENTITY };
        session.race.teleport(0, Motion::rolling(pose, 25.0));
        let (mut charges, mut kicks) = (0, 0);
        for (controls, seconds) in [(SWINGING, 1.6), (FLAT_OUT, 0.1)] {
            drive(&mut session, controls, seconds, |session| {
                charges += session.race.events().iter().filter(|event| matches!(event, Event::Charged { .. })).count();
                kicks += session.race.events().iter().filter(|event| matches!(event, Event::Kick { .. })).count();
            });
        }
        (charges > 0, session.race.cars()[0].tally.wall_hits, kicks)
    };
    assert_eq!([kicks(20.0), kicks(-18.0)], [(true, 0, 1), (true, 1, 0)]);
}

#[test]
fn weaving_on_the_air_brake_is_slower_than_going_straight() {
    for (id, vehicle) in vehicles() {
        let straight = weave(&vehicle, 0.0, 0.0);
        for (period, coasting) in [0.4, 1.0, 2.0].into_iter().flat_map(|period| [(period, 0.1), (period, 0.5)]) {
            assert!(weave(&vehicle, period, coasting) < 0.95 * straight, "{id}, every {period} s");
        }
    }
}

#[test]
fn each_class_has_a_drifter_that_holds_its_angle_and_its_speed_on_a_stick_and_on_keys() {
    assert_eq!(drifters().iter().map(|(_, vehicle)| vehicle.class).collect::<Vec<_>>(), [CLUB, PRO]);
    for (id, vehicle) in drifters() {
        for (input, steer) in Input::ALL.iter().flat_map(|input| [(*input, 0.5), (*input, 1.0)]) {
            let drift = held_drift(&vehicle, input, steer);
            let HeldDrift { angles: [least, most], speed_kept, straightening_s, overshoot } = drift;
            assert!(least > 25.0 && most < 40.0 && speed_kept > 0.8, "{id}, {input:?}: {drift:?}");
            assert!(straightening_s < 1.5 && overshoot < 5.0, "{id}, {input:?}: {drift:?}");
        }
    }
}

#[test]
fn one_choice_makes_a_drifter_of_any_car_and_the_figures_show_it() {
    for (id, mut vehicle) in vehicles() {
        vehicle.drift.starts_with = DriftStart::Never;
        assert!(held_drift(&vehicle, Input::Stick, 1.0).angles[0] < 20.0, "{id}");
        vehicle.drift.starts_with = DriftStart::Handbrake;
        let SlideFigures { angle, speed_kept, .. } = Figures::of(&vehicle).slide.unwrap();
        assert!((angle - vehicle.drift.max_angle_deg).abs() < 3.0 && speed_kept > 0.7, "{id}: {angle}°, {speed_kept}");
    }
}

#[test]
fn a_slipstream_makes_a_pass_that_the_same_car_cannot_make_without() {
    for (id, mut vehicle) in vehicles() {
        let with = slipstream_pass(&vehicle);
        vehicle.slipstream.pull_mps2 = 0.0;
        let without = slipstream_pass(&vehicle);
        assert!(with > 4.0 && without < -19.0, "{id}: {with} m with, {without} m without");
    }
}

#[test]
fn leaning_on_the_walls_is_far_slower_than_a_clean_lap_and_it_is_their_toll_that_makes_it_so() {
    let slower = |setup: &Setup| flat_out_lap(setup, &kestrel()) / pace(&alone(setup, &kestrel(), 2, 1.0, Skill));
    for id in plain_track_ids().into_iter().chain(["glacier".into(), "monsoon".into()]) {
        let slower = slower(&ai_race(&id, 1, 1, 0));
        assert!(slower > 1.08, "{id}: {slower}");
    }
    let setup = ai_race("bowl", 1, 1, 0);
    let mut settings = Settings::clone(&setup.settings);
    for (_, wall) in &mut settings.walls.0 {
        (wall.turning_cost, wall.power_loss_share) = (0.0, 0.0);
    }
    assert!(slower(&Setup { settings: Arc::new(settings), ..setup }) < 1.08);
}

#[test]
fn a_graze_is_forgiven() {
    for (id, vehicle) in vehicles() {
        for (wall, speed) in [(SOLID, 25.0), (SOLID, 55.0), (TYRES, 40.0)] {
            let cost = graze_cost(&vehicle, wall, speed);
            assert!((0.0..0.7).contains(&cost), "{id} at {speed} m/s on {wall:?}: {cost} s");
        }
    }
}

#[test]
fn each_vehicle_is_the_best_of_its_class_somewhere_and_within_two_percent_overall() {
    let cars = vehicles();
    let laps_of = |vehicle| {
        plain_track_ids().iter().map(|id| pace(&alone(&ai_race(id, 1, 1, 0), vehicle, 2, 1.0, Skill))).collect()
    };
    let laps: Vec<Vec<f32>> = cars.iter().map(|(_, vehicle)| laps_of(vehicle)).collect();
    for ((id, vehicle), own) in cars.iter().zip(&laps) {
        let class =
            || cars.iter().zip(&laps).filter(|((_, other), _)| other.class == vehicle.class).map(|(_, laps)| laps);
        assert!((0..own.len()).any(|track| class().all(|other| own[track] <= other[track])), "{id}: {laps:?}");
        assert!(class().all(|other| own.iter().sum::<f32>() < 1.02 * other.iter().sum::<f32>()), "{id}: {laps:?}");
    }
}

#[test]
fn the_first_releases_vehicles_give_their_old_figures() {
    // As that release printed them: the sprint, top speed, braking and radius.
    let expected = [
        "bruiser 3.03 271 28.1 55.2",
        "kestrel 3.21 246 28.3 54.1",
        "mammoth 2.07 285 25.1 47.3",
        "stiletto 3.03 260 25.5 43.8",
        "wasp 3.88 223 26.0 48.3",
        "zephyr 2.64 300 26.6 49.6",
    ];
    let project = Project::open(&fixture("shipped-1"));
    let figures = |id: &str| {
        let Figures { sprint, top_speed, braking, turn_radius, .. } = Figures::of(project.vehicle(id).unwrap().1);
        let [sprint, top, braking, radius] = [sprint, top_speed, braking, turn_radius].map(Option::unwrap);
        format!("{id} {sprint:.2} {:.0} {braking:.1} {radius:.1}", top * 3.6)
    };
    assert_eq!(project.ids(VEHICLES).into_iter().map(figures).collect::<Vec<_>>(), expected);
    let turn = |id: &str| hairpin::sim::measure::best_turn(project.vehicle(id).unwrap().1, true).unwrap();
    let turns = ["bruiser", "kestrel", "zephyr"].map(turn).map(|turn| format!("{:.1} {:.0}", turn.radius, turn.slide));
    assert_eq!(turns, ["30.6 21", "30.6 16", "23.3 23"]);
}

#[test]
fn a_search_for_drift_finds_its_group() {
    let leaves = Vehicle::kind().leaves();
    let found: Vec<_> = leaves.iter().filter_map(|(pointer, _)| pointer.strip_prefix("/drift/")).collect();
    assert!(["starts_with", "max_angle_deg", "speed_kept_share", "end_delay_s"].iter().all(|key| found.contains(key)));
}

#[test]
fn a_replay_shows_the_moves_and_their_events() {
    let count = |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Kick { .. })).count();
    let mut session = Session::new(ai_race("neon", 2, 1, 0));
    let (mut recorder, mut live) = (Recorder::new(&session.race), 0);
    for _ in 0..3600 {
        session.step(&[]);
        recorder.tick(&session, &[]);
        live += count(session.race.events());
    }
    let mut playback = Playback::new(Replay::of(&mut recorder).unwrap()).unwrap();
    let mut watched = 0;
    for tick in 1..=3600 {
        playback.seek(tick).unwrap();
        watched += count(playback.race().events());
    }
    assert!(live > 0 && watched == live, "{watched} of {live}");
}

/// The shares of a lone AI's two laps that it spends on the air brake, drifting, holding a slide and being kicked.
fn time_in_moves(setup: &hairpin::sim::Setup, vehicle: &hairpin::sim::Vehicle) -> ([f32; 4], hairpin::sim::CarReport) {
    let (mut counts, mut ticks) = ([0.0; 4], 0.0);
    let mut report = Session::new(hairpin::sim::measure::solo(setup, vehicle.clone().into(), 2)).run(|session| {
        let car = &session.race.cars()[0];
        let (moves, slide) = (car.handling.moves, car.state.motion.slide_angle().abs().to_degrees());
        let now = [car.handling.air_brake > 0.0, moves.drift > 0.5, slide > 15.0, moves.kick_s > 0.0];
        counts.iter_mut().zip(now).for_each(|(count, is_so)| *count += f32::from(is_so));
        ticks += 1.0;
    });
    (counts.map(|count| count / ticks), report.cars.remove(0))
}

#[test]
fn each_move_works_when_it_is_switched_on_alone() {
    use hairpin::sim::vehicle::handling::StockMove;
    use hairpin_engine::tuning::Tunable;
    let read = |text: &str| {
        hairpin::sim::Vehicle::from_value(&hairpin::project::vehicle_format().parse("".as_ref(), text).unwrap())
    };
    let bare = read(r#"{ "version": 1 }"#);
    assert_eq!(bare.missing_moves(), StockMove::ALL);
    let with = |stock: StockMove| {
        let mut vehicle = bare.clone();
        stock.fit_to(&mut vehicle);
        vehicle
    };
    // Its bends are long, so the steering alone would never end a drift.
    let sweeping = hairpin::project::load_track(&fixture("inputs/free-shortcut.json")).unwrap().layout;
    let seawall = || ai_race("seawall", 1, 2, 0);
    for (setup, has_hairpins) in [(seawall(), true), (on_layout(seawall(), sweeping), false)] {
        let ([_, _, bare_slide, _], plain) = time_in_moves(&setup, &bare);
        let lap = |vehicle: &hairpin::sim::Vehicle, most_share: f32| {
            let (shares, car) = time_in_moves(&setup, vehicle);
            let is_sound = car.wall_hits + car.respawns == 0 && car.lap_times_s[1] < most_share * plain.lap_times_s[1];
            assert!(is_sound, "{car:?} against {plain:?}");
            shares
        };
        assert!(lap(&with(StockMove::HeldSlide), 1.04)[2] > bare_slide);
        assert_eq!(lap(&with(StockMove::Kick), 1.04)[3] > 0.0, has_hairpins, "only a tight corner earns a kick");
        // Version 1 keeps its own drift, which has less grip and scrubs off more speed.
        for (version, most_share) in [(1, 1.08), (2, 1.04)] {
            for button in ["either", "air_brake", "handbrake"] {
                let drifter = read(&format!(r#"{{ "version": {version}, "drift": {{ "starts_with": "{button}" }} }}"#));
                let [on_the_air_brake, drifting, ..] = lap(&drifter, most_share);
                assert!(drifting > 0.02 && drifting < on_the_air_brake + 0.1, "{version} {button}: {drifting}");
            }
        }
    }
    let towed = |vehicle: hairpin::sim::Vehicle| {
        let mut setup = ai_race("bowl", 4, 1, 0);
        setup.roster.iter_mut().for_each(|entrant| entrant.vehicle = vehicle.clone().into());
        slides(setup).slipstream_share
    };
    assert!(towed(with(StockMove::Slipstream)) > 0.05 && towed(bare.clone()) == 0.0);
}

#[test]
fn a_crash_takes_much_of_the_power_and_it_is_all_back_in_3_s() {
    let mut session = started(on_layout(player_race("seawall", 0, 1, 0), stadium(|_, _| {})));
    session.race.relocate(0, glam::Vec3::new(0.0, 0.0, 200.0), 40.0);
    while session.race.cars()[0].handling.moves.power_loss < 0.3 {
        session.step(&[Controls { steer: 1.0, throttle: 1.0, ..Controls::default() }]);
        assert!(session.race.time() < 5.0);
    }
    let (mut losses, mut last_hit) = (Vec::new(), 0);
    for tick in 0..1200 {
        session.step(&[Controls { handbrake: true, ..Controls::default() }]);
        if session.race.events().iter().any(|event| matches!(event, hairpin::sim::race::Event::Impact { .. })) {
            last_hit = tick;
        }
        losses.push(session.race.cars()[0].handling.moves.power_loss);
    }
    assert!(losses[240] >= 0.3 && losses[last_hit + 362] == 0.0, "{last_hit}: {losses:.1?}");
}
