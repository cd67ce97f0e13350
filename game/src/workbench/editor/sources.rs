//! New tracks from the generator and from files.

use std::path::Path;

use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{DANGER, MUTED};
use imgui::TreeNodeFlags;

use crate::project::{TRACKS, track_file};
use crate::sim::track::Layout;
use crate::trackgen::{self, ImportOptions};
use crate::workbench::{PanelContext, Request, race};

pub struct Sources {
    seed: i32,
    difficulty: f32,
    path: String,
    scale: f32,
    /// 0 takes the file's.
    width: f32,
    refusal: String,
    was_dropped: bool,
}

impl Default for Sources {
    fn default() -> Self {
        Self {
            seed: 1,
            difficulty: 0.5,
            path: String::new(),
            scale: 1.0,
            width: 0.0,
            refusal: String::new(),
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

    pub fn show(&mut self, context: &mut PanelContext) {
        let (ui, was_dropped) = (context.ui, std::mem::take(&mut self.was_dropped));
        if ui.collapsing_header("Generate", TreeNodeFlags::empty()) {
            ui.input_int("Seed", &mut self.seed).build();
            ui.slider_config("Difficulty", 0.0, 1.0).display_format("%.2f").build(&mut self.difficulty);
            if ui.button("Generate a track") {
                adopt(
                    context,
                    &format!("generated {}", self.seed),
                    &trackgen::generate(self.seed.unsigned_abs().into(), self.difficulty),
                );
                self.seed = self.seed.wrapping_add(1);
            }
        }
        let mut is_asked = was_dropped;
        if ui.collapsing_header("Import", TreeNodeFlags::empty()) {
            context.note(MUTED, "A centre line in CSV or GeoJSON. Pick it, type its path, or drop it on the window.");
            ui.input_text("File", &mut self.path).build();
            ui.input_float("Scale", &mut self.scale).build();
            ui.slider_config("Width", 0.0, 40.0)
                .display_format(if self.width < 5.0 { "as in the file" } else { "%.0f m" })
                .build(&mut self.width);
            is_asked |= ui.button("Import the file");
            ui.same_line();
            if ui.button("Pick a file…") {
                context.requests.push(Request::PickFile);
            }
            context.note(DANGER, &self.refusal);
        }
        if is_asked {
            let path = Path::new(self.path.trim().trim_matches('"'));
            let options = ImportOptions {
                scale: self.scale.clamp(1e-4, 1e4),
                width: Some(self.width).filter(|width| *width >= 5.0),
            };
            let imported = trackgen::import(path, options)
                .map(|layout| adopt(context, &path.file_stem().unwrap_or_default().to_string_lossy(), &layout));
            self.refusal = imported.err().map_or(String::new(), |error| error.to_string());
            if was_dropped && !self.refusal.is_empty() {
                context.toasts.warn(&self.refusal);
            }
        }
    }
}
