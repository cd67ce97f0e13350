//! The way out, by whatever it is asked for: the player's files, the report and the recording.

use std::path::Path;

use anyhow::{Context, Result};
use hairpin_engine::tuning::write_atomically;

use super::Args;
use super::game::Game;
use super::window::FrameTimes;
use hairpin_race::sim::Report;

#[derive(serde::Serialize)]
struct WindowReport {
    #[serde(flatten)]
    race: Report,
    frames: u64,
    median_frame_ms: f64,
    first_frame_ms: Option<f64>,
}

/// Each file is tried, so that one that fails does not take the others with it.
pub fn finish(args: &Args, game: &mut Game, frames: &mut FrameTimes) -> Result<()> {
    game.shut_down();
    let report = args.report.as_deref().map_or(Ok(()), |path| write_report(path, game, frames));
    let record = args.record.as_deref().map_or(Ok(()), |path| write_recording(path, game));
    report.and(record)
}

fn write_report(path: &Path, game: &mut Game, frames: &mut FrameTimes) -> Result<()> {
    let report = WindowReport {
        race: game.shown.last_report(),
        frames: frames.count,
        median_frame_ms: frames.median_ms(),
        first_frame_ms: frames.first.map(|time| time.as_secs_f64() * 1000.0),
    };
    let text = serde_json::to_string_pretty(&report)? + "\n";
    write_atomically(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

fn write_recording(path: &Path, game: &mut Game) -> Result<()> {
    match game.shown.last_recording() {
        Some(recorder) => recorder.save(path)?,
        None => tracing::warn!("{} was not written, because no race was started", path.display()),
    }
    Ok(())
}
