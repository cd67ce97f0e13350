//! One script, following one race.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hairpin_physics::clock::TICK_RATE;
use hairpin_race::sim::race::{RaceState, Ruling, time_of};
use hairpin_race::sim::{Script, Setup};
use hairpin_tuning::{FileError, Problem};
use rhai::Dynamic;

use crate::facts::{Facts, Venue};
use crate::handlers::{Calls, Handler};
use crate::host::{self, Host, Racing};
use crate::program::Program;
use crate::sandbox::{self, Fault};
use crate::state::{ScriptState, Timer};

const MOST_LINES_KEPT: usize = 100;
/// A call that fails costs this many steps more, so that a script cannot fail for nothing.
const FAULT_STEPS: u64 = 200;

pub struct Referee {
    path: PathBuf,
    /// The text that it was last given, and the program that is in force, which may be an earlier one.
    source: Arc<str>,
    program: Option<Program>,
    /// The last program that ran with no fault, to go back to.
    last_good: Option<Program>,
    has_run: bool,
    venue: Arc<Venue>,
    pub state: ScriptState,
    fault: Option<Problem>,
    printed: VecDeque<String>,
    new_lines: usize,
}

impl Referee {
    pub fn new(script: &Script, setup: &Setup) -> Self {
        let mut referee = Self {
            path: script.path.clone(),
            source: "".into(),
            program: None,
            last_good: None,
            has_run: false,
            venue: Venue::of(setup).into(),
            state: ScriptState::default(),
            fault: None,
            printed: VecDeque::new(),
            new_lines: 0,
        };
        referee.take_edit(script, setup);
        referee
    }

    /// Call with each new setup. The script keeps what it remembers.
    pub fn take_edit(&mut self, script: &Script, setup: &Setup) {
        self.venue = Venue::of(setup).into();
        self.path.clone_from(&script.path);
        if std::mem::replace(&mut self.source, Arc::clone(&script.source)) == script.source {
            return;
        }
        match Program::read(&script.source) {
            Ok(program) => {
                let old = self.program.replace(program);
                if std::mem::take(&mut self.has_run) && (self.fault.is_none() || self.last_good.is_none()) {
                    self.last_good = old;
                }
                self.fault = None;
            }
            Err(problem) => self.fault = Some(problem),
        }
    }

    pub fn has_source(&self, source: &str) -> bool {
        *self.source == *source
    }

    /// Whether it went past a limit, and is not being run.
    pub fn is_stopped(&self) -> bool {
        self.program.as_ref().is_none_or(|program| self.state.stopped == Some(program.digest))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The first thing that has gone wrong since its text last changed.
    pub fn fault(&self) -> Option<FileError> {
        self.fault.clone().map(|problem| FileError::with(&self.path, problem))
    }

    /// Its last lines, each after the race's time.
    pub fn printed(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.printed.iter().map(String::as_str)
    }

    /// Those of the last tick.
    pub fn just_printed(&self) -> impl Iterator<Item = &str> {
        self.printed().skip(self.printed.len().saturating_sub(self.new_lines))
    }

    /// Each name that it remembers something by, and that as text: for the race, or for the car with an id.
    pub fn remembered(&self, car: Option<u32>) -> Vec<(&str, String)> {
        let Some(declared) = self.program.as_ref().map(Program::declaration) else { return Vec::new() };
        let set = self.state.memory.share(car).map(|share| &share.memory);
        let first = if car.is_some() { &declared.car_memory } else { &declared.memory };
        first
            .iter()
            .map(|(name, first)| (name.as_str(), set.and_then(|set| set.get(name)).unwrap_or(first).to_string()))
            .collect()
    }

    fn calls(&mut self, race: &RaceState) -> Vec<(Handler, Vec<Dynamic>)> {
        let is_live = |program: &&Program| self.state.stopped != Some(program.digest) && !self.state.memory.has_ended;
        let Some(program) = self.program.as_ref().filter(is_live) else { return Vec::new() };
        let mut calls = Calls::new(race, &program.handled);
        calls.add_openings();
        race.events().iter().for_each(|event| calls.add_event(event));
        calls.add_beginnings(&mut self.state.doing);
        let timers = &mut self.state.memory.timers;
        if timers.iter().any(|timer| timer.tick <= race.tick()) {
            for timer in Arc::make_mut(timers).extract_if(.., |timer| timer.tick <= race.tick()) {
                calls.add(Handler::Timer, || [timer.name.into()]);
            }
        }
        calls.add_tick();
        calls.list
    }

    /// Takes in the tick that has just run, and returns what the script rules of it.
    pub fn follow(&mut self, race: &RaceState) -> Vec<Ruling> {
        self.state.steps_owed = self.state.steps_owed.saturating_sub(sandbox::steps_per_tick(race.cars().len()));
        self.new_lines = 0;
        let calls = self.calls(race);
        if calls.is_empty() {
            return Vec::new();
        }
        let mut racing = Box::new(Racing {
            facts: Facts::of(race, &self.venue),
            memory: std::mem::take(&mut self.state.memory),
            rulings: Vec::new(),
            printed: Vec::new(),
            salt: race.setup().scripts.iter().position(|script| script.path == self.path).unwrap_or(0) as u64,
        });
        for (handler, arguments) in calls {
            racing = self.call(racing, handler, arguments);
        }
        let time = time_of(race.tick());
        self.new_lines = racing.printed.len();
        self.printed.extend(racing.printed.into_iter().map(|line| format!("{time:.1}  {line}")));
        self.printed.drain(..self.printed.len().saturating_sub(MOST_LINES_KEPT));
        self.state.memory = racing.memory;
        racing.rulings
    }

    /// A call that fails changes nothing, and is made again to the last good script if there is one.
    fn call(&mut self, racing: Box<Racing>, handler: Handler, arguments: Vec<Dynamic>) -> Box<Racing> {
        let is_live = |program: &&Program| self.state.stopped != Some(program.digest) && !racing.memory.has_ended;
        let Some(program) = self.program.as_ref().filter(is_live).filter(|it| it.handled.contains(&handler)) else {
            return racing;
        };
        let before = (racing.memory.clone(), racing.facts.cars.clone(), racing.rulings.len());
        let steps = sandbox::most_steps_at_once(racing.facts.cars.len()).saturating_sub(self.state.steps_owed);
        let run = || sandbox::metered(steps, || program.call(handler, arguments.clone()));
        let ((outcome, taken), Host::Racing(mut racing)) = host::lending(Host::Racing(racing), run) else {
            unreachable!("what is lent comes back")
        };
        let Err(Fault { mut problem, is_excess }) = outcome else {
            self.state.steps_owed += taken;
            self.has_run = true;
            return racing;
        };
        problem.line = problem.line.or_else(|| program.line_of(handler));
        (racing.memory, racing.facts.cars) = (before.0, before.1);
        racing.rulings.truncate(before.2);
        let stopped = Some(program.digest).filter(|_| is_excess);
        if let Some(last_good) = self.last_good.take() {
            self.fault = Some(problem);
            self.program = Some(last_good);
            return self.call(racing, handler, arguments);
        }
        if handler == Handler::Timer {
            // A race may hang on this timer, so it goes off again, for the script as it is mended.
            let again = Timer { tick: racing.facts.tick + u64::from(TICK_RATE), name: arguments[0].to_string() };
            Arc::make_mut(&mut racing.memory.timers).push(again);
        }
        self.state.steps_owed += taken + FAULT_STEPS;
        self.state.stopped = stopped.or(self.state.stopped);
        self.fault.get_or_insert(problem);
        racing
    }
}
