//! Sets that a designer adds to, and the names of their members.

use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::names::fold;
use super::schema::to_value;
use super::{Field, Kind, NameError};

const NAME_BYTES: usize = 32;

/// The name of a [`Table`]'s member. It is in lower case, with `_` for a space or a dash, and is cheap to copy.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name([u8; NAME_BYTES]);

impl Name {
    /// A name that the code knows. It must already be in that form.
    pub const fn known(text: &str) -> Self {
        let mut bytes = [0; NAME_BYTES];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self(bytes)
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let folded = fold(text);
        if folded.is_empty() {
            Err(NameError::Empty)
        } else if let Some(bad) = folded.chars().find(|letter| !letter.is_alphanumeric() && *letter != '_') {
            Err(NameError::Contains(bad))
        } else if folded.len() > NAME_BYTES {
            Err(NameError::TooManyBytes(NAME_BYTES))
        } else {
            Ok(Self::known(&folded))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// Values of one type by their names, in the order that they were written in. In JSON it is an object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table<T>(pub Vec<(Name, T)>);

impl<T> Table<T> {
    /// One member.
    pub fn get(&self, name: Name) -> Option<&T> {
        self.0.iter().find(|(own, _)| *own == name).map(|(_, member)| member)
    }

    /// One member, or else the first.
    ///
    /// # Panics
    /// If it is empty, which a table with built-in members never is.
    pub fn of(&self, name: Name) -> &T {
        self.get(name).unwrap_or(&self.0[0].1)
    }

    /// Replaces a member, or adds it at the end.
    pub fn set(&mut self, name: Name, member: T) {
        match self.0.iter_mut().find(|(own, _)| *own == name) {
            Some((_, old)) => *old = member,
            None => self.0.push((name, member)),
        }
    }

    /// The members' names, in order.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.0.iter().map(|(name, _)| *name)
    }

    /// A table of one part of each member.
    pub fn map<U>(&self, part: impl Fn(&T) -> U) -> Table<U> {
        Table(self.0.iter().map(|(name, member)| (*name, part(member))).collect())
    }
}

impl<T> FromIterator<(Name, T)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (Name, T)>>(members: I) -> Self {
        Self(members.into_iter().collect())
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, member)| (name, member)))
    }
}

impl<'de, T: serde::de::DeserializeOwned> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let member = |(key, value): (String, Value)| {
            Ok((key.parse().map_err(D::Error::custom)?, T::deserialize(value).map_err(D::Error::custom)?))
        };
        Map::deserialize(deserializer)?.into_iter().map(member).collect::<Result<_, _>>().map(Self)
    }
}

/// A member that a table always has: its name, its help and its default.
pub type BuiltIn<T> = (&'static str, &'static str, T);

impl<T: Serialize> Table<T> {
    /// A table of built-in members alone.
    pub fn built_in(members: impl IntoIterator<Item = BuiltIn<T>>) -> Self {
        Self(members.into_iter().map(|(name, _, member)| (Name::known(name), member)).collect())
    }
}

impl Kind {
    /// The most members that a table may have.
    pub const MOST_MEMBERS: usize = 200;

    /// A table of `member` values. One that is added starts as `added`, and is described by `help`.
    pub fn table<T: Serialize>(
        member: Kind,
        built_in: impl IntoIterator<Item = BuiltIn<T>>,
        help: &'static str,
        added: &T,
    ) -> Self {
        let field = |(key, help, default): BuiltIn<T>| Field::new(key, help, member.clone(), to_value(&default));
        // A declaration is made once, and lives as long as the program.
        let built_in = built_in.into_iter().map(field).collect::<Vec<_>>().leak();
        Self::Table { built_in, added: Box::leak(Field::new("NAME", help, member, to_value(added)).into()) }
    }
}

#[test]
fn a_name_is_read_as_a_person_would_read_it() {
    assert_eq!(" Deep-Mud ".parse(), Ok(Name::known("deep_mud")));
    assert_eq!("泥".parse::<Name>().unwrap().as_str(), "泥");
    for bad in ["", "a/b", "a.b", "a\0", &"x".repeat(33)] {
        assert!(bad.parse::<Name>().is_err(), "{bad:?}");
    }
}
