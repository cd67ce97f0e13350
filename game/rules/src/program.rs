//! A script that has been read and found sound.

use std::sync::Arc;

use hairpin_race::sim::digest_of;
use hairpin_tuning::Problem;
use rhai::{AST, CallFnOptions, Dynamic, Engine, Scope};

use crate::api::{GLOBALS, MemoryHandle, ParameterHandle};
use crate::declaration::Declaration;
use crate::handlers::Handler;
use crate::host::{self, Answer, Declaring, Host};
use crate::lint;
use crate::sandbox::{self, MOST_SOURCE_KB, VALUES_PER_STEP};
use crate::state::{MOST_CAR_VALUES, MOST_VALUES};
use crate::value::{CarId, Value};

/// A script is first read as if for a race of so many cars.
const USUAL_CARS: usize = 8;

pub struct Program {
    source: Arc<str>,
    engine: Engine,
    ast: AST,
    declaration: Declaration,
    pub(crate) handled: Vec<Handler>,
    pub(crate) digest: u64,
}

fn declare(engine: &Engine, ast: &AST, source: &Arc<str>, cars: usize) -> Result<Declaration, Problem> {
    let declaring = Declaring { declaration: Declaration::default(), source: Arc::clone(source), cars };
    let run = || sandbox::metered(sandbox::most_steps_at_once(cars), || engine.run_ast(ast)).0;
    match host::lending(Host::Declaring(declaring.into()), run) {
        (Ok(()), Host::Declaring(declaring)) => Ok(declaring.declaration),
        (outcome, _) => Err(outcome.err().map(|fault| fault.problem).unwrap_or_default()),
    }
}

fn recall(car: Option<CarId>, name: &str, first: &Value) -> Answer<Dynamic> {
    host::racing(|host| {
        let share = host.memory.share(car.map(|car| car.0));
        let value = share.and_then(|share| share.memory.get(name)).unwrap_or(first);
        sandbox::charge((value.size() / VALUES_PER_STEP) as u64);
        Ok(value.dynamic())
    })
}

fn keep(car: Option<CarId>, name: &str, value: &Dynamic) -> Answer<()> {
    host::racing(|host| {
        let value = Value::of(value)?;
        let memory = &mut host.memory.share_mut(car.map(|car| car.0)).memory;
        match memory.get_mut(name) {
            Some(slot) => *slot = value,
            None => _ = memory.insert(name.into(), value),
        }
        let size: usize = memory.values().map(Value::size).sum();
        sandbox::charge((size / VALUES_PER_STEP) as u64);
        let most = if car.is_some() { MOST_CAR_VALUES } else { MOST_VALUES };
        if size <= most { Ok(()) } else { Err(format!("that would be past the limit of {most} values")) }
    })
}

/// Gives the globals and the cars the fields that a script has declared.
fn add_fields(engine: &mut Engine, declaration: &Declaration) {
    for parameter in &declaration.parameters {
        let value = parameter.dynamic();
        engine.register_get(&parameter.name, move |_: &mut ParameterHandle| value.clone());
    }
    for (name, first) in declaration.memory.clone() {
        let (key, own) = (name.clone(), name.clone());
        engine.register_get(&name, move |_: &mut MemoryHandle| recall(None, &key, &first));
        engine.register_set(&name, move |_: &mut MemoryHandle, value: Dynamic| keep(None, &own, &value));
    }
    for (name, first) in declaration.car_memory.clone() {
        let (key, own) = (name.clone(), name.clone());
        engine.register_get(&name, move |car: &mut CarId| recall(Some(*car), &key, &first));
        engine.register_set(&name, move |car: &mut CarId, value: Dynamic| keep(Some(*car), &own, &value));
    }
}

impl Program {
    /// Reads a script, and runs its top lines.
    pub fn read(source: &str) -> Result<Self, Problem> {
        if source.len() > MOST_SOURCE_KB * 1000 {
            return Err(Problem {
                cause: format!("is longer than the limit of {MOST_SOURCE_KB} kB"),
                ..Problem::default()
            });
        }
        let (mut engine, mut globals, source) = (sandbox::engine(), Scope::new(), Arc::from(source));
        for (name, global) in GLOBALS {
            globals.push_dynamic(name, global());
        }
        let ast =
            engine.compile_with_scope(&globals, &source).map_err(|error| sandbox::parse_problem(&error, &source))?;
        let declaration = declare(&engine, &ast, &source, USUAL_CARS)?;
        add_fields(&mut engine, &declaration);
        lint::check(&engine, &ast)?;
        let is_handled = |handler: &Handler| ast.iter_fn_def().any(|function| function.name == handler.name());
        let handled = Handler::ALL.iter().copied().filter(is_handled).collect();
        Ok(Self { digest: digest_of(&&*source), source, engine, ast, declaration, handled })
    }

    pub fn source(&self) -> &Arc<str> {
        &self.source
    }

    pub fn declaration(&self) -> &Declaration {
        &self.declaration
    }

    /// What it declares for a race of so many cars. If that fails, it is the usual.
    pub fn declaration_for(&self, cars: usize) -> Declaration {
        declare(&self.engine, &self.ast, &self.source, cars).unwrap_or_else(|_| self.declaration.clone())
    }

    /// The texts in it that a player may read.
    pub fn texts(&self) -> Vec<String> {
        let texts = lint::texts_given_to(&self.ast, &["announce", "tell", "show", "gauge", "end_race"]);
        texts.into_iter().map(|(text, _)| text).collect()
    }

    /// The sounds that it names, each with its line.
    pub fn sounds(&self) -> Vec<(String, usize)> {
        lint::texts_given_to(&self.ast, &["play"])
    }

    /// The ids of the items that it names, each with its line.
    pub fn items(&self) -> Vec<(String, usize)> {
        lint::texts_given_to(&self.ast, &["give"]).into_iter().filter(|(id, _)| !id.is_empty()).collect()
    }

    /// The line on which a handler starts, for a fault that has no line of its own.
    pub(crate) fn line_of(&self, handler: Handler) -> Option<usize> {
        let function = self.ast.iter_fn_def().find(|function| function.name == handler.name())?;
        function.body.start_position().line()
    }

    pub(crate) fn call(&self, handler: Handler, arguments: Vec<Dynamic>) -> Answer<()> {
        let options = CallFnOptions::new().eval_ast(false);
        let called = self.engine.call_fn_with_options(options, &mut Scope::new(), &self.ast, handler.name(), arguments);
        called.map(|_: Dynamic| ())
    }
}
