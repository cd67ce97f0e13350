//! The contents of `game.json`: what makes one game unlike another, apart from its cars and tracks.

use hairpin_engine::tunable;
use hairpin_engine::tuning::{Colour, Kind, NameError, Table, check_id};

use super::{FONTS, PICTURES, SOUNDS};

/// How many hoardings and shop signs there can be.
pub const MOST_BOARDS: usize = 4;
/// A theme picks one set of [`MOST_BOARDS`] from these.
pub const MOST_SHOPS: usize = 20;
const MOST_ID_LETTERS: usize = 40;
/// An export has folders of these names beside its program.
const RESERVED_IDS: [&str; 2] = ["data", "licences"];

tunable! {
    /// The colours of the menus and the display.
    pub struct Colours {
        /// The chosen row, the title's rule, and warnings.
        accent: Colour = Colour::hex(0xf5522b) => Kind::Colour,
        /// Values and prizes.
        highlight: Colour = Colour::hex(0xffcc33) => Kind::Colour,
        /// Most text.
        text: Colour = Colour::hex(0xfaf5e8) => Kind::Colour,
        /// Labels and hints.
        dim_text: Colour = Colour::hex(0xb8bfd6) => Kind::Colour,
        /// The plates behind text, and text on a light plate.
        shade: Colour = Colour::hex(0x121424) => Kind::Colour,
    }
}

tunable! {
    /// A board with words on it.
    pub struct Board {
        /// What it says. With nothing, it says what the gantry does.
        text: String = String::new() => Kind::Text,
        /// The board's colour.
        colour: Colour = Colour::hex(0xe84c2c) => Kind::Colour,
        /// The letters' colour.
        letters: Colour = Colour::hex(0xfffaee) => Kind::Colour,
    }
}

fn boards<const COUNT: usize>(all: [(&str, u32, u32); COUNT]) -> Vec<Board> {
    all.map(|(text, colour, letters)| Board {
        text: text.into(),
        colour: Colour::hex(colour),
        letters: Colour::hex(letters),
    })
    .into()
}

fn usual_hoardings() -> Vec<Board> {
    boards([
        ("", 0xe84c2c, 0xfffaee),
        ("FLAT OUT", 0xf7c531, 0x20222e),
        ("AIR BRAKE", 0x1c4fb8, 0xfffaee),
        ("APEX", 0xf6f1e4, 0x168f8a),
    ])
}

fn usual_shops() -> Vec<Board> {
    boards([
        ("CAFÉ", 0x24403c, 0xffe08a),
        ("HOTEL", 0x202848, 0x7fe8ff),
        ("RECORDS", 0x48203a, 0xff8ac8),
        ("MARKET", 0x5a2420, 0xfff4dc),
        ("NOODLES", 0x401018, 0xffd040),
        ("KARAOKE", 0x281048, 0xff70e0),
        ("ARCADE", 0x082838, 0x50ffd0),
        ("CINEMA", 0x181818, 0xfff4dc),
        ("SKI HIRE", 0x1c4fb8, 0xffffff),
        ("FONDUE", 0x8a2020, 0xffe8b0),
        ("BAKERY", 0x6a4428, 0xfff0d0),
        ("LODGE", 0x20482c, 0xf6f1e4),
        ("FREIGHT", 0xf7c531, 0x20222e),
        ("CUSTOMS", 0x203858, 0xffffff),
        ("FISH", 0x168f8a, 0xfffaee),
        ("BAY 7", 0xe84c2c, 0xfffaee),
        ("POPCORN", 0xe02830, 0xfff8c0),
        ("TICKETS", 0x3f2a80, 0xffe060),
        ("ICES", 0xffb8d8, 0x702048),
        ("HOOPLA", 0x18a058, 0xffffff),
    ])
}

tunable! {
    /// The words beside the road.
    pub struct Signs {
        /// The words over the start line, and on any billboard that has none of its own. With nothing, it is the title.
        gantry: String = String::new() => Kind::Text,
        /// The colour of those boards.
        colour: Colour = Colour::hex(0xe84c2c) => Kind::Colour,
        /// The hoardings along a wall.
        hoardings: Vec<Board> = usual_hoardings() => Kind::list(Board::kind(), 1, MOST_BOARDS),
        /// The signs over shops, in sets of four. A theme picks its set.
        shops: Vec<Board> = usual_shops() => Kind::list(Board::kind(), 1, MOST_SHOPS),
    }
}

tunable! {
    /// Audio files in the data folder's sounds/, each in place of a built-in sound. An empty one keeps that sound.
    pub struct Sounds {
        /// Each second of the countdown.
        countdown: String = String::new() => Kind::File(SOUNDS),
        /// The start.
        go: String = String::new() => Kind::File(SOUNDS),
        /// The end of a lap.
        lap: String = String::new() => Kind::File(SOUNDS),
        /// The end of a best lap.
        best_lap: String = String::new() => Kind::File(SOUNDS),
        /// The finish.
        finish: String = String::new() => Kind::File(SOUNDS),
        /// Picking something up.
        pickup: String = String::new() => Kind::File(SOUNDS),
        /// Being put back on the road.
        reset: String = String::new() => Kind::File(SOUNDS),
        /// The kick's first step of charge.
        charge: String = String::new() => Kind::File(SOUNDS),
        /// Its second step.
        full_charge: String = String::new() => Kind::File(SOUNDS),
        /// The kick.
        kick: String = String::new() => Kind::File(SOUNDS),
        /// A hit.
        crash: String = String::new() => Kind::File(SOUNDS),
        /// A moment of scraping along a wall. It is played 15 times a second.
        scrape: String = String::new() => Kind::File(SOUNDS),
        /// Sliding tyres. It loops.
        squeal: String = String::new() => Kind::File(SOUNDS),
        /// The air going by. It loops.
        wind: String = String::new() => Kind::File(SOUNDS),
        /// The air brake, a boost, a slipstream and a hovercraft's fans. It loops.
        whoosh: String = String::new() => Kind::File(SOUNDS),
        /// The warning that a shot is coming. It is played five to ten times a second.
        warning: String = String::new() => Kind::File(SOUNDS),
        /// An item that reaches a car.
        item_hit: String = String::new() => Kind::File(SOUNDS),
        /// An item that a shield or the air brake turns away.
        item_blocked: String = String::new() => Kind::File(SOUNDS),
        /// Moving through a menu.
        menu_move: String = String::new() => Kind::File(SOUNDS),
        /// Choosing in a menu.
        menu_choose: String = String::new() => Kind::File(SOUNDS),
        /// Going back in a menu.
        menu_back: String = String::new() => Kind::File(SOUNDS),
    }
}

tunable! {
    /// A game's name, its looks, and what it offers.
    pub struct GameFile {
        /// Its name, on its window and its first page.
        title: String = "Hairpin".into() => Kind::Text,
        /// Names its program and its players' folder, and keeps it apart from other games on a network. It has small
        /// letters, digits and dashes. With nothing, it is made from the title. A new id starts its players afresh.
        id: String = String::new() => Kind::Text,
        /// The game's own version, for its credits. The key `version` is that of this file's format.
        game_version: String = "1.0".into() => Kind::Text,
        /// A PNG or JPEG file in the data folder's pictures/, for its window.
        icon: String = String::new() => Kind::File(PICTURES),
        /// A picture to show in place of the title.
        logo: String = String::new() => Kind::File(PICTURES),
        /// A TrueType or OpenType file in the data folder's fonts/, for the menus, the display and the signs.
        typeface: String = String::new() => Kind::File(FONTS),
        /// The language that the data's own names and descriptions are written in.
        language: String = "en".into() => Kind::Text,
        /// Whether the workbench opens. An export has it off unless asked. Switched off here, it stays until the game is closed.
        workbench: bool = true => Kind::Flag,
        /// Keeps every replay, lets players flag moments, and offers to zip those to send back.
        playtest: bool = false => Kind::Flag,
        /// The colours of the menus and the display.
        colours: Colours,
        /// The words beside the road.
        signs: Signs,
        /// Audio files in place of the built-in sounds.
        sounds: Sounds,
        /// Whether the menus offer each mode, by its id, and `lan`. One that is not listed is offered.
        modes: Table<bool> = Table::default() => Kind::table(Kind::Flag, [], "Whether the menus offer it.", &true),
        /// The lines of the credits.
        credits: Vec<String> = Vec::new() => Kind::list(Kind::Text, 0, 200),
    }
}

/// Why some text is not a game's id.
#[derive(Debug, thiserror::Error)]
pub enum IdError {
    #[error("may have only small letters, digits and dashes, up to {MOST_ID_LETTERS}; use \"{0}\"")]
    NotPlain(String),
    #[error("is the name of a folder in an export; use another")]
    Reserved,
    #[error("cannot name a program. {0}")]
    NoFileName(#[from] NameError),
}

/// The nearest id to some text. It is always a safe name for a file.
pub fn id_from(text: &str) -> String {
    let letters: String = text.to_lowercase().replace(['\'', '’'], "").chars().take(MOST_ID_LETTERS).collect();
    let words: Vec<_> =
        letters.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let id = words.join("-");
    match id.as_str() {
        "" => format!("game-{:08x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32),
        taken if RESERVED_IDS.contains(&taken) || check_id(taken).is_err() => format!("{taken}-game"),
        _ => id,
    }
}

/// Says why some text cannot be a game's id as it stands.
pub fn check_game_id(id: &str) -> Result<(), IdError> {
    if RESERVED_IDS.contains(&id) {
        return Err(IdError::Reserved);
    }
    let plain = id_from(id);
    if plain == format!("{id}-game") {
        check_id(id)?;
    }
    if plain == id { Ok(()) } else { Err(IdError::NotPlain(plain)) }
}

impl GameFile {
    /// The id that holds, whatever was written.
    pub fn plain_id(&self) -> String {
        id_from(if self.id.is_empty() { &self.title } else { &self.id })
    }

    /// Whether the menus may offer a mode.
    pub fn allows(&self, mode: &str) -> bool {
        mode.parse().ok().and_then(|name| self.modes.get(name)) != Some(&false)
    }

    pub fn gantry(&self) -> String {
        if self.signs.gantry.trim().is_empty() { self.title.to_uppercase() } else { self.signs.gantry.clone() }
    }
}

#[test]
fn any_title_gives_an_id_that_is_safe_as_a_file_name() {
    for (title, id) in
        [("My Game", "my-game"), ("../../Zoë's: GP!", "zoës-gp"), ("CON", "con-game"), ("Data", "data-game")]
    {
        assert_eq!(id_from(title), id);
        assert!(check_game_id(id).is_ok() && check_game_id(title).is_err());
    }
    assert!(check_game_id(&id_from("../")).is_ok() && id_from("../") != id_from("!"));
}
