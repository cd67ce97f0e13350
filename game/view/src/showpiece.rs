//! What a player has just won, turning on a stand before the finish line.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, vec3};
use hairpin_content::modes::Medal;
use hairpin_engine::camera::Camera;
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Material, Mesh, Shape};
use hairpin_engine::tuning::Colour;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::race::RaceState;

use crate::hud::style::medal_colour;
use crate::podium::stand;

const STAND_HEIGHT_M: f32 = 0.6;
const TURN_RADPS: f32 = 0.7;

/// With a vehicle, the trophy stands behind it.
#[derive(Clone, Default, PartialEq)]
pub struct Prize {
    pub vehicle: Option<Arc<Vehicle>>,
    pub trophy: Option<Medal>,
}

pub struct Showpiece {
    pub prize: Prize,
    /// Since it was first shown.
    pub seconds: f32,
    turntable: Mesh,
    cup: Mesh,
}

fn cup() -> Shape {
    let metal =
        Material { roughness: 0.25, metalness: 0.5, is_tinted: true, ..Material::glowing(Colour::hex(0xffffff), 0.02) };
    let mut shape = Shape::default();
    shape.turned(Vec3::ZERO, &[(0.55, 0.0), (0.5, 0.3), (0.0, 0.3)], 8, Material::matte(Colour::hex(0x22232b)));
    let bowl = [(0.4, 0.3), (0.12, 0.5), (0.1, 0.85), (0.42, 1.1), (0.6, 1.5), (0.62, 1.95), (0.54, 1.95), (0.0, 1.3)];
    shape.turned(Vec3::ZERO, &bowl, 16, metal);
    shape.smooth(0.7);
    for side in [-1.0, 1.0] {
        for (centre, size) in [([0.8, 1.8], [0.45, 0.08]), ([1.0, 1.56], [0.08, 0.56]), ([0.75, 1.3], [0.56, 0.08])] {
            shape.cuboid(vec3(side * centre[0], centre[1], 0.0), vec3(size[0], size[1], 0.1), metal);
        }
    }
    shape
}

impl Showpiece {
    pub fn new(prize: Prize) -> Self {
        let mut turntable = Shape::default();
        let top = Material { roughness: 0.3, ..Material::glowing(Colour::hex(0xf6f1e4), 0.02) };
        // It reaches well down, for a road that is banked.
        turntable.turned(Vec3::ZERO, &[(3.3, -3.0), (3.3, -0.12)], 24, Material::matte(Colour::hex(0x22232b)));
        turntable.turned(Vec3::ZERO, &[(3.3, -0.12), (3.2, 0.0), (0.0, 0.0)], 24, top);
        Self { prize, seconds: 0.0, turntable: Mesh::new(turntable, None), cup: Mesh::new(cup(), None) }
    }

    /// The middle of the turntable's top.
    pub fn pose(&self, race: &RaceState) -> Pose {
        let stand = stand(race);
        let turn = Quat::from_rotation_y(0.6 + TURN_RADPS * self.seconds);
        Pose { position: stand.point(Vec3::Y * STAND_HEIGHT_M), rotation: stand.rotation * turn }
    }

    /// It has the stand low on the left, where the page has no table.
    pub fn camera(&self, race: &RaceState) -> Camera {
        let stand = stand(race);
        Camera::new(stand.point(vec3(0.0, 3.6, 13.0)), stand.point(vec3(3.6, 3.0, 0.0)), 0.75)
    }

    pub fn add(&self, race: &RaceState, instances: &mut Vec<Instance>) {
        let pose = self.pose(race);
        instances
            .push(Instance::new(&self.turntable, Affine3A::from_rotation_translation(pose.rotation, pose.position)));
        let Some([red, green, blue, _]) = self.prize.trophy.map(medal_colour) else { return };
        let (size, at) = if self.prize.vehicle.is_some() {
            (1.1, stand(race).point(vec3(4.2, 0.0, 1.5)))
        } else {
            (1.3, pose.position)
        };
        let place = Affine3A::from_scale_rotation_translation(Vec3::splat(size), pose.rotation, at);
        instances.push(Instance::new(&self.cup, place).with(|cup| cup.tint = vec3(red, green, blue).powf(2.2)));
    }
}
