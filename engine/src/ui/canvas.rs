//! Free drawing over the picture and under the panels, for a HUD and menus.
#![allow(unsafe_code, reason = "imgui draws text at any size only through its C interface")]

use glam::Vec2;
use imgui::{ImColor32, Ui, sys};

use super::fonts::{DISPLAY_SIZES, LARGE_GLYPHS, want_glyphs};
use super::{WidgetKind, list_widget};

/// A part of the window, in imgui's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub origin: Vec2,
    /// The width and height.
    pub size: Vec2,
}

impl Rect {
    /// The whole window.
    pub fn window(ui: &Ui) -> Self {
        Self { origin: Vec2::ZERO, size: ui.io().display_size.into() }
    }

    /// Whether a point is inside.
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.origin).all() && point.cmplt(self.origin + self.size).all()
    }
}

/// Draws in one part of the window, in units that scale with it. Colours are sRGB with alpha.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    ui: &'a Ui,
    area: Rect,
    scale: f32,
    least_text: f32,
    swaps: &'a [ColourSwap],
}

/// A colour, and the one that is drawn in its place. Neither has alpha.
pub type ColourSwap = [[f32; 3]; 2];

/// A picture that the [`Overlay`](super::Overlay) holds.
#[derive(Clone, Copy)]
pub struct CanvasPicture {
    pub(super) id: imgui::TextureId,
    /// Its width over its height.
    pub aspect: f32,
}

impl<'a> Canvas<'a> {
    /// A canvas over `area`, whose units make it at least `least` wide and high.
    pub fn new(ui: &'a Ui, area: Rect, least: Vec2) -> Self {
        Self { ui, area, scale: (area.size / least).min_element().max(1e-3), least_text: 0.0, swaps: &[] }
    }

    /// The same canvas, on which no line of text is lower than this, in imgui's units.
    pub fn with_least_text(self, height: f32) -> Self {
        Self { least_text: height / self.scale, ..self }
    }

    /// The height that text is drawn at when this one is asked for.
    pub fn legible(&self, height: f32) -> f32 {
        height.max(self.least_text)
    }

    /// The same canvas, with another palette.
    pub fn recoloured(self, swaps: &'a [ColourSwap]) -> Self {
        Self { swaps, ..self }
    }

    fn pack(&self, [r, g, b, alpha]: [f32; 4]) -> u32 {
        let [r, g, b] = self.swaps.iter().find(|[old, _]| *old == [r, g, b]).map_or([r, g, b], |[_, new]| *new);
        ImColor32::from([r, g, b, alpha]).to_bits()
    }

    /// Its width and height, in its own units.
    pub fn size(&self) -> Vec2 {
        self.area.size / self.scale
    }

    /// Where the mouse is, in its units.
    pub fn mouse(&self) -> Vec2 {
        (Vec2::from(self.ui.io().mouse_pos) - self.area.origin) / self.scale
    }

    /// The frame that it draws in.
    pub fn ui(&self) -> &'a Ui {
        self.ui
    }

    /// A box whose left edge has its middle at `at`, as a part of the window.
    pub fn in_window(&self, at: Vec2, size: Vec2) -> Rect {
        Rect { origin: self.area.origin + (at - Vec2::Y * size.y / 2.0) * self.scale, size: size * self.scale }
    }

    fn place(&self, point: Vec2) -> sys::ImVec2 {
        (self.area.origin + point * self.scale).to_array().into()
    }

    fn with_list(&self, draw: impl FnOnce(*mut sys::ImDrawList)) {
        // SAFETY: `self.ui` shows that a frame has begun, and the clip rectangle is popped again.
        unsafe {
            let list = sys::igGetBackgroundDrawList_Nil();
            sys::ImDrawList_PushClipRect(list, self.place(Vec2::ZERO), self.place(self.size()), true);
            draw(list);
            sys::ImDrawList_PopClipRect(list);
        }
    }

    /// The font for text `height` units high, and that height in imgui's units.
    fn font(&self, height: f32, text: &str) -> (*mut sys::ImFont, f32) {
        let pixels = height * self.scale * self.ui.io().display_framebuffer_scale[0];
        let can_be_large = text.chars().all(|letter| u32::from(letter) <= LARGE_GLYPHS[1]);
        let sizes = &DISPLAY_SIZES[..DISPLAY_SIZES.len() - usize::from(!can_be_large)];
        let index = sizes.iter().position(|size| *size >= pixels * 0.95).unwrap_or(sizes.len() - 1);
        // SAFETY: the overlay loads the text face and then one font for each size, and they live through the frame.
        (unsafe { *(*(*sys::igGetIO()).Fonts).Fonts.Data.add(1 + index) }, height * self.scale)
    }

    /// How wide some text is.
    pub fn text_width(&self, height: f32, text: &str) -> f32 {
        want_glyphs(text);
        let (font, size) = self.font(self.legible(height), text);
        let bytes = text.as_bytes().as_ptr_range();
        let mut extent = sys::ImVec2::zero();
        // SAFETY: the font is live, and the two pointers bound the text.
        unsafe {
            sys::ImFont_CalcTextSizeA(
                &mut extent,
                font,
                size,
                f32::MAX,
                0.0,
                bytes.start.cast(),
                bytes.end.cast(),
                std::ptr::null_mut(),
            )
        }
        extent.x / self.scale
    }

    /// One line of text, centred on `at` in height. `align` is 0 to start at it, 0.5 to centre and 1 to end at it.
    pub fn text(&self, at: Vec2, height: f32, align: f32, colour: [f32; 4], text: &str) {
        let height = self.legible(height);
        let ((font, size), bytes) = (self.font(height, text), text.as_bytes().as_ptr_range());
        let extent = Vec2::new(self.text_width(height, text), height);
        let start = at - Vec2::X * extent.x * align;
        let corner = self.place(start - Vec2::Y * height / 2.0);
        if colour[3] > 0.0 && !text.is_empty() {
            list_widget(WidgetKind::Text, text, Some(self.in_window(start, extent)));
        }
        // SAFETY: as in `text_width`.
        self.with_list(|list| unsafe {
            sys::ImDrawList_AddText_FontPtr(
                list,
                font,
                size,
                corner,
                self.pack(colour),
                bytes.start.cast(),
                bytes.end.cast(),
                0.0,
                std::ptr::null(),
            );
        });
    }

    /// A picture whose left edge has its middle at `at`.
    pub fn picture(&self, picture: CanvasPicture, at: Vec2, height: f32) {
        let corner = at - Vec2::Y * height / 2.0;
        let [low, high] = [corner, corner + Vec2::new(picture.aspect, 1.0) * height].map(|point| self.place(point));
        // SAFETY: the list is live, and the id is only a key of the renderer's.
        self.with_list(|list| unsafe {
            sys::ImDrawList_AddImage(list, picture.id.id() as _, low, high, [0.0; 2].into(), [1.0; 2].into(), u32::MAX)
        });
    }

    /// A filled convex polygon, with its corners clockwise.
    pub fn polygon(&self, corners: &[Vec2], colour: [f32; 4]) {
        let corners: Vec<_> = corners.iter().map(|corner| self.place(*corner)).collect();
        // SAFETY: the pointer and count are a live slice's.
        self.with_list(|list| unsafe {
            sys::ImDrawList_AddConvexPolyFilled(list, corners.as_ptr(), corners.len() as i32, self.pack(colour))
        });
    }

    /// A line through some points.
    pub fn line(&self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: [f32; 4]) {
        let points: Vec<_> = points.into_iter().map(|point| self.place(point)).collect();
        // SAFETY: as in `polygon`.
        self.with_list(|list| unsafe {
            sys::ImDrawList_AddPolyline(
                list,
                points.as_ptr(),
                points.len() as i32,
                self.pack(colour),
                0,
                width * self.scale,
            )
        });
    }

    /// A filled circle.
    pub fn disc(&self, centre: Vec2, radius: f32, colour: [f32; 4]) {
        // SAFETY: the list is live.
        self.with_list(|list| unsafe {
            sys::ImDrawList_AddCircleFilled(list, self.place(centre), radius * self.scale, self.pack(colour), 0)
        });
    }

    /// A rectangle that fades from one colour on its left to another on its right.
    pub fn fade(&self, origin: Vec2, size: Vec2, [left, right]: [[f32; 4]; 2]) {
        let (left, right) = (self.pack(left), self.pack(right));
        // SAFETY: the list is live.
        self.with_list(|list| unsafe {
            sys::ImDrawList_AddRectFilledMultiColor(
                list,
                self.place(origin),
                self.place(origin + size),
                left,
                right,
                right,
                left,
            )
        });
    }
}
