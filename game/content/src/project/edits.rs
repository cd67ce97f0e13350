//! Edits that touch more than one value, each as part of one undo step.

use hairpin_engine::tuning::{FileId, Tunable, same_name, script_value};
use serde_json::Value;

use super::SettingsFile;
use super::references::{Reference, named_in};
use super::{Project, settings_file};

impl Project {
    /// Changes the typed value of a file.
    pub fn edit<T: Tunable>(&mut self, label: &str, file: &FileId, change: impl FnOnce(&mut T)) {
        let mut value = self.store.get(file).map(|value| T::from_value(value)).unwrap_or_default();
        change(&mut value);
        self.store.set(label, file, &value.to_value());
    }

    pub fn edit_settings(&mut self, label: &str, change: impl FnOnce(&mut SettingsFile)) {
        self.edit(label, &settings_file(), change);
    }

    /// Makes a file from the defaults. Where those name something that this game lacks, it names the game's first.
    pub fn create(&mut self, file: &FileId) {
        let label = format!("create {}", file.id);
        let is_script = file.folder == super::RULES;
        let first = if is_script { script_value(include_str!("new_script.rhai")) } else { serde_json::json!({}) };
        self.store.set(&label, file, &first);
        let Some(mut value) = self.store.get(file).map(|value| Value::clone(value)) else { return };
        for named in named_in(file, &self.store.format(file).kind, &value) {
            if let (Err(_), Some(first)) = (self.find(named.folder, &named.name), self.ids(named.folder).first())
                && let Some(field) = value.pointer_mut(&named.pointer)
            {
                *field = (*first).into();
            }
        }
        self.store.set(&label, file, &value);
    }

    /// `wanted`, or that with the first number that makes it a free name.
    pub fn free_name(&self, folder: &'static str, wanted: &str) -> String {
        let stem: String = wanted.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().chars().take(50).collect();
        let stem = if hairpin_engine::tuning::check_id(&stem).is_ok() { stem } else { "new".into() };
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        names.find(|name| self.store.check_new(&FileId::new(folder, name)).is_ok()).unwrap_or_default()
    }

    /// Who or what uses a vehicle or a track.
    pub fn users(&self, file: &FileId) -> Vec<String> {
        let user = |reference: Reference| {
            let mut steps = reference.pointer.split('/').skip(1);
            match (steps.next(), steps.next().and_then(|row| row.parse::<usize>().ok())) {
                _ if reference.from != settings_file() => reference.from.to_string(),
                (Some("players"), Some(seat)) => format!("Player {}", seat + 1),
                (Some("ai"), Some(row)) => match self.settings().ai.get(row).filter(|rival| !rival.name.is_empty()) {
                    Some(rival) => rival.name.clone(),
                    None => format!("AI {}", row + 1),
                },
                _ => "the race".into(),
            }
        };
        let mut users: Vec<_> = self.references_to(file).into_iter().map(user).collect();
        users.dedup();
        users
    }

    /// Renames a vehicle or a track, and whatever refers to it.
    pub fn rename(&mut self, file: &FileId, name: &str) -> Result<(), hairpin_engine::tuning::NameError> {
        let renamed = FileId::new(file.folder, name);
        if name == file.id {
            return Ok(());
        }
        // A change of case alone clashes with nothing but the file itself.
        if same_name(name, &file.id) {
            hairpin_engine::tuning::check_id(name)
        } else {
            self.store.check_new(&renamed)
        }?;
        let label = format!("rename {} to {name}", file.id);
        self.store.copy(&label, file, &renamed);
        self.replace(&label, file, name);
        Ok(())
    }

    /// Deletes a vehicle or a track, and gives whatever used it another.
    pub fn replace(&mut self, label: &str, file: &FileId, successor: &str) {
        self.store.delete(label, file);
        for Reference { from, pointer, .. } in self.references_to(file) {
            let Some(mut value) = self.store.get(&from).map(|value| Value::clone(value)) else { continue };
            if let Some(name) = value.pointer_mut(&pointer) {
                *name = successor.into();
            }
            self.store.set(label, &from, &value);
        }
    }
}
