//! Makes track layouts: from real circuits' centre lines, and from a seed.

mod generate;
mod import;
mod outline;

pub use generate::generate;
pub use import::{ImportOptions, import};
