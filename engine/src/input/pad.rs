//! The state of one pad, wheel or other controller.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::choice;

choice! {
    /// Something on a pad that can be pressed, named as on an Xbox pad.
    pub enum PadButton {
        A = "A", B = "B", X = "X", Y = "Y", Lb = "LB", Rb = "RB", Lt = "LT", Rt = "RT", Back = "Back", Start = "Start",
        Ls = "LS", Rs = "RS", Up = "Up", Down = "Down", Left = "Left", Right = "Right",
    }
}

/// Whose letters or shapes are printed on a pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum PadFamily {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

impl PadFamily {
    /// By its maker's USB id. Any other maker's pad is taken to be lettered as an Xbox one is.
    pub(super) fn of_vendor(vendor: Option<u16>) -> Self {
        match vendor {
            Some(0x054c) => Self::PlayStation,
            Some(0x057e) => Self::Nintendo,
            _ => Self::Xbox,
        }
    }

    /// What this family calls the button that is in the same place.
    pub fn name_of(self, button: PadButton) -> &'static str {
        const PLAYSTATION: [&str; 12] =
            ["Cross", "Circle", "Square", "Triangle", "L1", "R1", "L2", "R2", "Share", "Options", "L3", "R3"];
        const NINTENDO: [&str; 10] = ["B", "A", "Y", "X", "L", "R", "ZL", "ZR", "-", "+"];
        let own: &[&str] = match self {
            Self::Xbox => &[],
            Self::PlayStation => &PLAYSTATION,
            Self::Nintendo => &NINTENDO,
        };
        own.get(button as usize).copied().unwrap_or(button.word())
    }
}

/// An axis or a button by the device's own number for it, whatever the device is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RawInput {
    /// From -1 to 1. It may rest anywhere.
    Axis(u16),
    /// From 0 to 1. A [`PadButton`] is not also one of these.
    Button(u16),
}

impl std::fmt::Display for RawInput {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Axis(number) => write!(f, "axis {number}"),
            Self::Button(number) => write!(f, "button {number}"),
        }
    }
}

impl RawInput {
    /// Reads what [`Display`](std::fmt::Display) writes.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.split_once(' ')? {
            ("axis", number) => number.parse().ok().map(Self::Axis),
            ("button", number) => number.parse().ok().map(Self::Button),
            _ => None,
        }
    }
}

/// A trigger counts as pressed past the first, until it is back under the second, so that one pull is one press.
const PRESS_AND_RELEASE: (f32, f32) = (0.6, 0.3);

/// One pad's state.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    /// What it calls itself.
    pub name: String,
    /// What is printed on its buttons.
    pub family: PadFamily,
    /// An unplugged pad stays in the list, at rest, and comes back to the same place.
    pub is_connected: bool,
    /// Right and up are positive. There is no dead zone. Only a [gamepad](Self::is_gamepad) has sticks.
    pub left_stick: Vec2,
    /// As `left_stick`.
    pub right_stick: Vec2,
    values: [f32; 16],
    held: [bool; 16],
    pressed: [bool; 16],
    pub(super) is_gamepad: bool,
    raw: BTreeMap<RawInput, f32>,
    raw_before: BTreeMap<RawInput, f32>,
    raw_pressed: Vec<RawInput>,
}

impl Pad {
    pub(super) fn unplugged(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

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

    /// Whether it is laid out as an Xbox pad is. Of a wheel or a joystick, only the d-pad has a known meaning.
    pub fn is_gamepad(&self) -> bool {
        self.is_gamepad
    }

    /// Every axis and other button that has moved since it was plugged in, and where it is.
    pub fn raw_inputs(&self) -> impl Iterator<Item = (RawInput, f32)> {
        self.raw.iter().map(|(input, value)| (*input, *value))
    }

    /// Where an input was at the last frame, and is now. A system says nothing of one until it has moved.
    pub fn raw(&self, input: RawInput) -> [Option<f32>; 2] {
        if self.raw_pressed.contains(&input) {
            return [Some(0.0), Some(1.0)];
        }
        [self.raw_before.get(&input).copied(), self.raw.get(&input).copied()]
    }

    /// The buttons that are no [`PadButton`], and went down since the last frame.
    pub fn raw_pressed(&self) -> &[RawInput] {
        &self.raw_pressed
    }

    pub(super) fn set_raw(&mut self, input: RawInput, value: f32) {
        let before = self.raw.insert(input, value).unwrap_or(0.0);
        if matches!(input, RawInput::Button(_)) && before <= 0.5 && value > 0.5 {
            self.raw_pressed.push(input);
        }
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
        self.raw_pressed.clear();
        self.raw_before.clone_from(&self.raw);
    }
}
