//! What imgui needs of the system, where its winit back end falls short.

use imgui::{ClipboardBackend, Io, Key};
use winit::event::{Ime, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::want_glyphs;

/// A trackpad scrolls this many logical pixels for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

/// The letters that have shortcuts, here or in a text field, by their places on a US keyboard.
const SHORTCUT_KEYS: [(KeyCode, Key); 9] = [
    (KeyCode::KeyA, Key::A),
    (KeyCode::KeyC, Key::C),
    (KeyCode::KeyQ, Key::Q),
    (KeyCode::KeyS, Key::S),
    (KeyCode::KeyT, Key::T),
    (KeyCode::KeyV, Key::V),
    (KeyCode::KeyX, Key::X),
    (KeyCode::KeyY, Key::Y),
    (KeyCode::KeyZ, Key::Z),
];

/// Takes in what the back end would get wrong or miss. Returns whether the event is then dealt with.
pub(super) fn handle(io: &mut Io, event: &WindowEvent, density: f64) -> bool {
    match event {
        // The back end counts each of a trackpad's many small events as a whole notch.
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            let pixels: [f32; 2] = pixels.to_logical::<f32>(density).into();
            io.add_mouse_wheel_event(pixels.map(|along| along / PIXELS_PER_NOTCH));
            return true;
        }
        WindowEvent::KeyboardInput { event, .. } => {
            want_glyphs(event.text.as_deref().unwrap_or_default());
            // On a layout with no Latin letters, shortcuts go by place, as in other programs.
            let is_latin = event.key_without_modifiers().to_text().is_none_or(|text| text.is_ascii());
            let shortcut = SHORTCUT_KEYS.iter().find(|(place, _)| event.physical_key == PhysicalKey::Code(*place));
            if let Some((_, key)) = shortcut.filter(|_| !is_latin) {
                io.add_key_event(*key, event.state.is_pressed());
            }
        }
        WindowEvent::Ime(Ime::Commit(text)) => {
            want_glyphs(text);
            text.chars().for_each(|letter| io.add_input_character(letter));
        }
        _ => {}
    }
    false
}

/// The system's clipboard. It is opened when first used.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.0.is_none() {
            self.0 =
                arboard::Clipboard::new().inspect_err(|error| tracing::warn!("there is no clipboard: {error}")).ok();
        }
        self.0.as_mut()
    }
}

impl ClipboardBackend for Clipboard {
    fn get(&mut self) -> Option<String> {
        // imgui's strings end at a zero.
        let text = self.system()?.get_text().ok()?.replace('\0', "");
        want_glyphs(&text);
        Some(text)
    }

    fn set(&mut self, text: &str) {
        if let Some(Err(error)) = self.system().map(|system| system.set_text(text)) {
            tracing::warn!("the text was not copied: {error}");
        }
    }
}

#[test]
fn a_trackpads_many_small_events_add_up_to_few_notches() {
    use winit::event::{DeviceId, TouchPhase};
    let mut context = imgui::Context::create();
    context.set_ini_filename(None);
    context.fonts().build_alpha8_texture();
    context.io_mut().display_size = [100.0; 2];
    let delta = MouseScrollDelta::PixelDelta([0.0, 4.0].into());
    let event = WindowEvent::MouseWheel { device_id: DeviceId::dummy(), delta, phase: TouchPhase::Moved };
    assert!((0..50).all(|_| handle(context.io_mut(), &event, 2.0)));
    assert!((context.new_frame().io().mouse_wheel - 2.0).abs() < 1e-3);
}
