//! `pitwall replay`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hairpin_engine::clock::TICK_RATE;
use hairpin_race::replay::{Playback, Replay};
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::telemetry::TraceWriter;

use crate::simulate::write_samples;

/// The columns of a trace that poses do not hold, and those that the first version's lack as well.
const NOT_POSED: [&str; 5] = ["handbrake", "load_fl_n", "load_fr_n", "load_rl_n", "load_rr_n"];
const MOVES: [&str; 4] = ["kick_charge", "kick_s", "drift", "slipstream"];

/// Describe a replay, or run its race again to check it
#[derive(clap::Args)]
pub struct Args {
    /// The replay
    file: PathBuf,
    /// Run the race again from its data and controls, and print its report or the first tick that differs
    #[arg(long)]
    verify: bool,
    /// Write every car's telemetry, 60 rows a second
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// From the race run again if it comes out the same, and otherwise from the poses.
fn trace(file: &Path, to: &Path) -> Result<()> {
    let replay = Replay::load(file)?;
    let cannot_write = || format!("cannot write {}", to.display());
    let create = || File::create(to).and_then(TraceWriter::new).with_context(cannot_write);
    let (mut writer, mut written) = (create()?, Ok(()));
    let rerun = replay.rerun(|session| {
        if written.is_ok() {
            written = write_samples(&mut writer, &session.race, &[]);
        }
    });
    written.and_then(|()| writer.finish()).with_context(cannot_write)?;
    if rerun.is_ok() {
        return Ok(());
    }

    let unknown = [&NOT_POSED[..], if replay.lacks_moves() { &MOVES } else { &[] }].concat();
    tell!(
        "note: {} cannot be run again exactly here, so the trace is from its poses, which are 30 a second. It lacks {}.",
        file.display(),
        unknown.join(", ")
    );
    let (mut writer, mut playback) = (create()?, Playback::new(replay)?);
    for tick in 1..=playback.end() {
        playback.seek(tick)?;
        write_samples(&mut writer, playback.race(), &unknown).with_context(cannot_write)?;
    }
    writer.finish().with_context(cannot_write)
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(to) = &args.trace {
        let is_itself = to.canonicalize().is_ok_and(|to| args.file.canonicalize().is_ok_and(|file| file == to));
        anyhow::ensure!(!is_itself, "{} is the replay itself; give the trace another name", to.display());
        trace(&args.file, to)?;
    }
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
