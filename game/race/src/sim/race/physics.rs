//! The bodies of a race. They are driven by its state, and write back to it where they went.

use hairpin_physics::clock::TICK;
use hairpin_physics::{BodyId, Contact, Layer, Motion, SavedBody, World};

use super::colliders::Colliders;
use super::{Car, Event, LooseProp, RaceState};
use crate::sim::track::{Look, Solid, Track};
use crate::sim::vehicle::handling::impacts;
use crate::sim::walls::SOLID;
use crate::sim::{Controls, Setup, Vehicle};

/// The body scrapes the ground in any dip. Only a blow faster than this is an impact.
const GROUND_IMPACT_MPS: f32 = 1.0;

#[derive(Default)]
pub(super) struct Physics {
    pub world: World,
    pub colliders: Colliders,
    /// In the order of the state's cars.
    pub cars: Vec<BodyId>,
    /// In the order of the track's loose things. One that was lost has no body.
    pub props: Vec<Option<BodyId>>,
    /// The race has been restored, and PhysX's scene still remembers another past.
    pub is_scene_stale: bool,
}

impl Physics {
    pub fn match_track(&mut self, track: &Track) {
        self.colliders.match_track(&mut self.world, track);
    }

    /// Gives each prop a new body.
    pub fn add_props(&mut self, state: &RaceState) {
        for body in self.props.drain(..).flatten() {
            self.world.remove(body);
        }
        self.props.resize(state.setup.track.loose().len(), None);
        for prop in &state.props {
            self.add_prop(prop, &state.setup);
        }
        let starts_awake = |prop: &&LooseProp| matches!(prop.loose(&state.setup.track).look, Look::Prop(_));
        for prop in state.props.iter().filter(starts_awake).filter(|prop| prop.place.outside > 0.0) {
            self.colliders.add_land_around(&mut self.world, &state.setup.track, prop.pose.position);
        }
    }

    /// Gives a body to each of the state's props that lacks one, and takes away the rest.
    pub fn match_props(&mut self, state: &RaceState) {
        let mut old = std::mem::take(&mut self.props);
        self.props.resize(old.len(), None);
        for prop in &state.props {
            match old[prop.index].take() {
                Some(body) => self.props[prop.index] = Some(body),
                None => self.add_prop(prop, &state.setup),
            }
        }
        for body in old.into_iter().flatten() {
            self.world.remove(body);
        }
    }

    fn add_prop(&mut self, prop: &LooseProp, setup: &Setup) {
        let loose = prop.loose(&setup.track);
        self.props[prop.index] = self.world.add_prop(0, &prop.hull(setup), prop.mass_kg(setup), prop.pose);
        // Scenery would topple on a slope, or fall through land that no car has yet made solid.
        if let (Some(body), Look::Panel | Look::Placed(_)) = (self.props[prop.index], loose.look) {
            self.world.put_to_sleep(body);
        }
    }

    /// Gives the props their masses and their shapes anew, where they lie.
    pub fn reweigh_props(&mut self, state: &RaceState) {
        for prop in &state.props {
            let Some(old) = self.props[prop.index] else { continue };
            let saved = self.world.save_body(old);
            self.world.remove(old);
            self.add_prop(prop, &state.setup);
            if let (Some(new), Some(saved)) = (self.props[prop.index], saved) {
                self.world.restore_body(new, &saved);
            }
        }
    }

    /// Gives each car its body, from pole position back.
    pub fn add_grid(&mut self, state: &mut RaceState) {
        self.cars = vec![BodyId::default(); state.cars.len()];
        for index in state.setup.grid_order() {
            self.cars[index] = self.add_car(&mut state.cars[index]);
        }
    }

    pub fn add_car(&mut self, car: &mut Car) -> BodyId {
        let body = self.world.add_vehicle(&car.entrant.vehicle.spec(), car.state.motion.pose);
        car.entrant.vehicle.fit_to(&mut self.world, body);
        car.jump_to(self.world.vehicle(body).copied().unwrap_or_default());
        body
    }

    pub fn retune(&mut self, body: BodyId, vehicle: &Vehicle) {
        self.world.tune_vehicle(body, &vehicle.spec());
        vehicle.fit_to(&mut self.world, body);
    }

    pub fn place_car(&mut self, index: usize, car: &mut Car, motion: Motion) {
        self.world.place(self.cars[index], motion);
        car.jump_to(self.world.vehicle(self.cars[index]).copied().unwrap_or_default());
    }

    pub fn shift_car(&mut self, index: usize, car: &mut Car, motion: Motion) {
        self.world.shift(self.cars[index], motion);
        car.state.motion = motion;
    }

    /// After a restore, makes PhysX forget its past, and puts the bodies in an order that follows from the state.
    /// It costs a few ticks' time, so it waits until one is run: scrubbing restores often, and runs none.
    pub fn refresh_scene(&mut self) {
        if !std::mem::take(&mut self.is_scene_stale) {
            return;
        }
        let moving = self.props.iter().flatten().chain(&self.cars).copied();
        self.world.rebuild_scene(self.colliders.bodies().chain(moving));
    }

    pub fn restore_car(&mut self, index: usize, car: &mut Car, saved: &SavedBody) {
        self.world.restore_body(self.cars[index], saved);
        car.jump_to(self.world.vehicle(self.cars[index]).copied().unwrap_or_default());
    }

    pub fn restore_prop(&mut self, prop: &mut LooseProp, saved: &SavedBody) {
        let Some(body) = self.props[prop.index] else { return };
        self.world.restore_body(body, saved);
        prop.pose = self.world.motion(body).unwrap_or_default().pose;
        prop.previous = prop.pose;
    }

    pub fn mass_kg(&self, car: usize) -> f32 {
        self.world.mass_kg(self.cars[car]).unwrap_or_default()
    }

    /// Moves everything by one tick, and adds the impacts to the state's events.
    pub fn step(&mut self, state: &mut RaceState, controls: &[Controls]) {
        self.refresh_scene();
        self.drive_cars(state, controls);
        self.work_gates(state);
        self.colliders.sweep_movers(&mut self.world, &state.setup.track, state.mover_time());
        self.world.step(TICK);
        for (car, contact) in self.hardest_contacts() {
            let Contact { layer, position, speed, .. } = contact;
            state.events.push(Event::Impact { car, with: layer, position, speed });
            self.soften_impact(&contact, &mut state.cars[car], &state.setup);
        }
        self.read_props(state);
        for (car, body) in state.cars.iter_mut().zip(&self.cars) {
            car.previous = car.state;
            car.state = self.world.vehicle(*body).copied().unwrap_or_default();
        }
    }

    fn drive_cars(&mut self, state: &mut RaceState, controls: &[Controls]) {
        let is_held = !state.has_started();
        state.find_wakes();
        let setup = &state.setup;
        for (index, car) in state.cars.iter_mut().enumerate() {
            let moves_before = car.handling.moves;
            let mut input = car.drive(setup, controls.get(index).copied().unwrap_or_default(), is_held);
            state.events.extend(Event::of_moves(index, moves_before, car.handling.moves));
            let motion = &car.state.motion;
            let boost = setup.track.boost(&car.place, motion.pose.position, motion.velocity);
            let vehicle = &car.entrant.vehicle;
            let wind = state.extras.wind(setup, motion) * vehicle.dynamics().wind_scale(vehicle);
            input.force += (wind + boost) * vehicle.chassis.mass_kg;
            car.feel_gravity(setup, &mut input);
            self.world.drive(self.cars[index], input);
            // A model's road may end short of its run-off.
            if car.place.outside > 0.0 || (setup.track.layout.road.is_set() && car.is_off_road(&setup.track, -2.0)) {
                self.colliders.add_land_around(&mut self.world, &setup.track, car.state.motion.pose.position);
            }
        }
    }

    /// Opens and shuts the gates. One waits for any car that is under it.
    fn work_gates(&mut self, state: &RaceState) {
        let track = &state.setup.track;
        for (index, place) in track.gates.iter().enumerate() {
            let is_under = |car: &Car| {
                let reach = car.entrant.vehicle.chassis.length_m() / 2.0 + 1.0;
                car.place.route_index() == place.route_index() && track.between(place, &car.place).abs() < reach
            };
            let is_shut = !track.is_gate_open(index, state.clock())
                && (self.colliders.is_shut(index) || !state.cars_on_road().any(is_under));
            self.colliders.set_gate(&mut self.world, track, index, is_shut);
        }
    }

    /// Each car's hardest contact with each layer. A car across a seam touches two pieces of one wall.
    fn hardest_contacts(&self) -> Vec<(usize, Contact)> {
        let mut contacts = Vec::new();
        for contact in self.world.contacts() {
            let is_impact = contact.layer != Layer::Ground || contact.speed > GROUND_IMPACT_MPS;
            if is_impact && let Some(car) = self.cars.iter().position(|body| *body == contact.vehicle) {
                // A mover is as hard as a wall.
                let mut contact = *contact;
                if contact.tag == Solid::OBSTACLE {
                    contact.layer = Layer::Wall;
                }
                contacts.push((car, contact));
            }
        }
        let pair = |(car, contact): &(usize, Contact)| (*car, contact.layer as u8);
        contacts.sort_by(|a, b| pair(a).cmp(&pair(b)).then(b.1.speed.total_cmp(&a.1.speed)));
        contacts.dedup_by_key(|contact| pair(contact));
        contacts
    }

    /// Makes a hit cost speed and not control. `car` is still as it was before the step.
    fn soften_impact(&mut self, contact: &Contact, car: &mut Car, setup: &Setup) {
        if contact.layer == Layer::Ground {
            return;
        }
        let Some(after) = self.world.motion(contact.vehicle) else { return };
        let vertical = setup.track.last_station(&car.place).vertical();
        let mut after = impacts::steadied(&car.state.motion, after, vertical, &setup.settings.crashes);
        if contact.layer == Layer::Wall {
            let walls = &setup.settings.walls;
            let wall = walls.of(walls.names().find(|wall| Solid::wall_tag(*wall) == contact.tag).unwrap_or(SOLID));
            after.velocity = car.status.handling.touch_wall(car.state.motion.velocity, after.velocity, contact, wall);
            after.velocity += contact.normal.reject_from_normalized(vertical) * contact.speed * wall.bounce_share;
        }
        self.world.set_velocity(contact.vehicle, after.velocity, after.spin);
    }

    fn read_props(&mut self, state: &mut RaceState) {
        for prop in &mut state.props {
            let Some(body) = self.props[prop.index] else { continue };
            if prop.pose == prop.previous && self.world.is_asleep(body) {
                continue;
            }
            let pose = self.world.motion(body).map_or(prop.pose, |motion| motion.pose);
            prop.move_to(pose, &state.setup.track);
            // A cone or a crate that is knocked off the road is simply lost, which recorded races count on.
            let needs_land = prop.place.outside > 0.0 && !matches!(prop.loose(&state.setup.track).look, Look::Prop(_));
            if needs_land && prop.pose != prop.previous {
                self.colliders.add_land_around(&mut self.world, &state.setup.track, pose.position);
            }
            if prop.is_lost() {
                self.world.remove(body);
                self.props[prop.index] = None;
            }
        }
        state.props.retain(|prop| !prop.is_lost());
    }
}
