//! Handing work over in a zip.

use std::fs;
use std::io::Write;
use std::path::Path;

use hairpin::project::{Effect, Project};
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
    assert!(!theirs.path().join("models").exists());
    assert!(run(theirs.path(), &["unpack", &pack, "--keep"]).0 && wasp() == before);
    assert!(run(theirs.path(), &["unpack", &pack, "--replace"]).0 && wasp().contains("/* mine */"));
    assert_eq!(fs::read_to_string(theirs.path().join("vehicles/wasp.json.1.old")).unwrap(), before);

    let project = Project::open(theirs.path());
    assert_eq!(project.errors(), []);
    assert_eq!(project.track("Zoë's").unwrap().1.layout.skill.middle, [0.7]);
    assert!(theirs.path().join("models/wedge/wedge.gltf").is_file());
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
        std::os::unix::fs::symlink(outside.path(), data.path().join("models")).unwrap();
        assert!(refusal("models/x.png", b"").contains("a link"));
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
    let opened = Project::open(data.path()).open_pack(&pack).unwrap();
    assert!(opened.ignored == ["settings.json"] && opened.unpack(false).unwrap() == ["vehicles/new.json"]);
    assert_eq!(Project::open(data.path()).vehicle("new").unwrap().1.chassis.mass_kg, 999.0);
}
