//! All that a race needs: a track, a roster and rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::extras::Extras;
use super::skill::{AirBrakeUse, Group};
use super::track::Track;
use super::{Settings, Vehicle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The seat's number, from 0.
    Player(usize),
    Ai(Group),
}

impl Role {
    pub fn is_player(self) -> bool {
        matches!(self, Self::Player(_))
    }

    /// The group's name, or `player`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Player(_) => "player",
            Self::Ai(group) => group.word(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    /// No two in a roster share one.
    pub name: String,
    pub vehicle_id: String,
    pub vehicle: Arc<Vehicle>,
    pub role: Role,
    /// The AI's skill in this car on every lap, in place of its group's.
    pub skill: Option<f32>,
    pub air_brake: AirBrakeUse,
}

impl Entrant {
    pub fn new(name: &str, vehicle_id: &str, vehicle: Arc<Vehicle>, role: Role) -> Self {
        Self {
            name: name.into(),
            vehicle_id: vehicle_id.into(),
            vehicle,
            role,
            skill: None,
            air_brake: AirBrakeUse::Skill,
        }
    }
}

/// The text of some rules. The race does not read it, and neither a replay nor a guest is given it.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// What its faults call it.
    pub path: std::path::PathBuf,
    pub source: Arc<str>,
}

/// A live edit is a new setup, applied between two ticks.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub track_id: String,
    pub track: Arc<Track>,
    pub laps: u32,
    pub roster: Vec<Entrant>,
    /// The rules. Its own track, laps and roster are not read here.
    pub settings: Arc<Settings>,
    pub extras: Arc<Extras>,
    /// The track's and the mode's, for whoever runs the race to follow it with.
    pub scripts: Vec<Script>,
    pub seed: u64,
}

impl Setup {
    /// The names of the models that it is drawn with.
    pub fn models(&self) -> BTreeSet<&str> {
        let of_vehicles = self.roster.iter().map(|entrant| entrant.vehicle.looks.model.as_str());
        of_vehicles.filter(|name| !name.is_empty()).chain(self.track_models()).collect()
    }

    /// Those of its scenery, walls and props.
    pub fn track_models(&self) -> BTreeSet<&str> {
        let of_scenery = self.track.layout.scenery.iter().filter_map(|placed| placed.model_name());
        let of_walls = self.settings.walls.0.iter().map(|(_, wall)| wall.look.model.as_str());
        let of_props = self.settings.props.kinds.0.iter().map(|(_, prop)| prop.model.as_str());
        of_walls
            .chain(of_props)
            .chain([self.track.layout.road.model.as_str()])
            .filter(|name| !name.is_empty())
            .chain(of_scenery)
            .collect()
    }
    /// The roster's indices from pole position back: by group, with the players amid the middle group.
    pub(crate) fn grid_order(&self) -> Vec<usize> {
        let having = |role: fn(Role) -> bool| (0..self.roster.len()).filter(move |car| role(self.roster[*car].role));
        let middle: Vec<_> = having(|role| role == Role::Ai(Group::Middle)).collect();
        let (ahead, behind) = middle.split_at(middle.len().div_ceil(2));
        having(|role| role == Role::Ai(Group::Front))
            .chain(ahead.iter().copied())
            .chain(having(Role::is_player))
            .chain(behind.iter().copied())
            .chain(having(|role| role == Role::Ai(Group::Back)))
            .collect()
    }
}
