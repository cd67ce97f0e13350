//! Draws a circuit as an encyclopaedia or a race programme would, in SVG, with all that is printed round it.

use std::f32::consts::TAU;
use std::fmt::Write;

use glam::Vec2;
use hairpin::sim::track::Track;
use hairpin::trackgen::ImportChoices;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, RgbaImage};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use resvg::{tiny_skia, usvg};

use crate::drawings::{line_of, worst_miss};
use crate::import_bytes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// A black line, with a thin one inside it in each sector's colour.
    Cored,
    Sectors,
    /// Two dark edges, with the paper's colour between them.
    Hollow,
    /// One sector is in dashes.
    Dashed,
    /// A light line on a dark page.
    Night,
}

const STYLES: [Style; 6] = [Style::Plain, Style::Cored, Style::Sectors, Style::Hollow, Style::Dashed, Style::Night];
const SECTORS: [[&str; 3]; 3] =
    [["#e10600", "#00a0de", "#ffd300"], ["#d62728", "#1f5fb4", "#2a9030"], ["#202020", "#e8650a", "#7a1fa2"]];
/// Each digit's strokes, on a grid of corners that is two wide and three high.
const DIGITS: [&[u8]; 10] = [
    &[0, 1, 5, 4, 0],
    &[1, 5],
    &[0, 1, 3, 2, 4, 5],
    &[0, 1, 3, 2, 3, 5, 4],
    &[0, 2, 3, 1, 5],
    &[1, 0, 2, 3, 5, 4],
    &[1, 0, 4, 5, 3, 2],
    &[0, 1, 5],
    &[2, 0, 1, 5, 4, 2, 3],
    &[3, 2, 0, 1, 5, 4],
];

pub struct CircuitMap {
    pub style: Style,
    /// The centre line in metres, turned as it is on the map.
    metres: Vec<Vec2>,
    length_m: f32,
    /// The same in pixels.
    line: Vec<Vec2>,
    size: Vec2,
    stroke: f32,
    ink: &'static str,
    paper: &'static str,
    is_clear: bool,
    shapes: String,
    random: Pcg32,
}

/// What an import made of a map.
#[derive(Debug)]
pub enum Reading {
    /// It took a loop unasked, which is at most so many metres from the circuit.
    Taken(f32),
    /// It listed loops, and the nearest of them is so far out.
    Listed(f32),
    Refused(String),
}

impl CircuitMap {
    pub fn new(track: &Track, seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let (style, turn) = (*STYLES.choose(&mut random).unwrap(), Vec2::from_angle(random.random_range(0.0..TAU)));
        let metres: Vec<_> = line_of(track).into_iter().map(|at| turn.rotate(at)).collect();
        let (low, high) = metres.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
        let side = random.random_range(900.0..2000.0);
        let scale = 0.8 * side / (high - low).max_element();
        let size = ((high - low) * scale + 0.2 * side).round();
        let wider = if [Style::Cored, Style::Hollow].contains(&style) { 1.3 } else { 1.0 };
        let (ink, paper) = match style {
            Style::Night => ("#f4f4f4", "#15151e"),
            _ => ("#101010", *["#ffffff", "#f6f0dc", "#dfeedd"].choose(&mut random).unwrap()),
        };
        let mut map = Self {
            style,
            line: metres.iter().map(|at| (*at - low.midpoint(high)) * scale + size / 2.0).collect(),
            metres,
            length_m: track.length,
            size,
            stroke: side * wider * random.random_range(0.005..0.009),
            ink,
            paper,
            is_clear: style != Style::Night && random.random_bool(0.4),
            shapes: String::new(),
            random,
        };
        // Each is drawn with some chance.
        let layers = [
            (0.6, Self::unused_layouts as fn(&mut Self)),
            (0.8, Self::pit_lane),
            (1.0, Self::road),
            (0.8, Self::chequered_bar),
            (0.9, Self::turn_numbers),
            (0.6, Self::labels),
            (0.7, Self::arrow),
            (0.6, Self::legend),
        ];
        for (chance, draw) in layers {
            if map.random.random_bool(chance) {
                draw(&mut map);
            }
        }
        map
    }

    /// A point at a share of the way round, some pixels to its right.
    fn beside(&self, share: f32, offset: f32) -> Vec2 {
        let at = |share: f32| self.line[(share.rem_euclid(1.0) * self.line.len() as f32) as usize % self.line.len()];
        at(share) + (at(share + 0.002) - at(share - 0.002)).normalize().perp() * offset
    }

    fn stretch(&self, from: f32, to: f32, offset: impl Fn(f32) -> f32) -> Vec<Vec2> {
        let steps = ((to - from) * 1500.0) as usize;
        let shares = (0..=steps).map(|step| step as f32 / steps as f32);
        shares.map(|share| self.beside(from + (to - from) * share, offset(share))).collect()
    }

    fn draw(&mut self, points: &[Vec2], colour: &str, width: f32, more: &str) {
        let points: Vec<_> = points.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect();
        let style = format!(r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round" {more}"#);
        write!(self.shapes, r#"<polyline points="{}" {style}/>"#, points.join(" ")).unwrap();
    }

    fn write(&mut self, number: u32, centre: Vec2, height: f32, colour: &str) {
        let digits = number.to_string();
        for (place, digit) in digits.bytes().enumerate() {
            let left = (place as f32 - digits.len() as f32 / 2.0) * 0.75 + 0.15;
            let corner = |index: &u8| {
                centre + Vec2::new(left + f32::from(index % 2) * 0.45, f32::from(index / 2) * 0.5 - 0.5) * height
            };
            let points: Vec<_> = DIGITS[usize::from(digit - b'0')].iter().map(corner).collect();
            self.draw(&points, colour, 0.16 * height, "");
        }
    }

    fn either_side(&mut self) -> f32 {
        if self.random.random() { 1.0 } else { -1.0 }
    }

    fn unused_layouts(&mut self) {
        let greys: &[&str] = if self.style == Style::Night { &["#4a4a55"] } else { &["#c4c4c4", "#b0b0b0", "#a4aab0"] };
        let (grey, width) =
            (*greys.choose(&mut self.random).unwrap(), self.stroke * self.random.random_range(0.6..1.0));
        for _ in 0..self.random.random_range(1..4) {
            let from = self.random.random_range(0.0..1.0);
            let ends = [from, from + self.random.random_range(0.08..0.4)].map(|share| self.beside(share, 0.0));
            let bulge = (ends[1] - ends[0]).perp() * self.random.random_range(-1.0..1.0);
            let at = |step: u8| f32::from(step) / 30.0;
            let link: Vec<_> = (0..=30).map(at).map(|at| ends[0].lerp(ends[1], at) + bulge * at * (1.0 - at)).collect();
            self.draw(&link, grey, width, "");
        }
    }

    fn pit_lane(&mut self) {
        let offset = self.either_side() * self.stroke * self.random.random_range(1.2..2.2);
        let half = 330.0 / self.length_m.max(4000.0);
        let lane = self.stretch(-half, half, |share| offset * (5.0 * share.min(1.0 - share)).min(1.0));
        let width = self.stroke * self.random.random_range(0.2..0.45);
        self.draw(&lane, self.ink, width, "");
    }

    fn road(&mut self) {
        let (colours, stroke) = (*SECTORS.choose(&mut self.random).unwrap(), self.stroke);
        let sectors = [0.0, 1.0, 2.0].map(|third| self.stretch(third / 3.0, (third + 1.0) / 3.0 + 0.002, |_| 0.0));
        let dashes = format!(r#"stroke-dasharray="{} {}""#, 3.0 * stroke, self.random.random_range(0.8..1.6) * stroke);
        for (index, sector) in sectors.iter().enumerate() {
            let colour = if self.style == Style::Sectors { colours[index] } else { self.ink };
            self.draw(sector, colour, stroke, if self.style == Style::Dashed && index == 1 { &dashes } else { "" });
        }
        for (sector, colour) in sectors.iter().zip(colours) {
            match self.style {
                Style::Cored => self.draw(sector, colour, 0.35 * stroke, ""),
                Style::Hollow => self.draw(sector, self.paper, 0.55 * stroke, ""),
                _ => {}
            }
        }
    }

    fn chequered_bar(&mut self) {
        let square = self.stroke * self.random.random_range(0.45..0.8);
        let (middle, across) = (self.beside(0.0, 0.0), self.beside(0.0, square) - self.beside(0.0, 0.0));
        for (row, column) in (0..2_i8).flat_map(|row| (-3..3_i8).map(move |column| (row, column))) {
            let from = middle + across * f32::from(column) + across.perp() * (f32::from(row) - 0.5);
            self.draw(&[from, from + across], if (row + column) % 2 == 0 { "#000" } else { "#fff" }, square, "");
        }
    }

    /// Whether a disc leaves all of the road in sight.
    fn has_room(&self, centre: Vec2, radius: f32) -> bool {
        self.line.iter().all(|at| at.distance(centre) > radius + 0.2 * self.stroke)
    }

    fn turn_numbers(&mut self) {
        let radius = self.size.max_element() * self.random.random_range(0.010..0.016);
        let (is_filled, has_leaders) = (self.random.random_bool(0.5), self.random.random_bool(0.4));
        let (fill, digits) = if is_filled { (self.ink, self.paper) } else { (self.paper, self.ink) };
        let bend = |map: &Self, share: f32| {
            let [before, here, after] = [-0.006, 0.0, 0.006].map(|offset| map.beside(share + offset, 0.0));
            (here - before).angle_to(after - here).abs()
        };
        let mut turns: Vec<_> = (0..400_u16).map(|step| f32::from(step) / 400.0).collect();
        turns.sort_by(|a, b| bend(self, *b).total_cmp(&bend(self, *a)));
        let mut centres: Vec<Vec2> = Vec::new();
        for share in turns.into_iter().take(90) {
            let away = radius + 0.45 * self.stroke + if has_leaders { 2.0 * radius } else { 0.0 };
            let side = self.either_side();
            let centre = self.beside(share, side * away);
            if !self.has_room(centre, radius) || centres.iter().any(|other| other.distance(centre) < 5.0 * radius) {
                continue;
            }
            centres.push(centre);
            self.draw(&[self.beside(share, side * 0.45 * self.stroke), centre], self.ink, 0.12 * radius, "");
            let style = format!(r#"fill="{fill}" stroke="{}" stroke-width="{}""#, self.ink, 0.14 * radius);
            write!(self.shapes, r#"<circle cx="{}" cy="{}" r="{radius}" {style}/>"#, centre.x, centre.y).unwrap();
            self.write(centres.len() as u32, centre, 0.85 * radius, digits);
        }
    }

    fn labels(&mut self) {
        let height = 0.035 * self.size.max_element();
        for colour in ["#10b010", "#e020c0", "#10b010"] {
            let (share, side) = (self.random.random_range(0.0..1.0), self.either_side());
            let centre = self.beside(share, side * 2.2 * height);
            if self.has_room(centre, 1.4 * height) {
                self.draw(&[self.beside(share, 0.0), centre], colour, 0.3 * self.stroke, "");
                self.draw(&[centre - Vec2::X * 1.3 * height, centre + Vec2::X * 1.3 * height], colour, height, "");
                self.write(80_469, centre, 0.5 * height, "#fff");
            }
        }
    }

    fn arrow(&mut self) {
        let offset = self.either_side() * self.stroke * self.random.random_range(1.5..4.0);
        let shaft = self.stretch(0.015, 0.04, |_| offset);
        let head = [
            self.beside(0.035, offset - self.stroke),
            self.beside(0.04, offset),
            self.beside(0.035, offset + self.stroke),
        ];
        for part in [&shaft[..], &head] {
            self.draw(part, "#c01010", 0.5 * self.stroke, "");
        }
    }

    fn legend(&mut self) {
        let unit = 0.02 * self.size.max_element();
        let corners = [(0.0, 0.0), (9.0, 0.0), (9.0, 3.6), (0.0, 3.6), (0.0, 0.0)];
        self.draw(&corners.map(|corner| (Vec2::from(corner) + 0.5) * unit), self.ink, 2.0, "");
        for (row, colour) in [1.3, 2.3, 3.3].into_iter().zip(SECTORS[0]) {
            self.draw(&[Vec2::new(1.0, row) * unit, Vec2::new(4.0, row) * unit], colour, self.stroke, "");
            self.write(2_068_091, Vec2::new(6.7, row) * unit, 0.6 * unit, self.ink);
        }
        self.write(1_908, Vec2::new(self.size.x / 2.0, self.size.y - 2.0 * unit), 2.2 * unit, self.ink);
    }

    pub fn svg(&self) -> String {
        let Vec2 { x, y } = self.size;
        let paper = if self.is_clear { "none" } else { self.paper };
        let page = format!(r#"<rect width="{x}" height="{y}" fill="{paper}"/>"#);
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="{y}">{page}{}</svg>"#, self.shapes)
    }

    /// As a PNG or a JPEG, whichever its seed has it saved as, or as the SVG itself.
    pub fn file(&self) -> Vec<u8> {
        let kind = self.random.clone().random_range(0..4);
        if kind == 0 {
            return self.svg().into();
        }
        let tree = usvg::Tree::from_str(&self.svg(), &Default::default(), &Default::default()).unwrap();
        let mut canvas = tiny_skia::Pixmap::new(self.size.x as u32, self.size.y as u32).unwrap();
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut canvas.as_mut());
        let picture = RgbaImage::from_raw(canvas.width(), canvas.height(), canvas.take_demultiplied()).unwrap();
        let mut bytes = Vec::new();
        if kind == 1 && !self.is_clear {
            JpegEncoder::new_with_quality(&mut bytes, 70)
                .encode_image(&DynamicImage::from(picture).into_rgb8())
                .unwrap();
        } else {
            picture.write_with_encoder(image::codecs::png::PngEncoder::new(&mut bytes)).unwrap();
        }
        bytes
    }

    pub fn read(&self) -> Reading {
        let file = self.file();
        let import = |loop_number| {
            import_bytes("map", &file, ImportChoices { length: Some(self.length_m), loop_number, ..Default::default() })
        };
        let miss = |layout| worst_miss(&line_of(&Track::new(layout).unwrap()), &self.metres);
        let unasked = import(None);
        match unasked.layout {
            Ok(layout) => Reading::Taken(miss(layout)),
            Err(error) if unasked.loops.is_empty() => Reading::Refused(error.to_string()),
            Err(_) => {
                let layouts = (1..=unasked.loops.len()).filter_map(|number| import(Some(number)).layout.ok());
                Reading::Listed(layouts.map(miss).fold(f32::INFINITY, f32::min))
            }
        }
    }
}
