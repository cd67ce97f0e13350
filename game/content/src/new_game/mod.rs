//! A small game to start from: one track, one car, rivals and a theme.

use std::path::Path;

use hairpin_engine::tuning::{FileError, FileId, Format, Tunable, write_atomically};
use serde_json::Value;

use crate::install::Shipped;
use crate::project::{
    GameFile, ITEMS, Player, RULES, SettingsFile, Venue, game_file, game_format, id_from, schemas, settings_file,
    settings_format, theme_file, theme_format, track_file, track_format, vehicle_file, vehicle_format,
};
use crate::words::LANGUAGES;

const TRACK: &str = "first-track";
const CAR: &str = "first-car";
const THEME: &str = "first-theme";
/// The names and descriptions below, in the other languages that are shipped.
const TRANSLATIONS: [(&str, &str); 3] =
    [("de", include_str!("de.ftl")), ("es", include_str!("es.ftl")), ("zh-CN", include_str!("zh-CN.ftl"))];
const MOST_TITLE_LETTERS: usize = 100;

/// Each file's path in the data folder, and its text.
type Files = Vec<(String, String)>;

/// One of the shipped files, with some fields changed.
fn copied(shipped: &Shipped, format: &Format, id: &str, changes: &[(&str, &str)]) -> Result<String, FileError> {
    let name = FileId::new(format.folder, id).to_string();
    let file =
        shipped.get_file(&name).ok_or_else(|| FileError::new(name.as_ref(), "is not among the shipped files"))?;
    let mut value: Value = format.parse_bytes(file.path(), file.contents())?;
    for (key, text) in changes {
        value[key] = (*text).into();
    }
    Ok(format.print(&value))
}

fn as_it_is(file: &include_dir::File) -> Option<(String, String)> {
    Some((file.path().to_str()?.into(), file.contents_utf8()?.into()))
}

fn starting_files(title: &str, shipped: &Shipped) -> Result<Files, FileError> {
    let game = GameFile { title: title.into(), id: id_from(title), game_version: "0.1".into(), ..GameFile::default() };
    let settings = SettingsFile {
        race: Venue { track: TRACK.into(), ..Venue::default() },
        players: vec![Player { vehicle: CAR.into() }],
        ..SettingsFile::default()
    };
    let of_track =
        [("theme_file", THEME), ("description", "A circuit by the sea, along the quay and through the old town.")];
    let of_car = [("description", "All-wheel drive, and easy to get on with.")];
    let data = [
        (game_file(), game_format().print(&game.to_value())),
        (settings_file(), settings_format().print(&settings.to_value())),
        (track_file(TRACK), copied(shipped, &track_format(), "seawall", &of_track)?),
        (vehicle_file(CAR), copied(shipped, &vehicle_format(), "kestrel", &of_car)?),
        (theme_file(THEME), copied(shipped, &theme_format(), "riviera", &[])?),
    ];
    let mut files: Files = data.into_iter().map(|(file, text)| (file.to_string(), text)).chain(schemas()).collect();
    for language in TRANSLATIONS.map(|(language, _)| language).into_iter().chain(["en"]) {
        let names = ["interface", "party"].map(|name| format!("{LANGUAGES}/{language}/{name}.ftl"));
        files.extend(names.iter().filter_map(|name| shipped.get_file(name)).filter_map(as_it_is));
    }
    // They work on any track, and are there to be changed.
    let party =
        [RULES, ITEMS].into_iter().filter_map(|folder| shipped.get_dir(folder)).flat_map(|folder| folder.files());
    files.extend(party.filter_map(as_it_is));
    files.extend(TRANSLATIONS.map(|(language, text)| (format!("{LANGUAGES}/{language}/content.ftl"), text.into())));
    Ok(files)
}

/// Makes a game in a folder that is new or empty. Hidden files, such as version control's, may be there.
pub fn create(folder: &Path, title: &str, shipped: &Shipped) -> Result<(), FileError> {
    let refuse = |cause: &str| Err(FileError::new(folder, format!("was not made into a game: {cause}")));
    let title = title.trim();
    let mut present = folder.read_dir().into_iter().flatten().flatten();
    if title.is_empty() || title.chars().count() > MOST_TITLE_LETTERS || title.contains(char::is_control) {
        return refuse(&format!("its title must be one line of 1 to {MOST_TITLE_LETTERS} characters"));
    } else if id_from(title) == GameFile::default().plain_id() {
        return refuse("that title is taken, and the two games would share their records");
    } else if folder.is_file() || present.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return refuse("there is something in it already; name a new or an empty folder");
    }
    for (name, text) in starting_files(title, shipped)? {
        let path = folder.join(name);
        write_atomically(&path, text.as_bytes())
            .map_err(|cause| FileError::new(&path, format!("was not written: {cause}")))?;
    }
    Ok(())
}
