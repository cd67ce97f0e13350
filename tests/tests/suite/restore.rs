//! A race's state is a value: saved, restored and sent.

use std::sync::Arc;

use glam::Vec3;
use hairpin::modes::{Choice, ModeSession, SavedModeSession, arcade, championship, endless, time_trial};
use hairpin::replay::Replay;
use hairpin::sim::props::CRATE;
use hairpin::sim::race::Race;
use hairpin::sim::track::{Prop, Track};
use hairpin::sim::walls::NO_WALL;
use hairpin::sim::{Controls, RestoreError, SavedSession, Session, Setup};
use hairpin_engine::clock::TICK_RATE;
use hairpin_tests::modes::Player;
use hairpin_tests::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;

const SECOND: u64 = TICK_RATE as u64;

/// A player who swerves, stops, reverses and asks to be put back. What they do follows from the tick alone.
fn reckless(tick: u64) -> Controls {
    let mut random = Pcg32::seed_from_u64(tick / 70);
    let brakes = random.random_bool(0.25);
    Controls {
        steer: random.random_range(-1.0..1.0_f32).powi(3),
        throttle: f32::from(!brakes),
        brake: f32::from(brakes),
        handbrake: random.random_bool(0.1),
        air_brake: random.random_bool(0.3),
        reset: random.random_bool(0.05),
        item: tick % 200 < 20,
    }
}

fn run(session: &mut Session, ticks: u64) {
    for _ in 0..ticks {
        session.step(&[reckless(session.race.tick())]);
    }
}

/// The digest at the end of each of the next three seconds.
fn future(session: &mut Session) -> [u64; 3] {
    [0; 3].map(|_| {
        run(session, SECOND);
        session.digest()
    })
}

fn positions(race: &Race) -> Vec<Vec3> {
    race.cars().iter().map(|car| car.state.motion.pose.position).collect()
}

/// Runs a second, and gives the controls of its first tick, and where the cars are at its end.
fn next_second(session: &mut Session) -> (Vec<Controls>, Vec<Vec3>) {
    run(session, 1);
    let controls = session.race.cars().iter().map(|car| car.controls).collect();
    run(session, SECOND - 1);
    (controls, positions(&session.race))
}

/// Through JSON, as a file or a socket would have it.
fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Counts the cars that went where they first did.
#[derive(Default)]
struct Nearness {
    near: usize,
    all: usize,
}

impl Nearness {
    fn add(&mut self, first: &[Vec3], again: &[Vec3]) {
        self.near += first.iter().zip(again).filter(|(first, again)| first.distance(**again) < 0.01).count();
        self.all += first.len();
    }

    fn check(&self, name: &str) {
        println!("{name}: {} of {} cars are within 1 cm after 1 s", self.near, self.all);
        assert!(self.near * 100 >= self.all * 95, "{name}: {} of {}", self.near, self.all);
    }
}

/// Saves a race at random ticks, and restores each state into races with three different pasts.
fn check_futures(name: &str, setup: &Setup, saves: usize) -> Nearness {
    let mut random = Pcg32::seed_from_u64(1);
    let mut session = Session::new(setup.clone());
    let mut used = Session::new(setup.clone());
    let mut nearness = Nearness::default();
    for _ in 0..saves {
        run(&mut session, random.random_range(1..7 * SECOND));
        let saved = session.save();
        let (first_controls, first) = next_second(&mut session);

        session.restore(&saved).unwrap();
        assert!(session.save() == saved, "{name} does not read back as it was set");
        let (controls, again) = next_second(&mut session);
        // What a restore always wipes gives the same future each time too, but drivers then choose otherwise.
        assert_eq!(controls, first_controls, "{name}, tick {}", session.race.tick());
        nearness.add(&first, &again);

        let futures = [&mut session, &mut used, &mut Session::new(setup.clone())].map(|session| {
            session.restore(&sent(&saved)).unwrap();
            future(session)
        });
        assert!(futures.iter().all(|future| *future == futures[0]), "{name}, tick {}", session.race.tick());
        run(&mut used, random.random_range(0..SECOND));
    }
    nearness
}

/// A track with no left wall, and rows of crates across the road for twenty cars to pile into.
fn pile_up() -> Setup {
    let mut layout = stadium(|_, point| point.left_wall = NO_WALL);
    for index in 0..60 {
        let position = Vec3::new(-7.0 + 1.5 * (index % 10) as f32, 0.0, 230.0 + 40.0 * (index / 10) as f32);
        layout.props.push(Prop { kind: CRATE, mass_scale: 4.0, ..Prop::at(position) });
    }
    on_layout(player_race("seawall", 19, 3, 1), layout)
}

#[test]
fn a_restored_race_has_the_same_future_each_time_on_every_track() {
    for track in track_ids() {
        check_futures(&track, &player_race(&track, 11, 2, 3), 10).check(&track);
    }
}

#[test]
fn a_restored_race_of_hovercraft_has_the_same_future_each_time() {
    check_futures("hovercraft", &craft::on_air(player_race("lagoon", 7, 4, 3)), 10).check("hovercraft");
}

#[test]
fn a_restored_pile_up_has_the_same_future_each_time() {
    let nearness = check_futures("the pile-up", &pile_up(), 6);
    println!("the pile-up: {} of {} cars are within 1 cm after 1 s", nearness.near, nearness.all);
}

/// Gives `to` the values that `from` has at a path, in which `*` stands for every index.
fn copy_part(from: &Value, to: &mut Value, path: &[&str]) {
    match path {
        [] => *to = from.clone(),
        ["*", rest @ ..] => {
            for (from, to) in from.as_array().unwrap().iter().zip(to.as_array_mut().unwrap()) {
                copy_part(from, to, rest);
            }
        }
        [key, rest @ ..] => copy_part(from.get(key).expect(key), &mut to[key], rest),
    }
}

/// The tests above restore into a new race too. This shows that they would then notice a part that was left out.
#[test]
fn a_state_with_any_part_left_as_on_the_grid_has_another_future() {
    let vehicle = "wheels steer calm_steps last_triangles parts/engine_speed parts/gear parts/target_gear \
        parts/time_since_shift parts/wheels/*/jounce parts/wheels/*/spin_speed parts/wheels/*/low_speed_time";
    let car = "snapshot/body/motion snapshot/status/handling snapshot/status/tally snapshot/status/last_reset \
        previous_velocity place progress recovery";
    let driver = "line decision pace swerve is_air_braking unstick rolls/random rolls/pending";
    let under = |prefix: &str, parts: &str| parts.split_whitespace().map(|part| format!("{prefix}{part}")).collect();
    let mut unnoticed: Vec<String> = [
        under("race/cars/*/snapshot/body/vehicle/", vehicle),
        under("race/cars/*/", car),
        under("drivers/drivers/*/", driver),
        under("race/", "tick props land"),
    ]
    .map(Vec::from_iter::<Vec<String>>)
    .concat();

    let mut session = Session::new(pile_up());
    let on_grid = serde_json::to_value(session.save()).unwrap();
    let mut other = Session::new(pile_up());
    let mut digest_after = |state: Value| {
        other.restore(&serde_json::from_value(state).unwrap()).unwrap();
        run(&mut other, 10);
        other.digest()
    };
    while !unnoticed.is_empty() {
        assert!(session.race.time() < 120.0, "nothing depends on {unnoticed:?}");
        run(&mut session, 2 * SECOND + 1);
        let whole = serde_json::to_value(session.save()).unwrap();
        let expected = digest_after(whole.clone());
        unnoticed.retain(|part| {
            let mut state = whole.clone();
            copy_part(&on_grid, &mut state, &part.split('/').collect::<Vec<_>>());
            digest_after(state) == expected
        });
    }
}

#[test]
fn the_digest_sees_what_the_state_hash_does_not() {
    let mut session = Session::new(player_race("bowl", 1, 1, 0));
    run(&mut session, 8 * SECOND);
    let (saved, hash, digest) =
        (serde_json::to_value(session.save()).unwrap(), session.race.state_hash(), session.digest());
    for pointer in
        ["snapshot/body/vehicle/parts/gear", "snapshot/body/vehicle/parts/wheels/2/spin_speed", "recovery/stuck_s"]
    {
        let mut changed = saved.clone();
        *changed.pointer_mut(&format!("/race/cars/1/{pointer}")).unwrap() = 1.into();
        session.restore(&serde_json::from_value(changed).unwrap()).unwrap();
        assert!(session.race.state_hash() == hash && session.digest() != digest, "{pointer}");
    }
}

#[test]
fn one_car_can_be_taken_from_one_race_and_set_in_another() {
    let setup = player_race("seawall", 3, 2, 0);
    let (mut host, mut guest) = (started(setup.clone()), started(setup));
    run(&mut host, 20 * SECOND);
    let others = positions(&guest.race)[1..].to_vec();
    guest.restore_car(0, &sent(&host.save_car(0))).unwrap();
    assert_eq!(guest.save_car(0), host.save_car(0));
    assert_eq!(positions(&guest.race)[1..], others);
    for session in [&mut host, &mut guest] {
        drive(session, Controls { steer: 0.1, ..FLAT_OUT }, 1.0, |_| {});
    }
    assert!(positions(&host.race)[0].distance(positions(&guest.race)[0]) < 0.01);
}

#[test]
fn a_race_goes_on_from_a_restore_with_the_present_tuning() {
    let mut session = started(player_race("seawall", 0, 1, 0));
    drive(&mut session, FLAT_OUT, 5.0, |_| {});
    let (saved, gear) = (session.save(), session.race.cars()[0].state.gear);
    let mut setup = session.race.setup().clone();
    let vehicle = Arc::make_mut(&mut setup.roster[0].vehicle);
    (vehicle.chassis.mass_kg, vehicle.gearbox.gears) = (2000.0, 2);
    session.apply(setup);
    session.restore(&saved).unwrap();
    session.step(&[FLAT_OUT]);
    assert_eq!((gear, session.race.cars()[0].state.gear, session.report().cars[0].mass_kg.round()), (3, 2, 2000.0));
}

#[test]
fn a_state_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut session = started(player_race("seawall", 2, 1, 0));
    let before = session.save();
    let saved = |track, rivals| Session::new(player_race(track, rivals, 1, 0)).save();
    assert_eq!(session.restore(&saved("bowl", 2)), Err(RestoreError::OtherTrack));
    assert_eq!(session.restore(&saved("seawall", 1)), Err(RestoreError::OtherCarCount { saved: 2, racing: 3 }));
    for pointer in
        ["/race/cars/1/place/station", "/race/cars/0/progress/turns", "/race/standings/0", "/drivers/road_order/2"]
    {
        let mut damaged = serde_json::to_value(&before).unwrap();
        *damaged.pointer_mut(pointer).unwrap() = 1_000_000.into();
        let damaged: SavedSession = serde_json::from_value(damaged).unwrap();
        assert_eq!(session.restore(&damaged), Err(RestoreError::Damaged), "{pointer}");
    }
    assert!(session.save() == before);
}

#[test]
fn an_equal_setup_from_elsewhere_disturbs_nothing() {
    let [mut edited, mut untouched] = [0; 2].map(|_| Session::new(pile_up()));
    run(&mut edited, 12 * SECOND);
    run(&mut untouched, 12 * SECOND);
    assert!(edited.race.props().iter().any(|prop| prop.pose.position.z % 40.0 != 30.0), "no crate was hit");
    edited.apply(pile_up());
    assert_eq!(future(&mut edited), future(&mut untouched));

    let mut layout = edited.race.setup().track.layout.clone();
    layout.props[0].heading_deg = 10.0;
    edited.apply(Setup { track: Arc::new(Track::new(layout).unwrap()), ..pile_up() });
    assert_ne!(edited.race.state_hash(), untouched.race.state_hash());
}

fn advance(session: &mut ModeSession, ticks: u64) -> SavedModeSession {
    (0..ticks).for_each(|_| session.advance(&[]));
    session.save()
}

#[test]
fn every_mode_has_the_same_future_each_time_and_leaves_the_profile_alone() {
    let series = championship::KIND.choice_of("club-cup");
    for choice in [Choice::default(), time_trial::KIND.choice(), series, arcade::KIND.choice(), endless::KIND.choice()]
    {
        let mut player = Player::new(1.0);
        player.lineup.laps = Some(2);
        player.change_rules(|rules| rules.endless.allowance_scale = 0.8);
        let mut session = player.start(&choice);
        let mut used = player.start(&choice);
        let profile = |player: &Player| (player.profile.progress().clone(), player.profile.records().clone());
        let untouched = profile(&player);
        let (mut random, mut nearness) = (Pcg32::seed_from_u64(2), Nearness::default());
        let mut states = Vec::new();
        while session.ended_at().is_none() {
            let saved = advance(&mut session, random.random_range(1..12 * SECOND));
            advance(&mut session, SECOND);
            let first = positions(&session.session().race);
            // Far enough for Endless to have laid more road.
            advance(&mut session, 4 * SECOND);
            session.restore(&saved).unwrap();
            advance(&mut session, SECOND);
            nearness.add(&first, &positions(&session.session().race));

            used.restore(&sent(&saved)).unwrap();
            assert!(advance(&mut session, 3 * SECOND) == advance(&mut used, 4 * SECOND), "{choice:?}");
            states.push(saved);
        }
        nearness.check(&format!("{choice:?}"));
        assert_eq!(profile(&player), untouched);

        let end = session.save();
        session.restore(&states[0]).unwrap();
        session.update_profile(&mut player.profile);
        let (career, records) = profile(&player);
        assert!(session.ended_at().is_none() && career.seasons == untouched.0.seasons, "{choice:?}");
        assert!(career.arcade.wins == 0 && records.laps.is_empty(), "{choice:?}");
        session.restore(&end).unwrap();
        session.update_profile(&mut player.profile);
        assert_eq!(profile(&player) == untouched, choice == Choice::default(), "{choice:?}");
    }
}

#[test]
fn a_recording_ends_at_a_restore_and_still_verifies() {
    let mut player = Player::new(1.0);
    let mut session = player.start(&Choice::default()).recorded();
    let saved = advance(&mut session, 4 * SECOND);
    advance(&mut session, SECOND);
    assert_eq!(player.start(&time_trial::KIND.choice()).restore(&saved), Err(RestoreError::OtherMode));
    session.restore(&saved).unwrap();
    advance(&mut session, 3 * SECOND);
    assert_eq!(Replay::of(session.recorder().unwrap()).unwrap().verify().unwrap().sim_seconds, 5.0);
}
