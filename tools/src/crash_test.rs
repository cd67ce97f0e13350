//! `pitwall crash-test`.

use anyhow::Result;
use hairpin_content::cli;
use hairpin_content::project::{Lineup, Project, Seating};
use hairpin_race::sim::crash_test::{CrashTest, Outcome};

/// Fire cars at a track's walls and floor, and count those that pass through
#[derive(clap::Args)]
pub struct Args {
    /// A track's id or path [default: the one in settings.json]
    #[arg(long)]
    track: Option<String>,
    /// Race it the other way
    #[arg(long)]
    reverse: bool,
    /// How many cars to fire, one after another
    #[arg(long, default_value_t = 1000)]
    launches: u32,
    /// How fast they are fired
    #[arg(long, value_name = "MPS", default_value_t = 150.0, value_parser = cli::within(1.0..=300.0_f32))]
    speed: f32,
    /// The same seed gives the same launches
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The vehicle to fire [default: the first player's]
    #[arg(long)]
    vehicle: Option<String>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(project: &Project, args: Args) -> Result<()> {
    let lineup = Lineup {
        track: args.track,
        reverse: args.reverse,
        players: 1,
        ai: Some(0),
        seed: args.seed,
        seating: Seating::all_in(args.vehicle.as_deref()),
        ..Lineup::default()
    };
    let outcome = CrashTest::new(&project.setup(&lineup)?).run(args.launches, args.speed);
    let Outcome { launches, escapes, flew_over, recovered } = outcome;
    let text = format!(
        "{launches} launches: {escapes} passed through; {flew_over} left the course over the top, and {recovered} of those were recovered."
    );
    crate::print(args.json, &outcome, text)
}
