//! Things made from glTF files, which are made again when the files change.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use hairpin_engine::assets::{Model, ModelFile};
use hairpin_engine::tuning::FileError;

use hairpin_content::project::{FileStamp as Stamp, MODELS, stamp};

struct Watched<T> {
    file: Result<ModelFile, FileError>,
    /// Of each file that it needs.
    stamps: Vec<(PathBuf, Stamp)>,
    loaded: Result<T, FileError>,
}

impl<T> Watched<T> {
    fn new(file: Result<ModelFile, FileError>, make: fn(&Model) -> T) -> Self {
        let stamps = file.iter().flat_map(ModelFile::paths).map(|path| (path.clone(), stamp(&path))).collect();
        let loaded = file.clone().and_then(|file| file.load()).map(|model| make(&model));
        Self { file, stamps, loaded }
    }
}

/// The models that are in use, by their names.
pub struct WatchedModels<T> {
    folder: PathBuf,
    /// In a guest's race, where the host's models are. The folder is then not looked in.
    sent: Option<BTreeMap<String, ModelFile>>,
    make: fn(&Model) -> T,
    models: HashMap<String, Watched<T>>,
}

impl<T> WatchedModels<T> {
    pub fn new(data_folder: &Path, make: fn(&Model) -> T) -> Self {
        Self { folder: data_folder.join(MODELS), sent: None, make, models: HashMap::new() }
    }

    /// Returns whether that is a change. A model that is still in the same file stays loaded.
    pub fn set_sent(&mut self, sent: Option<&BTreeMap<String, ModelFile>>) -> bool {
        let is_change = self.sent.as_ref() != sent;
        if is_change {
            self.sent = sent.cloned();
            let is_kept = |name: &String, model: &mut Watched<T>| {
                model.file.as_ref().is_ok_and(|file| sent.and_then(|sent| sent.get(name)) == Some(file))
            };
            self.models.retain(is_kept);
        }
        is_change
    }

    pub fn load(&mut self, name: &str) {
        if name.is_empty() || self.models.contains_key(name) {
            return;
        }
        let file = match &self.sent {
            Some(sent) => sent.get(name).cloned().map(Ok),
            None => Some(ModelFile::new(&self.folder, name)),
        };
        self.models.extend(file.map(|file| (name.into(), Watched::new(file, self.make))));
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.models.get(name)?.loaded.as_ref().ok()
    }

    /// Lets go of those that are not used, and reloads those that have changed. Returns whether any had.
    pub fn tidy(&mut self, is_used: impl Fn(&str) -> bool) -> bool {
        self.models.retain(|name, _| is_used(name));
        let mut has_reloaded = false;
        for model in self.models.values_mut() {
            if model.stamps.iter().any(|(file, seen)| stamp(file) != *seen) {
                *model = Watched::new(model.file.clone(), self.make);
                has_reloaded = true;
            }
        }
        has_reloaded
    }

    /// Why some models are not being used.
    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.models.values().filter_map(|model| model.loaded.as_ref().err())
    }
}

#[test]
fn a_model_that_arrives_does_not_reload_the_others() {
    let file = |name: &str| (name.to_owned(), ModelFile::new(Path::new("cache"), name).unwrap());
    let mut models = WatchedModels::new(Path::new("data"), |_| ());
    models.set_sent(Some(&[file("a.glb")].into()));
    models.load("a.glb");
    assert!(models.set_sent(Some(&[file("a.glb"), file("b.glb")].into())) && models.models.contains_key("a.glb"));
    assert!(models.set_sent(None) && models.models.is_empty());
}
