//! What the two programs' command lines share.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Context;

use crate::log_file::LogFile;
use crate::terminal::{LogWriter, tell};
use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS};

/// What a shell reports for a program that Ctrl+C ended.
pub const INTERRUPTED: u8 = 130;

/// What `--difficulty` takes.
pub const DIFFICULTIES: &str = "easy|medium|hard|expert|matched|none";

/// Turns Ctrl+C, SIGTERM and a closed terminal into a request to stop, so that a program can finish its files.
pub struct Interrupt(());

/// How often the program has been asked to stop.
static REQUESTS: AtomicUsize = AtomicUsize::new(0);

impl Interrupt {
    pub fn catch() -> anyhow::Result<Self> {
        static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
        /// A program that has hung can still be ended by asking again and again. Some tools send a signal twice.
        const TIMES_TO_FORCE: usize = 4;
        if IS_CAUGHT.swap(true, Ordering::Relaxed) {
            return Ok(Self(()));
        }
        let on_signal = || {
            if REQUESTS.fetch_add(1, Ordering::Relaxed) + 1 >= TIMES_TO_FORCE {
                std::process::exit(INTERRUPTED.into());
            }
        };
        ctrlc::set_handler(on_signal).context("cannot catch Ctrl+C")?;
        #[cfg(windows)]
        console::wait_when_closed();
        Ok(Self(()))
    }

    pub fn is_raised(&self) -> bool {
        REQUESTS.load(Ordering::Relaxed) > 0
    }
}

/// Windows ends a program as soon as its handler returns from the closing of the console, and ctrlc's returns at once.
#[cfg(windows)]
#[allow(unsafe_code, reason = "one call into Windows")]
mod console {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

    extern "system" fn on_event(event: u32) -> i32 {
        // Ctrl+C and Ctrl+Break go on to ctrlc's handler.
        if event < CTRL_CLOSE_EVENT {
            return 0;
        }
        super::REQUESTS.fetch_add(1, super::Ordering::Relaxed);
        // The program ends by itself once its files are written, or Windows ends it after five seconds.
        loop {
            std::thread::park();
        }
    }

    /// Call after ctrlc has its handler, since the newest is asked first.
    pub fn wait_when_closed() {
        // SAFETY: the handler is a plain function, which lives as long as the program.
        unsafe { SetConsoleCtrlHandler(Some(on_event), 1) };
    }
}

/// Runs a program with logging on standard error, and turns its failure into a message.
///
/// Errors, and any trouble with the graphics, also go to `log`.
pub fn main(log: Option<Arc<LogFile>>, program: impl FnOnce() -> anyhow::Result<ExitCode>) -> ExitCode {
    use tracing_subscriber::filter::{LevelFilter, Targets};
    use tracing_subscriber::prelude::*;
    // A target is matched by its start, so this takes in each of our crates.
    let ours = Targets::new().with_targets(["hairpin", "pitwall"].map(|name| (name, LevelFilter::INFO)));
    let format = tracing_subscriber::fmt::layer().without_time().with_target(false).with_writer(|| LogWriter);
    let worth_keeping =
        Targets::new().with_default(LevelFilter::ERROR).with_target("hairpin_engine::render", LevelFilter::WARN);
    let to_file = |log| tracing_subscriber::fmt::layer().with_target(false).with_writer(log).with_filter(worth_keeping);
    tracing_subscriber::registry().with(format).with(log.map(to_file)).with(ours).init();

    program().unwrap_or_else(|error| {
        // A reader such as `head` has seen all that it wants.
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        tell(&format!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

/// Why a flag's value is refused.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("use a number from {least} to {most}")]
    OutOfRange { least: String, most: String },
    #[error("{0} is not a number")]
    NotANumber(String),
    #[error("write it as WIDTHxHEIGHT, such as 1280x720")]
    NotASize,
    #[error("write it as ADDRESS:PORT, such as 0.0.0.0:47150")]
    NotAnAddress,
    #[error("write the lower end first, as LOW..HIGH")]
    Backward,
}

/// A parser for a number in a range.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, ValueError> + Clone
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display + Clone,
{
    move |text| {
        let value = text.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| ValueError::OutOfRange { least: range.start().to_string(), most: range.end().to_string() })
    }
}

pub fn laps(text: &str) -> Result<u32, ValueError> {
    within(1..=MAX_LAPS)(text)
}

pub fn cars(text: &str) -> Result<usize, ValueError> {
    within(1..=MAX_CARS)(text)
}

pub fn share(text: &str) -> Result<f32, ValueError> {
    within(0.0..=1.0)(text)
}

/// A picture's size, as `1280x720`.
pub fn size(text: &str) -> Result<[u32; 2], ValueError> {
    let (width, height) = text.split_once(['x', 'X']).ok_or(ValueError::NotASize)?;
    Ok([within(64..=8192)(width)?, within(64..=8192)(height)?])
}

/// Where to listen, as `ADDRESS:PORT`, or as a port on every network.
pub fn listening_address(text: &str) -> Result<SocketAddr, ValueError> {
    let on_every_network = text.parse().ok().map(|port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port)));
    let named = || text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    on_every_network.or_else(named).ok_or(ValueError::NotAnAddress)
}
