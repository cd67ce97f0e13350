//! The simulation. It is headless: no window, GPU, sound, wall clock or global random source.

pub mod ai;
mod controls;
pub mod crash_test;
pub mod extras;
pub mod handling;
mod help;
pub mod kinds;
pub mod measure;
pub(crate) mod noise;
pub mod person;
pub mod race;
mod report;
mod saved;
mod session;
pub mod settings;
mod setup;
pub mod surfaces;
pub mod telemetry;
pub mod theme;
pub mod track;
pub mod vehicle;
mod wayfinder;

pub use controls::Controls;
pub(crate) use controls::PackedControls;
pub use help::Help;
pub use report::{CarReport, Report, lap_clock};
pub(crate) use saved::digest_of;
pub use saved::{RestoreError, SavedSession};
pub use session::Session;
pub use settings::Settings;
pub use setup::{Entrant, Role, Setup};
pub use vehicle::Vehicle;
