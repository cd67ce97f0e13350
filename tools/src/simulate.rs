//! `pitwall simulate`.

use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use hairpin_content::cli;
use hairpin_content::project::{Lineup, Project, Rivals, Seating, Tweaks, UsualPace};
use hairpin_race::replay::Recorder;
use hairpin_race::sim::ai::{AirBrakeUse, Difficulty};
use hairpin_race::sim::person::{Input, Person, Preset};
use hairpin_race::sim::race::Race;
use hairpin_race::sim::telemetry::{Sample, TraceWriter};

/// Run one race of AI drivers, and print its report
#[derive(clap::Args)]
pub struct Args {
    /// A track's id or path [default: the one in settings.json]
    #[arg(long)]
    track: Option<String>,
    /// Race it the other way
    #[arg(long)]
    reverse: bool,
    /// How many cars race. They are taken from the AI list in settings.json, which repeats as needed
    #[arg(long, default_value_t = 8, value_parser = cli::cars)]
    cars: usize,
    /// Laps to the finish [default: as in settings.json]
    #[arg(long, value_parser = cli::laps)]
    laps: Option<u32>,
    #[command(flatten)]
    rules: crate::rules::Rules,
    /// Which race of a championship or of Arcade, counted from 1
    #[arg(long, default_value_t = 1, requires = "mode", value_parser = cli::within(1..=1000_usize))]
    round: usize,
    /// Show what the scripts print and announce
    #[arg(long)]
    print: bool,
    /// The same seed gives the same race
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Put every driver in this vehicle
    #[arg(long)]
    vehicle: Option<String>,
    /// Give every driver this skill, from 0 to 1
    #[arg(long, value_parser = cli::share)]
    skill: Option<f32>,
    /// Make one of the cars a stand-in player of this skill, as `playtest` does
    #[arg(long, value_name = "SKILL", value_parser = cli::share)]
    stand_in: Option<f32>,
    /// Make one of the cars a model player, as `playtest` does
    #[arg(long, value_name = "novice|average|expert|fitted", conflicts_with = "stand_in")]
    person: Option<Preset>,
    /// What the model player drives with
    #[arg(long, value_name = "stick|keys", default_value = "stick", requires = "person")]
    input: Input,
    /// How hard the rivals are to beat. Matched needs a player to match [default: as in settings.json]
    #[arg(long, value_name = cli::DIFFICULTIES)]
    difficulty: Option<Difficulty>,
    /// The player's usual pace, as a rival's caution, for a matched field that knows them
    #[arg(long, value_name = "CAUTION", allow_negative_numbers = true, value_parser = cli::within(-0.6..=4.0_f32))]
    usual_caution: Option<f32>,
    /// When the drivers use the air brake
    #[arg(long, value_name = "skill|never|held", default_value = "skill")]
    air_brake: AirBrakeUse,
    /// Write every car's telemetry, 60 rows a second
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Save the race as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(project: &Project, args: Args) -> Result<ExitCode> {
    let Args {
        track,
        reverse,
        cars,
        laps,
        rules,
        round,
        print,
        seed,
        vehicle,
        skill,
        stand_in,
        person,
        input,
        difficulty,
        usual_caution,
        air_brake,
        trace,
        record,
        json,
    } = args;
    let players = usize::from(stand_in.is_some() || person.is_some());
    let lineup = Lineup {
        track,
        reverse,
        laps,
        players,
        ai: Some(cars - players),
        seed,
        seating: Seating {
            skill: stand_in,
            usual_pace: usual_caution.map(UsualPace::Known),
            ..Seating::all_in(vehicle.as_deref())
        },
        rivals: Rivals { vehicle, skill, difficulty, ..Rivals::default() },
        tweaks: Tweaks { air_brake: Some(air_brake), ..Tweaks::default() },
        ..Lineup::default()
    };
    let mut session = rules.start(project, lineup, round - 1)?;
    if record.is_some() {
        session = session.recorded();
    }
    let mut person = person.map(|preset| Person::new(project.settings().people.of(preset), input, seed));
    let cannot_write = |path: &PathBuf| format!("cannot write {}", path.display());
    let mut writer = match &trace {
        Some(path) => Some((File::create(path).and_then(TraceWriter::new).with_context(|| cannot_write(path))?, path)),
        None => None,
    };
    let interrupt = cli::Interrupt::catch()?;
    let mut shown = None;
    while !session.is_done() && !interrupt.is_raised() {
        let seat = person.as_mut().map(|person| person.drive(session.race(), 0));
        session.advance(seat.as_slice());
        if let Some(warning) = session.recorder().and_then(Recorder::take_warning) {
            tell!("warning: {warning}");
        }
        if print {
            session.referees().iter().flat_map(|referee| referee.just_printed()).for_each(|line| tell!("{line}"));
            let board = session.scoreboard(0);
            let news = board.verdict.or(board.banner);
            if let Some(text) = news.as_ref().filter(|_| news != shown) {
                tell!("{:.1}  on screen: {text}", session.race().time());
            }
            shown = news;
        }
        if let Some((writer, path)) = &mut writer {
            write_samples(writer, session.race(), &[]).with_context(|| cannot_write(path))?;
        }
    }

    // Each is tried, so that one that fails does not take the others with it.
    let (report, has_faults) = (session.session().report(), crate::rules::tell_of_faults(&session));
    let printed = crate::print(json, &report, &report);
    let saved = session.take_recorder().zip(record).map_or(Ok(()), |(mut recorder, path)| recorder.save(&path));
    if let Some((writer, path)) = writer {
        writer.finish().with_context(|| cannot_write(path))?;
    }
    saved?;
    printed?;
    Ok(if interrupt.is_raised() { cli::INTERRUPTED } else { has_faults.into() }.into())
}

/// Every car's readings, if they are due, with the `unknown` columns left empty.
pub fn write_samples(writer: &mut TraceWriter<File>, race: &Race, unknown: &[&str]) -> std::io::Result<()> {
    if Sample::is_due(race) {
        for car in race.cars() {
            writer.write(&car.entrant.name, &Sample::of(race, car).without(unknown))?;
        }
    }
    Ok(())
}
