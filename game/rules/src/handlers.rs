//! The events that a script is told of, and finding them in a tick of the race.

use std::collections::BTreeMap;

use hairpin_physics::Layer;
use hairpin_physics::clock::TICK_RATE;
use hairpin_race::sim::extras::PickupKind;
use hairpin_race::sim::race::{Car, Event, RaceState, tick_at};
use rhai::Dynamic;

use crate::state::Doing;
use crate::value::CarId;

/// A lighter touch than this is no hit.
const LIGHTEST_MPS: f32 = 1.0;
const TICKS_BETWEEN_CALLS: u64 = TICK_RATE as u64 / 10;
/// Zones and moves are looked at this often. No car crosses the shortest zone in that time.
const LOOK_EVERY: u64 = 4;

macro_rules! handlers {
    ($($case:ident: $usage:literal, $help:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Handler { $($case),+ }

        impl Handler {
            pub const ALL: &[Self] = &[$(Self::$case),+];

            pub fn usage(self) -> &'static str {
                [$($usage),+][self as usize]
            }

            pub fn help(self) -> &'static str {
                [$($help),+][self as usize]
            }
        }
    };
}

handlers! {
    Grid: "on_grid()", "Once, as the countdown begins.";
    Start: "on_start()", "Once, as the lights go out.";
    Tick: "on_tick()", "Ten times a second, from the start on.";
    Timer: "on_timer(name)", "When a timer that `after` set is due.";
    Lap: "on_lap(car, seconds)", "When a car completes a lap, with its time.";
    Finish: "on_finish(car)", "When a car completes its last lap.";
    Hit: "on_hit(car, what, speed_mps)", "When a car hits a `\"wall\"` or a `\"prop\"`, with its speed into it.";
    Bump: "on_bump(car, other, speed_mps)", "When two cars meet. It is called for each of them.";
    Reset: "on_reset(car)", "When a car is put back on the road.";
    Move: "on_move(car, name)", "When a car starts a `\"drift\"`, an `\"air_brake\"`, a `\"slipstream\"` or a `\"jump\"`, gains a step of `\"charge\"`, or fires its `\"kick\"`.";
    Zone: "on_zone(car, name)", "When a car that is racing enters a zone.";
    Pickup: "on_pickup(car, item)", "When a car takes a box, with the id of the item in it, or takes a `\"wrench\"`.";
    Item: "on_item(car, item)", "When a car uses its item.";
    ItemHit: "on_item_hit(car, by, item)", "When the item of the car `by` reaches a car.";
}

type Move = (&'static str, fn(&Car) -> bool);
const MOVES: [Move; 4] = [
    ("drift", |car| car.handling.moves.drift > 0.5),
    ("air_brake", |car| car.handling.air_brake > 0.5),
    ("slipstream", |car| car.handling.moves.slipstream > 0.5),
    ("jump", |car| car.state.wheels_down() == 0),
];

impl Handler {
    pub fn name(self) -> &'static str {
        self.usage().split('(').next().unwrap_or_default()
    }

    pub fn argument_count(self) -> usize {
        if self.usage().ends_with("()") { 0 } else { self.usage().split(',').count() }
    }
}

/// The calls that one tick leads to. Only those that the script has a function for are gathered.
pub struct Calls<'a> {
    race: &'a RaceState,
    handled: &'a [Handler],
    pub list: Vec<(Handler, Vec<Dynamic>)>,
}

fn handle(car: &Car) -> Dynamic {
    Dynamic::from(CarId(car.id))
}

impl<'a> Calls<'a> {
    pub fn new(race: &'a RaceState, handled: &'a [Handler]) -> Self {
        Self { race, handled, list: Vec::new() }
    }

    pub fn add<const N: usize>(&mut self, handler: Handler, arguments: impl FnOnce() -> [Dynamic; N]) {
        if self.handled.contains(&handler) {
            self.list.push((handler, arguments().into()));
        }
    }

    /// Those that come before the tick's events.
    pub fn add_openings(&mut self) {
        if self.race.tick() == 1 {
            self.add(Handler::Grid, || []);
        } else if self.race.tick() == tick_at(0.0) {
            self.add(Handler::Start, || []);
        }
    }

    pub fn add_tick(&mut self) {
        if self.race.has_started() && self.race.tick().is_multiple_of(TICKS_BETWEEN_CALLS) {
            self.add(Handler::Tick, || []);
        }
    }

    pub fn add_event(&mut self, event: &Event) {
        let race = self.race;
        let car = |index: usize| handle(&race.cars()[index]);
        let item = |index: Option<u8>| {
            let named = index.and_then(|index| race.setup().extras.items.get(usize::from(index)));
            Dynamic::from(named.map_or(String::new(), |named| named.id.clone()))
        };
        let number = |value: f32| Dynamic::from(f64::from(value));
        match *event {
            Event::Lap { car: own, time, .. } => self.add(Handler::Lap, || [car(own), number(time)]),
            Event::Finished { car: own } => self.add(Handler::Finish, || [car(own)]),
            Event::Reset { car: own, .. } => self.add(Handler::Reset, || [car(own)]),
            Event::Charged { car: own, .. } => self.add(Handler::Move, || [car(own), "charge".into()]),
            Event::Kick { car: own, .. } => self.add(Handler::Move, || [car(own), "kick".into()]),
            Event::Pickup { car: own, kind: PickupKind::Wrench } => {
                self.add(Handler::Pickup, || [car(own), "wrench".into()])
            }
            Event::Pickup { car: own, .. } => self.add(Handler::Pickup, || [car(own), item(race.cars()[own].kit.item)]),
            Event::ItemUsed { car: own, item: used } => self.add(Handler::Item, || [car(own), item(Some(used))]),
            Event::ItemHit { car: own, item: used, by: Some(by) } => {
                self.add(Handler::ItemHit, || [car(own), car(by), item(Some(used))])
            }
            Event::Impact { speed: ..LIGHTEST_MPS, .. } => {}
            Event::Impact { car: own, with: Layer::Vehicle, position, speed } => {
                let others = race.cars().iter().filter(|other| other.id != race.cars()[own].id);
                let away = |other: &&Car| other.state.motion.pose.position.distance_squared(position);
                if let Some(other) = others.min_by(|a, b| away(a).total_cmp(&away(b))) {
                    self.add(Handler::Bump, || [car(own), handle(other), number(speed)]);
                }
            }
            Event::Impact { car: own, with: with @ (Layer::Wall | Layer::Prop), speed, .. } => {
                let what = if with == Layer::Wall { "wall" } else { "prop" };
                self.add(Handler::Hit, || [car(own), what.into(), number(speed)]);
            }
            _ => {}
        }
    }

    /// The zones that cars have entered and the moves that they have begun, since `doing` was last brought up to date.
    pub fn add_beginnings(&mut self, doing: &mut BTreeMap<u32, Doing>) {
        let (race, setup) = (self.race, self.race.setup());
        let is_wanted = self.handled.contains(&Handler::Zone) || self.handled.contains(&Handler::Move);
        if !is_wanted || !race.has_started() || !race.tick().is_multiple_of(LOOK_EVERY) {
            return;
        }
        for car in race.cars_on_road().filter(|car| car.finish_time(setup.laps).is_none()) {
            let own = doing.entry(car.id).or_default();
            let before = std::mem::take(own);
            for (index, zone) in setup.extras.zones.iter().enumerate() {
                if zone.contains(&car.place, &setup.track) {
                    let (half, bit) = (index / 64, 1 << (index % 64));
                    own.zones[half] |= bit;
                    if before.zones[half] & bit == 0 {
                        self.add(Handler::Zone, || [handle(car), zone.name.clone().into()]);
                    }
                }
            }
            for (index, (name, _)) in MOVES.iter().enumerate().filter(|(_, (_, is_on))| is_on(car)) {
                own.moves |= 1 << index;
                if before.moves & 1 << index == 0 {
                    self.add(Handler::Move, || [handle(car), (*name).into()]);
                }
            }
        }
    }
}
