//! Finding a track by any of its names, and editing one quickly however large it is.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};

use hairpin_engine::tuning::{FileError, FileId, Tunable, macro_to_value as to_value};
use serde::Deserialize;
use serde_json::Value;

use super::{BuiltTrack, Project, ProjectError, TRACKS, models_beside, track_file, track_format};
use hairpin_race::sim::track::{Layout, REVERSED, Track};

/// The other data files that a track names. Each may be empty.
#[derive(Default)]
pub(super) struct NamedFiles {
    pub theme: String,
    pub script: String,
}

#[derive(Default)]
pub(super) struct TrackEntry {
    /// These are known without keeping the whole track in memory.
    named: OnceLock<NamedFiles>,
    /// It is worked out when it is first wanted.
    pub built: OnceLock<BuiltTrack>,
    /// The store's value that it stands for.
    source: Weak<Value>,
}

impl TrackEntry {
    fn stands_for(&self, value: &Arc<Value>) -> bool {
        std::ptr::eq(self.source.as_ptr(), Arc::as_ptr(value))
    }

    pub fn track(&self) -> Option<&Arc<Track>> {
        self.built.get()?.as_ref().ok()
    }

    /// The entry for a value, which keeps `old`'s road if that is still right.
    pub fn following(old: Option<Self>, value: &Arc<Value>, is_unsaved: bool) -> Self {
        // Saving reports a change too, and the road need not be built again for that.
        let is_right = |old: &Self| {
            old.stands_for(value) || !is_unsaved && old.track().is_some_and(|track| track.layout.to_value() == **value)
        };
        let built = old.filter(is_right).map(|old| old.built).unwrap_or_default();
        Self { built, source: Arc::downgrade(value), ..Self::default() }
    }
}

/// The rows of a list that have changed, or all of it if its length has.
fn changed_rows<T: Tunable + PartialEq>(list: &str, old: &[T], new: &[T]) -> Vec<(String, Value)> {
    if old.len() != new.len() {
        return vec![(format!("/{list}"), to_value(&new))];
    }
    let rows = (0..new.len()).filter(|row| new[*row] != old[*row]);
    rows.map(|row| (format!("/{list}/{row}"), new[row].to_value())).collect()
}

fn read_rows<T: Tunable>(list: &mut Vec<T>, row: Option<&str>, part: &Value) -> Option<()> {
    match row {
        Some(row) => list[row.parse::<usize>().ok()?] = T::deserialize(part).ok()?,
        None => *list = Vec::deserialize(part).ok()?,
    }
    Some(())
}

/// Defines the two halves of an edit, for the fields that are replaced whole. Points and scenery go row by row.
macro_rules! by_field {
    ($($field:ident),+) => {
        fn changed_parts(old: &Layout, new: &Layout) -> Vec<(String, Value)> {
            let Layout { $($field,)+ points, scenery } = new;
            let mut parts = changed_rows("points", &old.points, points);
            parts.extend(changed_rows("scenery", &old.scenery, scenery));
            $(if old.$field != *$field {
                parts.push((concat!("/", stringify!($field)).into(), to_value($field)));
            })+
            parts
        }

        /// Takes one part as the store has it, which is brought into range.
        fn read_back(layout: &mut Layout, pointer: &str, part: &Value) -> Option<()> {
            let mut steps = pointer.split('/').skip(1);
            match steps.next()? {
                $(stringify!($field) => layout.$field = Deserialize::deserialize(part).ok()?,)+
                "points" => read_rows(&mut layout.points, steps.next(), part)?,
                _ => read_rows(&mut layout.scenery, steps.next(), part)?,
            }
            Some(())
        }
    };
}

by_field!(
    description,
    theme,
    theme_file,
    conditions,
    stage,
    grid,
    road,
    routes,
    waypoints,
    props,
    hazards,
    strips,
    gates,
    movers,
    barriers,
    item_boxes,
    zones,
    script,
    skill,
    own_settings,
    land,
    clearings
);

impl Project {
    /// A listed track may turn out to be broken. One that broke after it was read keeps its last good value.
    pub(super) fn is_usable_track(&self, id: &str) -> bool {
        let file = track_file(id);
        (self.store.error(&file).is_none() && self.store.is_deferred(&file)) || self.store.get(&file).is_some()
    }

    pub(super) fn files_named_by_track(&self, id: &str) -> Option<&NamedFiles> {
        let read = || {
            let track = self.store.glance(&track_file(id)).unwrap_or_default();
            let [theme, script] = ["theme_file", "script"].map(|key| track[key].as_str().unwrap_or_default().into());
            NamedFiles { theme, script }
        };
        Some(self.tracks.get(id)?.named.get_or_init(read))
    }
    /// Gives a track a new layout, as part of the open undo step, or says why not.
    pub fn edit_track(&mut self, label: &str, id: &str, mut layout: Layout) -> Result<(), ProjectError> {
        Track::check(&layout)?;
        let file = track_file(id);
        self.refresh_file(&file);
        let before = Arc::clone(self.track(id)?.1);
        if before.layout.road.is_set() && (layout.points != before.layout.points || !layout.routes.is_empty()) {
            return Err(ProjectError::RoadIsModel);
        }
        let parts = changed_parts(&before.layout, &layout);
        if parts.is_empty() {
            return Ok(());
        }
        let is_set = self.store.set_parts(label, &file, &parts);
        if !is_set {
            return Err(ProjectError::TrackIsFull);
        }
        let value = self.store.get(&file).ok_or(ProjectError::TrackIsFull)?;
        if parts.iter().try_for_each(|(pointer, _)| read_back(&mut layout, pointer, value.pointer(pointer)?)).is_some()
        {
            let built = if layout.road == before.layout.road {
                self.shapes_for(&layout, None)
                    .and_then(|shapes| Ok(self.themed(before.edited(layout)?).with_shapes(shapes)))
            } else {
                self.build_track(layout, None)
            };
            let built = built.map(Arc::new).into();
            self.tracks.insert(id.into(), TrackEntry { built, source: Arc::downgrade(value), ..TrackEntry::default() });
        }
        Ok(())
    }

    /// The track's own name, if `name` is that of a track in reverse.
    pub fn forward_name<'a>(&self, name: &'a str) -> Option<&'a str> {
        if self.find(TRACKS, name).is_err() { name.strip_suffix(REVERSED) } else { None }
    }

    /// The name of a track in reverse.
    pub fn reversed_name(&self, name: &str) -> String {
        self.forward_name(name).unwrap_or(name).to_owned() + REVERSED
    }

    /// A track by its id, or by its path. With `-reversed` after either, it is raced the other way.
    pub fn track_by_name_or_path(&self, name: &str) -> Result<(String, Arc<Track>), ProjectError> {
        if let Some(forward) = self.forward_name(name)
            && !Path::new(name).is_file()
        {
            return self.reversed_track(forward);
        }
        let path = Path::new(name);
        let is_path = name.contains(['/', '\\'])
            || (self.find(TRACKS, name).is_err() && name.ends_with(".json"))
            || (path.is_file() && name.ends_with(".json"));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_ours = path
            .canonicalize()
            .is_ok_and(|path| self.store.path(&track_file(&stem)).canonicalize().is_ok_and(|ours| ours == path));
        if is_path && !is_ours {
            return Ok((stem.into(), self.outside_track(path)?));
        }
        self.track(if is_path { &stem } else { name }).map(|(id, track)| (id.into(), Arc::clone(track)))
    }

    /// The data folder's file for a track's id or path, in either direction. `None` if it is not one of the folder's.
    pub fn file_of_track(&self, name: &str) -> Option<FileId> {
        let (id, track) = self.track_by_name_or_path(self.forward_name(name).unwrap_or(name)).ok()?;
        self.track(&id).is_ok_and(|(_, own)| Arc::ptr_eq(own, &track)).then(|| track_file(&id))
    }

    /// Where the track of this id or path is stored.
    pub fn path_of_track(&self, name: &str) -> PathBuf {
        let outside = || self.forward_name(name).filter(|_| !Path::new(name).is_file()).unwrap_or(name).into();
        self.file_of_track(name).map_or_else(outside, |file| self.store.path(&file))
    }

    pub fn reversed_track(&self, name: &str) -> Result<(String, Arc<Track>), ProjectError> {
        let (id, track) = self.track_by_name_or_path(self.forward_name(name).unwrap_or(name))?;
        let reversed = track.reversed().map_err(|cause| ProjectError::OneWay { id: id.clone(), cause })?;
        Ok((id + REVERSED, reversed))
    }

    /// A track from outside the folder, read again only when it has changed.
    fn outside_track(&self, path: &Path) -> super::OutsideTrack {
        let stamp = (path.to_owned(), path.metadata().and_then(|file| file.modified()).ok());
        let mut last = self.outside.borrow_mut();
        last.take_if(|(seen, _)| *seen != stamp);
        let load = || {
            let layout = Layout::from_value(&track_format().load(path)?);
            let track = self.build_track(layout, Some(&models_beside(path)));
            track.map(Arc::new).map_err(|cause| FileError::new(path, cause))
        };
        last.get_or_insert_with(|| (stamp, load())).1.clone()
    }
}
