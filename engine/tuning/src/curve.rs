//! The two compound values that have their own widgets.

use serde::{Deserialize, Serialize};

/// Straight lines through points that rise in x, and level beyond the ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve(Vec<[f32; 2]>);

impl Curve {
    /// A curve through `points`, which should rise in x.
    pub fn new(points: impl Into<Vec<[f32; 2]>>) -> Self {
        Self(points.into())
    }

    /// The points, as `[x, y]`.
    pub fn points(&self) -> &[[f32; 2]] {
        &self.0
    }

    /// The height at `x`.
    pub fn at(&self, x: f32) -> f32 {
        let after = self.0.partition_point(|point| point[0] <= x);
        match (after.checked_sub(1).map(|before| self.0[before]), self.0.get(after)) {
            (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
            (Some([_, y]), None) | (None, Some(&[_, y])) => y,
            (None, None) => 0.0,
        }
    }
}

/// An sRGB colour, stored as `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// From a number written as `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// As linear light, from 0 to 1.
    pub fn linear(self) -> glam::Vec3 {
        self.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2)).into()
    }

    /// The colour a share of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share) as u8))
    }
}

impl From<Colour> for String {
    fn from(Colour([r, g, b]): Colour) -> Self {
        format!("#{r:02x}{g:02x}{b:02x}")
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16) {
            Ok(number) if is_hex => Ok(Self::hex(number)),
            _ => Err("a colour is written \"#rrggbb\""),
        }
    }
}
