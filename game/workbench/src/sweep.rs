//! "What does this slider do?": one parameter over its range, and those that matter most.

use std::sync::Arc;

use glam::{Vec2, vec2};
use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{ACCENT, GOOD, Graph, Listed, MUTED, UNSAVED};

use super::PanelContext;
use super::basis::Basis;
use super::context::{choose_parameter, show_progress};
use hairpin_content::job::Job;
use hairpin_content::project::vehicle_file;
use hairpin_lab::{Bound, Influence, SweepPoint, influences, sweep};
use hairpin_race::sim::Vehicle;

const INFLUENCES_SHOWN: usize = 12;

/// A name, a unit, and how it is read. A figure with no unit is a speed.
type Figure = (&'static str, &'static str, fn(&SweepPoint) -> Option<f32>);

const FIGURES: [Figure; 8] = [
    ("AI lap", "s", |point| point.lap_s),
    ("0 to 100 km/h", "s", |point| point.figures.sprint),
    ("Top speed", "", |point| point.figures.top_speed),
    ("Braking", "m", |point| point.figures.braking),
    ("Turn radius", "m", |point| point.figures.turn_radius),
    ("On the air brake", "m", |point| point.figures.air_brake_radius),
    ("Slide", "°", |point| Some(point.figures.slide?.angle)),
    ("Speed kept", "%", |point| Some(100.0 * point.figures.slide?.speed_kept)),
];

/// A result, with the vehicle and the track that it is of, and the files that it was measured with.
struct Measured<T> {
    vehicle: String,
    track: String,
    basis: Basis,
    result: T,
}

type Sweep = Measured<(Bound, Vec<SweepPoint>)>;

pub struct SweepPanel {
    parameter: String,
    is_whole_range: bool,
    sweeping: Job<Option<Sweep>>,
    swept: Option<Sweep>,
    ranking: Job<Option<Measured<Vec<Influence>>>>,
    ranked: Option<Measured<Vec<Influence>>>,
}

impl Default for SweepPanel {
    fn default() -> Self {
        Self {
            parameter: "air_brake.side_force_mps2".into(),
            is_whole_range: true,
            sweeping: Job::default(),
            swept: None,
            ranking: Job::default(),
            ranked: None,
        }
    }
}

impl SweepPanel {
    pub fn show(&mut self, context: &mut PanelContext, id: &str) {
        let ui = context.ui;
        let Ok(vehicle) = context.project.vehicle(id).map(|(_, vehicle)| Arc::clone(vehicle)) else { return };
        self.swept = self.sweeping.poll().flatten().or(self.swept.take()).filter(|swept| swept.is_of(id, context));
        self.ranked = self.ranking.poll().flatten().or(self.ranked.take()).filter(|ranked| ranked.is_of(id, context));
        if !Bound::names_for(vehicle.kind).contains(&self.parameter) {
            self.parameter = Self::default().parameter;
        }
        let mut is_asked = false;
        ui.child_window("choices").size([ui.current_font_size() * 17.0, 0.0]).build(|| {
            ui.set_next_item_width(-1.0);
            if let Some(name) = choose_parameter(ui, &self.parameter, || Bound::names_for(vehicle.kind)) {
                self.parameter = name;
                is_asked = true;
            }
            if !show_progress(ui, &mut self.sweeping) {
                is_asked |= context.button(&format!("Sweep the {id}###sweep"), "Measure it at nine values");
                ui.same_line();
                is_asked |= ui.listed_checkbox("Whole range", &mut self.is_whole_range);
            }
            is_asked |= self.show_influences(context, id, &vehicle);
        });
        let bound = if self.is_whole_range { Bound::whole(&self.parameter) } else { Bound::new(&self.parameter, None) };
        if is_asked && let Some(bound) = bound.ok() {
            let (setup, vehicle, measured) = (context.setup().clone(), Arc::clone(&vehicle), blank(context, id));
            self.sweeping = Job::start(move |progress| {
                let points = sweep(&setup, &vehicle, &bound, progress)?;
                Some(measured.with((bound, points)))
            });
        }
        ui.same_line();
        ui.child_window("plots").build(|| self.show_plots(context, id, &vehicle));
    }

    /// Returns whether one was picked to sweep.
    fn show_influences(&mut self, context: &PanelContext, id: &str, vehicle: &Arc<Vehicle>) -> bool {
        let (ui, _id) = (context.ui, context.ui.push_id("influences"));
        if !show_progress(ui, &mut self.ranking)
            && context.button("What matters most here?", "Try a tenth more and less of each parameter")
        {
            let (setup, vehicle, measured) = (context.setup().clone(), Arc::clone(vehicle), blank(context, id));
            self.ranking =
                Job::start_on_spare_cores(move |progress| Some(measured.with(influences(&setup, &vehicle, progress)?)));
        }
        let Some(Measured { basis, result, .. }) = &self.ranked else { return false };
        basis.warn(context);
        ui.text_disabled("A tenth more adds to the lap:");
        let mut is_picked = false;
        for Influence { parameter, seconds } in result.iter().take(INFLUENCES_SHOWN) {
            if ui.listed_selectable(format!("{seconds:+.2} s  {}", Bound::label(parameter))) {
                self.parameter.clone_from(parameter);
                is_picked = true;
            }
        }
        is_picked
    }

    fn show_plots(&self, context: &mut PanelContext, id: &str, vehicle: &Vehicle) {
        let ui = context.ui;
        let Some(Measured { basis, result: (bound, points), .. }) = &self.swept else {
            return context.note(MUTED, "Pick a parameter, to see what it does to the lap and to each figure. The gold line is its present value, and a click on a plot sets it.");
        };
        basis.warn(context);
        let line = |(_, unit, of): &Figure| -> Vec<Vec2> {
            let scale = if unit.is_empty() { context.units.speed(1.0) } else { 1.0 };
            points.iter().filter_map(|point| Some(vec2(point.value, of(point)? * scale))).collect()
        };
        let span = |line: &[Vec2]| {
            line.iter().fold([f32::MAX, f32::MIN], |[low, high], point| [low.min(point.y), high.max(point.y)])
        };
        let moves = |line: &[Vec2]| !line.is_empty() && span(line)[1] - span(line)[0] > 0.005 * span(line)[1].abs();
        let mut plots: Vec<_> = FIGURES.iter().map(|figure| (figure, line(figure))).collect();
        plots.retain(|((name, ..), line)| moves(line) || (*name == FIGURES[0].0 && !line.is_empty()));
        if plots.is_empty() {
            return context.note(MUTED, "It changes none of the figures.");
        }
        let room = Vec2::from(ui.content_region_avail());
        let across = plots.len().min((room.x / ui.current_font_size() / 8.0).max(1.0) as usize);
        for (index, ((name, unit, _), line)) in plots.iter().enumerate() {
            if index % across != 0 {
                ui.same_line();
            }
            let [low, high] = span(line);
            let margin = 0.1 * (high - low) + 0.002 * high.abs();
            let range = [vec2(points[0].value, low - margin), vec2(points[points.len() - 1].value, high + margin)];
            let legend = [(*name, MUTED), (if unit.is_empty() { context.units.word() } else { unit }, MUTED)];
            let graph = Graph::with_legend(ui, name, vec2(room.x / across as f32 - 8.0, room.y), range, 0.0, &legend);
            let colour = if index == 0 { ACCENT } else { GOOD };
            graph.line(line.iter().copied(), colour, 2.0);
            graph.handles(&line.iter().map(|point| (*point, colour)).collect::<Vec<_>>(), &mut None);
            graph.rule(bound.value_in(vehicle), UNSAVED);
            if graph.is_clicked() {
                let tuned = bound.set(vehicle, graph.pointer().x);
                context.project.store.set("take a value from the sweep", &vehicle_file(id), &tuned.to_value());
            }
        }
    }
}

fn blank(context: &PanelContext, id: &str) -> Measured<()> {
    let vehicle = id.to_owned();
    Measured {
        basis: Basis::of(context.project, std::slice::from_ref(context.setup()), [&vehicle]),
        vehicle,
        track: context.setup().track_id.clone(),
        result: (),
    }
}

impl<T> Measured<T> {
    fn is_of(&self, vehicle: &str, context: &PanelContext) -> bool {
        self.vehicle == vehicle && self.track == context.setup().track_id
    }
}

impl Measured<()> {
    fn with<T>(self, result: T) -> Measured<T> {
        Measured { vehicle: self.vehicle, track: self.track, basis: self.basis, result }
    }
}
