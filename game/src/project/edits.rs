//! Edits that touch more than one value, each as part of one undo step.

use hairpin_engine::tuning::{FileId, Tunable, same_name};

use super::{Project, TRACKS, VEHICLES, settings_file};
use crate::sim::Settings;

impl Project {
    /// Changes the typed value of a file.
    pub fn edit<T: Tunable>(&mut self, label: &str, file: &FileId, change: impl FnOnce(&mut T)) {
        let mut value = self.store.get(file).map(|value| T::from_value(value)).unwrap_or_default();
        change(&mut value);
        self.store.set(label, file, &value.to_value());
    }

    pub fn edit_settings(&mut self, label: &str, change: impl FnOnce(&mut Settings)) {
        self.edit(label, &settings_file(), change);
    }

    /// `wanted`, or that with the first number that makes it a free name.
    pub fn free_name(&self, folder: &'static str, wanted: &str) -> String {
        let stem: String = wanted.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().chars().take(50).collect();
        let stem = if hairpin_engine::tuning::check_id(&stem).is_ok() { stem } else { "new".into() };
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        names.find(|name| self.store.check_new(&FileId::new(folder, name)).is_ok()).unwrap_or_default()
    }

    /// Who or what in the settings uses a vehicle or a track.
    pub fn users(&self, file: &FileId) -> Vec<String> {
        let settings = self.settings();
        let is_it = |folder: &str, name: &str| file.folder == folder && same_name(name, &file.id);
        let race = is_it(TRACKS, &settings.race.track).then(|| "the race".to_owned());
        let players = settings.players.iter().enumerate().filter(|(_, player)| is_it(VEHICLES, &player.vehicle));
        let rivals = settings.ai.iter().enumerate().filter(|(_, rival)| is_it(VEHICLES, &rival.vehicle));
        let names = rivals
            .map(|(index, rival)| if rival.name.is_empty() { format!("AI {}", index + 1) } else { rival.name.clone() });
        race.into_iter().chain(players.map(|(seat, _)| format!("Player {}", seat + 1))).chain(names).collect()
    }

    /// Renames a vehicle or a track, and whatever refers to it.
    pub fn rename(&mut self, file: &FileId, name: &str) -> Result<(), String> {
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
        if self.users(file).is_empty() {
            return;
        }
        self.edit_settings(label, |settings| {
            let vehicles = settings
                .players
                .iter_mut()
                .map(|p| &mut p.vehicle)
                .chain(settings.ai.iter_mut().map(|r| &mut r.vehicle));
            let names: Vec<_> = if file.folder == TRACKS { vec![&mut settings.race.track] } else { vehicles.collect() };
            names.into_iter().filter(|name| same_name(name, &file.id)).for_each(|name| *name = successor.into());
        });
    }
}
