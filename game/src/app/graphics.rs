//! What the game asks of the window's graphics, and what they tell it.

use std::collections::HashMap;
use std::time::Duration;

use hairpin_engine::render::{Gpu, Quality, ShaderError};

use super::Options;
use super::auto_quality::{AutoQuality, Level};
use super::options::Preset;

/// What a frame's cost depends on: its millions of pixels, to the nearest half, and its number of views.
type Load = (u32, usize);

pub struct GraphicsWishes {
    pub wants_new_device: bool,
    pub wants_photo: bool,
    pub shader_error: Option<ShaderError>,
    /// What the last frame was drawn at.
    pub drawn_at: Level,
    /// What the command line asked for, and what the options had then. It holds until the player picks another.
    forced: Option<(Quality, Preset)>,
    automatic: HashMap<Load, AutoQuality>,
    /// That of the last frame, if its level was chosen automatically.
    load: Option<Load>,
}

impl GraphicsWishes {
    pub fn new(forced: Option<Quality>, options: &Options) -> Self {
        Self {
            wants_new_device: false,
            wants_photo: false,
            shader_error: None,
            drawn_at: (Quality::Low, 1.0),
            forced: forced.map(|quality| (quality, options.quality)),
            automatic: HashMap::new(),
            load: None,
        }
    }

    /// The preset and the render scale for a frame of this size, with this many views.
    pub fn choose(&mut self, options: &Options, gpu: &Gpu, [width, height]: [u32; 2], views: usize) -> Level {
        self.forced.take_if(|(_, preset)| *preset != options.quality);
        let fixed = self.forced.map(|(quality, _)| quality).or(options.quality.fixed());
        let load = ((width * height + 250_000) / 500_000, views);
        self.load = fixed.is_none().then_some(load);
        let (quality, scale) = match fixed {
            Some(quality) => (quality, 1.0),
            None => self.automatic.entry(load).or_insert_with(|| AutoQuality::new(gpu.is_software())).level(),
        };
        self.drawn_at = (quality, (scale * options.render_scale).max(options.render_scale.min(0.5)));
        self.drawn_at
    }

    /// Takes the time of the last frame.
    pub fn add_frame(&mut self, elapsed: Duration) {
        if let Some(automatic) = self.load.and_then(|load| self.automatic.get_mut(&load)) {
            automatic.add_frame(elapsed.as_secs_f32());
        }
    }
}
