//! The roundels that cars race under.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use hairpin_engine::render::{Material, Mesh, Shape, Texture, lettering};
use hairpin_engine::tuning::Colour;

use hairpin_race::sim::Role;
use hairpin_race::sim::race::Car;

const PIXELS: u32 = 64;
/// Numbers up to here are the players'.
const FIRST_RIVAL: u32 = 10;

pub fn number_of(car: &Car) -> u32 {
    match car.entrant.role {
        Role::Player(seat) => seat as u32 + 1,
        _ => FIRST_RIVAL + car.id % (100 - FIRST_RIVAL),
    }
}

#[derive(Default)]
pub struct Roundels(HashMap<u32, Mesh>);

impl Roundels {
    /// One metre across, and facing +Z.
    pub fn get(&mut self, number: u32) -> &Mesh {
        self.0.entry(number).or_insert_with(|| {
            let ink = lettering(&number.to_string(), &Default::default(), [PIXELS; 2]);
            let pixels = ink.into_iter().map(|ink| [(250.0 - 235.0 * ink) as u8; 4]).collect();
            let ring = Shape::ring(Vec3::ZERO, 0.5, 12);
            let corners: Vec<_> = ring.iter().map(|corner| Vec3::new(corner.z, corner.x, 0.0)).collect();
            let mut shape = Shape::default();
            let uv = |index: usize| Vec2::new(corners[index].x, -corners[index].y) + 0.5;
            shape.mapped(&corners, uv, Material::glowing(Colour::hex(0xffffff), 0.02));
            Mesh::new(shape, Some(&Texture::new([PIXELS; 2], vec![pixels])))
        })
    }
}
