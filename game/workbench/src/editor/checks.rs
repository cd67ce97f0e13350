//! A track's problems, and where AI cars come to grief on it.

use glam::Vec3;
use hairpin_engine::ui::{DANGER, GOOD};

use super::Editor;
use super::marks::draw_mark;
use crate::PanelContext;
use crate::basis::Basis;
use crate::context::show_progress;
use crate::debug_draw::DebugDraw;
use hairpin_content::job::{Job, JobStatus};
use hairpin_content::project::Lineup;
use hairpin_race::sim::race::Event;
use hairpin_race::sim::{Session, Setup};
use hairpin_view::hud::style::{CORAL, DIM, faded};

const TEST_LAPS: u32 = 2;

struct Findings {
    crashes: Vec<(Vec3, String)>,
    unfinished: usize,
    laps: u32,
    track_id: String,
    basis: Basis,
}

#[derive(Default)]
pub struct AiTest {
    job: Job<Findings>,
    findings: Option<Findings>,
}

impl AiTest {
    pub fn follow(&mut self, context: &PanelContext) {
        self.findings =
            self.job.poll().or(self.findings.take()).filter(|test| test.track_id == context.setup().track_id);
    }

    /// Returns whether a test was started.
    fn show(&mut self, context: &PanelContext) -> bool {
        let is_started = !show_progress(context.ui, &mut self.job)
            && context.button("Test with AI", "Races eight cars in the background, and marks where they crash");
        let lineup = || Lineup { players: 0, ai: Some(8), laps: Some(TEST_LAPS), ..context.lineup.clone() };
        if is_started && let Ok(setup) = context.project.setup_with_fallbacks(&lineup(), Some(context.setup())) {
            let vehicles = setup.roster.iter().map(|car| &car.vehicle_id);
            let basis = Basis::of(context.project, std::slice::from_ref(&setup), vehicles);
            self.job = Job::start(move |progress| test(setup, basis, progress));
            self.findings = None;
        }
        if let Some(Findings { crashes, unfinished, laps, basis, .. }) = &self.findings {
            basis.warn(context);
            let colour = if crashes.is_empty() && *unfinished == 0 { GOOD } else { DANGER };
            let (count, run) = (crashes.len(), if *laps == 1 { "one run".into() } else { format!("{laps} laps") });
            context.note(
                colour,
                &format!("In {run}: {count} crashes, marked ×, and {unfinished} cars that did not finish."),
            );
        }
        is_started
    }

    pub fn draw(&self, context: &PanelContext, draw: &DebugDraw) {
        let Some(Findings { crashes, basis, .. }) = &self.findings else { return };
        let colour = faded(if basis.is_stale(context.project) { DIM } else { CORAL }, 0.7);
        for (at, what) in crashes.iter().filter_map(|(position, what)| Some((draw.visible(*position)?, what))) {
            draw_mark(context, draw, at, colour, "×", what);
        }
    }
}

impl Editor {
    /// One line over the tools, since a selection's details may push the whole list out of sight.
    pub(super) fn show_first_problem(&mut self, context: &PanelContext) {
        let ui = context.ui;
        let Some(first) = self.problems().first() else { return ui.text_colored(GOOD, "The track is sound.") };
        let (position, text) = (first.position, format!("1 of {}: {}", self.problems().len(), first.message));
        if ui.small_button("Show##first") {
            self.orbit.look_at(position);
        }
        ui.same_line();
        ui.text_colored(DANGER, &text);
        if ui.is_item_hovered() {
            ui.tooltip_text(text);
        }
    }

    pub(super) fn show_problems(&mut self, context: &mut PanelContext) {
        let (ui, track) = (context.ui, &context.setup().track);
        context.heading(&format!(
            "{:.0} m {}",
            track.lap_length,
            if track.is_stage() { "to the finish" } else { "round" }
        ));
        let mut picked = None;
        for (index, problem) in self.problems().iter().enumerate().take(12) {
            if ui.small_button(format!("Show##{index}")) {
                picked = Some(problem.position);
            }
            ui.same_line();
            context.note(DANGER, &format!("At {}: {}.", problem.subject, problem.message));
        }
        if self.problems().is_empty() {
            context.note(GOOD, "No problems.");
        }
        self.is_active |= self.ai_test.show(context);
        if let Some(position) = picked {
            self.is_active = true;
            self.framed = context.setup().track_id.clone();
            self.orbit.look_at(position);
        }
    }
}

fn test(setup: Setup, basis: Basis, progress: &JobStatus) -> Findings {
    let laps = setup.laps;
    progress.expect(setup.roster.len() * laps as usize);
    let (mut session, mut crashes) = (Session::new(setup), Vec::new());
    while !session.is_done() && !progress.is_cancelled() {
        session.step(&[]);
        let crash = |car: usize, what: &str| {
            let car = &session.race.cars()[car];
            format!(
                "{}, in the {}, {what} here on lap {}.",
                car.entrant.name,
                car.entrant.vehicle_id,
                car.progress.laps_done() + 1
            )
        };
        for event in session.race.events() {
            match *event {
                Event::WallHit { car, position } => crashes.push((position, crash(car, "hit the wall"))),
                Event::Reset { car, from, .. } => crashes.push((from.position, crash(car, "had to be put back"))),
                Event::Lap { .. } => progress.advance(),
                _ => {}
            }
        }
    }
    let report = session.report();
    Findings {
        crashes,
        unfinished: report.cars.iter().filter(|car| !car.finished).count(),
        laps,
        track_id: report.track,
        basis,
    }
}
