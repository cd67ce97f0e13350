//! The pages over a race: the pause, the results and a championship's standings.

use super::list::{Cursor, List};
use super::page::Page;
use super::{Command, Context, Legend, Menus, Screen, tables};
use crate::app::Device;
use crate::app::bindings::DeviceKind;
use hairpin_content::modes::Picks;
use hairpin_content::modes::Scoreboard;
use hairpin_content::modes::championship::{Championship, is_player, players_place};
use hairpin_content::modes::endless::Endless;
use hairpin_content::say;

pub(super) fn results_heading(page: &Page, scoreboard: &Scoreboard) {
    match &scoreboard.verdict {
        Some(verdict) => page.worded_heading(&page.words.say(verdict).to_uppercase()),
        None => page.heading("heading-results"),
    }
}

impl Menus {
    /// The rows that the pause and the results end with.
    pub(super) fn ways_out(&mut self, list: &mut List, context: &Context) -> Option<Command> {
        let watch = list.button("watch-replay").then_some(Command::Watch(None));
        let save = list.button("save-replay").then_some(Command::SaveReplay);
        if list.button("options") {
            self.open(Screen::Options);
        }
        let tune = (context.has_workbench && list.button("workbench")).then_some(Command::OpenWorkbench);
        let menu = list.button("main-menu").then_some(Command::MainMenu);
        watch.or(save).or(tune).or(menu).or(list.button("quit").then_some(Command::Quit))
    }

    pub(super) fn pause(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        let heading = if context.lan.is_some() { "heading-race-goes-on" } else { "heading-paused" };
        page.heading(heading);
        let pad = match context.device {
            pad @ Device::Pad(_) => Some(pad),
            _ => context.devices.for_driving().into_iter().find(|device| device.is_pad()),
        };
        let any_gamepad = DeviceKind { name: "", has_usual_controls: true };
        let race = context.lan.and_then(|lan| lan.race()).map_or(context.mode_session.race(), |race| race.shown());
        let (has_workbench, has_items) = (context.has_workbench, race.has_items());
        let legend = Legend { words: page.words, options: context.options, has_workbench, has_items };
        legend.card(page, pad.map_or(any_gamepad, |pad| context.devices.kind(pad)));
        if let Some(lan) = context.lan {
            return self.lan_pause(page, cursor, lan, context);
        }
        let mut list = page.list(cursor);
        let resume = list.button("resume").then_some(Command::Resume);
        let restarts = if context.mode_session.mode().rules.is_at_stake() {
            page.under_table(&page.words.get("leaving-is-a-loss"));
            list.risky("give-up-race")
        } else {
            list.button("restart")
        };
        let restart = restarts.then_some(Command::Restart);
        let photo = list.button("photo").then_some(Command::OpenPhotoMode);
        resume.or(restart).or(photo).or(self.ways_out(&mut list, context))
    }

    /// Asks before a way out that would lose the race.
    pub fn ask_about_forfeit(&mut self, way_out: Command) {
        self.way_out = Some(way_out);
        self.close(Screen::Forfeit);
        self.open(Screen::Forfeit);
    }

    pub(super) fn forfeit(&mut self, page: &Page, cursor: &mut Cursor) -> Option<Command> {
        page.heading("heading-leave");
        page.note("leaving-costs-a-life");
        let mut list = page.list(cursor);
        if list.button("stay") {
            self.close_top();
        }
        if !list.button("leave-and-lose") {
            return None;
        }
        self.close_top();
        self.way_out.take().map(|way_out| Command::Forfeit(way_out.into()))
    }

    pub(super) fn results(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        if let Some(lan) = context.lan {
            return self.lan_results(page, cursor, lan, context);
        }
        let race = &context.mode_session.session().race;
        let mode = context.mode_session.mode();
        if let Some(attempt) = mode.get() {
            return self.verdict(page, cursor, context, attempt);
        }
        results_heading(page, &context.mode_session.scoreboard(0));
        if let Some(trial) = mode.get() {
            tables::laps(page, trial, context.trial_medals);
        } else if let Some(endless) = mode.get() {
            endless_results(page, endless, context);
        } else {
            tables::results(page, race, &race.players().collect::<Vec<_>>());
        }
        let mut list = page.list(cursor);
        let (key, next) = match mode.kind.picks {
            Picks::Series => ("standings", Some(Screen::Standings)),
            Picks::Upgrades => ("continue", Some(Screen::Shop)),
            _ => ("race-again", None),
        };
        let mut command = None;
        if list.button(key) {
            match next {
                Some(screen) => self.open(screen),
                None => command = Some(Command::Restart),
            }
        }
        command.or(self.ways_out(&mut list, context))
    }
}

fn endless_results(page: &Page, endless: &Endless, context: &Context) {
    let units = context.options.units;
    page.pair(0, true, &page.words.get("distance"), &units.distance(endless.score()));
    page.fact(1, "your-best", &units.distance(context.profile.records().endless_m.into()));
    page.fact(2, "time", &hairpin_race::sim::lap_clock(endless.time_up_at().unwrap_or_default() as f32));
}

pub fn standings(page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
    let round: &Championship = context.mode_session.mode().get()?;
    let race = &context.mode_session.session().race;
    let series = round.series();
    let season = context.profile.progress().season(round.id())?;
    let table = season.standings(series);
    let is_complete = season.is_complete(series);
    let place = players_place(&table, race);
    let words = page.words;
    page.worded_heading(&match place {
        _ if !is_complete => {
            say!(words, "heading-after-round", round = season.results.len(), rounds = series.rounds.len())
        }
        1 => words.get("heading-champion"),
        _ => say!(words, "heading-final-place", place = words.place(place).to_uppercase()),
    });
    tables::standings(page, 0, &table, |name| is_player(name, race));
    if let Some(class) =
        round.unlocked(context.profile).filter(|class| context.project.classes_in_use().contains(class))
    {
        let news = say!(words, "class-unlocked", class = words.class(class, context.project));
        page.paragraph(glam::vec2(super::page::LEFT, 320.0), 410.0, 4, &news);
    }
    let mut list = page.list(cursor);
    let next = (!is_complete && list.button("next-round")).then_some(Command::Restart);
    next.or(list.button("main-menu").then_some(Command::MainMenu))
}
