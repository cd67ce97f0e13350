//! The keyboard and the pads, and which of them was used last.

use hairpin_engine::input::{KeyCode, Keyboard, Pad, PadButton, Pads};

use super::Device;

#[derive(Default)]
pub struct Inputs {
    pub keyboard: Keyboard,
    pub pads: Pads,
    pub last_device: Option<Device>,
}

fn is_in_use(pad: &Pad) -> bool {
    pad.left_stick.length() > 0.5
        || !pad.raw_pressed().is_empty()
        || PadButton::ALL.iter().any(|button| pad.was_pressed(*button))
}

impl Inputs {
    /// Call at the start of each frame. Returns the pads that have just been disconnected.
    pub fn poll(&mut self) -> Vec<usize> {
        let were_connected: Vec<_> = self.pads.all().iter().map(|pad| pad.is_connected).collect();
        self.pads.poll();
        let pads = self.pads.all();
        if let Some(pad) = pads.iter().position(is_in_use) {
            self.last_device = Some(Device::Pad(pad));
        } else if !self.keyboard.pressed().is_empty() {
            self.last_device = Some(Device::Keyboard);
        }
        (0..were_connected.len()).filter(|pad| were_connected[*pad] && !pads[*pad].is_connected).collect()
    }

    pub fn was_pressed_on_any_pad(&self, button: PadButton) -> bool {
        self.pads.all().iter().any(|pad| pad.was_pressed(button))
    }

    /// Whether anybody has touched a pad or a key since the start.
    pub fn has_been_touched(&self) -> bool {
        let has_trigger = |pad: &Pad| pad.value(PadButton::Lt).max(pad.value(PadButton::Rt)) > 0.5;
        self.last_device.is_some() || self.pads.all().iter().any(has_trigger)
    }

    /// Whether somebody has asked to skip a ceremony.
    pub fn asks_to_skip(&self) -> bool {
        [PadButton::A, PadButton::B].into_iter().any(|button| self.was_pressed_on_any_pad(button))
            || [KeyCode::Enter, KeyCode::Space].into_iter().any(|key| self.keyboard.was_pressed(key))
    }

    /// Whether the keys are making a shortcut, and so should not drive.
    pub fn has_modifier(&self) -> bool {
        [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft].iter().any(|key| self.keyboard.is_down(*key))
    }
}
