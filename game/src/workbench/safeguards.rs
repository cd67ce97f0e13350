//! The questions that stand between a designer and lost work: on quitting, after a crash, and when a file changes
//! under unsaved edits.

use std::collections::BTreeSet;
use std::path::PathBuf;

use hairpin_engine::tuning::{FileId, Resolution, read_limited, write_atomically};
use serde_json::Value;

use super::file_bar::dialog;
use super::{PanelContext, Request};
use crate::job::Job;
use crate::project::{Project, user_folder};

const BACKUP_EVERY_S: f32 = 0.5;

pub struct Safeguards {
    backup: PathBuf,
    /// What is in the backup file.
    backed_up: Value,
    writer: Job<std::io::Result<()>>,
    backup_in: f32,
    /// Work from an earlier run that has not been taken or turned down.
    found: Option<Value>,
    is_quitting: bool,
    /// Conflicts that the designer will settle later.
    postponed: BTreeSet<FileId>,
    has_conflict: bool,
}

impl Safeguards {
    pub fn new(project: &Project) -> Self {
        let root = project.store.root().canonicalize().unwrap_or_default();
        let backup = user_folder()
            .join(format!("unsaved/{:016x}.json", xxhash_rust::xxh3::xxh3_64(root.as_os_str().as_encoded_bytes())));
        let found = read_limited(&backup).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        let found = found.filter(|edits| edits.as_array().is_some_and(|edits| !edits.is_empty()));
        let backed_up = found.clone().unwrap_or(Value::Array(Vec::new()));
        Self {
            backup,
            backed_up,
            writer: Job::default(),
            backup_in: 0.0,
            found,
            is_quitting: false,
            postponed: BTreeSet::new(),
            has_conflict: false,
        }
    }

    /// Whether a question is on screen.
    pub fn is_asking(&self) -> bool {
        self.found.is_some() || self.is_quitting || self.has_conflict
    }

    /// Returns whether there is anything to ask.
    pub fn ask_before_quitting(&mut self, project: &Project) -> bool {
        self.is_quitting = project.store.unsaved().next().is_some();
        if !self.is_quitting && self.found.is_none() {
            self.drop_backup();
        }
        self.is_quitting
    }

    pub fn ask_about_conflicts_again(&mut self) {
        self.postponed.clear();
    }

    fn drop_backup(&mut self) {
        self.writer.wait();
        let _ = std::fs::remove_file(&self.backup);
        self.backed_up = Value::Array(Vec::new());
    }

    /// Returns whether the designer took back work from an earlier run.
    pub fn show(&mut self, context: &mut PanelContext) -> bool {
        let ui = context.ui;
        self.postponed.retain(|file| context.project.store.conflicts().any(|other| other == file));
        let conflict = context.project.store.conflicts().find(|file| !self.postponed.contains(file)).cloned();
        self.has_conflict = conflict.is_some();
        let was_offered = self.found.is_some();
        let titles = ["Unsaved work was found", "Changed on disk", "Quit"];
        let asked = [was_offered, self.has_conflict, self.is_quitting].iter().position(|is_due| *is_due);
        if let Some(index) = asked {
            ui.open_popup(titles[index]);
        }
        for (index, title) in titles.into_iter().enumerate() {
            dialog(ui, title, || match (index, &conflict) {
                _ if asked != Some(index) => ui.close_current_popup(),
                (0, _) => self.offer_recovery(context),
                (1, Some(file)) => self.settle(context, file),
                _ => self.confirm_quit(context),
            });
        }
        if self.found.is_none() && !context.requests.contains(&Request::Quit) {
            self.back_up(context);
        }
        was_offered && self.found.is_none() && context.project.store.unsaved().next().is_some()
    }

    fn back_up(&mut self, context: &mut PanelContext) {
        if let Some(Err(error)) = self.writer.poll() {
            context
                .toasts
                .warn(format!("{}: the copy of unsaved work was not written: {error}", self.backup.display()));
        }
        self.backup_in -= context.ui.io().delta_time;
        let is_clean = context.project.store.unsaved().next().is_none();
        if (self.backup_in > 0.0 && !is_clean) || self.writer.is_running() {
            return;
        }
        self.backup_in = BACKUP_EVERY_S;
        let snapshot = context.project.store.snapshot();
        if snapshot != self.backed_up && is_clean {
            self.drop_backup();
        } else if snapshot != self.backed_up {
            let path = self.backup.clone();
            self.backed_up = snapshot.clone();
            self.writer = Job::start(move |_| write_atomically(&path, snapshot.to_string().as_bytes()));
        }
    }

    fn offer_recovery(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        let edits = self.found.iter().flat_map(|edits| edits.as_array()).flatten();
        let names: Vec<_> = edits.filter_map(|edit| edit["id"].as_str()).collect();
        ui.text(format!("The game closed with unsaved changes to: {}.", names.join(", ")));
        if ui.button("Bring them back") || is_enter_pressed(ui) {
            context.project.store.recover(&self.found.take().unwrap_or_default());
        }
        ui.same_line();
        if ui.button("Discard them") {
            self.found = None;
        }
    }

    fn settle(&mut self, context: &mut PanelContext, file: &FileId) {
        let (ui, store) = (context.ui, &context.project.store);
        let broken = store.errors().find(|(other, _)| *other == file).map(|(_, error)| error.to_string());
        let what = if broken.is_some() {
            "is broken"
        } else if store.saved(file).is_none() {
            "was deleted"
        } else {
            "has changed"
        };
        ui.text(format!("{file} {what} on disk, and has unsaved edits here."));
        if let Some(error) = &broken {
            context.note(hairpin_engine::ui::DANGER, error);
        }
        let can_merge = store.can_merge(file);
        let choices = [
            (Resolution::Merge, "Keep both", "The values edited here, and the rest from the file"),
            (Resolution::KeepMine, "Keep mine", "The next save replaces the file. A broken one is kept beside it"),
            (Resolution::TakeDisk, "Take the file's", "Undo brings the edits back"),
        ];
        for (resolution, label, help) in choices.into_iter().skip(usize::from(!can_merge)) {
            if context.button(label, help) {
                context.project.store.resolve(file, resolution);
            }
            ui.same_line();
        }
        if context.button("Later", "Both stay as they are, and saving asks again") {
            self.postponed.insert(file.clone());
        }
    }

    fn confirm_quit(&mut self, context: &mut PanelContext) {
        let (ui, files): (_, Vec<_>) = (context.ui, context.project.store.unsaved().map(ToString::to_string).collect());
        ui.text(format!("These have unsaved changes: {}.", files.join(", ")));
        let wants_save = ui.button("Save and quit") || is_enter_pressed(ui);
        ui.same_line();
        if ui.button("Quit without saving") || (wants_save && context.save()) {
            self.drop_backup();
            context.requests.push(Request::Quit);
        }
        ui.same_line();
        self.is_quitting = !(ui.button("Cancel")
            || wants_save
            || ui.is_key_pressed(imgui::Key::Escape)
            || ui.is_key_pressed(imgui::Key::GamepadFaceRight));
        if wants_save {
            self.postponed.clear();
        }
    }
}

/// The press that brought a question up must not also answer it.
fn is_enter_pressed(ui: &imgui::Ui) -> bool {
    !ui.is_window_appearing() && ui.is_key_pressed_no_repeat(imgui::Key::Enter)
}
