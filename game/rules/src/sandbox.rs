//! Rhai, with nothing that reaches outside the race, and with a limit on all that a script can spend.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use hairpin_physics::clock::TICK_RATE;
use hairpin_tuning::Problem;
use rhai::packages::{self, Package};
use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Module, ParseError, Position};

use crate::api::{self, GLOBALS};
use crate::host::{self, Answer};
use crate::slips;
use crate::value::{CarId, size_of};

pub const MOST_SOURCE_KB: usize = 64;
/// In any one list or map, with all that is inside it.
pub const MOST_ELEMENTS: usize = 1000;
pub const MOST_LETTERS: usize = 2000;
pub const MOST_CALLS_DEEP: usize = 12;
const MOST_VARIABLES: usize = 100;
const MOST_EXPRESSIONS_DEEP: usize = 40;
pub const STEPS_PER_S: u64 = 36_000;
pub const STEPS_PER_CAR_S: u64 = 2_400;
/// Reading so many values out of a variable counts as a step, since it may copy them all.
pub const VALUES_PER_STEP: usize = 8;
pub const MOST_PRINTED: usize = 200;

thread_local! {
    /// What the call that is running may still take. Below zero, it has run out.
    static STEPS_LEFT: Cell<i64> = const { Cell::new(0) };
}

/// The steps that a script is allowed on each tick. It may run half a second ahead of that.
pub fn steps_per_tick(cars: usize) -> u64 {
    (STEPS_PER_S + STEPS_PER_CAR_S * cars as u64) / u64::from(TICK_RATE)
}

pub fn most_steps_at_once(cars: usize) -> u64 {
    steps_per_tick(cars) * u64::from(TICK_RATE) / 2
}

/// Counts some work of ours as a script's steps.
pub fn charge(steps: u64) {
    STEPS_LEFT.set(STEPS_LEFT.get().saturating_sub_unsigned(steps));
}

/// Why a call failed.
#[derive(Clone, Debug)]
pub struct Fault {
    pub problem: Problem,
    /// It went past a limit, and would do so again.
    pub is_excess: bool,
}

/// Runs a call with some steps to spend. Returns how many it took too.
pub fn metered<T>(steps: u64, call: impl FnOnce() -> Answer<T>) -> (Result<T, Fault>, u64) {
    STEPS_LEFT.set(steps as i64);
    // Rhai promises not to panic. If it does, that is still only the script's fault.
    let outcome = catch_unwind(AssertUnwindSafe(call));
    let outcome =
        outcome.unwrap_or_else(|_| Err(EvalAltResult::ErrorTerminated(PANICKED.into(), Position::NONE).into()));
    (outcome.map_err(|error| fault_of(&error)), (steps as i64 - STEPS_LEFT.get()) as u64)
}

const PANICKED: &str = "Rhai could not do what it asks";
const OUT_OF_STEPS: &str = "it has used up its steps; is there a loop that never ends?";

/// A value's kind, as a designer would say it.
pub fn described(value: &Dynamic) -> &'static str {
    match value.type_name() {
        _ if value.is::<CarId>() => "a car",
        "()" => "()",
        "bool" => "true or false",
        "i64" | "f64" => "a number",
        "string" => "text",
        "array" => "a list",
        _ => "that",
    }
}

fn problem(position: Position, cause: String) -> Problem {
    Problem { line: position.line(), field: String::new(), cause }
}

pub fn parse_problem(error: &ParseError, source: &str) -> Problem {
    problem(error.1, slips::of_reading(&error.0, source))
}

fn fault_of(error: &EvalAltResult) -> Fault {
    use EvalAltResult as Error;
    if let Error::ErrorInFunctionCall(_, _, inner, position) = error {
        let mut fault = fault_of(inner);
        fault.problem.line = fault.problem.line.or(position.line());
        return fault;
    }
    let is_excess = error.is_system_exception() || !error.is_catchable();
    let cause = match error {
        Error::ErrorRuntime(cause, _) | Error::ErrorTerminated(cause, _) => cause.to_string(),
        Error::ErrorDataTooLarge(..) => {
            format!("a value is past the limits of {MOST_ELEMENTS} parts and {MOST_LETTERS} letters")
        }
        Error::ErrorStackOverflow(_) => format!("its calls are nested past the limit of {MOST_CALLS_DEEP}"),
        other => slips::of_running(other),
    };
    Fault { problem: problem(error.position(), cause.chars().take(300).collect()), is_excess }
}

/// Supplies the globals, and makes a script pay for the size of each variable that it uses. Rhai checks a list only as
/// it is made, so one could otherwise be filled with copies of itself.
fn resolve(name: &str, mut context: EvalContext) -> Answer<Option<Dynamic>> {
    let Some(value) = context.scope().get(name) else {
        // It is put in scope, and not returned, so that its fields can be set.
        if let Some((_, global)) = GLOBALS.iter().find(|(known, _)| *known == name) {
            context.scope_mut().push_dynamic(name, global());
        }
        return Ok(None);
    };
    match size_of(value).filter(|size| *size <= 2 * MOST_ELEMENTS) {
        Some(size) => charge((size / VALUES_PER_STEP) as u64),
        None => return Err(EvalAltResult::ErrorDataTooLarge(name.into(), Position::NONE).into()),
    }
    Ok(None)
}

fn print(text: &str) {
    const PRINT_STEPS: u64 = 10;
    charge(PRINT_STEPS);
    let _ = host::racing(|racing| {
        racing.printed.push(text.chars().take(MOST_PRINTED).collect());
        Ok(())
    });
}

/// The parts of Rhai's library that scripts have. The rest has the clock, sleep and unbounded blobs.
static LIBRARY: LazyLock<[Arc<Module>; 9]> = LazyLock::new(|| {
    [
        packages::ArithmeticPackage::new().as_shared_module(),
        packages::LogicPackage::new().as_shared_module(),
        packages::BasicMathPackage::new().as_shared_module(),
        packages::BasicStringPackage::new().as_shared_module(),
        packages::MoreStringPackage::new().as_shared_module(),
        packages::BasicIteratorPackage::new().as_shared_module(),
        packages::BasicArrayPackage::new().as_shared_module(),
        packages::BasicMapPackage::new().as_shared_module(),
        api::module(),
    ]
});

pub fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    for module in LIBRARY.iter() {
        engine.register_global_module(Arc::clone(module));
    }
    // Each of these could build code or data that no limit sees.
    for word in ["eval", "curry", "Fn", "this"] {
        engine.disable_symbol(word);
    }
    engine.set_strict_variables(true).set_fail_on_invalid_map_property(true);
    engine.set_max_array_size(MOST_ELEMENTS).set_max_map_size(MOST_ELEMENTS).set_max_string_size(MOST_LETTERS);
    engine.set_max_call_levels(MOST_CALLS_DEEP).set_max_variables(MOST_VARIABLES);
    engine.set_max_expr_depths(MOST_EXPRESSIONS_DEEP, MOST_EXPRESSIONS_DEEP);
    engine.on_print(print).on_debug(|text, _, _| print(text));
    engine.on_progress(|_| {
        charge(1);
        (STEPS_LEFT.get() < 0).then(|| OUT_OF_STEPS.into())
    });
    #[allow(deprecated, reason = "Rhai marks so whatever may change in a later version")]
    engine.on_var(|name, _, context| resolve(name, context));
    engine
}
