//! A game of one's own, and the languages, in the real window under Xvfb.

use std::fs;
use std::path::Path;

use hairpin::modes::Profile;
use hairpin::project::Project;
use hairpin::replay::Replay;
use hairpin_content::words::{Languages, Words};
use hairpin_engine::tuning::Name;
use hairpin_tests::window::Desktop;
use hairpin_tests::{fixture, pitwall, replace_in};
use tempfile::TempDir;

use crate::front_end::add_ring;
use crate::own_game::contents;

/// Each line on screen, with its left, top, width and height. A shadow is left out.
fn texts(desktop: &Desktop) -> Vec<(String, [f64; 4])> {
    let status = desktop.status();
    let read =
        |text: &serde_json::Value| serde_json::from_value(serde_json::json!([text["label"], text["rect"]])).unwrap();
    let mut texts: Vec<(String, [f64; 4])> = status["texts"].as_array().unwrap().iter().map(read).collect();
    texts.dedup_by(|a, b| a.0 == b.0 && (a.1[0] - b.1[0]).abs() < 0.06 * a.1[3] + 3.0);
    texts
}

fn photograph(desktop: &Desktop, name: &str) {
    desktop.photograph(&Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")));
}

/// Looks at a page of an exported game.
#[track_caller]
fn look(desktop: &Desktop, page: &str) {
    photograph(desktop, &format!("export-{page}"));
    let shown = texts(desktop).into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ").to_lowercase();
    let shown =
        shown + &desktop.status()["messages"].to_string() + &desktop.status()["rows"].to_string().to_lowercase();
    assert!(
        shown.len() > 20 && !["hairpin", "workbench", "tune"].iter().any(|word| shown.contains(word)),
        "{page}: {shown}"
    );
}

fn add_member(desktop: &Desktop, set: &str, header: &str, name: &str) {
    desktop.click(header);
    desktop.click(&format!("New name in {set}"));
    desktop.xdotool(&format!("type {name}"));
    desktop.click(&format!("Add to {set}"));
    photograph(desktop, &format!("add-to-{set}"));
    desktop.click(&format!("{header} *"));
}

#[test]
fn a_new_game_gets_a_surface_and_a_class_and_is_raced_by_a_friend() {
    let mut desktop = Desktop::default();
    desktop.data = TempDir::new().unwrap();
    let data = desktop.data.path().to_owned();
    assert!(pitwall(&["new", data.to_str().unwrap(), "--title", "My Game"]).status.success());
    add_ring(&desktop);
    fs::rename(data.join("tracks/a-ring.json"), data.join("tracks/first-track.json")).unwrap();
    fs::create_dir(data.join("pictures")).unwrap();
    fs::copy(fixture("ring.png"), data.join("pictures/ring.png")).unwrap();
    replace_in(&data.join("game.json"), "\"icon\": \"\"", "\"icon\": \"ring.png\"");

    desktop.launch("--race --ai 0", &["xbox"]);
    desktop.focus_on("My.Game");
    desktop.tap(0, "back ls");
    photograph(&desktop, "game-panel");
    desktop.tap(0, "lb lb lb");
    desktop.click("Camera");
    add_member(&desktop, "surfaces", "Surfaces", "Clay");
    add_member(&desktop, "classes", "Classes", "Legend");
    desktop.tap(0, "down rb rb rb");
    desktop.click("Tune the car");
    desktop.pick("Class", 0, "legend");
    desktop.press("ctrl+s");
    desktop.wait_for("it is saved", |status| status["unsaved_files"] == 0);
    desktop.stop();
    replace_in(&data.join("tracks/first-track.json"), "\"left_m\": 4,", "\"surface\": \"clay\", \"left_m\": 4,");
    let project = Project::open(&data);
    assert_eq!(project.vehicle("first-car").unwrap().1.class, Name::known("legend"));
    assert!(project.settings().classes.0.len() == 3 && project.settings().surfaces.get(Name::known("clay")).is_some());

    let out = TempDir::new().unwrap();
    let export = |more: &[&str]| {
        let output = pitwall(
            &[&["export", "--data", data.to_str().unwrap(), "-o", out.path().to_str().unwrap()], more].concat(),
        );
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    export(&[]);
    let exported = contents(&out.path().join("my-game/data"));
    desktop.home = TempDir::new().unwrap();
    desktop.exported = Some(out.path().join("my-game/my-game"));
    desktop.launch("--laps 1 --ai 1", &["xbox"]);
    desktop.focus_on("My.Game");
    assert!(
        String::from_utf8_lossy(&desktop.x_program("xprop", &["-name", "My Game", "_NET_WM_ICON"]))
            .contains("CARDINAL")
    );
    desktop.press("F1 F2");
    desktop.tap(0, "back");
    look(&desktop, "title");
    for page in ["Trophies", "Replays", "Options"] {
        desktop.choose_with(0, &[page]);
        look(&desktop, &page.to_lowercase());
        desktop.tap(0, "east");
    }
    for (row, page) in [("Play", "modes"), ("Quick race", "tracks"), ("First track", "garage")] {
        desktop.choose_with(0, &[row]);
        look(&desktop, page);
    }
    desktop.tap(0, "south");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    desktop.tap(0, "back");
    look(&desktop, "race");
    desktop.tap(0, "start");
    look(&desktop, "pause");
    desktop.tap(0, "south");
    desktop.set(0, "rt 1 lx 0.45");
    desktop.wait_for("the results take input", |status| status["menu"] == "results" && status["menu_row"] == 0);
    desktop.set(0, "rt 0 lx 0");
    look(&desktop, "results");
    assert!(desktop.status()["is_workbench_open"] == false && desktop.stop()["cars"][0]["finished"] == true);
    assert_eq!(contents(&out.path().join("my-game/data")), exported);
    let saves = desktop.home.path().join("my-game");
    assert!(Profile::open(&saves).progress().totals.races == 1 && !desktop.home.path().join("hairpin").exists());

    // A later export, for a playtest.
    export(&["--force", "--playtest"]);
    desktop.launch("--race --ai 0 --size 640x360", &["xbox"]);
    desktop.race_for(2.5);
    desktop.tap(0, "up start");
    desktop.choose_with(0, &["Main menu", "Send your races"]);
    desktop.stop();
    assert_eq!(Profile::open(&saves).progress().totals.races, 1);
    let sent = TempDir::new().unwrap();
    zip::ZipArchive::new(fs::File::open(saves.join("my-game-playtest-1.zip")).unwrap())
        .unwrap()
        .extract(&sent)
        .unwrap();
    assert_eq!(Replay::load(&sent.path().join("first-track 1.replay")).unwrap().flags().len(), 1);
}

/// Goes through the pages in one language, and collects whatever does not fit or is not translated.
struct Reader {
    desktop: Desktop,
    words: Words,
    /// The pictures of its pages start with this.
    name: String,
    /// The least height of a line.
    least_px: f64,
    faults: Vec<String>,
}

impl Reader {
    const SIZE: [f64; 2] = [1280.0, 800.0];

    fn read(&mut self, page: &str) {
        photograph(&self.desktop, &format!("{}-{page}", self.name));
        let mut texts = texts(&self.desktop);
        // These say that a list goes on.
        texts.retain(|(text, _)| text != "…");
        assert!(!texts.is_empty(), "{page}");
        for (index, (text, [left, top, width, height])) in texts.iter().enumerate() {
            let covers = |(other, [x, y, w, h]): &&(String, [f64; 4])| {
                let across = (left + width).min(x + w) - left.max(*x);
                // A line is taller than its letters, and figures are set closer than their own widths.
                let down = ((top + height / 2.0) - (y + h / 2.0)).abs() < 0.35 * (height + h);
                across > 2.0 && down && other.chars().count().max(text.chars().count()) > 1
            };
            let is_own_word = |word: &str| ["HAIRPIN", "Hairpin", "mph"].contains(&word);
            let mut words = text
                .split(' ')
                .filter(|word| !word.contains('/'))
                .flat_map(|word| word.split(|letter: char| !letter.is_ascii_alphabetic()));
            let fault = if *left < 0.0 || *top < 0.0 || left + width > Self::SIZE[0] || top + height > Self::SIZE[1] {
                "leaves the screen".into()
            } else if text.contains('…') && *text != self.words.get("open-file") {
                "is cut short".into()
            } else if let Some((other, _)) = texts[..index].iter().find(covers) {
                format!("covers {other:?}")
            } else if *height < self.least_px {
                "is too small".into()
            } else if self.name.starts_with("en-XA") && words.any(|word| word.len() > 2 && !is_own_word(word)) {
                "is in English".into()
            } else {
                continue;
            };
            self.faults.push(format!("{page}: {text:?} {fault}"));
        }
    }

    fn choose(&self, key: &str) {
        self.desktop.choose(&[&self.words.get(key)]);
    }

    /// Opens a page, reads it with the cursor on each of its first rows, and goes back.
    fn visit(&mut self, key: &str, rows: usize) {
        self.choose(key);
        for row in 0..rows {
            self.read(&format!("{key}-{row}"));
            self.desktop.press("Down");
        }
        self.desktop.press("Escape");
    }

    fn wait_for_results(&self) {
        self.desktop
            .wait_for("the results take input", |status| status["menu"] == "results" && status["menu_row"] == 0);
    }
}

#[test]
fn no_page_overflows_or_shows_english_in_a_language_that_is_two_fifths_longer() {
    read_every_page("en-XA", 1.0);
}

#[test]
#[ignore = "takes long; run it after changing a page"]
fn on_request_no_page_overflows_at_twice_the_text_size() {
    read_every_page("en", 2.0);
}

#[test]
#[ignore = "takes long; run it after changing a page or a translation"]
fn on_request_no_page_overflows_in_any_language_at_either_text_size() {
    for language in ["de", "es", "zh-CN"] {
        [1.0, 2.0].into_iter().for_each(|text_size| read_every_page(language, text_size));
    }
}

fn read_every_page(language: &str, text_size: f64) {
    let desktop = Desktop::with_screen("1280x800x24");
    let data = desktop.data.path().to_owned();
    hairpin_tests::lan::add_short_track(&data);
    fs::write(data.join("series/cup.json"), r#"{ "rivals": 2, "rounds": [{ "track": "a-loop", "laps": 1 }] }"#)
        .unwrap();
    replace_in(&data.join("lessons/1-brake-and-turn.json"), "\"length_m\": 950", "\"length_m\": 40");
    // The credits are the game's own text, and a small picture is quick to draw.
    fs::write(data.join("game.json"), "{}").unwrap();
    let options = serde_json::json!({ "render_scale": 0.4, "ceremonies": false, "text_size": text_size, "profiles": [{ "name": "Zo" }] });
    fs::write(desktop.home.path().join("options.json"), options.to_string()).unwrap();
    let languages = Languages::read(&data);
    let words = languages.words(&languages.named(language).unwrap(), "en");
    // A line of 20 px has capitals of 12.
    let (name, least_px) = (format!("{language}-{text_size}"), 20.0 * text_size);
    let mut reader = Reader { desktop, words, name, least_px, faults: Vec::new() };
    let launch = |reader: &mut Reader, arguments: &str| {
        reader.desktop.kill();
        reader
            .desktop
            .launch(&format!("--language {language} --size 1280x800 --track a-loop --laps 1 --ai 2 {arguments}"), &[]);
        reader.desktop.focus();
    };

    launch(&mut reader, "--autopilot");
    reader.read("title");
    reader.visit("career", 3);
    reader.visit("trophies", 2);
    reader.visit("quit", 1);
    reader.choose("options");
    reader.read("options");
    for group in ["help", "camera", "picture", "sound", "text", "designing"] {
        reader.visit(&format!("options-{group}"), 2);
    }
    reader.choose("controls");
    reader.read("controls");
    reader.visit("buttons", 1);
    reader.desktop.press("Escape");
    reader.choose("profiles");
    reader.desktop.press("Return");
    reader.read("profile");
    reader.desktop.press("Escape Escape");
    reader.visit("credits", 1);
    reader.desktop.press("Escape");
    reader.choose("play");
    for (mode, rows) in
        [("quick-race", 2), ("championship", 2), ("arcade", 3), ("party", 2), ("lesson", 2), ("endless", 2)]
    {
        reader.desktop.point_at_row(&reader.words.name("mode", mode));
        reader.read(&format!("about-{mode}"));
        reader.visit(&format!("mode-{mode}"), rows);
    }
    // This page sends nothing until a game is looked for or hosted.
    reader.choose("lan");
    reader.read("lan");
    reader.choose("your-name");
    reader.read("typing");

    for mode in ["championship:cup", "lesson:1-brake-and-turn", "time-trial"] {
        launch(&mut reader, &format!("--autopilot --mode {mode}"));
        reader.read(&format!("hud-{}", &mode[..4]));
        reader.wait_for_results();
        reader.read(&format!("results-{}", &mode[..4]));
        if mode.starts_with("championship") {
            reader.visit("standings", 1);
            reader.choose("save-replay");
            reader.choose("watch-replay");
            reader.desktop.press("space");
            reader.read("viewer");
        }
    }
    for mode in ["endless", "arcade"] {
        launch(&mut reader, &format!("--mode {mode}"));
        reader.read(&format!("hud-{mode}"));
    }
    reader.desktop.race_for(0.2);
    reader.desktop.press("Escape");
    reader.read("pause");
    reader.visit("photo", 1);
    reader.choose("main-menu");
    reader.read("forfeit");
    reader.choose("leave-and-lose");
    reader.visit("replays", 1);

    launch(&mut reader, "--host 127.0.0.1:0 --name Zo --password ok");
    reader.desktop.wait_for("the lobby is open", |status| status["lan"]["lobby"]["players"][0].is_object());
    reader.read("lobby");
    assert!(reader.faults.is_empty(), "{}", reader.faults.join("\n"));
}

#[test]
fn the_game_follows_the_systems_language_until_another_is_chosen() {
    let mut desktop = Desktop::default();
    desktop.language = "zh_CN".into();
    desktop.launch("--ai 0", &[]);
    desktop.focus();
    desktop.choose(&["开始游戏", "快速比赛"]);
    photograph(&desktop, "chinese");
    desktop.press("Escape Escape");
    desktop.choose(&["选项", "语言"]);
    desktop.wait_for("it is in German", |status| status["rows"][1]["label"] == "Steuerung");
    photograph(&desktop, "german");
    replace_in(&desktop.data.path().join("languages/de/interface.ftl"), "controls = Steuerung", "controls = Tasten");
    desktop.wait_for("the edit arrives", |status| status["rows"][1]["label"] == "Tasten");
    desktop.stop();
    assert!(fs::read_to_string(desktop.home.path().join("options.json")).unwrap().contains("\"language\": \"de\""));
}

#[test]
fn the_exported_second_game_starts_its_career_with_a_pad_alone() {
    let folder = crate::second_game::exported();
    let mut desktop = Desktop::default();
    desktop.exported = Some(folder.path().join("perihelion/perihelion"));
    desktop.launch("--size 960x540", &["xbox"]);
    look(&desktop, "perihelion-title");
    for (press, page) in [("south", "modes"), ("south", "tracks"), ("south", "hangar"), ("east east east", "front")] {
        desktop.tap(0, press);
        look(&desktop, &format!("perihelion-{page}"));
    }
    desktop.choose_with(0, &["Career"]);
    look(&desktop, "perihelion-career");
    desktop.tap(0, "south south");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    desktop.set(0, "rt 1");
    desktop.race_for(5.0);
    look(&desktop, "perihelion-race");
    let report = desktop.stop();
    assert!(report["track"] == "tycho-rim" && report["cars"][0]["vehicle"] == "lancet", "{report}");
}

#[test]
fn a_designer_types_a_decimal_comma_removes_a_saved_surface_and_opens_another_game() {
    let mut desktop = Desktop::default();
    let (data, home) = (desktop.data.path().to_owned(), desktop.home.path().to_owned());
    assert!(pitwall(&["new", home.join("jam").to_str().unwrap(), "--title", "Jam"]).status.success());
    let grip_of_clay = || Project::open(&data).settings().surfaces.get(Name::known("clay")).map(|clay| clay.grip);
    let save = |desktop: &Desktop| {
        desktop.wait_for("there is a change", |status| status["unsaved_files"] == 1);
        desktop.press("ctrl+s");
        desktop.wait_for("it is saved", |status| status["unsaved_files"] == 0);
    };
    desktop.launch("--race --ai 0 --track paddock", &["xbox"]);
    desktop.focus();
    desktop.tap(0, "back rb rb rb rb");
    desktop.click("Camera");
    desktop.click("Surfaces");
    desktop.click("New name in surfaces");
    desktop.xdotool("type clay");
    desktop.press("Return");
    desktop.xdotool("keydown ctrl");
    desktop.click("Grip");
    desktop.xdotool("keyup ctrl type 0,7");
    desktop.press("Return");
    save(&desktop);
    assert_eq!(grip_of_clay(), Some(0.7));
    desktop.xdotool("click --repeat 20 --delay 0 5");
    desktop.click("Remove clay");
    save(&desktop);
    assert_eq!(grip_of_clay(), None);

    desktop.tap(0, "down rb rb rb");
    desktop.click("Open another game");
    desktop.click("The game's folder");
    desktop.xdotool("type jam");
    photograph(&desktop, "open-another-game");
    desktop.click("Open it");
    desktop.finish();
    desktop.x_program("xdotool", &["search", "--sync", "--name", "^Jam$"]);
}
