//! From the title to a choice of mode, and of track or series.

use std::sync::Arc;

use glam::{Vec2, vec2};
use hairpin_engine::ui::Rect;

use super::list::{Cursor, List};
use super::page::{CHOOSE, LEFT, LIST_TOP, Page};
use super::{Command, Context, Menus, ReplayList, Screen, difficulty, tables};
use crate::app::seats::Device;
use hairpin_content::modes::Series;
use hairpin_content::modes::time_trial::LapRecord;
use hairpin_content::modes::version::version_of;
use hairpin_content::modes::{Best, Choice, LAN, ModeKind, Picks, scripted};
use hairpin_content::project::{Lineup, Project, Rivals, SERIES, Seating, TRACKS, Tweaks};
use hairpin_content::{phrase, say};
use hairpin_race::sim::ai::Difficulty;
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::settings::MAX_LAPS;
use hairpin_view::hud::minimap;
use hairpin_view::hud::style::{CORAL, CREAM, INK, faded, fit, plate, shadowed};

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
    has_items: bool,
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
        // The settings' rivals are meant for the settings' own player. Against another kind or class, they take the like.
        let division = first.map(|(_, vehicle)| vehicle.division());
        let usual = project.vehicle(&project.settings().players[0].vehicle).ok().map(|(_, vehicle)| vehicle.division());
        let division = division.filter(|division| Some(*division) != usual);
        let (rivals, players) = (self.rivals as usize, self.players.len());
        Lineup {
            track: Some(self.track.clone()), // The choice is kept while the cursor passes over tracks that go only one way.
            reverse: self.reverse && project.reversed_track(&self.track).is_ok(),
            laps: Some(self.laps),
            items: if self.choice.offers_items(project) { Some(self.has_items) } else { None },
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
    let words = list.words;
    let name = |reverse| if reverse { words.get("reverse") } else { words.get("forward") };
    list.cycle(&words.get("direction"), reverse, &[false, true], name);
}

pub(super) fn items_dial(list: &mut List, has_items: &mut bool) {
    let words = list.words;
    list.cycle(
        &words.get("items"),
        has_items,
        &[false, true],
        |is_on| if is_on { words.get("on") } else { words.get("off") },
    );
}

/// The game's logo, or else its title, `height` high.
fn draw_name(context: &Context, height: f32) {
    let (canvas, at) = (&context.canvas, vec2(LEFT, height));
    let room = canvas.size().x - 2.0 * LEFT;
    if let Some(logo) = context.logo {
        return canvas.picture(logo, at, (1.4 * height).min(room / logo.aspect));
    }
    let title = context.project.game().title.to_uppercase();
    let height = (height * room / canvas.text_width(height, &title).max(room)).max(0.3 * height);
    let (title, height) = fit(canvas, height, room, &title);
    shadowed(canvas, at, height, 0.0, CREAM, &title);
    plate(canvas, at + Vec2::Y * 0.52 * height, vec2(canvas.text_width(height, &title), height * 0.08), CORAL);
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
        draw_name(context, 70.0 + 70.0 * shown * shown);
        let words = page.words;
        if shown == 0.0 {
            let prompt = &say!(words, "press", input = words.input(if page.shows_pad { "A" } else { "Enter" }));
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
        page.hint(&[CHOOSE]);
        self.offer_school(page, context);
        let mut list = List::new(page, cursor, vec2(LEFT, 300.0), vec2(410.0, 52.0));
        if list.button("play") {
            let (lineup, settings) = (context.lineup, context.project.settings());
            let track = lineup.track.as_ref().unwrap_or(&settings.race.track);
            let forward = context.project.forward_name(track);
            self.plan.track = forward.unwrap_or(track).into();
            self.plan.reverse = lineup.reverse || forward.is_some();
            self.plan.laps = lineup.laps.unwrap_or(settings.race.laps);
            self.plan.has_items = lineup.items.unwrap_or(settings.race.items);
            self.plan.rivals = lineup.ai.unwrap_or(settings.ai.len()) as u32;
            self.plan.difficulty = lineup.rivals.difficulty.or(context.profile.progress().difficulty.chosen());
            self.open(Screen::Modes);
        }
        let note = if self.plan.cheats.is_empty() { String::new() } else { words.get("cheats-on") };
        if list.entry(&words.get("career"), &note, true) {
            self.open(Screen::Career);
        }
        if list.button("replays") {
            self.replays = ReplayList::of(context.library);
            self.open(Screen::Replays);
        }
        if list.button("options") {
            self.open(Screen::Options);
        }
        let zip = (context.project.game().playtest && list.button("zip-races")).then_some(Command::ZipReplays);
        let workbench = (context.has_workbench && list.button("workbench")).then_some(Command::OpenWorkbench);
        zip.or(workbench).or(list.button("quit").then_some(Command::Quit))
    }

    pub(super) fn modes(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        page.heading("heading-play");
        let words = page.words;
        let (records, mut list) = (context.profile.records(), page.list(cursor));
        for kind in ModeKind::offered(context.project) {
            let note = match (kind.best)(records) {
                Some(Best::Wins(count)) => say!(words, "won", count = count),
                Some(Best::Metres(metres)) => context.options.units.distance(metres.into()),
                None => String::new(),
            };
            let is_picked = list.entry(&words.name("mode", kind.id), &note, true);
            if list.is_chosen() {
                page.aside(0..4, &words.help("mode", kind.id));
            }
            if is_picked {
                self.plan.choice = kind.choice();
                self.open_picks(kind.picks, context);
            }
        }
        if !context.project.game().allows(LAN) {
            return;
        }
        if list.button("lan") {
            self.open(Screen::Network);
        }
        if list.is_chosen() {
            page.note("lan.help");
        }
    }

    /// Opens the page that follows the choice of a mode.
    fn open_picks(&mut self, picks: Picks, context: &Context) {
        match picks {
            Picks::Track { .. } => self.open_tracks(context),
            Picks::Script => self.open(Screen::Scripts),
            Picks::Series => self.open_at(Screen::Series, 1),
            Picks::Upgrades => self.open(Screen::Shop),
            Picks::Lesson => self.open_school(context),
            Picks::Nothing => self.open_garage(context),
        }
    }

    /// The cursor starts on the track, below the dials.
    fn open_tracks(&mut self, context: &Context) {
        let (choice, project) = (&self.plan.choice, context.project);
        let has_rivals = !choice.kind.sets_rivals();
        let dials = [true, has_rivals, !choice.sets_laps(project), has_rivals, choice.offers_items(project)];
        let row = self.track_names(context).iter().position(|name| self.is_planned(name, context));
        self.open_at(Screen::Tracks, dials.into_iter().filter(|is_shown| *is_shown).count() + row.unwrap_or(0));
    }

    pub(super) fn scripts(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        page.heading("heading-party");
        let (words, mut list) = (page.words, page.list(cursor));
        for choice in scripted::offered(context.project) {
            let is_picked = list.entry(&words.say(&choice.name()), "", true);
            if let Some(declared) = choice.declaration(context.project).filter(|_| list.is_chosen()) {
                page.aside(0..4, &words.description("script", &choice.subject, &declared.description));
            }
            if is_picked {
                self.plan.choice = choice;
                self.open_tracks(context);
            }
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
        page.narrow_heading("heading-track");
        let words = page.words;
        let mut list = page.list(cursor);
        let (has_laps, has_rivals) =
            (!self.plan.choice.sets_laps(context.project), !self.plan.choice.kind.sets_rivals());
        direction_dial(&mut list, &mut self.plan.reverse);
        let help = if has_rivals { self.difficulty_dial(&mut list, context) } else { None };
        if has_laps {
            self.plan.laps = list.count("lap-count", self.plan.laps, 1..=MAX_LAPS);
        }
        if has_rivals {
            self.plan.rivals = list.count("rival-count", self.plan.rivals, 0..=MENU_CARS as u32 - 1);
        }
        let offers_items = self.plan.choice.offers_items(context.project);
        if offers_items {
            items_dial(&mut list, &mut self.plan.has_items);
        }
        for name in self.track_names(context) {
            let stem = name.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".json");
            let is_picked = list.entry(&words.name("track", stem), "", true);
            if list.is_chosen() {
                self.plan.track.clone_from(&name);
            }
            if is_picked && context.project.track_by_name_or_path(&name).is_ok() {
                self.open_garage(context);
            }
        }

        let laps = has_laps.then(|| say!(words, "laps", count = self.plan.laps));
        let rivals = has_rivals.then(|| say!(words, "rivals-and-difficulty", count = self.plan.rivals));
        let items = offers_items.then(|| words.get("the-items"));
        let dials = words.list([words.get("the-direction")].into_iter().chain(laps).chain(items).chain(rivals));
        page.under_table(&say!(words, "dials-at-top", dials = dials));
        let (id, track) = match context.project.track_by_name_or_path(&self.plan.track) {
            Ok(found) => found,
            Err(error) => return page.aside(0..4, &error.to_string()),
        };
        let reversed = self.plan.reverse.then(|| context.project.reversed_track(&self.plan.track));
        let help = help.or(matches!(reversed, Some(Err(_))).then(|| words.get("one-way-track")));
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
            if track.is_stage() { "stage-length" } else { "length" },
            &context.options.units.distance(track.lap_length.into()),
        );
        self.track_version.take_if(|(known, _)| !Arc::ptr_eq(known, &track));
        let (_, version) = self.track_version.get_or_insert_with(|| (Arc::clone(&track), version_of(&track)));
        let laps = context.profile.records().laps.iter().filter(|record| record.track_version == *version);
        let best = |record: &LapRecord| {
            let best =
                if record.help.names().is_empty() { phrase!("record-in") } else { phrase!("record-in-with-help") };
            words.say(
                &best.with("time", lap_clock(record.time_s)).with("vehicle", words.name("vehicle", &record.vehicle)),
            )
        };
        let is_outdated = context.profile.records().laps.iter().any(|record| record.track == id);
        let none = if is_outdated { words.get("none-since-change") } else { words.get("none-yet") };
        page.fact(9, "trial-record", &laps.min_by(|a, b| a.time_s.total_cmp(&b.time_s)).map_or(none, best));
        page.aside(10..13, &help.unwrap_or_else(|| words.description("track", &id, &track.layout.description)));
    }

    pub(super) fn series(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) {
        page.heading("heading-championship");
        let words = page.words;
        let (mut list, project) = (page.list(cursor), context.project);
        let help = self.difficulty_dial(&mut list, context);
        if let Some(help) = help {
            page.aside(0..4, &help);
        }
        for (id, series) in project.ids(SERIES).into_iter().filter_map(|id| project.series(id).ok()) {
            let season = context.profile.progress().season(id).cloned().unwrap_or_default();
            let is_locked = context.profile.progress().is_locked(series.class, project);
            let is_under_way = !season.results.is_empty() && !season.is_complete(series);
            let note = match season.best_place as usize {
                _ if is_locked => words.get("locked"),
                _ if is_under_way => say!(words, "round-number", round = season.results.len() + 1),
                0 => String::new(),
                place => say!(words, "best-place", place = words.place(place)),
            };
            let mut is_picked = list.entry(&words.name("series", id), &note, !is_locked);
            let mut is_shown = list.is_chosen();
            if is_under_way {
                if !is_locked && list.risky_entry(&format!("    {}", words.get("start-over")), "") {
                    context.profile.progress_mut().season_mut(id).results.clear();
                    is_picked = true;
                }
                is_shown |= list.is_chosen();
            }
            if is_shown && is_under_way {
                page.fact(0, "next", &words.name("track", &series.rounds[season.results.len()].track));
                tables::standings(page, 1, &season.standings(series), |name| name.starts_with("Player "));
            } else if is_shown {
                describe_series(page, id, series, context);
            }
            if is_picked {
                self.plan.choice.subject = id.into();
                self.open_garage(context);
            }
        }
    }
}

/// A series' description, its rounds, and what it unlocks or is unlocked by.
fn describe_series(page: &Page, id: &str, series: &Series, context: &Context) {
    const MOST_ROUNDS: usize = 9;
    let (words, career) = (page.words, context.profile.progress());
    let fixed =
        series.difficulty.chosen().map(|level| say!(words, "always-on", difficulty = difficulty::name(words, level)));
    page.aside(
        0..2,
        &format!("{} {}", words.description("series", id, &series.description), fixed.unwrap_or_default()),
    );
    for (index, round) in series.rounds.iter().take(MOST_ROUNDS).enumerate() {
        let track = format!("{}   {}", index + 1, words.name("track", &round.track));
        let mode = context.project.script(round.mode.trim()).ok().map(|(id, _)| words.name("script", id));
        let rules = [mode.unwrap_or_else(|| say!(words, "laps", count = round.laps))].into_iter();
        page.pair(index + 2, false, &track, &words.list(rules.chain(round.items.then(|| words.get("the-items")))));
    }
    let below = series.rounds.len().min(MOST_ROUNDS) + 2;
    if career.is_locked(series.class, context.project) {
        page.aside(below..below + 2, &super::career::ways_to_unlock(series.class, context));
    } else if series.unlocking_place > 0
        && career.is_locked(series.unlocks, context.project)
        && context.project.classes_in_use().contains(&series.unlocks)
    {
        let (place, class) =
            (words.place(series.unlocking_place as usize), words.class(series.unlocks, context.project));
        page.aside(below..below + 2, &say!(words, "series-unlocks", place = place, class = class));
    }
}
