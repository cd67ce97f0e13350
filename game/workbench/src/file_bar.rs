//! The row that picks, creates, copies, renames and deletes the files of one folder.

use hairpin_engine::tuning::FileId;
use hairpin_engine::ui::{DANGER, Listed, choose};
use imgui::Ui;

use super::PanelContext;

#[derive(Default)]
pub struct FileBar {
    name: String,
    refusal: String,
    successor: String,
}

/// A dialog in the middle of the window.
pub fn dialog(ui: &Ui, title: &str, contents: impl FnOnce()) {
    ui.modal_popup_config(title).always_auto_resize(true).save_settings(false).build(|| {
        let _wrap = ui.push_text_wrap_pos_with_pos(ui.current_font_size() * 26.0);
        contents();
    });
}

pub fn is_cancelled(ui: &Ui) -> bool {
    ui.listed_button("Cancel")
        || [imgui::Key::Escape, imgui::Key::GamepadFaceRight].iter().any(|key| ui.is_key_pressed(*key))
}

impl FileBar {
    /// Returns the id to show next, if that is no longer `file`'s.
    pub fn show(&mut self, context: &mut PanelContext, file: &FileId) -> Option<String> {
        let (ui, noun) = (context.ui, context.project.store.format(file).name);
        let ids: Vec<String> = context.project.ids(file.folder).into_iter().map(String::from).collect();
        let marked = |id: &str| {
            format!("{id}{}", if context.project.store.is_unsaved(&FileId::new(file.folder, id)) { " *" } else { "" })
        };
        let labels: Vec<_> = ids.iter().map(|id| marked(id)).collect();
        ui.set_next_item_width(-1.0);
        let mut next =
            choose(ui, "##file", &marked(&file.id), &labels).map(|label| label.trim_end_matches(" *").to_owned());

        if context.button("New", &format!("Make a {noun} from the defaults")) {
            let new = FileId::new(file.folder, context.project.free_name(file.folder, &format!("new {noun}")));
            context.project.create(&new);
            next = Some(new.id);
        }
        let _missing = ui.begin_disabled(!ids.contains(&file.id));
        ui.same_line();
        if context.button("Duplicate", "Make a copy, with any unsaved edits") {
            let copy = FileId::new(file.folder, context.project.free_name(file.folder, &file.id));
            context.project.store.copy(&format!("duplicate {}", file.id), file, &copy);
            next = Some(copy.id);
        }
        ui.same_line();
        if context.button("Rename", "The data that names it follows. Its translations must be renamed by hand") {
            self.name = file.id.clone();
            self.refusal = String::new();
            ui.open_popup("Rename###dialog");
        }
        ui.same_line();
        let others: Vec<_> = ids.iter().filter(|id| **id != file.id).collect();
        if ui.listed_button("Delete") {
            self.successor = others.first().map_or(String::new(), |id| (*id).clone());
            ui.open_popup("Delete###question");
        }
        dialog(ui, "Rename###dialog", || next = self.rename(context, file).or(next.take()));
        dialog(ui, "Delete###question", || next = self.delete(context, file, &others).or(next.take()));
        next
    }

    fn rename(&mut self, context: &mut PanelContext, file: &FileId) -> Option<String> {
        let ui = context.ui;
        if ui.is_window_appearing() && !ui.io().nav_visible {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(ui.current_font_size() * 19.0);
        let is_entered = ui.input_text("##name", &mut self.name).auto_select_all(true).enter_returns_true(true).build();
        // Keys on screen, for a designer with only a pad.
        for (index, letter) in "abcdefghijklmnopqrstuvwxyz0123456789- «".chars().enumerate() {
            if index % 13 != 0 {
                ui.same_line();
            }
            if ui.button_with_size(format!("{letter}##key"), [ui.current_font_size() * 1.15, 0.0]) {
                if letter == '«' { _ = self.name.pop() } else { self.name.push(letter) }
            }
        }
        ui.text_colored(DANGER, &self.refusal);
        let is_accepted = ui.listed_button("Rename") || is_entered;
        ui.same_line();
        if is_cancelled(ui) {
            ui.close_current_popup();
        }
        let name = self.name.trim();
        if !is_accepted {
            return None;
        }
        if let Err(refusal) = context.project.rename(file, name) {
            self.refusal = refusal.to_string();
            return None;
        }
        context.lineup.rename(file, name);
        ui.close_current_popup();
        Some(name.to_owned())
    }

    fn delete(&mut self, context: &mut PanelContext, file: &FileId, others: &[&String]) -> Option<String> {
        let (ui, users) = (context.ui, context.project.users(file));
        if others.is_empty() {
            ui.text(format!("{} is the only one, so it stays.", file.id));
        } else if users.is_empty() {
            ui.text(format!("Delete {}? Its file goes when you save.", file.id));
        } else {
            ui.text(format!("{} is used by {}. Use this in its place:", file.id, users.join(", ")));
            self.successor =
                choose(ui, "##successor", &self.successor, others).map_or(self.successor.clone(), String::from);
        }
        let is_accepted = !others.is_empty() && ui.listed_button("Delete");
        if !others.is_empty() {
            ui.same_line();
        }
        if is_cancelled(ui) || is_accepted {
            ui.close_current_popup();
        }
        is_accepted.then(|| {
            context.project.replace(&format!("delete {}", file.id), file, &self.successor);
            context.lineup.rename(file, &self.successor);
            self.successor.clone()
        })
    }
}
