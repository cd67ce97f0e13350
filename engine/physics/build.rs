//! Compiles PhysX's vehicle2 sources, which `physx-sys` ships but does not build, with our bridge to them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BRIDGE: &str = "src/vehicle/bridge.cpp";

/// A package that needs nothing but `physx-sys`, in the version that the bridge was written for.
const PROBE: &str = r#"
package = { name = "probe", version = "0.0.0", edition = "2021" }
lib = { path = "probe.rs" }
dependencies = { physx-sys = "=0.11.5" }
workspace = {}
"#;

fn main() {
    println!("cargo::rerun-if-env-changed=PHYSX_SYS_DIR");
    println!("cargo::rerun-if-changed={BRIDGE}");
    let physx = physx_sys_folder().join("physx/physx");

    // One translation unit, so that the compiler can inline vehicle2's many small functions.
    // Its paths are relative, since Microsoft's compiler would misread an accent in one.
    let (mut unit, sources) = (String::new(), physx.join("source/physxvehicle2/src"));
    for part in sorted_entries(&sources) {
        if !part.ends_with("pvd") {
            for source in sorted_entries(&part).iter().filter(|path| path.extension().is_some_and(|e| e == "cpp")) {
                let relative = source.strip_prefix(&sources).expect("it was found there");
                unit += &format!("#include \"{}\"\n", relative.display()).replace('\\', "/");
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
        // These let a product with zero be dropped. The bridge is given only finite numbers, and Rust checks its results.
        .flag_if_supported("-ffinite-math-only")
        .flag_if_supported("-fno-signed-zeros")
        .flag_if_supported("-fno-trapping-math")
        // vehicle2 clears several arrays in each step, and the C library does that sooner than the compiler's own loop.
        .flag_if_supported("-mstringop-strategy=libcall")
        .define("NDEBUG", None)
        .define("PX_PHYSX_STATIC_LIB", None)
        .define("DISABLE_CUDA_PHYSX", None)
        .include(physx.join("include"))
        .include(sources)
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

/// Cargo does not tell a build where its dependencies are. Asking about this package would need all of theirs, tests'
/// included, so the question is put about one that has no others.
fn physx_sys_folder() -> PathBuf {
    if let Some(folder) = env::var_os("PHYSX_SYS_DIR") {
        return folder.into();
    }
    let probe = PathBuf::from(variable("OUT_DIR")).join("Probe/Cargo.toml");
    fs::create_dir_all(probe.with_file_name("")).and_then(|()| fs::write(&probe, PROBE)).expect("OUT_DIR is writable");
    // Cargo finds the settings of a vendored build above the folder that it runs in.
    let [first, second] = ["OUT_DIR", "CARGO_MANIFEST_DIR"].map(variable);
    ask_cargo(&probe, &first).or_else(|_| ask_cargo(&probe, &second)).unwrap_or_else(|error| {
        panic!("cannot find the sources of physx-sys; set PHYSX_SYS_DIR to their folder. Cargo said: {error}")
    })
}

fn ask_cargo(probe: &Path, folder: &str) -> std::io::Result<PathBuf> {
    // An earlier build's choice of versions may be gone.
    let _ = fs::remove_file(probe.with_file_name("Cargo.lock"));
    let output = Command::new(variable("CARGO"))
        .args(["metadata", "--format-version", "1", "--offline", "--filter-platform", &variable("TARGET")])
        .arg("--manifest-path")
        .arg(probe)
        .current_dir(folder)
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages.find(|p| p["name"] == "physx-sys").and_then(|p| p["manifest_path"].as_str());
    manifest
        .map(|path| Path::new(path).with_file_name(""))
        .ok_or_else(|| std::io::Error::other(String::from_utf8_lossy(&output.stderr)))
}
