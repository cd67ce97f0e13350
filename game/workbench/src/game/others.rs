//! Starting a new game, and opening or copying from another.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use hairpin_content::install::{Shipped, data_folder};
use hairpin_content::new_game;
use hairpin_content::packs::Pack;
use hairpin_content::project::{Project, id_from};
use hairpin_engine::tuning::FileId;
use hairpin_engine::ui::{Listed, MUTED, UNSAVED, plain_label, want_glyphs};

use super::{text_field, typed_path};
use crate::share::tick_files;
use crate::{PanelContext, Request};

pub struct OtherGames {
    shipped: &'static Shipped,
    title: String,
    new_folder: String,
    folder_to_open: String,
    /// The games in the user's home folder, once they have been looked for.
    nearby: Option<Vec<PathBuf>>,
    source_folder: String,
    /// The game that is being copied from, and what has been ticked in it.
    source: Option<(Project, BTreeSet<FileId>)>,
}

/// Opens a data folder in another window, and closes this one.
fn switch_to(folder: &Path, context: &mut PanelContext) {
    let opened = std::env::current_exe().and_then(|program| Command::new(program).arg("--data").arg(folder).spawn());
    match opened {
        Ok(_) => context.requests.push(Request::AskToQuit),
        Err(error) => context.toasts.warn(format!("{} could not be opened: {error}", folder.display())),
    }
}

/// Whether this game may be left. A question about unsaved work would be hidden behind the next game's window.
fn can_leave(context: &PanelContext) -> bool {
    let is_saved = context.project.store.unsaved().next().is_none();
    if !is_saved {
        context.note(UNSAVED, "Save or undo your changes first.");
    }
    is_saved
}

/// The games in the folder that new ones are made in.
fn games_at_home() -> Vec<PathBuf> {
    let entries = std::env::home_dir().and_then(|home| home.read_dir().ok()).into_iter().flatten().flatten();
    let is_game = |folder: &PathBuf| ["game.json", "settings.json"].iter().all(|file| folder.join(file).is_file());
    let mut games: Vec<_> = entries.map(|entry| entry.path()).filter(is_game).collect();
    games.sort();
    games
}

impl OtherGames {
    pub fn new(shipped: &'static Shipped) -> Self {
        Self {
            shipped,
            title: String::new(),
            new_folder: String::new(),
            folder_to_open: String::new(),
            nearby: None,
            source_folder: String::new(),
            source: None,
        }
    }

    pub fn show_new(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        text_field(ui, "Its title", "My Game", &mut self.title);
        let title = if self.title.trim().is_empty() { "My Game" } else { &self.title };
        let usual = std::env::home_dir().unwrap_or_default().join(id_from(title));
        text_field(ui, "Its folder", &usual.display().to_string(), &mut self.new_folder);
        let _unsaved = ui.begin_disabled(!can_leave(context));
        if !context.button("Make it and open it", "It starts with one track, one car and rivals. This window closes") {
            return;
        }
        let folder = if self.new_folder.trim().is_empty() { usual } else { typed_path(&self.new_folder) };
        match new_game::create(&folder, title, self.shipped) {
            Ok(()) => switch_to(&folder, context),
            Err(error) => context.toasts.warn(error),
        }
    }

    pub fn show_opening(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        for folder in self.nearby.get_or_insert_with(games_at_home) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            want_glyphs(&name);
            if ui.listed_selectable(plain_label(&name)) {
                self.folder_to_open = folder.display().to_string();
            }
        }
        text_field(ui, "The game's folder", "Pick one above, or type its path", &mut self.folder_to_open);
        let _idle = ui.begin_disabled(!can_leave(context) || self.folder_to_open.trim().is_empty());
        if context.button("Open it", "This window closes") {
            match data_folder(Some(&typed_path(&self.folder_to_open)), self.shipped) {
                Ok(folder) => switch_to(&folder, context),
                Err(error) => context.toasts.warn(error),
            }
        }
    }

    /// Returns what has been asked for, to be unpacked as a pack is.
    pub fn show_copying(&mut self, context: &mut PanelContext) -> Option<Pack> {
        let ui = context.ui;
        text_field(ui, "Its data folder", "Leave it empty for Hairpin's", &mut self.source_folder);
        if ui.listed_button("List what it has") {
            let asked = Some(typed_path(&self.source_folder)).filter(|path| !path.as_os_str().is_empty());
            let folder = data_folder(asked.as_deref(), self.shipped).map_err(|error| context.toasts.warn(error));
            self.source = folder.ok().map(|folder| (Project::open(&folder), BTreeSet::new()));
        }
        let (source, chosen) = self.source.as_mut()?;
        context.note(MUTED, "What you tick comes with all that it needs. You are shown the list first.");
        let disabled = ui.begin_disabled(chosen.is_empty());
        let is_asked = ui.listed_button("Copy those ticked");
        disabled.end();
        tick_files(context, source, chosen);
        let pack = is_asked.then(|| context.project.pack_from(source, &Vec::from_iter(chosen.clone())))?;
        pack.map_err(|error| context.toasts.warn(error)).ok()
    }
}
