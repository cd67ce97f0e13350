//! Starting from a terminal or from a double click, after which there is nowhere to print a failure.

use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches};

use super::{Args, run};
use hairpin_content::cli;
use hairpin_content::install::{Shipped, game_at_hand};
use hairpin_content::log_file::LogFile;
use hairpin_content::project::{GameFile, user_folder};
use hairpin_content::terminal::printable;

/// The whole program.
pub fn main(shipped: &'static Shipped) -> ExitCode {
    system::join_terminal();
    let args = parse_args(&game_at_hand(None));
    let game = Arc::new(game_at_hand(args.data.as_deref()));
    let (id, heading) = (game.plain_id(), format!("{} {}", game.title, game.game_version));
    let log = Arc::new(LogFile::new(user_folder(&id).join(format!("{id}.log")), &heading));
    let (panic_log, panic_game) = (Arc::clone(&log), Arc::clone(&game));
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        report(&panic_log, &panic_game, &format!("{panic}"), std::thread::current().name() == Some("main"));
    }));
    cli::main(Some(Arc::clone(&log)), || {
        let ran = run(&args, shipped).inspect_err(|error| report(&log, &game, &format!("{error:#}"), true));
        ran.map(|()| ExitCode::SUCCESS)
    })
}

/// The help and the version are those of the game that the program runs when it is given no other.
fn parse_args(game: &GameFile) -> Args {
    let [id, version]: [&'static str; 2] =
        [game.plain_id(), game.game_version.clone()].map(|text| &*printable(&text).to_string().leak());
    let tuning = if game.workbench { " Press F1 in a race to tune it in the workbench." } else { "" };
    let about = printable(&format!("{}: an arcade racer.{tuning}", game.title)).to_string();
    let matches = Args::command().name(id).version(version).about(about).try_get_matches();
    matches.and_then(|matches| Args::from_arg_matches(&matches)).unwrap_or_else(|error| {
        system::show_if_unseen(&game.title, &error.to_string());
        error.exit()
    })
}

fn report(log: &LogFile, game: &GameFile, failure: &str, is_fatal: bool) {
    let written = log.append(format!("{failure}\n").as_bytes());
    let kept = written.map(|()| format!("\n\nThis is also in {}", log.path().display()));
    if is_fatal {
        system::show_if_unseen(
            &game.title,
            &format!("{} has to stop: {failure}{}", game.title, kept.unwrap_or_default()),
        );
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "two calls into Windows")]
mod system {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    fn has_nowhere_to_print() -> bool {
        std::io::stderr().as_raw_handle().is_null()
    }

    /// A program with no console of its own must ask for that of the terminal which started it.
    pub fn join_terminal() {
        // SAFETY: it takes no pointer, and fails harmlessly if there is no terminal.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }

    pub fn show_if_unseen(title: &str, message: &str) {
        if has_nowhere_to_print() {
            let [text, title] = [message, title].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
            // SAFETY: both strings end in a zero and outlive the call.
            unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
        }
    }
}

/// Elsewhere, a program's errors always go somewhere.
#[cfg(not(windows))]
mod system {
    pub fn join_terminal() {}

    pub fn show_if_unseen(_title: &str, _message: &str) {}
}
