//! The page that binds a device's inputs, and sets how it feels.

use hairpin_engine::input::{KeyCode, Pad, PadButton};
use hairpin_engine::tuning::Tunable;

use super::axis_learner::{AxisLearner, LearntAxis};
use super::list::Cursor;
use super::options::dials;
use super::page::Page;
use crate::app::Options;
use crate::app::bindings::{Action, Binding, DeviceFeel, key_name};
use crate::app::seats::{Device, Devices};
use hairpin_content::say;
use hairpin_view::hud::style::{CREAM, INK, banner};

/// A prompt gives up after this long, since a wheel may have nothing to cancel it with.
const PATIENCE_S: f32 = 15.0;

struct Prompt {
    action: Action,
    learner: AxisLearner,
    waited_s: f32,
}

#[derive(Default)]
pub struct Rebinding {
    device: usize,
    prompt: Option<Prompt>,
}

impl Rebinding {
    pub fn is_waiting(&self) -> bool {
        self.prompt.is_some()
    }

    pub fn show(&mut self, page: &Page, cursor: &mut Cursor, devices: &Devices, options: &mut Options) {
        page.heading("heading-controls");
        let all = [devices.all(), Device::HALVES.into()].concat();
        let device = all[self.device % all.len()];
        let kind = devices.kind(device);
        let was_waiting = self.is_waiting();
        let frozen = Page { intent: Default::default(), ..*page };
        let mut list = if was_waiting { &frozen } else { page }.long_list(cursor);
        self.device = (self.device as i32
            + list.dial(&page.words.get("device"), &page.words.name_or("device", kind.name, kind.name)))
        .rem_euclid(all.len() as i32) as usize;
        for action in Action::ALL.iter().copied() {
            if list.entry(
                &page.words.name("action", action.word()),
                &page.words.input(&options.label(kind, action)),
                true,
            ) {
                self.prompt = Some(Prompt { action, learner: AxisLearner::default(), waited_s: 0.0 });
            }
        }
        if device.is_pad() {
            let before = options.feel(kind);
            let after: DeviceFeel = dials(page, &mut list, &before, |_| true);
            if after != before.clamped() {
                options.set_feel(after);
            }
        }
        if list.button("usual-controls") {
            options.bindings.retain(|binding| binding.device != kind.name);
            options.devices.retain(|feel| feel.device != kind.name);
        }
        if was_waiting {
            self.show_prompt(page, device, devices, options);
        }
    }

    fn show_prompt(&mut self, page: &Page, device: Device, devices: &Devices, options: &mut Options) {
        let Some(prompt) = &mut self.prompt else { return };
        let (words, action) = (page.words, page.words.name("action", prompt.action.word()));
        let text = match device {
            Device::Keyboard | Device::Half(_) => say!(words, "bind-key", action = action),
            Device::Pad(_) if prompt.learner.is_following() => words.get("bind-let-go"),
            Device::Pad(_) => say!(words, "bind-button", action = action),
        };
        banner(&page.canvas, page.canvas.size() / 2.0, 26.0, [INK, CREAM], &text);

        let ui = page.canvas.ui();
        let seconds = ui.io().delta_time.min(0.2);
        prompt.waited_s += seconds;
        let keys = devices.keyboard.map_or(&[][..], |keyboard| keyboard.pressed());
        let is_cancelled = keys.contains(&KeyCode::Escape)
            || ui.is_mouse_clicked(imgui::MouseButton::Right)
            || devices.pads.iter().any(|pad| pad.was_pressed(PadButton::Start))
            || prompt.waited_s > PATIENCE_S;
        let chosen = match device {
            Device::Keyboard | Device::Half(_) => {
                let key = keys.iter().find(|key| ![KeyCode::F1, KeyCode::F2].contains(key));
                key.map(|key| Binding { input: key_name(*key), ..Binding::default() })
            }
            Device::Pad(index) => moved_input(&devices.pads[index], &mut prompt.learner, seconds),
        };
        if is_cancelled {
            self.prompt = None;
        } else if let Some(binding) = chosen {
            let kind = devices.kind(device);
            options.bind(kind, Binding { device: kind.name.into(), action: prompt.action, ..binding });
            self.prompt = None;
        }
    }
}

fn moved_input(pad: &Pad, learner: &mut AxisLearner, seconds: f32) -> Option<Binding> {
    let button = PadButton::ALL.iter().find(|button| **button != PadButton::Back && pad.was_pressed(**button));
    let name = button.map(|button| button.word().to_owned()).or(pad.raw_pressed().first().map(ToString::to_string));
    if let Some(input) = name {
        return Some(Binding { input, ..Binding::default() });
    }
    let LearntAxis { axis, rest, full } = learner.watch(pad.raw_inputs(), seconds)?;
    Some(Binding { input: axis.to_string(), rest, full, ..Binding::default() })
}
