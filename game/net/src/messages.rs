//! What a host and a guest say to each other. Both have the same version, so any of this may change.

use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Serialize};

use super::Dismissal;
use hairpin_content::words::{Phrase, Words};
use hairpin_race::replay::StoredSetup;
use hairpin_race::sim::PackedControls;
use hairpin_race::sim::race::Summary;

pub const NAME_LETTERS: usize = 20;
pub(super) const ID_LETTERS: usize = 64;
pub(super) const NOTE_LETTERS: usize = 160;
const MOST_OFFER_PARTS: usize = 8;
/// The most rows of any list.
pub(super) const MOST_ROWS: usize = 1024;
/// The most that a message may unpack to.
const MOST_UNPACKED_MB: usize = 32;

/// Text from another computer, with nothing in it that would work a terminal or turn other text round.
pub fn clean(text: &str, most_letters: usize) -> String {
    let is_hidden = |letter: &char| matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let plain = text.trim().chars().filter(|letter| !letter.is_control() && !is_hidden(letter));
    plain.take(most_letters).collect::<String>().trim().into()
}

/// An empty row takes one byte to send and many to hold, so a long list is refused before it is read.
fn short<'de, D: de::Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Rows<T>(PhantomData<T>);
    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Rows<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(formatter, "at most {MOST_ROWS} rows")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, rows: A) -> Result<Vec<T>, A::Error> {
            match rows.size_hint() {
                Some(0..=MOST_ROWS) => Vec::deserialize(de::value::SeqAccessDeserializer::new(rows)),
                count => Err(de::Error::invalid_length(count.unwrap_or(0), &self)),
            }
        }
    }
    deserializer.deserialize_seq(Rows(PhantomData))
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data can be encoded")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// Sent reliably.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum ToHost {
    /// With a vehicle for each player at this computer.
    Hello {
        name: String,
        vehicles: Vec<String>,
        wants_replays: bool,
    },
    Choose {
        vehicles: Vec<String>,
        is_ready: bool,
    },
    Loaded {
        race: u32,
    },
    Want(ModelId),
    /// `player` counts the guest's own players.
    Flag {
        player: u8,
        tick: u64,
        is_good: bool,
    },
}

/// Sent by a guest many times a second, and not again if it is lost.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pulse {
    pub sent_us: u64,
    pub ping_ms: u16,
    /// How many pieces the guest's game has dealt with.
    pub pieces_taken: u64,
    pub inputs: Option<Inputs>,
}

/// A guest's latest controls. They repeat those already sent, in case those were lost.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Inputs {
    pub race: u32,
    pub first_tick: u64,
    /// For each of the guest's own players, one for each tick.
    pub players: Vec<Vec<PackedControls>>,
    /// The car that its camera is on.
    pub watched: u8,
}

/// Sent reliably, and compressed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum ToGuest {
    Welcome {
        id: u32,
    },
    Dismissed(Dismissal),
    Lobby(Lobby),
    /// `cars` are the guest's own. It has none if it is to watch.
    Race {
        race: u32,
        revision: u32,
        cars: Vec<u8>,
        setup: SentSetup,
    },
    /// When the race's first tick is, by the host's clock.
    Go {
        at_us: u64,
    },
    Edit {
        from_tick: u64,
        note: String,
        setup: SentSetup,
    },
    LapEnds {
        driver: String,
        #[serde(deserialize_with = "short")]
        times: Vec<Option<f64>>,
    },
    /// What the mode adds to the display of each car that the guest drives or watches, whenever that changes.
    Scoreboards(#[serde(deserialize_with = "short")] Vec<(usize, hairpin_content::modes::Scoreboard)>),
    /// The race report, as JSON.
    Results(String),
    BackToLobby,
    Note(Phrase),
}

impl ToGuest {
    pub fn pack(&self) -> Vec<u8> {
        miniz_oxide::deflate::compress_to_vec(&encode(self), 3)
    }

    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        decode(&miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, MOST_UNPACKED_MB << 20).ok()?)
    }
}

/// Sent by the host many times a second, and not again if it is lost.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Beat {
    pub sent_us: u64,
    /// When the guest sent its last pulse, and when that arrived.
    pub echo_us: Option<[u64; 2]>,
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Snapshot {
    pub race: u32,
    /// How many edits there have been.
    pub revision: u32,
    /// The AI is bringing the last players home.
    pub has_ai_taken_over: bool,
    pub summary: Summary,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SentSetup {
    /// Those that the guest does not have from the setup before.
    #[serde(deserialize_with = "short")]
    pub documents: Vec<String>,
    pub setup: StoredSetup,
    #[serde(deserialize_with = "short")]
    pub models: Vec<SentModel>,
}

/// A hash of all of a model's files.
pub(super) type ModelId = u128;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SentModel {
    /// As the data files name it.
    pub name: String,
    pub id: ModelId,
    /// Which of its files to open.
    pub entry: String,
    pub bytes: u64,
}

/// What some pieces add up to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Parcel {
    Model(ModelId),
    Replay { race: u32, bytes: u64 },
}

/// Pieces come in order, on a channel of their own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Piece {
    pub parcel: Parcel,
    pub offset: u64,
    pub bytes: Vec<u8>,
}

/// What the host has chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// The parts of a line about the next race.
    #[serde(deserialize_with = "short")]
    pub race: Vec<Phrase>,
    #[serde(deserialize_with = "short")]
    pub vehicles: Vec<String>,
    /// A championship's table so far: each driver and their points.
    #[serde(deserialize_with = "short")]
    pub points: Vec<(String, u32)>,
}

impl Offer {
    /// The next race, such as `Seawall, 3 laps`.
    pub fn describe(&self, words: &Words) -> String {
        words.list(self.race.iter().map(|part| words.say(part)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Choosing,
    Ready,
    Racing,
    Watching,
    /// They have dropped out, and the AI has their car.
    Away,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LobbyPlayer {
    /// Players who share a screen have the same one.
    pub guest: u32,
    pub name: String,
    pub vehicle: String,
    pub ping_ms: u16,
    pub presence: Presence,
    /// For the next race, which may be said while this one is still running.
    pub is_ready: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub offer: Offer,
    #[serde(deserialize_with = "short")]
    pub players: Vec<LobbyPlayer>,
}

impl Lobby {
    /// With its text cleaned.
    pub(super) fn cleaned(mut self) -> Self {
        let offer = &mut self.offer;
        offer.race.truncate(MOST_OFFER_PARTS);
        offer.race.iter_mut().for_each(|part| part.clean(|text| clean(text, NOTE_LETTERS)));

        let of_players = self.players.iter_mut().flat_map(|player| [&mut player.name, &mut player.vehicle]);
        for text in offer.vehicles.iter_mut().chain(offer.points.iter_mut().map(|(name, _)| name)).chain(of_players) {
            *text = clean(text, ID_LETTERS);
        }
        self
    }
}

#[test]
fn a_name_stays_text() {
    assert_eq!(clean(" \u{1b}[2JZoë\n\u{202e}##%s 李 ", NAME_LETTERS), "[2JZoë##%s 李");
    assert_eq!(clean(&"é".repeat(99), NAME_LETTERS).chars().count(), NAME_LETTERS);
}

#[test]
fn a_long_list_is_refused() {
    let lobby =
        |rows| Lobby { offer: Offer { vehicles: vec![String::new(); rows], ..Offer::default() }, players: Vec::new() };
    assert_eq!(
        [MOST_ROWS, MOST_ROWS + 1].map(|rows| ToGuest::unpack(&ToGuest::Lobby(lobby(rows)).pack()).is_some()),
        [true, false]
    );
}
