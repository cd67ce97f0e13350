//! The pages of a game on the network: its lobby, and the menus over its race.

use super::list::{Cursor, List};
use super::page::Page;
use super::tables::{self, TABLE_ROWS};
use super::{Command, Context, Menus, Screen, difficulty};
use crate::app::Device;
use crate::app::lan::Lan;
use hairpin_content::modes::arcade::Upgrade;
use hairpin_content::modes::{Choice, Picks};
use hairpin_content::project::{Lineup, TRACKS};
use hairpin_content::say;
use hairpin_net::{Access, Host, Lobby, MOST_CARS, Presence};
use hairpin_race::sim::ai::Difficulty;
use hairpin_race::sim::settings::{MAX_LAPS, MAX_PLAYERS};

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
        players: Vec<(Option<Device>, String)>,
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
    let row = |row: usize, is_own: bool, [name, car, points, ping, presence]: [&str; 5]| {
        let cells =
            [(0.03, 0.0, name), (0.37, 0.0, car), (0.64, 1.0, points), (0.78, 1.0, ping), (0.97, 1.0, presence)];
        page.small_row(row, is_own, &cells);
    };
    let words = page.words;
    let [driver, car, points, ping] =
        ["column-driver", "column-car", "column-short-points", "column-ping"].map(|key| words.get(key));
    row(0, false, [&driver, &car, if has_points { &points } else { "" }, &ping, ""]);
    for (index, player) in lobby.players.iter().enumerate() {
        let points = lobby.offer.points.iter().find(|(name, _)| *name == player.name);
        let points = points.map_or(String::new(), |(_, points)| points.to_string());
        let ping = if player.presence == Presence::Away { String::new() } else { format!("{} ms", player.ping_ms) };
        let presence = words.name("presence", &format!("{:?}", player.presence));
        let car = words.name("vehicle", &player.vehicle);
        row(index + 1, Some(player.guest) == own, [&player.name, &car, &points, &ping, &presence]);
    }
}

/// A dial for each player's car, and the rows that add and drop a player.
fn car_rows(list: &mut List, lan: &Lan, context: &Context) -> Option<LanCommand> {
    let (words, mut players) = (list.words, lan.players.clone());
    let offered: Vec<_> = lan.guest.lobby().offer.vehicles.iter().map(String::as_str).collect();
    for (seat, (_, vehicle)) in players.iter_mut().enumerate() {
        let before = offered.iter().find(|id| *id == vehicle).or(offered.first()).copied().unwrap_or_default();
        let label =
            if lan.players.len() == 1 { words.get("car") } else { say!(words, "car-number", number = seat + 1) };
        let mut id = before;
        list.cycle(&label, &mut id, &offered, |id| words.name("vehicle", id));
        if id != before {
            *vehicle = id.into();
        }
    }
    let is_spare = |device: &Device| players.iter().all(|(own, _)| *own != Some(*device));
    let spare: Vec<_> = context.devices.for_driving().into_iter().filter(is_spare).collect();
    let has_room = players.len() < MAX_PLAYERS.min(context.devices.for_driving().len());
    if has_room && list.button("add-player") {
        players
            .push((spare.iter().find(|device| **device == context.device).or(spare.first()).copied(), String::new()));
    }
    if lan.players.len() > 1 && list.entry(&say!(words, "drop-player", number = lan.players.len()), "", true) {
        players.pop();
    }
    (players != lan.players).then_some(LanCommand::Choose { players, is_ready: lan.is_ready })
}

/// The dials that set the next race.
fn race_rows(list: &mut List, chosen: &Choice, people: usize, context: &Context) -> Option<LanCommand> {
    let (project, settings, mut lineup) = (context.project, context.project.settings(), context.lineup.clone());
    let (words, choices) = (list.words, Choice::all_for_several(project));
    let mut choice = chosen;
    list.cycle(&words.get("mode"), &mut choice, &choices.iter().collect::<Vec<_>>(), |choice| {
        words.say(&choice.name())
    });
    if !chosen.kind.picks_its_track() {
        track_rows(list, &mut lineup, context);
    }
    if !chosen.sets_laps(project) {
        let before = lineup.laps.unwrap_or(settings.race.laps);
        let laps = list.count("lap-count", before, 1..=MAX_LAPS);
        if laps != before {
            lineup.laps = Some(laps);
        }
    }
    if !chosen.kind.sets_rivals() {
        let most = MOST_CARS.saturating_sub(people);
        let before = lineup.rival_count(settings).min(most);
        let rivals = list.count("rival-count", before as u32, 0..=most as u32) as usize;
        if rivals != before {
            lineup.ai = Some(rivals);
        }
    }
    if chosen.offers_items(project) {
        let before = lineup.items.unwrap_or(settings.race.items);
        let mut has_items = before;
        super::front::items_dial(list, &mut has_items);
        if has_items != before {
            lineup.items = Some(has_items);
        }
    }
    let before = lineup.rivals.difficulty.unwrap_or(settings.difficulty.level);
    let levels: Vec<_> = Difficulty::ALL.iter().copied().filter(|level| level.chosen().is_some()).collect();
    let mut level = before;
    list.cycle(&words.get("difficulty"), &mut level, &levels, |level| difficulty::name(words, level));
    if level != before {
        lineup.rivals.difficulty = Some(level);
    }
    if choice != chosen {
        return Some(LanCommand::SetChoice(choice.clone()));
    }
    (lineup != *context.lineup).then(|| LanCommand::SetLineup(lineup.into()))
}

fn track_rows(list: &mut List, lineup: &mut Lineup, context: &Context) {
    let (words, project) = (list.words, context.project);
    let wanted = context.lineup.track.as_ref().unwrap_or(&project.settings().race.track);
    let before = project.find(TRACKS, wanted).unwrap_or(wanted);
    let mut track = before;
    list.cycle(&words.get("track"), &mut track, &project.ids(TRACKS), |id| words.name("track", id));
    if track != before {
        lineup.track = Some(track.into());
    }
    if project.reversed_track(track).is_ok() {
        super::front::direction_dial(list, &mut lineup.reverse);
    } else {
        list.entry(&words.get("direction"), &words.get("forward-only"), false);
        lineup.reverse = false;
    }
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
    page.under_table(&say!(words, "how-to-join", address = host.public_address().to_string()));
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
            page.aside(0..4, &say!(page.words, "calling", address = lan.address.as_str()));
            return (page.list(cursor).button("cancel") || page.intent.back).then_some(LanCommand::Leave);
        }
        let lobby = lan.guest.lobby();
        page.narrow_heading("heading-lobby");
        page.over_table(&lobby.offer.describe(page.words));
        players_table(page, lobby, lan.guest.id());
        let mut list = page.narrow_list(cursor);
        let Some(host) = &lan.host else {
            let commands = [ready_row(&mut list, lan), car_rows(&mut list, lan, context), leave_row(&mut list, lan)];
            return commands.into_iter().flatten().next();
        };
        invitation(page, host);
        let start = start_row(&mut list, "start", lan);
        let race = race_rows(&mut list, host.choice(), lobby.players.len(), context);
        self.upgrades_row(&mut list, lan);
        let commands = [
            start,
            race,
            car_rows(&mut list, lan, context),
            (host.has_results() && list.risky("start-afresh")).then_some(LanCommand::StartAfresh),
            access_row(&mut list, host),
        ];
        if list.button("remove-player") {
            self.open(Screen::Players);
        }
        leave_row(&mut list, lan).or(commands.into_iter().flatten().next())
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
        let (mut list, mut command) = (page.narrow_list(cursor), None);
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
    fn lan_ways_out(&mut self, list: &mut List, lan: &Lan, context: &Context) -> Option<Command> {
        let is_host = lan.host.is_some();
        let restart = (is_host && list.button("restart")).then_some(LanCommand::Restart);
        let lobby = (is_host && list.button("back-to-lobby")).then_some(LanCommand::BackToLobby);
        let watch = (lan.has_replay() && list.button("watch-replay")).then_some(Command::Watch(None));
        let tune = (is_host && context.has_workbench && list.button("workbench")).then_some(Command::OpenWorkbench);
        for (key, screen) in [("players", Screen::Players), ("options", Screen::Options)] {
            if list.button(key) {
                self.open(screen);
            }
        }
        leave_row(list, lan).or(restart).or(lobby).map(Command::Lan).or(watch).or(tune)
    }

    pub(super) fn lan_pause(
        &mut self,
        page: &Page,
        cursor: &mut Cursor,
        lan: &Lan,
        context: &Context,
    ) -> Option<Command> {
        if lan.race().is_some_and(|race| !race.own_cars().is_empty()) {
            page.under_table(&page.words.get("ai-has-your-car"));
        }
        let mut list = page.list(cursor);
        let resume = list.button("resume").then_some(Command::Resume);
        resume.or(self.lan_ways_out(&mut list, lan, context))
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
        page.under_table(&say!(page.words, "next-race-is", race = offer.describe(page.words)));
        let mut list = page.narrow_list(cursor);
        let next = if lan.host.is_some() { start_row(&mut list, "next-race", lan) } else { ready_row(&mut list, lan) };
        self.upgrades_row(&mut list, lan);
        if !offer.points.is_empty() {
            list.button("standings");
        }
        if !offer.points.is_empty() && list.is_chosen() {
            for (place, (name, points)) in offer.points.iter().enumerate().take(TABLE_ROWS) {
                let cells = [
                    (0.07, 1.0, &*format!("{}", place + 1)),
                    (0.11, 0.0, &page.words.driver(name)),
                    (0.97, 1.0, &points.to_string()),
                ];
                page.table_row(place, lan.own_rows().any(|own| own.name == *name), &cells);
            }
        } else {
            tables::results(page, race.shown(), race.own_cars());
        }
        let cars = car_rows(&mut list, lan, context);
        let watch_on = list.button("watch-others").then_some(Command::Resume);
        self.lan_ways_out(&mut list, lan, context).or(watch_on).or(next.or(cars).map(Command::Lan))
    }
}
