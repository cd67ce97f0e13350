//! The options, and the page that rebinds a device.

use hairpin_engine::input::{KeyCode, PadButton};
use hairpin_engine::tuning::{Kind, Tunable, number};

use super::list::Cursor;
use super::page::{LIST_TOP, Page, display_name};
use crate::app::options::{Action, KEYBOARD, Options};
use crate::app::seats::{Device, Devices, key_name};
use crate::view::hud::style::{CREAM, INK, banner};

/// Returns whether the player picked the page of controls.
pub fn options(page: &Page, cursor: &mut Cursor, options: &mut Options) -> bool {
    page.heading("OPTIONS");
    let (mut list, mut values) = (page.long_list(cursor), options.to_value());
    let wants_controls = list.button("Controls");
    for field in Options::kind().fields() {
        let (label, value) = (field.label(), &mut values[field.key]);
        match field.kind {
            Kind::Number { min, max } => {
                let now = value.as_f64().unwrap_or(min);
                let per_unit = if max - min > 0.6 { 10.0 } else { 50.0 };
                let shown = match field.unit() {
                    _ if now == 0.0 => "off".into(),
                    "" => format!("{:.0}%", now * 100.0),
                    unit => format!("{now:.2} {unit}"),
                };
                let step = f64::from(list.dial(&label, &shown));
                if step != 0.0 {
                    *value = number((((now * per_unit).round() + step) / per_unit).clamp(min, max) as f32);
                }
            }
            Kind::Flag => {
                let is_on = *value == true;
                if list.dial(&label, if is_on { "on" } else { "off" }) != 0 {
                    *value = (!is_on).into();
                }
            }
            Kind::Choice(words) => {
                let mut word = words.iter().copied().find(|word| value == word).unwrap_or_default();
                list.cycle(&label, &mut word, words, String::from);
                *value = word.into();
            }
            _ => continue,
        }
        if list.is_chosen() {
            page.paragraph(glam::vec2(page.side().0 + 90.0, LIST_TOP), page.side().1 - 90.0, field.help);
        }
    }
    *options = Options::from_value(&values);
    wants_controls
}

#[derive(Default)]
pub struct Rebinding {
    device: usize,
    /// The action that the next press is for.
    waiting: Option<Action>,
}

impl Rebinding {
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn show(&mut self, page: &Page, cursor: &mut Cursor, devices: &Devices, options: &mut Options) {
        page.heading("CONTROLS");
        let all = devices.all();
        let (device, waiting) = (all[self.device % all.len()], self.waiting);
        let name = devices.name(device);
        let frozen = Page { intent: Default::default(), ..*page };
        let mut list = if waiting.is_some() { &frozen } else { page }.long_list(cursor);
        self.device = (self.device as i32 + list.dial("Device", name)).rem_euclid(all.len() as i32) as usize;
        for action in Action::ALL {
            let label = display_name(action.word());
            if list.entry(&label, &options.label(name, *action), true) {
                self.waiting = Some(*action);
            }
        }
        if list.button("Back to the usual controls") {
            options.bindings.retain(|binding| binding.device != name);
        }

        let Some(action) = waiting else { return };
        let prompt = format!(
            "Press a {} for {}. Esc or Start cancels",
            if name == KEYBOARD { "key" } else { "button" },
            action.word()
        );
        banner(&page.canvas, page.canvas.size() / 2.0, 30.0, [INK, CREAM], &prompt);
        let keys = devices.keyboard.map_or(&[][..], |keyboard| keyboard.pressed());
        let pressed = match device {
            Device::Keyboard => {
                keys.iter().find(|key| ![KeyCode::F1, KeyCode::F2].contains(key)).map(|key| key_name(*key))
            }
            Device::Pad(index) => {
                let mut buttons = PadButton::ALL.iter().filter(|button| **button != PadButton::Back);
                buttons.find(|button| devices.pads[index].was_pressed(**button)).map(|button| button.word().to_owned())
            }
        };
        if keys.contains(&KeyCode::Escape)
            || page.canvas.ui().is_mouse_clicked(imgui::MouseButton::Right)
            || devices.pads.iter().any(|pad| pad.was_pressed(PadButton::Start))
        {
            self.waiting = None;
        } else if let Some(input) = pressed {
            options.bind(name, action, &input);
            self.waiting = None;
        }
    }
}
