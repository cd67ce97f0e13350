//! Living with the desktop: its own full screen, and its screen saver.

use hairpin_view::brand::Picture;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::window::{Icon, Window};

/// Keeps the full screen option and the window in step, whichever of the two changes.
#[derive(Default)]
pub struct FullScreen {
    option: bool,
    window: bool,
}

#[derive(Debug, PartialEq)]
pub enum FullScreenChange {
    SetWindow(bool),
    SetOption(bool),
}

impl FullScreen {
    pub fn compare(&mut self, option: bool, window: bool) -> Option<FullScreenChange> {
        let window_changed = window != self.window;
        self.window = window;
        if option != self.option {
            self.option = option;
            Some(FullScreenChange::SetWindow(option))
        } else if window_changed && window != option {
            self.option = window;
            Some(FullScreenChange::SetOption(window))
        } else {
            None
        }
    }
}

/// How often the screen saver is held off. The shortest wait that a desktop offers is a minute.
const WAKE_PERIOD: Duration = Duration::from_secs(30);

/// A desktop does not count a pad as activity, so this holds its screen saver off while one is in use.
#[derive(Default)]
pub struct KeepAwake {
    pad_events: u64,
    next_check: Option<Instant>,
    #[cfg(any(windows, target_os = "macos"))]
    guard: Option<keepawake::KeepAwake>,
}

impl KeepAwake {
    /// `pad_events` is how many the pads have sent in all.
    pub fn update(&mut self, pad_events: u64) {
        if self.next_check.is_some_and(|time| Instant::now() < time) {
            return;
        }
        let is_in_use = pad_events != self.pad_events;
        self.pad_events = pad_events;
        self.next_check = is_in_use.then(|| Instant::now() + WAKE_PERIOD);
        self.hold_off(is_in_use);
    }

    #[cfg(any(windows, target_os = "macos"))]
    fn hold_off(&mut self, is_in_use: bool) {
        self.guard = None;
        if is_in_use {
            self.guard = keepawake::Builder::default().display(true).reason("A pad is in use").create().ok();
        }
    }

    /// `xdg-screensaver` knows each desktop's way. The crate's way here would double the game's dependencies.
    #[cfg(not(any(windows, target_os = "macos")))]
    fn hold_off(&mut self, is_in_use: bool) {
        if is_in_use {
            std::thread::spawn(|| std::process::Command::new("xdg-screensaver").arg("reset").output());
        }
    }
}

#[test]
fn the_desktops_own_full_screen_is_kept_and_the_option_still_works() {
    use FullScreenChange::{SetOption, SetWindow};
    let mut state = FullScreen::default();
    // The desktop's button, then F11, to which the window answers two frames late.
    let frames = [(false, false), (false, true), (true, true), (false, true), (false, true), (false, false)];
    let changes = frames.map(|(option, window)| state.compare(option, window));
    assert_eq!(changes, [None, Some(SetOption(true)), None, Some(SetWindow(false)), None, None]);
}

/// The window's title and icon, which follow the game's.
#[derive(Default)]
pub struct TitleBar {
    title: String,
    icon: Option<Picture>,
}

impl TitleBar {
    pub fn update(&mut self, window: &Window, title: &str, icon: Option<&Picture>) {
        if self.title != title {
            title.clone_into(&mut self.title);
            window.set_title(&window_title(title));
        }
        if self.icon.as_ref().map(Arc::as_ptr) != icon.map(Arc::as_ptr) {
            self.icon = icon.cloned();
            window.set_window_icon(
                icon.and_then(|icon| Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).ok()),
            );
        }
    }
}

/// X11 takes no zero in a title.
pub fn window_title(title: &str) -> String {
    title.replace(char::is_control, " ")
}
