//! Finds, without running it, each name in a script that means nothing. A slip in a function that seldom runs would
//! otherwise wait for the middle of a race.

use std::collections::BTreeSet;

use hairpin_race::sim::vehicle::tweaks::VehicleField;
use hairpin_tuning::{Problem, closest};
use rhai::{AST, ASTNode, Engine, Expr, FnCallExpr, Position, Stmt};

use crate::handlers::Handler;

/// Rhai itself answers to these.
const KEYWORDS: [&str; 6] = ["print", "debug", "type_of", "call", "is_def_var", "is_def_fn"];

fn call_in<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, Position)> {
    match *node {
        ASTNode::Stmt(Stmt::FnCall(call, position))
        | ASTNode::Expr(Expr::FnCall(call, position) | Expr::MethodCall(call, position)) => Some((call, *position)),
        _ => None,
    }
}

fn each_node(ast: &AST, mut visit: impl FnMut(&ASTNode)) {
    ast.walk(&mut |path| {
        path.last().into_iter().for_each(&mut visit);
        true
    });
}

fn problem<'a>(line: Option<usize>, cause: String, name: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    let hint = closest(name, known).map_or(String::new(), |meant| format!("; did you mean {meant}?"));
    Problem { line, field: String::new(), cause: cause + &hint }
}

fn check_handlers(ast: &AST) -> Result<(), Problem> {
    let bare = |name: &str| name.replace('_', "").to_lowercase();
    let is_meant = |name: &str| name.starts_with("on_") || Handler::ALL.iter().any(|it| bare(it.name()) == bare(name));
    for function in ast.iter_fn_def().filter(|function| is_meant(&function.name)) {
        let (name, line) = (function.name.as_str(), function.body.start_position().line());
        match Handler::ALL.iter().find(|handler| handler.name() == name) {
            Some(handler) if handler.argument_count() == function.params.len() => {}
            Some(handler) => return Err(problem(line, format!("write fn {}", handler.usage()), "", [].into_iter())),
            None => {
                return Err(problem(
                    line,
                    format!("{name} is no event"),
                    name,
                    Handler::ALL.iter().map(|it| it.name()),
                ));
            }
        }
    }
    Ok(())
}

fn check_ending(ast: &AST) -> Result<(), Problem> {
    let (mut endless_at, mut can_end) = (None, false);
    each_node(ast, |node| match call_in(node).map(|(call, position)| (call.name.as_str(), position)) {
        Some(("no_finish", position)) => endless_at = position.line(),
        Some(("end_race" | "retire" | "finish", _)) => can_end = true,
        _ => {}
    });
    match endless_at.filter(|_| !can_end) {
        None => Ok(()),
        line => {
            Err(Problem { line, field: String::new(), cause: "nothing ends this race; call end_race somewhere".into() })
        }
    }
}

pub fn check(engine: &Engine, ast: &AST) -> Result<(), Problem> {
    check_handlers(ast)?;
    check_ending(ast)?;
    let mut tuned = texts_given_to(ast, &["tune"]).into_iter();
    if let Some((name, line)) = tuned.find(|(name, _)| VehicleField::named(name).is_none()) {
        let fields = VehicleField::names().iter().map(String::as_str);
        return Err(problem(Some(line), format!("no vehicle has a number {name}"), &name, fields));
    }
    let mut known: BTreeSet<String> = engine
        .collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true)
        .into_iter()
        .collect();
    known.extend(ast.iter_fn_def().map(|function| function.name.to_string()));
    known.extend(KEYWORDS.map(String::from));
    // Any field may be added to an empty map, so a script that has one may use any.
    let mut has_open_map = false;
    each_node(ast, |node| {
        if let ASTNode::Expr(Expr::Map(map, _)) = node {
            has_open_map |= map.0.is_empty();
            known.extend(map.0.iter().map(|(key, _)| format!("get${}", key.name)));
        }
    });
    let mut problems = Vec::new();
    each_node(ast, |node| match (call_in(node), node) {
        (Some((call, position)), _) if !call.is_operator_call() && !known.contains(call.name.as_str()) => {
            let functions = known.iter().map(String::as_str).filter(|name| !name.contains('$'));
            let cause = format!("there is no function {}", call.name);
            problems.extend(problems.is_empty().then(|| problem(position.line(), cause, &call.name, functions)));
        }
        (_, ASTNode::Expr(Expr::Property(field, position))) if !has_open_map && !known.contains(field.0.0.as_str()) => {
            let fields = known.iter().filter_map(|name| name.strip_prefix("get$"));
            let cause = format!("nothing has a field {}, and no line at the top declares one", field.2);
            problems.extend(problems.is_empty().then(|| problem(position.line(), cause, &field.2, fields)));
        }
        _ => {}
    });
    problems.pop().map_or(Ok(()), Err)
}

/// The first text that is written out in each call of some functions, with its line.
pub fn texts_given_to(ast: &AST, functions: &[&str]) -> Vec<(String, usize)> {
    let mut texts = Vec::new();
    each_node(ast, |node| {
        let Some((call, position)) = call_in(node).filter(|(call, _)| functions.contains(&call.name.as_str())) else {
            return;
        };
        let written = call.args.iter().take(2).find_map(|argument| match argument {
            Expr::StringConstant(text, _) => Some(text.to_string()),
            _ => None,
        });
        texts.extend(written.map(|text| (text, position.line().unwrap_or(1))));
    });
    texts
}
