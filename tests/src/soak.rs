//! Everything that can happen to a race, at random, for as long as is wanted.

use std::collections::HashMap;

use hairpin::modes::{Career, ModeSession, RunningMode};
use hairpin::project::{Lineup, Project, RULES, TRACKS, VEHICLES, settings_file, theme_file, track_file, vehicle_file};
use hairpin::sim::settings::Rival;
use hairpin::sim::track::{Layout, Prop, Stunt};
use hairpin::sim::vehicle::kinds::VehicleKind;
use hairpin::sim::{Controls, Session};
use hairpin_engine::clock::{TICK, TICK_RATE};
use hairpin_engine::tuning::{FileId, Kind};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::shipped;

const CARS: usize = 20;
/// No setting lets a car stay off course for longer than 20 s.
const LOST_AFTER_S: f32 = 21.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub seconds: f64,
    pub races: u32,
    pub edits: u32,
    pub respawns: u32,
    pub rewinds: u32,
    pub hovercraft: u32,
    pub forked_races: u32,
    pub stunt_races: u32,
    pub mesh_races: u32,
    pub scripted_races: u32,
    pub items_used: u32,
}

pub struct Soak {
    random: Pcg32,
    project: Project,
    pub tally: Tally,
}

impl Soak {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), project: shipped(), tally: Tally::default() }
    }

    /// A full field on a random track, with items half of the time.
    fn lineup(&mut self) -> Lineup {
        self.revert();
        let track = *self.project.ids(TRACKS).choose(&mut self.random).unwrap();
        let (seed, items) = (self.random.random(), Some(self.random.random()));
        let mut lineup = Lineup { track: Some(track.into()), players: 4, seed, items, ..Lineup::default() };
        let vehicles = self.project.ids(VEHICLES);
        lineup.seating.vehicles.fill_with(|| vehicles.choose(&mut self.random).map(|id| id.to_string()));
        lineup
    }

    /// One race of some seconds. It panics if a car's state is not finite, or a car is lost.
    pub fn race(&mut self, seconds: u32) {
        let lineup = self.lineup();
        let mut session = Session::new(self.project.setup(&lineup).unwrap());
        let mut saved = session.save();
        // In every other race the AI drives its own cars, and has the random ones to get past.
        let has_ai = self.tally.races % 2 == 1;
        let (mut controls, mut off_course_s) = (Vec::new(), HashMap::new());
        for _ in 0..seconds * TICK_RATE {
            if self.random.random_ratio(1, 4 * TICK_RATE) {
                self.edit(&session);
                session.apply(self.project.setup_with_fallbacks(&lineup, Some(session.race.setup())).unwrap());
            }
            if self.random.random_ratio(1, 3 * TICK_RATE) {
                saved = session.save();
            }
            // A state is refused once the road or the field has changed.
            if self.random.random_ratio(1, 15 * TICK_RATE) && session.restore(&saved).is_ok() {
                self.tally.rewinds += 1;
                off_course_s.clear();
            }
            self.fidget(&mut controls, session.race.cars().len());
            if has_ai {
                session.step(&controls)
            } else {
                session.race.step(&controls)
            }
            self.watch(&session, &lineup, &mut off_course_s);
        }
        self.count(&session, seconds);
    }

    /// The same by the rules of a random script, which must have no fault.
    pub fn scripted_race(&mut self, seconds: u32) {
        let lineup = self.lineup();
        let choice = self.project.ids(RULES).choose(&mut self.random).unwrap().parse().unwrap();
        let mut mode = RunningMode::of_round(&choice, &self.project, 0).unwrap();
        let setup = mode.strict_setup(&self.project, &lineup).unwrap();
        let mut session = ModeSession::new(mode, setup, &Career::default());
        let (mut saved, mut controls, mut off_course_s) = (session.save(), Vec::new(), HashMap::new());
        for _ in 0..seconds * TICK_RATE {
            if self.random.random_ratio(1, 4 * TICK_RATE) {
                self.edit(session.session());
                let setup = session.updated_setup(&self.project, &lineup).unwrap();
                session.apply(setup);
            }
            if self.random.random_ratio(1, 3 * TICK_RATE) {
                saved = session.save();
            }
            if self.random.random_ratio(1, 15 * TICK_RATE) && session.restore(&saved).is_ok() {
                self.tally.rewinds += 1;
                off_course_s.clear();
            }
            self.fidget(&mut controls, lineup.players);
            session.advance(&controls);
            self.watch(session.session(), &lineup, &mut off_course_s);
        }
        assert_eq!(session.script_faults().collect::<Vec<_>>(), [], "{:?} {lineup:?}", self.tally);
        self.count(session.session(), seconds);
        self.tally.scripted_races += 1;
    }

    /// Now and then, one driver takes up other controls.
    fn fidget(&mut self, controls: &mut Vec<Controls>, drivers: usize) {
        controls.resize(drivers, Controls::default());
        let driver = self.random.random_range(0..3 * CARS);
        controls.get_mut(driver).into_iter().for_each(|held| *held = random_controls(&mut self.random));
    }

    fn watch(&self, session: &Session, lineup: &Lineup, off_course_s: &mut HashMap<u32, f32>) {
        for car in session.race.cars().iter().filter(|car| !car.is_retired()) {
            let (motion, away) = (&car.state.motion, off_course_s.entry(car.id).or_insert(0.0));
            *away = if car.place.outside > 1.0 || car.place.height < -20.0 { *away + TICK } else { 0.0 };
            let is_finite = (motion.pose.position + motion.velocity + motion.spin).is_finite()
                && motion.pose.rotation.is_finite()
                && (f64::from(car.state.rpm) + car.progress.laps()).is_finite();
            assert!(is_finite && *away < LOST_AFTER_S, "{:?} {lineup:?}: {:?} {:?}", self.tally, car.state, car.place);
        }
    }

    fn count(&mut self, session: &Session, seconds: u32) {
        let (track, cars) = (&session.race.setup().track.layout, session.race.cars());
        self.tally.seconds += f64::from(seconds);
        self.tally.races += 1;
        self.tally.forked_races += u32::from(!track.routes.is_empty());
        self.tally.stunt_races += u32::from(track.points.iter().any(|point| point.stunt != Stunt::None));
        self.tally.mesh_races += u32::from(!track.road.model.is_empty());
        self.tally.hovercraft +=
            cars.iter().filter(|car| car.entrant.vehicle.kind == VehicleKind::Hovercraft).count() as u32;
        self.tally.respawns += cars.iter().map(|car| car.tally.respawns).sum::<u32>();
        self.tally.items_used += session.report().cars.iter().map(|car| car.items_used).sum::<u32>();
    }

    /// Goes back to the shipped data, with a full field. The undo history keeps growing, as a designer's would.
    fn revert(&mut self) {
        let store = &mut self.project.store;
        for file in store.unsaved().cloned().collect::<Vec<_>>() {
            store.set("revert", &file, &store.saved(&file).unwrap().clone());
        }
        self.project.edit_settings("fill", |settings| {
            settings.ai = settings.ai.iter().cycle().take(CARS - 4).cloned().collect()
        });
        self.project.refresh();
    }

    fn edit(&mut self, session: &Session) {
        let (setup, random) = (session.race.setup(), &mut self.random);
        let vehicle = self.project.ids(VEHICLES).choose(random).unwrap().to_string();
        match random.random_range(0..11) {
            9 => self.change_a_number(&theme_file(&setup.track.layout.theme_file)),
            0..3 => self.change_a_number(&vehicle_file(&vehicle)),
            3..5 => self.change_a_number(&settings_file()),
            5..7 => self.project.edit_settings("join or leave", |settings| {
                if settings.ai.len() + 4 > CARS + random.random_range(0..2) - 1 {
                    settings.ai.remove(random.random_range(0..settings.ai.len()));
                } else {
                    settings.ai.push(Rival { vehicle, ..Rival::default() });
                }
            }),
            7..9 => self.project.edit("reshape", &track_file(&setup.track_id), |layout: &mut Layout| {
                let index = random.random_range(0..layout.points.len());
                let moved = layout.points[index].position()
                    + glam::vec3(8.0, 1.5, 8.0).map(|most| most * (index as f32 * most).sin());
                layout.points[index].move_to(moved);
                layout.points[index].left_m = random.random_range(3.0..14.0);
                layout.props.push(Prop::at(moved));
            }),
            _ => self.project.store.undo(),
        }
        self.project.store.close_step();
        self.project.refresh();
        self.tally.edits += 1;
    }

    /// Sets one of a file's numbers to anything in its range, and often to an end of it.
    fn change_a_number(&mut self, file: &FileId) {
        let store = &mut self.project.store;
        let mut value = (**store.get(file).unwrap()).clone();
        let leaves = store.format(file).kind.leaves_of(&value);
        let (pointer, field) = leaves.choose(&mut self.random).unwrap();
        let share = self.random.random_range(-0.2..1.2_f64).clamp(0.0, 1.0);
        *value.pointer_mut(pointer).unwrap() = match field.kind {
            Kind::Number { min, max } => (min + (max - min) * share).into(),
            Kind::Integer { min, max } => (min + ((max - min) as f64 * share) as i64).into(),
            _ => return,
        };
        store.set("change", file, &value);
    }
}

fn random_controls(random: &mut Pcg32) -> Controls {
    Controls {
        steer: if random.random_ratio(1, 100) { f32::NAN } else { random.random_range(-1.1..1.1_f32).powi(3) },
        throttle: random.random_range(0.0..3.0),
        brake: random.random_range(-4.0..1.0),
        handbrake: random.random_ratio(1, 15),
        air_brake: random.random_ratio(1, 5),
        reset: random.random_ratio(1, 60),
        item: random.random_ratio(1, 10),
    }
}
