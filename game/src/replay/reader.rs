//! A replay that has been read, and running it again.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hairpin_engine::clock::TICK_RATE;
use hairpin_engine::tuning::{FileError, Format, Tunable};

use super::container::Container;
use super::entries::{Entry, GAME_VERSION, KIND, StoredEntrant, StoredRole, StoredSetup, extras_format};
use super::poses::Snapshot;
use super::recorder::{Extent, Recorder};
use crate::project::{settings_format, track_format, vehicle_format};
use crate::sim::settings::{MAX_CARS, MAX_LAPS, MAX_PLAYERS};
use crate::sim::track::Track;
use crate::sim::{Controls, Entrant, Report, Role, Session, Setup};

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
}

/// The values of the last setup that was made, by their documents' numbers.
#[derive(Default)]
pub(super) struct Loaded(HashMap<u32, Arc<dyn Any + Send + Sync>>);

impl Replay {
    /// Reads a file, and checks that it is whole.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::index(path, Container::load(path, KIND)?)
    }

    /// The race that has been recorded so far, up to its end.
    pub fn of(recorder: &mut Recorder) -> Result<Self, FileError> {
        let path = Path::new("The replay");
        let bytes = recorder.bytes(Extent::ToTheEnd).map_err(|cause| FileError::new(path, cause))?;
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
                    Entry::Poses(poses) if poses.tick != replay.ticks => {
                        return Err(replay.fault("is damaged: its poses are out of step"));
                    }
                    Entry::Poses(_) if replay.posed_chunks.last().is_none_or(|(_, last)| *last != chunk) => {
                        replay.posed_chunks.push((replay.ticks, chunk));
                    }
                    Entry::Poses(_) | Entry::DriveFrom { .. } | Entry::Digest { .. } | Entry::Moves(_) => {}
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
        self.container.unpack(chunk).map_err(|cause| self.fault(cause))
    }

    pub(super) fn poses(&self, chunk: usize) -> Result<impl Iterator<Item = Snapshot> + use<>, FileError> {
        let mut snapshots: Vec<Snapshot> = Vec::new();
        for entry in self.entries(chunk)? {
            match (entry, snapshots.last_mut()) {
                (Entry::Poses(snapshot), _) => snapshots.push(snapshot),
                (Entry::Moves(moves), Some(snapshot)) => snapshot.moves = moves,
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
    #[doc(hidden)]
    pub fn lacks_moves(&self) -> bool {
        self.container.version < 2
    }

    /// Calls `watch` with each tick, from 1, and the controls that people gave for it.
    pub(crate) fn each_tick(&self, mut watch: impl FnMut(u64, &[Controls])) -> Result<(), FileError> {
        let mut tick = 0;
        for chunk in 0..self.container.chunk_count() {
            for entry in self.entries(chunk)? {
                if let Entry::Tick { seats, .. } = entry {
                    tick += 1;
                    watch(tick, &seats);
                }
            }
        }
        Ok(())
    }

    fn document<T: Tunable>(&self, number: u32, format: Format) -> Result<T, FileError> {
        let missing = || self.fault(format!("is damaged: its {} is missing", format.name));
        let (chunk, index) = *self.documents.get(number as usize).ok_or_else(missing)?;
        let Entry::Document(text) = self.entries(chunk)?.swap_remove(index) else { return Err(missing()) };
        let name = PathBuf::from(format!("{} (its {})", self.path.display(), format.name));
        Ok(T::from_value(&format.parse(&name, &text)?))
    }

    /// A stored setup made whole. Whatever it shares with the one that was `loaded` before is the same value again.
    pub(super) fn setup(&self, stored: &StoredSetup, loaded: &mut Loaded) -> Result<Setup, FileError> {
        let is_sound = |entrant: &StoredEntrant| {
            entrant.skill.is_none_or(|skill| (0.0..=1.0).contains(&skill))
                && !matches!(entrant.role, StoredRole::Player(seat) if usize::from(seat) >= MAX_PLAYERS)
        };
        if !(1..=MAX_CARS).contains(&stored.roster.len()) || !(1..=MAX_LAPS).contains(&stored.laps) {
            return Err(self.fault(format!("is past the limits of 1 to {MAX_CARS} cars and 1 to {MAX_LAPS} laps")));
        } else if !stored.roster.iter().all(is_sound) {
            return Err(self.fault("is damaged: a driver's seat or skill is out of range"));
        }
        let mut before = std::mem::take(loaded);
        let mut entrant = |stored: &StoredEntrant| {
            let role = match stored.role {
                StoredRole::Player(seat) => Role::Player(seat.into()),
                StoredRole::Ai(group) => Role::Ai(group),
            };
            let vehicle = loaded.get(&mut before, stored.vehicle, |number| self.document(number, vehicle_format()))?;
            let plain = Entrant::new(&stored.name, &stored.vehicle_id, vehicle, role);
            Ok(Entrant { skill: stored.skill, air_brake: stored.air_brake, ..plain })
        };
        let roster = stored.roster.iter().map(&mut entrant).collect::<Result<_, FileError>>()?;
        let build = if stored.is_open { Track::open } else { Track::new };
        let track = |number| build(self.document(number, track_format())?).map_err(|cause| self.fault(cause));
        Ok(Setup {
            track_id: stored.track_id.clone(),
            track: loaded.get(&mut before, stored.track, track)?,
            laps: stored.laps,
            roster,
            settings: loaded.get(&mut before, stored.settings, |number| self.document(number, settings_format()))?,
            extras: loaded.get(&mut before, stored.extras, |number| self.document(number, extras_format()))?,
            seed: stored.seed,
        })
    }

    /// Runs the race again from its data and controls. The error names the first tick that differs.
    pub fn verify(&self) -> Result<Report, FileError> {
        self.rerun(|_| {})
    }

    /// As [`verify`](Self::verify), calling `watch` after each tick that matches.
    #[doc(hidden)]
    pub fn rerun(&self, mut watch: impl FnMut(&Session)) -> Result<Report, FileError> {
        let mut rewound_to = None;
        let mut loaded = Loaded::default();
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
                        // The recorder writes a track again only when the race took it as a new one.
                        session.apply_as_new(self.setup(&setup, &mut loaded)?);
                        if let Some(saved) = rewound_to.take() {
                            session.restore(&saved).map_err(|cause| self.fault(format!("is damaged: {cause}")))?;
                        }
                    }
                    Entry::Rewound => rewound_to = Some(session.save()),
                    Entry::DriveFrom { car, position }
                        if (car as usize) < session.race.cars().len() && position.is_finite() =>
                    {
                        session.drive_from(car as usize, position);
                    }
                    Entry::Tick { seats, hash } => {
                        session.step(&seats);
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

impl Loaded {
    fn get<T: Any + Send + Sync>(
        &mut self,
        before: &mut Self,
        number: u32,
        read: impl FnOnce(u32) -> Result<T, FileError>,
    ) -> Result<Arc<T>, FileError> {
        let known = before.0.remove(&number).or_else(|| self.0.get(&number).cloned());
        let value = known.and_then(|value| value.downcast().ok()).map_or_else(|| read(number).map(Arc::new), Ok)?;
        self.0.insert(number, Arc::clone(&value) as _);
        Ok(value)
    }
}
