//! The imgui back end, a canvas for drawing a HUD, and widgets made from tunables' declarations.

mod canvas;
mod dock;
mod fonts;
mod graph;
mod inspector;
mod overlay;
mod platform;
mod style;
mod widgets;

pub use canvas::{Canvas, CanvasPicture, ColourSwap, Rect};
pub use dock::{DockSide, dock_space, set_dock_height};
pub use fonts::{plain_label, want_glyphs};
pub use graph::Graph;
pub use inspector::{Inspector, choose};
pub use overlay::{Overlay, is_gamepad_focus_at_top};
pub use style::{ACCENT, DANGER, GOOD, MUTED, UNSAVED};
pub use widgets::{Listed, Widget, WidgetKind, list_widget, listed_widgets};
