//! The rules of Endless.

use glam::FloatExt;
use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;

tunable! {
    /// What the road is like at one end of the range of skill.
    pub struct Terms {
        /// The usual radius of a corner.
        corner_radius_m: f32 = 130.0 => Kind::number(28.0, 160.0),
        /// The most that a corner turns.
        corner_deg: f32 = 75.0 => Kind::number(20.0, 165.0),
        /// The usual length of a straight.
        straight_m: f32 = 140.0 => Kind::number(0.0, 160.0),
        /// From edge to edge.
        width_m: f32 = 19.0 => Kind::number(8.0, 22.0),
        /// Patches of oil and water in each kilometre.
        hazards: f32 = 0.5 => Kind::number(0.0, 20.0),
    }
}

tunable! {
    /// How a driver's skill, from 0 to 1, is judged on each 100 m.
    pub struct Judging {
        /// What the driver is taken for at the start.
        first_skill: f32 = 0.35 => Kind::number(0.0, 1.0),
        /// The pace that counts as skill 0, against the AI's estimate.
        slow_pace_share: f32 = 0.8 => Kind::number(0.2, 1.2),
        /// The pace that counts as skill 1.
        fast_pace_share: f32 = 1.04 => Kind::number(0.3, 1.5),
        /// What each wall hit takes off.
        wall_hit_cost: f32 = 0.6 => Kind::number(0.0, 3.0),
        /// What being off the road all the way takes off.
        off_road_cost: f32 = 1.5 => Kind::number(0.0, 5.0),
        /// How much the latest 100 m counts against all that went before.
        latest_share: f32 = 0.08 => Kind::number(0.0, 1.0),
    }
}

tunable! {
    /// A road that is made as it is driven. The run ends when its clock does.
    pub struct Rules {
        /// The time on the clock at the start, and the most that it holds.
        clock_s: f32 = 25.0 => Kind::number(8.0, 600.0),
        /// The time given for each 100 m at the start, against the AI's estimate for it.
        allowance_scale: f32 = 1.4 => Kind::number(0.5, 5.0),
        /// How much of that is lost with each kilometre.
        allowance_loss: f32 = 0.04 => Kind::number(0.0, 1.0),
        /// How a driver's skill is judged.
        judging: Judging,
        /// The road for skill 0.
        easiest: Terms,
        /// The road for skill 1.
        hardest: Terms = Terms { corner_radius_m: 32.0, corner_deg: 160.0, straight_m: 60.0, width_m: 11.0, hazards: 6.0 }
            => Terms::kind(),
    }
}

impl Rules {
    /// The road for a skill.
    pub(crate) fn terms(&self, skill: f32) -> Terms {
        let between = |term: fn(&Terms) -> f32| term(&self.easiest).lerp(term(&self.hardest), skill);
        Terms {
            // Curvature, not radius, is what a driver feels as evenly harder.
            corner_radius_m: between(|terms| terms.corner_radius_m.recip()).recip(),
            corner_deg: between(|terms| terms.corner_deg),
            straight_m: between(|terms| terms.straight_m),
            width_m: between(|terms| terms.width_m),
            hazards: between(|terms| terms.hazards),
        }
    }
}

impl Judging {
    /// The running skill after 100 m at some pace, with some wall hits and a share of the time off the road.
    pub fn update(&self, skill: f32, pace: f32, wall_hits: u32, off_road: f32) -> f32 {
        let by_pace = (pace - self.slow_pace_share) / (self.fast_pace_share - self.slow_pace_share).max(0.01);
        let shown = by_pace.clamp(-0.5, 1.5) - self.wall_hit_cost * wall_hits as f32 - self.off_road_cost * off_road;
        skill.lerp(shown.max(-1.0), self.latest_share).clamp(0.0, 1.0)
    }
}
