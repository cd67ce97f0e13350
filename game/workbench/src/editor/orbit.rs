//! The editor's camera: free, or straight down.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::camera::Camera;
use hairpin_engine::input::{KeyCode, Keyboard, Pad};
use imgui::{MouseButton, Ui};

use hairpin_race::sim::track::Track;

const FIELD_OF_VIEW: f32 = 0.8;
/// Just short of straight down, where "up" in the picture would have no meaning.
const TOP_DOWN_PITCH: f32 = 1.565;

pub struct Orbit {
    pub focus: Vec3,
    pub is_top_down: bool,
    distance: f32,
    yaw: f32,
    pitch: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { focus: Vec3::ZERO, is_top_down: true, distance: 500.0, yaw: 0.0, pitch: 0.6 }
    }
}

impl Orbit {
    pub fn frame(&mut self, track: &Track, aspect: f32) {
        let (low, high) = track.extent();
        let middle = low.midpoint(high);
        self.focus = Vec3::new(
            middle.x,
            track.stations.iter().map(|station| station.centre.y).sum::<f32>() / track.stations.len() as f32,
            middle.y,
        );
        self.distance =
            (((high - low) / Vec2::new(aspect, 1.0)).max_element() + 90.0) / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
    }

    pub fn look_at(&mut self, point: Vec3) {
        self.focus = point;
        self.distance = self.distance.min(220.0);
    }

    fn angles(&self) -> (f32, f32) {
        if self.is_top_down { (0.0, TOP_DOWN_PITCH) } else { (self.yaw, self.pitch) }
    }

    pub fn camera(&self) -> Camera {
        let (yaw, pitch) = self.angles();
        let position =
            self.focus + Quat::from_rotation_y(yaw) * Vec3::new(0.0, pitch.sin(), pitch.cos()) * self.distance;
        Camera::new(position, self.focus, FIELD_OF_VIEW)
    }

    /// Metres at the focus for each unit of a picture `height` units high.
    pub fn scale(&self, height: f32) -> f32 {
        2.0 * self.distance * (FIELD_OF_VIEW / 2.0).tan() / height
    }

    /// Moves the focus right and down the picture.
    pub fn pan(&mut self, metres: Vec2) {
        self.focus += Quat::from_rotation_y(self.angles().0) * Vec3::new(metres.x, 0.0, metres.y);
    }

    fn zoom(&mut self, steps: f32, toward: Vec3) {
        let distance = (self.distance * 0.85_f32.powf(steps)).clamp(12.0, 40_000.0);
        let toward = (toward - self.focus).xz().clamp_length_max(2.0 * self.distance);
        self.focus += Vec3::new(toward.x, 0.0, toward.y) * (1.0 - distance / self.distance);
        self.distance = distance;
    }

    fn turn(&mut self, radians: Vec2) {
        self.yaw -= radians.x;
        self.pitch = (self.pitch + radians.y).clamp(0.05, 1.5);
    }

    /// `pointer` is the ground under the mouse, if that is over the picture.
    pub fn steer(&mut self, ui: &Ui, keyboard: &Keyboard, height: f32, pointer: Option<Vec3>, pad: Option<&Pad>) {
        let (io, moved) = (ui.io(), Vec2::from(ui.io().mouse_delta));
        let seconds = io.delta_time.min(0.1);
        if let Some(pointer) = pointer {
            self.zoom(io.mouse_wheel, pointer);
            if ui.is_mouse_down(MouseButton::Right) && !self.is_top_down {
                self.turn(moved * 0.006);
            } else if ui.is_mouse_down(MouseButton::Right) || ui.is_mouse_down(MouseButton::Middle) {
                self.pan(-moved * self.scale(height));
            }
        }
        if !io.want_text_input && !io.key_ctrl {
            // By their places, so that the four stay together on any layout.
            let held = |keys: [KeyCode; 2]| f32::from(keys.iter().any(|key| keyboard.is_down(*key)));
            let way = Vec2::new(
                held([KeyCode::KeyD, KeyCode::ArrowRight]) - held([KeyCode::KeyA, KeyCode::ArrowLeft]),
                held([KeyCode::KeyS, KeyCode::ArrowDown]) - held([KeyCode::KeyW, KeyCode::ArrowUp]),
            );
            self.pan(way * self.distance * 0.7 * seconds);
        }
        if let Some(pad) = pad {
            use hairpin_engine::input::PadButton::{Lt, Rt};
            let live = |stick: Vec2| if stick.length() > 0.25 { stick * Vec2::new(1.0, -1.0) } else { Vec2::ZERO };
            self.pan(live(pad.left_stick) * self.distance * 0.7 * seconds);
            self.turn(live(pad.right_stick).with_y(0.0) * 2.0 * seconds);
            self.zoom((pad.value(Rt) - pad.value(Lt)) * 8.0 * seconds, self.focus);
        }
    }
}
