//! The contents of `vehicles/ID.json`.

use hairpin_physics::{Aerodynamics, Brakes, Chassis, Engine, Gearbox, Steering, Suspension, Tyres, VehicleSpec};
use hairpin_tuning::{Colour, Kind, Name};
use hairpin_tuning::{choice, tunable};

pub mod handling;
pub mod kinds;
pub mod tweaks;

use self::handling::{AirBrake, Assists, Drift, Kick, Slipstream};
use self::kinds::{Cushion, Skirt, Thrusters, VehicleKind};

/// Vehicles are balanced against others of their class, which is one of the settings'.
pub type Class = Name;

/// The set's name.
pub const CLASSES: &str = "classes";
pub const CLUB: Class = Name::known("club");
pub const PRO: Class = Name::known("pro");

choice! {
    /// The outline of a built-in body.
    pub enum BodyStyle { Coupe = "coupe", Hatch = "hatch", Muscle = "muscle", Prototype = "prototype", Truck = "truck" }
}

choice! {
    /// Where the second colour goes.
    pub enum Livery { Plain = "plain", Stripe = "stripe", Flanks = "flanks", Split = "split" }
}

choice! {
    /// The shape of the tail lights.
    pub enum TailLights { Style = "style", Round = "round", Bar = "bar", Tall = "tall", Triple = "triple", Slant = "slant" }
}

tunable! {
    /// What its engine sounds like. None of it changes how it drives.
    pub struct EngineSound {
        /// More give a higher, smoother note. With 0, it goes by the body's style.
        cylinders: u32 = 0 => Kind::integer(0, 12),
        /// How unevenly it fires.
        burble: f32 = 0.3 => Kind::number(0.0, 1.0),
        /// How open the exhaust is.
        rasp: f32 = 0.5 => Kind::number(0.0, 1.0),
        /// The whine of a turbo or of gears.
        whine: f32 = 0.0 => Kind::number(0.0, 1.0),
        /// An audio file in the data folder's sounds/, which loops in place of all that. Its pitch follows the revs.
        file: String = String::new() => Kind::File("sounds"),
        /// The revs at which that file plays at its own pitch.
        file_rpm: f32 = 4000.0 => Kind::number(500.0, 20_000.0),
    }
}

tunable! {
    /// How a vehicle is drawn. None of it changes how it drives.
    pub struct Looks {
        /// The outline of the body, which is sized from the chassis.
        style: BodyStyle = BodyStyle::Coupe => BodyStyle::kind(),
        /// A hovercraft's outline, cabin and fans.
        hull: Hull = Hull::Runabout => Hull::kind(),
        /// Whether our swivelling fans are drawn. A model with engines of its own needs none.
        fans: bool = true => Kind::Flag,
        /// The main paint. AI cars take their driver's colour instead.
        colour: Colour = Colour::hex(0xe8402a) => Kind::Colour,
        /// A player has that paint among several players too, in place of their seat's colour.
        keeps_colour: bool = false => Kind::Flag,
        /// The paint of the livery and the wing.
        second_colour: Colour = Colour::hex(0xf6f1e4) => Kind::Colour,
        /// Where the second colour goes.
        livery: Livery = Livery::Stripe => Livery::kind(),
        /// Whether it carries a rear wing.
        wing: bool = true => Kind::Flag,
        /// The shape of the tail lights. Each style has its own.
        tail_lights: TailLights = TailLights::Style => TailLights::kind(),
        /// A glTF file in the data folder's models/ to draw in place of the built-in body. Its road wheels turn.
        model: String = String::new() => Kind::File("models"),
        /// Whether initials such as FL, and the names of the model's groups and materials, may tell which end is its front.
        model_takes_hints: bool = true => Kind::Flag,
        /// Turns the model, from the way that it is guessed to face. Positive is to the left.
        model_turn_deg: f32 = 0.0 => Kind::number(-180.0, 180.0),
        /// The model's length, against the chassis's.
        model_scale: f32 = 1.0 => Kind::number(0.25, 4.0),
        /// Moves the model to the left.
        model_left_m: f32 = 0.0 => Kind::number(-3.0, 3.0),
        /// Moves the model up.
        model_up_m: f32 = 0.0 => Kind::number(-3.0, 3.0),
        /// Moves the model forward.
        model_forward_m: f32 = 0.0 => Kind::number(-3.0, 3.0),
    }
}

choice! {
    /// The shape of a hovercraft.
    pub enum Hull { Runabout = "runabout", Dart = "dart", Barge = "barge" }
}

/// Vehicles race, and are balanced against, those of the same kind and class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Division(pub VehicleKind, pub Class);

impl std::fmt::Display for Division {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self(VehicleKind::Car, class) => class.fmt(f),
            Self(kind, CLUB) => f.write_str(kind.word()),
            Self(kind, class) => write!(f, "{class} {}", kind.word()),
        }
    }
}

fn fields_of_kind(word: &str) -> &'static [&'static str] {
    word.parse().unwrap_or(VehicleKind::Car).dynamics().fields()
}

tunable! {
    /// A vehicle. Its id is its file's stem. Its kind says which of the other fields it has.
    pub struct Vehicle by fields_of_kind {
        /// What carries and drives it. Each kind has its own parameters, and races as a class of its own.
        kind: VehicleKind = VehicleKind::Car => VehicleKind::kind(),
        /// A line about its character.
        description: String = String::new() => Kind::Text,
        /// The vehicles that it is balanced against and races with. The settings list the classes.
        class: Class = CLUB => Kind::Member(CLASSES),
        /// The body's weight and size.
        chassis: Chassis,
        /// The air that it rides on.
        cushion: Cushion,
        /// The two fans at the tail, which swivel to steer.
        thrusters: Thrusters,
        /// The skirt and the fins, which turn a slide into a turn.
        skirt: Skirt,
        /// Where the power comes from.
        engine: Engine,
        /// The clutch, gearbox and differential.
        gearbox: Gearbox,
        /// The foot brake and the handbrake.
        brakes: Brakes,
        /// How the stick turns the front wheels.
        steering: Steering,
        /// Springs, dampers and anti-roll bars.
        suspension: Suspension,
        /// The wheels and their grip.
        tyres: Tyres,
        /// Drag and downforce.
        aerodynamics: Aerodynamics,
        /// The flaps that pull the car round a hairpin.
        air_brake: AirBrake,
        /// The push that a corner on the air brake earns.
        kick: Kick,
        /// How a drift starts, the angle that it holds, the speed that it keeps, and how it ends.
        drift: Drift,
        /// The tow behind another car.
        slipstream: Slipstream,
        /// The help that keeps it forgiving.
        assists: Assists,
        /// How it is drawn.
        looks: Looks,
        /// What its engine sounds like.
        sound: EngineSound,
    }
}

impl Vehicle {
    pub fn division(&self) -> Division {
        Division(self.kind, self.class)
    }

    /// The parts that the physics knows.
    pub fn spec(&self) -> VehicleSpec {
        let Self { chassis, engine, gearbox, brakes, steering, suspension, tyres, aerodynamics, .. } = self.clone();
        VehicleSpec { chassis, engine, gearbox, brakes, steering, suspension, tyres, aerodynamics }
    }
}
