//! What the game asks of the window's graphics, and what they tell it.

use hairpin_engine::render::{Gpu, Quality, ShaderError};

use super::Options;
use super::options::Preset;

pub struct GraphicsWishes {
    pub wants_new_device: bool,
    pub wants_photo: bool,
    pub shader_error: Option<ShaderError>,
    /// What the command line asked for, and what the options had then. It holds until the player picks another.
    forced: Option<(Quality, Preset)>,
}

impl GraphicsWishes {
    pub fn new(forced: Option<Quality>, options: &Options) -> Self {
        let forced = forced.map(|quality| (quality, options.quality));
        Self { wants_new_device: false, wants_photo: false, shader_error: None, forced }
    }

    pub fn quality(&mut self, options: &Options, gpu: &Gpu) -> Quality {
        self.forced.take_if(|(_, preset)| *preset != options.quality);
        self.forced.map_or_else(|| options.quality.quality(gpu.is_software()), |(quality, _)| quality)
    }
}
