//! From the race's state to the picture, the HUD and the sound. Nothing here writes to the simulation.

mod assets;
pub mod brand;
mod cars;
mod damage;
mod director;
mod effects;
mod extras;
pub mod fly_over;
mod guide;
pub mod hud;
mod items;
mod moves;
pub mod music;
mod overview;
pub mod podium;
mod reflections;
mod rig;
pub mod rumble;
pub mod showpiece;
pub mod sound;
mod toasts;
mod watched;
mod weather;
mod world;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use cars::CarMeshes;
pub use cars::CarModel;
use cars::{DrawnCar, Lamps};
pub use cars::{colour_of, player_colour};
use damage::Damage;
pub use director::Director;
use effects::Effects;
use extras::ExtraMeshes;
use glam::{Vec3, Vec4};
use guide::Guide;
pub use guide::LineCue;
use hairpin_engine::assets::ModelFile;
use hairpin_engine::camera::FollowSettings;
use hairpin_engine::render::{Ambience, Focus, Frame, Gpu, Instance, Lighting, Quality, Renderer, Scene, Sprite, View};
use hairpin_engine::tuning::{Colour, FileError};
use moves::Trails;
pub use overview::Overview;
use podium::Podium;
pub use rig::{Rig, Shot};
pub use toasts::Toasts;
pub use world::SceneryModel;
pub use world::{Dressing, Landscape, LandscapeCache, Signage};

use hairpin_content::job::Job;
use hairpin_race::replay::poses::PosedCar;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::race::{Car, Race, RaceState};
use hairpin_race::sim::track::theme::WeatherKind;
use hairpin_race::sim::track::{Cover, Track};

const GHOST_COLOUR: Colour = Colour::hex(0x9fe8ff);

/// Another car this near to the eye is in the way.
const IN_THE_WAY_M: f32 = 5.0;
/// The speeds between which the picture's edges begin to streak, and do so fully.
const BLUR_MPS: [f32; 2] = [28.0, 65.0];

/// Everything that is drawn of a race.
pub struct Stage {
    pub landscape: Landscape,
    /// One for each view on screen.
    pub rigs: Vec<Rig>,
    /// The landscape is made again when it changes.
    pub signage: Arc<Signage>,
    camera: FollowSettings,
    /// Clear daylight in place of the theme's, for editing.
    pub is_plainly_lit: bool,
    /// Scales the blur of speed.
    pub speed_blur: f32,
    pub has_blur: bool,
    pub keeps_horizon_level: bool,
    /// Added to the race's time for the sea, the weather and whatever else is only for show.
    pub time_offset_s: f32,
    /// While there is one, it is drawn in place of the cars that are still racing.
    pub podium: Option<Podium>,
    /// The same, for a prize.
    pub showpiece: Option<showpiece::Showpiece>,
    /// What the shared view is looking at, while that is on screen.
    pub focus: Option<Focus>,
    ambience: Ambience,
    damage: Damage,
    /// The next piece of an open road, which no frame waits for.
    coming: Job<Landscape>,
    extras: ExtraMeshes,
    items: items::ItemMeshes,
    car_meshes: CarMeshes,
    placed_models: world::PlacedModels,
    effects: Effects,
    trails: Trails,
    /// One for each view, while they are wanted.
    guides: Vec<Guide>,
    moving: Vec<Instance>,
    sprites: Vec<Sprite>,
}

impl Stage {
    /// A stage with one chase camera on each of the `watched` cars, and the usual signs.
    pub fn new(race: &Race, data_folder: &Path, watched: &[usize]) -> Self {
        Self::with_signage(race, data_folder, watched, Arc::default())
    }

    pub fn with_signage(race: &Race, data_folder: &Path, watched: &[usize], signage: Arc<Signage>) -> Self {
        Self {
            landscape: Landscape::new(
                &race.setup().track,
                race.cars().len(),
                &Dressing::new(&race.setup().settings, &signage),
                None,
            ),
            signage,
            rigs: watched.iter().map(|car| Rig::new(race, *car, Shot::Chase)).collect(),
            camera: FollowSettings::default(),
            is_plainly_lit: false,
            speed_blur: 0.7,
            has_blur: true,
            keeps_horizon_level: false,
            time_offset_s: 0.0,
            podium: None,
            showpiece: None,
            focus: None,
            ambience: Ambience::default(),
            damage: Damage::default(),
            coming: Job::default(),
            extras: ExtraMeshes::default(),
            items: items::ItemMeshes::default(),
            car_meshes: CarMeshes::new(data_folder),
            placed_models: world::PlacedModels::new(data_folder),
            effects: Effects::default(),
            trails: Trails::default(),
            guides: Vec::new(),
            moving: Vec::new(),
            sprites: Vec::new(),
        }
    }

    /// The cameras ease over to these settings.
    pub fn set_camera(&mut self, settings: FollowSettings) {
        self.rigs.iter_mut().for_each(|rig| rig.settings.clone_from(&settings));
        self.camera = settings;
    }

    /// Cuts to a race that has just begun, or been jumped through.
    pub fn restart(&mut self, race: &Race, watched: &[usize]) {
        let shot = |view: usize| self.rigs.get(view).map_or(Shot::Chase, |rig| rig.shot);
        self.rigs = watched
            .iter()
            .enumerate()
            .map(|(view, car)| Rig::with_settings(race, *car, shot(view), self.camera.clone()))
            .collect();
        self.effects = Effects::default();
        self.damage = Damage::default();
        self.trails = Trails::default();
    }

    /// The index of the car in each view.
    pub fn watched(&self, race: &RaceState) -> Vec<usize> {
        self.rigs.iter().map(|rig| rig.car(race)).collect()
    }

    /// Call after every tick.
    pub fn step(&mut self, race: &Race) {
        for rig in &mut self.rigs {
            rig.keep_horizon_level(self.keeps_horizon_level);
            rig.step(race);
        }
        let eyes: Vec<_> = self.rigs.iter().map(|rig| rig.camera(race, 1.0, 0.0).position).collect();
        self.effects.step(race, &eyes);
        self.trails.step(race);
        self.damage.step(race);
    }

    /// Drops what is no longer used, and reloads models that have changed. Call it a few times a second.
    pub fn tidy(&mut self) {
        self.car_meshes.tidy();
        self.placed_models.tidy();
    }

    /// Draws with a host's models, or with `None` goes back to those of the data folder.
    pub fn set_sent_models(&mut self, sent: Option<BTreeMap<String, ModelFile>>) {
        self.car_meshes.set_sent_models(sent.as_ref());
        self.placed_models.set_sent_models(sent.as_ref());
    }

    /// Why some models are not being used.
    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.car_meshes.errors().chain(self.placed_models.errors())
    }

    /// Works out the scene between the last two ticks.
    pub fn arrange(&mut self, race: &RaceState, blend: f32, views: &[View], quality: Quality) {
        self.match_track(race);
        self.landscape.limit_range(quality == Quality::Low && !self.is_plainly_lit && self.focus.is_none());
        self.effects.budget = if quality == Quality::Low { 90 } else { 600 };
        let eyes: Vec<Vec3> = views.iter().map(|view| view.camera.position).collect();
        self.moving.clear();
        self.sprites.clear();
        let time = world::time_at(race, blend) + f64::from(self.time_offset_s);
        // The shaders' clock starts again now and then, or it would grow too coarse.
        self.ambience.time_s = time.rem_euclid(3600.0) as f32;
        self.ambience.overcast = if self.is_plainly_lit { 0.0 } else { self.landscape.overcast() };
        self.ambience.focus = self.focus;
        self.ambience.spotlights.clear();
        self.ambience.speed_blur.clear();
        self.landscape.add_moving(race, blend, time, &mut self.moving);
        self.placed_models.arrange(race, blend, &mut self.moving);
        self.effects.add_marks(&mut self.sprites);
        self.sprites.extend(self.landscape.lights());
        if let Some(showpiece) = &self.showpiece {
            showpiece.add(race, &mut self.moving);
            if let Some(vehicle) = &showpiece.prize.vehicle {
                let drawn = DrawnCar { pose: showpiece.pose(race), seconds: showpiece.seconds, ..DrawnCar::default() };
                self.car_meshes.add_car(vehicle, &drawn, vehicle.looks.colour, &mut self.moving);
            }
        } else if let Some(podium) = &self.podium {
            podium.add(race, &self.landscape, &mut self.moving, &mut self.sprites);
            for (index, pose) in Podium::cars(race) {
                self.add_body(race, &race.cars()[index], &DrawnCar { pose, ..DrawnCar::default() });
            }
        } else {
            self.add_reflections(race, blend, &eyes);
            race.cars_on_road().for_each(|car| self.add_racing_car(race, car, blend, &eyes, quality));
            self.damage.add(blend, &mut self.moving, &mut self.sprites);
            self.extras.add(race, blend, self.landscape.lighting(), &mut self.moving, &mut self.sprites);
            let time = extras::smooth_time(race, blend);
            self.items.add(
                race,
                blend,
                &mut items::Scenery { instances: &mut self.moving, sprites: &mut self.sprites, time },
            );
            self.effects.add_particles(self.landscape.lighting(), blend, &eyes, &mut self.sprites);
        }
        if !self.is_plainly_lit && self.focus.is_none() {
            self.add_air(race, views, time, quality);
        }
    }

    /// Each view would see the others' too, so a split screen has none.
    fn add_reflections(&mut self, race: &RaceState, blend: f32, eyes: &[Vec3]) {
        let is_wet = race.setup().track.weather() == WeatherKind::Rain && !self.is_plainly_lit && self.focus.is_none();
        if let ([eye], true) = (eyes, is_wet) {
            reflections::add(race, blend, *eye, self.landscape.lights(), &mut self.sprites);
        }
    }

    fn add_body(&mut self, race: &RaceState, car: &Car, drawn: &DrawnCar) {
        self.car_meshes.add_car(&car.entrant.vehicle, drawn, colour_of(race, car), &mut self.moving);
        self.car_meshes.add_decals(car, drawn.pose, self.damage.scuffs_on(car), &mut self.moving);
    }

    fn add_racing_car(&mut self, race: &RaceState, car: &Car, blend: f32, eyes: &[Vec3], quality: Quality) {
        let drawn = DrawnCar { seconds: self.ambience.time_s, ..DrawnCar::of(car, blend) };
        let first = self.moving.len();
        self.add_body(race, car, &drawn);
        let blocks = |(rig, eye): (&Rig, &Vec3)| {
            race.cars()[rig.car(race)].id != car.id && eye.distance(drawn.pose.position) < IN_THE_WAY_M
        };
        let faded_views = self.rigs.iter().zip(eyes).map(blocks).rev().fold(0, |bits, bit| bits << 1 | u16::from(bit));
        self.moving[first..].iter_mut().for_each(|part| part.faded_views = faded_views);
        if quality == Quality::Low {
            // Wheels and other details are half of a car's corners, and little of its shadow.
            for detail in self.moving[first..].iter_mut().filter(|part| part.range.is_finite()) {
                detail.casts_shadow = false;
            }
        }
        let is_dark = self.landscape.is_night() || race.cover_over(car) == Cover::Tunnel;
        let lamps = match quality {
            _ if !is_dark => Lamps::Off,
            Quality::Low => Lamps::Painted,
            _ => Lamps::Shining,
        };
        self.ambience.spotlights.extend((lamps == Lamps::Shining).then(|| cars::headlights(drawn.pose)));
        self.car_meshes.add_glows(car, &drawn, lamps, &mut self.sprites);
        self.trails.add(race, car, blend, &mut self.sprites);
    }

    /// What each eye moves through: the weather, and the blur of its own speed.
    fn add_air(&mut self, race: &RaceState, views: &[View], time: f64, quality: Quality) {
        let drops = if quality == Quality::Low { 220 } else { 900 } / views.len().max(1);
        for (rig, view) in self.rigs.iter().zip(views) {
            let car = &race.cars()[rig.car(race)];
            let is_carried =
                rig.is_on_board() && self.podium.is_none() && self.showpiece.is_none() && self.speed_blur > 0.0;
            let velocity = if is_carried { car.state.motion.velocity } else { Vec3::ZERO };
            let pace = ((velocity.length() - BLUR_MPS[0]) / (BLUR_MPS[1] - BLUR_MPS[0])).clamp(0.0, 1.0);
            let blur = if self.has_blur { self.speed_blur * pace } else { 0.0 };
            self.ambience.speed_blur.push(blur * if race.is_boosted(car) { 1.4 } else { 1.0 });
            if race.cover_over(car) != Cover::Tunnel {
                let (track, lighting) = (&race.setup().track, self.landscape.lighting());
                self.sprites.extend(weather::drops(track, lighting, view, velocity, time, drops));
            }
        }
    }

    /// Makes the landscape that of a race's track.
    pub fn match_track(&mut self, race: &RaceState) {
        let (track, cars) = (&race.setup().track, race.cars().len());
        if let Some(landscape) = self.coming.poll() {
            self.landscape = landscape;
        }
        let dressing = Dressing::new(&race.setup().settings, &self.signage);
        if Arc::ptr_eq(&self.landscape.track, track) && *self.landscape.dressing() == dressing {
            return;
        }
        let (drawn, points) = (&self.landscape.track, &track.layout.points);
        let middle = &points[points.len() / 3..points.len() / 2 + 1];
        if !(track.is_endless() && middle.iter().all(|point| drawn.layout.points.contains(point))) {
            self.coming = Job::default();
            self.landscape = Landscape::new(track, cars, &dressing, Some(self.landscape.cache()));
        } else if !self.coming.is_running() {
            let (track, cache) = (Arc::clone(track), self.landscape.cache());
            self.coming = Job::queue(move |_| Landscape::new(&track, cars, &dressing, Some(cache)));
        }
    }

    /// Adds a see-through car to the scene that was last arranged.
    pub fn add_ghost(&mut self, vehicle: &Arc<Vehicle>, ghost: &PosedCar) {
        let first = self.moving.len();
        self.car_meshes.add_car(vehicle, &DrawnCar::of_posed(ghost), GHOST_COLOUR, &mut self.moving);
        self.moving[first..].iter_mut().for_each(|part| part.is_ghost = true);
    }

    /// Adds the guide line ahead of the car of each view that wants it to the scene that was last arranged.
    pub fn add_guide_lines(&mut self, race: &RaceState, is_wanted: impl Fn(usize) -> bool) {
        self.guides.resize_with(self.rigs.len(), Guide::default);
        let mut arrows = Vec::new();
        for (_, (guide, rig)) in self.guides.iter_mut().zip(&self.rigs).enumerate().filter(|(view, _)| is_wanted(*view))
        {
            guide.add(race, &race.cars()[rig.car(race)], &mut arrows);
        }
        // They are on the road, so smoke and trails are drawn over them.
        self.sprites.splice(..0, arrows);
    }

    /// What the guide line is about to ask of a view's car.
    pub fn line_cue(&mut self, race: &RaceState, view: usize) -> Option<LineCue> {
        self.guides.resize_with(self.rigs.len(), Guide::default);
        self.guides.get_mut(view)?.cue(race, &race.cars()[self.rigs[view].car(race)])
    }

    /// Adds a gate of light across the road to the scene that was last arranged.
    pub fn add_goal(&mut self, track: &Track, distance: f32) {
        let feet = [0, 1].map(|side| track.at(distance).edge(side));
        self.sprites.extend(extras::gate_of_light(feet, Vec4::new(1.5, 0.9, 0.08, 0.9)));
    }

    /// The cars, props and lights of the scene that was last arranged.
    pub fn moving(&mut self) -> &mut Vec<Instance> {
        &mut self.moving
    }

    /// Lends out the scene that was last arranged.
    pub fn with_scene<T>(&self, user: impl FnOnce(&Scene) -> T) -> T {
        let instances =
            [self.moving.as_slice(), &self.landscape.ground, self.landscape.scenery(), self.placed_models.standing()];
        let plain = Lighting { visibility_m: 1e6, ..Lighting::default() };
        let themed = self.landscape.lighting();
        // From so high up, the usual haze would hide the road.
        let clear = Lighting { visibility_m: 8.0 * themed.visibility_m, mist_density: 0.0, ..*themed };
        user(&Scene {
            lighting: if self.is_plainly_lit {
                &plain
            } else if self.focus.is_some() {
                &clear
            } else {
                themed
            },
            instances: &instances,
            sprites: &self.sprites,
        })
    }

    pub fn draw(&self, renderer: &mut Renderer, gpu: &Gpu, frame: &Frame, views: &[View]) {
        renderer.ambience().clone_from(&self.ambience);
        self.with_scene(|scene| renderer.draw(gpu, frame, scene, views));
    }
}
