//! The item that a driver holds, and the warning of one that is coming.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use hairpin_race::sim::items::{ItemLook, ItemShape};

use super::Hud;
use super::style::*;

/// The warning's bar is full when the shot is this far off.
const FULL_BAR_S: f32 = 2.5;

impl Hud<'_> {
    fn icon(&self, look: &ItemLook, at: Vec2, radius: f32) {
        let (canvas, colour) = (&self.canvas, rgba(look.colour));
        let point = |x: f32, y: f32| at + vec2(x, y) * radius;
        let round = |share: f32| at + Vec2::from_angle(share * TAU) * radius;
        match look.shape {
            ItemShape::Ball => canvas.disc(at, 0.8 * radius, colour),
            ItemShape::Ring => {
                canvas.line((0..=25).map(|step| round(step as f32 / 24.0)), 0.16 * radius, colour);
                canvas.disc(at, 0.3 * radius, colour);
            }
            ItemShape::Puddle => {
                for (x, y, size) in [(-0.4, 0.2, 0.55), (0.35, 0.1, 0.6), (0.0, -0.35, 0.45)] {
                    canvas.disc(point(x, y), size * radius, colour);
                }
            }
            ItemShape::Arrow => {
                for y in [-0.75, 0.0] {
                    canvas.line([point(-0.75, y + 0.7), point(0.0, y), point(0.75, y + 0.7)], 0.3 * radius, colour);
                }
            }
            ItemShape::Dart => {
                canvas.polygon(&[point(0.0, -1.0), point(0.35, 0.6), point(-0.35, 0.6)], colour);
                canvas.polygon(&[point(0.0, 0.1), point(0.75, 1.0), point(-0.75, 1.0)], colour);
            }
            ItemShape::Star => {
                for spike in [0.0, 1.0, 2.0].map(|step| step / 6.0 + 0.25) {
                    canvas.line([round(spike), round(spike + 0.5)], 0.3 * radius, colour);
                }
            }
        }
    }

    /// A slot of this radius round `at`. It is empty until there is an item in it.
    pub(super) fn item_slot(&self, at: Vec2, radius: f32) {
        let (canvas, extras) = (&self.canvas, &self.race.setup().extras);
        let held = self.race.cars()[self.car].kit.item.and_then(|index| extras.items.get(usize::from(index)));
        if held.is_none() && !extras.has_boxes() {
            return;
        }
        canvas.disc(at, radius, faded(PLATE, if held.is_some() { 1.0 } else { 0.45 }));
        let Some(named) = held else { return };
        self.icon(&named.item.look, at, 0.62 * radius);
        let height = canvas.legible(0.42 * radius);
        let name = clipped(canvas, height, 10.0 * height, &self.words.name("item", &named.id).to_uppercase());
        banner(canvas, at + Vec2::Y * 1.1 * radius, height, [CREAM, PLATE], &name);
    }

    /// It stands just over the car, with a bar that runs down to the moment for the air brake.
    pub(super) fn shot_warning(&self) {
        let (canvas, car) = (&self.canvas, &self.race.cars()[self.car]);
        let at = canvas.size() * vec2(0.5, 0.52);
        if car.kit.blocks.within(1.0).is_some() {
            return banner(canvas, at, 26.0, [INK, AQUA], &self.words.get("hud-blocked"));
        }
        let Some(threat) = self.race.threat_to(car) else { return };
        let is_time = threat.in_s < self.race.setup().extras.item_rules.parry_s;
        let (colours, key) = if is_time { ([INK, GOLD], "hud-parry") } else { ([ON_ACCENT, CORAL], "hud-incoming") };
        banner(canvas, at, 28.0, colours, &self.words.get(key));
        meter(canvas, at + vec2(-90.0, 28.0), vec2(180.0, 10.0), threat.in_s / FULL_BAR_S, colours[1]);
    }
}
