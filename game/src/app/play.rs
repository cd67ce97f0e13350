//! Each player's seat at the race on screen: their controls, their view and their display.

use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use hairpin_engine::audio::Mix;
use hairpin_engine::camera::Camera;
use hairpin_engine::clock::TICK;
use hairpin_engine::input::Pads;
use hairpin_engine::render::{Quality, View};
use hairpin_engine::ui::Rect;
use imgui::Ui;

use super::on_screen::RaceOnScreen;
use super::seats::{Devices, Seat};
use super::sound::Sound;
use super::{Action, Options};
use hairpin_content::modes::time_trial::TrialMedals;
use hairpin_engine::ui::Canvas;
use hairpin_race::replay::poses::PosedCar;
use hairpin_race::sim::race::{Car, Race};
use hairpin_race::sim::{Controls, Vehicle};
use hairpin_view::brand::Brand;

use hairpin_view::hud::{self, Hud, ModeDisplay};
use hairpin_view::{Director, Overview, Rig, Stage, rumble, sound};

/// With more panes than this, each has only a small display.
pub const ROOMY_PANES: usize = 4;

pub struct Play {
    pub stage: Stage,
    pub seats: Vec<Seat>,
    /// The AI drives the players' cars.
    pub is_autopilot: bool,
    /// The command line asked for the shared view.
    pub must_share_view: bool,
    overview: Overview,
    director: Director,
    pub trial_medals: TrialMedals,
    /// The one that was played last, with its tick.
    script_sound: Option<(u64, String)>,
}

impl Play {
    pub fn new(shown: &RaceOnScreen, data_folder: &Path, brand: &Brand) -> Self {
        let stage = Stage::with_signage(shown.race(), data_folder, &shown.own_cars(), Arc::clone(&brand.signage));
        Self {
            stage,
            seats: Vec::new(),
            is_autopilot: false,
            must_share_view: false,
            overview: Overview::new(shown.race(), &shown.own_cars()),
            director: Director::default(),
            trial_medals: TrialMedals::default(),
            script_sound: None,
        }
    }

    pub fn cut_to_players(&mut self, shown: &RaceOnScreen) {
        self.stage.restart(shown.race(), &shown.own_cars());
        self.overview = Overview::new(shown.race(), &shown.own_cars());
        self.director = Director::default();
    }

    /// The shared view, while the players have that in place of a pane each.
    pub fn overview(&self, shown: &RaceOnScreen, options: &Options) -> Option<&Overview> {
        let is_wanted = self.must_share_view || (options.shared_view && self.stage.rigs.len() > 1);
        (is_wanted && shown.backdrop().is_none() && shown.playback().is_none()).then_some(&self.overview)
    }

    pub fn watch(&mut self, race: &Race, car: usize) {
        let rig = &mut self.stage.rigs[0];
        rig.cut_to(race, car % race.cars().len(), rig.shot);
    }

    /// Cuts from car to car and from shot to shot, as television would.
    pub fn direct(&mut self, race: &Race) {
        self.director.step(race, &mut self.stage.rigs[0]);
    }

    /// Reads each player's devices.
    pub fn listen(&mut self, race: &Race, devices: &Devices) {
        for (seat, rig) in self.seats.iter_mut().zip(&mut self.stage.rigs) {
            seat.listen(devices, race.has_items());
            if seat.was_pressed(devices, Action::Camera) {
                rig.next_shot();
            }
            if seat.was_pressed(devices, Action::NextCar) {
                rig.cut_to(race, (rig.car(race) + 1) % race.cars().len(), rig.shot);
            }
            rig.looks_back = seat.is_down(devices, Action::LookBack);
        }
    }

    /// What each player is doing for the next tick; nothing while the AI drives for them.
    pub fn controls(&mut self, options: &Options) -> Vec<Controls> {
        if self.is_autopilot {
            return Vec::new();
        }
        self.seats.iter_mut().map(|seat| seat.controls(options)).collect()
    }

    /// Lets the cameras, the effects and the sound follow the tick that has just run.
    pub fn follow_tick(&mut self, race: &Race, sound: &mut Sound, volume: f32) {
        self.stage.step(race);
        self.overview.step(race, &self.stage.watched(race));
        let camera = self.stage.rigs[0].camera(race, 1.0, 0.0);
        for cue in sound::cues(race, &camera, &self.stage.watched(race), volume, &mut sound.clips) {
            sound.speaker.play(cue);
        }
    }

    /// Plays what the scripts have just asked for, once.
    pub fn play_script_sounds(&mut self, shown: &RaceOnScreen, sound: &mut Sound, volume: f32) {
        let asked = self.stage.watched(shown.race()).into_iter().filter_map(|car| shown.scoreboard(car).sound);
        let newest = asked.max_by_key(|(tick, _)| *tick);
        if let Some((_, name)) = newest.as_ref().filter(|_| newest != self.script_sound && volume > 0.0) {
            sound.clips.named(name, volume).into_iter().for_each(|cue| sound.speaker.play(cue));
        }
        self.script_sound = newest;
    }

    /// The steady sounds, and the pads' shaking. `level` scales both.
    pub fn update_sound_and_rumble(
        &self,
        shown: &RaceOnScreen,
        Sound { speaker, clips, .. }: &mut Sound,
        pads: &mut Pads,
        options: &Options,
        level: f32,
    ) {
        let race = shown.race();
        let volume = options.volume * level;
        let camera = self.stage.rigs[0].camera(race, shown.blend, 0.0);
        let levels = [options.engine_volume, options.effects_volume].map(|share| share * volume);
        let mut mix = || sound::mix(race, &camera, &self.stage.watched(race), levels, clips);
        speaker.set(if volume > 0.0 { mix() } else { Mix::default() });
        speaker.set_timbres(sound::timbres(race));
        speaker.set_echo(sound::echo(race, &self.stage.watched(race)));
        for pad in 0..pads.all().len() {
            let seat = self.seats.iter().position(|seat| seat.devices.contains(&super::Device::Pad(pad)));
            let is_driving = level >= 1.0 && !self.is_autopilot;
            let strength = match seat.and_then(|seat| self.stage.rigs.get(seat)) {
                Some(rig) if is_driving => rumble::strength(race, rig) * options.rumble,
                _ => 0.0,
            };
            pads.rumble(pad, strength);
        }
    }

    /// Each view's part of `area`: stacked or side by side for two players, and in two rows for more.
    /// One for each player, and then the spare one that an odd number leaves.
    pub fn panes(&self, area: Rect, options: &Options) -> Vec<Rect> {
        let count = self.stage.rigs.len();
        let grid = if count == 2 && options.side_by_side {
            vec2(2.0, 1.0)
        } else {
            vec2(count.div_ceil(2) as f32, count.min(2) as f32)
        };
        let pane = |index: usize| {
            let origin = area.origin + vec2(index as f32 % grid.x, (index as f32 / grid.x).floor()) * area.size / grid;
            Rect { origin, size: area.size / grid - (grid - 1.0) * 1.5 }
        };
        (0..grid.element_product() as usize).map(pane).collect()
    }

    pub fn views(&self, shown: &RaceOnScreen, area: Rect, window: Vec2, options: &Options) -> Vec<View> {
        let race = shown.race();
        if let Some(overview) = self.overview(shown, options) {
            let camera = overview.camera(shown.blend, area.size.x / area.size.y);
            return vec![View { camera, origin: area.origin / window, size: area.size / window }];
        }
        let view = |(rig, pane): (&Rig, Rect)| {
            let mut camera = rig.camera(race, shown.blend, options.shake);
            // A pane much wider than a screen would stretch the sides, so it sees less up and down instead.
            // Any less than this would cut off the car.
            // A narrow one sees more, to keep the road's edges in view.
            let squeeze =
                (3.1 * pane.size.y / pane.size.x).min(1.0) * (1.1 * pane.size.y / pane.size.x).clamp(1.0, 1.3);
            camera.field_of_view = 2.0 * ((camera.field_of_view / 2.0).tan() * squeeze).atan();
            View { camera, origin: pane.origin / window, size: pane.size / window }
        };
        self.stage.rigs.iter().zip(self.panes(area, options)).map(view).collect()
    }

    /// Works out the scene for some views. With the options of players who are driving, it has their guide lines.
    pub fn arrange(&mut self, shown: &RaceOnScreen, views: &[View], quality: Quality, driving: Option<&Options>) {
        let race = shown.race();
        self.stage.arrange(race, shown.blend, views, quality);
        if let Some(options) = driving {
            let has_line =
                |view: usize| self.seats.get(view).is_some_and(|seat| options.help_of(&seat.profile).guide_line);
            self.stage.add_guide_lines(race, |view| shown.is_lesson() || has_line(view));
        }
        let Some(mode) = shown.mode() else { return };
        if let Some(distance) = mode.rules.goal() {
            self.stage.add_goal(&race.setup().track, distance);
        }
        if let Some(ghost) = mode.rules.ghost(race, (1.0 - shown.blend) * TICK) {
            self.add_ghost(&race.cars()[0].entrant.vehicle, &ghost, &views[0]);
        }
    }

    pub fn add_ghost(&mut self, vehicle: &Arc<Vehicle>, ghost: &PosedCar, view: &View) {
        // A ghost round the lens would fill the picture.
        if view.camera.position.distance(ghost.state.motion.pose.position) > 4.0 {
            self.stage.add_ghost(vehicle, ghost);
        }
    }

    pub fn draw_huds<'a>(
        &self,
        shown: &'a RaceOnScreen,
        ui: &'a Ui,
        area: Rect,
        views: &[View],
        options: &Options,
        brand: &'a Brand,
    ) {
        let race = shown.race();
        let least_text = hud::least_text(area.size, options.text_size);
        let hud = |canvas: Canvas<'a>, car, speed_lines| Hud {
            canvas: canvas.recoloured(&brand.swaps).with_least_text(least_text),
            words: &brand.words,
            race,
            car,
            blend: shown.blend,
            units: options.units,
            speed_lines,
        };
        let display = |car| ModeDisplay {
            scoreboard: shown.scoreboard(car),
            mode: shown.mode(),
            medals: self.trial_medals.times(),
        };
        let whole = hud(hud::canvas(ui, area), self.stage.watched(race)[0], 0.0);
        if self.overview(shown, options).is_some() {
            whole.draw_shared(&views[0].camera, &self.stage.watched(race));
            return whole.draw_mode(&display(whole.car));
        }
        if let Some(spare) = self.panes(area, options).get(self.stage.rigs.len()) {
            hud(hud::small_canvas(ui, *spare), whole.car, 0.0).draw_map();
        }
        if self.stage.rigs.len() > ROOMY_PANES {
            for (rig, pane) in self.stage.rigs.iter().zip(self.panes(area, options)) {
                hud(hud::small_canvas(ui, pane), rig.car(race), 0.0).draw_small();
            }
            // Between the two rows, where it covers nobody's road.
            let middle = Rect { origin: area.origin + area.size * vec2(0.0, 0.445), ..area };
            return hud(hud::canvas(ui, middle), whole.car, 0.0).draw_mode(&display(whole.car));
        }
        for ((rig, pane), view) in self.stage.rigs.iter().zip(self.panes(area, options)).zip(views) {
            let speed_lines = if rig.is_on_board() { options.speed_lines } else { 0.0 };
            let hud = hud(hud::canvas(ui, pane), rig.car(race), speed_lines);
            hud.draw_names(&view.camera);
            hud.draw_in_mode(&display(hud.car));
        }
    }
}

/// The columns and rows that the garage has for some players.
pub fn showroom_grid(players: usize) -> [usize; 2] {
    if players > ROOMY_PANES { [players.div_ceil(2), 2] } else { [players, 1] }
}

/// A pane for each car, with a camera that swings slowly round its nose.
pub fn showroom(race: &Race, window: Vec2, seconds: f32) -> Vec<View> {
    let cars = race.cars();
    let [columns, rows] = showroom_grid(cars.len());
    let size = 1.0 / vec2(columns as f32, rows as f32);
    let view = |(index, car): (usize, &Car)| {
        let (column, row) = (index % columns, index / columns);
        let pose = car.pose(1.0);
        let swing = Vec2::from_angle(0.55 + 0.4 * (seconds * 0.4).sin());
        let length = car.entrant.vehicle.chassis.length_m();
        // From the middle of the road, where no wall is in the way.
        let across = swing.y * car.place.lateral.signum();
        let position = pose.point(Vec3::new(across, 0.34, swing.x) * length * 1.6);
        // Wide enough for the car however narrow the column, which then has room under it for the figures.
        let half_height = (0.46 / (size.x * window.x / (size.y * window.y))).max(0.36);
        let lowered = if cars.len() == 1 { 0.5 } else { 0.5 - half_height * length * 0.5 };
        let camera = Camera::new(position, pose.point(Vec3::Y * lowered), 2.0 * half_height.atan());
        View {
            camera,
            origin: vec2(column as f32, row as f32) * size,
            size: size - vec2(3.0 / window.x, 0.0) * f32::from(column + 1 < columns),
        }
    };
    cars.iter().enumerate().map(view).collect()
}
