//! Plots of any car, against time, or against distance with a pinned lap or pass under them.

mod laps;
mod log;
mod plots;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use hairpin_engine::tuning::write_atomically;
use hairpin_engine::ui::{Listed, choose};
pub(crate) use log::Run;
use log::{Log, Path};
use plots::{PLOTS, PLOTS_WITHOUT_TYRES, Plot, Pointer, Traces, Zoom};

use super::{PanelContext, Request};
use hairpin_content::modes::Loop;
use hairpin_race::replay::poses::PosedCar;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::race::{Race, tick_at, time_of};
use hairpin_race::sim::telemetry::{Channel, Sample, TraceWriter};

const SHOWN_S: f32 = 10.0;
/// After a rewind, the plots show this much of what was to come.
const FUTURE_S: f32 = 3.0;
/// Against time, the plots zoom out to this many times their usual range.
const WIDEST_SCALE: f32 = 12.0;

/// The moment or the place that the mouse is pointing at, in a plot, on the timeline or on the road.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// `None` for a place that the car has not reached.
    pub time: Option<f32>,
    lap_distance_m: f32,
    pub position: Vec3,
}

impl Cursor {
    fn of(sample: &Sample) -> Self {
        Self {
            time: Some(sample[Channel::Time]),
            lap_distance_m: sample[Channel::Distance],
            position: Vec3::from([Channel::X, Channel::Y, Channel::Z].map(|axis| sample[axis])),
        }
    }
}

/// The present lap or pass, the last one and the pinned one, over one range of distances.
struct Comparison {
    range: [f32; 2],
    live: Path,
    last: Path,
    pinned: Path,
}

pub struct Telemetry {
    logs: BTreeMap<u32, Log>,
    pinned: Option<Arc<Run>>,
    shown: [bool; PLOTS.len()],
    is_by_distance: bool,
    /// Against time, and against distance.
    zooms: [Zoom; 2],
    /// The one that is drawn, and the one that is being pointed at in this frame.
    cursor: Option<Cursor>,
    next_cursor: Option<Cursor>,
}

impl Default for Telemetry {
    fn default() -> Self {
        Self {
            logs: BTreeMap::new(),
            pinned: None,
            shown: std::array::from_fn(|plot| plot < 3),
            is_by_distance: false,
            zooms: Default::default(),
            cursor: None,
            next_cursor: None,
        }
    }
}

impl Telemetry {
    /// A pinned run stays, for the next race on its track.
    pub fn clear(&mut self) {
        self.logs.clear();
    }

    /// Call after every tick.
    pub fn observe(&mut self, race: &Race, looping: Option<&Loop>) {
        self.pinned.take_if(|run| run.track_id != race.setup().track_id);
        if self.logs.len() > race.cars().len() {
            self.logs.retain(|id, _| race.cars().iter().any(|car| car.id == *id));
        }
        for (index, car) in race.cars().iter().enumerate() {
            let own_loop = if index == 0 { looping } else { None };
            self.logs.entry(car.id).or_default().observe(race, index, own_loop);
        }
    }

    fn log(&self, context: &PanelContext) -> Option<&Log> {
        self.logs.get(&context.race.cars()[context.watched].id)
    }

    /// When the watched car hit a wall or was put back.
    pub fn mishaps(&self, context: &PanelContext) -> &[f32] {
        self.log(context).map_or(&[], |log| &log.mishaps)
    }

    pub fn begin_frame(&mut self) {
        self.cursor = self.next_cursor.take();
    }

    pub fn cursor(&self) -> Option<Cursor> {
        self.cursor
    }

    pub fn point_at_time(&mut self, context: &PanelContext, time: f32) {
        self.next_cursor = self.log(context).and_then(|log| log.between(time, time + 1.0).next()).map(Cursor::of);
    }

    /// Points at the last time that the watched car passed a place, within a lap.
    pub fn point_at_place(&mut self, context: &PanelContext, lap_distance_m: f32) {
        let (track, now) = (&context.setup().track, context.race.time() as f32);
        let lap_m = track.lap_length;
        let passed = self.log(context).and_then(|log| {
            let here = log::metres(log.between(f32::MIN, now).next_back()?, lap_m);
            let there = here - (here - lap_distance_m).rem_euclid(lap_m);
            log.between(f32::MIN, now).rfind(|sample| log::metres(sample, lap_m) <= there)
        });
        let unreached = Cursor { time: None, lap_distance_m, position: track.at(track.start + lap_distance_m).centre };
        self.next_cursor = Some(passed.map_or(unreached, Cursor::of));
    }

    /// `None` on an open road, which has no lap.
    fn comparison(&self, race: &Race, car: usize, looping: Option<&Loop>) -> Option<Comparison> {
        let (track, progress) = (&race.setup().track, &race.cars()[car].progress);
        if track.is_endless() {
            return None;
        }
        let log = self.logs.get(&race.cars()[car].id)?;
        let own_loop = if car == 0 { looping } else { None };
        let pass = own_loop.and_then(|looping| Some((looping.start_tick()?, looping.stretch())));
        let (start, range) = match pass {
            Some((tick, stretch)) => (time_of(tick), [stretch.from_m, stretch.from_m + stretch.length_m]),
            None => (progress.lap_start(progress.laps_done()).unwrap_or(0.0), [0.0, track.lap_length]),
        };
        let live = log.path(start as f32, race.time() as f32, track.lap_length);
        let placed = |run: Option<&Arc<Run>>| run.map(|run| run.path.onto(range, track.lap_length)).unwrap_or_default();
        Some(Comparison {
            range,
            live: live.onto([range[0], range[0] + live.range().map_or(0.0, |[from, to]| to - from)], track.lap_length),
            last: placed(log.runs.last()),
            pinned: placed(self.pinned.as_ref()),
        })
    }

    /// The pinned run's car, as it was `ago` seconds before the last tick. It sets off level with the watched car.
    pub fn ghost(
        &self,
        race: &Race,
        car: usize,
        looping: Option<&Loop>,
        ago: f32,
    ) -> Option<(&Arc<Vehicle>, PosedCar)> {
        let run = self.pinned.as_ref()?;
        let Comparison { live, pinned, .. } = self.comparison(race, car, looping)?;
        let [level, _] = live.shared_with(&pinned, [f32::MIN, f32::MAX])?;
        let since = race.time() as f32 - ago - live.time_at(level)?;
        Some((&run.vehicle, run.ghost.at(pinned.time_at(level)? + since)?))
    }

    pub fn show(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        self.show_switches(context);
        let is_by_distance = self.is_by_distance || self.pinned.is_some();
        let comparison =
            is_by_distance.then(|| self.comparison(context.race, context.watched, context.looping())).flatten();
        let Some(traces) = self.traces(context, comparison.as_ref()) else { return };
        let has_gap = comparison.is_some() && self.pinned.is_some();
        let count = self.shown.iter().filter(|is_shown| **is_shown).count() + usize::from(has_gap);
        let size = Vec2::from(ui.content_region_avail()) / vec2(count.max(1) as f32, 1.0) - vec2(6.0, 2.0);
        let mut pointer = None;
        for (plot, _) in plots_for(context).iter().zip(self.shown).filter(|(_, is_shown)| *is_shown) {
            pointer = traces.plot(ui, plot, size).or(pointer);
            ui.same_line();
        }
        if has_gap && let Some(Comparison { live, last, pinned, .. }) = comparison.as_ref() {
            pointer = traces.plot_gap(ui, [&live.gap_to(pinned), &last.gap_to(pinned)], size).or(pointer);
        }
        if let Some(pointer) = pointer {
            self.follow_pointer(context, &traces, pointer, comparison.is_some());
        }
    }

    fn show_switches(&mut self, context: &mut PanelContext) {
        let (ui, race) = (context.ui, context.race);
        let names: Vec<_> = race.cars().iter().map(|car| car.entrant.name.as_str()).collect();
        ui.set_next_item_width(ui.current_font_size() * 6.0);
        let picked = choose(ui, "##car", names[context.watched], &names);
        context
            .requests
            .extend(picked.and_then(|picked| names.iter().position(|name| *name == picked)).map(Request::Watch));
        for (plot, is_shown) in plots_for(context).iter().zip(&mut self.shown) {
            ui.same_line();
            ui.listed_checkbox(plot.name, is_shown);
        }
        ui.same_line();
        let mut is_by_distance = self.is_by_distance || self.pinned.is_some();
        if ui.listed_checkbox("By metre", &mut is_by_distance) {
            self.is_by_distance = is_by_distance;
            self.pinned = None;
        }
        if ui.is_item_hovered() {
            ui.tooltip_text("In a plot, the wheel zooms, a right click zooms out, and a click goes to that moment.");
        }
        ui.same_line();
        if context.button("Export CSV", "Write this car's readings, as pitwall simulate --trace does")
            && let Some(log) = self.log(context)
        {
            let folder = context.project.user_folder();
            match export(names[context.watched], log, &folder) {
                Ok(path) => context.toasts.say(format!("Wrote {}", path.display())),
                Err(error) => {
                    context.toasts.warn(format!("The telemetry was not written to {}: {error}", folder.display()))
                }
            }
        }
    }

    fn traces(&self, context: &PanelContext, comparison: Option<&Comparison>) -> Option<Traces> {
        let (log, now, units) = (self.log(context)?, context.race.time() as f32, context.units);
        let Some(Comparison { range, live, last, pinned }) = comparison else {
            let end = log.samples.back()?[Channel::Time].clamp(now, now + FUTURE_S);
            let range @ [from, to] = self.zooms[0].of([end - SHOWN_S, end]);
            let stride = ((to - from) / SHOWN_S).max(1.0) as usize;
            let live = log
                .between(from, to)
                .rev()
                .step_by(stride)
                .rev()
                .map(|sample| (sample[Channel::Time], *sample))
                .collect();
            let cursor = self.cursor.and_then(|cursor| cursor.time);
            return Some(Traces { range, live, last: Vec::new(), pinned: Vec::new(), cursor, now, units });
        };
        let reached = live.range().map_or(range[0], |[_, to]| to);
        let lap_m = context.setup().track.lap_length;
        Some(Traces {
            range: self.zooms[1].of(*range),
            live: live.0.clone(),
            last: last.0.iter().filter(|(x, _)| *x > reached).copied().collect(),
            pinned: pinned.0.clone(),
            cursor: self.cursor.map(|cursor| range[0] + (cursor.lap_distance_m - range[0]).rem_euclid(lap_m)),
            now: reached,
            units,
        })
    }

    fn follow_pointer(&mut self, context: &mut PanelContext, traces: &Traces, pointer: Pointer, is_by_distance: bool) {
        let least = if is_by_distance { 0.0 } else { 1.0 - WIDEST_SCALE };
        self.zooms[usize::from(is_by_distance)].follow(context.ui, traces.range, pointer, least);
        if is_by_distance {
            self.point_at_place(context, pointer.at.rem_euclid(context.setup().track.lap_length));
        } else {
            self.point_at_time(context, pointer.at);
        }
        if pointer.has_clicked
            && let Some(time) = self.next_cursor.and_then(|cursor| cursor.time)
        {
            context.requests.push(Request::GoTo(tick_at(time.into())));
        }
    }
}

fn export(name: &str, log: &Log, folder: &std::path::Path) -> io::Result<PathBuf> {
    let mut bytes = Vec::new();
    let mut trace = TraceWriter::new(&mut bytes)?;
    log.samples.iter().try_for_each(|sample| trace.write(name, sample))?;
    trace.finish()?;
    let path = (1..)
        .map(|number| folder.join(format!("telemetry/trace-{number}.csv")))
        .find(|path| !path.exists())
        .unwrap_or_default();
    write_atomically(&path, &bytes).map(|()| path)
}

fn plots_for(context: &PanelContext) -> &'static [Plot] {
    let has_tyres = context.race.cars()[context.watched].entrant.vehicle.dynamics().has_tyres();
    if has_tyres { &PLOTS } else { &PLOTS_WITHOUT_TYRES }
}
