//! From the settings and the command line to a race's setup.

use std::sync::Arc;

use hairpin_engine::tuning::{Tunable, same_name};

use super::members::{keep_only_members_of, own_settings};
use super::modes::cheat::Subject;
use super::{Flip, Lineup, Project, ProjectError, TRACKS, VEHICLES, vehicle_file};
use hairpin_race::sim::ai::{AirBrakeUse, Group};
use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS, MAX_LOCAL_PLAYERS, MAX_SEATS, Rival};
use hairpin_race::sim::surfaces::scale_grip;
use hairpin_race::sim::track::Track;
use hairpin_race::sim::track::theme::WeatherKind;
use hairpin_race::sim::vehicle::Division;
use hairpin_race::sim::{Entrant, Role, Settings, Setup, Vehicle};

/// What to do when a vehicle or a track cannot be had.
#[derive(Clone, Copy)]
enum Missing<'a> {
    Fail,
    /// Keep what the race has, or else take any that works.
    FallBack(Option<&'a Setup>),
}

impl Project {
    /// The setup, or why some part of it cannot be had.
    pub fn setup(&self, lineup: &Lineup) -> Result<Setup, ProjectError> {
        if let Some(error) = self.store.error(&super::settings_file()) {
            return Err(error.clone().into());
        }
        self.arrange(lineup, Missing::Fail)
    }

    /// The setup, with stand-ins for whatever is missing or broken: what `running` has, or else any that works.
    pub fn setup_with_fallbacks(&self, lineup: &Lineup, running: Option<&Setup>) -> Result<Setup, ProjectError> {
        self.arrange(lineup, Missing::FallBack(running))
    }

    /// The ids of the vehicles of one kind and class.
    pub fn vehicles_in(&self, division: Division) -> Vec<&str> {
        self.vehicles.iter().filter(|(_, vehicle)| vehicle.division() == division).map(|(id, _)| id.as_str()).collect()
    }

    fn arrange(&self, lineup: &Lineup, missing: Missing) -> Result<Setup, ProjectError> {
        if lineup.players > MAX_LOCAL_PLAYERS {
            return Err(ProjectError::TooManyPlayers(lineup.players));
        }
        if lineup.players + lineup.seating.guests.len() > MAX_SEATS {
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
            Missing::FallBack(Some(running)) => Ok((running.track_id.clone(), Arc::clone(&running.track))),
            Missing::FallBack(None) => {
                self.ids(TRACKS).into_iter().find_map(|id| self.track_by_name_or_path(id).ok()).ok_or(error)
            }
        })?;

        if matches!(missing, Missing::Fail) {
            let path = self.path_of_track(lineup.track.as_ref().unwrap_or(&settings.race.track));
            self.unknown_in_track(&path, &track.layout).map_or(Ok(()), Err)?;
        }
        let seats = self.seats(lineup);
        let room = track.most_cars().unwrap_or(MAX_CARS);
        if track.is_stage() && seats.len() > room && matches!(missing, Missing::Fail) {
            return Err(ProjectError::GridIsFull { id: track_id, room, wanted: seats.len() });
        }
        let mut roster: Vec<Entrant> = Vec::new();
        for (name, vehicle, role) in seats.into_iter().take(room.min(MAX_CARS)) {
            let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
            let name = names.find(|name| roster.iter().all(|other| other.name != *name)).unwrap_or_default();
            let entrant = |(id, vehicle): (&str, &Arc<_>)| Entrant::new(&name, id, Arc::clone(vehicle), role);
            let mut entrant = self.vehicle(&vehicle).map(entrant).or_else(|error| {
                let Missing::FallBack(running) = missing else { return Err(error) };
                let present = running.and_then(|setup| setup.roster.iter().find(|other| other.name == name));
                let any = || self.ids(VEHICLES).first().and_then(|id| self.vehicle(id).ok());
                let found = present.map(|other| (other.vehicle_id.as_str(), &other.vehicle)).or_else(any);
                Ok(entrant(found.unwrap_or(("default", &Arc::default()))))
            })?;
            entrant.skill = if role.is_player() { lineup.seating.skill } else { lineup.rivals.skill };
            entrant.air_brake = lineup.tweaks.air_brake.unwrap_or(AirBrakeUse::Skill);
            if let Some(flip) = lineup.tweaks.flip.as_ref()
                && role == Role::Player(0)
            {
                self.flip(flip, &mut entrant);
            }
            if let Role::Player(seat) = role
                && let Some(Some(paint)) = lineup.seating.paints.get(seat)
            {
                let looks = &mut Arc::make_mut(&mut entrant.vehicle).looks;
                (looks.colour, looks.keeps_colour) = (*paint, true);
            }
            roster.push(entrant);
        }
        let laps = track.laps(lineup.laps.unwrap_or(settings.race.laps));
        let settings = self.settings_for(lineup, &track_id, &track);
        let (extras, scripts) = Default::default();
        let mut setup = Setup { track_id, track, laps, roster, settings, extras, scripts, seed: lineup.seed };
        for cheat in &lineup.tweaks.cheats {
            self.apply_cheat(cheat, &mut setup)
                .or_else(|error| if matches!(missing, Missing::Fail) { Err(error) } else { Ok(()) })?;
        }
        match missing {
            Missing::Fail => self.add_rules(lineup, &mut setup, None).map_or(Ok(()), Err)?,
            Missing::FallBack(running) => _ = self.add_rules(lineup, &mut setup, running),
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
    fn settings_for(&self, lineup: &Lineup, track_id: &str, track: &Track) -> Arc<Settings> {
        let usual = self.settings().for_race();
        let mut settings = own_settings(&track.layout).changed(&usual, &[Subject::Settings]).unwrap_or(usual);
        track.layout.skill.override_in(&mut settings.skill);
        lineup.rivals.curves.override_in(&mut settings.skill);
        if track.weather() == WeatherKind::Rain {
            scale_grip(&mut settings.surfaces, track.theme().weather.rain_grip_share);
        }
        keep_only_members_of(&track.layout, &mut settings);
        let difficulty = &mut settings.difficulty;
        difficulty.level = lineup.rivals.difficulty.unwrap_or(difficulty.level);
        difficulty.caution.shift(lineup.rivals.extra_caution);
        if let Some(usual) = &lineup.seating.usual_pace {
            usual.tell(track_id, &mut difficulty.matched);
        }
        Arc::new(settings)
    }

    /// The name, vehicle and role of each car. Where more are wanted than the settings list, the list repeats.
    fn seats(&self, lineup: &Lineup) -> Vec<(String, String, Role)> {
        let settings = self.settings();
        let players = settings.players.iter().cycle().take(lineup.players).enumerate().map(|(seat, player)| {
            let vehicle = lineup.seating.vehicles[seat].as_ref().unwrap_or(&player.vehicle);
            let name = lineup.seating.names[seat].clone().unwrap_or_else(|| format!("Player {}", seat + 1));
            (name, vehicle.clone(), Role::Player(seat))
        });
        let stand_in = |group: &Group| Rival { group: *group, ..Rival::default() };
        let mut listed: Vec<_> =
            if settings.ai.is_empty() { Group::ALL.iter().map(stand_in).collect() } else { settings.ai.clone() };
        let is_wanted =
            |rival: &Rival| lineup.rivals.only.as_ref().is_some_and(|only| same_name(only.trim(), rival.name.trim()));
        listed.sort_by_key(|rival| !is_wanted(rival));
        let of_class = lineup.rivals.division.map(|division| self.vehicles_in(division)).unwrap_or_default();
        let count = lineup.rival_count(settings);
        let rivals = listed.iter().cycle().take(count).enumerate().map(|(index, rival)| {
            let name = if rival.name.trim().is_empty() { format!("AI {}", index + 1) } else { rival.name.clone() };
            let own = if rival.vehicle.trim().is_empty() { &settings.players[0].vehicle } else { &rival.vehicle };
            let is_of_class = self.vehicle(own).is_ok_and(|(id, _)| of_class.contains(&id));
            let stand_in = if !is_of_class { of_class.iter().cycle().nth(index).copied() } else { None };
            let vehicle = lineup.rivals.vehicle.as_deref().or(stand_in).unwrap_or(own);
            (name, vehicle.to_owned(), Role::Ai(rival.group))
        });
        let guests = (lineup.players..).zip(lineup.seating.guests.clone());
        let guests = guests.map(|(seat, (name, vehicle))| (name, vehicle, Role::Player(seat)));
        players.chain(guests).chain(rivals).collect()
    }
}
