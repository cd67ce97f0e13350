//! The race on screen: stepping it, and showing it to each player.

use std::path::Path;
use std::time::Duration;

use glam::{Vec2, vec2};
use hairpin_engine::audio::{Mix, Speaker};
use hairpin_engine::clock::StepClock;
use hairpin_engine::input::Pads;
use hairpin_engine::render::View;
use hairpin_engine::ui::Rect;
use imgui::Ui;

use super::options::{Action, Options};
use super::seats::{Devices, Seat};
use crate::sim::surfaces::Surface;
use crate::sim::{Controls, Role, Session, Setup};
use crate::view::hud::{self, Hud};
use crate::view::{Rig, Stage, sound};

pub struct Play {
    pub session: Session,
    pub stage: Stage,
    pub seats: Vec<Seat>,
    /// The AI drives the players' cars.
    pub is_autopilot: bool,
    clock: StepClock,
    /// How far between the last two ticks the picture is.
    pub blend: f32,
}

/// The players' cars, or else the first.
fn own_cars(session: &Session) -> Vec<usize> {
    let players = session.race.cars().iter().take_while(|car| matches!(car.entrant.role, Role::Player(_))).count();
    (0..players.max(1)).collect()
}

impl Play {
    pub fn new(setup: Setup, data_folder: &Path) -> Self {
        let session = Session::new(setup);
        let stage = Stage::new(&session.race, data_folder, &own_cars(&session));
        Self { session, stage, seats: Vec::new(), is_autopilot: false, clock: StepClock::default(), blend: 1.0 }
    }

    pub fn restart(&mut self, setup: Setup) {
        self.session = Session::new(setup);
        self.stage.restart(&self.session.race, &own_cars(&self.session));
    }

    /// Reads each player's devices.
    pub fn listen(&mut self, devices: &Devices) {
        let race = &self.session.race;
        for (seat, rig) in self.seats.iter_mut().zip(&mut self.stage.rigs) {
            seat.listen(devices);
            if seat.was_pressed(devices, Action::Camera) {
                rig.next_shot();
            }
            if seat.was_pressed(devices, Action::NextCar) {
                *rig = Rig::new(race, (rig.car(race) + 1) % race.cars().len(), rig.shot);
            }
            rig.looks_back = seat.is_down(devices, Action::LookBack);
        }
    }

    /// How many ticks a frame of this length owes, with time running at `speed`.
    pub fn ticks_due(&mut self, elapsed: Duration, speed: f32) -> u32 {
        let ticks = self.clock.advance(elapsed, speed);
        self.blend = self.clock.blend();
        ticks
    }

    /// What each player is doing for the next tick; nothing while the AI drives for them.
    pub fn controls(&mut self) -> Vec<Controls> {
        self.seats.iter_mut().filter(|_| !self.is_autopilot).map(Seat::controls).collect()
    }

    /// Lets the cameras, the effects and the sound follow the tick that has just run.
    pub fn follow_tick(&mut self, speaker: &Speaker, volume: f32) {
        let race = &self.session.race;
        self.stage.step(race);
        sound::cues(race, &self.stage.rigs[0].camera(race, 1.0, 0.0), &self.stage.watched(race), volume)
            .for_each(|cue| speaker.play(cue));
    }

    /// The steady sounds, and the pads' shaking. `level` scales both.
    pub fn hum(&self, speaker: &Speaker, pads: &mut Pads, options: &Options, level: f32) {
        let (race, volume) = (&self.session.race, options.volume * level);
        let camera = self.stage.rigs[0].camera(race, self.blend, 0.0);
        let mix = || {
            sound::mix(
                race,
                &camera,
                &self.stage.watched(race),
                volume * options.engine_volume,
                volume * options.effects_volume,
            )
        };
        speaker.set(if volume > 0.0 { mix() } else { Mix::default() });
        for pad in 0..pads.all().len() {
            let seat = self
                .seats
                .iter()
                .position(|seat| seat.devices.contains(&super::Device::Pad(pad)))
                .filter(|_| !self.is_autopilot);
            let strength = seat.and_then(|seat| self.stage.rigs.get(seat)).map_or(0.0, |rig| {
                let car = &race.cars()[rig.car(race)];
                let rough = car
                    .surfaces
                    .iter()
                    .filter(|surface| !matches!(surface, Surface::Tarmac | Surface::Ice | Surface::Oil))
                    .count() as f32;
                rig.jolt() + (0.06 * rough + 0.15 * car.handling.air_brake) * (car.speed().abs() / 30.0).min(1.0)
            });
            pads.rumble(pad, strength * options.rumble * level.floor());
        }
    }

    /// Each view's part of `area`: stacked for two players, and in quarters for more.
    pub fn panes(&self, area: Rect) -> Vec<Rect> {
        let count = self.stage.rigs.len();
        let grid = vec2(if count > 2 { 2.0 } else { 1.0 }, if count > 1 { 2.0 } else { 1.0 });
        let pane = |index: usize| {
            let origin = area.origin + vec2(index as f32 % grid.x, (index as f32 / grid.x).floor()) * area.size / grid;
            Rect { origin, size: area.size / grid - (grid - 1.0) * 1.5 }
        };
        (0..count).map(pane).collect()
    }

    pub fn views(&self, area: Rect, window: Vec2, options: &Options) -> Vec<View> {
        let view = |(rig, pane): (&Rig, Rect)| {
            let mut camera = rig.camera(&self.session.race, self.blend, options.shake);
            // A pane much wider than a screen would stretch the sides, so it sees less up and down instead.
            // Any less than this would cut off the car.
            let squeeze = (3.1 * pane.size.y / pane.size.x).min(1.0);
            camera.field_of_view = 2.0 * ((camera.field_of_view / 2.0).tan() * squeeze).atan();
            View { camera, origin: pane.origin / window, size: pane.size / window }
        };
        self.stage.rigs.iter().zip(self.panes(area)).map(view).collect()
    }

    pub fn draw_huds(&self, ui: &Ui, area: Rect, options: &Options) {
        let race = &self.session.race;
        for (rig, pane) in self.stage.rigs.iter().zip(self.panes(area)) {
            let speed_lines = if rig.shot == crate::view::Shot::Trackside { 0.0 } else { options.speed_lines };
            Hud {
                canvas: hud::canvas(ui, pane),
                race,
                car: rig.car(race),
                blend: self.blend,
                units: options.units,
                speed_lines,
            }
            .draw();
        }
    }
}
