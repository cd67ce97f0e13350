//! Widgets for any tunable, made from its declaration.

use std::cell::{Cell, RefCell};

use glam::Vec2;
use imgui::{MouseButton, SliderFlags, StyleColor, TreeNodeFlags, Ui};
use serde_json::Value;

use super::{ACCENT, DANGER, Graph, Listed, MUTED, UNSAVED, plain_label, want_glyphs};
use crate::tuning::{Axis, Colour, Field, Kind, Name, NameError, label_of, number};

/// Shows a tunable's fields, each with its unit, range, help, a mark if it is unsaved, and a reset.
pub struct Inspector<'a> {
    /// The frame.
    pub ui: &'a Ui,
    /// Only fields whose name, or whose section's, contains every word of this are shown.
    pub search: &'a str,
    /// The ids that a reference to a folder can choose from, the names of the files in it, or those of a set's members.
    pub ids: &'a dyn Fn(&str) -> Vec<String>,
}

thread_local! {
    /// The curve point being dragged. There is one mouse, so one is enough for every graph.
    static HELD_POINT: Cell<Option<usize>> = const { Cell::new(None) };
    /// The name that is being typed for a table's new member, and the key of that table.
    static NEW_NAME: RefCell<(&'static str, String)> = const { RefCell::new(("", String::new())) };
}

/// A drop-down list. Returns the option that was just picked.
pub fn choose<'a, T: AsRef<str>>(ui: &Ui, id: &str, current: &str, options: &'a [T]) -> Option<&'a str> {
    let _open = ui.listed_combo(id, plain_label(current))?;
    pick(ui, current, options)
}

/// The rows of an open drop-down list.
fn pick<'a, T: AsRef<str>>(ui: &Ui, current: &str, options: &'a [T]) -> Option<&'a str> {
    let mut picked = None;
    for (index, option) in options.iter().map(AsRef::as_ref).enumerate() {
        let _id = ui.push_id_usize(index);
        if ui.listed(option, ui.selectable_config(plain_label(option)).selected(option == current).build()) {
            picked = Some(option);
        }
        if option == current {
            ui.set_item_default_focus();
        }
    }
    picked
}

/// Rounds to three figures of the range, so that a drag leaves a short number in the file.
fn snapped(value: f32, min: f32, max: f32) -> f32 {
    let per_unit = 10.0_f64.powi(decimals(max - min));
    (((f64::from(value) * per_unit).round() / per_unit) as f32).clamp(min, max)
}

fn decimals(span: f32) -> i32 {
    (2 - span.log10().floor() as i32).max(0)
}

/// What an empty name is shown as.
const NONE: &str = "none";

/// Shows a slider with no handle, which would cover its figure, and a bar along its foot that is `share` full.
fn with_bar(ui: &Ui, share: f32, slider: impl FnOnce() -> bool) -> bool {
    let _hidden =
        [StyleColor::SliderGrab, StyleColor::SliderGrabActive].map(|part| ui.push_style_color(part, [0.0; 4]));
    let is_changed = slider();
    let ([left, _], [right, foot]) = (ui.item_rect_min(), ui.item_rect_max());
    let end = left + 3.0 + (right - left - 3.0) * share.clamp(0.0, 1.0);
    ui.get_window_draw_list().add_rect([left, foot - 2.5], [end, foot], ACCENT).filled(true).build();
    is_changed
}

/// What a field is called, or a member that was added to a table.
fn label(key: &str, field: &Field) -> String {
    if key == field.key { field.label() } else { label_of(key) }
}

impl Inspector<'_> {
    fn matches(&self, section: &str, key: &str, field: &Field, value: &Value) -> bool {
        if self.search.is_empty() {
            return true;
        }
        let name = format!("{section} {} {key}", label(key, field)).to_lowercase();
        self.search.to_lowercase().split_whitespace().all(|word| name.contains(word))
            || field.kind.parts(value).into_iter().any(|(key, inner)| self.matches(&name, key, inner, &value[key]))
    }

    /// Shows fields of the struct `value`, whose saved form is `saved`. Returns the label of one that was changed.
    pub fn fields<'f>(
        &self,
        fields: impl IntoIterator<Item = &'f Field>,
        value: &mut Value,
        saved: &Value,
    ) -> Option<String> {
        self.section("", fields.into_iter().map(|field| (field.key, field)).collect(), value, saved)
    }

    fn section(&self, title: &str, mut parts: Vec<(&str, &Field)>, whole: &mut Value, saved: &Value) -> Option<String> {
        let (ui, mut changed, mut opens_first) = (self.ui, None, title.is_empty());
        parts.retain(|(key, field)| self.matches(title, key, field, &whole[key]));
        for (key, field) in parts {
            let _id = ui.push_id(key);
            let (value, saved, label) = (&mut whole[key], &saved[key], label(key, field));
            if !field.kind.is_object() {
                if self.row(field, value, saved) {
                    changed = Some(label.to_lowercase());
                }
                continue;
            }
            // Searching opens every section without disturbing which ones the designer had open.
            let id = if self.search.is_empty() { "section" } else { "found" };
            // A member that has just been added is about to be edited.
            let is_first = std::mem::take(&mut opens_first) || (key != field.key && saved.is_null());
            let flags =
                if is_first || !self.search.is_empty() { TreeNodeFlags::DEFAULT_OPEN } else { TreeNodeFlags::empty() };
            let marked = (!saved.is_null() && value != saved).then(|| ui.push_style_color(StyleColor::Text, UNSAVED));
            let is_open = ui.listed_header(
                format!("{}{}###{id}", plain_label(&label), if marked.is_some() { " *" } else { "" }),
                flags,
            );
            drop(marked);
            if ui.is_item_hovered() && !ui.io().nav_visible {
                ui.tooltip_text(field.help);
            }
            if !is_open {
                continue;
            }
            changed = self.group(&format!("{title} {label}"), field, value, saved).or(changed);
            let is_added = key != field.key;
            if is_added && ui.listed_button(format!("Remove {key}")) {
                whole.as_object_mut().and_then(|members| members.shift_remove(key));
                changed = Some(label.to_lowercase());
            }
        }
        changed
    }

    /// The inside of an open section.
    fn group(&self, title: &str, field: &Field, value: &mut Value, saved: &Value) -> Option<String> {
        let before = value.clone();
        let parts = field.kind.parts(&before);
        let nests = parts.iter().any(|(_, field)| field.kind.is_object());
        if nests {
            self.ui.indent();
        }
        let mut changed = self.section(title, parts, value, saved);
        if let Kind::Table { added, .. } = field.kind
            && let Some(name) = self.new_member(field, value)
        {
            value[name.as_str()] = added.default.clone();
            changed = Some(field.label().to_lowercase());
        }
        if nests {
            self.ui.unindent();
        }
        changed
    }

    /// The row that adds to a table. Returns the name that was just given. A pad has no keys, so it gets a number.
    fn new_member(&self, table: &Field, members: &Value) -> Option<Name> {
        let ui = self.ui;
        let mut text = NEW_NAME.with_borrow(|(key, text)| if *key == table.key { text.clone() } else { String::new() });
        want_glyphs(&text);
        ui.set_next_item_width(ui.content_region_avail()[0] * 0.5);
        let is_edited = ui.input_text("##new", &mut text).hint("A new name").build();
        let is_entered = ui.is_item_deactivated() && ui.is_key_pressed(imgui::Key::Enter) && !text.is_empty();
        ui.listed(format!("New name in {}", table.key), ());
        if is_edited {
            NEW_NAME.set((table.key, text.clone()));
        }
        ui.same_line();
        let is_asked = ui.listed_button(format!("Add to {}", table.key)) || is_entered;
        if text.is_empty() {
            text = (1..).map(|number| format!("new_{number}")).find(|name| members.get(name).is_none())?;
        }
        let name = text.parse::<Name>().and_then(|name| match members.get(name.as_str()) {
            Some(_) => Err(NameError::Taken(name.to_string())),
            None => Ok(name),
        });
        let name = name.inspect_err(|rule| ui.text_colored(DANGER, rule.to_string())).ok().filter(|_| is_asked)?;
        NEW_NAME.take();
        Some(name)
    }

    fn row(&self, field: &Field, value: &mut Value, saved: &Value) -> bool {
        let (ui, before) = (self.ui, value.clone());
        let is_unsaved = !saved.is_null() && before != *saved;
        let left = ui.cursor_pos()[0];
        let width = ui.content_region_avail()[0];
        let button = ui.frame_height();
        let label = format!("{}{}", if is_unsaved { "* " } else { "" }, field.label());
        ui.align_text_to_frame_padding();
        ui.text_colored(if is_unsaved { UNSAVED } else { ui.style_color(StyleColor::Text) }, &label);
        let mut wants_help = ui.is_item_hovered();

        let is_curve = matches!(field.kind, Kind::Curve { .. });
        if !is_curve {
            let start = (width * 0.5).max(ui.calc_text_size(&label)[0] + 4.0).min(width * 0.68);
            ui.same_line_with_pos(left + start);
            ui.set_next_item_width(width - start - button - 3.0);
            self.widget(field, value);
            ui.listed(field.label(), ());
            wants_help |= !ui.is_item_active() && ui.is_item_hovered();
        }
        // Back to the saved value first, and from there to the default.
        let reset_to = if is_unsaved { saved } else { &field.default };
        if before != *reset_to {
            ui.same_line_with_pos(left + width - button);
            let _quiet = (!is_unsaved).then(|| {
                (ui.push_style_color(StyleColor::Button, [0.0; 4]), ui.push_style_color(StyleColor::Text, MUTED))
            });
            if ui.button_with_size("«", [button, 0.0]) {
                *value = reset_to.clone();
            }
            if ui.is_item_hovered() {
                ui.tooltip_text(format!(
                    "Reset to the {} value, {reset_to}",
                    if is_unsaved { "saved" } else { "default" }
                ));
            }
        }
        if let Kind::Curve { x, y, max_points } = &field.kind {
            self.curve(value, saved, [x, y], *max_points);
        }
        // A box shows only the start of a long text.
        if let Some(text) =
            value.as_str().filter(|text| matches!(field.kind, Kind::Text) && ui.calc_text_size(text)[0] > 0.42 * width)
        {
            let _muted = ui.push_style_color(StyleColor::Text, MUTED);
            ui.text_wrapped(text);
        }
        if wants_help {
            self.help(field, saved);
        }
        *value != before
    }

    fn help(&self, field: &Field, saved: &Value) {
        self.ui.tooltip(|| {
            let _wrap = self.ui.push_text_wrap_pos_with_pos(self.ui.current_font_size() * 19.0);
            self.ui.text(field.help);
            self.ui.text_disabled(format!("{}: {} {}", field.key, field.kind.describe(), field.unit()));
            self.ui.text_disabled(format!(
                "Default {}{}",
                field.default,
                if saved.is_null() { String::new() } else { format!(", saved {saved}") }
            ));
            if matches!(field.kind, Kind::Number { .. } | Kind::Integer { .. }) {
                self.ui.text_disabled("Ctrl+click to type a value.");
            }
        });
    }

    fn widget(&self, field: &Field, value: &mut Value) {
        let ui = self.ui;
        let text = value.as_str().unwrap_or_default().to_owned();
        let edited: Option<Value> = match &field.kind {
            &Kind::Number { min, max } => {
                self.number(value.as_f64().unwrap_or_default() as f32, min as f32, max as f32, field.unit()).map(number)
            }
            &Kind::Integer { min, max } => {
                let mut whole = value.as_i64().unwrap_or(min);
                let changed = match max - min {
                    ..=40 => with_bar(ui, (whole - min) as f32 / (max - min).max(1) as f32, || {
                        ui.slider_config("##value", min, max).display_format("%lld").build(&mut whole)
                    }),
                    _ => ui.input_scalar("##value", &mut whole).step(1).display_format("%lld").build(),
                };
                changed.then(|| whole.clamp(min, max).into())
            }
            Kind::Flag => {
                let mut flag = value.as_bool().unwrap_or_default();
                ui.checkbox("##value", &mut flag).then(|| flag.into())
            }
            Kind::Choice(words) => choose(ui, "##value", &text, words).map(Value::from),
            // A reference that is empty by default may be made so again.
            Kind::Reference(folder) if field.default == "" => {
                let names: Vec<_> = [NONE.to_owned()].into_iter().chain((self.ids)(folder)).collect();
                let picked = choose(ui, "##value", if text.is_empty() { NONE } else { &text }, &names);
                picked.map(|name| if name == NONE { "" } else { name }.into())
            }
            Kind::Reference(folder) | Kind::Member(folder) => {
                choose(ui, "##value", &text, &(self.ids)(folder)).map(Value::from)
            }
            Kind::File(folder) => self.file(folder, &text).map(Value::from),
            Kind::Colour => {
                let mut channels = Colour::try_from(text)
                    .map_or([0.0; 3], |colour| colour.0.map(|channel| f32::from(channel) / 255.0));
                let changed = ui
                    .color_edit3_config("##value", &mut channels)
                    .display_mode(imgui::ColorEditDisplayMode::Hex)
                    .build();
                changed.then(|| String::from(Colour(channels.map(|channel| (channel * 255.0).round() as u8))).into())
            }
            Kind::Text => {
                want_glyphs(&text);
                let mut text = text;
                ui.input_text("##value", &mut text).build().then(|| text.into())
            }
            _ => {
                ui.text_disabled(format!("{} items", value.as_array().map_or(0, Vec::len)));
                None
            }
        };
        if let Some(edited) = edited {
            *value = edited;
        }
    }

    /// The folder is read only while the list is open.
    fn file(&self, folder: &str, name: &str) -> Option<String> {
        let current = if name.is_empty() { NONE } else { name };
        let _open = self.ui.listed_combo("##value", plain_label(current))?;
        let names: Vec<_> = [NONE.to_owned()].into_iter().chain((self.ids)(folder)).collect();
        if names.len() == 1 {
            self.ui.text_disabled(format!("Put files in the folder {folder}"));
        }
        pick(self.ui, current, &names).map(|picked| if picked == NONE { "" } else { picked }.into())
    }

    fn number(&self, mut value: f32, min: f32, max: f32, unit: &str) -> Option<f32> {
        // A range as wide as the map is no use on a slider.
        let is_wide = min < -500.0;
        let exact = value.to_string().split_once('.').map_or(0, |(_, digits)| digits.len().min(4));
        let places = if is_wide { 1 } else { decimals(max - min) as usize };
        let format = format!("%.{}f {unit}", places.max(exact));
        let flags = SliderFlags::ALWAYS_CLAMP | SliderFlags::NO_ROUND_TO_FORMAT;
        let changed = if is_wide {
            imgui::Drag::new("##value")
                .range(min, max)
                .speed(0.2)
                .display_format(format)
                .flags(flags)
                .build(self.ui, &mut value)
        } else {
            let spread = if min > 0.0 && max / min >= 12.0 { SliderFlags::LOGARITHMIC } else { SliderFlags::empty() };
            let share =
                if spread.is_empty() { (value - min) / (max - min) } else { (value / min).ln() / (max / min).ln() };
            with_bar(self.ui, share, || {
                self.ui
                    .slider_config("##value", min, max)
                    .display_format(format)
                    .flags(flags | spread)
                    .build(&mut value)
            })
        };
        let rounded = if is_wide { (value * 10.0).round() / 10.0 } else { snapped(value, min, max) };
        (changed && value.is_finite()).then_some(if self.ui.io().want_text_input { value } else { rounded })
    }

    fn curve(&self, value: &mut Value, saved: &Value, [x, y]: [&Axis; 2], max_points: usize) {
        let ui = self.ui;
        let read = |value: &Value| serde_json::from_value::<Vec<Vec2>>(value.clone()).unwrap_or_default();
        let snap = |point: Vec2| Vec2::new(snapped(point.x, x.min, x.max), snapped(point.y, y.min, y.max));
        let full_width = |points: &[Vec2]| -> Vec<Vec2> {
            let first = points.first().map(|p| p.with_x(x.min));
            let last = points.last().map(|p| p.with_x(x.max));
            first.into_iter().chain(points.iter().copied()).chain(last).collect()
        };
        let mut points = read(value);
        let size = Vec2::new(ui.content_region_avail()[0], ui.current_font_size() * 8.0);
        let graph = Graph::new(ui, "graph", size, [Vec2::new(x.min, y.min), Vec2::new(x.max, y.max)], 0.0);
        graph.line(full_width(&read(saved)), MUTED, 1.0);
        graph.line(full_width(&points), ACCENT, 2.0);
        graph.legend(&[(&format!("{} against {}", y.label, x.label), MUTED)]);

        let handles: Vec<_> = points.iter().map(|point| (*point, ACCENT)).collect();
        let mut held = HELD_POINT.get();
        let hovered = graph.hovered_point(&handles);
        let gap = (x.max - x.min) / 100.0;
        let mut moved = graph.handles(&handles, &mut held);
        HELD_POINT.set(held);
        if graph.is_hovered() && moved.is_none() && !ui.io().nav_visible {
            ui.tooltip_text("Drag a point. Double-click to add one, and right-click one to remove it.");
        }
        let new = snap(graph.pointer());
        if graph.is_hovered()
            && ui.is_mouse_double_clicked(MouseButton::Left)
            && points.len() < max_points
            && points.iter().all(|p| (p.x - new.x).abs() > gap)
        {
            points.insert(points.partition_point(|point| point.x < new.x), new);
        } else if let Some(index) = hovered
            && ui.is_mouse_clicked(MouseButton::Right)
            && points.len() > 2
        {
            points.remove(index);
        }
        // The same points as sliders, for a pad and for exact values.
        if let Some(_open) = ui.tree_node("Points") {
            let width = (ui.content_region_avail()[0] - 6.0) / 2.0;
            for (index, point) in points.iter().enumerate() {
                for (component, axis) in [x, y].into_iter().enumerate() {
                    let _id = ui.push_id_usize(2 * index + component);
                    if component == 1 {
                        ui.same_line();
                    }
                    ui.set_next_item_width(width);
                    if let Some(changed) = self.number(point[component], axis.min, axis.max, axis.label) {
                        moved =
                            Some((index, if component == 0 { point.with_x(changed) } else { point.with_y(changed) }));
                    }
                }
            }
            let by_gap =
                |a: &usize, b: &usize| (points[*a].x - points[a - 1].x).total_cmp(&(points[*b].x - points[b - 1].x));
            let widest = (1..points.len())
                .max_by(by_gap)
                .filter(|index| points.len() < max_points && points[*index].x - points[index - 1].x > 2.0 * gap);
            if let (true, Some(index)) = (ui.button("Add a point"), widest) {
                points.insert(index, snap(points[index - 1].midpoint(points[index])));
            }
            ui.same_line();
            if ui.button("Remove the last") && points.len() > 2 {
                points.pop();
            }
        }
        if let Some((index, to)) = moved.filter(|(index, _)| *index < points.len()) {
            let to = snap(to);
            let stays_in_order = index.checked_sub(1).is_none_or(|i| points[i].x < to.x)
                && points.get(index + 1).is_none_or(|next| to.x < next.x);
            points[index] = if stays_in_order { to } else { points[index].with_y(to.y) };
        }
        *value = points.iter().map(|point| Value::from(vec![number(point.x), number(point.y)])).collect();
    }
}
