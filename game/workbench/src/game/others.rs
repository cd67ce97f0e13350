//! Starting a new game, and copying from another.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use hairpin_content::install::{Shipped, data_folder};
use hairpin_content::new_game;
use hairpin_content::packs::Pack;
use hairpin_content::project::{Project, id_from};
use hairpin_engine::tuning::FileId;
use hairpin_engine::ui::{Listed, MUTED};

use super::{text_field, typed_path};
use crate::share::tick_files;
use crate::{PanelContext, Request};

pub struct OtherGames {
    shipped: &'static Shipped,
    title: String,
    new_folder: String,
    source_folder: String,
    /// The game that is being copied from, and what has been ticked in it.
    source: Option<(Project, BTreeSet<FileId>)>,
}

/// Opens a data folder in another window.
fn open_window(folder: &Path) -> std::io::Result<()> {
    Command::new(std::env::current_exe()?).arg("--data").arg(folder).spawn().map(drop)
}

impl OtherGames {
    pub fn new(shipped: &'static Shipped) -> Self {
        Self { shipped, title: String::new(), new_folder: String::new(), source_folder: String::new(), source: None }
    }

    pub fn show_new(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        text_field(ui, "Its title", "My Game", &mut self.title);
        let title = if self.title.trim().is_empty() { "My Game" } else { &self.title };
        let usual = std::env::home_dir().unwrap_or_default().join(id_from(title));
        text_field(ui, "Its folder", &usual.display().to_string(), &mut self.new_folder);
        if !context.button("Make it and open it", "It starts with one track, one car and rivals. This window closes") {
            return;
        }
        let folder = if self.new_folder.trim().is_empty() { usual } else { typed_path(&self.new_folder) };
        match new_game::create(&folder, title, self.shipped).map(|()| open_window(&folder)) {
            Ok(Ok(())) => context.requests.push(Request::AskToQuit),
            Ok(Err(error)) => {
                context.toasts.warn(format!("{} was made, but could not be opened: {error}", folder.display()))
            }
            Err(error) => context.toasts.warn(error),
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
