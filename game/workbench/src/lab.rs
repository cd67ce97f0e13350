//! The playtest lab in the workbench. It runs in the background, on the unsaved values.

use glam::{Vec2, vec2};
use hairpin_engine::ui::{DANGER, GOOD, Graph, Listed, MUTED, choose};

use super::PanelContext;
use super::basis::Basis;
use super::context::{choose_parameter, show_progress, show_proposal};
use super::skill::GROUP_COLOURS;
use hairpin_content::job::{Job, JobStatus};
use hairpin_content::project::{Lineup, TRACKS, VEHICLES};
use hairpin_lab::{
    Bound, Plan, Proposal, SkillGoal, Summary, VehicleGoal, VehicleTable, balance_skill, balance_vehicles,
};
use hairpin_race::sim::person::{Input, Model, Preset};

/// In the list of parameters, this leaves the choice to the search.
const PICKED: &str = "what matters most";

enum Finding {
    /// Why there are no figures.
    Refusal(String),
    /// With who stood in for the player.
    Races(Summary, String),
    Vehicles(VehicleTable),
    Proposal(Proposal),
}

pub struct Lab {
    job: Job<Option<Finding>>,
    /// What the running job, or the proposal, was measured with.
    basis: Basis,
    summary: Option<(Summary, String, Basis)>,
    vehicles: Option<(VehicleTable, Basis)>,
    proposal: Option<Proposal>,
    /// What the Balance panel is limited to.
    only_vehicle: Option<String>,
    only_track: Option<String>,
    races: i32,
    /// `None` is the AI, of `skill`.
    person: Option<Preset>,
    input: Input,
    skill: f32,
    aims_for_wins: bool,
    wins_percent: i32,
    places: [i32; 2],
    has_all_drivers: bool,
    parameter: String,
    /// With none, it goes from half to double.
    bounds: Option<[f32; 2]>,
    margin_percent: f32,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            job: Job::default(),
            basis: Basis::default(),
            only_vehicle: None,
            only_track: None,
            summary: None,
            vehicles: None,
            proposal: None,
            races: 12,
            person: Some(Preset::Average),
            input: Input::Stick,
            skill: 0.5,
            aims_for_wins: false,
            wins_percent: 25,
            places: [3, 5],
            has_all_drivers: false,
            parameter: PICKED.into(),
            bounds: None,
            margin_percent: 1.0,
        }
    }
}

impl Lab {
    fn start(
        &mut self,
        context: &mut PanelContext,
        is_of_vehicles: bool,
        work: impl FnOnce(&Plan, &JobStatus) -> Option<Finding> + Send + 'static,
    ) {
        let tracks = match &self.only_track {
            _ if !is_of_vehicles => {
                let name = context.lineup.track.as_ref().unwrap_or(&context.setup().track_id);
                vec![if context.lineup.reverse { context.project.reversed_name(name) } else { name.clone() }]
            }
            Some(track) => vec![track.clone()],
            None => context.project.ids(TRACKS).into_iter().map(String::from).collect(),
        };
        match Plan::new(
            context.project,
            &Lineup { seed: 0, ..context.lineup.clone() },
            &tracks,
            self.races as usize,
            [self.skill; 2],
        ) {
            Err(error) => context.toasts.warn(error),
            Ok(mut plan) => {
                plan.person = self.person.map(|preset| Model { preset, input: self.input });
                // Only its classmates have a bearing on one vehicle.
                if let Some(Ok((_, only))) = self.only_vehicle.as_ref().map(|id| context.project.vehicle(id)) {
                    plan.vehicles.retain(|(_, other)| other.division() == only.division());
                }
                let racing = plan.setups[0].roster.iter().map(|car| &car.vehicle_id);
                let used: Vec<_> =
                    if is_of_vehicles { plan.vehicles.iter().map(|(id, _)| id).collect() } else { racing.collect() };
                self.basis = Basis::of(context.project, &plan.setups, used);
                self.job = Job::start_on_spare_cores(move |progress| work(&plan, progress));
            }
        }
    }

    /// Takes in what has finished, and shows the progress or any proposal. Returns whether it is free to start.
    fn show_status(&mut self, context: &mut PanelContext) -> bool {
        match self.job.poll().flatten() {
            Some(Finding::Races(summary, stand_in)) => self.summary = Some((summary, stand_in, self.basis.clone())),
            Some(Finding::Refusal(reason)) => {
                self.summary = None;
                context.toasts.warn(format!("{reason}."));
            }
            Some(Finding::Vehicles(table)) => self.vehicles = Some((table, self.basis.clone())),
            Some(Finding::Proposal(proposal)) => self.proposal = Some(proposal),
            None => {}
        }
        if self.proposal.is_some() {
            self.basis.warn(context);
        }
        !show_proposal(context, &mut self.proposal) && !show_progress(context.ui, &mut self.job)
    }

    fn choose_stand_in(&mut self, ui: &imgui::Ui, width: f32) {
        const AI: &str = "the AI";
        let options: Vec<_> = Preset::WORDS.iter().copied().chain([AI]).collect();
        ui.set_next_item_width(width);
        if let Some(word) = choose(ui, "##person", self.person.map_or(AI, Preset::word), &options) {
            self.person = word.parse().ok();
        }
        if ui.is_item_hovered() {
            ui.tooltip_text("Who stands in for the player: a model of a person, or the AI");
        }
        ui.same_line();
        ui.set_next_item_width(width);
        if self.person.is_none() {
            ui.slider_config("##skill", 0.0, 1.0)
                .display_format("of skill %.2f")
                .flags(imgui::SliderFlags::ALWAYS_CLAMP)
                .build(&mut self.skill);
        } else if let Some(word) = choose(ui, "##input", self.input.word(), Input::WORDS) {
            self.input = word.parse().unwrap_or(self.input);
        }
    }

    /// The playtest and the skill search, which go with the skill graph.
    pub fn show_races(&mut self, context: &mut PanelContext) {
        let (ui, cars) = (context.ui, context.setup().roster.len() as i32);
        if let Some((summary, stand_in, basis)) = &self.summary {
            basis.warn(context);
            let size = vec2(ui.content_region_avail()[0], ui.current_font_size() * 8.0);
            let laps = summary.positions[3].len() as f32 - 1.0;
            let last = summary.finishes.len() as f32;
            let legend = [("position against lap", MUTED), ("player", [1.0; 4])];
            let graph =
                Graph::with_legend(ui, "positions", size, [vec2(0.0, last + 0.5), vec2(laps, 0.5)], 1.0, &legend);
            for (positions, colour) in summary.positions.iter().zip(GROUP_COLOURS.into_iter().chain([[1.0; 4]])) {
                graph.line(
                    positions.iter().enumerate().map(|(lap, place)| Vec2::new(lap as f32, place.mean)),
                    colour,
                    2.0,
                );
            }

            context.note(MUTED, &format!("{} races with {stand_in}.", summary.races));
            for (name, key) in [
                ("Place", "player_position"),
                ("Wins", "win_fraction"),
                ("Sandwiched", "sandwiched_fraction"),
                ("Close", "close_fraction"),
            ] {
                ui.text_wrapped(format!("{name}: {}", summary.describe(key)));
            }
            summary.routes.iter().for_each(|route| context.note([1.0; 4], &route.to_string()));
        }
        if !self.show_status(context) {
            return;
        }
        let width = (ui.content_region_avail()[0] - 6.0) / 2.0;
        let slider = |format: &str, range: [i32; 2], value: &mut i32| {
            ui.set_next_item_width(width);
            ui.slider_config(format!("##{format}"), range[0], range[1])
                .display_format(format)
                .flags(imgui::SliderFlags::ALWAYS_CLAMP)
                .build(value);
        };
        self.choose_stand_in(ui, width);
        slider("%d races", [2, 100], &mut self.races);
        ui.same_line();
        ui.listed_checkbox("Aim for wins", &mut self.aims_for_wins);
        if self.aims_for_wins {
            slider("wins %d%% of races", [0, 100], &mut self.wins_percent);
        } else {
            slider("from place %d", [1, cars], &mut self.places[0]);
            ui.same_line();
            slider("to place %d", [1, cars], &mut self.places[1]);
        }
        if context.button("Playtest", "Race a stand-in player against this field, on this track") {
            self.start(context, false, |plan, progress| {
                if let Some(fault) = plan.stand_in_fault(progress) {
                    return Some(Finding::Refusal(fault));
                }
                progress.expect(plan.races);
                Some(Finding::Races(Summary::of(&plan.run(progress)?.outcomes), plan.stand_in()))
            });
        }
        ui.same_line();
        if context
            .button("Balance the groups", "Search for curves that give this player a close fight and these results")
        {
            let goal = SkillGoal {
                places: [self.places[0].min(self.places[1]), self.places[0].max(self.places[1])]
                    .map(|place| place as usize),
                close: 0.6,
                wins: self.aims_for_wins.then_some(self.wins_percent as f32 / 100.0),
            };
            self.start(context, false, move |plan, progress| {
                balance_skill(plan, goal, progress).map(Finding::Proposal)
            });
        }
    }

    /// Lap times of every vehicle on every track, and the search that evens them out.
    pub fn show_vehicles(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        if self.show_status(context) {
            limit(context, "every vehicle", VEHICLES, &mut self.only_vehicle);
            limit(context, "every track", TRACKS, &mut self.only_track);
            if context.button("Time the laps", "A flying lap by each of these vehicles, of each of these tracks") {
                let (only, has_all_drivers) = (self.only_vehicle.clone(), self.has_all_drivers);
                self.start(context, true, move |plan, progress| {
                    let mut vehicles = plan.vehicles.clone();
                    vehicles.retain(|(id, _)| only.as_ref().is_none_or(|only| only == id));
                    progress.expect(plan.setups.len() * vehicles.len());
                    let table = VehicleTable::of(&plan.setups, &vehicles, plan.seed, progress)?;
                    let table = if has_all_drivers {
                        table.with_all_drivers(plan.proving(progress), &vehicles)?
                    } else {
                        table
                    };
                    Some(Finding::Vehicles(table))
                });
            }
            ui.same_line();
            ui.listed_checkbox(
                "also by the average model and the limit, which takes longer",
                &mut self.has_all_drivers,
            );
            let field = |width: f32| {
                ui.same_line();
                ui.set_next_item_width(ui.current_font_size() * width);
            };
            ui.set_next_item_width(ui.current_font_size() * 12.0);
            if let Some(name) = choose_parameter(ui, &self.parameter, || [vec![PICKED.into()], Bound::names()].concat())
            {
                self.parameter = name;
                self.bounds = None;
            }
            if let Ok(bound) = Bound::new(&self.parameter, None) {
                ui.same_line();
                if ui.listed_checkbox("from half to double", &mut self.bounds.is_none()) {
                    let present = bound.value_in(&context.setup().roster[0].vehicle);
                    self.bounds = self.bounds.is_none().then_some([0.5 * present, 2.0 * present]);
                }
            }
            if let Some(bounds) = &mut self.bounds {
                field(7.0);
                ui.input_float2("##bounds", bounds).display_format("%g").build();
                if ui.is_item_hovered() {
                    ui.tooltip_text("Its lowest and highest value");
                }
            }
            field(6.0);
            ui.slider_config("##margin", 0.2, 5.0)
                .display_format("within %.1f%%")
                .flags(imgui::SliderFlags::ALWAYS_CLAMP)
                .build(&mut self.margin_percent);
            ui.same_line();
            if context.button("Balance the vehicles", "Search this parameter, so that each class laps alike") {
                let named = (self.parameter != PICKED).then(|| Bound::new(&self.parameter, self.bounds));
                match named.transpose() {
                    Err(error) => context.toasts.warn(error),
                    Ok(bound) => {
                        let goal = VehicleGoal {
                            bounds: bound.into_iter().collect(),
                            only: self.only_vehicle.iter().cloned().collect(),
                            margin: self.margin_percent / 100.0,
                        };
                        self.start(context, true, move |plan, progress| {
                            balance_vehicles(plan, &goal, progress).map(Finding::Proposal)
                        });
                    }
                }
            }
        }
        let Some((table @ VehicleTable { tracks, vehicles, .. }, basis)) = &self.vehicles else { return };
        basis.warn(context);
        for row in vehicles.iter().filter(|_| table.has_all_drivers) {
            context.note(
                [1.0; 4],
                &format!("{}: {:+.1}% for the AI {}", row.vehicle, row.off_class_percent, table.other_gaps(row)),
            );
        }
        // imgui's tables have at most 64 columns.
        let shown = tracks.len().min(12);
        let Some(_table) = ui.begin_table_with_flags(
            "laps",
            shown + 2,
            imgui::TableFlags::ROW_BG | imgui::TableFlags::SIZING_STRETCH_PROP,
        ) else {
            return;
        };
        let cell = |colour, text: &str| {
            ui.table_next_column();
            ui.text_colored(colour, text);
        };
        ["vehicle", "against its class"]
            .into_iter()
            .chain(tracks[..shown].iter().map(String::as_str))
            .for_each(|title| cell(MUTED, title));
        for row in vehicles {
            cell([1.0; 4], &format!("{} ({})", row.vehicle, row.division()));
            let gap = if vehicles.len() > 1 { format!("{:+.1}%", row.off_class_percent) } else { "-".into() };
            cell(if row.flag.is_some() { DANGER } else { GOOD }, &format!("{gap} {}", row.flag.unwrap_or_default()));
            row.lap_times_s[..shown]
                .iter()
                .for_each(|lap| cell([1.0; 4], &lap.map_or("no lap".into(), |lap| format!("{lap:.2}"))));
        }
    }
}

/// A list that picks one of a folder's files, or all of them.
fn limit(context: &PanelContext, all: &str, folder: &str, only: &mut Option<String>) {
    let ids = context.project.ids(folder);
    only.take_if(|id| !ids.contains(&id.as_str()));
    let options: Vec<_> = [all].into_iter().chain(ids).collect();
    context.ui.set_next_item_width(context.ui.current_font_size() * 8.0);
    if let Some(picked) = choose(context.ui, &format!("##{folder}"), only.as_deref().unwrap_or(all), &options) {
        *only = (picked != all).then(|| picked.into());
    }
    context.ui.same_line();
}
