//! A guest's copies of hosts' models. Each has a folder named by its hash, and the oldest make way for the new.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use hairpin_engine::assets::ModelFile;

use super::messages::{ModelId, Piece, SentModel, decode};
use super::models::{Files, MOST_MODEL_MB, id_of};
use hairpin_content::packs::check_model_entry;

const MOST_MB: u64 = 256;
/// Of one race, and the files of one model.
const MOST_MODELS: usize = 256;
const MOST_FILES: usize = 256;
/// In each model's folder. It holds the model's size, and its date is that of the last use.
const STAMP: &str = "used";

#[derive(Debug, thiserror::Error)]
#[error("The host's model {entry} is not used: {cause}")]
pub struct UnusedModel {
    entry: String,
    cause: StoreError,
}

#[derive(Debug, thiserror::Error)]
enum StoreError {
    #[error("it is damaged")]
    Damaged,
    #[error(transparent)]
    Entry(#[from] hairpin_content::packs::EntryError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub struct Cache {
    folder: PathBuf,
    limit_bytes: u64,
    /// Those of the present race.
    wanted: Vec<SentModel>,
    /// Those that have been asked for, with what has come of each.
    coming: BTreeMap<ModelId, (SentModel, Vec<u8>)>,
}

impl Cache {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, limit_bytes: MOST_MB << 20, wanted: Vec::new(), coming: BTreeMap::new() }
    }

    fn folder_of(&self, id: ModelId) -> PathBuf {
        self.folder.join(format!("{id:032x}"))
    }

    /// Takes a race's models, as far as they fit. Returns those to ask the host for.
    pub fn want(&mut self, models: &[SentModel]) -> Vec<ModelId> {
        let is_usable =
            |model: &&SentModel| model.bytes <= MOST_MODEL_MB << 20 && check_model_entry(&model.entry).is_ok();
        let mut total = 0;
        let fits = |model: &&SentModel| {
            total += model.bytes;
            total <= self.limit_bytes
        };
        self.wanted = models.iter().filter(is_usable).take(MOST_MODELS).take_while(fits).cloned().collect();
        self.coming.retain(|_, (model, _)| self.wanted.contains(model));
        let mut missing = Vec::new();
        for model in &self.wanted {
            let stamp = fs::File::options().write(true).open(self.folder_of(model.id).join(STAMP));
            let is_here = stamp.and_then(|stamp| stamp.set_modified(SystemTime::now())).is_ok();
            if !is_here && !self.coming.contains_key(&model.id) {
                self.coming.insert(model.id, (model.clone(), Vec::new()));
                missing.push(model.id);
            }
        }
        missing
    }

    /// Those that have been asked for, and are not whole yet.
    pub fn awaited(&self) -> Vec<ModelId> {
        self.coming.keys().copied().collect()
    }

    pub fn is_waiting(&self) -> bool {
        !self.coming.is_empty()
    }

    /// Where each model that has arrived is, by the name that the data files give it.
    pub fn files(&self) -> BTreeMap<String, ModelFile> {
        let located = |model: &SentModel| {
            let (folder, name) = model.entry.split_once('/')?;
            let file = ModelFile::new(&self.folder_of(model.id).join(folder), name).ok()?;
            file.path().is_file().then(|| (model.name.clone(), file))
        };
        self.wanted.iter().filter(|model| !self.coming.contains_key(&model.id)).filter_map(located).collect()
    }

    /// Returns a result once a model is whole.
    pub fn take(&mut self, id: ModelId, piece: &Piece) -> Option<Result<(), UnusedModel>> {
        let (model, bytes) = self.coming.get_mut(&id)?;
        // What is left of a sending that was given up on may still be arriving.
        if piece.offset != bytes.len() as u64 {
            return None;
        }
        bytes.extend(&piece.bytes);
        if (bytes.len() as u64) < model.bytes {
            return None;
        }
        let (model, bytes) = self.coming.remove(&id)?;
        Some(self.store(&model, &bytes).map_err(|cause| UnusedModel { entry: model.entry, cause }))
    }

    fn store(&self, model: &SentModel, bytes: &[u8]) -> Result<(), StoreError> {
        let is_whole = bytes.len() as u64 == model.bytes && id_of(bytes) == model.id;
        let files =
            decode::<Files>(bytes).filter(|files| is_whole && files.len() <= MOST_FILES).ok_or(StoreError::Damaged)?;
        files.keys().try_for_each(|name| check_model_entry(name))?;
        self.make_room(model.bytes);
        let write = || -> std::io::Result<tempfile::TempDir> {
            fs::create_dir_all(&self.folder)?;
            let draft = tempfile::tempdir_in(&self.folder)?;
            fs::write(draft.path().join(STAMP), model.bytes.to_string())?;
            for (name, bytes) in &files {
                let path = draft.path().join(name);
                fs::create_dir_all(path.parent().unwrap_or(draft.path()))?;
                fs::write(path, bytes)?;
            }
            Ok(draft)
        };
        let draft = write()?;
        // Another game on this computer may have stored it first.
        let target = self.folder_of(model.id);
        fs::rename(draft.path(), &target).or_else(|error| if target.is_dir() { Ok(()) } else { Err(error.into()) })
    }

    fn make_room(&self, needed: u64) {
        let describe = |folder: PathBuf| -> Option<(SystemTime, u64, PathBuf)> {
            let stamp = folder.join(STAMP);
            Some((stamp.metadata().ok()?.modified().ok()?, fs::read_to_string(&stamp).ok()?.parse().ok()?, folder))
        };
        let listing = self.folder.read_dir().into_iter().flatten().flatten();
        let mut held: Vec<_> = listing.filter_map(|entry| describe(entry.path())).collect();
        held.sort();
        let mut total = needed;
        for (count, (_, bytes, folder)) in held.into_iter().rev().enumerate() {
            total += bytes;
            if total > self.limit_bytes || count >= MOST_MODELS {
                let _ = fs::remove_dir_all(folder);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::messages::encode;
    use super::*;

    fn receive(cache: &mut Cache, files: &[(&str, &str)]) -> Option<Result<(), UnusedModel>> {
        let bytes =
            encode(&files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().into())).collect::<Files>());
        let model =
            SentModel { name: "car".into(), id: id_of(&bytes), entry: files[0].0.into(), bytes: bytes.len() as u64 };
        cache.want(std::slice::from_ref(&model));
        cache.take(model.id, &Piece { parcel: crate::messages::Parcel::Model(model.id), offset: 0, bytes })
    }

    #[test]
    fn the_cache_stays_within_its_limit() {
        let home = tempfile::tempdir().unwrap();
        let mut cache = Cache { limit_bytes: 2500, ..Cache::new(home.path().into()) };
        for letter in ["a", "b", "c", "d"] {
            receive(&mut cache, &[("models/car.glb", &letter.repeat(1000))]).unwrap().unwrap();
            assert!(fs::read_to_string(cache.files()["car"].path()).unwrap().starts_with(letter));
        }
        assert_eq!(home.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_model_can_neither_write_nor_read_outside_its_folder() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("own.bin"), "mine").unwrap();
        let mut cache = Cache::new(home.path().join("cache"));
        for name in ["models/../../../out.bin", "models/run.exe", "vehicles/car.bin"] {
            assert!(receive(&mut cache, &[("models/car.glb", ""), (name, "")]).unwrap().is_err(), "{name}");
        }
        for uri in ["../../../own.bin".into(), format!("file://{}", home.path().join("own.bin").display())] {
            let prying = serde_json::json!({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 4, "uri": uri}]});
            receive(&mut cache, &[("models/car.gltf", &prying.to_string())]).unwrap().unwrap();
            let error = cache.files()["car"].load().err().unwrap().to_string();
            assert!(error.contains("is refused"), "{error}");
        }
        assert_eq!(home.path().read_dir().unwrap().count(), 2);
    }
}
