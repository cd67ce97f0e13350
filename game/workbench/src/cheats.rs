//! The part of the Modes panel that edits cheats.

use hairpin_engine::tuning::{FileId, Tunable};
use hairpin_engine::ui::{Listed, choose};

use super::file_bar::FileBar;
use super::{PanelContext, Request};
use hairpin_content::modes::Choice;
use hairpin_content::project::modes::cheat::{Change, Cheat};
use hairpin_content::project::{CHEATS, cheat_file};

#[derive(Default)]
pub struct CheatsPanel {
    picked: String,
    file_bar: FileBar,
}

impl CheatsPanel {
    pub fn show(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        if !ui.listed_header("Cheats", imgui::TreeNodeFlags::empty()) {
            return;
        }
        let _id = ui.push_id("cheats");
        let id = context.shown_of(CHEATS, &self.picked);
        let file = cheat_file(&id);
        self.picked = self.file_bar.show(context, &file).unwrap_or(id.clone());
        let Ok(changes) = context.project.cheat(&id).map(|(_, cheat)| cheat.changes.clone()) else { return };
        ui.same_line();
        let mut is_on = context.lineup.tweaks.cheats.contains(&id);
        if ui.listed_checkbox("On", &mut is_on) {
            context.lineup.tweaks.set_cheat(&id, is_on);
            context.requests.push(Request::Play(Choice::default()));
        }
        context.inspect(&file, "", Cheat::kind().fields(), "", |key| key != "changes");
        show_changes(context, &file, &changes);
    }
}

fn show_changes(context: &mut PanelContext, file: &FileId, changes: &[Change]) {
    let ui = context.ui;
    for (index, change) in changes.iter().enumerate() {
        let _id = ui.push_id_usize(index);
        ui.separator();
        ui.set_next_item_width(-1.0);
        if let Some(field) = choose(ui, "##field", &change.field, &change.of.fields(context.project.settings())) {
            context.project.edit("pick a field", file, |cheat: &mut Cheat| cheat.changes[index].field = field.into());
        }
        context.inspect(file, &format!("/changes/{index}"), Change::kind().fields(), "", |key| {
            !["field", "value"].contains(&key)
        });
        // Its range is too wide for a slider.
        let mut value = change.value;
        if ui.input_float("Value", &mut value).build() && value.is_finite() {
            context.project.edit("change value", file, |cheat: &mut Cheat| cheat.changes[index].value = value);
        }
        if ui.listed_button("Remove") {
            return context.project.edit("remove a change", file, |cheat: &mut Cheat| _ = cheat.changes.remove(index));
        }
    }
    if changes.len() < Cheat::MOST_CHANGES && ui.listed_button("Add a change") {
        context.project.edit("add a change", file, |cheat: &mut Cheat| cheat.changes.push(Change::default()));
    }
}
