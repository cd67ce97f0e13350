//! The limit: the quickest lap that a search can find. The top medal comes from it, and the lab looks further.

mod lap;
mod nudge;
mod rig;
mod search;
mod take;

use std::sync::Arc;

use hairpin_race::sim::{Role, Setup, Vehicle, measure};
pub use lap::{AiLap, LapLog, Moment};
pub use nudge::{Nudge, Pedals, Steering};
pub use rig::{Crew, Orders, Rig, STEP_S, STEP_TICKS};
pub use search::{Allowance, Hint, quickest};
pub use take::Take;

use crate::job::JobStatus;

/// A brief search makes this many tries at each step.
const BRIEF_TRIES: usize = 4;

/// A race for one player in a vehicle, which goes on after the timed lap.
pub fn alone(setup: &Setup, id: &str, vehicle: &Arc<Vehicle>) -> Setup {
    let mut alone = measure::solo(setup, Arc::clone(vehicle), 3);
    let entrant = &mut alone.roster[0];
    entrant.name = "The limit".into();
    entrant.vehicle_id = id.into();
    entrant.role = Role::Player(0);
    alone
}

/// The quickest AI's lap by the main road, and then by each route that it can take. `None` if it cannot get round.
pub fn laps_by_each_road(setup: &Setup) -> Option<Vec<AiLap>> {
    if setup.track.is_endless() {
        return None;
    }
    // A car that is hard to drive may be quicker, or only get round, without the daring.
    let mains = [true, false].map(|is_daring| AiLap::of(setup, Orders { routes: Vec::new(), is_daring }));
    let main = mains.into_iter().flatten().min_by(|a, b| a.seconds.total_cmp(&b.seconds))?;
    let is_daring = main.orders.is_daring;
    let by_route = |route: usize| AiLap::of(setup, Orders { routes: vec![route], is_daring });
    Some([main].into_iter().chain((0..setup.track.routes.len()).filter_map(by_route)).collect())
}

/// The lap by the routes that gain most, out of [`laps_by_each_road`].
pub fn by_quickest_roads(setup: &Setup, mut laps: Vec<AiLap>) -> AiLap {
    let track = &setup.track;
    let starts_within = |a: usize, b: usize| {
        (track.routes[a].from - track.routes[b].from).rem_euclid(track.length) < track.routes[b].span
    };
    laps.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let mut routes = Vec::new();
    for route in laps.iter().map_while(|lap| lap.orders.routes.first()) {
        if !routes.iter().any(|other| starts_within(*route, *other) || starts_within(*other, *route)) {
            routes.push(*route);
        }
    }
    let together = if routes.len() > 1 { AiLap::of(setup, Orders { routes, ..laps[0].orders }) } else { None };
    together.filter(|lap| lap.seconds < laps[0].seconds).unwrap_or_else(|| laps.swap_remove(0))
}

/// The lap of a brief search on one core. It takes no notice of the clock, so it comes out the same each time.
/// `None` if the AI cannot get round, or it was cancelled.
pub fn brief_lap(setup: &Setup, vehicle: &Arc<Vehicle>, progress: &JobStatus) -> Option<f32> {
    let setup = &alone(setup, "", vehicle);
    let ai = by_quickest_roads(setup, laps_by_each_road(setup)?);
    let search = |crew: &mut Crew| quickest(setup, &ai, &[], Allowance::Tries(BRIEF_TRIES), crew, progress);
    let best = Crew::hire(setup, &ai.orders, 1, search)?;
    Some(best.seconds().map_or(ai.seconds, |seconds| seconds.min(ai.seconds)))
}
