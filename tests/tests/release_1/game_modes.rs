//! Every public item of `hairpin::modes`.

mod arcade_levels {
    use hairpin::modes::arcade::Levels;
    fn has_fields(this: Levels) {
        let _: u32 = this.speed;
        let _: u32 = this.acceleration;
        let _: u32 = this.grip;
        let _: u32 = this.toughness;
    }
    fn can_be_built(this: Levels) -> Levels {
        Levels { speed: this.speed, ..Default::default() }
    }
    fn of(this: &Levels, upgrade: hairpin::modes::arcade::Upgrade) -> u32 {
        Levels::of(this, upgrade)
    }
    fn has_traits(
        this: Levels,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod arcade_power {
    use hairpin::modes::arcade::Power;
    fn has_fields(this: Power) {
        let _: u32 = this.start_percent;
        let _: u32 = this.rise_percent;
        let _: u32 = this.fall_percent;
        let _: u32 = this.min_percent;
        let _: u32 = this.max_percent;
    }
    fn can_be_built(this: Power) -> Power {
        Power { start_percent: this.start_percent, ..Default::default() }
    }
    fn has_traits(
        this: Power,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod arcade_rules {
    use hairpin::modes::arcade::Rules;
    fn has_fields(this: Rules) {
        let _: u32 = this.losses;
        let _: u32 = this.winning_place;
        let _: u32 = this.laps;
        let _: u32 = this.rivals;
        let _: u32 = this.ai_upgrade_races;
        let _: u32 = this.wrenches;
        let _: u32 = this.oil_patches;
        let _: u32 = this.water_patches;
        let _: f32 = this.patch_radius_m;
        let _: hairpin::modes::arcade::Power = this.ai_power;
        let _: hairpin::modes::arcade::Upgrades = this.upgrades;
        let _: hairpin::sim::extras::Tornadoes = this.tornadoes;
    }
    fn can_be_built(this: Rules) -> Rules {
        Rules { losses: this.losses, ..Default::default() }
    }
    fn has_traits(
        this: Rules,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod arcade_run {
    use hairpin::modes::arcade::Run;
    fn has_fields(this: Run) {
        let _: u32 = this.wins;
        let _: u32 = this.losses;
        let _: u32 = this.ai_power_percent;
        let _: u32 = this.wrenches;
        let _: u32 = this.seed;
        let _: hairpin::modes::arcade::Levels = this.levels;
    }
    fn can_be_built(this: Run) -> Run {
        Run { wins: this.wins, ..Default::default() }
    }
    fn races(this: &Run) -> u32 {
        Run::races(this)
    }
    fn is_over(this: &Run, rules: &hairpin::modes::arcade::Rules) -> bool {
        Run::is_over(this, rules)
    }
    fn ai_power(this: &Run, rules: &hairpin::modes::arcade::Rules) -> u32 {
        Run::ai_power(this, rules)
    }
    fn ai_levels(this: &Run, rules: &hairpin::modes::arcade::Rules) -> hairpin::modes::arcade::Levels {
        Run::ai_levels(this, rules)
    }
    fn buy(this: &mut Run, rules: &hairpin::modes::arcade::Rules, upgrade: hairpin::modes::arcade::Upgrade) -> bool {
        Run::buy(this, rules, upgrade)
    }
    fn settle(this: &mut Run, rules: &hairpin::modes::arcade::Rules, is_won: bool, wrenches: u32) {
        Run::settle(this, rules, is_won, wrenches)
    }
    fn has_traits(
        this: Run,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod arcade_upgrade {
    use hairpin::modes::arcade::Upgrade;
    fn can_be_matched(this: Upgrade) {
        match this {
            Upgrade::Speed => {}
            Upgrade::Acceleration => {}
            Upgrade::Grip => {}
            Upgrade::Toughness => {}
        }
    }
    const _: &[Upgrade] = Upgrade::ALL;
    const _: &[&str] = Upgrade::WORDS;
    fn word(this: Upgrade) -> &'static str {
        Upgrade::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Upgrade::kind()
    }
    fn has_traits(
        this: Upgrade,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug
    + std::hash::Hash
    + std::str::FromStr {
        this
    }
}

mod arcade_upgrades {
    use hairpin::modes::arcade::Upgrades;
    fn has_fields(this: Upgrades) {
        let _: u32 = this.price;
        let _: u32 = this.price_step;
        let _: u32 = this.levels;
        let _: f32 = this.speed_share;
        let _: f32 = this.acceleration_share;
        let _: f32 = this.grip_share;
        let _: f32 = this.toughness_kg;
    }
    fn can_be_built(this: Upgrades) -> Upgrades {
        Upgrades { price: this.price, ..Default::default() }
    }
    fn fit(
        this: &Upgrades,
        vehicle: &hairpin::sim::vehicle::Vehicle,
        levels: &hairpin::modes::arcade::Levels,
        power: f32,
    ) -> hairpin::sim::vehicle::Vehicle {
        Upgrades::fit(this, vehicle, levels, power)
    }
    fn has_traits(
        this: Upgrades,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod arcade_arcade {
    use hairpin::modes::arcade::Arcade;
    fn run<'s>(this: &'s Arcade) -> &'s hairpin::modes::arcade::Run {
        Arcade::run(this)
    }
    fn ai_power(this: &Arcade) -> u32 {
        Arcade::ai_power(this)
    }
    fn wrenches(this: &Arcade) -> u32 {
        Arcade::wrenches(this)
    }
    fn has_traits(this: Arcade) -> impl Send + Sync {
        this
    }
}

mod championship_round {
    use hairpin::modes::championship::Round;
    fn has_fields(this: Round) {
        let _: String = this.track;
        let _: u32 = this.laps;
    }
    fn can_be_built(this: Round) -> Round {
        Round { track: this.track, ..Default::default() }
    }
    fn has_traits(
        this: Round,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod championship_series {
    use hairpin::modes::championship::Series;
    fn has_fields(this: Series) {
        let _: String = this.description;
        let _: hairpin::sim::vehicle::Class = this.class;
        let _: u32 = this.rivals;
        let _: u32 = this.unlocking_place;
        let _: Vec<u32> = this.points;
        let _: Vec<hairpin::modes::championship::Round> = this.rounds;
    }
    fn can_be_built(this: Series) -> Series {
        Series { description: this.description, ..Default::default() }
    }
    fn has_traits(
        this: Series,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod championship_round_result {
    use hairpin::modes::championship::RoundResult;
    fn has_fields(this: RoundResult) {
        let _: Vec<String> = this.order;
    }
    fn can_be_built(this: RoundResult) -> RoundResult {
        RoundResult { order: this.order, ..Default::default() }
    }
    fn has_traits(
        this: RoundResult,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod championship_season {
    use hairpin::modes::championship::Season;
    fn has_fields(this: Season) {
        let _: String = this.series;
        let _: u32 = this.best_place;
        let _: Vec<hairpin::modes::championship::RoundResult> = this.results;
    }
    fn can_be_built(this: Season) -> Season {
        Season { series: this.series, ..Default::default() }
    }
    fn standings(
        this: &Season,
        series: &hairpin::modes::championship::Series,
    ) -> Vec<hairpin::modes::championship::Standing> {
        Season::standings(this, series)
    }
    fn is_complete(this: &Season, series: &hairpin::modes::championship::Series) -> bool {
        Season::is_complete(this, series)
    }
    fn has_traits(
        this: Season,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod championship_standing {
    use hairpin::modes::championship::Standing;
    fn has_fields(this: Standing) {
        let _: String = this.name;
        let _: u32 = this.points;
        let _: u32 = this.gained;
    }
    fn has_traits(this: Standing) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod championship_championship {
    use hairpin::modes::championship::Championship;
    fn has_traits(this: Championship) -> impl Send + Sync {
        this
    }
}

mod endless_judging {
    use hairpin::modes::endless::Judging;
    fn has_fields(this: Judging) {
        let _: f32 = this.first_skill;
        let _: f32 = this.slow_pace_share;
        let _: f32 = this.fast_pace_share;
        let _: f32 = this.wall_hit_cost;
        let _: f32 = this.off_road_cost;
        let _: f32 = this.latest_share;
    }
    fn can_be_built(this: Judging) -> Judging {
        Judging { first_skill: this.first_skill, ..Default::default() }
    }
    fn update(this: &Judging, skill: f32, pace: f32, wall_hits: u32, off_road: f32) -> f32 {
        Judging::update(this, skill, pace, wall_hits, off_road)
    }
    fn has_traits(
        this: Judging,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod endless_rules {
    use hairpin::modes::endless::Rules;
    fn has_fields(this: Rules) {
        let _: f32 = this.clock_s;
        let _: f32 = this.allowance_scale;
        let _: f32 = this.allowance_loss;
        let _: hairpin::modes::endless::Judging = this.judging;
        let _: hairpin::modes::endless::Terms = this.easiest;
        let _: hairpin::modes::endless::Terms = this.hardest;
    }
    fn can_be_built(this: Rules) -> Rules {
        Rules { clock_s: this.clock_s, ..Default::default() }
    }
    fn has_traits(
        this: Rules,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod endless_terms {
    use hairpin::modes::endless::Terms;
    fn has_fields(this: Terms) {
        let _: f32 = this.corner_radius_m;
        let _: f32 = this.corner_deg;
        let _: f32 = this.straight_m;
        let _: f32 = this.width_m;
        let _: f32 = this.hazards;
    }
    fn can_be_built(this: Terms) -> Terms {
        Terms { corner_radius_m: this.corner_radius_m, ..Default::default() }
    }
    fn has_traits(
        this: Terms,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod endless_endless {
    use hairpin::modes::endless::Endless;
    fn skill(this: &Endless) -> f32 {
        Endless::skill(this)
    }
    fn clock(this: &Endless) -> f32 {
        Endless::clock(this)
    }
    fn score(this: &Endless) -> f64 {
        Endless::score(this)
    }
    fn has_traits(this: Endless) -> impl Send {
        this
    }
}

mod time_trial_lap_record {
    use hairpin::modes::time_trial::LapRecord;
    fn has_fields(this: LapRecord) {
        let _: String = this.track;
        let _: String = this.vehicle;
        let _: f32 = this.time_s;
        let _: Vec<f32> = this.splits_s;
        let _: String = this.track_version;
        let _: String = this.tuning;
    }
    fn can_be_built(this: LapRecord) -> LapRecord {
        LapRecord { track: this.track, ..Default::default() }
    }
    fn has_traits(
        this: LapRecord,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod time_trial_lap {
    use hairpin::modes::time_trial::Lap;
    fn has_fields(this: Lap) {
        let _: f32 = this.time_s;
        let _: bool = this.is_void;
    }
    fn has_traits(this: Lap) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod time_trial_time_trial {
    use hairpin::modes::time_trial::TimeTrial;
    fn target<'s>(this: &'s TimeTrial) -> Option<&'s hairpin::modes::time_trial::LapRecord> {
        TimeTrial::target(this)
    }
    fn is_like_for_like(this: &TimeTrial) -> bool {
        TimeTrial::is_like_for_like(this)
    }
    fn laps<'s>(this: &'s TimeTrial) -> &'s [hairpin::modes::time_trial::Lap] {
        TimeTrial::laps(this)
    }
    fn delta(this: &TimeTrial, race: &hairpin::sim::race::Race) -> Option<f32> {
        TimeTrial::delta(this, race)
    }
    fn has_traits(this: TimeTrial) -> impl Default + Send + Sync {
        this
    }
}

mod series {
    use hairpin::modes::Series;
    fn has_fields(this: Series) {
        let _: String = this.description;
        let _: hairpin::sim::vehicle::Class = this.class;
        let _: u32 = this.rivals;
        let _: u32 = this.unlocking_place;
        let _: Vec<u32> = this.points;
        let _: Vec<hairpin::modes::championship::Round> = this.rounds;
    }
    fn can_be_built(this: Series) -> Series {
        Series { description: this.description, ..Default::default() }
    }
    fn has_traits(
        this: Series,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod choice {
    use hairpin::modes::Choice;
    fn can_be_matched(this: Choice) {
        match this {
            Choice::QuickRace => {}
            Choice::TimeTrial => {}
            Choice::Championship(part_0) => {
                let _: String = part_0;
            }
            Choice::Arcade => {}
            Choice::Endless => {}
            _ => {}
        }
    }
    fn has_traits(this: Choice) -> impl Clone + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod mode {
    use hairpin::modes::Mode;
    fn can_be_matched(this: Mode) {
        match this {
            Mode::QuickRace => {}
            Mode::TimeTrial(part_0) => {
                let _: Box<hairpin::modes::time_trial::TimeTrial> = part_0;
            }
            Mode::Championship(part_0) => {
                let _: hairpin::modes::championship::Championship = part_0;
            }
            Mode::Arcade(part_0) => {
                let _: Box<hairpin::modes::arcade::Arcade> = part_0;
            }
            Mode::Endless(part_0) => {
                let _: Box<hairpin::modes::endless::Endless> = part_0;
            }
            _ => {}
        }
    }
    fn has_traits(this: Mode) -> impl Send {
        this
    }
}

mod outing {
    use hairpin::modes::Outing;
    fn start(
        choice: &hairpin::modes::Choice,
        project: &hairpin::project::Project,
        lineup: &hairpin::project::Lineup,
        profile: &mut hairpin::modes::Profile,
    ) -> Result<Outing, String> {
        Outing::start(choice, project, lineup, profile)
    }
    fn recorded(this: Outing) -> Outing {
        Outing::recorded(this)
    }
    fn session<'s>(this: &'s Outing) -> &'s hairpin::sim::Session {
        Outing::session(this)
    }
    fn mode<'s>(this: &'s Outing) -> &'s hairpin::modes::Mode {
        Outing::mode(this)
    }
    fn recorder<'s>(this: &'s mut Outing) -> Option<&'s mut hairpin::replay::Recorder> {
        Outing::recorder(this)
    }
    fn step(this: &mut Outing, seats: &[hairpin::sim::Controls], profile: &mut hairpin::modes::Profile) {
        Outing::step(this, seats, profile)
    }
    fn apply(this: &mut Outing, setup: hairpin::sim::Setup) {
        Outing::apply(this, setup)
    }
    fn updated_setup(
        this: &mut Outing,
        project: &hairpin::project::Project,
        lineup: &hairpin::project::Lineup,
    ) -> Result<hairpin::sim::Setup, String> {
        Outing::updated_setup(this, project, lineup)
    }
    fn drive_from(this: &mut Outing, car: usize, position: glam::Vec3, profile: &mut hairpin::modes::Profile) {
        Outing::drive_from(this, car, position, profile)
    }
    fn ended_at(this: &Outing) -> Option<f64> {
        Outing::ended_at(this)
    }
}

mod profile {
    use hairpin::modes::Profile;
    fn open(folder: &std::path::Path) -> Profile {
        Profile::open(folder)
    }
    fn progress<'s>(this: &'s Profile) -> &'s hairpin::modes::Progress {
        Profile::progress(this)
    }
    fn progress_mut<'s>(this: &'s mut Profile) -> &'s mut hairpin::modes::Progress {
        Profile::progress_mut(this)
    }
    fn records<'s>(this: &'s Profile) -> &'s hairpin::modes::Records {
        Profile::records(this)
    }
    fn is_locked(this: &Profile, class: hairpin::sim::vehicle::Class) -> bool {
        Profile::is_locked(this, class)
    }
    fn save(this: &mut Profile) {
        Profile::save(this)
    }
    fn take_messages(this: &mut Profile) -> Vec<String> {
        Profile::take_messages(this)
    }
    fn has_traits(this: Profile) -> impl Send + Sync {
        this
    }
}

mod progress {
    use hairpin::modes::Progress;
    fn has_fields(this: Progress) {
        let _: bool = this.pro_unlocked;
        let _: Vec<hairpin::modes::championship::Season> = this.seasons;
        let _: hairpin::modes::arcade::Run = this.arcade;
    }
    fn can_be_built(this: Progress) -> Progress {
        Progress { pro_unlocked: this.pro_unlocked, ..Default::default() }
    }
    fn season<'s>(this: &'s Progress, series: &str) -> Option<&'s hairpin::modes::championship::Season> {
        Progress::season(this, series)
    }
    fn has_traits(
        this: Progress,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod records {
    use hairpin::modes::Records;
    fn has_fields(this: Records) {
        let _: f32 = this.endless_m;
        let _: u32 = this.arcade_wins;
        let _: Vec<hairpin::modes::time_trial::LapRecord> = this.laps;
    }
    fn can_be_built(this: Records) -> Records {
        Records { endless_m: this.endless_m, ..Default::default() }
    }
    fn has_traits(
        this: Records,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod mode_rules {
    use hairpin::modes::ModeRules;
    fn has_fields(this: ModeRules) {
        let _: hairpin::modes::arcade::Rules = this.arcade;
        let _: hairpin::modes::endless::Rules = this.endless;
    }
    fn can_be_built(this: ModeRules) -> ModeRules {
        ModeRules { arcade: this.arcade, ..Default::default() }
    }
    fn has_traits(
        this: ModeRules,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}
