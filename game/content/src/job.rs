//! Work that runs beside the game, so that no frame waits for it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, LazyLock};

/// How far some work has got, and whether it should stop.
#[derive(Default)]
pub struct JobStatus {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl JobStatus {
    pub fn expect(&self, steps: usize) {
        self.total.fetch_add(steps, Relaxed);
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// The steps done, and those expected.
    pub fn steps(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// At most one piece of work on another thread. Replacing or dropping this cancels it.
pub struct Job<T> {
    running: Option<(Receiver<T>, Arc<JobStatus>)>,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { running: None }
    }
}

impl<T: Send + 'static> Job<T> {
    /// Starts at once, on a thread of its own.
    pub fn start(work: impl FnOnce(&JobStatus) -> T + Send + 'static) -> Self {
        let (job, task) = Self::prepare(work);
        std::thread::spawn(task);
        job
    }

    /// For work that runs on many cores. One is left for the game.
    pub fn start_on_spare_cores(work: impl FnOnce(&JobStatus) -> T + Send + 'static) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        Self::start(move |progress| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("a thread can be started");
            pool.install(|| work(progress))
        })
    }

    /// For work that there are seconds to do. All of it shares one thread, which leaves the other cores to the frames.
    pub fn queue(work: impl FnOnce(&JobStatus) -> T + Send + 'static) -> Self {
        static WORKER: LazyLock<rayon::ThreadPool> =
            LazyLock::new(|| rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started"));
        let (job, task) = Self::prepare(work);
        WORKER.spawn_fifo(task);
        job
    }

    fn prepare(work: impl FnOnce(&JobStatus) -> T + Send + 'static) -> (Self, impl FnOnce() + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        let progress = Arc::new(JobStatus::default());
        let job = Self { running: Some((receiver, Arc::clone(&progress))) };
        let task = move || {
            if !progress.is_cancelled() {
                // Nobody listens if it was cancelled on the way.
                let _ = sender.send(work(&progress));
            }
        };
        (job, task)
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// `None` when nothing is running.
    pub fn progress(&self) -> Option<&JobStatus> {
        self.running.as_ref().map(|(_, progress)| &**progress)
    }

    /// The result, once, when it is ready.
    pub fn poll(&mut self) -> Option<T> {
        let (receiver, _) = self.running.as_ref()?;
        let result = receiver.try_recv();
        if !matches!(result, Err(TryRecvError::Empty)) {
            self.running = None;
        }
        result.ok()
    }

    /// Waits for the result.
    pub fn wait(&mut self) -> Option<T> {
        let (receiver, _) = self.running.take()?;
        receiver.recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        if let Some((_, progress)) = &self.running {
            progress.cancel();
        }
    }
}
