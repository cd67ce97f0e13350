//! The displays for many players: one for a small pane, and one for the shared view.

use glam::{Vec2, Vec3, vec2};
use hairpin_engine::camera::Camera;
use hairpin_engine::ui::Rect;

use super::style::*;
use super::{Hud, MARGIN, minimap};
use crate::cars::number_of;
use crate::colour_of;
use hairpin_race::sim::race::Car;

const TAG_RADIUS: f32 = 12.0;
/// A tag floats this far over its car, so that it hides neither the car nor the road ahead.
const TAG_RISE: f32 = 26.0;

impl Hud<'_> {
    fn colour(&self, car: &Car) -> Rgba {
        rgba(colour_of(self.race, car))
    }

    fn lap_text(&self, car: &Car) -> String {
        let setup = self.race.setup();
        match car.progress.laps_done() {
            done if done >= setup.laps => self.words.get("hud-home"),
            _ if setup.track.is_stage() => format!("{:.0}%", car.progress.laps().max(0.0) * 100.0),
            done if setup.laps > 500 => (done + 1).to_string(),
            done => format!("{}/{}", done + 1, setup.laps),
        }
    }

    /// A player's number, on their colour.
    fn tag(&self, at: Vec2, radius: f32, car: &Car) {
        let radius = self.canvas.legible(1.75 * radius) / 1.75;
        self.canvas.disc(at, radius + 2.0, INK);
        self.canvas.disc(at, radius, self.colour(car));
        self.canvas.text(at, 1.75 * radius, 0.5, INK, &number_of(car).to_string());
    }

    /// The kick's colour, while it is charged.
    fn charge(car: &Car) -> Option<Rgba> {
        [None, Some(GOLD), Some(ROSE)][(car.handling.moves.charge as usize).min(2)]
    }

    /// Who it is, their place, their lap and their speed, in type that can be read in an eighth of a screen.
    pub fn draw_small(&self) {
        let (canvas, size, car) = (&self.canvas, self.canvas.size(), &self.race.cars()[self.car]);
        banner(canvas, vec2(0.0, 46.0), 50.0, [CREAM, PLATE], &self.words.place(car.position));
        banner(canvas, vec2(size.x, 46.0), 38.0, [CREAM, PLATE], &self.lap_text(car));
        self.tag(vec2(40.0, size.y - 58.0), 24.0, car);
        let at = size - vec2(114.0, 58.0);
        let charge = Self::charge(car);
        plate(canvas, at, vec2(100.0, 46.0), charge.unwrap_or(PLATE));
        let speed = format!("{:.0}", self.units.speed(car.state.motion.velocity.length()));
        figures(canvas, at + Vec2::X * 88.0, 42.0, charge.map_or(CREAM, |_| INK), &speed);
        for step in 0..(car.handling.moves.charge as usize).min(2) {
            canvas.disc(at - Vec2::X * (18.0 + 24.0 * step as f32), 10.0, CREAM);
        }
        self.item_slot(size - vec2(64.0, 160.0), 34.0);
        self.notices();
    }

    /// Fills a pane that no player has.
    pub fn draw_map(&self) {
        let area = Rect { origin: Vec2::splat(40.0), size: self.canvas.size() - 80.0 };
        minimap::draw(&self.canvas, self.race, self.car, self.blend, area);
    }

    /// Marks each of the `players`' cars, over any bridge or hill that hides it, and lists them in order.
    pub fn draw_shared(&self, camera: &Camera, players: &[usize]) {
        let rivals = self.race.cars().iter().filter(|car| !car.entrant.role.is_player() && !car.is_retired());
        for car in rivals {
            let Some(at) = camera.project(car.pose(self.blend).point(Vec3::Y * 0.6), self.canvas.size()) else {
                continue;
            };
            // A rival's mark is a diamond, and only a player's has a number.
            for (radius, colour) in [(9.0, INK), (7.0, CREAM), (4.5, self.colour(car))] {
                let corners = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];
                self.canvas.polygon(&corners.map(|way| at - Vec2::Y * 15.0 + way * radius), colour);
            }
        }
        for index in players {
            self.mark(camera, &self.race.cars()[*index]);
        }
        let in_order = self.race.standings().iter().filter(|car| players.contains(car));
        let (room, height) = (self.canvas.size().x - 2.0 * MARGIN, 1.6 * self.small());
        let columns = ((room / (7.0 * self.small())) as usize).clamp(1, 8);
        let width = room / columns as f32;
        for (place, car) in in_order.map(|index| &self.race.cars()[*index]).enumerate() {
            let above = (players.len() - 1) / columns - place / columns;
            let at = vec2(
                MARGIN + width * (place % columns) as f32,
                self.canvas.size().y - (height + 3.0) * (above as f32 + 0.6),
            );
            plate(&self.canvas, at, vec2(width - 6.0, height), PLATE);
            self.tag(at + Vec2::X * 0.65 * height, 11.0, car);
            let half = (width - 20.0 - 1.25 * height) / 2.0;
            fitted(
                &self.canvas,
                at + Vec2::X * 1.25 * height,
                vec2(half, 24.0),
                0.0,
                CREAM,
                &self.words.place(car.position),
            );
            fitted(&self.canvas, at + Vec2::X * (width - 16.0), vec2(half, 19.0), 1.0, GOLD, &self.lap_text(car));
        }
        self.countdown();
    }

    fn mark(&self, camera: &Camera, car: &Car) {
        let (canvas, size, pose) = (&self.canvas, self.canvas.size(), car.pose(self.blend));
        let project = |ahead: f32| camera.project(pose.point(Vec3::new(0.0, 0.6, ahead)), size);
        let Some((middle, nose)) = project(0.0).zip(project(2.0)) else { return };
        let way = (nose - middle).normalize_or(Vec2::NEG_Y);
        let reach = middle.distance(nose).max(7.0) * 1.45;
        // An arrow round the car, which stands for it wherever it cannot be seen.
        let outline =
            [vec2(1.3, 0.0), vec2(0.55, 0.62), vec2(-1.0, 0.62), vec2(-1.0, -0.62), vec2(0.55, -0.62), vec2(1.3, 0.0)];
        let outline = outline.map(|corner| middle + way.rotate(corner) * reach);
        canvas.line(outline, 4.0, faded(INK, 0.6));
        canvas.line(outline, 2.2, Self::charge(car).unwrap_or(self.colour(car)));
        let at = (middle - Vec2::Y * (TAG_RISE + 0.4 * reach)).clamp(Vec2::splat(TAG_RADIUS), size - TAG_RADIUS);
        self.tag(at, TAG_RADIUS, car);
        if let Some(warning) = self.warning(car) {
            banner(canvas, at - Vec2::Y * 26.0, 16.0, [CREAM, CORAL], &warning);
        }
    }
}
