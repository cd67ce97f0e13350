//! Which of a pack's files are written, and under what names.
//!
//! A file that arrives must come with the very files that it was made with. Where one of those has the name of a
//! different one that stays, it arrives under another name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{
    FileError, FileId, check_id, decode_lossy, extension_in, inner_path, same_name, write_atomically,
};

use super::rehearsal::new_faults;
use super::unpack::inside;
use super::{Effect, Files, Pack, PackedFile};
use crate::project::{ASSET_FOLDERS, AssetFolder, DATA_FOLDERS, MODELS, Project, SERIES, Target, VEHICLES, named_in};

/// What to do where the pack and the data folder have different files of one name.
#[derive(Clone, Copy, PartialEq)]
pub enum Clashes {
    KeepMine,
    Replace,
}

/// What unpacking would do.
pub struct Unpacking {
    root: PathBuf,
    writes: Files,
    /// The name in the pack, and the name that it gets here.
    pub renamed: BTreeMap<String, String>,
    /// What the check would then find, and does not now.
    pub faults: Vec<FileError>,
}

/// One of the pack's files that another needs.
struct Need {
    file: usize,
    /// The field that names it, as a JSON pointer, if a field does.
    pointer: Option<String>,
}

fn model_name(name: &str) -> Option<&str> {
    let inner = name.strip_prefix(MODELS)?.strip_prefix('/')?;
    AssetFolder::called(MODELS)?.can_name(inner).then_some(inner)
}

struct Planner<'a> {
    pack: &'a Pack,
    project: &'a Project,
    clashes: Clashes,
    /// For each of the pack's files.
    needs: Vec<Vec<Need>>,
    /// The buffers and textures of those of our models that the pack would not replace.
    parts_in_use: Vec<String>,
}

impl<'a> Planner<'a> {
    fn new(pack: &'a Pack, project: &'a Project, clashes: Clashes) -> Self {
        let mut planner = Self { pack, project, clashes, needs: Vec::new(), parts_in_use: Vec::new() };
        planner.needs = pack.files.iter().map(|file| planner.needs_of(file)).collect();
        for name in project.asset_names(MODELS) {
            if planner.find(&format!("{MODELS}/{name}")).is_none()
                && let Ok(model) = project.model_file(&name)
            {
                planner.parts_in_use.extend(model.paths().iter().map(|path| project.entry_name(path)));
            }
        }
        planner
    }

    fn find(&self, name: &str) -> Option<usize> {
        let files = &self.pack.files;
        let exact = files.iter().position(|file| file.name == name);
        exact.or_else(|| files.iter().position(|file| same_name(&file.name, name)))
    }

    fn needs_of(&self, file: &PackedFile) -> Vec<Need> {
        let unnamed = |file| Need { file, pointer: None };
        if let Some(model) = model_name(&file.name).and_then(|name| self.project.model_file(name).ok()) {
            let parts = model.parts(&file.bytes).into_iter().map(|part| format!("{MODELS}/{part}"));
            let parts = parts.filter(|part| model_name(part).is_none());
            return parts.filter_map(|part| self.find(&part)).map(unnamed).collect();
        }
        let Some((id, value)) = &file.data else { return Vec::new() };
        let mut needs = Vec::new();
        let mut all_named = named_in(id, &self.project.store.format(id).kind, value);
        if !file.members.is_empty() {
            all_named
                .retain(|named| file.members.iter().any(|member| named.pointer.starts_with(&format!("{member}/"))));
        }
        for named in all_named {
            let name = match named.target {
                Target::Data => {
                    FileId::new(named.folder, named.name.trim_end_matches(extension_in(named.folder))).to_string()
                }
                Target::Asset => format!("{}/{}", named.folder, inner_path("", &named.name).unwrap_or_default()),
            };
            needs.extend(self.find(&name).map(|file| Need { file, pointer: Some(named.pointer) }));
        }
        // A script's text is not rewritten, so it gets whichever item or sound has the name that it gives.
        // A series names no vehicle, and was raced in those that came with it.
        if id.folder == SERIES {
            let is_vehicle = |index: &usize| self.pack.files[*index].name.starts_with(VEHICLES);
            needs.extend((0..self.pack.files.len()).filter(is_vehicle).map(unnamed));
        }
        needs
    }

    /// Whether a different file of ours stays under that name.
    fn is_blocked(&self, index: usize) -> bool {
        let file = &self.pack.files[index];
        file.effect == Effect::Replaces && (self.clashes == Clashes::KeepMine || self.parts_in_use.contains(&file.name))
    }

    fn needs_moved_file(&self, index: usize) -> bool {
        self.needs[index].iter().any(|need| self.must_move(need.file))
    }

    /// Whether it can be as the pack has it only under another name.
    fn must_move(&self, index: usize) -> bool {
        let file = &self.pack.files[index];
        // A JSON file that we may write can be told the new names. A model cannot.
        let can_be_edited = file.data.is_some() && (file.effect == Effect::New || self.clashes == Clashes::Replace);
        self.is_blocked(index) || (!can_be_edited && self.needs_moved_file(index))
    }

    /// Whether it is written for its own sake, and not only if something else needs it.
    fn is_wanted(&self, index: usize) -> bool {
        let file = &self.pack.files[index];
        let is_needed = self.needs.iter().flatten().any(|need| need.file == index);
        if file.data.is_none() && is_needed {
            // Replacing brings every model that can stay in its place up to date, whoever uses it.
            return self.clashes == Clashes::Replace && file.effect == Effect::Replaces && !self.must_move(index);
        }
        file.effect == Effect::New || (self.clashes == Clashes::Replace && !self.is_blocked(index))
    }

    fn is_free(&self, name: &str) -> bool {
        self.find(name).is_none() && self.project.store.root().join(name).symlink_metadata().is_err()
    }

    /// The folder that models move to. They go together, so that the paths between their files still hold.
    fn folder_for_models(&self) -> String {
        let stem = self.pack.source.file_stem().unwrap_or_default().to_string_lossy();
        let stem = if check_id(&format!("{stem} 999")).is_ok() { &stem } else { "pack" };
        let mut names = (1..).map(|number| format!("{MODELS}/{stem} {number}"));
        let is_unused = |name: &String| self.pack.files.iter().all(|file| !file.name.starts_with(name));
        names.find(|name| self.is_free(name) && is_unused(name)).unwrap_or_default()
    }

    fn other_name(&self, file: &PackedFile, taken: &BTreeMap<String, String>) -> String {
        if let Some(inner) = file.name.strip_prefix(MODELS) {
            return self.folder_for_models() + inner;
        }
        let (stem, extension) = file.name.rsplit_once('.').unwrap_or_default();
        let mut names = (2..).map(|number| format!("{stem} {number}.{extension}"));
        let is_new_id = |name: &str| {
            let id = |folder| FileId::new(folder, Path::new(name).file_stem().unwrap_or_default().to_string_lossy());
            file.data.as_ref().is_none_or(|(own, _)| {
                !matches!(
                    self.project.store.check_new(&id(own.folder)),
                    Err(hairpin_engine::tuning::NameError::Taken(_))
                )
            })
        };
        names
            .find(|name| self.is_free(name) && is_new_id(name) && !taken.values().any(|other| other == name))
            .unwrap_or_default()
    }

    /// A file's bytes, with the new names of the files that it needs.
    fn bytes_of(&self, index: usize, renamed: &BTreeMap<String, String>) -> Vec<u8> {
        let file = &self.pack.files[index];
        let Some((id, before)) = &file.data else { return file.bytes.clone() };
        let mut value = before.clone();
        for need in self.needs[index].iter().filter(|need| self.must_move(need.file)) {
            let needed = &self.pack.files[need.file];
            let inner = renamed[&needed.name].split_once('/').unwrap_or_default().1;
            if let Some(field) = need.pointer.as_ref().and_then(|pointer| value.pointer_mut(pointer)) {
                let ending = needed.data.as_ref().map(|(file, _)| extension_in(file.folder));
                *field = ending.map_or(inner, |ending| inner.trim_end_matches(ending)).into();
            }
        }
        if value == *before {
            return file.bytes.clone();
        }
        self.project.store.format(id).patch(&decode_lossy(&file.bytes), &value).into_bytes()
    }

    fn plan(&self) -> (Files, BTreeMap<String, String>) {
        let files = &self.pack.files;
        // Each with whether it moves. A texture may be needed both in its place and beside a model that moves.
        let mut brought = BTreeSet::new();
        let wanted = (0..files.len()).filter(|index| self.is_wanted(*index));
        let mut pending: Vec<_> = wanted.map(|index| (index, self.must_move(index))).collect();
        while let Some((index, moves)) = pending.pop() {
            if brought.insert((index, moves)) {
                let takes_its_parts = moves && files[index].data.is_none();
                pending.extend(
                    self.needs[index].iter().map(|need| (need.file, takes_its_parts || self.must_move(need.file))),
                );
            }
        }
        let mut renamed = BTreeMap::new();
        for (index, _) in brought.iter().filter(|(_, moves)| *moves) {
            renamed.insert(files[*index].name.clone(), self.other_name(&files[*index], &renamed));
        }
        let mut writes = Files::new();
        for (index, moves) in brought {
            let file = &files[index];
            if moves {
                writes.insert(renamed[&file.name].clone(), self.bytes_of(index, &renamed));
            } else if file.effect != Effect::Same || self.needs_moved_file(index) {
                writes.insert(file.name.clone(), self.bytes_of(index, &renamed));
            }
        }
        (writes, renamed)
    }
}

impl Pack {
    /// Works out what unpacking would write, and checks the data folder as it would be afterwards.
    pub fn plan(&self, project: &Project, clashes: Clashes) -> Result<Unpacking, FileError> {
        let (writes, renamed) = Planner::new(self, project, clashes).plan();
        let root = project.store.root();
        let untried =
            |cause| FileError::new(&self.source, format!("cannot be tried out in a temporary folder: {cause}"));
        let mut faults = new_faults(root, &writes).map_err(untried)?;
        for fault in &mut faults {
            let name = project.entry_name(&fault.path);
            if writes.contains_key(&name) {
                fault.path = inside(&self.source, &name);
            }
        }
        Ok(Unpacking { root: root.into(), writes, renamed, faults })
    }
}

impl Unpacking {
    /// Each file that is replaced is kept beside its place, as `.old`. Returns the names of those that it wrote.
    pub fn write(&self) -> Result<Vec<&str>, FileError> {
        // What is referred to goes first, so that a running game never sees a broken reference.
        let order: Vec<_> = ASSET_FOLDERS.iter().map(|folder| folder.name).chain(DATA_FOLDERS).collect();
        let mut names: Vec<_> = self.writes.keys().map(String::as_str).collect();
        names.sort_by_key(|name| order.iter().position(|folder| name.starts_with(folder)));
        for name in &names {
            let path = self.root.join(name);
            let fault = |error| FileError::new(&path, format!("was not written: {error}"));
            if path.exists() {
                let mut spares = (1..).map(|number| path.with_added_extension(format!("{number}.old")));
                let spare = spares.find(|spare| spare.symlink_metadata().is_err()).unwrap_or_default();
                std::fs::copy(&path, spare).map_err(fault)?;
            }
            write_atomically(&path, &self.writes[*name]).map_err(fault)?;
        }
        Ok(names)
    }
}
