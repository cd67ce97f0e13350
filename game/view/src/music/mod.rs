//! Which music plays, and when it lifts.

mod arrangement;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub use arrangement::arrange;
use hairpin_engine::audio::{AudioError, Piece, Recording};

use hairpin_content::job::Job;
use hairpin_content::project::{MUSIC, asset_path};
use hairpin_race::sim::race::RaceState;
use hairpin_race::sim::track::theme::Music;

/// A stage, or a race of one lap, lifts for this share of its end.
const LAST_STRETCH: f32 = 0.25;

/// Whether a car is on its last lap.
pub fn is_lifted(race: &RaceState, car: usize) -> bool {
    let (laps, track) = (race.setup().laps as f32, &race.setup().track);
    let last = if laps > 1.0 { 1.0 } else { LAST_STRETCH };
    let left = laps - race.cars()[car].progress.laps() as f32;
    !track.is_endless() && left < last && race.finish_time(car).is_none()
}

/// Keeps the piece for some music, as that and its file change.
pub struct Jukebox {
    data_folder: PathBuf,
    music: Option<Music>,
    /// The recording that was last asked for, and when its file was written.
    file: Option<(PathBuf, Option<SystemTime>)>,
    loading: Job<Result<Recording, AudioError>>,
    recording: Option<Result<Arc<Recording>, AudioError>>,
    score: Option<Piece>,
}

impl Jukebox {
    pub fn new(data_folder: &Path) -> Self {
        Self {
            data_folder: data_folder.into(),
            music: None,
            file: None,
            loading: Job::default(),
            recording: None,
            score: None,
        }
    }

    /// What to play for `music`. Its tune stands in for a recording that cannot be had.
    pub fn piece(&mut self, music: &Music) -> Option<Piece> {
        if self.music.as_ref() != Some(music) {
            self.music = Some(music.clone());
            // A tune that is being typed is often not yet whole, so the last good one plays on.
            self.score = arrange(music).map(|score| Piece::Score(score.into())).ok().or(self.score.take());
            self.look_at_file();
        }
        if let Some(loaded) = self.loading.poll() {
            self.recording = Some(loaded.map(Arc::new));
        }
        match &self.recording {
            _ if self.loading.is_running() => None,
            Some(Ok(recording)) => Some(Piece::Recording(Arc::clone(recording))),
            _ => self.score.clone(),
        }
    }

    /// Reads the recording again if it has changed. Call it a few times a second.
    pub fn look_at_file(&mut self) {
        let path = self.music.as_ref().and_then(|music| asset_path(&self.data_folder, MUSIC, &music.file).ok());
        let file = path.and_then(|path| Some((path.clone(), path.metadata().ok()?.modified().ok())));
        if file != self.file {
            self.recording = None;
            self.loading =
                file.clone().map_or_else(Job::default, |(path, _)| Job::start(move |_| Recording::load(&path)));
            self.file = file;
        }
    }

    /// Why the recording is not being played.
    pub fn error(&self) -> Option<String> {
        let ((path, _), cause) = (self.file.as_ref()?, self.recording.as_ref()?.as_ref().err()?);
        Some(format!("{}: {cause}\nThe tune is played instead.", path.display()))
    }
}
