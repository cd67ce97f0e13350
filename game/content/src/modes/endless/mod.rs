//! Endless: a road that is made ahead of the car, as hard as its driver is good. Distance is the score.

mod road;

use std::sync::Arc;

use hairpin_engine::clock::TICK;
use road::Road;
use serde::{Deserialize, Serialize};

use super::quick_race::PLAIN;
use super::{Best, Mode, ModeKind, Picks, Profile, SavedMode, Scoreboard, Start, Tick};
use crate::job::Job;
use crate::phrase;
use crate::project::Lineup;
pub use crate::project::modes::endless::{Judging, Rules, Terms};
use crate::project::{Project, ProjectError};
use hairpin_race::sim::ai::RoadEstimate;
use hairpin_race::sim::race::{Event, Race};
use hairpin_race::sim::settings::MAX_LAPS;
use hairpin_race::sim::track::{Layout, Track};
use hairpin_race::sim::{RestoreError, Settings, Setup, Vehicle};

pub static KIND: ModeKind = ModeKind {
    id: "endless",
    order: 50,
    picks: Picks::Nothing,
    is_solo: true,
    is_free_play: false,
    makes_its_own_road: true,
    has_no_finish: true,
    best: |records| (records.endless_m > 0.0).then_some(Best::Metres(records.endless_m)),
    start: |start| Ok(Box::new(Endless::new(start))),
    ..PLAIN
};

inventory::submit!(&KIND);

/// The driver is judged, and the road is renewed, after each of these.
const STRETCH_M: f32 = 100.0;
const AHEAD_M: f32 = 950.0;
const BEHIND_M: f32 = 200.0;
/// The allowance shrinks no further.
const LEAST_ALLOWANCE: f32 = 0.3;

/// How the present stretch is being driven.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Stretch {
    /// The reading of the odometer at which it began.
    from_m: f64,
    seconds: f32,
    off_road_s: f32,
    wall_hits: u32,
}

/// All that one length of road, and the AI's estimate for it, are built from.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct RoadPlan {
    layout: Layout,
    /// The reading of the odometer at its first point.
    first_point_m: f64,
    vehicle: Arc<Vehicle>,
    settings: Arc<Settings>,
}

impl RoadPlan {
    fn new(layout: &Layout, first_point_m: f64, setup: &Setup) -> Arc<Self> {
        let vehicle = Arc::clone(&setup.roster[0].vehicle);
        Arc::new(Self { layout: layout.clone(), first_point_m, vehicle, settings: Arc::clone(&setup.settings) })
    }

    fn build(&self) -> Option<Arc<RoadEstimate>> {
        let track = Track::open(self.layout.clone()).ok()?;
        // Here, and not in the tick that takes the road on.
        for piece in track.pieces() {
            piece.collider(&track);
        }
        Some(Arc::new(RoadEstimate::new(Arc::new(track), &self.vehicle, &self.settings)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct EndlessState {
    road: Road,
    /// The road under the car.
    present: Option<Arc<RoadPlan>>,
    /// The road for the next stretch. It is built beside the game, and taken at a fixed distance, so that the run is
    /// the same however long that takes.
    coming: Option<Arc<RoadPlan>>,
    stretch: Stretch,
    skill: f32,
    clock_s: f32,
    score_m: f64,
    ended_at: Option<f64>,
    /// The player's best, with this run counted.
    best_m: f32,
    is_record: bool,
}

pub struct Endless {
    rules: Rules,
    state: EndlessState,
    /// The state's two roads, built and being built.
    present: Option<Arc<RoadEstimate>>,
    coming: Job<Option<Arc<RoadEstimate>>>,
}

impl Endless {
    fn new(Start { project, profile, seed, .. }: Start) -> Self {
        let rules = project.modes().endless.clone();
        let skill = rules.judging.first_skill;
        let mut road = Road::new(seed, &rules.terms(skill));
        road.extend(AHEAD_M + BEHIND_M, &rules.terms(skill));
        let state = EndlessState {
            road,
            present: None,
            coming: None,
            stretch: Stretch::default(),
            skill,
            clock_s: rules.clock_s,
            score_m: 0.0,
            ended_at: None,
            best_m: profile.records().endless_m,
            is_record: false,
        };
        Self { rules, state, present: None, coming: Job::default() }
    }

    /// Puts the race on this road.
    fn adapt_setup(&mut self, project: &Project, setup: Setup) -> Result<Setup, ProjectError> {
        self.rules = project.modes().endless.clone();
        // The track that it stands in for may be wet.
        let dry = Settings {
            surfaces: setup
                .settings
                .surfaces
                .names()
                .map(|name| (name, project.settings().surfaces.of(name).clone()))
                .collect(),
            ..Settings::clone(&setup.settings)
        };
        let setup = Setup { settings: dry.into(), ..setup };
        if self.present.is_none() {
            let layout = &self.state.road.layout;
            self.present = RoadPlan::new(layout, 0.0, &setup).build();
            // The odometer starts at the line.
            let start = self.present.as_ref().map_or(0.0, |road| road.track.start);
            self.state.present = Some(RoadPlan::new(layout, -f64::from(start), &setup));
        }
        let road = self.present.as_ref().ok_or(ProjectError::NoRoad)?;
        Ok(Setup { track_id: "endless".into(), track: Arc::clone(&road.track), laps: MAX_LAPS, ..setup })
    }

    /// Returns the road that the race must now take on, if it is time for a new one.
    fn judge_stretch(&mut self, race: &Race) -> Option<Arc<RoadEstimate>> {
        if !race.has_started() {
            return None;
        }
        let road = self.present.as_ref()?;
        let first_point_m = self.state.present.as_ref()?.first_point_m;
        let car = &race.cars()[0];
        let odometer = first_point_m + f64::from(car.valid_place().distance);

        let stretch = &mut self.state.stretch;
        stretch.seconds += TICK;
        if car.is_off_road(&road.track, 0.0) {
            stretch.off_road_s += TICK;
        }
        stretch.wall_hits += race.events().iter().filter(|event| matches!(event, Event::WallHit { .. })).count() as u32;
        let along = |odometer: f64| (odometer - first_point_m) as f32;
        let is_stretch_done = odometer >= stretch.from_m + f64::from(STRETCH_M);
        let estimate = is_stretch_done.then(|| road.seconds(along(stretch.from_m), along(odometer)));
        self.run_clock(race, odometer, estimate);

        let estimate = estimate?;
        let Stretch { seconds, off_road_s, wall_hits, .. } = self.state.stretch;
        self.state.stretch = Stretch { from_m: odometer, ..Stretch::default() };
        self.state.skill =
            self.rules.judging.update(self.state.skill, estimate / seconds, wall_hits, off_road_s / seconds);
        let new_road = self.take_coming_road();
        self.plan_coming_road(race.setup(), odometer);
        new_road
    }

    fn run_clock(&mut self, race: &Race, odometer: f64, estimate: Option<f32>) {
        let (rules, state) = (&self.rules, &mut self.state);
        if state.ended_at.is_some() {
            return;
        }
        let allowance = (rules.allowance_scale - rules.allowance_loss * odometer as f32 / 1000.0).max(LEAST_ALLOWANCE);
        state.clock_s = (state.clock_s - TICK + estimate.unwrap_or(0.0) * allowance).clamp(0.0, rules.clock_s);
        state.score_m = state.score_m.max(odometer);
        state.ended_at = (state.clock_s == 0.0).then(|| race.time());
        // On the way too, so that a run that is given up keeps its record.
        let score_m = state.score_m.floor() as f32;
        if (estimate.is_some() || state.ended_at.is_some()) && score_m > state.best_m {
            state.best_m = score_m;
            state.is_record = true;
        }
    }

    fn take_coming_road(&mut self) -> Option<Arc<RoadEstimate>> {
        let plan = self.state.coming.take()?;
        let road = self.coming.wait()??;
        self.state.present = Some(plan);
        self.present = Some(Arc::clone(&road));
        Some(road)
    }

    /// Takes up the road behind, lays more ahead, and starts to build the result.
    fn plan_coming_road(&mut self, setup: &Setup, odometer: f64) {
        let (Some(present), Some(plan)) = (&self.present, &self.state.present) else { return };
        let track = &present.track;
        let here = (odometer - plan.first_point_m) as f32;
        let sections =
            track.built_sections().take_while(|section| track.section_span(*section).1 < here - BEHIND_M).count();
        let taken_up = track.section_span(sections).0;
        let road = &mut self.state.road;
        road.take_up(sections, |hazard| track.hazards[hazard].distance < taken_up + 5.0);
        road.extend(here + AHEAD_M - track.built_length(), &self.rules.terms(self.state.skill));
        self.state.coming = Some(RoadPlan::new(&road.layout, plan.first_point_m + f64::from(taken_up), setup));
        self.build_coming_road();
    }

    fn build_coming_road(&mut self) {
        self.coming = match self.state.coming.clone() {
            Some(plan) => Job::queue(move |_| plan.build()),
            None => Job::default(),
        };
    }

    /// The running measure of the driver's skill, from 0 to 1, which the road being laid follows.
    pub fn skill(&self) -> f32 {
        self.state.skill
    }

    /// The seconds that are left.
    pub fn clock(&self) -> f32 {
        self.state.clock_s
    }

    /// The metres driven before the clock ran out.
    pub fn score(&self) -> f64 {
        self.state.score_m
    }

    /// Whether the score is the player's best.
    pub fn is_record(&self) -> bool {
        self.state.is_record
    }

    /// The race's time at which the clock ran out.
    pub fn time_up_at(&self) -> Option<f64> {
        self.state.ended_at
    }
}

impl Mode for Endless {
    fn setup(&mut self, project: &Project, lineup: &Lineup, running: Option<&Setup>) -> Result<Setup, ProjectError> {
        // The track that it stands in for may have a script and zones.
        let plain = project.setup_with_fallbacks(lineup, running)?;
        self.adapt_setup(project, Setup { scripts: Vec::new(), extras: Arc::default(), ..plain })
    }

    fn follow(&mut self, tick: &mut Tick) {
        tick.new_road = self.judge_stretch(tick.race);
        tick.has_result = self.is_record();
    }

    fn ended_at(&self, _: &Race) -> Option<f64> {
        self.time_up_at()
    }

    fn save(&self) -> SavedMode {
        SavedMode::of(self.state.clone())
    }

    fn restore(&mut self, saved: &SavedMode) -> Result<(), RestoreError> {
        let state: EndlessState = saved.read()?;
        if state.present != self.state.present {
            let road = state.present.as_ref().and_then(|plan| plan.build());
            self.present = Some(road.ok_or(RestoreError::Damaged)?);
        }
        let is_building_it = state.coming == self.state.coming;
        self.state = state;
        if !is_building_it {
            self.build_coming_road();
        }
        Ok(())
    }

    fn road(&self) -> Option<&Arc<RoadEstimate>> {
        self.present.as_ref()
    }

    fn update_profile(&mut self, _: &Race, profile: &mut Profile) {
        if self.state.is_record {
            profile.records_mut().endless_m = profile.records().endless_m.max(self.state.best_m);
        }
    }

    fn scoreboard(&self, _: &Race) -> Scoreboard {
        Scoreboard { verdict: self.is_record().then(|| phrase!("hud-new-record")), ..Scoreboard::default() }
    }
}
