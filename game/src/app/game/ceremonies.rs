//! What is only for show: the fly-over, the podium and photos.

use std::path::PathBuf;
use std::time::Duration;

use glam::{Vec3, vec2};
use hairpin_engine::camera::Camera;
use hairpin_engine::render::{Frame, Gpu, Quality, Renderer, View};

use super::Game;
use crate::app::menus::Screen;
use crate::app::phase::Phase;
use hairpin_content::say;
use hairpin_view::fly_over;
use hairpin_view::hud::Glyphs;
use hairpin_view::hud::style::{
    CORAL, CREAM, PARAGRAPH_TEXT, PLATE, banner, clipped, fit, line_pitch, paragraph, shadowed, wrapped,
};
use hairpin_view::podium::{self, Podium};
use hairpin_view::showpiece::Showpiece;

/// The throttle also skips, so the podium waits for a player who is still driving.
const PODIUM_DEAF_S: f32 = 1.0;
/// A photo is as many times the window's size as fits this width.
const PHOTO_WIDTH: u32 = 2560;

impl Game {
    fn has_ceremonies(&self) -> bool {
        let is_race = !self.shown.choice().kind.has_no_finish;
        is_race && self.files.options.value.ceremonies && !self.workbench.is_open
    }

    /// Call it when a race has just been started from a menu.
    pub(super) fn begin_fly_over(&mut self) {
        if self.has_ceremonies() && self.shown.lan.is_none() {
            self.play.stage.match_track(self.shown.race());
            self.phase = Phase::FlyOver { seconds: 0.0, landmark: self.play.stage.landscape.landmark() };
        }
    }

    /// Shows the podium if there is a race for it, and otherwise the results.
    pub(super) fn celebrate(&mut self) {
        if self.has_ceremonies() && self.shown.race().cars().len() > 1 {
            self.phase = Phase::Podium;
        } else {
            self.show_results();
        }
    }

    /// Moves a ceremony on, and ends it when it is over or skipped.
    pub(super) fn follow_ceremony(&mut self, elapsed: Duration) {
        let is_skipped = self.inputs.asks_to_skip();
        // The first frame of a new track can be a long one.
        let passed_s = elapsed.as_secs_f32().min(0.5);
        let stage = &mut self.play.stage;
        stage.time_offset_s = 0.0;
        stage.podium.take_if(|_| !matches!(self.phase, Phase::Podium));
        let prize = self.menus.prize();
        stage.showpiece.take_if(|showpiece| Some(&showpiece.prize) != prize);
        if let Some(prize) = prize {
            stage.showpiece.get_or_insert_with(|| Showpiece::new(prize.clone())).seconds += passed_s;
        }
        match &mut self.phase {
            Phase::FlyOver { seconds, .. } if is_skipped || *seconds > fly_over::SECONDS => self.resume(),
            Phase::FlyOver { seconds, .. } => {
                *seconds += passed_s;
                stage.time_offset_s = *seconds - fly_over::SECONDS;
            }
            Phase::Podium => {
                let podium = stage.podium.get_or_insert_default();
                podium.seconds += passed_s;
                if podium.seconds > podium::SECONDS || (is_skipped && podium.seconds > PODIUM_DEAF_S) {
                    stage.podium = None;
                    self.show_results();
                }
            }
            _ => {}
        }
    }

    pub(super) fn is_taking_photos(&self) -> bool {
        self.menus.top() == Some(Screen::Photo)
    }

    /// The camera that has the whole window, in place of the players' own.
    pub(super) fn show_camera(&self) -> Option<Camera> {
        let (race, stage) = (self.shown.race(), &self.play.stage);
        match self.phase {
            _ if self.is_taking_photos() => {
                Some(self.menus.photo.camera(race, stage.watched(race)[0], self.shown.blend))
            }
            Phase::FlyOver { seconds, landmark } => {
                Some(fly_over::camera(&race.setup().track, landmark, stage.rigs[0].camera(race, 1.0, 0.0), seconds))
            }
            Phase::Podium => stage.podium.as_ref().map(|podium| podium.camera(race)),
            _ => stage.showpiece.as_ref().map(|showpiece| showpiece.camera(race)),
        }
    }

    /// The track's name over a fly-over, or the drivers' over the podium.
    pub(super) fn draw_captions(&self, glyphs: &Glyphs, camera: &Camera) {
        let canvas = &glyphs.canvas;
        let (race, words, size) = (self.shown.race(), &self.brand.words, canvas.size());
        if matches!(self.phase, Phase::Podium) {
            for (car, pose) in Podium::cars(race) {
                if let Some(at) = camera.project(pose.point(Vec3::Y * 2.5), size) {
                    let is_own = self.shown.own_cars().contains(&car);
                    let name = clipped(canvas, 26.0, 240.0, &words.driver(&race.cars()[car].entrant.name));
                    banner(canvas, at, 26.0, [CREAM, if is_own { CORAL } else { PLATE }], &name);
                }
            }
        } else {
            let setup = race.setup();
            let about = words.description("track", &setup.track_id, &setup.track.layout.description);
            let mut lines = wrapped(canvas, PARAGRAPH_TEXT, size.x - 300.0, &about);
            lines.truncate(5);
            let top = vec2(70.0, size.y - 40.0 - glyphs.height() - line_pitch(canvas) * (lines.len() as f32 - 0.5));
            let (name, height) =
                fit(canvas, 76.0, size.x - 140.0, &words.name("track", &setup.track_id).to_uppercase());
            shadowed(canvas, top - vec2(0.0, 46.0 + line_pitch(canvas) / 2.0), height, 0.0, CREAM, &name);
            paragraph(canvas, top, &lines);
        }
        let (input, label) = (if glyphs.family.is_some() { "A" } else { "Enter" }, words.get("hint-skip"));
        glyphs.prompt(
            size - vec2(40.0 + glyphs.prompt_width(input, &label), 12.0 + glyphs.height() / 2.0),
            input,
            &label,
        );
    }

    /// Draws a view again, larger and at the best quality, and saves it in the user's folder.
    pub(super) fn take_photo(&mut self, gpu: &Gpu, window: &Frame, renderer: &mut Renderer, view: View) {
        let size = window.size;
        let frame = gpu.offscreen(size.map(|side| side * (PHOTO_WIDTH / size[0].max(size[1])).clamp(1, 2)));
        renderer.configure(gpu, Quality::High, 1.0);
        self.play.arrange(&self.shown, &[view], Quality::High, None);
        self.play.stage.draw(renderer, gpu, &frame, &[view]);
        let folder = self.files.folder().join("photos");
        let path = free_name(folder.clone(), &self.shown.race().setup().track_id);
        let saved = std::fs::create_dir_all(folder).map_err(|error| error.to_string());
        match saved.and_then(|()| gpu.read(&frame).save(&path).map_err(|error| error.to_string())) {
            Ok(()) => self.toasts.say(say!(self.brand.words, "saved-as", path = path.display().to_string())),
            Err(cause) => self.toasts.warn(format!("{}: {cause}", path.display())),
        }
    }
}

fn free_name(folder: PathBuf, track: &str) -> PathBuf {
    // A replay can name its track anything.
    let stem: String = track.chars().filter(|letter| letter.is_alphanumeric() || *letter == '-').take(40).collect();
    let mut paths = (1_u32..).map(|number| folder.join(format!("{stem}-{number:03}.png")));
    paths.find(|path| !path.exists()).unwrap_or(folder)
}
