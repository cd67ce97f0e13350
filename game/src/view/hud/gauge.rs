//! The dial: speed, revs, gear and air brake.

use glam::{FloatExt, Vec2, vec2};
use hairpin_engine::choice;
use hairpin_engine::ui::Canvas;

use super::style::{AQUA, CORAL, CREAM, DIM, GOLD, INK, PLATE, faded, figures, plate};
use crate::sim::race::Car;

choice! {
    /// How speed is shown.
    pub enum Units { Metric = "km/h", Imperial = "mph" }
}

impl Units {
    /// A distance, in kilometres or miles.
    pub(crate) fn distance(self, metres: f64) -> String {
        let (unit_m, name) = if self == Self::Metric { (1000.0, "km") } else { (1609.344, "mi") };
        format!("{:.2} {name}", metres / unit_m)
    }

    pub(crate) fn speed(self, metres_per_second: f32) -> f32 {
        metres_per_second * if self == Self::Metric { 3.6 } else { 2.236_936 }
    }
}

const SEGMENTS: usize = 24;
const RADIUS: f32 = 84.0;

pub fn draw(canvas: &Canvas, car: &Car, units: Units, centre: Vec2) {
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
    canvas.text(centre + vec2(0.0, 31.0), 16.0, 0.5, DIM, units.word());
    let gear = if car.state.gear < 0 { "R".into() } else { car.state.gear.to_string() };
    canvas.text(centre + vec2(0.0, -45.0), 28.0, 0.5, GOLD, &gear);

    let (bar, size) = (centre + vec2(-56.0, 58.0), vec2(112.0, 21.0));
    plate(canvas, bar, size, faded(AQUA, 0.18));
    plate(canvas, bar, size * vec2(car.handling.air_brake, 1.0), faded(AQUA, car.handling.air_brake * 8.0));
    canvas.text(
        bar + Vec2::X * size.x / 2.0,
        16.0,
        0.5,
        if car.handling.air_brake > 0.5 { INK } else { AQUA },
        "AIR BRAKE",
    );
}
