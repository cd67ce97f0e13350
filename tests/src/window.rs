//! Runs the real window on a private X server, and works it with emulated pads, keys and a mouse.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::{checkout, program, scratch_data};

/// Long enough for several frames on a software renderer.
const BEAT_S: f32 = 0.25;

/// A screen, a data folder and a user folder.
pub struct Desktop {
    pub data: TempDir,
    pub home: TempDir,
    display: String,
    server: Child,
    game: Option<Child>,
    /// A software renderer needs every core, so windows take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Default for Desktop {
    fn default() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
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
            home: TempDir::new().unwrap(),
            display: format!(":{}", number.trim()),
            server,
            game: None,
            _turn,
        }
    }
}

/// Waits for something that a working game does within moments.
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    fn report_path(&self) -> PathBuf {
        self.home.path().join("report.json")
    }

    /// Starts the game, with one emulated pad for each timeline.
    pub fn launch(&mut self, arguments: &str, timelines: &[&str]) {
        let mut command = Command::new(if timelines.is_empty() {
            program("hairpin")
        } else {
            checkout().join("tests/tools/virtual-pad")
        });
        for (index, timeline) in timelines.iter().enumerate() {
            let path = self.home.path().join(format!("pad-{index}"));
            fs::write(&path, timeline).unwrap();
            command.arg(path);
        }
        if !timelines.is_empty() {
            command.arg("--").arg(program("hairpin"));
        }
        command
            .args(arguments.split_whitespace())
            .arg("--data")
            .arg(self.data.path())
            .arg("--report")
            .arg(self.report_path());
        command
            .env("DISPLAY", &self.display)
            .env("HAIRPIN_HOME", self.home.path())
            .env("XDG_RUNTIME_DIR", self.home.path())
            .env_remove("WAYLAND_DISPLAY");
        self.game = Some(command.spawn().unwrap());
    }

    /// Gives the window the keyboard once it is drawing, as a window manager would.
    pub fn focus(&self) {
        self.xdotool("search --sync --onlyvisible --name ^Hairpin");
        wait_until("the window draws", || self.brightness() > 0.05);
        self.xdotool(&format!("search --name ^Hairpin windowfocus --sync sleep {BEAT_S}"));
    }

    fn brightness(&self) -> f32 {
        let output = Command::new("import")
            .args(["-window", "root", "-format", "%[fx:mean]", "info:"])
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8_lossy(&output.expect("ImageMagick is installed").stdout).trim().parse().unwrap_or(0.0)
    }

    pub fn xdotool(&self, script: &str) {
        let status = Command::new("timeout")
            .args(["30", "xdotool"])
            .args(script.split_whitespace())
            .env("DISPLAY", &self.display)
            .stdout(Stdio::null())
            .status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {script}");
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("keydown {keys} sleep {BEAT_S} keyup {keys} sleep {}", 2.0 * BEAT_S));
    }

    pub fn click(&self, at: (u32, u32)) {
        self.drag(&[at]);
    }

    /// Presses the mouse button at the first point, and lets go at the last.
    pub fn drag(&self, points: &[(u32, u32)]) {
        let moves: Vec<_> = points.iter().map(|(x, y)| format!("mousemove {x} {y} sleep {BEAT_S}")).collect();
        self.xdotool(&format!(
            "{} mousedown 1 sleep {BEAT_S} {} mouseup 1 sleep {BEAT_S}",
            moves[0],
            moves[1..].join(" ")
        ));
    }

    /// Ends the game as a crash would.
    pub fn kill(&mut self) {
        if let Some(mut game) = self.game.take() {
            let _ = (game.kill(), game.wait());
        }
    }

    /// Waits for the game to quit by itself, and returns its report.
    pub fn finish(&mut self) -> Value {
        let game = self.game.as_mut().expect("the game was launched");
        wait_until("the game quits", || game.try_wait().unwrap().is_some());
        assert!(game.wait().unwrap().success());
        serde_json::from_slice(&fs::read(self.report_path()).unwrap()).unwrap()
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.data.path().join(file)).unwrap_or_default()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.kill();
        // Asked, not killed, so that it removes its socket.
        let _ = (Command::new("kill").arg(self.server.id().to_string()).status(), self.server.wait());
    }
}

/// A timeline of presses of a pad's buttons, one every 0.6 s from `start`. The four directions are on the d-pad.
pub fn taps(start: f32, buttons: &str) -> String {
    let tap = |(index, button): (usize, &str)| {
        let (control, value) = match button {
            "up" => ("dy", -1),
            "down" => ("dy", 1),
            "left" => ("dx", -1),
            "right" => ("dx", 1),
            _ => (button, 1),
        };
        let time = start + 0.6 * index as f32;
        format!("{time} {control} {value}\n{} {control} 0\n", time + 0.2)
    };
    buttons.split(' ').enumerate().map(tap).collect()
}
