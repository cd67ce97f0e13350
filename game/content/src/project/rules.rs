//! A game's scripts and items, and adding them to a race's setup.

use std::collections::BTreeSet;
use std::sync::Arc;

use hairpin_engine::tuning::{FileError, Problem, Tunable, closest, same_name};
use hairpin_race::sim::extras::{Area, Extras, NamedItem, Pickup};
use hairpin_race::sim::items::{Item, MOST_ITEMS};
use hairpin_race::sim::track::Track;
use hairpin_race::sim::{Script, Setup};
use hairpin_rules::{Declaration, Program};

use super::{ITEMS, Lineup, Project, ProjectError, RULES, SOUNDS, Sounds, TRACKS, asset_path, load_clip};
use super::{item_file, script_file};

/// The track's own zones, and then those that the scripts need and it lacks.
fn zones(track: &Track, declarations: &[Declaration]) -> Vec<Area> {
    let mut zones: Vec<_> = track.all_zones().iter().map(|zone| Area::of(zone, track)).collect();
    for (name, count) in declarations.iter().flat_map(|declared| &declared.zones) {
        let mut own = zones.iter_mut().filter(|zone| same_name(&zone.name, name)).peekable();
        if own.peek().is_some() {
            // A player must see what the mode is about.
            own.for_each(|zone| zone.shown = true);
            continue;
        }
        let proposed = |distance_m| Area { name: name.clone(), distance_m, shown: true, ..Area::default() };
        zones.extend(track.straight_spots(*count).iter().map(|station| proposed(station.distance)));
    }
    zones.truncate(Extras::MOST_ZONES);
    zones
}

fn boxes(track: &Track, spacing_m: f32) -> Vec<Pickup> {
    if track.layout.item_boxes.is_empty() {
        let proposed = track.proposed_boxes(spacing_m).into_iter();
        proposed.map(|(station, lateral)| Pickup::item_box(station.point(lateral), track)).collect()
    } else {
        track.layout.item_boxes.iter().map(|spot| Pickup::item_box(spot.position(), track)).collect()
    }
}

/// Whether a script names a file in `sounds/`, and not one of the game's own effects.
pub fn is_sound_file(name: &str) -> bool {
    name.contains('.')
}

impl Project {
    pub fn script(&self, name: &str) -> Result<(&str, &Arc<Program>), ProjectError> {
        self.find(RULES, name).map(|id| (id, &self.scripts[id]))
    }

    pub fn item(&self, name: &str) -> Result<(&str, &Item), ProjectError> {
        self.find(ITEMS, name).map(|id| (id, &self.items[id]))
    }

    /// The name of the script that a track has, which may be empty.
    pub fn script_of_track(&self, id: &str) -> &str {
        self.files_named_by_track(id).map_or("", |named| named.script.trim())
    }

    /// The scripts that are modes, which is all that no track has for its own.
    pub fn scripted_modes(&self) -> Vec<&str> {
        let of_tracks = self.ids(TRACKS).into_iter().map(|id| self.script_of_track(id)).filter(|name| !name.is_empty());
        let of_tracks: BTreeSet<_> = of_tracks.filter_map(|name| self.find(RULES, name).ok()).collect();
        self.ids(RULES).into_iter().filter(|id| !of_tracks.contains(id)).collect()
    }

    /// A script as a race takes it. One that has gone is as `running` has it.
    fn script_for(&self, name: &str, running: Option<&Setup>) -> Result<(Script, Arc<Program>), ProjectError> {
        let found = self.script(name).map(|(id, program)| {
            let script = Script { path: self.store.path(&script_file(id)), source: Arc::clone(program.source()) };
            (script, Arc::clone(program))
        });
        found.or_else(|error| {
            let path = self.store.path(&script_file(name));
            let kept = running.and_then(|setup| setup.scripts.iter().find(|script| script.path == path));
            kept.and_then(|script| Some((script.clone(), Program::read(&script.source).ok()?.into()))).ok_or(error)
        })
    }

    /// Gives a setup its scripts, with the laps, zones and boxes that they ask for. Returns why any cannot be had.
    pub(super) fn add_rules(
        &self,
        lineup: &Lineup,
        setup: &mut Setup,
        running: Option<&Setup>,
    ) -> Option<ProjectError> {
        let (mut declarations, mut missing) = (Vec::new(), None);
        let mut has_boxes = lineup.items.unwrap_or(self.settings().race.items);
        let of_track = setup.track.layout.script.trim().to_owned();
        let of_mode = lineup.script.as_deref().map(str::trim).unwrap_or_default();
        let of_track = if same_name(&of_track, of_mode) { "" } else { &of_track };
        for (name, is_mode) in [(of_track, false), (of_mode, true)].into_iter().filter(|(name, _)| !name.is_empty()) {
            let Ok((script, program)) = self.script_for(name, running).map_err(|error| missing = Some(error)) else {
                continue;
            };
            let declared = program.declaration_for(setup.roster.len());
            // A track's script runs in every mode, so it has no say in these.
            if is_mode {
                setup.laps = setup.track.laps(declared.laps.unwrap_or(setup.laps));
                has_boxes = declared.has_boxes.unwrap_or(has_boxes);
            }
            setup.scripts.push(script);
            declarations.push(declared);
        }
        let mut extras = Extras { zones: zones(&setup.track, &declarations), ..Extras::default() };
        if has_boxes || !setup.scripts.is_empty() {
            let named = |(id, item): (&String, &Item)| NamedItem { id: id.clone(), item: item.clone() };
            extras.items = self.items.iter().take(MOST_ITEMS).map(named).collect();
            extras.item_rules = self.modes().items.clone();
        }
        // A race that lacks one of its items would pass for the real thing.
        let mut broken = self.store.errors_in(ITEMS).filter(|(file, _)| !self.items.contains_key(&file.id));
        if let Some((file, cause)) = broken.next().filter(|_| has_boxes) {
            missing = missing.or(Some(ProjectError::Broken { name: file.id.clone(), cause: cause.clone() }));
        }
        if has_boxes && extras.items.is_empty() {
            missing = missing.or(Some(ProjectError::NoItems(self.store.root().join(ITEMS))));
        } else if has_boxes {
            extras.pickups = boxes(&setup.track, extras.item_rules.row_spacing_m);
        }
        setup.extras = extras.into();
        missing
    }

    fn sound_fault(&self, name: &str) -> Option<String> {
        let effects = || Sounds::kind().fields().iter().map(|field| field.key);
        if is_sound_file(name) {
            let path = asset_path(self.store.root(), SOUNDS, name).map_err(|cause| cause.to_string());
            return path.and_then(|path| load_clip(&path).map_err(|error| error.to_string())).err();
        }
        let hint = closest(name, effects()).map_or(String::new(), |meant| format!("; did you mean {meant:?}?"));
        effects().all(|key| key != name).then(|| format!("the game has no sound {name:?}{hint}"))
    }

    /// The sounds and the items that scripts name and the game lacks, and the items that no race could have.
    pub(super) fn rule_errors(&self) -> Vec<FileError> {
        let mut errors = Vec::new();
        for (id, program) in &self.scripts {
            let of_sounds = program.sounds().into_iter().map(|(name, line)| (self.sound_fault(&name), line));
            let lacking = |name: &str| self.item(name).err().map(|error| error.to_string());
            let of_items = program.items().into_iter().map(|(name, line)| (lacking(&name), line));
            for (cause, line) in of_sounds.chain(of_items) {
                let problem = cause.map(|cause| Problem { line: Some(line), field: String::new(), cause });
                errors.extend(problem.map(|problem| FileError::with(&self.store.path(&script_file(id)), problem)));
            }
        }
        for (id, _) in self.items.iter().filter(|(_, item)| item.effects.each().count() == 0) {
            let is_named = |program: &Arc<Program>| program.source().contains(&format!("{id:?}"));
            if !self.scripts.values().any(is_named) {
                errors.push(FileError::new(
                    &self.store.path(&item_file(id)),
                    "does nothing; give one of its effects a time_s",
                ));
            }
        }
        let too_many = |id: &String| {
            FileError::new(&self.store.path(&item_file(id)), format!("is past the limit of {MOST_ITEMS} items"))
        };
        errors.extend(self.items.keys().skip(MOST_ITEMS).map(too_many));
        errors
    }
}
