//! Tells when somebody has come back to a screen saver.

use glam::DVec2;
use winit::event::WindowEvent;

/// A desk that is bumped moves the mouse less than this.
const STIR_PIXELS: f64 = 12.0;

#[derive(Default)]
pub struct Waker {
    /// Where the pointer was first seen.
    pointer: Option<DVec2>,
}

impl Waker {
    pub fn is_woken_by(&mut self, event: &WindowEvent) -> bool {
        match event {
            // The key that started the program may still be down, or be let go.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                event.state.is_pressed() && !is_synthetic && !event.repeat
            }
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            WindowEvent::MouseWheel { .. } | WindowEvent::Touch(_) => true,
            WindowEvent::CursorMoved { position, .. } => {
                let now = DVec2::new(position.x, position.y);
                self.pointer.get_or_insert(now).distance(now) > STIR_PIXELS
            }
            // Going full screen moves the window under the pointer.
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
                self.pointer = None;
                false
            }
            _ => false,
        }
    }
}
