//! A replay that has been read, and running it again.

use std::path::{Path, PathBuf};

use hairpin_physics::clock::TICK_RATE;
use hairpin_tuning::FileError;

use super::container::Container;
use super::entries::{Entry, GAME_VERSION, KIND, StoredSetup};
use super::poses::Snapshot;
use super::recorder::{Extent, Recorder};
use super::setups::SetupReader;
use super::stored::StoredControls;
use super::stored_rules::StoredRuling;
use crate::sim::{Controls, Report, Session, Setup};

const MAX_DOCUMENTS_MB: usize = 1024;

/// A stored race.
#[derive(Clone)]
pub struct Replay {
    path: PathBuf,
    container: Container,
    /// The chunk that each document is in, and its place there.
    documents: Vec<(usize, usize)>,
    /// Each with the number of ticks that had run before it.
    pub(super) setups: Vec<(u64, StoredSetup)>,
    /// The chunks that have poses, each with the tick of its first.
    pub(super) posed_chunks: Vec<(u64, usize)>,
    ticks: u64,
    rewinds: usize,
    /// From each tick on, the seats that the AI drove for, as bits.
    away: Vec<(u64, u32)>,
    flags: Vec<Flag>,
}

/// A moment that a player marked.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub tick: u64,
    pub seat: usize,
    pub is_good: bool,
}

fn live_controls(stored: Vec<StoredControls>) -> Vec<Controls> {
    stored.into_iter().map(Controls::from).collect()
}

impl Replay {
    /// Reads a file, and checks that it is whole.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::index(path, Container::load(path, KIND)?)
    }

    /// The race that has been recorded so far, up to its end.
    pub fn of(recorder: &mut Recorder) -> Result<Self, FileError> {
        let path = Path::new("The replay");
        Self::parse(path, recorder.bytes(Extent::ToTheEnd).map_err(|cause| FileError::new(path, cause))?)
    }

    /// Reads the bytes of a replay file. `path` is what errors call it.
    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        Self::index(path, Container::parse(path, bytes, KIND)?)
    }

    fn index(path: &Path, container: Container) -> Result<Self, FileError> {
        let mut replay = Self {
            path: path.into(),
            container,
            documents: Vec::new(),
            setups: Vec::new(),
            posed_chunks: Vec::new(),
            ticks: 0,
            rewinds: 0,
            away: Vec::new(),
            flags: Vec::new(),
        };
        let mut document_bytes = 0;
        for chunk in 0..replay.container.chunk_count() {
            for (index, entry) in replay.entries(chunk)?.into_iter().enumerate() {
                match entry {
                    Entry::Document(text) => {
                        document_bytes += text.len();
                        replay.documents.push((chunk, index));
                    }
                    Entry::Setup(setup) => replay.setups.push((replay.ticks, setup)),
                    _ if replay.setups.is_empty() => {
                        return Err(replay.fault("is damaged: it runs before it is set up"));
                    }
                    Entry::Tick { .. } => replay.ticks += 1,
                    Entry::Rewound => replay.rewinds += 1,
                    Entry::Away(seats) => replay.away.push((replay.ticks, seats)),
                    Entry::Flag { seat, is_good } => {
                        replay.flags.push(Flag { tick: replay.ticks, seat: seat.into(), is_good })
                    }
                    Entry::Poses(poses) if poses.tick != replay.ticks => {
                        return Err(replay.fault("is damaged: its poses are out of step"));
                    }
                    Entry::Poses(_) if replay.posed_chunks.last().is_none_or(|(_, last)| *last != chunk) => {
                        replay.posed_chunks.push((replay.ticks, chunk));
                    }
                    Entry::Poses(_)
                    | Entry::DriveFrom { .. }
                    | Entry::Digest { .. }
                    | Entry::Moves(_)
                    | Entry::Standings(_)
                    | Entry::Items(_)
                    | Entry::ThreeButtonTick { .. } => {}
                }
            }
            if document_bytes > MAX_DOCUMENTS_MB << 20 {
                return Err(replay.fault(format!("holds more edits than the limit of {MAX_DOCUMENTS_MB} MB")));
            }
        }
        if replay.posed_chunks.is_empty() { Err(replay.fault("is damaged: it holds no race")) } else { Ok(replay) }
    }

    fn fault(&self, cause: impl ToString) -> FileError {
        FileError::new(&self.path, cause)
    }

    fn entries(&self, chunk: usize) -> Result<Vec<Entry>, FileError> {
        let entries: Vec<Entry> = self.container.unpack(chunk).map_err(|cause| self.fault(cause))?;
        Ok(entries.into_iter().map(Entry::migrated).collect())
    }

    pub(super) fn poses(&self, chunk: usize) -> Result<impl Iterator<Item = Snapshot> + use<>, FileError> {
        let mut snapshots: Vec<Snapshot> = Vec::new();
        for entry in self.entries(chunk)? {
            match (entry, snapshots.last_mut()) {
                (Entry::Poses(snapshot), _) => snapshots.push(snapshot),
                (Entry::Moves(moves), Some(snapshot)) => snapshot.moves = moves,
                (Entry::Standings(standings), Some(snapshot)) => snapshot.standings = standings,
                (Entry::Items(items), Some(snapshot)) => snapshot.items = items,
                _ => {}
            }
        }
        Ok(snapshots.into_iter())
    }

    /// How many ticks it lasts, with the countdown.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The id of the track that it starts on.
    pub fn track_id(&self) -> &str {
        &self.setups[0].1.track_id
    }

    /// The names of the drivers that start.
    pub fn drivers(&self) -> impl Iterator<Item = &str> {
        self.setups[0].1.roster.iter().map(|entrant| entrant.name.as_str())
    }

    /// How often the race was changed while it ran.
    pub fn edits(&self) -> usize {
        (self.setups.len() - 1).saturating_sub(self.rewinds)
    }

    /// How often it goes on from a moment that was rewound to. What was undone is not in it.
    pub fn rewinds(&self) -> usize {
        self.rewinds
    }

    /// Whether it is of a version that has no drift, kick or slipstream.
    pub fn lacks_moves(&self) -> bool {
        self.container.version < 2
    }

    /// Calls `watch` with each tick, from 1, and the controls that people gave for it.
    pub fn each_tick(&self, mut watch: impl FnMut(u64, &[Controls])) -> Result<(), FileError> {
        let mut tick = 0;
        for chunk in 0..self.container.chunk_count() {
            for entry in self.entries(chunk)? {
                if let Entry::Tick { seats, .. } = entry {
                    tick += 1;
                    watch(tick, &live_controls(seats));
                }
            }
        }
        Ok(())
    }

    pub fn flags(&self) -> &[Flag] {
        &self.flags
    }

    /// Whether the AI had taken over from a player who had dropped out or opened a menu.
    pub fn is_away(&self, seat: usize, tick: u64) -> bool {
        let so_far = &self.away[..self.away.partition_point(|(from, _)| *from < tick)];
        so_far.last().is_some_and(|(_, seats)| seats.unbounded_shr(seat as u32) & 1 == 1)
    }

    fn document(&self, number: u32) -> Option<String> {
        let (chunk, index) = *self.documents.get(number as usize)?;
        let Entry::Document(text) = self.entries(chunk).ok()?.swap_remove(index) else { return None };
        Some(text)
    }

    pub(super) fn setup(&self, stored: &StoredSetup, reader: &mut SetupReader) -> Result<Setup, FileError> {
        reader.read(stored, &self.path, |number| self.document(number))
    }

    /// Runs the race again from its data and controls. The error names the first tick that differs.
    pub fn verify(&self) -> Result<Report, FileError> {
        self.rerun(|_| {})
    }

    /// As [`verify`](Self::verify), calling `watch` after each tick that matches.
    pub fn rerun(&self, mut watch: impl FnMut(&Session)) -> Result<Report, FileError> {
        let mut rewound_to = None;
        let mut away = 0;
        let mut loaded = SetupReader::default();
        let mut session = Session::new(self.setup(&self.setups[0].1, &mut loaded)?);
        let mut has_begun = false;
        for chunk in 0..self.container.chunk_count() {
            for entry in self.entries(chunk)? {
                match entry {
                    Entry::Setup(_) if !has_begun => has_begun = true,
                    Entry::Digest { game, digest } if game == GAME_VERSION && digest != session.digest() => {
                        return Err(self.difference(session.race.tick()));
                    }
                    Entry::Setup(setup) => {
                        session.apply_fitted(self.setup(&setup, &mut loaded)?);
                        if let Some(saved) = rewound_to.take() {
                            session.restore(&saved).map_err(|cause| self.fault(format!("is damaged: {cause}")))?;
                        }
                    }
                    Entry::Rewound => rewound_to = Some(session.save()),
                    Entry::Away(seats) => away = seats,
                    Entry::DriveFrom { car, position }
                        if (car as usize) < session.race.cars().len() && position.is_finite() =>
                    {
                        session.drive_from(car as usize, position);
                    }
                    Entry::Tick { seats, rulings, hash } => {
                        session.step_without(&live_controls(seats), away);
                        rulings.into_iter().filter_map(StoredRuling::live).for_each(|ruling| session.race.rule(ruling));
                        if (session.race.state_hash() as u32).to_le_bytes() != hash {
                            return Err(self.difference(session.race.tick()));
                        }
                        watch(&session);
                    }
                    _ => {}
                }
            }
        }
        Ok(session.report())
    }

    fn difference(&self, tick: u64) -> FileError {
        self.fault(format!(
            "differs at tick {tick} of {} ({:.2} s in). Only the same version on the same kind of computer runs a \
             race the same way; the replay can still be watched",
            self.ticks,
            tick as f64 / f64::from(TICK_RATE),
        ))
    }
}
