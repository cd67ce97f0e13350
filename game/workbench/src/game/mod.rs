//! The panel about the game as a whole: its first steps, `game.json`, other games, and the export.

mod checklist;
mod export;
mod file;
mod others;

use std::path::PathBuf;

use hairpin_content::install::Shipped;
use hairpin_content::packs::Pack;
use hairpin_content::project::{Project, TRACKS, VEHICLES};
use hairpin_engine::ui::{Listed, want_glyphs};
use imgui::{Condition, TreeNodeFlags, Ui};

use super::PanelContext;
use super::panel::Panel;

/// What this panel asks of the rest of the workbench.
pub enum Wish {
    Turn(Panel),
    Unpack(Pack),
}

pub struct GamePanel {
    checklist: checklist::Checklist,
    export: export::Exporter,
    others: others::OtherGames,
    /// A step of the checklist has asked for the section that exports.
    opens_export: bool,
}

/// Whether a game has no more in it than a new one.
pub fn is_just_begun(project: &Project) -> bool {
    project.ids(TRACKS).len() <= 1 && project.ids(VEHICLES).len() <= 1
}

/// A line of text with its label above it.
fn text_field(ui: &Ui, label: &str, hint: &str, text: &mut String) -> bool {
    ui.text(label);
    want_glyphs(text);
    ui.set_next_item_width(-1.0);
    let is_changed = ui.input_text(format!("##{label}"), text).hint(hint).build();
    ui.listed(label, is_changed)
}

/// A path as a person pastes it, perhaps in quotes.
fn typed_path(text: &str) -> PathBuf {
    text.trim().trim_matches('"').into()
}

impl GamePanel {
    pub fn new(project: &Project, shipped: &'static Shipped) -> Self {
        Self {
            checklist: checklist::Checklist::default(),
            export: export::Exporter::new(project),
            others: others::OtherGames::new(shipped),
            opens_export: false,
        }
    }

    /// Call in every frame, whichever panel is in front.
    pub fn poll(&mut self, context: &mut PanelContext) {
        self.checklist.follow(context);
        self.checklist.has_exported |= self.export.poll(context);
    }

    pub fn show(&mut self, context: &mut PanelContext) -> Option<Wish> {
        let (ui, closed) = (context.ui, TreeNodeFlags::empty());
        let mut wish = None;
        let first = if is_just_begun(context.project) { TreeNodeFlags::DEFAULT_OPEN } else { closed };
        if ui.listed_header("First steps", first) {
            match self.checklist.show(context) {
                Some(Panel::Game) => self.opens_export = true,
                other => wish = other.map(Wish::Turn),
            }
        }
        if ui.listed_header("Name and looks", closed) {
            file::show(context);
        }
        if ui.listed_header("Copy from another game", closed) {
            wish = self.others.show_copying(context).map(Wish::Unpack).or(wish);
        }
        if ui.listed_header("Start a new game", closed) {
            self.others.show_new(context);
        }
        if ui.listed_header("Open another game", closed) {
            self.others.show_opening(context);
        }
        if std::mem::take(&mut self.opens_export) {
            ui.open_next_header(Condition::Always);
        }
        if ui.listed_header("Export", closed) {
            self.export.show(context);
        }
        wish
    }
}
