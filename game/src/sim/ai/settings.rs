//! What a designer can change about the AI.

use glam::FloatExt;
use hairpin_engine::tuning::Kind;
use hairpin_engine::{choice, tunable};

use super::Forks;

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
    pub(crate) fn of(&self, group: Group) -> &[f32] {
        [&self.front, &self.middle, &self.back][group as usize]
    }

    pub(crate) fn of_mut(&mut self, group: Group) -> &mut Vec<f32> {
        match group {
            Group::Front => &mut self.front,
            Group::Middle => &mut self.middle,
            Group::Back => &mut self.back,
        }
    }

    pub(crate) fn override_in(&self, curves: &mut SkillCurves) {
        for group in Group::ALL.iter().filter(|group| !self.of(**group).is_empty()) {
            *curves.of_mut(*group) = self.of(*group).to_vec();
        }
    }
}

impl SkillCurves {
    pub(crate) fn of(&self, group: Group) -> &[f32] {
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

tunable! {
    /// How the AI steers and races.
    pub struct Driving {
        /// It does not start to steer for a direction within this angle of the heading.
        min_turn_angle_deg: f32 = 0.3 => Kind::number(0.0, 15.0),
        /// A direction beyond this angle calls for the air brake. Skill is the chance that it is used.
        min_air_brake_angle_deg: f32 = 10.0 => Kind::number(2.0, 90.0),
        /// How far ahead it aims, in time at its present speed.
        look_ahead_s: f32 = 0.5 => Kind::number(0.25, 1.2),
        /// How long its steering takes to follow what it wants.
        steering_lag_s: f32 = 0.06 => Kind::number(0.0, 0.2),
        /// How long it takes to follow a new way round a car or a wall.
        dodging_lag_s: f32 = 0.08 => Kind::number(0.0, 1.0),
        /// How long its pedals take to follow what it wants.
        pedal_lag_s: f32 = 0.02 => Kind::number(0.0, 0.4),
        /// The change in speed over which it goes from no throttle to all.
        pedal_range_mps: f32 = 1.3 => Kind::number(0.5, 5.0),
        /// Share of an unwanted slide that it steers into.
        slide_catching_share: f32 = 1.0 => Kind::number(0.0, 2.0),
        /// How far it eases the pedals while the tail slides or spins.
        pedal_metering_share: f32 = 1.0 => Kind::number(0.0, 1.0),
        /// Rays in each of the fans that look for walls, props and cars.
        rays: u32 = 9 => Kind::integer(1, 31),
        /// From the fan's leftmost ray to its rightmost.
        ray_fan_deg: f32 = 50.0 => Kind::number(5.0, 160.0),
        /// The rays' length, against the distance that it aims ahead.
        ray_reach_share: f32 = 1.0 => Kind::number(0.3, 3.0),
        /// How much a clear direction counts against one near the waypoint.
        clearance_weight: f32 = 0.7 => Kind::number(0.0, 5.0),
        /// From the ends of a waypoint to the nearest point on it that a driver picks.
        edge_margin_m: f32 = 2.3 => Kind::number(0.5, 6.0),
        /// How far each driver's own point on a waypoint strays from the fastest one.
        line_spread_share: f32 = 0.14 => Kind::number(0.0, 1.0),
        /// Room left beside another car.
        passing_room_m: f32 = 1.0 => Kind::number(0.1, 3.0),
        /// Share of the tyres' grip that it plans to use in corners.
        cornering_share: f32 = 0.89 => Kind::number(0.4, 1.1),
        /// Share of the car's braking that it plans to use.
        braking_share: f32 = 0.77 => Kind::number(0.3, 1.1),
        /// Time without progress after which it asks to be put back on the road.
        patience_s: f32 = 10.0 => Kind::number(3.0, 60.0),
        /// Share of its corner speed that a driver of skill 0 gives away.
        skill_corner_speed_weight: f32 = 0.06 => Kind::number(0.0, 0.4),
        /// How much further a driver of skill 0 strays from the fastest line.
        skill_line_accuracy_weight: f32 = 0.1 => Kind::number(0.0, 0.8),
        /// How much later a driver of skill 0 reacts to the start and to traffic.
        skill_reaction_weight_s: f32 = 0.12 => Kind::number(0.0, 1.0),
        /// The skill with which it drives a player's car.
        autopilot_skill: f32 = 0.5 => Kind::number(0.0, 1.0),
        /// What it weighs when it chooses a way past.
        overtaking: Overtaking,
        /// What it weighs at a fork.
        forks: Forks,
    }
}

tunable! {
    /// What the AI weighs when it chooses a way past. It takes the line whose costs come to the least.
    pub struct Overtaking {
        /// How far ahead it looks for something to pass.
        foresight_s: f32 = 2.6 => Kind::number(0.5, 6.0),
        /// The gap that it keeps behind a car that it cannot pass, in time at its present speed.
        following_s: f32 = 0.1 => Kind::number(0.0, 1.0),
        /// It expects a car ahead that is slowing to go on slowing for this long.
        caution_s: f32 = 0.3 => Kind::number(0.0, 1.5),
        /// How far ahead it works out where the cars around it are drifting, to keep off them. At 0 it does not.
        wariness_s: f32 = 0.8 => Kind::number(0.0, 2.0),
        /// Share of its grip that it keeps in hand beside another car.
        crowding_share: f32 = 0.02 => Kind::number(0.0, 0.5),
        /// The cost of a line that runs into a car.
        collision_cost: f32 = 6.0 => Kind::number(0.0, 30.0),
        /// The cost of giving up the fastest line for a lane.
        lane_cost: f32 = 0.5 => Kind::number(0.0, 5.0),
        /// The cost of each metre from its own line.
        detour_cost: f32 = 0.06 => Kind::number(0.0, 1.0),
        /// The cost of each metre from the line that it is on. More makes it dither less.
        change_cost: f32 = 0.1 => Kind::number(0.0, 1.0),
        /// How bad oil is, against hitting a car.
        oil_share: f32 = 0.8 => Kind::number(0.0, 2.0),
        /// How bad water is, against hitting a car.
        water_share: f32 = 0.4 => Kind::number(0.0, 2.0),
        /// How bad a tornado is, against hitting a car.
        tornado_share: f32 = 0.6 => Kind::number(0.0, 2.0),
        /// A prop of this mass is as bad to hit as a car.
        heavy_prop_kg: f32 = 60.0 => Kind::number(5.0, 1000.0),
    }
}
