//! Compiles PhysX's vehicle2 sources, which `physx-sys` ships but does not build, with our bridge to them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BRIDGE: &str = "src/physics/vehicle/bridge.cpp";

fn main() {
    println!("cargo::rerun-if-changed={BRIDGE}");
    let physx = physx_sys_folder().join("physx/physx");

    // One translation unit, so that the compiler can inline vehicle2's many small functions.
    let mut unit = String::new();
    for part in sorted_entries(&physx.join("source/physxvehicle2/src")) {
        if !part.ends_with("pvd") {
            for source in sorted_entries(&part).iter().filter(|path| path.extension().is_some_and(|e| e == "cpp")) {
                unit += &format!("#include \"{}\"\n", source.display());
            }
        }
    }
    unit += &format!("#include \"{BRIDGE}\"\n");
    let unit_path = PathBuf::from(variable("OUT_DIR")).join("vehicle2.cpp");
    fs::write(&unit_path, unit).expect("OUT_DIR is writable");

    // These must match how physx-sys builds PhysX without debug info.
    cc::Build::new()
        .cpp(true)
        .std("c++14")
        .opt_level(3)
        .debug(false)
        .warnings(false)
        .flag_if_supported("-w")
        .flag_if_supported("-fno-strict-aliasing")
        .flag_if_supported("-fno-semantic-interposition")
        .flag_if_supported("-fno-math-errno")
        .define("NDEBUG", None)
        .define("PX_PHYSX_STATIC_LIB", None)
        .define("DISABLE_CUDA_PHYSX", None)
        .include(physx.join("include"))
        .include(variable("CARGO_MANIFEST_DIR"))
        .file(unit_path)
        .compile("hairpin_vehicle2");
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"))
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn physx_sys_folder() -> PathBuf {
    let output = Command::new(variable("CARGO"))
        .args(["metadata", "--format-version", "1", "--locked", "--filter-platform", &variable("TARGET")])
        .output()
        .expect("cargo can be run");
    assert!(output.status.success(), "cargo metadata failed: {}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).expect("cargo metadata prints JSON");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages.find(|p| p["name"] == "physx-sys").and_then(|p| p["manifest_path"].as_str());
    Path::new(manifest.expect("physx-sys is a dependency")).with_file_name("")
}
