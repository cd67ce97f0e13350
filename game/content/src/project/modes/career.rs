//! The contents of `career.json`.

use hairpin_engine::tuning::{Colour, Kind, same_name};
use hairpin_engine::{choice, tunable};

use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS, MAX_PLAYERS};
use hairpin_race::sim::vehicle::kinds::VehicleKind;
use hairpin_race::sim::vehicle::{CLASSES, CLUB, Class, Division};

pub const MOST_TIERS: usize = 30;
pub const MOST_EVENTS: usize = 50;
pub const MOST_REWARDS: usize = 200;
/// An event gives up to this many stars.
pub const EVENT_STARS: u32 = 3;

choice! {
    /// What is driven in an event.
    pub enum EventFormat { Race = "race", Duel = "duel", TimeTrial = "time-trial", Cup = "cup" }
}

fn place() -> Kind {
    Kind::integer(1, MAX_CARS as i64)
}

fn stars() -> Kind {
    Kind::integer(0, 10_000)
}

tunable! {
    /// The worst place that earns each star. A time trial goes by its medals instead: bronze, silver and gold.
    pub struct StarPlaces {
        /// The first star.
        one: u32 = 6 => place(),
        /// The second.
        two: u32 = 3 => place(),
        /// The third.
        three: u32 = 1 => place(),
    }
}

tunable! {
    /// One place on the career's map.
    pub struct Event {
        /// What a player's results are kept under. Without one, they go by its format, track, mode, rival and class.
        id: String = String::new() => Kind::Text,
        /// Its name on the map. Without one, it is named after its format.
        title: String = String::new() => Kind::Text,
        /// A line about it.
        description: String = String::new() => Kind::Text,
        /// A race, a duel with one rival, a time trial, or a cup.
        format: EventFormat = EventFormat::Race => EventFormat::kind(),
        /// A cup's series, which sets its tracks, its vehicles and its rivals.
        series: String = String::new() => Kind::Reference("series"),
        /// Where anything but a cup is.
        track: String = String::new() => Kind::Reference("tracks"),
        /// Races the track the other way.
        reverse: bool = false => Kind::Flag,
        /// Laps to the finish.
        laps: u32 = 3 => Kind::integer(1, MAX_LAPS.into()),
        /// The script in the data folder's rules/ that a race or a duel is played by.
        mode: String = String::new() => Kind::Reference("rules"),
        /// Puts item boxes on the road.
        items: bool = false => Kind::Flag,
        /// The kind of vehicle that races in it.
        kind: VehicleKind = VehicleKind::Car => VehicleKind::kind(),
        /// The vehicles of that kind that do.
        class: Class = CLUB => Kind::Member(CLASSES),
        /// How many AI drivers are in a race.
        rivals: u32 = 7 => Kind::integer(1, (MAX_CARS - MAX_PLAYERS) as i64),
        /// The name of a duel's rival, from the list in the settings.
        rival: String = String::new() => Kind::Text,
        /// The worst place that earns each star. A duel gives one for finishing, and all three for a win.
        star_places: StarPlaces,
    }
}

tunable! {
    /// Events that open together.
    pub struct Tier {
        /// Its name on the map.
        name: String = String::new() => Kind::Text,
        /// A line about it.
        description: String = String::new() => Kind::Text,
        /// The stars that open it.
        stars: u32 = 0 => stars(),
        /// Added to the rivals' caution at each fixed level, so that less makes the tier harder. Matched still follows the player.
        extra_caution: f32 = 0.0 => Kind::number(-1.0, 1.0),
        /// In the order of the map.
        events: Vec<Event> = Vec::new() => Kind::list(Event::kind(), 0, MOST_EVENTS),
    }
}

tunable! {
    /// What some number of stars brings. It may name any of a vehicle, a cheat and a paint.
    pub struct Reward {
        /// The stars that it takes.
        stars: u32 = 0 => stars(),
        /// A vehicle that can then be driven, though its class is still locked.
        vehicle: String = String::new() => Kind::Reference("vehicles"),
        /// A cheat that then needs no medals or titles.
        cheat: String = String::new() => Kind::Reference("cheats"),
        /// The name of a paint.
        paint: String = String::new() => Kind::Text,
        /// That paint's colour.
        colour: Colour = Colour::hex(0xe8402a) => Kind::Colour,
    }
}

fn free_paints() -> Vec<Reward> {
    let paints = [("Red", 0xf0402a), ("Blue", 0x3c80f8), ("Yellow", 0xf8d020), ("Green", 0x34c454), ("Pink", 0xff84c4)];
    paints.map(|(name, colour)| Reward { paint: name.into(), colour: Colour::hex(colour), ..Reward::default() }).into()
}

tunable! {
    /// A map of events, and what their stars bring.
    pub struct CareerFile {
        /// From the first. With none, the menus offer no career.
        tiers: Vec<Tier> = Vec::new() => Kind::list(Tier::kind(), 0, MOST_TIERS),
        /// Those that take no stars are a new player's.
        rewards: Vec<Reward> = free_paints() => Kind::list(Reward::kind(), 0, MOST_REWARDS),
    }
}

impl Event {
    /// What its results are kept under.
    pub fn key(&self) -> String {
        if !self.id.trim().is_empty() {
            return self.id.trim().into();
        }
        let [reverse, items] =
            [(self.reverse, "reverse"), (self.items, "items")].map(|(is_on, word)| if is_on { word } else { "" });
        let parts = match self.format {
            EventFormat::Cup => vec![&*self.series],
            _ => vec![&self.track, reverse, &self.mode, items, &self.rival, self.kind.word(), self.class.as_str()],
        };
        let parts = [self.format.word()].into_iter().chain(parts).map(str::trim).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" ")
    }

    /// The worst place that earns each star.
    pub fn places(&self) -> [u32; EVENT_STARS as usize] {
        let StarPlaces { one, two, three } = self.star_places;
        if self.format == EventFormat::Duel { [2, 1, 1] } else { [one.max(two).max(three), two.max(three), three] }
    }

    pub fn stars_for(&self, place: u32) -> u32 {
        self.places().into_iter().filter(|worst| place <= *worst).count() as u32
    }

    /// A cup has its series' in place of this.
    pub(crate) fn own_division(&self) -> Division {
        Division(self.kind, self.class)
    }
}

impl CareerFile {
    /// Every event, with its tier.
    pub fn events(&self) -> impl Iterator<Item = (&Tier, &Event)> {
        self.tiers.iter().flat_map(|tier| tier.events.iter().map(move |event| (tier, event)))
    }

    pub fn event(&self, key: &str) -> Option<(&Tier, &Event)> {
        self.events().find(|(_, event)| same_name(&event.key(), key))
    }

    pub fn paints(&self) -> impl Iterator<Item = &Reward> {
        self.rewards.iter().filter(|reward| !reward.paint.trim().is_empty())
    }
}
