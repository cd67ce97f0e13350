//! Work that runs beside the game, so that no frame waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::JoinHandle;

/// How far some work has got, and whether it should stop.
#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn expect(&self, steps: usize) {
        self.total.fetch_add(steps, Relaxed);
    }

    pub(crate) fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// The steps done, and those expected.
    pub fn steps(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// At most one piece of work on its own thread. Starting another, or dropping this, cancels it.
pub(crate) struct Job<T>(Option<(JoinHandle<T>, Arc<Progress>)>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let theirs = Arc::clone(&progress);
        Self(Some((std::thread::spawn(move || work(&theirs)), progress)))
    }

    /// `None` when nothing is running.
    pub(crate) fn progress(&self) -> Option<&Progress> {
        self.0.as_ref().map(|(_, progress)| &**progress)
    }

    /// The result, once, when it is ready.
    pub(crate) fn poll(&mut self) -> Option<T> {
        self.0.take_if(|(thread, _)| thread.is_finished())?.0.join().ok()
    }

    /// Waits for the result.
    pub(crate) fn wait(&mut self) -> Option<T> {
        self.0.take()?.0.join().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.0.iter().for_each(|(_, progress)| progress.cancel());
    }
}
