//! Reads the controllers through gilrs.

use gilrs::ev::Code;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, EventType, Gamepad, GamepadId, Gilrs, MappingSource};
use glam::Vec2;

use super::{Pad, PadButton, RawInput};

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

const MICROSOFT: u16 = 0x045e;
/// Linux's axes for the triggers of a Bluetooth pad.
const BRAKE_AND_GAS: [RawInput; 2] = [RawInput::Axis(10), RawInput::Axis(9)];

/// What stands behind one place in the list of pads.
#[derive(Default)]
struct Slot {
    /// `None` while it is unplugged.
    id: Option<GamepadId>,
    /// The model of the pad that was last in it.
    uuid: [u8; 16],
    /// The poll in which it was last connected.
    last_seen: u64,
    rumble: Option<Effect>,
}

/// The empty slot for a pad that has just appeared. One that comes back by another port or a cable has a new id, and
/// may have a new model and name too, so failing a match it takes the place of the pad that left last.
fn slot_for(uuid: [u8; 16], name: &str, slots: &[Slot], pads: &[Pad]) -> Option<usize> {
    let empty = (0..slots.len()).filter(|index| !pads[*index].is_connected && slots[*index].id.is_none());
    empty.max_by_key(|index| (slots[*index].uuid == uuid, pads[*index].name == name, slots[*index].last_seen))
}

/// Every pad seen so far, in the order that they were found.
pub struct Pads {
    system: Option<Gilrs>,
    slots: Vec<Slot>,
    pads: Vec<Pad>,
    polls: u64,
    event_count: u64,
}

impl Default for Pads {
    fn default() -> Self {
        // The default filters would add a dead zone that the player cannot change.
        let system = gilrs::GilrsBuilder::new().with_default_filters(false).build();
        Self {
            system: system.inspect_err(|error| tracing::warn!("gamepads cannot be used: {error}")).ok(),
            slots: Vec::new(),
            pads: Vec::new(),
            polls: 0,
            event_count: 0,
        }
    }
}

impl Pads {
    /// Takes in what has happened since the last frame.
    pub fn poll(&mut self) {
        let Some(system) = &mut self.system else { return };
        self.pads.iter_mut().for_each(Pad::end_frame);
        let mut events = Vec::new();
        while let Some(event) = system.next_event() {
            if let Some(event) = Some(event).filter_ev(&axis_dpad_to_button, system) {
                system.update(&event);
                events.push(event);
            }
        }

        self.polls += 1;
        self.event_count += events.len() as u64;

        for (slot, pad) in self.slots.iter_mut().zip(&mut self.pads) {
            if slot.id.is_some_and(|id| system.connected_gamepad(id).is_none()) {
                slot.id = None;
                slot.rumble = None;
                *pad = Pad::unplugged(&pad.name);
            }
        }
        for (id, gamepad) in system.gamepads() {
            let known = self.slots.iter().position(|slot| slot.id == Some(id));
            let index = known.or_else(|| slot_for(gamepad.uuid(), gamepad.name(), &self.slots, &self.pads));
            let index = index.unwrap_or_else(|| {
                self.slots.push(Slot::default());
                self.pads.push(Pad::default());
                self.pads.len() - 1
            });
            let (slot, pad) = (&mut self.slots[index], &mut self.pads[index]);
            if known.is_none() {
                *slot = Slot { id: Some(id), uuid: gamepad.uuid(), ..Slot::default() };
                pad.name = gamepad.name().into();
                pad.family = super::PadFamily::of_vendor(gamepad.vendor_id());
                pad.is_connected = true;
                pad.is_gamepad = is_gamepad(&gamepad);
            }
            slot.last_seen = self.polls;
            for event in events.iter().filter(|event| event.id == id) {
                take_event(pad, &gamepad, event.event);
            }
            if pad.is_gamepad {
                read_sticks_and_triggers(pad, &gamepad);
            }
        }
    }

    /// How many events the pads have sent in all.
    pub fn event_count(&self) -> u64 {
        self.event_count
    }

    /// The pads, unplugged ones included.
    pub fn all(&self) -> &[Pad] {
        &self.pads
    }

    /// Sets how hard a pad shakes, from 0 to 1, until it is set again. A pad without motors ignores it.
    pub fn rumble(&mut self, pad: usize, strength: f32) {
        let (Some(system), Some(Slot { id: Some(id), rumble, .. })) = (&mut self.system, self.slots.get_mut(pad))
        else {
            return;
        };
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

/// Whether gilrs's database has it. New firmware is enough to make a common pad unlisted.
fn is_listed(gamepad: &Gamepad) -> bool {
    gamepad.mapping_source() == MappingSource::SdlMappings
}

/// Whether its axes are known to be sticks and triggers. A wheel's pedals rest at one end, and would scroll the menus.
fn is_gamepad(gamepad: &Gamepad) -> bool {
    if is_listed(gamepad) {
        true
    } else if cfg!(windows) {
        // gilrs gives no id to those that Windows itself knows as gamepads.
        gamepad.uuid() == [0; 16]
    } else if cfg!(target_os = "linux") {
        // Only Linux names buttons by their meaning. Elsewhere the first button of any device is South.
        let has_face = BUTTONS[..4].iter().all(|button| gamepad.button_code(*button).is_some());
        has_face && !gamepad.os_name().to_lowercase().contains("wheel")
    } else {
        false
    }
}

/// gilrs takes some axes of any device for triggers, and reports them as buttons.
fn is_axis(code: Code) -> bool {
    // The upper half is Linux's event type, Windows' kind of control, or the usage page on macOS.
    let kinds: &[u32] = if cfg!(target_os = "linux") { &[3] } else { &[1, 2] };
    kinds.contains(&(code.into_u32() >> 16))
}

fn pad_button(gamepad: &Gamepad, button: Button) -> Option<PadButton> {
    // Linux's Xbox drivers name these two by their letters, and not by where they are.
    let is_swapped = cfg!(target_os = "linux") && !is_listed(gamepad) && gamepad.vendor_id() == Some(MICROSOFT);
    match button {
        Button::North if is_swapped => Some(PadButton::X),
        Button::West if is_swapped => Some(PadButton::Y),
        _ => BUTTONS.iter().position(|known| *known == button).map(|index| PadButton::ALL[index]),
    }
}

/// Events catch a tap that began and ended within the frame.
fn take_event(pad: &mut Pad, gamepad: &Gamepad, event: EventType) {
    let is_on_dpad = |button: Button| BUTTONS[12..].contains(&button);
    match event {
        EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
            let value = f32::from(matches!(event, EventType::ButtonPressed(..)));
            match pad_button(gamepad, button) {
                Some(PadButton::Lt | PadButton::Rt) if pad.is_gamepad => {}
                Some(known) if pad.is_gamepad || is_on_dpad(button) => pad.set(known, value),
                Some(_) if is_axis(code) => {}
                _ => pad.set_raw(RawInput::Button(code.into_u32() as u16), value),
            }
        }
        EventType::ButtonChanged(button, value, code) if !pad.is_gamepad && !is_on_dpad(button) && is_axis(code) => {
            pad.set_raw(RawInput::Axis(code.into_u32() as u16), 2.0 * value - 1.0);
        }
        EventType::AxisChanged(_, value, code) => pad.set_raw(RawInput::Axis(code.into_u32() as u16), value),
        _ => {}
    }
}

fn read_sticks_and_triggers(pad: &mut Pad, gamepad: &Gamepad) {
    let stick = |x, y| Vec2::new(gamepad.value(x), gamepad.value(y));
    let has_right_stick = gamepad.axis_code(Axis::RightStickX).is_some();
    pad.left_stick = stick(Axis::LeftStickX, Axis::LeftStickY);
    pad.right_stick = stick(Axis::RightStickX, Axis::RightStickY);
    let triggers =
        [(PadButton::Lt, Button::LeftTrigger2, Axis::LeftZ), (PadButton::Rt, Button::RightTrigger2, Axis::RightZ)];
    for ((trigger, button, z_axis), pedal) in triggers.into_iter().zip(BRAKE_AND_GAS) {
        // An unlisted pad's triggers are plain axes: the Z axes, unless those are its right stick.
        let axis = if is_listed(gamepad) {
            None
        } else if has_right_stick {
            gamepad.axis_data(z_axis).map(|data| data.value())
        } else {
            if cfg!(target_os = "linux") { pad.raw(pedal)[1] } else { None }
        };
        let as_button = gamepad.button_data(button).map_or(0.0, |data| data.value());
        pad.set(trigger, axis.map_or(as_button, |value| (value + 1.0) / 2.0));
    }
}

#[test]
fn a_pad_that_comes_back_under_a_new_id_takes_its_old_place() {
    let mut pads = ["Blue", "Red", "Green", "Grey"].map(Pad::unplugged);
    pads[3].is_connected = true;
    let slots = [(1, 5), (2, 9), (3, 7), (1, 10)].map(|(model, last_seen)| Slot {
        uuid: [model; 16],
        last_seen,
        ..Slot::default()
    });
    let slot = |model, name| slot_for([model; 16], name, &slots, &pads);
    assert_eq!([slot(1, "Blue"), slot(8, "Green"), slot(8, "Red by cable")], [Some(0), Some(2), Some(1)]);
    assert_eq!(slot_for([1; 16], "Grey", &slots[3..], &pads[3..]), None);
}
