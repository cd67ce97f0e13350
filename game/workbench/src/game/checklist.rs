//! The steps from a new game to one that a friend can play. Each is ticked when it has been done.

use hairpin_engine::tuning::FileError;
use hairpin_engine::ui::{DANGER, GOOD, Listed, MUTED};

use crate::PanelContext;
use crate::panel::Panel;

/// Far enough to have felt a change.
const TEST_DRIVE_M: f32 = 200.0;

#[derive(Default)]
pub struct Checklist {
    has_edited: bool,
    /// How far the watched car has gone since the first edit, and the race's time when that was last added to.
    driven_m: f32,
    counted_at: f64,
    has_saved: bool,
    /// What the last check found.
    faults: Option<Vec<FileError>>,
    pub has_exported: bool,
}

impl Checklist {
    pub fn follow(&mut self, context: &PanelContext) {
        let is_unsaved = context.project.store.unsaved().next().is_some();
        self.has_saved |= self.has_edited && !is_unsaved && context.project.store.undo_label().is_some();
        self.has_edited |= is_unsaved;
        let seconds =
            (context.race.time() - std::mem::replace(&mut self.counted_at, context.race.time())).clamp(0.0, 1.0);
        if self.has_edited {
            self.driven_m += context.race.cars()[context.watched].speed().abs() * seconds as f32;
        }
    }

    /// Returns the panel that a step has asked to turn to.
    pub fn show(&mut self, context: &mut PanelContext) -> Option<Panel> {
        let step = |context: &PanelContext, is_done: bool, text: &str| {
            context.note(
                if is_done { GOOD } else { [1.0; 4] },
                &format!("{} {text}", if is_done { "Done:" } else { "To do:" }),
            );
        };
        let (ui, mut panel) = (context.ui, None);
        let folder = std::path::absolute(context.project.store.root()).unwrap_or_default();
        context
            .note(MUTED, &format!("This game is in {}. Open another game, below, leads back to it.", folder.display()));
        step(context, self.has_edited, "Change something, such as the car's colour or its engine.");
        if ui.listed_button("Tune the car") {
            panel = Some(Panel::Vehicle);
        }
        ui.same_line();
        if ui.listed_button("Shape the track") {
            panel = Some(Panel::Track);
        }
        step(context, self.driven_m > TEST_DRIVE_M, "Drive, and feel it. The race runs while you work.");
        step(context, self.has_saved, "Save, with Ctrl+S.");
        step(context, self.faults.as_ref().is_some_and(Vec::is_empty), "Check the game for faults.");
        if ui.listed_button("Check it") {
            self.faults = Some(hairpin_content::check::check(context.project));
        }
        match self.faults.as_deref() {
            Some([]) => context.note(MUTED, "No faults were found."),
            faults => faults.unwrap_or_default().iter().for_each(|fault| context.note(DANGER, &fault.to_string())),
        }
        step(context, self.has_exported, "Export it, and send the zip to a friend.");
        panel.or(ui.listed_button("Go to the export").then_some(Panel::Game))
    }
}
