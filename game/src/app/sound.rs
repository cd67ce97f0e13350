//! The speaker, the music and the menus' beeps.

use glam::IVec2;
use hairpin_engine::audio::{Cue, Playing, Speaker};
use hairpin_race::sim::track::theme::Music;
use hairpin_view::music::{self, Jukebox};

use super::Options;
use super::menus::Intent;
use super::on_screen::RaceOnScreen;
use hairpin_content::project::Project;
use hairpin_view::sound::{Clips, Effect};

pub struct Sound {
    pub speaker: Speaker,
    pub jukebox: Jukebox,
    pub clips: Clips,
}

impl Sound {
    pub fn open(project: &Project) -> Self {
        Self { speaker: Speaker::open(), jukebox: Jukebox::new(project.store.root()), clips: Clips::new(project) }
    }

    /// Plays the menus' tune in the front end, and otherwise the track's.
    pub fn play_music(&mut self, shown: &RaceOnScreen, of_menus: &Music, gain: f32) {
        let (race, is_in_menus) = (shown.race(), shown.backdrop().is_some());
        let piece = self.jukebox.piece(if is_in_menus { of_menus } else { &race.setup().track.theme().music });
        let is_racing = !is_in_menus && !shown.is_lesson();
        let is_lifted = is_racing && shown.own_cars().into_iter().any(|car| music::is_lifted(race, car));
        self.speaker.set_music(Playing { piece, gain, is_lifted });
    }

    /// Answers what was asked of a menu.
    pub fn beep(&mut self, intent: Intent, options: &Options) {
        let (effect, hz): (Effect, _) = if intent.accept {
            (|sounds| &sounds.menu_choose, 880.0)
        } else if intent.back {
            (|sounds| &sounds.menu_back, 330.0)
        } else if intent.step != IVec2::ZERO {
            (|sounds| &sounds.menu_move, 590.0)
        } else {
            return;
        };
        let usual = Cue::Beep { hz, seconds: 0.07, gain: 0.6 * options.volume * options.effects_volume };
        self.speaker.play(self.clips.cue(effect, usual));
    }
}
