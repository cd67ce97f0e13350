//! A car drawn from a glTF file, and where it sits on its chassis.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec3};
use hairpin_engine::assets::Model;
use hairpin_engine::render::{Mesh, Shape};
use hairpin_engine::tuning::Tunable;

use super::wheels::{self, Bounds, Piece, has_word};
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::track::tidy;

/// A model split into what turns and what does not.
pub struct CarModel {
    pub body: Vec<Mesh>,
    pub wheels: Vec<Wheel>,
    /// From the file's coordinates to ones where it faces +Z, with its origin on the ground under its middle.
    upright: Affine3A,
    size: Vec3,
}

pub struct Wheel {
    pub meshes: Vec<Mesh>,
    /// Once the model is upright.
    bounds: Bounds,
}

/// The turn that makes a model face +Z, and its wheels once it does.
fn guess_facing(pieces: &[Piece]) -> (Quat, Vec<Bounds>) {
    let seen = |angle: f32| {
        let turn = Quat::from_rotation_y(angle);
        let (whole, wheels) =
            (Bounds::around(pieces.iter().map(|piece| piece.bounds.turned(turn))), wheels::find(pieces, turn));
        ((wheels.len(), whole.size().z), whole, wheels)
    };
    // Wheels show the way more surely than length does.
    let [along, across] = [0.0, -FRAC_PI_2].map(|angle| seen(angle).0);
    let angle = if (across.0, across.1) > (along.0, 1.15 * along.1) { -FRAC_PI_2 } else { 0.0 };
    let middle = seen(angle).1.centre().z;
    let vote = |piece: &Piece| {
        let is_front = has_word(piece.name, &["front", "nose", "bonnet", "hood", "headlight", "headlights", "grille"]);
        let is_back = has_word(piece.name, &["rear", "back", "tail", "boot", "trunk", "spoiler", "exhaust"]);
        let ahead = piece.bounds.turned(Quat::from_rotation_y(angle)).centre().z - middle;
        ahead * (f32::from(is_front) - f32::from(is_back))
    };
    let angle = if pieces.iter().map(vote).sum::<f32>() < -0.1 * seen(angle).1.size().z { angle + PI } else { angle };
    (Quat::from_rotation_y(angle), seen(angle).2)
}

impl CarModel {
    pub fn new(model: &Model) -> Self {
        let pieces = wheels::pieces_of(model);
        let (turn, hubs) = guess_facing(&pieces);
        let whole = Bounds::around(pieces.iter().map(|piece| piece.bounds.turned(turn)));
        let foot = whole.centre().with_y(whole.low.y);
        let wheel =
            |hub: &Bounds| Wheel { meshes: Vec::new(), bounds: Bounds { low: hub.low - foot, high: hub.high - foot } };
        let mut car = Self {
            body: Vec::new(),
            wheels: hubs.iter().map(wheel).collect(),
            upright: Affine3A::from_rotation_translation(turn, -foot),
            size: whole.size().max(Vec3::splat(1e-3)),
        };
        for pieces in pieces.chunk_by(|a, b| a.part == b.part) {
            // One for each wheel, and the last for the body.
            let mut shapes = vec![None::<Shape>; hubs.len() + 1];
            for piece in pieces {
                let index = hubs.iter().position(|hub| piece.turns_with(hub, turn)).unwrap_or(hubs.len());
                shapes[index].get_or_insert_default().append(&piece.shape, Affine3A::IDENTITY);
            }
            let lists = car.wheels.iter_mut().map(|wheel| &mut wheel.meshes).chain([&mut car.body]);
            for (list, shape) in lists.zip(shapes) {
                list.extend(shape.map(|shape| model.parts[pieces[0].part].mesh.reshaped(shape)));
            }
        }
        car
    }

    /// From the upright model to the chassis.
    fn seating(&self, vehicle: &Vehicle) -> Affine3A {
        let (looks, turn) = (&vehicle.looks, Quat::from_rotation_y(vehicle.looks.model_turn_deg.to_radians()));
        // After a quarter turn, it is its other side that is to be as long as the chassis.
        let length = if (turn * Vec3::Z).z.abs() > 0.7 { self.size.z } else { self.size.x };
        let scale = looks.model_scale * vehicle.chassis.length_m() / length;
        let offset = Vec3::new(looks.model_left_m, looks.model_up_m, looks.model_forward_m);
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, offset)
    }

    /// From the file's coordinates to the chassis's.
    pub fn placing(&self, vehicle: &Vehicle) -> Affine3A {
        self.seating(vehicle) * self.upright
    }

    /// Where a wheel's hub is on the chassis, and which of the vehicle's four it moves with.
    pub fn hub(&self, wheel: &Wheel, vehicle: &Vehicle) -> (Vec3, usize) {
        let seating = self.seating(vehicle);
        let from_middle = seating.transform_vector3(wheel.bounds.centre());
        // A middle axle does not steer.
        let is_rear = from_middle.z < 0.1 * vehicle.chassis.length_m();
        (seating.transform_point3(wheel.bounds.centre()), 2 * usize::from(is_rear) + usize::from(from_middle.x < 0.0))
    }

    /// The vehicle with the size and the wheels that the model is drawn with, as far as their ranges allow.
    pub fn fitted(&self, vehicle: &Vehicle) -> Vehicle {
        let seating = self.seating(vehicle);
        let seated = |size: Vec3| seating.transform_vector3(size).abs();
        let (size, mut fitted) = (seated(self.size), vehicle.clone());
        let hubs = Bounds::around(self.wheels.iter().map(|wheel| Bounds::at(self.hub(wheel, vehicle).0)));
        let tyre = self.wheels.iter().map(|wheel| seated(wheel.bounds.size())).sum::<Vec3>() / self.wheels.len() as f32;
        let mut shift = seating.translation.into();
        fitted.chassis.width_m = tidy(size.x);
        fitted.chassis.height_m = tidy(size.y);
        if hubs.size().z > 0.0 {
            fitted.chassis.wheelbase_m = tidy(hubs.size().z);
            fitted.chassis.width_m = tidy(if hubs.size().x > 0.0 { hubs.size().x + tyre.x } else { size.x });
            fitted.tyres.radius_m = tidy(tyre.y / 2.0);
            fitted.tyres.width_m = tidy(tyre.x);
            shift = hubs.centre() - Vec3::Y * tyre.y / 2.0;
        }
        let mut fitted = fitted.clamped();
        fitted.chassis.overhang_m = tidy((size.z - fitted.chassis.wheelbase_m) / 2.0);
        let mut fitted = fitted.clamped();
        // Larger wheels would otherwise change the speed in each gear.
        let growth = fitted.tyres.radius_m / vehicle.tyres.radius_m;
        let gearbox = &mut fitted.gearbox;
        for ratio in [&mut gearbox.first_ratio, &mut gearbox.top_ratio, &mut gearbox.reverse_ratio] {
            *ratio = tidy(*ratio * growth);
        }
        // The model stays its size, and its hubs come to lie on the chassis's.
        let looks = &mut fitted.looks;
        looks.model_scale = tidy(looks.model_scale * vehicle.chassis.length_m() / fitted.chassis.length_m());
        [looks.model_left_m, looks.model_up_m, looks.model_forward_m] =
            (Vec3::from(seating.translation) - shift).to_array().map(tidy);
        fitted.clamped()
    }
}
