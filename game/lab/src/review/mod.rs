//! What people did in their replays: where they went wrong, and where they lose time to the AI.

mod drive;
mod fit;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use drive::Drive;
pub use fit::{TooLittleDriving, fit};
use glam::Vec3;
use hairpin_tuning::FileError;
use rayon::prelude::*;

use super::Company;
use hairpin_content::job::JobStatus;
use hairpin_content::library::EXTENSION;
use hairpin_content::modes::version::{tuning, version_of};
use hairpin_race::replay::Replay;
use hairpin_race::replay::poses::POSE_EVERY;
use hairpin_race::sim::person::{Input, Person};
use hairpin_race::sim::race::time_of;
use hairpin_race::sim::track::Corner;
use hairpin_race::sim::{Role, Session, Setup, measure};

/// Folders are searched this deep, which also ends any circle of links.
const DEEPEST: usize = 4;
/// This many replays are open at once.
const BATCH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    WallHit,
    OffRoad,
    PutBack,
    Braking,
    AirBrake,
    GoodMoment,
    BadMoment,
}

impl MarkKind {
    pub const ALL: [Self; 7] =
        [Self::WallHit, Self::OffRoad, Self::PutBack, Self::Braking, Self::AirBrake, Self::GoodMoment, Self::BadMoment];

    /// What the player did.
    pub fn verb(self) -> &'static str {
        ["hit a wall", "left the road", "was put back", "braked", "used the air brake", "flagged good", "flagged bad"]
            [self as usize]
    }

    /// Whether it is rare enough to be worth a look each time.
    pub fn is_notable(self) -> bool {
        !matches!(self, Self::Braking | Self::AirBrake)
    }

    pub fn is_crash(self) -> bool {
        matches!(self, Self::WallHit | Self::PutBack)
    }

    pub fn is_mishap(self) -> bool {
        matches!(self, Self::WallHit | Self::OffRoad | Self::PutBack)
    }
}

/// Something that a player did, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub group: usize,
    pub tick: u64,
    /// From 1.
    pub lap: u32,
    pub lap_distance_m: f32,
    pub position: Vec3,
    pub speed_mps: f32,
}

impl Mark {
    pub fn time_s(&self) -> f32 {
        time_of(self.tick) as f32
    }
}

/// One player in one replay.
#[derive(Clone, Debug)]
pub struct Player {
    pub name: String,
    pub replay: PathBuf,
    /// Their car's index.
    pub car: usize,
    pub track: String,
    pub vehicle: String,
    /// `None` for the autopilot.
    pub input: Option<Input>,
    pub position: usize,
    pub cars: usize,
    pub has_finished: bool,
    pub lap_times_s: Vec<f32>,
    /// How close the fight was, and what chance would have given. `None` if they were alone.
    pub company: Option<[Company; 2]>,
    pub marks: Vec<Mark>,
}

impl Player {
    fn new(replay: &Path, setup: &Setup, car: usize, input: Option<Input>) -> Self {
        Self {
            name: setup.roster[car].name.clone(),
            replay: replay.into(),
            car,
            track: setup.track_id.clone(),
            vehicle: setup.roster[car].vehicle_id.clone(),
            input,
            position: 0,
            cars: setup.roster.len(),
            has_finished: false,
            lap_times_s: Vec::new(),
            company: None,
            marks: Vec::new(),
        }
    }

    pub fn marks_of(&self, kind: MarkKind) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.kind == kind)
    }

    /// Their name, and that of their replay.
    pub fn label(&self) -> String {
        format!("{} in {}", self.name, self.replay.file_stem().unwrap_or_default().to_string_lossy())
    }
}

/// All the driving on one version of a track with one tuning.
#[derive(Clone)]
pub struct Group {
    /// For the AI alone in that car.
    pub setup: Setup,
    pub vehicle: String,
    pub track_version: String,
    pub tuning: String,
    /// Each with its player's index.
    pub drives: Vec<(usize, Drive)>,
    /// At skill 1.
    pub ai: Drive,
}

/// What one corner costs a group's players.
#[derive(Clone, Copy, Debug)]
pub struct CornerCost {
    /// From 1.
    pub number: usize,
    pub corner: Corner,
    /// Against the AI, each time through.
    pub lost_s: f32,
    pub mishaps: usize,
}

/// A setup's only car, driven by a person or else by the AI.
fn drive_alone(setup: Setup, mut person: Option<Person>) -> Drive {
    let mut drive = Drive::new(&setup.track);
    let mut session = Session::new(setup);
    while !session.is_done() {
        let seat = person.as_mut().map(|person| person.drive(&session.race, 0));
        session.step(seat.as_slice());
        if session.race.tick().is_multiple_of(POSE_EVERY) {
            drive.follow(&session.race, 0);
        }
    }
    drive
}

impl Group {
    fn new(setup: &Setup, car: usize) -> Self {
        let entrant = &setup.roster[car];
        let mut alone = measure::solo(setup, Arc::clone(&entrant.vehicle), 2);
        alone.roster[0].role = Role::Player(0);
        Self {
            vehicle: entrant.vehicle_id.clone(),
            track_version: version_of(&setup.track),
            tuning: tuning(&entrant.vehicle, &setup.settings),
            drives: Vec::new(),
            ai: Drive::new(&setup.track),
            setup: alone,
        }
    }

    pub fn title(&self) -> String {
        let (track, version) = (&self.setup.track_id, &self.track_version[..4]);
        format!("{track} (version {version}) in the {} (tuning {})", self.vehicle, &self.tuning[..4])
    }

    /// All its players' driving as one.
    pub fn everyone(&self) -> Drive {
        let mut all = Drive::new(&self.setup.track);
        for (_, drive) in &self.drives {
            all.merge(drive);
        }
        all
    }
}

#[derive(Clone, Default)]
pub struct Review {
    /// How many were read.
    pub replays: usize,
    pub players: Vec<Player>,
    pub groups: Vec<Group>,
    /// What some files lack.
    pub notes: Vec<(PathBuf, String)>,
    pub skipped: Vec<FileError>,
}

/// Adds a file, or the replays in a folder and in those under it.
fn gather(path: &Path, depth: usize, files: &mut Vec<PathBuf>, skipped: &mut Vec<FileError>) {
    let is_replay = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION));
    if !path.is_dir() {
        files.extend((depth == 0 || is_replay).then(|| path.to_owned()));
        return;
    }
    match path.read_dir() {
        Ok(_) if depth == DEEPEST => {}
        Ok(listing) => {
            let mut entries: Vec<_> = listing
                .flatten()
                .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
                .map(|entry| entry.path())
                .collect();
            entries.sort();
            for entry in entries {
                gather(&entry, depth + 1, files, skipped);
            }
        }
        Err(error) => skipped.push(FileError::unreadable(path, &error)),
    }
}

impl Review {
    /// Reviews replays, and folders of them. A damaged one is named and skipped. `None` if it was cancelled.
    pub fn of(paths: &[PathBuf], progress: &JobStatus) -> Option<Self> {
        let (mut review, mut files) = (Self::default(), Vec::new());
        for path in paths {
            gather(path, 0, &mut files, &mut review.skipped);
        }
        let mut seen = std::collections::BTreeSet::new();
        files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
        progress.expect(files.len());
        for batch in files.chunks(BATCH) {
            if progress.is_cancelled() {
                return None;
            }
            let watched = batch
                .par_iter()
                .with_max_len(1)
                .map(|file| watch::watch(Replay::load(file)?, file))
                .inspect(|_| progress.advance());
            for result in watched.collect::<Vec<_>>() {
                match result {
                    Ok(one) => review.merge(one),
                    Err(error) => review.skipped.push(error),
                }
            }
        }
        progress.expect(review.groups.len());
        review.groups.par_iter_mut().for_each(|group| {
            if progress.is_cancelled() {
                return;
            }
            group.ai = drive_alone(group.setup.clone(), None);
            progress.advance();
        });
        (!progress.is_cancelled()).then_some(review)
    }

    /// The players of one replay, without the AI to compare them with.
    pub fn players_of(replay: Replay) -> Vec<Player> {
        watch::watch(replay, Path::new("")).map(|review| review.players).unwrap_or_default()
    }

    /// The index of the group with the same track and tuning, which is `wanted` if there was none.
    fn group_like(&mut self, wanted: Group) -> usize {
        let is_like = |group: &Group| group.track_version == wanted.track_version && group.tuning == wanted.tuning;
        self.groups.iter().position(is_like).unwrap_or_else(|| {
            self.groups.push(wanted);
            self.groups.len() - 1
        })
    }

    fn merge(&mut self, other: Self) {
        let mut renumbered = Vec::new();
        for mut group in other.groups {
            let drives = std::mem::take(&mut group.drives);
            let index = self.group_like(group);
            self.groups[index]
                .drives
                .extend(drives.into_iter().map(|(player, drive)| (self.players.len() + player, drive)));
            renumbered.push(index);
        }
        for mut player in other.players {
            for mark in &mut player.marks {
                mark.group = renumbered[mark.group];
            }
            self.players.push(player);
        }
        self.replays += other.replays;
        self.notes.extend(other.notes);
    }

    /// A group's marks, each with its player.
    pub fn marks_in(&self, group: usize) -> impl Iterator<Item = (&Player, &Mark)> {
        let players = self.groups[group].drives.iter().map(|(player, _)| &self.players[*player]);
        players
            .flat_map(|player| player.marks.iter().map(move |mark| (player, mark)))
            .filter(move |(_, mark)| mark.group == group)
    }

    /// A group's corners, with those that cost its players most first.
    pub fn corner_costs(&self, index: usize) -> Vec<CornerCost> {
        let group = &self.groups[index];
        let everyone = group.everyone();
        let cost = |(number, corner): (usize, Corner)| {
            let is_here =
                |mark: &Mark| mark.kind.is_mishap() && (corner.from_m..corner.to_m).contains(&mark.lap_distance_m);
            let mishaps = self.marks_in(index).filter(|(_, mark)| is_here(mark)).count();
            Some(CornerCost { number, corner, lost_s: everyone.loss_to(&group.ai, &corner)?, mishaps })
        };
        let mut costs: Vec<_> = (1..).zip(group.setup.track.corners()).filter_map(cost).collect();
        costs.sort_by(|a, b| b.lost_s.total_cmp(&a.lost_s));
        costs
    }
}
