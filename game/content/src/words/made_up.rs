//! A made-up language that is 40% longer than English, for finding text that overflows or is not translated.

use std::borrow::Cow;

/// The tag that is usual for such a language.
pub const TAG: &str = "en-XA";

const SMALL: &str = "áвçðéƒĝĥíĵķĺмñóρφŕšţúνŵχýž";
const CAPITAL: &str = "ÁБÇÐÉΓĜĤÍĴĶĹМÑÓΡΩŔŠŢÚЦŴΧÝŽ";

/// Each letter becomes one that looks like it, and two in every five are doubled.
pub fn translate(text: &str) -> Cow<'_, str> {
    let disguised = |letter: char| match letter {
        'a'..='z' => SMALL.chars().nth(letter as usize - 'a' as usize),
        'A'..='Z' => CAPITAL.chars().nth(letter as usize - 'A' as usize),
        _ => None,
    };
    let (mut translated, mut owed) = (String::new(), 0);
    for letter in text.chars() {
        // Spaces and marks are not doubled, so the letters make up for them.
        owed += 2;
        translated.push(disguised(letter).unwrap_or(letter));
        if let Some(again) = disguised(letter).filter(|_| owed > 0) {
            translated.push(again);
            owed -= 5;
        }
    }
    translated.into()
}

#[test]
fn it_is_two_fifths_longer_and_has_no_english_letter() {
    let translated = translate("The quick brown fox jumps over a lazy dog");
    assert!(translated.chars().count() >= 57 && !translated.contains(|letter: char| letter.is_ascii_alphabetic()));
}
