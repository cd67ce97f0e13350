//! `pitwall replay`.

use std::path::PathBuf;

use anyhow::Result;
use hairpin::replay::Replay;
use hairpin::sim::lap_clock;
use hairpin_engine::clock::TICK_RATE;

/// Describe a replay, or run its race again to check it
#[derive(clap::Args)]
pub struct Args {
    /// The replay
    file: PathBuf,
    /// Run the race again from its data and controls, and print its report or the first tick that differs
    #[arg(long)]
    verify: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let replay = Replay::load(&args.file)?;
    if args.verify {
        let report = replay.verify()?;
        return crate::print(args.json, &report, format_args!("{report}\nAll {} ticks match.", replay.ticks()));
    }
    let track = replay.track_id();
    let drivers = replay.drivers().collect::<Vec<_>>();
    let edits = replay.edits();
    let seconds = replay.ticks() as f64 / f64::from(TICK_RATE);
    crate::print(
        args.json,
        &serde_json::json!({ "track": track, "sim_seconds": seconds, "edits": edits, "drivers": drivers }),
        format_args!(
            "{track}, {} long, live edits: {edits}\nDrivers: {}",
            lap_clock(seconds as f32),
            drivers.join(", ")
        ),
    )
}
