//! The menus, in the game's own style.

mod axis_learner;
mod card;
mod controls;
mod credits;
mod difficulty;
mod front;
mod garage;
pub mod legend;
mod list;
mod lobby;
mod map;
mod network;
mod options;
mod page;
mod pay_off;
mod photo;
mod plan;
mod profiles;
mod race;
mod replays;
mod school;
mod series;
mod shop;
mod side;
mod tables;
mod tracks;
mod trophies;
mod typing;
mod viewer;

use std::path::PathBuf;
use std::sync::Arc;

use controls::Rebinding;
use garage::Garage;
use hairpin_content::words::{Languages, Words};
use hairpin_engine::input::KeyCode;
use hairpin_engine::ui::{Canvas, CanvasPicture};
pub use list::Intent;
use list::{Cursor, Navigator};
pub use lobby::LanCommand;
use network::Network;
use page::Page;
pub use photo::Photo;
pub use plan::Plan;
use replays::ReplayList;
pub use viewer::Viewer;

use super::lan::Lan;
use super::options::Options;
use super::seats::{Device, Devices};
use hairpin_content::library::Library;
use hairpin_content::modes::{MedalTimes, ModeSession, Profile, RunningScore};
use hairpin_content::project::{Lineup, Project};
use hairpin_race::replay::Playback;
use hairpin_race::sim::track::Track;

/// The throttle and the air brake also choose in a menu, so the results wait for a player who is still driving.
const RESULTS_DEAF_S: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Modes,
    Scripts,
    Tracks,
    /// The same page, with the cursor on the settings beside the list.
    RaceSettings,
    Series,
    School,
    Garage,
    Shop,
    /// A host's shop, between the races of a run.
    Upgrades,
    Replays,
    Watching,
    Pause,
    Results,
    Standings,
    PayOff,
    Options,
    OptionGroup(usize),
    Designing,
    Profiles,
    Profile,
    Controls,
    Credits,
    Network,
    Games,
    Typing,
    Lobby,
    Players,
    Photo,
    Career,
    Trophies,
    Quitting,
    Forfeit,
}

/// What a menu asks the game to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Race as [`Menus::plan`] has it.
    Start,
    /// The driving school's lesson with this id.
    Lesson(String),
    /// The same race again, or the next of a championship or an arcade run.
    Restart,
    /// The same race on the track with this id.
    RaceOn(String),
    /// Back to the front end, and into the garage for [`Menus::plan`], with everyone still seated.
    ToGarage,
    ToMap,
    /// Write a time trial's ghost where the player can find it, to send to a friend.
    SaveGhost,
    Resume,
    OpenWorkbench,
    MainMenu,
    SaveReplay,
    /// Zip a playtester's replays.
    ZipReplays,
    /// Pick a file to open, from anywhere.
    PickFile,
    /// A saved replay, or else that of the race so far.
    Watch(Option<PathBuf>),
    Seek(u64),
    /// Play the replay from just before a tick, with the workbench open on one car.
    PlayMoment {
        tick: u64,
        car: usize,
    },
    NextShot,
    NextCar,
    OpenPhotoMode,
    TakePhoto,
    LeaveReplay,
    Lan(LanCommand),
    /// A way out of a race, for which the player has agreed to lose it.
    Forfeit(Box<Command>),
    Quit,
}

/// What the menus show, and may change.
pub struct Context<'a> {
    pub canvas: Canvas<'a>,
    pub words: &'a Words,
    pub languages: &'a Languages,
    pub logo: Option<CanvasPicture>,
    pub has_workbench: bool,
    pub devices: &'a Devices<'a>,
    /// The one that was used last.
    pub device: Device,
    pub options: &'a mut Options,
    pub profile: &'a mut Profile,
    pub project: &'a Project,
    pub lineup: &'a Lineup,
    pub library: &'a Library,
    pub mode_session: &'a ModeSession,
    pub lan: Option<&'a Lan>,
    pub playback: Option<&'a Playback>,
    pub trial_medals: Option<MedalTimes>,
}

/// The open pages, with the one in front last. With none open, the race has the controls.
#[derive(Default)]
pub struct Menus {
    stack: Vec<(Screen, Cursor)>,
    navigator: Navigator,
    rebinding: Rebinding,
    garage: Garage,
    side: side::Side,
    map: map::Map,
    pay_off: pay_off::PayOff,
    /// The points of the races since the title.
    score: RunningScore,
    /// How many tracks past the next one the results are offering.
    tracks_skipped: i32,
    /// The name of the profile whose page was opened last.
    edited_profile: String,
    replays: ReplayList,
    network: Network,
    /// The way out of the race that the player is being asked about.
    way_out: Option<Command>,
    /// The track on show, and the digest that its records are known by.
    track_version: Option<(Arc<Track>, String)>,
    /// The press that opened a page must not also work it.
    is_fresh: bool,
    /// Seconds since a page was opened.
    open_s: f32,
    /// Seconds since anything was pressed or moved.
    idle_s: f32,
    pub plan: Plan,
    pub viewer: Viewer,
    pub photo: Photo,
    /// What was asked in the last frame, for the sounds.
    pub intent: Intent,
}

impl Menus {
    pub fn top(&self) -> Option<Screen> {
        self.stack.last().map(|(screen, _)| *screen)
    }

    pub fn is_open(&self, screen: Screen) -> bool {
        self.stack.iter().any(|(open, _)| *open == screen)
    }

    /// Opens the pages that lead to the plan's garage, and then that. Call it at the title.
    pub fn open_way_to_garage(&mut self, project: &Project, lineup: &Lineup, career: &hairpin_content::modes::Career) {
        if self.plan.event.is_some() {
            self.open_map(project, career);
        } else {
            self.open(Screen::Modes);
            self.open_tracks(project, lineup);
        }
        self.reopen_garage();
    }

    /// The page that the others were opened from.
    pub fn root(&self) -> Option<Screen> {
        self.stack.first().map(|(screen, _)| *screen)
    }

    /// The row that the cursor is on, once the page in front is taking input.
    pub fn row(&self) -> Option<usize> {
        let is_deaf = self.top() == Some(Screen::Results) && self.open_s <= RESULTS_DEAF_S;
        if is_deaf || self.is_fresh {
            return None;
        }
        self.stack.last().map(|(_, cursor)| cursor.row)
    }

    pub fn is_binding(&self) -> bool {
        self.rebinding.is_waiting()
    }

    pub fn open(&mut self, screen: Screen) {
        self.open_at(screen, 0);
    }

    fn open_at(&mut self, screen: Screen, row: usize) {
        self.stack.push((screen, Cursor::at(row)));
        self.is_fresh = true;
        self.open_s = 0.0;
    }

    pub fn close_top(&mut self) {
        self.stack.pop();
    }

    /// Closes a page, and those that were opened from it.
    pub fn close(&mut self, screen: Screen) {
        if let Some(depth) = self.stack.iter().position(|(open, _)| *open == screen) {
            self.stack.truncate(depth);
        }
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
        self.rebinding = Rebinding::default();
    }

    pub fn show(&mut self, context: &mut Context) -> Option<Command> {
        if self.top() != Some(Screen::Games) {
            self.network.browser = None;
        }
        let io = context.canvas.ui().io();
        self.intent = self.navigator.read(context.devices, &context.devices.all(), io.delta_time);
        let is_idle = self.intent == Intent::default() && io.mouse_delta == [0.0; 2] && !self.is_fresh;
        self.idle_s = if is_idle { self.idle_s + io.delta_time } else { 0.0 };
        let key = |key| f32::from(context.devices.keyboard.is_some_and(|keys| keys.is_down(key)));
        let tilt: f32 = context.devices.pads.iter().map(|pad| -pad.right_stick.y).filter(|tilt| tilt.abs() > 0.3).sum();
        let is_new = self.is_fresh || self.intent != Intent::default();
        self.side.begin(io.delta_time, tilt + key(KeyCode::PageDown) - key(KeyCode::PageUp), is_new);
        if std::mem::take(&mut self.is_fresh) || self.stack.is_empty() {
            self.intent = Intent::default();
            self.navigator.ignore_held();
        }
        self.open_s += io.delta_time;
        self.intent.accept &= self.top() != Some(Screen::Results) || self.open_s > RESULTS_DEAF_S;
        let ((screen, mut cursor), depth) = (*self.stack.last()?, self.stack.len());
        let can_go_back = !matches!(screen, Screen::Title | Screen::Results | Screen::Lobby | Screen::Typing)
            && !self.rebinding.is_waiting();
        let side = std::mem::take(&mut self.side);
        let page = Page {
            canvas: context.canvas,
            words: context.words,
            intent: self.intent,
            family: context.devices.kind(context.device).family,
            can_go_back,
            side: &side,
            side_corner: None,
        };
        let command = self.page(screen, &page, &mut cursor, context);
        // In the garage, each player's B is their own.
        let goes_back = page.finish() || (can_go_back && page.intent.back && screen != Screen::Garage);
        self.side = side;
        if let Some((_, kept)) = self.stack.get_mut(depth - 1).filter(|(open, _)| *open == screen) {
            *kept = cursor;
        }
        match screen {
            _ if !goes_back => command,
            // These two pages stand for a phase of the game, so the game closes them.
            Screen::Pause => Some(Command::Resume),
            Screen::Watching => Some(Command::LeaveReplay),
            _ => {
                self.stack.truncate(depth - 1);
                command
            }
        }
    }

    fn page(&mut self, screen: Screen, page: &Page, cursor: &mut Cursor, context: &mut Context) -> Option<Command> {
        match screen {
            Screen::Title => return self.title(page, cursor, context),
            Screen::Modes => self.modes(page, cursor, context),
            Screen::Tracks | Screen::RaceSettings => return self.tracks(page, cursor, context),
            Screen::Career => self.map(page, context),
            Screen::Trophies => self.trophies(page, cursor, context),
            Screen::PayOff => return self.pay_off(page, cursor, context),
            Screen::Quitting => return self.quitting(page, cursor),
            Screen::OptionGroup(group) => self.option_group(page, cursor, group, context),
            Screen::Designing => return options::designing(page, cursor, context),
            Screen::Profiles => self.profiles(page, cursor, context),
            Screen::Profile => self.profile(page, cursor, context),
            Screen::Scripts => self.scripts(page, cursor, context),
            Screen::Series => self.series(page, cursor, context),
            Screen::School => return school::lessons(page, cursor, context),
            Screen::Garage => return self.garage(page, context),
            Screen::Shop => return self.shop(page, cursor, context),
            Screen::Upgrades => return shop::hosted(page, cursor, context).map(Command::Lan),
            Screen::Replays => return self.replays.show(page, cursor, context),
            Screen::Watching => return self.viewer.show(page, context),
            Screen::Pause => return self.pause(page, cursor, context),
            Screen::Forfeit => return self.forfeit(page, cursor),
            Screen::Photo => return self.photo.show(page, context),
            Screen::Results => return self.results(page, cursor, context),
            Screen::Standings => return race::standings(self, page, cursor, context),
            Screen::Options => self.options(page, cursor, context),
            Screen::Credits => credits::show(page, cursor, context.project.game()),
            Screen::Network => return self.network(page, cursor, context),
            Screen::Games => return self.games(page, cursor, context),
            Screen::Typing => return self.typing(page, context),
            Screen::Lobby => return self.lobby(page, cursor, context).map(Command::Lan),
            Screen::Players => return Self::players(page, cursor, context).map(Command::Lan),
            Screen::Controls => self.rebinding.show(page, cursor, context),
        }
        None
    }
}
