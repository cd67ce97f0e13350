//! The look of gates, movers and barriers' panels.

use glam::{Affine3A, Vec3, vec3};
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Material, Mesh, Texture};
use hairpin_engine::tuning::Colour;

use super::models::made;
use super::palette::{CORAL, CREAM, INK, STEEL, YELLOW};
use hairpin_race::sim::race::RaceState;
use hairpin_race::sim::track::{GATE_HEIGHT_M, Mover, PANEL_SIZE_M, RaceClock, Track, WALL_THICKNESS_M};

/// An open gate is rolled up into a beam at this height.
const BEAM_M: f32 = 5.0;
/// A gate's lamps flash for this long before it shuts.
const FLASH_S: f32 = 3.0;

/// The size of each is 1 wherever it varies.
pub struct FixtureMeshes {
    pub panel: Mesh,
    mover: Mesh,
    door: Mesh,
    frame: Mesh,
    lamp: Mesh,
}

fn placed(Pose { position, rotation }: Pose) -> Affine3A {
    Affine3A::from_rotation_translation(rotation, position)
}

/// From 0, shut, to 1. It comes down before it bars the way, and goes up only after.
fn openness(track: &Track, gate: usize, clock: RaceClock) -> f32 {
    const STEPS: usize = 24;
    let open_for = |seconds: f32| {
        (0..STEPS)
            .take_while(|step| track.is_gate_open(gate, clock.after(seconds * *step as f32 / STEPS as f32)))
            .count()
    };
    open_for(0.5).min(open_for(-0.25)) as f32 / STEPS as f32
}

impl FixtureMeshes {
    pub fn new(texture: &Texture) -> Self {
        let stripes = |size: Vec3, count: usize, colours: [Colour; 2]| {
            made(|shape| {
                for stripe in 0..count {
                    let centre = size * vec3((stripe as f32 + 0.5) / count as f32 - 0.5, 0.5, 0.0);
                    shape.cuboid(
                        centre,
                        size / vec3(count as f32, 1.0, 1.0),
                        Material::glowing(colours[stripe % 2], 0.04),
                    );
                }
            })
        };
        let mover = made(|shape| {
            for band in 0..5 {
                let [low, high] = [band, band + 1].map(|edge| Mover::HEIGHT_M * edge as f32 / 5.0);
                shape.turned(
                    Vec3::ZERO,
                    &[(1.0, low), (1.0, high)],
                    12,
                    Material::glowing([YELLOW, INK][band % 2], 0.08),
                );
            }
            shape.turned(
                Vec3::Y * Mover::HEIGHT_M,
                &[(1.0, 0.0), (0.3, 0.15), (0.0, 0.6)],
                12,
                Material::glowing(CORAL, 0.4),
            );
        });
        let block = |material| made(|shape| shape.cuboid(Vec3::Y / 2.0, Vec3::ONE, material));
        let mesh = |shape| Mesh::new(shape, Some(texture));
        Self {
            panel: mesh(stripes(PANEL_SIZE_M, 4, [YELLOW, INK])),
            mover: mesh(mover),
            door: mesh(stripes(Vec3::ONE, 9, [CORAL, CREAM])),
            frame: mesh(block(Material::matte(STEEL))),
            lamp: mesh(block(Material { is_tinted: true, ..Material::glowing(CREAM, 0.5) })),
        }
    }

    pub fn add(&self, race: &RaceState, blend: f32, instances: &mut Vec<Instance>) {
        let track = &race.setup().track;
        let time = race.mover_time() - f64::from((1.0 - blend) * hairpin_engine::clock::TICK);
        for (index, mover) in track.layout.movers.iter().enumerate() {
            let size = Affine3A::from_scale(vec3(mover.radius_m, 1.0, mover.radius_m));
            instances.push(Instance::new(&self.mover, placed(track.mover_pose(index, time)) * size));
        }
        for (gate, place) in track.gates.iter().enumerate() {
            let station = track.station_of(place);
            let [left, right] = station.reach;
            let (middle, width) = (placed(station.pose((right - left) / 2.0)), left + right + WALL_THICKNESS_M);
            let part = |mesh, foot: Vec3, size: Vec3| {
                Instance::new(mesh, middle * Affine3A::from_translation(foot) * Affine3A::from_scale(size))
            };
            let (clock, open) = (race.clock(), openness(track, gate, race.clock()));
            let is_closing = !track.is_gate_open(gate, clock.after(FLASH_S));
            let light = match track.is_gate_open(gate, clock) {
                false => vec3(1.0, 0.03, 0.02),
                true if is_closing => vec3(1.0, 0.5, 0.02) * f32::from((clock.time * 3.0).fract() < 0.5),
                true => vec3(0.03, 1.0, 0.15),
            };
            let foot = open * BEAM_M;
            instances.push(part(
                &self.door,
                Vec3::Y * foot,
                vec3(width, (BEAM_M + 0.3 - foot).min(GATE_HEIGHT_M), 0.5),
            ));
            instances.push(part(&self.frame, Vec3::Y * BEAM_M, vec3(width, 0.8, 0.9)));
            for x in [-width / 2.0, width / 2.0] {
                instances.push(part(&self.frame, vec3(x, -1.0, 0.0), vec3(0.7, BEAM_M + 1.8, 1.0)));
                instances.push(part(&self.lamp, vec3(x, 2.2, 0.0), vec3(0.5, 2.4, 1.2)).with(|lamp| lamp.tint = light));
            }
        }
    }
}
