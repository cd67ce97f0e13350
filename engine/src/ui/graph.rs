//! A graph in a panel: axes, lines, and points that can be dragged.

use glam::Vec2;
use imgui::{MouseButton, StyleColor, Ui};

use super::{MUTED, Rect};

/// A graph that has been given its room, and can now be drawn on in its own coordinates.
pub struct Graph<'a> {
    ui: &'a Ui,
    area: Rect,
    low: Vec2,
    high: Vec2,
    is_hovered: bool,
    is_active: bool,
    is_grabbed: bool,
}

/// A round step that divides `span` into about `count` parts.
fn tick_step(span: f32, count: f32) -> f32 {
    let rough = span / count.max(1.0);
    let power = 10.0_f32.powf(rough.log10().floor());
    [1.0, 2.0, 5.0, 10.0].into_iter().map(|multiple| multiple * power).find(|step| *step >= rough).unwrap_or(rough)
}

impl<'a> Graph<'a> {
    /// Draws the axes for values from `low`, at the bottom left, to `high`. Ticks along x are at least `least_x_step` apart.
    pub fn new(ui: &'a Ui, id: &str, size: Vec2, range: [Vec2; 2], least_x_step: f32) -> Self {
        Self::with_legend(ui, id, size, range, least_x_step, &[])
    }

    /// The same, with names in their colours above it, clear of the lines.
    pub fn with_legend(
        ui: &'a Ui,
        id: &str,
        size: Vec2,
        [low, high]: [Vec2; 2],
        least_x_step: f32,
        legend: &[(&str, [f32; 4])],
    ) -> Self {
        let text = ui.current_font_size();
        let corner = Vec2::from(ui.cursor_screen_pos());
        let size = size.max(Vec2::splat(3.5 * text));
        ui.invisible_button(id, size);
        let margin = Vec2::new(2.1, if legend.is_empty() { 0.4 } else { 1.3 }) * text;
        let area = Rect { origin: corner + margin, size: size - margin - Vec2::new(0.6, 1.1) * text };
        let is_hovered = ui.is_item_hovered();
        let is_active = ui.is_item_active();
        let is_grabbed = ui.is_item_clicked();
        let graph = Self {
            ui,
            area,
            low,
            high: Vec2::select((high - low).abs().cmplt(Vec2::splat(1e-3)), low + 1e-3, high),
            is_hovered,
            is_active,
            is_grabbed,
        };

        graph.write_names(corner, corner.x + size.x, legend);
        let list = ui.get_window_draw_list();
        list.add_rect(area.origin, area.origin + area.size, ui.style_color(StyleColor::MenuBarBg)).filled(true).build();
        let (least, most) = (low.min(graph.high), low.max(graph.high));
        let span = most - least;
        for (axis, step) in
            [tick_step(span.x, area.size.x / text / 3.0).max(least_x_step), tick_step(span.y, area.size.y / text / 1.4)]
                .into_iter()
                .enumerate()
        {
            let ticks = ((least[axis] / step).ceil() as i64..).map(|tick| tick as f32 * step).take(50);
            for value in ticks.take_while(|value| *value <= most[axis] + step * 1e-3) {
                let [mut from, mut to] = [low, graph.high];
                from[axis] = value;
                to[axis] = value;
                list.add_line(graph.pixel(from), graph.pixel(to), [1.0, 1.0, 1.0, 0.08]).build();
                let label = if step >= 500.0 {
                    format!("{}k", value / 1000.0)
                } else {
                    format!("{}", (value * 1000.0).round() / 1000.0)
                };
                let extent = Vec2::from(ui.calc_text_size(&label));
                list.add_text(
                    graph.pixel(from)
                        - [extent * Vec2::new(0.5, 0.0), extent * Vec2::new(1.0, 0.5) + Vec2::X * 3.0][axis],
                    MUTED,
                    label,
                );
            }
        }
        graph
    }

    fn pixel(&self, value: Vec2) -> Vec2 {
        let share = ((value - self.low) / (self.high - self.low)).clamp(Vec2::ZERO, Vec2::ONE);
        self.area.origin + Vec2::new(share.x, 1.0 - share.y) * self.area.size
    }

    /// The values under the mouse, or the nearest in range.
    pub fn pointer(&self) -> Vec2 {
        let share =
            ((Vec2::from(self.ui.io().mouse_pos) - self.area.origin) / self.area.size).clamp(Vec2::ZERO, Vec2::ONE);
        self.low + Vec2::new(share.x, 1.0 - share.y) * (self.high - self.low)
    }

    /// Whether the mouse is over it.
    pub fn is_hovered(&self) -> bool {
        self.is_hovered
    }

    /// Whether the left button has just been pressed on it.
    pub fn is_clicked(&self) -> bool {
        self.is_grabbed
    }

    /// An upright line at a value of x, if that is in range.
    pub fn rule(&self, x: f32, colour: [f32; 4]) {
        if (self.low.x..=self.high.x).contains(&x) {
            self.line([self.low.with_x(x), self.high.with_x(x)], colour, 1.0);
        }
    }

    /// A line through some values.
    pub fn line(&self, values: impl IntoIterator<Item = Vec2>, colour: [f32; 4], width: f32) {
        let points: Vec<_> = values.into_iter().map(|value| self.pixel(value)).collect();
        self.ui.get_window_draw_list().add_polyline(points, colour).thickness(width).build();
    }

    /// Names in their colours, along the top and over any lines there.
    pub fn legend(&self, entries: &[(&str, [f32; 4])]) {
        self.write_names(self.area.origin + Vec2::X * 4.0, f32::MAX, entries);
    }

    fn write_names(&self, mut at: Vec2, right: f32, entries: &[(&str, [f32; 4])]) {
        for (name, colour) in entries {
            if at.x + self.ui.calc_text_size(name)[0] > right {
                return;
            }
            self.ui.get_window_draw_list().add_text(at, *colour, name);
            at.x += self.ui.calc_text_size(name)[0] + 8.0;
        }
    }

    /// The index of the point under the mouse.
    pub(crate) fn hovered_point(&self, points: &[(Vec2, [f32; 4])]) -> Option<usize> {
        let away = |index: &usize| self.pixel(points[*index].0).distance(self.ui.io().mouse_pos.into());
        (0..points.len())
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .filter(|index| self.is_hovered && away(index) < self.ui.current_font_size())
    }

    /// Draws points that can be dragged. `held` remembers which one is; its index and new value are returned.
    pub fn handles(&self, points: &[(Vec2, [f32; 4])], held: &mut Option<usize>) -> Option<(usize, Vec2)> {
        let hovered = self.hovered_point(points);
        if self.is_grabbed {
            *held = hovered;
        }
        let dragged = held.filter(|index| self.is_active && *index < points.len());
        for (index, (value, colour)) in points.iter().enumerate() {
            let radius = self.ui.current_font_size() * if dragged.or(hovered) == Some(index) { 0.4 } else { 0.27 };
            self.ui.get_window_draw_list().add_circle(self.pixel(*value), radius, *colour).filled(true).build();
        }
        if !self.ui.is_mouse_dragging_with_threshold(MouseButton::Left, 1.0) {
            return None;
        }
        dragged.map(|index| (index, self.pointer()))
    }
}
