//! Endless: a road that is made ahead of the car, as hard as its driver is good. Distance is the score.

mod road;

use std::sync::Arc;

use hairpin_engine::clock::TICK;
use road::Road;

use super::Profile;
use crate::job::Job;
use crate::project::Project;
pub use crate::project::modes::endless::{Judging, Rules, Terms};
use crate::sim::Setup;
use crate::sim::ai::RoadEstimate;
use crate::sim::race::{Event, Race};
use crate::sim::settings::MAX_LAPS;
use crate::sim::track::{Layout, Track};

/// The driver is judged, and the road is renewed, after each of these.
const STRETCH_M: f32 = 100.0;
const AHEAD_M: f32 = 950.0;
const BEHIND_M: f32 = 200.0;
/// The allowance shrinks no further.
const LEAST_ALLOWANCE: f32 = 0.3;

/// How the present stretch is being driven.
#[derive(Default)]
struct Stretch {
    /// The reading of the odometer at which it began.
    from_m: f64,
    seconds: f32,
    off_road_s: f32,
    wall_hits: u32,
}

pub struct Endless {
    rules: Rules,
    road: Road,
    /// The road under the car, and the odometer reading at its first point.
    present: Option<(Arc<RoadEstimate>, f64)>,
    /// The road for the next stretch. It is built beside the game, and taken at a fixed distance, so that the run is
    /// the same however long that takes.
    coming: (Job<RoadEstimate>, f64),
    stretch: Stretch,
    skill: f32,
    clock_s: f32,
    score_m: f64,
    ended_at: Option<f64>,
    is_record: bool,
}

fn build(layout: Layout) -> Arc<Track> {
    let track = Track::open(layout).expect("the road is long enough, its points are apart, and it never meets itself");
    // Here, and not in the tick that takes the road on.
    track.pieces().iter().for_each(|piece| _ = piece.collider(&track));
    Arc::new(track)
}

impl Endless {
    pub(super) fn new(project: &Project, seed: u64) -> Self {
        let rules = project.modes().endless.clone();
        let (skill, clock_s) = (rules.judging.first_skill, rules.clock_s);
        let mut road = Road::new(seed, &rules.terms(skill));
        road.extend(AHEAD_M + BEHIND_M, &rules.terms(skill));
        let (present, coming, stretch, score_m, ended_at, is_record) = Default::default();
        Self { rules, road, present, coming, stretch, skill, clock_s, score_m, ended_at, is_record }
    }

    /// Puts the race on this road.
    pub(super) fn adapt_setup(&mut self, project: &Project, setup: Setup) -> Setup {
        self.rules = project.modes().endless.clone();
        let (survey, _) = match &self.present {
            Some(present) => present,
            None => {
                let track = build(self.road.layout.clone());
                let first_point_m = -f64::from(track.start);
                self.present
                    .insert((RoadEstimate::new(track, &setup.roster[0].vehicle, &setup.settings).into(), first_point_m))
            }
        };
        Setup { track_id: "endless".into(), track: Arc::clone(&survey.track), laps: MAX_LAPS, ..setup }
    }

    /// Returns the road that the race must now take on, if it is time for a new one.
    pub(super) fn follow(&mut self, race: &Race, profile: &mut Profile) -> Option<Arc<RoadEstimate>> {
        let (car, (survey, first_point_m)) = (&race.cars()[0], self.present.as_ref().filter(|_| race.has_started())?);
        let odometer = first_point_m + f64::from(car.valid_place().distance);
        let half_width = survey.track.stations[car.place.station].half_width[usize::from(car.place.lateral > 0.0)];
        self.stretch.seconds += TICK;
        self.stretch.off_road_s += if car.place.lateral.abs() > half_width { TICK } else { 0.0 };
        self.stretch.wall_hits +=
            race.events().iter().filter(|event| matches!(event, Event::WallHit { .. })).count() as u32;
        let along = |odometer: f64| (odometer - first_point_m) as f32;
        let estimate = (odometer >= self.stretch.from_m + f64::from(STRETCH_M))
            .then(|| survey.seconds(along(self.stretch.from_m), along(odometer)));
        self.run_clock(race, odometer, estimate, profile);

        let estimate = estimate?;
        let Stretch { seconds, off_road_s, wall_hits, .. } =
            std::mem::replace(&mut self.stretch, Stretch { from_m: odometer, ..Stretch::default() });
        self.skill = self.rules.judging.update(self.skill, estimate / seconds, wall_hits, off_road_s / seconds);
        self.renew(race.setup(), odometer)
    }

    fn run_clock(&mut self, race: &Race, odometer: f64, estimate: Option<f32>, profile: &mut Profile) {
        if self.ended_at.is_some() {
            return;
        }
        let rules = &self.rules;
        let allowance = (rules.allowance_scale - rules.allowance_loss * odometer as f32 / 1000.0).max(LEAST_ALLOWANCE);
        self.clock_s = (self.clock_s - TICK + estimate.unwrap_or(0.0) * allowance).clamp(0.0, rules.clock_s);
        self.score_m = self.score_m.max(odometer);
        self.ended_at = (self.clock_s == 0.0).then(|| race.time());
        // On the way too, so that a run that is given up keeps its record.
        if (estimate.is_some() || self.ended_at.is_some()) && self.score_m.floor() as f32 > profile.records().endless_m
        {
            (profile.records_mut().endless_m, self.is_record) = (self.score_m.floor() as f32, true);
        }
    }

    /// Takes the road that was being built, and starts on the next.
    fn renew(&mut self, setup: &Setup, odometer: f64) -> Option<Arc<RoadEstimate>> {
        let built = self.coming.0.wait().map(Arc::new);
        self.present = built.clone().map(|survey| (survey, self.coming.1)).or(self.present.take());
        let (survey, first_point_m) = self.present.as_ref()?;

        let (track, here) = (&survey.track, (odometer - first_point_m) as f32);
        let sections =
            track.built_sections().take_while(|section| track.section_span(*section).1 < here - BEHIND_M).count();
        let taken_up = track.section_span(sections).0;
        self.road.take_up(sections, |hazard| track.hazards[hazard].distance < taken_up + 5.0);
        self.road.extend(here + AHEAD_M - track.built_length(), &self.rules.terms(self.skill));

        let (layout, vehicle, settings) =
            (self.road.layout.clone(), Arc::clone(&setup.roster[0].vehicle), Arc::clone(&setup.settings));
        let survey = move |_: &_| RoadEstimate::new(build(layout), &vehicle, &settings);
        self.coming = (Job::queue(survey), first_point_m + f64::from(taken_up));
        built
    }

    /// The running measure of the driver's skill, from 0 to 1, which the road being laid follows.
    pub fn skill(&self) -> f32 {
        self.skill
    }

    /// The seconds that are left.
    pub fn clock(&self) -> f32 {
        self.clock_s
    }

    /// The metres driven before the clock ran out.
    pub fn score(&self) -> f64 {
        self.score_m
    }

    /// Whether the score is the player's best.
    pub(crate) fn is_record(&self) -> bool {
        self.is_record
    }

    /// The race time at which the clock ran out.
    pub(crate) fn ended_at(&self) -> Option<f64> {
        self.ended_at
    }
}
