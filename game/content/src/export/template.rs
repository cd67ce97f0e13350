//! The program that an exported game runs as, and the licences that go with it.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use hairpin_engine::tuning::{FileError, read_up_to};

/// Those of all that this program is built from.
pub const THIRD_PARTY_LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));
pub const LICENCES_FILE: &str = "THIRD-PARTY-LICENSES.txt";
const PROGRAM: &str = "hairpin";
const MOST_MB: u64 = 256;

#[derive(Default)]
pub struct Template {
    pub(super) program: Vec<u8>,
    /// `.exe`, or nothing.
    pub(super) suffix: &'static str,
    pub(super) licences: Vec<u8>,
}

impl Template {
    /// A game's program on this computer.
    pub fn of_program(path: &Path) -> Result<Self, FileError> {
        let program = read_up_to(path, MOST_MB).map_err(|error| FileError::unreadable(path, &error))?;
        if THIRD_PARTY_LICENCES.is_empty() {
            return Err(FileError::new(
                path,
                "was built without its licences; export with --template and a release archive",
            ));
        }
        Ok(Self { program, suffix: std::env::consts::EXE_SUFFIX, licences: THIRD_PARTY_LICENCES.into() })
    }

    /// The game's program that came with the running one.
    pub fn beside(running: &Path) -> Result<Self, FileError> {
        Self::of_program(&running.with_file_name(format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX)))
    }

    /// A release archive for any system, as a zip or a gzipped tar.
    pub fn of_archive(path: &Path) -> Result<Self, FileError> {
        let mut file = File::open(path).map_err(|error| FileError::unreadable(path, &error))?;
        let mut template = Self::default();
        let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        let read = if is_zip { template.read_zip(&mut file) } else { template.read_tar(&mut file) };
        read.map_err(|cause| FileError::new(path, format!("cannot be used as a template: {cause}")))?;
        if template.program.is_empty() {
            return Err(FileError::new(
                path,
                format!("is not a release archive: it has no {PROGRAM} or {PROGRAM}.exe"),
            ));
        }
        if template.licences.is_empty() {
            template.licences = THIRD_PARTY_LICENCES.into();
        }
        Ok(template)
    }

    fn read_zip(&mut self, file: impl Read + Seek) -> io::Result<()> {
        let mut zip = zip::ZipArchive::new(file)?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index)?;
            let name = entry.name()?.replace('\\', "/");
            self.take(&name, entry)?;
        }
        Ok(())
    }

    fn read_tar(&mut self, file: impl Read) -> io::Result<()> {
        for entry in tar::Archive::new(flate2::read::GzDecoder::new(file).take(4 * (MOST_MB << 20))).entries()? {
            let entry = entry?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            self.take(&name, entry)?;
        }
        Ok(())
    }

    /// Keeps one of an archive's files, if it is wanted. No name from an archive is ever written to.
    fn take(&mut self, name: &str, entry: impl Read) -> io::Result<()> {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        let slot = match file.strip_prefix(PROGRAM) {
            Some(suffix @ ("" | ".exe")) => {
                check_version(folder)?;
                self.suffix = if suffix.is_empty() { "" } else { ".exe" };
                &mut self.program
            }
            _ if file == LICENCES_FILE => &mut self.licences,
            _ => return Ok(()),
        };
        slot.clear();
        if entry.take((MOST_MB << 20) + 1).read_to_end(slot)? as u64 > MOST_MB << 20 {
            return Err(io::Error::other(format!("its {file} is over the limit of {MOST_MB} MB")));
        }
        Ok(())
    }
}

/// An archive's folder is `hairpin-VERSION-SYSTEM`. Another version's program may not read this one's files.
fn check_version(folder: &str) -> io::Result<()> {
    let ours = env!("CARGO_PKG_VERSION");
    let stated = folder.rsplit('/').next().and_then(|name| name.strip_prefix(PROGRAM)?.split('-').nth(1));
    match stated.filter(|version| version.starts_with(|letter: char| letter.is_ascii_digit())) {
        Some(theirs) if theirs != ours => {
            Err(io::Error::other(format!("it is of version {theirs}, and this is {ours}")))
        }
        _ => Ok(()),
    }
}
