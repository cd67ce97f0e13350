//! Saving, undo and the passing of time.

use hairpin_engine::input::{Pad, PadButton};
use hairpin_engine::ui::{Listed, UNSAVED};
use imgui::{Key, Ui};

use super::PanelContext;

/// How fast the race runs while the workbench is open.
pub struct Transport {
    pub is_paused: bool,
    pub speed: f32,
    pub single_steps: u32,
}

impl Default for Transport {
    fn default() -> Self {
        Self { is_paused: false, speed: 1.0, single_steps: 0 }
    }
}

impl Transport {
    pub fn show(&mut self, ui: &Ui) {
        let width = ui.current_font_size() * 3.2;
        self.is_paused ^= ui.button_with_size(if self.is_paused { "Run###run" } else { "Pause###run" }, [width, 0.0]);
        ui.same_line();
        let repeat = ui.push_button_repeat(true);
        if ui.listed_button("Step") {
            self.step();
        }
        drop(repeat);
        if ui.content_region_avail()[0] > width * 5.0 {
            ui.same_line();
        }
        ui.set_next_item_width(width * 1.7);
        ui.slider_config("##speed", 0.05, 1.0)
            .display_format("speed %.2f")
            .flags(imgui::SliderFlags::ALWAYS_CLAMP)
            .build(&mut self.speed);
    }

    fn step(&mut self) {
        self.is_paused = true;
        self.single_steps += 1;
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Save,
    Undo,
    Redo,
}

/// The system may report a modifier's state later than the key that goes with it, so the keys themselves count too.
fn has_ctrl(ui: &Ui) -> bool {
    let is_held = [Key::LeftCtrl, Key::RightCtrl].into_iter().any(|key| ui.is_key_down(key));
    // AltGr arrives as Ctrl and Alt on Windows.
    ui.io().key_ctrl || ui.io().key_super || (is_held && !ui.is_key_down(Key::RightAlt))
}

/// What the keyboard, or the pad that is working the panels, asks for.
pub fn shortcut(ui: &Ui, pad: Option<&Pad>, transport: &mut Transport) -> Option<Command> {
    let io = ui.io();
    let on_pad = |button| pad.is_some_and(|pad| pad.was_pressed(button));
    let with_ctrl = |key| has_ctrl(ui) && ui.is_key_pressed(key);
    transport.is_paused ^= ui.is_key_pressed_no_repeat(Key::F5) || on_pad(PadButton::Rs);
    if ui.is_key_pressed(Key::F6) {
        transport.step();
    }
    // A text field has its own undo.
    let is_free = !ui.is_any_item_active();
    [
        (with_ctrl(Key::S) || on_pad(PadButton::Start), Command::Save),
        (is_free && (with_ctrl(Key::Y) || (with_ctrl(Key::Z) && io.key_shift) || on_pad(PadButton::Ls)), Command::Redo),
        (is_free && (with_ctrl(Key::Z) || on_pad(PadButton::Y)), Command::Undo),
    ]
    .into_iter()
    .find_map(|(is_asked, command)| is_asked.then_some(command))
}

pub fn buttons(context: &PanelContext) -> Option<Command> {
    let (ui, store) = (context.ui, &context.project.store);
    let files: Vec<_> = store.unsaved().map(ToString::to_string).collect();
    let mark = (!files.is_empty()).then(|| ui.push_style_color(imgui::StyleColor::Text, UNSAVED));
    let label = if files.is_empty() { "Saved###save".into() } else { format!("Save {} *###save", files.len()) };
    let mut command = ui.button_with_size(label, [ui.current_font_size() * 4.2, 0.0]).then_some(Command::Save);
    drop(mark);
    if ui.is_item_hovered() {
        ui.tooltip_text(format!("Ctrl+S saves to {}\n{}", store.root().display(), files.join("\n")));
    }
    for (name, keys, what, this) in
        [("Undo", "Ctrl+Z", store.undo_label(), Command::Undo), ("Redo", "Ctrl+Y", store.redo_label(), Command::Redo)]
    {
        let _idle = ui.begin_disabled(what.is_none());
        command = context.button(name, &format!("{keys}: {}", what.unwrap_or_default())).then_some(this).or(command);
    }
    command
}

pub fn perform(context: &mut PanelContext, command: Command) {
    let store = &mut context.project.store;
    match command {
        Command::Save => _ = context.save(),
        Command::Undo => {
            context.toasts.say(store.undo_label().map_or("Nothing to undo.".into(), |what| format!("Undid: {what}")));
            store.undo();
        }
        Command::Redo => {
            context.toasts.say(store.redo_label().map_or("Nothing to redo.".into(), |what| format!("Redid: {what}")));
            store.redo();
        }
    }
}

/// With the panels away for a test drive, unsaved work is still marked, and can still be saved.
pub fn while_closed(context: &PanelContext, has_pad: bool) -> Option<Command> {
    let ui = context.ui;
    context.project.store.unsaved().next()?;
    let way = if has_pad { "in the workbench, Y undoes and Start saves" } else { "Ctrl+S saves" };
    let notice = format!("* Unsaved changes: {way}");
    ui.get_foreground_draw_list().add_text([ui.current_font_size() * 2.0, 2.0], UNSAVED, notice);
    (has_ctrl(ui) && ui.is_key_pressed_no_repeat(Key::S)).then_some(Command::Save)
}
