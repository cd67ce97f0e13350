//! From what a person means to do, to what a stick or the keys give.

use glam::FloatExt;
use hairpin_physics::clock::TICK;

use super::Input;
use crate::sim::Controls;

/// How long a thumb or a finger on a trigger takes to get there.
const THUMB_LAG_S: f32 = 0.06;
const SHORTEST_TAP_S: f32 = 0.08;
/// The game's usual ramps for keys: to full lock, and back.
const KEY_STEERING_S: f32 = 0.22;
const KEY_RETURN_S: f32 = KEY_STEERING_S / 3.0;

/// A key, or a pair of them, that stays as it is for at least a tap.
#[derive(Clone, Copy, Default)]
struct Key {
    /// -1, 0 or 1.
    level: f32,
    held_s: f32,
    /// How far the key has lately given less than was meant. Tapping makes it up.
    shortfall: f32,
}

impl Key {
    /// `given` is what the key is giving now, which may lag behind its level.
    fn tap_for(&mut self, wanted: f32, given: f32) -> f32 {
        self.held_s += TICK;
        self.shortfall = (self.shortfall + (wanted - given) * TICK / SHORTEST_TAP_S).clamp(-1.0, 1.0);
        let urge = wanted + self.shortfall;
        let level = if urge * wanted.signum() > 0.4 && wanted != 0.0 { wanted.signum() } else { 0.0 };
        if level != self.level && self.held_s >= SHORTEST_TAP_S {
            self.level = level;
            self.held_s = 0.0;
        }
        self.level
    }
}

/// A person's hands on a pad or a keyboard.
#[derive(Clone)]
pub struct Hands {
    input: Input,
    given: Controls,
    keys: [Key; 3],
}

impl Hands {
    pub fn new(input: Input) -> Self {
        Self { input, given: Controls::default(), keys: [Key::default(); 3] }
    }

    /// The controls for the next tick.
    pub fn work(&mut self, wanted: Controls) -> Controls {
        let Controls { steer, throttle, brake, .. } = self.given;
        self.given = match self.input {
            Input::Stick => {
                let eased = |given: f32, wanted: f32| given.lerp(wanted, TICK / THUMB_LAG_S);
                Controls {
                    steer: eased(steer, wanted.steer),
                    throttle: eased(throttle, wanted.throttle),
                    brake: eased(brake, wanted.brake),
                    ..wanted
                }
            }
            Input::Keys => {
                let [arrows, up, down] = &mut self.keys;
                let arrow = arrows.tap_for(wanted.steer, steer);
                let step = TICK / if arrow != 0.0 && arrow * steer >= 0.0 { KEY_STEERING_S } else { KEY_RETURN_S };
                Controls {
                    steer: steer + (arrow - steer).clamp(-step, step),
                    throttle: up.tap_for(wanted.throttle, throttle),
                    brake: down.tap_for(wanted.brake, brake),
                    ..wanted
                }
            }
        };
        self.given
    }
}
