//! The host's models, ready to send.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::messages::{ModelId, SentModel, encode};
use hairpin_content::packs::ModelNeed;
use hairpin_content::phrase;
use hairpin_content::project::Project;
use hairpin_content::words::Phrase;
use hairpin_race::sim::Setup;

/// With all its files. A larger one is not sent, and guests see the built-in body.
pub const MOST_MODEL_MB: u64 = 64;

/// Each of a model's files, by its path within the data folder.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn id_of(bytes: &[u8]) -> ModelId {
    xxhash_rust::xxh3::xxh3_128(bytes)
}

#[derive(Clone)]
pub struct Bundle {
    pub sent: SentModel,
    pub bytes: Arc<[u8]>,
}

impl Bundle {
    fn read(project: &Project, name: &str) -> Result<Self, ModelNeed> {
        let (entry, files) = project.model_files(name)?;
        let bytes = encode(&files);
        if bytes.len() as u64 > MOST_MODEL_MB << 20 {
            return Err(ModelNeed::TooLarge(MOST_MODEL_MB));
        }
        let sent = SentModel { name: name.into(), id: id_of(&bytes), entry, bytes: bytes.len() as u64 };
        Ok(Self { sent, bytes: bytes.into() })
    }
}

type Stamps = Vec<(PathBuf, Option<SystemTime>)>;

fn stamp(path: PathBuf) -> (PathBuf, Option<SystemTime>) {
    let modified = path.metadata().and_then(|file| file.modified()).ok();
    (path, modified)
}

/// Reads a model again only when one of its files has changed.
#[derive(Default)]
pub struct Bundles(BTreeMap<String, (Stamps, Option<Bundle>)>);

impl Bundles {
    /// Those that a setup uses. Why one cannot be sent is added to `warnings`, once.
    pub fn of(&mut self, project: &Project, setup: &Setup, warnings: &mut Vec<Phrase>) -> Vec<Bundle> {
        let names = setup.models();
        let is_fresh = |stamps: &Stamps| stamps.iter().all(|seen| stamp(seen.0.clone()) == *seen);
        self.0.retain(|name, (stamps, _)| names.contains(name.as_str()) && is_fresh(stamps));
        for name in names {
            self.0.entry(name.into()).or_insert_with(|| {
                let files = project.model_file(name).map(|model| model.paths()).unwrap_or_default();
                let stamps = files.into_iter().map(stamp).collect();
                let warn = |cause: ModelNeed| {
                    warnings.push(phrase!("lan-model-not-sent", model = name, cause = cause.to_string()))
                };
                (stamps, Bundle::read(project, name).map_err(warn).ok())
            });
        }
        self.0.values().filter_map(|(_, bundle)| bundle.clone()).collect()
    }
}
