//! Makes track layouts: from real circuits, from drawings, and from a seed.

mod dress;
mod export;
mod forks;
mod generate;
mod import;
mod outline;
pub mod routes;

pub use dress::dressed;
pub use export::export;
pub use generate::generate;
pub use import::{Import, ImportChoices, ModelImport, Picture, Source, Underlay, import, is_model};
