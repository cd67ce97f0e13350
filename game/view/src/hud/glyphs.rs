//! Buttons and keys, drawn as they look on the device in hand.

use glam::{Vec2, vec2};
use hairpin_content::words::Words;
use hairpin_engine::input::{PadButton, PadFamily};
use hairpin_engine::ui::{Canvas, WidgetKind, list_widget};

use super::style::{CREAM, INK, PLATE, Rgba, plate};

const FACES: [PadButton; 4] = [PadButton::A, PadButton::B, PadButton::X, PadButton::Y];
const XBOX_COLOURS: [Rgba; 4] =
    [[0.45, 0.85, 0.3, 1.0], [1.0, 0.45, 0.4, 1.0], [0.4, 0.7, 1.0, 1.0], [1.0, 0.85, 0.25, 1.0]];
const D_PAD: [(PadButton, Vec2); 4] = [
    (PadButton::Up, Vec2::NEG_Y),
    (PadButton::Down, Vec2::Y),
    (PadButton::Left, Vec2::NEG_X),
    (PadButton::Right, Vec2::X),
];
const TEXT_HEIGHT: f32 = 19.0;

enum Glyph {
    /// One of the four, by its index.
    Face(PadFamily, usize),
    DPad(Vec<Vec2>),
    /// Anything that has a word on it.
    Cap(String),
}

/// Draws inputs, which are named by their English labels: `A`, `LB, RB`, `Left, right` or `Enter`.
#[derive(Clone, Copy)]
pub struct Glyphs<'a> {
    pub canvas: Canvas<'a>,
    pub words: &'a Words,
    /// `None` for a keyboard.
    pub family: Option<PadFamily>,
}

impl Glyphs<'_> {
    fn text_height(&self) -> f32 {
        self.canvas.legible(TEXT_HEIGHT)
    }

    /// That of a prompt, with its backing.
    pub fn height(&self) -> f32 {
        1.6 * self.text_height()
    }

    /// An input's name, for a sentence.
    pub fn name(&self, input: &str) -> String {
        let button = self.family.zip(input.parse::<PadButton>().ok());
        self.words.input(button.map_or(input, |(family, button)| family.name_of(button)))
    }

    fn glyphs(&self, inputs: &str) -> Vec<Glyph> {
        let button =
            |word: &str| PadButton::ALL.iter().copied().find(|button| button.word().eq_ignore_ascii_case(word));
        let buttons: Option<Vec<_>> = inputs.split(", ").map(button).collect();
        let Some((family, buttons)) = self.family.zip(buttons) else {
            return vec![Glyph::Cap(self.words.input(inputs))];
        };
        let ways: Vec<_> = D_PAD.iter().filter(|(button, _)| buttons.contains(button)).map(|(_, way)| *way).collect();
        if !ways.is_empty() {
            return vec![Glyph::DPad(ways)];
        }
        let glyph = |button| match FACES.iter().position(|face| *face == button) {
            Some(face) => Glyph::Face(family, face),
            None => Glyph::Cap(self.words.input(family.name_of(button))),
        };
        buttons.into_iter().map(glyph).collect()
    }

    fn width_of(&self, glyph: &Glyph) -> f32 {
        let height = self.text_height();
        match glyph {
            Glyph::Cap(text) => (self.canvas.text_width(height, text) + 0.6 * height).max(1.25 * height),
            _ => 1.25 * height,
        }
    }

    fn draw_shape(&self, face: usize, middle: Vec2, radius: f32) {
        let outline = |corners: &[Vec2]| {
            let closed = corners.iter().chain(&corners[..2]).map(|corner| middle + *corner * radius);
            self.canvas.line(closed, 0.2 * radius, INK);
        };
        let ring = |sides: usize, turn: f32, size: f32| {
            let corner = |side| Vec2::from_angle((side as f32 + turn) / sides as f32 * std::f32::consts::TAU) * size;
            outline(&(0..sides).map(corner).collect::<Vec<_>>());
        };
        match face {
            0 => [0.5, -0.5].into_iter().for_each(|y| outline(&[vec2(-0.5, y), vec2(0.5, -y)])),
            1 => ring(16, 0.0, 0.58),
            2 => ring(4, 0.5, 0.68),
            _ => ring(3, 0.25, 0.66),
        }
    }

    fn draw_glyph(&self, glyph: &Glyph, at: Vec2) {
        let (canvas, height, width) = (&self.canvas, self.text_height(), self.width_of(glyph));
        let (middle, radius) = (at + Vec2::X * width / 2.0, 0.625 * height);
        match glyph {
            Glyph::Face(PadFamily::PlayStation, face) => {
                canvas.disc(middle, radius, CREAM);
                self.draw_shape(*face, middle, radius);
                let name = PadFamily::PlayStation.name_of(FACES[*face]);
                list_widget(WidgetKind::Other, name, Some(canvas.in_window(at, Vec2::splat(width))));
            }
            Glyph::Face(family, face) => {
                canvas.disc(middle, radius, if *family == PadFamily::Xbox { XBOX_COLOURS[*face] } else { CREAM });
                canvas.text(middle, height, 0.5, INK, family.name_of(FACES[*face]));
            }
            Glyph::DPad(ways) => {
                for (_, way) in D_PAD {
                    let colour = if ways.contains(&way) { CREAM } else { [0.4, 0.42, 0.5, 1.0] };
                    canvas.line([middle + way * 0.25 * radius, middle + way * radius], 0.6 * radius, colour);
                }
            }
            Glyph::Cap(text) => {
                plate(canvas, at, vec2(width, 2.0 * radius), CREAM);
                canvas.text(middle, height, 0.5, INK, text);
            }
        }
    }

    pub fn prompt_width(&self, inputs: &str, label: &str) -> f32 {
        let height = self.text_height();
        let of_glyphs: f32 = self.glyphs(inputs).iter().map(|glyph| self.width_of(glyph) + 0.2 * height).sum();
        of_glyphs + self.canvas.text_width(height, label) + height
    }

    /// Some inputs and what they do, on a backing whose left edge has its middle at `at`.
    pub fn prompt(&self, mut at: Vec2, inputs: &str, label: &str) {
        let height = self.text_height();
        plate(&self.canvas, at, vec2(self.prompt_width(inputs, label), self.height()), PLATE);
        at.x += 0.35 * height;
        for glyph in self.glyphs(inputs) {
            self.draw_glyph(&glyph, at);
            at.x += self.width_of(&glyph) + 0.2 * height;
        }
        self.canvas.text(at + Vec2::X * 0.15 * height, height, 0.0, CREAM, label);
    }

    /// Prompts in a row from `at`, and in more rows above it if they are wider than `room`. Returns each one's left edge and size.
    pub fn prompts(&self, at: Vec2, room: f32, all: &[(&str, String)]) -> Vec<[Vec2; 2]> {
        let (mut boxes, mut next) = (Vec::new(), at);
        for (inputs, label) in all {
            let size = vec2(self.prompt_width(inputs, label), self.height());
            if next.x > at.x && next.x + size.x > at.x + room {
                next = vec2(at.x, next.y - size.y - 3.0);
            }
            self.prompt(next, inputs, label);
            boxes.push([next, size]);
            next.x += size.x + 6.0;
        }
        boxes
    }
}
