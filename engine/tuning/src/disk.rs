//! Bytes on disk: bounded reads and atomic writes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

const MAX_FILE_MB: u64 = 32;

/// Reads a whole file, unless it is far larger than any real one.
pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(path, MAX_FILE_MB)
}

/// Reads a whole file, unless it is larger than `limit_mb` megabytes.
pub fn read_up_to(path: &Path, limit_mb: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"));
    }
    let limit = limit_mb << 20;
    let mut bytes = Vec::new();
    // A pipe has no length, so the read is bounded too.
    if metadata.len() > limit || File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than the limit of {limit_mb} MB")));
    }
    Ok(bytes)
}

/// Replaces a file so that a crash or a full disk leaves either the old contents or the new, never a mixture.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, the file that it points to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|old| !old.is_file() && !old.is_dir()) {
        // A pipe or a device, such as /dev/stdout, must not be replaced.
        return fs::write(&path, bytes);
    }
    // Windows marks ordinary folders read-only, where it means nothing.
    let folder_is_locked = cfg!(unix) && fs::metadata(folder)?.permissions().readonly();
    if folder_is_locked || existing.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file or its folder is read-only"));
    }

    let create = |temporary: &Path| File::options().write(true).create_new(true).open(temporary);
    let mut file = tempfile::Builder::new().prefix(".saving-").suffix(".tmp").make_in(folder, create)?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = existing.filter(fs::Metadata::is_file) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    let mut temporary = file.into_temp_path();
    retry_while_held(|| fs::rename(&temporary, &path))?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Renames or deletes a file. On Windows that fails while a virus scanner or an indexer has it open, so it is tried
/// again for up to a second.
pub fn retry_while_held(action: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    // Access denied, a sharing violation and a lock violation.
    retry(action, if cfg!(windows) { &[5, 32, 33] } else { &[] })
}

fn retry(mut action: impl FnMut() -> io::Result<()>, passing_codes: &[i32]) -> io::Result<()> {
    for doubling in 0..10 {
        match action() {
            Err(error) if error.raw_os_error().is_some_and(|code| passing_codes.contains(&code)) => {
                std::thread::sleep(std::time::Duration::from_millis(1 << doubling));
            }
            result => return result,
        }
    }
    action()
}

#[test]
fn only_a_file_that_is_held_is_tried_again_and_not_for_ever() {
    let tries_until_done = |code, failures| {
        let mut tries = 0;
        let action = || {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
        };
        let is_done = retry(action, &[32]).is_ok();
        (is_done, tries)
    };
    assert_eq!(
        [tries_until_done(32, 3), tries_until_done(2, 3), tries_until_done(32, 99)],
        [(true, 4), (false, 1), (false, 11)]
    );
}
