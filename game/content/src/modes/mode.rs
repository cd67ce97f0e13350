//! The seam between a race and the rules that it is played by.

use std::any::Any;
use std::sync::Arc;

use hairpin_race::replay::poses::PosedCar;
use hairpin_race::sim::ai::RoadEstimate;
use hairpin_race::sim::race::{Race, Ruling};
use hairpin_race::sim::vehicle::Division;
use hairpin_race::sim::{Help, RestoreError, Setup};

use super::{Career, Profile, SavedMode, Scoreboard};
use crate::project::{Lineup, Project, ProjectError};
use crate::words::Phrase;

/// The rules of one race. A quick race is what every default adds up to.
///
/// A mode changes the race only through its setup and its rulings. Both are recorded and sent to guests, so a replay
/// and a guest need to know nothing of the mode.
#[allow(unused_variables, reason = "the defaults use none of what they are given")]
pub trait Mode: Any + Send {
    /// The id of the series or the lesson that is being played, if the mode has such. It follows a renaming.
    fn subject(&self) -> &str {
        ""
    }

    /// What was asked for, with what the mode lays down in its place.
    fn lineup(&mut self, project: &Project, wanted: Lineup) -> Lineup {
        wanted
    }

    /// The race as the data now has it, keeping from `running` whatever has gone missing or broken.
    ///
    /// It is asked again after each edit, so it must repeat whatever the mode has changed.
    fn setup(&mut self, project: &Project, lineup: &Lineup, running: Option<&Setup>) -> Result<Setup, ProjectError> {
        project.setup_with_fallbacks(lineup, running)
    }

    /// Takes in the tick that has just run.
    fn follow(&mut self, tick: &mut Tick) {}

    /// Takes in a new setup or a restored state. Returns whether [`update_profile`](Self::update_profile) is now due.
    fn notice_edit(&mut self, race: &Race) -> bool {
        false
    }

    /// The race is being called to an end, though not everyone is home.
    fn conclude(&mut self, race: &Race) {}

    /// The race's time at which it was over for the last of the players.
    fn ended_at(&self, race: &Race) -> Option<f64> {
        race.players_end_time()
    }

    /// All that [`follow`](Self::follow) remembers from tick to tick.
    fn save(&self) -> SavedMode {
        SavedMode::default()
    }

    /// The state to come back to in a rewind, where that should void more than a restore does.
    fn save_for_rewind(&self, race: &Race) -> SavedMode {
        self.save()
    }

    /// Goes back to a saved state. If it fails, nothing has changed.
    fn restore(&mut self, saved: &SavedMode) -> Result<(), RestoreError> {
        Ok(())
    }

    /// The road that the race must be on, for a mode that lays one as it goes.
    fn road(&self) -> Option<&Arc<RoadEstimate>> {
        None
    }

    /// Hands in what has been achieved so far. It may be called again for the same result.
    fn update_profile(&mut self, race: &Race, profile: &mut Profile) {}

    /// Whether leaving now would count as a loss.
    fn is_at_stake(&self) -> bool {
        false
    }

    /// Takes back the loss that leaving would be.
    fn call_off(&self, career: &mut Career) {}

    /// Throws away the results that this race would follow on from.
    fn start_afresh(&self, career: &mut Career) {}

    /// What a lobby says of this race before it starts.
    fn outlook(&self, career: &Career) -> Outlook {
        Outlook::default()
    }

    /// What the display adds for this mode.
    fn scoreboard(&self, race: &Race) -> Scoreboard {
        Scoreboard::default()
    }

    /// A car to race against, as it was `ago` seconds before the last tick.
    fn ghost(&self, race: &Race, ago: f32) -> Option<PosedCar> {
        None
    }

    /// The distance along the road at which it ends, if that is not at the line.
    fn goal(&self) -> Option<f32> {
        None
    }
}

/// One tick as a mode sees it, and what the mode makes of it.
pub struct Tick<'a> {
    pub race: &'a Race,
    /// The help that the first player has on.
    pub help: &'a Help,
    /// Whether they, or the AI for them, are steering. What the help does is no part of it.
    pub is_steered: bool,
    pub has_cheated: bool,
    /// They are carried out in order, once the mode has returned.
    pub rulings: Vec<Ruling>,
    /// Set it when there is something for [`Mode::update_profile`].
    pub has_result: bool,
    /// Set it to move the race onto another road.
    pub new_road: Option<Arc<RoadEstimate>>,
}

/// How a run of races stands before the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    /// Such as `Club cup, round 2 of 4`.
    pub title: Option<Phrase>,
    /// The vehicles that may be chosen, if not all may.
    pub division: Option<Division>,
    /// Each driver and their points, from the leader down.
    pub points: Vec<(String, u32)>,
    /// Some races have been run, and more are to come.
    pub is_under_way: bool,
}
