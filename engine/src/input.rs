//! Gamepads and the keyboard, as state that is read once a frame.

use std::collections::HashSet;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use glam::Vec2;
use winit::event::WindowEvent;
pub use winit::keyboard::KeyCode;
use winit::keyboard::PhysicalKey;

use crate::choice;

/// The keys, by where they are on the keyboard and not by what is printed on them.
#[derive(Default)]
pub struct Keyboard {
    down: HashSet<KeyCode>,
    pressed: Vec<KeyCode>,
}

impl Keyboard {
    /// Takes in a window's event.
    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                if !event.state.is_pressed() {
                    self.down.remove(&key);
                } else if self.down.insert(key) && !is_synthetic {
                    self.pressed.push(key);
                }
            }
            // The release will go to some other window.
            WindowEvent::Focused(false) => self.down.clear(),
            _ => {}
        }
    }

    /// Whether a key is down, or was tapped since the last frame.
    pub fn is_down(&self, key: KeyCode) -> bool {
        self.down.contains(&key) || self.was_pressed(key)
    }

    /// The keys that are down, or were tapped since the last frame.
    pub fn down(&self) -> impl Iterator<Item = KeyCode> {
        self.down.iter().chain(&self.pressed).copied()
    }

    /// Whether a key went down since the last frame.
    pub fn was_pressed(&self, key: KeyCode) -> bool {
        self.pressed.contains(&key)
    }

    /// The keys that went down since the last frame.
    pub fn pressed(&self) -> &[KeyCode] {
        &self.pressed
    }

    /// Call once each frame has read the keyboard.
    pub fn end_frame(&mut self) {
        self.pressed.clear();
    }
}

choice! {
    /// Something on a pad that can be pressed, named as on an Xbox pad.
    pub enum PadButton {
        A = "A", B = "B", X = "X", Y = "Y", Lb = "LB", Rb = "RB", Lt = "LT", Rt = "RT", Back = "Back", Start = "Start",
        Ls = "LS", Rs = "RS", Up = "Up", Down = "Down", Left = "Left", Right = "Right",
    }
}

const BUTTONS: [Button; 16] = {
    use Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

/// A trigger counts as pressed past the first, until it is back under the second, so that one pull is one press.
const PRESS_AND_RELEASE: (f32, f32) = (0.6, 0.3);

/// One pad's state.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    /// What it calls itself.
    pub name: String,
    /// An unplugged pad stays in the list, at rest, and comes back to the same place.
    pub is_connected: bool,
    /// Right and up are positive. There is no dead zone.
    pub left_stick: Vec2,
    /// As `left_stick`.
    pub right_stick: Vec2,
    values: [f32; 16],
    held: [bool; 16],
    pressed: [bool; 16],
}

impl Pad {
    /// From 0 to 1. A tap since the last frame counts as held.
    pub fn value(&self, button: PadButton) -> f32 {
        if self.was_pressed(button) && !self.held[button as usize] { 1.0 } else { self.values[button as usize] }
    }

    /// Whether a button is down, or was tapped since the last frame.
    pub fn is_down(&self, button: PadButton) -> bool {
        self.held[button as usize] || self.was_pressed(button)
    }

    /// Whether a button went down since the last frame.
    pub fn was_pressed(&self, button: PadButton) -> bool {
        self.pressed[button as usize]
    }

    /// Moves a button or a trigger.
    pub(crate) fn set(&mut self, button: PadButton, value: f32) {
        let (index, (press, release)) = (button as usize, PRESS_AND_RELEASE);
        let is_held = value > if self.held[index] { release } else { press };
        self.pressed[index] |= is_held && !self.held[index];
        self.held[index] = is_held;
        self.values[index] = value;
    }

    /// Forgets the presses so far.
    pub(crate) fn end_frame(&mut self) {
        self.pressed = [false; 16];
    }
}

/// Every pad seen so far, in the order that they were found.
pub struct Pads {
    system: Option<Gilrs>,
    ids: Vec<(GamepadId, Option<Effect>)>,
    pads: Vec<Pad>,
}

impl Default for Pads {
    fn default() -> Self {
        // The default filters would add a dead zone that the player cannot change.
        let system = gilrs::GilrsBuilder::new().with_default_filters(false).build();
        Self {
            system: system.inspect_err(|error| tracing::warn!("gamepads cannot be used: {error}")).ok(),
            ids: Vec::new(),
            pads: Vec::new(),
        }
    }
}

impl Pads {
    /// Takes in what has happened since the last frame.
    pub fn poll(&mut self) {
        use gilrs::ev::filter::{Filter, axis_dpad_to_button};
        let Some(system) = &mut self.system else { return };
        self.pads.iter_mut().for_each(Pad::end_frame);
        let mut events = Vec::new();
        while let Some(event) = system.next_event() {
            if let Some(event) = Some(event).filter_ev(&axis_dpad_to_button, system) {
                system.update(&event);
                events.push(event);
            }
        }

        for (id, gamepad) in system.gamepads() {
            if !self.ids.iter().any(|(known, _)| *known == id) {
                self.ids.push((id, None));
                self.pads.push(Pad { name: gamepad.name().into(), ..Pad::default() });
            }
        }
        for ((id, rumble), pad) in self.ids.iter_mut().zip(&mut self.pads) {
            let Some(gamepad) = system.connected_gamepad(*id) else {
                *pad = Pad { name: std::mem::take(&mut pad.name), ..Pad::default() };
                *rumble = None;
                continue;
            };
            pad.is_connected = true;
            for (button, theirs) in PadButton::ALL.iter().zip(BUTTONS) {
                // Events catch a tap that began and ended within the frame. Polling gives where a trigger has got to.
                for event in
                    events.iter().filter(|event| event.id == *id && !matches!(button, PadButton::Lt | PadButton::Rt))
                {
                    match event.event {
                        EventType::ButtonPressed(which, _) if which == theirs => pad.set(*button, 1.0),
                        EventType::ButtonReleased(which, _) if which == theirs => pad.set(*button, 0.0),
                        _ => {}
                    }
                }
                if matches!(button, PadButton::Lt | PadButton::Rt) {
                    pad.set(*button, gamepad.button_data(theirs).map_or(0.0, |data| data.value()));
                }
            }
            pad.left_stick = Vec2::new(gamepad.value(Axis::LeftStickX), gamepad.value(Axis::LeftStickY));
            pad.right_stick = Vec2::new(gamepad.value(Axis::RightStickX), gamepad.value(Axis::RightStickY));
        }
    }

    /// The pads, unplugged ones included.
    pub fn all(&self) -> &[Pad] {
        &self.pads
    }

    /// Sets how hard a pad shakes, from 0 to 1, until it is set again. A pad without motors ignores it.
    pub fn rumble(&mut self, pad: usize, strength: f32) {
        let (Some(system), Some((id, rumble))) = (&mut self.system, self.ids.get_mut(pad)) else { return };
        if rumble.is_none()
            && strength > 0.0
            && system.connected_gamepad(*id).is_some_and(|gamepad| gamepad.is_ff_supported())
        {
            let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
            let mut builder = EffectBuilder::new();
            builder
                .add_effect(motor(BaseEffectType::Strong { magnitude: 50_000 }))
                .add_effect(motor(BaseEffectType::Weak { magnitude: 60_000 }));
            *rumble = builder.gamepads(&[*id]).gain(0.0).finish(system).ok().filter(|effect| effect.play().is_ok());
        }
        if let Some(effect) = rumble {
            let _ = effect.set_gain(strength.clamp(0.0, 1.0));
        }
    }
}
