//! What imgui needs of the system, where its winit back end falls short.

use imgui::{ClipboardBackend, Io, Key, sys};
use winit::event::{Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::KeyCode;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::want_glyphs;

/// A trackpad scrolls this many logical pixels for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

/// The letters that have shortcuts, here or in a text field, by their places on a US keyboard.
const SHORTCUT_KEYS: [(KeyCode, &str, Key); 9] = [
    (KeyCode::KeyA, "a", Key::A),
    (KeyCode::KeyC, "c", Key::C),
    (KeyCode::KeyQ, "q", Key::Q),
    (KeyCode::KeyS, "s", Key::S),
    (KeyCode::KeyT, "t", Key::T),
    (KeyCode::KeyV, "v", Key::V),
    (KeyCode::KeyX, "x", Key::X),
    (KeyCode::KeyY, "y", Key::Y),
    (KeyCode::KeyZ, "z", Key::Z),
];

/// The key of a shortcut that the back end would miss, or give too late.
fn shortcut_key(event: &KeyEvent) -> Option<Key> {
    let unmodified = event.key_without_modifiers();
    let letter = unmodified.to_text()?;
    // On a layout with no Latin letters, shortcuts go by place, as in other programs. Greek and Hebrew have
    // punctuation in the place of Q.
    let goes_by_place = !letter.is_ascii() || (event.physical_key == KeyCode::KeyQ && [";", "/"].contains(&letter));
    // The back end gives a key after its text, which in a slow frame can be after Ctrl has been let go.
    let is_with_ctrl = event.text_with_all_modifiers().is_some_and(|text| text.starts_with(char::is_control));
    let is_it = |(place, name, _): &&(KeyCode, &str, Key)| {
        if goes_by_place { event.physical_key == *place } else { is_with_ctrl && letter == *name }
    };
    SHORTCUT_KEYS.iter().find(is_it).map(|(_, _, key)| *key)
}

/// Whether the keys are going into a field for a number that may have a fraction.
#[allow(unsafe_code, reason = "the active field's flags have no safe wrapper")]
fn is_typing_a_decimal() -> bool {
    // SAFETY: the caller holds the context's `Io`, so there is a context. The state is null unless a field has the keys.
    let field = unsafe { sys::igGetInputTextState(sys::igGetActiveID()).as_ref() };
    field.is_some_and(|field| field.Flags & sys::ImGuiInputTextFlags_CharsScientific as i32 != 0)
}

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
            // imgui would drop the comma, and read 0,7 as 7.
            if event.state.is_pressed() && event.text.as_deref() == Some(",") && is_typing_a_decimal() {
                io.add_input_character('.');
                return true;
            }
            if let Some(key) = shortcut_key(event) {
                io.add_key_event(key, event.state.is_pressed());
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
