//! Names over the cars just ahead, so that a player learns who is who.

use glam::{Vec2, Vec3};
use hairpin_engine::camera::Camera;

use super::Hud;
use super::style::{CREAM, INK, banner, clipped, faded};

/// A name fades in from the first distance along the road to the second, and out from the third to the last.
const SHOWN_M: [f32; 4] = [2.0, 6.0, 40.0, 55.0];
const MOST_NAMES: usize = 3;
const TEXT_SIZE: f32 = 17.0;

impl Hud<'_> {
    pub fn draw_names(&self, camera: &Camera) {
        // The countdown is drawn where they would be.
        if self.race.time() < 1.0 {
            return;
        }
        let (track, own) = (&self.race.setup().track, &self.race.cars()[self.car]);
        let mut near: Vec<_> = (self.race.cars().iter())
            .map(|car| (track.ahead(own.place.distance, car.place.distance), car))
            .filter(|(ahead, _)| (SHOWN_M[0]..SHOWN_M[3]).contains(ahead))
            .collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let size = self.canvas.size();
        let mut taken: Vec<Vec2> = Vec::new();
        for (ahead, car) in near.into_iter().take(MOST_NAMES) {
            let Some(at) = camera.project(car.pose(self.blend).position + Vec3::Y * 2.0, size) else { continue };
            let share = at / size;
            let is_covered =
                taken.iter().any(|other| (*other - at).abs().cmplt(Vec2::new(4.5, 1.4) * self.small()).all());
            if is_covered || !share.cmpgt(Vec2::splat(0.05)).all() || !share.cmplt(Vec2::splat(0.95)).all() {
                continue;
            }
            taken.push(at);
            let [from, full, fading, to] = SHOWN_M;
            let opacity = ((ahead - from) / (full - from)).min((to - ahead) / (to - fading)).min(1.0);
            let name = clipped(&self.canvas, TEXT_SIZE, 8.0 * self.small(), &self.words.driver(&car.entrant.name));
            banner(&self.canvas, at, TEXT_SIZE, [faded(CREAM, opacity), faded(INK, 0.55 * opacity)], &name);
        }
    }
}
