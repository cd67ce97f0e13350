//! Checks a JSON value against its declaration, forgiving what is plainly meant.

use serde_json::{Map, Value};

use super::{Axis, Colour, Field, Kind, Name, closest, number, same_name};

const MAX_TEXT_LENGTH: usize = 1000;

/// One step from a value to one inside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Key(String),
    Index(usize),
}

pub struct Fault {
    pub path: Vec<Step>,
    pub cause: String,
}

/// The nearest allowed value, complete and in the declared order, and what had to be changed to get it.
pub fn repair(kind: &Kind, value: &Value) -> (Value, Vec<Fault>) {
    let mut checker = Checker { path: Vec::new(), faults: Vec::new() };
    let repaired = checker.value(kind, value).unwrap_or_else(|| checker.fields(kind, kind.fields(), &Map::new()));
    (repaired, checker.faults)
}

/// As [`repair`], for the part of `whole` at a JSON pointer. `None` if there is no such part, or rows would be lost.
pub fn repair_part(kind: &Kind, whole: &Value, pointer: &str, part: &Value) -> Option<Value> {
    let (mut kind, mut value) = (kind, whole);
    for step in pointer.split('/').skip(1) {
        (kind, value) = match kind {
            Kind::List { item, .. } => (&**item, value.get(step.parse::<usize>().ok()?)?),
            _ => (&kind.parts(value).into_iter().find(|(key, _)| *key == step)?.1.kind, value.get(step)?),
        };
    }
    let mut checker = Checker { path: Vec::new(), faults: Vec::new() };
    let repaired = checker.value(kind, part)?;
    has_same_rows(part, &repaired).then_some(repaired)
}

fn has_same_rows(wanted: &Value, repaired: &Value) -> bool {
    match (wanted, repaired) {
        // A curve's points are not rows.
        (Value::Array(a), Value::Array(b)) if a.iter().all(Value::is_object) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| has_same_rows(a, b))
        }
        (Value::Object(a), Value::Object(b)) => a.iter().all(|(key, a)| b.get(key).is_none_or(|b| has_same_rows(a, b))),
        _ => true,
    }
}

struct Checker {
    path: Vec<Step>,
    faults: Vec<Fault>,
}

fn quoted(value: &Value) -> String {
    match value {
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "an object".into(),
        other => other.to_string().chars().take(60).collect(),
    }
}

impl Checker {
    fn fault<T>(&mut self, cause: String) -> Option<T> {
        self.faults.push(Fault { path: self.path.clone(), cause });
        None
    }

    fn inside<T>(&mut self, step: Step, check: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = check(self);
        self.path.pop();
        result
    }

    /// `None` where nothing can be made of the value, so that its default stands in.
    fn value(&mut self, kind: &Kind, value: &Value) -> Option<Value> {
        match (kind, value) {
            (&Kind::Number { min, max }, _) => self.number(value, min, max).map(|n| number(n as f32)),
            (&Kind::Integer { min, max }, _) => self.integer(value, min, max),
            (Kind::Flag, _) => self.flag(value),
            (Kind::Text | Kind::Reference(_) | Kind::File(_), Value::String(text))
                if text.chars().count() > MAX_TEXT_LENGTH =>
            {
                self.fault(format!("is longer than the limit of {MAX_TEXT_LENGTH} characters"))
            }
            (Kind::Text | Kind::Reference(_) | Kind::File(_), Value::String(_)) => Some(value.clone()),
            (Kind::Text | Kind::Reference(_) | Kind::File(_), Value::Number(digits)) => Some(digits.to_string().into()),
            (Kind::Choice(words), Value::String(word)) => match words.iter().find(|known| same_name(known, word)) {
                Some(known) => Some((*known).into()),
                None => self.fault(format!("{} is not known; {}", quoted(value), suggest(word, words))),
            },
            (Kind::Choice(words), _) => self.fault(format!("is {}; use one of: {}", quoted(value), words.join(", "))),
            (Kind::Member(_), Value::String(text)) => self.name(text).map(|name| name.as_str().into()),
            (Kind::Member(_), Value::Number(digits)) => self.name(&digits.to_string()).map(|name| name.as_str().into()),
            (Kind::Table { built_in, added }, Value::Object(given)) => self.table(kind, built_in, added, given),
            (Kind::Colour, Value::String(text)) => match Colour::try_from(text.clone()) {
                Ok(colour) => Some(String::from(colour).into()),
                Err(rule) => self.fault(format!("is {}, but {rule}", quoted(value))),
            },
            (Kind::Curve { x, y, max_points }, Value::Array(points)) => self.curve(points, x, y, *max_points),
            (Kind::List { item, min, max }, Value::Array(items)) => {
                self.count(items.len(), *min, *max)?;
                let checked = items.iter().enumerate().map(|(i, v)| self.inside(Step::Index(i), |c| c.value(item, v)));
                checked.collect::<Vec<_>>().into_iter().collect()
            }
            (_, Value::Object(given)) if kind.is_object() => Some(self.fields(kind, kind.fields_of(value), given)),
            _ if kind.is_object() => self.fault(format!("is {}, but should be an object in {{ }}", quoted(value))),
            (Kind::Curve { .. } | Kind::List { .. }, _) => {
                self.fault(format!("is {}, but should be a list in [ ]", quoted(value)))
            }
            _ => self.fault(format!("is {}, but should be text in quotes", quoted(value))),
        }
    }

    fn number(&mut self, value: &Value, min: f64, max: f64) -> Option<f64> {
        let parsed = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let Some(given) = parsed.filter(|n| n.is_finite()) else {
            return self.fault(format!("is {}, but should be a plain number from {min} to {max}", quoted(value)));
        };
        // The limits are compared as the game stores them, so that a value at a limit survives a save.
        if !(min as f32..=max as f32).contains(&(given as f32)) {
            self.fault::<()>(format!("{} is out of range; use a value from {min} to {max}", quoted(value)));
        }
        Some(given.clamp(min, max))
    }

    fn integer(&mut self, value: &Value, min: i64, max: i64) -> Option<Value> {
        let given = self.number(value, min as f64, max as f64)?;
        if given.fract() != 0.0 {
            self.fault::<()>(format!("{given} is not a whole number; use {} or {}", given.floor(), given.ceil()));
        }
        Some((given.round() as i64).into())
    }

    fn flag(&mut self, value: &Value) -> Option<Value> {
        match value.as_str().map_or_else(|| value.to_string(), |word| word.trim().to_lowercase()).as_str() {
            "true" | "yes" | "1" => Some(true.into()),
            "false" | "no" | "0" => Some(false.into()),
            _ => self.fault(format!("is {}, but should be true or false", quoted(value))),
        }
    }

    fn count(&mut self, count: usize, min: usize, max: usize) -> Option<()> {
        if (min..=max).contains(&count) {
            Some(())
        } else {
            self.fault(format!("has {count} items; it needs {min} to {max}"))
        }
    }

    fn curve(&mut self, points: &[Value], x: &Axis, y: &Axis, max_points: usize) -> Option<Value> {
        self.count(points.len(), 2, max_points)?;
        let mut last_x = f32::NEG_INFINITY;
        let mut point = |checker: &mut Self, value: &Value| {
            let Some([given_x, given_y]) = value.as_array().map(Vec::as_slice) else {
                return checker.fault(format!("should be a pair, [{}, {}]", x.label, y.label));
            };
            let mut on = |axis: &Axis, given| checker.number(given, axis.min.into(), axis.max.into()).map(|n| n as f32);
            let (at, height) = (on(x, given_x)?, on(y, given_y)?);
            if at <= std::mem::replace(&mut last_x, at) {
                return checker.fault(format!("is out of order; sort the points by {}, lowest first", x.label));
            }
            Some(Value::Array(vec![number(at), number(height)]))
        };
        points.iter().enumerate().map(|(i, value)| self.inside(Step::Index(i), |c| point(c, value))).collect()
    }

    fn name(&mut self, text: &str) -> Option<Name> {
        text.parse().map_or_else(|rule| self.fault(format!("is not a usable name. {rule}")), Some)
    }

    fn table(&mut self, kind: &Kind, built_in: &[Field], added: &Field, given: &Map<String, Value>) -> Option<Value> {
        self.count(given.len(), 0, Kind::MOST_MEMBERS)?;
        let is_built_in = |(key, _): &(String, Value)| built_in.iter().any(|field| same_name(field.key, key));
        let (known, others): (Map<_, _>, Map<_, _>) = given.clone().into_iter().partition(is_built_in);
        let mut table = self.fields(kind, built_in, &known);
        for (key, value) in others {
            self.inside(Step::Key(key.clone()), |checker| {
                let name = checker.name(&key)?;
                if table.get(name.as_str()).is_some() {
                    return checker.fault("is given twice; remove one".into());
                }
                table[name.as_str()] = checker.value(&added.kind, &value).unwrap_or_else(|| added.default.clone());
                Some(())
            });
        }
        self.count(table.as_object()?.len(), 0, Kind::MOST_MEMBERS)?;
        Some(table)
    }

    fn fields(&mut self, kind: &Kind, fields: &[Field], given: &Map<String, Value>) -> Value {
        let mut values: Vec<Option<Value>> = vec![None; fields.len()];
        for (key, value) in given {
            let exact = fields.iter().position(|field| field.key == key);
            let index = exact.or_else(|| fields.iter().position(|field| same_name(field.key, key)));
            self.inside(Step::Key(key.clone()), |checker| match index {
                Some(index) if values[index].is_some() => checker.fault("is given twice; remove one".into()),
                Some(index) => checker.value(&fields[index].kind, value).map(|value| values[index] = Some(value)),
                None => {
                    let keys: Vec<_> = fields.iter().map(|field| field.key).collect();
                    let unknown = || format!("is not a known field; {}", suggest(key, &keys));
                    checker.fault(other_case_with(kind, key).unwrap_or_else(unknown))
                }
            });
        }
        let complete =
            fields.iter().zip(values).map(|(f, value)| (f.key.into(), value.unwrap_or_else(|| f.default.clone())));
        Value::Object(complete.collect())
    }
}

fn suggest(given: &str, known: &[&str]) -> String {
    match closest(given, known.iter().copied()) {
        Some(word) => format!("did you mean \"{word}\"?"),
        None => format!("use one of: {}", known.join(", ")),
    }
}

/// Says which case of a union has a field.
fn other_case_with(kind: &Kind, key: &str) -> Option<String> {
    let Kind::Union(cases) = kind else { return None };
    let case = cases.iter().find(|case| case.fields.iter().any(|field| same_name(field.key, key)))?;
    Some(format!("needs {:?}: {:?}", case.fields[0].key, case.word))
}
