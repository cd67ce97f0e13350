//! Routes, stages, open ground and racing in reverse.

use glam::{Quat, Vec3, Vec3Swizzles};
use hairpin::modes::{Choice, arcade, championship, time_trial};
use hairpin::project::{Lineup, Seating, track_file};
use hairpin::replay::Replay;
use hairpin::sim::crash_test::CrashTest;
use hairpin::sim::person::{Input, Preset};
use hairpin::sim::race::Event;
use hairpin::sim::track::{Clearing, Gate, Layout, Schedule, Station, Theme, Track};
use hairpin::sim::walls::NO_WALL;
use hairpin::sim::{Controls, Session};
use hairpin::trackgen::generate;
use hairpin_engine::physics::{Motion, Pose};
use hairpin_engine::tuning::Tunable;
use hairpin_tests::forks::*;
use hairpin_tests::modes::Player;
use hairpin_tests::*;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn problems(layout: Layout) -> Vec<String> {
    Track::new(layout).unwrap().problems().into_iter().map(|problem| problem.message).collect()
}

fn toward(session: &Session, target: Vec3, speed: f32) -> Controls {
    let car = &session.race.cars()[0];
    let pose = car.pose(1.0);
    let steer = 2.5 * pose.forward().xz().angle_to((target - pose.position).xz());
    Controls { steer: steer.clamp(-1.0, 1.0), throttle: f32::from(car.speed() < speed), ..Controls::default() }
}

/// A point that leads a car along the centre lines, either way, and picks a road at random at each junction.
struct Hare<'a> {
    /// The main road is first.
    roads: Vec<&'a [Station]>,
    road: usize,
    index: usize,
    is_forward: bool,
}

impl Hare<'_> {
    fn position(&self) -> Vec3 {
        self.roads[self.road][self.index].centre
    }

    fn step(&mut self, random: &mut Pcg32) {
        let (here, count) = (self.position(), self.roads[self.road].len());
        let end = |road: &[Station], is_last: bool| if is_last { road.len() - 1 } else { 0 };
        let leaves_here =
            |road: &usize| self.roads[*road][end(self.roads[*road], !self.is_forward)].centre.distance(here) < 0.5;
        if self.road > 0 && self.index == end(self.roads[self.road], self.is_forward) {
            (self.road, self.index) = (0, self.roads[0].iter().position(|at| at.centre.distance(here) < 0.5).unwrap());
        } else if let Some(road) = (1..self.roads.len()).find(leaves_here)
            && self.road == 0
            && random.random_bool(0.6)
        {
            (self.road, self.index) = (road, end(self.roads[road], !self.is_forward));
        } else {
            self.index = (self.index + if self.is_forward { 1 } else { count - 1 }) % count;
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn random_ways_forward_and_backward_give_no_false_lap_and_no_leap(seed in 0..1000_u64) {
        let layout = match seed % 3 {
            0 => forked_stadium(),
            1 => ai_race("headland", 1, 1, 0).track.layout.clone(),
            _ => (seed..).map(|seed| generate(seed, 0.6)).find(|layout| !layout.routes.is_empty()).unwrap(),
        };
        let mut session = started(on_layout(player_race("seawall", 0, 99, 0), layout));
        let (track, mut random) = (session.race.setup().track.clone(), Pcg32::seed_from_u64(seed));
        let roads = [&track.stations[..]].into_iter().chain(track.route_stations()).collect();
        let mut hare = Hare { roads, road: 0, index: session.race.cars()[0].place.station, is_forward: true };
        let line = track.at(track.start);
        let past_line = |at: Vec3| (at - line.centre).xz().dot(line.heading);
        let (mut crossings, mut most_crossings, mut ticks_on_routes) = (0, 0, 0);
        for _ in 0..120 * 400 {
            let pose = session.race.cars()[0].pose(1.0);
            if random.random_bool(if hare.is_forward { 1.0 / 9000.0 } else { 1.0 / 4000.0 }) {
                hare.is_forward ^= true;
                (0..12).for_each(|_| hare.step(&mut random));
                let rotation = pose.rotation * Quat::from_rotation_y(std::f32::consts::PI);
                session.race.teleport(0, Motion::rolling(Pose { rotation, ..pose }, 5.0));
            }
            while hare.position().distance(pose.position) < 11.0 {
                hare.step(&mut random);
            }
            let before = session.race.cars()[0].progress.laps();
            session.step(&[toward(&session, hare.position(), 16.0)]);
            let car = &session.race.cars()[0];
            let now = car.pose(1.0).position;
            if now.distance(line.centre) < 20.0 {
                crossings += i32::from(past_line(now) >= 0.0) - i32::from(past_line(pose.position) >= 0.0);
            }
            most_crossings = most_crossings.max(crossings);
            ticks_on_routes += u32::from(car.place.route.is_some());
            let leap = (car.progress.laps() - before).abs() as f32 * track.length;
            prop_assert!(car.tally.respawns > 0 || leap < 3.0, "a leap of {leap} m at {now}");
            prop_assert!(past_line(now).abs() < 0.5 || car.progress.laps_done() as i32 == (most_crossings - 1).max(0), "at {now}");
        }
        prop_assert_eq!(session.race.cars()[0].tally.respawns, 0);
        // The dice may keep to the main road, and another case is then tried.
        prop_assume!(ticks_on_routes > 500);
    }
}

#[test]
fn three_shipped_tracks_fork_and_the_ai_takes_every_route_some_of_the_time() {
    assert!(forked_track_ids().len() >= 3);
    for id in forked_track_ids() {
        let setup = ai_race(&id, 8, 3, 0);
        let shares = route_shares(&setup, 0..2);
        assert!(
            shares.len() == setup.track.layout.routes.len() && shares.values().all(|share| (0.1..0.9).contains(share)),
            "{id}: {shares:?}"
        );
    }
}

#[test]
fn a_risky_route_pays_only_when_it_is_driven_well() {
    let [novice, expert] = [Preset::Novice, Preset::Expert].map(|preset| route_gains("headland", preset, 40).remove(0));
    assert!(novice.gain_s.unwrap().mean < 0.0 && expert.gain_s.unwrap().mean > 0.0, "{novice}\n{expert}");
    assert!(novice.mishap_fraction > expert.mishap_fraction, "{novice}\n{expert}");
}

#[test]
fn the_ai_goes_by_the_time_that_it_expects() {
    let setup =
        fields::with_driving(on_layout(ai_race("seawall", 1, 3, 0), forked_stadium()), |ai| ai.forks.whim_s = 0.0);
    assert_eq!(setup.track.problems(), []);
    let car = fields::run(setup).cars.remove(0);
    assert_eq!([car.routes_taken["cut"], car.routes_taken["lay-by"], car.wall_hits], [3, 0, 0]);
}

#[test]
fn an_ai_car_that_is_pushed_down_the_other_way_drives_on() {
    let setup =
        fields::with_driving(on_layout(ai_race("seawall", 1, 1, 0), forked_stadium()), |ai| ai.forks.whim_s = 0.0);
    let mut session = started(setup);
    let position = |session: &Session| session.race.cars()[0].pose(1.0).position;
    while position(&session).x > -50.0 || position(&session).z > 275.0 {
        session.step(&[]);
    }
    let pose = session.race.setup().track.route_stations().nth(1).unwrap()[26].pose(0.0);
    session.race.teleport(0, Motion::rolling(pose, 25.0));
    let car = session.run(|_| {}).cars.remove(0);
    assert!(car.finished && car.respawns == 0 && car.wall_hits == 0 && car.routes_taken["lay-by"] == 1, "{car:?}");
}

#[test]
fn no_car_escapes_at_a_junction_a_gate_or_a_tunnel() {
    let gates = vec![Gate { open_s: 1.0, shut_s: 600.0, offset_s: 1.0, ..Gate::at(Vec3::new(-50.0, 0.0, 485.0)) }];
    let outcome =
        CrashTest::new(&on_layout(ai_race("seawall", 1, 1, 1), Layout { gates, ..forked_stadium() })).run(4000, 150.0);
    assert!(outcome.escapes == 0 && outcome.recovered == outcome.flew_over, "{outcome:?}");
}

#[test]
fn check_knows_the_faults_of_routes_and_gates() {
    let with = |change: &dyn Fn(&mut Layout)| {
        let mut layout = forked_stadium();
        change(&mut layout);
        problems(layout).join("; ")
    };
    let gate = |x: f32, z: f32| Gate::at(Vec3::new(x, 0.0, z));
    assert!(with(&|layout| layout.routes[0].points.truncate(5)).contains("\"cut\" does not rejoin"));
    assert!(with(&|layout| layout.routes[0].points.reverse()).contains("against the race"));
    assert!(with(&|layout| layout.routes[0].points.clear()).contains("has no points"));
    assert!(with(&|layout| layout.routes[1].name = "cut".into()).contains("two routes are called"));
    assert!(with(&|layout| layout.grid.start_at_point = 5.0).contains("would miss the start"));
    assert!(with(&|layout| layout.gates = vec![gate(0.0, 560.0), gate(-50.0, 485.0)]).contains("shut every way"));
    let in_turn = Gate { open_s: 12.0, shut_s: 18.0, offset_s: 11.0, ..gate(-50.0, 485.0) };
    assert_eq!(with(&|layout| layout.gates = vec![gate(0.0, 560.0), in_turn.clone()]), "");
}

#[test]
fn a_replay_of_a_race_with_forks_gates_and_movers_runs_again_the_same() {
    let mut player = Player::new(1.0);
    player.lineup = Lineup {
        track: Some("docks".into()),
        laps: Some(1),
        seating: Seating { skill: None, ..player.lineup.seating },
        ..player.lineup
    };
    let mut played =
        player.play_as(&Choice::default(), player.person(Preset::Average, Input::Stick, 1), |controls| controls);
    let rerun = Replay::of(played.recorder().unwrap()).unwrap().verify().unwrap();
    assert!(played.session().report().cars.iter().any(|car| car.routes_taken.values().any(|times| *times > 0)));
    assert_eq!(rerun, played.session().report());
}

fn stage() -> Layout {
    let mut layout = Layout { stage: true, ..forked_stadium() };
    layout.routes.truncate(1);
    layout.points.truncate(17);
    layout
}

#[test]
fn a_stage_is_one_run_from_its_start_to_its_finish_in_every_mode() {
    let setup = on_layout(ai_race("seawall", 6, 3, 0), stage());
    assert_eq!(setup.track.problems(), []);
    let mut session = Session::new(setup);
    let report = session.run(|_| {});
    assert!(report.laps == 1 && report.cars.iter().all(|car| car.finished && car.respawns == 0), "{report:?}");
    drive(&mut session, FLAT_OUT, 20.0, |_| {});
    assert!(session.race.cars().iter().all(|car| car.speed().abs() < 1.0 && car.tally.respawns == 0));

    let mut player = Player::new(1.0);
    for id in track_ids() {
        player.project.store.set("test", &track_file(&id), &stage().to_value());
    }
    player.project.refresh();
    for choice in [
        time_trial::KIND.choice(),
        arcade::KIND.choice(),
        championship::KIND.choice_of(player.project.ids("series")[0]),
    ] {
        assert!(player.play(&choice).session().report().cars[0].finished, "{choice:?}");
    }
    assert_eq!(player.profile.records().laps.len(), 1);
}

#[test]
fn a_track_is_raced_in_reverse_where_its_jumps_allow() {
    let project = shipped();
    let reversed = |id: &str| {
        project.setup(&Lineup {
            track: Some(id.into()),
            reverse: true,
            ai: Some(2),
            laps: Some(1),
            ..Lineup::default()
        })
    };
    let mut raced = 0;
    for id in track_ids() {
        let setup = match reversed(&id) {
            Ok(setup) => setup,
            Err(error) => {
                assert!(
                    error.to_string().contains("cannot be raced in reverse") && error.to_string().contains("jump"),
                    "{error}"
                );
                continue;
            }
        };
        let [there, back] = [&ai_race(&id, 1, 1, 0).track, &setup.track].map(|track| track.at(track.start));
        let is_turned_round = there.centre.distance(back.centre) < 2.0 && there.heading.dot(back.heading) < -0.99;
        assert_eq!(is_turned_round, !setup.track.layout.stage, "{id}");
        assert_eq!(setup.track.problems(), [], "{id}");
        let report = fields::run(setup);
        assert!(
            report.track == format!("{id}-reversed") && report.cars.iter().all(|car| car.finished && car.respawns == 0),
            "{id}"
        );
        raced += 1;
    }
    assert!(raced >= 7, "{raced}");
}

/// A car that is about to cross the stadium's infield, which is level and bare.
fn at_the_infield(open_ground: bool) -> Session {
    let layout = stadium(|index, point| {
        if (4..13).contains(&index) {
            (point.left_wall, point.right_wall, point.open_ground) = (NO_WALL, NO_WALL, open_ground);
        }
    });
    let clearings = vec![Clearing { radius_m: 1000.0, ..Clearing::default() }];
    let mut session =
        started(on_layout(player_race("seawall", 0, 1, 0), Layout { clearings, theme: Theme::City, ..layout }));
    session.race.relocate(0, Vec3::new(0.0, 0.0, 430.0), 10.0);
    session
}

#[test]
fn a_reset_on_open_ground_is_no_way_across() {
    let mut session = at_the_infield(true);
    while session.race.cars()[0].pose(1.0).position.x > -60.0 {
        assert!(session.race.time() < 60.0);
        session.step(&[toward(&session, Vec3::new(-90.0, 0.0, 480.0), 14.0)]);
    }
    session.step(&[Controls { reset: true, ..Controls::default() }]);
    assert!(session.race.cars()[0].pose(1.0).position.x > -8.0);
}

#[test]
fn moving_a_stages_start_during_a_race_finishes_nobody() {
    let mut session = started(on_layout(ai_race("seawall", 2, 1, 0), Layout { routes: Vec::new(), ..stage() }));
    let mut later = session.race.setup().track.layout.clone();
    later.grid.start_at_point = 6.0;
    session.apply(on_layout(session.race.setup().clone(), later));
    drive(&mut session, FLAT_OUT, 1.0, |_| {});
    assert!(session.race.cars().iter().all(|car| car.progress.laps() < 0.0));
}

#[test]
fn the_ai_passes_a_shut_route_when_a_later_one_leads_round_the_main_roads_gate() {
    let shut = |x: f32, z: f32| Gate { schedule: Schedule::Lap, first_lap: 9, ..Gate::at(Vec3::new(x, 0.0, z)) };
    let mut layout = Layout { gates: vec![shut(-50.0, 485.0), shut(-100.0, 200.0)], ..forked_stadium() };
    layout.routes[0].points.truncate(4);
    layout.routes[0]
        .points
        .extend(route("", &[(-62.0, 440.0), (-55.0, 250.0), (-60.0, 110.0), (-85.0, 50.0), (-100.0, 5.0)]).points);
    let car = fields::run(on_layout(ai_race("seawall", 1, 1, 0), layout)).cars.remove(0);
    assert!(car.finished && car.respawns == 0 && car.routes_taken["lay-by"] == 1, "{car:?}");
}

#[test]
fn cutting_across_is_allowed_only_on_open_ground() {
    let is_put_back = |open_ground: bool| {
        let (mut session, mut was_reset) = (at_the_infield(open_ground), false);
        for target in [Vec3::new(-90.0, 0.0, 480.0), Vec3::new(-100.0, 0.0, 420.0)] {
            while session.race.cars()[0].pose(1.0).position.distance(target) > 8.0 && !was_reset {
                assert!(session.race.time() < 60.0);
                session.step(&[toward(&session, target, 14.0)]);
                was_reset = session.race.events().iter().any(|event| matches!(event, Event::Reset { .. }));
            }
        }
        assert!(was_reset || session.race.cars()[0].progress.laps() > 0.38);
        was_reset
    };
    assert_eq!([false, true].map(is_put_back), [true, false]);
}
