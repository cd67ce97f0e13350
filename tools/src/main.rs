//! `pitwall`: the designer's command line.

// Text reaches the terminal only through `tell!` and `print`.
#![deny(clippy::print_stderr, clippy::print_stdout)]

/// Writes a line to standard error, with nothing in it that would work the terminal.
macro_rules! tell {
    ($($text:tt)*) => { hairpin_content::terminal::tell(&format!($($text)*)) };
}

mod balance;
mod benchmark;
mod check;
mod crash_test;
mod games;
mod html;
mod lab_run;
mod lan;
mod limit;
mod pack;
mod playtest;
mod replay;
mod review;
mod rules;
mod screenshot;
mod simulate;
mod tracks;
mod what_if;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::{CommandFactory, Parser, Subcommand};
use hairpin_content::install;
use hairpin_content::project::{self, Project, ProjectError};
use hairpin_content::terminal::printable;

// Embedded here and not in the library, so that saving a file does not rebuild the game.
static SHIPPED: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../data");

/// The exit code for a threshold that failed or a target that was missed. 1 is bad input, and 2 a bad flag.
const TARGET_MISSED: u8 = 3;

/// Hairpin's command line for designers: race, check and make tracks without a window.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// The data folder [default: the checkout's data/, or else your own copy of the shipped data]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(games::NewArgs),
    Export(games::ExportArgs),
    Simulate(simulate::Args),
    Playtest(playtest::Args),
    Balance(balance::Args),
    Limit(limit::Args),
    Check(check::Args),
    Import(tracks::ImportArgs),
    ExportTrack(tracks::ExportArgs),
    Generate(tracks::GenerateArgs),
    CrashTest(crash_test::Args),
    Screenshot(screenshot::Args),
    Replay(replay::Args),
    Review(review::Args),
    WhatIf(what_if::Args),
    Pack(pack::PackArgs),
    Unpack(pack::UnpackArgs),
    Host(lan::HostArgs),
    Join(lan::JoinArgs),
    Benchmark(benchmark::Args),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the reference of every parameter, or of all that a script can do, as Markdown
    Reference {
        /// Which one
        #[arg(value_parser = ["parameters", "scripts"], default_value = "parameters")]
        of: String,
    },
    /// Write the JSON Schemas into the data folder, for completion in editors
    Schemas,
    /// Print the licences of all that the programs are built from
    Licences,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let has_named_game = cli.data.is_some();
    hairpin_content::cli::main(None, || {
        run(cli).map_err(|error| match error.downcast_ref() {
            Some(ProjectError::NotFound { .. }) if !has_named_game => {
                anyhow!("{error:#}\nIf it is in a game of your own, add --data with that game's folder.")
            }
            _ => error,
        })
    })
}

fn run(cli: Cli) -> Result<ExitCode> {
    let open = || install::data_folder(cli.data.as_deref(), &SHIPPED).map(|folder| Project::open(&folder));
    match cli.command {
        Command::Check(args) => return check::run(&open()?, &args),
        Command::Playtest(args) => return playtest::run(&open()?, &args),
        Command::Balance(args) => return balance::run(open()?, args),
        Command::Limit(args) => return limit::run(&open()?, args),
        Command::Simulate(args) => return simulate::run(&open()?, args),
        Command::Review(args) => return review::run(open, &args),
        Command::Host(args) => return lan::host(&install::data_folder(cli.data.as_deref(), &SHIPPED)?, &args),
        Command::Join(args) => return lan::join(args, &install::game_at_hand(cli.data.as_deref()).plain_id()),
        Command::New(args) => games::new(&args)?,
        Command::Export(args) => games::export(&open()?, &args)?,
        Command::Licences => write!(std::io::stdout(), "{}", hairpin_content::export::THIRD_PARTY_LICENCES)?,
        Command::WhatIf(args) => what_if::run(&open()?, &args)?,
        Command::Pack(args) => pack::pack(&open()?, &args)?,
        Command::Unpack(args) => pack::unpack(&open()?, &args)?,
        Command::Import(args) => tracks::import(&args)?,
        Command::ExportTrack(args) => tracks::export(&open()?, args)?,
        Command::Generate(args) => tracks::generate(&args)?,
        Command::CrashTest(args) => crash_test::run(&open()?, args)?,
        Command::Screenshot(args) => screenshot::run(&open()?, args)?,
        Command::Replay(args) => replay::run(&args)?,
        Command::Benchmark(args) => benchmark::run(&open()?, &args)?,
        Command::Completions { shell } => {
            // Not straight to the output, where a closed pipe would be a panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pitwall", &mut script);
            std::io::stdout().write_all(&script)?;
        }
        Command::Reference { of } if of == "scripts" => write!(std::io::stdout(), "{}", hairpin_rules::reference())?,
        Command::Reference { .. } => write!(std::io::stdout(), "{}", project::parameter_reference())?,
        Command::Schemas => check::write_schemas(&open()?)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints a result as one JSON document, or else as text.
fn print(json: bool, result: &impl serde::Serialize, text: impl std::fmt::Display) -> Result<()> {
    let output = if json { serde_json::to_string_pretty(result)? } else { text.to_string() };
    Ok(writeln!(std::io::stdout(), "{}", printable(&output))?)
}
