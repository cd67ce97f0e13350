//! The presets.

use crate::choice;

choice! {
    /// How much work goes into a frame.
    pub enum Quality { Low = "low", Medium = "medium", High = "high" }
}

pub(super) struct Preset {
    pub shadow_size: u32,
    /// The radius that each shadow cascade covers.
    pub cascades: &'static [f32],
    pub samples: u32,
    pub has_bloom: bool,
    pub has_soft_shadows: bool,
    /// Lights each corner, not each pixel.
    pub shades_corners: bool,
    /// Casts no shadows while the sun is weaker than the light in the shade, as at night or in heavy rain.
    pub skips_faint_shadows: bool,
    /// Multiplies each instance's range.
    pub range: f32,
}

impl Preset {
    /// The same for one of several views. Each has its own shadow maps, which are smaller as the view is.
    pub fn shared_by(self, views: usize) -> Self {
        let eighths = match views {
            _ if self.shades_corners => 8,
            0 | 1 => 8,
            2 => 6,
            3 | 4 => 4,
            _ => 3,
        };
        Self { shadow_size: self.shadow_size * eighths / 8, ..self }
    }
}

impl Quality {
    pub(super) fn preset(self) -> Preset {
        match self {
            Self::Low => Preset {
                shadow_size: 576,
                cascades: &[18.0],
                samples: 1,
                has_bloom: false,
                has_soft_shadows: false,
                shades_corners: true,
                skips_faint_shadows: true,
                range: 0.26,
            },
            Self::Medium => Preset {
                shadow_size: 1536,
                cascades: &[22.0, 110.0],
                samples: 4,
                has_bloom: true,
                has_soft_shadows: false,
                shades_corners: false,
                skips_faint_shadows: false,
                range: 0.75,
            },
            Self::High => Preset {
                shadow_size: 2048,
                cascades: &[16.0, 55.0, 190.0],
                samples: 4,
                has_bloom: true,
                has_soft_shadows: true,
                shades_corners: false,
                skips_faint_shadows: false,
                range: 1.0,
            },
        }
    }
}
