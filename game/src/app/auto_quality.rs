//! Chooses how much work goes into a frame, from how long frames take.
//!
//! It searches only downward, since vertical sync hides how much time is to spare. If that gains nothing, it goes
//! back once and stops. So it cannot hunt.

use hairpin_engine::render::Quality;

/// A preset and a render scale.
pub type Level = (Quality, f32);

/// From the best-looking down.
const LEVELS: [Level; 6] = [
    (Quality::High, 1.0),
    (Quality::Medium, 1.0),
    (Quality::Medium, 0.75),
    (Quality::Low, 1.0),
    (Quality::Low, 0.75),
    (Quality::Low, 0.5),
];
/// Where a software renderer starts.
const LOW: usize = 3;
/// A frame may take a little more than a sixtieth of a second. Low is blurred only to reach thirty a second.
const SMOOTH_S: f32 = 0.0185;
const PLAYABLE_S: f32 = 0.035;
/// A level is judged on spells of at least this long, and this many frames.
const SPELL_S: f32 = 1.0;
const SPELL_FRAMES: usize = 8;
/// It takes this many slow spells in a row, so that loading a track changes nothing.
const SLOW_SPELLS: u32 = 3;
/// A level that looks worse must be this much quicker to be worth it.
const WORTH_SHARE: f32 = 0.85;

/// The search for one size of window and one number of views.
#[derive(Clone, Debug)]
pub struct AutoQuality {
    level: usize,
    frames_s: Vec<f32>,
    slow_spells: u32,
    /// Each level that has been left, and its frame time.
    tried: Vec<(usize, f32)>,
    /// No level was quick enough, so it has gone back to the best that was worth having.
    is_settled: bool,
}

/// The mean, without the slowest quarter. A median would not see the frames that miss the screen's refresh.
fn usual(frames_s: &mut [f32]) -> f32 {
    frames_s.sort_by(f32::total_cmp);
    let kept = &frames_s[..frames_s.len() - frames_s.len() / 4];
    kept.iter().sum::<f32>() / kept.len() as f32
}

impl AutoQuality {
    pub fn new(is_software: bool) -> Self {
        let level = if is_software { LOW } else { 0 };
        Self { level, frames_s: Vec::new(), slow_spells: 0, tried: Vec::new(), is_settled: false }
    }

    pub fn level(&self) -> Level {
        LEVELS[self.level]
    }

    /// Takes the time of a frame that was drawn at [`level`](Self::level).
    pub fn add_frame(&mut self, seconds: f32) {
        if self.is_settled {
            return;
        }
        self.frames_s.push(seconds);
        if self.frames_s.len() < SPELL_FRAMES || self.frames_s.iter().sum::<f32>() < SPELL_S {
            return;
        }
        let frame_s = usual(&mut std::mem::take(&mut self.frames_s));
        let goal_s = if self.level < LOW { SMOOTH_S } else { PLAYABLE_S };
        let is_slow = frame_s > goal_s;
        self.slow_spells = if is_slow { self.slow_spells + 1 } else { 0 };
        // Low is the end of the search unless it is too slow to play, and a screen or a processor may have made it all vain.
        let is_vain =
            self.level >= LOW && !is_slow && frame_s > SMOOTH_S && self.best_worth_having(frame_s) < self.level;
        if is_vain || (self.slow_spells == SLOW_SPELLS && self.level == LEVELS.len() - 1) {
            self.level = self.best_worth_having(frame_s);
            self.is_settled = true;
        } else if self.slow_spells == SLOW_SPELLS {
            self.tried.push((self.level, frame_s));
            self.level += 1;
            self.slow_spells = 0;
        }
    }

    /// The best-looking level that was nearly as quick as the present one is.
    fn best_worth_having(&self, frame_s: f32) -> usize {
        self.tried.iter().find(|(_, tried_s)| frame_s > WORTH_SHARE * tried_s).map_or(self.level, |(level, _)| *level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays for ten minutes, and gives each level that was used, in turn.
    fn levels_used(is_software: bool, frame_ms: impl Fn(usize, usize) -> f32) -> Vec<usize> {
        let mut automatic = AutoQuality::new(is_software);
        let (mut used, mut frame, mut played_s) = (vec![automatic.level], 0, 0.0);
        while played_s < 600.0 {
            let seconds = frame_ms(automatic.level, frame) / 1000.0;
            automatic.add_frame(seconds);
            used.push(automatic.level);
            played_s += seconds;
            frame += 1;
        }
        used.dedup();
        used
    }

    /// A frame waits for the next refresh of the screen.
    fn synced(work_ms: f32, refresh_hz: f32) -> f32 {
        (work_ms * refresh_hz / 1000.0).ceil() * 1000.0 / refresh_hz
    }

    #[test]
    fn a_quick_computer_stays_on_high_through_the_stalls_of_loading() {
        let frame_ms = |_, frame| if frame % 900 < 3 { 700.0 } else { synced(6.0, 60.0) };
        assert_eq!(levels_used(false, frame_ms), [0]);
    }

    #[test]
    fn a_laptop_steps_down_to_the_first_level_that_keeps_up_and_stays_there() {
        let work_ms = [31.0, 19.0, 13.0, 8.0, 6.0, 4.0];
        assert_eq!(levels_used(false, |level, frame| synced(work_ms[level] + (frame % 3) as f32, 60.0)), [0, 1, 2]);
    }

    #[test]
    fn on_recorded_timings_of_a_software_renderer_it_tries_each_scale_once() {
        let lines = include_str!("../../../tests/fixtures/frame-times.txt").lines().skip(1);
        let recorded: Vec<Vec<f32>> = lines.map(|line| line.split(' ').flat_map(str::parse).collect()).collect();
        let used = levels_used(true, |level, frame| recorded[level - LOW][frame % recorded[0].len()]);
        // Its time goes on triangles, so fewer pixels gain it too little to keep.
        assert_eq!(used, [3, 4, 5, 3]);
    }

    #[test]
    fn a_screen_of_30_hz_gets_its_best_picture_back() {
        assert_eq!(levels_used(false, |_, _| synced(6.0, 30.0)), [0, 1, 2, 3, 0]);
    }

    #[test]
    fn a_slow_processor_is_not_given_a_blurred_picture_for_nothing() {
        assert_eq!(levels_used(true, |level, _| 62.0 - level as f32), [3, 4, 5, 3]);
    }
}
