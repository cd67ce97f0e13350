//! The panel that makes a pack, and the question that a dropped one asks.

use std::collections::BTreeSet;
use std::path::PathBuf;

use hairpin_engine::tuning::{FileId, label_of};
use hairpin_engine::ui::{DANGER, Listed, MUTED, plain_label};

use super::file_bar::{dialog, is_cancelled};
use super::{PanelContext, Request};
use hairpin_content::packs::{Clashes, Effect, Faulty, Pack, Unpacking};
use hairpin_content::project::{CHEATS, ITEMS, LESSONS, Project, RULES, SERIES, THEMES, TRACKS, VEHICLES};

const TITLE: &str = "This pack holds";

#[derive(Default)]
pub struct SharePanel {
    chosen: BTreeSet<FileId>,
    /// A pack that is waiting for an answer.
    pub offered: Option<Pack>,
    /// What was chosen for it, if that would leave faults in the data folder.
    faulty: Option<Unpacking>,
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
        tick_files(context, context.project, &mut self.chosen);
    }

    fn pack(&self, context: &mut PanelContext) {
        let chosen: Vec<_> = self.chosen.iter().cloned().collect();
        let mut paths =
            (1..).map(|number| context.project.user_folder().join(format!("packs/{} {number}.zip", chosen[0].id)));
        let path: PathBuf = paths.find(|path| !path.exists()).unwrap_or_default();
        match context.project.pack(&chosen, &path, Faulty::Refuse) {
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
            list(context, pack, self.faulty.as_ref());
            let chosen = match self.faulty.take() {
                Some(faulty) if context.button("Unpack anyway", "You can mend the faults afterwards") => Some(faulty),
                Some(faulty) => {
                    self.faulty = Some(faulty);
                    None
                }
                None => match ask_about_clashes(context, pack) {
                    Some(faulty) if !faulty.faults.is_empty() => {
                        self.faulty = Some(faulty);
                        None
                    }
                    sound => sound,
                },
            };
            if let Some(unpacking) = &chosen {
                unpack(context, unpacking);
            }
            ui.same_line();
            is_answered = is_cancelled(ui) || chosen.is_some();
            if is_answered {
                ui.close_current_popup();
            }
        });
        if is_answered {
            self.offered = None;
            self.faulty = None;
            context.project.store.reload();
        }
    }
}

/// A box to tick for each file of a game that can be handed over.
pub fn tick_files(context: &PanelContext, project: &Project, chosen: &mut BTreeSet<FileId>) {
    let ui = context.ui;
    let folders = [TRACKS, VEHICLES, SERIES, THEMES, RULES, ITEMS, LESSONS, CHEATS];
    for folder in folders.into_iter().filter(|folder| !project.ids(folder).is_empty()) {
        context.heading(&label_of(folder));
        let _id = ui.push_id(folder);
        for id in project.ids(folder) {
            let file = FileId::new(folder, id);
            if ui.listed_checkbox(plain_label(id), &mut chosen.contains(&file)) && !chosen.remove(&file) {
                chosen.insert(file);
            }
        }
    }
}

/// What a pack holds, or what would be wrong once it was unpacked.
fn list(context: &PanelContext, pack: &Pack, faulty: Option<&Unpacking>) {
    let ui = context.ui;
    let rows = if faulty.is_some() { 14 } else { (pack.files.len() + pack.ignored.len()).min(14) };
    let size = [ui.current_font_size() * 28.0, (rows + 1) as f32 * ui.text_line_height_with_spacing()];
    ui.child_window("files").size(size).build(|| {
        if let Some(unpacking) = faulty {
            context.note([1.0; 4], "Nothing was written, because your game would then have these faults.");
            return unpacking.faults.iter().for_each(|fault| context.note(DANGER, &fault.to_string()));
        }
        for file in &pack.files {
            let colour = if file.effect == Effect::Replaces { DANGER } else { [1.0; 4] };
            context.note(colour, &file.to_string());
        }
        for name in &pack.ignored {
            context.note(MUTED, &format!("{name}: left out, as no part of a data folder"));
        }
    });
}

fn ask_about_clashes(context: &mut PanelContext, pack: &Pack) -> Option<Unpacking> {
    let mut clashes =
        context.button("Add the new ones", "Your own files stay as they are").then_some(Clashes::KeepMine);
    if pack.replaces() > 0 {
        context.ui.same_line();
        if context.button("Replace mine too", "Each of yours is kept beside its place, as .old") {
            clashes = Some(Clashes::Replace);
        }
    }
    pack.plan(context.project, clashes?).map_err(|error| context.toasts.warn(error)).ok()
}

fn unpack(context: &mut PanelContext, unpacking: &Unpacking) {
    match unpacking.write() {
        Ok(written) => context.toasts.say(format!("Files unpacked: {}.", written.len())),
        Err(error) => return context.toasts.warn(error),
    }
    let renamed: Vec<_> = unpacking.renamed.values().map(String::as_str).collect();
    if !renamed.is_empty() {
        context.toasts.say(format!("These have new names, so that yours stay: {}.", renamed.join(", ")));
    }
}
