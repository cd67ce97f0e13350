//! `pitwall what-if`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use hairpin_content::project::Project;
use hairpin_lab::review::Review;
use hairpin_lab::what_if::{Case, Present, WhatIf, keep_moments};
use serde_json::{Value, json};

use crate::lab_run::with_progress;

/// Run the crashes in some replays again, and say which of them the data as it is now would have avoided
#[derive(clap::Args)]
pub struct Args {
    /// Replays, or folders of them
    #[arg(required = true, value_name = "REPLAY|FOLDER")]
    paths: Vec<PathBuf>,
    /// The id or the path of the edited track [default: the one in the data folder with each replay's id]
    #[arg(long)]
    track: Option<String>,
    /// Keep the crashes that are avoided in the data folder, as tests that `pitwall check` runs
    #[arg(long)]
    keep: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn as_json(what_if: &WhatIf) -> Value {
    let corner = |(track, number, tally)| {
        let mut row = json!(tally);
        row["track"] = json!(track);
        row["corner"] = json!(number);
        row
    };
    let moment = |case: &Case| {
        json!({
            "replay": case.replay.to_string_lossy(),
            "player": case.player,
            "track": case.track,
            "corner": case.corner,
            "time_s": case.time_s(),
            "outcome": case.outcome(),
            "path_without_edits_m": case.paths[0],
            "path_with_edits_m": case.paths[1],
        })
    };
    let mut report = json!(what_if.total());
    report["corners"] = what_if.corners().into_iter().map(corner).collect();
    report["moments"] = what_if.cases.iter().filter(|case| case.was_crash || case.is_new()).map(moment).collect();
    report
}

pub fn run(project: &Project, args: &Args) -> Result<()> {
    let review = with_progress(None, |progress| Review::of(&args.paths, progress))?;
    review.skipped.iter().for_each(|error| tell!("skipped: {error}"));
    if review.players.iter().all(|player| player.input.is_none()) {
        bail!("there is no replay that a person drove in {}", args.paths[0].display());
    }
    project.store.errors().for_each(|(_, error)| tell!("warning: {error}"));
    let present = Present::of(project, &review, args.track.as_deref());
    present.missing.iter().for_each(|error| tell!("skipped: {error}"));
    let what_if = with_progress(None, |progress| WhatIf::of(&review, &present, progress))?;
    what_if.skipped.iter().for_each(|error| tell!("skipped: {error}"));
    if what_if.cases.is_empty() {
        bail!("nothing in {} could be run again", args.paths[0].display());
    }
    crate::print(args.json, &as_json(&what_if), &what_if)?;
    if args.keep {
        let kept = keep_moments(project.store.root(), what_if.cases.iter().filter(|case| case.is_avoided()))?;
        tell!("Kept {} moments, which pitwall check now runs.", kept.len());
    }
    Ok(())
}
