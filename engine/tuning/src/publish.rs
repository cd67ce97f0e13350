//! A declaration as a JSON Schema for editors, and as a table for the manual.

use serde_json::{Map, Value, json};

use super::{Axis, Field, Format, Kind, Variant, number};

impl Format {
    /// The text of this format's JSON Schema.
    pub fn json_schema(&self) -> String {
        let mut body = schema(&self.kind);
        let add_heading = |object: &mut Value| {
            object["properties"]["$schema"] = json!({ "type": "string" });
            object["properties"]["version"] = json!({ "type": "integer", "minimum": 1, "maximum": self.version() });
        };
        match body.get_mut("oneOf").and_then(Value::as_array_mut) {
            Some(cases) => cases.iter_mut().for_each(add_heading),
            None => add_heading(&mut body),
        }
        let mut root = Map::new();
        root.insert("$schema".into(), "http://json-schema.org/draft-07/schema#".into());
        root.insert("title".into(), self.name.into());
        root.insert("allowComments".into(), true.into());
        root.insert("allowTrailingCommas".into(), true.into());
        root.extend(body.as_object().cloned().unwrap_or_default());
        format!("{:#}\n", Value::Object(root))
    }
}

fn schema(kind: &Kind) -> Value {
    let range = |min: f32, max: f32| json!({ "type": "number", "minimum": number(min), "maximum": number(max) });
    match kind {
        Kind::Number { min, max } => range(*min as f32, *max as f32),
        Kind::Integer { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Text | Kind::Reference(_) | Kind::File(_) | Kind::Member(_) => json!({ "type": "string" }),
        Kind::Table { built_in, added } => {
            let mut table = schema(&Kind::Struct(built_in));
            table["additionalProperties"] = schema(&added.kind);
            table["maxProperties"] = Kind::MOST_MEMBERS.into();
            table
        }
        Kind::Choice(words) => json!({ "enum": words }),
        Kind::Colour => json!({ "type": "string", "format": "color-hex", "pattern": "^#[0-9a-fA-F]{6}$" }),
        Kind::Curve { x, y, max_points } => {
            let pair = json!({ "type": "array", "items": [range(x.min, x.max), range(y.min, y.max)], "minItems": 2, "maxItems": 2 });
            json!({ "type": "array", "items": pair, "minItems": 2, "maxItems": max_points })
        }
        Kind::List { item, min, max } => {
            json!({ "type": "array", "items": schema(item), "minItems": min, "maxItems": max })
        }
        Kind::Union(variants) => {
            let case = |(index, variant): (usize, &'static Variant)| {
                let tag = &variant.fields[0];
                let mut case = schema(&Kind::Struct(&variant.fields));
                case["properties"][tag.key] = json!({ "const": variant.word, "description": tag.help });
                // Without its tag, an object is the first case.
                if index > 0 {
                    case["required"] = json!([tag.key]);
                }
                case
            };
            json!({ "oneOf": variants.iter().enumerate().map(case).collect::<Vec<_>>() })
        }
        Kind::Struct(fields) => {
            let property = |field: &Field| {
                let mut property = schema(&field.kind);
                property["description"] = field.help.into();
                if !field.kind.is_object() {
                    property["default"] = field.default.clone();
                }
                (field.key.to_owned(), property)
            };
            json!({ "type": "object", "additionalProperties": false, "properties": fields.iter().map(property).collect::<Map<_, _>>() })
        }
    }
}

fn is_compound(kind: &Kind) -> bool {
    match kind {
        Kind::List { item, .. } => is_compound(item),
        other => other.is_object(),
    }
}

impl Kind {
    /// The allowed values, in words.
    pub fn describe(&self) -> String {
        let axis = |axis: &Axis| format!("{} {} to {}", axis.label, axis.min, axis.max);
        match self {
            Self::Number { min, max } => format!("{min} to {max}"),
            Self::Integer { min, max } => format!("{min} to {max}"),
            Self::Flag => "true or false".into(),
            Self::Text => "text".into(),
            Self::Choice(words) => words.join(", "),
            Self::Reference(folder) => format!("an id from {folder}/"),
            Self::File(folder) => format!("a file in {folder}/"),
            Self::Member(set) => format!("the name of one of the {set}"),
            Self::Table { .. } => format!("up to {} members, by their names", Kind::MOST_MEMBERS),
            Self::Colour => "#rrggbb".into(),
            Self::Curve { x, y, max_points } => format!("2 to {max_points} points of {}, {}", axis(x), axis(y)),
            Self::List { item, min, max } if is_compound(item) => format!("{min} to {max} rows"),
            Self::List { item, min, max } => format!("{min} to {max} values of {}", item.describe()),
            Self::Struct(_) | Self::Union(_) => "an object".into(),
        }
    }
}

/// The fields of a table's built-in member. Those in groups are left out where they are as an added member's.
fn own_fields(member: &Field, added: &Field) -> Vec<(String, &'static Field)> {
    let is_own = |(pointer, leaf): &(String, &Field)| {
        !pointer[1..].contains('/') || added.default.pointer(pointer) != Some(&leaf.default)
    };
    member.kind.leaves().into_iter().filter(is_own).collect()
}

/// A Markdown table of every field in `kind`.
pub fn reference_table(kind: &Kind) -> String {
    fn rows(kind: &Kind, prefix: &str, table: &mut String) {
        if let Kind::Union(variants) = kind {
            let is_shared = |field: &&Field| variants.iter().all(|other| other.fields.contains(field));
            for field in kind.fields().iter().filter(is_shared) {
                rows(&Kind::Struct(std::slice::from_ref(field)), prefix, table);
            }
            for variant in *variants {
                let prefix = format!("{prefix}({}) ", variant.word);
                for field in variant.fields.iter().filter(|field| !is_shared(field)) {
                    rows(&Kind::Struct(std::slice::from_ref(field)), &prefix, table);
                }
            }
            return;
        }
        for field in kind.fields() {
            let name = format!("{prefix}{}", field.key);
            if let Kind::Struct(_) = field.kind {
                rows(&field.kind, &format!("{name}."), table);
                continue;
            }
            let default = match field.default.as_array().map_or(0, Vec::len) {
                rows @ 1.. if is_compound(&field.kind) => format!("{rows} {}", if rows == 1 { "row" } else { "rows" }),
                _ if field.kind.is_object() => String::new(),
                _ => format!("`{}`", field.default),
            };
            *table +=
                &format!("| `{name}` | {} | {} | {default} | {} |\n", field.unit(), field.kind.describe(), field.help);
            match &field.kind {
                Kind::List { item, .. } => rows(item, &format!("{name}[]."), table),
                union @ Kind::Union(_) => rows(union, &format!("{name}."), table),
                Kind::Table { built_in, added } => {
                    rows(&Kind::Struct(std::slice::from_ref(*added)), &format!("{name}."), table);
                    for member in *built_in {
                        *table += &format!("| `{name}.{}` |  | built in |  | {} |\n", member.key, member.help);
                        for (pointer, leaf) in own_fields(member, added) {
                            let (path, values) = (pointer.replace('/', "."), leaf.kind.describe());
                            *table += &format!(
                                "| `{name}.{}{path}` | {} | {values} | `{}` |  |\n",
                                member.key,
                                leaf.unit(),
                                leaf.default
                            );
                        }
                    }
                }
                _ => {}
            }
        }
    }
    let mut table = "| Field | Unit | Values | Default | What it does |\n|---|---|---|---|---|\n".to_owned();
    rows(kind, "", &mut table);
    table
}
