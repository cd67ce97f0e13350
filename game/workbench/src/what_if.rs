//! The part of the Review panel that asks whether the present edits would have saved the players.

use std::sync::Arc;

use hairpin_engine::ui::{DANGER, GOOD, Listed, MUTED, plain_label};

use super::basis::Basis;
use super::context::show_progress;
use super::debug_draw::DebugDraw;
use super::{PanelContext, Request};
use hairpin_content::job::Job;
use hairpin_lab::review::Review;
use hairpin_lab::what_if::{Case, Present, Verdict, WhatIf, keep_moments};
use hairpin_race::replay::poses::PosedCar;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::race::Race;
use hairpin_view::hud::style::{CORAL, MINT, faded};

const MOST_LISTED: usize = 100;

#[derive(Default)]
pub struct WhatIfPanel {
    job: Job<Option<WhatIf>>,
    basis: Basis,
    answer: Option<WhatIf>,
    /// The one whose replay was last opened from here.
    watched: Option<Case>,
}

impl WhatIfPanel {
    pub fn start(&mut self, context: &mut PanelContext, review: &Review) {
        let (review, present) = (review.clone(), Present::of(context.project, review, None));
        present.missing.iter().for_each(|error| context.toasts.warn(error));
        let setups: Vec<_> = review.groups.iter().map(|group| group.setup.clone()).collect();
        self.basis = Basis::of(context.project, &setups, review.groups.iter().map(|group| &group.vehicle));
        self.answer = None;
        self.job = Job::start_on_spare_cores(move |progress| WhatIf::of(&review, &present, progress));
    }

    pub fn poll(&mut self) {
        self.answer = self.job.poll().flatten().or(self.answer.take());
    }

    /// Returns whether it has anything to show.
    pub fn show(&mut self, context: &mut PanelContext) -> bool {
        let ui = context.ui;
        if show_progress(ui, &mut self.job) {
            return true;
        }
        let Some(answer) = &self.answer else { return false };
        let is_closed = ui.listed_button("Back to the review");
        ui.same_line();
        if context.button("Keep as tests", "The crashes that are avoided. pitwall check then fails if one comes back") {
            match keep_moments(context.project.store.root(), answer.cases.iter().filter(|case| case.is_avoided())) {
                Ok(kept) => context.toasts.say(format!("Kept {} in the folder moments.", kept.len())),
                Err(error) => context.toasts.warn(error),
            }
        }
        self.basis.warn(context);
        let colour = match answer.total().verdict {
            Verdict::FewerCrashes => GOOD,
            Verdict::MoreCrashes => DANGER,
            Verdict::NoClearChange => [1.0; 4],
        };
        context.note(colour, &answer.conclusion());
        ui.columns(2, "what if", true);
        for (track, corner, tally) in answer.corners() {
            context.note([1.0; 4], &format!("{track}, corner {corner}: {tally}"));
        }
        answer.skipped.iter().for_each(|error| context.note(DANGER, &format!("Skipped: {error}")));
        ui.next_column();
        context.note(MUTED, "Click one to watch it, with a ghost that has the edits.");
        let listed = answer.cases.iter().filter(|case| case.came_back() || case.is_new());
        for (index, case) in listed.take(MOST_LISTED).enumerate() {
            let _id = ui.push_id_usize(index);
            let label =
                format!("{} at corner {}, {:.0} s: {}", case.player, case.corner, case.time_s(), case.outcome());
            if ui.listed_selectable(plain_label(&label)) {
                context.requests.push(Request::WatchMoment {
                    replay: case.replay.clone(),
                    tick: case.tick,
                    car: case.car,
                });
                self.watched = Some(case.clone());
            }
        }
        ui.columns(1, "what if", false);
        if is_closed {
            *self = Self::default();
        }
        true
    }

    /// The car with the edits, `ago` seconds before the last tick of its replay.
    pub fn ghost(&self, race: &Race, ago: f32) -> Option<(&Arc<Vehicle>, PosedCar)> {
        let case = self.watched.as_ref().filter(|case| case.is_in(race))?;
        Some((&case.vehicle, case.ghost.at(race.time() as f32 - ago)?))
    }

    /// Where each car goes with the edits, in the editor: green if it gets away, and red if it crashes.
    pub fn draw_on_road(&self, context: &PanelContext, draw: &DebugDraw) {
        let cases =
            self.answer.iter().flat_map(|answer| &answer.cases).filter(|case| case.came_back() || case.is_new());
        for case in cases.filter(|case| case.track == context.setup().track_id).take(MOST_LISTED) {
            let colour = faded(if case.crashes_with_edits { CORAL } else { MINT }, 0.8);
            case.paths[1].array_windows().for_each(|[from, to]| draw.line(*from, *to, 2.0, colour));
        }
    }
}
