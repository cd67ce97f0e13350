//! The designer's workbench: docked panels over the running race.

mod backup;
mod context;
mod debug_draw;
mod editor;
mod figures;
mod file_bar;
mod file_picker;
mod lab;
mod modes;
mod overlays;
mod race;
mod safeguards;
mod skill;
mod telemetry;
mod toolbar;
mod vehicles;

use std::path::Path;

pub use context::{PanelContext, Request};
use hairpin_engine::camera::Camera;
use hairpin_engine::input::{Pad, PadButton};
use hairpin_engine::tuning::FileError;
use hairpin_engine::ui::{self, DockSide, Rect};
use imgui::MouseButton;
use toolbar::Command;

use crate::project::Project;
use crate::sim::race::Race;

const LEFT: &[&str] = &["Vehicle", "Race", "AI", "Track", "World", "Modes"];
const RIGHT: &[&str] = &["Figures", "View"];
const BOTTOM: &[&str] = &["Telemetry", "Compare", "Balance"];

pub struct Workbench {
    pub is_open: bool,
    /// The pad's buttons are working the panels. Its stick and triggers still drive.
    has_pad: bool,
    /// Panels to bring to the front, one in each frame.
    to_focus: Vec<&'static str>,
    focused: &'static str,
    resets_layout: bool,
    has_been_shown: bool,
    is_busy: bool,
    transport: toolbar::Transport,
    safeguards: safeguards::Safeguards,
    picker: file_picker::FilePicker,
    vehicles: vehicles::VehiclePanel,
    figures: figures::FiguresPanel,
    skill: skill::SkillPanel,
    lab: lab::Lab,
    telemetry: telemetry::Telemetry,
    overlays: overlays::Overlays,
    editor: editor::Editor,
    modes: modes::ModesPanel,
    world_search: String,
}

impl Workbench {
    pub fn new(project: &Project) -> Self {
        Self {
            is_open: false,
            has_pad: false,
            to_focus: Vec::new(),
            focused: LEFT[0],
            resets_layout: false,
            has_been_shown: false,
            is_busy: false,
            transport: Default::default(),
            safeguards: safeguards::Safeguards::new(project),
            picker: Default::default(),
            vehicles: Default::default(),
            figures: Default::default(),
            skill: Default::default(),
            lab: Default::default(),
            telemetry: Default::default(),
            overlays: Default::default(),
            editor: Default::default(),
            modes: Default::default(),
            world_search: String::new(),
        }
    }

    pub fn open(&mut self, with_pad: bool) {
        self.is_open = true;
        self.has_pad = with_pad;
        self.to_focus = vec![self.focused];
    }

    pub fn toggle(&mut self, with_pad: bool) {
        if self.is_open { self.close() } else { self.open(with_pad) }
    }

    pub fn close(&mut self) {
        self.is_open = false;
        self.editor.is_active = false;
    }

    /// Makes it open on some other panel than the track's.
    pub fn turn_from_track(&mut self) {
        self.focused = if self.focused == "Track" { LEFT[0] } else { self.focused };
    }

    /// Whether the designer has turned to the track, in its panel or in the editor.
    fn is_on_track(&self) -> bool {
        self.is_open && (self.editor.is_active || self.focused == "Track")
    }

    pub fn toggle_editor(&mut self) {
        self.editor.is_active ^= true;
        self.focused = "Track";
        self.open(false);
    }

    pub fn offer_import(&mut self, path: &Path) {
        self.editor.offer_import(path);
        self.focused = "Track";
        self.open(false);
    }

    pub fn is_editing_track(&self) -> bool {
        self.editor.is_active
    }

    pub fn editor_camera(&self) -> Option<Camera> {
        self.editor.is_active.then(|| self.editor.camera())
    }

    /// Whether a question is on screen that has to be answered first.
    pub fn is_asking(&self) -> bool {
        self.safeguards.is_asking() || self.picker.is_open
    }

    pub fn pick_file(&mut self) {
        self.picker.open();
    }

    /// Returns whether there is anything to ask.
    pub fn ask_before_quitting(&mut self, project: &Project) -> bool {
        self.safeguards.ask_before_quitting(project)
    }

    /// Call on the way out. Returns whether there is unsaved work, which the next start will offer back.
    pub fn keep_unsaved_work(&mut self, project: &Project) -> Result<bool, FileError> {
        self.safeguards.keep_unsaved_work(project)
    }

    /// Whether Esc would close a list or a dialog here.
    pub fn wants_escape(&self) -> bool {
        self.is_open && self.is_busy
    }

    pub fn has_pad(&self) -> bool {
        (self.is_open && self.has_pad) || self.is_asking()
    }

    /// The pad whose buttons work the panels in this frame.
    pub fn pad_in_charge<'a>(&mut self, pads: &'a [Pad]) -> Option<&'a Pad> {
        let takes_over = |pad: &Pad| [PadButton::Up, PadButton::Down].iter().any(|button| pad.was_pressed(*button));
        if self.is_open && !self.has_pad && pads.iter().any(takes_over) {
            self.open(true);
        }
        let is_in_use =
            |pad: &&Pad| PadButton::ALL.iter().any(|button| pad.is_down(*button) || pad.was_pressed(*button));
        let in_use = pads.iter().find(is_in_use);
        in_use.or(pads.first()).filter(|_| self.has_pad())
    }

    pub fn masked_buttons(&self) -> &'static [PadButton] {
        use PadButton::*;
        if self.has_pad() { &[A, B, Y, Lb, Rb, Ls, Rs, Up, Down, Left, Right] } else { &[] }
    }

    /// How fast the race should run.
    pub fn time_scale(&self) -> f32 {
        match self.is_open {
            _ if self.is_asking() || self.editor.is_active => 0.0,
            true => f32::from(!self.transport.is_paused) * self.transport.speed,
            false => 1.0,
        }
    }

    pub fn take_single_steps(&mut self) -> u32 {
        std::mem::take(&mut self.transport.single_steps)
    }

    /// Call after every tick.
    pub fn observe(&mut self, race: &Race) {
        self.telemetry.observe(race);
    }

    pub fn forget_race(&mut self) {
        self.telemetry.clear();
    }

    /// Draws the panels, and returns the part of the window that is left for the race.
    pub fn show(&mut self, context: &mut PanelContext, pads: &[Pad]) -> Rect {
        let ui = context.ui;
        let pad = self.pad_in_charge(pads).filter(|_| !self.is_asking());
        let mut command =
            if self.is_open { toolbar::shortcut(ui, pad, &mut self.transport) } else { toolbar::while_closed(context) };
        let mut area = Rect::window(ui);
        if self.is_open {
            self.steer_with_pad(ui, pad);
            command = self.menu_bar(context).or(command);
            let layout =
                [(DockSide::Left, 0.29, LEFT), (DockSide::Bottom, 0.27, BOTTOM), (DockSide::Right, 0.21, RIGHT)];
            let is_new;
            (area, is_new) = ui::dock_space(ui, &layout, std::mem::take(&mut self.resets_layout));
            if is_new || !std::mem::replace(&mut self.has_been_shown, true) {
                // Windows settle into their docks over the first frames.
                self.to_focus = vec![self.focused, BOTTOM[0], RIGHT[0], "", ""];
            }
            let focus = self.to_focus.pop();
            for title in [LEFT, RIGHT, BOTTOM].concat() {
                ui.window(title).focused(focus == Some(title)).focus_on_appearing(false).build(|| {
                    if self.to_focus.is_empty()
                        && focus.is_none()
                        && ui.is_window_focused_with_flags(imgui::WindowFocusedFlags::CHILD_WINDOWS)
                    {
                        self.focused = title;
                    }
                    self.panel(context, title);
                });
            }
            self.editor.work_in_view(context, area, pad);
        }
        if let Some(command) = command {
            toolbar::perform(context, command);
            if command == Command::Save {
                self.safeguards.ask_about_conflicts_again();
            }
        }
        // One dialog at a time, and the questions come first.
        self.picker.is_open &= !self.safeguards.is_asking();
        self.safeguards.show(context);
        context.requests.extend(self.picker.show(ui).map(Request::OpenFile));
        // The editor works on the road under the race, and some modes have changed it or made it up.
        if self.is_on_track() && !context.is_replay() && context.choice.makes_its_own_road() {
            context.requests.insert(0, Request::LeaveMode);
        }
        self.is_busy = !ui::is_gamepad_focus_at_top(ui);
        if !ui.is_any_item_active() && !ui.is_mouse_down(MouseButton::Left) {
            context.project.store.close_step();
        }
        area
    }

    fn steer_with_pad(&mut self, ui: &imgui::Ui, pad: Option<&Pad>) {
        let Some(pad) = pad else { return };
        let all = [LEFT, RIGHT, BOTTOM].concat();
        let step =
            usize::from(pad.was_pressed(PadButton::Rb)) + usize::from(pad.was_pressed(PadButton::Lb)) * (all.len() - 1);
        if step > 0 && !self.is_busy {
            self.focused = all[(all.iter().position(|title| *title == self.focused).unwrap_or(0) + step) % all.len()];
            self.to_focus = vec![self.focused];
        }
        self.has_pad = !(ui.is_mouse_clicked(MouseButton::Left) || (pad.was_pressed(PadButton::B) && !self.is_busy));
    }

    fn menu_bar(&mut self, context: &PanelContext) -> Option<Command> {
        let (ui, _bar) = (context.ui, context.ui.begin_main_menu_bar()?);
        let command = toolbar::buttons(context);
        ui.separator();
        self.transport.show(ui);
        ui.separator();
        ui.text_disabled(if self.has_pad { "D-pad moves · A picks · LB, RB panels · Start saves · Y undoes · RS pauses · B gives the buttons back to the car" } else { "F1 closes · F2 edits the track · F5 pauses · F6 steps · D-pad up or down works the panels" });
        command
    }

    fn panel(&mut self, context: &mut PanelContext, title: &str) {
        match title {
            "Race" | "Track" | "Modes" if context.is_replay() => {
                context.note(ui::MUTED, "A replay shows the race as it was. Leave it to change the race or its track.");
            }
            "Vehicle" => self.vehicles.show(context),
            "Race" => race::show(context),
            "AI" => {
                self.skill.show_graph(context);
                context.heading("Playtest");
                self.lab.show_races(context);
                self.skill.show_driving(context);
            }
            "Track" => self.editor.show_panel(context),
            "World" => race::show_world(context, &mut self.world_search),
            "Modes" => self.modes.show(context),
            "Figures" => self.figures.show(context, &self.vehicles.current(context)),
            "View" => {
                self.overlays.switches(context.ui);
                context.heading("Time");
                self.transport.show(context.ui);
                context.heading("Panels");
                self.resets_layout = context.ui.button("Reset the layout");
                if context
                    .button("Reset the graphics", "Opens the device afresh, as the game does after a driver's fault")
                {
                    context.requests.push(Request::ResetGraphics);
                }
            }
            "Telemetry" => self.telemetry.show(context),
            "Compare" => self.vehicles.compare(context),
            _ => self.lab.show_vehicles(context),
        }
    }

    pub fn show_overlays(&self, context: &PanelContext, area: Rect, camera: &Camera, blend: f32) {
        if self.is_open {
            self.overlays.draw(context, &debug_draw::DebugDraw::new(context.ui, area, camera), blend);
        }
    }
}
