//! Decodes PNG and JPEG.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

const MAX_MEGAPIXELS: u64 = 68;

/// Why a picture cannot be used. Each message follows its name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum PictureError {
    #[error("is not a PNG or JPEG picture; save it as one")]
    OtherKind,
    #[error("is a damaged picture: {0}")]
    Damaged(#[from] image::ImageError),
    #[error("is {width} by {height} pixels, and the limit is {MAX_MEGAPIXELS} megapixels")]
    TooLarge { width: u32, height: u32 },
}

/// A picture as it is stored, shrunk until no side is over `longest_side`. With it come its size, and which way up it is.
pub(super) fn decode(bytes: &[u8], longest_side: u32) -> Result<(DynamicImage, [u32; 2], Orientation), PictureError> {
    let format =
        image::guess_format(bytes).ok().filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg));
    let format = format.ok_or(PictureError::OtherKind)?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_MEGAPIXELS * 1_000_000).contains(&(u64::from(width) * u64::from(height))) {
        return Err(PictureError::TooLarge { width, height });
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if width.max(height) > longest_side {
        picture = picture.thumbnail(longest_side, longest_side);
    }
    Ok((picture, [width, height], orientation))
}

/// A picture the way up that its camera says, shrunk until no side is over `longest_side`, and its size before that.
pub fn decode_picture(bytes: &[u8], longest_side: u32) -> Result<(RgbaImage, [u32; 2]), PictureError> {
    let (mut picture, mut size, orientation) = decode(bytes, longest_side)?;
    let width = picture.width();
    picture.apply_orientation(orientation);
    if picture.width() != width {
        size.reverse();
    }
    Ok((picture.into_rgba8(), size))
}
