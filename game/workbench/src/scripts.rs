//! The part of the Modes panel that tunes scripts, and shows what they remember and print.

use std::collections::BTreeSet;
use std::sync::Arc;

use hairpin_content::modes::scripted;
use hairpin_content::project::{RULES, script_file};
use hairpin_engine::tuning::{Field, Kind, number, script_text, script_value};
use hairpin_engine::ui::{DANGER, Inspector, Listed, MUTED};
use hairpin_race::sim::race::time_of;
use hairpin_rules::{Parameter, Program, Range, Referee};
use imgui::TreeNodeFlags;
use serde_json::Value;

use super::file_bar::FileBar;
use super::{PanelContext, Request};

const PRINTED_LINES: usize = 12;

#[derive(Default)]
pub struct ScriptsPanel {
    picked: String,
    file_bar: FileBar,
    /// The names and the help of the parameters so far. A declaration's must live as long as the program.
    texts: BTreeSet<&'static str>,
    /// The shown script as its file has it, and the values of its parameters there.
    saved: Option<(Arc<Value>, Value)>,
}

fn value_of(parameter: &Parameter) -> Value {
    if parameter.range == Range::Flag { (parameter.value != 0.0).into() } else { number(parameter.value as f32) }
}

fn values_of(program: &Program) -> Value {
    program.declaration().parameters.iter().map(|parameter| (parameter.name.clone(), value_of(parameter))).collect()
}

fn show_state(context: &PanelContext, referee: &Referee) {
    if let Some(fault) = referee.fault() {
        let outcome = if referee.is_stopped() { "\nIt is stopped until it is edited." } else { "" };
        context.note(DANGER, &format!("{fault}{outcome}"));
    }
    let car = &context.race.cars()[context.watched];
    context.heading("It remembers");
    let of_race = referee.remembered(None).into_iter().map(|(name, value)| format!("memory.{name} = {value}"));
    let of_car = referee.remembered(Some(car.id)).into_iter().map(|(name, value)| format!("car.{name} = {value}"));
    let timer = |(name, tick)| format!("The timer {name} is due in {:.1} s", time_of(tick) - context.race.time());
    let lines: Vec<_> = of_race.chain(of_car).chain(referee.state.timers().map(timer)).collect();
    lines.iter().for_each(|line| context.note([1.0; 4], line));
    context.note(MUTED, &format!("The car is {}'s, whose score is {}.", car.entrant.name, car.standing.score));
    context.heading("It has printed");
    let newest: Vec<_> = referee.printed().rev().take(PRINTED_LINES).collect();
    newest.iter().rev().for_each(|line| context.note([1.0; 4], line));
    if newest.is_empty() {
        context.note(MUTED, "Nothing yet. Call print to see a value here.");
    }
}

impl ScriptsPanel {
    fn kept(&mut self, text: &str) -> &'static str {
        let kept = self.texts.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
        self.texts.insert(kept);
        kept
    }

    fn field_of(&mut self, parameter: &Parameter, saved: &Value) -> Field {
        let kind = match parameter.range {
            Range::Number { min, max } => Kind::number(min, max),
            Range::Whole { min, max } => Kind::integer(min, max),
            Range::Flag => Kind::Flag,
        };
        let default = saved.get(&parameter.name).cloned().unwrap_or_else(|| value_of(parameter));
        Field { key: self.kept(&parameter.name), help: self.kept(&parameter.help), kind, default }
    }

    /// A slider writes its number into the script's text.
    fn show_parameters(&mut self, context: &mut PanelContext, id: &str, program: &Program) {
        let file = script_file(id);
        let on_disk = context.project.store.saved(&file);
        if on_disk != self.saved.as_ref().map(|(known, _)| known) {
            let read =
                |text: &Arc<Value>| Some((Arc::clone(text), values_of(&Program::read(&script_text(text)).ok()?)));
            self.saved = on_disk.and_then(read);
        }
        let saved = self.saved.as_ref().map_or(Value::Null, |(_, values)| values.clone());
        let (parameters, mut values) = (&program.declaration().parameters, values_of(program));
        let fields: Vec<_> = parameters.iter().map(|parameter| self.field_of(parameter, &saved)).collect();
        let inspector = Inspector { ui: context.ui, search: "", ids: &|_| Vec::new() };
        let Some(label) = inspector.fields(&fields, &mut values, &saved) else { return };
        for parameter in parameters.iter().filter(|own| values[&own.name] != value_of(own)) {
            let wanted = &values[&parameter.name];
            let wanted = wanted.as_f64().or(wanted.as_bool().map(f64::from)).unwrap_or(parameter.value);
            let text = parameter.set_in(program.source(), wanted);
            // Another top line may refuse that value.
            match Program::read(&text) {
                Ok(_) => context.project.store.set(&format!("change {label}"), &file, &script_value(&text)),
                Err(problem) => context.note(DANGER, &problem.cause),
            }
        }
    }

    pub fn show(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        let running = context.setup().scripts.last().and_then(|script| script.path.file_stem()?.to_str());
        let flags = if running.is_some() { TreeNodeFlags::DEFAULT_OPEN } else { TreeNodeFlags::empty() };
        if !ui.listed_header("Scripts", flags) {
            return;
        }
        let _id = ui.push_id("scripts");
        let id =
            context.shown_of(RULES, Some(&*self.picked).filter(|id| !id.is_empty()).or(running).unwrap_or_default());
        let path = context.project.store.path(&script_file(&id));
        self.picked = self.file_bar.show(context, &script_file(&id)).unwrap_or(std::mem::take(&mut self.picked));
        let Ok(program) = context.project.script(&id).map(|(_, program)| Arc::clone(program)) else { return };
        ui.same_line();
        if context.button("Play it", "Start a race by its rules. Changes apply while you drive") {
            context.requests.push(Request::Play(scripted::KIND.choice_of(&id)));
        }
        let is_on_disk = context.project.store.saved(&script_file(&id)).is_some();
        let advice = if is_on_disk { "Edit" } else { "Save, and then edit" };
        context.note(MUTED, &format!("{advice} {} in any text editor. It reloads as you save it.", path.display()));
        self.show_parameters(context, &id, &program);
        let mut referees = context.session.into_iter().flat_map(|session| session.referees());
        if let Some(referee) = referees.find(|referee| referee.path() == path) {
            show_state(context, referee);
        }
    }
}
