//! What a race may have on the road besides its track: things to pick up, items, zones and tornadoes.

use glam::{IVec2, Vec3, Vec3Swizzles};
use hairpin_physics::Motion;
use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};
use serde::{Deserialize, Serialize};

use super::items::{Item, ItemRules, MOST_ITEMS};
use super::noise;
use super::settings::MAX_LAPS;
use super::track::{MAX_FIXTURES, MAX_LENGTH_M, MAX_ROUTES, Place, Track, Way, Zone};

/// A car takes a pickup whose middle is this near its own.
const PICKUP_REACH_M: f32 = 2.2;

choice! {
    /// What a pickup is. Only a player takes a wrench.
    pub enum PickupKind { Wrench = "wrench", Box = "box" }
}

fn road() -> Kind {
    Kind::integer(0, MAX_ROUTES as i64)
}

fn along_road() -> Kind {
    Kind::number(0.0, 2.0 * f64::from(MAX_LENGTH_M))
}

const WIDEST_M: f32 = 60.0;

fn across_road() -> Kind {
    Kind::number((-WIDEST_M).into(), WIDEST_M.into())
}

tunable! {
    /// A zone, in the road's terms.
    pub struct Area {
        /// What scripts call it.
        name: String = String::new() => Kind::Text,
        /// 0 is the main road, and 1 the first route.
        road: u32 = 0 => road(),
        /// Its middle, along that road.
        distance_m: f32 = 0.0 => along_road(),
        /// Its middle, right of the centre line.
        lateral_m: f32 = 0.0 => across_road(),
        /// Along the road.
        length_m: f32 = 10.0 => Kind::number(4.0, 2000.0),
        /// Across the road.
        width_m: f32 = 120.0 => Kind::number(1.5, 120.0),
        /// Marks its start with a gate of light.
        shown: bool = false => Kind::Flag,
    }
}

tunable! {
    /// One of a race's items.
    pub struct NamedItem {
        /// Its id.
        id: String = String::new() => Kind::Text,
        /// What it is.
        item: Item,
    }
}

tunable! {
    /// Something on the road that is taken by driving through it.
    pub struct Pickup {
        /// What it is.
        kind: PickupKind = PickupKind::Wrench => PickupKind::kind(),
        /// 0 is the main road, and 1 the first route.
        road: u32 = 0 => road(),
        /// Along that road.
        distance_m: f32 = 0.0 => along_road(),
        /// Right of the centre line.
        lateral_m: f32 = 0.0 => across_road(),
        /// The lap on which it appears, counted from 0.
        from_lap: u32 = 0 => Kind::integer(0, MAX_LAPS.into()),
    }
}

tunable! {
    /// Tornadoes that wander along the road, against the traffic.
    pub struct Tornadoes {
        /// How many there are.
        count: u32 = 1 => Kind::integer(0, 8),
        /// How far the wind reaches.
        radius_m: f32 = 13.0 => Kind::number(3.0, 40.0),
        /// How hard the wind pushes a car round, at its strongest.
        wind_mps2: f32 = 26.0 => Kind::number(0.0, 60.0),
        /// How much of a car's weight it takes off the tyres, at its strongest.
        lift_share: f32 = 0.7 => Kind::number(0.0, 2.0),
        /// How fast it travels.
        speed_mps: f32 = 7.0 => Kind::number(0.0, 30.0),
    }
}

tunable! {
    /// What a race has on the road besides its track.
    pub struct Extras {
        /// Things to pick up.
        pickups: Vec<Pickup> = Vec::new() => Kind::list(Pickup::kind(), 0, 100_000),
        /// What boxes hold, and what scripts may give.
        items: Vec<NamedItem> = Vec::new() => Kind::list(NamedItem::kind(), 0, MOST_ITEMS),
        /// What holds for every item.
        item_rules: ItemRules,
        /// The track's own zones, and those that were proposed for a script.
        zones: Vec<Area> = Vec::new() => Kind::list(Area::kind(), 0, Extras::MOST_ZONES),
        /// Tornadoes.
        tornadoes: Tornadoes = Tornadoes { count: 0, ..Tornadoes::default() } => Tornadoes::kind(),
        /// Moves the grid along the road. If it is moved back, the first lap is timed from the line.
        start_m: f32 = 0.0 => Kind::number(-f64::from(MAX_LENGTH_M), f64::from(MAX_LENGTH_M)),
    }
}

impl Extras {
    /// The track's own, and room for some more. A script keeps a bit for each.
    pub const MOST_ZONES: usize = MAX_FIXTURES + 28;

    pub fn index_of_item(&self, id: &str) -> Option<u8> {
        self.items.iter().position(|named| hairpin_tuning::same_name(&named.id, id)).map(|index| index as u8)
    }

    pub fn has_boxes(&self) -> bool {
        self.pickups.iter().any(|pickup| pickup.kind == PickupKind::Box)
    }
}

/// For what lies on one of a track's roads.
macro_rules! is_on_a_road {
    ($($type:ty),+) => {$(
        impl $type {
            /// The same, moved to the nearest place on a track.
            fn moved_to(self, position: Vec3, track: &Track) -> Self {
                let place = track.locate(position);
                let road = place.route_index().map_or(0, |route| route as u32 + 1);
                let lateral_m = place.lateral.clamp(-WIDEST_M, WIDEST_M);
                Self { road, distance_m: track.road_of(&place).1.distance, lateral_m, ..self }
            }

            pub fn way<'a>(&self, track: &'a Track) -> Way<'a> {
                track.way((self.road as usize).checked_sub(1))
            }

            /// How far its middle is ahead of a place in a way's terms, if that way leads to it.
            pub fn ahead_on(&self, way: Way, from: &Place) -> Option<f32> {
                let own = self.way(way.track);
                let distance = if own.route == way.route {
                    self.distance_m
                } else {
                    way.place(&own.on_track(&own.road.place_at(self.distance_m, self.lateral_m)))?.distance
                };
                Some(way.road.ahead(from.distance, distance))
            }

            /// How far a car's place is from its middle, along the road and across it. `None` on another road.
            fn offset_from(&self, place: &Place, track: &Track) -> Option<[f32; 2]> {
                let (road, own) = track.road_of(place);
                let is_same_road = place.route_index() == (self.road as usize).checked_sub(1);
                is_same_road.then(|| [road.ahead(own.distance, self.distance_m), self.lateral_m - own.lateral])
            }
        }
    )+};
}
is_on_a_road!(Pickup, Area);

impl Pickup {
    pub fn item_box(position: Vec3, track: &Track) -> Self {
        Self { kind: PickupKind::Box, ..Self::default() }.moved_to(position, track)
    }

    pub fn position(&self, track: &Track) -> Vec3 {
        self.way(track).road.at(self.distance_m).point(self.lateral_m)
    }

    pub(super) fn is_reached_from(&self, place: &Place, track: &Track) -> bool {
        (self.lateral_m - place.lateral).abs() < PICKUP_REACH_M
            && self.offset_from(place, track).is_some_and(|[along, across]| {
                Vec3::new(along, across, place.height).length_squared() < PICKUP_REACH_M * PICKUP_REACH_M
            })
    }
}

impl Area {
    pub fn of(zone: &Zone, track: &Track) -> Self {
        let Zone { length_m, width_m, shown, .. } = *zone;
        Self { name: zone.name.trim().into(), length_m, width_m, shown, ..Self::default() }
            .moved_to(zone.position(), track)
    }

    pub fn contains(&self, place: &Place, track: &Track) -> bool {
        let offset = self.offset_from(place, track);
        offset.is_some_and(|[along, across]| along.abs() < self.length_m / 2.0 && across.abs() < self.width_m / 2.0)
    }
}

/// One tornado at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tornado {
    pub position: Vec3,
    pub place: Place,
}

impl Tornadoes {
    /// Where each is. That follows from the seed and the time alone, so a replay need not store it.
    pub(super) fn at(&self, track: &Track, seed: u64, seconds: f32) -> impl Iterator<Item = Tornado> {
        (0..self.count).map(move |index| {
            let dice = noise::white(IVec2::new(index as i32, 0), seed as u32);
            // It starts well clear of the grid.
            let share = 0.3 + 0.55 * (index as f32 + dice) / self.count as f32;
            let along = self.speed_mps * (seconds + 4.0 * (seconds * 0.3).sin());
            let station = if track.is_stage() {
                track.at(track.start + (share * track.lap_length - along).rem_euclid(track.lap_length))
            } else {
                track.at(track.start + share * track.length - along)
            };
            let sway = (seconds * 0.45 + dice * 6.0).sin();
            let lateral = sway * station.half_width[usize::from(sway > 0.0)];
            Tornado {
                position: station.centre + station.right * lateral,
                place: track.place_at(station.distance, lateral),
            }
        })
    }

    /// The acceleration that one gives a car.
    pub(super) fn wind(&self, tornado: &Tornado, car: &Motion) -> Vec3 {
        let offset = car.pose.position - tornado.position;
        let strength = (1.0 - offset.length_squared() / self.radius_m.powi(2)).max(0.0);
        let outward = offset.xz().normalize_or_zero();
        let round = (outward.perp() - outward * 0.4) * self.wind_mps2;
        Vec3::new(round.x, self.lift_share * hairpin_physics::GRAVITY, round.y) * strength
    }
}
