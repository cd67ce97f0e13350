//! The look that the HUD and the menus share: slanted plates, cream on ink, and one hot accent.

use glam::{Vec2, vec2};
use hairpin_engine::tuning::Colour;
use hairpin_engine::ui::{Canvas, ColourSwap};

use hairpin_content::project::Colours;
use hairpin_content::project::modes::medals::Medal;

pub type Rgba = [f32; 4];

pub const CREAM: Rgba = [0.98, 0.96, 0.91, 1.0];
/// Text on [`CORAL`]. It is all but [`CREAM`], and a game with a pale accent has its shade in its place.
pub const ON_ACCENT: Rgba = [0.98, 0.96, 0.92, 1.0];
pub const DIM: Rgba = [0.72, 0.75, 0.84, 1.0];
pub const INK: Rgba = [0.07, 0.08, 0.14, 1.0];
pub const PLATE: Rgba = [0.07, 0.08, 0.14, 0.74];
pub const CORAL: Rgba = [0.96, 0.32, 0.17, 1.0];
pub const GOLD: Rgba = [1.0, 0.8, 0.2, 1.0];
pub const AQUA: Rgba = [0.2, 0.87, 1.0, 1.0];
pub const ROSE: Rgba = [1.0, 0.36, 0.76, 1.0];
pub const MINT: Rgba = [0.35, 0.92, 0.58, 1.0];

/// Text that is too wide shrinks to no less than this share of its height, and is then cut short.
pub const LEAST_TEXT_SCALE: f32 = 0.6;

pub const PARAGRAPH_TEXT: f32 = 22.0;

/// What has a canvas draw a game's own colours in place of those above.
pub fn swaps(colours: &Colours) -> [ColourSwap; 6] {
    let Colours { accent, highlight, text, dim_text, shade } = *colours;
    let opaque = |[r, g, b, _]: Rgba| [r, g, b];
    let light = |colour: Colour| colour.linear().dot(glam::vec3(0.2126, 0.7152, 0.0722)) + 0.05;
    let contrast = |colour: Colour| (light(colour) / light(accent)).max(light(accent) / light(colour));
    // Three to one is the least that large text should have.
    let on_accent = if contrast(text) >= 3.0_f32.min(contrast(shade)) { text } else { shade };
    [(CORAL, accent), (GOLD, highlight), (CREAM, text), (ON_ACCENT, on_accent), (DIM, dim_text), (INK, shade)]
        .map(|(usual, own)| [usual, rgba(own)].map(opaque))
}

/// Matches the typeface's italic.
pub(super) const SLANT: f32 = 0.17;

pub fn faded([r, g, b, a]: Rgba, share: f32) -> Rgba {
    [r, g, b, a * share.clamp(0.0, 1.0)]
}

pub fn medal_colour(medal: Medal) -> Rgba {
    match medal {
        Medal::None => DIM,
        Medal::Bronze => [0.9, 0.56, 0.3, 1.0],
        Medal::Silver => [0.84, 0.88, 0.95, 1.0],
        Medal::Gold => GOLD,
        Medal::Platinum => [0.55, 0.95, 1.0, 1.0],
    }
}

/// Text broken into lines that fit `width`.
pub fn wrapped(canvas: &Canvas, height: f32, width: f32, text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut start = 0;
    // Chinese has no spaces, and may be broken between most of its characters.
    for (end, _) in unicode_linebreak::linebreaks(text) {
        let piece = text[start..end].replace(char::is_control, " ");
        match lines.last_mut() {
            Some(line) if canvas.text_width(height, format!("{line}{piece}").trim_end()) < width => *line += &piece,
            _ => lines.push(piece),
        }
        start = end;
    }
    lines.iter().map(|line| clipped(canvas, height, width, line.trim_end())).filter(|line| !line.is_empty()).collect()
}

/// Lines on plates of their own, downward from `at`.
pub fn paragraph(canvas: &Canvas, mut at: Vec2, lines: &[String]) {
    let pitch = line_pitch(canvas);
    for line in lines {
        plate(canvas, at, vec2(canvas.text_width(PARAGRAPH_TEXT, line) + 30.0, pitch), PLATE);
        canvas.text(at + Vec2::X * 14.0, PARAGRAPH_TEXT, 0.0, CREAM, line);
        at.y += pitch;
    }
}

pub fn line_pitch(canvas: &Canvas) -> f32 {
    canvas.legible(PARAGRAPH_TEXT) + 7.0
}

/// A star, which is hollow until it is won.
pub fn star(canvas: &Canvas, at: Vec2, radius: f32, is_won: bool) {
    let corner = |index: usize| {
        let reach = if index.is_multiple_of(2) { radius } else { 0.45 * radius };
        at + Vec2::from_angle(index as f32 * std::f32::consts::TAU / 10.0).rotate(Vec2::NEG_Y) * reach
    };
    if !is_won {
        return canvas.line((0..=10).map(corner), (0.1 * radius).max(1.0), faded(DIM, 0.7));
    }
    for point in 0..5 {
        canvas.polygon(&[corner(2 * point + 9), corner(2 * point), corner(2 * point + 1), corner(2 * point + 5)], GOLD);
    }
}

/// A cup with two handles, about twice `radius` high.
pub fn trophy(canvas: &Canvas, at: Vec2, radius: f32, colour: Rgba) {
    let place = |[x, y]: [f32; 2]| at + vec2(x, y) * radius;
    canvas
        .polygon(&[[-0.6, -0.9], [0.6, -0.9], [0.5, -0.1], [0.12, 0.3], [-0.12, 0.3], [-0.5, -0.1]].map(place), colour);
    canvas.polygon(&[[-0.1, 0.2], [0.1, 0.2], [0.1, 0.7], [-0.1, 0.7]].map(place), colour);
    canvas.polygon(&[[-0.4, 0.62], [0.4, 0.62], [0.5, 0.9], [-0.5, 0.9]].map(place), colour);
    for side in [-1.0, 1.0] {
        canvas.line(
            [[0.55, -0.7], [0.95, -0.7], [0.85, -0.25], [0.45, -0.05]].map(|[x, y]| place([side * x, y])),
            0.14 * radius,
            colour,
        );
    }
}

/// `text` and its height, shrunk and then cut short to fit `width`.
pub fn fit(canvas: &Canvas, height: f32, width: f32, text: &str) -> (String, f32) {
    let text = clipped(canvas, height * LEAST_TEXT_SCALE, width, text);
    let scale = (width / canvas.text_width(height, &text).max(1.0)).clamp(LEAST_TEXT_SCALE, 1.0);
    (text, canvas.legible(height * scale))
}

/// One line of text within `size`, which is the most width and height that it may have.
pub fn fitted(canvas: &Canvas, at: Vec2, size: Vec2, align: f32, colour: Rgba, text: &str) {
    let (text, height) = fit(canvas, size.y, size.x, text);
    canvas.text(at, height, align, colour, &text);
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

/// Text on a plate of its own size, centred on `at` as far as the canvas's sides allow.
pub fn banner(canvas: &Canvas, at: Vec2, height: f32, [ink, paper]: [Rgba; 2], text: &str) {
    let (text, height) = &fit(canvas, height, 0.9 * canvas.size().x, text);
    let (width, height) = (canvas.text_width(*height, text) + height, *height);
    let at = at.with_x(at.x.min(canvas.size().x - width / 2.0 - 8.0).max(width / 2.0 + 8.0));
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
