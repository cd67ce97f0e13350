//! The pages of a game on the network: its lobby, and the menus over its race.

use std::collections::BTreeSet;

use super::list::{Cursor, List};
use super::page::Page;
use super::tables;
use super::{Command, Context, Menus, Screen, difficulty};
use crate::app::Device;
use crate::app::lan::Lan;
use crate::app::last_race::SeatChoice;
use hairpin_content::modes::arcade::Upgrade;
use hairpin_content::modes::{Choice, Picks};
use hairpin_content::project::{Lineup, VEHICLES};
use hairpin_content::say;
use hairpin_net::{Access, Host, Lobby, Presence};
use hairpin_race::sim::ai::Difficulty;

/// What a menu asks of a game on the network.
#[derive(Clone, Debug, PartialEq)]
pub enum LanCommand {
    Host {
        password: String,
    },
    Join {
        address: String,
        password: String,
    },
    Choose {
        players: Vec<(Option<Device>, SeatChoice)>,
        is_ready: bool,
    },
    Leave,
    SetLineup(Box<Lineup>),
    SetChoice(Choice),
    /// Throws away the results of the chosen championship or run.
    StartAfresh,
    Buy(Upgrade),
    /// Whether anyone may join, with no code or password.
    SetOpen(bool),
    Start,
    Restart,
    BackToLobby,
    Remove(u32),
}

fn players_table(page: &Page, lobby: &Lobby, own: Option<u32>) {
    let has_points = !lobby.offer.points.is_empty();
    let row = |is_own: bool, [name, car, points, ping, presence]: [&str; 5]| {
        let [car, ping] = if page.is_roomy() { [car, ping] } else { [""; 2] };
        let cells =
            [(0.03, 0.0, name), (0.37, 0.0, car), (0.64, 1.0, points), (0.78, 1.0, ping), (0.97, 1.0, presence)];
        page.small_row(is_own, &cells);
    };
    let words = page.words;
    let [driver, car, points, ping] =
        ["column-driver", "column-car", "column-short-points", "column-ping"].map(|key| words.get(key));
    row(false, [&driver, &car, if has_points { &points } else { "" }, &ping, ""]);
    for player in &lobby.players {
        let points = lobby.offer.points.iter().find(|(name, _)| *name == player.name);
        let points = points.map_or(String::new(), |(_, points)| points.to_string());
        let ping = if player.presence == Presence::Away { String::new() } else { format!("{} ms", player.ping_ms) };
        let presence = words.name("presence", &format!("{:?}", player.presence));
        let car = words.name("vehicle", &player.vehicle);
        row(Some(player.guest) == own, [&player.name, &car, &points, &ping, &presence]);
    }
}

/// The dials that set the next race's mode, and what the track page does not.
fn race_rows(list: &mut List, chosen: &Choice, context: &Context) -> Option<LanCommand> {
    let (project, settings, mut lineup) = (context.project, context.project.settings(), context.lineup.clone());
    let (words, choices) = (list.words, Choice::all_for_several(project));
    let mut choice = chosen;
    list.cycle(&words.get("mode"), &mut choice, &choices.iter().collect::<Vec<_>>(), |choice| {
        words.say(&choice.name())
    });
    if chosen.kind.picks != Picks::Series {
        let used = project.ids(VEHICLES).into_iter().filter_map(|id| Some(project.vehicle(id).ok()?.1.division()));
        let limits: Vec<_> = [None].into_iter().chain(BTreeSet::from_iter(used).into_iter().map(Some)).collect();
        list.cycle(&words.get("class-limit"), &mut lineup.rivals.division, &limits, |limit| {
            limit.map_or(words.get("any-class"), |division| words.division(division, project))
        });
    }
    if chosen.kind.picks_its_track() {
        let before = lineup.rivals.difficulty.unwrap_or(settings.difficulty.level);
        let levels: Vec<_> = Difficulty::ALL.iter().copied().filter(|level| level.chosen().is_some()).collect();
        let mut level = before;
        list.cycle(&words.get("difficulty"), &mut level, &levels, |level| difficulty::name(words, level));
        if level != before {
            lineup.rivals.difficulty = Some(level);
        }
    }
    if choice != chosen {
        return Some(LanCommand::SetChoice(choice.clone()));
    }
    (lineup != *context.lineup).then(|| LanCommand::SetLineup(lineup.into()))
}

fn ready_row(list: &mut List, lan: &Lan) -> Option<LanCommand> {
    let words = list.words;
    let is_picked =
        list.entry(&words.get("ready"), &if lan.is_ready { words.get("yes") } else { words.get("not-yet") }, true);
    is_picked.then(|| LanCommand::Choose { players: lan.players.clone(), is_ready: !lan.is_ready })
}

fn start_row(list: &mut List, key: &str, lan: &Lan) -> Option<LanCommand> {
    let words = list.words;
    // A round has no points until its players are home.
    if lan.race().is_some_and(|race| race.results().is_none() && race.shown().players_end_time().is_none()) {
        list.entry(&words.get(key), &words.get("others-racing"), false);
        return None;
    }
    let starts = match lan.others_not_ready() {
        0 => list.button(key),
        waiting => list.risky_entry(&words.get(key), &say!(words, "not-ready", count = waiting)),
    };
    starts.then_some(LanCommand::Start)
}

fn access_row(list: &mut List, host: &Host) -> Option<LanCommand> {
    match host.access() {
        Access::Open => list.button("lock-game").then_some(LanCommand::SetOpen(false)),
        _ => list.risky("open-game").then_some(LanCommand::SetOpen(true)),
    }
}

/// What the host tells friends, so that they can join.
fn invitation(page: &Page, host: &Host) {
    let words = page.words;
    let mut notice = match host.access() {
        Access::Code(digits) => {
            let (first, second) = digits.split_at(digits.len() / 2);
            say!(words, "join-code", code = format!("{first} {second}"))
        }
        Access::Password(_) => words.get("needs-your-password"),
        Access::Open => words.get("open-to-anyone"),
    };
    if host.wrong_guesses() > 0 {
        notice = format!("{notice}   {}", say!(words, "wrong-tries", count = host.wrong_guesses()));
    }
    page.beside_title(&notice);
    page.footnote(&say!(words, "how-to-join", address = host.public_address().to_string()));
}

fn leave_row(list: &mut List, lan: &Lan) -> Option<LanCommand> {
    let leaves = if lan.host.is_some() { list.risky("end-game") } else { list.button("leave-game") };
    leaves.then_some(LanCommand::Leave)
}

impl Menus {
    pub(super) fn lobby(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<LanCommand> {
        let lan = context.lan?;
        if lan.guest.id().is_none() {
            page.heading("heading-joining");
            page.aside(&say!(page.words, "calling", address = lan.address.as_str()));
            return (page.list(cursor).button("cancel") || page.intent.back).then_some(LanCommand::Leave);
        }
        let lobby = lan.guest.lobby();
        page.narrow_heading("heading-lobby");
        page.aside(&lobby.offer.describe(page.words));
        players_table(page, lobby, lan.guest.id());
        let mut list = page.long_list(cursor);
        let Some(host) = &lan.host else {
            let ready = ready_row(&mut list, lan);
            self.car_row(&mut list, lan, context);
            return ready.or(leave_row(&mut list, lan));
        };
        invitation(page, host);
        let start = start_row(&mut list, "start", lan);
        let race = race_rows(&mut list, host.choice(), context);
        self.track_row(&mut list, lan, context);
        self.upgrades_row(&mut list, lan);
        self.car_row(&mut list, lan, context);
        let commands = [
            start,
            race,
            (host.has_results() && list.risky("start-afresh")).then_some(LanCommand::StartAfresh),
            access_row(&mut list, host),
        ];
        if list.button("remove-player") {
            self.open(Screen::Players);
        }
        leave_row(&mut list, lan).or(commands.into_iter().flatten().next())
    }

    /// It opens the garage, where more players can join too.
    fn car_row(&mut self, list: &mut List, lan: &Lan, context: &Context) {
        let words = list.words;
        let names = lan.own_rows().map(|player| words.name("vehicle", &player.vehicle));
        if !list.entry(&words.get("car"), &words.list(names), true) {
            return;
        }
        let mut spare = context.devices.for_driving();
        spare.retain(|device| lan.players.iter().all(|(own, _)| *own != Some(*device)));
        spare.sort_by_key(|device| *device == context.device);
        let seated =
            |(device, choice): &(Option<Device>, SeatChoice)| Some((device.or_else(|| spare.pop())?, choice.clone()));
        self.plan.players = lan.players.iter().filter_map(seated).collect();
        self.plan.choice = Choice::default();
        self.plan.event = None;
        self.reopen_garage();
    }

    /// The host's way to the track page.
    fn track_row(&mut self, list: &mut List, lan: &Lan, context: &Context) {
        let Some(host) = lan.host.as_ref().filter(|host| !host.choice().kind.picks_its_track()) else { return };
        let track = context.lineup.track.as_ref().unwrap_or(&context.project.settings().race.track);
        if list.entry(&list.words.get("track"), &list.words.name("track", track), true) {
            // The page must start from what the lobby says, and not from the last race at this screen.
            self.plan.recall(context.project, context.lineup, &Default::default(), Difficulty::None);
            self.plan.choice = host.choice().clone();
            self.open_tracks(context.project, context.lineup);
        }
    }

    fn upgrades_row(&mut self, list: &mut List, lan: &Lan) {
        let has_shop = lan.host.as_ref().is_some_and(|host| host.choice().kind.picks == Picks::Upgrades);
        if has_shop && list.button("upgrades") {
            self.open(Screen::Upgrades);
        }
    }

    /// Everyone in the game. The host can remove a guest here.
    pub(super) fn players(page: &Page, cursor: &mut Cursor, context: &Context) -> Option<LanCommand> {
        let lan = context.lan?;
        page.narrow_heading("heading-players");
        if let Some(host) = &lan.host {
            invitation(page, host);
        }
        players_table(page, lan.guest.lobby(), lan.guest.id());
        let mut others: Vec<_> =
            lan.guest.lobby().players.iter().filter(|player| Some(player.guest) != lan.guest.id()).collect();
        others.dedup_by_key(|player| player.guest);
        let (mut list, mut command) = (page.long_list(cursor), None);
        if lan.host.is_some() {
            for player in others {
                command = list
                    .risky_entry(&say!(page.words, "remove-name", name = player.name.as_str()), "")
                    .then_some(LanCommand::Remove(player.guest))
                    .or(command);
            }
        }
        command
    }

    /// The rows that the menu over a race and its results end with.
    fn lan_ways_out(&mut self, list: &mut List, lan: &Lan) -> Option<Command> {
        let is_host = lan.host.is_some();
        let restart = (is_host && list.button("restart")).then_some(LanCommand::Restart);
        let lobby = (is_host && list.button("back-to-lobby")).then_some(LanCommand::BackToLobby);
        let watch = (lan.has_replay() && list.button("watch-replay")).then_some(Command::Watch(None));

        for (key, screen) in [("players", Screen::Players), ("options", Screen::Options)] {
            if list.button(key) {
                self.open(screen);
            }
        }
        leave_row(list, lan).or(restart).or(lobby).map(Command::Lan).or(watch)
    }

    pub(super) fn lan_pause(&mut self, page: &Page, cursor: &mut Cursor, lan: &Lan) -> Option<Command> {
        if lan.race().is_some_and(|race| !race.own_cars().is_empty()) {
            page.footnote(&page.words.get("ai-has-your-car"));
        }
        let mut list = page.list(cursor);
        let resume = list.button("resume").then_some(Command::Resume);
        resume.or(self.lan_ways_out(&mut list, lan))
    }

    pub(super) fn lan_results(
        &mut self,
        page: &Page,
        cursor: &mut Cursor,
        lan: &Lan,
        context: &Context,
    ) -> Option<Command> {
        let (race, offer) = (lan.race()?, &lan.guest.lobby().offer);
        super::race::results_heading(page, &race.scoreboard(0));
        page.footnote(&say!(page.words, "next-race-is", race = offer.describe(page.words)));
        let mut list = page.long_list(cursor);
        let next = if lan.host.is_some() { start_row(&mut list, "next-race", lan) } else { ready_row(&mut list, lan) };
        self.upgrades_row(&mut list, lan);
        if !offer.points.is_empty() {
            list.button("standings");
        }
        if !offer.points.is_empty() && list.is_chosen() {
            for (place, (name, points)) in offer.points.iter().enumerate() {
                let cells = [
                    (0.07, 1.0, &*format!("{}", place + 1)),
                    (0.11, 0.0, &page.words.driver(name)),
                    (0.97, 1.0, &points.to_string()),
                ];
                page.table_row(lan.own_rows().any(|own| own.name == *name), &cells);
            }
        } else {
            tables::results(page, race.shown(), race.own_cars(), &offer.points);
        }
        self.track_row(&mut list, lan, context);
        self.car_row(&mut list, lan, context);
        let watch_on = list.button("watch-others").then_some(Command::Resume);
        self.lan_ways_out(&mut list, lan).or(watch_on).or(next.map(Command::Lan))
    }
}
