//! The road's height along its length, with points that can be dragged.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use hairpin_engine::ui::{Graph, MUTED};

use super::Editor;
use super::edits::{self, Change};
use super::items::{Item, Tool};
use crate::PanelContext;
use hairpin_view::hud::style::{CREAM, GOLD, MINT, faded};

/// A long road is shown for this many points around the selection.
const MOST_POINTS: usize = 80;

#[derive(Default)]
pub struct Profile {
    held: Option<usize>,
    /// The first point and the heights that are shown. They stay still under a drag.
    view: (usize, [f32; 2]),
}

impl Editor {
    /// That of the selected point's road.
    pub(super) fn show_profile(&mut self, context: &mut PanelContext) {
        let (ui, track) = (context.ui, &self.track(context));
        let selected = self.selected.first().copied().filter(|item| item.tool == self.tool);
        let (road, points, offset) = match selected.and_then(|item| Some((item, item.in_route(&track.layout)?))) {
            Some((item, (route, point))) => {
                let Some(built) = track.routes.iter().find(|built| built.index == route) else { return };
                (&*built.road, &track.layout.routes[route].points, item.index - point)
            }
            None if self.tool == Tool::Road => (&**track, &track.layout.points, 0),
            None => return context.note(MUTED, "Pick a point of a route."),
        };
        if !ui.is_any_item_active() {
            let first = selected.map_or(0, |item| item.index - offset).saturating_sub(MOST_POINTS / 2);
            let first = first.min(points.len().saturating_sub(MOST_POINTS));
            let heights = points[first..].iter().take(MOST_POINTS).map(|point| point.y_m);
            self.profile.view =
                (first, [heights.clone().fold(f32::MAX, f32::min) - 8.0, heights.fold(f32::MIN, f32::max) + 8.0]);
        }
        let (first, [low, high]) = self.profile.view;
        let shown = first.min(points.len() - 1)..points.len().min(first + MOST_POINTS);
        let item = |point: usize| Item { tool: self.tool, index: offset + point };
        let handle = |point: usize| {
            let colour = if self.selected.contains(&item(point)) { GOLD } else { CREAM };
            (vec2(road.distance_of_point(point as f32), points[point].y_m), colour)
        };
        let handles: Vec<_> = shown.clone().map(handle).collect();
        let (from, to) = (handles[0].0.x, handles[handles.len() - 1].0.x);
        let size = vec2(ui.content_region_avail()[0], 7.0 * ui.current_font_size());
        let graph = Graph::with_legend(
            ui,
            "profile",
            size,
            [vec2(from, low), vec2(to, high)],
            1.0,
            &[("road", CREAM), ("land", MINT)],
        );
        let stations = || (0..=200).map(|step| road.at(from + (to - from) * step as f32 / 200.0));
        graph.line(
            stations().map(|at| vec2(at.distance, track.terrain().height(at.centre.xz()))),
            faded(MINT, 0.6),
            1.0,
        );
        graph.line(stations().map(|at| vec2(at.distance, at.centre.y + at.lift)), CREAM, 2.0);
        let Some((index, Vec2 { y, .. })) = graph.handles(&handles, &mut self.profile.held) else { return };
        let (held, offset) = (item(shown.start + index), Vec3::Y * (self.snapping.height(y) - handles[index].0.y));
        if !self.selected.contains(&held) {
            self.selected = vec![held];
        }
        self.commit(context, "raise", edits::changed(track, &self.selected, Change { offset, ..Change::NONE }));
    }
}
