//! What one race adds to the players' career.

use hairpin_engine::clock::TICK;
use hairpin_race::sim::Session;
use hairpin_race::sim::race::{Event, Race};

use crate::modes::{Career, Placing, Profile, RunningMode, Totals};
use crate::project::PaceHistory;
use crate::stored::Merge;

#[derive(Default)]
pub struct Earnings {
    /// There may be something for the profile, or the mode may need something from it.
    pub is_due: bool,
    /// People had the controls on the last tick, and not the autopilot.
    pub is_driven: bool,
    pub has_cheated: bool,
    pub was_rewound: bool,
    /// The players' pace in the races before this one, so that a race which is run to its end again counts once.
    earlier_paces: PaceHistory,
    /// The same for their places in the career, since a place by score can still be lost after the finish.
    earlier_places: Vec<Placing>,
    /// How far a person has driven the first car.
    driven_m: f32,
    /// What of this race is in the career's totals already.
    counted: Totals,
}

impl Earnings {
    pub fn new(career: &Career) -> Self {
        Self { earlier_paces: career.pace_history(), earlier_places: career.event_places.clone(), ..Self::default() }
    }

    /// Call after every tick. `has_result` says that the mode has something to hand in.
    pub fn follow(&mut self, race: &Race, has_result: bool) {
        self.is_due |= has_result || race.events().iter().any(|event| matches!(event, Event::Lap { .. }));
        if self.is_driven && race.end_time(0).is_none() {
            self.driven_m += race.cars()[0].state.motion.velocity.length() * TICK;
        }
    }

    /// Brings the profile up to date if that is due, and returns whether it was.
    pub fn hand_in(&mut self, session: &Session, mode: &mut RunningMode, profile: &mut Profile) -> bool {
        if !std::mem::take(&mut self.is_due) || self.has_cheated {
            return false;
        }
        self.count(&session.race, profile.progress_mut());
        if let Some(caution) = self.players_caution(session) {
            profile.progress_mut().set_pace_history(self.earlier_paces.with(&session.race.setup().track_id, caution));
        }
        if let Some(event) = mode.event.as_ref().filter(|_| mode.is_placed() && self.is_driven && !self.was_rewound) {
            self.place(event, &session.race, profile.progress_mut());
        }
        // Otherwise, what was earned or lost before the rewind stands.
        if !self.was_rewound || mode.kind.judges_rewinds {
            mode.rules.update_profile(&session.race, profile);
        }
        true
    }

    /// Keeps the best player's place in an event, once the players are home.
    fn place(&self, event: &str, race: &Race, career: &mut Career) {
        let best = race.players().map(|car| race.cars()[car].position as u32).min();
        let Some(place) = best.filter(|_| race.players_end_time().is_some()) else { return };
        let placing = Placing { name: event.into(), difficulty: race.setup().settings.difficulty.level, place };
        career.event_places.retain(|known| known.name != event);
        for earlier in self.earlier_places.iter().filter(|known| known.name == event).chain([&placing]) {
            earlier.enter_in(&mut career.event_places);
        }
    }

    /// Adds what is new of this race to the career's totals.
    pub fn count(&mut self, race: &Race, career: &mut Career) {
        if self.has_cheated {
            return;
        }
        let so_far = Totals::of(race, self.driven_m, self.is_driven && !self.was_rewound);
        career.totals = Totals::merge(&self.counted, &so_far, &career.totals);
        self.counted = Totals::merge(&self.counted, &so_far, &self.counted);
    }

    /// The mean measured pace of the players who have driven a lap of a matched race.
    fn players_caution(&self, session: &Session) -> Option<f32> {
        let race = &session.race;
        let lapped = race.players().filter(|car| race.cars()[*car].progress.laps_done() > 0);
        let cautions: Vec<_> = lapped.filter_map(|car| session.drivers.measured_caution(car)).collect();
        (self.is_driven && !cautions.is_empty()).then(|| cautions.iter().sum::<f32>() / cautions.len() as f32)
    }
}
