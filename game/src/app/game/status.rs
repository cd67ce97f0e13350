//! What the game is doing, for a script that works the window and must know when to go on.

use serde_json::{Value, json};

use super::Game;
use crate::app::state::Phase;

impl Game {
    pub fn status(&self) -> Value {
        let phase = match self.state.phase {
            Phase::FrontEnd(_) => "front end",
            Phase::Driving => "driving",
            Phase::Paused => "paused",
            Phase::Results => "results",
            Phase::Replay { .. } => "replay",
        };
        let race = self.state.race();
        let car = &race.cars()[0];
        json!({
            "phase": phase,
            "menu": self.menus.top().map(|screen| format!("{screen:?}").to_lowercase()),
            "menu_row": self.menus.row(),
            "is_binding": self.menus.is_binding(),
            "is_workbench_open": self.workbench.is_open,
            "is_asking": self.workbench.is_asking(),
            "unsaved_files": self.data.project.store.unsaved().count(),
            "messages": self.toasts.texts(),
            "pads": self.pads.all().iter().filter(|pad| pad.is_connected).count(),
            "time_s": race.time(),
            "passes_s": self.state.session.looping().map(|looping| looping.passes().iter().map(|pass| pass.seconds).collect::<Vec<_>>()),
            "is_flipped": self.data.lineup.flip.is_some(),
            "speed_mps": car.speed(),
            "controls": car.controls,
        "moves": car.handling.moves,
            "race": self.state.session.session().report(),
        })
    }
}
