//! A race: cars on a track, advanced by a fixed step that takes one `Controls` for each.

mod car;
mod colliders;
mod edits;
mod events;
mod extras;
mod poses;
mod progress;
mod recovery;

use std::hash::Hasher;

pub use car::{Car, Tally};
use colliders::Colliders;
pub use colliders::LooseProp;
pub use events::{Event, ResetCause};
use hairpin_engine::clock::{TICK, TICK_RATE};
use hairpin_engine::physics::{Contact, Layer, World};
pub(crate) use poses::{CarPose, Histories, Knock, POSE_EVERY, Posed, Snapshot};
pub use progress::Progress;
pub use recovery::Recovery;

use super::extras::Whirl;
use super::handling::impacts;
use super::track::Solid;
use super::{Controls, Setup};

pub(crate) const COUNTDOWN_S: u32 = 3;
const COUNTDOWN_TICKS: u64 = (COUNTDOWN_S * TICK_RATE) as u64;
/// A wall hit is faster than this into the wall, and counts at most once a second.
const WALL_HIT_MPS: f32 = 2.0;

/// Seconds since the start, after this many ticks.
fn time_of(tick: u64) -> f64 {
    (tick as f64 - COUNTDOWN_TICKS as f64) / f64::from(TICK_RATE)
}

pub struct Race {
    setup: Setup,
    world: World,
    colliders: Colliders,
    cars: Vec<Car>,
    props: Vec<LooseProp>,
    /// The indices of the pickups that have been taken.
    taken: Vec<u32>,
    whirls: Vec<Whirl>,
    /// Car indices from first place to last.
    standings: Vec<usize>,
    events: Vec<Event>,
    contacts: Vec<Contact>,
    tick: u64,
    next_id: u32,
}

impl Race {
    /// A race on the grid, at the start of the countdown.
    pub(crate) fn new(setup: Setup) -> Self {
        let (world, colliders, cars, props, taken, whirls, standings, events, contacts) = Default::default();
        let next_id = setup.roster.len() as u32;
        let mut race =
            Self { setup, world, colliders, cars, props, taken, whirls, standings, events, contacts, tick: 0, next_id };
        race.build_track();
        let (track, order) = (&race.setup.track, race.setup.grid_order());
        for (slot, index) in order.into_iter().enumerate() {
            let (behind, lateral) = track.grid_slot(slot);
            let (pose, place) =
                (track.at(track.start - behind).pose(lateral), track.place_at(track.start - behind, lateral));
            let progress = Progress::new((-behind / track.length).into(), track.length, 0.0);
            race.cars.push(Car::new(index as u32, &race.setup.roster[index], &mut race.world, pose, place, progress));
        }
        race.cars.sort_by_key(|car| car.id);
        race.rank();
        race
    }

    /// Advances by one tick. `controls` has one value for each car, in order; a car without one coasts.
    pub fn step(&mut self, controls: &[Controls]) {
        self.begin_tick();
        let is_held = !self.has_started();
        for (index, car) in self.cars.iter_mut().enumerate() {
            let wind = self.whirls.iter().map(|whirl| self.setup.extras.tornadoes.wind(whirl, &car.state.motion)).sum();
            car.drive(&mut self.world, &self.setup, controls.get(index).copied().unwrap_or_default(), wind, is_held);
            if car.place.outside > 0.0 {
                self.colliders.add_land_around(&mut self.world, &self.setup.track, car.state.motion.pose.position);
            }
        }
        self.world.step(TICK);
        self.tick += 1;

        self.handle_contacts();
        for lost in self.props.extract_if(.., |prop| !prop.follow(&self.world, &self.setup.track)).collect::<Vec<_>>() {
            self.world.remove(lost.body);
        }
        for car in &mut self.cars {
            car.read_state(&self.world);
        }
        if !is_held {
            (0..self.cars.len()).for_each(|index| self.follow_car(index));
            self.take_pickups();
            self.rank();
        }
    }

    fn begin_tick(&mut self) {
        self.events.clear();
        if self.tick <= COUNTDOWN_TICKS && self.tick.is_multiple_of(TICK_RATE.into()) {
            self.events.push(Event::Countdown(COUNTDOWN_S - self.tick as u32 / TICK_RATE));
        }
        self.move_whirls();
    }

    fn handle_contacts(&mut self) {
        let now = self.time();
        self.contacts.clear();
        self.contacts.extend(
            self.world.contacts().iter().filter(|contact| contact.layer != Layer::Ground || contact.speed > 1.0),
        );
        // A car across a seam touches two pieces of one wall. Only its hardest contact with each layer counts.
        self.contacts.sort_by(|a, b| {
            (a.vehicle, a.layer as u8).cmp(&(b.vehicle, b.layer as u8)).then(b.speed.total_cmp(&a.speed))
        });
        self.contacts.dedup_by_key(|contact| (contact.vehicle, contact.layer));
        for contact in &self.contacts {
            let Some((index, car)) = self.cars.iter_mut().enumerate().find(|(_, car)| car.body == contact.vehicle)
            else {
                continue;
            };
            let Contact { layer, position, speed, .. } = *contact;
            self.events.push(Event::Impact { car: index, with: layer, position, speed });
            let Some(after) = self.world.motion(car.body).filter(|_| layer != Layer::Ground) else { continue };
            let mut after = impacts::steadied(&car.state.motion, after);
            if layer == Layer::Wall {
                let walls = &self.setup.settings.walls;
                after.velocity = impacts::scrubbed(
                    after.velocity,
                    contact,
                    if contact.tag == Solid::TYRE_WALL { &walls.tyres } else { &walls.solid },
                );
                let is_new = car.tally.last_wall_hit.is_none_or(|last| now - last >= 1.0);
                if speed > WALL_HIT_MPS && is_new && car.progress.finish_time(self.setup.laps).is_none() {
                    car.tally.wall_hits += 1;
                    car.tally.last_wall_hit = Some(now);
                    self.events.push(Event::WallHit { car: index, position });
                }
            }
            self.world.set_velocity(car.body, after.velocity, after.spin);
        }
    }

    fn follow_car(&mut self, index: usize) {
        if let Some(cause) = self.cars[index].inspect(&self.setup.track, &self.setup.settings.recovery) {
            return self.recover(index, cause);
        }
        let (now, laps, share) =
            (self.time(), self.setup.laps, self.lap_share(self.cars[index].valid_place().distance));
        let car = &mut self.cars[index];
        let (was_racing, turns) = (car.progress.finish_time(laps).is_none(), car.progress.laps().floor());
        let completed_lap = car.progress.advance(share, now);
        if car.progress.laps().floor() < turns {
            car.watch.warn_of_wrong_way();
        }
        if was_racing {
            car.tally.top_speed = car.tally.top_speed.max(car.speed());
        }
        if was_racing && completed_lap {
            if let Some(time) = car.progress.lap_time(car.progress.laps_done() - 1) {
                self.events.push(Event::Lap { car: index, time, is_best: car.progress.best_lap(laps) == Some(time) });
            }
            if car.progress.laps_done() == laps {
                self.events.push(Event::Finished { car: index });
            }
        }
    }

    fn lap_share(&self, distance: f32) -> f32 {
        let track = &self.setup.track;
        ((distance - track.start) / track.length).rem_euclid(1.0) % 1.0
    }

    fn rank(&mut self) {
        if self.standings.len() != self.cars.len() {
            self.standings = (0..self.cars.len()).collect();
        }
        let progress = |index: &usize| &self.cars[*index].progress;
        let finish = |index: &usize| progress(index).finish_time(self.setup.laps).unwrap_or(f64::MAX);
        let order = |a: &usize, b: &usize| {
            finish(a).total_cmp(&finish(b)).then(progress(b).laps().total_cmp(&progress(a).laps()))
        };
        // Sorting a long list allocates, and on most ticks nobody has been passed.
        if !self.standings.is_sorted_by(|a, b| order(a, b).is_le()) {
            self.standings.sort_by(order);
        }
        self.number_positions();
    }

    fn number_positions(&mut self) {
        for (place, index) in self.standings.iter().enumerate() {
            self.cars[*index].position = place + 1;
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// For ray casts.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// In the order of the roster.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// The indices of the players' cars.
    pub(crate) fn players(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cars.len()).filter(|car| self.cars[*car].entrant.role.is_player())
    }

    pub fn props(&self) -> &[LooseProp] {
        &self.props
    }

    /// Car indices from first place to last.
    pub fn standings(&self) -> &[usize] {
        &self.standings
    }

    /// What happened during the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Ticks since the countdown began.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Seconds since the start; negative during the countdown.
    pub fn time(&self) -> f64 {
        time_of(self.tick)
    }

    pub fn has_started(&self) -> bool {
        self.tick >= COUNTDOWN_TICKS
    }

    pub fn finish_time(&self, car: usize) -> Option<f64> {
        self.cars[car].progress.finish_time(self.setup.laps)
    }

    /// When the last of the players finished. `None` while one races, or if there are none.
    pub(crate) fn players_finish_time(&self) -> Option<f64> {
        self.players().next()?;
        self.players().try_fold(0.0, |last: f64, car| Some(last.max(self.finish_time(car)?)))
    }

    pub fn is_over(&self) -> bool {
        (0..self.cars.len()).all(|car| self.finish_time(car).is_some())
    }

    /// Seconds by which car `behind` trails car `ahead`.
    pub(crate) fn gap(&self, ahead: usize, behind: usize) -> Option<f32> {
        let (now, leader) = (self.time(), &self.cars[ahead].progress);
        let gap = match self.finish_time(behind) {
            Some(finish) => finish - self.finish_time(ahead)?,
            None => now - leader.time_at(self.cars[behind].progress.laps(), now)?,
        };
        Some(gap.max(0.0) as f32)
    }

    /// A digest of where everything is and how it moves. Two runs that agree on it are the same race.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::with_seed(self.tick);
        let mut add = |values: &[f32]| hasher.write(bytemuck::cast_slice(values));
        for car in &self.cars {
            let motion = &car.state.motion;
            add([motion.pose.position, motion.velocity, motion.spin].map(|v| v.to_array()).as_flattened());
            add(&motion.pose.rotation.to_array());
            add(&[car.state.rpm, car.handling.air_brake, car.progress.laps() as f32]);
        }
        self.props.iter().for_each(|prop| add(&prop.pose.position.to_array()));
        hasher.finish()
    }
}
