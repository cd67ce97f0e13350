//! Makes track layouts: from real circuits, from drawings, and from a seed.

mod export;
mod forks;
mod generate;
mod import;
mod outline;
pub mod routes;

pub use export::export;
pub use generate::generate;
pub use import::{Import, ImportChoices, ModelImport, import, is_model};
