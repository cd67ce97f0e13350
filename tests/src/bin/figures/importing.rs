//! How well circuit maps are read, and what a large photograph and a large texture cost.

use std::process::Command;

use hairpin::sim::track::Track;
use hairpin::trackgen::generate;
use hairpin_tests::circuit_maps::{CircuitMap, Reading};
use hairpin_tests::drawings::{Sheet, line_of};
use hairpin_tests::{TUM_CIRCUITS, fixture, program, replace_in, scratch_data, tum_circuit};
use image::{Rgb, RgbImage};
use rayon::prelude::*;

pub fn circuit_maps() {
    let tracks = TUM_CIRCUITS.map(|(name, _)| (name, Track::new(tum_circuit(name)).unwrap()));
    let read = |seed: u64| {
        let (name, track) = &tracks[seed as usize % tracks.len()];
        let map = CircuitMap::new(track, seed);
        let reading = map.read();
        if !matches!(reading, Reading::Taken(..25.0)) {
            let path = std::env::temp_dir().join(format!("map-{seed}"));
            std::fs::write(&path, map.file()).unwrap();
            println!("{}, {name}, {:?}: {reading:.0?}", path.display(), map.style);
        }
        reading
    };
    let readings: Vec<_> = (11_000..11_100_u64).into_par_iter().map(read).collect();
    let right = readings.iter().filter(|reading| matches!(reading, Reading::Taken(..25.0))).count();
    println!("{right} of {} come back unasked within 25 m", readings.len());
}

/// Runs `pitwall` under GNU time, which knows its peak memory.
fn measure(what: &str, arguments: &[&str]) {
    let mut command = Command::new("/usr/bin/time");
    let output = command.args(["-f", "%e s and %M KiB"]).arg(program("pitwall")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    println!("{what}: {}", String::from_utf8_lossy(&output.stderr).lines().last().unwrap());
}

pub fn importing() {
    let data = scratch_data();
    let path = |name: &str| data.path().join(name).to_str().unwrap().to_owned();
    let line = line_of(&Track::new(generate(3, 0.5)).unwrap());
    let sheet = Sheet::around(&line, [4000, 3000]).drawn(|_| 18.0).cluttered(1);
    for (name, bytes) in [("photograph.jpg", sheet.photograph(1)), ("drawing.png", sheet.png([0; 3], [255; 3]))] {
        std::fs::write(path(name), bytes).unwrap();
        measure(
            &format!("a 12-megapixel {name}"),
            &["import", &path(name), "--length", "2500", "-o", &path("out.json")],
        );
    }

    std::fs::create_dir_all(path("models")).unwrap();
    RgbImage::from_fn(8192, 8192, |x, y| Rgb([x as u8, y as u8, 0])).save(path("models/large.png")).unwrap();
    let mut model: serde_json::Value =
        serde_json::from_slice(&std::fs::read(fixture("inputs/models/uv-offset.gltf")).unwrap()).unwrap();
    model["images"][0] = serde_json::json!({ "uri": "large.png" });
    std::fs::write(path("models/large.gltf"), model.to_string()).unwrap();
    let shot = ["screenshot", "--data", &path(""), "--vehicle", "kestrel", "--at", "0", "-o", &path("out.png")];
    measure("a screenshot with no model", &shot);
    replace_in(path("vehicles/kestrel.json").as_ref(), "\"model\": \"\"", "\"model\": \"large.gltf\"");
    measure("a screenshot with a texture of 8,192 pixels a side", &shot);
}
