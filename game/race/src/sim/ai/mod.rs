//! The AI drivers. They read the race, and have no handle on their cars but `Controls`.

mod ability;
mod aims;
mod course;
mod daring;
mod driver;
mod estimate;
mod guide;
mod halts;
mod hands;
mod items;
mod matching;
mod navigator;
mod nerve;
mod pace;
mod racecraft;
mod rays;
mod rolls;
mod sightings;
mod steering;
mod traffic;
mod unstick;
mod wariness;

use std::sync::Arc;

use ability::Ability;
use course::{Course, Courses};
pub use driver::Driver;
use estimate::LapEstimate;
use hairpin_physics::clock::TICK;
use navigator::{Outlook, Prospect};
pub use racecraft::Tactic;
pub use rays::Ray;
pub use rolls::{Roll, Rolls};
use serde::{Deserialize, Serialize};

pub use estimate::{RoadEstimate, expected_lap};
pub use guide::{GuideLine, GuidePoint};
pub(crate) use steering::steering_toward;

use super::race::{Car, Race, is_permutation};
pub use super::settings::{Character, Difficulty, Driving};
pub use super::skill::{AirBrakeUse, Group, OwnSkill, SkillCurves};
use super::track::{Place, Way};
use super::{Controls, Role, Setup};

/// Ticks between looks at the field's pace.
const MATCH_EVERY: u64 = 30;

/// What a driver has to go on during one tick.
#[derive(Clone, Copy)]
struct DriverContext<'a> {
    race: &'a Race,
    car: &'a Car,
    /// The way round that it is taking, with its place and its course on that.
    way: Way<'a>,
    place: Place,
    course: &'a Course,
    ability: &'a Ability<'a>,
    driving: &'a Driving,
    /// Every car's index in the order of the road, and this car's place among them.
    road_order: &'a [usize],
    rank: usize,
    skill: f32,
    speed: f32,
    /// The grip of what is under the wheels.
    grip: f32,
    /// Metres that it has come, over all laps.
    odometer: f32,
}

impl<'a> DriverContext<'a> {
    /// For a driver who is on the main road.
    fn new(race: &'a Race, courses: &'a Courses, ability: &'a Ability, road_order: &'a [usize], rank: usize) -> Self {
        let (setup, car) = (race.setup(), &race.cars()[road_order[rank]]);
        let settings = &setup.settings;
        Self {
            race,
            car,
            way: setup.track.way(None),
            place: car.place,
            course: courses.main(),
            ability,
            driving: &settings.ai_driving,
            road_order,
            rank,
            skill: listed_skill(setup, car),
            speed: car.path_speed().max(0.0),
            grip: car.grip(&settings.surfaces),
            odometer: 0.0,
        }
    }

    /// Metres along its way to a place on the track, and that place in the way's terms, if it is on that way.
    fn ahead(&self, place: &Place) -> Option<(f32, Place)> {
        let place = self.way.place(place)?;
        Some((self.way.road.ahead(self.place.distance, place.distance), place))
    }

    fn look_ahead(&self, speed: f32) -> f32 {
        let vehicle = self.ability.vehicle;
        // A vehicle that answers late would weave if it aimed no further than a car.
        self.driving.look_ahead(speed) + 0.6 * speed * vehicle.dynamics().extra_lag_s(vehicle)
    }

    /// Whether the road is straight enough to be flat out on, for this long at the present speed.
    fn is_flat_out_for(&self, seconds: f32) -> bool {
        let is_gentle = |share: f32| {
            let node = self.course.node(self.place.distance + self.speed * seconds * share);
            let load = node.centre_curvature.abs() * self.speed * self.speed;
            load < 0.5 * self.ability.tyre_hold(self.speed, self.grip) && !node.is_before_jump
        };
        [0.1, 0.4, 0.7, 1.0].into_iter().all(is_gentle)
    }

    /// Metres along the road to the next car, and from the one behind.
    fn gaps(&self) -> [Option<f32>; 2] {
        let count = self.road_order.len();
        [(1, 1.0), (count - 1, -1.0)].map(|(step, sign)| {
            let other = &self.race.cars()[self.road_order[(self.rank + step) % count]];
            if count == 1 || other.is_retired() {
                return None;
            }
            self.ahead(&other.place).map(|(ahead, _)| sign * ahead)
        })
    }
}

/// A car's skill on its present lap, before any difficulty has raised it.
fn listed_skill(setup: &Setup, car: &Car) -> f32 {
    car.entrant.skill.unwrap_or_else(|| match car.entrant.role {
        Role::Ai(group) => setup.settings.skill.at(group, car.progress.laps_done(), setup.laps),
        Role::Player(_) => setup.settings.ai_driving.autopilot_skill,
    })
}

impl Driving {
    /// How far along the road a driver aims at this speed.
    fn look_ahead(&self, speed: f32) -> f32 {
        (3.0 + self.look_ahead_s * speed).max(7.0)
    }
}

/// A driver for every car in a race, the players' too, ready for when they are wanted.
pub struct Drivers {
    drivers: Vec<Driver>,
    /// Each is worked out when next needed, so that dragging the road in the editor does not wait for it.
    courses: Arc<Courses>,
    /// The route that each car has shown that it means to take, as of this tick.
    intents: Vec<Option<usize>>,
    /// The cars' indices in the order of the road, and each car's place in that list.
    road_order: Vec<usize>,
    ranks: Vec<usize>,
    /// In a matched race, each player's car and its lap. Worked out when next needed.
    player_laps: Vec<(usize, LapEstimate)>,
    /// One for each driver.
    scratch: Vec<Scratch>,
}

/// What a driver has that is no part of the race's state.
#[derive(Default)]
struct Scratch {
    character: Character,
    /// One for each way round. Worked out at the first fork.
    prospects: Vec<Prospect>,
    /// The only routes that it takes, if it has been told which.
    kept_routes: Option<Vec<usize>>,
    /// It has been told to drive with the least caution.
    is_daring: bool,
    /// Lists that each plan fills afresh, kept for their memory and for the overlay.
    obstacles: Vec<traffic::Obstacle>,
    rays: Vec<Ray>,
    far_rays: Vec<Ray>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedDrivers {
    drivers: Vec<Driver>,
    /// Cars that are level stay in the order that they were in.
    road_order: Vec<usize>,
}

impl SavedDrivers {
    pub fn fits(&self, cars: usize) -> bool {
        self.drivers.len() == cars && is_permutation(&self.road_order, cars)
    }
}

impl Drivers {
    pub(super) fn new(race: &Race) -> Self {
        let courses = Courses::new(&race.setup().track, race.setup().settings.ai_driving.edge_margin_m).into();
        let mut drivers = Self {
            drivers: Vec::new(),
            courses,
            intents: Vec::new(),
            road_order: Vec::new(),
            ranks: Vec::new(),
            player_laps: Vec::new(),
            scratch: Vec::new(),
        };
        drivers.match_race(race);
        drivers
    }

    /// Catches up with a change of track, roster or settings.
    pub(super) fn match_race(&mut self, race: &Race) {
        let setup = race.setup();
        let margin = race.setup().settings.ai_driving.edge_margin_m;
        if !Arc::ptr_eq(&self.courses.track, &setup.track) || self.courses.margin != margin {
            self.courses = Courses::new(&setup.track, margin).into();
            self.drivers.iter_mut().for_each(Driver::forget_road);
        }
        let mut old = std::mem::take(&mut self.drivers);
        for car in race.cars() {
            let kept = old.iter().position(|driver| driver.car_id == car.id).map(|index| old.swap_remove(index));
            self.drivers.push(kept.unwrap_or_else(|| Driver::new(car.id, setup.seed)));
        }
        self.scratch.resize_with(self.drivers.len(), Scratch::default);
        for (scratch, character) in self.scratch.iter_mut().zip(characters(setup)) {
            scratch.character = character;
            scratch.prospects.clear();
        }
        self.player_laps.clear();
        self.road_order = (0..self.drivers.len()).collect();
        self.ranks.clone_from(&self.road_order);
    }

    pub(super) fn save(&self) -> SavedDrivers {
        // The rest follows from these and the setup.
        let Self { drivers, road_order, ranks: _, courses: _, intents: _, player_laps: _, scratch: _ } = self;
        SavedDrivers { drivers: drivers.clone(), road_order: road_order.clone() }
    }

    pub(super) fn restore(&mut self, saved: &SavedDrivers) {
        self.drivers.clone_from(&saved.drivers);
        self.road_order.clone_from(&saved.road_order);
        self.number_ranks();
    }

    /// Takes a course that was worked out ahead of time, if it is the one that they would work out.
    pub fn adopt(&mut self, estimate: &RoadEstimate) {
        if Arc::ptr_eq(&self.courses.track, &estimate.track) && self.courses.margin == estimate.courses.margin {
            self.courses = Arc::clone(&estimate.courses);
        }
    }

    /// Sorts the cars along the road, so that each driver finds its neighbours without asking every car.
    pub(super) fn look_around(&mut self, race: &Race) {
        if !race.setup().track.routes.is_empty() {
            self.intents.clear();
            self.intents.extend(self.drivers.iter().map(|driver| driver.navigator.wayfinder.route()));
        }
        let distance = |index: &usize| race.cars()[*index].place.distance;
        if self.road_order.is_sorted_by_key(distance) {
            return;
        }
        self.road_order.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.number_ranks();
    }

    /// Gives each rival the caution that the race's difficulty asks for.
    pub(super) fn set_cautions(&mut self, race: &Race) {
        if !race.tick().is_multiple_of(MATCH_EVERY) {
            return;
        }
        let setup = race.setup();
        let difficulty = &setup.settings.difficulty;
        let players = race.players().count();
        if difficulty.level == Difficulty::Matched
            && (1..race.cars().len()).contains(&players)
            && !setup.track.is_endless()
        {
            if self.player_laps.is_empty() {
                let course = self.courses.main();
                let lap =
                    |car: usize| LapEstimate::new(&setup.track, course, &setup.roster[car].vehicle, &setup.settings);
                self.player_laps.extend(race.players().map(|car| (car, lap(car))));
            }
            matching::set_cautions(race, &mut self.drivers, &self.player_laps, MATCH_EVERY as f32 * TICK);
            return;
        }
        for (driver, car) in self.drivers.iter_mut().zip(race.cars()) {
            driver.caution = if !car.entrant.role.is_player() { difficulty.fixed_caution() } else { None };
            driver.gauge = None;
            driver.schedule = None;
        }
    }

    /// Has a car's driver take these routes whenever they are open, and no others. A replay does not hold this.
    pub fn keep_to(&mut self, car: usize, routes: &[usize]) {
        self.scratch[car].kept_routes = Some(routes.into());
    }

    /// Has a car's driver drive as the quickest rival does, whatever the difficulty. A replay does not hold this.
    pub fn dare(&mut self, car: usize, is_daring: bool) {
        self.scratch[car].is_daring = is_daring;
    }

    /// In a matched race, the caution at which a rival would have been as quick as this player so far.
    pub fn measured_caution(&self, player: usize) -> Option<f32> {
        self.drivers[player].gauge.as_ref().map(matching::Gauge::race_caution)
    }

    fn number_ranks(&mut self) {
        for (rank, index) in self.road_order.iter().enumerate() {
            self.ranks[*index] = rank;
        }
    }

    pub(super) fn drive(&mut self, race: &Race, index: usize) -> Controls {
        let (setup, car) = (race.setup(), &race.cars()[index]);
        let (driver, scratch) = (&mut self.drivers[index], &mut self.scratch[index]);
        let ability = Ability::new(&car.entrant.vehicle);
        let mut context = DriverContext::new(race, &self.courses, &ability, &self.road_order, self.ranks[index]);
        if scratch.is_daring {
            driver.caution = Some(super::settings::LEAST_CAUTION);
        }
        if let Some(caution) = driver.caution
            && car.entrant.skill.is_none()
        {
            context.skill += (1.0 - context.skill) * nerve::boldness(caution);
        }

        if driver.is_fresh(car) {
            driver.navigator.start_afresh();
        }
        let caution = driver.caution.unwrap_or(0.0);
        let kept_routes = scratch.kept_routes.as_deref();
        let outlook = Outlook { race, car, skill: context.skill, caution, intents: &self.intents };
        let prospects = &mut scratch.prospects;
        let (way, place, has_changed_way) = driver.navigator.follow(&outlook, kept_routes, || {
            if prospects.is_empty() {
                // Not the car's own vehicle, which the rules may have changed for now.
                let vehicle = &setup.roster[index].vehicle;
                *prospects = Prospect::all(&setup.track, &self.courses, vehicle, &setup.settings);
            }
            prospects
        });
        let context =
            DriverContext { way, place, course: self.courses.of(way), odometer: driver.navigator.odometer, ..context };
        if has_changed_way {
            driver.change_way(&context);
        }
        driver.drive(&context, scratch)
    }

    /// Counts a person's uses of the air brake with those of the driver who stands in for them.
    pub(super) fn watch_person(&mut self, race: &Race, index: usize, controls: Controls) {
        let driver = &mut self.drivers[index];
        let is_held = controls.air_brake && race.has_started();
        driver.rolls.uses += u32::from(is_held && !driver.is_person_air_braking);
        driver.is_person_air_braking = is_held;
    }

    /// The rays that a driver cast for its last plan: those that it chose a direction among, and the long ones.
    pub fn cast_rays(&self, index: usize) -> (&[Ray], &[Ray]) {
        (&self.scratch[index].rays, &self.scratch[index].far_rays)
    }

    /// The whole fan of rays toward a driver's target, with their scores. There are none until the AI has driven.
    pub fn rays(&self, race: &Race, index: usize) -> Vec<Ray> {
        let (mut rays, target) = (Vec::new(), self.drivers[index].target);
        if target != glam::Vec3::ZERO {
            let ability = Ability::new(&race.cars()[index].entrant.vehicle);
            let context = DriverContext::new(race, &self.courses, &ability, &self.road_order, self.ranks[index]);
            rays::cast_fan(&context, target, &mut rays);
        }
        rays
    }

    /// The driver of the car with this index.
    pub fn get(&self, index: usize) -> &Driver {
        &self.drivers[index]
    }
}

/// Each entrant's character. A rival that repeats one in the settings, as `Comet 2`, has the same.
fn characters(setup: &Setup) -> impl Iterator<Item = Character> {
    setup.roster.iter().scan(0, |rivals, entrant| {
        let listed = setup.settings.ai.iter().cycle().nth(*rivals);
        let is_rival = !entrant.role.is_player();
        *rivals += usize::from(is_rival);
        let own = listed.filter(|rival| is_rival && entrant.name.starts_with(rival.name.trim()));
        Some(own.map_or_else(Character::peaceable, |rival| rival.character.clone()))
    })
}
