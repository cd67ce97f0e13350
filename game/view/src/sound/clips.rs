//! The audio files that a game has in place of synthesised sounds.

use std::sync::Arc;

use hairpin_content::project::{GameFile, Project, SOUNDS, Sounds, is_sound_file, load_clip};
use hairpin_engine::audio::{Clip, Cue, Playback};
use hairpin_engine::tuning::{FileError, Tunable};
use hairpin_race::sim::Setup;

use crate::assets::Assets;

/// Picks the name of one sound's file.
pub type Effect = fn(&Sounds) -> &String;

pub struct Clips {
    game: Arc<GameFile>,
    files: Assets<Clip>,
}

impl Clips {
    pub fn new(project: &Project) -> Self {
        Self { game: Arc::clone(project.game()), files: Assets::new(project.store.root(), SOUNDS, load_clip) }
    }

    /// Reads all that a race may play, so that no sound waits for its file. Call it a few times a second.
    ///
    /// Returns why some cannot be played. A replay or a host may name a file that this game lacks, which is no fault.
    pub fn update(&mut self, project: &Project, setup: &Setup) -> Vec<FileError> {
        self.game = Arc::clone(project.game());
        self.files.tidy();
        let effects = self.game.sounds.to_value();
        let of_effects: Vec<_> =
            Sounds::kind().fields().iter().filter_map(|field| effects[field.key].as_str()).collect();
        let of_engines = setup.roster.iter().map(|entrant| entrant.vehicle.sound.file.as_str());
        let of_surfaces = setup.settings.surfaces.0.iter().map(|(_, surface)| surface.sound.file.as_str());
        let of_items = setup.extras.items.iter().map(|named| named.item.sound.file.as_str());
        let mut errors = Vec::new();
        for name in of_effects.iter().copied().chain(of_engines).chain(of_surfaces).chain(of_items) {
            self.files.get(name);
            errors.extend(
                self.files.error(name).filter(|error| of_effects.contains(&name) || error.path.exists()).cloned(),
            );
        }
        errors.dedup();
        errors
    }

    /// A file at its own pitch, if it can be played.
    pub(super) fn playback(&mut self, name: &str, gain: f32, pan: f32) -> Option<Playback> {
        self.files.get(name).map(|clip| Playback { clip, gain, pan, speed: 1.0 })
    }

    pub(super) fn effect(&mut self, effect: Effect, gain: f32, pan: f32) -> Option<Playback> {
        let game = Arc::clone(&self.game);
        self.playback(effect(&game.sounds), gain, pan)
    }

    /// A sound that a script has asked for: a file, or one of the game's effects by its key.
    pub fn named(&mut self, name: &str, gain: f32) -> Option<Cue> {
        let effects = self.game.sounds.to_value();
        let file = if is_sound_file(name) { name } else { effects[name].as_str()? };
        self.playback(file, gain, 0.0).map(Cue::Clip).or_else(|| super::synthesised(name, gain))
    }

    /// The game's file for an effect, as loud as `usual` and from the same side, or else `usual` itself.
    pub fn cue(&mut self, effect: Effect, usual: Cue) -> Cue {
        let (gain, pan) = match usual {
            Cue::Beep { gain, .. } => (gain, 0.0),
            Cue::Thud { gain, pan } | Cue::Blast { gain, pan, .. } | Cue::Rasp { gain, pan } => (gain, pan),
            Cue::Clip(_) => return usual,
        };
        self.effect(effect, gain, pan).map_or(usual, Cue::Clip)
    }
}
