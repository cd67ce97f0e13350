//! The language files.

use std::collections::BTreeSet;
use std::fs;

use hairpin::app::{Action, Options};
use hairpin::modes::ModeKind;
use hairpin::project::Project;
use hairpin::sim::ai::Difficulty;
use hairpin_content::say;
use hairpin_content::words::{Languages, Words};
use hairpin_engine::tuning::{Kind, Tunable};
use hairpin_tests::*;
use hairpin_view::brand::Brand;

#[test]
fn the_shipped_languages_lack_nothing() {
    let project = shipped();
    let languages = Languages::read(project.store.root());
    assert_eq!(languages.all().iter().map(ToString::to_string).collect::<Vec<_>>(), ["de", "en", "es", "zh-CN"]);
    assert_eq!((languages.faults(&project), languages.gaps(&project)), (vec![], vec![]));
}

#[test]
fn every_key_that_the_code_asks_for_is_there() {
    const CALLS: [&str; 9] = [
        "words.get(",
        "words, ",
        "phrase!(",
        ".heading(",
        ".button(",
        ".risky(",
        ".note(",
        "list.count(",
        "narrow_heading(",
    ];
    let mut keys = BTreeSet::new();
    for folder in ["game/src", "game/view/src", "game/content/src", "game/net/src"] {
        for bytes in crate::own_game::contents(&checkout().join(folder)).into_values() {
            let source = String::from_utf8(bytes).unwrap();
            let asked = CALLS.iter().flat_map(|call| source.split(call).skip(1));
            keys.extend(
                asked.filter_map(|rest| Some(rest.trim_start().strip_prefix('"')?.split('"').next()?.to_owned())),
            );
        }
    }
    assert!(keys.len() > 250, "{}", keys.len());
    let languages = Languages::read(shipped().store.root());
    let made_up = languages.words(&languages.named("en-XA").unwrap(), "en");
    keys.retain(|key| made_up.get(key) == *key);
    assert_eq!(keys, BTreeSet::new());

    let chinese = languages.words(&languages.named("zh").unwrap(), "en");
    let is_dial = |kind: &Kind| matches!(kind, Kind::Flag | Kind::Number { .. } | Kind::Choice(_));
    let options =
        Options::kind().fields().iter().filter(|field| is_dial(&field.kind)).map(|field| ("option", field.key));
    let modes = ModeKind::all().into_iter().map(|kind| ("mode", kind.id));
    for (kind, id) in options.chain(modes).chain(Difficulty::WORDS.iter().map(|word| ("difficulty", *word))) {
        assert!(!chinese.name(kind, id).is_ascii() && !chinese.help(kind, id).is_ascii(), "{kind} {id}");
    }
    assert!(Action::WORDS.iter().all(|word| !chinese.name("action", word).is_ascii()));
}

#[test]
fn the_best_language_is_found_from_a_systems_tags() {
    let project = shipped();
    let laps = |tags: &[&str]| {
        let words: Words = Brand::new(&project, &tags.iter().map(|tag| (*tag).to_owned()).collect::<Vec<_>>()).words;
        [1, 2].map(|count| say!(words, "laps", count = count)).join(" ")
    };
    assert_eq!(laps(&["de-AT"]), "1 Runde 2 Runden");
    assert_eq!(laps(&["fi-FI", "es-419", "de"]), "1 vuelta 2 vueltas");
    assert_eq!(laps(&["zh-Hans-CN"]), "1 圈 2 圈");
    assert_eq!([laps(&["fi"]), laps(&["C"]), laps(&[])], ["1 lap 2 laps"; 3]);
}

#[test]
fn a_partial_language_is_used_reloads_and_is_told_what_it_lacks() {
    let data = scratch_data();
    let (project, file) = (Project::open(data.path()), data.path().join("languages/pl.ftl"));
    let wanted = ["pl-PL".to_owned()];
    let mut brand = Brand::new(&project, &wanted);
    assert_eq!(brand.words.get("play"), "Play");

    // As Notepad saves it.
    let polish = "\u{feff}play = Graj\r\nlaps = { $count ->\r\n [one] okrążenie\r\n [few] okrążenia\r\n *[many] okrążeń\r\n}\r\n\
        track-seawall = Falochron\r\n  .description = Nad morzem.\r\nquit = { $oops }\r\nbroken line\r\n";
    fs::write(&file, polish).unwrap();
    brand.update(&project, &wanted);
    let words = &brand.words;
    assert_eq!([1, 3, 5].map(|count| say!(words, "laps", count = count)), ["okrążenie", "okrążenia", "okrążeń"]);
    assert_eq!([words.get("play"), say!(words, "rivals", count = 1)], ["Graj", "1 rival"]);
    assert_eq!([words.name("track", "seawall"), words.name("track", "neon")], ["Falochron", "Neon"]);
    assert_eq!(words.description("track", "seawall", "By the sea."), "Nad morzem.");

    let output = pitwall(&["check", "--data", data.path().to_str().unwrap()]);
    let said = String::from_utf8_lossy(&output.stderr) + String::from_utf8_lossy(&output.stdout);
    for expected in
        ["pl.ftl, line 10: is not valid Fluent", "quit: has no variables", "options", "track-neon.description"]
    {
        assert!(said.contains(expected), "{expected}: {said}");
    }
    assert!(!output.status.success() && !said.contains("track-seawall"));
}
