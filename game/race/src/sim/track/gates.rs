//! Gates, which open and shut on a timer or by lap, and so change the way round.

use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};

use super::definition::{coordinate, height};
use super::{Place, SAME_FORK_M, Solid, Track};

pub const GATE_HEIGHT_M: f32 = 3.0;
/// A gate that goes by laps changes this long after the leader has crossed the line, which is fair warning.
const WARNING_S: f64 = 8.0;
const MOST_LAPS: i64 = 999;
/// Gates are checked for this many laps, and at this step through this long.
const CHECKED_LAPS: u32 = 60;
const CHECKED_S: [f64; 2] = [0.25, 900.0];

choice! {
    /// What opens and shuts a gate.
    pub enum Schedule { Timer = "timer", Lap = "lap" }
}

tunable! {
    /// A gate from one wall to the other.
    pub struct Gate {
        /// What a script calls it, to open or shut it whatever its schedule says.
        name: String = String::new() => Kind::Text,
        /// What opens and shuts it.
        schedule: Schedule = Schedule::Timer => Schedule::kind(),
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
        /// On a timer, how long it stays open.
        open_s: f32 = 20.0 => Kind::number(1.0, 600.0),
        /// On a timer, how long it stays shut.
        shut_s: f32 = 10.0 => Kind::number(1.0, 600.0),
        /// On a timer, how long ago it opened at the start of the race.
        offset_s: f32 = 0.0 => Kind::number(0.0, 1200.0),
        /// By lap, the leader's first lap on which it is open.
        first_lap: u32 = 2 => Kind::integer(1, MOST_LAPS),
        /// By lap, the leader's last lap on which it may be open.
        last_lap: u32 = 999 => Kind::integer(1, MOST_LAPS),
        /// By lap, 1 opens it on every lap between those, and 2 on every other.
        every_laps: u32 = 1 => Kind::integer(1, 10),
    }
}

/// The gates that the rules are holding open or shut, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct HeldGates {
    pub held: u128,
    pub open: u128,
}

impl HeldGates {
    /// With `None`, the gate goes back to its schedule.
    pub fn set(&mut self, gate: usize, is_open: Option<bool>) {
        let bit = 1_u128.unbounded_shl(gate.try_into().unwrap_or(u32::MAX));
        self.held = if is_open.is_some() { self.held | bit } else { self.held & !bit };
        self.open = if is_open == Some(true) { self.open | bit } else { self.open & !bit };
    }

    fn get(&self, gate: usize) -> Option<bool> {
        (self.held >> gate & 1 == 1).then_some(self.open >> gate & 1 == 1)
    }
}

/// All that gates go by.
#[derive(Clone, Copy)]
pub struct RaceClock {
    pub time: f64,
    /// The leader's lap, counted from 1, and when that began.
    pub lap: u32,
    pub lap_began: f64,
    pub held: HeldGates,
}

impl RaceClock {
    pub fn after(self, seconds: f32) -> Self {
        Self { time: self.time + f64::from(seconds), ..self }
    }
}

impl Gate {
    fn is_scheduled_open(&self, clock: RaceClock) -> bool {
        match self.schedule {
            Schedule::Timer => {
                let into_cycle =
                    (clock.time.max(0.0) + f64::from(self.offset_s)) % f64::from(self.open_s + self.shut_s);
                into_cycle < self.open_s.into()
            }
            Schedule::Lap => {
                let lap = if clock.time < clock.lap_began + WARNING_S { clock.lap - 1 } else { clock.lap }.max(1);
                (self.first_lap..=self.last_lap).contains(&lap)
                    && (lap - self.first_lap).is_multiple_of(self.every_laps.max(1))
            }
        }
    }
}

impl Track {
    pub fn is_gate_open(&self, gate: usize, clock: RaceClock) -> bool {
        clock.held.get(gate).unwrap_or_else(|| self.layout.gates[gate].is_scheduled_open(clock))
    }

    pub fn gate_solid(&self, index: usize) -> Solid {
        Solid::across(&self.station_of(&self.gates[index]), GATE_HEIGHT_M)
    }

    /// Whether a gate would stop a car that takes one of a fork's `routes`, or with `None` keeps to the main road.
    pub fn is_barred_at_fork(
        &self,
        route: Option<usize>,
        routes: &[usize],
        from: f32,
        speed: f32,
        clock: RaceClock,
    ) -> bool {
        // It will slow for corners on the way, or else gather speed.
        let speed = (0.85 * speed).max(20.0);
        match route {
            Some(route) => self.is_barred(route, true, from, speed, clock),
            None => routes.iter().any(|route| self.is_barred(*route, false, from, speed, clock)),
        }
    }

    /// Whether a gate would stop a car that leaves `from` on the main road now, and goes at about `speed`.
    ///
    /// It looks at a route, or with `by_route` false at the stretch of main road that the route replaces.
    fn is_barred(&self, route: usize, by_route: bool, from: f32, speed: f32, clock: RaceClock) -> bool {
        /// The time of arrival is only known this well.
        const DOUBT_S: [f32; 3] = [-0.7, 0.5, 1.5];
        let to_fork = self.ahead(from, self.routes[route].from);
        let has_later_way_round = |gate: &Place| {
            (0..self.routes.len()).any(|other| {
                let forks_later =
                    self.within_span(route, self.routes[other].from).is_some_and(|along| along > SAME_FORK_M);
                forks_later
                    && self.within_span(other, gate.distance).is_some()
                    && !self.is_barred(other, true, from, speed, clock)
            })
        };
        self.gates.iter().enumerate().any(|(gate, place)| {
            let beyond_fork = match place.route {
                Some(on) => (by_route && on.index == route).then_some(on.distance),
                None if by_route || has_later_way_round(place) => None,
                None => self.within_span(route, place.distance),
            };
            beyond_fork.is_some_and(|beyond| {
                DOUBT_S.iter().any(|doubt| !self.is_gate_open(gate, clock.after((to_fork + beyond) / speed + doubt)))
            })
        })
    }

    /// If a shut gate bars the way on from a place, the fork that leads round it.
    pub(crate) fn fork_round_gate(&self, place: &Place, clock: RaceClock) -> Option<f32> {
        let is_ahead = |at: &Place| at.route_index() == place.route_index() && self.between(place, at) > 0.0;
        let shut = || self.gates.iter().enumerate().filter(|(gate, _)| !self.is_gate_open(*gate, clock));
        let mut barring = shut().filter(|(_, at)| is_ahead(at));
        barring.find_map(|(_, at)| {
            let is_beside =
                |route: &usize| [place, at].iter().all(|it| self.within_span(*route, it.distance).is_some());
            let is_open = |route: &usize| shut().all(|(_, at)| at.route_index() != Some(*route));
            let route = place.route_index().or_else(|| (0..self.routes.len()).filter(is_open).find(is_beside))?;
            Some(self.routes[route].from)
        })
    }

    /// A shut gate that no open road leads round.
    fn impasse(&self, clock: RaceClock) -> Option<usize> {
        let shut = || (0..self.gates.len()).filter(|gate| !self.is_gate_open(*gate, clock));
        // Working forward from the line: the stretches of main road that a car can be on, each up to its first gate.
        let mut reached = vec![0.0];
        let mut furthest = None;
        let mut taken = vec![false; self.routes.len()];
        while let Some(from) = reached.pop() {
            let on_main = shut().filter(|gate| self.gates[*gate].route.is_none());
            let ahead = on_main.map(|gate| (self.lap_distance(self.gates[gate].distance), gate));
            let ahead = ahead.filter(|(along, _)| (from..self.lap_length).contains(along));
            let (stop, gate) = ahead.min_by(|a, b| a.0.total_cmp(&b.0))?;
            furthest = furthest.filter(|(known, _)| *known > stop).or(Some((stop, gate)));
            for (index, route) in self.routes.iter().enumerate() {
                let fork = self.lap_distance(route.from);
                let is_open = shut().all(|gate| self.gates[gate].route_index() != Some(index));
                if (from..stop).contains(&fork) && is_open && !std::mem::replace(&mut taken[index], true) {
                    reached.push(fork + route.span);
                }
            }
        }
        furthest.map(|(_, gate)| gate)
    }

    /// The first gate that at some time shuts the last way, and when.
    pub(super) fn first_impasse(&self) -> Option<(usize, String)> {
        if self.gates.iter().all(|place| place.route.is_some()) {
            return None;
        }
        let has = |schedule| self.layout.gates.iter().any(|gate| gate.schedule == schedule);
        let laps = if has(Schedule::Lap) { self.laps(CHECKED_LAPS) } else { 1 };
        let steps = if has(Schedule::Timer) { (CHECKED_S[1] / CHECKED_S[0]) as u32 } else { 1 };
        let mut tried = std::collections::HashSet::new();
        for lap in 1..=laps {
            let held = HeldGates::default();
            let clock = |step: u32| RaceClock { time: f64::from(step) * CHECKED_S[0], lap, lap_began: f64::MIN, held };
            let open = |step: u32| {
                self.layout.gates.iter().map(|gate| gate.is_scheduled_open(clock(step))).collect::<Vec<_>>()
            };
            // A lap that starts as an earlier one did goes on as it did.
            if tried.contains(&open(0)) {
                continue;
            }
            for step in (0..steps).filter(|step| tried.insert(open(*step))) {
                let Some(gate) = self.impasse(clock(step)) else { continue };
                let on_lap = has(Schedule::Lap).then(|| format!("on lap {lap}"));
                let after = has(Schedule::Timer).then(|| format!("{:.0} s into the race", clock(step).time));
                return Some((gate, on_lap.into_iter().chain(after).collect::<Vec<_>>().join(", ")));
            }
        }
        None
    }
}
