//! The pages that lead to a game on the network: hosting one, the list of them, and typing an address.

use super::list::Cursor;
use super::page::Page;
use super::typing::{Typed, Typing};
use super::{Command, Context, LanCommand, Menus, Screen};
use hairpin_net::{BrowseError, Browser, CODE_DIGITS, DEFAULT_PORT, Lock, NAME_LETTERS};

const MOST_LETTERS: usize = 64;

/// What is being typed.
#[derive(Clone, Default)]
enum Question {
    #[default]
    Name,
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
    fn ask(&mut self, question: Question, text: &str) {
        self.network.typing = match question {
            Question::Name => Typing::new("YOUR NAME", text, NAME_LETTERS),
            Question::Address => Typing::new("ADDRESS", text, MOST_LETTERS),
            Question::Password | Question::PasswordToJoin(_) => Typing::new("PASSWORD", text, MOST_LETTERS),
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
            self.network.typing = Typing::digits("JOIN CODE", "It is on the host's screen.", CODE_DIGITS);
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
        page.heading("LAN");
        let mut list = page.list(cursor);
        let mut row = |label: &str, note: &str, help: &str| {
            let is_picked = list.entry(label, note, true);
            if list.is_chosen() {
                page.aside(0, help);
            }
            is_picked
        };
        if row("Find a game", "", "Lists the games on this network. You need none of the host's files.") {
            self.open(Screen::Games);
        }
        let help =
            format!("Up to 16 people race your tracks and cars, and feel your edits. It uses UDP port {DEFAULT_PORT}.");
        let hosts = row("Host a game", "", &help);
        if row("Type an address", "", "For a game that is not listed, such as one behind a port forward.") {
            self.ask(Question::Address, &context.options.lan_address);
        }
        if row("Name", &context.options.name(), "Anyone on the network can see it when you host.") {
            self.ask(Question::Name, &context.options.lan_name);
        }
        let hidden = if self.network.password.is_empty() { "a join code" } else { "your own" };
        if row("Password", hidden, "A game that you host gets a short join code, unless you set a password here.") {
            self.ask(Question::Password, &self.network.password.clone());
        }
        hosts.then(|| Command::Lan(LanCommand::Host { password: self.network.password.clone() }))
    }

    pub(super) fn games(&mut self, page: &Page, cursor: &mut Cursor) -> Option<Command> {
        page.heading("GAMES");
        let games = match self.network.browser.get_or_insert_with(Browser::open) {
            Ok(browser) => browser.games(),
            Err(error) => {
                page.aside(0, &error.to_string());
                return None;
            }
        };
        if games.is_empty() {
            page.aside(0, "Looking for games. If one does not show, go back and type its address.");
        }
        let (mut list, mut picked) = (page.list(cursor), None);
        for game in games {
            let is_picked = list.entry(&game.name, if game.is_locked { "" } else { "open" }, true);
            if list.is_chosen() {
                page.fact(0, "Address", &game.address.to_string());
            }
            picked = picked.or(is_picked.then_some(game));
        }
        let game = picked?;
        // If it is locked, the host says with what, and the player is then asked.
        Some(Command::Lan(LanCommand::Join { address: game.address.to_string(), password: String::new() }))
    }
}
