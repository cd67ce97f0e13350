//! The page that binds a device's inputs, and sets how it feels.

use hairpin_engine::input::{KeyCode, Pad, PadButton};
use hairpin_engine::tuning::Tunable;

use super::axis_learner::{AxisLearner, LearntAxis};
use super::list::Cursor;
use super::options::dials;
use super::page::Page;
use super::{Context, Menus, Screen, legend};
use crate::app::Options;
use crate::app::bindings::{Action, Binding, DeviceFeel, key_name};
use crate::app::one_handed::Hand;
use crate::app::seats::{Device, Devices};
use hairpin_content::say;
use hairpin_view::hud::Glyphs;
use hairpin_view::hud::style::{CREAM, INK, banner, wrapped};

/// A prompt gives up after this long, since a wheel may have nothing to cancel it with.
const PATIENCE_S: f32 = 15.0;

struct Prompt {
    action: Action,
    learner: AxisLearner,
    waited_s: f32,
}

#[derive(Default)]
pub struct Rebinding {
    /// The name of the profile that is being bound for, if any.
    profile: String,
    /// `None` until the page has been shown, which starts it on the device in hand.
    device: Option<usize>,
    prompt: Option<Prompt>,
}

impl Menus {
    pub(super) fn open_controls(&mut self, profile: &str) {
        self.rebinding = Rebinding { profile: profile.into(), ..Rebinding::default() };
        self.open(Screen::Controls);
    }
}

impl Rebinding {
    pub fn is_waiting(&self) -> bool {
        self.prompt.is_some()
    }

    pub fn show(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) {
        let (page, profile) = (&page.with_wide_list(), self.profile.clone());
        let (devices, options) = (&Devices { profile: &profile, ..*context.devices }, &mut *context.options);
        page.heading("heading-controls");
        // Pads of one name share their bindings, so only one of them is listed: the one in hand, or else the first.
        let mut all = [devices.all(), Device::HALVES.into()].concat();
        let candidates = [&[context.device], all.as_slice()].concat();
        all.retain(|device| {
            let name = devices.kind(*device).name;
            candidates.iter().find(|other| devices.kind(**other).name == name) == Some(device)
        });
        let index = self.device.or(all.iter().position(|device| *device == context.device)).unwrap_or(0) % all.len();
        let device = all[index];
        let kind = devices.kind(device);
        let was_waiting = self.is_waiting();
        let frozen = Page { intent: Default::default(), ..*page };
        let mut list = if was_waiting { &frozen } else { page }.long_list(cursor);
        let step = list.dial(&page.words.get("device"), &page.words.name_or("device", kind.name, kind.name));
        self.device = Some((index as i32 + step).rem_euclid(all.len() as i32) as usize);
        let glyphs = Glyphs { family: kind.family, ..page.glyphs() };
        for action in Action::ALL.iter().copied() {
            let inputs = options.labels(kind, action).into_iter().map(|label| legend::input_name(&glyphs, &label));
            if list.entry(&page.words.name("action", action.word()), &page.words.list(inputs), true) {
                self.prompt = Some(Prompt { action, learner: AxisLearner::default(), waited_s: 0.0 });
            }
        }
        for (key, hand) in [("left-hand-only", Hand::Left), ("right-hand-only", Hand::Right)] {
            if kind.has_usual_controls && !matches!(device, Device::Half(_)) {
                if list.risky(key) {
                    options.bind_one_hand(kind, hand);
                }
                if list.is_chosen() {
                    page.note("one-hand-help");
                }
            }
        }
        if device.is_pad() && profile.is_empty() {
            let before = options.feel(kind);
            let after: DeviceFeel =
                dials(page, &mut list, &before, &["steering_dead_zone", "pedal_dead_zone", "steering_response"]);
            if after != before.clamped() {
                options.set_feel(after);
            }
        }
        if list.risky("usual-controls") {
            options.unbind_all(kind);
            options.devices.retain(|feel| feel.device != kind.name || !profile.is_empty());
        }
        if was_waiting {
            page.hint(&[]);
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
        let height = page.canvas.legible(26.0);
        for (row, line) in wrapped(&page.canvas, height, 0.85 * page.canvas.size().x, &text).iter().enumerate() {
            let at = page.canvas.size() / 2.0 + glam::Vec2::Y * 1.3 * height * row as f32;
            banner(&page.canvas, at, height, [INK, CREAM], line);
        }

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
            options.bind(kind, Binding { action: prompt.action, ..binding });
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
