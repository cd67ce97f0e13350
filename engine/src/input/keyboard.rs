//! The keyboard.

use std::collections::HashSet;

use winit::event::{DeviceEvent, WindowEvent};
use winit::keyboard::{Key, KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

const SHIFTS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

/// The keys, by where they are on the keyboard and not by what is printed on them.
#[derive(Default)]
pub struct Keyboard {
    down: HashSet<KeyCode>,
    pressed: Vec<KeyCode>,
    labels: Vec<(KeyCode, String)>,
}

impl Keyboard {
    /// Takes in a window's event.
    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                if !event.state.is_pressed() {
                    self.down.remove(&key);
                } else if self.down.insert(key) && !is_synthetic {
                    self.pressed.push(key);
                    if let Key::Character(text) = event.key_without_modifiers() {
                        self.labels.push((key, text.to_uppercase()));
                    }
                }
            }
            WindowEvent::ModifiersChanged(modifiers) if cfg!(windows) && !modifiers.state().shift_key() => {
                self.down.retain(|key| !SHIFTS.contains(key));
            }
            // The release will go to some other window.
            WindowEvent::Focused(false) => self.down.clear(),
            _ => {}
        }
    }

    /// Takes in an event of the keyboard itself. With both Shifts down, Windows tells a window nothing when the first
    /// is let go, and this is the only word of it.
    pub fn handle_raw(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::Key(event) = event
            && let PhysicalKey::Code(key) = event.physical_key
            && SHIFTS.contains(&key)
            && !event.state.is_pressed()
        {
            self.down.remove(&key);
        }
    }

    /// Whether a key is down, or was tapped since the last frame.
    pub fn is_down(&self, key: KeyCode) -> bool {
        self.down.contains(&key) || self.was_pressed(key)
    }

    /// The keys that are down, or were tapped since the last frame.
    pub fn down(&self) -> impl Iterator<Item = KeyCode> {
        self.down.iter().chain(&self.pressed).copied()
    }

    /// Whether a key went down since the last frame.
    pub fn was_pressed(&self, key: KeyCode) -> bool {
        self.pressed.contains(&key)
    }

    /// The keys that went down since the last frame.
    pub fn pressed(&self) -> &[KeyCode] {
        &self.pressed
    }

    /// What the user's layout prints on those of them that type a character.
    pub fn pressed_labels(&self) -> &[(KeyCode, String)] {
        &self.labels
    }

    /// Call once each frame has read the keyboard.
    pub fn end_frame(&mut self) {
        self.pressed.clear();
        self.labels.clear();
    }
}

#[test]
fn one_of_two_shifts_is_let_go_though_the_window_is_not_told() {
    use winit::event::{ElementState, RawKeyEvent};
    let mut keyboard = Keyboard { down: SHIFTS.into(), ..Keyboard::default() };
    let release = RawKeyEvent { physical_key: KeyCode::ShiftLeft.into(), state: ElementState::Released };
    keyboard.handle_raw(&DeviceEvent::Key(release));
    assert_eq!(SHIFTS.map(|key| keyboard.is_down(key)), [false, true]);
}
