//! `pitwall check` and `pitwall schemas`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use hairpin_content::project::{self, Project, SERIES, THEMES, TRACKS, VEHICLES};
use hairpin_content::words::Languages;
use hairpin_engine::tuning::{FileError, Problem, write_atomically};
use hairpin_race::sim::vehicle::handling::StockMove;
use serde_json::{Value, json};

/// Check every data file, and every track for faults that would spoil a race
#[derive(clap::Args)]
pub struct Args {
    /// Check only this track file, wherever it is
    #[arg(long, value_name = "TRACK")]
    track: Option<PathBuf>,
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(project: &Project, args: &Args) -> Result<ExitCode> {
    let (errors, subject): (Vec<FileError>, _) = match &args.track {
        Some(path) => {
            let error = match project.track_by_name_or_path(&path.to_string_lossy()) {
                Ok((_, track)) => {
                    project.unknown_in_track(path, &track.layout).or_else(|| project::track_error(path, &track))
                }
                Err(message) => anyhow::bail!(message),
            };
            (error.into_iter().collect(), path.display().to_string())
        }
        None => {
            let (moments, failed) = hairpin_lab::what_if::check_moments(project);
            let subject = format!("{}: {}", project.store.root().display(), contents(project, moments));
            ([hairpin_content::check::check(project), failed].concat(), subject)
        }
    };
    let (warnings, gaps) = match args.track {
        Some(_) => Default::default(),
        None => (vehicles_without_moves(project), Languages::read(project.store.root()).gaps(project)),
    };
    if !args.json {
        errors.iter().for_each(|error| tell!("{error}"));
        warnings.iter().for_each(|warning| tell!("warning: {warning}"));
    }
    let problems = as_json(&errors);
    let summary = match problems.len() {
        0 => format!("No problems in {subject}."),
        1 => "Found 1 problem.".into(),
        count => format!("Found {count} problems."),
    };
    let lacks = |FileError { path, problems, .. }: &FileError| {
        let keys: Vec<_> = problems.iter().map(|problem| problem.field.as_str()).collect();
        format!("note: {} lacks {}\n", path.display(), keys.join(", "))
    };
    let summary = gaps.iter().map(lacks).collect::<String>() + &summary;
    crate::print(
        args.json,
        &json!({ "ok": errors.is_empty(), "problems": problems, "warnings": as_json(&[warnings, gaps].concat()) }),
        summary,
    )?;
    Ok(if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Such a vehicle is probably from the first release, and its designer may not know what it could have.
fn vehicles_without_moves(project: &Project) -> Vec<FileError> {
    let has_none = |id: &&str| project.vehicle(id).is_ok_and(|(_, vehicle)| vehicle.missing_moves() == StockMove::ALL);
    let advice = "has no held slide, kick or slipstream. The workbench's Vehicle panel can add them";
    let warning = |id| FileError::new(&project.store.path(&project::vehicle_file(id)), advice);
    project.ids(VEHICLES).into_iter().filter(has_none).map(warning).collect()
}

fn as_json(errors: &[FileError]) -> Vec<Value> {
    let mut rows = Vec::new();
    for error in errors {
        for Problem { line, field, cause } in &error.problems {
            rows.push(json!({ "file": error.path.to_string_lossy(), "line": line, "field": field, "cause": cause }));
        }
    }
    rows
}

pub fn write_schemas(project: &Project) -> Result<()> {
    project::schemas().try_for_each(|(name, schema)| {
        let path = project.store.root().join(name);
        write_atomically(&path, schema.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
    })
}

/// Such as "the settings, 1 vehicle, 3 tracks".
fn contents(project: &Project, moments: usize) -> String {
    let kinds = [
        (project.ids(VEHICLES).len(), "vehicle", "vehicles"),
        (project.ids(TRACKS).len(), "track", "tracks"),
        (project.ids(THEMES).len(), "theme", "themes"),
        (project.ids(SERIES).len(), "series", "series"),
        (project.ids(project::RULES).len(), "script", "scripts"),
        (project.ids(project::ITEMS).len(), "item", "items"),
        (project.ids(project::LESSONS).len(), "lesson", "lessons"),
        (project.ids(project::CHEATS).len(), "cheat", "cheats"),
        (moments, "moment", "moments"),
    ];
    let mut text = "the settings".to_owned();
    for (count, one, many) in kinds {
        if count > 0 {
            text += &format!(", {count} {}", if count == 1 { one } else { many });
        }
    }
    text
}
