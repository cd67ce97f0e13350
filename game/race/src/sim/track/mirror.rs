//! A track with its left and right swapped.

use std::sync::Arc;

use hairpin_tuning::Tunable;
use serde_json::Value;

use super::{Layout, Track, TrackError};

/// Goes by the fields' names, so that whatever a track comes to hold is mirrored too.
fn mirrored(value: &Value) -> Value {
    let field = |(key, value): (&String, &Value)| {
        let other_side = |[from, to]: [&str; 2]| Some(format!("{to}{}", key.strip_prefix(from)?));
        let swapped = other_side(["left_", "right_"]).or_else(|| other_side(["right_", "left_"]));
        let is_signed = key.ends_with("x_m") || ["bank_deg", "heading_deg", "roll_deg"].contains(&key.as_str());
        let value = match value.as_f64() {
            Some(number) if is_signed => (0.0 - number).into(),
            _ if key == "mirrored" => (value == false).into(),
            _ if key.ends_with("_side") => if value == "left" { "right" } else { "left" }.into(),
            _ => mirrored(value),
        };
        (swapped.unwrap_or_else(|| key.clone()), value)
    };
    match value {
        Value::Object(fields) => fields.iter().map(field).collect(),
        Value::Array(rows) => rows.iter().map(mirrored).collect(),
        other => other.clone(),
    }
}

impl Track {
    pub fn mirrored(&self) -> Result<Arc<Self>, TrackError> {
        let mirror = || self.with_layout(Layout::from_value(&mirrored(&self.layout.to_value()))).map(Arc::new);
        self.mirrored.get_or_init(mirror).clone()
    }
}
