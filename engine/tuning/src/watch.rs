//! Notices that something in a folder may have changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use file_id::{FileId, get_file_id};
use notify::event::{CreateKind, ModifyKind};
use notify::{EventKind, Watcher as _};

/// How often the watch is checked. Where the system cannot watch the folder, it is reported as changed this often.
const CHECK_PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Flags {
    changed: AtomicBool,
    /// A folder has come or gone, so the system may no longer watch all of the tree.
    is_stale: AtomicBool,
}

/// Watches a folder and all below it. It says only that something happened: editors save in so many ways that
/// reading the files again is the one reliable account of what.
///
/// It goes by the path, so the folder may be deleted, moved away or replaced.
pub struct Watcher {
    folder: PathBuf,
    /// The system's watch, and the folder that it is on.
    system: Option<(notify::RecommendedWatcher, FileId)>,
    flags: Arc<Flags>,
    last_check: Instant,
}

impl Watcher {
    /// Starts watching.
    pub fn new(folder: &Path) -> Self {
        let mut watcher =
            Self { folder: folder.into(), system: None, flags: Arc::default(), last_check: Instant::now() };
        if let Err(error) = watcher.start() {
            tracing::warn!("{} is polled, not watched: {error}", folder.display());
        }
        watcher
    }

    fn start(&mut self) -> notify::Result<()> {
        self.system = None;
        let id = get_file_id(&self.folder)?;
        let flags = Arc::clone(&self.flags);
        let mut system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                return;
            }
            if event.as_ref().map_or(true, changes_the_tree) {
                flags.is_stale.store(true, Ordering::Release);
            }
            flags.changed.store(true, Ordering::Release);
        })?;
        system.watch(&self.folder, notify::RecursiveMode::Recursive)?;
        self.system = Some((system, id));
        Ok(())
    }

    /// Whether anything may have changed since this last returned true.
    pub fn has_changed(&mut self) -> bool {
        if self.last_check.elapsed() > CHECK_PERIOD {
            self.last_check = Instant::now();
            let is_stale = self.flags.is_stale.swap(false, Ordering::Acquire);
            let is_on_it =
                self.system.as_ref().is_some_and(|(_, id)| get_file_id(&self.folder).is_ok_and(|now| now == *id));
            if is_stale || !is_on_it {
                // If this fails, it is tried again at the next check.
                let _ = self.start();
                return true;
            }
        }
        self.flags.changed.swap(false, Ordering::Acquire)
    }
}

/// A deleted folder's id is often given to the next new one, so the id alone does not show that it was replaced.
fn changes_the_tree(event: &notify::Event) -> bool {
    match event.kind {
        EventKind::Create(CreateKind::Folder) | EventKind::Remove(_) => true,
        EventKind::Modify(ModifyKind::Name(_)) => event.paths.iter().any(|path| path.is_dir()),
        _ => event.need_rescan(),
    }
}
