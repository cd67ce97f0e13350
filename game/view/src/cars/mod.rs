//! Draws cars.

mod body;
mod cabin;
mod facing;
mod hovercraft;
mod model;
mod nose;
mod numbers;
mod tail;
mod wheels;

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};
use std::path::Path;
use std::sync::Arc;

use glam::{Affine3A, FloatExt, Quat, Vec3, Vec4};
use hairpin_engine::assets::ModelFile;
use hairpin_engine::physics::{Pose, WheelState};
use hairpin_engine::render::{Coverage, Instance, Mesh, Shape, Spotlight, Sprite, SpritePlace};
use hairpin_engine::tuning::{Colour, FileError};
pub use model::CarModel;
use numbers::Roundels;
pub use numbers::number_of;

use super::moves::charge_light;
use super::watched::WatchedModels;
use hairpin_race::replay::poses::PosedCar;
use hairpin_race::sim::race::{Car, RaceState};
use hairpin_race::sim::vehicle::kinds::VehicleKind;
use hairpin_race::sim::{Role, Vehicle};

const DRIVER_COLOURS: [u32; 10] =
    [0x2f6fe0, 0xf5c02a, 0x8d4fd8, 0x3cb85a, 0xf4f0e6, 0xf06cae, 0x22b8d8, 0xf2842a, 0x3a3f52, 0xa8d83a];

const PLAYER_COLOURS: [u32; 8] = [0xf0402a, 0x3c80f8, 0xf8d020, 0x34c454, 0xb468f8, 0xff8c1c, 0x28dce8, 0xff84c4];
/// Far slower than a real fan, which would be a blur or seem to stand still.
const FAN_RADPS: f32 = 14.0;
const GLASS_OPACITY: f32 = 0.45;
/// Numbers and scuffs are too small to see from further off.
const DECAL_RANGE_M: f32 = 70.0;

/// The beam of a car's headlights.
pub fn headlights(pose: Pose) -> Spotlight {
    // From well back and up, so that the cone is as wide as the car where it meets the road.
    let direction = (pose.forward() - pose.up() * 0.12).normalize();
    Spotlight { position: pose.point(Vec3::new(0.0, 1.0, 1.6)), direction, strength: 1.5 }
}

/// A seat's colour, when there are several players.
pub fn player_colour(seat: usize) -> Colour {
    Colour::hex(PLAYER_COLOURS[seat % PLAYER_COLOURS.len()])
}

/// The colour that marks a car on the road and in the HUD.
pub fn colour_of(race: &RaceState, car: &Car) -> Colour {
    let own = Colour::hex(DRIVER_COLOURS[car.id as usize % DRIVER_COLOURS.len()]);
    match (car.entrant.role, race.players().count()) {
        _ if car.standing.team > 0 => player_colour(usize::from(car.standing.team) - 1),
        (Role::Player(_), players) if players == 1 || car.entrant.vehicle.looks.keeps_colour => {
            car.entrant.vehicle.looks.colour
        }
        (Role::Player(seat), _) => player_colour(seat),
        // Among several players, the strong colours are theirs.
        (_, 2..) => own.mix(Colour::hex(0xffffff), 0.5),
        _ => own,
    }
}

/// How far a flap is swung open, on the side that is 1 for the left. The one on the inside of the turn opens further.
fn flap_swing(side: f32, air_brake: f32, steer: f32) -> Quat {
    let open = air_brake * (1.0 - 0.22 * side * steer);
    Quat::from_rotation_y(-side * open) * Quat::from_rotation_x(0.4 * open)
}

/// The trailing corners of a car's left and right flaps, in its own frame.
pub fn flap_tips(car: &Car) -> [Vec3; 2] {
    let vehicle = &car.entrant.vehicle;
    let hinge = match vehicle.kind {
        VehicleKind::Car => body::Body::new(vehicle).flap_hinge(),
        VehicleKind::Hovercraft => hovercraft::flap_hinge(vehicle),
    };
    let tip = |side| {
        hinge.with_x(side * hinge.x) + flap_swing(side, car.handling.air_brake, car.state.steer) * body::FLAP_TIP
    };
    [1.0, -1.0].map(tip)
}

/// How a car stands at one instant.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawnCar {
    pub pose: Pose,
    /// The compression, steering angle and spin angle of each wheel.
    pub wheels: [[f32; 3]; 4],
    pub air_brake: f32,
    /// The kick's, which colours the flaps.
    pub(crate) charge: f32,
    pub braking: f32,
    pub steer: f32,
    /// Turns its fans.
    pub seconds: f32,
}

impl DrawnCar {
    pub fn of(car: &Car, blend: f32) -> Self {
        let wheel = |before: &WheelState, now: &WheelState| {
            let spun = (now.spin_angle - before.spin_angle + PI).rem_euclid(TAU) - PI;
            [
                before.compression.lerp(now.compression, blend),
                before.steer_angle.lerp(now.steer_angle, blend),
                before.spin_angle + spun * blend,
            ]
        };
        Self {
            pose: car.pose(blend),
            wheels: std::array::from_fn(|index| wheel(&car.previous.wheels[index], &car.state.wheels[index])),
            air_brake: car.handling.air_brake,
            charge: car.handling.moves.charge,
            braking: car.handling.braking,
            steer: car.state.steer,
            seconds: 0.0,
        }
    }

    pub(super) fn of_posed(PosedCar { state, braking, air_brake, .. }: &PosedCar) -> Self {
        let wheels = state.wheels.map(|wheel| [wheel.compression, wheel.steer_angle, wheel.spin_angle]);
        Self {
            pose: state.motion.pose,
            wheels,
            air_brake: *air_brake,
            charge: 0.0,
            braking: *braking,
            steer: state.steer,
            seconds: 0.0,
        }
    }
}

/// How a car's lamps are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Lamps {
    Off,
    /// As a patch on the road, where the preset has no spotlights.
    Painted,
    Shining,
}

/// What a vehicle is drawn with. Each kind builds its own.
struct Parts<T> {
    shell: T,
    glass: T,
    tail_lights: T,
    flap: T,
    /// A wheel, or a thruster.
    mover: T,
    /// What spins inside a thruster, about Z.
    fan: Option<T>,
    places: Places,
}

struct Places {
    numbers: [Affine3A; 4],
    doors: [Affine3A; 2],
    /// Of the left flap and the left tail light.
    hinge: Vec3,
    tail_light: Vec3,
    movers: Vec<Vec3>,
    /// How the mover with this index is turned and shifted.
    moved: fn(&DrawnCar, usize) -> Affine3A,
}

fn parts_of(vehicle: &Vehicle) -> Parts<Shape> {
    match vehicle.kind {
        VehicleKind::Car => body::parts(vehicle),
        VehicleKind::Hovercraft => hovercraft::parts(vehicle),
    }
}

struct VehicleMeshes {
    vehicle: Arc<Vehicle>,
    parts: Parts<Mesh>,
}

/// The meshes of every vehicle in use.
pub struct CarMeshes {
    built: Vec<VehicleMeshes>,
    models: WatchedModels<CarModel>,
    roundels: Roundels,
}

impl CarMeshes {
    pub fn new(data_folder: &Path) -> Self {
        Self {
            built: Vec::new(),
            models: WatchedModels::new(data_folder, CarModel::new),
            roundels: Roundels::default(),
        }
    }

    pub fn set_sent_models(&mut self, sent: Option<&BTreeMap<String, ModelFile>>) {
        if self.models.set_sent(sent) {
            self.built.clear();
        }
    }

    /// Lets go of vehicles that nothing else has, and reloads models that have changed on disk.
    pub fn tidy(&mut self) {
        self.built.retain(|meshes| Arc::strong_count(&meshes.vehicle) > 1);
        self.models.tidy(|name| self.built.iter().any(|meshes| meshes.vehicle.looks.model == name));
    }

    /// Why some models are not being used.
    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.models.errors()
    }

    fn index_of(&mut self, vehicle: &Arc<Vehicle>) -> usize {
        self.built.iter().position(|meshes| Arc::ptr_eq(&meshes.vehicle, vehicle)).unwrap_or_else(|| {
            self.models.load(&vehicle.looks.model);
            let Parts { shell, glass, tail_lights, flap, mover, fan, places } = parts_of(vehicle);
            let fan = fan.map(|shape| Mesh::new(shape, None));
            let glass = Mesh::covering(glass, None, Coverage::Blended { opacity: GLASS_OPACITY });
            let [shell, tail_lights, flap, mover] =
                [shell, tail_lights, flap, mover].map(|shape| Mesh::new(shape, None));
            let parts = Parts { shell, glass, tail_lights, flap, mover, fan, places };
            self.built.push(VehicleMeshes { vehicle: Arc::clone(vehicle), parts });
            self.built.len() - 1
        })
    }

    pub fn add_car(&mut self, vehicle: &Arc<Vehicle>, drawn: &DrawnCar, colour: Colour, instances: &mut Vec<Instance>) {
        let index = self.index_of(vehicle);
        let meshes = &self.built[index].parts;
        let body = Affine3A::from_rotation_translation(drawn.pose.rotation, drawn.pose.position);
        let has_tyres = vehicle.dynamics().has_tyres();
        let turned = |wheel: usize| if has_tyres { body::wheel_moved(drawn, wheel) } else { Affine3A::IDENTITY };
        let detail = |mesh, transform| Instance::new(mesh, body * transform).with(|part| part.range = 330.0);

        let model = self.models.get(&vehicle.looks.model);
        if let Some(model) = model {
            let placing = model.placing(vehicle);
            let painted = |mesh, transform| Instance::new(mesh, transform).with(|part| part.tint = colour.linear());
            instances.extend(model.body.iter().map(|mesh| painted(mesh, body * placing)));
            for wheel in &model.wheels {
                let (hub, index) = model.hub(wheel, vehicle);
                let about_hub = Affine3A::from_translation(hub) * turned(index) * Affine3A::from_translation(-hub);
                instances.extend(wheel.meshes.iter().map(|mesh| painted(mesh, body * about_hub * placing)));
            }
        } else {
            instances.push(Instance::new(&meshes.shell, body).with(|shell| shell.tint = colour.linear()));
            instances.push(detail(&meshes.glass, Affine3A::IDENTITY));
            instances.push(
                detail(&meshes.tail_lights, Affine3A::IDENTITY)
                    .with(|lights| lights.glow = 0.07 + 0.6 * drawn.braking.sqrt()),
            );
        }
        // A model's own wheels are found and turned. Nothing else of its can be, so it may have our thrusters.
        let has_our_movers = if has_tyres { model.is_none() } else { vehicle.looks.fans };
        if has_our_movers {
            for (index, place) in meshes.places.movers.iter().enumerate() {
                let moved = Affine3A::from_translation(*place) * (meshes.places.moved)(drawn, index);
                instances.push(detail(&meshes.mover, moved).with(|mover| mover.tint = colour.linear()));
                let spun = moved * Affine3A::from_rotation_z(FAN_RADPS * drawn.seconds + index as f32);
                instances.extend(meshes.fan.iter().map(|fan| detail(fan, spun).with(|fan| fan.casts_shadow = false)));
            }
        }
        // A model has no flaps of its own, so it shows ours only while they are open.
        if model.is_none() || drawn.air_brake > 0.0 {
            for side in [1.0, -1.0] {
                let swing = flap_swing(side, drawn.air_brake, drawn.steer);
                let flap = detail(
                    &meshes.flap,
                    Affine3A::from_rotation_translation(swing, meshes.places.hinge * Vec3::new(side, 1.0, 1.0)),
                );
                instances.push(flap.with(|flap| {
                    flap.tint = Vec3::splat(0.02).lerp(charge_light(drawn.charge), drawn.air_brake);
                    flap.glow = drawn.air_brake;
                }));
            }
        }
    }

    /// A built-in body's numbers, and a `scuff` for each of its `scuffs`: a side, where 1 is the left, and metres along.
    pub fn add_decals(
        &mut self,
        car: &Car,
        pose: Pose,
        (scuff, scuffs): (&Mesh, &[[f32; 2]]),
        instances: &mut Vec<Instance>,
    ) {
        let index = self.index_of(&car.entrant.vehicle);
        if self.models.get(&car.entrant.vehicle.looks.model).is_some() {
            return;
        }
        let (meshes, roundel) = (&self.built[index].parts.places, self.roundels.get(number_of(car)));
        let body = Affine3A::from_rotation_translation(pose.rotation, pose.position);
        let scuffed = |[side, along]: &[f32; 2]| {
            (scuff, Affine3A::from_translation(Vec3::Z * *along) * meshes.doors[usize::from(*side < 0.0)])
        };
        let decals = meshes.numbers.map(|place| (roundel, place)).into_iter().chain(scuffs.iter().map(scuffed));
        instances.extend(decals.map(|(mesh, place)| {
            Instance::new(mesh, body * place).with(|decal| (decal.range, decal.casts_shadow) = (DECAL_RANGE_M, false))
        }));
    }

    /// The dark patch under a car, which shows even beyond the shadows' reach, and the glow of its lamps.
    pub fn add_glows(&mut self, car: &Car, drawn: &DrawnCar, lamps: Lamps, sprites: &mut Vec<Sprite>) {
        let index = self.index_of(&car.entrant.vehicle);
        let pose = drawn.pose;
        let chassis = &car.entrant.vehicle.chassis;
        let on_ground = |ahead: f32, width: f32, length: f32| {
            SpritePlace::Oval(pose.point(Vec3::new(0.0, 0.09, ahead)), pose.right() * width, pose.forward() * length)
        };
        if car.state.wheels_down() >= 3 {
            sprites.push(Sprite {
                place: on_ground(0.0, chassis.width_m * 0.8, chassis.length_m() * 0.72),
                colour: Vec4::new(0.0, 0.0, 0.01, 0.6),
                is_light: false,
            });
            if lamps == Lamps::Painted {
                sprites.push(Sprite {
                    place: on_ground(chassis.length_m() / 2.0 + 7.0, 4.2, 9.0),
                    colour: Vec4::new(0.9, 0.85, 0.7, 0.3),
                    is_light: true,
                });
            }
        }
        let glow = 0.45 * drawn.braking.sqrt() + if lamps == Lamps::Off { 0.0 } else { 0.2 };
        if glow > 0.0 {
            for side in [1.0, -1.0] {
                let at =
                    pose.point(self.built[index].parts.places.tail_light * Vec3::new(side, 1.0, 1.0) - Vec3::Z * 0.12);
                sprites.push(Sprite {
                    place: SpritePlace::Puff(at, 0.5),
                    colour: Vec4::new(1.0, 0.05, 0.02, glow),
                    is_light: true,
                });
            }
        }
    }
}
