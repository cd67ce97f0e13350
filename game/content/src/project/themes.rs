//! Themes, the tracks that name them, and the recordings that they name.

use std::path::PathBuf;
use std::sync::Arc;

use hairpin_engine::tuning::{FileError, FileId, Problem, same_name};

use super::{MUSIC, Project, ProjectError, THEMES, TRACKS, asset_path, settings_file, theme_file};
use hairpin_race::sim::track::Track;
use hairpin_race::sim::track::theme::{Music, ThemeSpec};

impl Project {
    pub fn theme(&self, name: &str) -> Result<(&str, &Arc<ThemeSpec>), ProjectError> {
        self.find(THEMES, name).map(|id| (id, &self.themes[id]))
    }

    /// The theme of the track that the game starts on, which an imported track takes. It may be empty.
    pub fn usual_theme(&self) -> String {
        let track = self.find(TRACKS, &self.settings.race.track).ok();
        let named = track.and_then(|id| self.files_named_by_track(id));
        named.map(|named| named.theme.clone()).unwrap_or_default()
    }

    /// A track in the theme that it names. While that is missing or broken, it has its built-in one.
    pub fn themed(&self, track: Track) -> Track {
        let theme = self.theme(&track.layout.theme_file).ok().map(|(_, theme)| Arc::clone(theme));
        track.themed(theme)
    }

    /// Builds each track that has been built with a theme again.
    pub(super) fn follow_theme(&mut self, id: &str) {
        let users = self.tracks.iter().filter_map(|(name, entry)| Some((name.clone(), Arc::clone(entry.track()?))));
        let users: Vec<_> = users.filter(|(_, track)| same_name(&track.layout.theme_file, id)).collect();
        for (name, track) in users {
            let built = track
                .edited(track.layout.clone())
                .map(|new| Arc::new(self.themed(new).with_shapes(track.shapes().clone())));
            self.tracks.entry(name).and_modify(|entry| entry.built = built.into());
        }
        self.outside.take();
    }

    /// Each piece of music, with its file and its key there.
    fn all_music(&self) -> impl Iterator<Item = (FileId, &'static str, &Music)> {
        let of_themes = self.themes.iter().map(|(id, theme)| (theme_file(id), "music", &theme.music));
        of_themes.chain([(settings_file(), "menu_music", &self.settings.menu_music)])
    }

    /// The recordings that are named, and are there.
    pub fn recordings(&self) -> Vec<PathBuf> {
        let paths = self.all_music().filter_map(|(_, _, music)| asset_path(self.store.root(), MUSIC, &music.file).ok());
        paths.filter(|path| path.is_file()).collect()
    }

    /// Tunes that cannot be read, and recordings that are not there.
    pub(super) fn music_errors(&self) -> Vec<FileError> {
        let mut errors = Vec::new();
        for (file, key, music) in self.all_music() {
            let missing = match asset_path(self.store.root(), MUSIC, &music.file) {
                _ if music.file.is_empty() => None,
                Ok(path) => (!path.is_file()).then(|| format!("there is no {}", path.display())),
                Err(cause) => Some(cause.to_string()),
            };
            for (field, cause) in music.faults().chain(missing.map(|cause| ("file", cause))) {
                let problem = Problem { line: None, field: format!("{key}.{field}"), cause };
                errors.push(FileError::with(&self.store.path(&file), problem));
            }
        }
        errors
    }
}
