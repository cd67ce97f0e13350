//! Draws things of the world over the picture.

use glam::{Vec2, Vec3};
use hairpin_engine::camera::Camera;
use hairpin_engine::ui::{Canvas, Rect};
use imgui::Ui;

use hairpin_race::sim::track::Waypoint;
use hairpin_view::hud::style::{AQUA, GOLD, Rgba, shadowed};

pub struct DebugDraw<'a> {
    pub canvas: Canvas<'a>,
    pub camera: &'a Camera,
}

impl<'a> DebugDraw<'a> {
    pub fn new(ui: &'a Ui, area: Rect, camera: &'a Camera) -> Self {
        Self { canvas: Canvas::new(ui, area, area.size * 17.0 / ui.current_font_size()), camera }
    }

    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        self.camera.project(point, self.canvas.size())
    }

    /// The same, but only if it is in the picture.
    pub fn visible(&self, point: Vec3) -> Option<Vec2> {
        self.project(point).filter(|at| at.cmpge(Vec2::splat(-20.0)).all() && at.cmple(self.canvas.size() + 20.0).all())
    }

    pub fn line(&self, from: Vec3, to: Vec3, width: f32, colour: Rgba) {
        // An end behind the camera is drawn in to just in front of it.
        let depth = |point: Vec3| (point - self.camera.position).dot(self.camera.forward()) - 0.3;
        let clipped = |end: Vec3, other: Vec3| {
            if depth(end) < 0.0 { end.lerp(other, depth(end) / (depth(end) - depth(other))) } else { end }
        };
        if let (Some(a), Some(b), true) =
            (self.project(clipped(from, to)), self.project(clipped(to, from)), depth(from).max(depth(to)) > 0.0)
        {
            self.canvas.line([a, b], width, colour);
        }
    }

    pub fn arrow(&self, from: Vec3, to: Vec3, colour: Rgba) {
        self.line(from, to, 2.0, colour);
        if let (Some(tail), Some(head)) = (self.project(from), self.project(to)) {
            let back = (tail - head).clamp_length_max(14.0) * 0.5;
            self.canvas.line([head + back + back.perp() * 0.6, head, head + back - back.perp() * 0.6], 2.0, colour);
        }
    }

    pub fn label(&self, at: Vec3, colour: Rgba, text: &str) {
        if let Some(at) = self.visible(at) {
            shadowed(&self.canvas, at - Vec2::Y * 16.0, 16.0, 0.5, colour, text);
        }
    }

    /// The designer's own are gold, and proposed ones blue.
    pub fn waypoint(&self, waypoint: &Waypoint) {
        let colour = if waypoint.placed.is_some() { GOLD } else { AQUA };
        self.line(waypoint.ends[0], waypoint.ends[1], 1.5, colour);
        self.arrow(waypoint.middle(), waypoint.middle() + waypoint.direction() * 5.0, colour);
    }
}
