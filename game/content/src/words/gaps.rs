//! What a language lacks, and what is wrong with what it has.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use hairpin_engine::tuning::{FileError, Problem};

use super::languages::english;
use super::{BUILT_IN, LANGUAGES, Languages, Resource, key_of};
use crate::project::{CHEATS, ITEMS, LESSONS, Project, RULES, SERIES, TRACKS, VEHICLES, game_file, track_file};

type Variables<'a> = BTreeSet<&'a str>;

fn add_of_inline<'a>(expression: &InlineExpression<&'a str>, found: &mut Variables<'a>) {
    match expression {
        InlineExpression::VariableReference { id } => _ = found.insert(id.name),
        InlineExpression::FunctionReference { arguments, .. } => {
            arguments.positional.iter().for_each(|argument| add_of_inline(argument, found))
        }
        _ => {}
    }
}

fn variables<'a>(pattern: &Pattern<&'a str>) -> Variables<'a> {
    let mut found = Variables::new();
    for element in &pattern.elements {
        match element {
            PatternElement::Placeable { expression: Expression::Inline(inline) } => add_of_inline(inline, &mut found),
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                add_of_inline(selector, &mut found);
                found.extend(variants.iter().flat_map(|variant| variables(&variant.value)));
            }
            PatternElement::TextElement { .. } => {}
        }
    }
    found
}

/// The key of each message and each attribute in a file, with its variables.
fn messages(resource: &Resource) -> Vec<(String, Variables<'_>)> {
    let mut found = Vec::new();
    for entry in resource.entries() {
        let Entry::Message(message) = entry else { continue };
        found.extend(message.value.as_ref().map(|pattern| (message.id.name.to_owned(), variables(pattern))));
        let attributes = message.attributes.iter();
        found.extend(attributes.map(|part| (format!("{}.{}", message.id.name, part.id.name), variables(&part.value))));
    }
    found
}

/// The key of each name and description in the data that a translation should have.
fn keys_of_data(project: &Project) -> Vec<String> {
    let mut keys = Vec::new();
    for folder in [TRACKS, VEHICLES, SERIES, LESSONS, CHEATS] {
        for file in project.ids(folder).into_iter().map(|id| hairpin_engine::tuning::FileId::new(folder, id)) {
            let key = key_of(project.store.format(&file).name, &file.id);
            let is_described = project.store.get(&file).is_some_and(|value| value["description"] != "");
            keys.extend([Some(key.clone()), is_described.then(|| key + ".description")].into_iter().flatten());
        }
    }
    keys.extend(project.ids(ITEMS).into_iter().map(|id| key_of("item", id)));
    for (id, program) in project.ids(RULES).into_iter().filter_map(|id| project.script(id).ok()) {
        keys.extend(program.texts().iter().map(|text| key_of("text", text)));
        if project.scripted_modes().contains(&id) {
            keys.push(key_of("script", id));
            keys.extend((!program.declaration().description.is_empty()).then(|| key_of("script", id) + ".description"));
        }
    }
    for track in project.ids(TRACKS).into_iter().filter_map(|id| project.store.get(&track_file(id))) {
        let names = track["routes"].as_array().into_iter().flatten().filter_map(|route| route["name"].as_str());
        keys.extend(names.filter(|name| !name.trim().is_empty()).map(|name| key_of("route", name)));
    }
    let career = project.career();
    let tiers = career.tiers.iter().map(|tier| (key_of("tier", &tier.name), [&tier.name, &tier.description]));
    let events = career.events().map(|(_, event)| (key_of("event", &event.key()), [&event.title, &event.description]));
    for (key, [name, description]) in tiers.chain(events) {
        keys.extend((!name.is_empty()).then(|| key.clone()));
        keys.extend((!description.is_empty()).then(|| key + ".description"));
    }
    keys.extend(career.paints().map(|reward| key_of("paint", &reward.paint)));
    keys.extend(project.classes_in_use().iter().map(|class| key_of("class", class.as_str())));
    keys
}

impl Languages {
    /// The files that cannot be read, a key that a language has twice, and a variable that its message is not given.
    pub fn faults(&self, project: &Project) -> Vec<FileError> {
        let given: BTreeMap<_, _> = messages(&BUILT_IN).into_iter().collect();
        let mut faults = self.errors.clone();
        for files in self.files.values() {
            let mut seen = BTreeSet::new();
            for (path, resource) in files.paths.iter().zip(&files.resources) {
                for (key, used) in messages(resource) {
                    let stray = given.get(&key).and_then(|given| Some((used.difference(given).next()?, given)));
                    let cause = match stray {
                        _ if !seen.insert(key.clone()) => "is given twice; remove one".into(),
                        Some((name, given)) if given.is_empty() => {
                            format!("has no variables, so it cannot use ${name}")
                        }
                        Some((name, given)) => {
                            format!("has no ${name}; use ${}", Vec::from_iter(given.clone()).join(" or $"))
                        }
                        None => continue,
                    };
                    faults.push(FileError::with(path, Problem { line: None, field: key, cause }));
                }
            }
        }
        if project.game().language.parse::<super::Language>().is_err() {
            let problem = Problem {
                line: None,
                field: "language".into(),
                cause: "is no language's tag; use one such as de or pt-BR".into(),
            };
            faults.push(FileError::with(&project.store.path(&game_file()), problem));
        }
        faults
    }

    /// For each language, the messages that a player would read in another.
    pub fn gaps(&self, project: &Project) -> Vec<FileError> {
        let of_interface: Vec<_> = messages(&BUILT_IN).into_iter().map(|(key, _)| key).collect();
        let (of_data, own) = (keys_of_data(project), project.game().language.parse().unwrap_or_else(|_| english()));
        let mut gaps = Vec::new();
        for (language, files) in &self.files {
            let present: BTreeSet<_> = files.resources.iter().flat_map(messages).map(|(key, _)| key).collect();
            let wanted = of_interface
                .iter()
                .filter(|_| *language != english())
                .chain(of_data.iter().filter(|_| *language != own));
            let lacking: BTreeSet<_> = wanted.filter(|key| !present.contains(*key)).collect();
            let problem = |key: &String| Problem { line: None, field: key.clone(), cause: "is not translated".into() };
            let path = project.store.root().join(LANGUAGES).join(language.to_string());
            let problems: Vec<_> = lacking.into_iter().map(problem).collect();
            gaps.extend((!problems.is_empty()).then_some(FileError { path, problems, is_newer: false }));
        }
        gaps
    }
}
