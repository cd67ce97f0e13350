//! Rules as scripts. A script follows a race and makes rulings on it, and can reach nothing else.
//!
//! A [`Program`] is a script that has been read, and a [`Referee`] runs one beside a race.

mod api;
mod declaration;
mod display;
mod facts;
mod handlers;
mod host;
mod lint;
mod program;
mod referee;
mod sandbox;
mod slips;
mod state;
mod value;

pub use api::reference;
pub use declaration::{Declaration, Parameter, Range};
pub use display::{Cue, Display, Panel, Text, Word};
pub use program::Program;
pub use referee::Referee;
pub use state::ScriptState;
