//! The AI drivers. They read the race, and have no handle on their cars but `Controls`.

mod ability;
mod course;
mod driver;
mod estimate;
mod guide;
mod hands;
mod pace;
mod rays;
mod rolls;
mod settings;
mod sightings;
mod steering;
mod traffic;
mod unstick;

use std::sync::Arc;

use ability::Ability;
use course::Course;
pub use driver::Driver;
pub use rays::Ray;
pub use rolls::{Roll, Rolls};
use serde::{Deserialize, Serialize};
pub use settings::{AirBrakeUse, Driving, Group, Overtaking, SkillCurves};

pub(crate) use estimate::RoadEstimate;
pub(crate) use guide::GuideLine;
pub(crate) use steering::steering_toward;

use super::race::{Car, Race, is_permutation};
use super::track::Track;
use super::{Controls, Role};

/// What a driver has to go on during one tick.
#[derive(Clone, Copy)]
struct DriverContext<'a> {
    race: &'a Race,
    car: &'a Car,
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
    /// Metres since the start line, over all laps.
    odometer: f32,
}

impl<'a> DriverContext<'a> {
    fn new(race: &'a Race, course: &'a Course, ability: &'a Ability, road_order: &'a [usize], rank: usize) -> Self {
        let (setup, car) = (race.setup(), &race.cars()[road_order[rank]]);
        let settings = &setup.settings;
        let skill = car.entrant.skill.unwrap_or_else(|| match car.entrant.role {
            Role::Ai(group) => settings.skill.at(group, car.progress.laps_done(), setup.laps),
            Role::Player(_) => settings.ai_driving.autopilot_skill,
        });
        Self {
            race,
            car,
            course,
            ability,
            driving: &settings.ai_driving,
            road_order,
            rank,
            skill,
            speed: car.path_speed().max(0.0),
            grip: steering::grip_under(car, settings),
            odometer: (car.progress.laps() * f64::from(setup.track.length)) as f32,
        }
    }

    fn look_ahead(&self, speed: f32) -> f32 {
        self.driving.look_ahead(speed)
    }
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
    /// Worked out when next needed, so that dragging the road in the editor does not wait for it.
    course: Option<Arc<Course>>,
    /// What `course` was worked out from.
    basis: (Arc<Track>, f32),
    /// The cars' indices in the order of the road, and each car's place in that list.
    road_order: Vec<usize>,
    ranks: Vec<usize>,
    /// One for each driver.
    scratch: Vec<Scratch>,
}

/// Lists that each plan fills afresh, kept for their memory and for the overlay.
#[derive(Default)]
struct Scratch {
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
        let basis = (Arc::clone(&race.setup().track), race.setup().settings.ai_driving.edge_margin_m);
        let mut drivers = Self {
            drivers: Vec::new(),
            course: None,
            basis,
            road_order: Vec::new(),
            ranks: Vec::new(),
            scratch: Vec::new(),
        };
        drivers.match_race(race);
        drivers
    }

    /// Catches up with a change of track, roster or settings.
    pub(super) fn match_race(&mut self, race: &Race) {
        let setup = race.setup();
        let margin = race.setup().settings.ai_driving.edge_margin_m;
        if !Arc::ptr_eq(&self.basis.0, &setup.track) || self.basis.1 != margin {
            self.basis = (Arc::clone(&setup.track), margin);
            self.course = None;
            self.drivers.iter_mut().for_each(Driver::forget_road);
        }
        let mut old = std::mem::take(&mut self.drivers);
        for car in race.cars() {
            let kept = old.iter().position(|driver| driver.car_id == car.id).map(|index| old.swap_remove(index));
            self.drivers.push(kept.unwrap_or_else(|| Driver::new(car.id, setup.seed)));
        }
        self.scratch.resize_with(self.drivers.len(), Scratch::default);
        self.road_order = (0..self.drivers.len()).collect();
        self.ranks.clone_from(&self.road_order);
    }

    pub(super) fn save(&self) -> SavedDrivers {
        // The rest follows from these and the setup.
        let Self { drivers, road_order, ranks: _, course: _, basis: _, scratch: _ } = self;
        SavedDrivers { drivers: drivers.clone(), road_order: road_order.clone() }
    }

    pub(super) fn restore(&mut self, saved: &SavedDrivers) {
        self.drivers.clone_from(&saved.drivers);
        self.road_order.clone_from(&saved.road_order);
        self.number_ranks();
    }

    /// Takes a course that was worked out ahead of time, if it is the one that they would work out.
    pub(crate) fn adopt(&mut self, estimate: &RoadEstimate) {
        if Arc::ptr_eq(&self.basis.0, &estimate.track) && self.basis.1 == estimate.margin {
            self.course = Some(Arc::clone(&estimate.course));
        }
    }

    /// Sorts the cars along the road, so that each driver finds its neighbours without asking every car.
    pub(super) fn look_around(&mut self, race: &Race) {
        let distance = |index: &usize| race.cars()[*index].place.distance;
        if self.road_order.is_sorted_by_key(distance) {
            return;
        }
        self.road_order.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.number_ranks();
    }

    fn number_ranks(&mut self) {
        for (rank, index) in self.road_order.iter().enumerate() {
            self.ranks[*index] = rank;
        }
    }

    pub(super) fn drive(&mut self, race: &Race, index: usize) -> Controls {
        let course = self.course.get_or_insert_with(|| Course::new(&self.basis.0, self.basis.1).into());
        let ability = Ability::new(&race.cars()[index].entrant.vehicle);
        let context = DriverContext::new(race, course, &ability, &self.road_order, self.ranks[index]);
        self.drivers[index].drive(&context, &mut self.scratch[index])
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
        if let Some(course) = self.course.as_ref().filter(|_| target != glam::Vec3::ZERO) {
            let ability = Ability::new(&race.cars()[index].entrant.vehicle);
            rays::cast_fan(
                &DriverContext::new(race, course, &ability, &self.road_order, self.ranks[index]),
                target,
                &mut rays,
            );
        }
        rays
    }

    /// The driver of the car with this index.
    pub fn get(&self, index: usize) -> &Driver {
        &self.drivers[index]
    }
}
