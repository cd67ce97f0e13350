//! Tells which end of a model is its front, from the names in it.

use hairpin_content::names::words_of;
use hairpin_engine::assets::{Model, Part};

use super::wheels::has_word;

const FRONT: [&str; 7] = ["front", "nose", "bonnet", "hood", "headlight", "headlights", "grille"];
const BACK: [&str; 7] = ["rear", "back", "tail", "boot", "trunk", "spoiler", "exhaust"];
/// Initials, and what other languages and other makers call the same parts.
const FRONT_HINTS: [&str; 15] = [
    "fl",
    "fr",
    "lf",
    "rf",
    "frontleft",
    "frontright",
    "headlamp",
    "headlamps",
    "grill",
    "radiator",
    "vorne",
    "vorn",
    "avant",
    "delantera",
    "delantero",
];
const BACK_HINTS: [&str; 20] = [
    "bl",
    "br",
    "rl",
    "rr",
    "lr",
    "lb",
    "rb",
    "rearleft",
    "rearright",
    "backleft",
    "backright",
    "taillight",
    "taillights",
    "brakelight",
    "brakelights",
    "hinten",
    "arriere",
    "arrière",
    "trasera",
    "trasero",
];
/// A rear-view mirror is near the front, and a seat's back may be.
const MISLEADING: [&str; 4] = ["mirror", "view", "seat", "seats"];

/// The end that a name is of: 1 for the front, and -1 for the back.
pub fn end_named(name: &str) -> f32 {
    f32::from(has_word(name, &FRONT)) - f32::from(has_word(name, &BACK))
}

fn end_hinted(name: &str) -> f32 {
    // `FLWheel` and `wheelfl` are one word each.
    let words: Vec<_> = words_of(name).iter().map(|word| word.replace("wheel", "")).collect();
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    let end = f32::from(has(&FRONT) || has(&FRONT_HINTS)) - f32::from(has(&BACK) || has(&BACK_HINTS));
    if has(&MISLEADING) { 0.0 } else { end }
}

/// For each part, the end that it, its nearest group or its material is named after, or 0.
pub fn ends_hinted(model: &Model) -> Vec<f32> {
    // What every part is inside is the model's own name, which says nothing of its ends.
    let is_shared =
        |depth: &usize| model.parts.iter().all(|part| part.nodes.get(*depth) == model.parts[0].nodes.get(*depth));
    let shared = (0..model.parts[0].nodes.len()).take_while(is_shared).count();
    let end_of = |part: &Part| {
        let names = part.nodes[shared..].iter().rev().chain([&part.material]);
        names.map(|name| end_hinted(name)).find(|end| *end != 0.0).unwrap_or(0.0)
    };
    model.parts.iter().map(end_of).collect()
}
