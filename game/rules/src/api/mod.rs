//! The functions that scripts can call. Each is declared once, with its usage and its help, and the reference is
//! printed from those.

mod acting;
mod declaring;
mod reading;
mod showing;

use std::sync::{Arc, LazyLock};

use rhai::{Dynamic, FuncRegistration, Module, RhaiNativeFunc, Variant};

use crate::handlers::Handler;
use crate::sandbox;
use crate::state::{MOST_CAR_VALUES, MOST_TIMERS, MOST_VALUES};
use crate::value::CarId;

/// The types of the three globals. Each has its fields, and nothing in it.
#[derive(Clone, Copy)]
pub struct RaceHandle;
#[derive(Clone, Copy)]
pub struct MemoryHandle;
#[derive(Clone, Copy)]
pub struct ParameterHandle;

type Global = (&'static str, fn() -> Dynamic);
pub const GLOBALS: [Global; 3] = [
    ("race", || Dynamic::from(RaceHandle)),
    ("memory", || Dynamic::from(MemoryHandle)),
    ("param", || Dynamic::from(ParameterHandle)),
];

struct Row {
    section: &'static str,
    usage: &'static str,
    help: &'static str,
}

#[derive(Default)]
struct Api {
    module: Module,
    section: &'static str,
    rows: Vec<Row>,
}

impl Api {
    /// `usage` is such as `retire(car)`, `car.speed_mps` or `car.score = points`. With no `help`, it is not listed.
    fn add<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        usage: &'static str,
        help: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + Send + Sync + 'static,
    ) {
        let field = usage.split_once('.').map_or(usage, |(_, field)| field);
        let registration = match (usage.split_once('('), field.split_once(" = ")) {
            (Some((name, _)), _) => FuncRegistration::new(name),
            (None, Some((field, _))) => FuncRegistration::new_setter(field),
            (None, None) => FuncRegistration::new_getter(field),
        };
        registration.set_into_module(&mut self.module, function);
        if !help.is_empty() {
            self.rows.push(Row { section: self.section, usage, help });
        }
    }
}

static API: LazyLock<(Arc<Module>, Vec<Row>)> = LazyLock::new(|| {
    let mut api = Api::default();
    api.module.set_custom_type::<CarId>("car").set_custom_type::<RaceHandle>("race");
    api.module.set_custom_type::<MemoryHandle>("memory").set_custom_type::<ParameterHandle>("param");
    declaring::add(&mut api);
    reading::add(&mut api);
    acting::add(&mut api);
    showing::add(&mut api);
    (api.module.into(), api.rows)
});

pub fn module() -> Arc<Module> {
    Arc::clone(&API.0)
}

/// Whether every car has a field of this name already.
pub fn is_field_of_cars(name: &str) -> bool {
    API.1.iter().any(|row| row.usage.strip_prefix("car.") == Some(name))
}

pub fn is_function(name: &str) -> bool {
    !usage_hint(name).is_empty() && !name.contains('.')
}

/// How to call the function of ours that a failed call names, if it names one.
pub fn usage_hint(call: &str) -> String {
    let name = call.split([' ', '(']).next();
    let usages: Vec<_> = API.1.iter().map(|row| row.usage).filter(|usage| usage.split('(').next() == name).collect();
    if usages.is_empty() { String::new() } else { format!("; write {}", usages.join(" or ")) }
}

/// The manual's page of all that a script can do.
pub fn reference() -> String {
    let mut page = "# Script reference\n\n\
        All that a [script](rules.md) is told and can call. `pitwall reference scripts` prints this page from the declarations.\n\n\
        ## Events\n\n| Write | It is called |\n|---|---|\n"
        .to_owned();
    for handler in Handler::ALL {
        page += &format!("| `fn {}` | {} |\n", handler.usage(), handler.help());
    }
    for rows in API.1.chunk_by(|a, b| a.section == b.section) {
        page += &format!("\n## {}\n\n| Write | What it does |\n|---|---|\n", rows[0].section);
        page.extend(rows.iter().map(|row| format!("| `{}` | {} |\n", row.usage, row.help)));
    }
    page += "| `print(value)` | Writes a line for you, in the Modes panel and with `pitwall simulate --print`. |\n";
    let limits = [
        ("Its text", format!("{} kB", sandbox::MOST_SOURCE_KB)),
        (
            "Steps",
            format!(
                "{} a second, and {} more for each car. Half a second's worth may be taken at once. Using a variable takes one more step for each {} values in it",
                sandbox::STEPS_PER_S,
                sandbox::STEPS_PER_CAR_S,
                sandbox::VALUES_PER_STEP
            ),
        ),
        ("One value", format!("{} parts and {} letters", sandbox::MOST_ELEMENTS, sandbox::MOST_LETTERS)),
        ("Memory", format!("{MOST_VALUES} values, and {MOST_CAR_VALUES} for each car")),
        ("Timers", MOST_TIMERS.to_string()),
        ("Calls within calls", sandbox::MOST_CALLS_DEEP.to_string()),
    ];
    page += "\n## Limits\n\n| What | Limit |\n|---|---|\n";
    page.extend(limits.map(|(what, limit)| format!("| {what} | {limit} |\n")));
    page
}
