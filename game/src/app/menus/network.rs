//! The pages that lead to a game on the network: hosting one, the list of them, and typing an address.

use super::list::Cursor;
use super::page::Page;
use super::typing::{Typed, Typing};
use super::{Command, Context, LanCommand, Menus, Screen};
use hairpin_content::say;
use hairpin_net::{BrowseError, Browser, CODE_DIGITS, DEFAULT_PORT, GameTag, Lock, NAME_LETTERS};

const MOST_LETTERS: usize = 64;

/// What is being typed.
#[derive(Clone, Default)]
pub enum Question {
    #[default]
    Name,
    ProfileName,
    Password,
    Address,
    /// For the game at this address.
    PasswordToJoin(String),
}

#[derive(Default)]
pub struct Network {
    /// For hosting. It is kept for as long as the program runs, and never saved.
    password: String,
    /// There is one only while the list is in front.
    pub browser: Option<Result<Browser, BrowseError>>,
    question: Question,
    typing: Typing,
}

impl Menus {
    pub(super) fn ask(&mut self, question: Question, text: &str) {
        self.network.typing = match question {
            Question::Name | Question::ProfileName => Typing::new("heading-name", text, NAME_LETTERS),
            Question::Address => Typing::new("heading-address", text, MOST_LETTERS),
            Question::Password | Question::PasswordToJoin(_) => Typing::new("heading-password", text, MOST_LETTERS),
        };
        self.network.question = question;
        self.open(Screen::Typing);
    }

    /// How many games the list shows, while it is open.
    pub fn games_listed(&self) -> Option<usize> {
        Some(self.network.browser.as_ref()?.as_ref().ok()?.count())
    }

    /// Asks for the join code or the password of the game at `address`, and then joins it.
    pub fn ask_to_unlock(&mut self, address: String, lock: Lock) {
        self.ask(Question::PasswordToJoin(address), "");
        if lock == Lock::Code {
            self.network.typing = Typing::digits("heading-code", "code-is-on-screen", CODE_DIGITS);
        }
    }

    pub(super) fn typing(&mut self, page: &Page, context: &mut Context) -> Option<Command> {
        let typed = self.network.typing.show(page, context)?;
        self.close_top();
        // The press that ended the typing must not also work the page under it.
        self.is_fresh = true;
        let Typed::Done = typed else { return None };
        let text = self.network.typing.text.clone();
        let join = |address: &str, password| Some(Command::Lan(LanCommand::Join { address: address.into(), password }));
        match &self.network.question {
            Question::Name => context.options.lan_name = text.trim().into(),
            Question::ProfileName => self.name_profile(&text, context),
            Question::Password => self.network.password = text,
            Question::Address if text.trim().is_empty() => {}
            Question::Address => {
                context.options.lan_address = text.trim().into();
                return join(text.trim(), String::new());
            }
            Question::PasswordToJoin(address) => return join(address, text),
        }
        None
    }

    pub(super) fn network(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        page.heading("heading-lan");
        let mut list = page.list(cursor);
        let words = page.words;
        let mut row = |key: &str, note: &str| {
            let is_picked = list.entry(&words.get(key), note, true);
            if list.is_chosen() {
                page.aside(&say!(words, &format!("{key}.help"), port = DEFAULT_PORT));
            }
            is_picked
        };
        if row("find-game", "") {
            self.open(Screen::Games);
        }
        let hosts = row("host-game", "");
        if row("type-address", "") {
            self.ask(Question::Address, &context.options.lan_address);
        }
        let has_name = !context.options.lan_name.trim().is_empty();
        if row("your-name", &if has_name { context.options.name() } else { words.get("none-yet") }) {
            self.ask(Question::Name, &context.options.lan_name);
        }
        let hidden = if self.network.password.is_empty() { words.get("a-join-code") } else { words.get("your-own") };
        if row("password", &hidden) {
            self.ask(Question::Password, &self.network.password.clone());
        }
        hosts.then(|| Command::Lan(LanCommand::Host { password: self.network.password.clone() }))
    }

    pub(super) fn games(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        page.heading("heading-games");
        let open = || Browser::open(GameTag::of(&context.project.game().plain_id()));
        let games = match self.network.browser.get_or_insert_with(open) {
            Ok(browser) => browser.games(),
            Err(error) => {
                page.aside(&say!(page.words, "cannot-look", cause = error.to_string()));
                return None;
            }
        };
        if games.is_empty() {
            page.note("looking-for-games");
        }
        let (mut list, mut picked) = (page.list(cursor), None);
        for game in games {
            let is_picked =
                list.entry(&game.name, &if game.is_locked { String::new() } else { page.words.get("open") }, true);
            if list.is_chosen() {
                page.fact("address", &game.address.to_string());
            }
            picked = picked.or(is_picked.then_some(game));
        }
        let game = picked?;
        // If it is locked, the host says with what, and the player is then asked.
        Some(Command::Lan(LanCommand::Join { address: game.address.to_string(), password: String::new() }))
    }
}
