//! Builds a car's shapes from its dimensions, so that a new car looks right at once.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, FloatExt, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::{Colour, Curve};

use crate::sim::Vehicle;
use crate::sim::vehicle::{BodyStyle, Livery};

const PAINT: Material =
    Material { roughness: 0.38, metalness: 0.1, is_tinted: true, ..Material::matte(Colour::hex(0xffffff)) };
const GLASS: Material = Material { roughness: 0.08, metalness: 0.55, ..Material::matte(Colour::hex(0x24405e)) };
const TRIM: Material = Material { roughness: 0.6, ..Material::matte(Colour::hex(0x22232b)) };
const ALLOY: Material = Material { roughness: 0.35, metalness: 0.6, ..Material::matte(Colour::hex(0xe4e6ee)) };
const FLOOR_M: f32 = 0.14;

/// A style's outline. Along the car, -1 is the tail and 1 the nose; heights are shares of the roof's.
struct Outline {
    waist: [[f32; 2]; 6],
    /// The foot of the rear window, the two ends of the roof, and the foot of the windscreen.
    cabin: [f32; 4],
    /// The roof's share of the width.
    roof: f32,
    nose: f32,
}

fn outline(style: BodyStyle) -> Outline {
    let of = |waist: [f32; 6], cabin, roof, nose| Outline {
        waist: std::array::from_fn(|i| [[-1.0, -0.9, -0.3, 0.4, 0.88, 1.0][i], waist[i]]),
        cabin,
        roof,
        nose,
    };
    match style {
        BodyStyle::Coupe => of([0.66, 0.72, 0.7, 0.66, 0.55, 0.4], [-0.72, -0.34, 0.05, 0.42], 0.62, 0.78),
        BodyStyle::Hatch => of([0.6, 0.66, 0.64, 0.62, 0.54, 0.42], [-0.93, -0.74, 0.12, 0.5], 0.72, 0.84),
        BodyStyle::Muscle => of([0.68, 0.72, 0.7, 0.7, 0.67, 0.6], [-0.66, -0.38, -0.02, 0.22], 0.68, 0.92),
        BodyStyle::Prototype => of([0.7, 0.7, 0.62, 0.56, 0.42, 0.26], [-0.8, -0.16, 0.16, 0.56], 0.36, 0.8),
        BodyStyle::Truck => of([0.62, 0.64, 0.64, 0.65, 0.62, 0.54], [-0.26, -0.2, 0.24, 0.44], 0.76, 0.93),
    }
}

pub struct Body<'a> {
    vehicle: &'a Vehicle,
    outline: Outline,
    waist: Curve,
    half_length: f32,
    half_width: f32,
    second: Material,
}

impl<'a> Body<'a> {
    pub fn new(vehicle: &'a Vehicle) -> Self {
        let outline = outline(vehicle.looks.style);
        let second = Material { colour: vehicle.looks.second_colour, is_tinted: false, ..PAINT };
        let half_length = vehicle.chassis.length_m() / 2.0;
        let half_width = vehicle.chassis.width_m / 2.0 - 0.02;
        Self { vehicle, waist: Curve::new(outline.waist), outline, half_length, half_width, second }
    }

    /// The height of the wheel arch at `z`, for an arch this much larger than the wheel.
    fn arch(&self, z: f32, margin: f32) -> f32 {
        let radius = self.vehicle.tyres.radius_m;
        let from_axle = z.abs() - self.vehicle.chassis.wheelbase_m / 2.0;
        let rise = (radius + margin).powi(2) - from_axle * from_axle;
        if rise > 0.0 { radius + rise.sqrt() } else { 0.0 }
    }

    /// The top of the bonnet or the boot at `z`.
    pub fn deck(&self, z: f32) -> f32 {
        self.waist.at(z / self.half_length) * self.vehicle.chassis.height_m
    }

    fn width(&self, z: f32) -> f32 {
        let taper =
            Curve::new([[-1.0, 0.9], [-0.85, 1.0], [-0.3, 0.98], [0.3, 0.98], [0.78, 1.0], [1.0, self.outline.nose]]);
        taper.at(z / self.half_length) * self.half_width
    }

    /// The cross-section at `z`, anticlockwise from the front, starting at the left sill.
    fn section(&self, z: f32) -> Vec<Vec3> {
        let (width, deck) = (self.width(z), self.deck(z));
        let overhang = (z.abs() / self.half_length - 0.85).max(0.0);
        let sill = (FLOOR_M + overhang * if z < 0.0 { 1.1 } else { 0.3 }).max(self.arch(z, 0.06));
        // The wings bulge over the wheels where the bonnet is lower than they are.
        let wing = deck.max(self.arch(z, 0.15)).max(sill + 0.06);
        let side = [
            vec3(width * 0.97, sill, z),
            vec3(width, (wing - 0.17).max(sill + 0.02), z),
            vec3(width * 0.9, wing, z),
            vec3(width * 0.58, deck.lerp(wing, 0.4) + 0.02, z),
            vec3(0.17, deck + 0.04, z),
        ];
        side.into_iter().chain(side.into_iter().rev().map(|corner| corner.with_x(-corner.x))).collect()
    }

    fn paint(&self, face: usize, z: f32) -> Material {
        match (self.vehicle.looks.livery, face) {
            (_, 9) => TRIM,
            (Livery::Stripe, 4) | (Livery::Flanks, 1 | 7) => self.second,
            (Livery::Split, _) if z > 0.35 * self.half_length => self.second,
            _ => PAINT,
        }
    }

    pub fn shell(&self) -> Shape {
        let mut shape = Shape::default();
        let radius = self.vehicle.tyres.radius_m + 0.06;
        let around_axle =
            (0..=6).map(|step| radius * 0.999 * (PI * step as f32 / 6.0).cos()).chain([radius + 0.01, -radius - 0.01]);
        let arches =
            around_axle.flat_map(|offset| [-0.5, 0.5].map(|axle| axle * self.vehicle.chassis.wheelbase_m + offset));
        let mut cuts: Vec<_> = self
            .outline
            .waist
            .iter()
            .map(|[along, _]| along * self.half_length)
            .chain(arches.filter(|z| z.abs() < self.half_length))
            .collect();
        cuts.sort_by(f32::total_cmp);
        for pair in cuts.windows(2) {
            shape.bridge(&self.section(pair[0]), &self.section(pair[1]), |face| self.paint(face, pair[0]));
        }
        shape.face(&self.section(self.half_length), self.paint(0, self.half_length));
        shape.face(&self.section(-self.half_length).into_iter().rev().collect::<Vec<_>>(), PAINT);
        // Fills the arches, so that the road does not show through the car.
        let inner = (self.half_width - self.vehicle.tyres.width_m - 0.06).max(0.1);
        let height = self.deck(0.7 * self.half_length) - FLOOR_M - 0.05;
        shape.cuboid(vec3(0.0, FLOOR_M + height / 2.0, 0.0), vec3(2.0 * inner, height, 1.55 * self.half_length), TRIM);
        self.add_cabin(&mut shape);
        self.add_details(&mut shape);
        shape
    }

    fn add_cabin(&self, shape: &mut Shape) {
        let [tail, roof_back, roof_front, nose] = self.outline.cabin.map(|along| along * self.half_length);
        let top = self.vehicle.chassis.height_m;
        let foot_width = self.half_width * (self.outline.roof + 0.22).min(0.88);
        let roof_width = self.half_width * self.outline.roof;
        let foot = [(-1.0, nose), (1.0, nose), (1.0, tail), (-1.0, tail)]
            .map(|(side, z)| vec3(side * foot_width, self.deck(z) - 0.02, z));
        let roof = [(-1.0, roof_front), (1.0, roof_front), (1.0, roof_back), (-1.0, roof_back)]
            .map(|(side, z)| vec3(side * roof_width, top, z));
        shape.solid(&foot, &roof, PAINT);
        for side in 0..4 {
            let corners = [foot[side], foot[(side + 1) % 4], roof[(side + 1) % 4], roof[side]];
            let out = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or_zero() * 0.012;
            let inset = |u: f32, v: f32| corners[0].lerp(corners[1], u).lerp(corners[3].lerp(corners[2], u), v) + out;
            shape.face(&[inset(0.05, 0.2), inset(0.95, 0.2), inset(0.95, 0.92), inset(0.05, 0.92)], GLASS);
        }
        if self.vehicle.looks.livery == Livery::Stripe {
            shape.face(&roof.map(|corner| corner.with_x(0.17 * corner.x.signum()) + Vec3::Y * 0.008), self.second);
        }
        for side in [-1.0, 1.0] {
            shape.cuboid(vec3(side * self.half_width, self.deck(nose) + 0.1, nose - 0.3), vec3(0.2, 0.1, 0.09), PAINT);
        }
    }

    fn add_details(&self, shape: &mut Shape) {
        let (nose, tail) = (self.half_length, -self.half_length);
        let (front, rear) = (self.width(nose), self.width(tail));
        shape.cuboid(vec3(0.0, FLOOR_M + 0.03, nose - 0.14), vec3(2.1 * front, 0.05, 0.42), TRIM);
        shape.cuboid(
            vec3(0.0, FLOOR_M.lerp(self.deck(nose), 0.5), nose),
            vec3(front, self.deck(nose) * 0.3, 0.04),
            TRIM,
        );
        shape.cuboid(vec3(0.0, FLOOR_M + 0.15, tail + 0.12), vec3(1.9 * rear, 0.22, 0.32), TRIM);
        shape.cuboid(vec3(0.0, self.deck(tail) - 0.16, tail), vec3(1.84 * rear, 0.2, 0.03), TRIM);
        for side in [-1.0, 1.0] {
            shape.cuboid(
                vec3(side * front * 0.72, self.deck(nose) - 0.06, nose - 0.02),
                vec3(front * 0.4, 0.11, 0.08),
                Material::glowing(Colour::hex(0xfff3d0), 0.5),
            );
            shape.cuboid(vec3(side * rear * 0.5, FLOOR_M + 0.14, tail), vec3(0.2, 0.09, 0.14), ALLOY);
            if self.vehicle.looks.wing {
                shape.cuboid(self.wing_root() + vec3(side * rear * 0.5, 0.12, 0.0), vec3(0.05, 0.3, 0.16), TRIM);
                shape.cuboid(self.wing_root() + vec3(side * rear, 0.28, -0.04), vec3(0.04, 0.17, 0.42), PAINT);
            }
        }
        if self.vehicle.looks.wing {
            shape.cuboid(self.wing_root() + vec3(0.0, 0.28, -0.04), vec3(2.0 * rear, 0.04, 0.34), self.second);
        }
        if self.vehicle.looks.style == BodyStyle::Muscle {
            shape.cuboid(vec3(0.0, self.deck(0.55 * nose) + 0.08, 0.55 * nose), vec3(0.5, 0.16, 0.6), TRIM);
        }
    }

    fn wing_root(&self) -> Vec3 {
        let z = -0.92 * self.half_length;
        let on_roof = self.outline.cabin[0] < -0.88;
        if on_roof {
            vec3(0.0, self.vehicle.chassis.height_m - 0.27, -0.84 * self.half_length)
        } else {
            vec3(0.0, self.deck(z), z)
        }
    }

    /// Where a tail light is, on the left.
    pub fn tail_light(&self) -> Vec3 {
        vec3(self.width(-self.half_length) * 0.6, self.deck(-self.half_length) - 0.16, -self.half_length - 0.02)
    }

    pub fn tail_lights(&self) -> Shape {
        let mut shape = Shape::default();
        for side in [-1.0, 1.0] {
            let at = self.tail_light() * vec3(side, 1.0, 1.0);
            shape.cuboid(at, vec3(at.x.abs() * 0.85, 0.11, 0.04), Material::glowing(Colour::hex(0xe01810), 1.0));
        }
        shape
    }

    /// The hinge of the left air-brake flap, which lies along the flank above the rear wheel.
    pub fn flap_hinge(&self) -> Vec3 {
        let z = -0.3 * self.half_length;
        vec3(self.width(z) * 0.93, self.deck(z).max(2.0 * self.vehicle.tyres.radius_m + 0.1) - 0.02, z)
    }

    /// A flap that reaches back from its hinge. Its inner face lights up as it opens.
    pub fn flap(&self) -> Shape {
        let mut shape = Shape::default();
        let edge = |x: f32| [vec3(x, -0.12, 0.0), vec3(x, -0.1, -0.78), vec3(x, 0.16, -0.85), vec3(x, 0.04, 0.0)];
        shape.solid(&edge(-0.03), &edge(0.03), self.second);
        let lit = |x: f32| edge(x).map(|corner| (corner - vec3(x, 0.0, -0.45)) * 0.8 + vec3(x, 0.0, -0.45));
        shape.solid(&lit(-0.036), &lit(0.036), Material { glow: 0.5, ..PAINT });
        shape
    }

    /// A wheel that turns about X.
    pub fn wheel(&self) -> Shape {
        let radius = self.vehicle.tyres.radius_m;
        let half = self.vehicle.tyres.width_m / 2.0;
        let mut upright = Shape::default();
        let rubber = Material::matte(Colour::hex(0x26262c));
        let tread = [(0.0, 0.03 - half), (radius * 0.66, 0.03 - half), (radius * 0.9, -half), (radius, 0.05 - half)];
        let profile: Vec<_> = tread.into_iter().chain(tread.into_iter().rev().map(|(r, y)| (r, -y))).collect();
        upright.turned(Vec3::ZERO, &profile, 12, rubber);
        for spoke in 0..5 {
            let mut bar = Shape::default();
            bar.cuboid(vec3(0.0, 0.0, radius * 0.32), vec3(radius * 0.2, 2.0 * half - 0.01, radius * 0.7), ALLOY);
            upright.append(&bar, Affine3A::from_rotation_y(TAU * spoke as f32 / 5.0));
        }
        let mut wheel = Shape::default();
        wheel.append(&upright, Affine3A::from_rotation_z(PI / 2.0));
        wheel
    }
}
