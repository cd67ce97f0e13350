//! What `playtest` and `balance` share: choosing the races, and running them under a progress bar.

use std::time::Duration;

use anyhow::{Context, Result};
use hairpin_content::cli;
use hairpin_content::job::JobStatus;
use hairpin_content::project::{Lineup, Project, Rivals, TRACKS};
use hairpin_lab::Plan;
use hairpin_race::sim::ai::Difficulty;
use hairpin_race::sim::person::{Input, Model, Preset};
use indicatif::{ProgressBar, ProgressStyle};

#[derive(clap::Args)]
pub struct Races {
    /// A track's id or path, or `all`. Give it more than once, and races take the tracks in turn
    #[arg(long, global = true)]
    pub track: Vec<String>,
    /// Race each track the other way. Of `all`, those that go only one way are left out
    #[arg(long)]
    reverse: bool,
    /// Cars in each race, with the stand-in player
    #[arg(long, global = true, default_value_t = 8, value_parser = cli::cars)]
    pub cars: usize,
    /// Laps in each race
    #[arg(long, global = true, default_value_t = 3, value_parser = cli::laps)]
    pub laps: u32,
    #[command(flatten)]
    pub rules: crate::rules::Rules,
    /// The first race's seed. Each later one's is one more
    #[arg(long, global = true, default_value_t = 0)]
    pub seed: u64,
    /// The skill of the AI that stands in for the player, or a range such as 0.2..0.8 that is spread over the races
    #[arg(long, global = true, default_value = "0.5", value_parser = skills)]
    pub skill: [f32; 2],
    /// Stand in for the player with a model of a person, and not with the AI
    #[arg(long, global = true, value_name = "novice|average|expert|fitted", conflicts_with = "skill")]
    person: Option<Preset>,
    /// What the model player drives with
    #[arg(long, global = true, value_name = "stick|keys", default_value = "stick")]
    input: Input,
    /// How hard the rivals are to beat [default: as in settings.json]
    #[arg(long, global = true, value_name = cli::DIFFICULTIES)]
    difficulty: Option<Difficulty>,
    /// Have the stand-in race each track first, so that a matched field knows its pace as it does a regular player's
    #[arg(long, global = true)]
    regular: bool,
    /// How many cores to use. The results are the same with any number [default: all]
    #[arg(long, global = true, value_parser = cli::within(1..=1024_usize))]
    threads: Option<usize>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

/// One value, or `LOW..HIGH`.
pub fn range<T: Copy + PartialOrd>(
    text: &str,
    end: impl Fn(&str) -> Result<T, cli::ValueError>,
) -> Result<[T; 2], cli::ValueError> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let (low, high) = (end(low)?, end(high)?);
    if low <= high { Ok([low, high]) } else { Err(cli::ValueError::Backward) }
}

fn skills(text: &str) -> Result<[f32; 2], cli::ValueError> {
    range(text, cli::share)
}

impl Races {
    /// The tracks that were named. With none, every track if `or_all`, and otherwise the one in the settings.
    pub fn tracks(&self, project: &Project, or_all: bool) -> Vec<String> {
        let directed = |name: &str| if self.reverse { project.reversed_name(name) } else { name.into() };
        match self.track.as_slice() {
            [] if !or_all => vec![directed(&project.settings().race.track)],
            named if named.is_empty() || named.iter().any(|name| name == "all") => {
                let all = project.ids(TRACKS).into_iter().map(directed);
                all.filter(|name| !self.reverse || project.track_by_name_or_path(name).is_ok()).collect()
            }
            named => named.iter().map(|name| directed(name)).collect(),
        }
    }

    /// Whether `--track` picks some out, and is neither missing nor `all`.
    pub fn names_some_tracks(&self) -> bool {
        !self.track.is_empty() && self.track.iter().all(|name| name != "all")
    }

    pub fn plan(&self, project: &Project, tracks: &[String], races: usize) -> Result<Plan> {
        project.store.errors().for_each(|(_, error)| tell!("warning: {error}"));
        let lineup = Lineup {
            ai: Some(self.cars - 1),
            laps: Some(self.laps),
            seed: self.seed,
            rivals: Rivals { difficulty: self.difficulty, ..Rivals::default() },
            ..Lineup::default()
        };
        let (choice, lineup) = (self.rules.choice(), self.rules.lineup(lineup));
        let mut plan = Plan::in_mode(project, &choice, &lineup, tracks, races, self.skill)?;
        plan.person = self.person.map(|preset| Model { preset, input: self.input });
        if self.regular {
            self.run(|progress| plan.learn_pace(progress))?;
        }
        Ok(plan)
    }

    pub fn run<T: Send>(&self, work: impl FnOnce(&JobStatus) -> Option<T> + Send) -> Result<T> {
        with_progress(self.threads, work)
    }
}

/// Runs `work` on some cores, or on all. Ctrl+C stops it, and ends the program with nothing written.
pub fn with_progress<T: Send>(threads: Option<usize>, work: impl FnOnce(&JobStatus) -> Option<T> + Send) -> Result<T> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build().context("cannot start threads")?;
    let progress = JobStatus::default();
    let interrupt = cli::Interrupt::catch()?;
    let bar = ProgressBar::new(1).with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?);
    let result = std::thread::scope(|scope| {
        let worker = scope.spawn(|| pool.install(|| work(&progress)));
        while !worker.is_finished() {
            if interrupt.is_raised() {
                progress.cancel();
            }
            let (done, total) = progress.steps();
            bar.set_length(total.max(done) as u64);
            bar.set_position(done as u64);
            std::thread::sleep(Duration::from_millis(40));
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    bar.finish_and_clear();
    Ok(result.unwrap_or_else(|| {
        tell!("Stopped. Nothing was written.");
        std::process::exit(cli::INTERRUPTED.into())
    }))
}
