//! The part of the Modes panel that edits items.

use hairpin_content::project::{ITEMS, item_file};
use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{DANGER, Listed};
use hairpin_race::sim::items::{Delivery, Item};

use super::PanelContext;
use super::file_bar::FileBar;

#[derive(Default)]
pub struct ItemsPanel {
    picked: String,
    file_bar: FileBar,
}

/// Whether a field has any effect on an item.
fn applies(item: &Item, key: &str) -> bool {
    match key {
        "speed_mps" => matches!(item.delivery, Delivery::Shot | Delivery::Homing),
        "life_s" | "radius_m" => item.delivery != Delivery::Driver,
        _ => true,
    }
}

impl ItemsPanel {
    pub fn show(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        if !ui.listed_header("Items", imgui::TreeNodeFlags::empty()) {
            return;
        }
        let _id = ui.push_id("items");
        let id = context.shown_of(ITEMS, &self.picked);
        self.picked = self.file_bar.show(context, &item_file(&id)).unwrap_or(id.clone());
        let Ok(item) = context.project.item(&id).map(|(_, item)| item.clone()) else { return };
        if item.effects.each().next().is_none() {
            context.note(DANGER, "It does nothing yet. Give one of its effects some time.");
        }
        ui.indent();
        context.inspect(&item_file(&id), "", Item::kind().fields(), "", |key| applies(&item, key));
        ui.unindent();
    }
}
