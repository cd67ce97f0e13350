//! One player's card in the garage.

use glam::{Vec2, vec2};
use hairpin_content::say;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::measure::Figures;
use hairpin_view::hud::style::*;

use super::Context;
use super::page::Page;
use crate::app::last_race::SeatChoice;
use crate::app::seats::Device;

const NAME_HEIGHT: f32 = 52.0;

/// A label, its figure, a poor and a fine value, and how the figure is written.
type Bar<'a> = (String, Option<f32>, [f32; 2], &'a dyn Fn(f32) -> String);

pub struct Card<'a> {
    pub page: &'a Page<'a>,
    /// Its bottom left corner, and the most room that it may take.
    pub foot: Vec2,
    pub room: Vec2,
    pub colour: Rgba,
    pub seat: usize,
    pub device: Device,
    pub choice: &'a SeatChoice,
    /// A guest may lack a host's.
    pub vehicle: Option<&'a Vehicle>,
}

/// What the mouse has asked of a card.
#[derive(Default)]
pub struct Clicks {
    /// Right changes the vehicle, and down the profile.
    pub step: glam::IVec2,
    pub is_ready: bool,
}

impl Card<'_> {
    fn row_height(&self) -> f32 {
        self.page.canvas.legible(19.0) + 8.0
    }

    /// It is drawn from its foot up. `status` is the key of what its last row says, with its ink and its paper.
    pub fn draw(
        &self,
        figures: Option<Figures>,
        (status, [ink, paper]): (&str, [Rgba; 2]),
        context: &Context,
    ) -> Clicks {
        let (page, canvas, words) = (self.page, &self.page.canvas, context.words);
        let (width, row) = (self.room.x, self.row_height());
        let mut top = self.foot;
        let mut next = |height: f32| {
            top.y -= height + 2.0;
            (top + Vec2::Y * height / 2.0, vec2(width, height))
        };
        let (at, size) = next(row + 10.0);
        plate(canvas, at, size, paper);
        fitted(canvas, at + Vec2::X * width / 2.0, vec2(width - 20.0, 28.0), 0.5, ink, &words.get(status));
        let is_ready = page.area("Ready", at, size).is_some();

        let spare_rows = ((self.room.y - NAME_HEIGHT - 10.0) / (row + 2.0) - 2.0).max(0.0) as usize;
        if let Some(vehicle) = self.vehicle.filter(|_| spare_rows >= 3) {
            let units = context.options.units;
            let Figures { top_speed, sprint, braking, air_brake_radius, .. } = figures.unwrap_or_default();
            let mass = vehicle.chassis.mass_kg + vehicle.chassis.collision_mass_kg;
            let sprint_label = say!(words, "card-sprint", speed = units.speed(100.0 / 3.6).round() as u32);
            let bars: [Bar; 5] = [
                (words.get("card-top-speed"), top_speed, [45.0, 90.0], &|speed| units.speed_text(speed)),
                (sprint_label, sprint, [5.5, 1.8], &|seconds| format!("{seconds:.1} s")),
                (words.get("card-turning"), air_brake_radius, [42.0, 18.0], &|metres| format!("{metres:.0} m")),
                (words.get("card-braking"), braking, [38.0, 17.0], &|metres| format!("{metres:.0} m")),
                (words.get("card-weight"), Some(mass), [500.0, 2400.0], &|mass| format!("{mass:.0} kg")),
            ];
            for (label, value, [poor, fine], text) in bars.into_iter().take(spare_rows).rev() {
                let (at, _) = next(row);
                self.labelled(at, [(DIM, &label), (CREAM, &value.map_or("-".into(), text))]);
                let share = value.map_or(0.0, |value| (value - poor) / (fine - poor));
                meter(canvas, at + vec2(8.0, row / 2.0 - 3.0), vec2(width - 20.0, 4.0), share, GOLD);
            }
        }

        let (at, size) = next(NAME_HEIGHT);
        plate(canvas, at, size, CREAM);
        fitted(
            canvas,
            at + Vec2::X * width / 2.0,
            vec2(width - 70.0, 38.0),
            0.5,
            INK,
            &words.name("vehicle", &self.choice.vehicle),
        );
        for (x, way) in [(22.0, -1.0), (width - 22.0, 1.0)] {
            let corners = [vec2(-6.0, -12.0), vec2(9.0, 0.0), vec2(-6.0, 12.0)];
            canvas.polygon(&corners.map(|corner| at + Vec2::X * x + corner * way), CORAL);
        }
        let across = page.area("Car", at, size).map_or(0, |along| if along < 0.5 { -1 } else { 1 });
        let (at, size) = next(row);
        self.draw_heading(at, context);
        Clicks { step: glam::IVec2::new(across, page.clicked(at, size).is_some().into()), is_ready }
    }

    /// Whose it is, and the vehicle's class if that is not the usual one, or else their device.
    fn draw_heading(&self, at: Vec2, context: &Context) {
        let words = context.words;
        let name = match self.choice.profile.as_str() {
            "" => say!(words, "player-number", number = self.seat + 1),
            profile => profile.into(),
        };
        let device = match self.device {
            Device::Pad(index) => say!(words, "card-pad", number = index + 1),
            Device::Half(half) => words.get(["card-left-keys", "card-right-keys"][half]),
            Device::Keyboard => words.get("card-keys"),
        };
        let class = self.vehicle.map(|vehicle| words.division(vehicle.division(), context.project).to_uppercase());
        let both = words.list([device.clone()].into_iter().chain(class.clone()));
        let name = name.to_uppercase();
        let room = self.room.x - 30.0 - self.page.canvas.text_width(19.0, &name);
        let fits = |note: &String| self.page.canvas.text_width(19.0, note) < room;
        let note = [Some(both), class, Some(device)].into_iter().flatten().find(fits);
        self.labelled(at, [(self.colour, &name), (GOLD, &note.unwrap_or_default())]);
    }

    fn labelled(&self, at: Vec2, [(label_ink, label), (value_ink, value)]: [(Rgba, &str); 2]) {
        let (canvas, width) = (&self.page.canvas, self.room.x);
        plate(canvas, at, vec2(width, self.row_height()), PLATE);
        let room = width - 26.0 - canvas.text_width(19.0, value);
        fitted(canvas, at + vec2(11.0, -1.5), vec2(room, 19.0), 0.0, label_ink, label);
        canvas.text(at + vec2(width - 9.0, -1.5), 19.0, 1.0, value_ink, value);
    }
}
