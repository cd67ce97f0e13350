//! A list of each frame's rows and widgets, so that a script can find them by their labels.

use std::cell::RefCell;

use imgui::{ComboBoxFlags, Condition, TreeNodeFlags, Ui};

use super::Rect;

/// What sort of thing a [`Widget`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WidgetKind {
    /// A row of a menu, which a cursor reaches. They are listed from the top down.
    MenuRow,
    /// A line that a canvas has written.
    Text,
    /// Anything else that can be clicked.
    Other,
}

/// Something that was shown in this frame.
#[derive(Clone, Debug)]
pub struct Widget {
    /// What sort of thing it is.
    pub kind: WidgetKind,
    /// What it says, or what it is for if it says nothing.
    pub label: String,
    /// `None` if it is scrolled out of sight.
    pub rect: Option<Rect>,
}

thread_local! {
    /// imgui has one frame at a time, on one thread.
    static WIDGETS: RefCell<Vec<Widget>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn forget_widgets() {
    WIDGETS.with_borrow_mut(Vec::clear);
}

/// Those of the frame that was begun last, in the order that they were shown in.
pub fn listed_widgets() -> Vec<Widget> {
    WIDGETS.with_borrow(Vec::clone)
}

/// Adds to the list. Of an imgui label such as `Add##point` or `##search`, it keeps `Add` or `search`.
pub fn list_widget(kind: WidgetKind, label: &str, rect: Option<Rect>) {
    let shown = label.trim_start_matches('#').split("##").next().unwrap_or_default();
    let label = if kind == WidgetKind::Text { label } else { shown }.into();
    WIDGETS.with_borrow_mut(|widgets| widgets.push(Widget { kind, label, rect }));
}

/// imgui's widgets, each of which also lists itself.
#[allow(missing_docs, reason = "they are imgui's")]
pub trait Listed {
    /// Lists the item that was shown last, and hands on what that returned.
    fn listed<T>(&self, label: impl AsRef<str>, result: T) -> T;
    fn listed_button(&self, label: impl AsRef<str>) -> bool;
    fn listed_checkbox(&self, label: impl AsRef<str>, value: &mut bool) -> bool;
    fn listed_selectable(&self, label: impl AsRef<str>) -> bool;
    fn listed_header(&self, label: impl AsRef<str>, flags: TreeNodeFlags) -> bool;
    fn open_next_header(&self, when: Condition);
    /// A drop-down list, which is open for as long as the token is kept.
    fn listed_combo(&self, label: &str, preview: impl AsRef<str>) -> Option<imgui::ComboBoxToken<'_>>;
}

impl Listed for Ui {
    fn listed<T>(&self, label: impl AsRef<str>, result: T) -> T {
        let rect = Rect { origin: self.item_rect_min().into(), size: self.item_rect_size().into() };
        list_widget(WidgetKind::Other, label.as_ref(), self.is_item_visible().then_some(rect));
        result
    }

    fn listed_button(&self, label: impl AsRef<str>) -> bool {
        self.listed(&label, self.button(&label))
    }

    fn listed_checkbox(&self, label: impl AsRef<str>, value: &mut bool) -> bool {
        self.listed(&label, self.checkbox(&label, value))
    }

    fn listed_selectable(&self, label: impl AsRef<str>) -> bool {
        self.listed(&label, self.selectable(&label))
    }

    fn listed_header(&self, label: impl AsRef<str>, flags: TreeNodeFlags) -> bool {
        // imgui does not remember being open by default, and would fold the header once the flag was gone.
        if flags.contains(TreeNodeFlags::DEFAULT_OPEN) {
            self.open_next_header(Condition::Once);
        }
        self.listed(&label, self.collapsing_header(&label, flags))
    }

    #[allow(unsafe_code, reason = "a header has no safe way to be opened")]
    fn open_next_header(&self, when: Condition) {
        // SAFETY: `self` shows that a frame has begun.
        unsafe { imgui::sys::igSetNextItemOpen(true, when as i32) }
    }

    fn listed_combo(&self, label: &str, preview: impl AsRef<str>) -> Option<imgui::ComboBoxToken<'_>> {
        let list = self.begin_combo_with_flags(label, preview, ComboBoxFlags::HEIGHT_LARGE);
        // While it is open, the last item is its list.
        if list.is_some() { list } else { self.listed(label, None) }
    }
}
