//! The dial: speed, revs, gear, and the moves.

use glam::{FloatExt, Vec2, vec2};
use hairpin_engine::choice;
use hairpin_engine::ui::Canvas;

use super::style::{AQUA, CORAL, CREAM, DIM, GOLD, INK, MINT, PLATE, ROSE, banner, faded, figures, plate};
use hairpin_content::say;
use hairpin_content::words::Words;
use hairpin_race::sim::race::Car;

choice! {
    /// How speed is shown.
    pub enum Units { Metric = "km/h", Imperial = "mph" }
}

impl Units {
    /// A distance, in kilometres or miles.
    pub fn distance(self, metres: f64) -> String {
        let (unit_m, name) = if self == Self::Metric { (1000.0, "km") } else { (1609.344, "mi") };
        format!("{:.2} {name}", metres / unit_m)
    }

    pub fn speed_text(self, metres_per_second: f32) -> String {
        format!("{:.0} {}", self.speed(metres_per_second), if self == Self::Metric { "km/h" } else { "mph" })
    }

    pub fn speed(self, metres_per_second: f32) -> f32 {
        metres_per_second * if self == Self::Metric { 3.6 } else { 2.236_936 }
    }
}

const SEGMENTS: usize = 24;
const RADIUS: f32 = 84.0;

pub fn draw(canvas: &Canvas, words: &Words, car: &Car, units: Units, centre: Vec2) {
    canvas.disc(centre, RADIUS + 8.0, PLATE);
    let revs = car.state.rpm / car.entrant.vehicle.engine.max_rpm;
    for segment in 0..SEGMENTS {
        let share = segment as f32 / SEGMENTS as f32;
        let [from, to] = [share, share + 0.78 / SEGMENTS as f32]
            .map(|share| Vec2::from_angle(150.0.lerp(390.0_f32, share).to_radians()));
        let lit = if share > 0.85 {
            CORAL
        } else if share > 0.68 {
            GOLD
        } else {
            CREAM
        };
        let inner = RADIUS - 7.0 - 9.0 * share;
        canvas.polygon(
            &[from * RADIUS, to * RADIUS, to * inner, from * inner].map(|offset| centre + offset),
            faded(lit, if share < revs { 1.0 } else { 0.16 }),
        );
    }
    let speed = format!("{:.0}", units.speed(car.state.motion.velocity.length()));
    figures(
        canvas,
        centre + vec2(canvas.text_width(60.0, "0") * speed.len() as f32 / 2.0 - 2.0, -2.0),
        60.0,
        CREAM,
        &speed,
    );
    // Larger text leaves the dial no room for its labels.
    let is_labelled = canvas.legible(16.0) < 26.0;
    if is_labelled {
        canvas.text(centre + vec2(0.0, 33.0), 16.0, 0.5, DIM, units.word());
    }
    let gear = match car.state.gear {
        ..0 => words.get("hud-reverse-gear"),
        gear if car.entrant.vehicle.dynamics().has_tyres() => gear.to_string(),
        _ => String::new(),
    };
    if canvas.legible(28.0) < 40.0 {
        canvas.text(centre + vec2(0.0, -48.0), 28.0, 0.5, GOLD, &gear);
    }

    air_brake_bar(canvas, words, car, centre + vec2(RADIUS + 14.0, 60.0 + 0.3 * canvas.legible(16.0)));
    moves(canvas, words, car, centre - Vec2::Y * (RADIUS + 26.0));
}

/// It lights with the flaps, and then fills with each step of the kick's charge. It ends at `end`, or before.
fn air_brake_bar(canvas: &Canvas, words: &Words, car: &Car, end: Vec2) {
    let labels = ["hud-air-brake", "hud-kick-ready", "hud-big-kick"].map(|key| words.get(key));
    let height = canvas.legible(16.0);
    let size =
        vec2(labels.iter().map(|label| canvas.text_width(height, label) + 16.0).fold(112.0, f32::max), height + 5.0);
    let at = end - Vec2::X * (RADIUS + 14.0 + size.x / 2.0).max(size.x);
    let (open, charge) = (car.handling.air_brake, car.handling.moves.charge);
    plate(canvas, at, size, PLATE);
    plate(canvas, at, size, faded(AQUA, 0.18));
    for (share, colour) in [(open, AQUA), (charge, GOLD), (charge - 1.0, ROSE)] {
        plate(canvas, at, size * vec2(share.clamp(0.0, 1.0), 1.0), faded(colour, share * 8.0));
    }
    let label = &labels[(charge as usize).min(2)];
    canvas.text(at + Vec2::X * size.x / 2.0, height, 0.5, if open > 0.5 { INK } else { AQUA }, label);
}

/// Names the moves that are under way, one above another.
fn moves(canvas: &Canvas, words: &Words, car: &Car, mut at: Vec2) {
    let moves = car.handling.moves;
    let degrees = car.state.motion.slide_angle().to_degrees().abs().round() as u32;
    let percent = (100.0 - 100.0 * moves.power_loss).round() as u32;
    for (level, paper, name) in [
        (moves.power_loss * 10.0, CORAL, say!(words, "hud-power", percent = percent)),
        (moves.kick_s * 8.0, GOLD, words.get("hud-kick")),
        (moves.drift, CREAM, say!(words, "hud-drift", degrees = degrees)),
        (moves.slipstream, MINT, words.get("hud-slipstream")),
    ] {
        if level > 0.0 {
            let height = canvas.legible(22.0);
            banner(canvas, at, height, [faded(INK, level * 2.0), faded(paper, level)], &name);
            at.y -= 1.45 * height;
        }
    }
}
