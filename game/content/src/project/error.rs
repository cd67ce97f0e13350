//! Why something cannot be had from a data folder.

use std::path::PathBuf;

use hairpin_engine::tuning::FileError;
use hairpin_race::sim::settings::{MAX_LAPS, MAX_LOCAL_PLAYERS, MAX_SEATS};
use hairpin_race::sim::track::TrackError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ProjectError {
    #[error("there is no \"{name}\" in {}; {hint}", folder.display())]
    NotFound { name: String, folder: PathBuf, hint: String },
    #[error("\"{name}\" cannot be used:\n{cause}")]
    Broken { name: String, cause: FileError },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Track(#[from] TrackError),
    #[error("{id}: {cause}")]
    OneWay { id: String, cause: TrackError },
    #[error("the road is a model, so change it in that file")]
    RoadIsModel,
    #[error("the track cannot hold any more of those")]
    TrackIsFull,
    #[error("there is no mode \"{name}\"; use one of: {}", known.join(", "))]
    NoMode { name: String, known: Vec<String> },
    #[error("{0} has no finish for the lab to judge it by")]
    NoFinish(String),
    #[error("there are no items in {}, so a race cannot have any", .0.display())]
    NoItems(PathBuf),
    #[error("there is no track to race on")]
    NoTrack,
    #[error("the endless road cannot be built")]
    NoRoad,
    #[error("a race can have {MAX_LOCAL_PLAYERS} players, not {0}")]
    TooManyPlayers(usize),
    #[error("a race can have {MAX_SEATS} people")]
    TooManyPeople,
    #[error("the stage {id} has room on its grid for {room} cars, not {wanted}")]
    GridIsFull { id: String, room: usize, wanted: usize },
    #[error("a race can have 1 to {MAX_LAPS} laps, not {0}")]
    Laps(u32),
}
