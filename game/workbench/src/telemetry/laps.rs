//! The panel that lists a car's laps and passes, pins one, and says where the time goes against it.

use std::sync::Arc;

use hairpin_engine::ui::{DANGER, GOOD, Listed, MUTED};

use super::Telemetry;
use super::log::{Path, Run};
use crate::PanelContext;
use hairpin_race::sim::lap_clock;

/// A corner is compared only if both have driven this much of it.
const LEAST_SHARED_M: f32 = 15.0;

fn gain_colour(lost_s: f32) -> [f32; 4] {
    if lost_s > 0.005 {
        DANGER
    } else if lost_s < -0.005 {
        GOOD
    } else {
        MUTED
    }
}

impl Telemetry {
    pub(crate) fn is_pinned(&self, run: &Arc<Run>) -> bool {
        self.pinned.as_ref().is_some_and(|pinned| Arc::ptr_eq(pinned, run))
    }

    /// Pins a run, or unpins it if it is pinned.
    pub(crate) fn pin(&mut self, run: &Arc<Run>) {
        let was_pinned = self.pinned.take().is_some_and(|pinned| Arc::ptr_eq(&pinned, run));
        self.pinned = (!was_pinned).then(|| Arc::clone(run));
    }

    /// Pins the watched car's last lap or pass.
    pub fn pin_last(&mut self, context: &mut PanelContext) {
        match self.log(context).and_then(|log| log.runs.last()).cloned() {
            Some(run) => self.pin(&run),
            None => context.toasts.say("There is no lap or pass to pin yet."),
        }
    }

    pub fn show_laps(&mut self, context: &PanelContext) {
        let ui = context.ui;
        let mut runs = self.log(context).map(|log| log.runs.clone()).unwrap_or_default();
        let earlier = self.pinned.clone().filter(|pinned| !runs.iter().any(|run| Arc::ptr_eq(run, pinned)));
        runs.extend(earlier);
        if runs.is_empty() {
            return context.note(
                MUTED,
                "The watched car's laps, and its passes of a loop, are listed here. Pin one to race its ghost.",
            );
        }
        ui.columns(2, "laps", true);
        for (index, run) in runs.iter().enumerate().rev() {
            let _id = ui.push_id_usize(index);
            let mut is_pinned = self.is_pinned(run);
            if ui.listed_checkbox(format!("Pin   {}   {}", run.name, lap_clock(run.seconds)), &mut is_pinned) {
                self.pin(run);
            }
            ui.same_line();
            ui.text_disabled(context.tuning_name(&run.vehicle));
        }
        ui.next_column();
        self.show_corners(context);
        ui.columns(1, "laps", false);
    }

    fn show_corners(&self, context: &PanelContext) {
        let (ui, track) = (context.ui, &context.setup().track);
        let Some((pinned, comparison)) =
            self.pinned.as_ref().zip(self.comparison(context.race, context.watched, context.looping()))
        else {
            return context.note(MUTED, "Pin one, to see the time gained and lost in each corner. F9 pins the last.");
        };
        ui.text_disabled(format!("Against {}: the last time, and this time", pinned.name));
        let corners = track.corners();
        // A pass may run on into the next lap.
        for (number, corner, lap) in [0.0, track.lap_length]
            .into_iter()
            .flat_map(|lap| (1..).zip(&corners).map(move |(number, corner)| (number, corner, lap)))
        {
            let loss = |path: &Path| {
                let shared = path.shared_with(&comparison.pinned, [corner.from_m + lap, corner.to_m + lap]);
                path.loss_to(&comparison.pinned, shared.filter(|[from, to]| to - from > LEAST_SHARED_M)?)
            };
            let losses = [&comparison.last, &comparison.live].map(loss);
            if losses == [None; 2] {
                continue;
            }
            ui.text(format!("Corner {number}"));
            for (column, lost_s) in (1_u8..).zip(losses) {
                ui.same_line_with_pos(ui.current_font_size() * 5.5 * f32::from(column));
                let text = lost_s.map_or("-".into(), |lost_s| format!("{lost_s:+.2} s"));
                ui.text_colored(gain_colour(lost_s.unwrap_or(0.0)), text);
            }
        }
    }
}
