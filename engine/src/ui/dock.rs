//! Docks panels around a clear middle.
#![allow(unsafe_code, reason = "imgui's dock builder has no safe wrapper")]

use std::ffi::CString;
use std::ptr::{null, null_mut};

use glam::Vec2;
use imgui::{Ui, sys};

use super::{Rect, WidgetKind, list_widget};

/// The edge of the remaining space that a group of panels takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum DockSide {
    Left,
    Right,
    Bottom,
}

/// Asks for a height for the dock that the current window is in. One that floats is left alone.
pub fn set_dock_height(_ui: &Ui, height: f32) {
    // SAFETY: `_ui` shows that a frame has begun, and the node is checked for null.
    unsafe {
        let id = sys::igGetWindowDockID();
        if let Some(node) = sys::igDockBuilderGetNode(id).as_ref() {
            sys::igDockBuilderSetNodeSize(id, [node.Size.x, height].into());
        }
    }
}

/// Makes the window a dock space, and returns the part that no docked panel covers, and whether it was just laid out.
///
/// `layout` gives each group's side, share and panel titles. It applies on `reset`, or when the remembered one lacks a panel.
pub fn dock_space(_ui: &Ui, layout: &[(DockSide, f32, &[&str])], reset: bool) -> (Rect, bool) {
    // SAFETY: `_ui` shows that a frame has begun. Nodes are used only in this frame, and checked for null.
    unsafe {
        let viewport = sys::igGetMainViewport();
        let flags = sys::ImGuiDockNodeFlags_PassthruCentralNode | sys::ImGuiDockNodeFlags_NoDockingInCentralNode;
        let root = sys::igDockSpaceOverViewport(viewport, flags as i32, null());
        let is_known = |title: CString| {
            !sys::igFindWindowByName(title.as_ptr()).is_null()
                || !sys::igFindWindowSettings(sys::igImHashStr(title.as_ptr(), 0, 0)).is_null()
        };
        let mut titles = layout.iter().flat_map(|(_, _, titles)| *titles).filter_map(|title| CString::new(*title).ok());
        let is_new = reset
            || !titles.all(is_known)
            || sys::igDockBuilderGetNode(root).as_ref().is_some_and(|node| node.ChildNodes[0].is_null());
        if is_new {
            sys::igDockBuilderRemoveNodeChildNodes(root);
            sys::igDockBuilderSetNodeSize(root, (*viewport).WorkSize);
            let mut middle = root;
            for (side, share, titles) in layout {
                let direction = [sys::ImGuiDir_Left, sys::ImGuiDir_Right, sys::ImGuiDir_Down][*side as usize];
                let group = sys::igDockBuilderSplitNode(middle, direction, *share, null_mut(), &mut middle);
                for title in titles.iter().filter_map(|title| CString::new(*title).ok()) {
                    sys::igDockBuilderDockWindow(title.as_ptr(), group);
                }
            }
            sys::igDockBuilderFinish(root);
        }
        for title in layout.iter().flat_map(|(_, _, titles)| *titles) {
            let name = CString::new(*title).unwrap_or_default();
            if let Some(window) = sys::igFindWindowByName(name.as_ptr()).as_ref() {
                let [low, high] =
                    [window.DockTabItemRect.Min, window.DockTabItemRect.Max].map(|at| Vec2::new(at.x, at.y));
                list_widget(WidgetKind::Other, title, Some(Rect { origin: low, size: high - low }));
            }
        }
        let middle = sys::igDockBuilderGetCentralNode(root).as_ref();
        let (origin, size) = middle.map_or(((*viewport).WorkPos, (*viewport).WorkSize), |node| (node.Pos, node.Size));
        (Rect { origin: Vec2::new(origin.x, origin.y), size: Vec2::new(size.x, size.y).max(Vec2::ONE) }, is_new)
    }
}
