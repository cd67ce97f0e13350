//! Moves one vehicle's parameters, each in the direction that helps, until three drivers lap it at a wanted pace.

use glam::{FloatExt, Vec3};
use hairpin_race::sim::Vehicle;

use super::Bound;
use super::solo::SoloLap;
use super::sweep::influences_among;
use super::testers::{Proving, Tester};

const ROUNDS: usize = 5;
/// The slopes are measured again only after a move of this share of a range.
const FAR_SHARE: f32 = 0.12;
/// A parameter is moved this share of its range each way to see what it does, and this far at most in one round.
const NUDGE_SHARE: f32 = 0.08;
const STRIDE_SHARE: f32 = 0.35;
/// Moving a parameter over all of its range costs as much as a lap that is this many margins off.
const CHANGE_COST: f32 = 1.5;
/// A parameter that changes a lap by less than this over all of its range makes no difference.
const LEAST_EFFECT: f32 = 0.004;
/// Within this share of its margin, a pace is near enough. Two vehicles may be off in opposite directions.
const NEAR_ENOUGH: f32 = 0.35;
/// With none named, it takes this many of the parameters that matter most, and this many that tell the drivers apart.
const PICKED: [usize; 2] = [3, 1];
/// These make a vehicle what it is, or suit it to its parts, so they are changed only when they are named.
const KEPT_GROUPS: [&str; 8] =
    ["chassis.", "gearbox.", "suspension.", "steering.", "assists.", "slipstream.", "looks.", "sound."];
const KEPT_WORDS: [&str; 7] = ["radius", "width", "height", "inertia", "rpm", "slip_", "spin_"];

/// What one vehicle is to be brought to. Each vector has a value for each [`Tester`].
pub(super) struct Aim {
    /// The share by which it is too slow now. It is 0 for a driver who does not count.
    pub errors: Vec3,
    /// The margins, as shares. It is infinite for such a driver.
    pub margins: Vec3,
}

pub(super) struct Tuned {
    pub vehicle: Vehicle,
    /// Why it could get no nearer.
    pub obstacle: String,
}

/// The parameters that change the AI's lap most on the first track, and those that most part the quickest AI's from it.
fn what_matters_most(proving: &Proving, vehicle: &Vehicle) -> Vec<Bound> {
    let is_free = |name: &String| {
        !KEPT_GROUPS.iter().any(|group| name.starts_with(group)) && !KEPT_WORDS.iter().any(|word| name.contains(word))
    };
    let names: Vec<_> = Bound::names_for(vehicle.kind).into_iter().filter(is_free).collect();
    let [plain, mut parting] = [SoloLap::of, SoloLap::daring].map(|driver| {
        influences_among(names.clone(), driver, &proving.setups[0], vehicle, proving.progress).unwrap_or_default()
    });
    for influence in &mut parting {
        influence.seconds -= plain
            .iter()
            .find(|other| other.parameter == influence.parameter)
            .map_or(influence.seconds, |other| other.seconds);
    }
    parting.retain(|influence| !plain.iter().take(PICKED[0]).any(|other| other.parameter == influence.parameter));
    parting.sort_by(|a, b| b.seconds.abs().total_cmp(&a.seconds.abs()));
    let picked = plain.iter().take(PICKED[0]).chain(parting.iter().take(PICKED[1]));
    picked.filter_map(|influence| Bound::new(&influence.parameter, None).ok()).collect()
}

/// One parameter, as a share of the way between its bounds.
struct Dial {
    bound: Bound,
    ends: [f32; 2],
    start: f32,
    /// The share that each driver's lap grows by, over all of its range.
    slope: Vec3,
}

impl Dial {
    fn new(bound: &Bound, vehicle: &Vehicle) -> Option<Self> {
        let bound = bound.fixed_for(vehicle)?;
        let [low, present, high] = bound.span(vehicle);
        let start = if high > low { f32::inverse_lerp(low, high, present) } else { 0.0 };
        Some(Self { bound, ends: [low, high], start, slope: Vec3::ZERO })
    }

    fn set(&self, vehicle: &Vehicle, share: f32) -> Vehicle {
        self.bound.set(vehicle, self.ends[0].lerp(self.ends[1], share))
    }
}

/// The settings of the dials that should leave the least error, if each goes on as its slope says.
fn solve(dials: &[Dial], from: &[f32], errors: Vec3, margins: Vec3, stride: f32) -> Vec<f32> {
    let (mut shares, mut left) = (from.to_vec(), errors / margins);
    // While every driver finds it slow, or every one quick, no parameter is moved against that.
    let counted =
        || (0..3).filter(|tester| margins[*tester].is_finite()).map(|tester| errors[tester] / margins[tester]);
    let is_agreed = counted().all(|off| off > NEAR_ENOUGH) || counted().all(|off| off < -NEAR_ENOUGH);
    let lean = if is_agreed { left.element_sum() } else { 0.0 };
    for _ in 0..200 {
        for (index, dial) in dials.iter().enumerate().filter(|(_, dial)| dial.slope.abs().max_element() > LEAST_EFFECT)
        {
            let slope = dial.slope / margins;
            let pull = left.dot(slope) + CHANGE_COST.powi(2) * (shares[index] - dial.start);
            let wanted = shares[index] - pull / (slope.length_squared() + CHANGE_COST.powi(2));
            let is_against = lean * slope.element_sum() * (wanted - from[index]) > 0.0;
            let to = if is_against {
                from[index]
            } else {
                wanted.clamp(from[index] - stride, from[index] + stride).clamp(0.0, 1.0)
            };
            left += slope * (to - shares[index]);
            shares[index] = to;
        }
    }
    shares
}

/// The settings that should leave the least error, further along the way that the dials have come together.
///
/// Some help only together: more grip at one end alone upsets a car, so neither slope shows what both would do.
fn onward(dials: &[Dial], from: &[f32], [at_start, now]: [Vec3; 2]) -> Vec<f32> {
    let gained = at_start - now;
    let further = (now.dot(gained) / gained.length_squared()).clamp(-0.5, 1.0);
    dials.iter().zip(from).map(|(dial, share)| (share + further * (share - dial.start)).clamp(0.0, 1.0)).collect()
}

fn obstacle(dials: &[Dial], shares: &[f32], errors: Vec3, margins: Vec3) -> String {
    let names = |is_so: &dyn Fn(&Dial, f32) -> bool| {
        let those = dials.iter().zip(shares).filter(|(dial, share)| is_so(dial, **share));
        those.map(|(dial, _)| dial.bound.name()).collect::<Vec<_>>().join(", ")
    };
    let all = names(&|_, _| true);
    let useful = names(&|dial, _| dial.slope.abs().max_element() > LEAST_EFFECT);
    let at_bounds =
        names(&|dial, share| dial.slope.abs().max_element() > LEAST_EFFECT && !(0.02..0.98).contains(&share));
    let off = errors / margins;
    if all.is_empty() {
        "it has none of those parameters".into()
    } else if useful.is_empty() {
        format!("changing {all} makes no difference to its laps")
    } else if !at_bounds.is_empty() {
        format!("it has reached the bound of {at_bounds}")
    } else if off.min_element() < -NEAR_ENOUGH && off.max_element() > 0.0
        || off.max_element() > NEAR_ENOUGH && off.min_element() < 0.0
    {
        format!("the drivers disagree about it, and {useful} cannot suit them all; name another parameter too")
    } else {
        format!("its laps stop following {useful}")
    }
}

/// With no `bounds`, it picks its own. It may be cut short, if it is cancelled.
pub(super) fn tune(proving: &Proving, vehicle: &Vehicle, bounds: &[Bound], aim: &Aim) -> Tuned {
    let Aim { mut errors, margins } = *aim;
    let cost = |errors: Vec3| (errors / margins).abs().max_element();
    if cost(errors) <= NEAR_ENOUGH {
        return Tuned { vehicle: vehicle.clone(), obstacle: "it is as near as the laps' scatter can tell".into() };
    }
    // The logarithms of its paces. `None` if a driver who counts cannot drive it.
    let measure = |vehicle: &Vehicle| {
        let log = |tester: Tester| {
            if margins[tester as usize].is_finite() {
                proving.rough_pace(tester, vehicle).map(f32::ln)
            } else {
                Some(0.0)
            }
        };
        proving.progress.advance();
        Some(Vec3::new(log(Tester::Model)?, log(Tester::Ai)?, log(Tester::Limit)?))
    };
    let bounds = if bounds.is_empty() { &what_matters_most(proving, vehicle) } else { bounds };
    let mut dials: Vec<_> = bounds.iter().filter_map(|bound| Dial::new(bound, vehicle)).collect();
    proving.progress.expect(1 + ROUNDS * (2 * dials.len() + 1));
    let Some(target) = measure(vehicle).map(|paces| paces - errors) else {
        return Tuned { vehicle: vehicle.clone(), obstacle: "the quickest AI cannot drive it".into() };
    };

    let (mut best, mut stride, mut has_gone_far) = (vehicle.clone(), STRIDE_SHARE, true);
    let mut shares: Vec<_> = dials.iter().map(|dial| dial.start).collect();
    let mut has_stalled = false;
    for _ in 0..ROUNDS {
        if std::mem::take(&mut has_gone_far) {
            for (dial, share) in dials.iter_mut().zip(&shares) {
                let ends = [-NUDGE_SHARE, NUDGE_SHARE].map(|nudge| (share + nudge).clamp(0.0, 1.0));
                // An end that cannot be driven is as bad as its being a tenth slower.
                let [less, more] = ends.map(|end| measure(&dial.set(&best, end)).unwrap_or(target + errors + 0.1));
                dial.slope = (more - less) / (ends[1] - ends[0]);
            }
        }
        let wanted = if has_stalled {
            onward(&dials, &shares, [aim.errors / margins, errors / margins])
        } else {
            solve(&dials, &shares, errors, margins, stride)
        };
        let before = (errors / margins).length();
        let moved = dials.iter().zip(&wanted).filter(|(dial, share)| **share != dial.start);
        let tried = moved.fold(vehicle.clone(), |tried, (dial, share)| dial.set(&tried, *share));
        let step = wanted.iter().zip(&shares).fold(0.0_f32, |most, (to, from)| most.max((to - from).abs()));
        let left = measure(&tried).map(|paces| paces - target);
        if let Some(left) = left.filter(|left| (*left / margins).length() < before) {
            best = tried;
            shares = wanted;
            errors = left;
            has_gone_far = step > FAR_SHARE;
        } else {
            stride = step / 2.0;
        }
        has_stalled = !has_stalled && errors != aim.errors && (errors / margins).length() > 0.8 * before;
        if cost(errors) <= NEAR_ENOUGH {
            break;
        }
    }
    Tuned { vehicle: best, obstacle: obstacle(&dials, &shares, errors, margins) }
}
