//! `pitwall benchmark`.

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use hairpin_content::cli;
use hairpin_content::project::{Lineup, Project};
use hairpin_engine::clock::TICK_RATE;
use serde::Serialize;

/// Time a whole AI race on one core, and print its speed beside its state hash
#[derive(clap::Args)]
pub struct Args {
    /// A track's id or path [default: the one in settings.json]
    #[arg(long)]
    track: Option<String>,
    /// How many cars race. Give several, such as 8,20,200, to time each
    #[arg(long, default_value = "8", value_delimiter = ',', value_parser = cli::cars)]
    cars: Vec<usize>,
    /// Laps to the finish
    #[arg(long, default_value_t = 3, value_parser = cli::laps)]
    laps: u32,
    #[command(flatten)]
    rules: crate::rules::Rules,
    /// The same seed gives the same race, and so the same hash
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How often to run the race. The quickest counts
    #[arg(long, default_value_t = 5, value_parser = cli::within(1..=1000_u32))]
    runs: u32,
    /// Print the timings as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Timing {
    cars: usize,
    sim_seconds: f64,
    cpu_seconds: f64,
    sim_seconds_per_cpu_second: f64,
    microseconds_per_car_tick: f64,
    state_hash: String,
}

fn time(project: &Project, args: &Args, cars: usize) -> Result<Timing> {
    let lineup = Lineup {
        track: args.track.clone(),
        ai: Some(cars),
        laps: Some(args.laps),
        seed: args.seed,
        ..Lineup::default()
    };
    // The first start builds the track, which is no part of the race.
    args.rules.start(project, lineup.clone(), 0)?;
    let race = || -> Result<_> {
        let start = ProcessTime::try_now()?;
        let report = args.rules.start(project, lineup.clone(), 0)?.run();
        Ok((start.try_elapsed()?.as_secs_f64(), report))
    };
    let (mut cpu_seconds, report) = race()?;
    for _ in 1..args.runs {
        let (seconds, again) = race()?;
        ensure!(again == report, "the same race ended as {} and as {}", report.state_hash, again.state_hash);
        cpu_seconds = cpu_seconds.min(seconds);
    }
    Ok(Timing {
        cars,
        sim_seconds: report.sim_seconds,
        cpu_seconds,
        sim_seconds_per_cpu_second: report.sim_seconds / cpu_seconds,
        microseconds_per_car_tick: cpu_seconds * 1e6 / (report.sim_seconds * f64::from(TICK_RATE) * cars as f64),
        state_hash: report.state_hash,
    })
}

pub fn run(project: &Project, args: &Args) -> Result<()> {
    let timings = args.cars.iter().map(|cars| time(project, args, *cars)).collect::<Result<Vec<_>>>()?;
    let line = |timing: &Timing| {
        format!(
            "{} cars: {:.1} simulated seconds per CPU second, {:.2} µs per car per tick, state {}",
            timing.cars, timing.sim_seconds_per_cpu_second, timing.microseconds_per_car_tick, timing.state_hash
        )
    };
    let text = timings.iter().map(line).collect::<Vec<_>>().join("\n");
    crate::print(args.json, &serde_json::json!({ "timings": timings }), text)
}
