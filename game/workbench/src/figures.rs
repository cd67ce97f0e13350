//! "What did that change do?": a vehicle measured in the background, beside its saved version.

use std::sync::Arc;

use hairpin_engine::tuning::Tunable;
use hairpin_engine::ui::{DANGER, GOOD, MUTED};
use imgui::TableFlags;

use super::PanelContext;
use hairpin_content::job::Job;
use hairpin_content::project::vehicle_file;
use hairpin_race::sim::measure::{self, Figures};
use hairpin_race::sim::{Setup, Vehicle};

#[derive(Clone, Copy)]
enum Measured {
    NotYet,
    /// The vehicle could not complete the test.
    Failed,
    Value(f32),
}

pub struct Reading {
    pub name: &'static str,
    value: Measured,
    unit: &'static str,
    decimals: usize,
    more_is_better: bool,
}

impl Reading {
    pub fn text(&self) -> String {
        match self.value {
            Measured::NotYet => "…".into(),
            Measured::Failed => "cannot".into(),
            Measured::Value(value) => format!("{value:.*} {}", self.decimals, self.unit),
        }
    }

    /// How much better it is than `old`; negative if it is worse.
    fn gain_over(&self, old: &Self) -> Option<f32> {
        let (Measured::Value(new), Measured::Value(old)) = (self.value, old.value) else { return None };
        Some(if self.more_is_better { new - old } else { old - new })
    }
}

/// Keeps the figures of one vehicle up to date. During a drag, it measures the latest values whenever it is free.
#[derive(Default)]
pub struct Measurer {
    job: Job<(Figures, Option<f32>)>,
    subject: Option<(Arc<Vehicle>, Setup)>,
    result: Option<(Figures, Option<f32>)>,
}

impl Measurer {
    /// The latest figures, which may be of slightly older values while [`Measurer::is_busy`].
    pub fn readings(&mut self, setup: &Setup, vehicle: &Arc<Vehicle>) -> [Reading; 8] {
        self.result = self.job.poll().or(self.result);
        let is_current = |(measured, on): &(Arc<Vehicle>, Setup)| {
            measured == vehicle && on.track == setup.track && on.settings == setup.settings
        };
        if !self.is_busy() && !self.subject.as_ref().is_some_and(is_current) {
            let (vehicle, setup) = self.subject.insert((Arc::clone(vehicle), setup.clone())).clone();
            self.job = Job::start(move |_| (Figures::of(&vehicle), measure::lap_time(&setup, vehicle)));
        }
        let reading = |name, unit, decimals, pick: fn(Figures, Option<f32>) -> Option<f32>| Reading {
            name,
            value: match self.result {
                Some((figures, lap)) => pick(figures, lap).map_or(Measured::Failed, Measured::Value),
                None => Measured::NotYet,
            },
            unit,
            decimals,
            more_is_better: !["s", "m"].contains(&unit),
        };
        [
            reading("0 to 100 km/h", "s", 2, |figures, _| figures.sprint),
            reading("Top speed", "km/h", 0, |figures, _| figures.top_speed.map(|speed| speed * 3.6)),
            reading("Braking from 100 km/h", "m", 1, |figures, _| figures.braking),
            reading("Turn radius at 108 km/h", "m", 1, |figures, _| figures.turn_radius),
            reading("With the air brake", "m", 1, |figures, _| figures.air_brake_radius),
            reading("AI lap of this track", "s", 2, |_, lap| lap),
            reading("Angle of a held slide", "deg", 0, |figures, _| figures.slide.map(|slide| slide.angle)),
            if vehicle.dynamics().has_tyres() {
                reading("Speed kept after 4 s of it", "%", 0, |figures, _| Some(figures.slide?.speed_kept * 100.0))
            } else {
                reading("Coasting from 100 km/h", "s", 1, |figures, _| figures.coasting)
            },
        ]
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}

#[derive(Default)]
pub struct FiguresPanel {
    edited: Measurer,
    saved: Measurer,
}

impl FiguresPanel {
    pub fn show(&mut self, context: &PanelContext, id: &str) {
        let (ui, Ok((_, vehicle))) = (context.ui, context.project.vehicle(id)) else { return };
        let saved = context.project.store.saved(&vehicle_file(id)).map(|value| Arc::new(Vehicle::from_value(value)));
        let before = saved.as_ref().map(|saved| self.saved.readings(context.setup(), saved));
        let measurer = if saved.as_ref() == Some(vehicle) { &mut self.saved } else { &mut self.edited };
        let now = measurer.readings(context.setup(), vehicle);
        let is_stale = measurer.is_busy();
        ui.text(id);
        if is_stale {
            ui.same_line();
            ui.text_disabled("measuring…");
        }
        for (index, reading) in now.iter().enumerate() {
            ui.separator();
            ui.text_colored(MUTED, reading.name);
            let Some(_table) = ui.begin_table_with_flags(reading.name, 2, TableFlags::SIZING_STRETCH_SAME) else {
                continue;
            };
            let saved = before.as_ref().map(|before| &before[index]).filter(|old| old.name == reading.name);
            let old = saved.filter(|old| old.text() != reading.text());
            let gain = old.and_then(|old| reading.gain_over(old));
            ui.table_next_column();
            ui.text_colored(gain.map_or([1.0; 4], |gain| if gain > 0.0 { GOOD } else { DANGER }), reading.text());
            ui.table_next_column();
            ui.text_disabled(old.map_or(if saved.is_some() { "as saved" } else { "not saved" }.into(), |old| {
                format!("was {}", old.text())
            }));
        }
    }
}
