//! Runs imgui over a frame.
#![allow(unsafe_code, reason = "imgui's navigation state has no safe wrapper")]

use std::path::PathBuf;
use std::time::Duration;

use imgui::{BackendFlags, ConfigFlags, Key, Ui};
use imgui_winit_support::{HiDpiMode, WinitPlatform};
use winit::event::{Event, WindowEvent};
use winit::window::Window;

use super::CanvasPicture;
use super::fonts::Fonts;
use super::{platform, style};
use crate::input::{Pad, PadButton};
use crate::render::{Frame, Gpu, begin_pass};
use crate::tuning::{read_limited, write_atomically};
use crate::typeface::Typeface;
use image::RgbaImage;
use std::sync::Arc;
use wgpu::TextureFormat;

const TEXT_SIZE: f32 = 17.0;

/// imgui, drawn over a frame. A process can have only one at a time.
pub struct Overlay {
    context: imgui::Context,
    platform: WinitPlatform,
    renderer: imgui_wgpu::Renderer,
    /// The pixel density and the user's scale that the fonts were made for.
    scales: (f32, f32),
    fonts: Fonts,
    layout_file: Option<PathBuf>,
    /// The one picture that a canvas can draw.
    picture: Option<(Arc<RgbaImage>, CanvasPicture)>,
}

impl Overlay {
    /// `layout_file` is where the panels' places are remembered.
    pub fn new(gpu: &Gpu, window: Option<&Window>, layout_file: Option<PathBuf>) -> Self {
        let mut context = imgui::Context::create();
        // On Windows, imgui's own file functions fail on a path with an accent.
        context.set_ini_filename(None);
        if let Some(layout) = layout_file.as_deref().and_then(|path| read_limited(path).ok()) {
            context.load_ini_settings(&String::from_utf8_lossy(&layout));
        }
        context.set_clipboard_backend(platform::Clipboard::default());
        let mut platform = WinitPlatform::new(&mut context);
        if let Some(window) = window {
            platform.attach_window(context.io_mut(), window, HiDpiMode::Default);
        }
        let io = context.io_mut();
        io.config_flags |= ConfigFlags::DOCKING_ENABLE | ConfigFlags::NAV_ENABLE_GAMEPAD;
        // The renderer honours vertex offsets without saying so, and a long plot needs them.
        io.backend_flags |= BackendFlags::RENDERER_HAS_VTX_OFFSET | BackendFlags::HAS_GAMEPAD;
        io.config_windows_move_from_title_bar_only = true;
        let config =
            imgui_wgpu::RendererConfig { texture_format: gpu.format, ..imgui_wgpu::RendererConfig::new_srgb() };
        let renderer = imgui_wgpu::Renderer::new(&mut context, &gpu.device, &gpu.queue, config);
        Self { context, platform, renderer, scales: (0.0, 0.0), fonts: Fonts::default(), layout_file, picture: None }
    }

    /// Changes the face that a canvas writes in, from the next frame on.
    pub fn set_typeface(&mut self, typeface: &Typeface) {
        if self.fonts.typeface != *typeface {
            self.fonts.typeface = typeface.clone();
            self.scales = (0.0, 0.0);
        }
    }

    /// Makes a picture ready for a canvas, in place of the last one.
    pub fn hold_picture(&mut self, gpu: &Gpu, image: &Arc<RgbaImage>) -> CanvasPicture {
        if let Some((_, old)) = self.picture.take_if(|(held, _)| !Arc::ptr_eq(held, image)) {
            self.renderer.textures.remove(old.id);
        }
        let upload = || {
            let (width, height) = image.dimensions();
            let format = if gpu.format.is_srgb() { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
            let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
            let config = imgui_wgpu::TextureConfig { size, format: Some(format), ..Default::default() };
            let texture = imgui_wgpu::Texture::new(&gpu.device, &self.renderer, config);
            texture.write(&gpu.queue, image, width, height);
            let picture =
                CanvasPicture { id: self.renderer.textures.insert(texture), aspect: width as f32 / height as f32 };
            (Arc::clone(image), picture)
        };
        self.picture.get_or_insert_with(upload).1
    }

    /// Takes in a window's event.
    pub fn handle(&mut self, window: &Window, event: &WindowEvent) {
        if platform::handle(self.context.io_mut(), event, window.scale_factor()) {
            return;
        }
        self.platform.handle_event::<()>(
            self.context.io_mut(),
            window,
            &Event::WindowEvent { window_id: window.id(), event: event.clone() },
        );
    }

    /// Lets a pad work the panels. `None` lets go of everything.
    pub fn feed_pad(&mut self, pad: Option<&Pad>) {
        use PadButton as B;
        let (io, at_rest) = (self.context.io_mut(), Pad::default());
        let pad = pad.unwrap_or(&at_rest);
        for (key, button) in [
            (Key::GamepadFaceDown, B::A),
            (Key::GamepadFaceRight, B::B),
            (Key::GamepadDpadUp, B::Up),
            (Key::GamepadDpadDown, B::Down),
            (Key::GamepadDpadLeft, B::Left),
            (Key::GamepadDpadRight, B::Right),
            (Key::GamepadL1, B::Lt),
            (Key::GamepadR1, B::Rt),
        ] {
            // A tap can begin and end within one slow frame.
            io.add_key_event(key, pad.is_down(button) || pad.was_pressed(button));
        }
        for (key, tilt) in [(Key::GamepadLStickUp, pad.right_stick.y), (Key::GamepadLStickDown, -pad.right_stick.y)] {
            io.add_key_analog_event(key, tilt > 0.3, if tilt > 0.3 { tilt } else { 0.0 });
        }
    }

    /// Whether keys are going into a text field.
    pub fn is_typing(&self) -> bool {
        self.context.io().want_text_input
    }

    /// Starts a frame, with panels `scale` times their usual size. End it with [`draw`](Self::draw).
    pub fn begin(&mut self, gpu: &Gpu, frame: &Frame, elapsed: Duration, scale: f32) -> &mut Ui {
        let density = self.platform.hidpi_factor() as f32;
        if self.scales != (density, scale) || self.fonts.is_outdated() {
            self.scales = (density, scale);
            self.load_fonts(gpu, density, scale);
        }
        if std::mem::take(&mut self.context.io_mut().want_save_ini_settings) {
            self.save_layout();
        }
        let io = self.context.io_mut();
        io.update_delta_time(elapsed);
        // From the frame, not the window, which may have been resized since. The scissor must stay inside the frame.
        io.display_size = frame.size.map(|side| (side as f32 - 0.01) / density);
        io.display_framebuffer_scale = [density; 2];
        super::widgets::forget_widgets();
        self.context.new_frame()
    }

    fn load_fonts(&mut self, gpu: &Gpu, density: f32, scale: f32) {
        self.fonts.fill(self.context.fonts(), (TEXT_SIZE * density * scale).round());
        self.context.io_mut().font_global_scale = 1.0 / density;
        style::apply(self.context.style_mut(), scale);
        self.renderer.reload_font_texture(&mut self.context, &gpu.device, &gpu.queue);
        // It holds a copy of each font's file for each size, and a system's can be 20 MB.
        self.context.fonts().clear_input_data();
    }

    fn save_layout(&mut self) {
        let Some(path) = &self.layout_file else { return };
        let mut layout = String::new();
        self.context.save_ini_settings(&mut layout);
        if let Err(error) = write_atomically(path, layout.as_bytes()) {
            tracing::warn!("{}: was not saved: {error}", path.display());
        }
    }

    /// Draws the frame's panels and canvas over what is there.
    pub fn draw(&mut self, gpu: &Gpu, frame: &Frame) {
        let data = self.context.render();
        if data.total_idx_count == 0 {
            return;
        }
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let drawn = self.renderer.render(
            data,
            &gpu.queue,
            &gpu.device,
            &mut begin_pass(&mut encoder, Some((&frame.view, None, true)), None),
        );
        drawn.unwrap_or_else(|error| tracing::warn!("the panels were not drawn: {error}"));
        gpu.queue.submit([encoder.finish()]);
    }

    /// Gives the window the pointer that imgui asked for in the last frame.
    pub fn update_pointer(&self, window: &Window) {
        use imgui::MouseCursor as Wanted;
        use winit::window::CursorIcon as Icon;
        window.set_cursor(match self.context.mouse_cursor() {
            Some(Wanted::TextInput) => Icon::Text,
            Some(Wanted::ResizeEW) => Icon::EwResize,
            Some(Wanted::ResizeNS) => Icon::NsResize,
            Some(Wanted::Hand) => Icon::Pointer,
            _ => Icon::Default,
        });
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        // Before the first frame it has no layout of its own.
        if self.scales != (0.0, 0.0) {
            self.save_layout();
        }
    }
}

/// Whether no widget is being worked and no menu or dialog is open, so that a pad's B button has nothing to leave.
pub fn is_gamepad_focus_at_top(ui: &Ui) -> bool {
    let anywhere = imgui::sys::ImGuiPopupFlags_AnyPopup as i32;
    // SAFETY: `ui` shows that a frame has begun, and with this flag the name is not read.
    !ui.is_any_item_active() && !unsafe { imgui::sys::igIsPopupOpen_Str(c"".as_ptr(), anywhere) }
}
