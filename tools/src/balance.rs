//! `pitwall balance`.

use std::process::ExitCode;

use anyhow::{Result, bail};
use hairpin_content::cli;
use hairpin_content::project::Project;
use hairpin_lab::{Bound, Proposal, SkillGoal, VehicleGoal, balance_skill, balance_vehicles};
use hairpin_race::sim::settings::MAX_CARS;

use crate::lab_run::{Races, range};

/// Search for settings that meet a target. It exits with 3 if the target cannot be reached
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    target: Target,
    #[command(flatten)]
    races: Races,
    /// Write the proposal into the data folder, if it meets the target. Without this, nothing is written
    #[arg(long, global = true)]
    apply: bool,
}

#[derive(clap::Subcommand)]
enum Target {
    /// The groups' skill per lap, so that the stand-in has a close fight and finishes in --places, or has --wins.
    /// Tracks that are named with --track get curves of their own, and the others stay as they are
    Skill {
        /// Where the player should finish
        #[arg(long, value_name = "BEST..WORST", default_value = "3..5", value_parser = |text: &str| range(text, cli::within(1..=MAX_CARS)))]
        places: [usize; 2],
        /// Aim for this share of wins, and not for places
        #[arg(long, value_name = "SHARE", value_parser = cli::share, conflicts_with = "places")]
        wins: Option<f32>,
        /// The least share of the race with a rival within 3 s on each side
        #[arg(long, default_value_t = 0.6, value_parser = cli::share)]
        close: f32,
        /// Races for each of the ten trials
        #[arg(long, default_value_t = 12, value_parser = cli::within(2..=10_000_usize))]
        races: usize,
    },
    /// Vehicles' parameters, so that each class laps alike over the tracks (all of them, unless --track is given)
    Vehicles {
        /// A parameter that may change, and its bounds. Without bounds, from half to double. Give it once for each
        /// [default: the four that matter most to each vehicle]
        #[arg(long, value_name = "NAME[=LOW..HIGH]", value_parser = bound)]
        param: Vec<Bound>,
        /// Change only this vehicle, to match the rest of its class. Give it once for each
        #[arg(long)]
        vehicle: Vec<String>,
        /// The most that a class's slowest may be slower than its fastest for the AI, in percent. For the average
        /// model and the limit it is twice this
        #[arg(long, value_name = "PERCENT", default_value_t = 1.0, value_parser = cli::within(0.01..=50.0_f32))]
        margin: f32,
    },
}

fn bound(text: &str) -> Result<Bound> {
    let (name, bounds) = text.split_once('=').map_or((text, None), |(name, bounds)| (name, Some(bounds)));
    let number = |end: &str| end.parse::<f32>().map_err(|_| cli::ValueError::NotANumber(end.into()));
    let bounds = bounds.map(|bounds| range(bounds, number)).transpose()?;
    Ok(Bound::new(name, bounds)?)
}

pub fn run(mut project: Project, args: Args) -> Result<ExitCode> {
    let Args { target, races: options, apply } = args;
    let proposal = match target {
        Target::Skill { places, wins: None, .. } if places[0] > options.cars => {
            bail!("a race of {} cars has no place {}", options.cars, places[0])
        }
        Target::Skill { places, wins, close, races } => {
            let tracks = options.tracks(&project, false);
            let mut plan = options.plan(&project, &tracks, races)?;
            plan.tunes_own_curves = options.names_some_tracks();
            let outside = tracks.iter().find(|name| project.file_of_track(name).is_none());
            if apply && let Some(name) = outside {
                bail!(
                    "{name} is outside the data folder, so --apply cannot give it curves; copy it into tracks/ first"
                );
            }
            options.run(|progress| balance_skill(&plan, SkillGoal { places, close, wins }, progress))?
        }
        Target::Vehicles { param, vehicle, margin } => {
            let only = vehicle
                .iter()
                .map(|name| project.vehicle(name).map(|(id, _)| id.to_owned()))
                .collect::<Result<_, _>>()?;
            let plan = options.plan(&project, &options.tracks(&project, true), 0)?;
            let goal = VehicleGoal { bounds: param, only, margin: margin / 100.0 };
            options.run(|progress| balance_vehicles(&plan, &goal, progress))?
        }
    };
    let (json, text) = conclude(&mut project, &proposal, apply)?;
    crate::print(options.json, &json, text)?;
    Ok(if proposal.reached { ExitCode::SUCCESS } else { ExitCode::from(crate::TARGET_MISSED) })
}

/// Writes a proposal into the data folder, if that is wanted. Returns what to print, as JSON and as text.
pub fn conclude(project: &mut Project, proposal: &Proposal, apply: bool) -> Result<(serde_json::Value, String)> {
    let applied = apply && proposal.reached && !proposal.changes.is_empty();
    if applied {
        proposal.apply(project);
        if let Some(error) = project.store.save().into_iter().next() {
            bail!("{error}\nThe proposal was:\n{proposal}");
        }
    }
    let ending = if applied {
        "The changes were written."
    } else if proposal.changes.is_empty() {
        "There is nothing to change."
    } else if !proposal.reached {
        "Nothing was written, because the target was missed."
    } else {
        "Nothing was written. Add --apply to write it."
    };
    let mut json = serde_json::to_value(proposal)?;
    json["applied"] = applied.into();
    Ok((json, format!("{proposal}\n{ending}")))
}
