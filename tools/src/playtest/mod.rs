//! `pitwall playtest`.

mod charts;
mod findings;
mod html;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use findings::Findings;
use hairpin_content::cli;
use hairpin_content::project::{self, Project};
use hairpin_engine::tuning::write_atomically;
use hairpin_lab::{ItemStudy, Proving, Summary, VehicleTable, compare};

use crate::lab_run::Races;

/// Run many seeded races with a stand-in player, and report on the balance. It exits with 3 if a threshold fails
#[derive(clap::Args)]
pub struct Args {
    /// How many races to run
    #[arg(long, default_value_t = 20, value_parser = cli::within(1..=1_000_000_usize))]
    races: usize,
    #[command(flatten)]
    options: Races,
    /// Write a report with charts, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Time the vehicles with the average model and the limit too, and not only with the AI
    #[arg(long)]
    all_drivers: bool,
    /// Run the same seeds with another data folder, and say which differences are more than noise
    #[arg(long, value_name = "DIR")]
    compare: Option<PathBuf>,
    #[command(flatten)]
    thresholds: Thresholds,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Thresholds")]
struct Thresholds {
    /// Fail if sandwiched_fraction is lower
    #[arg(long, value_name = "SHARE", value_parser = cli::share)]
    min_sandwiched: Option<f32>,
    /// Fail if close_fraction is lower
    #[arg(long, value_name = "SHARE", value_parser = cli::share)]
    min_close: Option<f32>,
    /// Fail if there are more wall hits for each car and lap
    #[arg(long, value_name = "RATE", value_parser = cli::within(0.0..=1e6_f32))]
    max_wall_hits: Option<f32>,
    /// Fail if there are more respawns for each car and lap
    #[arg(long, value_name = "RATE", value_parser = cli::within(0.0..=1e6_f32))]
    max_respawns: Option<f32>,
    /// Fail if a vehicle is further than this from its class's pace
    #[arg(long, value_name = "PERCENT", value_parser = cli::within(0.0..=1e6_f32))]
    max_vehicle_gap: Option<f32>,
    /// Fail if a vehicle wins everywhere or nowhere, or the AI cannot drive it
    #[arg(long)]
    fail_on_flag: bool,
    /// Fail if --compare finds a difference that is more than noise
    #[arg(long, requires = "compare")]
    fail_on_difference: bool,
}

impl Thresholds {
    fn failures(&self, findings: &Findings) -> Vec<String> {
        let limits = [
            ("sandwiched_fraction", self.min_sandwiched, -1.0),
            ("close_fraction", self.min_close, -1.0),
            ("wall_hits_per_car_lap", self.max_wall_hits, 1.0),
            ("respawns_per_car_lap", self.max_respawns, 1.0),
        ];
        let rates = limits.into_iter().filter_map(|(key, limit, worse)| {
            let (mean, limit) = (findings.summary.measure(key).mean, limit?);
            ((mean - limit) * worse > 0.0).then(|| format!("{key} is {mean:.3}, and the limit is {limit}"))
        });
        let rows = &findings.vehicles.vehicles;
        let gaps =
            rows.iter().filter(|row| self.max_vehicle_gap.is_some_and(|limit| row.off_class_percent.abs() > limit));
        let judged = if self.fail_on_flag { &rows[..] } else { &[] };
        let flags = judged.iter().filter_map(|row| Some(format!("{} {}", row.vehicle, row.flag?)));
        let differences = findings
            .differences
            .iter()
            .flatten()
            .filter(|difference| self.fail_on_difference && difference.more_than_noise);
        rates
            .chain(gaps.map(|row| format!("{} is {:+.1}% off its class", row.vehicle, row.off_class_percent)))
            .chain(flags)
            .chain(differences.map(|difference| format!("{} differs by {}", difference.measure, difference.difference)))
            .collect()
    }
}

pub fn run(project: &Project, args: &Args) -> Result<ExitCode> {
    let options = &args.options;
    let tracks = options.tracks(project, false);
    let plan = options.plan(project, &tracks, args.races)?;
    if let Some(fault) =
        options.run(|progress| Some(plan.stand_in_fault(progress)).filter(|_| !progress.is_cancelled()))?
    {
        let advice = "Use the AI as the stand-in, with --skill.";
        crate::print(options.json, &serde_json::json!({ "failures": [fault] }), format!("FAILED: {fault}. {advice}"))?;
        return Ok(ExitCode::from(crate::TARGET_MISSED));
    }
    let open_other = |folder: &PathBuf| {
        options.plan(
            &Project::open(&hairpin_content::install::data_folder(Some(folder), &crate::SHIPPED)?),
            &tracks,
            args.races,
        )
    };
    let other = args.compare.as_ref().map(open_other).transpose()?;
    // Vehicles are judged over every track in the folder, whichever ones the races are on.
    let mut everywhere = plan.setups.clone();
    let mut seen = std::collections::BTreeSet::new();
    everywhere.retain(|setup| seen.insert(setup.track_id.clone()));
    let others =
        project.ids(project::TRACKS).into_iter().filter(|id| plan.setups.iter().all(|setup| setup.track_id != *id));
    everywhere.extend(others.filter_map(|id| {
        project.setup(&project::Lineup { track: Some(id.into()), ai: Some(0), ..Default::default() }).ok()
    }));

    let (playtest, vehicles, differences, items) = options.run(|progress| {
        let item_races = ItemStudy::races_for(&plan);
        progress.expect(
            2 * item_races + args.races * (1 + usize::from(other.is_some())) + plan.vehicles.len() * everywhere.len(),
        );
        let playtest = plan.run(progress)?;
        let differences = match &other {
            Some(other) => Some(compare(&playtest.outcomes, &other.run(progress)?.outcomes)),
            None => None,
        };
        let items = if item_races > 0 { Some(ItemStudy::of(&plan, progress)?) } else { None };
        let mut vehicles = VehicleTable::of(&everywhere, &plan.vehicles, plan.seed, progress)?;
        if args.all_drivers {
            vehicles =
                vehicles.with_all_drivers(Proving { setups: &everywhere, ..plan.proving(progress) }, &plan.vehicles)?;
        }
        Some((playtest, vehicles, differences, items))
    })?;
    let summary = Summary::of(&playtest.outcomes);
    let mut findings = Findings {
        data: project.store.root(),
        tracks: &tracks,
        plan: &plan,
        summary,
        vehicles,
        differences,
        items,
        rules: &options.rules,
        rounds: options.rules.choice().rounds(project),
        failures: Vec::new(),
    };
    findings.failures = args.thresholds.failures(&findings);
    let faults = playtest.outcomes.iter().filter_map(|race| race.script_fault.as_ref());
    findings.failures.extend(faults.map(ToString::to_string).collect::<std::collections::BTreeSet<_>>());
    // The page comes after the summary, so that a bad path does not lose the results.
    let printed = crate::print(options.json, &findings.json(), &findings);
    if let Some(path) = &args.html {
        write_atomically(path, html::page(&findings, &playtest.heat)?.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if findings.failures.is_empty() {
        printed.map(|()| ExitCode::SUCCESS)
    } else {
        Ok(ExitCode::from(crate::TARGET_MISSED))
    }
}
