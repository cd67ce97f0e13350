//! Work that runs beside the game, so that no frame waits for it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, LazyLock};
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

/// Work that there are seconds to do. All of it queues for one thread, which leaves the other cores to the frames.
pub(crate) struct Errand<T>(Option<Receiver<T>>);

impl<T> Default for Errand<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Errand<T> {
    pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        static RUNNER: LazyLock<rayon::ThreadPool> =
            LazyLock::new(|| rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started"));
        let (sender, receiver) = mpsc::channel();
        RUNNER.spawn_fifo(move || _ = sender.send(work()));
        Self(Some(receiver))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once, when it is ready.
    pub(crate) fn poll(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }

    /// Waits for the result.
    pub(crate) fn wait(&mut self) -> Option<T> {
        self.0.take()?.recv().ok()
    }
}
