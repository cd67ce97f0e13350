//! How the AI drives, as a designer sets it.

use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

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

tunable! {
    /// What the AI weighs at a fork, besides the time that it expects each road to take its car.
    pub struct Forks {
        /// What a driver of skill 0 expects each jump, moving obstacle, barrier or narrow stretch to cost. At skill 1 it is nothing.
        risk_s: f32 = 0.5 => Kind::number(0.0, 10.0),
        /// What it expects each car just ahead on a road to cost. A narrow road counts for more.
        traffic_s: f32 = 0.15 => Kind::number(0.0, 5.0),
        /// How far its judgement scatters. At 0 it always takes the road that seems quickest.
        whim_s: f32 = 0.9 => Kind::number(0.0, 5.0),
    }
}

tunable! {
    /// How one rival races.
    pub struct Character {
        /// The chance that it dives inside a car that it is close behind, at each corner.
        attack_share: f32 = 0.4 => Kind::number(0.0, 1.0),
        /// The chance that it covers the inside from a car that is close behind it.
        defence_share: f32 = 0.4 => Kind::number(0.0, 1.0),
        /// Multiplies its chance of a mistake.
        mistake_scale: f32 = 1.0 => Kind::number(0.0, 5.0),
        /// Above 0 it brakes late and corners slowly. Below, it brakes early and carries its speed.
        late_braking: f32 = 0.0 => Kind::number(-1.0, 1.0),
    }
}
