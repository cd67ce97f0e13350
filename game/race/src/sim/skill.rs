//! The groups of AI drivers, and each one's skill from lap to lap.

use glam::FloatExt;
use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};

choice! {
    /// A set of AI drivers that share a skill on each lap, and start together.
    pub enum Group { Front = "front", Middle = "middle", Back = "back" }
}

choice! {
    /// When the AI uses the air brake: by its skill, never, or all the time.
    pub enum AirBrakeUse { Skill = "skill", Never = "never", Held = "held" }
}

fn skills() -> Kind {
    Kind::list(Kind::number(0.0, 1.0), 1, 999)
}

tunable! {
    /// Each group's skill from the first lap to the last. A list is stretched to fit the race's laps.
    pub struct SkillCurves {
        /// Starts at the front. Fading lets the player catch it.
        front: Vec<f32> = vec![0.9, 0.5, 0.15] => skills(),
        /// Starts around the player.
        middle: Vec<f32> = vec![0.5, 0.5, 0.5] => skills(),
        /// Starts at the back. Improving keeps the player under pressure.
        back: Vec<f32> = vec![0.3, 0.6, 0.9] => skills(),
    }
}

fn own_skills() -> Kind {
    Kind::list(Kind::number(0.0, 1.0), 0, 999)
}

tunable! {
    /// Skill curves for one track or one round. A group whose list is empty keeps the curve that it would have had.
    pub struct OwnSkill {
        /// The front group's.
        front: Vec<f32> = Vec::new() => own_skills(),
        /// The middle group's.
        middle: Vec<f32> = Vec::new() => own_skills(),
        /// The back group's.
        back: Vec<f32> = Vec::new() => own_skills(),
    }
}

impl OwnSkill {
    pub fn of(&self, group: Group) -> &[f32] {
        [&self.front, &self.middle, &self.back][group as usize]
    }

    pub fn of_mut(&mut self, group: Group) -> &mut Vec<f32> {
        match group {
            Group::Front => &mut self.front,
            Group::Middle => &mut self.middle,
            Group::Back => &mut self.back,
        }
    }

    pub fn override_in(&self, curves: &mut SkillCurves) {
        for group in Group::ALL.iter().filter(|group| !self.of(**group).is_empty()) {
            *curves.of_mut(*group) = self.of(*group).to_vec();
        }
    }
}

impl SkillCurves {
    pub fn of(&self, group: Group) -> &[f32] {
        [&self.front, &self.middle, &self.back][group as usize]
    }

    pub fn of_mut(&mut self, group: Group) -> &mut Vec<f32> {
        match group {
            Group::Front => &mut self.front,
            Group::Middle => &mut self.middle,
            Group::Back => &mut self.back,
        }
    }

    /// A group's skill on a lap, counted from 0, of a race of `laps`. A race of one lap takes the curve's middle.
    pub fn at(&self, group: Group, lap: u32, laps: u32) -> f32 {
        let curve = self.of(group);
        let share = if laps > 1 { lap.min(laps - 1) as f32 / (laps - 1) as f32 } else { 0.5 };
        let along = share * curve.len().saturating_sub(1) as f32;
        let value = |index: f32| curve.get(index as usize).copied().unwrap_or_default();
        value(along.floor()).lerp(value(along.ceil()), along.fract())
    }
}
