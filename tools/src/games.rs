//! `pitwall new` and `pitwall export`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use hairpin_content::export::{Export, ExportChoices, ExportError, Template};
use hairpin_content::new_game;
use hairpin_content::project::Project;
use hairpin_engine::tuning::label_of;

/// Start a game of your own, with one track, one car and rivals
#[derive(clap::Args)]
pub struct NewArgs {
    /// A new or empty folder, which becomes its data folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What it is called [default: the folder's name]
    #[arg(long)]
    title: Option<String>,
}

pub fn new(args: &NewArgs) -> Result<()> {
    let folder = std::path::absolute(&args.folder)?;
    let title =
        args.title.clone().unwrap_or_else(|| label_of(&folder.file_name().unwrap_or_default().to_string_lossy()));
    new_game::create(&args.folder, &title, &crate::SHIPPED)?;
    tell!("Made {title}. Open it with: hairpin --data \"{}\"", args.folder.display());
    Ok(())
}

/// Check a game, and write it as a folder and a zip that run by a double click
#[derive(clap::Args)]
pub struct ExportArgs {
    /// The folder to write both into
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// This version's release archive for another system [default: the programs that you are running]
    #[arg(long, value_name = "ARCHIVE")]
    template: Option<PathBuf>,
    /// Keep every replay, let players flag moments, and give them a button that zips those to send back
    #[arg(long)]
    playtest: bool,
    /// Let players open the workbench
    #[arg(long)]
    workbench: bool,
    /// Replace an earlier export of this game
    #[arg(long)]
    force: bool,
    /// Print what was written as JSON
    #[arg(long)]
    json: bool,
}

pub fn export(project: &Project, args: &ExportArgs) -> Result<()> {
    let template = match &args.template {
        Some(archive) => Template::of_archive(archive)?,
        None => Template::beside(&std::env::current_exe()?)?,
    };
    let choices = ExportChoices { has_workbench: args.workbench, is_playtest: args.playtest, replaces: args.force };
    let exported = match Export::of(project, choices)?.write(template, &args.output) {
        Err(error @ ExportError::Exists(_)) => bail!("{error}; add --force to replace it"),
        written => written?,
    };
    let megabytes = exported.zip_bytes as f64 / 1e6;
    let text = format!(
        "Run {} to try it, and send {} ({megabytes:.0} MB).",
        exported.program.display(),
        exported.zip.display()
    );
    crate::print(args.json, &exported, text)
}
