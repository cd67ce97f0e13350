//! The choice of a track, with the race's settings beside it.

use std::sync::Arc;

use glam::vec2;
use hairpin_content::modes::time_trial::LapRecord;
use hairpin_content::modes::version::version_of;
use hairpin_content::phrase;
use hairpin_content::project::{Lineup, Project, TRACKS};
use hairpin_engine::ui::Rect;
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::settings::MAX_LAPS;
use hairpin_race::sim::track::Track;
use hairpin_view::hud::minimap;

use super::list::{Cursor, List};
use super::page::{CHOOSE, Page};
use super::plan::MENU_CARS;
use super::{Command, Context, LanCommand, Menus, Screen};
use crate::app::game::fresh_seed;

/// The race behind the list moves to a track once the cursor has rested on it this long.
const PREVIEW_AFTER_S: f32 = 0.35;

/// Those of the data folder, after any that the command line gave by its path.
fn track_names(project: &Project, lineup: &Lineup) -> Vec<String> {
    let named = lineup.track.as_deref().map(|name| project.forward_name(name).unwrap_or(name));
    let outside = named.filter(|name| project.find(TRACKS, name).is_err());
    outside.into_iter().chain(project.ids(TRACKS)).map(String::from).collect()
}

/// The last part of a track's name, which may be a path.
fn stem(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".json")
}

impl Menus {
    /// The track that the race behind the menus should be on, if any is being looked at.
    pub fn previewed_track(&self) -> Option<&str> {
        let is_resting =
            matches!(self.top(), Some(Screen::Tracks | Screen::RaceSettings)) && self.idle_s > PREVIEW_AFTER_S;
        let is_chosen = self.top() == Some(Screen::Garage) && self.is_open(Screen::Tracks);
        (is_resting || is_chosen).then_some(&self.plan.track)
    }

    /// The cursor starts on the planned track.
    pub(super) fn open_tracks(&mut self, project: &Project, lineup: &Lineup) {
        let planned = project.find(TRACKS, &self.plan.track).unwrap_or(&self.plan.track);
        let row = track_names(project, lineup).iter().position(|name| name == planned);
        self.open_at(Screen::Tracks, 1 + row.unwrap_or(0));
    }

    /// Returns whether a track was picked.
    fn track_rows(&mut self, list: &mut List, context: &Context) -> bool {
        let (words, project) = (list.words, context.project);
        let names = track_names(project, context.lineup);
        let mut picked = None;
        if list.button("random-track") {
            let is_other = |name: &&String| **name != self.plan.track && project.track_by_name_or_path(name).is_ok();
            let others: Vec<_> = names.iter().filter(is_other).collect();
            picked = others.get(fresh_seed() as usize % others.len().max(1)).copied().or(names.first());
        }
        for name in &names {
            if list.entry(&words.name("track", stem(name)), "", true) {
                picked = Some(name);
            }
            if list.is_chosen() {
                self.plan.track.clone_from(name);
            }
        }
        picked
            .inspect(|name| self.plan.track.clone_from(name))
            .is_some_and(|name| project.track_by_name_or_path(name).is_ok())
    }

    /// Returns a line of help for the row that the cursor is on.
    fn setting_rows(&mut self, list: &mut List, context: &mut Context) -> Option<String> {
        let (words, choice) = (list.words, self.plan.choice.clone());
        if !choice.sets_laps(context.project) {
            self.plan.laps = list.count("lap-count", self.plan.laps, 1..=MAX_LAPS);
        }
        let name = |reverse| if reverse { words.get("reverse") } else { words.get("forward") };
        list.cycle(&words.get("direction"), &mut self.plan.reverse, &[false, true], name);
        let mut help = None;
        if !choice.kind.sets_rivals() {
            self.plan.rivals = list.count("rival-count", self.plan.rivals, 0..=MENU_CARS as u32 - 1);
            help = self.difficulty_dial(list, context);
        }
        if choice.offers_items(context.project) {
            list.switch(&words.get("items"), &mut self.plan.has_items);
        }
        help
    }

    /// Both [`Screen::Tracks`] and [`Screen::RaceSettings`] are this page, with the cursor in one list or the other.
    pub(super) fn tracks(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) -> Option<Command> {
        page.narrow_heading("heading-track");
        let is_on_settings = self.top() == Some(Screen::RaceSettings);
        let mut other = if is_on_settings { self.stack[self.stack.len() - 2].1 } else { Cursor::default() };
        let (of_tracks, of_settings) = if is_on_settings { (&mut other, cursor) } else { (cursor, &mut other) };
        let frozen = Page { intent: Default::default(), ..*page };
        let ((left, width), top) = (page.side(), if page.is_roomy() { 250.0 } else { 70.0 });
        let mut tracks = if is_on_settings { frozen.list(of_tracks).without_cursor() } else { page.list(of_tracks) };
        let settings =
            List::new(if is_on_settings { page } else { &frozen }, of_settings, vec2(left, top), vec2(width, 34.0));
        let mut settings = if is_on_settings { settings } else { settings.without_cursor() };
        let is_picked = self.track_rows(&mut tracks, context);
        let help = self.setting_rows(&mut settings, context);
        self.describe_track(&Page { side_corner: Some(vec2(left, settings.bottom() + 10.0)), ..*page }, help, context);

        if is_on_settings {
            page.hint(&[(["Left, right"; 2], "hint-change")]);
        } else {
            page.hint(&[CHOOSE, (["Right"; 2], "hint-race-settings")]);
            if page.intent.step.x > 0 {
                self.open(Screen::RaceSettings);
            }
        }
        if !is_picked {
            return None;
        }
        self.close(Screen::RaceSettings);
        let Some(lan) = context.lan else {
            self.open_garage(context);
            return None;
        };
        self.close(Screen::Tracks);
        let lineup = self.plan.race(context.project, context.lineup, lan.guest.lobby().players.len());
        Some(Command::Lan(LanCommand::SetLineup(lineup.into())))
    }

    fn describe_track(&mut self, page: &Page, help: Option<String>, context: &Context) {
        let words = page.words;
        let (id, track) = match context.project.track_by_name_or_path(&self.plan.track) {
            Ok(found) => found,
            Err(error) => return page.aside(&error.to_string()),
        };
        let reversed = self.plan.reverse.then(|| context.project.reversed_track(&self.plan.track));
        let help = help.or(matches!(reversed, Some(Err(_))).then(|| words.get("one-way-track")));
        let (id, track) = reversed.and_then(Result::ok).unwrap_or((id, track));
        if page.is_roomy() {
            let (left, width) = page.side();
            let area = Rect { origin: vec2(left + 20.0, 26.0), size: vec2(width - 40.0, 186.0) };
            _ = minimap::outline(&page.canvas, &track, area, 6.0);
        }
        if let Some(help) = help {
            return page.aside(&help);
        }
        let length = context.options.units.distance(track.lap_length.into());
        page.pair(
            true,
            &words.name("track", stem(&id)),
            &if track.is_stage() { words.list([words.get("stage-length"), length]) } else { length },
        );
        page.fact("trial-record", &self.record_on(&id, &track, context));
        page.aside(&words.description("track", &id, &track.layout.description));
    }

    fn record_on(&mut self, id: &str, track: &Arc<Track>, context: &Context) -> String {
        let (words, all) = (context.words, &context.profile.records().laps);
        self.track_version.take_if(|(known, _)| !Arc::ptr_eq(known, track));
        let (_, version) = self.track_version.get_or_insert_with(|| (Arc::clone(track), version_of(track)));
        let laps = all.iter().filter(|record| record.track_version == *version);
        let best = |record: &LapRecord| {
            let best =
                if record.help.names().is_empty() { phrase!("record-in") } else { phrase!("record-in-with-help") };
            words.say(
                &best.with("time", lap_clock(record.time_s)).with("vehicle", words.name("vehicle", &record.vehicle)),
            )
        };
        let is_outdated = all.iter().any(|record| record.track == id);
        let none = if is_outdated { words.get("none-since-change") } else { words.get("none-yet") };
        laps.min_by(|a, b| a.time_s.total_cmp(&b.time_s)).map_or(none, best)
    }
}
