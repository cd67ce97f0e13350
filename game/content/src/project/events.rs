//! From an event of the career to what a race is asked to be.

use hairpin_race::sim::vehicle::Division;

use super::modes::career::{CareerFile, Event, EventFormat};
use super::{Lineup, Project, TRACKS};

impl Project {
    /// Without a `career.json`, it has no events.
    pub fn career(&self) -> &CareerFile {
        &self.career
    }

    /// The vehicles that race in an event.
    pub fn division_of(&self, event: &Event) -> Division {
        match self.series(&event.series) {
            Ok((_, series)) if event.format == EventFormat::Cup => series.division(),
            _ => event.own_division(),
        }
    }

    /// The id that a race on an event's track has, which tells its direction.
    pub fn track_of(&self, event: &Event) -> String {
        let id = self.find(TRACKS, &event.track).unwrap_or(&event.track);
        if event.reverse { self.reversed_name(id) } else { id.into() }
    }

    /// `wanted`, with what its event lays down in its place.
    pub fn in_event(&self, wanted: &Lineup) -> Lineup {
        let mut lineup = wanted.clone();
        let Some((tier, event)) = wanted.event.as_deref().and_then(|key| self.career.event(key)) else { return lineup };
        lineup.rivals.extra_caution = tier.extra_caution;
        if event.format == EventFormat::Cup {
            return lineup;
        }
        let is_duel = event.format == EventFormat::Duel;
        lineup.track = Some(event.track.clone());
        lineup.reverse = event.reverse;
        lineup.laps = Some(event.laps);
        lineup.items = Some(event.items);
        lineup.ai = Some(if is_duel { 1 } else { event.rivals as usize });
        lineup.rivals.division = Some(event.own_division());
        lineup.rivals.only = is_duel.then(|| event.rival.clone());
        lineup
    }
}
