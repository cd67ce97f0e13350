//! Watching a replay. It shows the stored poses, so it looks the same whatever has been retuned or rebuilt since.

use hairpin_tuning::FileError;

use super::Replay;
use super::poses::{POSE_EVERY, Snapshot};
use super::posing::{Histories, pose_race};
use super::setups::SetupReader;
use crate::sim::race::{Event, Race};

/// A race that acts out a replay.
pub struct Playback {
    replay: Replay,
    race: Race,
    histories: Histories,
    loaded: SetupReader,
    /// The index of the setup that the race has.
    setup: usize,
    /// Which of the chunks with poses is unpacked; its poses, and then the first of the next.
    unpacked: (usize, Vec<Snapshot>),
    /// The last tick's poses, unless they are stored.
    ending: Option<Snapshot>,
}

impl Playback {
    /// Starts at the beginning.
    pub fn new(replay: Replay) -> Result<Self, FileError> {
        let (mut loaded, mut histories) = (SetupReader::default(), Histories::default());
        let race = Race::without_bodies(replay.setup(&replay.setups[0].1, &mut loaded)?);
        let mut last_two = [None, None];
        for (_, chunk) in &replay.posed_chunks {
            for poses in replay.poses(*chunk)? {
                histories.follow(&poses, POSE_EVERY, race.setup());
                last_two = [last_two[1].take(), Some(poses)];
            }
        }
        let mut ending = None;
        if let [Some(before), Some(last)] = &last_two
            && let ticks @ 1..POSE_EVERY = replay.ticks().saturating_sub(last.tick)
        {
            let poses = ending.insert(last.carried_on(before, replay.ticks()));
            histories.follow(poses, ticks, race.setup());
        }
        let mut playback =
            Self { replay, race, histories, loaded, setup: 0, unpacked: (usize::MAX, Vec::new()), ending };
        playback.seek(0)?;
        Ok(playback)
    }

    /// The race as it was at the present tick.
    pub fn race(&self) -> &Race {
        &self.race
    }

    /// The impacts of the few ticks up to this one, if it is one that poses were stored for.
    pub fn impacts(&self) -> impl Iterator<Item = Event> {
        let poses = self.unpacked.1.iter().filter(|poses| poses.tick == self.race.tick());
        poses.flat_map(|poses| &poses.impacts).filter_map(|impact| impact.event(self.race.cars().len()))
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Changes with each edit.
    pub fn edits_so_far(&self) -> usize {
        self.setup
    }

    /// The last tick.
    pub fn end(&self) -> u64 {
        self.replay.ticks()
    }

    /// Goes to a tick, or to the end if that is sooner.
    pub fn seek(&mut self, tick: u64) -> Result<(), FileError> {
        let (replay, tick) = (&self.replay, tick.min(self.end()));
        let chunk = replay.posed_chunks.partition_point(|(first, _)| *first <= tick).max(1) - 1;
        if self.unpacked.0 != chunk {
            let mut poses: Vec<_> = replay.poses(replay.posed_chunks[chunk].1)?.collect();
            match replay.posed_chunks.get(chunk + 1) {
                Some((_, next)) => poses.extend(replay.poses(*next)?.next()),
                None => poses.extend(self.ending.clone()),
            }
            self.unpacked = (chunk, poses);
        }
        let poses = &self.unpacked.1;
        let index = poses.partition_point(|poses| poses.tick <= tick).max(1) - 1;
        let from = &poses[index];
        let to = poses.get(index + 1).unwrap_or(&poses[index]);
        // The setup that those poses were taken under.
        let setup = replay.setups.partition_point(|(ticks_before, _)| *ticks_before < from.tick).max(1) - 1;
        if std::mem::replace(&mut self.setup, setup) != setup {
            self.race.apply_without_bodies(replay.setup(&replay.setups[setup].1, &mut self.loaded)?);
        }
        pose_race(self.race.state_mut(), tick, [from, to], &self.histories);
        Ok(())
    }
}
