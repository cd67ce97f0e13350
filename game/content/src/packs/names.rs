//! Which names a file from another computer may have.

use hairpin_engine::tuning::{NameError, check_id, same_file_name, same_name};

use crate::project::{AssetFolder, MODELS};

/// Why a file from another computer cannot be written under its name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EntryError {
    #[error("{0:?}. {1}")]
    BadName(String, NameError),
    #[error("{0:?} is no part of a model")]
    NotOfModel(String),
    #[error("{0:?} and {1:?}, which some systems take for one name given twice; rename one")]
    Twins(String, String),
}

/// Says why an entry could not be written on some system.
fn check_name(name: &str) -> Result<(), EntryError> {
    let without_extension = name.rsplit_once('.').map_or(name, |(rest, _)| rest);
    without_extension.split('/').try_for_each(check_id).map_err(|rule| EntryError::BadName(name.into(), rule))
}

/// Says why some entries could not all be written on some system.
pub(super) fn check_names(names: &[&str]) -> Result<(), EntryError> {
    for (index, name) in names.iter().enumerate() {
        check_name(name)?;
        // The game forgives more in an id than any system does in a file's name.
        let is_same = if AssetFolder::holding(name).is_some() { same_file_name } else { same_name };
        if let Some(twin) = names[..index].iter().find(|other| is_same(other, name)) {
            return Err(EntryError::Twins((*twin).into(), (*name).into()));
        }
    }
    Ok(())
}

/// Says why a path from another computer is not that of a file in the folder of models.
pub fn check_model_entry(name: &str) -> Result<(), EntryError> {
    let is_model = AssetFolder::holding(name).is_some_and(|folder| folder.name == MODELS);
    if is_model { check_name(name) } else { Err(EntryError::NotOfModel(name.into())) }
}
