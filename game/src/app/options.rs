//! A player's own settings, in `options.json`.

use hairpin_engine::input::PadButton;
use hairpin_engine::render::Quality;
use hairpin_engine::tuning::{Format, Kind, Tunable};
use hairpin_engine::{choice, tunable};

use crate::stored::{Merge, merge_rows, merge_whole};
use crate::view::hud::Units;

choice! {
    /// Something that a key or a button does.
    pub enum Action {
        Left = "steer left", Right = "steer right", Throttle = "throttle", Brake = "brake", AirBrake = "air brake",
        Handbrake = "handbrake", Reset = "reset", LookBack = "look back", Camera = "camera", NextCar = "next car",
    }
}

choice! {
    /// A quality preset, or the one that suits the adapter.
    pub enum Preset { Auto = "auto", Low = "low", Medium = "medium", High = "high" }
}

impl Preset {
    pub(crate) fn quality(self, is_software: bool) -> Quality {
        [if is_software { Quality::Low } else { Quality::High }, Quality::Low, Quality::Medium, Quality::High]
            [self as usize]
    }
}

tunable! {
    /// A key or a button in place of the usual ones.
    pub struct Binding {
        /// `keyboard`, or the name of a pad.
        device: String = KEYBOARD.into() => Kind::Text,
        /// What it does.
        action: Action = Action::Throttle => Action::kind(),
        /// The key or the button. Nothing leaves the action unbound.
        input: String = String::new() => Kind::Text,
    }
}

tunable! {
    /// A player's own settings.
    pub struct Options {
        /// How much work goes into the picture. Auto is low on a software renderer, and otherwise high.
        quality: Preset = Preset::Auto => Preset::kind(),
        /// The size that the picture is drawn at, against the window's.
        render_scale: f32 = 1.0 => Kind::number(0.4, 2.0),
        /// Fills the screen.
        full_screen: bool = false => Kind::Flag,
        /// The size of the workbench's panels.
        workbench_scale: f32 = 1.0 => Kind::number(0.7, 2.5),
        /// How speed is shown.
        units: Units = Units::Metric => Units::kind(),
        /// Everything's loudness.
        volume: f32 = 0.8 => Kind::number(0.0, 1.0),
        /// The engines' loudness.
        engine_volume: f32 = 0.8 => Kind::number(0.0, 1.0),
        /// The loudness of tyres, wind, crashes and menus.
        effects_volume: f32 = 0.8 => Kind::number(0.0, 1.0),
        /// How strongly speed lines show.
        speed_lines: f32 = 0.7 => Kind::number(0.0, 1.0),
        /// How much a hit shakes the camera.
        shake: f32 = 0.7 => Kind::number(0.0, 1.0),
        /// How hard the pad shakes.
        rumble: f32 = 0.7 => Kind::number(0.0, 1.0),
        /// Stick travel that does nothing.
        stick_dead_zone: f32 = 0.12 => Kind::number(0.0, 0.5),
        /// Trigger travel that does nothing.
        trigger_dead_zone: f32 = 0.04 => Kind::number(0.0, 0.5),
        /// Above 1, the stick is gentler near its middle.
        steering_response: f32 = 1.4 => Kind::number(0.6, 3.0),
        /// Time that a key takes to steer all the way, so that a tap is a small correction.
        key_steering_s: f32 = 0.22 => Kind::number(0.02, 0.6),
        /// How much faster than that the steering comes back when the key is let go.
        key_return_scale: f32 = 3.0 => Kind::number(1.0, 6.0),
        /// Keys and buttons in place of the usual ones.
        bindings: Vec<Binding> = Vec::new() => Kind::list(Binding::kind(), 0, 1000),
    }
}

impl Merge for Options {
    fn merge(base: &Self, mine: &Self, theirs: &Self) -> Self {
        let [old, new, mut merged] = [base, mine, theirs].map(Tunable::to_value);
        for field in Self::kind().fields() {
            merged[field.key] = merge_whole(&old[field.key], &new[field.key], &merged[field.key]);
        }
        let is_same_binding = |a: &Binding, b: &Binding| a.device == b.device && a.action == b.action;
        Self {
            bindings: merge_rows([&base.bindings, &mine.bindings, &theirs.bindings], is_same_binding),
            ..Self::from_value(&merged)
        }
    }
}

pub const KEYBOARD: &str = "keyboard";

impl Action {
    fn usual_keys(self) -> &'static [&'static str] {
        let keys: [&[&str]; 10] = [
            &["ArrowLeft", "KeyA"],
            &["ArrowRight", "KeyD"],
            &["ArrowUp", "KeyW"],
            &["ArrowDown", "KeyS"],
            &["Space"],
            &["ShiftLeft", "ShiftRight"],
            &["KeyR"],
            &["KeyB"],
            &["KeyC"],
            &["KeyV"],
        ];
        keys[self as usize]
    }

    fn usual_buttons(self) -> &'static [PadButton] {
        use PadButton::*;
        let buttons: [&[PadButton]; 10] = [&[Left], &[Right], &[Rt], &[Lt], &[A, X], &[B], &[Y], &[Lb], &[Rb], &[Rs]];
        buttons[self as usize]
    }
}

impl Options {
    pub(crate) fn format() -> Format {
        Format { name: "options", folder: "", version: 1, kind: Self::kind() }
    }

    /// The names of the keys or buttons that do something on a device.
    pub(crate) fn inputs(&self, device: &str, action: Action) -> Vec<&str> {
        let own = || self.bindings.iter().filter(|binding| binding.device == device);
        if let Some(binding) = own().find(|binding| binding.action == action) {
            return Some(binding.input.as_str()).filter(|input| !input.is_empty()).into_iter().collect();
        }
        let usual = if device == KEYBOARD {
            action.usual_keys().to_vec()
        } else {
            action.usual_buttons().iter().map(|b| b.word()).collect()
        };
        usual.into_iter().filter(|input| own().all(|binding| binding.input != *input)).collect()
    }

    /// Gives an action a key or a button. An action that is left without one takes this one's old one.
    pub(crate) fn bind(&mut self, device: &str, action: Action, input: &str) {
        let old = self.inputs(device, action).first().map_or(String::new(), |old| (*old).to_owned());
        let displaced =
            Action::ALL.iter().copied().find(|other| *other != action && self.inputs(device, *other) == [input]);
        for (action, input) in [(action, input.to_owned())].into_iter().chain(displaced.map(|other| (other, old))) {
            self.bindings.retain(|binding| binding.device != device || binding.action != action);
            self.bindings.push(Binding { device: device.into(), action, input });
        }
    }

    /// The first key or button for an action, as it is printed on the device.
    pub(crate) fn label(&self, device: &str, action: Action) -> String {
        let name = self.inputs(device, action).first().copied().unwrap_or("none");
        ["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|prefix| name.strip_prefix(prefix))
            .unwrap_or(name)
            .replace("ShiftLeft", "Shift")
    }
}
