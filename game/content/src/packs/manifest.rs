//! The settings that a pack's files were made with, and what they become in another game.

use std::path::Path;

use hairpin_engine::tunable;
use hairpin_engine::tuning::{
    FileError, FileId, Format, Kind, Migration, Name, Tunable, decode_lossy, find_field, parse_json,
};
use hairpin_race::sim::ai::{Group, SkillCurves};
use hairpin_race::sim::props::{PROPS, Props};
use hairpin_race::sim::surfaces::{GRASS, KERB, SURFACES, Surfaces, TARMAC, WATER, surfaces_kind, usual_surfaces};
use hairpin_race::sim::track::{Layout, OwnSetting};
use hairpin_race::sim::vehicle::CLASSES;
use hairpin_race::sim::walls::{SOLID, WALLS, Walls, usual_walls, walls_kind};
use serde_json::Value;

use crate::project::{Classes, Project, SERIES, SettingsFile, TRACKS, VEHICLES, classes_kind, usual_classes};

tunable! {
    /// What a pack's files were made with. Each field is as the settings have it.
    pub(super) struct Manifest {
        /// The skill curves that its tracks were raced with, where they have none of their own.
        skill: SkillCurves,
        /// The built-in surfaces, and the others that its tracks name.
        surfaces: Surfaces = usual_surfaces() => surfaces_kind(),
        /// The same for the walls.
        walls: Walls = usual_walls() => walls_kind(),
        /// The same for the props.
        props: Props,
        /// The same for the classes of its vehicles and series.
        classes: Classes = usual_classes() => classes_kind(),
    }
}

/// Version 1 had only the skill curves.
pub(super) fn manifest_format() -> Format {
    Format { migrations: &[Migration { retired: &[], change: |_| {} }], ..Format::single::<Manifest>("pack") }
}

/// The members that a race on a track meets: those that it names, and those that any track may have.
fn met_on(layout: &Layout) -> Vec<(&'static str, Name)> {
    let unnamed = [TARMAC, GRASS, KERB, WATER].map(|surface| (SURFACES, surface)).into_iter().chain([(WALLS, SOLID)]);
    layout.members().into_iter().map(|member| (member.set, member.name)).chain(unnamed).collect()
}

impl Manifest {
    fn of(settings: &SettingsFile) -> Self {
        let SettingsFile { skill, surfaces, walls, props, classes, .. } = settings.clone();
        Self { skill, surfaces, walls, props, classes }
    }

    /// The manifest of some of a project's files.
    pub fn for_files<'a>(project: &Project, files: impl Iterator<Item = &'a FileId>) -> Self {
        let mut named = Vec::new();
        for FileId { folder, id } in files {
            match *folder {
                TRACKS => named.extend(project.track(id).iter().flat_map(|(_, track)| met_on(&track.layout))),
                VEHICLES => named.extend(project.vehicle(id).map(|(_, vehicle)| (CLASSES, vehicle.class))),
                SERIES => {
                    let classes = project.series(id).into_iter().flat_map(|(_, series)| [series.class, series.unlocks]);
                    named.extend(classes.map(|class| (CLASSES, class)));
                }
                _ => {}
            }
        }
        let mut manifest = Self::of(project.settings());
        manifest.surfaces.0.retain(|(name, _)| named.contains(&(SURFACES, *name)));
        manifest.walls.0.retain(|(name, _)| named.contains(&(WALLS, *name)));
        manifest.props.kinds.0.retain(|(name, _)| named.contains(&(PROPS, *name)));
        manifest.classes.0.retain(|(name, _)| named.contains(&(CLASSES, *name)));
        manifest
    }

    /// What a manifest does not say, and all that a pack without one could, is taken to be as it is `here`.
    pub fn read(file: Option<(&Path, &[u8])>, here: &SettingsFile) -> Result<Self, FileError> {
        let mut manifest = Self::of(here).to_value();
        if let Some((path, bytes)) = file {
            let stated = manifest_format().parse_bytes(path, bytes)?;
            let written = parse_json(&decode_lossy(bytes)).unwrap_or_default();
            let is_written = |key| written.as_object().and_then(|fields| find_field(fields, key)).is_some();
            for field in Self::kind().fields().iter().filter(|field| is_written(field.key)) {
                manifest[field.key] = stated[field.key].clone();
            }
        }
        Ok(Self::from_value(&manifest))
    }

    /// Adds the members that some settings lack. Returns the JSON pointer to each.
    pub fn add_members_to(&self, settings: &mut Value) -> Vec<String> {
        let (own, mut added) = (self.to_value(), Vec::new());
        for (_, pointer) in SettingsFile::SETS {
            let Some(Value::Object(table)) = settings.pointer_mut(pointer) else { continue };
            for (name, member) in own.pointer(pointer).and_then(Value::as_object).into_iter().flatten() {
                if !table.contains_key(name) {
                    table.insert(name.clone(), member.clone());
                    added.push(format!("{pointer}/{name}"));
                }
            }
        }
        added
    }

    /// Each number that a race on a track goes by, and that is otherwise `here`.
    fn other_numbers(&self, layout: &Layout, here: &SettingsFile) -> Vec<OwnSetting> {
        let pointer_of = |(set, name): (&str, Name)| match self.props.kinds.get(name) {
            None if set == PROPS => format!("/props/{name}_kg"),
            Some(_) if set == PROPS => format!("/props/kinds/{name}/"),
            _ => format!("/{set}/{name}/"),
        };
        let met: Vec<_> = met_on(layout).into_iter().map(pointer_of).collect();
        let (theirs, ours) = (self.to_value(), Self::of(here).to_value());
        let mut numbers = Vec::new();
        for (pointer, field) in Self::kind().leaves_of(&theirs) {
            let is_met =
                matches!(field.kind, Kind::Number { .. }) && met.iter().any(|member| pointer.starts_with(member));
            if let (Some(their), Some(our)) = (theirs.pointer(&pointer), ours.pointer(&pointer))
                && is_met
                && their != our
            {
                let value = their.as_f64().unwrap_or_default() as f32;
                numbers.push(OwnSetting { field: pointer[1..].replace('/', "."), value });
            }
        }
        numbers
    }

    /// Writes into a track whatever it was raced with that differs from the settings `here`, and says what that was.
    pub fn give_own_settings(&self, track: &mut Value, here: &SettingsFile) -> Vec<&'static str> {
        let before = Layout::from_value(track);
        let mut skill = before.skill.clone();
        for group in Group::ALL.iter().copied() {
            let theirs = self.skill.of(group);
            if theirs != here.skill.of(group) && skill.of(group).is_empty() {
                skill.of_mut(group).extend(theirs);
            }
        }
        track["skill"] = skill.to_value();

        let mut numbers = self.other_numbers(&before, here);
        numbers.retain(|number| before.own_settings.iter().all(|own| own.field != number.field));
        let sets = [SURFACES, WALLS, PROPS].into_iter();
        let differing = sets.filter(|set| numbers.iter().any(|number| number.field.starts_with(set)));
        track["own_settings"] = before.own_settings.iter().chain(&numbers).map(Tunable::to_value).collect();
        (skill != before.skill).then_some("skill curves").into_iter().chain(differing).collect()
    }
}
