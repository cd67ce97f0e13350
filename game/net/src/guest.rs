//! Being in somebody's game.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hairpin_engine::assets::ModelFile;
use hairpin_engine::clock::TICK_RATE;
use serde::Serialize;

use super::cache::Cache;
use super::client::Client;
use super::messages::{
    ID_LETTERS, Inputs, Lobby, NOTE_LETTERS, Parcel, Piece, SentSetup, ToGuest, ToHost, clean, decode,
};
use super::prediction::Prediction;
use super::uploads::MOST_REPLAY_BYTES;
use super::{Error, Identity, MOST_CARS};
use hairpin_content::modes::Scoreboard;
use hairpin_content::words::Phrase;
use hairpin_race::replay::SetupReader;
use hairpin_race::sim::race::Race;
use hairpin_race::sim::settings::{MAX_LAPS, MAX_PLAYERS};
use hairpin_race::sim::{Controls, Report, Role, Session, Setup};

/// Controls are sent after this many ticks.
const SEND_EVERY: u64 = 3;
/// The host's messages are read for this long in one go, so that it cannot hold up the picture.
const READING: Duration = Duration::from_millis(20);
/// The most edits that may be waiting for their tick.
const MOST_EDITS: usize = 256;
/// About a month, which no race lasts.
const LAST_TICK: u64 = 1 << 28;

/// What it takes to join a game.
#[derive(Clone, Default, PartialEq)]
pub struct Ticket {
    pub game: crate::GameTag,
    pub address: String,
    pub name: String,
    /// The game's join code or password. It is empty for an open game.
    pub password: String,
    pub identity: Identity,
    /// One for each player at this computer. An empty one leaves it to the host.
    pub vehicles: Vec<String>,
    /// Where to keep the host's models. With none, they are not fetched.
    pub cache: Option<PathBuf>,
    /// Whether to be sent the host's replay of each race.
    pub wants_replays: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GuestNews {
    Admitted,
    Started,
    /// The race has skipped ahead, as it does for one who joins in the middle.
    Jumped,
    /// An edit has taken effect. It was made at this tick.
    Edited {
        tick: u64,
        note: String,
    },
    ModelsChanged,
    Results,
    /// The host's recording, as the bytes of a replay file. The next race may have begun by the time that it is here.
    Replay {
        bytes: Vec<u8>,
        is_of_this_race: bool,
    },
    BackInLobby,
    Note(Phrase),
}

/// How the link has served one race.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Traffic {
    pub bytes_in_per_s: f64,
    pub bytes_out_per_s: f64,
    pub correction_p99_m: f32,
    pub largest_jump_m: f32,
    pub ping_ms: u16,
}

pub struct GuestRace {
    id: u32,
    prediction: Prediction,
    setups: SetupReader,
    documents: u32,
    /// When the first tick is, by the host's clock.
    start_us: Option<u64>,
    has_loaded: bool,
    has_snapshot: bool,
    /// The first tick whose controls have not been sent.
    unsent: u64,
    /// The revision, the tick and the note of each edit that is still to come.
    notes: VecDeque<(u32, u64, String)>,
    scoreboards: Vec<(usize, Scoreboard)>,
    results: Option<Report>,
    /// When it was announced, and the bytes that had been received and sent by then.
    began: (Instant, [u64; 2]),
}

impl GuestRace {
    /// The race to draw.
    pub fn shown(&self) -> &Race {
        self.prediction.shown()
    }

    pub fn session(&self) -> &Session {
        self.prediction.session()
    }

    /// None for a guest who is watching.
    pub fn own_cars(&self) -> &[usize] {
        self.prediction.own_cars()
    }

    /// What the host's mode adds to the display.
    /// That of the car with this index, or else of another of the guest's until the host has sent it.
    pub fn scoreboard(&self, car: usize) -> Scoreboard {
        let own = self.scoreboards.iter().find(|(index, _)| *index == car).or(self.scoreboards.first());
        own.map(|(_, scoreboard)| scoreboard.clone()).unwrap_or_default()
    }

    /// The host's report, once every car is home.
    pub fn results(&self) -> Option<&Report> {
        self.results.as_ref()
    }

    /// Whether the countdown is still waiting for somebody.
    pub fn is_loading(&self) -> bool {
        self.start_us.is_none()
    }

    /// What the AI would do with one of the own cars now.
    pub fn autopilot(&mut self, player: usize) -> Option<Controls> {
        self.prediction.autopilot(player)
    }

    /// Runs one tick. The host's AI drives for any player who has no controls.
    pub fn step(&mut self, players: &[Option<Controls>]) {
        self.prediction.step(players);
    }
}

/// Makes a setup of the host's, and checks it. `first` is the number of its first document.
fn read_setup(reader: &mut SetupReader, first: u32, sent: &SentSetup, own_cars: &[usize]) -> Result<Setup, Error> {
    let unusable = |cause: &str| Error::Unusable(clean(cause, 2 * NOTE_LETTERS));
    if sent.setup.roster.len() > MOST_CARS || sent.setup.is_open {
        return Err(unusable("its race has too many cars, or no finish"));
    }
    let text = |number: u32| sent.documents.get(number.checked_sub(first)? as usize).cloned();
    let mut setup =
        reader.read(&sent.setup, Path::new("its race"), text).map_err(|error| unusable(&error.to_string()))?;
    let is_seated = |car: &usize| setup.roster.get(*car).is_some_and(|entrant| entrant.role == Role::Player(*car));
    if own_cars.len() > MAX_PLAYERS || !own_cars.iter().all(is_seated) {
        return Err(unusable("its race has no car for this player"));
    }
    let of_roster = setup.roster.iter_mut().flat_map(|entrant| [&mut entrant.name, &mut entrant.vehicle_id]);
    for text in of_roster.chain([&mut setup.track_id]) {
        *text = clean(text, ID_LETTERS);
    }
    Ok(setup)
}

pub struct Guest {
    client: Client,
    cache: Option<Cache>,
    /// What has come of a replay so far.
    replay: Vec<u8>,
    id: Option<u32>,
    lobby: Lobby,
    race: Option<GuestRace>,
}

impl Guest {
    /// Returns at once. [`poll`](Self::poll) says how it went.
    pub fn join(ticket: Ticket) -> Self {
        let client = Client::connect(ticket.clone());
        let Ticket { name, vehicles, cache, wants_replays, .. } = ticket;
        client.line().send(&ToHost::Hello { name: clean(&name, ID_LETTERS), vehicles, wants_replays });
        Self { client, cache: cache.map(Cache::new), replay: Vec::new(), id: None, lobby: Lobby::default(), race: None }
    }

    /// What the lobby knows this guest by, once it has been admitted.
    pub fn id(&self) -> Option<u32> {
        self.id
    }

    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub fn race(&self) -> Option<&GuestRace> {
        self.race.as_ref()
    }

    pub fn race_mut(&mut self) -> Option<&mut GuestRace> {
        self.race.as_mut()
    }

    /// Where the host's models are, by their names. `None` if they are not fetched.
    pub fn models(&self) -> Option<BTreeMap<String, ModelFile>> {
        self.cache.as_ref().map(Cache::files)
    }

    /// Sets how many players there are at this computer, their vehicles for the next race, and whether they are ready.
    pub fn choose(&self, vehicles: Vec<String>, is_ready: bool) {
        self.client.line().send(&ToHost::Choose { vehicles, is_ready });
    }

    /// Marks this moment for the host's review.
    pub fn flag(&self, player: usize, is_good: bool) {
        if let Some(race) = &self.race {
            self.client.line().send(&ToHost::Flag { player: player as u8, tick: race.prediction.tick(), is_good });
        }
    }

    /// Takes in what the host has sent. An error means that this guest is out of the game.
    pub fn poll(&mut self) -> Result<Vec<GuestNews>, Error> {
        let (began, mut news) = (Instant::now(), Vec::new());
        // The lock is not held while a message is dealt with, which can take a while.
        let ended = self.client.line().ended.clone();
        loop {
            let Some(bytes) = self.client.line().messages.take() else { break };
            let message = ToGuest::unpack(&bytes).ok_or(Error::Unusable("a message is damaged".into()))?;
            self.take_message(message, &mut news)?;
            // What came before the end is told first, since it may be the results.
            if began.elapsed() > READING || news.last() == Some(&GuestNews::Results) {
                return Ok(news);
            }
        }
        self.take_pieces(&mut news);
        self.follow_race(&mut news);
        ended.map_or(Ok(news), Err)
    }

    fn take_message(&mut self, message: ToGuest, news: &mut Vec<GuestNews>) -> Result<(), Error> {
        match (message, &mut self.race) {
            (ToGuest::Welcome { id }, _) => {
                self.id = Some(id);
                news.push(GuestNews::Admitted);
            }
            (ToGuest::Dismissed(why), _) => return Err(Error::Dismissed(why)),
            (ToGuest::Lobby(lobby), _) => self.lobby = lobby.cleaned(),
            (ToGuest::Note(mut note), _) => {
                note.clean(|text| clean(text, NOTE_LETTERS));
                news.push(GuestNews::Note(note));
            }
            (ToGuest::Race { race, revision, cars, setup }, _) => {
                self.begin_race(race, revision, cars.into_iter().map(usize::from).collect(), &setup)?;
                self.want_models(&setup, true, news);
                news.push(GuestNews::Started);
            }
            (ToGuest::BackToLobby, race) => {
                *race = None;
                news.push(GuestNews::BackInLobby);
            }
            (ToGuest::Go { at_us }, Some(race)) => race.start_us = Some(at_us),
            (ToGuest::Edit { from_tick, note, setup: sent }, Some(race)) => {
                if race.prediction.revision().1 > MOST_EDITS {
                    return Err(Error::Unusable("too many edits at once".into()));
                }
                let setup = read_setup(&mut race.setups, race.documents, &sent, race.prediction.own_cars())?;
                race.documents = race.documents.wrapping_add(sent.documents.len() as u32);
                race.notes.push_back((race.prediction.edit(from_tick, setup), from_tick, clean(&note, NOTE_LETTERS)));
                self.want_models(&sent, false, news);
            }
            (ToGuest::LapEnds { driver, mut times }, Some(race)) => {
                times.truncate(MAX_LAPS as usize);
                if times.iter().flatten().all(|time| time.abs() < LAST_TICK as f64) {
                    race.prediction.set_lap_ends(clean(&driver, ID_LETTERS), times);
                }
            }
            (ToGuest::Scoreboards(mut scoreboards), Some(race)) => {
                scoreboards.iter_mut().for_each(|(_, scoreboard)| scoreboard.clean(|text| clean(text, ID_LETTERS)));
                race.scoreboards = scoreboards;
            }
            (ToGuest::Results(json), Some(race)) => {
                let report = Report::from_json(&json, race.prediction.newest_setup());
                race.results = Some(report.ok_or(Error::Unusable("the results are damaged".into()))?);
                news.push(GuestNews::Results);
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn begin_race(&mut self, id: u32, revision: u32, own_cars: Vec<usize>, sent: &SentSetup) -> Result<(), Error> {
        let mut setups = SetupReader::default();
        let setup = read_setup(&mut setups, 0, sent, &own_cars)?;
        let prediction = Prediction::new(setup, revision, own_cars);
        self.race = Some(GuestRace {
            id,
            prediction,
            setups,
            documents: sent.documents.len() as u32,
            start_us: None,
            has_loaded: false,
            has_snapshot: false,
            unsent: 0,
            notes: VecDeque::new(),
            scoreboards: Vec::new(),
            results: None,
            began: (Instant::now(), self.client.line().bytes),
        });
        Ok(())
    }

    fn want_models(&mut self, sent: &SentSetup, is_new_race: bool, news: &mut Vec<GuestNews>) {
        let Some(cache) = &mut self.cache else { return };
        let new = cache.want(&sent.models);
        // The host ignores a request that comes between races.
        for id in if is_new_race { cache.awaited() } else { new } {
            self.client.line().send(&ToHost::Want(id));
        }
        news.push(GuestNews::ModelsChanged);
    }

    fn take_pieces(&mut self, news: &mut Vec<GuestNews>) {
        loop {
            let Some(bytes) = self.client.line().pieces.take() else { return };
            let Some(piece) = decode::<Piece>(&bytes) else { continue };
            match piece.parcel {
                Parcel::Model(id) => match self.cache.as_mut().and_then(|cache| cache.take(id, &piece)) {
                    Some(Ok(())) => news.push(GuestNews::ModelsChanged),
                    Some(Err(cause)) => {
                        news.push(GuestNews::Note(Phrase::just(clean(&cause.to_string(), 2 * NOTE_LETTERS))))
                    }
                    None => {}
                },
                Parcel::Replay { race, bytes } => news.extend(self.take_piece_of_replay(race, bytes, &piece)),
            }
        }
    }

    fn take_piece_of_replay(&mut self, race: u32, whole_bytes: u64, piece: &Piece) -> Option<GuestNews> {
        if piece.offset == 0 {
            self.replay.clear();
        }
        if piece.offset != self.replay.len() as u64 || whole_bytes > MOST_REPLAY_BYTES {
            return None;
        }
        self.replay.extend(&piece.bytes);
        if (self.replay.len() as u64) < whole_bytes {
            return None;
        }
        let is_of_this_race = self.race.as_ref().is_some_and(|own| own.id == race);
        Some(GuestNews::Replay { bytes: std::mem::take(&mut self.replay), is_of_this_race })
    }

    fn follow_race(&mut self, news: &mut Vec<GuestNews>) {
        let snapshot = self.client.line().snapshot.take();
        let Some(race) = &mut self.race else { return };
        // Not in the call that began the race, so that the window has built its scene by now.
        let is_drawn = !news.contains(&GuestNews::Started);
        let has_models = race.start_us.is_some() || !self.cache.as_ref().is_some_and(Cache::is_waiting);
        if is_drawn && has_models && !std::mem::replace(&mut race.has_loaded, true) {
            self.client.line().send(&ToHost::Loaded { race: race.id });
        }
        if let Some(snapshot) =
            snapshot.filter(|snapshot| snapshot.race == race.id && snapshot.summary.tick < LAST_TICK)
        {
            race.has_snapshot = true;
            news.extend(race.prediction.correct(&snapshot).then_some(GuestNews::Jumped));
        }
        while let Some((_, tick, note)) =
            race.notes.pop_front_if(|(number, ..)| *number <= race.prediction.revision().0)
        {
            news.push(GuestNews::Edited { tick, note });
        }
    }

    /// How many ticks to run now, and how far between the last two to draw. Everyone has the same tick at once.
    pub fn ticks_due(&self) -> (u32, f32) {
        let (Some(race), Some(now_us)) = (&self.race, self.client.line().host_us()) else { return (0, 1.0) };
        let due = race.start_us.map_or(0.0, |start| (now_us - start as f64).max(0.0) * f64::from(TICK_RATE) / 1e6);
        let (tick, limit) = (race.prediction.tick(), race.prediction.limit());
        match due as u64 {
            late if late > limit && !race.has_snapshot => (0, 1.0),
            late if late > limit => (limit.saturating_sub(tick) as u32, 1.0),
            early if early < tick => (0, 1.0),
            whole => ((whole - tick) as u32, due.fract() as f32),
        }
    }

    /// Call after running the ticks that were due. `watched` is the car that the camera is on.
    pub fn send_controls(&mut self, watched: usize) {
        let Some(race) = self.race.as_mut().filter(|race| race.prediction.tick() >= race.unsent + SEND_EVERY) else {
            return;
        };
        let (first_tick, players) = race.prediction.recent_controls(race.unsent);
        race.unsent = race.prediction.tick();
        self.client.line().pulse(Some(Inputs { race: race.id, first_tick, players, watched: watched as u8 }));
    }

    pub fn traffic(&self) -> Traffic {
        let Some(race) = &self.race else { return Traffic::default() };
        let (line, (began, bytes_before)) = (self.client.line(), race.began);
        let [bytes_in_per_s, bytes_out_per_s] =
            [0, 1].map(|way| ((line.bytes[way] - bytes_before[way]) as f64 / began.elapsed().as_secs_f64()).round());
        let mut corrections = race.prediction.corrections_m.clone();
        corrections.sort_by(f32::total_cmp);
        Traffic {
            bytes_in_per_s,
            bytes_out_per_s,
            correction_p99_m: corrections.get(corrections.len() * 99 / 100).copied().unwrap_or(0.0),
            largest_jump_m: race.prediction.largest_jump_m,
            ping_ms: line.ping_ms(),
        }
    }
}
