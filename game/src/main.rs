use std::process::ExitCode;

use clap::Parser;
use hairpin::{app, cli};

// Embedded here and not in the library, so that saving a file does not rebuild the game.
static SHIPPED: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../data");

fn main() -> ExitCode {
    let args = app::Args::parse();
    cli::main(|| app::run(&args, &SHIPPED).map(|()| ExitCode::SUCCESS))
}
