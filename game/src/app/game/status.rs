//! What the game is doing, for a script that works the window and must know when to go on.

use serde_json::{Value, json};

use super::Game;
use hairpin_engine::ui::{Widget, WidgetKind, listed_widgets};
use hairpin_net::GuestRace;

/// The label of each, and its left, top, width and height if it is in sight.
fn listed(kind: WidgetKind) -> Vec<Value> {
    let describe = |widget: Widget| {
        let rect = widget.rect.map(|rect| [rect.origin.x, rect.origin.y, rect.size.x, rect.size.y].map(f32::round));
        json!({ "label": widget.label, "rect": rect })
    };
    listed_widgets().into_iter().filter(|widget| widget.kind == kind).map(describe).collect()
}

impl Game {
    pub fn status(&self) -> Value {
        let race = self.shown.race();
        let car = &race.cars()[self.shown.own_cars()[0]];
        let lan_race = self.shown.lan_race();
        let (live, scoreboard) = (self.shown.live(), self.shown.scoreboard(0));
        let lan = self.shown.lan.as_ref().map(|lan| {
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
            "phase": self.phase.word(),
            "scoreboard": { "banner": scoreboard.banner.or(scoreboard.caption).map(|text| self.brand.words.say(&text).to_uppercase()) },
            "texts": listed(WidgetKind::Text),
            "rows": listed(WidgetKind::MenuRow),
            "widgets": listed(WidgetKind::Other),
            "menu": self.menus.top().map(|screen| format!("{screen:?}").to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "")),
            "quality": self.graphics.drawn_at.0.word(),
            "render_scale": self.graphics.drawn_at.1,
            "menu_row": self.menus.row(),
            "is_binding": self.menus.is_binding(),
            "is_workbench_open": self.workbench.is_open,
            "is_asking": self.workbench.is_asking(),
            "editor": self.workbench.editor_status(),
            "unsaved_files": self.data.project.store.unsaved().count(),
            "messages": self.toasts.texts(),
            "pads": self.inputs.pads.all().iter().filter(|pad| pad.is_connected).count(),
            "time_s": race.time(),
            "passes_s": self.shown.local.looping().map(|looping| looping.passes().iter().map(|pass| pass.seconds).collect::<Vec<_>>()),
            "is_flipped": self.data.lineup.tweaks.flip.is_some(),
            "speed_mps": car.speed(),
            "controls": car.controls,
            "moves": car.handling.moves,
            "players": self.shown.own_cars().iter().map(|car| json!({ "controls": race.cars()[*car].controls })).collect::<Vec<_>>(),
            "race": lan_race.and_then(GuestRace::results).cloned().unwrap_or_else(|| live.report()),
            "lan": lan,
            "games_listed": self.menus.games_listed(),
        })
    }
}
