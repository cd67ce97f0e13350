//! A hosted race from its loading to its results, and what each guest is told of it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use hairpin_engine::clock::TICK_RATE;
use hairpin_engine::tuning::FileError;

use super::authority::{Authority, SNAPSHOT_EVERY};
use super::host_thread::{NewRace, Outcome};
use super::messages::{Inputs, Parcel, SentSetup, ToGuest};
use super::models::Bundle;
use super::server::{ConnectionId, Server};
use super::uploads::MOST_REPLAY_BYTES;
use hairpin_content::modes::{Career, ModeSession, Profile, Scoreboard};
use hairpin_race::replay::{Extent, SetupWriter};
use hairpin_race::sim::Setup;
use hairpin_race::sim::race::Event;

/// The start waits this long for a slow computer, whose player then joins in when they can.
const LOADING: Duration = Duration::from_secs(20);
/// The countdown begins this long after it is announced.
const START_LEAD_US: u64 = 500_000;
/// A host that is this many ticks behind moves the clock, since it cannot catch up.
const HOPELESSLY_BEHIND: u64 = 240;
/// The socket is looked at again after this many ticks.
const TICKS_IN_A_ROW: usize = 12;

/// One guest's part in the race.
#[derive(Default)]
struct Viewer {
    /// A player's seat is also their car's index.
    seats: Vec<usize>,
    watched: Option<usize>,
    has_loaded: bool,
    setups: SetupWriter,
    /// As they were last sent.
    scoreboards: Vec<(usize, Scoreboard)>,
}

impl Viewer {
    /// The cars that the guest drives, and the one that they watch.
    fn cars(&self) -> Vec<usize> {
        self.seats.iter().copied().chain(self.watched.filter(|car| !self.seats.contains(car))).collect()
    }
    fn share(&mut self, setup: &Setup, models: &[Bundle]) -> SentSetup {
        let (documents, setup) = self.setups.write(setup);
        SentSetup { documents, setup, models: models.iter().map(|model| model.sent.clone()).collect() }
    }
}

pub struct Running {
    id: u32,
    authority: Authority,
    /// The member in each seat.
    members: Vec<u32>,
    pub models: Vec<Bundle>,
    viewers: BTreeMap<ConnectionId, Viewer>,
    announced: Instant,
    /// When the first tick is, by the host's clock. `None` while the guests load.
    start_us: Option<u64>,
    /// The last edit that was made while the guests load. None can be run until then, so they would pile up.
    held_edit: Option<(Setup, Vec<Bundle>, String)>,
    /// What the mode hands its results to, and the career in it as the host last heard of it.
    profile: Profile,
    reported: Career,
    /// As the host last heard of them.
    script_faults: Vec<FileError>,
    is_over: bool,
    /// The recording, from the end of the race until it is taken for the guests.
    replay: Option<Arc<[u8]>>,
    outcomes: Sender<Outcome>,
}

impl Running {
    pub fn new(new: NewRace, outcomes: Sender<Outcome>) -> Self {
        let NewRace { id, setup, mode, career, members, models } = new;
        let authority = Authority::new(ModeSession::new(mode, setup, &career));
        Self {
            id,
            script_faults: Vec::new(),
            authority,
            members,
            models,
            viewers: BTreeMap::new(),
            profile: Profile::in_memory(career.clone()),
            reported: career,
            announced: Instant::now(),
            start_us: None,
            held_edit: None,
            is_over: false,
            replay: None,
            outcomes,
        }
    }

    pub fn has(&self, member: u32) -> bool {
        self.members.contains(&member)
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn is_seen_by(&self, connection: ConnectionId) -> bool {
        self.viewers.contains_key(&connection)
    }

    pub fn drivers(&self) -> impl Iterator<Item = &String> {
        self.authority.race().cars().iter().map(|car| &car.entrant.name)
    }

    pub fn take_replay(&mut self) -> Option<(Parcel, Arc<[u8]>)> {
        let bytes = self.replay.take()?;
        Some((Parcel::Replay { race: self.id, bytes: bytes.len() as u64 }, bytes))
    }

    fn due(&self, server: &Server) -> u64 {
        self.start_us.map_or(0, |start| server.now_us().saturating_sub(start) * u64::from(TICK_RATE) / 1_000_000)
    }

    fn lap_ends(&self, car: usize) -> ToGuest {
        let car = &self.authority.race().cars()[car];
        ToGuest::LapEnds { driver: car.entrant.name.clone(), times: car.progress.lap_ends().into() }
    }

    /// Tells a guest all that they need to drive in it or to watch it.
    pub fn invite(&mut self, connection: ConnectionId, member: u32, server: &mut Server) {
        let seats: Vec<_> = (0..self.members.len()).filter(|seat| self.members[*seat] == member).collect();
        let cars = seats.iter().map(|seat| *seat as u8).collect();
        let mut viewer = Viewer { seats, ..Viewer::default() };
        let (setup, revision) = self.authority.newest();
        server.send(
            connection,
            &ToGuest::Race { race: self.id, revision, cars, setup: viewer.share(setup, &self.models) },
        );
        self.viewers.insert(connection, viewer);
        self.send_scoreboards(server);
        let Some(at_us) = self.start_us else { return };
        server.send(connection, &ToGuest::Go { at_us });
        for car in 0..self.authority.race().cars().len() {
            server.send(connection, &self.lap_ends(car));
        }
    }

    pub fn forget(&mut self, connection: ConnectionId) {
        self.viewers.remove(&connection);
    }

    fn tell_all(&self, message: &ToGuest, server: &mut Server) {
        self.viewers.keys().for_each(|connection| server.send(*connection, message));
    }

    pub fn set_loaded(&mut self, connection: ConnectionId, race: u32) {
        if let Some(viewer) = self.viewers.get_mut(&connection) {
            viewer.has_loaded |= race == self.id;
        }
    }

    /// A guest names no seat, so it can drive only its own.
    pub fn take_inputs(&mut self, connection: ConnectionId, inputs: &Inputs, server: &Server) {
        let due = self.due(server);
        if inputs.race != self.id {
            return;
        }
        let Some(viewer) = self.viewers.get_mut(&connection) else { return };
        viewer.watched = Some(inputs.watched.into());
        for (seat, controls) in viewer.seats.iter().zip(&inputs.players) {
            self.authority.receive(*seat, inputs.first_tick, controls, due);
        }
    }

    pub fn flag(&mut self, connection: ConnectionId, player: u8, tick: u64, is_good: bool, server: &Server) {
        let Some(&seat) = self.viewers.get(&connection).and_then(|viewer| viewer.seats.get(usize::from(player))) else {
            return;
        };
        if self.start_us.is_some() && !self.is_over() {
            self.authority.flag(seat, tick, is_good, self.due(server));
            let name = self.authority.race().cars()[seat].entrant.name.clone();
            let _ = self.outcomes.send(Outcome::Flag { name, is_good });
        }
    }

    pub fn edit(&mut self, setup: Setup, models: Vec<Bundle>, note: String, server: &mut Server) {
        if self.start_us.is_none() {
            self.held_edit = Some((setup, models, note));
            return;
        }
        let from_tick = self.authority.edit(setup, self.due(server));
        self.models = models;
        for (connection, viewer) in &mut self.viewers {
            let setup = viewer.share(self.authority.newest().0, &self.models);
            server.send(*connection, &ToGuest::Edit { from_tick, note: note.clone(), setup });
        }
    }

    fn set_start(&mut self, at_us: u64, server: &mut Server) {
        self.start_us = Some(at_us);
        self.tell_all(&ToGuest::Go { at_us }, server);
        if let Some((setup, models, note)) = self.held_edit.take() {
            self.edit(setup, models, note, server);
        }
    }

    pub fn advance(&mut self, server: &mut Server) {
        if self.start_us.is_none() {
            let is_loaded = self.viewers.values().all(|viewer| viewer.has_loaded || viewer.seats.is_empty());
            if is_loaded || self.announced.elapsed() > LOADING {
                self.set_start(server.now_us() + START_LEAD_US, server);
            }
            return;
        }
        let tick = self.authority.race().tick();
        if self.due(server) > tick + HOPELESSLY_BEHIND {
            self.set_start(server.now_us() - tick * 1_000_000 / u64::from(TICK_RATE), server);
        }
        let due = self.due(server);
        for _ in 0..TICKS_IN_A_ROW {
            if !self.authority.step(due) {
                return;
            }
            self.follow_tick(server);
        }
    }

    fn follow_tick(&mut self, server: &mut Server) {
        let race = self.authority.race();
        for event in race.events() {
            if let Event::Lap { car, .. } | Event::Finished { car } = event {
                self.tell_all(&self.lap_ends(*car), server);
            }
        }
        if race.tick().is_multiple_of(SNAPSHOT_EVERY) {
            for (connection, viewer) in self.viewers.iter().filter(|(_, viewer)| viewer.has_loaded) {
                server.send_snapshot(*connection, self.authority.snapshot(self.id, &viewer.cars()));
            }
        }
        let is_sending = race.tick().is_multiple_of(SNAPSHOT_EVERY);
        let ends = !self.is_over() && self.authority.session.session().is_done();
        if ends {
            self.authority.session.conclude();
        }
        if self.authority.session.update_profile(&mut self.profile) {
            self.report_career();
        }
        if is_sending || ends {
            self.send_scoreboards(server);
            self.report_script_faults();
        }
        if ends {
            let results = serde_json::to_string(&self.authority.session.session().report()).expect("it is plain data");
            self.tell_all(&ToGuest::Results(results), server);
            self.is_over = true;
            self.hand_in();
        }
    }

    fn send_scoreboards(&mut self, server: &mut Server) {
        for (connection, viewer) in &mut self.viewers {
            let cars = Some(viewer.cars()).filter(|cars| !cars.is_empty()).unwrap_or(vec![0]);
            let scoreboards: Vec<_> =
                cars.into_iter().map(|car| (car, self.authority.session.scoreboard(car))).collect();
            if scoreboards != viewer.scoreboards {
                server.send(*connection, &ToGuest::Scoreboards(scoreboards.clone()));
                viewer.scoreboards = scoreboards;
            }
        }
    }

    fn report_script_faults(&mut self) {
        let faults: Vec<_> = self.authority.session.script_faults().collect();
        for fault in faults.iter().filter(|fault| !self.script_faults.contains(fault)) {
            let _ = self.outcomes.send(Outcome::ScriptFault(fault.clone()));
        }
        self.script_faults = faults;
    }

    fn report_career(&mut self) {
        let after = self.profile.progress().clone();
        let before = std::mem::replace(&mut self.reported, after.clone());
        let _ = self.outcomes.send(Outcome::Career { race: self.id, before: before.into(), after: after.into() });
    }

    /// The host has turned to something else. Nobody was asked, so that counts as no loss.
    pub fn leave(&mut self) {
        let rules = &self.authority.session.mode().rules;
        if rules.is_at_stake() {
            rules.call_off(self.profile.progress_mut());
            self.report_career();
        }
        self.hand_in();
    }

    /// Gives the host the report and the recording, unless it has them.
    fn hand_in(&mut self) {
        let session = &mut self.authority.session;
        if let Some(mut recorder) = session.take_recorder() {
            let bytes = recorder.bytes(Extent::ToTheEnd).ok();
            self.replay = bytes.filter(|bytes| bytes.len() as u64 <= MOST_REPLAY_BYTES).map(Arc::from);
            let report = session.session().report();
            let _ = self.outcomes.send(Outcome::Ended { race: self.id, report, recorder: recorder.into() });
        }
    }
}
