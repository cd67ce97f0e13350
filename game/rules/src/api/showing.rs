//! The functions that show text and gauges, and play sounds.

use hairpin_race::sim::score_text;
use rhai::{Dynamic, Map};

use super::Api;
use crate::display::{Cue, Display, Panel, Text, Word};
use crate::host::{Answer, Racing, number, racing};
use crate::value::CarId;

const MOST_LETTERS: usize = 64;
const MOST_WORDS: usize = 4;

fn short(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(MOST_LETTERS).collect()
}

fn word(host: &Racing, value: &Dynamic) -> Result<Word, String> {
    Ok(if let Some(car) = value.read_lock::<CarId>() {
        Word::Driver(host.facts.venue.roster[host.index(*car)?].name.clone())
    } else if value.is_int() || value.is_float() {
        Word::Number((number(value)? * 10.0).round() / 10.0)
    } else {
        Word::Text(short(&value.to_string()))
    })
}

pub(super) fn text(host: &Racing, written: &str, words: &Map) -> Result<Text, String> {
    if words.len() > MOST_WORDS {
        return Err(format!("a text may have only {MOST_WORDS} words filled in"));
    }
    let mut names = written.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.trim()));
    let is_word =
        |name: &str| !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if let Some(name) = names.find(|name| is_word(name) && !words.is_empty() && !words.contains_key(*name)) {
        return Err(format!("nothing fills {{{name}}}; add it to the words, as in #{{ {name}: car }}"));
    }
    let words = words.iter().map(|(name, value)| Ok((short(name), word(host, value)?)));
    Ok(Text { written: short(written), words: words.collect::<Result<_, String>>()? })
}

/// Changes what everyone is shown, or one car's driver.
fn change<T>(
    car: Option<CarId>,
    make: impl FnOnce(&Racing) -> Result<T, String>,
    put: impl FnOnce(&mut Display, Cue<T>) -> Result<(), String>,
) -> Answer<()> {
    racing(|host| {
        let whose = car.map(|car| host.car(car).map(|own| own.id)).transpose()?;
        let cue = Cue { tick: host.facts.tick, content: make(host)? };
        put(&mut host.memory.share_mut(whose).display, cue)
    })
}

fn say(car: Option<CarId>, written: &str, words: &Map) -> Answer<()> {
    change(
        car,
        |host| text(host, written, words),
        |display, cue| {
            display.message = Some(cue);
            Ok(())
        },
    )
}

fn show(car: Option<CarId>, label: &str, value: &Dynamic) -> Answer<()> {
    let figure = |host: &Racing| match word(host, value)? {
        Word::Number(number) if value.is_float() => Ok(format!("{number:.1}")),
        Word::Number(number) => Ok(score_text(number as f32)),
        Word::Text(text) | Word::Driver(text) => Ok(text),
    };
    change(car, figure, |display, cue| display.show(Panel { label: short(label), figure: cue.content, share: None }))
}

fn gauge(car: Option<CarId>, label: &str, share: &Dynamic) -> Answer<()> {
    change(
        car,
        |_| Ok(number(share)?.clamp(0.0, 1.0) as f32),
        |display, cue| display.show(Panel { label: short(label), figure: String::new(), share: Some(cue.content) }),
    )
}

fn hide(car: Option<CarId>, label: &str) -> Answer<()> {
    change(
        car,
        |_| Ok(short(label)),
        |display, cue| {
            display.panels.retain(|panel| panel.label != cue.content);
            Ok(())
        },
    )
}

fn play(car: Option<CarId>, sound: &str) -> Answer<()> {
    change(
        car,
        |_| Ok(short(sound)),
        |display, cue| {
            display.sound = Some(cue);
            Ok(())
        },
    )
}

pub(super) fn add(api: &mut Api) {
    api.section = "Text, gauges and sound";
    api.add("announce(text)", "Shows everyone a line of up to 64 letters, for three seconds.", |text: &str| {
        say(None, text, &Map::new())
    });
    api.add(
        "announce(text, words)",
        "The same, with up to four words filled in: `announce(\"{driver} is out\", #{ driver: car })`.",
        |text: &str, words: Map| say(None, text, &words),
    );
    api.add("tell(car, text)", "Shows a line to one driver.", |car: CarId, text: &str| {
        say(Some(car), text, &Map::new())
    });
    api.add("tell(car, text, words)", "The same, with words filled in.", |car: CarId, text: &str, words: Map| {
        say(Some(car), text, &words)
    });
    api.add(
        "show(label, value)",
        "Keeps a figure at the top of everyone's display. A number that is not whole has one decimal. Three fit.",
        |label: &str, value: Dynamic| show(None, label, &value),
    );
    api.add(
        "show(car, label, value)",
        "The same, for one driver. A display has room for four in all.",
        |car: CarId, label: &str, value: Dynamic| show(Some(car), label, &value),
    );
    api.add(
        "gauge(label, share)",
        "Keeps a bar there instead, from empty at 0 to full at 1.",
        |label: &str, share: Dynamic| gauge(None, label, &share),
    );
    api.add("gauge(car, label, share)", "The same, for one driver.", |car: CarId, label: &str, share: Dynamic| {
        gauge(Some(car), label, &share)
    });
    api.add("hide(label)", "Takes a figure or a gauge away.", |label: &str| hide(None, label));
    api.add("hide(car, label)", "The same, for one driver's.", |car: CarId, label: &str| hide(Some(car), label));
    api.add(
        "play(sound)",
        "Plays [one of the game's sounds](parameters.md#gamejson), such as `\"pickup\"`, `\"best_lap\"` or `\"crash\"`, or a file in `sounds/`.",
        |sound: &str| play(None, sound),
    );
    api.add("play(car, sound)", "The same, for one driver.", |car: CarId, sound: &str| play(Some(car), sound));
}
