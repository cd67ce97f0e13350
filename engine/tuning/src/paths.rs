//! The one check of a file name that came from a data file, a model or another computer.

use std::path::{Path, PathBuf};

use super::names::is_device;

/// A name that could lead to something other than a file in its folder.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name:?} is refused, because it {cause}")]
pub struct UnsafePath {
    name: String,
    cause: &'static str,
}

/// The plain path from a folder to the file that `name` means when it is read in the subfolder `from`.
///
/// It goes by the text alone, since even asking whether a file exists can hang on a pipe, or send a Windows user's
/// credentials to the computer in `//host/share`.
pub fn inner_path(from: &str, name: &str) -> Result<String, UnsafePath> {
    let refuse = |cause| Err(UnsafePath { name: name.chars().take(200).collect(), cause });
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return refuse("is not a path within the folder; copy the file there, and name it from there");
    } else if name.contains(char::is_control) {
        return refuse("has a control character in it");
    }
    let mut parts = Vec::new();
    for part in from.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.is_empty() => return refuse("leads out of the folder; copy the file into it"),
            ".." => _ = parts.pop(),
            // Windows drops the dots and spaces at the end of a name, so this could be `..` too.
            _ if part.trim_end_matches(['.', ' ']).is_empty() => return refuse("has a part with no name"),
            _ if is_device(part) => return refuse("names a device on Windows; rename the file"),
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { refuse("names no file") } else { Ok(parts.join("/")) }
}

/// Where the file at an [`inner_path`] is. The computer that named it may have spelt its case or its accents otherwise,
/// so a part that is not there is taken to be the first in its folder that `is_same`.
pub fn find_within(folder: &Path, inner: &str, is_same: fn(&str, &str) -> bool) -> PathBuf {
    let mut path = folder.to_owned();
    for part in inner.split('/') {
        let respelt = || {
            let mut names = path.read_dir().ok()?.flatten().map(|entry| entry.file_name());
            names.find(|name| name.to_str().is_some_and(|name| is_same(name, part)))
        };
        let found = if path.join(part).exists() { None } else { respelt() };
        path.push(found.unwrap_or(part.into()));
    }
    path
}

#[test]
fn a_name_may_move_about_within_its_folder() {
    for (from, name, path) in [
        ("", "Zoë's car.glb", "Zoë's car.glb"),
        ("cars", "./maps\\paint.png", "cars/maps/paint.png"),
        ("cars/old", "../../shared//paint.png", "shared/paint.png"),
        ("", "console.glb", "console.glb"),
    ] {
        assert_eq!(inner_path(from, name).as_deref(), Ok(path));
    }
}

#[test]
fn a_name_that_could_lead_elsewhere_is_refused() {
    let absolute =
        ["/tmp/pipe", "//host/share/a.glb", "\\\\host\\share\\a.glb", "C:\\a.glb", "C:a.glb", "a.glb:stream"];
    let outside = ["../../a.glb", "b/../../../a.glb", "..\\..\\a.glb", ".. /a.glb", "..", "http://host/a.glb"];
    let devices = ["CON", "b/nul.glb", "com1 .bin", "CONIN$", "LPT²", "a\0.glb"];
    for name in absolute.into_iter().chain(outside).chain(devices) {
        assert!(inner_path("cars", name).is_err(), "{name}");
    }
}
