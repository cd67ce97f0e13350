//! The designer's workbench: docked panels over the running race.

mod backup;
mod basis;
mod career;
mod cheats;
mod context;
mod debug_draw;
mod differences;
mod editor;
mod figures;
mod file_bar;
mod file_picker;
mod game;
mod items;
mod lab;
mod limit;
mod modes;
mod overlays;
mod panel;
mod race;
mod review;
mod safeguards;
mod scripts;
mod share;
mod skill;
mod sweep;
mod telemetry;
mod themes;
mod timeline;
mod toolbar;
mod vehicles;
mod what_if;

use std::path::Path;
use std::sync::Arc;

pub use context::{PanelContext, Request};
use hairpin_engine::camera::Camera;
use hairpin_engine::input::{Pad, PadButton};
use hairpin_engine::render::Instance;
use hairpin_engine::tuning::FileError;
use hairpin_engine::ui::{self, DockSide, Listed, Rect};
use imgui::MouseButton;
use panel::{BOTTOM, JOBS, LEFT, Panel, RIGHT};
pub use review::mark_colour;
use toolbar::Command;

use hairpin_content::install::Shipped;
use hairpin_content::modes::Loop;
use hairpin_content::packs::Pack;
use hairpin_content::project::Project;
use hairpin_race::replay::poses::PosedCar;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::race::Race;
use hairpin_race::sim::track::Track;

pub struct Workbench {
    pub is_open: bool,
    /// The pad's buttons are working the panels. Its stick and triggers still drive.
    has_pad: bool,
    /// Panels to bring to the front, one in each frame, from the last. `None` waits for a frame.
    to_focus: Vec<Option<Panel>>,
    focused: Panel,
    /// The one that is in front of the bottom dock.
    at_bottom: Panel,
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
    timeline: timeline::TimelineBar,
    sweep: sweep::SweepPanel,
    review: review::ReviewPanel,
    limit: limit::LimitPanel,
    career: career::CareerPanel,
    share: share::SharePanel,
    themes: themes::ThemePanel,
    game: game::GamePanel,
    world_search: String,
}

impl Workbench {
    pub fn new(project: &Project, shipped: &'static Shipped) -> Self {
        Self {
            is_open: false,
            has_pad: false,
            to_focus: Vec::new(),
            focused: if game::is_just_begun(project) { Panel::Game } else { LEFT[0] },
            at_bottom: BOTTOM[0],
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
            timeline: Default::default(),
            sweep: Default::default(),
            review: Default::default(),
            limit: Default::default(),
            career: Default::default(),
            share: Default::default(),
            themes: Default::default(),
            game: game::GamePanel::new(project, shipped),
            world_search: String::new(),
        }
    }

    pub fn open(&mut self, with_pad: bool) {
        self.is_open = true;
        self.has_pad = with_pad;
        self.to_focus = vec![Some(self.focused)];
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
        self.focused = if self.focused == Panel::Track { LEFT[0] } else { self.focused };
    }

    /// Whether the designer has turned to the track, in its panel or in the editor.
    fn is_on_track(&self) -> bool {
        self.is_open && (self.editor.is_active || self.focused == Panel::Track)
    }

    pub fn toggle_editor(&mut self) {
        self.editor.is_active ^= true;
        self.focused = Panel::Track;
        self.open(false);
    }

    pub fn offer_import(&mut self, path: &Path) {
        self.editor.offer_import(path);
        self.focused = Panel::Track;
        self.open(false);
    }

    pub fn offer_pack(&mut self, pack: Pack) {
        self.share.offered = Some(pack);
    }

    /// Reviews a folder of replays.
    pub fn review(&mut self, folder: &Path) {
        self.review.start(folder.into());
        self.open_on(Panel::Review);
    }

    pub fn open_on_telemetry(&mut self) {
        self.open_on(Panel::Telemetry);
    }

    fn open_on(&mut self, panel: Panel) {
        self.focused = panel;
        self.open(self.has_pad);
    }

    /// Holds the race still, or lets it run.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.transport.is_paused = is_paused;
    }

    /// The moment that the mouse is pointing at.
    pub fn cursor_time(&self) -> Option<f32> {
        self.telemetry.cursor()?.time
    }

    /// The car of a crash that was run again, or else of the pinned lap or pass, `ago` seconds before the last tick.
    pub fn ghost(
        &self,
        race: &Race,
        car: usize,
        looping: Option<&Loop>,
        ago: f32,
    ) -> Option<(&Arc<Vehicle>, PosedCar)> {
        self.review.what_if.ghost(race, ago).or_else(|| self.telemetry.ghost(race, car, looping, ago))
    }

    pub fn is_editing_track(&self) -> bool {
        self.editor.is_active
    }

    /// What the editor adds to the scene.
    pub fn editor_instances(&mut self, track: &Arc<Track>) -> Option<Instance> {
        self.editor.instances(track)
    }

    pub fn editor_status(&self) -> Option<serde_json::Value> {
        self.editor.status()
    }

    pub fn editor_camera(&self) -> Option<Camera> {
        self.editor.is_active.then(|| self.editor.camera())
    }

    /// Whether a question is on screen that has to be answered first.
    pub fn is_asking(&self) -> bool {
        self.safeguards.is_asking() || self.picker.is_open || self.share.offered.is_some()
    }

    pub fn pick_file(&mut self, with_pad: bool) {
        self.picker.open(with_pad);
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
        if self.has_pad() { in_use.or(pads.first()) } else { None }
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
    pub fn observe(&mut self, race: &Race, looping: Option<&Loop>) {
        self.telemetry.observe(race, looping);
    }

    pub fn forget_race(&mut self) {
        self.telemetry.clear();
        self.timeline.forget_race();
    }

    /// Draws the panels, and returns the part of the window that is left for the race.
    pub fn show(&mut self, context: &mut PanelContext, pads: &[Pad]) -> Rect {
        let ui = context.ui;
        let pad = if !self.is_asking() { self.pad_in_charge(pads) } else { None };
        let mut command = if self.is_open {
            toolbar::shortcut(ui, pad, &mut self.transport)
        } else {
            toolbar::while_closed(context, self.has_pad)
        };
        let mut area = Rect::window(ui);
        self.telemetry.begin_frame();
        self.review.poll(context);
        self.limit.poll(context);
        self.game.poll(context);
        // A player who has never opened the workbench must not start a loop with a stray key.
        if self.has_been_shown && !self.is_asking() {
            if context.session.is_some() {
                self.timeline.shortcuts(context);
            }
            if ui.is_key_pressed_no_repeat(imgui::Key::F9) {
                self.telemetry.pin_last(context);
            }
        }
        if self.is_open {
            self.steer_with_pad(ui, pad);
            command = self.menu_bar(context).or(command);
            let [left, bottom, right] =
                [LEFT, BOTTOM, RIGHT].map(|side| side.iter().map(|panel| panel.title()).collect::<Vec<_>>());
            let layout = [
                (DockSide::Left, 0.29, &left[..]),
                (DockSide::Bottom, self.at_bottom.dock_share(), &bottom),
                (DockSide::Right, 0.21, &right),
            ];
            let is_new;
            // With the usual padding, the tabs on the left would be cut short at 720p.
            let [across, down] = ui.clone_style().frame_padding;
            let narrow_tabs = ui.push_style_var(imgui::StyleVar::FramePadding([(across / 2.0).floor(), down]));
            (area, is_new) = ui::dock_space(ui, &layout, std::mem::take(&mut self.resets_layout));
            narrow_tabs.end();
            if is_new || !std::mem::replace(&mut self.has_been_shown, true) {
                // Windows settle into their docks over the first frames.
                self.to_focus = vec![Some(self.focused), Some(BOTTOM[0]), Some(RIGHT[0]), None, None];
            }
            let is_settled = self.to_focus.is_empty();
            let focus = self.to_focus.pop().flatten();
            for panel in [LEFT, RIGHT, BOTTOM].concat() {
                ui.window(panel.title()).focused(focus == Some(panel)).focus_on_appearing(false).build(|| {
                    if is_settled && ui.is_window_focused_with_flags(imgui::WindowFocusedFlags::CHILD_WINDOWS) {
                        self.focused = panel;
                    }
                    if is_settled && BOTTOM.contains(&panel) {
                        let before = std::mem::replace(&mut self.at_bottom, panel);
                        if before.dock_share() != panel.dock_share() {
                            ui::set_dock_height(ui, panel.dock_share() * ui.io().display_size[1]);
                        }
                    }
                    self.panel(context, panel);
                });
            }
            if context.session.is_some() && !self.editor.is_active {
                let is_focused;
                (area, is_focused) =
                    self.timeline.show(context, &mut self.telemetry, area, focus == Some(Panel::Timeline));
                if is_focused && is_settled {
                    self.focused = Panel::Timeline;
                }
            }
            self.editor.work_in_view(context, area, pad);
            if let Some(camera) = self.editor_camera() {
                let draw = debug_draw::DebugDraw::new(ui, area, &camera);
                self.review.draw_on_road(context, &draw);
                self.limit.draw_on_road(context, &draw);
            }
        }
        if context.session.is_some() && !self.editor.is_active {
            timeline::show_passes(context, area);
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
        if !self.safeguards.is_asking() && !self.picker.is_open {
            self.share.ask(context);
        }
        context.requests.extend(self.picker.show(ui).map(Request::OpenFile));
        // The editor works on the road under the race, and some modes have changed it or made it up.
        let is_own_road = context.choice.kind.makes_its_own_road || !context.lineup.tweaks.cheats.is_empty();
        if self.is_on_track() && !context.is_replay() && is_own_road {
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
        let step = if pad.was_pressed(PadButton::Rb) {
            1
        } else if pad.was_pressed(PadButton::Lb) {
            -1
        } else {
            0
        };
        if step != 0 && !self.is_busy {
            self.focused = self.focused.neighbour(step);
            self.to_focus = vec![Some(self.focused)];
        }
        self.has_pad = !(ui.is_mouse_clicked(MouseButton::Left) || (pad.was_pressed(PadButton::B) && !self.is_busy));
    }

    fn menu_bar(&mut self, context: &PanelContext) -> Option<Command> {
        let (ui, _bar) = (context.ui, context.ui.begin_main_menu_bar()?);
        let command = toolbar::buttons(context);
        ui.separator();
        if context.is_hosted() {
            ui.text("Every guest feels your edits");
        } else {
            self.transport.show(ui);
        }
        ui.separator();
        ui.set_next_item_width(11.5 * ui.current_font_size());
        self.choose_job(ui);
        ui.text_disabled(match self.editor.hint() {
            _ if self.has_pad => {
                "Back closes · A picks · B drives · LB, RB panels · Start saves · Y undoes · RS pauses".into()
            }
            Some(hint) => hint,
            None => "F1 or Back closes · F2 edits the track · F5 pauses · F6 steps · D-pad works the panels".into(),
        });
        command
    }

    /// A list of jobs, each of which brings its panels to the front.
    fn choose_job(&mut self, ui: &imgui::Ui) {
        let names = JOBS.map(|(name, _)| name);
        let in_hand =
            JOBS.iter().find(|(_, panels)| panels[1..].contains(&self.focused) && panels.contains(&self.at_bottom));
        let picked = ui::choose(ui, "##job", in_hand.map_or("Choose a job", |(name, _)| name), &names);
        if let Some((_, panels)) = JOBS.iter().find(|(name, _)| Some(*name) == picked) {
            self.focused = panels[2];
            self.to_focus = panels.iter().rev().copied().map(Some).collect();
        }
    }

    fn panel(&mut self, context: &mut PanelContext, panel: Panel) {
        match panel {
            Panel::Race | Panel::Track | Panel::Modes | Panel::Theme | Panel::Career if context.is_replay() => {
                context.note(ui::MUTED, "A replay shows the race as it was. Leave it to change the race or its track.");
            }
            Panel::Vehicle => self.vehicles.show(context),
            Panel::Race => race::show(context),
            Panel::Ai => {
                self.skill.show_graph(context);
                context.heading("Playtest");
                self.lab.show_races(context);
                self.skill.show_driving(context);
            }
            Panel::Track => self.editor.show_panel(context),
            Panel::World => race::show_world(context, &mut self.world_search),
            Panel::Modes => self.modes.show(context),
            Panel::Theme => self.themes.show(context),
            Panel::Game => match self.game.show(context) {
                Some(game::Wish::Turn(panel)) => self.open_on(panel),
                Some(game::Wish::Unpack(pack)) => self.offer_pack(pack),
                None => {}
            },
            Panel::Figures => self.figures.show(context, &self.vehicles.current(context)),
            Panel::View => {
                self.overlays.switches(context.ui);
                context.heading("Time");
                self.transport.show(context.ui);
                context.heading("Panels");
                context.ui.set_next_item_width(-1.0);
                self.choose_job(context.ui);
                self.resets_layout = context.ui.listed_button("Reset the layout");
                if context
                    .button("Reset the graphics", "Opens the device afresh, as the game does after a driver's fault")
                {
                    context.requests.push(Request::ResetGraphics);
                }
            }
            Panel::Telemetry => self.telemetry.show(context),
            Panel::Laps => self.telemetry.show_laps(context),
            Panel::Sweep => self.sweep.show(context, &self.vehicles.current(context)),
            Panel::Review => self.review.show(context),
            Panel::Share => self.share.show(context),
            Panel::Compare => self.vehicles.compare(context),
            Panel::Balance => self.lab.show_vehicles(context),
            Panel::Limit => self.limit.show(context, &mut self.telemetry),
            Panel::Career => self.career.show(context),
            Panel::Timeline => {}
        }
    }

    pub fn show_overlays(&mut self, context: &PanelContext, area: Rect, camera: &Camera, blend: f32) {
        if !self.is_open {
            return;
        }
        let draw = debug_draw::DebugDraw::new(context.ui, area, camera);
        self.overlays.draw(context, &draw, blend);
        if !self.editor.is_active {
            overlays::share_cursor(context, &draw, area, &mut self.telemetry);
        }
    }
}
