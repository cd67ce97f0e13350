//! All that a running script carries from one tick to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::display::{Display, Text};
use crate::value::Value;

/// The most values that a script may remember, and the most more for each car.
pub const MOST_VALUES: usize = 2000;
pub const MOST_CAR_VALUES: usize = 100;
pub const MOST_TIMERS: usize = 64;

/// What a script has to do with one car, or with the race as a whole. Copies share it until one changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Share {
    /// Only what has been set. The rest is as the script declares it.
    pub memory: BTreeMap<String, Value>,
    pub display: Display,
}

/// What a car was doing a tick ago, so that the script is told only when that starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Doing {
    /// A bit for each zone that it is in, in two halves.
    pub zones: [u64; 2],
    pub moves: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub tick: u64,
    pub name: String,
}

/// The part that a script's own calls change. A call that fails leaves it as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub common: Arc<Share>,
    /// By the cars' ids.
    pub cars: BTreeMap<u32, Arc<Share>>,
    pub timers: Arc<Vec<Timer>>,
    pub rolls: u64,
    pub verdict: Option<Arc<Text>>,
    pub has_ended: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptState {
    pub(crate) memory: Memory,
    pub(crate) doing: BTreeMap<u32, Doing>,
    /// The steps that it has taken beyond those that it has been allowed since.
    pub(crate) steps_owed: u64,
    /// The digest of the text that went past a limit. It is not run again.
    pub(crate) stopped: Option<u64>,
}

impl Memory {
    pub fn share(&self, car: Option<u32>) -> Option<&Share> {
        car.map_or(Some(&self.common), |id| self.cars.get(&id)).map(Arc::as_ref)
    }

    pub fn share_mut(&mut self, car: Option<u32>) -> &mut Share {
        Arc::make_mut(match car {
            Some(id) => self.cars.entry(id).or_default(),
            None => &mut self.common,
        })
    }
}

impl ScriptState {
    /// What is shown to everyone, and then what is shown to the car with this id. Each says whether it is the latter.
    pub fn displays(&self, car: u32) -> impl Iterator<Item = (bool, &Display)> {
        [None, Some(car)].into_iter().filter_map(|whose| Some((whose.is_some(), &self.memory.share(whose)?.display)))
    }

    /// The heading that it gave the results.
    pub fn verdict(&self) -> Option<&Text> {
        self.memory.verdict.as_deref()
    }

    /// Each timer's name, and the tick that it is due on.
    pub fn timers(&self) -> impl Iterator<Item = (&str, u64)> {
        self.memory.timers.iter().map(|timer| (timer.name.as_str(), timer.tick))
    }
}
