//! What a designer would not want, each with a drive that shows it.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use hairpin_race::sim::person::{Input, Limits, Person};
use hairpin_race::sim::race::Event;
use hairpin_race::sim::{Setup, Vehicle};
use serde::Serialize;

use super::LimitError;
use super::probes::{Probe, Shown};
use hairpin_content::limit::{self, AiLap, Crew, Hint, Nudge, Rig, STEP_TICKS, Take};

/// Findings of one kind that are nearer than this are the same.
const SAME_WITHIN_M: f32 = 40.0;
/// A route wins if it gains this much.
const ROUTE_GAIN_S: f32 = 0.5;
/// The novice takes a route, and the road beside it, this many times each.
const PASSAGES: u64 = 10;
/// A passage begins this many steps before the fork, in time to choose and to brake.
const APPROACH_STEPS: usize = 30;
/// A route that goes wrong this many more times than the main road has a price.
const RISKY_PASSAGES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Cut,
    Wall,
    Kick,
    Route,
    Trap,
}

impl FindingKind {
    pub fn word(self) -> &'static str {
        ["cut", "wall", "kick", "route", "trap"][self as usize]
    }
}

#[derive(Clone, Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub position_m: Vec3,
    pub lap_distance_m: f32,
    /// Against the quickest AI. A trap has none.
    pub gain_s: Option<f32>,
    /// The name of a route that always wins.
    pub route: Option<String>,
    #[serde(skip)]
    pub take: Take,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (gain_s, route) = (self.gain_s.unwrap_or(0.0), self.route.as_deref().unwrap_or_default());
        write!(f, "At {:.0} m, ", self.lap_distance_m)?;
        match self.kind {
            FindingKind::Cut => write!(f, "cutting across gains {gain_s:.1} s"),
            FindingKind::Wall => write!(f, "using the wall in place of the brakes gains {gain_s:.1} s"),
            FindingKind::Kick => write!(f, "swinging down the straight for kicks gains {gain_s:.1} s"),
            FindingKind::Route => {
                write!(f, "the route \"{route}\" always wins: it gains {gain_s:.1} s, and is no risk even to a novice")
            }
            FindingKind::Trap => write!(f, "a car that runs off the road gets stuck"),
        }
    }
}

/// What the probes and the routes of one track show, for one vehicle.
pub(super) struct Survey {
    /// For that vehicle alone.
    pub setup: Setup,
    /// By the quickest roads.
    pub ai: AiLap,
    /// In the order of the lap.
    pub findings: Vec<Finding>,
    pub hints: Vec<Hint>,
    pub probed_fraction: f32,
}

impl Survey {
    /// It uses all of the cores that it has, and starts no probe unless it `has_time`.
    pub fn of(
        setup: &Setup,
        (id, vehicle): (&str, &Arc<Vehicle>),
        novice: &Limits,
        has_time: impl Fn() -> bool + Sync,
    ) -> Result<Self, LimitError> {
        if setup.track.is_endless() {
            return Err(LimitError::Endless);
        }
        let (setup, threads) =
            (Setup { seed: setup.seed, ..limit::alone(setup, id, vehicle) }, rayon::current_num_threads());
        let no_lap = || LimitError::NoLap { track: setup.track_id.clone(), vehicle: id.into() };
        let laps = limit::laps_by_each_road(&setup).ok_or_else(no_lap)?;
        let by_routes = |crew: &mut Crew| {
            laps[1..].iter().filter_map(|lap| of_route(&setup, &laps[0], lap, novice, crew)).collect()
        };
        let of_routes =
            if laps.len() > 1 { Crew::hire(&setup, &laps[0].orders, threads, by_routes) } else { Vec::new() };

        let ai = limit::by_quickest_roads(&setup, laps);
        let (probes, results) = Crew::hire(&setup, &ai.orders, threads, |crew| {
            let probes = crew.map(&[()], |rig, ()| Probe::all(rig.race(), &ai)).remove(0);
            let results = crew.map(&probes, |rig, probe| {
                rig.restore(&ai.moments[probe.step].saved);
                has_time().then(|| probe.run(rig, &ai, |_| {}))
            });
            (probes, results)
        });
        let skipped = results.iter().filter(|result| result.is_none()).count();
        let shown = probes.iter().zip(results).filter_map(|(probe, result)| Some((probe, result??)));
        let (mut findings, hints) = confirmed(&setup, &ai, shown.collect());
        findings.extend(of_routes);
        findings.sort_by(|a, b| a.lap_distance_m.total_cmp(&b.lap_distance_m));
        Ok(Self { setup, ai, findings, hints, probed_fraction: 1.0 - skipped as f32 / probes.len().max(1) as f32 })
    }
}

fn lap_distance(setup: &Setup, position: Vec3) -> f32 {
    setup.track.lap_distance(setup.track.locate(position).distance)
}

/// The best of what some probes showed at each place, once it has come out the same in a drive from the grid.
fn confirmed(setup: &Setup, ai: &AiLap, mut shown: Vec<(&Probe, Shown)>) -> (Vec<Finding>, Vec<Hint>) {
    shown.sort_by(|a, b| b.1.gain_s.unwrap_or(0.0).total_cmp(&a.1.gain_s.unwrap_or(0.0)));
    let (mut findings, mut hints, mut spans) = (Vec::<Finding>::new(), Vec::new(), Vec::new());
    for (probe, seen) in shown {
        let span = if probe.kind == FindingKind::Trap { 0..0 } else { probe.step..probe.step + probe.nudges.len() };
        let is_known = |(known, theirs): (&Finding, &std::ops::Range<usize>)| {
            let overlaps = span.start < theirs.end && theirs.start < span.end;
            known.kind == probe.kind && (overlaps || known.position_m.distance(seen.position) < SAME_WITHIN_M)
        };
        if findings.iter().zip(&spans).any(is_known) {
            continue;
        }
        let (mut rig, mut controls) = (Rig::new(setup, &ai.orders), Vec::new());
        (0..probe.step).for_each(|_| rig.step(Nudge::NONE, |_, given| controls.push(given)));
        let Some(Shown { position, gain_s }) = probe.run(&mut rig, ai, |given| controls.push(given)) else { continue };
        let take = Take { setup: setup.clone(), controls, from_tick: probe.step as u64 * STEP_TICKS };
        let lap_distance_m = lap_distance(setup, position);
        findings.push(Finding { kind: probe.kind, position_m: position, lap_distance_m, gain_s, route: None, take });
        hints.extend(gain_s.map(|_| Hint { from_m: ai.moments[probe.step].lap_m, nudges: probe.nudges.clone() }));
        spans.push(span);
    }
    (findings, hints)
}

/// The finding for a route, if it pays for the AI and for a novice, and goes wrong no more than the main road does.
fn of_route(setup: &Setup, main: &AiLap, by_route: &AiLap, novice: &Limits, crew: &mut Crew) -> Option<Finding> {
    let (track, route) = (&setup.track, by_route.orders.routes[0]);
    let gain_s = Some(main.seconds - by_route.seconds).filter(|gain_s| *gain_s > ROUTE_GAIN_S)?;
    let fork_m = track.lap_distance(track.routes[route].from);
    let (start, end_m) =
        (&main.moments[main.step_at(fork_m).saturating_sub(APPROACH_STEPS)], fork_m + track.routes[route].span + 30.0);
    let passages: Vec<_> =
        (0..PASSAGES).flat_map(|seed| [(seed, &main.orders.routes), (seed, &by_route.orders.routes)]).collect();
    let results = crew.map(&passages, |rig, (seed, routes)| {
        rig.restore(&start.saved);
        let (mut person, mut went_wrong) = (Person::new(novice, Input::Stick, *seed).keeping_to(routes), false);
        while main.log.timing.metres(rig.race()) < end_m && !rig.session.is_done() {
            let controls = person.drive(rig.race(), 0);
            rig.session.step(&[controls]);
            went_wrong |=
                rig.race().events().iter().any(|event| matches!(event, Event::WallHit { .. } | Event::Reset { .. }));
        }
        (rig.race().time() as f32, went_wrong)
    });
    let [(main_s, main_wrong), (route_s, route_wrong)] = [0, 1].map(|road| {
        let own = results.iter().skip(road).step_by(2);
        (
            own.clone().map(|(time, _)| time).sum::<f32>() / PASSAGES as f32,
            own.filter(|(_, went_wrong)| *went_wrong).count(),
        )
    });
    let stations = track.routes[route].stations();
    (main_s - route_s > ROUTE_GAIN_S && route_wrong < main_wrong + RISKY_PASSAGES).then(|| Finding {
        kind: FindingKind::Route,
        position_m: stations[stations.len() / 2].centre,
        lap_distance_m: fork_m,
        gain_s: Some(gain_s),
        route: Some(track.route_name(route)),
        take: Take { from_tick: by_route.step_at(fork_m) as u64 * STEP_TICKS, ..by_route.log.take(setup) },
    })
}
