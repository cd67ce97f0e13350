//! Runs the real window on a private X server, and works it with emulated pads, keys and a mouse.
//!
//! Nothing here waits for the clock. Each input waits until the game's `--status` shows that it has been seen.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::{checkout, program, scratch_data};

/// The frame under way may have missed an input, and imgui spreads a press and its release over frames.
const FRAMES_TO_SETTLE: u64 = 4;

/// A screen, a data folder and a user folder.
pub struct Desktop {
    pub data: TempDir,
    pub home: TempDir,
    display: String,
    server: Child,
    game: Option<Child>,
    /// The pipe to each emulated pad.
    pads: Vec<File>,
    /// The network namespace to run the game in.
    pub namespace: Option<String>,
    /// The program of an exported game, which is then run as a friend would run it.
    pub exported: Option<PathBuf>,
    /// The game goes by its frame times. Otherwise it is held at low, so that no picture depends on the clock.
    pub chooses_quality: bool,
    /// The system's.
    pub language: String,
    /// A software renderer takes whatever the cores can give, so tests with windows take turns, two at a time.
    _turn: Option<MutexGuard<'static, ()>>,
}

impl Default for Desktop {
    fn default() -> Self {
        Self::with_screen(USUAL_SCREEN)
    }
}

const USUAL_SCREEN: &str = "1280x720x24";

impl Desktop {
    /// `screen` is its width, height and bits of colour, as `1280x720x24`.
    pub fn with_screen(screen: &str) -> Self {
        static TURNS: [Mutex<()>; 2] = [const { Mutex::new(()) }; 2];
        let take = |turn: &'static Mutex<()>| match turn.try_lock() {
            Ok(taken) => Some(taken),
            Err(TryLockError::Poisoned(after_a_failure)) => Some(after_a_failure.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        };
        loop {
            match TURNS.iter().find_map(take) {
                Some(turn) => return Self::new(screen, Some(turn)),
                None => std::thread::sleep(Duration::from_millis(100)),
            }
        }
    }
    /// A second computer, within this one's turn.
    pub fn another(&self) -> Self {
        Self::new(USUAL_SCREEN, None)
    }

    fn new(screen: &str, _turn: Option<MutexGuard<'static, ()>>) -> Self {
        assert!(
            std::env::var_os("HAIRPIN_QUICK_TESTS").is_none(),
            "add this test to tests/slow.txt: it opens a window"
        );
        let arguments = ["-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            data: scratch_data(),
            // As under a user's name with an accent.
            home: TempDir::with_prefix("Zoë ").unwrap(),
            display: format!(":{}", number.trim()),
            server,
            game: None,
            pads: Vec::new(),
            namespace: None,
            exported: None,
            chooses_quality: false,
            language: "en".into(),
            _turn,
        }
    }
}

/// Returns false if something that a working game does within moments has not come in minutes.
fn comes_true(mut is_so: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_so() {
        if start.elapsed() > Duration::from_secs(180) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

#[track_caller]
pub fn wait_until(what: &str, is_so: impl FnMut() -> bool) {
    assert!(comes_true(is_so), "gave up waiting until {what}");
}

impl Desktop {
    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Starts the game, with emulated devices: `xbox`, `unlisted` or `wheel`. Returns once it is drawing.
    pub fn launch(&mut self, arguments: &str, devices: &[&str]) {
        let _ = fs::remove_file(self.path("status.json"));
        let mut command = self.command(arguments, devices);
        self.game = Some(command.args(["--status", "status.json"]).spawn().unwrap());
        wait_until("the game starts", || {
            assert!(self.game.as_mut().unwrap().try_wait().unwrap().is_none(), "the game ended at once");
            !self.status().is_null()
        });
        self.wait_for("the game draws", |status| status["pads"] == devices.len());
    }

    /// Runs a game that quits by itself, with no status to slow it, and returns its report.
    pub fn run(&mut self, arguments: &str) -> Value {
        self.game = Some(self.command(arguments, &[]).spawn().unwrap());
        self.finish()
    }

    pub fn command(&mut self, arguments: &str, devices: &[&str]) -> Command {
        self.pads.clear();
        let mut command = Command::new("env");
        if let Some(namespace) = &self.namespace {
            command.args(["ip", "netns", "exec", namespace]);
        }
        if !devices.is_empty() {
            command.arg(checkout().join("tests/tools/virtual-pad"));
            for device in devices {
                command.arg(self.plug_in(device));
            }
            command.arg("--");
        }
        match &self.exported {
            Some(program) => command.arg(program).env("XDG_DATA_HOME", self.home.path()).env_remove("HAIRPIN_HOME"),
            None => command
                .arg(program("hairpin"))
                .arg("--data")
                .arg(self.data.path())
                .env("HAIRPIN_HOME", self.home.path()),
        };
        // From the home folder, since umockdev refuses an argument with its accent.
        command.args(arguments.split_whitespace()).args(["--report", "report.json"]);
        if !self.chooses_quality && !arguments.contains("--quality") {
            command.args(["--quality", "low"]);
        }
        command
            .current_dir(self.home.path())
            .env("DISPLAY", &self.display)
            .env("LANGUAGE", &self.language)
            .env("XDG_RUNTIME_DIR", self.home.path())
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Returns the name of the new pad's timeline, in the home folder.
    fn plug_in(&mut self, device: &str) -> PathBuf {
        let timeline = self.path(&format!("pad-{}", self.pads.len()));
        let pipe = timeline.with_extension("pipe");
        let _ = fs::remove_file(&pipe);
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        fs::write(&timeline, format!("device {device}\nlisten {}\n", pipe.display())).unwrap();
        // For reading too, so that opening it does not wait for the other end.
        self.pads.push(File::options().read(true).write(true).open(pipe).unwrap());
        timeline.file_name().unwrap().into()
    }

    /// What the game said after its last frame. Null before the first.
    pub fn status(&self) -> Value {
        fs::read(self.path("status.json")).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    /// Returns the first status that passes.
    #[track_caller]
    pub fn wait_for(&self, what: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        let mut status = Value::Null;
        let came = comes_true(|| {
            status = self.status();
            is_so(&status) || Self::has_gone(&status)
        });
        assert!(came && is_so(&status), "gave up waiting until {what}: {status}");
        status
    }

    /// Whether the game that wrote a status has ended.
    fn has_gone(status: &Value) -> bool {
        let state = || fs::read_to_string(format!("/proc/{}/stat", status["pid"]));
        !status.is_null() && state().map_or(true, |state| state.contains(") Z "))
    }

    /// Waits until the game has dealt with all the input so far, or has quit because of it.
    pub fn settle(&self) {
        let frame = self.status()["frame"].as_u64().unwrap();
        self.wait_for("more frames are drawn", |status| {
            status["frame"].as_u64() >= Some(frame + FRAMES_TO_SETTLE) || Self::has_gone(status)
        });
    }

    /// Waits until the race has run for this much longer, and is past its countdown.
    pub fn race_for(&self, seconds: f64) -> Value {
        let end = self.status()["time_s"].as_f64().unwrap().max(0.0) + seconds;
        self.wait_for("the race runs on", |status| status["time_s"].as_f64() >= Some(end))
    }

    /// Gives the window the keyboard, as a window manager would.
    pub fn focus(&self) {
        self.focus_on("Hairpin");
    }

    /// The same for a window with another title, which is given as a pattern with no spaces.
    pub fn focus_on(&self, title: &str) {
        self.xdotool(&format!("search --sync --onlyvisible --name ^{title}$ windowfocus --sync"));
        self.wait_for("the window has the keyboard", |status| status["has_focus"] == true);
    }

    /// Runs an X program on this screen, and returns what it prints.
    pub fn x_program(&self, name: &str, arguments: &[&str]) -> Vec<u8> {
        let output =
            Command::new("timeout").arg("120").arg(name).args(arguments).env("DISPLAY", &self.display).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{name} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    pub fn xdotool(&self, script: &str) {
        self.x_program("xdotool", &script.split_whitespace().collect::<Vec<_>>());
        self.settle();
    }

    /// Taps each of some keys in turn, such as `F1 ctrl+s`.
    pub fn press(&self, keys: &str) {
        for key in keys.split(' ') {
            self.xdotool(&format!("key --delay 0 {key}"));
        }
    }

    /// Puts text on the system's clipboard, as another program would.
    pub fn copy(&self, text: &str) {
        // xclip stays behind to hold the text, and must not keep our pipes open.
        self.x_program("sh", &["-c", "printf %s \"$0\" | xclip -selection clipboard >/dev/null 2>&1", text]);
        wait_until("the clipboard has it", || {
            self.x_program("sh", &["-c", "xclip -selection clipboard -o || true"]) == text.as_bytes()
        });
    }

    /// The point that is a share of the way along the `nth` row or widget with this label, once that is in sight.
    #[track_caller]
    pub fn place_of(&self, label: &str, nth: usize, share: f64) -> (u32, u32) {
        let find = |status: &Value| {
            let all = ["rows", "widgets"].into_iter().flat_map(|list| status[list].as_array().unwrap());
            let rect = &all.filter(|one| one["label"] == label).nth(nth)?["rect"];
            let [left, top, width, height]: [f64; 4] = serde_json::from_value(rect.clone()).ok()?;
            Some(((left + width * share) as u32, (top + height / 2.0) as u32))
        };
        self.settle();
        find(&self.wait_for(&format!("{label:?} is in sight"), |status| find(status).is_some())).unwrap()
    }

    #[track_caller]
    pub fn click(&self, label: &str) {
        self.drag(&[self.place_of(label, 0, 0.5)]);
    }

    /// Drags a slider from its middle to a share of the way along it.
    #[track_caller]
    pub fn slide(&self, label: &str, share: f64) {
        self.drag(&[self.place_of(label, 0, 0.5), self.place_of(label, 0, share)]);
    }

    /// Opens the `nth` drop-down list with this label, and picks the first entry that starts so.
    #[track_caller]
    pub fn pick(&self, list: &str, nth: usize, entry: &str) {
        self.drag(&[self.place_of(list, nth, 0.5)]);
        let status = self.status();
        let mut labels = status["widgets"].as_array().unwrap().iter().map(|widget| widget["label"].as_str().unwrap());
        self.click(labels.find(|label| label.starts_with(entry)).unwrap_or_else(|| panic!("no {entry:?}: {status}")));
    }

    /// How many steps down, or up if it is negative, take the menu's cursor to a row by the shorter way round.
    #[track_caller]
    fn steps_to(&self, label: &str) -> i64 {
        let row_of = |status: &Value| status["rows"].as_array().unwrap().iter().position(|row| row["label"] == label);
        let is_there = |status: &Value| status["menu_row"].is_u64() && row_of(status).is_some();
        let status = self.wait_for(&format!("the menu has {label:?}"), is_there);
        let count = status["rows"].as_array().unwrap().len() as i64;
        let down = (row_of(&status).unwrap() as i64 - status["menu_row"].as_i64().unwrap()).rem_euclid(count);
        if 2 * down <= count { down } else { down - count }
    }

    /// Picks each of some rows of the menus in turn, with the keyboard.
    #[track_caller]
    pub fn choose(&self, labels: &[&str]) {
        for label in labels {
            self.point_at_row(label);
            self.press("Return");
        }
    }

    /// Moves to a menu's row with the keys.
    #[track_caller]
    pub fn point_at_row(&self, label: &str) {
        let steps = self.steps_to(label);
        for _ in 0..steps.abs() {
            self.press(if steps > 0 { "Down" } else { "Up" });
        }
    }

    /// Moves the menu's cursor to a row, with a pad.
    #[track_caller]
    pub fn point_at(&self, pad: usize, label: &str) {
        let steps = self.steps_to(label);
        for _ in 0..steps.abs() {
            self.tap(pad, if steps > 0 { "down" } else { "up" });
        }
    }

    /// Picks each of some rows of the menus in turn, with a pad.
    #[track_caller]
    pub fn choose_with(&self, pad: usize, labels: &[&str]) {
        for label in labels {
            self.point_at(pad, label);
            self.tap(pad, "south");
        }
    }

    /// Presses the mouse button at the first point, and lets go at the last.
    pub fn drag(&self, points: &[(u32, u32)]) {
        for (index, (x, y)) in points.iter().enumerate() {
            self.xdotool(&format!("mousemove {x} {y}"));
            if index == 0 {
                self.xdotool("mousedown 1");
            }
        }
        self.xdotool("mouseup 1");
    }

    /// Moves a pad's controls, such as `rt 1 lx -0.5`. At least one must change.
    pub fn set(&self, pad: usize, controls: &str) {
        let before = self.status()["pad_events"].clone();
        (&self.pads[pad]).write_all(format!("{controls}\n").as_bytes()).unwrap();
        self.wait_for("the pad is heard", |status| status["pad_events"] != before || Self::has_gone(status));
        self.settle();
    }

    /// Taps each of a pad's buttons in turn. The four directions are on the d-pad.
    pub fn tap(&self, pad: usize, buttons: &str) {
        for button in buttons.split(' ') {
            let (control, value) = match button {
                "up" => ("dy", -1),
                "down" => ("dy", 1),
                "left" => ("dx", -1),
                "right" => ("dx", 1),
                _ => (button, 1),
            };
            self.set(pad, &format!("{control} {value} {control} 0"));
        }
    }

    /// A part of the screen, such as `100x20+5+5`, as a byte for each pixel's brightness.
    pub fn picture(&self, part: &str) -> Vec<u8> {
        self.x_program("import", &["-window", "root", "-crop", part, "-depth", "8", "gray:-"])
    }

    /// Saves the screen for a person to look at, if `HAIRPIN_PICTURES` is set.
    pub fn photograph(&self, file: &Path) {
        if std::env::var_os("HAIRPIN_PICTURES").is_none() {
            return;
        }
        self.x_program("import", &["-window", "root", file.to_str().unwrap()]);
    }

    fn signal(&self, name: &str) {
        let status = self.status();
        if !status.is_null() && !Self::has_gone(&status) {
            let _ = Command::new("kill").args(["-s", name, &status["pid"].to_string()]).status();
        }
    }

    /// Ends the game as a crash would.
    pub fn kill(&mut self) {
        if let Some(mut game) = self.game.take() {
            self.signal("KILL");
            if self.status().is_null() {
                let _ = game.kill();
            }
            let _ = game.wait();
        }
    }

    /// Asks the game to end with a signal, such as `TERM`, and returns its report.
    pub fn stop_with(&mut self, signal: &str) -> Value {
        self.signal(signal);
        self.finish()
    }

    pub fn stop(&mut self) -> Value {
        self.stop_with("TERM")
    }

    /// Waits for the game to quit by itself, and returns its report.
    pub fn finish(&mut self) -> Value {
        let game = self.game.as_mut().expect("the game was launched");
        wait_until("the game quits", || game.try_wait().unwrap().is_some());
        assert!(game.wait().unwrap().success());
        self.game = None;
        let report = serde_json::from_slice(&fs::read(self.path("report.json")).unwrap()).unwrap();
        fs::remove_file(self.path("report.json")).unwrap();
        report
    }

    /// A file of the data folder.
    pub fn read(&self, file: impl AsRef<Path>) -> String {
        fs::read_to_string(self.data.path().join(file)).unwrap_or_default()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.kill();
        // Asked, not killed, so that it removes its socket.
        let _ = Command::new("kill").arg(self.server.id().to_string()).status();
        let _ = self.server.wait();
    }
}

/// A game without pads that has the keyboard.
pub fn opened(arguments: &str) -> Desktop {
    let mut desktop = Desktop::default();
    desktop.launch(arguments, &[]);
    desktop.focus();
    desktop
}
