//! An authority and its guests' predictions, joined by a link that is only simulated. So each run is the same.

use std::path::Path;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::authority::{Authority, SNAPSHOT_EVERY};
use super::link::{Channel, Link};
use super::messages::{Inputs, Pulse, Snapshot, decode, encode};
use super::prediction::Prediction;
use hairpin_content::project::{Lineup, Project, Seating};
use hairpin_race::replay::Replay;
use hairpin_race::sim::{Controls, PackedControls, Setup};

fn race_of(guests: usize, rivals: usize) -> Setup {
    let project = Project::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data"));
    let guests = (0..guests).map(|seat| (format!("Guest {seat}"), "kestrel".into())).collect();
    project
        .setup(&Lineup {
            ai: Some(rivals),
            laps: Some(1),
            seating: Seating { guests, ..Seating::default() },
            ..Lineup::default()
        })
        .unwrap()
}

enum Packet {
    Inputs { first_tick: u64, controls: Vec<PackedControls> },
    Snapshot(Box<Snapshot>),
}

struct Game {
    authority: Authority,
    guests: Vec<Prediction>,
    /// Each with the tick that it arrives at, and its guest.
    in_flight: Vec<(u64, usize, Packet)>,
    dice: Pcg32,
    due: u64,
    /// One way.
    delay_ticks: std::ops::RangeInclusive<u64>,
    loss: f64,
}

impl Game {
    /// With a round trip of 100 ms, 20 ms of jitter each way, and 5% loss.
    fn new(setup: &Setup) -> Self {
        let authority = Authority::new(hairpin_content::modes::ModeSession::plain(setup.clone()));
        let guests = authority.race().players().map(|car| Prediction::new(setup.clone(), 0, vec![car])).collect();
        Self {
            authority,
            guests,
            in_flight: Vec::new(),
            dice: Pcg32::seed_from_u64(1),
            due: 0,
            delay_ticks: 4..=8,
            loss: 0.05,
        }
    }

    fn send(&mut self, guest: usize, packet: Packet) {
        if !self.dice.random_bool(self.loss) {
            self.in_flight.push((self.due + self.dice.random_range(self.delay_ticks.clone()), guest, packet));
        }
    }

    /// `change` may alter what the autopilot of each guest does.
    fn tick(&mut self, change: impl Fn(usize, Controls) -> Option<Controls>) {
        for (_, guest, packet) in self.in_flight.extract_if(.., |(tick, ..)| *tick <= self.due) {
            match packet {
                Packet::Inputs { first_tick, controls } => {
                    self.authority.receive(guest, first_tick, &controls, self.due)
                }
                Packet::Snapshot(snapshot) => _ = self.guests[guest].correct(&snapshot),
            }
        }
        self.due += 1;
        for guest in 0..self.guests.len() {
            let prediction = &mut self.guests[guest];
            let controls = prediction.autopilot(0).and_then(|controls| change(guest, controls));
            prediction.step(&[controls]);
            if self.due.is_multiple_of(3) {
                let (first_tick, mut players) = prediction.recent_controls(self.due - 3);
                self.send(guest, Packet::Inputs { first_tick, controls: players.remove(0) });
            }
        }
        while self.authority.step(self.due) {
            if !self.authority.race().tick().is_multiple_of(SNAPSHOT_EVERY) {
                continue;
            }
            for guest in 0..self.guests.len() {
                self.send(guest, Packet::Snapshot(self.authority.snapshot(0, &[guest]).into()));
            }
        }
    }

    fn run(&mut self, seconds: u64) {
        (0..seconds * 120).for_each(|_| self.tick(|_, controls| Some(controls)));
    }

    fn correction_p99_m(&self) -> f32 {
        let mut all: Vec<_> = self.guests.iter().flat_map(|guest| guest.corrections_m.clone()).collect();
        all.sort_by(f32::total_cmp);
        all[all.len() * 99 / 100]
    }
}

#[test]
fn on_a_poor_link_corrections_are_small_and_no_car_jumps() {
    let mut game = Game::new(&race_of(3, 5));
    game.run(40);
    assert!(game.correction_p99_m() < 0.25, "{}", game.correction_p99_m());
    for guest in &game.guests {
        assert!(guest.largest_jump_m < 0.2, "{}", guest.largest_jump_m);
        assert!(guest.shown().cars().iter().all(|car| car.progress.laps() > 0.4));
    }
}

#[test]
fn steering_answers_on_the_next_tick() {
    let mut game = Game::new(&race_of(1, 0));
    game.run(5);
    let steering = |game: &Game| game.guests[0].shown().cars()[0].state.steer;
    let before = steering(&game);
    game.tick(|_, controls| Some(Controls { steer: 1.0, ..controls }));
    assert!(steering(&game) > before + 0.02);
    assert!(game.authority.race().cars()[0].controls.steer < 0.5, "the host cannot know yet");
}

#[test]
fn a_guest_beyond_the_longest_wait_still_drives() {
    let mut game = Game { delay_ticks: 40..=44, loss: 0.15, ..Game::new(&race_of(1, 0)) };
    for _ in 0..6 * 120 {
        game.tick(|_, _| Some(Controls { brake: 1.0, ..Controls::default() }));
    }
    assert!(game.authority.race().cars()[0].speed() < -2.0);
}

#[test]
fn an_edit_comes_at_one_tick_and_needs_no_correction() {
    let mut setup = race_of(2, 0);
    let mut game = Game::new(&setup);
    game.run(6);
    for _ in 0..20 {
        Arc::make_mut(&mut setup.roster[0].vehicle).chassis.mass_kg *= 0.97;
        let tick = game.authority.edit(setup.clone(), game.due);
        game.guests.iter_mut().for_each(|guest| _ = guest.edit(tick, setup.clone()));
        while game.due <= tick {
            assert!(game.guests.iter().all(|guest| guest.shown().setup().roster != setup.roster));
            game.tick(|_, controls| Some(controls));
        }
        assert!(game.guests.iter().all(|guest| guest.shown().setup().roster == setup.roster));
    }
    assert!(game.correction_p99_m() < 0.03, "{}", game.correction_p99_m());
}

#[test]
fn the_road_and_the_field_can_be_edited_under_the_guests() {
    let mut setup = race_of(2, 3);
    let mut game = Game::new(&setup);
    for cars in [4, 5, 3] {
        game.run(4);
        let mut layout = setup.track.layout.clone();
        layout.points.iter_mut().for_each(|point| point.left_m += 0.5);
        setup.track = hairpin_race::sim::track::Track::new(layout).unwrap().into();
        setup.roster = race_of(2, cars - 2).roster;
        let tick = game.authority.edit(setup.clone(), game.due);
        game.guests.iter_mut().for_each(|guest| _ = guest.edit(tick, setup.clone()));
    }
    game.run(4);
    for (shown, real) in game.guests[0].shown().cars().iter().zip(game.authority.race().cars()) {
        assert!((shown.progress.laps() - real.progress.laps()).abs() < 0.01);
    }
    assert_eq!(game.guests[1].shown().cars().len(), 3);
}

#[test]
fn the_ai_drives_for_one_who_is_away_and_the_replay_knows() {
    let mut game = Game::new(&race_of(2, 0));
    for tick in 0..10 * 120 {
        game.tick(|guest, _| (guest == 0 || tick > 8 * 120).then(Controls::default));
    }
    let laps: Vec<_> = game.authority.race().cars().iter().map(|car| car.progress.laps()).collect();
    assert!(laps[0] < 0.0 && laps[1] > 0.03, "{laps:?}");
    let replay = Replay::of(game.authority.session.recorder().unwrap()).unwrap();
    assert!(replay.verify().is_ok());
    assert_eq!([(0, 600), (1, 600), (1, 1100)].map(|(seat, tick)| replay.is_away(seat, tick)), [false, true, false]);
}

#[test]
fn no_snapshot_can_crash_a_guest() {
    damage_snapshots(2);
}

fn damage_snapshots(seed: u64) {
    let mut game = Game::new(&race_of(1, 3));
    game.run(5);
    let mut dice = Pcg32::seed_from_u64(seed);
    let mut taken = 0;
    for _ in 0..600 {
        game.in_flight.retain(|(.., packet)| matches!(packet, Packet::Inputs { .. }));
        game.delay_ticks = 1..=1;
        let mut bytes = encode(&game.authority.snapshot(0, &[0, 0]));
        for _ in 0..dice.random_range(1..12) {
            // After the tick, or nearly all would be passed over as old.
            let at = dice.random_range(6..bytes.len());
            bytes[at] = if dice.random() { dice.random() } else { 0x7f };
        }
        let before = game.guests[0].limit();
        decode(&bytes).map(|snapshot| game.guests[0].correct(&snapshot));
        taken += usize::from(game.guests[0].limit() > before);
        game.tick(|_, controls| Some(controls));
    }
    assert!(taken > 30, "{taken}");
    game.run(3);
    for (shown, real) in game.guests[0].shown().cars().iter().zip(game.authority.race().cars()) {
        assert!(shown.state.motion.pose.position.distance(real.state.motion.pose.position) < 10.0);
    }
}

#[test]
fn nothing_that_an_admitted_guest_sends_can_harm_the_race() {
    damage_controls(3);
}

#[test]
#[ignore = "takes ten minutes"]
fn on_request_fuzz_messages() {
    let start = std::time::Instant::now();
    for seed in (100..).take_while(|_| start.elapsed().as_secs() < 600) {
        println!("seed {seed}");
        damage_snapshots(seed);
        damage_controls(seed);
    }
}

fn damage_controls(seed: u64) {
    let mut game = Game::new(&race_of(2, 1));
    let mut dice = Pcg32::seed_from_u64(seed);
    let (mut taken, mut receiver) = (0, Link::to_guest());
    for _ in 0..8 * 120 {
        let (first_tick, players) = game.guests[1].recent_controls(0);
        let inputs = Some(Inputs { race: 0, first_tick, players, watched: 0 });
        let mut sender = Link::to_host();
        sender.send(Channel::Unreliable, encode(&Pulse { sent_us: 0, ping_ms: 0, pieces_taken: 0, inputs }));
        for mut packet in sender.flush() {
            let at = dice.random_range(0..packet.len());
            packet[at] = if dice.random() { dice.random() } else { 0xff };
            receiver.take_packet(&packet);
        }
        while let Some(bytes) = receiver.receive(Channel::Unreliable) {
            let Some(Pulse { inputs: Some(inputs), .. }) = decode(&bytes) else { continue };
            let first_tick = [inputs.first_tick, u64::MAX, 0][dice.random_range(0..3)];
            inputs.players.iter().for_each(|controls| game.authority.receive(1, first_tick, controls, game.due));
            taken += 1;
        }
        if receiver.is_broken() {
            receiver = Link::to_guest();
        }
        game.tick(|_, controls| Some(controls));
    }
    assert!(taken > 100, "{taken}");
    assert!(game.authority.race().cars()[0].progress.laps() > 0.03);
    assert!(Replay::of(game.authority.session.recorder().unwrap()).unwrap().verify().is_ok());
}

#[test]
fn corrections_are_small_because_the_host_waits_and_unseen_because_they_are_smoothed() {
    let mut game = Game::new(&race_of(3, 5));
    let mut largest_correction_m: f32 = 0.0;
    // Beyond the longest wait, the host has to guess the controls.
    game.delay_ticks = 40..=44;
    for _ in 0..15 * 120 {
        game.tick(|_, controls| Some(controls));
        largest_correction_m = largest_correction_m.max(game.guests[0].corrections_m.last().copied().unwrap_or(0.0));
    }
    let jump_m = game.guests[0].largest_jump_m;
    assert!(
        game.correction_p99_m() > 0.25 && jump_m < largest_correction_m / 2.0,
        "{jump_m} {largest_correction_m} {}",
        game.correction_p99_m()
    );
}
