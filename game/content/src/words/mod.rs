//! Everything that a player reads, in their language.

mod gaps;
mod languages;
mod made_up;
mod phrase;

use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use hairpin_engine::tuning::label_of;
use hairpin_race::sim::vehicle::kinds::VehicleKind;
use hairpin_race::sim::vehicle::{CLUB, Class, Division};
pub use languages::{LANGUAGES, Language, Languages, UnknownLanguage, system_languages};
pub use phrase::{Argument, Phrase};

use crate::project::Project;

type Resource = Arc<FluentResource>;

/// It stands in for whatever a game's own files lack, so that a game from an earlier release needs none.
static BUILT_IN: LazyLock<Resource> = LazyLock::new(|| {
    let text = include_str!("../../../../data/languages/en/interface.ftl");
    FluentResource::try_new(text.into()).expect("the built-in words are sound").into()
});

/// A message in a player's language: `say!(words, "laps", count = 3)`.
#[macro_export]
macro_rules! say {
    ($words:expr, $($phrase:tt)*) => { $words.say(&$crate::phrase!($($phrase)*)) };
}

/// The messages of one language, and those that stand in for any that it lacks.
pub struct Words {
    /// The first that has a message supplies it.
    bundles: Vec<FluentBundle<Resource>>,
    is_made_up: bool,
}

impl Default for Words {
    fn default() -> Self {
        Self::new([], false)
    }
}

/// The key of the message that translates something in the data, such as `track-sea-wall`.
fn key_of(kind: &str, id: &str) -> String {
    // A key may have only ASCII in it.
    let spelt = |letter: char| if letter.is_ascii() { letter.to_string() } else { format!("u{:x}", u32::from(letter)) };
    let lowered = id.to_lowercase();
    let words = lowered.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(kind.to_owned(), |key, word| key + "-" + &word.chars().map(spelt).collect::<String>())
}

impl Words {
    fn new<'a>(languages: impl IntoIterator<Item = (Language, &'a [Resource])>, is_made_up: bool) -> Self {
        let bundle = |language: Language, resources: &[Resource]| {
            let mut bundle = FluentBundle::new_concurrent(vec![language]);
            // The canvas would draw the marks that isolate an argument.
            bundle.set_use_isolating(false);
            bundle.set_transform(is_made_up.then_some(made_up::translate));
            bundle.add_builtins().expect("a new bundle has no functions");
            resources.iter().for_each(|resource| bundle.add_resource_overriding(Arc::clone(resource)));
            bundle
        };
        let mut bundles: Vec<_> =
            languages.into_iter().map(|(language, resources)| bundle(language, resources)).collect();
        bundles.push(bundle(languages::english(), std::slice::from_ref(&BUILT_IN)));
        Self { bundles, is_made_up }
    }

    /// The built-in English.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Words> = LazyLock::new(Words::default);
        &ENGLISH
    }

    /// A `key` with a dot names an attribute.
    fn find(&self, key: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let (id, attribute) = key.split_once('.').map_or((key, None), |(id, attribute)| (id, Some(attribute)));
        self.bundles.iter().find_map(|bundle| {
            let message = bundle.get_message(id)?;
            let pattern = attribute.map_or(message.value(), |name| Some(message.get_attribute(name)?.value()))?;
            Some(bundle.format_pattern(pattern, arguments, &mut Vec::new()).into())
        })
    }

    /// A message that has no arguments. One that no file has is shown as its key.
    pub fn get(&self, key: &str) -> String {
        self.find(key, None).unwrap_or_else(|| key.into())
    }

    fn word(&self, argument: &Argument) -> FluentValue<'static> {
        match argument {
            Argument::Number(number) => (*number).into(),
            Argument::Text(text) => text.clone().into(),
            Argument::Name { kind, id } if kind == "driver" => self.driver(id).into(),
            Argument::Name { kind, id } => self.name(kind, id).into(),
        }
    }

    /// A script's text as it was written, with its arguments filled in.
    fn filled_in(&self, phrase: &Phrase) -> String {
        let plain = |text: &str| if self.is_made_up { made_up::translate(text).into_owned() } else { text.into() };
        let piece = |piece: &str| {
            let (text, name) = piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{'))?;
            let word = match self.word(&phrase.arguments().find(|(own, _)| own == name.trim())?.1) {
                FluentValue::Number(number) => number.as_string(),
                FluentValue::String(text) => text,
                _ => return None,
            };
            Some(plain(text) + &word)
        };
        phrase.key().split_inclusive('}').map(|text| piece(text).unwrap_or_else(|| plain(text))).collect()
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        let arguments: FluentArgs = phrase.arguments().map(|(name, own)| (name.as_str(), self.word(own))).collect();
        if phrase.is_written() {
            return self
                .find(&key_of("text", phrase.key()), Some(&arguments))
                .unwrap_or_else(|| self.filled_in(phrase));
        }
        self.find(phrase.key(), Some(&arguments)).unwrap_or_else(|| phrase.key().into())
    }

    /// Some parts of a sentence, with this language's comma between them.
    pub fn list(&self, parts: impl IntoIterator<Item = String>) -> String {
        parts.into_iter().reduce(|first, second| say!(self, "list", first = first, second = second)).unwrap_or_default()
    }

    fn translated(&self, key: &str, written: &str) -> String {
        let untranslated = || if self.is_made_up { made_up::translate(written) } else { written.into() }.into_owned();
        self.find(key, None).unwrap_or_else(untranslated)
    }

    /// What something in the data is called, where that has `written` for its name.
    pub fn name_or(&self, kind: &str, id: &str, written: &str) -> String {
        self.translated(&key_of(kind, id), &if written.trim().is_empty() { label_of(id) } else { written.into() })
    }

    /// What something is called that has only an id. `kind` is a word such as `track` or `vehicle`.
    pub fn name(&self, kind: &str, id: &str) -> String {
        let forward = id.strip_suffix(hairpin_race::sim::track::REVERSED).filter(|_| kind == "track");
        forward
            .map_or_else(|| self.name_or(kind, id, ""), |id| say!(self, "reversed-track", track = self.name(kind, id)))
    }

    /// A description from the data.
    pub fn description(&self, kind: &str, id: &str, written: &str) -> String {
        let id = id.strip_suffix(hairpin_race::sim::track::REVERSED).unwrap_or(id);
        self.translated(&(key_of(kind, id) + ".description"), written)
    }

    /// The help that goes with a name of the game's own, such as a mode's or an option's.
    pub fn help(&self, kind: &str, id: &str) -> String {
        self.find(&(key_of(kind, id) + ".help"), None).unwrap_or_default()
    }

    pub fn driver(&self, name: &str) -> String {
        match name.strip_prefix("Player ").and_then(|number| number.parse::<u32>().ok()) {
            Some(number) => say!(self, "player-number", number = number),
            None => self.name_or("driver", name, name),
        }
    }

    /// A key, a button or a stick, by its English label.
    pub fn input(&self, label: &str) -> String {
        self.name_or("key", label, label)
    }

    pub fn class(&self, class: Class, project: &Project) -> String {
        let written = project.settings().classes.get(class).map_or("", |spec| &spec.name);
        self.name_or("class", class.as_str(), written)
    }

    pub fn division(&self, Division(kind, class): Division, project: &Project) -> String {
        let kind_name = self.name("kind", kind.word());
        match kind {
            VehicleKind::Car => self.class(class, project),
            _ if class == CLUB => kind_name,
            _ => say!(self, "division", class = self.class(class, project), kind = kind_name),
        }
    }

    /// A place in a race, such as `2nd`.
    pub fn place(&self, place: usize) -> String {
        say!(self, "place", place = place)
    }
}

#[test]
fn english_counts_and_ranks() {
    let words = Words::english();
    assert_eq!([1, 2].map(|count| say!(words, "laps", count = count)), ["1 lap", "2 laps"]);
    assert_eq!([1, 2, 3, 11, 22].map(|place| words.place(place)), ["1st", "2nd", "3rd", "11th", "22nd"]);
    assert_eq!(key_of("track", "Zoë's  lap_2"), "track-zoueb-s-lap-2");
}
