//! Picking, dragging and brushing things in the picture.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::input::Pad;
use hairpin_engine::physics::Layer;
use hairpin_engine::ui::Rect;
use imgui::{Key, MouseButton};

use super::Editor;
use super::edits::{self, Change, HeldPart};
use super::items::{Item, Tool};
use super::repair::BrokenTrack;
use crate::PanelContext;
use crate::debug_draw::DebugDraw;
use hairpin_race::sim::track::Track;

/// How near the mouse must be to pick something, in the picture's units.
pub const PICK_RADIUS: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Handle {
    pub item: Item,
    pub part: HeldPart,
    pub position: Vec3,
}

pub enum Drag {
    /// Empty ground, to move the camera.
    Ground,
    /// A box from this corner in the picture.
    Box(Vec2),
    /// A brush, with where it last touched.
    Brush(Option<Vec3>),
    /// Offsets are from the track as it was when the drag began, so that nothing drifts.
    Items { items: Vec<Item>, held: Handle, before: Arc<Track>, offset: Vec3, last: Vec3 },
}

/// Where the ray through a pixel meets the level plane at `height`.
fn on_plane(draw: &DebugDraw, pixel: Vec2, height: f32) -> Vec3 {
    let ray = draw.camera.ray(pixel, draw.canvas.size());
    draw.camera.position + ray * ((height - draw.camera.position.y) / ray.y.min(-0.02)).max(0.0)
}

impl Editor {
    fn handles(&self, track: &Track) -> Vec<Handle> {
        let middles = self.tool.items(track).into_iter().map(|(item, position)| Handle {
            item,
            part: HeldPart::Middle,
            position,
        });
        let waypoints = (self.tool == Tool::Waypoints).then(|| track.all_waypoints().enumerate()).into_iter().flatten();
        let ends = waypoints.flat_map(|(index, waypoint)| {
            let item = Item { tool: Tool::Waypoints, index };
            [0, 1].map(|end| Handle { item, part: HeldPart::End(end), position: waypoint.ends[end] })
        });
        ends.chain(middles).chain(super::stunts::handles(track).filter(|_| self.tool == Tool::Road)).collect()
    }

    /// The radius of the brush, if that is what the mouse is.
    pub(super) fn brush_radius(&self) -> Option<f32> {
        match self.tool {
            Tool::Land => Some(self.brushes.stroke.radius_m),
            Tool::Scenery if self.brushes.is_scattering => Some(self.brushes.scatter_radius_m),
            _ => None,
        }
    }

    fn ground_under_mouse(&self, context: &PanelContext, draw: &DebugDraw) -> Vec3 {
        const RANGE_M: f32 = 1e5;
        let (eye, mouse) = (draw.camera.position, draw.canvas.mouse());
        let ray = draw.camera.ray(mouse, draw.canvas.size());
        let road = context.race.world().cast_ray(eye, ray, RANGE_M, &[Layer::Ground]).map(|hit| hit.position);
        let land = self.track(context).terrain().cast_ray(eye, ray, RANGE_M);
        let hits = road.into_iter().chain(land);
        hits.min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)))
            .unwrap_or_else(|| on_plane(draw, mouse, self.orbit.focus.y))
    }

    pub fn work_in_view(&mut self, context: &mut PanelContext, area: Rect, pad: Option<&Pad>) {
        if !self.is_active {
            self.drag = None;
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
            self.pick_tool(self.tool);
            self.orbit.frame(&setup.track, area.size.x / area.size.y);
        }
        let camera = self.camera();
        let draw = DebugDraw::new(ui, area, &camera);
        let is_over = area.contains(ui.io().mouse_pos.into()) && !ui.io().want_capture_mouse;
        self.pointer = is_over.then(|| self.ground_under_mouse(context, &draw));
        let handles = self.handles(&self.track(context));
        let can_pick = is_over && self.brush_radius().is_none();
        let near = handles
            .iter()
            .filter_map(|handle| Some((draw.visible(handle.position)?.distance(draw.canvas.mouse()), *handle)));
        let hovered = near.filter(|(away, _)| can_pick && *away < PICK_RADIUS).min_by(|a, b| a.0.total_cmp(&b.0));
        let hovered = hovered.map(|(_, handle)| handle);

        let is_adding = can_pick && hovered.is_none() && ui.is_mouse_double_clicked(MouseButton::Left);
        match self.pointer {
            Some(pointer) if is_adding => self.add(context, pointer),
            Some(_) if ui.is_mouse_clicked(MouseButton::Left) => self.start_dragging(context, &draw, hovered),
            _ => self.go_on_dragging(context, &draw, area),
        }
        self.brush(context);
        if !ui.is_mouse_down(MouseButton::Left)
            && let Some(Drag::Box(corner)) = self.drag.take()
        {
            self.select_in_box(&draw, &handles, corner, ui.io().key_ctrl);
        }
        if !ui.io().want_text_input && self.drag.is_none() {
            self.take_keys(context);
        }
        self.orbit.steer(ui, context.keyboard, area.size.y, self.pointer, pad);
        let camera = self.camera();
        self.draw(context, &DebugDraw::new(ui, area, &camera), &handles, hovered);
    }

    fn take_keys(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        let has_ctrl = ui.io().key_ctrl || ui.io().key_super;
        let once = |key| ui.is_key_pressed_no_repeat(key);
        let steps = |less, more| i32::from(ui.is_key_pressed(more)) - i32::from(ui.is_key_pressed(less));
        let (turn, scale, tool) =
            (steps(Key::E, Key::Q), steps(Key::Minus, Key::Equal), steps(Key::PageUp, Key::PageDown));
        match has_ctrl {
            true if once(Key::D) => self.copy(context, self.pointer),
            true if once(Key::A) => {
                self.select(self.tool.items(&self.track(context)).iter().map(|(item, _)| *item).collect())
            }
            true => {}
            false if once(Key::Delete) => self.remove(context),
            false if once(Key::N) => self.add(context, self.pointer.unwrap_or(self.orbit.focus)),
            false if once(Key::T) => self.drive_from(context, self.pointer.unwrap_or(self.orbit.focus)),
            false if turn != 0 => self.turn(context, turn as f32),
            false if scale != 0 => self.scale(context, scale),
            false if tool != 0 && self.pointer.is_some() => {
                self.pick_tool(Tool::ALL[(self.tool as i32 + tool).rem_euclid(Tool::ALL.len() as i32) as usize].0);
            }
            false => {}
        }
    }

    fn start_dragging(&mut self, context: &PanelContext, draw: &DebugDraw, hovered: Option<Handle>) {
        let (io, mouse) = (context.ui.io(), draw.canvas.mouse());
        self.drag = match hovered {
            None if self.brush_radius().is_some() => Some(Drag::Brush(None)),
            None if io.key_shift || io.key_ctrl => Some(Drag::Box(mouse)),
            None => Some(Drag::Ground),
            Some(Handle { item, .. }) if io.key_ctrl => {
                match self.selected.binary_search(&item) {
                    Ok(index) => _ = self.selected.remove(index),
                    Err(index) => self.selected.insert(index, item),
                }
                None
            }
            Some(held) => {
                if held.part != HeldPart::Middle || !self.selected.contains(&held.item) {
                    self.selected = vec![held.item];
                }
                let (items, before) = (self.selected.clone(), self.track(context));
                Some(Drag::Items {
                    items,
                    held,
                    before,
                    offset: Vec3::ZERO,
                    last: on_plane(draw, mouse, held.position.y),
                })
            }
        };
    }

    fn select_in_box(&mut self, draw: &DebugDraw, handles: &[Handle], corner: Vec2, keeps_selection: bool) {
        let (low, high) = (corner.min(draw.canvas.mouse()), corner.max(draw.canvas.mouse()));
        let is_inside = |handle: &&Handle| draw.visible(handle.position).is_some_and(|at| at.clamp(low, high) == at);
        let kept = if keeps_selection { self.selected.clone() } else { Default::default() };
        self.select(handles.iter().filter(is_inside).map(|handle| handle.item).chain(kept).collect());
    }

    fn brush(&mut self, context: &mut PanelContext) {
        let (Some(Drag::Brush(last)), Some(at), Some(radius)) = (&self.drag, self.pointer, self.brush_radius()) else {
            return;
        };
        if last.is_some_and(|last| last.xz().distance(at.xz()) < radius / 3.0) {
            return;
        }
        self.drag = Some(Drag::Brush(Some(at)));
        let track = &self.track(context);
        if self.tool == Tool::Land {
            self.commit(context, "shape", self.brushes.dabbed(track, at));
        } else {
            let layout = self.brushes.scattered(track, at);
            self.commit(context, "scatter", layout);
        }
    }

    fn go_on_dragging(&mut self, context: &mut PanelContext, draw: &DebugDraw, area: Rect) {
        let (io, scale) = (context.ui.io(), self.orbit.scale(area.size.y));
        match &mut self.drag {
            _ if io.mouse_delta == [0.0; 2] => {}
            Some(Drag::Ground) => self.orbit.pan(-Vec2::from(io.mouse_delta) * scale),
            Some(Drag::Items { items, held, before, offset, last }) => {
                let now = on_plane(draw, draw.canvas.mouse(), held.position.y);
                let slid = now - std::mem::replace(last, now);
                let is_lifting =
                    io.key_shift && matches!(held.item.tool, Tool::Road | Tool::Routes | Tool::Water | Tool::Scenery);
                *offset += if is_lifting || held.part == HeldPart::Top {
                    Vec3::NEG_Y * io.mouse_delta[1] * scale.min(0.1)
                } else {
                    slid.with_y(0.0)
                };
                let mut to = held.position + *offset;
                if offset.xz() != Vec2::ZERO {
                    let is_piece = self.snapping.is_on && held.item.tool == Tool::Scenery && items.len() == 1;
                    let fitted = is_piece.then(|| super::models::against_neighbour(before, held.item.index, to));
                    to = fitted.flatten().unwrap_or(self.snapping.on_map(to));
                }
                if offset.y != 0.0 {
                    to.y = self.snapping.height(to.y);
                }
                let edit = edits::changed(
                    before,
                    items,
                    Change { offset: to - held.position, part: held.part, ..Change::NONE },
                );
                let before = Arc::clone(before);
                self.commit_from(context, "move", &before, edit);
            }
            _ => {}
        }
    }
}
