//! Starting from a terminal or from a double click, after which there is nowhere to print a failure.

use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;

use super::{Args, run};
use hairpin_content::cli;
use hairpin_content::log_file::LogFile;
use hairpin_content::project;

/// The whole program.
pub fn main(shipped: &include_dir::Dir) -> ExitCode {
    system::join_terminal();
    let program = format!("Hairpin {}", env!("CARGO_PKG_VERSION"));
    let log = Arc::new(LogFile::new(project::user_folder().join("hairpin.log"), &program));
    let panic_log = Arc::clone(&log);
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        report(&panic_log, &format!("{panic}"), std::thread::current().name() == Some("main"));
    }));
    let args = Args::try_parse().unwrap_or_else(|error| {
        system::show_if_unseen(&error.to_string());
        error.exit()
    });
    cli::main(Some(Arc::clone(&log)), || {
        run(&args, shipped).map(|()| ExitCode::SUCCESS).inspect_err(|error| report(&log, &format!("{error:#}"), true))
    })
}

fn report(log: &LogFile, failure: &str, is_fatal: bool) {
    let written = log.append(format!("{failure}\n").as_bytes());
    let kept = written.map(|()| format!("\n\nThis is also in {}", log.path().display()));
    if is_fatal {
        system::show_if_unseen(&format!("Hairpin has to stop: {failure}{}", kept.unwrap_or_default()));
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

    pub fn show_if_unseen(message: &str) {
        if has_nowhere_to_print() {
            let [text, title] = [message, "Hairpin"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
            // SAFETY: both strings end in a zero and outlive the call.
            unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
        }
    }
}

/// Elsewhere, a program's errors always go somewhere.
#[cfg(not(windows))]
mod system {
    pub fn join_terminal() {}

    pub fn show_if_unseen(_: &str) {}
}
