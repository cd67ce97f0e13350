//! The panel that searches for the limit in the background, and its findings' marks on the road.

use std::sync::Arc;

use hairpin_engine::ui::{DANGER, GOOD, Listed, MUTED};
use imgui::MouseButton;

use super::basis::Basis;
use super::context::show_progress;
use super::debug_draw::DebugDraw;
use super::editor::draw_mark;
use super::telemetry::{Run, Telemetry};
use super::{PanelContext, Request};
use hairpin_content::job::Job;
use hairpin_content::limit::Take;
use hairpin_lab::limit::{Limit, LimitError};
use hairpin_view::hud::style::{CORAL, DIM};

/// A search, with its lap as one that can be pinned.
type Found = (Limit, Option<Arc<Run>>);

#[derive(Default)]
pub struct LimitPanel {
    job: Job<Option<Result<Found, LimitError>>>,
    /// What the running search, or the result, was measured with.
    basis: Basis,
    found: Option<Found>,
    /// Each drive that has been saved to be watched, by its number. The lap is 0.
    replays: Vec<(usize, std::path::PathBuf)>,
}

impl LimitPanel {
    fn start(&mut self, context: &PanelContext) {
        let (setup, novice) = (context.setup().clone(), context.project.settings().people.novice.clone());
        let entrant = setup.roster[context.watched].clone();
        *self = Self {
            basis: Basis::of(context.project, std::slice::from_ref(&setup), [&entrant.vehicle_id]),
            ..Self::default()
        };
        self.job = Job::start_on_spare_cores(move |progress| {
            let budget = Limit::usual_budget(&setup, &entrant.vehicle);
            let result = Limit::search(&setup, (&entrant.vehicle_id, &entrant.vehicle), &novice, budget, progress)?;
            Some(result.map(|limit| {
                let run = Run::last_lap_of(&limit.take, "The limit");
                (limit, run)
            }))
        });
    }

    /// Takes in what has finished, whether or not the panel is in front.
    pub fn poll(&mut self, context: &mut PanelContext) {
        match self.job.poll().flatten() {
            Some(Ok(found)) => self.found = Some(found),
            Some(Err(error)) => context.toasts.warn(error),
            None => {}
        }
    }

    /// Plays the lap, which is number 0, or a finding. It is saved among the player's replays the first time.
    fn watch(&mut self, context: &mut PanelContext, number: usize) {
        let Some((limit, _)) = &self.found else { return };
        let take: &Take = number.checked_sub(1).map_or(&limit.take, |index| &limit.findings[index].take);
        let known = self.replays.iter().find(|(saved, path)| *saved == number && path.exists());
        let saved = match known {
            Some((_, path)) => Ok(path.clone()),
            None => context.library.add(&mut take.record(), &format!("{} limit", limit.track)),
        };
        match saved {
            Ok(replay) => {
                self.replays.push((number, replay.clone()));
                context.requests.push(Request::WatchMoment { replay, tick: take.from_tick, car: 0 });
            }
            Err(error) => context.toasts.warn(error),
        }
    }

    pub fn show(&mut self, context: &mut PanelContext, telemetry: &mut Telemetry) {
        let ui = context.ui;
        if show_progress(ui, &mut self.job) {
            return;
        }
        if context.button("Find the limit", "Search for the watched car's quickest lap, and for what pays unfairly") {
            self.start(context);
        }
        let Some((limit, run)) = &self.found else {
            return context
                .note(MUTED, "It also looks for cuts, walls and kicks that pay, routes that always win, and traps.");
        };
        ui.same_line();
        let mut picked = context.button("Watch the lap", "Save it among your replays, and play it").then_some(0);
        if let Some(run) = run.as_ref().filter(|run| run.track_id == context.setup().track_id) {
            ui.same_line();
            if ui.listed_checkbox("Pin its ghost", &mut telemetry.is_pinned(run)) {
                telemetry.pin(run);
            }
        }
        self.basis.warn(context);
        context.note([1.0; 4], &limit.headline());
        let gaps: Vec<_> =
            limit.corners.iter().map(|corner| format!("{}: {:.2} s", corner.number, corner.gap_s)).collect();
        context.note(MUTED, &format!("What skill 1 loses in each corner:   {}", gaps.join("   ")));
        for (number, finding) in (1..).zip(&limit.findings) {
            if ui.listed_button(format!("Watch {number}")) {
                picked = Some(number);
            }
            ui.same_line();
            context.note(DANGER, &format!("{finding}."));
        }
        if let Some(remark) = limit.remark() {
            context.note(if limit.probed_fraction < 1.0 { MUTED } else { GOOD }, &remark);
        }
        if let Some(number) = picked {
            self.watch(context, number);
        }
    }

    /// The findings, in the editor. A click on one plays it.
    pub fn draw_on_road(&mut self, context: &mut PanelContext, draw: &DebugDraw) {
        let Some((limit, _)) = self.found.as_ref().filter(|(limit, _)| limit.track == context.setup().track_id) else {
            return;
        };
        let colour = if self.basis.is_stale(context.project) { DIM } else { CORAL };
        let mut picked = None;
        for (number, finding) in (1_usize..).zip(&limit.findings) {
            let Some(at) = draw.visible(finding.position_m) else { continue };
            let is_hovered =
                draw_mark(context, draw, at, colour, &number.to_string(), &format!("{finding}. Click to watch."));
            if is_hovered && !context.ui.io().want_capture_mouse && context.ui.is_mouse_clicked(MouseButton::Left) {
                picked = Some(number);
            }
        }
        if let Some(number) = picked {
            self.watch(context, number);
        }
    }
}
