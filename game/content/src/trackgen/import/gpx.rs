//! The tracks and routes in GPX.

use glam::DVec2;
use hairpin_engine::tuning::Problem;

use super::ways::Way;
use super::xml::{self, Element};

const POINTS: &[&str] = &["trkpt", "rtept"];
const LINES: &[&str] = &["trk", "rte"];

fn position(point: &Element) -> Result<DVec2, Problem> {
    let degrees = |key: &str| {
        let text = point.attribute(key).ok_or_else(|| point.problem(format!("this point has no {key}")))?;
        point.number(&text)
    };
    Ok(DVec2::new(degrees("lon")?, degrees("lat")?))
}

pub fn read(text: &str) -> Result<Vec<Way>, Problem> {
    let (mut ways, mut points) = (Vec::new(), Vec::new());
    let (mut name, mut height, mut has_times) = (None, None, false);
    xml::walk(text, |element, outer| {
        let is_in = |names| outer.last().is_some_and(|parent| parent.is(names));
        let words = element.text.trim();
        if element.is(&["ele"]) && is_in(POINTS) && !words.is_empty() {
            height = Some(element.number(words)?);
        } else if element.is(&["time"]) && is_in(POINTS) {
            has_times = true;
        } else if element.is(&["name"]) && is_in(LINES) {
            name = Some(words.to_owned());
        } else if element.is(POINTS) {
            let point = (position(element)?, height.take());
            // A receiver writes zeros until it has a fix.
            points.extend((point.0 != DVec2::ZERO).then_some(point));
        } else if element.is(LINES) {
            let kind = if element.is(&["trk"]) { "track" } else { "route" };
            let name = name.take().unwrap_or(format!("{kind} {}", ways.len() + 1));
            let way = Way::through(name, &std::mem::take(&mut points));
            ways.push(Way { is_log: std::mem::take(&mut has_times), is_journey: true, ..way });
        }
        Ok(())
    })?;
    Ok(ways)
}
