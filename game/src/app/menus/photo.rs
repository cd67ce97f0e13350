//! Photo mode: a free camera round a car, with the race stopped.

use glam::{Quat, Vec2, Vec3, vec2};
use hairpin_engine::camera::Camera;
use hairpin_engine::input::{KeyCode, PadButton};
use hairpin_engine::physics::Layer;

use super::page::Page;
use super::{Command, Context};
use hairpin_race::sim::race::Race;

pub struct Photo {
    /// Radians round from behind the car, and up from level.
    angles: Vec2,
    distance: f32,
    field_of_view: f32,
    /// Where it aims, to the right of the car and above it, as shares of the distance.
    framing: Vec2,
}

impl Default for Photo {
    fn default() -> Self {
        Self { angles: vec2(0.6, 0.2), distance: 7.0, field_of_view: 0.85, framing: Vec2::ZERO }
    }
}

impl Photo {
    /// It starts from the first angle that no wall or bank is in the way of, or else from the one with the most room.
    pub fn of(race: &Race, car: usize) -> Self {
        let angles =
            [0.2, 0.45, 0.9].into_iter().flat_map(|up| [0.6, -0.6, 0.0, 2.5, -2.5].map(|round| vec2(round, up)));
        let room = |photo: &Self| {
            let camera = photo.camera(race, car, 1.0);
            (camera.position.distance(camera.target) * 10.0).round() as i32
        };
        angles.map(|angles| Self { angles, ..Self::default() }).min_by_key(|photo| -room(photo)).unwrap_or_default()
    }

    pub fn camera(&self, race: &Race, car: usize, blend: f32) -> Camera {
        let pose = race.cars()[car].pose(blend);
        let around = Quat::from_rotation_y(pose.forward().x.atan2(pose.forward().z) + self.angles.x);
        let outward = around * Quat::from_rotation_x(self.angles.y) * Vec3::NEG_Z;
        let pivot = pose.point(Vec3::Y * 0.8);
        let hit = race.world().cast_sphere(pivot, 0.3, outward, self.distance, &[Layer::Ground, Layer::Wall]);
        let distance = hit.map_or(self.distance, |hit| hit.distance.max(0.5));
        let aside = around * Vec3::new(-self.framing.x, self.framing.y, 0.0) * distance;
        Camera::new(pivot + outward * distance, pivot + aside, self.field_of_view)
    }

    pub(super) fn show(&mut self, page: &Page, context: &Context) -> Option<Command> {
        let (ui, devices) = (page.canvas.ui(), context.devices);
        let io = ui.io();
        let key = |key| f32::from(devices.keyboard.is_some_and(|keys| keys.is_down(key)));
        let keys = |less, more| key(more) - key(less);
        let buttons = |less, more| devices.pads.iter().map(|pad| pad.value(more) - pad.value(less)).sum::<f32>();
        let tilted = |stick: Vec2| if stick.length() > 0.2 { stick } else { Vec2::ZERO };
        let left_sticks: Vec2 = devices.pads.iter().map(|pad| tilted(pad.left_stick)).sum();
        let right_sticks: Vec2 = devices.pads.iter().map(|pad| tilted(pad.right_stick)).sum();
        let dragged = Vec2::from(io.mouse_delta)
            * vec2(-0.006, 0.006)
            * f32::from(ui.is_mouse_dragging(imgui::MouseButton::Left));
        let arrows = vec2(keys(KeyCode::ArrowLeft, KeyCode::ArrowRight), keys(KeyCode::ArrowDown, KeyCode::ArrowUp));
        let aim = right_sticks + vec2(keys(KeyCode::KeyA, KeyCode::KeyD), keys(KeyCode::KeyS, KeyCode::KeyW));
        let away = buttons(PadButton::Rt, PadButton::Lt) + keys(KeyCode::KeyE, KeyCode::KeyQ);
        let wider = buttons(PadButton::Rb, PadButton::Lb) + keys(KeyCode::KeyX, KeyCode::KeyZ);

        self.angles += (left_sticks + arrows) * 1.5 * io.delta_time + dragged;
        self.angles.y = self.angles.y.clamp(-0.15, 1.45);
        self.framing = (self.framing + aim * 0.5 * io.delta_time).clamp(Vec2::splat(-0.7), Vec2::splat(0.7));
        self.distance = (self.distance * (away * io.delta_time - 0.1 * io.mouse_wheel).exp()).clamp(3.0, 80.0);
        self.field_of_view = (self.field_of_view * (0.8 * wider * io.delta_time).exp()).clamp(0.15, 1.7);
        page.hint(&[
            (["A", "Enter"], "hint-take"),
            (["Left stick", "Arrows or drag"], "hint-circle"),
            (["Right stick", "W A S D"], "hint-aim"),
            (["Triggers", "Q, E"], "distance"),
            (["LB, RB", "Z, X"], "hint-zoom"),
        ]);
        page.intent.accept.then_some(Command::TakePhoto)
    }
}
