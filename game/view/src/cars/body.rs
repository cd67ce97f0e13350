//! Builds a car's shapes from its dimensions, so that a new car looks right at once.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::{Colour, Curve};

use super::{DrawnCar, Parts, Places};
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::vehicle::{BodyStyle, Livery};

pub const PAINT: Material =
    Material { roughness: 0.2, metalness: 0.12, is_tinted: true, ..Material::matte(Colour::hex(0xffffff)) };
pub const TRIM: Material = Material { roughness: 0.6, ..Material::matte(Colour::hex(0x22232b)) };
pub const ALLOY: Material = Material { roughness: 0.3, metalness: 0.6, ..Material::matte(Colour::hex(0xe4e6ee)) };
/// The trailing corner of a flap, from its hinge.
pub const FLAP_TIP: Vec3 = vec3(0.0, 0.16, -0.85);
/// An arch stands this far outside its tyre.
const LIP_M: f32 = 0.04;
pub const FLOOR_M: f32 = 0.14;
/// The doors are this far inside the wheels, so that the arches stand out.
const WAIST_M: f32 = 0.11;
/// Faces that meet at less than this are shaded as one curve.
const SMOOTH_RADIANS: f32 = 0.62;

/// A style's outline. Along the car, -1 is the tail and 1 the nose; heights are shares of the roof's.
pub struct Outline {
    waist: [[f32; 2]; 6],
    /// The foot of the rear window, the two ends of the roof, and the foot of the windscreen.
    pub cabin: [f32; 4],
    /// The roof's share of the width.
    pub roof: f32,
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
        BodyStyle::Coupe => of([0.68, 0.73, 0.66, 0.63, 0.52, 0.36], [-0.7, -0.32, 0.05, 0.44], 0.58, 0.72),
        BodyStyle::Hatch => of([0.6, 0.64, 0.61, 0.59, 0.52, 0.38], [-0.93, -0.72, 0.12, 0.52], 0.66, 0.8),
        BodyStyle::Muscle => of([0.74, 0.73, 0.67, 0.68, 0.66, 0.58], [-0.64, -0.38, -0.02, 0.22], 0.62, 0.88),
        BodyStyle::Prototype => of([0.68, 0.68, 0.6, 0.52, 0.38, 0.22], [-0.5, -0.14, 0.16, 0.58], 0.27, 0.74),
        BodyStyle::Truck => of([0.63, 0.64, 0.64, 0.65, 0.62, 0.54], [-0.26, -0.2, 0.24, 0.44], 0.7, 0.88),
    }
}

pub(super) fn parts(vehicle: &Vehicle) -> Parts<Shape> {
    let (body, spec) = (Body::new(vehicle), vehicle.spec());
    let flush = (vehicle.chassis.width_m - vehicle.tyres.width_m) / 2.0;
    let hubs = (0..4).map(|index| spec.wheel_centre(index)).map(|hub| hub.with_x(flush.copysign(hub.x)));
    let places = Places {
        numbers: body.number_places(),
        doors: [1.0, -1.0].map(|side| body.on_door(side, 1.0)),
        hinge: body.flap_hinge(),
        tail_light: body.tail_light(),
        movers: hubs.collect(),
        moved: wheel_moved,
    };
    Parts {
        shell: body.shell(),
        glass: body.glass(),
        tail_lights: body.tail_lights(),
        flap: body.flap(),
        mover: body.wheel(),
        fan: None,
        places,
    }
}

pub(super) fn wheel_moved(drawn: &DrawnCar, wheel: usize) -> Affine3A {
    let [compression, steer, spin] = drawn.wheels[wheel];
    Affine3A::from_rotation_translation(
        Quat::from_rotation_y(-steer) * Quat::from_rotation_x(spin),
        Vec3::Y * compression,
    )
}

pub struct Body<'a> {
    pub(super) vehicle: &'a Vehicle,
    pub(super) outline: Outline,
    waist: Curve,
    pub(super) half_length: f32,
    pub(super) half_width: f32,
    pub(super) second: Material,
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

    /// Half the width at `z`, between the arches' flares.
    pub fn width(&self, z: f32) -> f32 {
        let taper =
            Curve::new([[-1.0, 0.82], [-0.85, 0.94], [-0.6, 1.0], [0.78, 1.0], [1.0, self.outline.nose + 0.08]]);
        taper.at(z / self.half_length) * (self.half_width - WAIST_M)
    }

    /// The underside at `z`. Behind the axle it stays up, which shows the tyres to whoever follows.
    pub fn sill(&self, z: f32) -> f32 {
        let is_behind_axle = z < -self.vehicle.chassis.wheelbase_m / 2.0;
        let cut_away = (1.4 * self.vehicle.tyres.radius_m).min(self.deck(-self.half_length) - 0.24);
        let floor = if is_behind_axle { cut_away } else { FLOOR_M + 0.3 * (z / self.half_length - 0.85).max(0.0) };
        floor.max(self.arch(z, 0.06))
    }

    /// The least height of the wings: one long sweep that clears both wheels, and falls to the nose and the tail.
    fn wing_line(&self, z: f32) -> f32 {
        let (axle, top) = (self.vehicle.chassis.wheelbase_m / 2.0, 2.0 * self.vehicle.tyres.radius_m + 0.14);
        let outward = ((z.abs() - axle) / (self.half_length - axle).max(0.1)).clamp(0.0, 1.0);
        top.lerp(self.deck(self.half_length.copysign(z)), outward.powf(2.5))
    }

    /// The cross-section at `z`, anticlockwise from the front, starting at the left sill.
    fn section(&self, z: f32) -> Vec<Vec3> {
        let (width, deck, sill) = (self.width(z), self.deck(z), self.sill(z));
        let from_axle = (z.abs() - self.vehicle.chassis.wheelbase_m / 2.0).abs() - self.vehicle.tyres.radius_m;
        let flare = (self.half_width + 0.02 + LIP_M - width) * (1.25 - from_axle / 0.24).clamp(0.0, 1.0);
        let wing = deck.max(self.wing_line(z)).max(sill + 0.06);
        let side = [
            vec3(width * 0.98 + flare, sill, z),
            vec3(width + flare, (wing - 0.15).max(sill + 0.03), z),
            vec3(width * 0.9 + flare * 0.6, wing, z),
            vec3(width * 0.58, deck.lerp(wing, 0.85) + 0.025, z),
            vec3(0.17, deck.lerp(wing, 0.7) + 0.04, z),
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
        let around_axle = (0..=6).map(|step| radius * 0.999 * (PI * step as f32 / 6.0).cos()).chain([
            radius + 0.01,
            -radius - 0.01,
            radius + 0.24,
            -radius - 0.24,
        ]);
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
        shape.smooth(SMOOTH_RADIANS);
        // Fills the arches, so that the road does not show through the car.
        let height = self.deck(0.7 * self.half_length) - FLOOR_M - 0.05;
        let size = vec3(2.0 * self.between_tyres(), height, 1.55 * self.half_length);
        shape.cuboid(vec3(0.0, FLOOR_M + height / 2.0, 0.0), size, TRIM);
        self.add_cabin(&mut shape);
        self.add_nose(&mut shape);
        self.add_tail(&mut shape);
        shape.finish(0, |at, finish| finish.shade = (0.55 - at.y).clamp(0.0, 0.4));
        shape
    }

    /// Half the room between the tyres.
    pub fn between_tyres(&self) -> f32 {
        (self.half_width - self.vehicle.tyres.width_m - 0.08).max(0.1)
    }

    /// Takes a patch one metre across, which faces +Z, to the door on a `side`: 1 is the left.
    pub fn on_door(&self, side: f32, size: f32) -> Affine3A {
        let at = vec3(side * (self.width(0.0) + 0.012), FLOOR_M.midpoint(self.deck(0.0) - 0.1), 0.0);
        Affine3A::from_scale_rotation_translation(Vec3::splat(size), Quat::from_rotation_y(side * PI / 2.0), at)
    }

    /// The same, for each place that shows the car's number: the doors, the roof and the tail.
    pub fn number_places(&self) -> [Affine3A; 4] {
        let place = |size, rotation, at| Affine3A::from_scale_rotation_translation(Vec3::splat(size), rotation, at);
        let (door, backward) = (self.deck(0.0) - FLOOR_M - 0.2, Quat::from_rotation_y(PI));
        let [_, roof_back, roof_front, _] = self.outline.cabin.map(|along| along * self.half_length);
        let roof = vec3(0.0, self.vehicle.chassis.height_m + 0.03, roof_back.midpoint(roof_front));
        let roof_size = (roof_front - roof_back).min(1.9 * self.half_width * self.outline.roof) * 0.9;
        let [bumper, boot] = [self.sill(-self.half_length) + 0.07, self.deck(-self.half_length) + 0.02];
        let tail = vec3(0.0, bumper.midpoint(boot), -self.half_length - 0.045);
        [
            self.on_door(1.0, door),
            self.on_door(-1.0, door),
            place(roof_size, backward * Quat::from_rotation_x(-PI / 2.0), roof),
            place((boot - bumper).min(0.32), backward, tail),
        ]
    }

    /// The hinge of the left air-brake flap, which lies along the flank above the rear wheel.
    pub fn flap_hinge(&self) -> Vec3 {
        let z = -0.3 * self.half_length;
        vec3(self.width(z) * 0.98, self.deck(z).max(2.0 * self.vehicle.tyres.radius_m + 0.1) - 0.02, z)
    }

    /// A flap that reaches back from its hinge. Its inner face lights up as it opens.
    pub fn flap(&self) -> Shape {
        let mut shape = Shape::default();
        let edge = |x: f32| [vec3(x, -0.12, 0.0), vec3(x, -0.1, -0.78), FLAP_TIP.with_x(x), vec3(x, 0.04, 0.0)];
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
        let rubber = Material::matte(Colour::hex(0x42424a));
        let tread = [(0.0, 0.03 - half), (radius * 0.9, -half), (radius, 0.05 - half)];
        let profile: Vec<_> = tread.into_iter().chain(tread.into_iter().rev().map(|(r, y)| (r, -y))).collect();
        upright.turned(Vec3::ZERO, &profile, 12, rubber);
        for spoke in 0..5 {
            let mut bar = Shape::default();
            bar.cuboid(vec3(0.0, 0.0, radius * 0.32), vec3(radius * 0.2, 2.0 * half - 0.01, radius * 0.7), ALLOY);
            upright.append(&bar, Affine3A::from_rotation_y(TAU * spoke as f32 / 5.0));
        }
        upright.smooth(SMOOTH_RADIANS);
        let mut wheel = Shape::default();
        wheel.append(&upright, Affine3A::from_rotation_z(PI / 2.0));
        wheel
    }
}
