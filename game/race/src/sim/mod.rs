//! The simulation. It is headless: no window, GPU, sound, wall clock or global random source.

pub mod ai;
mod controls;
pub mod crash_test;
mod digest;
pub mod extras;
pub mod formats;
mod help;
pub mod items;
pub mod measure;
pub mod noise;
pub mod person;
pub mod props;
pub mod race;
mod report;
mod saved;
mod session;
pub mod settings;
mod setup;
mod skill;
pub mod surfaces;
pub mod telemetry;
pub mod track;
pub mod vehicle;
pub mod walls;
mod wayfinder;

pub use controls::Controls;
pub use controls::PackedControls;
pub use digest::digest_of;
pub use help::Help;
pub use race::RestoreError;
pub use report::{CarReport, Report, lap_clock, score_text};
pub use saved::SavedSession;
pub use session::Session;
pub use settings::Settings;
pub use setup::{Entrant, Role, Script, Setup};
pub use vehicle::Vehicle;
