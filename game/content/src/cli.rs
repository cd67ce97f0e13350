//! What the two programs' command lines share.

use std::io::{ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Context;

use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS};

/// What a shell reports for a program that Ctrl+C ended.
pub const INTERRUPTED: u8 = 130;

/// What `--difficulty` takes.
pub const DIFFICULTIES: &str = "easy|medium|hard|expert|matched|none";

/// Turns Ctrl+C, SIGTERM and a closed terminal into a request to stop, so that a program can finish its files.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// Only once in a process.
    pub fn catch() -> anyhow::Result<Self> {
        /// A program that has hung can still be ended by asking again and again. Some tools send a signal twice.
        const TIMES_TO_FORCE: usize = 4;
        let count = Arc::new(AtomicUsize::new(0));
        let theirs = Arc::clone(&count);
        let on_signal = move || {
            if theirs.fetch_add(1, Ordering::Relaxed) + 1 >= TIMES_TO_FORCE {
                std::process::exit(INTERRUPTED.into());
            }
        };
        ctrlc::set_handler(on_signal).context("cannot catch Ctrl+C")?;
        Ok(Self(count))
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed) > 0
    }
}

/// Runs a program with logging on standard error, and turns its failure into a message.
pub fn main(program: impl FnOnce() -> anyhow::Result<ExitCode>) -> ExitCode {
    use tracing_subscriber::filter::{LevelFilter, Targets};
    use tracing_subscriber::prelude::*;
    // A target is matched by its start, so this takes in each of our crates.
    let ours = Targets::new().with_targets(["hairpin", "pitwall"].map(|name| (name, LevelFilter::INFO)));
    let format = tracing_subscriber::fmt::layer().without_time().with_target(false).with_writer(std::io::stderr);
    tracing_subscriber::registry().with(format).with(ours).init();

    program().unwrap_or_else(|error| {
        // A reader such as `head` has seen all that it wants.
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(std::io::stderr(), "error: {error:#}");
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
