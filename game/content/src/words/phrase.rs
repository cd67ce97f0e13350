//! Something to say, before it is put into a language. It is plain data, so that a guest reads a host's in their own.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Words;

const MOST_ARGUMENTS: usize = 4;

/// Makes a [`Phrase`]: `phrase!("laps", count = 3)`.
#[macro_export]
macro_rules! phrase {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::Phrase::new($key)$(.with(stringify!($name), $value))*
    };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Argument {
    /// It can choose a plural.
    Number(f64),
    Text(String),
    /// Something whose name may be translated, as [`Words::name`] takes it.
    Name {
        kind: String,
        id: String,
    },
}

impl Argument {
    pub fn name(kind: &str, id: &str) -> Self {
        Self::Name { kind: kind.into(), id: id.into() }
    }
}

macro_rules! from_number {
    ($($type:ty),+) => {$(
        impl From<$type> for Argument {
            fn from(number: $type) -> Self {
                Self::Number(number as f64)
            }
        }
    )+};
}
from_number!(u16, u32, i32, usize);

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// A message's key, and its arguments. It is displayed in the built-in English.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Phrase {
    key: String,
    /// The key is a script's own text, which stands where no language has a message for it.
    is_written: bool,
    arguments: Box<[Option<(String, Argument)>; MOST_ARGUMENTS]>,
}

impl Phrase {
    pub fn new(key: &str) -> Self {
        Self { key: key.into(), ..Self::default() }
    }

    /// A text of a script's, in which each `{name}` is filled in.
    pub fn written(text: &str) -> Self {
        Self { is_written: true, ..Self::new(text) }
    }

    pub(super) fn is_written(&self) -> bool {
        self.is_written
    }

    /// A name or a text on its own.
    pub fn just(text: impl Into<Argument>) -> Self {
        phrase!("just", text = text)
    }

    pub fn with(mut self, name: &str, value: impl Into<Argument>) -> Self {
        let free = self.arguments.iter_mut().find(|slot| slot.is_none());
        *free.expect("no message has more arguments") = Some((name.into(), value.into()));
        self
    }

    pub(super) fn key(&self) -> &str {
        &self.key
    }

    pub(super) fn arguments(&self) -> impl Iterator<Item = &(String, Argument)> {
        self.arguments.iter().flatten()
    }

    /// Changes each piece of its text, as is needed for one from another computer.
    pub fn clean(&mut self, clean: impl Fn(&str) -> String) {
        self.key = clean(&self.key);
        for (_, argument) in self.arguments.iter_mut().flatten() {
            match argument {
                Argument::Number(number) => *number = if number.is_finite() { number.clamp(-1e9, 1e9) } else { 0.0 },
                Argument::Text(text) => *text = clean(text),
                Argument::Name { kind, id } => (*kind, *id) = (clean(kind), clean(id)),
            }
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Words::english().say(self))
    }
}
