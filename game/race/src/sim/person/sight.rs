//! What a person sees at one moment.

use glam::Vec2;

use super::items::ItemSight;
use crate::sim::items::Delivery;
use crate::sim::race::RaceState;
use crate::sim::track::{Place, Viewpoint, Way};

/// They mind what they would reach within this time.
const HEEDED_S: f32 = 2.0;
const PASSING_ROOM_M: f32 = 0.9;

/// The nearest car, prop or patch in the way.
#[derive(Clone, Copy)]
pub struct Ahead {
    pub gap: f32,
    pub lateral: f32,
    /// The distance between middles that clears it.
    pub berth: f32,
    /// `None` for what is not worth slowing for.
    pub speed: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Sight {
    pub place: Place,
    pub position: Vec2,
    /// Near a twisted road, they see that rolled out flat from this distance along it.
    pub unrolled_from: Option<f32>,
    /// The way that the car is going, or at a crawl the way that it points.
    pub heading: Vec2,
    pub speed: f32,
    pub gaining_mps2: f32,
    pub grip: f32,
    /// How far the flaps or a drift have taken the steering over, from 0 to 1.
    pub sliding: f32,
    /// The same for a drift alone.
    pub drifting: f32,
    pub ahead: Option<Ahead>,
    pub items: ItemSight,
}

impl Sight {
    /// `place` is the car's on the way that it is taking.
    pub fn of(race: &RaceState, index: usize, way: Way, place: Place) -> Self {
        let car = &race.cars()[index];
        let motion = &car.state.motion;
        let view = Viewpoint::new(way.road, &place, 10.0 + car.speed().abs());
        let nose = view.flat(motion.pose.forward()).normalize_or(Vec2::Y);
        let speed = motion.velocity.length().copysign(car.speed());
        let surfaces = &race.setup().settings.surfaces;
        Self {
            place,
            position: -view.toward(place.distance, 0.0, -motion.pose.position),
            unrolled_from: view.is_twisted().then_some(place.distance),
            heading: if car.speed() > 5.0 { view.flat(motion.velocity).normalize_or(nose) } else { nose },
            speed,
            gaining_mps2: (motion.velocity.length() - car.previous.motion.velocity.length())
                / hairpin_physics::clock::TICK,
            grip: car.grip(surfaces),
            sliding: car.handling.air_brake.max(car.handling.slide_weight()),
            drifting: car.handling.moves.drift,
            ahead: nearest_ahead(race, index, way, &place),
            items: ItemSight::of(race, car, way, &place),
        }
    }
}

fn nearest_ahead(race: &RaceState, index: usize, way: Way, own: &Place) -> Option<Ahead> {
    let (track, car) = (&race.setup().track, &race.cars()[index]);
    let size = &car.entrant.vehicle.chassis;
    let thing = |place: &Place, half_width: f32, speed: Option<f32>| {
        let place = way.place(place)?;
        Some(Ahead {
            gap: way.road.ahead(own.distance, place.distance) - size.length_m(),
            lateral: place.lateral,
            berth: half_width + size.width_m / 2.0 + PASSING_ROOM_M,
            speed,
        })
    };
    let others = race.cars_on_road().filter(|other| other.id != car.id);
    let cars =
        others.map(|other| thing(&other.place, other.entrant.vehicle.chassis.width_m / 2.0, Some(other.speed())));
    let props = race.props().iter().map(|prop| thing(&prop.place, prop.loose(track).size[0], None));
    let posts = track.posts().iter().map(|(place, radius)| thing(place, *radius, None));
    let movers = track.layout.movers.iter().zip(&track.movers).enumerate().map(|(index, (mover, place))| {
        let arriving_s = track.between(&car.place, place).max(0.0) / car.speed().max(6.0);
        let lateral = track.mover_lateral(index, race.mover_time() + f64::from(arriving_s));
        thing(&Place { lateral, ..*place }, mover.radius_m, None)
    });
    let shut = track.gates.iter().enumerate().filter(|(gate, _)| !track.is_gate_open(*gate, race.clock()));
    let gates = shut.map(|(_, place)| thing(place, track.last_station(place).widest(), Some(0.0)));
    let patches = track.layout.hazards.iter().zip(&track.hazards).map(|(patch, at)| thing(at, patch.radius_m, None));
    let drops = race.shots().iter().filter(|shot| shot.owner != car.id).map(|shot| {
        let item = race.item(shot.item).filter(|item| item.delivery == Delivery::Drop && item.effects.hurt())?;
        thing(&shot.place(track), item.radius_m, None)
    });
    let is_in_the_way = |thing: &Ahead| {
        let closing = car.speed() - thing.speed.unwrap_or(0.0);
        (-1.5 * size.length_m()..6.0 + closing * HEEDED_S).contains(&thing.gap)
            && (thing.lateral - own.lateral).abs() < thing.berth + 1.5
    };
    cars.chain(props)
        .chain(patches)
        .chain(drops)
        .chain(posts)
        .chain(movers)
        .chain(gates)
        .flatten()
        .filter(is_in_the_way)
        .min_by(|a, b| a.gap.total_cmp(&b.gap))
}
