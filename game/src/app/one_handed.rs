//! Bindings that put all that a race needs under one hand.

use super::Options;
use super::bindings::{Action, Binding, DeviceKind, KEYBOARD, RIGHT_STICK};

#[derive(Clone, Copy, PartialEq)]
pub enum Hand {
    Left,
    Right,
}

const ACTIONS: [Action; 7] =
    [Action::Left, Action::Right, Action::Brake, Action::AirBrake, Action::Handbrake, Action::Item, Action::Reset];

impl Options {
    /// Replaces a keyboard's or a gamepad's bindings. The throttle becomes automatic, since no finger is left for it.
    pub(crate) fn bind_one_hand(&mut self, device: DeviceKind, hand: Hand) {
        let inputs = match (device.name == KEYBOARD, hand) {
            (true, Hand::Left) => ["KeyA", "KeyD", "KeyS", "Space", "ShiftLeft", "KeyE", "KeyR"],
            (true, Hand::Right) => {
                ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp", "ControlRight", "ShiftRight", "Enter"]
            }
            (false, Hand::Left) => ["Left", "Right", "LT", "LB", "Down", "LS", "Up"],
            (false, Hand::Right) => [RIGHT_STICK, RIGHT_STICK, "RT", "RB", "B", "RS", "Y"],
        };
        self.unbind_all(device);
        for (action, input) in ACTIONS.into_iter().zip(inputs) {
            let (profile, name) = (device.profile.into(), device.name.into());
            self.bindings.push(Binding { profile, device: name, action, input: input.into(), ..Binding::default() });
        }
        match self.profile_mut(device.profile) {
            Some(profile) => profile.automatic_throttle = true,
            None => self.automatic_throttle = true,
        }
    }
}
