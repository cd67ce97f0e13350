//! A mode's saved state, whatever its type.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use hairpin_race::sim::RestoreError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

trait State: Any + Debug + Send + Sync {
    fn to_json(&self) -> String;
}

impl<T: Any + Debug + Send + Sync + Serialize> State for T {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a mode's state is plain data")
    }
}

/// A rewind keeps ten of these a second, so one is turned into text only when it is stored or compared.
#[derive(Clone, Debug)]
pub struct SavedMode(Held);

#[derive(Clone, Debug)]
enum Held {
    Value(Arc<dyn State>),
    Json(String),
}

impl SavedMode {
    pub fn of<T: Any + Debug + Send + Sync + Serialize>(state: T) -> Self {
        Self(Held::Value(Arc::new(state)))
    }

    /// The state that it was made of.
    pub fn read<T: Any + Clone + DeserializeOwned>(&self) -> Result<T, RestoreError> {
        match &self.0 {
            Held::Value(state) => (&**state as &dyn Any).downcast_ref().cloned().ok_or(RestoreError::OtherMode),
            Held::Json(text) => serde_json::from_str(text).map_err(|_| RestoreError::Damaged),
        }
    }

    fn json(&self) -> String {
        match &self.0 {
            Held::Value(state) => (**state).to_json(),
            Held::Json(text) => text.clone(),
        }
    }
}

/// That of a mode which remembers nothing.
impl Default for SavedMode {
    fn default() -> Self {
        Self::of(())
    }
}

impl PartialEq for SavedMode {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json()
    }
}

impl Serialize for SavedMode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.json())
    }
}

impl<'de> Deserialize<'de> for SavedMode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self(Held::Json(text)))
    }
}
