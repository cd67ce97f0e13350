//! A dialog that picks a file to open. Wayland has no dropping of files, and a system's dialog cannot take a pad.

use std::path::{Path, PathBuf};

use hairpin_engine::ui::{DANGER, Listed, plain_label, want_glyphs};
use imgui::Ui;

use super::file_bar::{dialog, is_cancelled};

const TITLE: &str = "Open a replay, a ghost, a circuit or a pack";
const EXTENSIONS: [&str; 17] = [
    "replay", "ghost", "zip", "csv", "tsv", "txt", "geojson", "json", "gpx", "kml", "kmz", "glb", "gltf", "png", "jpg",
    "jpeg", "svg",
];

#[derive(Default)]
pub struct FilePicker {
    pub is_open: bool,
    /// A pad cannot type, so the path does not take the keys at first.
    has_pad: bool,
    folder: PathBuf,
    /// Folders first.
    entries: Vec<(PathBuf, bool)>,
    typed: String,
    error: String,
}

impl FilePicker {
    pub fn open(&mut self, with_pad: bool) {
        self.is_open = true;
        self.has_pad = with_pad;
        let folder = if self.folder.is_dir() { self.folder.clone() } else { std::env::home_dir().unwrap_or_default() };
        self.go_to(&folder);
    }

    fn go_to(&mut self, folder: &Path) {
        let listing = match folder.read_dir() {
            Ok(listing) => listing,
            Err(error) => {
                self.error = format!("{}: {error}", folder.display());
                return;
            }
        };
        self.entries.clear();
        for entry in listing.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.path();
            let is_folder = path.is_dir();
            let extension = path.extension().unwrap_or_default();
            if is_folder || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
                self.entries.push((path, is_folder));
            }
        }
        self.entries.sort_by_cached_key(|(path, is_folder)| (!is_folder, path.to_string_lossy().to_lowercase()));
        self.folder = folder.into();
        self.typed = folder.display().to_string();
        self.error.clear();
    }

    /// Returns the file that was just picked.
    pub fn show(&mut self, ui: &Ui) -> Option<PathBuf> {
        if self.is_open {
            ui.open_popup(TITLE);
        }
        let mut file = None;
        dialog(ui, TITLE, || {
            match self.show_choices(ui) {
                Some(path) if path.is_file() => file = Some(path),
                Some(path) => self.go_to(&path),
                None => {}
            }
            ui.text_colored(DANGER, &self.error);
            if is_cancelled(ui) || file.is_some() {
                self.is_open = false;
                ui.close_current_popup();
            }
        });
        file
    }

    fn show_choices(&mut self, ui: &Ui) -> Option<PathBuf> {
        let unit = ui.current_font_size();
        let mut picked = None;
        want_glyphs(&self.typed);
        if ui.is_window_appearing() && !self.has_pad {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(unit * 30.0);
        if ui.input_text("##path", &mut self.typed).auto_select_all(true).enter_returns_true(true).build() {
            picked = Some(self.folder.join(self.typed.trim().trim_matches('"')));
        }
        let list = ui.child_window("files").size([unit * 30.0, unit * 18.0]).border(true);
        list.build(|| {
            if let Some(parent) = self.folder.parent()
                && ui.listed_selectable("../")
            {
                picked = Some(parent.into());
            }
            for (index, (path, is_folder)) in self.entries.iter().enumerate() {
                let _id = ui.push_id_usize(index);
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.listed_selectable(plain_label(&format!("{name}{}", if *is_folder { "/" } else { "" }))) {
                    picked = Some(path.clone());
                }
            }
        });
        picked
    }
}
