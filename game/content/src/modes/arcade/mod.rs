//! Arcade: race after race, with wrenches, upgrades and a tornado, until too many are lost.

mod run;

use std::ops::Range;
use std::sync::Arc;

use glam::FloatExt;
use hairpin_engine::tuning::Tunable;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
pub use run::{Levels, Run, Upgrade};
use serde::{Deserialize, Serialize};

use super::quick_race::PLAIN;
use super::{Best, Career, Mode, ModeKind, Outlook, Picks, Profile, Readout, SavedMode, Scoreboard, Start, Tick, Tone};
use crate::phrase;
pub use crate::project::modes::arcade::{Power, Rules, Upgrades};
use crate::project::{Lineup, Project, ProjectError, TRACKS};
use hairpin_race::sim::extras::{Extras, Pickup, PickupKind};
use hairpin_race::sim::race::{Event, Race};
use hairpin_race::sim::surfaces::{OIL, WATER};
use hairpin_race::sim::track::{Hazard, Station, Track};
use hairpin_race::sim::{RestoreError, Setup};

/// Nothing is put this near the start line, or a jump's lip.
const KEEP_CLEAR_M: f32 = 70.0;

pub static KIND: ModeKind = ModeKind {
    id: "arcade",
    order: 40,
    picks: Picks::Upgrades,
    is_free_play: false,
    makes_its_own_road: true,
    best: |records| (records.arcade_wins > 0).then_some(Best::Wins(records.arcade_wins)),
    start: |start| Ok(Box::new(Arcade::resume(start))),
    ..PLAIN
};

inventory::submit!(&KIND);

/// One race of a run.
pub struct Arcade {
    rules: Rules,
    track_id: Option<String>,
    /// The last setup before it was adapted.
    plain: Option<Setup>,
    /// Its track with patches, and the rules that it was given them by.
    patched: Option<(Arc<Track>, Rules)>,
    /// The run as it was last written to the profile.
    settled: Option<Run>,
    state: ArcadeState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ArcadeState {
    /// The run as it stood at the start.
    run: Run,
    has_started: bool,
    wrenches: u32,
    is_won: Option<bool>,
}

impl Arcade {
    /// The next race of the profile's run, or the first of a new one if that is over.
    fn resume(Start { project, profile, seed, .. }: Start) -> Self {
        let rules = project.modes().arcade.clone();
        let run = &mut profile.progress_mut().arcade;
        if run.is_over(&rules) || run.races() == 0 {
            *run = Run { seed: (seed % 1_000_000) as u32, ..Run::default() };
        }
        let ids = project.ids(TRACKS);
        let in_turn = ids.iter().cycle().skip((run.seed + run.races()) as usize % ids.len().max(1)).take(ids.len());
        let track_id = in_turn.copied().find(|id| project.track(id).is_ok()).map(String::from);
        Self {
            rules,
            track_id,
            plain: None,
            patched: None,
            settled: None,
            state: ArcadeState { run: run.clone(), has_started: false, wrenches: 0, is_won: None },
        }
    }

    /// Adds the patches, the wrenches and the tornadoes, and fits the upgrades.
    fn adapt_setup(&mut self, plain: Setup) -> Result<Setup, ProjectError> {
        let patches = |rules: &Rules| (rules.oil_patches, rules.water_patches, rules.patch_radius_m);
        let is_same_track = self.plain.as_ref().is_some_and(|last| last.track == plain.track);
        let track = match &self.patched {
            Some((track, rules)) if is_same_track && patches(rules) == patches(&self.rules) => Arc::clone(track),
            _ => Arc::new(self.with_patches(&plain.track)?),
        };
        self.patched = Some((Arc::clone(&track), self.rules.clone()));
        let extras = Extras {
            pickups: [self.pickups(&track, plain.laps), plain.extras.pickups.clone()].concat(),
            tornadoes: self.rules.tornadoes.clone(),
            ..Extras::clone(&plain.extras)
        };
        let mut setup = Setup { track, extras: extras.into(), ..plain.clone() };
        self.plain = Some(plain);

        // Rivals match how well the player drives, but not the car. Otherwise upgrades would gain nothing.
        let matched = &mut Arc::make_mut(&mut setup.settings).difficulty.matched;
        matched.correction_share = 0.0;
        matched.known_share = 0.0;
        let ai_levels = self.state.run.ai_levels(&self.rules);
        let ai_power = self.ai_power() as f32 / 100.0;
        for entrant in &mut setup.roster {
            let (levels, power) =
                if entrant.role.is_player() { (&self.state.run.levels, 1.0) } else { (&ai_levels, ai_power) };
            entrant.vehicle = self.rules.upgrades.fit(&entrant.vehicle, levels, power).into();
        }
        Ok(setup)
    }

    /// Each wrench is where it is however many there are, so that an edit to their number moves none.
    fn pickups(&self, track: &Track, laps: u32) -> Vec<Pickup> {
        /// Steps of the golden ratio spread any number of points evenly round a lap.
        const STEP: f32 = 0.618_034;
        let mut seeds = self.random(1);
        let mut pickups = Vec::new();
        for from_lap in 0..laps {
            let mut random = Pcg32::seed_from_u64(seeds.random());
            let first = random.random::<f32>();
            for index in 0..self.rules.wrenches {
                let from = first + index as f32 * STEP;
                let (station, lateral_m) = spot(track, &mut random, from..from + 0.15);
                pickups.push(Pickup { distance_m: station.distance, lateral_m, from_lap, ..Pickup::default() });
            }
        }
        pickups
    }

    fn random(&self, purpose: u64) -> Pcg32 {
        Pcg32::seed_from_u64(u64::from(self.state.run.seed) << 32 | u64::from(self.state.run.races()) << 1 | purpose)
    }

    /// The track with this race's oil and water in place of its own.
    fn with_patches(&self, track: &Track) -> Result<Track, ProjectError> {
        let mut random = self.random(0);
        let mut layout = track.layout.clone();
        let rules = &self.rules;
        layout.hazards.clear();
        for (kind, count) in [(OIL, rules.oil_patches), (WATER, rules.water_patches)] {
            layout.hazards.extend((0..count).map(|index| {
                let (station, lateral) =
                    spot(track, &mut random, index as f32 / count as f32..(index + 1) as f32 / count as f32);
                Hazard { kind, radius_m: rules.patch_radius_m, ..Hazard::at(station.point(lateral)) }.clamped()
            }));
        }
        Ok(track.with_layout(layout)?)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The run as it stood at the start of this race.
    pub fn run(&self) -> &Run {
        &self.state.run
    }

    /// The AI's power in this race, as a percentage.
    pub fn ai_power(&self) -> u32 {
        self.state.run.ai_power(&self.rules)
    }

    /// The wrenches picked up in this race.
    pub fn wrenches(&self) -> u32 {
        self.state.wrenches
    }

    /// `None` until the players have finished.
    pub fn is_won(&self) -> Option<bool> {
        self.state.is_won
    }
}

impl Mode for Arcade {
    fn lineup(&mut self, project: &Project, wanted: Lineup) -> Lineup {
        self.rules = project.modes().arcade.clone();
        Lineup {
            track: self.track_id.clone(),
            reverse: false,
            laps: Some(self.rules.laps),
            ai: Some(self.rules.rivals as usize),
            ..wanted
        }
    }

    fn setup(&mut self, project: &Project, lineup: &Lineup, _: Option<&Setup>) -> Result<Setup, ProjectError> {
        // The running setup has its upgrades and patches, and must not be given them again.
        let plain = project.setup_with_fallbacks(lineup, self.plain.as_ref())?;
        self.adapt_setup(plain)
    }

    fn follow(&mut self, tick: &mut Tick) {
        if self.state.is_won.is_some() {
            return;
        }
        let race = tick.race;
        let is_starting = race.has_started() && !self.state.has_started;
        self.state.has_started = race.has_started();
        self.state.wrenches += race
            .events()
            .iter()
            .filter(|event| matches!(event, Event::Pickup { kind: PickupKind::Wrench, .. }))
            .count() as u32;
        if race.players_end_time().is_some() {
            let is_won = race.players().any(|car| race.cars()[car].position <= self.rules.winning_place as usize);
            self.state.is_won = Some(is_won);
        }
        tick.has_result = is_starting || self.state.is_won.is_some();
    }

    fn conclude(&mut self, _: &Race) {
        self.state.is_won.get_or_insert(false);
    }

    fn save(&self) -> SavedMode {
        SavedMode::of(self.state.clone())
    }

    fn restore(&mut self, saved: &SavedMode) -> Result<(), RestoreError> {
        let state: ArcadeState = saved.read()?;
        if state.run != self.state.run {
            return Err(RestoreError::OtherMode);
        }
        self.state = state;
        Ok(())
    }

    fn update_profile(&mut self, _: &Race, profile: &mut Profile) {
        let mut run = self.state.run.clone();
        match self.state.is_won {
            Some(is_won) => run.settle(&self.rules, is_won, self.state.wrenches),
            // It counts as lost until it is won, so that leaving it by any way out is no escape.
            None if self.state.has_started => run.settle(&self.rules, false, 0),
            None => return,
        }
        // Writing the same result again would undo what has been bought since.
        if self.settled.as_ref() == Some(&run) {
            return;
        }
        profile.records_mut().arcade_wins = profile.records().arcade_wins.max(run.wins);
        profile.progress_mut().arcade = run.clone();
        self.settled = Some(run);
    }

    fn is_at_stake(&self) -> bool {
        self.state.has_started && self.state.is_won.is_none()
    }

    fn call_off(&self, career: &mut Career) {
        career.arcade = self.state.run.clone();
    }

    fn start_afresh(&self, career: &mut Career) {
        career.arcade = Run::default();
    }

    fn outlook(&self, _: &Career) -> Outlook {
        let run = self.run();
        let title = phrase!("arcade-outlook", race = run.races() + 1, losses = run.losses, most = self.rules.losses);
        Outlook { title: Some(title), is_under_way: run.races() > 0, ..Outlook::default() }
    }

    fn scoreboard(&self, _: &Race) -> Scoreboard {
        let run = self.run();
        let readouts = [
            Readout::new(phrase!("hud-wrenches"), run.wrenches + self.wrenches(), Tone::Good),
            Readout::new(phrase!("hud-ai-power"), format!("{}%", self.ai_power()), Tone::Neutral),
            Readout::new(phrase!("hud-losses"), format!("{} / {}", run.losses, self.rules.losses), Tone::Bad),
        ];
        let verdict = self.is_won().map(|is_won| if is_won { phrase!("verdict-win") } else { phrase!("verdict-loss") });
        let [wrenches, power, losses] = readouts.map(Some);
        Scoreboard { readouts: [wrenches, power, losses, None], verdict, ..Scoreboard::default() }
    }
}

/// A place on the road between two shares of the lap, and if possible clear of the grid and the jumps.
fn spot(track: &Track, random: &mut Pcg32, shares: Range<f32>) -> (Station, f32) {
    // A stage does not come round again.
    let wrapped = |share: f32| if track.is_stage() { share.fract() } else { share };
    let mut draw =
        || track.at(track.start + wrapped(shares.start.lerp(shares.end, random.random())) * track.lap_length);
    let is_clear = |station: &Station| {
        let mut marks = track.jumps.iter().map(|jump| jump.lip + jump.gap / 2.0).chain([track.start]);
        station.lift == 0.0 && marks.all(|mark| track.ahead(mark, station.distance).abs() > KEEP_CLEAR_M)
    };
    let station = (0..20).map(|_| draw()).find(is_clear).unwrap_or_else(draw);
    (station, (-station.half_width[0]).lerp(station.half_width[1], random.random_range(0.18..0.82)))
}
