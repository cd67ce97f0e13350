//! What the game keeps in the player's own folder: options, progress, records and replays.

use std::path::{Path, PathBuf};

use hairpin_content::library::Library;
use hairpin_content::modes::time_trial::TimeTrial;
use hairpin_content::modes::{ModeSession, Profile};
use hairpin_content::project::{Project, outbox};
use hairpin_content::say;
use hairpin_content::stored::{FolderLock, Stored};
use hairpin_content::words::Words;
use hairpin_engine::tuning::{FileError, write_atomically};
use hairpin_race::replay::Recorder;
use hairpin_view::Toasts;

use super::Options;
use super::on_screen::RaceOnScreen;

pub struct PlayerFiles {
    pub options: Stored<Options>,
    pub profile: Profile,
    pub library: Library,
    folder: PathBuf,
    /// Cheats already announced.
    announced_cheats: Vec<String>,
    /// No race makes way for newer ones.
    is_playtest: bool,
}

impl PlayerFiles {
    pub fn open(project: &Project, toasts: &mut Toasts) -> Self {
        let folder = project.user_folder();
        let mut messages = Vec::new();
        let options = Stored::open(&folder, Options::format(), &mut messages);
        for message in messages {
            toasts.warn(message);
        }
        let mut profile = Profile::open(&folder);
        profile.progress_mut().follow_series(project);
        let announced_cheats = profile.progress().unlocked_cheats(project);
        Self {
            options,
            profile,
            library: Library::new(&folder),
            folder,
            announced_cheats,
            is_playtest: project.game().playtest,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Keeps a race's replay without asking.
    pub fn keep_replay(&self, recorder: &mut Recorder, track: &str) -> Result<(), FileError> {
        if self.is_playtest {
            self.library.add_if_raced(recorder, track)
        } else {
            self.library.add_recent(recorder, track)
        }
    }

    /// Zips a playtester's replays for them to send back, and says where the zip is.
    pub fn zip_replays(&self, project: &Project, words: &Words, toasts: &mut Toasts) {
        let game = project.game().plain_id();
        match self.library.zip_all(&outbox(&game), &game) {
            Ok((path, count)) => {
                toasts.announce(&say!(words, "races-zipped", count = count, path = path.display().to_string()))
            }
            Err(error) => toasts.warn(error),
        }
    }

    /// Writes whatever has changed of the options, the progress and the records.
    pub fn save(&mut self, toasts: &mut Toasts) {
        self.profile.save();
        let mut messages = self.profile.take_messages();
        if self.options.is_unsaved() {
            self.options.save(&FolderLock::take(&self.folder), &mut messages);
        }
        for message in messages {
            toasts.warn(message);
        }
    }

    /// Adds the players' race to the totals and the recent replays. Call it as the race is left.
    pub fn keep_race(&mut self, shown: &mut RaceOnScreen, toasts: &mut Toasts) {
        shown.local.count_race(&mut self.profile);
        // A second copy would be counted twice in a review.
        if std::mem::take(&mut shown.is_saved) {
            return;
        }
        let track = shown.local.race().setup().track_id.clone();
        if let Some(recorder) = shown.local.recorder()
            && let Err(error) = self.keep_replay(recorder, &track)
        {
            toasts.warn(error);
        }
    }

    pub fn save_replay(&mut self, shown: &mut RaceOnScreen, words: &Words, toasts: &mut Toasts) {
        let track = shown.local.race().setup().track_id.clone();
        let Some(recorder) = shown.local.recorder() else { return };
        match self.library.add(recorder, &track) {
            Ok(path) => {
                shown.is_saved = shown.local.ended_at().is_some();
                toasts.say(say!(words, "saved-as", path = path.display().to_string()));
            }
            Err(error) => toasts.warn(error),
        }
    }

    /// Writes the ghost of a time trial's record under a name that says what it is, and says where.
    pub fn save_ghost(&self, session: &ModeSession, project: &Project, words: &Words, toasts: &mut Toasts) {
        let Some(trial) = session.mode().get::<TimeTrial>() else { return };
        let Some((record, ghost)) = trial.target().zip(trial.own_ghost()) else { return };
        let name = format!("{}-{}-{:.3}s.ghost", record.track, record.vehicle, record.time_s);
        let name: String = name.chars().filter(|letter| letter.is_alphanumeric() || "-.".contains(*letter)).collect();
        let path = outbox(&project.game().plain_id()).join(name);
        match write_atomically(&path, &ghost.to_bytes()) {
            Ok(()) => toasts.announce(&say!(words, "ghost-saved", path = path.display().to_string())),
            Err(error) => toasts.warn(FileError::new(&path, format!("was not saved: {error}"))),
        }
    }

    pub fn announce_cheats(&mut self, project: &Project, words: &Words, toasts: &mut Toasts) {
        let unlocked = self.profile.progress().unlocked_cheats(project);
        for id in unlocked.iter().filter(|id| !self.announced_cheats.contains(id)) {
            toasts.say(say!(words, "cheat-unlocked", cheat = words.name("cheat", id)));
        }
        self.announced_cheats = unlocked;
    }
}
