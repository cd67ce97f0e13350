//! The pages over a race: the pause, the results and a championship's standings.

use super::list::{Cursor, List};
use super::page::Page;
use super::tables::TABLE_ROWS;
use super::{Command, Context, Menus, Screen, tables};
use crate::app::Device;
use crate::app::bindings::DeviceKind;
use hairpin_content::modes::Picks;
use hairpin_content::modes::championship::{Championship, is_player, players_place};
use hairpin_content::modes::endless::Endless;
use hairpin_view::hud::style::ordinal;

impl Menus {
    /// The rows that the pause and the results end with.
    pub(super) fn ways_out(&mut self, list: &mut List) -> Option<Command> {
        let watch = list.button("Watch the replay").then_some(Command::Watch(None));
        let save = list.button("Save the replay").then_some(Command::SaveReplay);
        if list.button("Options") {
            self.open(Screen::Options);
        }
        let rows = [("Workbench", Command::OpenWorkbench), ("Main menu", Command::MainMenu), ("Quit", Command::Quit)];
        rows.into_iter()
            .fold(watch.or(save), |picked, (label, command)| list.button(label).then_some(command).or(picked))
    }

    pub(super) fn pause(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        let heading = if context.lan.is_some() { "THE RACE GOES ON" } else { "PAUSED" };
        page.heading(heading);
        let pad = match context.device {
            pad @ Device::Pad(_) => Some(pad),
            _ => context.devices.for_driving().into_iter().find(|device| device.is_pad()),
        };
        let any_gamepad = DeviceKind { name: "", has_usual_controls: true };
        tables::controls_card(page, context.options, pad.map_or(any_gamepad, |pad| context.devices.kind(pad)));
        if let Some(lan) = context.lan {
            return self.lan_pause(page, cursor, lan);
        }
        let mut list = page.list(cursor);
        let resume = list.button("Resume").then_some(Command::Resume);
        let restarts = if context.mode_session.mode().rules.is_at_stake() {
            page.aside(TABLE_ROWS, "Leaving this race counts as a loss.");
            list.risky("Give up this race")
        } else {
            list.button("Restart")
        };
        let restart = restarts.then_some(Command::Restart);
        let photo = list.button("Photo").then_some(Command::OpenPhotoMode);
        resume.or(restart).or(photo).or(self.ways_out(&mut list))
    }

    /// Asks before a way out that would lose the race.
    pub fn ask_about_forfeit(&mut self, way_out: Command) {
        self.way_out = Some(way_out);
        self.close(Screen::Forfeit);
        self.open(Screen::Forfeit);
    }

    pub(super) fn forfeit(&mut self, page: &Page, cursor: &mut Cursor) -> Option<Command> {
        page.heading("LEAVE THIS RACE?");
        page.aside(0, "Leaving counts as a loss, and costs a life.");
        let mut list = page.list(cursor);
        if list.button("Stay") {
            self.close_top();
        }
        if !list.button("Leave, and lose a life") {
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
        page.heading(context.mode_session.scoreboard().verdict.as_deref().unwrap_or("RESULTS"));
        if let Some(trial) = mode.get() {
            tables::laps(page, trial, context.trial_medals);
        } else if let Some(endless) = mode.get() {
            endless_results(page, endless, context);
        } else {
            tables::results(page, race, &race.players().collect::<Vec<_>>());
        }
        let mut list = page.list(cursor);
        let (label, next) = match mode.kind.picks {
            Picks::Series => ("Standings", Some(Screen::Standings)),
            Picks::Upgrades => ("Continue", Some(Screen::Shop)),
            _ => ("Race again", None),
        };
        let mut command = None;
        if list.button(label) {
            match next {
                Some(screen) => self.open(screen),
                None => command = Some(Command::Restart),
            }
        }
        command.or(self.ways_out(&mut list))
    }
}

fn endless_results(page: &Page, endless: &Endless, context: &Context) {
    let units = context.options.units;
    page.table_row(0, true, &[(0.03, 0.0, "Distance"), (0.97, 1.0, &units.distance(endless.score()))]);
    page.fact(1, "Your best", &units.distance(context.profile.records().endless_m.into()));
    page.fact(2, "Time", &hairpin_race::sim::lap_clock(endless.time_up_at().unwrap_or_default() as f32));
}

pub fn standings(page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
    let round: &Championship = context.mode_session.mode().get()?;
    let race = &context.mode_session.session().race;
    let series = round.series();
    let season = context.profile.progress().season(round.id())?;
    let table = season.standings(series);
    let is_complete = season.is_complete(series);
    let place = players_place(&table, race);
    page.heading(&match place {
        _ if !is_complete => format!("AFTER ROUND {} OF {}", season.results.len(), series.rounds.len()),
        1 => "CHAMPION".into(),
        _ => format!("YOU END IT {place}{}", ordinal(place).to_uppercase()),
    });
    tables::standings(page, 0, &table, |name| is_player(name, race));
    if round.unlocked(context.profile).is_some() {
        page.paragraph(glam::vec2(super::page::LEFT, 320.0), 380.0, "The pro cars are now yours to drive.");
    }
    let mut list = page.list(cursor);
    let next = (!is_complete && list.button("Next round")).then_some(Command::Restart);
    next.or(list.button("Main menu").then_some(Command::MainMenu))
}
