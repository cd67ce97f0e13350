//! The plots, against time or against distance.

use glam::{Vec2, vec2};
use hairpin_engine::ui::{ACCENT, GOOD, Graph, MUTED};
use imgui::{MouseButton, Ui};

use hairpin_race::sim::telemetry::{Channel, Sample};
use hairpin_view::hud::Units;

const COLOURS: [[f32; 4]; 4] = [ACCENT, [1.0, 0.82, 0.3, 1.0], [0.3, 0.8, 1.0, 1.0], GOOD];
const PINNED_COLOUR: [f32; 4] = [0.62, 0.91, 1.0, 1.0];
const ZOOM_PER_NOTCH: f32 = 0.8;

pub struct Plot {
    pub name: &'static str,
    lines: &'static [(Channel, &'static str)],
    /// The range that is always shown. It grows to fit.
    least: [f32; 2],
}

/// The plots for a vehicle with no tyres, whose corners and thrusters stand in for the wheels.
pub const PLOTS_WITHOUT_TYRES: [Plot; 7] = {
    let [speed, controls, slide, revs, _, load, travel] = PLOTS;
    [
        speed,
        controls,
        Plot { least: [-40.0, 40.0], ..slide },
        Plot { name: "Fans", ..revs },
        Plot { name: "Swivel", lines: &[(Channel::SlipFrontLeft, "°")], least: [-35.0, 35.0] },
        Plot { name: "Lift", ..load },
        Plot { name: "Cushion", ..travel },
    ]
};

pub const PLOTS: [Plot; 7] = {
    use Channel::*;
    [
        Plot { name: "Speed", lines: &[(Speed, "")], least: [0.0, 60.0] },
        Plot {
            name: "Controls",
            lines: &[(Brake, "brake"), (Steer, "steer"), (AirBrake, "air"), (Throttle, "throttle")],
            least: [-1.05, 1.05],
        },
        Plot { name: "Slide", lines: &[(Slide, "°")], least: [-20.0, 20.0] },
        Plot { name: "Revs", lines: &[(Rpm, "rpm")], least: [0.0, 8000.0] },
        Plot {
            name: "Slip",
            lines: &[(SlipFrontLeft, "° FL"), (SlipFrontRight, "FR"), (SlipRearLeft, "RL"), (SlipRearRight, "RR")],
            least: [-10.0, 10.0],
        },
        Plot {
            name: "Load",
            lines: &[(LoadFrontLeft, "N FL"), (LoadFrontRight, "FR"), (LoadRearLeft, "RL"), (LoadRearRight, "RR")],
            least: [0.0, 6000.0],
        },
        Plot {
            name: "Travel",
            lines: &[
                (TravelFrontLeft, "m FL"),
                (TravelFrontRight, "FR"),
                (TravelRearLeft, "RL"),
                (TravelRearRight, "RR"),
            ],
            least: [-0.06, 0.1],
        },
    ]
};

/// Samples, each with its place along the plots.
pub type Trace = Vec<(f32, Sample)>;

/// What the plots show in one frame.
pub struct Traces {
    pub range: [f32; 2],
    pub live: Trace,
    /// The last lap or pass, where the live one has not yet reached.
    pub last: Trace,
    pub pinned: Trace,
    pub cursor: Option<f32>,
    /// Where the race now is.
    pub now: f32,
    pub units: Units,
}

/// What the mouse did in a plot, at a place along it.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub at: f32,
    pub has_clicked: bool,
}

/// The part of their usual range that the plots show, as shares of it.
#[derive(Clone, Copy, PartialEq)]
pub struct Zoom([f32; 2]);

impl Default for Zoom {
    fn default() -> Self {
        Self([0.0, 1.0])
    }
}

impl Zoom {
    pub fn of(self, [from, to]: [f32; 2]) -> [f32; 2] {
        self.0.map(|share| from + (to - from) * share)
    }

    /// The wheel zooms about the mouse, and a right click shows the usual range. `least` is the lowest share.
    pub fn follow(&mut self, ui: &Ui, shown: [f32; 2], pointer: Pointer, least: f32) {
        let [from, to] = self.0;
        let pivot = from + (to - from) * (pointer.at - shown[0]) / (shown[1] - shown[0]);
        let scale = ZOOM_PER_NOTCH.powf(ui.io().mouse_wheel).max(0.01 / (to - from));
        self.0 = self.0.map(|end| (pivot + (end - pivot) * scale).clamp(least, 1.0));
        if ui.is_mouse_clicked(MouseButton::Right) {
            *self = Self::default();
        }
    }
}

impl Traces {
    fn pointer(&self, graph: &Graph) -> Option<Pointer> {
        graph.rule(self.now, [1.0, 1.0, 1.0, 0.25]);
        if let Some(cursor) = self.cursor {
            graph.rule(cursor, [1.0; 4]);
        }
        graph.is_hovered().then(|| Pointer { at: graph.pointer().x, has_clicked: graph.is_clicked() })
    }

    fn shown<'a>(&self, trace: &'a Trace) -> impl Iterator<Item = &'a (f32, Sample)> + use<'a> {
        let [from, to] = self.range;
        trace.iter().filter(move |(x, _)| (from..=to).contains(x))
    }

    pub fn plot(&self, ui: &Ui, plot: &Plot, size: Vec2) -> Option<Pointer> {
        let is_speed = plot.lines[0].0 == Channel::Speed;
        let scale = if is_speed { self.units.speed(1.0) } else { 1.0 };
        let samples = [&self.live, &self.last, &self.pinned].into_iter().flat_map(|trace| self.shown(trace));
        let values = samples.flat_map(|(_, sample)| plot.lines.iter().map(|(channel, _)| sample[*channel]));
        let [low, high] = values.fold(plot.least, |[low, high], value| [low.min(value), high.max(value)]);

        let under_cursor =
            self.cursor.and_then(|cursor| self.live.iter().chain(&self.last).find(|(x, _)| *x >= cursor));
        let label = |(channel, name): &(Channel, &str)| {
            let name = if is_speed { self.units.word() } else { name };
            let decimals = if high * scale > 50.0 { 0 } else { 2 };
            under_cursor
                .map_or(name.to_owned(), |(_, sample)| format!("{:.decimals$} {name}", sample[*channel] * scale))
        };
        let labels: Vec<_> = plot.lines.iter().map(label).collect();
        let mut legend = vec![(plot.name, MUTED)];
        legend.extend(labels.iter().map(String::as_str).zip(COLOURS));
        let has_one_line = plot.lines.len() == 1;
        if has_one_line && !self.pinned.is_empty() {
            legend.push(("pinned", PINNED_COLOUR));
        }

        let corners = [vec2(self.range[0], low * scale), vec2(self.range[1], high * scale)];
        let graph = Graph::with_legend(ui, plot.name, size, corners, 0.0, &legend);
        for ((channel, _), colour @ [r, g, b, _]) in plot.lines.iter().zip(COLOURS) {
            let line = |trace| self.shown(trace).map(|(x, sample)| vec2(*x, sample[*channel] * scale));
            graph.line(line(&self.pinned), if has_one_line { PINNED_COLOUR } else { [r, g, b, 0.3] }, 2.0);
            graph.line(line(&self.last), [r, g, b, 0.55], 1.0);
            graph.line(line(&self.live), colour, 1.0);
        }
        self.pointer(&graph)
    }

    /// The seconds lost to the pinned run, against distance.
    pub fn plot_gap(&self, ui: &Ui, gaps: [&[Vec2]; 2], size: Vec2) -> Option<Pointer> {
        let [from, to] = self.range;
        let shown = |gap: &[Vec2]| -> Vec<Vec2> {
            gap.iter().copied().filter(|point| (from..=to).contains(&point.x)).collect()
        };
        let [live, last] = gaps.map(shown);
        let most = live.iter().chain(&last).fold(0.1_f32, |most, point| most.max(point.y.abs())) * 1.1;
        let legend = [("Seconds lost to the pinned", MUTED)];
        let graph = Graph::with_legend(ui, "gap", size, [vec2(from, -most), vec2(to, most)], 0.0, &legend);
        graph.line(last, [1.0, 1.0, 1.0, 0.45], 1.0);
        graph.line(live, [1.0; 4], 1.5);
        self.pointer(&graph)
    }
}
