//! Which key, button or axis of each device does what, and how each device feels.

use hairpin_engine::input::{KeyCode, PadButton, PadFamily, RawInput};
use hairpin_engine::tuning::Kind;
use hairpin_engine::{choice, tunable};

use super::Options;

pub const KEYBOARD: &str = "keyboard";
/// As the input for steering, it takes the place of a gamepad's left stick.
pub const RIGHT_STICK: &str = "Right stick";
/// Its two halves, for two players.
pub const HALVES: [&str; 2] = ["left keys", "right keys"];

choice! {
    /// Something that a key, a button or an axis does.
    pub enum Action {
        Left = "steer left", Right = "steer right", Throttle = "throttle", Brake = "brake", AirBrake = "air brake",
        Handbrake = "handbrake", Item = "item", Reset = "reset", LookBack = "look back", Camera = "camera", NextCar = "next car",
        Pause = "pause", Rewind = "rewind", FlagGood = "flag as good", FlagBad = "flag as bad",
    }
}

tunable! {
    /// A key, a button or an axis in place of the usual ones.
    pub struct Binding {
        /// The name of the profile that has it. With none, it is for everyone who has bound nothing on this device.
        profile: String = String::new() => Kind::Text,
        /// `keyboard`, or the name of a pad.
        device: String = KEYBOARD.into() => Kind::Text,
        /// What it does.
        action: Action = Action::Throttle => Action::kind(),
        /// The key, the button or the axis. Nothing leaves the action unbound.
        input: String = String::new() => Kind::Text,
        /// Where an axis rests.
        rest: f32 = 0.0 => Kind::number(-1.0, 1.0),
        /// Where an axis is when it is moved all the way.
        full: f32 = 1.0 => Kind::number(-1.0, 1.0),
    }
}

tunable! {
    /// How one pad or wheel feels.
    pub struct DeviceFeel {
        /// The device's name.
        device: String = String::new() => Kind::Text,
        /// Steering travel that does nothing.
        steering_dead_zone: f32 = 0.0 => Kind::number(0.0, 0.5),
        /// Pedal or trigger travel that does nothing.
        pedal_dead_zone: f32 = 0.04 => Kind::number(0.0, 0.5),
        /// Above 1, the steering is gentler near its middle.
        steering_response: f32 = 1.0 => Kind::number(0.6, 3.0),
    }
}

tunable! {
    /// What is printed on one key.
    pub struct KeyLabel {
        /// The key, by its place on a US keyboard.
        key: String = String::new() => Kind::Text,
        /// What it says on this one.
        label: String = String::new() => Kind::Text,
    }
}

/// A device as its bindings know it.
#[derive(Clone, Copy)]
pub struct DeviceKind<'a> {
    pub name: &'a str,
    /// A keyboard and a gamepad have usual controls. Nothing on a wheel or a joystick does anything until it is bound.
    pub has_usual_controls: bool,
    /// The name of its holder's profile, if they have one.
    pub profile: &'a str,
    /// A keyboard has none.
    pub family: Option<PadFamily>,
}

impl DeviceKind<'_> {
    pub const KEYBOARD: DeviceKind<'static> =
        DeviceKind { name: KEYBOARD, has_usual_controls: true, profile: "", family: None };
}

/// The label of a gamepad's left stick, which steers whatever else is bound.
const STICK: &str = "Stick";

pub fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}

fn us_label(key: &str) -> String {
    let short = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| key.strip_prefix(prefix));
    short.unwrap_or(key).replace("ShiftLeft", "Shift").replace("ShiftRight", "Right Shift")
}

impl Action {
    /// A race over the network cannot be rewound, and no other can be flagged.
    fn can_share_with(self, other: Self) -> bool {
        let is_flag = |action| matches!(action, Self::FlagGood | Self::FlagBad);
        (self == Self::Rewind && is_flag(other)) || (other == Self::Rewind && is_flag(self))
    }
    fn usual_keys(self) -> &'static [&'static str] {
        match self {
            Self::Left => &["ArrowLeft", "KeyA"],
            Self::Right => &["ArrowRight", "KeyD"],
            Self::Throttle => &["ArrowUp", "KeyW"],
            Self::Brake => &["ArrowDown", "KeyS"],
            Self::AirBrake => &["Space"],
            Self::Handbrake => &["ShiftLeft", "ShiftRight"],
            Self::Item => &["KeyX", "KeyF"],
            Self::Reset => &["KeyR"],
            Self::LookBack => &["KeyB"],
            Self::Camera => &["KeyC"],
            Self::NextCar => &["KeyV"],
            Self::Rewind => &["Backspace"],
            Self::FlagGood => &["KeyG"],
            Self::FlagBad => &["KeyH"],
            // Esc and Start always pause.
            Self::Pause => &[],
        }
    }

    /// On the left half of a keyboard, and on the right.
    fn usual_half_keys(self) -> [&'static [&'static str]; 2] {
        match self {
            Self::Left => [&["KeyA"], &["ArrowLeft"]],
            Self::Right => [&["KeyD"], &["ArrowRight"]],
            Self::Throttle => [&["KeyW"], &["ArrowUp"]],
            Self::Brake => [&["KeyS"], &["ArrowDown"]],
            Self::AirBrake => [&["Space"], &["ShiftRight"]],
            Self::Handbrake => [&["ShiftLeft"], &["Slash"]],
            Self::Item => [&["KeyF"], &["KeyM"]],
            Self::Reset => [&["KeyR"], &["Enter"]],
            Self::LookBack => [&["KeyE"], &["Period"]],
            Self::Camera => [&["KeyC"], &["Comma"]],
            Self::Rewind => [&[], &["Backspace"]],
            Self::NextCar | Self::FlagGood | Self::FlagBad | Self::Pause => [&[], &[]],
        }
    }

    fn usual_buttons(self) -> &'static [PadButton] {
        match self {
            Self::Left => &[PadButton::Left],
            Self::Right => &[PadButton::Right],
            Self::Throttle => &[PadButton::Rt],
            Self::Brake => &[PadButton::Lt],
            Self::AirBrake => &[PadButton::A, PadButton::X],
            Self::Handbrake => &[PadButton::B],
            // In a race with no items, X is the air brake.
            Self::Item => &[PadButton::X, PadButton::Ls],
            Self::Reset => &[PadButton::Y],
            Self::LookBack => &[PadButton::Lb],
            Self::Camera => &[PadButton::Rb],
            Self::NextCar => &[PadButton::Rs],

            Self::Rewind | Self::FlagBad => &[PadButton::Down],
            Self::FlagGood => &[PadButton::Up],
            Self::Pause => &[],
        }
    }

    fn opposite(self) -> Option<Self> {
        match self {
            Self::Left => Some(Self::Right),
            Self::Right => Some(Self::Left),
            _ => None,
        }
    }
}

impl Binding {
    pub(crate) fn is_axis(&self) -> bool {
        matches!(RawInput::from_name(&self.input), Some(RawInput::Axis(_)))
    }

    /// How far it is pressed, from 0 to 1, with its input at `value`.
    pub(crate) fn travel(&self, value: f32) -> f32 {
        let range = self.full - self.rest;
        if range == 0.0 { 0.0 } else { ((value - self.rest) / range).clamp(0.0, 1.0) }
    }

    /// The two halves of one axis are two inputs.
    fn shares_input_with(&self, other: &Self) -> bool {
        self.input == other.input && (self.full > self.rest) == (other.full > other.rest)
    }
}

impl Options {
    /// What has been bound on a device by its holder, or else for everyone.
    fn chosen_on<'a>(&'a self, device: DeviceKind<'a>) -> impl Iterator<Item = &'a Binding> {
        let on_device = move || self.bindings.iter().filter(move |binding| binding.device == device.name);
        let profile = if on_device().any(|binding| binding.profile == device.profile) { device.profile } else { "" };
        on_device().filter(move |binding| binding.profile == profile)
    }

    pub(crate) fn unbind_all(&mut self, device: DeviceKind) {
        self.bindings.retain(|binding| binding.device != device.name || binding.profile != device.profile);
    }

    /// What does something on a device: the player's own choice, or else the usual inputs that are still free.
    pub(crate) fn bindings_for(&self, device: DeviceKind, action: Action) -> Vec<Binding> {
        let own = || self.chosen_on(device);
        if let Some(binding) = own().find(|binding| binding.action == action) {
            return if binding.input.is_empty() { Vec::new() } else { vec![binding.clone()] };
        }
        let usual: Vec<_> = match device.name {
            _ if !device.has_usual_controls => Vec::new(),
            KEYBOARD => action.usual_keys().to_vec(),
            name if name == HALVES[0] => action.usual_half_keys()[0].to_vec(),
            name if name == HALVES[1] => action.usual_half_keys()[1].to_vec(),
            _ => action.usual_buttons().iter().map(|button| button.word()).collect(),
        };
        let rivals = || own().filter(|binding| !binding.action.can_share_with(action));
        let free = usual.into_iter().filter(|input| rivals().all(|binding| binding.input != *input));
        free.map(|input| Binding { device: device.name.into(), action, input: input.into(), ..Binding::default() })
            .collect()
    }

    /// Gives an action an input. An action that is left without one takes this one's old one.
    pub(crate) fn bind(&mut self, device: DeviceKind, binding: Binding) {
        // A profile starts from the bindings that it has had so far, which may have been everyone's.
        for inherited in self.chosen_on(device).cloned().collect::<Vec<_>>() {
            self.set_binding(device, inherited);
        }
        let old = self.bindings_for(device, binding.action).into_iter().next();
        let loses_its_input = |other: &Action| {
            *other != binding.action
                && !other.can_share_with(binding.action)
                && matches!(&self.bindings_for(device, *other)[..], [only] if only.shares_input_with(&binding))
        };
        for action in Action::ALL.iter().copied().filter(loses_its_input).collect::<Vec<_>>() {
            self.set_binding(device, Binding { action, ..old.clone().unwrap_or_default() });
        }
        // One turn of a wheel or a stick binds both ways.
        if let Some(action) = binding.action.opposite()
            && binding.is_axis()
            && self.bindings_for(device, action).iter().all(|other| other.input != binding.input)
        {
            let full = (2.0 * binding.rest - binding.full).clamp(-1.0, 1.0);
            self.set_binding(device, Binding { action, full, ..binding.clone() });
        }
        self.set_binding(device, binding);
    }

    fn set_binding(&mut self, device: DeviceKind, binding: Binding) {
        self.bindings
            .retain(|old| old.profile != device.profile || old.device != device.name || old.action != binding.action);
        self.bindings.push(Binding { profile: device.profile.into(), device: device.name.into(), ..binding });
    }

    /// Whether a player could drive with it.
    pub(crate) fn can_drive(&self, device: DeviceKind) -> bool {
        device.has_usual_controls || !self.bindings_for(device, Action::Throttle).is_empty()
    }

    /// The first input for an action, as it is printed on the device.
    pub(crate) fn label(&self, device: DeviceKind, action: Action) -> String {
        let Some(Binding { input, .. }) = self.bindings_for(device, action).into_iter().next() else {
            return match action {
                Action::Pause if device.has_usual_controls => {
                    if device.family.is_some() {
                        "Start"
                    } else {
                        "Esc"
                    }
                }
                _ => "none",
            }
            .into();
        };
        self.input_label(device, &input)
    }

    /// The same for all that does it on a gamepad. On any other device it is only the first.
    pub(crate) fn labels(&self, device: DeviceKind, action: Action) -> Vec<String> {
        let bindings = self.bindings_for(device, action);
        if device.family.is_none() || bindings.is_empty() {
            return vec![self.label(device, action)];
        }
        let has_stick = action.opposite().is_some() && self.steering_label(device) == STICK;
        let stick = has_stick.then(|| STICK.to_owned());
        stick.into_iter().chain(bindings.iter().map(|binding| self.input_label(device, &binding.input))).collect()
    }

    fn input_label(&self, device: DeviceKind, input: &str) -> String {
        let printed = self
            .key_labels
            .iter()
            .find(|key| (device.name == KEYBOARD || HALVES.contains(&device.name)) && key.key == input);
        printed.map_or_else(|| us_label(input), |key| key.label.clone())
    }

    /// What steers, as one label.
    pub(crate) fn steering_label(&self, device: DeviceKind) -> String {
        let [left, right] = [Action::Left, Action::Right].map(|action| self.label(device, action));
        match device.family {
            None if left == "Left" && right == "Right" => "Left, right".into(),
            None => format!("{left}, {right}"),
            Some(_) if device.has_usual_controls && left != RIGHT_STICK => STICK.into(),
            Some(_) => left,
        }
    }

    /// A system names a key only when it is pressed, so the names are kept.
    pub(crate) fn learn_key_label(&mut self, key: KeyCode, label: &str) {
        let key = key_name(key);
        match self.key_labels.iter_mut().find(|known| known.key == key) {
            Some(known) => label.clone_into(&mut known.label),
            None if label != us_label(&key) && !label.trim().is_empty() => {
                self.key_labels.push(KeyLabel { key, label: label.into() });
            }
            None => {}
        }
    }

    /// The device's own, or else the general ones for a gamepad and none for a wheel.
    pub(crate) fn feel(&self, device: DeviceKind) -> DeviceFeel {
        match self.devices.iter().find(|feel| feel.device == device.name) {
            Some(feel) => feel.clone(),
            None if device.has_usual_controls => DeviceFeel {
                device: device.name.into(),
                steering_dead_zone: self.stick_dead_zone,
                pedal_dead_zone: self.trigger_dead_zone,
                steering_response: self.steering_response,
            },
            None => DeviceFeel { device: device.name.into(), ..DeviceFeel::default() },
        }
    }

    pub(crate) fn set_feel(&mut self, feel: DeviceFeel) {
        self.devices.retain(|old| old.device != feel.device);
        self.devices.push(feel);
    }
}

#[test]
fn a_key_is_shown_as_its_layout_prints_it() {
    let mut options = Options::default();
    options.bind(DeviceKind::KEYBOARD, Binding { action: Action::Reset, input: "KeyQ".into(), ..Binding::default() });
    assert_eq!(options.label(DeviceKind::KEYBOARD, Action::Reset), "Q");
    options.learn_key_label(KeyCode::KeyQ, "A");
    options.learn_key_label(KeyCode::KeyC, "C");
    assert_eq!((options.label(DeviceKind::KEYBOARD, Action::Reset), options.key_labels.len()), ("A".into(), 1));
}
