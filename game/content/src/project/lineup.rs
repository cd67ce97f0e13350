//! What a race is asked to be, where that differs from the settings.

use std::sync::Arc;

use hairpin_engine::tuning::{Colour, FileId, same_name};
use hairpin_race::replay::Ghost;
use hairpin_race::sim::ai::{AirBrakeUse, Difficulty, OwnSkill};
use hairpin_race::sim::settings::MAX_LOCAL_PLAYERS;
use hairpin_race::sim::vehicle::Division;

use super::{CHEATS, SettingsFile, TRACKS, VEHICLES};

/// What the command line or a menu asks for in place of the settings. None of it is ever saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lineup {
    /// An id or a path.
    pub track: Option<String>,
    /// Races the track the other way.
    pub reverse: bool,
    pub laps: Option<u32>,
    /// The id of the script that the race is played by. Only a `ModeSession` runs it.
    pub script: Option<String>,
    /// Whether there are item boxes.
    pub items: Option<bool>,
    /// The key of an event of the career. `ModeSession::start` takes the track, the laps and the rivals from it, and
    /// `Project::setup` pays it no heed.
    pub event: Option<String>,
    /// A friend's lap, for a time trial on its track.
    pub ghost: Option<Arc<Ghost>>,
    pub seed: u64,
    /// How many people share this screen. With the default of 0, the AI drives every car and no controls are read.
    pub players: usize,
    /// How many AI cars race. Those past the 256th car of the field are left out.
    pub ai: Option<usize>,
    pub seating: Seating,
    pub rivals: Rivals,
    pub tweaks: Tweaks,
}

/// Who the people in a race are, and what they drive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seating {
    /// The vehicle for each seat at this screen.
    pub vehicles: [Option<String>; MAX_LOCAL_PLAYERS],
    /// Each one's name and paint, if they have their own.
    pub names: [Option<String>; MAX_LOCAL_PLAYERS],
    pub paints: [Option<Colour>; MAX_LOCAL_PLAYERS],
    /// The name and the vehicle of each person in a race over a network. They sit after those at this screen.
    pub guests: Vec<(String, String)>,
    /// The AI's skill while it drives for one of them.
    pub skill: Option<f32>,
    pub usual_pace: Option<super::UsualPace>,
}

/// What the AI cars are, and how well they are driven.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rivals {
    pub vehicle: Option<String>,
    /// Puts any driver whose vehicle is of another kind or class into one of these.
    pub division: Option<Division>,
    pub skill: Option<f32>,
    pub difficulty: Option<Difficulty>,
    /// Added to their caution at a fixed level.
    pub extra_caution: f32,
    /// The name of the one rival of a duel.
    pub only: Option<String>,
    /// In place of the track's skill curves and the settings'.
    pub curves: OwnSkill,
    /// There are no more than this, however many a mode asks for.
    pub most: Option<usize>,
}

/// What is changed for the sake of a test or a laugh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tweaks {
    pub flip: Option<Flip>,
    /// The ids of the cheats that are on. A mode that keeps a score passes over them.
    pub cheats: Vec<String>,
    pub air_brake: Option<AirBrakeUse>,
}

/// What the first player drives in place of their vehicle as it is being edited, to compare the two.
#[derive(Clone, Debug, PartialEq)]
pub enum Flip {
    /// The same vehicle as its file has it.
    Saved,
    Vehicle(String),
}

impl Lineup {
    /// The same, for one player and no rivals.
    pub fn alone(&self) -> Self {
        Self { players: 1, ai: Some(0), items: Some(false), ..self.clone() }
    }

    /// How many AI cars there will be.
    pub fn rival_count(&self, settings: &SettingsFile) -> usize {
        self.ai.unwrap_or(settings.ai.len()).min(self.rivals.most.unwrap_or(usize::MAX))
    }

    /// How many cars there will be in all.
    pub fn car_count(&self, settings: &SettingsFile) -> usize {
        self.players + self.seating.guests.len() + self.rival_count(settings)
    }

    /// Leaves the track to the settings again.
    pub fn forget_track(&mut self) {
        self.track = None;
        self.reverse = false;
        self.event = None;
    }

    /// Follows a vehicle, a track or a cheat to its new name.
    pub fn rename(&mut self, file: &FileId, name: &str) {
        let names: Vec<&mut String> = match file.folder {
            TRACKS => self.track.iter_mut().collect(),
            VEHICLES => self.seating.vehicles.iter_mut().flatten().collect(),
            CHEATS => self.tweaks.cheats.iter_mut().collect(),
            _ => return,
        };
        for old in names.into_iter().filter(|old| same_name(old, &file.id)) {
            *old = name.into();
        }
    }

    /// Drops each wish whose setting the designer has just changed, since the edit would seem to do nothing.
    pub(super) fn give_way(&mut self, old: &SettingsFile, new: &SettingsFile) {
        if old.race != new.race {
            self.event = None;
        }
        if old.race.track != new.race.track {
            self.track = None;
        }
        if old.race.laps != new.race.laps {
            self.laps = None;
        }
        if old.race.items != new.race.items {
            self.items = None;
        }
        if old.difficulty.level != new.difficulty.level {
            self.rivals.difficulty = None;
        }
        if old.ai.len() != new.ai.len() {
            self.ai = None;
        }
        if old.ai.iter().zip(&new.ai).any(|(old, new)| old.vehicle != new.vehicle) {
            self.rivals.division = None;
        }
        for (seat, vehicle) in self.seating.vehicles.iter_mut().enumerate() {
            if old.players.get(seat) != new.players.get(seat) {
                *vehicle = None;
            }
        }
    }
}

impl Seating {
    /// Every seat at this screen in one vehicle, or in the settings' if none is named.
    pub fn all_in(vehicle: Option<&str>) -> Self {
        Self { vehicles: std::array::from_fn(|_| vehicle.map(String::from)), ..Self::default() }
    }
}

impl Tweaks {
    pub fn set_cheat(&mut self, id: &str, is_on: bool) {
        self.cheats.retain(|other| other != id);
        if is_on {
            self.cheats.push(id.into());
        }
    }

    /// Goes to the other vehicle, or back from it.
    pub fn toggle_flip(&mut self, other: Flip) {
        self.flip = if self.flip.is_some() { None } else { Some(other) };
    }
}
