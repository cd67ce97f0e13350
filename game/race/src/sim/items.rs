//! The contents of `items/ID.json`, and the effects that items and scripts share.

use hairpin_physics::clock::TICK_RATE;
use hairpin_tuning::{Axis, Colour, Curve, Kind, choice, tunable};

/// No effect lasts longer.
pub const LONGEST_EFFECT_S: f32 = 500.0;
pub const MOST_ITEMS: usize = 64;
const HARDEST_PUSH_MPS2: f32 = 60.0;
const MOST_SPEED_LOST: f64 = 0.95;

choice! {
    /// How an item reaches a car.
    pub enum Delivery { Driver = "driver", Drop = "drop", Shot = "shot", Homing = "homing", Pulse = "pulse" }
}

choice! {
    /// What an item is drawn as.
    pub enum ItemShape { Arrow = "arrow", Ball = "ball", Puddle = "puddle", Dart = "dart", Star = "star", Ring = "ring" }
}

fn duration() -> Kind {
    Kind::number(0.0, 30.0)
}

tunable! {
    /// Pushes a car along.
    pub struct Boost {
        /// How long it lasts. With 0, there is none.
        time_s: f32 = 0.0 => duration(),
        /// How hard it pushes.
        push_mps2: f32 = 11.0 => Kind::number(0.0, HARDEST_PUSH_MPS2.into()),
    }
}

tunable! {
    /// Keeps every knock and slip off a car.
    pub struct Shield {
        /// How long it lasts. With 0, there is none.
        time_s: f32 = 0.0 => duration(),
    }
}

tunable! {
    /// Cuts a car's engine and takes some of its speed. Its driver can still steer.
    pub struct Knock {
        /// How long it lasts. With 0, there is none.
        time_s: f32 = 0.0 => duration(),
        /// The share of its speed that the car loses in that time.
        speed_lost_share: f32 = 0.35 => Kind::number(0.0, MOST_SPEED_LOST),
    }
}

tunable! {
    /// Takes some of a car's grip.
    pub struct Slip {
        /// How long it lasts. With 0, there is none.
        time_s: f32 = 0.0 => duration(),
        /// The share of its grip that the car keeps.
        grip_share: f32 = 0.6 => Kind::number(0.05, 1.0),
    }
}

tunable! {
    /// What an item does to each car that it reaches. Any of these can be combined.
    pub struct Effects {
        /// Pushes the car along.
        boost: Boost,
        /// Keeps every knock and slip off the car.
        shield: Shield,
        /// Cuts the car's engine and takes some of its speed.
        knock: Knock,
        /// Takes some of the car's grip.
        slip: Slip,
    }
}

tunable! {
    /// How an item is drawn, on the road and in the display.
    pub struct ItemLook {
        /// Its shape.
        shape: ItemShape = ItemShape::Ball => ItemShape::kind(),
        /// Its colour.
        colour: Colour = Colour::hex(0xffc21e) => Kind::Colour,
    }
}

tunable! {
    /// What is heard when an item is used.
    pub struct ItemSound {
        /// The pitch of its tone.
        pitch_hz: f32 = 660.0 => Kind::number(60.0, 3000.0),
        /// How long a rush of air goes with the tone.
        rush_s: f32 = 0.0 => Kind::number(0.0, 2.0),
        /// An audio file in the data folder's sounds/, in place of those.
        file: String = String::new() => Kind::File("sounds"),
    }
}

tunable! {
    /// Something that a driver finds in a box, and uses with a button. Its id is its file's stem.
    pub struct Item {
        /// What it does, in a line.
        description: String = String::new() => Kind::Text,
        /// Whom it reaches: its own driver, a car that meets it on the road, the next car ahead, or all that are near.
        delivery: Delivery = Delivery::Driver => Delivery::kind(),
        /// How much faster than a car a shot flies.
        speed_mps: f32 = 35.0 => Kind::number(5.0, 100.0),
        /// How long a shot flies or a drop lies. A pulse goes off after this time.
        life_s: f32 = 4.0 => Kind::number(0.1, 60.0),
        /// How far it reaches to each side.
        radius_m: f32 = 1.0 => Kind::number(0.2, 60.0),
        /// What it does to each car that it reaches.
        effects: Effects,
        /// How likely a box is to hold it, against the other items, by the gap to the leader.
        odds: Curve = Curve::new([[0.0, 1.0], [300.0, 1.0]])
            => Kind::curve(Axis::new("Gap (m)", 0.0, 300.0), Axis::new("Weight", 0.0, 10.0), 8),
        /// How it is drawn.
        look: ItemLook,
        /// What is heard when it is used.
        sound: ItemSound,
        /// How hard it shakes the pad of whoever uses it or is hit by it.
        rumble: f32 = 0.5 => Kind::number(0.0, 1.0),
    }
}

tunable! {
    /// What holds for every item.
    pub struct ItemRules {
        /// Between rows of boxes, on a track that has none of its own.
        row_spacing_m: f32 = 550.0 => Kind::number(100.0, 5000.0),
        /// A box comes back this long after it is taken.
        box_return_s: f32 = 1.5 => Kind::number(0.1, 60.0),
        /// For this long after the start, boxes hold nothing that can hurt.
        calm_s: f32 = 10.0 => Kind::number(0.0, 120.0),
        /// Nothing can hurt a car sooner than this after it is used.
        warning_s: f32 = 0.6 => Kind::number(0.0, 3.0),
        /// The air brake turns a shot or a pulse away for this long after it is pressed.
        parry_s: f32 = 0.5 => Kind::number(0.0, 3.0),
        /// A car that has been hurt is safe for this long afterwards.
        safe_s: f32 = 3.0 => Kind::number(0.0, 20.0),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Boost,
    Shield,
    Knock,
    Slip,
}

impl EffectKind {
    pub const ALL: [Self; 4] = [Self::Boost, Self::Shield, Self::Knock, Self::Slip];

    pub fn hurts(self) -> bool {
        matches!(self, Self::Knock | Self::Slip)
    }

    /// The strength of an effect of this kind is from 0 to this.
    pub fn strongest(self) -> f32 {
        match self {
            Self::Boost => HARDEST_PUSH_MPS2,
            Self::Knock => MOST_SPEED_LOST as f32,
            Self::Shield | Self::Slip => 1.0,
        }
    }
}

/// One effect on one car.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub kind: EffectKind,
    pub time_s: f32,
    /// A boost's push, the share of speed that a knock takes, or the share of grip that a slip leaves.
    pub strength: f32,
}

/// The ticks that a span of time lasts, up to [`LONGEST_EFFECT_S`].
pub fn ticks_in(seconds: f32) -> u16 {
    (seconds.clamp(0.0, LONGEST_EFFECT_S) * TICK_RATE as f32).round() as u16
}

impl Effects {
    /// Those that last for some time.
    pub fn each(&self) -> impl Iterator<Item = Effect> + Clone + use<> {
        let Self { boost, shield, knock, slip } = self;
        let all = [
            Effect { kind: EffectKind::Boost, time_s: boost.time_s, strength: boost.push_mps2 },
            Effect { kind: EffectKind::Shield, time_s: shield.time_s, strength: 1.0 },
            Effect { kind: EffectKind::Knock, time_s: knock.time_s, strength: knock.speed_lost_share },
            Effect { kind: EffectKind::Slip, time_s: slip.time_s, strength: slip.grip_share },
        ];
        all.into_iter().filter(|effect| effect.time_s > 0.0)
    }

    pub fn has(&self, kind: EffectKind) -> bool {
        self.each().any(|effect| effect.kind == kind)
    }

    pub fn hurt(&self) -> bool {
        self.each().any(|effect| effect.kind.hurts())
    }
}
