//! What a replay's chunks hold. These are stored field by field, so a change to one needs a new version.
//! A version may add entries at the end of the list, and older files then read as they are.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::container::Contents;
use super::poses::{PackedMoves, Snapshot};
use super::stored::{StoredAirBrakeUse, StoredControls, StoredRole, ThreeButtonControls};
use super::stored_rules::{StoredItems, StoredRuling, StoredStandings};

pub const KIND: Contents = Contents { name: "replay", version: 3 };

pub const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Serialize, Deserialize)]
pub enum Entry {
    /// The JSON of a data file. Setups name these by their order, from 0.
    Document(String),
    /// The first starts the race, and each later one is a live edit.
    Setup(StoredSetup),
    /// The designer put a car somewhere.
    DriveFrom {
        car: u32,
        position: Vec3,
    },
    /// A tick of versions 1 and 2. It is read as a [`Tick`](Self::Tick).
    ThreeButtonTick {
        seats: Vec<ThreeButtonControls>,
        hash: [u8; 4],
    },
    Poses(Snapshot),
    /// The digest of the whole state, once a second. Since version 2.
    Digest {
        /// The game's version. The state grows with each, so another one's digest says nothing.
        game: String,
        digest: u64,
    },
    /// Each car's moves at the instant of the last poses, if any has one under way. Since version 2.
    Moves(Vec<PackedMoves>),
    /// The race was rewound to here. Its state is restored under the setup that follows. Since version 2.
    Rewound,
    /// From here on the AI drives for each seat whose bit is set. Since version 2.
    Away(u32),
    /// A player marked this moment. Since version 2.
    Flag {
        seat: u8,
        is_good: bool,
    },
    /// The players' controls for one tick, what the mode ruled after it, and the low half of the state hash after
    /// that. Since version 3.
    Tick {
        seats: Vec<StoredControls>,
        rulings: Vec<StoredRuling>,
        hash: [u8; 4],
    },
    /// What had been ruled at the instant of the last poses, if anything. Since version 3.
    Standings(StoredStandings),
    /// The items at the instant of the last poses, if there were any. Since version 3.
    Items(StoredItems),
}

impl Entry {
    /// The same, in the form that the newest version has.
    pub fn migrated(self) -> Self {
        match self {
            Self::ThreeButtonTick { seats, hash } => {
                Self::Tick { seats: seats.into_iter().map(Into::into).collect(), rulings: Vec::new(), hash }
            }
            newest => newest,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredSetup {
    pub track_id: String,
    pub track: u32,
    pub is_open: bool,
    pub laps: u32,
    pub roster: Vec<StoredEntrant>,
    pub settings: u32,
    pub extras: u32,
    pub seed: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredEntrant {
    pub name: String,
    pub vehicle_id: String,
    pub vehicle: u32,
    pub role: StoredRole,
    pub skill: Option<f32>,
    pub air_brake: StoredAirBrakeUse,
}
