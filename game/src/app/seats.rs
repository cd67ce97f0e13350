//! From pads, wheels and keys to each player's `Controls`.

use hairpin_engine::clock::TICK;
use hairpin_engine::input::{KeyCode, Keyboard, Pad, PadButton, RawInput};

use super::Options;
use super::bindings::{Action, Binding, DeviceKind, HALVES, RIGHT_STICK, key_name};
use hairpin_race::sim::Controls;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    /// The left half of it, which is 0, or the right.
    Half(usize),
    /// An index into the pads.
    Pad(usize),
}

impl Device {
    pub(crate) const HALVES: [Self; 2] = [Self::Half(0), Self::Half(1)];

    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// Whether two players could not have one each.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Keyboard, Self::Half(_)) | (Self::Half(_), Self::Keyboard))
    }
}

/// The state of every device for one frame.
#[derive(Clone, Copy)]
pub struct Devices<'a> {
    /// `None` while the keys are going somewhere else.
    pub(crate) keyboard: Option<&'a Keyboard>,
    pub(crate) pads: &'a [Pad],
    /// Buttons that are working the workbench, and so do not drive.
    pub(crate) masked: &'a [PadButton],
    pub(crate) options: &'a Options,
    /// The name of the profile whose bindings they are read by.
    pub(crate) profile: &'a str,
}

/// One action on one device, in one frame.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// From 0 to 1.
    pub value: f32,
    pub was_pressed: bool,
    is_axis: bool,
}

/// 0 within the dead zone, and from there evenly up to 1.
fn past_dead_zone(value: f32, dead_zone: f32) -> f32 {
    ((value.abs() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0).copysign(value)
}

impl Devices<'_> {
    /// Every device that is plugged in.
    pub(crate) fn all(&self) -> Vec<Device> {
        let pads = (0..self.pads.len()).filter(|index| self.pads[*index].is_connected).map(Device::Pad);
        pads.chain([Device::Keyboard]).collect()
    }

    /// Those that a player could drive with.
    pub(crate) fn for_driving(&self) -> Vec<Device> {
        self.all().into_iter().filter(|device| self.options.can_drive(self.kind(*device))).collect()
    }

    pub(crate) fn kind(&self, device: Device) -> DeviceKind<'_> {
        match device {
            Device::Pad(index) => {
                let pad = &self.pads[index];
                DeviceKind {
                    name: &pad.name,
                    has_usual_controls: pad.is_gamepad(),
                    profile: self.profile,
                    family: Some(pad.family),
                }
            }
            Device::Keyboard => DeviceKind { profile: self.profile, ..DeviceKind::KEYBOARD },
            Device::Half(half) => DeviceKind { name: HALVES[half], profile: self.profile, ..DeviceKind::KEYBOARD },
        }
    }

    /// Whether this button has just gone down on any pad, or this key.
    pub(crate) fn is_pressed(&self, button: PadButton, key: KeyCode) -> bool {
        self.pads.iter().any(|pad| pad.was_pressed(button)) || self.keyboard.is_some_and(|keys| keys.was_pressed(key))
    }

    pub(crate) fn read(&self, device: Device, action: Action) -> Reading {
        self.read_any(device, self.options.bindings_for(self.kind(device), action))
    }

    /// The same, without any input that `other` has too.
    fn read_apart_from(&self, device: Device, action: Action, other: Action) -> Reading {
        let [mut own, others] = [action, other].map(|action| self.options.bindings_for(self.kind(device), action));
        own.retain(|binding| others.iter().all(|other| other.input != binding.input));
        self.read_any(device, own)
    }

    fn read_any(&self, device: Device, bindings: Vec<Binding>) -> Reading {
        let mut total = Reading::default();
        for binding in bindings {
            let (value, was_pressed) = match device {
                Device::Pad(index) => self.read_pad(&self.pads[index], &binding),
                Device::Keyboard | Device::Half(_) => self.read_key(&binding.input),
            };
            total.value = total.value.max(value);
            total.was_pressed |= was_pressed;
            total.is_axis |= binding.is_axis();
        }
        total
    }

    fn read_pad(&self, pad: &Pad, binding: &Binding) -> (f32, bool) {
        if let Some(input) = RawInput::from_name(&binding.input) {
            let [before, now] = pad.raw(input).map(|value| value.map_or(0.0, |value| binding.travel(value)));
            return (now, before <= 0.5 && now > 0.5);
        }
        match binding.input.parse::<PadButton>() {
            Ok(button) if !self.masked.contains(&button) => (pad.value(button), pad.was_pressed(button)),
            _ => (0.0, false),
        }
    }

    fn read_key(&self, name: &str) -> (f32, bool) {
        let Some(keyboard) = self.keyboard else { return (0.0, false) };
        let is_it = |key: KeyCode| key_name(key) == name;
        (keyboard.down().any(is_it).into(), keyboard.pressed().iter().copied().any(is_it))
    }

    /// The steering from a device's stick or wheel, and that from its keys or d-pad.
    fn steering(&self, device: Device) -> (f32, f32) {
        let [left, right] = [Action::Left, Action::Right].map(|action| self.read(device, action));
        let (tilt, keys) = match device {
            _ if left.is_axis || right.is_axis => (right.value - left.value, 0.0),
            Device::Pad(index) if self.options.label(self.kind(device), Action::Left) == RIGHT_STICK => {
                (self.pads[index].right_stick.x, 0.0)
            }
            Device::Pad(index) => (self.pads[index].left_stick.x, right.value - left.value),
            Device::Keyboard | Device::Half(_) => (0.0, right.value - left.value),
        };
        let feel = self.options.feel(self.kind(device));
        (past_dead_zone(tilt, feel.steering_dead_zone).abs().powf(feel.steering_response).copysign(tilt), keys)
    }

    fn pedal(&self, device: Device, action: Action) -> f32 {
        past_dead_zone(self.read(device, action).value, self.options.feel(self.kind(device)).pedal_dead_zone)
    }
}

/// One player's devices.
#[derive(Clone, Debug, Default)]
pub struct Seat {
    pub(crate) devices: Vec<Device>,
    /// The name of its player's profile, if they have one.
    pub(crate) profile: String,
    key_steer: f32,
    /// A press is kept until a tick has seen it, since a fast frame may run none.
    wants_reset: bool,
    wants_item: bool,
    wanted: Controls,
    wanted_key_steer: f32,
}

impl Seat {
    /// The flags that were just pressed for: each with its seat, and whether it is for a good moment.
    pub fn flags(seats: &[Self], devices: &Devices) -> Vec<(usize, bool)> {
        let all = (0..seats.len()).flat_map(|seat| [(seat, Action::FlagGood), (seat, Action::FlagBad)]);
        let pressed = all.filter(|(seat, action)| seats[*seat].was_pressed(devices, *action));
        pressed.map(|(seat, action)| (seat, action == Action::FlagGood)).collect()
    }

    pub(crate) fn new(devices: Vec<Device>, profile: &str) -> Self {
        Self { devices, profile: profile.into(), ..Self::default() }
    }

    /// The devices, as this seat's player has bound them.
    pub(crate) fn bound<'a>(&'a self, devices: &Devices<'a>) -> Devices<'a> {
        Devices { profile: &self.profile, ..*devices }
    }

    /// Gives each seat that has no pad the first free one. The keyboard goes to the first seat left over, or in halves to
    /// the first two, or else to the first seat; and a lone player may use any device.
    pub(crate) fn deal(seats: &mut [Seat], devices: &Devices) {
        for device in devices.for_driving() {
            if seats.iter().flat_map(|seat| &seat.devices).any(|own| own.overlaps(device)) {
                continue;
            }
            let unseated: Vec<_> = (0..seats.len()).filter(|seat| seats[*seat].devices.is_empty()).collect();
            if let (Device::Keyboard, [left, right, ..]) = (device, &unseated[..]) {
                seats[*left].devices.push(Device::Half(0));
                seats[*right].devices.push(Device::Half(1));
                continue;
            }
            let empty = unseated.first().copied();
            let padless = seats.iter().position(|seat| seat.devices.iter().all(|device| !device.is_pad()));
            let shared = if device == Device::Keyboard || seats.len() == 1 { Some(0) } else { padless };
            if let Some(seat) = empty.or(shared).and_then(|index| seats.get_mut(index)) {
                seat.devices.push(device);
            }
        }
    }

    pub(crate) fn is_down(&self, devices: &Devices, action: Action) -> bool {
        self.devices.iter().any(|device| self.bound(devices).read(*device, action).value > 0.5)
    }

    pub(crate) fn was_pressed(&self, devices: &Devices, action: Action) -> bool {
        self.devices.iter().any(|device| self.bound(devices).read(*device, action).was_pressed)
    }

    /// Reads the devices, once a frame. In a race with items, a button that has both jobs is the item's.
    pub(crate) fn listen(&mut self, devices: &Devices, has_items: bool) {
        let profile = self.profile.clone();
        let devices = &Devices { profile: &profile, ..*devices };
        let is_apart = |device: &Device| devices.read_apart_from(*device, Action::AirBrake, Action::Item).value > 0.5;
        self.wants_item |= has_items && self.was_pressed(devices, Action::Item);
        self.wants_reset |= self.was_pressed(devices, Action::Reset);
        self.wanted = Controls {
            handbrake: self.is_down(devices, Action::Handbrake),
            air_brake: if has_items {
                self.devices.iter().any(is_apart)
            } else {
                self.is_down(devices, Action::AirBrake)
            },
            item: has_items && self.is_down(devices, Action::Item),
            ..Controls::default()
        };
        self.wanted_key_steer = 0.0;
        for device in self.devices.iter().copied() {
            let (analogue, keys) = devices.steering(device);
            self.wanted.steer += analogue;
            self.wanted_key_steer = (self.wanted_key_steer + keys).clamp(-1.0, 1.0);
            self.wanted.throttle = self.wanted.throttle.max(devices.pedal(device, Action::Throttle));
            self.wanted.brake = self.wanted.brake.max(devices.pedal(device, Action::Brake));
        }
    }

    /// The controls for the next tick.
    pub(crate) fn controls(&mut self, options: &Options) -> Controls {
        let is_turning_in = self.wanted_key_steer != 0.0 && self.wanted_key_steer * self.key_steer >= 0.0;
        let step = TICK / options.key_steering_s * if is_turning_in { 1.0 } else { options.key_return_scale };
        self.key_steer += (self.wanted_key_steer - self.key_steer).clamp(-step, step);
        let reset = std::mem::take(&mut self.wants_reset);
        let item = std::mem::take(&mut self.wants_item) || self.wanted.item;
        Controls { steer: self.wanted.steer + self.key_steer, reset, item, ..self.wanted }.limited()
    }
}
