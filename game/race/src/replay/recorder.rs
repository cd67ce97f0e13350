//! Writes a race down as it runs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use hairpin_physics::clock::TICK_RATE;
use hairpin_tuning::{FileError, write_atomically};

use super::container::{self, Container, END, MAX_FILE_MB};
use super::entries::{Entry, GAME_VERSION, KIND};
use super::poses::{POSE_EVERY, PackedImpact, PackedMoves, Snapshot};
use super::setups::SetupWriter;
use super::stored_rules::{StoredItems, StoredStandings};
use crate::sim::race::{Race, Ruling};
use crate::sim::{Controls, Session, Setup};

const CHUNK_TICKS: u64 = TICK_RATE as u64;
/// Documents close a chunk early once they come to this much.
const CHUNK_DOCUMENT_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    ToNow,
    ToTheEnd,
}

/// Why a recording cannot go on, or be read back.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SpoolError {
    #[error("there is no temporary file to record it in: {0}")]
    NoFile(Arc<io::Error>),
    #[error("its temporary file could not be read: {0}")]
    Read(Arc<io::Error>),
    #[error("its temporary file could not be written: {0}")]
    Write(Arc<io::Error>),
    #[error("its temporary file is damaged")]
    Damaged,
    #[error("it has reached its limit of {0} MB")]
    Full(u64),
}

/// How much had been recorded when a chunk began.
#[derive(Clone, Copy, Default)]
struct ChunkStart {
    bytes: u64,
    ticks: u64,
    documents: u32,
}

/// Finished chunks wait in a temporary file, so that a long race takes no more memory than a short one.
pub struct Recorder {
    /// Or why there is none.
    spool: Result<File, SpoolError>,
    spooled_bytes: u64,
    limit_bytes: u64,
    /// How much had been spooled when the race ended. The cars drive on behind the results.
    bytes_at_end: Option<u64>,
    /// Nothing more is recorded, and what has been is kept.
    is_stopped: bool,
    warning: Option<String>,
    pending: Vec<Entry>,
    pending_bytes: usize,
    impacts: Vec<PackedImpact>,
    setups: SetupWriter,
    ticks: u64,
    /// Of each chunk in the spool, and then of the pending one.
    starts: Vec<ChunkStart>,
}

impl Recorder {
    /// Starts on a race that has not yet been stepped.
    pub fn new(race: &Race) -> Self {
        let mut recorder = Self {
            spool: tempfile::tempfile().map_err(|error| SpoolError::NoFile(error.into())),
            spooled_bytes: 0,
            // With room for the heading and the end.
            limit_bytes: (MAX_FILE_MB - 1) << 20,
            warning: None,
            bytes_at_end: None,
            is_stopped: false,
            pending: Vec::new(),
            pending_bytes: 0,
            impacts: Vec::new(),
            setups: SetupWriter::default(),
            ticks: 0,
            starts: vec![ChunkStart::default()],
        };
        recorder.edit(race.setup());
        recorder.pending.push(Entry::Poses(Snapshot::of(race, Vec::new())));
        recorder
    }

    /// Lowers the size at which the recording stops. What came before can still be saved.
    pub fn set_limit(&mut self, bytes: u64) {
        self.limit_bytes = self.limit_bytes.min(bytes);
    }

    /// Says, once, why the recording has had to stop.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Call after every tick, with the controls that the players gave for it.
    pub fn tick(&mut self, session: &Session, seats: &[Controls]) {
        self.tick_with_rulings(session, seats, &[]);
    }

    /// As [`tick`](Self::tick), once a mode's rulings on that tick have been carried out.
    pub fn tick_with_rulings(&mut self, session: &Session, seats: &[Controls], rulings: &[Ruling]) {
        let race = &session.race;
        self.ticks += 1;
        self.pending.push(Entry::Tick {
            seats: seats.iter().map(|seat| (*seat).into()).collect(),
            rulings: rulings.iter().map(|ruling| (*ruling).into()).collect(),
            hash: (race.state_hash() as u32).to_le_bytes(),
        });
        self.impacts.extend(race.events().iter().filter_map(PackedImpact::of));
        if race.tick().is_multiple_of(POSE_EVERY) {
            self.pending.push(Entry::Poses(Snapshot::of(race, std::mem::take(&mut self.impacts))));
            let moves: Vec<_> = race.cars().iter().map(PackedMoves::of).collect();
            if moves.iter().any(|moves| *moves != PackedMoves::default()) {
                self.pending.push(Entry::Moves(moves));
            }
            if let Some(standings) = race.ruled_standings() {
                self.pending.push(Entry::Standings(StoredStandings::new(&standings, race.ranks_by_score())));
            }
            self.pending.extend(StoredItems::of(race).map(Entry::Items));
        }
        if race.tick().is_multiple_of(CHUNK_TICKS) {
            self.close_chunk();
            self.pending.push(Entry::Digest { game: GAME_VERSION.into(), digest: session.digest() });
        }
    }

    /// Call with each setup that is applied to the race.
    pub fn edit(&mut self, setup: &Setup) {
        let (documents, stored) = self.setups.write(setup);
        self.pending_bytes += documents.iter().map(String::len).sum::<usize>();
        self.pending.extend(documents.into_iter().map(Entry::Document));
        self.pending.push(Entry::Setup(stored));
        if self.pending_bytes > CHUNK_DOCUMENT_BYTES {
            self.close_chunk();
        }
    }

    /// Call when a car is put on the road at a place of the designer's choice.
    pub fn drive_from(&mut self, car: usize, position: Vec3) {
        self.pending.push(Entry::DriveFrom { car: car as u32, position });
    }

    /// Call before a tick on which the AI drives for other seats than before.
    pub fn set_away(&mut self, seats: u32) {
        self.pending.push(Entry::Away(seats));
    }

    pub fn flag(&mut self, seat: usize, is_good: bool) {
        self.pending.push(Entry::Flag { seat: seat as u8, is_good });
    }

    /// Forgets all that came after the race's present tick, which it has been restored to.
    pub fn rewind(&mut self, race: &Race) {
        self.close_chunk();
        if self.is_stopped || self.spool.is_err() {
            return;
        }
        let tick = race.tick();
        let chunk = self.starts.partition_point(|start| start.ticks < tick).max(1) - 1;
        let entries = match self.take_back(chunk) {
            Ok(entries) => entries,
            Err(cause) => {
                self.is_stopped = true;
                self.warning = Some(format!("The replay ends here, because {cause}."));
                return;
            }
        };
        let mut has_arrived = false;
        for entry in entries {
            match &entry {
                Entry::Moves(_) | Entry::Standings(_) | Entry::Items(_) | Entry::Digest { .. } => {}
                _ if has_arrived => break,
                Entry::Poses(poses) => has_arrived = poses.tick == tick,
                Entry::Tick { .. } | Entry::ThreeButtonTick { .. } => self.ticks += 1,
                Entry::Document(_) => self.setups.count += 1,
                Entry::Setup(_) | Entry::DriveFrom { .. } | Entry::Rewound | Entry::Away(_) | Entry::Flag { .. } => {}
            }
            self.pending.push(entry);
        }
        self.setups.forget_later_documents();
        self.impacts.clear();
        self.bytes_at_end.take_if(|end| *end > self.spooled_bytes);
        self.pending.push(Entry::Rewound);
        self.edit(race.setup());
    }

    /// Cuts the spool short before a chunk, and returns what that chunk held.
    fn take_back(&mut self, chunk: usize) -> Result<Vec<Entry>, SpoolError> {
        let spool = self.spool.as_mut().map_err(|cause| cause.clone())?;
        let (start, end) = (self.starts[chunk], self.starts.get(chunk + 1).ok_or(SpoolError::Damaged)?.bytes);
        let mut bytes = KIND.heading().into_bytes();
        let read = spool
            .seek(SeekFrom::Start(start.bytes))
            .and_then(|_| spool.take(end - start.bytes).read_to_end(&mut bytes));
        read.map_err(|error| SpoolError::Read(error.into()))?;
        bytes.extend(END);
        let container = Container::parse(Path::new(""), bytes, KIND).map_err(|_| SpoolError::Damaged)?;
        let entries = container.unpack(0).map_err(|_| SpoolError::Damaged)?;
        let cut = spool.set_len(start.bytes).and_then(|()| spool.seek(SeekFrom::End(0)));
        cut.map_err(|error| SpoolError::Write(error.into()))?;
        self.starts.truncate(chunk + 1);
        self.spooled_bytes = start.bytes;
        self.ticks = start.ticks;
        self.setups.count = start.documents;
        Ok(entries)
    }

    /// How many ticks have been recorded.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Keeps what has been recorded, and adds no more.
    pub fn stop(&mut self) {
        self.close_chunk();
        self.is_stopped = true;
    }

    /// Marks where the race ended, or takes the mark away if more laps have been added.
    pub fn set_ended(&mut self, has_ended: bool) {
        if has_ended != self.bytes_at_end.is_some() {
            self.close_chunk();
            self.bytes_at_end = has_ended.then_some(self.spooled_bytes);
        }
    }

    fn close_chunk(&mut self) {
        let entries = std::mem::take(&mut self.pending);
        self.pending_bytes = 0;
        let (Ok(spool), false) = (&mut self.spool, self.is_stopped) else { return };
        let chunk = container::pack(&entries);
        let cause = if self.spooled_bytes + chunk.len() as u64 > self.limit_bytes {
            SpoolError::Full(self.limit_bytes >> 20)
        } else if let Err(error) = spool.write_all(&chunk) {
            SpoolError::Write(error.into())
        } else {
            self.spooled_bytes += chunk.len() as u64;
            self.starts.push(ChunkStart { bytes: self.spooled_bytes, ticks: self.ticks, documents: self.setups.count });
            return;
        };
        if self.spooled_bytes == 0 {
            self.spool = Err(cause.clone());
        }
        self.is_stopped = true;
        self.warning = Some(format!("The replay ends here, because {cause}."));
    }

    /// The race up to now or to its end, as the bytes of a replay file. The recording goes on.
    pub fn bytes(&mut self, extent: Extent) -> Result<Vec<u8>, SpoolError> {
        self.close_chunk();
        let length = match extent {
            Extent::ToTheEnd => self.bytes_at_end.unwrap_or(self.spooled_bytes),
            Extent::ToNow => self.spooled_bytes,
        };
        let spool = self.spool.as_mut().map_err(|cause| cause.clone())?;
        let mut bytes = KIND.heading().into_bytes();
        let read = spool.rewind().and_then(|()| spool.take(length).read_to_end(&mut bytes));
        spool.seek(SeekFrom::End(0)).and(read).map_err(|error| SpoolError::Read(error.into()))?;
        bytes.extend(END);
        Ok(bytes)
    }

    /// Writes every tick so far to a file.
    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        self.write(path, Extent::ToNow)
    }

    pub fn write(&mut self, path: &Path, extent: Extent) -> Result<(), FileError> {
        let not_saved = |cause: &dyn std::fmt::Display| FileError::new(path, format!("was not saved: {cause}"));
        let bytes = self.bytes(extent).map_err(|cause| not_saved(&cause))?;
        write_atomically(path, &bytes).map_err(|cause| not_saved(&cause))
    }
}
