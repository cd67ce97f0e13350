//! Scrolling plots of any car, and its last lap over its best.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::path::PathBuf;

use glam::{Vec2, vec2};
use hairpin_engine::tuning::write_atomically;
use hairpin_engine::ui::{ACCENT, GOOD, Graph, MUTED, choose};

use super::{PanelContext, Request};
use crate::project::user_folder;
use crate::sim::lap_clock;
use crate::sim::race::{Event, Race};
use crate::sim::telemetry::{Channel, SAMPLE_RATE, Sample, TraceWriter};

/// Samples kept for all cars together: ten minutes of eight.
const KEPT_SAMPLES: usize = 8 * 600 * SAMPLE_RATE as usize;
const SHOWN_S: f32 = 10.0;
const COLOURS: [[f32; 4]; 4] = [ACCENT, [1.0, 0.82, 0.3, 1.0], [0.3, 0.8, 1.0, 1.0], GOOD];

struct Plot {
    name: &'static str,
    lines: &'static [(Channel, &'static str)],
    /// The range that is always shown. It grows to fit.
    least: [f32; 2],
}

const PLOTS: [Plot; 7] = {
    use Channel::*;
    [
        Plot { name: "Speed", lines: &[(Speed, "m/s")], least: [0.0, 60.0] },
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

/// A lap's time, and its speed against distance.
type Lap = (f32, Vec<Vec2>);

#[derive(Default)]
struct Log {
    samples: VecDeque<Sample>,
    lap: Vec<Vec2>,
    last: Option<Lap>,
    best: Option<Lap>,
}

pub struct Telemetry {
    logs: BTreeMap<u32, Log>,
    /// One for each plot, and one for the laps.
    shown: [bool; PLOTS.len() + 1],
}

impl Default for Telemetry {
    fn default() -> Self {
        Self { logs: BTreeMap::new(), shown: std::array::from_fn(|plot| plot < 3) }
    }
}

impl Telemetry {
    pub fn clear(&mut self) {
        self.logs.clear();
    }

    /// Call after every tick.
    pub fn observe(&mut self, race: &Race) {
        for event in race.events() {
            if let Event::Lap { car, time, is_best } = *event {
                let log = self.logs.entry(race.cars()[car].id).or_default();
                log.last = Some((time, std::mem::take(&mut log.lap)));
                log.best = if is_best { log.last.clone() } else { log.best.take() };
            }
        }
        if !Sample::is_due(race) {
            return;
        }
        if self.logs.len() > race.cars().len() {
            self.logs.retain(|id, _| race.cars().iter().any(|car| car.id == *id));
        }
        for car in race.cars() {
            let log = self.logs.entry(car.id).or_default();
            let sample = Sample::of(race, car);
            log.samples.drain(..(log.samples.len() + 1).saturating_sub(KEPT_SAMPLES / race.cars().len().max(8)));
            log.samples.push_back(sample);
            let is_on_lap = sample[Channel::Lap] == car.progress.laps_done() as f32 + 1.0;
            if is_on_lap && log.lap.last().is_none_or(|last| sample[Channel::Distance] > last.x + 3.0) {
                log.lap.push(vec2(sample[Channel::Distance], sample[Channel::Speed]));
            }
        }
    }

    pub fn show(&mut self, context: &mut PanelContext) {
        let (ui, race) = (context.ui, context.race);
        let (car, names): (_, Vec<_>) =
            (&race.cars()[context.watched], race.cars().iter().map(|car| car.entrant.name.as_str()).collect());
        ui.set_next_item_width(ui.current_font_size() * 6.0);
        let picked = choose(ui, "##car", &car.entrant.name, &names);
        context
            .requests
            .extend(picked.and_then(|picked| names.iter().position(|name| *name == picked)).map(Request::Watch));
        for (name, is_shown) in PLOTS.iter().map(|plot| plot.name).chain(["Laps"]).zip(&mut self.shown) {
            ui.same_line();
            ui.checkbox(name, is_shown);
        }
        ui.same_line();
        let Some(log) = self.logs.get(&car.id) else { return ui.new_line() };
        if context.button("Export CSV", "Write this car's readings, as pitwall simulate --trace does") {
            match export(&car.entrant.name, log) {
                Ok(path) => context.toasts.say(format!("Wrote {}", path.display())),
                Err(error) => context
                    .toasts
                    .warn(format!("The telemetry was not written to {}: {error}", user_folder().display())),
            }
        }

        let count = self.shown.iter().filter(|is_shown| **is_shown).count().max(1) as f32;
        let size = Vec2::from(ui.content_region_avail()) / vec2(count, 1.0) - vec2(6.0, 2.0);
        let recent = || log.samples.iter().rev().take((SHOWN_S * SAMPLE_RATE as f32) as usize);
        let now = log.samples.back().map_or(0.0, |sample| sample[Channel::Time]);
        for (plot, _) in PLOTS.iter().zip(self.shown).filter(|(_, is_shown)| *is_shown) {
            let values = plot.lines.iter().flat_map(|(channel, _)| recent().map(|sample| sample[*channel]));
            let [low, high] = values.fold(plot.least, |[low, high], value| [low.min(value), high.max(value)]);
            let graph = Graph::new(ui, plot.name, size, [vec2(-SHOWN_S, low), vec2(0.0, high)], 0.0);
            for ((channel, _), colour) in plot.lines.iter().zip(COLOURS) {
                graph.line(recent().map(|sample| vec2(sample[Channel::Time] - now, sample[*channel])), colour, 1.0);
            }
            graph.legend(
                &[(plot.name, MUTED)]
                    .into_iter()
                    .chain(plot.lines.iter().map(|(_, name)| *name).zip(COLOURS))
                    .collect::<Vec<_>>(),
            );
            ui.same_line();
        }
        if self.shown[PLOTS.len()] {
            let laps = [("best", &log.best, GOOD), ("last", &log.last, ACCENT)];
            let fastest = laps
                .iter()
                .flat_map(|(_, lap, _)| lap.iter().flat_map(|(_, line)| line))
                .fold(60.0, |top, point| point.y.max(top));
            let graph =
                Graph::new(ui, "laps", size, [Vec2::ZERO, vec2(race.setup().track.length, fastest * 1.15)], 0.0);
            graph.line(log.lap.iter().copied(), [1.0, 1.0, 1.0, 0.35], 1.0);
            let labels = laps.map(|(name, lap, colour)| {
                if let Some((_, line)) = lap {
                    graph.line(line.iter().copied(), colour, 1.0);
                }
                format!("{name} {}", lap.as_ref().map_or("-".into(), |(time, _)| lap_clock(*time)))
            });
            graph.legend(&[("m/s by metre", MUTED), (&labels[0], GOOD), (&labels[1], ACCENT)]);
        }
        ui.new_line();
    }
}

fn export(name: &str, log: &Log) -> io::Result<PathBuf> {
    let mut bytes = Vec::new();
    let mut trace = TraceWriter::new(&mut bytes)?;
    log.samples.iter().try_for_each(|sample| trace.write(name, sample))?;
    trace.finish()?;
    let path = (1..)
        .map(|number| user_folder().join(format!("telemetry/trace-{number}.csv")))
        .find(|path| !path.exists())
        .unwrap_or_default();
    write_atomically(&path, &bytes).map(|()| path)
}
