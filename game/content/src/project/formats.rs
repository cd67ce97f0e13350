//! The kinds of file in a data folder.

use hairpin_engine::tuning::{FileId, Format, reference_table};

use super::modes::{Lesson, ModeRules, Series};
use super::{GameFile, SettingsFile};
use hairpin_race::sim::formats::SETTINGS_1;
pub use hairpin_race::sim::formats::{
    ITEMS, THEMES, TRACKS, VEHICLES, item_format, theme_format, track_format, vehicle_format,
};

pub const SERIES: &str = "series";
pub const LESSONS: &str = "lessons";
pub const CHEATS: &str = "cheats";

pub const RULES: &str = hairpin_engine::tuning::SCRIPT_FOLDER;
/// The folders of JSON files and scripts. A file may name only those in the folders before its own.
pub const DATA_FOLDERS: [&str; 8] = [ITEMS, RULES, THEMES, VEHICLES, TRACKS, SERIES, LESSONS, CHEATS];

pub fn settings_format() -> Format {
    Format { migrations: &[SETTINGS_1], ..Format::single::<SettingsFile>("settings") }
}

pub(crate) fn series_format() -> Format {
    Format::in_folder::<Series>("series", SERIES)
}

pub(crate) fn modes_format() -> Format {
    Format::single::<ModeRules>("modes")
}

fn lesson_format() -> Format {
    Format::in_folder::<Lesson>("lesson", LESSONS)
}

fn cheat_format() -> Format {
    Format::in_folder::<super::modes::cheat::Cheat>("cheat", CHEATS)
}

pub fn game_format() -> Format {
    Format::single::<GameFile>("game")
}

pub fn script_format() -> Format {
    Format::of_scripts("script", |text| hairpin_rules::Program::read(text).map(drop))
}

pub fn script_file(id: &str) -> FileId {
    FileId::new(RULES, id)
}

pub fn item_file(id: &str) -> FileId {
    FileId::new(ITEMS, id)
}

pub fn career_file() -> FileId {
    FileId::new("", "career")
}

pub fn game_file() -> FileId {
    FileId::new("", "game")
}

pub fn cheat_file(id: &str) -> FileId {
    FileId::new(CHEATS, id)
}

pub fn theme_file(id: &str) -> FileId {
    FileId::new(THEMES, id)
}

/// Those that are JSON.
pub fn formats() -> Vec<Format> {
    vec![
        settings_format(),
        vehicle_format(),
        track_format(),
        series_format(),
        modes_format(),
        lesson_format(),
        theme_format(),
        cheat_format(),
        game_format(),
        item_format(),
        Format::single::<super::modes::career::CareerFile>("career"),
    ]
}

pub fn lesson_file(id: &str) -> FileId {
    FileId::new(LESSONS, id)
}

pub fn modes_file() -> FileId {
    FileId::new("", "modes")
}

pub fn series_file(id: &str) -> FileId {
    FileId::new(SERIES, id)
}

pub fn settings_file() -> FileId {
    FileId::new("", "settings")
}

pub fn vehicle_file(id: &str) -> FileId {
    FileId::new(VEHICLES, id)
}

pub fn track_file(id: &str) -> FileId {
    FileId::new(TRACKS, id)
}

/// Each format's JSON Schema, with its path in a data folder.
pub fn schemas() -> impl Iterator<Item = (String, String)> {
    formats().into_iter().map(|format| (format!("schemas/{}.schema.json", format.name), format.json_schema()))
}

/// The manual's page of every parameter.
pub fn parameter_reference() -> String {
    let mut page =
        "# Parameters\n\nEvery field of every data file. `pitwall reference` prints this page from the declarations.\n"
            .to_owned();
    for format in formats() {
        let file = FileId::new(format.folder, if format.folder.is_empty() { format.name } else { "ID" });
        page += &format!("\n## {file}\n\n{}", reference_table(&format.kind));
    }
    page
}
