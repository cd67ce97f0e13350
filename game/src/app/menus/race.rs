//! The pages over a race: the pause, the results and a championship's standings.

use super::list::{Cursor, List};
use super::page::Page;
use super::{Command, Context, Menus, Screen, legend, tables};
use hairpin_content::modes::Picks;
use hairpin_content::modes::RunningScore;
use hairpin_content::modes::Scoreboard;
use hairpin_content::modes::championship::{Championship, is_player, players_place};
use hairpin_content::modes::endless::Endless;
use hairpin_content::modes::school::Attempt;
use hairpin_content::modes::time_trial::TimeTrial;
use hairpin_content::project::TRACKS;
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

        let menu = list.button("main-menu").then_some(Command::MainMenu);
        let quits = list.button("quit");
        // A race that is at stake has a question of its own.
        let is_at_stake = context.mode_session.mode().rules.is_at_stake();
        if quits && !is_at_stake {
            self.open(Screen::Quitting);
        }
        watch.or(save).or(menu).or((quits && is_at_stake).then_some(Command::Quit))
    }

    pub(super) fn pause(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        let heading = if context.lan.is_some() { "heading-race-goes-on" } else { "heading-paused" };
        page.heading(heading);

        let race = context.lan.and_then(|lan| lan.race()).map_or(context.mode_session.race(), |race| race.shown());
        legend::card(page, context, race.has_items());
        if let Some(lan) = context.lan {
            return self.lan_pause(page, cursor, lan);
        }
        let mut list = page.list(cursor);
        let resume = list.button("resume").then_some(Command::Resume);
        let restarts = if context.mode_session.mode().rules.is_at_stake() {
            page.footnote(&page.words.get("leaving-is-a-loss"));
            list.risky("give-up-race")
        } else {
            list.button("restart")
        };
        let restart = restarts.then_some(Command::Restart);
        if context.mode_session.mode().get::<Attempt>().is_some() && list.button("all-lessons") {
            self.open_school(context);
        }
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
        let is_free = mode.event.is_none() && matches!(mode.kind.picks, Picks::Track { .. } | Picks::Script);
        let mut score = self.score.clone();
        if is_free && race.cars().len() > 1 {
            score.add(race.standings().iter().map(|car| race.cars()[*car].entrant.name.clone()).collect());
        }
        if let Some(trial) = mode.get() {
            tables::laps(page, trial, context.trial_medals);
        } else if let Some(endless) = mode.get() {
            endless_results(page, endless, context);
        } else {
            let is_running = is_free && (score.races() > 1 || race.players().count() > 1);
            let table = if is_running { score.standings() } else { Vec::new() };
            let points: Vec<_> = table.into_iter().map(|row| (row.name, row.points)).collect();
            tables::results(page, race, &race.players().collect::<Vec<_>>(), &points);
        }
        let mut list = page.list(cursor);
        if mode.event.is_some() && mode.kind.picks != Picks::Series && list.button("continue") {
            self.open_pay_off(context);
        }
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
        if is_free {
            command = self.onward_rows(page, &mut list, command, score, context);
        }
        if mode.get().and_then(TimeTrial::own_ghost).is_some() && list.button("save-ghost") {
            command = Some(Command::SaveGhost);
        }
        command.or(self.ways_out(&mut list, context))
    }

    /// The ways to another race with everyone still seated. Any of them, or the `command` so far, keeps the `score`.
    fn onward_rows(
        &mut self,
        page: &Page,
        list: &mut List,
        command: Option<Command>,
        score: RunningScore,
        context: &Context,
    ) -> Option<Command> {
        let (words, project) = (page.words, context.project);
        let (ids, raced) = (project.ids(TRACKS), &context.mode_session.race().setup().track_id);
        let here = ids
            .iter()
            .position(|id| *id == project.forward_name(raced).unwrap_or(raced))
            .map_or(-1, |index| index as i32);
        let mut command = command;
        if let Some(next) = ids.get((here + 1 + self.tracks_skipped).rem_euclid(ids.len().max(1) as i32) as usize) {
            if list.entry(&words.get("next-track"), &format!("‹ {} ›", words.name("track", next)), true) {
                command = Some(Command::RaceOn((*next).into()));
            }
            self.tracks_skipped += if list.is_chosen() { page.intent.step.x } else { 0 };
        }
        if list.button("another-car") {
            self.recall_plan(context);
            self.plan.choice = context.mode_session.mode().choice();
            command = Some(Command::ToGarage);
        }
        if command.is_some() {
            self.score = score;
            self.tracks_skipped = 0;
        }
        command
    }
}

fn endless_results(page: &Page, endless: &Endless, context: &Context) {
    let units = context.options.units;
    page.pair(true, &page.words.get("distance"), &units.distance(endless.score()));
    page.fact("your-best", &units.distance(context.profile.records().endless_m.into()));
    page.fact("time", &hairpin_race::sim::lap_clock(endless.time_up_at().unwrap_or_default() as f32));
}

pub fn standings(menus: &mut Menus, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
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
    tables::standings(page, &table, |name| is_player(name, race));
    if let Some(class) =
        round.unlocked(context.profile).filter(|class| context.project.classes_in_use().contains(class))
    {
        let news = say!(words, "class-unlocked", class = words.class(class, context.project));
        page.footnote(&news);
    }
    let mut list = page.list(cursor);
    if is_complete && list.button("continue") {
        menus.open_pay_off(context);
    }
    let next = (!is_complete && list.button("next-round")).then_some(Command::Restart);
    next.or(list.button("main-menu").then_some(Command::MainMenu))
}
