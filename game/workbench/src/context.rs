//! What every panel works with.

use std::path::PathBuf;

use glam::Vec3;
use hairpin_engine::input::Keyboard;
use hairpin_engine::tuning::{Field, FileId, Kind, Tunable};
use hairpin_engine::ui::{DANGER, GOOD, Inspector, Listed};
use imgui::Ui;
use serde_json::Value;

use hairpin_content::library::Library;
use hairpin_content::modes::version::tuning;
use hairpin_content::modes::{Choice, Loop, ModeSession, Picks, Stretch};
use hairpin_content::project::{Lineup, Project, VEHICLES, vehicle_file};
use hairpin_lab::{Bound, Proposal};
use hairpin_race::sim::ai::Drivers;
use hairpin_race::sim::race::Race;
use hairpin_race::sim::{Setup, Vehicle};
use hairpin_view::Toasts;
use hairpin_view::hud::Units;

/// What the workbench asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Open the workbench, on a race of the players'.
    Open,
    Restart,
    Quit,
    /// Quit, once any unsaved work has been asked about.
    AskToQuit,
    PickFile,
    /// Go to this tick of the race or the replay.
    GoTo(u64),
    /// Loop the first player over a stretch, or stop.
    Loop(Option<Stretch>),
    /// Leave the rivals out of the loop's passes, or have them in.
    LoopAlone(bool),
    /// Start the loop's pass again.
    RestartPass,
    /// Play a replay from just before a tick, with the workbench open on one car.
    WatchMoment {
        replay: PathBuf,
        tick: u64,
        car: usize,
    },
    /// Watch a replay, import a circuit, or unpack a pack.
    OpenFile(PathBuf),
    /// Open the graphics device afresh.
    ResetGraphics,
    /// Start a race in this mode, locked or not.
    Play(Choice),
    /// Start the career's event with this key, open or not.
    PlayEvent(String),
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
    /// The players' race, if that is what is on screen.
    pub session: Option<&'a ModeSession>,
    pub library: &'a Library,
    pub units: Units,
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
        self.lineup.seating.vehicles[seat] = None;
        if self.choice.kind.picks == Picks::Lesson {
            self.requests.push(Request::LeaveMode);
        }
    }

    pub fn looping(&self) -> Option<&'a Loop> {
        self.session?.looping()
    }

    /// What to call a tuning: a vehicle as it is saved, or as it is being edited, or else an earlier edit.
    pub fn tuning_name(&self, vehicle: &Vehicle) -> String {
        let (project, ids) = (&self.project, self.project.ids(VEHICLES));
        let value = vehicle.to_value();
        let is_saved = |id: &&&str| project.store.saved(&vehicle_file(id)).is_some_and(|saved| **saved == value);
        let is_edited = |id: &&&str| project.vehicle(id).is_ok_and(|(_, edited)| **edited == *vehicle);
        match (ids.iter().find(is_saved), ids.iter().find(is_edited)) {
            (Some(id), _) => format!("{id} as saved"),
            (None, Some(id)) => format!("{id} as edited"),
            (None, None) => format!("tuning {}", &tuning(vehicle, &project.settings().for_race())[..4]),
        }
    }

    pub fn is_replay(&self) -> bool {
        self.drivers.is_none()
    }

    /// Whether the race on screen is one that is being hosted on the network.
    pub fn is_hosted(&self) -> bool {
        !self.is_replay() && self.session.is_none()
    }

    pub fn setup(&self) -> &'a Setup {
        self.race.setup()
    }

    /// The id of the file to show of a folder: the one that was picked if it is still there, or else the first.
    pub fn shown_of(&self, folder: &str, picked: &str) -> String {
        let ids = self.project.ids(folder);
        ids.iter().find(|id| **id == picked).or(ids.first()).map_or("none", |id| id).into()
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
        self.inspect_together(file, &[pointer.into()], fields, search, wanted);
    }

    /// As [`inspect`](Self::inspect), for structs of one kind. The first is shown, and a change is made to them all.
    pub fn inspect_together(
        &mut self,
        file: &FileId,
        pointers: &[String],
        fields: &[Field],
        search: &str,
        wanted: impl Fn(&str) -> bool,
    ) {
        let Some(pointer) = pointers.first() else { return };
        let store = &self.project.store;
        let Some(mut part) = store.get(file).and_then(|whole| whole.pointer(pointer)).cloned() else { return };
        // Rows are matched by their place in the list, which means nothing once its length has changed.
        let list_length = |whole: &Value| whole.pointer(pointer.rsplit_once('/')?.0)?.as_array().map(Vec::len);
        let saved = store
            .saved(file)
            .filter(|saved| list_length(saved) == store.get(file).and_then(|whole| list_length(whole)));
        let saved = saved.and_then(|saved| saved.pointer(pointer)).unwrap_or(&Value::Null);
        let ids = |folder: &str| self.project.names_in(folder);
        // imgui reads past the end of an empty id.
        let _id = self.ui.push_id(format!("#{pointer}"));
        let changed = Inspector { ui: self.ui, search, ids: &ids }.fields(
            fields.iter().filter(|field| wanted(field.key)),
            &mut part,
            saved,
        );
        let Some((label, whole)) = changed.zip(store.get(file)) else { return };
        let before = whole.pointer(pointer).unwrap_or(&Value::Null);
        let with_the_change = |pointer: &String| {
            let mut own = whole.pointer(pointer)?.clone();
            for field in fields.iter().filter(|field| part[field.key] != before[field.key]) {
                own[field.key] = part[field.key].clone();
            }
            // Anywhere else, a field that is gone was removed on purpose.
            if matches!(store.format(file).kind, Kind::Union(_)) {
                fill_in(&mut own, saved);
            }
            Some((pointer.clone(), own))
        };
        let parts: Vec<_> = pointers.iter().filter_map(with_the_change).collect();
        self.project.store.set_parts(&format!("change {label}"), file, &parts);
    }

    /// A list of the folder's models. Returns the one that was just picked.
    ///
    /// `none` is what no model is called, and `can_be_none` offers that too.
    pub fn choose_model(&self, current: &str, none: &str, can_be_none: bool) -> Option<String> {
        let _id = self.ui.push_id("model");
        self.choose_file(
            current,
            none,
            can_be_none,
            hairpin_content::project::MODELS,
            "Put glTF files in the folder models",
        )
    }

    /// A list of files, which is read only while it is open. `hint` is shown if there are none.
    pub fn choose_file(
        &self,
        current: &str,
        none: &str,
        can_be_none: bool,
        folder: &str,
        hint: &str,
    ) -> Option<String> {
        let shown = |name: &str| if name.is_empty() { none.to_owned() } else { name.to_owned() };
        self.ui.set_next_item_width(-1.0);
        let _list = self.ui.listed_combo("##files", shown(current))?;
        let names = self.project.names_in(folder);
        if names.is_empty() {
            self.ui.text_disabled(hint);
        }
        let mut picked = None;
        for name in can_be_none.then(String::new).into_iter().chain(names) {
            hairpin_engine::ui::want_glyphs(&name);
            if self.ui.listed(shown(&name), self.ui.selectable_config(shown(&name)).selected(name == current).build()) {
                picked = Some(name);
            }
        }
        picked
    }

    /// A button with a tooltip.
    pub fn button(&self, label: &str, help: &str) -> bool {
        let is_clicked = self.ui.listed_button(label);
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

/// A list of a vehicle's parameters by their labels. Returns the name that was just picked.
pub fn choose_parameter(ui: &Ui, current: &str, names: impl FnOnce() -> Vec<String>) -> Option<String> {
    let _open = ui.listed_combo("##parameter", Bound::label(current))?;
    let is_picked = |name: &String| {
        let label = Bound::label(name);
        ui.listed(&label, ui.selectable_config(&label).selected(name == current).build())
    };
    names().into_iter().filter(is_picked).last()
}

/// A bar and a cancel button for a running job. Returns whether the job is running.
pub fn show_progress<T: Send + 'static>(ui: &Ui, job: &mut hairpin_content::job::Job<T>) -> bool {
    let Some((done, total)) = job.progress().map(hairpin_content::job::JobStatus::steps) else { return false };
    if ui.listed_button("Cancel") {
        *job = Default::default();
    }
    ui.same_line();
    imgui::ProgressBar::new(done as f32 / total.max(1) as f32).size([-1.0, 0.0]).build(ui);
    true
}

/// A proposal, with buttons that accept and dismiss it. Returns whether there was one.
pub fn show_proposal(context: &mut PanelContext, offered: &mut Option<Proposal>) -> bool {
    let Some(proposal) = offered else { return false };
    let is_accepted = !proposal.changes.is_empty() && context.button("Accept", "As one edit, which can be undone");
    if is_accepted {
        proposal.apply(context.project);
    }
    if !proposal.changes.is_empty() {
        context.ui.same_line();
    }
    let is_dismissed = context.ui.listed_button("Dismiss");
    context.note(if proposal.reached { GOOD } else { DANGER }, &proposal.in_words(context.project));
    if is_accepted || is_dismissed {
        *offered = None;
    }
    true
}

/// Adds the fields that `value` lacks. So one that is changed back to its saved kind gets that kind's tuning again.
fn fill_in(value: &mut Value, saved: &Value) {
    let (Some(fields), Some(saved)) = (value.as_object_mut(), saved.as_object()) else { return };
    for (key, saved) in saved {
        fill_in(fields.entry(key).or_insert_with(|| saved.clone()), saved);
    }
}

#[test]
fn a_change_back_of_kind_gets_the_saved_fields() {
    let mut value = serde_json::json!({ "air_brake": { "drag": 1 } });
    fill_in(&mut value, &serde_json::json!({ "air_brake": { "drag": 2, "hold": 3 }, "engine": 4 }));
    assert_eq!(value, serde_json::json!({ "air_brake": { "drag": 1, "hold": 3 }, "engine": 4 }));
}
