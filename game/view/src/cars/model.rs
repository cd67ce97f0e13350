//! A car drawn from a glTF file, and where it sits on its chassis.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec3};
use hairpin_engine::assets::Model;
use hairpin_engine::render::{Mesh, Shape};
use hairpin_engine::tuning::Tunable;

use super::facing::{end_named, ends_hinted};
use super::wheels::{self, Bounds, Piece};
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::track::tidy;

/// A model split into what turns and what does not.
pub struct CarModel {
    pub body: Vec<Mesh>,
    pub wheels: Vec<Wheel>,
    /// From the file's coordinates to ones where it faces +Z, with its origin on the ground under its middle.
    upright: Affine3A,
    size: Vec3,
    front: Front,
}

/// What tells which end of a model is its front.
#[derive(Clone, Copy, PartialEq)]
enum Front {
    /// The plain names of its meshes.
    Named,
    /// Initials, or the names of its groups or materials. They may have turned it round.
    Hinted {
        is_turned: bool,
    },
    Guessed,
}

pub struct Wheel {
    pub meshes: Vec<Mesh>,
    /// Once the model is upright.
    bounds: Bounds,
}

/// The turn that makes a model face +Z, its wheels once it does, and what told which end is its front.
fn guess_facing(model: &Model, pieces: &[Piece]) -> (Quat, Vec<Bounds>, Front) {
    let seen = |angle: f32| {
        let turn = Quat::from_rotation_y(angle);
        let (whole, wheels) =
            (Bounds::around(pieces.iter().map(|piece| piece.bounds.turned(turn))), wheels::find(pieces, turn));
        ((wheels.len(), whole.size().z), whole, wheels)
    };
    // Wheels show the way more surely than length does.
    let [along, across] = [0.0, -FRAC_PI_2].map(|angle| seen(angle).0);
    let angle = if (across.0, across.1) > (along.0, 1.15 * along.1) { -FRAC_PI_2 } else { 0.0 };
    let whole = seen(angle).1;
    let is_backward = |end_of: &dyn Fn(&Piece) -> f32| {
        let ahead = |piece: &Piece| piece.bounds.turned(Quat::from_rotation_y(angle)).centre().z - whole.centre().z;
        let votes: f32 = pieces.iter().map(|piece| ahead(piece) * end_of(piece)).sum();
        (votes.abs() > 0.1 * whole.size().z).then_some(votes < 0.0)
    };
    let hints = ends_hinted(model);
    let (is_turned, front) =
        match (is_backward(&|piece| end_named(piece.name)), is_backward(&|piece| hints[piece.part])) {
            (Some(is_turned), _) => (is_turned, Front::Named),
            (None, Some(is_turned)) => (is_turned, Front::Hinted { is_turned }),
            (None, None) => (false, Front::Guessed),
        };
    let angle = if is_turned { angle + PI } else { angle };
    (Quat::from_rotation_y(angle), seen(angle).2, front)
}

impl CarModel {
    pub fn new(model: &Model) -> Self {
        let pieces = wheels::pieces_of(model);
        let (turn, hubs, front) = guess_facing(model, &pieces);
        let whole = Bounds::around(pieces.iter().map(|piece| piece.bounds.turned(turn)));
        let foot = whole.centre().with_y(whole.low.y);
        let wheel =
            |hub: &Bounds| Wheel { meshes: Vec::new(), bounds: Bounds { low: hub.low - foot, high: hub.high - foot } };
        let mut car = Self {
            body: Vec::new(),
            wheels: hubs.iter().map(wheel).collect(),
            upright: Affine3A::from_rotation_translation(turn, -foot),
            size: whole.size().max(Vec3::splat(1e-3)),
            front,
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

    /// Whether nothing in the model tells which end is its front.
    pub fn is_front_guessed(&self) -> bool {
        self.front == Front::Guessed
    }

    /// From the upright model to the chassis.
    fn seating(&self, vehicle: &Vehicle) -> Affine3A {
        let looks = &vehicle.looks;
        let is_turned_back = self.front == Front::Hinted { is_turned: true } && !looks.model_takes_hints;
        let turn = Quat::from_rotation_y(looks.model_turn_deg.to_radians() + if is_turned_back { PI } else { 0.0 });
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
