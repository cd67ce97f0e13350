//! `pitwall review`.

mod charts;
mod findings;
mod html;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use hairpin_content::project::Project;
use hairpin_engine::tuning::write_atomically;
use hairpin_lab::review::{Review, fit};

use crate::lab_run::with_progress;

/// Show where the players in some replays went wrong, and where they lose time to the AI
#[derive(clap::Args)]
pub struct Args {
    /// Replays, or folders of them
    #[arg(required = true, value_name = "REPLAY|FOLDER")]
    paths: Vec<PathBuf>,
    /// Write a report with maps and charts, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Fit the lab's model player to them, for `--person fitted`. It exits with 3 if it cannot come within 2%
    #[arg(long)]
    fit: bool,
    /// Fit it to the player of this name alone
    #[arg(long, value_name = "NAME", requires = "fit")]
    player: Option<String>,
    /// Write the fit into the data folder. Without this, nothing is written
    #[arg(long, requires = "fit")]
    apply: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(open: impl FnOnce() -> Result<Project>, args: &Args) -> Result<ExitCode> {
    let mut project = args.fit.then(open).transpose()?;
    let people = project.as_ref().map(|project| project.settings().people.clone());
    let (review, fitted) = with_progress(None, |progress| {
        let review = Review::of(&args.paths, progress)?;
        let fitted = match &people {
            Some(people) => Some(fit(&review, args.player.as_deref(), people, progress)?),
            None => None,
        };
        Some((review, fitted))
    })?;
    for error in &review.skipped {
        tell!("skipped: {error}");
    }
    if review.replays == 0 {
        bail!("there is no replay to review in {}", args.paths[0].display());
    }

    // As JSON, the marks of many replays take more memory than all the rest.
    let mut json = if args.json { findings::json(&review) } else { serde_json::Value::Null };
    let mut text = findings::text(&review);
    let proposal = fitted.transpose()?;
    if let Some((proposal, project)) = proposal.as_ref().zip(project.as_mut()) {
        let (fit_json, fit_text) = crate::balance::conclude(project, proposal, args.apply)?;
        json["fit"] = fit_json;
        text += &format!("\n\n{fit_text}");
    }
    // The page comes after the summary, so that a bad path does not lose the results.
    let printed = crate::print(args.json, &json, text);
    if let Some(path) = &args.html {
        write_atomically(path, html::page(&review)?.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    printed?;
    Ok(if proposal.is_none_or(|proposal| proposal.reached) { ExitCode::SUCCESS } else { crate::TARGET_MISSED.into() })
}
