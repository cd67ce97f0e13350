//! Controllers and the keyboard, as state that is read once a frame.

mod keyboard;
mod pad;
mod pads;

pub use keyboard::Keyboard;
pub use pad::{Pad, PadButton, PadFamily, RawInput};
pub use pads::Pads;
pub use winit::keyboard::KeyCode;
