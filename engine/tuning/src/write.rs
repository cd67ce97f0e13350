//! From a value to a file's text: a fresh one, or the old one with the fewest changes.

use std::path::Path;

use jsonc_parser::cst::{CstArray, CstContainerNode, CstInputValue, CstLeafNode, CstNode, CstObject, CstRootNode};
use serde_json::Value;

use super::read::parse_options;
use super::{Field, Format, Kind, parse_json, same_name};

/// In a list's row, this many leading fields are always written, and the rest only if they are not the default.
const KEY_COLUMNS: usize = 3;

impl Format {
    /// The text of a new file that holds `value`.
    pub fn print(&self, value: &Value) -> String {
        if self.check_script.is_some() {
            return super::script_text(value);
        }
        let up = if self.folder.is_empty() { "" } else { "../" };
        let header = format!(
            "{{\n  \"$schema\": \"{up}schemas/{}.schema.json\",\n  \"version\": {},",
            self.name,
            self.version()
        );
        header + &block(&self.kind, value, "")[1..] + "\n"
    }

    /// `text`, changed to hold `value`. Its comments, order and spacing stay.
    pub fn patch(&self, text: &str, value: &Value) -> String {
        if self.check_script.is_some() {
            return super::script::patch(text, value);
        }
        let patched = || {
            let old = self.parse(Path::new(""), text).ok()?;
            let root = CstRootNode::parse(text, &parse_options()).ok()?;
            self.migrate_text(&root.object_value()?, text)?;
            // What was just added is bare text until it is parsed.
            let root = CstRootNode::parse(&root.to_string(), &parse_options()).ok()?;
            patch(root.value()?, &self.kind, &old, value);
            Some(root.to_string())
        };
        // Losing the layout is better than losing a value.
        let holds_value = |text: &String| self.parse(Path::new(""), text).is_ok_and(|read| read == *value);
        patched().filter(holds_value).unwrap_or_else(|| self.print(value))
    }

    /// Makes the text of an older file that of the newest version. A file that states no version gets one, so that it
    /// keeps its values through later migrations.
    fn migrate_text(&self, root: &CstObject, text: &str) -> Option<()> {
        let mut old = parse_json(text).ok()?;
        let (key, version) = self.take_heading(&mut old);
        let version = version? as u32;
        let mut new = old.clone();
        self.migrate(&mut new, version);
        rewrite(root, &old, &new);
        let newest = verbatim(self.version().to_string());
        match root.get(&key) {
            Some(property) if version < self.version() => property.set_value(newest),
            None if !self.migrations.is_empty() => _ = root.insert(0, &key, newest),
            _ => {}
        }
        Some(())
    }
}

/// Adds, replaces and removes an object's properties, whose keys need not be the declared ones.
fn rewrite(object: &CstObject, old: &Value, new: &Value) {
    for (key, before) in old.as_object().into_iter().flatten() {
        let Some(property) = object.get(key) else { continue };
        match (new.get(key), property.object_value()) {
            (None, _) => property.remove(),
            (Some(after), _) if after == before => {}
            (Some(after @ Value::Object(_)), Some(inner)) => rewrite(&inner, before, after),
            (Some(after), _) => property.set_value(verbatim(after.to_string())),
        }
    }
    for (key, added) in new.as_object().into_iter().flatten().filter(|(key, _)| old.get(key).is_none()) {
        object.append(key, verbatim(added.to_string()));
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A value that may take several lines, the first of which is already indented by `indent`.
fn block(kind: &Kind, value: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let (open, lines, close): (_, Vec<_>, _) = match kind {
        _ if kind.is_object() && !kind.parts(value).is_empty() => {
            let part =
                |(key, field): (&str, &Field)| format!("{inner}\"{key}\": {}", block(&field.kind, &value[key], &inner));
            ('{', kind.parts(value).into_iter().map(part).collect(), '}')
        }
        Kind::List { item, .. } if item.is_object() && !items(value).is_empty() => {
            ('[', items(value).iter().map(|row| format!("{inner}{}", line(item, row))).collect(), ']')
        }
        _ => return line(kind, value),
    };
    format!("{open}\n{}\n{indent}{close}", lines.join(",\n"))
}

fn line(kind: &Kind, value: &Value) -> String {
    match (kind, value) {
        _ if kind.is_object() && !kind.parts(value).is_empty() => {
            let is_table = matches!(kind, Kind::Table { .. });
            let parts = kind.parts(value).into_iter().enumerate();
            let shown =
                parts.filter(|(column, (key, field))| is_table || *column < KEY_COLUMNS || value[key] != field.default);
            let pairs: Vec<_> =
                shown.map(|(_, (key, field))| format!("\"{key}\": {}", line(&field.kind, &value[key]))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        (_, Value::Array(items)) => {
            format!("[{}]", items.iter().map(|v| line(item_kind(kind), v)).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

fn item_kind(kind: &Kind) -> &Kind {
    if let Kind::List { item, .. } = kind { item } else { kind }
}

/// The parser copies a number's text as it is, which lets us lay values out our own way.
fn verbatim(text: String) -> CstInputValue {
    CstInputValue::Number(text)
}

fn laid_out(kind: &Kind, value: &Value, indent: Option<String>, around: &CstNode) -> CstInputValue {
    let is_crlf = around.root_node().is_some_and(|root| root.to_string().contains("\r\n"));
    let text = block(kind, value, &indent.unwrap_or_default());
    verbatim(if is_crlf { text.replace('\n', "\r\n") } else { text })
}

fn patch(node: CstNode, kind: &Kind, old: &Value, new: &Value) {
    if old == new {
        return;
    }
    match node {
        CstNode::Container(CstContainerNode::Object(object)) => patch_object(object, kind, old, new),
        CstNode::Container(CstContainerNode::Array(array)) if array.to_string() == "[]" => {
            let text = laid_out(kind, new, array.indent_text(), &array.clone().into());
            array.replace_with(text);
        }
        CstNode::Container(CstContainerNode::Array(array)) => {
            patch_array(&array, item_kind(kind), items(old), items(new))
        }
        CstNode::Leaf(leaf) => {
            let text = verbatim(line(kind, new));
            match leaf {
                CstLeafNode::NumberLit(old) => old.replace_with(text),
                CstLeafNode::StringLit(old) => old.replace_with(text),
                CstLeafNode::BooleanLit(old) => old.replace_with(text),
                _ => None,
            };
        }
        CstNode::Container(_) => {}
    }
}

fn patch_object(object: CstObject, kind: &Kind, old: &Value, new: &Value) {
    // A union that has changed its case has other fields, with other defaults.
    let is_other_case = kind.fields_of(old) != kind.fields_of(new);
    let (old_parts, new_parts) = (kind.parts(old), kind.parts(new));
    for property in object.properties() {
        let name = property.decoded_name().unwrap_or_default();
        let is_among = |parts: &[(&str, &Field)]| parts.iter().any(|(key, _)| same_name(key, &name));
        if is_among(&old_parts) && !is_among(&new_parts) {
            property.remove();
        }
    }
    for (key, field) in new_parts.into_iter().filter(|(key, _)| is_other_case || old[key] != new[key]) {
        let is_this = |name: String| same_name(&name, key);
        let property = object.properties().into_iter().find(|p| p.decoded_name().is_some_and(is_this));
        if let Some(node) = property.and_then(|property| property.value()) {
            patch(node, &field.kind, &old[key], &new[key]);
        } else if is_plain_row(&object) {
            // Appending would spread the row over several lines.
            object.replace_with(verbatim(line(kind, new)));
            return;
        } else {
            let added = object.append(key, CstInputValue::Null);
            added.set_value(laid_out(&field.kind, &new[key], added.indent_text(), &object.clone().into()));
        }
    }
}

fn is_plain_row(object: &CstObject) -> bool {
    let is_plain = !object.children().iter().any(|child| child.is_newline() || child.is_comment());
    is_plain && object.parent().is_some_and(|parent| parent.is_array())
}

/// Keeps the rows that the two lists start and end with, so that one row more or less is one line more or less.
fn patch_array(array: &CstArray, item: &Kind, old: &[Value], new: &[Value]) {
    let shared = old.len().min(new.len());
    let same_at_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let paired = shared - same_at_end;
    for (index, node) in array.elements().into_iter().enumerate().take(old.len() - same_at_end) {
        if index < paired { patch(node, item, &old[index], &new[index]) } else { node.remove() }
    }
    for (index, row) in new.iter().enumerate().take(new.len() - same_at_end).skip(paired) {
        array.insert(index, verbatim(line(item, row)));
    }
}
