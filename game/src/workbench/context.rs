//! What every panel works with.

use std::path::PathBuf;

use glam::Vec3;
use hairpin_engine::input::Keyboard;
use hairpin_engine::tuning::{Field, FileId};
use hairpin_engine::ui::Inspector;
use imgui::Ui;
use serde_json::Value;

use crate::modes::Choice;
use crate::project::{Lineup, Project};
use crate::sim::Setup;
use crate::sim::ai::Drivers;
use crate::sim::race::Race;
use crate::view::Toasts;

/// What the workbench asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Open the workbench, on a race of the players'.
    Open,
    Restart,
    Quit,
    PickFile,
    /// Watch a replay, or import a circuit.
    OpenFile(PathBuf),
    /// Open the graphics device afresh.
    ResetGraphics,
    /// Start a race in this mode, locked or not.
    Play(Choice),
    /// Go to a quick race, if the mode picks its own track.
    LeaveMode,
    /// Point the camera at the car with this index.
    Watch(usize),
    /// Put the first player on the road here.
    DriveFrom(Vec3),
}

pub struct PanelContext<'a> {
    pub ui: &'a Ui,
    pub project: &'a mut Project,
    pub lineup: &'a mut Lineup,
    pub keyboard: &'a Keyboard,
    /// The race on screen.
    pub race: &'a Race,
    /// A replay has none.
    pub drivers: Option<&'a Drivers>,
    pub toasts: &'a mut Toasts,
    /// The index of the car that the camera is on.
    pub watched: usize,
    /// The mode of the race.
    pub choice: &'a Choice,
    /// In a championship, the series' id and the round's index.
    pub round: Option<(&'a str, usize)>,
    pub requests: Vec<Request>,
}

impl<'a> PanelContext<'a> {
    /// Gives a seat the vehicle that the settings name. A lesson has its own, so it is left.
    pub fn follow_settings_vehicle(&mut self, seat: usize) {
        self.lineup.player_vehicles[seat] = None;
        if matches!(self.choice, Choice::Lesson(_)) {
            self.requests.push(Request::LeaveMode);
        }
    }

    pub fn is_replay(&self) -> bool {
        self.drivers.is_none()
    }

    pub fn setup(&self) -> &'a Setup {
        self.race.setup()
    }

    /// Shows the wanted fields of the struct at `pointer` in a file, and applies any change to them.
    pub fn inspect(
        &mut self,
        file: &FileId,
        pointer: &str,
        fields: &[Field],
        search: &str,
        wanted: impl Fn(&str) -> bool,
    ) {
        let store = &self.project.store;
        let Some(mut part) = store.get(file).and_then(|whole| whole.pointer(pointer)).cloned() else { return };
        // Rows are matched by their place in the list, which means nothing once its length has changed.
        let list_length = |whole: &Value| whole.pointer(pointer.rsplit_once('/')?.0)?.as_array().map(Vec::len);
        let saved = store
            .saved(file)
            .filter(|saved| list_length(saved) == store.get(file).and_then(|whole| list_length(whole)));
        let saved = saved.and_then(|saved| saved.pointer(pointer)).unwrap_or(&Value::Null);
        let ids = |folder: &str| self.project.ids(folder).into_iter().map(String::from).collect();
        // imgui reads past the end of an empty id.
        let _id = self.ui.push_id(format!("#{pointer}"));
        let changed = Inspector { ui: self.ui, search, ids: &ids }.fields(
            fields.iter().filter(|field| wanted(field.key)),
            &mut part,
            saved,
        );
        if let Some((label, whole)) = changed.zip(store.get(file)) {
            let mut whole = Value::clone(whole);
            if let Some(slot) = whole.pointer_mut(pointer) {
                *slot = part.take();
            }
            self.project.store.set(&format!("change {label}"), file, &whole);
        }
    }

    /// A button with a tooltip.
    pub fn button(&self, label: &str, help: &str) -> bool {
        let is_clicked = self.ui.button(label);
        if self.ui.is_item_hovered() && !self.ui.io().nav_visible {
            self.ui.tooltip_text(help);
        }
        is_clicked
    }

    pub fn heading(&self, text: &str) {
        self.ui.spacing();
        self.ui.text_colored(hairpin_engine::ui::ACCENT, text);
        self.ui.separator();
    }

    /// Wrapped text in a colour.
    pub fn note(&self, colour: [f32; 4], text: &str) {
        let _colour = self.ui.push_style_color(imgui::StyleColor::Text, colour);
        hairpin_engine::ui::want_glyphs(text);
        self.ui.text_wrapped(text);
    }

    pub fn save(&mut self) -> bool {
        let count = self.project.store.unsaved().count();
        let errors = self.project.store.save();
        errors.iter().for_each(|error| self.toasts.warn(error));
        if errors.is_empty() {
            self.toasts.say(match count {
                0 => "Nothing to save.".into(),
                1 => "Saved 1 file.".into(),
                _ => format!("Saved {count} files."),
            });
        }
        errors.is_empty()
    }
}

/// A bar and a cancel button for a running job. Returns whether the job is running.
pub fn show_progress<T: Send + 'static>(ui: &Ui, job: &mut crate::job::Job<T>) -> bool {
    let Some((done, total)) = job.progress().map(crate::job::JobStatus::steps) else { return false };
    if ui.button("Cancel") {
        *job = Default::default();
    }
    ui.same_line();
    imgui::ProgressBar::new(done as f32 / total.max(1) as f32).size([-1.0, 0.0]).build(ui);
    true
}
