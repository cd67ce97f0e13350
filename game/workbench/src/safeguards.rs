//! The questions that stand between a designer and lost work: on quitting, after a crash, and when a file changes
//! under unsaved edits.

use hairpin_engine::tuning::{FileError, FileId, Resolution};
use hairpin_engine::ui::Listed;
use std::collections::BTreeSet;

use super::backup::Backup;
use super::differences::show_differences;
use super::file_bar::dialog;
use super::{PanelContext, Request};
use hairpin_content::project::Project;

const BACKUP_EVERY_S: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Recover,
    Conflict,
    Quit,
}

pub struct Safeguards {
    backup: Backup,
    backup_in: f32,
    is_quitting: bool,
    /// The designer has chosen to quit without the unsaved work.
    is_abandoned: bool,
    /// Conflicts that the designer will settle later.
    postponed: BTreeSet<FileId>,
    has_conflict: bool,
}

impl Safeguards {
    pub fn new(project: &Project) -> Self {
        Self {
            backup: Backup::open(&project.user_folder(), project.store.root()),
            backup_in: 0.0,
            is_quitting: false,
            is_abandoned: false,
            postponed: BTreeSet::new(),
            has_conflict: false,
        }
    }

    fn question(&self) -> Option<Question> {
        if self.backup.found().is_some() {
            Some(Question::Recover)
        } else if self.has_conflict {
            Some(Question::Conflict)
        } else {
            self.is_quitting.then_some(Question::Quit)
        }
    }

    /// Whether a question is on screen.
    pub fn is_asking(&self) -> bool {
        self.question().is_some()
    }

    /// Returns whether there is anything to ask.
    pub fn ask_before_quitting(&mut self, project: &Project) -> bool {
        self.is_quitting = project.store.unsaved().next().is_some();
        self.is_quitting
    }

    pub fn ask_about_conflicts_again(&mut self) {
        self.postponed.clear();
    }

    /// Brings the copy of unsaved work up to date at once. Returns whether there is any.
    pub fn keep_unsaved_work(&mut self, project: &Project) -> Result<bool, FileError> {
        if self.is_abandoned {
            self.backup.clear();
            return Ok(false);
        }
        self.backup.write(project.store.snapshot())?;
        self.backup.wait()?;
        Ok(project.store.unsaved().next().is_some())
    }

    pub fn show(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        self.postponed.retain(|file| context.project.store.conflicts().any(|other| other == file));
        let conflict = context.project.store.conflicts().find(|file| !self.postponed.contains(file)).cloned();
        self.has_conflict = conflict.is_some();
        let asked = self.question();
        for (question, title) in [
            (Question::Recover, "Unsaved work was found"),
            (Question::Conflict, "Changed on disk"),
            (Question::Quit, "Quit"),
        ] {
            if asked == Some(question) {
                ui.open_popup(title);
            }
            dialog(ui, title, || match (question, &conflict) {
                _ if asked != Some(question) => ui.close_current_popup(),
                (Question::Recover, _) => self.offer_recovery(context),
                (Question::Conflict, Some(file)) => self.settle(context, file),
                _ => self.confirm_quit(context),
            });
        }
        if let Err(error) = self.back_up(context) {
            context.toasts.warn(error);
        }
    }

    fn back_up(&mut self, context: &PanelContext) -> Result<(), FileError> {
        self.backup.poll()?;
        self.backup_in -= context.ui.io().delta_time;
        let is_clean = context.project.store.unsaved().next().is_none();
        if (self.backup_in > 0.0 && !is_clean) || self.backup.is_writing() {
            return Ok(());
        }
        self.backup_in = BACKUP_EVERY_S;
        self.backup.write(context.project.store.snapshot())
    }

    fn offer_recovery(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        let Some(edits) = self.backup.found() else { return };
        let names: Vec<_> = edits.as_array().into_iter().flatten().filter_map(|edit| edit["id"].as_str()).collect();
        ui.text(format!("The game closed with unsaved changes to: {}.", names.join(", ")));
        if ui.listed_button("Bring them back") || is_enter_pressed(ui) {
            context.project.store.recover(edits);
            context.requests.push(Request::Open);
            // The old copy goes only once the work is in this game's own.
            match self.keep_unsaved_work(context.project) {
                Ok(_) => self.backup.discard_found(),
                Err(error) => {
                    context.toasts.warn(error);
                    self.backup.leave_found();
                }
            }
        }
        ui.same_line();
        if ui.listed_button("Discard them") {
            self.backup.discard_found();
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
        if let Some((mine, theirs)) = store.get(file).zip(store.saved(file))
            && broken.is_none()
        {
            show_differences(ui, mine, theirs);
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
        let wants_save = ui.listed_button("Save and quit") || is_enter_pressed(ui);
        ui.same_line();
        if ui.listed_button("Quit without saving") || (wants_save && context.save()) {
            self.is_abandoned = true;
            context.requests.push(Request::Quit);
        }
        ui.same_line();
        self.is_quitting = !(ui.listed_button("Cancel")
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
