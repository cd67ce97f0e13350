//! Gathers the licences of all that is linked into the programs, so that an exported game can carry them.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PROGRAMS: [&str; 2] = ["hairpin", "pitwall"];
const LICENCE_FILES: [&str; 7] = ["licence", "license", "copying", "copyright", "notice", "ofl", "unlicense"];
/// Each is built into the programs from a crate's own copy, under terms other than that crate's.
const MUST_BE_CREDITED: [&str; 3] = ["NVIDIA", "Omar Cornut", "SIL OPEN FONT LICENSE"];

fn rows(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn metadata() -> Result<Value> {
    let arguments = ["metadata", "--format-version", "1", "--filter-platform", &env::var("TARGET")?];
    let output = Command::new(env::var("CARGO")?).args(arguments).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Every package of someone else's that is linked into the programs.
fn dependencies(metadata: &Value) -> Vec<&Value> {
    let packages = rows(&metadata["packages"]);
    let nodes: BTreeMap<_, _> =
        rows(&metadata["resolve"]["nodes"]).iter().map(|node| (text(&node["id"]), node)).collect();
    let programs = packages.iter().filter(|package| PROGRAMS.contains(&text(&package["name"])));
    let mut pending: Vec<_> = programs.map(|package| text(&package["id"])).collect();
    let mut found = BTreeSet::new();
    while let Some(id) = pending.pop() {
        let is_linked = |dependency: &&Value| rows(&dependency["dep_kinds"]).iter().any(|kind| kind["kind"].is_null());
        let linked = rows(&nodes[id]["deps"]).iter().filter(is_linked).map(|dependency| text(&dependency["pkg"]));
        pending.extend(linked.filter(|id| found.insert(*id)));
    }
    packages.iter().filter(|package| found.contains(text(&package["id"])) && !package["source"].is_null()).collect()
}

fn add_licence_files(folder: &Path, files: &mut BTreeSet<PathBuf>) -> Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.file_type()?.is_dir() {
            add_licence_files(&entry.path(), files)?;
        } else if LICENCE_FILES.iter().any(|start| name.starts_with(start)) && !name.ends_with(".rs") {
            files.insert(entry.path());
        }
    }
    Ok(())
}

fn licence_texts(package: &Value) -> Result<Vec<String>> {
    let folder = Path::new(text(&package["manifest_path"])).parent().ok_or("a package has no folder")?;
    let read = |path: &Path| Ok(String::from_utf8_lossy(&fs::read(path)?).trim().replace("\r\n", "\n"));
    let mut files = BTreeSet::new();
    add_licence_files(folder, &mut files)?;
    let mut texts = files.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    if package["name"] == "physx-sys" {
        // PhysX states its licence at the top of each source file.
        let header = read(&folder.join("physx/physx/include/PxPhysicsAPI.h"))?;
        let notice: Vec<_> = header.lines().map_while(|line| line.strip_prefix("//")).map(str::trim).collect();
        texts.push(format!("NVIDIA PhysX\n\n{}", notice.join("\n")));
    }
    Ok(texts)
}

fn licences() -> Result<String> {
    let mut whole = "The program is built from these packages. Their licences follow, each once.\n\n".to_owned();
    let mut users: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for package in dependencies(&metadata()?) {
        let name = format!("{} {}", text(&package["name"]), text(&package["version"]));
        let authors: Vec<_> = rows(&package["authors"]).iter().map(text).collect();
        let by = if authors.is_empty() { String::new() } else { format!(", by {}", authors.join(", ")) };
        writeln!(whole, "{name}: {}{by}", package["license"].as_str().unwrap_or("see below"))?;
        for licence in licence_texts(package)? {
            users.entry(licence).or_default().insert(name.clone());
        }
    }
    let rule = "=".repeat(100);
    for (licence, names) in users {
        writeln!(whole, "\n{rule}\n{}\n{rule}\n\n{licence}", Vec::from_iter(names).join(", "))?;
    }
    match MUST_BE_CREDITED.iter().find(|words| !whole.contains(*words)) {
        Some(words) => Err(format!("no licence mentions {words}").into()),
        None => Ok(whole),
    }
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    // The game can still be built and played without them. Only an export is then refused.
    let licences = licences().unwrap_or_else(|error| {
        println!("cargo::warning=the licences were not gathered: {}", error.to_string().replace('\n', " "));
        String::new()
    });
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("licences.txt"), licences)?)
}
