//! Things that a player might try on purpose or do by accident, each from one of the AI's saved states.

use glam::{Vec3, Vec3Swizzles};
use hairpin_physics::Layer;
use hairpin_race::sim::race::{Event, Race, ResetCause};

use super::FindingKind;
use hairpin_content::limit::{AiLap, Moment, Nudge, Pedals, Rig, STEP_S, Steering};

/// A smaller gain is within what a change of line gives.
const LEAST_GAIN_S: f32 = 0.25;
/// A gain is measured after this many steps of the AI's driving, and once any lost power is back.
const SETTLING_STEPS: usize = 15;
const MOST_SETTLING_STEPS: usize = 60;
/// A car that is this far behind the AI is not going to gain.
const HOPELESS_S: f32 = 2.0;
/// A cut goes at least this far beyond the edge, saves this much road, and is no longer than the last.
const CUT_BEYOND_M: f32 = 3.0;
const LEAST_CUT_M: f32 = 6.0;
const LONGEST_CUT_M: f32 = 300.0;
/// A car that cuts across first slows down on the road, and then turns on the air brake, at about these rates.
const BRAKING_MPS2: f32 = 13.0;
const TURNING_RADPS: f32 = 1.3;
/// Cars are run off the road at places this far apart.
const RUNNING_WIDE_APART_M: f32 = 14.0;

pub(super) struct Probe {
    pub kind: FindingKind,
    /// The step of the AI's lap that it starts from.
    pub step: usize,
    pub nudges: Vec<Nudge>,
}

/// What a probe showed.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub position: Vec3,
    /// A trap has none.
    pub gain_s: Option<f32>,
}

/// Where a probe's car first did each thing.
#[derive(Default)]
struct Signs {
    wall: Option<Vec3>,
    kick: Option<Vec3>,
    stuck: Option<Vec3>,
    is_put_back: bool,
    /// How far beyond the edge it has been, and where.
    deepest: (f32, Vec3),
}

impl Signs {
    fn follow(&mut self, race: &Race) {
        let car = &race.cars()[0];
        let here = car.state.motion.pose.position;
        for event in race.events() {
            match *event {
                Event::Impact { with: Layer::Wall, position, .. } => self.wall = self.wall.or(Some(position)),
                Event::Kick { .. } => self.kick = self.kick.or(Some(here)),
                Event::Reset { cause, from, .. } => {
                    self.is_put_back = true;
                    self.stuck = matches!(cause, ResetCause::Stuck | ResetCause::Asked).then_some(from.position);
                }
                _ => {}
            }
        }
        let beyond = race.setup().track.station_of(&car.place).off_road(car.place.lateral);
        if beyond > self.deepest.0 {
            self.deepest = (beyond, here);
        }
    }
}

impl Probe {
    /// Tries it on a rig that is at its first step. `watch` is as for [`Rig::step`].
    pub fn run(&self, rig: &mut Rig, ai: &AiLap, mut watch: impl FnMut(hairpin_race::sim::Controls)) -> Option<Shown> {
        let mut signs = Signs::default();
        let mut step = |rig: &mut Rig, signs: &mut Signs, nudge: Nudge| {
            rig.step(nudge, |race, controls| {
                signs.follow(race);
                watch(controls);
            });
        };
        let gain_s = |rig: &Rig| Some((ai.log.time_at(ai.log.timing.metres(rig.race()))? - rig.race().time()) as f32);
        for nudge in &self.nudges {
            if signs.is_put_back || !nudge.is_under_way(rig.car()) {
                break;
            }
            step(rig, &mut signs, *nudge);
        }
        for settled in 0..MOST_SETTLING_STEPS {
            let car = rig.car();
            let is_over = if self.kind == FindingKind::Trap {
                car.speed() > 10.0 && !car.is_off_road(&rig.race().setup().track, 0.0) && settled > 3
            } else {
                let is_settled = settled >= SETTLING_STEPS && car.handling.moves.power_loss == 0.0;
                // What a cut has saved is counted only once the car is back on the road, and then by degrees.
                let may_be_owed = self.kind == FindingKind::Cut && settled < SETTLING_STEPS;
                is_settled || (!may_be_owed && gain_s(rig).is_none_or(|gain_s| gain_s < -HOPELESS_S))
            };
            if is_over || signs.is_put_back || rig.race().finish_time(0).is_some() {
                break;
            }
            step(rig, &mut signs, Nudge::NONE);
        }

        let position = match self.kind {
            FindingKind::Trap => return signs.stuck.map(|position| Shown { position, gain_s: None }),
            FindingKind::Cut => (signs.deepest.0 > CUT_BEYOND_M).then_some(signs.deepest.1),
            FindingKind::Wall => signs.wall,
            FindingKind::Kick => signs.kick,
            FindingKind::Route => None,
        };
        let gain_s = gain_s(rig).filter(|gain_s| *gain_s > LEAST_GAIN_S && !signs.is_put_back)?;
        Some(Shown { position: position?, gain_s: Some(gain_s) })
    }

    /// Every probe for a lap. `race` is any on its track.
    pub fn all(race: &Race, ai: &AiLap) -> Vec<Self> {
        cuts(race, ai).chain(walls(race, ai)).chain(kicks(ai)).chain(traps(ai)).collect()
    }
}

/// Whether the straight way between two points leaves the road, and meets no wall.
fn is_open_cut(race: &Race, from: Vec3, to: Vec3) -> bool {
    let track = &race.setup().track;
    let is_off_road = |share: f32| {
        let place = track.locate(from.lerp(to, share));
        track.station_of(&place).off_road(place.lateral) > CUT_BEYOND_M
    };
    let is_walled = race.world().cast_ray(from + Vec3::Y * 0.5, to - from, from.distance(to), &[Layer::Wall]).is_some();
    !is_walled && [0.5, 0.25, 0.75].into_iter().any(is_off_road)
}

/// Straight across, from each place where that would save some road, at a few speeds.
fn cuts<'a>(race: &'a Race, ai: &'a AiLap) -> impl Iterator<Item = Probe> + 'a {
    let from_here = move |(step, from): (usize, &Moment)| {
        let mut ends = Vec::new();
        let mut driven_m = 0.0;
        for [before, to] in
            ai.moments[step..].array_windows().take_while(|[_, to]| to.lap_m < from.lap_m + 0.6 * ai.log.timing.lap_m)
        {
            driven_m += before.position.distance(to.position);
            let across_m = from.position.xz().distance(to.position.xz());
            if across_m < LONGEST_CUT_M && driven_m - across_m > LEAST_CUT_M {
                // Ground beside a road is slow, so a metre of that costs more than one of road.
                ends.push((driven_m - 1.3 * across_m, to.position));
            }
        }
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        let end = ends.into_iter().step_by(2).find(|(_, to)| is_open_cut(race, from.position, *to));
        let ways = [(20.0, 25.0), (20.0, 45.0), (32.0, 45.0), (70.0, 70.0)];
        end.map(|(_, to)| ways.map(|speeds| across(ai, step, to, speeds))).into_iter().flatten().collect::<Vec<_>>()
    };
    ai.timed().step_by(2).flat_map(from_here)
}

/// From a step of the AI's lap to a point. It turns off at the first speed, and crosses at up to the second.
fn across(ai: &AiLap, step: usize, to: Vec3, (turning_mps, crossing_mps): (f32, f32)) -> Probe {
    let from = &ai.moments[step];
    let steps = |seconds: f32| (seconds / STEP_S).round() as usize;
    let braking_s = (from.speed - turning_mps).max(0.0) / BRAKING_MPS2;
    // The AI covers that stretch sooner, since it does not slow down.
    let earlier = steps(braking_s * from.speed.midpoint(turning_mps) / from.speed.max(1.0)).min(step);
    let heading = (ai.moments[step + 1].position - from.position).xz();
    let turning_s = heading.angle_to((to - from.position).xz()).abs() / TURNING_RADPS;
    let braking = Nudge { pedals: Pedals::Keeping(turning_mps), air_brake: Some(false), ..Nudge::NONE };
    let turning = Nudge { steering: Steering::Toward(to), air_brake: Some(true), ..braking };
    let crossing = Nudge { pedals: Pedals::Keeping(crossing_mps), air_brake: Some(false), ..turning };
    let phases = [(braking, braking_s), (turning, turning_s), (crossing, from.position.distance(to) / 15.0 + 1.0)];
    let nudges = phases.into_iter().flat_map(|(nudge, seconds)| vec![nudge; steps(seconds)]).collect();
    Probe { kind: FindingKind::Cut, step: step - earlier, nudges }
}

/// Through each corner with no brakes, from where the AI lifts or a little later.
fn walls<'a>(race: &Race, ai: &'a AiLap) -> impl Iterator<Item = Probe> + 'a {
    race.setup().track.corners().into_iter().flat_map(move |corner| {
        let [first, last] = [corner.from_m, corner.exit_m].map(|metres| ai.step_at(metres));
        let lifts = (first..last).find(|step| ai.moments[*step].controls.throttle < 0.5);
        let starts =
            lifts.into_iter().flat_map(|lifts| [lifts - 1, lifts + 2, lifts + 4]).filter(move |step| *step < last);
        starts.flat_map(move |step| {
            let nudges = |air_brake| vec![Nudge { air_brake, ..Nudge::FLAT_OUT }; (last - step) * 3 / 4];
            [None, Some(false), Some(true)].map(|air_brake| Probe {
                kind: FindingKind::Wall,
                step,
                nudges: nudges(air_brake),
            })
        })
    })
}

/// Down each straight, swinging from side to side on the air brake.
fn kicks(ai: &AiLap) -> impl Iterator<Item = Probe> {
    const SHORTEST_STRAIGHT_STEPS: usize = 12;
    let is_straight = |moment: &Moment| {
        moment.controls.throttle > 0.9 && moment.controls.steer.abs() < 0.3 && !moment.controls.air_brake
    };
    let steps: Vec<_> = ai.timed().filter(|(_, moment)| is_straight(moment)).map(|(step, _)| step).collect();
    let straights = steps.chunk_by(|a, b| a + 1 == *b).filter(|straight| straight.len() >= SHORTEST_STRAIGHT_STEPS);
    let mut probes = Vec::new();
    for straight in straights {
        for ([held, released], steer) in
            [[1, 2], [2, 2], [3, 2], [3, 4], [5, 3]].into_iter().flat_map(|swing| [(swing, 1.0), (swing, -1.0)])
        {
            let nudge = |index: usize| {
                let (swing, within) = (index / (held + released), index % (held + released));
                let steering = Steering::Held(if swing.is_multiple_of(2) { steer } else { -steer });
                if within < held { Nudge { steering, air_brake: Some(true), ..Nudge::FLAT_OUT } } else { Nudge::NONE }
            };
            // One swing, and as many as leave room to brake from the speed that they may give.
            for steps in [held, straight.len() * 2 / 3] {
                probes.push(Probe {
                    kind: FindingKind::Kick,
                    step: straight[0],
                    nudges: (0..steps).map(nudge).collect(),
                });
            }
        }
    }
    probes.into_iter()
}

/// Off the road to each side, at a shallow angle and a steep one.
fn traps(ai: &AiLap) -> impl Iterator<Item = Probe> {
    let mut last_m = f32::MIN;
    let places = ai.timed().filter(move |(_, moment)| {
        let is_due = moment.lap_m >= last_m + RUNNING_WIDE_APART_M;
        last_m = if is_due { moment.lap_m } else { last_m };
        is_due
    });
    places.enumerate().flat_map(|(index, (step, moment))| {
        let (turning, speed) = if index.is_multiple_of(2) { (2, moment.speed) } else { (5, 15.0) };
        let nudge = |steer: f32| Nudge {
            steering: Steering::Held(steer),
            pedals: Pedals::Keeping(speed),
            air_brake: Some(false),
            handbrake: false,
        };
        [-1.0, 1.0].map(|side| Probe {
            kind: FindingKind::Trap,
            step,
            nudges: [vec![nudge(side); turning], vec![nudge(0.0); 7]].concat(),
        })
    })
}
