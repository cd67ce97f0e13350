//! A race, and its replay. Nothing here needs a window, a GPU, a pad or sound.

pub mod replay;
pub mod sim;
