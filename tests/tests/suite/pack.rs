//! Handing work over in a zip.

use std::fs;
use std::io::Write;
use std::path::Path;

use hairpin::project::Project;
use hairpin_content::packs::{Clashes, Effect};
use hairpin_tests::*;

fn run(data: &Path, arguments: &[&str]) -> (bool, String) {
    let output = pitwall(&[arguments, &["--data", data.to_str().unwrap()]].concat());
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

fn zip_of(path: &Path, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_series_arrives_with_its_tracks_cars_models_and_curves_and_replaces_nothing_unasked() {
    let (mine, theirs) = (scratch_data(), scratch_data());
    let in_mine = |name: &str| mine.path().join(name);
    fs::create_dir_all(in_mine("models/wedge")).unwrap();
    fs::copy(fixture("wedge.gltf"), in_mine("models/wedge/wedge.gltf")).unwrap();
    replace_in(&in_mine("vehicles/wasp.json"), "\"model\": \"\"", "\"model\": \"wedge/wedge.gltf\" /* mine */");
    fs::rename(in_mine("tracks/bowl.json"), in_mine("tracks/Zoë's.json")).unwrap();
    replace_in(&in_mine("series/club-cup.json"), "\"bowl\"", "\"Zoë's\"");
    replace_in(&in_mine("settings.json"), "[0.5, 0.5, 0.5]", "[0.7]");
    let pack = in_mine("cup.zip").display().to_string();
    assert!(run(mine.path(), &["pack", "--series", "club-cup", "-o", &pack]).0);

    let wasp = || fs::read_to_string(theirs.path().join("vehicles/wasp.json")).unwrap();
    let before = wasp();
    let (has_worked, said) = run(theirs.path(), &["unpack", &pack]);
    assert!(
        !has_worked && said.contains("vehicles/wasp.json: REPLACES yours") && said.contains("kestrel.json: the same"),
        "{said}"
    );
    assert!(!theirs.path().join("models/wedge").exists());
    assert!(run(theirs.path(), &["unpack", &pack, "--keep"]).0 && wasp() == before);
    assert!(run(theirs.path(), &["unpack", &pack, "--replace"]).0 && wasp().contains("/* mine */"));
    assert_eq!(fs::read_to_string(theirs.path().join("vehicles/wasp.json.1.old")).unwrap(), before);

    let project = Project::open(theirs.path());
    assert_eq!(project.errors(), []);
    assert_eq!(project.track("Zoë's").unwrap().1.layout.skill.middle, [0.7]);
    assert!(project.load_model(&project.vehicle("wasp").unwrap().1.looks.model).is_ok());
    assert!(project.open_pack(pack.as_ref()).unwrap().files.iter().all(|file| file.effect == Effect::Same));
}

#[test]
fn a_pack_that_is_broken_or_leads_outside_writes_nothing() {
    let (data, outside) = (scratch_data(), tempfile::tempdir().unwrap());
    let (project, pack) = (Project::open(data.path()), outside.path().join("bad.zip"));
    let refusal = |name: &str, bytes: &[u8]| {
        zip_of(&pack, &[("vehicles/good.json", b"{}"), (name, bytes)]);
        project.open_pack(&pack).err().unwrap_or_else(|| panic!("{name} was taken")).to_string()
    };
    for name in ["../x.json", "tracks/../../x.json", "models\\..\\..\\x.png", "/tracks/x.json", "C:/x.json"] {
        assert!(refusal(name, b"{}").contains("outside the data folder"), "{name}");
    }
    assert!(refusal("vehicles/bad.json", b"{ \"mass\": 1 }").contains("bad.zip (its vehicles/bad.json)"));
    assert!(refusal("vehicles/GOOD.json", b"{}").contains("twice"));
    assert!(refusal("models/nul.png", b"").contains("Windows reserves"));
    assert!(refusal("models/huge.bin", &vec![0; 257 << 20]).contains("limit of 256 MB"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path(), data.path().join("models/kit")).unwrap();
        assert!(refusal("models/kit/x.png", b"").contains("a link"));
    }
    fs::write(&pack, &fs::read(&pack).unwrap()[..40]).unwrap();
    assert!(project.open_pack(&pack).err().unwrap().to_string().contains("not a whole zip"));
}

#[test]
fn a_folder_that_was_zipped_by_hand_is_a_pack() {
    let data = scratch_data();
    let pack = data.path().join("by hand.zip");
    let car = b"\xEF\xBB\xBF{ \"chassis\": { \"mass_kg\": 999 } }\r\n";
    zip_of(
        &pack,
        &[
            ("mine\\vehicles\\new.json", car),
            ("mine/settings.json", b"{}"),
            (".", b""),
            ("__MACOSX/mine/._new.json", b""),
        ],
    );
    let project = Project::open(data.path());
    let opened = project.open_pack(&pack).unwrap();
    assert_eq!(opened.ignored, ["settings.json"]);
    assert_eq!(opened.plan(&project, Clashes::KeepMine).unwrap().write().unwrap(), ["vehicles/new.json"]);
    assert_eq!(Project::open(data.path()).vehicle("new").unwrap().1.chassis.mass_kg, 999.0);
}

fn sample(name: &str) -> String {
    fixture(&format!("inputs/packs/{name}.zip")).display().to_string()
}

#[test]
fn a_pack_that_would_break_the_folder_is_refused_with_each_fault_and_an_old_fault_is_not_its_own() {
    let data = scratch_data();
    let (has_worked, said) = run(data.path(), &["unpack", &sample("pack-broken-files"), "--replace"]);
    assert!(!has_worked && !data.path().join("tracks/tiny.json").exists() && run(data.path(), &["check"]).0);
    for file in ["series/club-cup.json", "cheats/bad.json", "models/x.gltf", "tracks/tiny.json"] {
        assert!(said.contains(&format!("(its {file})")), "{said}");
    }

    replace_in(&data.path().join("series/club-cup.json"), "\"bowl\"", "\"nowhere\"");
    assert!(run(data.path(), &["unpack", &sample("readme-beside-folder")]).0);
    assert!(run(data.path(), &["unpack", &sample("pack-broken-files"), "--keep", "--anyway"]).0);
    assert!(data.path().join("tracks/tiny.json").exists());
}

#[test]
fn zips_as_other_systems_make_them_are_packs() {
    let data = scratch_data();
    // The first pack brings the bruiser of its own release.
    fs::remove_file(data.path().join("vehicles/bruiser.json")).unwrap();
    let crowded = data.path().join("crowded.zip");
    let finders: Vec<_> = (0..1500).map(|number| format!("__MACOSX/._{number}")).collect();
    let mut files: Vec<(&str, &[u8])> = finders.iter().map(|name| (name.as_str(), &b""[..])).collect();
    files.push(("vehicles/new.json", b"{}"));
    zip_of(&crowded, &files);
    for pack in [sample("pack-nfd-names"), sample("readme-beside-folder"), crowded.display().to_string()] {
        let (has_worked, said) = run(data.path(), &["unpack", &pack]);
        assert!(has_worked, "{said}");
    }
    let project = Project::open(data.path());
    assert!(project.track("kidney").is_ok() && project.vehicle("new").is_ok() && project.series("Coupé").is_ok());
    assert!(run(data.path(), &["check"]).0);
}

#[test]
#[cfg(target_os = "linux")]
fn pack_refuses_what_unpack_would() {
    let data = scratch_data();
    let mut zip = zip::ZipArchive::new(fs::File::open(sample("pack-case-twins")).unwrap()).unwrap();
    zip.extract(data.path()).unwrap();
    let out = data.path().join("out.zip").display().to_string();
    let (has_worked, said) = run(data.path(), &["pack", "--vehicle", "one", "--vehicle", "two", "-o", &out]);
    assert!(!has_worked && said.contains("Paint.png") && said.contains("rename one"), "{said}");

    fs::write(data.path().join("tracks/bad.json"), r#"{ "gates": [{ "x_m": 900 }] }"#).unwrap();
    let (has_worked, said) = run(data.path(), &["pack", "--track", "bad", "-o", &out]);
    assert!(!has_worked && said.contains("gates[0]"), "{said}");
}

#[test]
fn four_minutes_of_wav_go_through_a_pack() {
    let (mine, theirs) = (scratch_data(), scratch_data());
    fs::create_dir(mine.path().join("music")).unwrap();
    write_silent_wav(&mine.path().join("music/long.wav"), 240);
    fs::write(mine.path().join("themes/loud.json"), r#"{ "music": { "file": "long.wav" } }"#).unwrap();
    let pack = mine.path().join("loud.zip").display().to_string();
    assert!(run(mine.path(), &["pack", "--theme", "loud", "-o", &pack]).0 && run(theirs.path(), &["unpack", &pack]).0);
    assert!(theirs.path().join("music/long.wav").metadata().unwrap().len() > 40_000_000);
}

#[test]
fn what_arrives_is_never_paired_with_a_different_file_of_the_same_name() {
    let twins = |name: &str| {
        let mut zip = zip::ZipArchive::new(fs::File::open(sample("pack-case-twins")).unwrap()).unwrap();
        let mut bytes = Vec::new();
        std::io::copy(&mut zip.by_name(name).unwrap(), &mut bytes).unwrap();
        bytes
    };
    let (gltf, buffer, paint) = (twins("models/one.gltf"), twins("models/one.bin"), twins("models/Paint.png"));
    let my_buffer = [&buffer[..], &[0; 4]].concat();
    for clashes in ["--keep", "--replace"] {
        let data = scratch_data();
        let file = |name: &str| data.path().join(name);
        fs::create_dir_all(file("models")).unwrap();
        for (name, bytes) in [("mine.gltf", &gltf), ("one.bin", &my_buffer), ("Paint.png", &paint)] {
            fs::write(file("models").join(name), bytes).unwrap();
        }
        zip_of(
            &file("gift.zip"),
            &[
                ("models/one.gltf", &gltf),
                ("models/one.bin", &buffer),
                ("models/Paint.png", &paint),
                ("vehicles/kestrel.json", br#"{ "looks": { "model": "one.gltf" } }"#),
                ("themes/moor.json", br#"{ "sky": { "hour": 3 } }"#),
                ("tracks/new.json", br#"{ "theme_file": "moor" /* theirs */ }"#),
                ("lessons/new.json", br#"{ "track": "new", "vehicle": "kestrel", "length_m": 50 }"#),
            ],
        );
        let (has_worked, said) = run(data.path(), &["unpack", file("gift.zip").to_str().unwrap(), clashes]);
        assert!(has_worked, "{said}");

        let project = Project::open(data.path());
        let car = project.vehicle(&project.lesson("new").unwrap().1.vehicle).unwrap().1;
        let their_buffer = project.model_file(&car.looks.model).unwrap().path().with_extension("bin");
        assert_eq!(
            [fs::read(their_buffer).unwrap(), fs::read(file("models/one.bin")).unwrap()],
            [&buffer[..], &my_buffer]
        );
        assert_eq!(project.track("new").unwrap().1.hour(), 3.0);
        assert!(fs::read_to_string(file("tracks/new.json")).unwrap().contains("/* theirs */"));
        let is_kept = project.vehicle("kestrel").unwrap().1.looks.model.is_empty()
            && project.theme("moor").unwrap().1.sky.hour != 3.0;
        assert_eq!(is_kept, clashes == "--keep");
    }
}
