//! The panel that makes a pack, and the question that a dropped one asks.

use std::collections::BTreeSet;
use std::path::PathBuf;

use hairpin_engine::tuning::FileId;
use hairpin_engine::ui::{DANGER, Listed, MUTED, plain_label};

use super::file_bar::{dialog, is_cancelled};
use super::{PanelContext, Request};
use hairpin_content::project::{CHEATS, Effect, Pack, SERIES, THEMES, TRACKS, VEHICLES, user_folder};

const TITLE: &str = "This pack holds";

#[derive(Default)]
pub struct SharePanel {
    chosen: BTreeSet<FileId>,
    /// A pack that is waiting for an answer.
    pub offered: Option<Pack>,
}

impl SharePanel {
    pub fn show(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        self.chosen.retain(|file| context.project.store.get(file).is_some());
        let disabled = ui.begin_disabled(self.chosen.is_empty());
        if context.button("Pack", "Write one zip of those ticked, with all that they need") {
            self.pack(context);
        }
        disabled.end();
        ui.same_line();
        if context.button("Unpack…", "Or drop a pack on the window") {
            context.requests.push(Request::PickFile);
        }
        for (folder, heading) in
            [(TRACKS, "Tracks"), (VEHICLES, "Vehicles"), (SERIES, "Series"), (THEMES, "Themes"), (CHEATS, "Cheats")]
        {
            context.heading(heading);
            let _id = ui.push_id(folder);
            for id in context.project.ids(folder) {
                let file = FileId::new(folder, id);
                if ui.listed_checkbox(plain_label(id), &mut self.chosen.contains(&file)) && !self.chosen.remove(&file) {
                    self.chosen.insert(file);
                }
            }
        }
    }

    fn pack(&self, context: &mut PanelContext) {
        let chosen: Vec<_> = self.chosen.iter().cloned().collect();
        let mut paths = (1..).map(|number| user_folder().join(format!("packs/{} {number}.zip", chosen[0].id)));
        let path: PathBuf = paths.find(|path| !path.exists()).unwrap_or_default();
        match context.project.pack(&chosen, &path) {
            Ok(files) => context.toasts.say(format!("Wrote {}, with {}.", path.display(), files.join(", "))),
            Err(error) => context.toasts.warn(error),
        }
    }

    pub fn ask(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        let Some(pack) = &self.offered else { return };
        let mut is_answered = false;
        ui.open_popup(TITLE);
        dialog(ui, TITLE, || {
            let rows = (pack.files.len() + pack.ignored.len()).min(14) as f32 + 1.0;
            ui.child_window("files")
                .size([ui.current_font_size() * 28.0, rows * ui.text_line_height_with_spacing()])
                .build(|| {
                    for file in &pack.files {
                        let colour = if file.effect == Effect::Replaces { DANGER } else { [1.0; 4] };
                        context.note(colour, &file.to_string());
                    }
                    for name in &pack.ignored {
                        context.note(MUTED, &format!("{name}: left out, as no part of a data folder"));
                    }
                });
            let mut replaces = context.button("Add the new ones", "Your own files stay as they are").then_some(false);
            ui.same_line();
            if pack.replaces() > 0 {
                replaces = context
                    .button("Replace mine too", "Each of yours is kept beside its place, as .old")
                    .then_some(true)
                    .or(replaces);
                ui.same_line();
            }
            match replaces.map(|replaces| pack.unpack(replaces)) {
                Some(Ok(written)) => context.toasts.say(format!("Files unpacked: {}.", written.len())),
                Some(Err(error)) => context.toasts.warn(error),
                None => {}
            }
            is_answered = is_cancelled(ui) || replaces.is_some();
            if is_answered {
                ui.close_current_popup();
            }
        });
        if is_answered {
            self.offered = None;
            context.project.store.reload();
        }
    }
}
