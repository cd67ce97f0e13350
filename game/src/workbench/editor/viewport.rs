//! Picking, dragging and marking things in the picture.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use hairpin_engine::input::Pad;
use hairpin_engine::physics::Layer;
use hairpin_engine::ui::Rect;
use imgui::{Key, MouseButton};

use super::Editor;
use super::items::{HeldPart, Item, Tool};
use super::repair::BrokenTrack;
use crate::sim::track::Track;
use crate::view::hud::style::{AQUA, CORAL, CREAM, DIM, GOLD, INK, PLATE, banner, faded};
use crate::workbench::PanelContext;
use crate::workbench::debug_draw::DebugDraw;

/// How near the mouse must be to pick something, in the picture's units.
const PICK_RADIUS: f32 = 12.0;

pub enum Drag {
    /// Empty ground, to move the camera.
    Ground,
    /// Offsets are from the track as it was when the drag began, so that nothing drifts.
    Item { item: Item, part: HeldPart, before: Arc<Track>, handle: Vec3, offset: Vec3, last: Vec3 },
}

/// Where the ray through a pixel meets the level plane at `height`.
fn on_plane(draw: &DebugDraw, pixel: Vec2, height: f32) -> Vec3 {
    let ray = draw.camera.ray(pixel, draw.canvas.size());
    draw.camera.position + ray * ((height - draw.camera.position.y) / ray.y.min(-0.02)).max(0.0)
}

impl Editor {
    fn handles(&self, track: &Track) -> Vec<(usize, HeldPart, Vec3)> {
        let middles =
            self.tool.positions(track).into_iter().enumerate().map(|(index, at)| (index, HeldPart::Middle, at));
        let waypoints = track.waypoints.iter().enumerate().filter(|_| self.tool == Tool::Waypoints);
        waypoints
            .flat_map(|(index, waypoint)| [0, 1].map(|end| (index, HeldPart::End(end), waypoint.ends[end])))
            .chain(middles)
            .collect()
    }

    pub fn work_in_view(&mut self, context: &mut PanelContext, area: Rect, pad: Option<&Pad>) {
        if !self.is_active {
            return;
        }
        if let Some(track) = BrokenTrack::find(context) {
            self.framed.clear();
            return self.repair.show_map(context, &track, area);
        }
        self.follow(context);
        let (ui, setup) = (context.ui, context.setup());
        if self.framed != setup.track_id {
            self.framed = setup.track_id.clone();
            self.selected = None;

            self.orbit.frame(&setup.track, area.size.x / area.size.y);
        }
        let camera = self.camera();
        let draw = DebugDraw::new(ui, area, &camera);
        let mouse = draw.canvas.mouse();
        let is_over = area.contains(ui.io().mouse_pos.into()) && !ui.io().want_capture_mouse;
        let road = context.race.world().cast_ray(
            camera.position,
            camera.ray(mouse, draw.canvas.size()),
            1e5,
            &[Layer::Ground],
        );
        let pointer =
            is_over.then(|| road.map_or_else(|| on_plane(&draw, mouse, self.orbit.focus.y), |hit| hit.position));

        let handles = self.handles(&setup.track);
        let near = handles.iter().filter_map(|handle| Some((draw.visible(handle.2)?.distance(mouse), *handle)));
        let hovered = near
            .filter(|(away, _)| is_over && *away < PICK_RADIUS)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, handle)| handle);
        if let Some(pointer) = pointer.filter(|_| hovered.is_none() && ui.is_mouse_double_clicked(MouseButton::Left)) {
            self.add(context, pointer);
        } else if is_over && ui.is_mouse_clicked(MouseButton::Left) {
            self.selected = hovered.map(|(index, ..)| index).or(self.selected);
            self.drag = Some(hovered.map_or(Drag::Ground, |(index, part, handle)| {
                let last = on_plane(&draw, mouse, handle.y);
                Drag::Item {
                    item: Item { tool: self.tool, index },
                    part,
                    before: Arc::clone(&setup.track),
                    handle,
                    offset: Vec3::ZERO,
                    last,
                }
            }));
        } else {
            self.go_on_dragging(context, &draw, area);
        }
        if !ui.is_mouse_down(MouseButton::Left) {
            self.drag = None;
        }
        if !ui.io().want_text_input && self.drag.is_none() {
            if ui.is_key_pressed_no_repeat(Key::Delete) {
                self.remove(context);
            } else if ui.is_key_pressed_no_repeat(Key::T) {
                self.drive_from(context, pointer.unwrap_or(self.orbit.focus));
            }
        }
        self.orbit.steer(ui, context.keyboard, area.size.y, pointer, pad);
        let camera = self.camera();
        self.draw(context, &DebugDraw::new(ui, area, &camera), &handles, hovered.map(|(index, part, _)| (index, part)));
    }

    fn go_on_dragging(&mut self, context: &mut PanelContext, draw: &DebugDraw, area: Rect) {
        let (io, scale) = (context.ui.io(), self.orbit.scale(area.size.y));
        match &mut self.drag {
            _ if io.mouse_delta == [0.0; 2] => {}
            Some(Drag::Ground) => self.orbit.pan(-Vec2::from(io.mouse_delta) * scale),
            Some(Drag::Item { item, part, before, handle, offset, last }) => {
                let now = on_plane(draw, draw.canvas.mouse(), handle.y);
                let slid = now - std::mem::replace(last, now);
                *offset += if io.key_shift && item.tool == Tool::Road {
                    Vec3::NEG_Y * io.mouse_delta[1] * scale.min(0.1)
                } else {
                    slid.with_y(0.0)
                };
                let layout = item.moved(before, *part, *offset);
                let moved_to = *handle + *offset;
                let follows = (item.tool == Tool::Waypoints).then_some(moved_to);
                self.commit(context, "move", &layout, follows);
            }
            None => {}
        }
    }

    fn draw(
        &self,
        context: &PanelContext,
        draw: &DebugDraw,
        handles: &[(usize, HeldPart, Vec3)],
        hovered: Option<(usize, HeldPart)>,
    ) {
        let (track, canvas) = (&context.setup().track, &draw.canvas);
        if self.tool == Tool::Waypoints {
            track
                .waypoints
                .iter()
                .filter(|waypoint| draw.visible(waypoint.middle()).is_some())
                .for_each(|waypoint| draw.waypoint(waypoint));
        }
        let start = track.at(track.start);
        draw.arrow(start.centre, start.centre + start.forward() * 30.0 * self.orbit.scale(canvas.size().y), CREAM);
        for (index, part, position) in
            handles.iter().filter(|(_, part, _)| self.tool != Tool::Waypoints || *part != HeldPart::Middle)
        {
            let Some(at) = draw.visible(*position) else { continue };
            let radius = if hovered == Some((*index, *part)) {
                7.0
            } else if *part == HeldPart::Middle {
                4.5
            } else {
                2.5
            };
            canvas.disc(at, radius + 1.5, INK);
            canvas.disc(
                at,
                radius,
                if self.selected == Some(*index) {
                    GOLD
                } else if *part == HeldPart::Middle {
                    CREAM
                } else {
                    AQUA
                },
            );
        }

        let crashes = self.ai_test.iter().flat_map(|test| &test.crashes).map(|(at, what)| (*at, what.as_str(), "×"));
        let is_stale = self.ai_test.as_ref().is_some_and(|test| test.basis.is_stale(context.project));
        let crash_colour = faded(if is_stale { DIM } else { CORAL }, 0.7);
        for (position, text, mark) in
            crashes.chain(self.problems().iter().map(|problem| (problem.position, problem.message.as_str(), "!")))
        {
            let Some(at) = draw.visible(position).map(|at| at - Vec2::Y * if mark == "!" { 16.0 } else { 0.0 }) else {
                continue;
            };
            canvas.disc(at, 9.0, if mark == "!" { CORAL } else { crash_colour });
            canvas.text(at, 17.0, 0.5, CREAM, mark);
            if at.distance(canvas.mouse()) < PICK_RADIUS {
                context.ui.tooltip_text(text);
            }
        }
        let noun = self.tool.noun();
        let hints = [
            format!("Drag a {noun} · double-click adds · Delete removes · Shift-drag sets height"),
            "T drives from the cursor · wheel zooms · right-drag turns or pans · F2 leaves".into(),
        ];
        for (row, hint) in hints.iter().enumerate() {
            banner(
                canvas,
                vec2(canvas.size().x / 2.0, canvas.size().y - 38.0 + 21.0 * row as f32),
                15.0,
                [CREAM, PLATE],
                hint,
            );
        }
    }
}
