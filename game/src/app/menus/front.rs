//! From the title to a choice of mode, and of track or series.

use std::sync::Arc;

use glam::{Vec2, vec2};
use hairpin_engine::ui::Rect;

use super::list::{Cursor, List};
use super::page::{LEFT, LIST_TOP, Page, display_name};
use super::{Command, Context, Menus, ReplayList, Screen, difficulty, tables};
use crate::app::seats::Device;
use hairpin_content::modes::time_trial::LapRecord;
use hairpin_content::modes::version::track_version;
use hairpin_content::modes::{Best, Choice, ModeKind, Picks};
use hairpin_content::project::{Lineup, Project, Rivals, SERIES, Seating, TRACKS, Tweaks};
use hairpin_race::sim::ai::Difficulty;
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::settings::MAX_LAPS;
use hairpin_race::sim::vehicle::CLUB;
use hairpin_race::sim::vehicle::Division;
use hairpin_race::sim::vehicle::kinds::VehicleKind;
use hairpin_view::hud::minimap;
use hairpin_view::hud::style::{CORAL, CREAM, INK, faded, ordinal, plate, shadowed};

/// The most cars that the menus put in a race.
const MENU_CARS: usize = 20;
/// Left alone this long, the title makes way for the race behind it.
const IDLE_S: f32 = 12.0;
/// The race behind the list moves to a track once the cursor has rested on it this long.
const PREVIEW_AFTER_S: f32 = 0.35;

/// What has been chosen so far.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub choice: Choice,
    track: String,
    reverse: bool,
    laps: u32,
    rivals: u32,
    pub(super) difficulty: Option<Difficulty>,
    /// Each player's device and vehicle.
    pub players: Vec<(Device, String)>,
    /// Cheats last for this run only: one left on would block lap records.
    pub cheats: Vec<String>,
}

impl Plan {
    /// `lineup`, with what was chosen in place of what it had.
    pub fn lineup(&self, project: &Project, lineup: &Lineup) -> Lineup {
        let first = self.players.first().and_then(|(_, id)| project.vehicle(id).ok());
        // The settings' rivals are meant for the club cars. Against anything else, they take the like.
        let division = first.map(|(_, vehicle)| vehicle.division());
        let division = division.filter(|division| *division != Division(VehicleKind::Car, CLUB));
        let (rivals, players) = (self.rivals as usize, self.players.len());
        Lineup {
            track: Some(self.track.clone()), // The choice is kept while the cursor passes over tracks that go only one way.
            reverse: self.reverse && project.reversed_track(&self.track).is_ok(),
            laps: Some(self.laps),
            players, // Only the command line or the settings ask for more than the dial goes to.
            ai: Some(if rivals < MENU_CARS { rivals.min(MENU_CARS - players) } else { rivals })
                .filter(|count| *count != project.settings().ai.len()),
            rivals: Rivals { division, difficulty: self.difficulty, ..lineup.rivals.clone() },
            seating: Seating {
                vehicles: std::array::from_fn(|seat| Some(self.players.get(seat)?.1.clone())),
                ..lineup.seating.clone()
            },
            tweaks: Tweaks { flip: None, cheats: self.cheats.clone(), ..lineup.tweaks.clone() },
            ..lineup.clone()
        }
    }
}

pub(super) fn direction_dial(list: &mut List, reverse: &mut bool) {
    list.cycle("Direction", reverse, &[false, true], |reverse| if reverse { "Reverse" } else { "Forward" }.into());
}

impl Menus {
    /// The track that the race behind the menus should be on, if any is being looked at.
    pub fn previewed_track(&self) -> Option<&str> {
        let is_resting = self.top() == Some(Screen::Tracks) && self.idle_s > PREVIEW_AFTER_S;
        let is_chosen =
            self.top() == Some(Screen::Garage) && self.stack.iter().any(|(screen, _)| *screen == Screen::Tracks);
        (is_resting || is_chosen).then_some(&self.plan.track)
    }

    pub(super) fn title(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        let canvas = &page.canvas;
        let size = page.canvas.size();
        let shown = (IDLE_S - self.idle_s).clamp(0.0, 1.0);
        canvas.fade(Vec2::ZERO, size * vec2(0.7, 1.0), [faded(INK, 0.75 * shown), faded(INK, 0.0)]);
        let height = 70.0 + 70.0 * shown * shown;
        shadowed(canvas, vec2(LEFT, height), height, 0.0, CREAM, "HAIRPIN");
        plate(canvas, vec2(LEFT, height * 1.52), vec2(canvas.text_width(height, "HAIRPIN"), height * 0.08), CORAL);
        if shown == 0.0 {
            let prompt = if page.shows_pad { "Press A" } else { "Press Enter" };
            shadowed(
                canvas,
                vec2(LEFT, size.y - 40.0),
                26.0,
                0.0,
                faded(CREAM, 0.7 + 0.3 * (self.idle_s * 3.0).sin()),
                prompt,
            );
            *cursor = Cursor::default();
            return None;
        }
        page.hint(["A  Choose", "Enter  Choose"]);
        self.offer_school(page, context);
        let mut list = List::new(*canvas, cursor, page.intent, vec2(LEFT, 300.0), vec2(380.0, 52.0));
        if list.button("Play") {
            let (lineup, settings) = (context.lineup, context.project.settings());
            let track = lineup.track.as_ref().unwrap_or(&settings.race.track);
            let forward = context.project.forward_name(track);
            self.plan.track = forward.unwrap_or(track).into();
            self.plan.reverse = lineup.reverse || forward.is_some();
            self.plan.laps = lineup.laps.unwrap_or(settings.race.laps);
            self.plan.rivals = lineup.ai.unwrap_or(settings.ai.len()) as u32;
            self.plan.difficulty = lineup.rivals.difficulty.or(context.profile.progress().difficulty.chosen());
            self.open(Screen::Modes);
        }
        if list.entry("Career", if self.plan.cheats.is_empty() { "" } else { "cheats on" }, true) {
            self.open(Screen::Career);
        }
        if list.button("Replays") {
            self.replays = ReplayList::of(context.library);
            self.open(Screen::Replays);
        }
        if list.button("Options") {
            self.open(Screen::Options);
        }
        let workbench = list.button("Workbench").then_some(Command::OpenWorkbench);
        workbench.or(list.button("Quit").then_some(Command::Quit))
    }

    pub(super) fn modes(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        page.heading("PLAY");
        let (records, mut list) = (context.profile.records(), page.list(cursor));
        for kind in ModeKind::all() {
            let note = match (kind.best)(records) {
                Some(Best::Wins(count)) => format!("{count} won"),
                Some(Best::Metres(metres)) => context.options.units.distance(metres.into()),
                None => String::new(),
            };
            let is_picked = list.entry(kind.name, &note, true);
            if list.is_chosen() {
                page.aside(0, kind.help);
            }
            if is_picked {
                self.plan.choice = kind.choice();
                self.open_picks(kind.picks, context);
            }
        }
        if list.button("LAN") {
            self.open(Screen::Network);
        }
        if list.is_chosen() {
            page.aside(0, "Race the others on your network. The host can tune everyone's race as it runs.");
        }
    }

    /// Opens the page that follows the choice of a mode.
    fn open_picks(&mut self, picks: Picks, context: &Context) {
        match picks {
            Picks::Track { laps, rivals } => {
                let dials = 1 + usize::from(laps) + if rivals { 2 } else { 0 };
                let row = self.track_names(context).iter().position(|name| self.is_planned(name, context));
                self.open_at(Screen::Tracks, dials + row.unwrap_or(0));
            }
            Picks::Series => self.open_at(Screen::Series, 1),
            Picks::Upgrades => self.open(Screen::Shop),
            Picks::Lesson => self.open_school(context),
            Picks::Nothing => self.open_garage(context),
        }
    }

    fn is_planned(&self, id: &str, context: &Context) -> bool {
        context.project.find(TRACKS, &self.plan.track).unwrap_or(&self.plan.track) == id
    }

    /// Those of the data folder, after any that the command line gave by its path.
    fn track_names(&self, context: &Context) -> Vec<String> {
        let named = context.lineup.track.as_deref().map(|name| context.project.forward_name(name).unwrap_or(name));
        let outside = named.filter(|name| context.project.find(TRACKS, name).is_err());
        outside.into_iter().chain(context.project.ids(TRACKS)).map(String::from).collect()
    }

    pub(super) fn tracks(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) {
        page.heading("TRACK");
        let mut list = page.list(cursor);
        let (has_laps, has_rivals) = (!self.plan.choice.kind.sets_laps(), !self.plan.choice.kind.sets_rivals());
        direction_dial(&mut list, &mut self.plan.reverse);
        let help = if has_rivals { self.difficulty_dial(&mut list, context) } else { None };
        if has_laps {
            self.plan.laps = list.count("Laps", self.plan.laps, 1..=MAX_LAPS);
        }
        if has_rivals {
            self.plan.rivals = list.count("Rivals", self.plan.rivals, 0..=MENU_CARS as u32 - 1);
        }
        for name in self.track_names(context) {
            let stem = name.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".json");
            let is_picked = list.button(&display_name(stem));
            if list.is_chosen() {
                self.plan.track.clone_from(&name);
            }
            if is_picked && context.project.track_by_name_or_path(&name).is_ok() {
                self.open_garage(context);
            }
        }

        let rivals =
            if has_rivals { format!(", {} rivals and their difficulty", self.plan.rivals) } else { String::new() };
        let laps = if has_laps { format!(", {} laps", self.plan.laps) } else { String::new() };
        page.under_table(&format!("At the top of the list: direction{laps}{rivals}"));
        let (id, track) = match context.project.track_by_name_or_path(&self.plan.track) {
            Ok(found) => found,
            Err(error) => return page.aside(0, &error.to_string()),
        };
        let reversed = self.plan.reverse.then(|| context.project.reversed_track(&self.plan.track));
        let help = help
            .or(matches!(reversed, Some(Err(_))).then_some("This track goes only one way, so it is raced forward."));
        let (id, track) = reversed.and_then(Result::ok).unwrap_or((id, track));
        let (left, width) = page.side();
        _ = minimap::outline(
            &page.canvas,
            &track,
            Rect { origin: vec2(left + 20.0, LIST_TOP - 110.0), size: vec2(width - 40.0, 330.0) },
            7.0,
        );
        page.fact(
            8,
            if track.is_stage() { "Stage, in one run" } else { "Length" },
            &context.options.units.distance(track.lap_length.into()),
        );
        self.track_version.take_if(|(known, _)| !Arc::ptr_eq(known, &track));
        let (_, version) = self.track_version.get_or_insert_with(|| (Arc::clone(&track), track_version(&track.layout)));
        let laps = context.profile.records().laps.iter().filter(|record| record.track_version == *version);
        let best = |record: &LapRecord| {
            let help = if record.help.names().is_empty() { "" } else { ", with help" };
            format!("{}  in the {}{help}", lap_clock(record.time_s), display_name(&record.vehicle))
        };
        let is_outdated = context.profile.records().laps.iter().any(|record| record.track == id);
        let none = if is_outdated { "none since the track changed" } else { "none yet" };
        page.fact(
            9,
            "Time trial record",
            &page.cell(0.6, &laps.min_by(|a, b| a.time_s.total_cmp(&b.time_s)).map_or(none.into(), best)),
        );
        page.aside(10, help.unwrap_or(&track.layout.description));
    }

    pub(super) fn series(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) {
        page.heading("CHAMPIONSHIP");
        let (mut list, project) = (page.list(cursor), context.project);
        let help = self.difficulty_dial(&mut list, context);
        if project.ids(SERIES).is_empty() {
            page.aside(0, "There is no series in the data folder. Make one in the workbench, under Modes.");
        } else if let Some(help) = help {
            page.aside(0, help);
        }
        for (id, series) in project.ids(SERIES).into_iter().filter_map(|id| project.series(id).ok()) {
            let season = context.profile.progress().season(id).cloned().unwrap_or_default();
            let is_locked = context.profile.progress().is_locked(series.class, project);
            let is_under_way = !season.results.is_empty() && !season.is_complete(series);
            let note = match season.best_place as usize {
                _ if is_locked => "locked".into(),
                _ if is_under_way => format!("round {}", season.results.len() + 1),
                0 => String::new(),
                place => format!("best {place}{}", ordinal(place)),
            };
            let mut is_picked = list.entry(&display_name(id), &note, !is_locked);
            let mut is_shown = list.is_chosen();
            if is_under_way {
                if !is_locked && list.risky("    Start it over") {
                    context.profile.progress_mut().season_mut(id).results.clear();
                    is_picked = true;
                }
                is_shown |= list.is_chosen();
            }
            if is_shown && is_under_way {
                page.fact(0, "Next", &page.cell(0.7, &display_name(&series.rounds[season.results.len()].track)));
                tables::standings(page, 1, &season.standings(series), |name| name.starts_with("Player "));
            } else if is_shown {
                let fixed = series.difficulty.chosen().map(|level| format!(" Always on {}.", difficulty::name(level)));
                page.aside(0, &(series.description.clone() + &fixed.unwrap_or_default()));
                for (index, round) in series.rounds.iter().take(9).enumerate() {
                    let track = page.cell(0.7, &format!("{}   {}", index + 1, display_name(&round.track)));
                    page.fact(
                        index + 2,
                        &track,
                        &format!("{} lap{}", round.laps, if round.laps == 1 { "" } else { "s" }),
                    );
                }
                let place = series.unlocking_place as usize;
                if place > 0 && !is_locked && context.profile.progress().is_locked(series.unlocks, project) {
                    let text = format!("End it {place}{} or better to unlock the pro cars.", ordinal(place));
                    page.aside(series.rounds.len().min(9) + 2, &text);
                }
            }
            if is_picked {
                self.plan.choice.subject = id.into();
                self.open_garage(context);
            }
        }
    }
}
