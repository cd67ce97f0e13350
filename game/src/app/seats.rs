//! From pads and keys to each player's `Controls`.

use hairpin_engine::clock::TICK;
use hairpin_engine::input::{KeyCode, Keyboard, Pad, PadButton};

use super::options::{Action, KEYBOARD, Options};
use crate::sim::Controls;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    /// An index into the pads.
    Pad(usize),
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
}

pub fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}

/// 0 within the dead zone, and from there evenly up to 1.
fn live(value: f32, dead_zone: f32) -> f32 {
    ((value.abs() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0).copysign(value)
}

impl Devices<'_> {
    /// Every device that is plugged in.
    pub(crate) fn all(&self) -> Vec<Device> {
        let pads = (0..self.pads.len()).filter(|index| self.pads[*index].is_connected).map(Device::Pad);
        pads.chain([Device::Keyboard]).collect()
    }

    pub(crate) fn name(&self, device: Device) -> &str {
        if let Device::Pad(index) = device { &self.pads[index].name } else { KEYBOARD }
    }

    /// How far an action is pressed, and whether it went down in this frame.
    fn read(&self, device: Device, action: Action) -> (f32, bool) {
        let inputs = self.options.inputs(self.name(device), action);
        match (device, self.keyboard) {
            (Device::Pad(index), _) => {
                let buttons = PadButton::ALL
                    .iter()
                    .filter(|button| inputs.contains(&button.word()) && !self.masked.contains(button));
                let pad = &self.pads[index];
                buttons.fold((0.0, false), |(value, pressed), button| {
                    (pad.value(*button).max(value), pressed || pad.was_pressed(*button))
                })
            }
            (Device::Keyboard, Some(keyboard)) => {
                let is_bound = |key: &KeyCode| inputs.contains(&key_name(*key).as_str());
                (keyboard.down().any(|key| is_bound(&key)).into(), keyboard.pressed().iter().any(is_bound))
            }
            (Device::Keyboard, None) => (0.0, false),
        }
    }
}

/// One player's devices.
#[derive(Clone, Debug, Default)]
pub struct Seat {
    pub(crate) devices: Vec<Device>,
    key_steer: f32,
    /// A press is kept until a tick has seen it, since a fast frame may run none.
    wants_reset: bool,
    wanted: Controls,
    wanted_key_steer: f32,
}

impl Seat {
    pub(crate) fn new(devices: Vec<Device>) -> Self {
        Self { devices, ..Self::default() }
    }

    /// Gives each seat that has no pad the first free one. The keyboard goes to the first seat left over, or else to
    /// the first seat; and a lone player may use any device.
    pub(crate) fn deal(seats: &mut [Seat], devices: &Devices) {
        if let [alone] = seats {
            alone
                .devices
                .extend(devices.all().into_iter().filter(|device| !alone.devices.contains(device)).collect::<Vec<_>>());
            return;
        }
        for device in devices.all() {
            if seats.iter().all(|seat| !seat.devices.contains(&device)) {
                let empty = seats.iter().position(|seat| seat.devices.is_empty());
                let padless = seats.iter().position(|seat| seat.pad().is_none());
                if let Some(seat) = empty
                    .or(if device == Device::Keyboard { Some(0) } else { padless })
                    .and_then(|index| seats.get_mut(index))
                {
                    seat.devices.push(device);
                }
            }
        }
    }

    pub(crate) fn pad(&self) -> Option<usize> {
        self.devices.iter().find_map(|device| if let Device::Pad(index) = device { Some(*index) } else { None })
    }

    fn value(&self, devices: &Devices, action: Action) -> f32 {
        self.devices.iter().map(|device| devices.read(*device, action).0).fold(0.0, f32::max)
    }

    pub(crate) fn is_down(&self, devices: &Devices, action: Action) -> bool {
        self.value(devices, action) > 0.5
    }

    pub(crate) fn was_pressed(&self, devices: &Devices, action: Action) -> bool {
        self.devices.iter().any(|device| devices.read(*device, action).1)
    }

    /// Reads the devices, once a frame.
    pub(crate) fn listen(&mut self, devices: &Devices) {
        let options = devices.options;
        let sticks = self.devices.iter().filter_map(|device| {
            if let Device::Pad(index) = device { Some(devices.pads[*index].left_stick.x) } else { None }
        });
        let stick: f32 = sticks.map(|tilt| live(tilt, options.stick_dead_zone)).sum();
        self.wanted_key_steer = self.value(devices, Action::Right) - self.value(devices, Action::Left);
        self.wants_reset |= self.was_pressed(devices, Action::Reset);
        self.wanted = Controls {
            steer: stick.abs().powf(options.steering_response).copysign(stick),
            throttle: live(self.value(devices, Action::Throttle), options.trigger_dead_zone),
            brake: live(self.value(devices, Action::Brake), options.trigger_dead_zone),
            handbrake: self.is_down(devices, Action::Handbrake),
            air_brake: self.is_down(devices, Action::AirBrake),
            reset: false,
        };
    }

    /// The controls for the next tick.
    pub(crate) fn controls(&mut self, options: &Options) -> Controls {
        let is_turning_in = self.wanted_key_steer != 0.0 && self.wanted_key_steer * self.key_steer >= 0.0;
        let step = TICK / options.key_steering_s * if is_turning_in { 1.0 } else { options.key_return_scale };
        self.key_steer += (self.wanted_key_steer - self.key_steer).clamp(-step, step);
        Controls {
            steer: self.wanted.steer + self.key_steer,
            reset: std::mem::take(&mut self.wants_reset),
            ..self.wanted
        }
        .limited()
    }
}
