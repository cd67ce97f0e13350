//! New tracks from the generator and from files.

use std::path::Path;

use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{DANGER, Listed, MUTED};
use imgui::{Condition, TreeNodeFlags};

use super::tracing::Tracing;
use crate::{PanelContext, Request, race};
use hairpin_content::job::Job;
use hairpin_content::project::{MODELS, TRACKS, track_file};
use hairpin_content::trackgen::{self, Import, ImportChoices, ModelImport};
use hairpin_race::sim::track::Layout;

pub struct Sources {
    seed: i32,
    difficulty: f32,
    path: String,
    scale: f32,
    /// 0 takes the file's.
    width: f32,
    /// 0 takes the file's.
    length: f32,
    has_stroke_width: bool,
    is_reversed: bool,
    is_stage: bool,
    job: Job<Import>,
    last: Option<Import>,
    was_dropped: bool,
    /// A file has been dropped that needs more said about it.
    should_open: bool,
}

impl Default for Sources {
    fn default() -> Self {
        Self {
            seed: 1,
            difficulty: 0.5,
            path: String::new(),
            scale: 1.0,
            width: 0.0,
            length: 0.0,
            has_stroke_width: false,
            is_reversed: false,
            is_stage: false,
            job: Job::default(),
            last: None,
            should_open: false,
            was_dropped: false,
        }
    }
}

/// Adds a track under a free name, and races on it.
pub fn adopt(context: &mut PanelContext, name: &str, layout: &Layout) {
    let id = context.project.free_name(TRACKS, name);
    race::pick_track(context, &id);
    context.project.store.set(&format!("create {id}"), &track_file(&id), &layout.to_value());
}

impl Sources {
    pub fn offer(&mut self, path: &Path) {
        self.path = path.display().to_string();
        self.was_dropped = true;
    }

    fn path(&self) -> &Path {
        Path::new(self.path.trim().trim_matches('"'))
    }

    fn start_import(&mut self, context: &PanelContext, loop_number: Option<usize>) {
        let choices = ImportChoices {
            scale: Some(self.scale.clamp(1e-4, 1e4)),
            length: Some(self.length).filter(|length| *length > 0.0),
            width: Some(self.width).filter(|width| *width >= 5.0),
            has_stroke_width: self.has_stroke_width,
            loop_number,
            is_reversed: self.is_reversed,
            is_stage: self.is_stage,
        };
        let path = self.path().to_owned();
        let (models, surfaces) = (context.project.store.root().join(MODELS), context.project.surface_names());
        self.job = Job::start(move |_| {
            if !trackgen::is_model(&path) {
                return trackgen::import(&path, &choices);
            }
            let import = ModelImport::new(&path, &models, &surfaces, &choices);
            let import = import.and_then(|import| import.copy_into(&models, false).map(|()| import));
            let notes = import.as_ref().map(|import| import.notes.clone()).unwrap_or_default();
            Import { layout: import.map(|import| import.track.layout), notes, loops: Vec::new(), source: None }
        });
    }

    fn finish_import(&mut self, context: &mut PanelContext) {
        let Some(import) = self.job.poll() else { return };
        match &import.layout {
            Ok(layout) => {
                let layout = Layout { theme_file: context.project.usual_theme(), ..layout.clone() };
                adopt(context, &self.path().file_stem().unwrap_or_default().to_string_lossy(), &layout);
            }
            Err(error) => context.toasts.warn(in_panel_words(&error.to_string()).lines().next().unwrap_or_default()),
        }
        self.last = Some(import);
        self.should_open = true;
    }

    fn show_import(&mut self, context: &mut PanelContext, tracing: &mut Tracing) {
        let ui = context.ui;
        context.note(
            MUTED,
            "CSV, GeoJSON, GPX, KML, a glTF model, or a map or a drawing in PNG, JPEG or SVG. Pick it, type its path, or drop it on the window.",
        );
        ui.input_text("File", &mut self.path).build();
        ui.listed("File", ());
        ui.input_float("Scale", &mut self.scale).build();
        let length_format = if self.length > 0.0 { "%.0f m" } else { "as in the file" };
        imgui::Drag::new("Length")
            .range(0.0, 100_000.0)
            .speed(10.0)
            .display_format(length_format)
            .build(ui, &mut self.length);
        let width_format = if self.width < 5.0 { "as in the file" } else { "%.0f m" };
        ui.slider_config("Width", 0.0, 40.0).display_format(width_format).build(&mut self.width);
        ui.listed_checkbox("Reverse", &mut self.is_reversed);
        ui.same_line();
        ui.listed_checkbox("Two ends", &mut self.is_stage);
        ui.listed_checkbox("Width from the stroke", &mut self.has_stroke_width);
        if ui.listed_button("Import the file") {
            self.start_import(context, None);
        }
        ui.same_line();
        if ui.listed_button("Pick a file…") {
            context.requests.push(Request::PickFile);
        }
        if context.button("Trace over it", "Lays the picture on the ground, to move the road's points over") {
            tracing.open(context, self.path());
        }
        let Some(import) = &self.last else { return };
        if let Some(source) = &import.source
            && context.button("See it over its source", "Lays what was read on the ground, lined up with the road")
        {
            tracing.lay(source.underlay());
        }
        // The list of loops is shown as buttons.
        let headline = |text: &str| in_panel_words(text.split(":\n  1: ").next().unwrap_or_default());
        if let Err(error) = &import.layout {
            context.note(DANGER, &headline(&error.to_string()));
        }
        import.notes.iter().for_each(|note| context.note(MUTED, &headline(note)));
        let mut picked = None;
        for (number, text) in (1..).zip(&import.loops) {
            picked = ui.small_button(format!("Loop {number}")).then_some(number).or(picked);
            ui.same_line();
            context.note(MUTED, text);
        }
        if picked.is_some() {
            self.start_import(context, picked);
        }
    }

    pub fn show(&mut self, context: &mut PanelContext, tracing: &mut Tracing) {
        let ui = context.ui;
        if std::mem::take(&mut self.was_dropped) {
            self.start_import(context, None);
        }
        self.finish_import(context);
        if ui.listed_header("Generate", TreeNodeFlags::empty()) {
            ui.input_int("Seed", &mut self.seed).build();
            ui.slider_config("Difficulty", 0.0, 1.0).display_format("%.2f").build(&mut self.difficulty);
            if ui.listed_button("Generate a track") {
                adopt(
                    context,
                    &format!("generated {}", self.seed),
                    &trackgen::generate(self.seed.unsigned_abs().into(), self.difficulty),
                );
                self.seed = self.seed.wrapping_add(1);
            }
        }
        let should_open = std::mem::take(&mut self.should_open);
        let when = if should_open { Condition::Always } else { Condition::Once };
        let is_open = ui
            .tree_node_config("Import")
            .framed(true)
            .tree_push_on_open(false)
            .opened(should_open, when)
            .push()
            .is_some();
        ui.listed("Import", ());
        if is_open {
            if should_open {
                ui.set_scroll_here_y_with_ratio(0.0);
            }
            self.show_import(context, tracing);
        }
    }
}

/// A message with each of `pitwall import`'s flags replaced by what this panel has for it.
fn in_panel_words(message: &str) -> String {
    let flags = [
        ("--length METRES", "set Length"),
        ("--width METRES", "Width"),
        ("--width", "Width"),
        ("add --stage", "tick Two ends"),
        ("--loop NUMBER", "a button below"),
        ("--loop", "a button below"),
        ("--scale", "Scale"),
        (", rename yours, or add --force", ", or rename yours"),
        ("--reverse", "Reverse"),
    ];
    flags.iter().fold(message.into(), |message, (flag, words)| message.replace(flag, words))
}
