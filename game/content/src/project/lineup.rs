//! From the settings and the command line to a race's setup.

use std::sync::Arc;

use glam::FloatExt;
use hairpin_engine::tuning::{FileId, Tunable, same_name};

use super::{Project, ProjectError, TRACKS, VEHICLES, vehicle_file};
use hairpin_race::sim::ai::{AirBrakeUse, Difficulty, Group, OwnSkill};
use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS, MAX_LOCAL_PLAYERS, MAX_SEATS, Rival};
use hairpin_race::sim::track::Track;
use hairpin_race::sim::track::theme::WeatherKind;
use hairpin_race::sim::vehicle::Division;
use hairpin_race::sim::{Entrant, Role, Settings, Setup, Vehicle};

/// What the first player drives in place of their vehicle as it is being edited, to compare the two.
#[derive(Clone, Debug, PartialEq)]
pub enum Flip {
    /// The same vehicle as its file has it.
    Saved,
    Vehicle(String),
}

/// What the command line or a menu asks for in place of the settings. None of it is ever saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lineup {
    /// An id or a path.
    pub track: Option<String>,
    pub laps: Option<u32>,
    pub players: usize,
    /// The vehicle for each seat at this screen.
    pub player_vehicles: [Option<String>; MAX_LOCAL_PLAYERS],
    pub player_skill: Option<f32>,
    pub ai: Option<usize>,
    pub ai_vehicle: Option<String>,
    /// Puts any AI driver whose vehicle is of another kind or class into one of these.
    pub ai_division: Option<Division>,
    pub ai_skill: Option<f32>,
    pub air_brake: Option<AirBrakeUse>,
    pub seed: u64,
    pub difficulty: Option<Difficulty>,
    /// The players' pace in earlier races, as a caution. A matched field starts near it.
    pub usual_caution: Option<f32>,
    /// In place of the track's curves and the settings'.
    pub skill: OwnSkill,
    pub flip: Option<Flip>,
    /// The name and the vehicle of each person in a race over a network. They sit after the `players`.
    pub guests: Vec<(String, String)>,
    /// Races the track the other way.
    pub reverse: bool,
    /// The ids of the cheats that are on. A mode that keeps a score passes over them.
    pub cheats: Vec<String>,
}

impl Lineup {
    /// Follows a vehicle or a track to its new name.
    pub fn rename(&mut self, file: &FileId, name: &str) {
        let names: Vec<&mut String> = match file.folder {
            TRACKS => self.track.iter_mut().collect(),
            VEHICLES => self.player_vehicles.iter_mut().flatten().collect(),
            super::CHEATS => self.cheats.iter_mut().collect(),
            _ => return,
        };
        names.into_iter().filter(|old| same_name(old, &file.id)).for_each(|old| *old = name.into());
    }
}

/// What to do when a vehicle or a track cannot be had.
#[derive(Clone, Copy)]
enum Missing<'a> {
    Fail,
    /// Keep what the race has, or else take any that works.
    MakeDo(Option<&'a Setup>),
}

impl Project {
    /// The setup, or why some part of it cannot be had.
    pub fn setup(&self, lineup: &Lineup) -> Result<Setup, ProjectError> {
        if let Some((_, error)) = self.store.errors().find(|(file, _)| **file == super::settings_file()) {
            return Err(error.clone().into());
        }
        self.arrange(lineup, Missing::Fail)
    }

    /// The setup, with stand-ins for whatever is missing or broken: what `running` has, or else any that works.
    pub fn setup_with_fallbacks(&self, lineup: &Lineup, running: Option<&Setup>) -> Result<Setup, ProjectError> {
        self.arrange(lineup, Missing::MakeDo(running))
    }

    /// The ids of the vehicles of one kind and class.
    pub fn vehicles_in(&self, division: Division) -> Vec<&str> {
        self.vehicles.iter().filter(|(_, vehicle)| vehicle.division() == division).map(|(id, _)| id.as_str()).collect()
    }

    fn arrange(&self, lineup: &Lineup, missing: Missing) -> Result<Setup, ProjectError> {
        if lineup.players > MAX_LOCAL_PLAYERS {
            return Err(ProjectError::TooManyPlayers(lineup.players));
        }
        if lineup.players + lineup.guests.len() > MAX_SEATS {
            return Err(ProjectError::TooManyPeople);
        }
        if let Some(laps) = lineup.laps.filter(|laps| !(1..=MAX_LAPS).contains(laps)) {
            return Err(ProjectError::Laps(laps));
        }
        let settings = self.settings();
        let wanted = match &lineup.track {
            name if lineup.reverse => self.reversed_track(name.as_ref().unwrap_or(&settings.race.track)),
            Some(name) => self.track_by_name_or_path(name),
            None => self.track(&settings.race.track).map(|(id, track)| (id.into(), Arc::clone(track))),
        };
        let (track_id, track) = wanted.or_else(|error| match missing {
            Missing::Fail => Err(error),
            Missing::MakeDo(Some(running)) => Ok((running.track_id.clone(), Arc::clone(&running.track))),
            Missing::MakeDo(None) => {
                self.ids(TRACKS).into_iter().find_map(|id| self.track_by_name_or_path(id).ok()).ok_or(error)
            }
        })?;

        let mut roster: Vec<Entrant> = Vec::new();
        for (name, vehicle, role) in self.seats(lineup).into_iter().take(MAX_CARS) {
            let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
            let name = names.find(|name| roster.iter().all(|other| other.name != *name)).unwrap_or_default();
            let entrant = |(id, vehicle): (&str, &Arc<_>)| Entrant::new(&name, id, Arc::clone(vehicle), role);
            let mut entrant = self.vehicle(&vehicle).map(entrant).or_else(|error| {
                let Missing::MakeDo(running) = missing else { return Err(error) };
                let present = running.and_then(|setup| setup.roster.iter().find(|other| other.name == name));
                let any = || self.ids(VEHICLES).first().and_then(|id| self.vehicle(id).ok());
                let found = present.map(|other| (other.vehicle_id.as_str(), &other.vehicle)).or_else(any);
                Ok(entrant(found.unwrap_or(("default", &Arc::default()))))
            })?;
            entrant.skill = if role.is_player() { lineup.player_skill } else { lineup.ai_skill };
            entrant.air_brake = lineup.air_brake.unwrap_or(AirBrakeUse::Skill);
            if let Some(flip) = lineup.flip.as_ref()
                && role == Role::Player(0)
            {
                self.flip(flip, &mut entrant);
            }
            roster.push(entrant);
        }
        let laps = track.laps(lineup.laps.unwrap_or(settings.race.laps));
        let settings = self.settings_for(lineup, &track);
        let mut setup = Setup { track_id, track, laps, roster, settings, extras: Arc::default(), seed: lineup.seed };
        for cheat in &lineup.cheats {
            self.apply_cheat(cheat, &mut setup)
                .or_else(|error| if matches!(missing, Missing::Fail) { Err(error) } else { Ok(()) })?;
        }
        Ok(setup)
    }

    fn flip(&self, flip: &Flip, entrant: &mut Entrant) {
        match flip {
            Flip::Saved => {
                if let Some(saved) = self.store.saved(&vehicle_file(&entrant.vehicle_id)) {
                    entrant.vehicle = Vehicle::from_value(saved).into();
                }
            }
            Flip::Vehicle(name) => {
                if let Ok((id, vehicle)) = self.vehicle(name) {
                    entrant.vehicle_id = id.into();
                    entrant.vehicle = Arc::clone(vehicle);
                }
            }
        }
    }

    /// The settings with the difficulty, the skill curves and the grip that hold for one race.
    fn settings_for(&self, lineup: &Lineup, track: &Track) -> Arc<Settings> {
        let mut settings = self.settings().for_race();
        track.layout.skill.override_in(&mut settings.skill);
        lineup.skill.override_in(&mut settings.skill);
        if track.weather() == WeatherKind::Rain {
            settings.surfaces.scale_grip(track.theme().weather.rain_grip_share);
        }
        let difficulty = &mut settings.difficulty;
        difficulty.level = lineup.difficulty.unwrap_or(difficulty.level);
        if let Some(usual) = lineup.usual_caution {
            let matched = &mut difficulty.matched;
            // Rounded, so that it is written into a replay and read back exactly.
            matched.start_caution = (matched.start_caution.lerp(usual, matched.memory_share) * 100.0).round() / 100.0;
        }
        Arc::new(settings)
    }

    /// The name, vehicle and role of each car. Where more are wanted than the settings list, the list repeats.
    fn seats(&self, lineup: &Lineup) -> Vec<(String, String, Role)> {
        let settings = self.settings();
        let players = settings.players.iter().cycle().take(lineup.players).enumerate().map(|(seat, player)| {
            let vehicle = lineup.player_vehicles[seat].as_ref().unwrap_or(&player.vehicle);
            (format!("Player {}", seat + 1), vehicle.clone(), Role::Player(seat))
        });
        let stand_in = |group: &Group| Rival { group: *group, ..Rival::default() };
        let listed =
            if settings.ai.is_empty() { Group::ALL.iter().map(stand_in).collect() } else { settings.ai.clone() };
        let of_class = lineup.ai_division.map(|division| self.vehicles_in(division)).unwrap_or_default();
        let rivals =
            listed.iter().cycle().take(lineup.ai.unwrap_or(settings.ai.len())).enumerate().map(|(index, rival)| {
                let name = if rival.name.trim().is_empty() { format!("AI {}", index + 1) } else { rival.name.clone() };
                let own = if rival.vehicle.trim().is_empty() { &settings.players[0].vehicle } else { &rival.vehicle };
                let is_of_class = self.vehicle(own).is_ok_and(|(id, _)| of_class.contains(&id));
                let stand_in = if !is_of_class { of_class.iter().cycle().nth(index).copied() } else { None };
                let vehicle = lineup.ai_vehicle.as_deref().or(stand_in).unwrap_or(own);
                (name, vehicle.to_owned(), Role::Ai(rival.group))
            });
        let guests = (lineup.players..).zip(lineup.guests.clone());
        let guests = guests.map(|(seat, (name, vehicle))| (name, vehicle, Role::Player(seat)));
        players.chain(guests).chain(rivals).collect()
    }
}
