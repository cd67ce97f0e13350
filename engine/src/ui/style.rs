//! How panels look.

use imgui::{Style, StyleColor as C};

/// For what is chosen or active.
pub const ACCENT: [f32; 4] = [1.0, 0.42, 0.24, 1.0];
/// For what differs from the saved file.
pub const UNSAVED: [f32; 4] = [1.0, 0.8, 0.25, 1.0];
/// For errors, and changes for the worse.
pub const DANGER: [f32; 4] = [1.0, 0.42, 0.45, 1.0];
/// For changes for the better.
pub const GOOD: [f32; 4] = [0.38, 0.88, 0.62, 1.0];
/// For what matters less.
pub const MUTED: [f32; 4] = [0.6, 0.64, 0.73, 1.0];

pub(super) fn apply(style: &mut Style, scale: f32) {
    let pair = |x: f32, y: f32| [(x * scale).round(), (y * scale).round()];
    style.window_padding = pair(8.0, 7.0);
    style.frame_padding = pair(6.0, 2.0);
    style.item_spacing = pair(6.0, 4.0);
    style.frame_rounding = 3.0;
    style.grab_rounding = 3.0;
    style.tab_rounding = 3.0;
    style.popup_rounding = 4.0;
    style.window_rounding = 5.0;
    style.scrollbar_size = 11.0 * scale;
    style.grab_min_size = 7.0 * scale;
    style.indent_spacing = 12.0 * scale;
    style.window_menu_button_position = imgui::Direction::None;
    let slate = |light: f32| [light * 0.86, light * 0.95, light * 1.3, 1.0];
    let accent = |alpha: f32| [ACCENT[0], ACCENT[1], ACCENT[2], alpha];
    for (colour, parts) in [
        ([0.93, 0.94, 0.97, 1.0], &[C::Text][..]),
        (MUTED, &[C::TextDisabled]),
        (slate(0.075), &[C::MenuBarBg, C::TitleBg, C::TitleBgActive, C::Tab, C::TabUnfocused, C::ScrollbarBg]),
        (slate(0.11), &[C::WindowBg]),
        (slate(0.135), &[C::PopupBg]),
        (slate(0.18), &[C::FrameBg, C::TableHeaderBg, C::Border, C::Separator, C::TableBorderLight]),
        (slate(0.24), &[C::Header, C::Button, C::FrameBgHovered, C::TabUnfocusedActive]),
        (slate(0.33), &[C::HeaderHovered, C::ButtonHovered, C::FrameBgActive, C::TabHovered, C::ScrollbarGrab]),
        (accent(0.62), &[C::TabActive, C::ButtonActive, C::HeaderActive, C::DockingPreview, C::TextSelectedBg]),
        // A slider's figure is written over its handle.
        (accent(0.25), &[C::SliderGrab, C::SliderGrabActive]),
        (ACCENT, &[C::CheckMark, C::PlotHistogram, C::SeparatorActive]),
        ([1.0, 1.0, 1.0, 1.0], &[C::NavHighlight]),
        ([0.0, 0.0, 0.0, 0.5], &[C::ModalWindowDimBg]),
    ] {
        parts.iter().for_each(|part| style[*part] = colour);
    }
}
