//! What a script's functions work on while it runs.

use std::cell::RefCell;
use std::sync::Arc;

use hairpin_race::sim::race::Ruling;
use rhai::{Dynamic, EvalAltResult};

use crate::declaration::Declaration;
use crate::facts::{CarFacts, Facts};
use crate::state::Memory;
use crate::value::CarId;

/// What one of the functions that we give to scripts returns. The error is the cause, for the designer.
pub type Answer<T> = Result<T, Box<EvalAltResult>>;

/// A script's top lines are being run, for a race of so many cars.
pub struct Declaring {
    pub declaration: Declaration,
    pub source: Arc<str>,
    pub cars: usize,
}

/// A script is being told of an event.
pub struct Racing {
    pub facts: Facts,
    pub memory: Memory,
    pub rulings: Vec<Ruling>,
    pub printed: Vec<String>,
    /// Keeps two scripts' dice apart.
    pub salt: u64,
}

#[derive(Default)]
pub enum Host {
    #[default]
    Idle,
    Declaring(Box<Declaring>),
    Racing(Box<Racing>),
}

thread_local! {
    /// Rhai's functions cannot borrow, so what they work on is lent to the thread for the length of a call.
    static HOST: RefCell<Host> = RefCell::default();
}

/// Runs `call` with `host` at hand, and gives that back.
pub fn lending<T>(host: Host, call: impl FnOnce() -> T) -> (T, Host) {
    HOST.set(host);
    (call(), HOST.take())
}

pub fn declaring<T>(work: impl FnOnce(&mut Declaring) -> Result<T, String>) -> Answer<T> {
    HOST.with_borrow_mut(|host| match host {
        Host::Declaring(declaring) => Ok(work(declaring)?),
        _ => Err("this belongs at the top of the script, outside any function".into()),
    })
}

pub fn racing<T>(work: impl FnOnce(&mut Racing) -> Result<T, String>) -> Answer<T> {
    HOST.with_borrow_mut(|host| match host {
        Host::Racing(racing) => Ok(work(racing)?),
        _ => Err("this needs a race, so it belongs in a function such as on_start".into()),
    })
}

/// A whole number is as good as any other.
pub fn number(value: &Dynamic) -> Result<f64, String> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    let number = number.map_err(|_| format!("a number is needed here, not {}", crate::sandbox::described(value)))?;
    Some(number).filter(|it| it.abs() < 1e30).ok_or_else(|| format!("a number is needed here, not {number:?}"))
}

/// A number within a range.
pub fn within(value: &Dynamic, what: &str, min: f32, max: f32) -> Result<f32, String> {
    let number = number(value)? as f32;
    Some(number).filter(|it| (min..=max).contains(it)).ok_or_else(|| format!("{what} is {number}; use {min} to {max}"))
}

impl Racing {
    pub fn index(&self, CarId(id): CarId) -> Result<usize, String> {
        self.facts.index_of(id).ok_or_else(|| "that car has left the race".into())
    }

    pub fn car(&self, car: CarId) -> Result<&CarFacts, String> {
        Ok(&self.facts.cars[self.index(car)?])
    }

    /// Makes a ruling about one car, and lets `show` put it into the script's view of that car.
    pub fn rule(
        &mut self,
        car: CarId,
        ruling: impl FnOnce(usize) -> Ruling,
        show: impl FnOnce(&mut CarFacts),
    ) -> Result<(), String> {
        /// A ruling ranks the cars again, and is kept in the replay.
        const RULING_STEPS: u64 = 10;
        let index = self.index(car)?;
        crate::sandbox::charge(RULING_STEPS);
        self.rulings.push(ruling(index));
        show(&mut self.facts.cars[index]);
        Ok(())
    }
}
