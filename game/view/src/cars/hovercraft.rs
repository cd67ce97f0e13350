//! Builds a hovercraft's shapes from its dimensions.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::body::{ALLOY, Body, PAINT, TRIM};
use super::cabin::{GLASS, add_driver};
use super::{DrawnCar, Parts, Places};
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::vehicle::{Hull, Livery};

/// The top of the skirt, and of the deck.
const SKIRT_M: f32 = 0.4;
const DECK_M: f32 = 0.66;
const BLADES: usize = 5;

/// What tells one hull from another. All are shares of its half width and its half length.
struct Design {
    /// The left half of its plan, from the nose back.
    plan: [[f32; 2]; 6],
    /// The cabin's half width, its half length and its middle, and its roof's share of its floor.
    cabin: [f32; 4],
    /// How far across each fan is, and their radius.
    fans: (&'static [f32], f32),
}

fn design(hull: Hull) -> Design {
    match hull {
        Hull::Runabout => Design {
            plan: [[0.16, 1.0], [0.62, 0.84], [0.92, 0.5], [1.0, 0.0], [1.0, -0.82], [0.78, -1.0]],
            cabin: [0.45, 0.42, 0.12, 0.55],
            fans: (&[-0.5, 0.5], 0.42),
        },
        Hull::Dart => Design {
            plan: [[0.05, 1.05], [0.26, 0.72], [0.52, 0.25], [0.95, -0.3], [1.05, -0.86], [0.7, -1.0]],
            cabin: [0.3, 0.44, 0.08, 0.45],
            fans: (&[0.0], 0.66),
        },
        Hull::Barge => Design {
            plan: [[0.6, 1.0], [0.9, 0.94], [1.0, 0.76], [1.0, 0.0], [1.0, -0.9], [0.88, -1.0]],
            cabin: [0.62, 0.3, 0.42, 0.86],
            fans: (&[-0.62, 0.0, 0.62], 0.31),
        },
    }
}

impl Design {
    /// The plan at a height, anticlockwise from above, with its sides drawn in by `inset`.
    fn ring(&self, half: Vec3, inset: f32, y: f32) -> Vec<Vec3> {
        let left = self.plan.map(|[x, z]| vec3(x * (half.x - inset), y, z * (half.z - inset)));
        left.into_iter().chain(left.into_iter().rev().map(|corner| corner.with_x(-corner.x))).collect()
    }
}

pub(super) fn flap_hinge(vehicle: &Vehicle) -> Vec3 {
    let [across, along] = design(vehicle.looks.hull).plan[3];
    vec3(across * vehicle.chassis.width_m / 2.0 - 0.2, DECK_M, along * vehicle.chassis.length_m() / 2.0)
}

/// Pitched blades round a hub, seen from both sides.
fn fan(radius: f32) -> Shape {
    let (mut blade, mut shape) = (Shape::default(), Shape::default());
    let outline = [vec3(-0.07, 0.1, -0.04), vec3(0.07, 0.1, 0.04), vec3(0.24, 0.8, 0.1), vec3(-0.2, 0.8, -0.1)];
    let mut corners = outline.map(|corner| corner * radius - Vec3::Z * 0.12);
    for _ in 0..2 {
        blade.face(&corners, Material::glowing(Colour::hex(0xe4e6ee), 0.03));
        corners.reverse();
    }
    for index in 0..BLADES {
        shape.append(&blade, Affine3A::from_rotation_z(2.0 * PI * index as f32 / BLADES as f32));
    }
    shape
}

fn hull(vehicle: &Vehicle, half: Vec3, second: Material) -> Shape {
    let mut shape = Shape::default();
    let design = design(vehicle.looks.hull);
    let ring = |half, inset, y| design.ring(half, inset, y);
    let skirt = [ring(half, 0.16, 0.07), ring(half, -0.05, 0.22), ring(half, 0.04, SKIRT_M)];
    for pair in skirt.windows(2) {
        shape.bridge(&pair[0], &pair[1], |_| Material::matte(Colour::hex(0x2c2c34)));
    }
    let (rim, deck) = (ring(half, 0.06, SKIRT_M + 0.1), ring(half, 0.34, DECK_M));
    let livery = vehicle.looks.livery;
    shape.bridge(&skirt[2], &rim, |_| if livery == Livery::Plain { PAINT } else { second });
    let is_second = |face: usize| match livery {
        Livery::Plain => false,
        Livery::Stripe => face % 6 == 5,
        Livery::Flanks => [3, 7].contains(&face),
        Livery::Split => !(2..9).contains(&face),
    };
    shape.bridge(&rim, &deck, |face| if is_second(face) { second } else { PAINT });
    shape.face(&deck, PAINT);
    shape.smooth(0.7);
    shape
}

/// A ducted fan that blows toward -Z, with a rudder behind it.
fn thruster(radius: f32, second: Material) -> Shape {
    let (mut duct, mut shape) = (Shape::default(), Shape::default());
    duct.turned(
        Vec3::ZERO,
        &[(radius * 0.84, -0.3), (radius * 0.94, -0.3), (radius, 0.1), (radius * 0.9, 0.3)],
        12,
        PAINT,
    );
    duct.turned(Vec3::ZERO, &[(radius * 0.9, 0.3), (radius * 0.84, -0.3)], 12, TRIM);

    let glow = Material::glowing(Colour::hex(0x6cdcff), 0.35);
    duct.turned(Vec3::ZERO, &[(0.0, -0.3), (radius * 0.2, -0.12), (0.0, 0.2)], 8, glow);
    duct.smooth(0.7);
    shape.append(&duct, Affine3A::from_rotation_x(FRAC_PI_2));
    shape.cuboid(vec3(0.0, 0.0, -0.46), vec3(0.04, 1.7 * radius, 0.36), second);
    shape.cuboid(vec3(0.0, -radius - 0.04, 0.0), vec3(0.14, 0.2, 0.26), ALLOY);
    shape
}

/// To turn right, the thrusters blow to the right, which pushes the tail left.
fn swivelled(drawn: &DrawnCar, _: usize) -> Affine3A {
    Affine3A::from_rotation_y(drawn.wheels[0][1])
}

pub(super) fn parts(vehicle: &Vehicle) -> Parts<Shape> {
    let chassis = &vehicle.chassis;
    let half = vec3(chassis.width_m, 0.0, chassis.length_m()) / 2.0;
    let second = Material { colour: vehicle.looks.second_colour, is_tinted: false, ..PAINT };
    let (mut shell, mut glass, mut tail_lights) = (hull(vehicle, half, second), Shape::default(), Shape::default());

    let design = design(vehicle.looks.hull);
    let [cabin_width, cabin_length, cabin_middle, roof_share] = design.cabin;
    let canopy = |size: f32, y: f32| {
        let outline = design.ring(vec3(cabin_width, 0.0, cabin_length) * half * size, 0.0, y);
        outline.into_iter().map(|at| at + Vec3::Z * cabin_middle * half.z)
    };
    let roof = chassis.height_m.max(DECK_M + 0.4);
    let [foot, top] = [canopy(1.0, DECK_M), canopy(roof_share, roof)].map(Vec::from_iter);
    glass.solid(&foot, &top, GLASS);
    if vehicle.looks.hull == Hull::Barge {
        shell.solid(&top, &Vec::from_iter(canopy(0.8, roof + 0.07)), PAINT);
    }
    add_driver(&mut shell, vec3(0.0, roof - 0.19, (cabin_middle - 0.08) * half.z), second);

    let radius = design.fans.1 * half.x;
    let hub = vec3(0.0, DECK_M + radius + 0.06, -0.72 * half.z);
    if vehicle.looks.wing {
        shell.cuboid(vec3(0.0, hub.y + radius + 0.1, hub.z), vec3(1.9 * half.x, 0.05, 0.42), second);
        shell.cuboid(vec3(0.0, hub.y, hub.z), vec3(0.05, 2.0 * radius + 0.2, 0.3), TRIM);
    }
    let tail_light = vec3(0.52 * half.x, SKIRT_M + 0.08, 0.03 - half.z);
    for side in [vec3(1.0, 1.0, 1.0), vec3(-1.0, 1.0, 1.0)] {
        tail_lights.cuboid(
            tail_light * side,
            vec3(0.36 * half.x, 0.09, 0.06),
            Material::glowing(Colour::hex(0xff2010), 1.0),
        );
        let lamp = vec3(0.55 * design.plan[1][0] * half.x, SKIRT_M + 0.14, (design.plan[1][1] + 0.02) * half.z) * side;
        shell.cuboid(lamp, vec3(0.24, 0.09, 0.14), Material::glowing(Colour::hex(0xfff3d0), 0.5));
    }

    let place = |size: f32, rotation, at| Affine3A::from_scale_rotation_translation(Vec3::splat(size), rotation, at);
    let door = |side: f32, size| {
        place(
            size,
            Quat::from_rotation_y(side * FRAC_PI_2),
            vec3(side * (design.plan[4][0] * half.x + 0.06), 0.3, -0.55 * half.z),
        )
    };
    let backward = Quat::from_rotation_y(PI);
    let places = Places {
        numbers: [
            door(1.0, 0.36),
            door(-1.0, 0.36),
            place(0.55, backward * Quat::from_rotation_x(-FRAC_PI_2), vec3(0.0, DECK_M + 0.015, -0.48 * half.z)),
            place(0.34, backward, vec3(0.0, 0.34, -half.z - 0.06)),
        ],
        doors: [door(1.0, 0.7), door(-1.0, 0.7)],
        hinge: flap_hinge(vehicle),
        tail_light,
        movers: design.fans.0.iter().map(|across| hub.with_x(across * half.x)).collect(),
        moved: swivelled,
    };
    Parts {
        shell,
        glass,
        tail_lights,
        flap: Body::new(vehicle).flap(),
        mover: thruster(radius, second),
        fan: Some(fan(radius)),
        places,
    }
}
