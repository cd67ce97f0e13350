//! `pitwall limit`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use hairpin_content::cli;
use hairpin_content::project::{Lineup, Project, Seating};
use hairpin_lab::limit::{Finding, Limit};

use crate::lab_run::with_progress;

/// Search for the quickest lap, and for cuts, walls, kicks and routes that pay unfairly, and places to get stuck
#[derive(clap::Args)]
pub struct Args {
    /// A track's id or path [default: the one in settings.json]
    #[arg(long)]
    track: Option<String>,
    /// Race it the other way
    #[arg(long)]
    reverse: bool,
    /// The vehicle to drive [default: the first player's]
    #[arg(long)]
    vehicle: Option<String>,
    /// How long to search for [default: 9 s for each minute of the lap, shared among up to four cores]
    #[arg(long, value_name = "SECONDS", value_parser = cli::within(0.1..=86_400.0_f32))]
    budget: Option<f32>,
    /// How many cores to use [default: all]
    #[arg(long, value_parser = cli::within(1..=1024_usize))]
    threads: Option<usize>,
    /// Another seed tries other things
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Save the lap as a replay, and each finding as another beside it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Exit with 3 if there is any finding
    #[arg(long)]
    fail_on_finding: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Such as `lap-2-cut.replay` beside `lap.replay`.
fn path_beside(lap: &Path, number: usize, finding: &Finding) -> PathBuf {
    let mut name = lap.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}-{}.{}", finding.kind.word(), hairpin_content::library::EXTENSION));
    lap.with_file_name(name)
}

pub fn run(project: &Project, args: Args) -> Result<ExitCode> {
    let seating = Seating::all_in(args.vehicle.as_deref());
    let (track, reverse, seed) = (args.track, args.reverse, args.seed);
    let setup =
        project.setup(&Lineup { track, reverse, players: 1, ai: Some(0), seed, seating, ..Lineup::default() })?;
    let (entrant, novice) = (&setup.roster[0], &project.settings().people.novice);
    let limit = with_progress(args.threads, |progress| {
        let budget = args.budget.map_or_else(|| Limit::usual_budget(&setup, &entrant.vehicle), Duration::from_secs_f32);
        Limit::search(&setup, (&entrant.vehicle_id, &entrant.vehicle), novice, budget, progress)
    })??;

    let (mut json, mut text) = (serde_json::to_value(&limit)?, limit.to_string());
    let saved = args.record.map_or(Ok(()), |lap| {
        limit.take.record().save(&lap)?;
        for (index, finding) in limit.findings.iter().enumerate() {
            let path = path_beside(&lap, index + 1, finding);
            finding.take.record().save(&path)?;
            json["findings"][index]["replay"] = path.display().to_string().into();
            text += &format!("\nWrote {}.", path.display());
        }
        anyhow::Ok(())
    });
    // A replay that cannot be written does not take the search's result with it.
    crate::print(args.json, &json, text)?;
    saved?;
    let has_failed = args.fail_on_finding && !limit.findings.is_empty();
    Ok(if has_failed { ExitCode::from(crate::TARGET_MISSED) } else { ExitCode::SUCCESS })
}
