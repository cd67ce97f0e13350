//! Crashes that an edit has mended, kept as tests that later edits must pass.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use hairpin_content::job::JobStatus;
use hairpin_content::project::Project;
use hairpin_race::sim::race::time_of;
use hairpin_tuning::{FileError, Format, Kind, Tunable, tunable, write_atomically};

use super::pass::Window;
use super::{Case, Present, cases_of};
use crate::review::Review;

/// In the data folder. It holds each moment's file, and the replays that they are from.
pub const MOMENTS: &str = "moments";
/// A moment's time is rounded in its file.
const SAME_WITHIN_S: f32 = 0.5;

tunable! {
    /// A crash in a replay, which must not happen with the present data.
    pub struct Moment {
        /// The name of a replay in the same folder.
        replay: String = String::new() => Kind::Text,
        /// The name of one of its players.
        player: String = String::new() => Kind::Text,
        /// The race's time at their crash.
        time_s: f32 = 0.0 => Kind::number(0.0, 1e6),
    }
}

fn format() -> Format {
    Format::in_folder::<Moment>("moment", MOMENTS)
}

/// Keeps some cases in a data folder, with copies of their replays. Returns their files.
pub fn keep_moments<'a>(data: &Path, cases: impl Iterator<Item = &'a Case>) -> Result<Vec<PathBuf>, FileError> {
    let write = |path: &Path, bytes: &[u8]| {
        write_atomically(path, bytes).map_err(|cause| FileError::new(path, format!("was not written: {cause}")))
    };
    let keep = |case: &Case| {
        let bytes = fs::read(&case.replay).map_err(|error| FileError::unreadable(&case.replay, &error))?;
        // Named by its contents, so that two testers' replays of one name cannot replace each other.
        let stem = format!("{:08x}", xxhash_rust::xxh3::xxh3_64(&bytes) as u32);
        let replay = format!("{stem}.{}", hairpin_content::library::EXTENSION);
        write(&data.join(MOMENTS).join(&replay), &bytes)?;
        let moment = Moment { replay, player: case.player.clone(), time_s: (case.time_s() * 10.0).round() / 10.0 };
        let path = data.join(MOMENTS).join(format!("{stem}-{}-{}.json", case.car, case.tick));
        let mut document = serde_json::json!({ "version": 1 });
        hairpin_tuning::fill_missing(document.as_object_mut().expect("it is an object"), &moment.to_value());
        write(&path, format!("{document:#}\n").as_bytes()).map(|()| path)
    };
    cases.map(keep).collect()
}

/// Runs every kept moment of a project. Returns how many there are, and an error for each that fails.
pub fn check_moments(project: &Project) -> (usize, Vec<FileError>) {
    let folder = project.store.root().join(MOMENTS);
    let listing = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_moment = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    };
    let paths: std::collections::BTreeSet<_> = listing.filter(is_moment).collect();
    let (mut by_replay, mut errors) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for path in &paths {
        match format().load(path).map(|value| Moment::from_value(&value)) {
            Ok(moment) if Path::new(&moment.replay).file_name() == Some(moment.replay.as_ref()) => {
                by_replay.entry(folder.join(&moment.replay)).or_default().push((path, moment));
            }
            Ok(_) => errors.push(FileError::new(path, "its replay must be the name of a file in the same folder")),
            Err(error) => errors.push(error),
        }
    }
    for (replay, moments) in by_replay {
        let review = Review::of(&[replay], &JobStatus::default()).unwrap_or_default();
        let present = Present::of(project, &review, None);
        errors.extend(
            moments
                .iter()
                .filter_map(|(path, moment)| Some(FileError::new(path, fault_of(moment, &review, &present)?))),
        );
    }
    (paths.len(), errors)
}

fn fault_of(moment: &Moment, review: &Review, present: &Present) -> Option<String> {
    let Moment { player, time_s, .. } = moment;
    let causes = review.skipped.iter().map(ToString::to_string).chain(present.missing.iter().map(ToString::to_string));
    if let Some(cause) = causes.into_iter().next() {
        return Some(format!("cannot be run: {cause}"));
    }
    let is_it = |crash: &Window| (time_of(crash.ticks.end) as f32 - time_s).abs() < SAME_WITHIN_S;
    let cases = review.players.iter().position(|known| known.name == *player).map(|index| {
        cases_of(review, index, present, |player, _| {
            Ok(Window::crashes(player).into_iter().filter(is_it).map(|crash| (crash, 1.0)).collect())
        })
    });
    match cases.unwrap_or(Ok(Vec::new())).as_deref() {
        Err(error) => Some(format!("cannot be run: {error}")),
        Ok([]) => Some(format!("its replay has no crash by {player} at {time_s} s")),
        Ok([case, ..]) => case.crashes_with_edits.then(|| {
            format!(
                "{player} crashes again at corner {} of {}; undo the edit, or delete this file",
                case.corner, case.track
            )
        }),
    }
}
