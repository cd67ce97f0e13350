//! Mends a track that cannot be built. It has no road to draw or to drive, so its points are shown on a plain map.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::tuning::{FileId, Tunable};
use hairpin_engine::ui::{Canvas, DANGER, Listed, MUTED, Rect};
use imgui::{Key, MouseButton};

use crate::PanelContext;
use hairpin_content::project::{TRACKS, track_file};
use hairpin_race::sim::track::{Layout, Point, SAME_PLACE_M};
use hairpin_view::hud::style::{CORAL, CREAM, GOLD, INK, PLATE, banner};

const PICK_RADIUS: f32 = 12.0;

/// The track that the race should be on, when that cannot be built.
pub struct BrokenTrack {
    pub file: FileId,
    layout: Layout,
    cause: String,
}

impl BrokenTrack {
    pub fn find(context: &PanelContext) -> Option<Self> {
        let project = &context.project;
        let id = project.find(TRACKS, context.lineup.track.as_ref().unwrap_or(&project.settings().race.track)).ok()?;
        let cause = project.built_track(id).as_ref().err()?.to_string();
        let file = track_file(id);
        Some(Self { layout: Layout::from_value(project.store.get(&file)?), file, cause })
    }

    fn edit(&self, context: &mut PanelContext, label: &str, change: impl FnOnce(&mut Vec<Point>)) {
        let mut layout = self.layout.clone();
        change(&mut layout.points);
        // With fewer, the file's whole list would give way to the default one.
        if layout.points.len() >= 3 {
            context.project.store.set(label, &self.file, &layout.to_value());
        }
    }

    /// The corners of the map that the points are in.
    fn extent(&self) -> (Vec2, Vec2) {
        let places = self.layout.points.iter().map(|point| point.position().xz());
        places.fold((Vec2::MAX, Vec2::MIN), |(low, high), place| (low.min(place), high.max(place)))
    }
}

fn is_same_place(a: &Point, b: &Point) -> bool {
    a.position().xz().distance(b.position().xz()) < SAME_PLACE_M
}

fn remove_repeats(points: &mut Vec<Point>) {
    points.dedup_by(|a, b| is_same_place(a, b));
    while points.len() > 1 && is_same_place(&points[0], &points[points.len() - 1]) {
        points.pop();
    }
}

#[derive(Default)]
pub struct Repair {
    selected: usize,
    /// The map's middle and scale when a drag began. It stays still under the drag.
    held_view: Option<(Vec2, f32)>,
}

impl Repair {
    pub fn show_panel(&mut self, context: &mut PanelContext, track: &BrokenTrack) {
        let ui = context.ui;
        context.note(DANGER, &format!("This track cannot be built: {}.", track.cause));
        context.note(MUTED, "The race moves to it as soon as it can be.");
        if context.button("Remove repeated points", "Those in the same place as the one before") {
            track.edit(context, "remove repeated points", remove_repeats);
        }
        for (label, scale) in [("Double its size", 2.0), ("Halve it", 0.5)] {
            if ui.listed_button(label) {
                track.edit(context, "scale the road", |points| {
                    points.iter_mut().for_each(|point| point.move_to(point.position() * scale));
                });
            }
            ui.same_line();
        }
        ui.new_line();
        let count = track.layout.points.len();
        for (label, step) in [("Previous", count - 1), ("Next", 1)] {
            if ui.listed_button(label) {
                self.selected += step;
            }
            ui.same_line();
        }
        self.selected %= count;
        if ui.listed_button("Remove") {
            self.remove(context, track);
        }
        ui.same_line();
        ui.text_disabled(format!("point {}", self.selected));
        context.inspect(&track.file, &format!("/points/{}", self.selected), &Point::kind().fields()[..3], "", |_| true);
    }

    fn remove(&self, context: &mut PanelContext, track: &BrokenTrack) {
        track.edit(context, "delete point", |points| {
            points.remove(self.selected % points.len());
        });
    }

    pub fn show_map(&mut self, context: &mut PanelContext, track: &BrokenTrack, area: Rect) {
        let ui = context.ui;
        let canvas = Canvas::new(ui, area, area.size);
        let (low, high) = track.extent();
        let fitted = (low.midpoint(high), (0.7 * canvas.size() / (high - low).max(Vec2::ONE)).min_element());
        let (middle, scale) = self.held_view.unwrap_or(fitted);
        let points = &track.layout.points;
        let on_map = |point: &Point| (point.position().xz() - middle) * scale + canvas.size() / 2.0;

        canvas.fade(Vec2::ZERO, canvas.size(), [INK; 2]);
        for (index, (point, next)) in points.iter().zip(points.iter().cycle().skip(1)).enumerate() {
            canvas.line([on_map(point), on_map(next)], 2.0, CREAM);
            if is_same_place(point, next) {
                canvas.disc(on_map(point), 11.0, CORAL);
            }
            canvas.disc(on_map(point), 5.0, if index == self.selected { GOLD } else { CREAM });
        }
        let hint = "Drag a point · Delete removes · F2 leaves";
        banner(&canvas, Vec2::new(canvas.size().x / 2.0, canvas.size().y - 20.0), 15.0, [CREAM, PLATE], hint);

        let away = |index: &usize| on_map(&points[*index]).distance(canvas.mouse());
        let hovered =
            (0..points.len()).filter(|index| away(index) < PICK_RADIUS).min_by(|a, b| away(a).total_cmp(&away(b)));
        if let Some(index) = hovered
            && ui.is_mouse_clicked(MouseButton::Left)
            && !ui.io().want_capture_mouse
        {
            self.selected = index;
            self.held_view = Some(fitted);
        } else if !ui.is_mouse_down(MouseButton::Left) {
            self.held_view = None;
        } else if self.held_view.is_some() && ui.io().mouse_delta != [0.0; 2] {
            let place = (canvas.mouse() - canvas.size() / 2.0) / scale + middle;
            track.edit(context, "move point", |points| {
                let index = self.selected % points.len();
                let point = &mut points[index];
                point.move_to(Vec3::new(place.x, point.y_m, place.y));
            });
        }
        if !ui.io().want_text_input && ui.is_key_pressed_no_repeat(Key::Delete) {
            self.remove(context, track);
        }
    }
}
