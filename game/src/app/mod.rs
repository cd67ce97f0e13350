//! The `hairpin` program: its window, its screens, and the race on them.

mod attract;
mod auto_quality;
mod bindings;
mod desktop;
mod exit;
mod game;
mod graphics;
mod inputs;
mod lan;
mod language;
mod last_race;
pub mod launch;
mod menus;
mod on_screen;
mod one_handed;
mod options;
mod phase;
mod play;
mod player_files;
mod profiles;
mod prompts;
mod seats;
mod sound;
mod window;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
pub use bindings::Action;
use game::Game;
use hairpin_engine::render::Quality;
pub use options::Options;
pub(crate) use seats::{Device, Devices, Seat};

use hairpin_content::cli;
use hairpin_content::install::Shipped;
use hairpin_content::modes::Choice;
use hairpin_content::project::LiveData;
use hairpin_content::project::{ITEMS, Lineup, Project, ProjectError, Rivals, Seating, Tweaks};
use hairpin_race::sim::ai::Difficulty;
use hairpin_race::sim::settings::{MAX_CARS, MAX_LOCAL_PLAYERS, MAX_PLAYERS};

/// The game that is being run gives the command its name and its description.
#[derive(clap::Parser)]
pub struct Args {
    /// Skip the menus and start a race. Players take the connected pads in order
    #[arg(long)]
    race: bool,
    /// Skip the menus and race in this mode, or host it. It is a script's id, or one such as arcade or championship:club-cup [default: quick-race]
    #[arg(long, value_name = "ID", conflicts_with_all = ["attract", "replay", "join"])]
    mode: Option<Choice>,
    /// Put item boxes on the road [default: as in settings.json]
    #[arg(long)]
    items: bool,
    /// Run AI races full screen and in silence until any input, as a screen saver
    #[arg(long, conflicts_with_all = ["race", "replay", "record", "lan"])]
    attract: bool,
    /// The data folder [default: data/ beside the program or in the checkout, or else your own copy of the shipped data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The language, by its tag, such as de. en-XA is a long, made-up one [default: as in the options, or the system's]
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// A track's id or path [default: the one in settings.json]
    #[arg(long)]
    track: Option<String>,
    /// Race it the other way
    #[arg(long)]
    reverse: bool,
    /// The players' vehicle [default: as in settings.json]
    #[arg(long)]
    vehicle: Option<String>,
    /// Laps to the finish [default: as in settings.json]
    #[arg(long, value_parser = cli::laps)]
    laps: Option<u32>,
    /// How many AI cars race [default: those in settings.json]
    #[arg(long, value_name = "N", value_parser = cli::within(0..=MAX_CARS - MAX_PLAYERS))]
    ai: Option<usize>,
    /// How hard the rivals are to beat [default: as in settings.json]
    #[arg(long, value_name = cli::DIFFICULTIES)]
    difficulty: Option<Difficulty>,
    /// How many players share the screen
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = cli::within(1..=MAX_LOCAL_PLAYERS))]
    players: usize,
    /// Show every player in one picture from above, in place of a split screen [default: as in the options]
    #[arg(long)]
    shared_view: bool,
    /// Switch on a cheat, locked or not. Give it once for each
    #[arg(long, value_name = "ID")]
    cheat: Vec<String>,
    /// The same seed and controls give the same race [default: a new one for each race]
    #[arg(long)]
    seed: Option<u64>,
    /// Let the AI drive the players' cars
    #[arg(long)]
    autopilot: bool,
    /// Race a time trial against the ghost in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["replay", "host", "join", "attract"])]
    pub ghost: Option<PathBuf>,
    /// The graphics preset [default: as in the options]
    #[arg(long, value_name = "low|medium|high")]
    quality: Option<Quality>,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", value_parser = cli::size)]
    size: Option<[u32; 2]>,
    /// Draw frames as fast as they come
    #[arg(long)]
    no_vsync: bool,
    /// Quit after this much wall-clock time
    #[arg(long, value_name = "SECONDS", value_parser = cli::within(0.0..=1e9))]
    quit_after: Option<f64>,
    /// Write the race report, as JSON, on exit
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Save the last race as a replay on exit
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write what the game is doing, as JSON, after every frame. It is for scripts that work the window
    #[arg(long, value_name = "FILE")]
    status: Option<PathBuf>,
    /// Watch a replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["race", "record"])]
    replay: Option<PathBuf>,
    /// Host a game on the network, on this UDP port
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = cli::listening_address, group = "lan", conflicts_with = "replay")]
    host: Option<SocketAddr>,
    /// Join a game on the network. With --autopilot, you are always ready
    #[arg(long, value_name = "ADDRESS:PORT", group = "lan", conflicts_with_all = ["replay", "record"])]
    join: Option<String>,
    /// Your name in that game [default: as in the options]
    #[arg(long, value_name = "N", requires = "lan")]
    name: Option<String>,
    /// To join: the game's join code or password. To host: a password of your own, in place of a join code
    #[arg(long, value_name = "P", requires = "lan")]
    password: Option<String>,
    /// Host with no join code, so that anyone who can reach the port gets in and is sent your tracks and models
    #[arg(long, requires = "host", conflicts_with_all = ["password", "join"])]
    open: bool,
}

impl Args {
    fn lineup(&self, seed: u64) -> Lineup {
        Lineup {
            track: self.track.clone(),
            reverse: self.reverse,
            laps: self.laps,
            script: None,
            event: None,
            ghost: None,
            items: self.items.then_some(true),
            seed,
            players: self.players,
            ai: self.ai,
            seating: Seating::all_in(self.vehicle.as_deref()),
            rivals: Rivals { difficulty: self.difficulty, ..Rivals::default() },
            tweaks: Tweaks { cheats: self.cheat.clone(), ..Tweaks::default() },
        }
    }

    /// A fault in the files is worked around, but one in what was asked for by name is not.
    fn check_names(&self, project: &Project) -> Result<(), ProjectError> {
        if self.track.is_some() || self.reverse {
            let track = self.track.as_ref().unwrap_or(&project.settings().race.track);
            let name = if self.reverse { project.reversed_name(track) } else { track.clone() };
            project.track_by_name_or_path(&name)?;
        }
        // A guest's vehicle is one of the host's.
        if self.join.is_none()
            && let Some(vehicle) = &self.vehicle
        {
            project.vehicle(vehicle)?;
        }
        if self.items && self.join.is_none() && project.ids(ITEMS).is_empty() {
            return Err(ProjectError::NoItems(project.store.root().join(ITEMS)));
        }
        for cheat in &self.cheat {
            project.cheat(cheat)?;
        }
        Ok(())
    }

    fn skips_menus(&self) -> bool {
        (self.race || self.mode.is_some()) && self.host.is_none() && self.join.is_none()
    }
}

/// `shipped` is the data that a first run outside a checkout starts from.
pub fn run(args: &Args, shipped: &'static Shipped) -> Result<()> {
    let started = Instant::now();
    let interrupt = cli::Interrupt::catch()?;
    let (folder, news) = hairpin_content::install::data_folder_with_news(args.data.as_deref(), shipped)?;
    let mut game = Game::new(args, &folder, shipped)?;
    if let Some(news) = news {
        game.announce(&news);
    }
    window::run(args, game, started, interrupt)
}
