//! The menus, in the game's own style.

mod list;
mod options;
mod page;
mod tables;

use hairpin_engine::ui::Canvas;
pub use list::Intent;
use list::{Cursor, Navigator};
use options::Rebinding;
use page::Page;
pub use tables::controls_strip;

use super::options::Options;
use super::seats::Devices;
use crate::sim::race::Race;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Pause,
    Results,
    Options,
    Controls,
}

/// What a menu asks the game to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Restart,
    OpenWorkbench,
    Quit,
}

/// What the menus show, and may change.
pub struct Context<'a> {
    pub canvas: Canvas<'a>,
    pub devices: &'a Devices<'a>,
    pub options: &'a mut Options,
    pub race: &'a Race,
    pub shows_pad: bool,
}

/// The open pages, with the one in front last. With none open, the race has the controls.
#[derive(Default)]
pub struct Menus {
    stack: Vec<(Screen, Cursor)>,
    navigator: Navigator,
    rebinding: Rebinding,
    /// The press that opened a page must not also work it.
    is_fresh: bool,
    /// What was asked in the last frame, for the sounds.
    pub intent: Intent,
}

impl Menus {
    pub fn top(&self) -> Option<Screen> {
        self.stack.last().map(|(screen, _)| *screen)
    }

    /// The page that the others were opened from.
    pub fn root(&self) -> Option<Screen> {
        self.stack.first().map(|(screen, _)| *screen)
    }

    pub fn open(&mut self, screen: Screen) {
        self.stack.push((screen, Cursor::default()));
        self.is_fresh = true;
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
    }

    pub fn show(&mut self, context: &mut Context) -> Option<Command> {
        self.intent = self.navigator.read(context.devices, &context.devices.all(), context.canvas.ui().io().delta_time);
        if std::mem::take(&mut self.is_fresh) || self.stack.is_empty() {
            self.intent = Intent::default();
            self.navigator.ignore_held();
        }
        let (screen, mut cursor) = *self.stack.last()?;
        let (page, depth) =
            (Page { canvas: context.canvas, intent: self.intent, shows_pad: context.shows_pad }, self.stack.len());
        let goes_back = page.wants_back() && !self.rebinding.is_waiting() && screen != Screen::Results;
        let mut command = None;
        match screen {
            Screen::Pause | Screen::Results => command = self.race_page(&page, screen, &mut cursor, context),
            Screen::Options => {
                if options::options(&page, &mut cursor, context.options) {
                    self.open(Screen::Controls);
                }
            }
            Screen::Controls => self.rebinding.show(&page, &mut cursor, context.devices, context.options),
        }
        if let Some((_, kept)) = self.stack.get_mut(depth - 1) {
            *kept = cursor;
        }
        if goes_back {
            self.stack.truncate(depth - 1);
        }
        command
    }

    fn race_page(&mut self, page: &Page, screen: Screen, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        let is_paused = screen == Screen::Pause;
        page.heading(if is_paused { "PAUSED" } else { "RESULTS" });
        match is_paused {
            true => {
                tables::controls_card(page, context.options, context.devices.pads.first().map_or("", |pad| &pad.name))
            }
            false => tables::results(page, context.race),
        }
        let mut list = page.list(cursor);
        if is_paused && list.button("Resume") {
            self.close_all();
        }
        let restart = list.button(if is_paused { "Restart" } else { "Race again" }).then_some(Command::Restart);
        if list.button("Options") {
            self.open(Screen::Options);
        }
        restart
            .or(list.button("Workbench").then_some(Command::OpenWorkbench))
            .or(list.button("Quit").then_some(Command::Quit))
    }
}
