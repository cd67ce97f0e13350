//! The pixels of a PNG, a JPEG or an SVG.

use std::path::Path;

use hairpin_engine::assets::decode_picture;
use hairpin_engine::tuning::{FileError, Problem, read_limited};
use image::RgbaImage;
use resvg::{tiny_skia, usvg};

use super::kind::{self, Content};
use super::{problem, xml};

/// An SVG can repeat a few shapes many times over. A group that is drawn apart, as a filter needs, counts for many.
const MAX_SHAPES: usize = 200_000;
const SHAPES_FOR_A_LAYER: usize = 200;

pub struct Picture {
    pub pixels: RgbaImage,
    /// Its size as it was saved.
    pub saved: [u32; 2],
}

impl Picture {
    /// A PNG or a JPEG, shrunk until no side is over `longest_side`.
    pub(super) fn decode(bytes: &[u8], longest_side: u32) -> Result<Self, Problem> {
        let (pixels, saved) = decode_picture(bytes, longest_side).map_err(|cause| problem(None, cause))?;
        Ok(Self { pixels, saved })
    }

    /// An SVG's shapes, drawn with this `longest_side`. It reads no other file.
    pub(super) fn draw(svg: &str, longest_side: u32) -> Result<Self, Problem> {
        xml::walk(svg, |_, _| Ok(()))?;
        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        let options = usvg::Options { max_depth: 200, ..usvg::Options::default() };
        let tree = usvg::Tree::from_str(svg.trim_start(), &options, &usvg::Resolvers { image_href })
            .map_err(|error| problem(None, format!("is a damaged SVG drawing: {error}")))?;
        match count_shapes(tree.root()) {
            0 => return Err(problem(None, "has no shapes. If it only holds a picture, save it as PNG")),
            1..=MAX_SHAPES => {}
            _ => return Err(problem(None, format!("has more than the limit of {MAX_SHAPES} shapes; save it as PNG"))),
        }
        let size = [tree.size().width(), tree.size().height()];
        let scale = longest_side as f32 / size[0].max(size[1]);
        let [width, height] = size.map(|side| ((side * scale).round() as u32).clamp(1, longest_side));
        let mut canvas = tiny_skia::Pixmap::new(width, height).expect("neither side is 0");
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut canvas.as_mut());
        let pixels = RgbaImage::from_raw(width, height, canvas.take_demultiplied()).expect("it has that size");
        Ok(Self { pixels, saved: size.map(|side| side.ceil() as u32) })
    }

    /// Any kind of picture that an import reads.
    pub fn load(path: &Path, longest_side: u32) -> Result<Self, FileError> {
        let bytes = read_limited(path).map_err(|error| FileError::unreadable(path, &error))?;
        let picture = kind::of(path, bytes).and_then(|content| match content {
            Content::Picture(bytes) => Self::decode(&bytes, longest_side),
            Content::Svg(text) => Self::draw(&text, longest_side),
            _ => Err(problem(None, "is not a PNG, JPEG or SVG picture")),
        });
        picture.map_err(|problem| FileError::with(path, problem))
    }
}

fn count_shapes(group: &usvg::Group) -> usize {
    let mut count = if group.should_isolate() { SHAPES_FOR_A_LAYER } else { 0 };
    for node in group.children() {
        count += if let usvg::Node::Group(inner) = node { count_shapes(inner) } else { 1 };
    }
    count
}
