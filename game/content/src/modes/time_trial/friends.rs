//! A ghost that was driven at another computer.

use std::path::Path;
use std::sync::Arc;

use hairpin_engine::tuning::FileError;
use hairpin_race::replay::Ghost;

use crate::project::{Lineup, Project, TRACKS};

/// A lineup for a time trial against the ghost in a file. The file names no track, so it is found by where the ghost drives.
pub fn against_ghost(project: &Project, path: &Path, wanted: &Lineup) -> Result<Lineup, FileError> {
    let ghost = Ghost::load(path)?;
    let mut found = Vec::new();
    for (id, track) in project.ids(TRACKS).into_iter().filter_map(|id| project.track(id).ok()) {
        let reversed = project.reversed_track(id).ok().map(|(_, track)| track);
        for (reverse, track) in [(false, Some(track)), (true, reversed.as_ref())] {
            found.extend(track.and_then(|track| ghost.distance_from(track)).map(|metres| (metres, id, reverse)));
        }
    }
    let nearest = found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    let (_, id, reverse) =
        nearest.ok_or_else(|| FileError::new(path, "is a lap of a track that this game does not have"))?;
    Ok(Lineup { track: Some(id.into()), reverse, ghost: Some(Arc::new(ghost)), event: None, ..wanted.alone() })
}
