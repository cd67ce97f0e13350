//! The fields of one data file that name another.

use hairpin_engine::tuning::{Field, FileId, Kind, same_name};
use serde_json::Value;

use super::{
    LESSONS, Project, RULES, SERIES, THEMES, career_file, lesson_file, modes_file, series_file, settings_file,
    track_file,
};

/// What kind of thing a field names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    /// A JSON file, by its id.
    Data,
    Asset,
}

/// One field that names another file.
pub(crate) struct Reference {
    pub target: Target,
    pub from: FileId,
    /// The field, as a JSON pointer.
    pub pointer: String,
    pub folder: &'static str,
    pub name: String,
}

/// A JSON pointer as messages write it, such as `ai[2].vehicle`.
pub(super) fn field_at(pointer: &str) -> String {
    let step = |step: &str| if step.parse::<usize>().is_ok() { format!("[{step}]") } else { format!(".{step}") };
    pointer.split('/').skip(1).map(step).collect::<String>().trim_start_matches('.').into()
}

fn gather(from: &FileId, pointer: &str, kind: &Kind, value: &Value, found: &mut Vec<Reference>) {
    let mut add = |target, folder, name: &String| {
        found.push(Reference { target, from: from.clone(), pointer: pointer.into(), folder, name: name.clone() });
    };
    match (kind, value) {
        (Kind::Reference(folder), Value::String(name)) => add(Target::Data, folder, name),
        (Kind::File(folder), Value::String(name)) => add(Target::Asset, folder, name),
        (Kind::List { item, .. }, Value::Array(rows)) => {
            for (index, row) in rows.iter().enumerate() {
                gather(from, &format!("{pointer}/{index}"), item, row, found);
            }
        }
        _ => {
            // A reference that is empty by default may be left so.
            let is_unset =
                |(key, field): &(&str, &Field)| field.default == "" && value[key].as_str().map(str::trim) == Some("");
            for (key, field) in kind.parts(value).into_iter().filter(|part| !is_unset(part)) {
                gather(from, &format!("{pointer}/{key}"), &field.kind, &value[key], found);
            }
        }
    }
}

/// Every field of one file that names another.
pub(crate) fn named_in(from: &FileId, kind: &Kind, value: &Value) -> Vec<Reference> {
    let mut found = Vec::new();
    gather(from, "", kind, value, &mut found);
    found
}

impl Project {
    /// Every field that names a JSON file.
    pub(crate) fn references(&self) -> Vec<Reference> {
        let mut found = Vec::new();
        let mut files = vec![settings_file(), modes_file(), career_file()];
        files.extend(self.ids(SERIES).into_iter().map(series_file));
        files.extend(self.ids(LESSONS).into_iter().map(lesson_file));
        for file in files {
            if let Some(value) = self.store.get(&file) {
                gather(&file, "", &self.store.format(&file).kind, value, &mut found);
            }
        }
        found.retain(|reference| reference.target == Target::Data);
        // A track may be large, and has only these two, which may be empty.
        for (id, named) in self.tracks.keys().filter_map(|id| Some((id, self.files_named_by_track(id)?))) {
            for (key, folder, name) in [("theme_file", THEMES, &named.theme), ("script", RULES, &named.script)] {
                if !name.trim().is_empty() {
                    let (from, pointer, name) = (track_file(id), format!("/{key}"), name.into());
                    found.push(Reference { target: Target::Data, from, pointer, folder, name });
                }
            }
        }
        found
    }

    pub(super) fn references_to(&self, file: &FileId) -> Vec<Reference> {
        self.references().into_iter().filter(|to| to.folder == file.folder && same_name(&to.name, &file.id)).collect()
    }
}
