//! A full search for the limit, with what it finds that a designer would not want.

mod findings;
mod probes;

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use findings::Survey;
pub use findings::{Finding, FindingKind};
use hairpin_content::job::JobStatus;
use hairpin_content::limit::{self, AiLap, Allowance, Crew, LapLog, Orders, Take};
use hairpin_race::sim::ai::expected_lap;
use hairpin_race::sim::person::Limits;
use hairpin_race::sim::{Setup, Vehicle};
use serde::Serialize;

/// The usual budget is this many seconds of one core, for a lap of up to a minute.
const USUAL_CORE_S: f32 = 9.0;
/// Looking for findings may take this share of the budget.
const PROBING_SHARE: f32 = 0.7;

#[derive(Debug, thiserror::Error)]
pub enum LimitError {
    #[error("the road of Endless has no lap")]
    Endless,
    #[error("the AI cannot get round {track} in the {vehicle}, so there is no lap to start from; run pitwall check")]
    NoLap { track: String, vehicle: String },
}

/// One corner's part of the lap, from its braking to the next one's.
#[derive(Clone, Debug, Serialize)]
pub struct CornerGap {
    /// From 1.
    pub number: usize,
    pub from_m: f32,
    pub to_m: f32,
    /// What the AI loses here.
    pub gap_s: f32,
    /// Those of the quickest lap.
    pub wall_hits: usize,
    pub off_road_m: f32,
}

#[derive(Clone, Serialize)]
pub struct Limit {
    pub track: String,
    pub vehicle: String,
    pub lap_s: f32,
    /// At skill 1, by the same roads.
    pub ai_lap_s: f32,
    /// By the quickest rival, which is what the search starts from.
    pub expert_lap_s: f32,
    /// The routes that these laps take.
    pub routes: Vec<String>,
    pub corners: Vec<CornerGap>,
    pub findings: Vec<Finding>,
    /// The share of the probes for findings that there was time for.
    pub probed_fraction: f32,
    #[serde(skip)]
    pub take: Take,
}

fn corner_gaps(setup: &Setup, ai: &LapLog, best: &LapLog) -> Vec<CornerGap> {
    let gap = |(number, corner): (usize, hairpin_race::sim::track::Corner)| {
        let (part, seconds) =
            (corner.from_m..corner.to_m, |log: &LapLog| Some(log.time_at(corner.to_m)? - log.time_at(corner.from_m)?));
        Some(CornerGap {
            number,
            from_m: corner.from_m,
            to_m: corner.to_m,
            gap_s: (seconds(ai)? - seconds(best)?) as f32,
            wall_hits: best.wall_hits.iter().filter(|at| part.contains(at)).count(),
            off_road_m: best
                .off_road
                .iter()
                .filter(|(at, _)| part.contains(at))
                .fold(0.0, |sum, (_, metres)| sum + metres),
        })
    };
    (1..).zip(setup.track.corners()).filter_map(gap).collect()
}

impl Limit {
    /// The time that a search takes unless it is told, on the cores that it has.
    pub fn usual_budget(setup: &Setup, vehicle: &Vehicle) -> Duration {
        let minutes = (expected_lap(&setup.track, vehicle, &setup.settings) / 60.0).clamp(1.0, 60.0);
        Duration::from_secs_f32(USUAL_CORE_S * minutes / rayon::current_num_threads().min(4) as f32)
    }

    /// Every finding, with no search for the lap and no regard for the time.
    pub fn findings(
        setup: &Setup,
        vehicle: (&str, &Arc<Vehicle>),
        novice: &Limits,
    ) -> Result<Vec<Finding>, LimitError> {
        Ok(Survey::of(setup, vehicle, novice, || true)?.findings)
    }

    /// Searches on all of the cores that it has, for about as long as `budget`. `None` if it was cancelled.
    pub fn search(
        setup: &Setup,
        (id, vehicle): (&str, &Arc<Vehicle>),
        novice: &Limits,
        budget: Duration,
        progress: &JobStatus,
    ) -> Option<Result<Self, LimitError>> {
        let started = Instant::now();
        let has_time = || started.elapsed() < budget.mul_f32(PROBING_SHARE) && !progress.is_cancelled();
        let Survey { setup, ai, findings, hints, probed_fraction } =
            match Survey::of(setup, (id, vehicle), novice, has_time) {
                Ok(survey) => survey,
                Err(error) => return Some(Err(error)),
            };
        let (setup, plain) = (&setup, AiLap::of(&setup, Orders { is_daring: false, ..ai.orders.clone() }));
        let plain = plain.as_ref().unwrap_or(&ai);
        let search =
            |crew: &mut Crew| limit::quickest(setup, &ai, &hints, Allowance::Until(started + budget), crew, progress);
        let best = Crew::hire(setup, &ai.orders, rayon::current_num_threads(), search)?;
        let best = if best.seconds().is_some_and(|seconds| seconds < ai.seconds) { &best } else { &ai.log };
        Some(Ok(Self {
            track: setup.track_id.clone(),
            vehicle: id.into(),
            lap_s: best.seconds().unwrap_or(ai.seconds),
            ai_lap_s: plain.seconds,
            expert_lap_s: ai.seconds,
            routes: ai.orders.routes.iter().map(|route| setup.track.route_name(*route)).collect(),
            corners: corner_gaps(setup, &plain.log, best),
            findings,
            probed_fraction,
            take: best.take(setup),
        }))
    }

    /// Its lap against the AI's, in a sentence.
    pub fn headline(&self) -> String {
        let Self { track, vehicle, lap_s, ai_lap_s, expert_lap_s, .. } = self;
        let by =
            if self.routes.is_empty() { String::new() } else { format!(", by \"{}\"", self.routes.join("\" and \"")) };
        let [ai, expert] = [ai_lap_s, expert_lap_s].map(|seconds| 100.0 * (seconds / lap_s - 1.0));
        format!(
            "The {vehicle} can lap {track} in {lap_s:.2} s{by}. \
             The AI takes {ai_lap_s:.2} s at skill 1, which is {ai:.1}% longer, and {expert:.1}% longer at Expert."
        )
    }

    /// What to say after its findings, if anything.
    pub fn remark(&self) -> Option<String> {
        if self.probed_fraction < 1.0 {
            Some(format!(
                "There was time for only {:.0}% of the probes, so give it a larger budget.",
                (100.0 * self.probed_fraction).floor()
            ))
        } else {
            self.findings
                .is_empty()
                .then(|| "It found no cut, wall, kick or route that pays unfairly, and no place to get stuck.".into())
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        writeln!(
            f,
            "\nThe table shows where the AI at skill 1 loses time, and how roughly the quickest lap is driven."
        )?;
        write!(f, "Corner  Starts at  AI loses  Wall hits  Off the road")?;
        for CornerGap { number, from_m, gap_s, wall_hits, off_road_m, .. } in &self.corners {
            write!(f, "\n{number:6} {from_m:8.0} m {gap_s:7.2} s {wall_hits:10} {off_road_m:11.0} m")?;
        }
        writeln!(f)?;
        self.findings.iter().try_for_each(|finding| write!(f, "\n{finding}."))?;
        self.remark().map_or(Ok(()), |remark| write!(f, "\n{remark}"))
    }
}
