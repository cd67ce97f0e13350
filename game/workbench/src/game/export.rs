//! The section that exports the game.

use std::path::PathBuf;

use hairpin_content::export::{Export, ExportChoices, ExportError, Exported, Template};
use hairpin_content::job::Job;
use hairpin_content::project::Project;
use hairpin_engine::tuning::FileError;
use hairpin_engine::ui::{DANGER, GOOD, Listed, MUTED};

use super::{text_field, typed_path};
use crate::PanelContext;

pub struct Exporter {
    output: String,
    template: String,
    choices: ExportChoices,
    job: Job<Result<Exported, ExportError>>,
    outcome: Option<Result<Exported, ExportError>>,
}

fn template(archive: PathBuf) -> Result<Template, FileError> {
    if !archive.as_os_str().is_empty() {
        return Template::of_archive(&archive);
    }
    Template::of_program(
        &std::env::current_exe().map_err(|error| FileError::unreadable("this program".as_ref(), &error))?,
    )
}

impl Exporter {
    pub fn new(project: &Project) -> Self {
        let root = std::path::absolute(project.store.root()).unwrap_or_default();
        Self {
            output: root.parent().unwrap_or(&root).join("exports").display().to_string(),
            template: String::new(),
            choices: ExportChoices::default(),
            job: Job::default(),
            outcome: None,
        }
    }

    /// Returns whether an export has just been written.
    pub fn poll(&mut self, context: &mut PanelContext) -> bool {
        let Some(outcome) = self.job.poll() else { return false };
        if let Ok(exported) = &outcome {
            context.toasts.say(format!("Wrote {}", exported.zip.display()));
        }
        self.outcome.insert(outcome).is_ok()
    }

    fn start(&mut self, project: &Project, replaces: bool) {
        let (output, archive) = (typed_path(&self.output), typed_path(&self.template));
        self.outcome = None;
        match Export::of(project, ExportChoices { replaces, ..self.choices }) {
            Ok(export) => self.job = Job::start(move |_| export.write(template(archive)?, &output)),
            Err(error) => self.outcome = Some(Err(error)),
        }
    }

    pub fn show(&mut self, context: &PanelContext) {
        let ui = context.ui;
        if text_field(ui, "Into the folder", "", &mut self.output) {
            self.outcome = None;
        }
        text_field(ui, "For another system", "The path of its release archive", &mut self.template);
        ui.listed_checkbox("For a playtest", &mut self.choices.is_playtest);
        ui.listed_checkbox("With the workbench", &mut self.choices.has_workbench);
        if self.job.is_running() {
            return context.note(MUTED, "Writing…");
        }
        context.note(MUTED, "The game is checked first. Your unsaved edits are exported too.");
        if ui.listed_button("Export the game") {
            self.start(context.project, false);
        }
        match &self.outcome {
            Some(Ok(exported)) => context.note(GOOD, &format!("Send {}", exported.zip.display())),
            Some(Err(error)) => context.note(DANGER, &error.to_string()),
            None => {}
        }
        if matches!(self.outcome, Some(Err(ExportError::Exists(_)))) && ui.listed_button("Replace it") {
            self.start(context.project, true);
        }
    }
}
