//! The first three cars on their steps, before the finish line.

use glam::{Affine3A, Quat, Vec3, vec3};
use hairpin_engine::camera::Camera;
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Material, Mesh, Shape, Sprite, SpritePlace};
use hairpin_engine::tuning::Colour;

use super::Landscape;
use hairpin_race::sim::race::RaceState;

pub const SECONDS: f32 = 5.0;
/// For each place: how far to the left its step is, its height, and its medal's colour.
const STEPS: [(f32, f32, u32); 3] = [(0.0, 1.5, 0xf7c531), (-3.4, 1.05, 0xcfd4de), (3.4, 0.75, 0xc9803c)];
const STEP_SIZE: Vec3 = vec3(3.3, 1.0, 5.8);
const BEFORE_LINE_M: f32 = 9.0;
const CONFETTI: u32 = 220;

pub struct Podium {
    step: Mesh,
    /// Since it was first shown.
    pub seconds: f32,
}

/// Its middle, facing back up the road.
pub(crate) fn stand(race: &RaceState) -> Pose {
    let track = &race.setup().track;
    let station = track.at(track.lines().last().unwrap_or(track.start) - BEFORE_LINE_M);
    Pose::facing(station.centre, -station.forward().with_y(0.0), Vec3::Y)
}

impl Default for Podium {
    fn default() -> Self {
        let mut step = Shape::default();
        // It reaches well down, for a road that is banked.
        step.cuboid(
            Vec3::Y * -2.0,
            STEP_SIZE.with_y(4.0),
            Material { roughness: 0.4, ..Material::glowing(Colour::hex(0xf6f1e4), 0.02) },
        );
        Self { step: Mesh::new(step, None), seconds: 0.0 }
    }
}

impl Podium {
    /// The index of each car that is on it, and where it stands.
    pub fn cars(race: &RaceState) -> impl Iterator<Item = (usize, Pose)> {
        let stand = stand(race);
        let on_step = move |(left, height, _)| Pose { position: stand.point(vec3(left, height, 0.0)), ..stand };
        race.standings().to_vec().into_iter().zip(STEPS.map(on_step))
    }

    pub fn camera(&self, race: &RaceState) -> Camera {
        let (stand, share) = (stand(race), self.seconds / SECONDS);
        let position = stand.point(vec3(4.0 - 7.0 * share, 3.4 + 0.6 * share, 12.5));
        Camera::new(position, stand.point(Vec3::Y * 2.1), 0.75)
    }

    pub fn add(
        &self,
        race: &RaceState,
        landscape: &Landscape,
        instances: &mut Vec<Instance>,
        sprites: &mut Vec<Sprite>,
    ) {
        for (place, (_, pose)) in Self::cars(race).enumerate() {
            let top = Affine3A::from_rotation_translation(pose.rotation, pose.position);
            let front = vec3(0.0, -0.36, STEP_SIZE.z / 2.0 + 0.02);
            let board = top * Affine3A::from_scale_rotation_translation(Vec3::splat(2.6), Quat::IDENTITY, front);
            instances.push(Instance::new(&self.step, top));
            instances.push(landscape.sign(&(place + 1).to_string(), Colour::hex(STEPS[place].2), board));
        }
        let stand = stand(race);
        sprites.extend((0..CONFETTI).map(|index| {
            let own = (vec3(0.8192, 0.671, 0.5497) * index as f32).fract();
            let turn = self.seconds * (4.0 + 5.0 * own.x) + index as f32;
            let height = 9.0 * (1.0 - (own.y + 0.17 * self.seconds).fract());
            let at = stand.point(vec3(14.0 * own.x - 7.0 + 0.3 * turn.sin(), height, 12.0 * own.z - 4.0));
            let tumble = Quat::from_rotation_y(turn) * Quat::from_rotation_x(0.7 * turn);
            let colour = Colour::hex([0xe84c2c, 0xf7c531, 0xffffff, 0x2ee6ff][index as usize % 4]).linear().extend(1.0);
            Sprite {
                place: SpritePlace::Oval(at, tumble * Vec3::X * 0.13, tumble * Vec3::Y * 0.08),
                colour,
                is_light: false,
            }
        }));
    }
}
