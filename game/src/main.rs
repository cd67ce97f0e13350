// A double click on Windows opens no console.
#![windows_subsystem = "windows"]

// Embedded here and not in the library, so that saving a file does not rebuild the game.
static SHIPPED: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../data");

fn main() -> std::process::ExitCode {
    hairpin::app::launch::main(&SHIPPED)
}
