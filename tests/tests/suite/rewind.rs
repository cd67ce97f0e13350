//! Rewinding, looping, and flipping between two tunings.

use hairpin::modes::{Choice, ModeSession, Profile, Stretch, arcade, endless, time_trial};
use hairpin::project::{Flip, Lineup, Project, Rivals, Seating, track_file, vehicle_file};
use hairpin::replay::{Playback, Replay};
use hairpin::sim::Vehicle;
use hairpin::sim::track::Layout;
use hairpin_content::library::Library;
use hairpin_tests::*;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

struct Bench {
    project: Project,
    lineup: Lineup,
    session: ModeSession,
    profile: Profile,
    home: TempDir,
}

impl Bench {
    fn new(choice: Choice, rivals: usize) -> Self {
        let (project, home) = (shipped(), TempDir::new().unwrap());
        let lineup = Lineup {
            players: 1,
            ai: Some(rivals),
            seating: Seating { skill: Some(1.0), ..Seating::default() },
            rivals: Rivals { vehicle: Some("bruiser".into()), ..Rivals::default() },
            ..Lineup::default()
        };
        let mut profile = Profile::open(home.path());
        let session = ModeSession::start(&choice, &project, &lineup, &mut profile).unwrap().recorded().rewindable();
        Self { project, lineup, session, profile, home }
    }

    fn tick(&self) -> u64 {
        self.session.session().race.tick()
    }

    fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.session.step(&[], &mut self.profile);
        }
    }

    fn take_in_edits(&mut self) {
        self.project.refresh();
        let setup = self.session.updated_setup(&self.project, &self.lineup).unwrap();
        self.session.apply(setup);
    }

    fn tune(&mut self, change: impl FnOnce(&mut Vehicle)) {
        self.project.edit("test", &vehicle_file("kestrel"), change);
        self.take_in_edits();
    }

    fn next_pass(&mut self) -> f32 {
        let passes = |session: &ModeSession| session.looping().unwrap().passes().to_vec();
        let before = passes(&self.session).len();
        while passes(&self.session).len() == before {
            self.run(1);
        }
        passes(&self.session)[before].seconds
    }

    fn assert_replay_verifies(&mut self) {
        let replay = Replay::of(self.session.recorder().unwrap()).unwrap();
        assert_eq!(replay.verify().unwrap(), self.session.session().report());
        let mut playback = Playback::new(replay).unwrap();
        playback.seek(u64::MAX).unwrap();
        assert_eq!(playback.race().tick(), self.tick());
    }
}

#[test]
fn it_scrubs_both_ways_and_drives_on_with_todays_tuning() {
    let mut bench = Bench::new(Choice::default(), 3);
    bench.run(720);
    let early = bench.session.session().digest();
    bench.run(3000);
    let late = bench.session.session().digest();
    for (tick, digest) in [(720, early), (3720, late), (730, early)] {
        bench.session.rewind_to(tick);
        assert_eq!(bench.session.session().digest(), digest);
    }
    bench.tune(|car| car.chassis.mass_kg = 1500.0);
    bench.run(300);
    assert_eq!((bench.tick(), bench.session.timeline()), (1020, Some(0..=1020)));
    assert_eq!(bench.session.session().report().cars[0].mass_kg, 1500.0);
    bench.assert_replay_verifies();
}

#[test]
fn a_replay_verifies_after_any_mix_of_rewinds_and_edits() {
    for (seed, choice) in (0..).zip([
        Choice::default(),
        Choice::default(),
        arcade::KIND.choice(),
        time_trial::KIND.choice(),
        endless::KIND.choice(),
    ]) {
        let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
        let mut bench = Bench::new(choice, 2);
        for _ in 0..40 {
            match random.random_range(0..12) {
                0..3 => bench.session.rewind_to(bench.tick().saturating_sub(random.random_range(0..300))),
                3..5 => bench.tune(|car| car.chassis.mass_kg = random.random_range(1000..1400) as f32),
                5 => {
                    bench.lineup.ai = Some(random.random_range(1..4));
                    bench.take_in_edits();
                }
                6 => {
                    let width = random.random_range(7..10) as f32;
                    bench
                        .project
                        .edit("test", &track_file("seawall"), |track: &mut Layout| track.points[5].left_m = width);
                    bench.take_in_edits();
                }
                _ => bench.run(random.random_range(1..400)),
            }
        }
        bench.run(8 - bench.tick() % 4);
        bench.run(24);
        bench.assert_replay_verifies();
    }
}

#[test]
fn a_rewound_lap_sets_no_record_and_the_next_one_does() {
    let mut bench = Bench::new(time_trial::KIND.choice(), 0);
    bench.run(3000);
    bench.session.rewind_to(2800);
    let mut finish_lap = |count: usize| {
        while bench.session.mode().get::<time_trial::TimeTrial>().unwrap().laps().len() != count {
            bench.run(1);
        }
        bench.profile.records().laps.len()
    };
    assert_eq!([finish_lap(1), finish_lap(2)], [0, 1]);
}

#[test]
fn a_rewind_neither_takes_an_arcade_win_away_nor_gives_another() {
    let mut bench = Bench::new(arcade::KIND.choice(), 0);
    let finish = |bench: &mut Bench| {
        while bench.session.ended_at().is_none() {
            bench.run(1);
        }
    };
    finish(&mut bench);
    let won = bench.profile.progress().arcade.clone();
    bench.session.rewind_to(bench.tick() - 600);
    bench.run(1);
    assert!(won.wins == 1 && bench.profile.progress().arcade == won);
    finish(&mut bench);
    assert_eq!(bench.profile.progress().arcade, won);
}

#[test]
fn a_loop_starts_where_the_car_drove_to_it_and_ends_by_the_finish() {
    let mut bench = Bench::new(Choice::default(), 0);
    bench.lineup.laps = Some(1);
    bench.take_in_edits();
    let track = bench.session.session().race.setup().track.clone();
    bench.run(600);
    bench.session.drive_from(0, track.at(track.start + 700.0).centre, &mut bench.profile);
    bench.run(60);
    bench.session.set_loop(Some(Stretch { from_m: 600.0, length_m: 200.0 }));
    assert_eq!(bench.session.looping().unwrap().start_tick(), None);
    bench.session.set_loop(Some(Stretch { from_m: track.length - 100.0, length_m: 200.0 }));
    assert_eq!(bench.next_pass(), bench.next_pass());
}

#[test]
fn each_pass_of_a_loop_is_like_the_last_until_the_tuning_changes() {
    let mut bench = Bench::new(Choice::default(), 2);
    let corners = bench.session.session().race.setup().track.corners();
    let hairpin = corners.iter().max_by(|a, b| a.turn_rad.abs().total_cmp(&b.turn_rad.abs())).unwrap();
    let from_m = hairpin.entry_m - 100.0;
    bench.session.set_loop(Some(Stretch { from_m, length_m: hairpin.exit_m + 50.0 - from_m }));
    let saved = bench.next_pass();
    assert_eq!(bench.next_pass(), saved);

    bench.tune(|car| car.air_brake.side_force_mps2 = 2.0);
    let edited = bench.next_pass();
    bench.lineup.tweaks.flip = Some(Flip::Saved);
    bench.take_in_edits();
    assert!(edited > saved + 0.05 && bench.next_pass() == saved, "{edited} against {saved}");

    bench.lineup.tweaks.flip = Some(Flip::Vehicle("wasp".into()));
    bench.run(50);
    bench.take_in_edits();
    bench.next_pass();
    let last = bench.session.looping().unwrap().passes().last().unwrap();
    assert!(last.is_mixed && last.entrant.vehicle_id == "wasp");
    bench.run(100);
    bench.assert_replay_verifies();
}

#[test]
fn recent_races_are_bounded_and_a_kept_one_stays() {
    let mut bench = Bench::new(Choice::default(), 0);
    let library = Library::new(bench.home.path());
    library.add_recent(bench.session.recorder().unwrap(), "seawall").unwrap();
    assert_eq!(library.recent(), []);
    bench.run(700);
    library.add_recent(bench.session.recorder().unwrap(), "first").unwrap();
    library.keep(&library.recent()[0]).unwrap();
    for _ in 0..103 {
        library.add_recent(bench.session.recorder().unwrap(), "seawall").unwrap();
    }
    assert_eq!(library.recent().len(), 100);
    let [kept] = &library.list()[..] else { panic!("{:?}", library.list()) };
    Replay::load(&kept.path).unwrap().verify().unwrap();
    library.delete(kept).unwrap();
    assert_eq!(library.list(), []);
}

#[test]
fn a_pass_that_was_edited_on_the_way_is_never_the_best_and_rivals_can_be_left_out() {
    let mut bench = Bench::new(Choice::default(), 2);
    bench.session.set_loop(Some(Stretch { from_m: 20.0, length_m: 150.0 }));
    let plain_s = bench.next_pass();
    bench.run(10);
    bench.tune(|car| car.engine.peak_torque_nm *= 2.0);
    bench.run(200);
    bench.tune(|car| car.engine.peak_torque_nm /= 2.0);
    assert!(bench.next_pass() < plain_s);
    assert_eq!(bench.session.looping().unwrap().best().unwrap().seconds, plain_s);

    let retired = |bench: &Bench| bench.session.race().cars().iter().filter(|car| car.is_retired()).count();
    bench.session.set_loop_alone(true);
    bench.next_pass();
    bench.run(20);
    assert_eq!(retired(&bench), 2);
    bench.session.set_loop(None);
    bench.run(100);
    assert_eq!(retired(&bench), 0);
    bench.assert_replay_verifies();
}
