//! What the game is doing, for a script that works the window and must know when to go on.

use serde_json::{Value, json};

use super::Game;
use crate::app::state::Phase;
use hairpin_net::GuestRace;

impl Game {
    pub fn status(&self) -> Value {
        let phase = match self.state.phase {
            Phase::FrontEnd(_) => "front end",
            Phase::Driving => "driving",
            Phase::Paused => "paused",
            Phase::FlyOver { .. } => "fly-over",
            Phase::Podium => "podium",
            Phase::Results => "results",
            Phase::Replay { .. } => "replay",
        };
        let race = self.state.race();
        let car = &race.cars()[self.state.own_cars()[0]];
        let lan_race = self.state.lan_race();
        let live = lan_race.map_or(self.state.session.session(), GuestRace::session);
        let lan = self.state.lan.as_ref().map(|lan| {
            json!({
                "address": lan.address,
                "join_code": lan.host.as_ref().and_then(|host| host.access().code()),
                "lobby": lan.guest.lobby(),
                "own_cars": lan_race.map(GuestRace::own_cars),
                "models": lan.guest.models().map(|models| models.len()),
                "network": lan.guest.traffic(),
            })
        });
        json!({
            "phase": phase,
            "menu": self.menus.top().map(|screen| format!("{screen:?}").to_lowercase()),
            "menu_row": self.menus.row(),
            "is_binding": self.menus.is_binding(),
            "is_workbench_open": self.workbench.is_open,
            "is_asking": self.workbench.is_asking(),
            "editor": self.workbench.editor_status(),
            "unsaved_files": self.data.project.store.unsaved().count(),
            "messages": self.toasts.texts(),
            "pads": self.pads.all().iter().filter(|pad| pad.is_connected).count(),
            "time_s": race.time(),
            "passes_s": self.state.session.looping().map(|looping| looping.passes().iter().map(|pass| pass.seconds).collect::<Vec<_>>()),
            "is_flipped": self.data.lineup.tweaks.flip.is_some(),
            "speed_mps": car.speed(),
            "controls": car.controls,
        "moves": car.handling.moves,
            "players": self.state.own_cars().iter().map(|car| json!({ "controls": race.cars()[*car].controls })).collect::<Vec<_>>(),
            "race": lan_race.and_then(GuestRace::results).cloned().unwrap_or_else(|| live.report()),
            "lan": lan,
            "games_listed": self.menus.games_listed(),
        })
    }
}
