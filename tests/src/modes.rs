//! A player with a data folder and a user folder of their own, who plays modes without a window.

use hairpin::modes::endless::Endless;
use hairpin::modes::school::{Attempt, Verdict};
use hairpin::modes::{Choice, ModeRules, ModeSession, Profile, endless, school};
use hairpin::project::{Lineup, Project, Seating, modes_file};
use hairpin::sim::Controls;
use hairpin::sim::person::{Input, Person, Preset};
use hairpin::sim::track::Track;
use tempfile::TempDir;

use crate::shipped;

pub struct Player {
    /// The shipped data. Edits to it stay in memory.
    pub project: Project,
    pub lineup: Lineup,
    pub profile: Profile,
    pub home: TempDir,
}

impl Player {
    /// The AI drives for them, with this skill.
    pub fn new(skill: f32) -> Self {
        let (home, lineup) = (
            TempDir::new().unwrap(),
            Lineup { players: 1, seating: Seating { skill: Some(skill), ..Seating::default() }, ..Lineup::default() },
        );
        Self { project: shipped(), lineup, profile: Profile::open(home.path()), home }
    }

    pub fn change_rules(&mut self, change: impl FnOnce(&mut ModeRules)) {
        self.project.edit("test", &modes_file(), change);
        self.project.refresh();
    }

    pub fn start(&mut self, choice: &Choice) -> ModeSession {
        ModeSession::start(choice, &self.project, &self.lineup, &mut self.profile).unwrap()
    }

    /// Brings a running race up to date with the data, as the game does after an edit.
    pub fn take_in_edits(&mut self, mode_session: &mut ModeSession) {
        self.project.refresh();
        let setup = mode_session.updated_setup(&self.project, &self.lineup).unwrap();
        mode_session.apply(setup);
    }

    /// Drives until `is_enough`, which must come within `limit_s` of race time.
    pub fn drive(
        &mut self,
        mode_session: &mut ModeSession,
        limit_s: f64,
        mut is_enough: impl FnMut(&ModeSession) -> bool,
    ) {
        while !is_enough(mode_session) {
            assert!(mode_session.session().race.time() < limit_s, "it was still going after {limit_s} s");
            mode_session.step(&[], &mut self.profile);
        }
    }

    /// One race, until it is over for the player.
    pub fn play(&mut self, choice: &Choice) -> ModeSession {
        let mut mode_session = self.start(choice);
        self.drive(&mut mode_session, 3600.0, |mode_session| mode_session.ended_at().is_some());
        mode_session
    }

    /// The same, recorded, with a model player at the wheel.
    pub fn play_as(
        &mut self,
        choice: &Choice,
        mut person: Person,
        change: impl Fn(Controls) -> Controls,
    ) -> ModeSession {
        let mut mode_session = self.start(choice).recorded();
        while mode_session.ended_at().is_none() {
            let race = &mode_session.session().race;
            assert!(race.time() < 3600.0);
            let controls = change(person.drive(race, 0));
            mode_session.step(&[controls], &mut self.profile);
        }
        mode_session
    }

    /// A model player's try at a lesson, on a stick. It keeps to the lesson's rule about the air brake.
    pub fn take_lesson(&mut self, id: &str, preset: Preset, seed: u64) -> ModeSession {
        let (_, lesson) = self.project.lesson(id).unwrap();
        let mut limits = self.project.settings().people.of(preset).clone();
        if !lesson.allows_air_brake {
            limits.air_brake_share = 0.0;
        } else if lesson.needs.air_brake_s > 0.0 || lesson.needs.kicks > 0 {
            limits.air_brake_share = 1.0;
        }
        self.play_as(&school::KIND.choice_of(id), Person::new(&limits, Input::Stick, seed), |controls| controls)
    }

    pub fn person(&self, preset: Preset, input: Input, seed: u64) -> Person {
        Person::new(self.project.settings().people.of(preset), input, seed)
    }

    /// Saves, and reads everything again as the next launch would.
    pub fn relaunch(&mut self) {
        self.profile.save();
        assert_eq!(self.profile.take_messages(), [""; 0]);
        self.profile = Profile::open(self.home.path());
    }

    /// Endless with a clock that never runs out.
    pub fn start_truly_endless(&mut self) -> ModeSession {
        self.change_rules(|rules| (rules.endless.allowance_scale, rules.endless.allowance_loss) = (5.0, 0.0));
        self.start(&endless::KIND.choice())
    }
}

pub fn endless(mode_session: &ModeSession) -> &Endless {
    let endless: &Endless = mode_session.mode().get().unwrap();
    endless
}

pub fn verdict(mode_session: &ModeSession) -> Verdict {
    let attempt: &Attempt = mode_session.mode().get().unwrap();
    attempt.verdict().expect("the lesson has ended")
}

/// How hard the road was that a driver was given in Endless.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hardness {
    pub skill: f32,
    pub degrees_per_km: f32,
    pub width_m: f32,
    pub hazards_per_km: f32,
}

/// The means over `km` kilometres, after two to settle.
pub fn endless_hardness(skill: f32, seed: u64, km: f64) -> Hardness {
    let mut player = Player::new(skill);
    player.lineup.seed = seed;
    let (mut mode_session, mut samples, mut next_m) = (player.start_truly_endless(), Vec::new(), 2000.0);
    player.drive(&mut mode_session, 100.0 * (km + 2.0), |mode_session| {
        if endless(mode_session).score() > next_m {
            next_m += 100.0;
            samples.push(hardness(&mode_session.session().race.setup().track, endless(mode_session).skill()));
        }
        next_m > 2000.0 + km * 1000.0
    });
    let mean = |part: fn(&Hardness) -> f32| samples.iter().map(part).sum::<f32>() / samples.len() as f32;
    Hardness {
        skill: mean(|road| road.skill),
        degrees_per_km: mean(|road| road.degrees_per_km),
        width_m: mean(|road| road.width_m),
        hazards_per_km: mean(|road| road.hazards_per_km),
    }
}

fn hardness(track: &Track, skill: f32) -> Hardness {
    let (km, stations) = (track.built_length() / 1000.0, &track.stations[..track.stations.len() - 1]);
    let turning: f32 = stations.windows(2).map(|pair| pair[0].heading.angle_to(pair[1].heading).abs()).sum();
    Hardness {
        skill,
        degrees_per_km: turning.to_degrees() / km,
        width_m: stations.iter().map(|station| station.half_width.iter().sum::<f32>()).sum::<f32>()
            / stations.len() as f32,
        hazards_per_km: track.hazards.len() as f32 / km,
    }
}
