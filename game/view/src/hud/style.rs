//! The look that the HUD and the menus share: slanted plates, cream on ink, and one hot accent.

use glam::{Vec2, vec2};
use hairpin_engine::tuning::Colour;
use hairpin_engine::ui::Canvas;

use hairpin_content::project::modes::medals::Medal;

pub type Rgba = [f32; 4];

pub const CREAM: Rgba = [0.98, 0.96, 0.91, 1.0];
pub const DIM: Rgba = [0.72, 0.75, 0.84, 1.0];
pub const INK: Rgba = [0.07, 0.08, 0.14, 1.0];
pub const PLATE: Rgba = [0.07, 0.08, 0.14, 0.74];
pub const CORAL: Rgba = [0.96, 0.32, 0.17, 1.0];
pub const GOLD: Rgba = [1.0, 0.8, 0.2, 1.0];
pub const AQUA: Rgba = [0.2, 0.87, 1.0, 1.0];
pub const ROSE: Rgba = [1.0, 0.36, 0.76, 1.0];
pub const MINT: Rgba = [0.35, 0.92, 0.58, 1.0];

/// Matches the typeface's italic.
const SLANT: f32 = 0.17;

pub fn faded([r, g, b, a]: Rgba, share: f32) -> Rgba {
    [r, g, b, a * share.clamp(0.0, 1.0)]
}

pub fn medal_colour(medal: Medal) -> Rgba {
    match medal {
        Medal::None => DIM,
        Medal::Bronze => [0.9, 0.56, 0.3, 1.0],
        Medal::Silver => [0.84, 0.88, 0.95, 1.0],
        Medal::Gold => GOLD,
    }
}

/// Text broken into lines that fit `width`.
pub fn wrapped(canvas: &Canvas, height: f32, width: f32, text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if canvas.text_width(height, &format!("{line} {word}")) < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

pub fn rgba(Colour([r, g, b]): Colour) -> Rgba {
    [r, g, b, 255].map(|channel| f32::from(channel) / 255.0)
}

/// A slanted plate whose left edge has its middle at `at`.
pub fn plate(canvas: &Canvas, at: Vec2, size: Vec2, colour: Rgba) {
    let (up, along) = (vec2(SLANT, -1.0) * size.y / 2.0, Vec2::X * size.x);
    canvas.polygon(&[at + up, at + along + up, at + along - up, at - up], colour);
}

/// A bar that is filled a share of the way.
pub fn meter(canvas: &Canvas, at: Vec2, size: Vec2, share: f32, colour: Rgba) {
    plate(canvas, at, size, faded(DIM, 0.25));
    plate(canvas, at, size * vec2(share.clamp(0.02, 1.0), 1.0), colour);
}

/// Text with a drop shadow, for reading straight over the picture.
pub fn shadowed(canvas: &Canvas, at: Vec2, height: f32, align: f32, colour: Rgba, text: &str) {
    canvas.text(at + (height * 0.04).max(1.2), height, align, faded(INK, 0.75 * colour[3]), text);
    canvas.text(at, height, align, colour, text);
}

/// Text on a plate of its own size, centred on `at`.
pub fn banner(canvas: &Canvas, at: Vec2, height: f32, [ink, paper]: [Rgba; 2], text: &str) {
    let width = canvas.text_width(height, text) + height;
    plate(canvas, at - Vec2::X * width / 2.0, vec2(width, height * 1.3), paper);
    canvas.text(at, height, 0.5, ink, text);
}

/// A number that ends at `at`, with every digit the same width so that it does not dance as it runs.
pub fn figures(canvas: &Canvas, mut at: Vec2, height: f32, colour: Rgba, text: &str) {
    let digit = canvas.text_width(height, "0");
    for (index, letter) in text.char_indices().rev() {
        let letter = &text[index..index + letter.len_utf8()];
        let width =
            if letter.starts_with(|c: char| c.is_ascii_digit()) { digit } else { canvas.text_width(height, letter) };
        canvas.text(at - Vec2::X * width / 2.0, height, 0.5, colour, letter);
        at.x -= width;
    }
}

/// `text`, cut short to fit `width`.
pub fn clipped(canvas: &Canvas, height: f32, width: f32, text: &str) -> String {
    // Measuring is slow, so a very long text is cut first.
    let mut text = match text.char_indices().nth(120) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    while canvas.text_width(height, &text) > width && text.chars().count() > 2 {
        text = text.chars().take(text.chars().count() - 2).chain(['…']).collect();
    }
    text
}

pub fn ordinal(position: usize) -> &'static str {
    match (position % 10, position % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    }
}
