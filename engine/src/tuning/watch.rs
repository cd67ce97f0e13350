//! Notices that something in a folder may have changed.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use notify::Watcher as _;

/// How often a folder is reported as changed where the system cannot watch it.
const FALLBACK_PERIOD: Duration = Duration::from_millis(500);

/// Watches a folder and all below it. It says only that something happened: editors save in so many ways that
/// reading the files again is the one reliable account of what.
pub struct Watcher {
    system: Option<notify::RecommendedWatcher>,
    changed: Arc<AtomicBool>,
    last_report: Instant,
}

impl Watcher {
    /// Starts watching.
    pub fn new(folder: &Path) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&changed);
        let on_event = move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                flag.store(true, Ordering::Release);
            }
        };
        let started = notify::recommended_watcher(on_event)
            .and_then(|mut watcher| watcher.watch(folder, notify::RecursiveMode::Recursive).map(|()| watcher));
        let system =
            started.inspect_err(|error| tracing::warn!("{} is polled, not watched: {error}", folder.display())).ok();
        Self { system, changed, last_report: Instant::now() }
    }

    /// Whether anything may have changed since this last returned true.
    pub fn has_changed(&mut self) -> bool {
        if self.system.is_none() && self.last_report.elapsed() > FALLBACK_PERIOD {
            self.last_report = Instant::now();
            return true;
        }
        self.changed.swap(false, Ordering::Acquire)
    }

    /// Another name for [`has_changed`](Self::has_changed).
    pub fn stirred(&mut self) -> bool {
        self.has_changed()
    }
}
