//! The lines, polygons and logged tracks in KML.

use glam::DVec2;
use hairpin_engine::tuning::Problem;

use super::ways::{Fix, Way};
use super::xml::{self, Element};

/// Neighbouring points are nearer than this. It tells heights from longitudes, where only commas part the points.
const NEAR_DEG: f64 = 1.0;

fn fix(element: &Element, numbers: &[f64]) -> Result<Fix, Problem> {
    match *numbers {
        [east, north] => Ok((DVec2::new(east, north), None)),
        [east, north, height] => Ok((DVec2::new(east, north), Some(height))),
        _ => Err(element.problem("a point here is not written as longitude,latitude or longitude,latitude,height")),
    }
}

/// The points of `<coordinates>`. Spaces should part them, but programs put spaces and commas anywhere.
fn coordinates(element: &Element) -> Result<Vec<Fix>, Problem> {
    let tight = element.text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let mut fixes = Vec::new();
    for run in tight.split_whitespace() {
        let numbers = run.split(',').filter(|text| !text.is_empty()).map(|text| element.number(text));
        let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
        let fits = |size: &usize| {
            let is_near = |index: usize| index % size == 2 || (numbers[index] - numbers[index - size]).abs() < NEAR_DEG;
            numbers.len().is_multiple_of(*size) && (*size..numbers.len()).all(is_near)
        };
        let size = [3, 2].into_iter().find(fits).unwrap_or(numbers.len().max(1));
        for point in numbers.chunks(size) {
            fixes.push(fix(element, point)?);
        }
    }
    Ok(fixes)
}

pub fn read(text: &str) -> Result<Vec<Way>, Problem> {
    let mut ways = Vec::new();
    // What the open placemark has had so far. Its name may come after its lines.
    let (mut name, mut lines, mut logged) = (None, Vec::new(), Vec::new());
    xml::walk(text, |element, outer| {
        let is_in = |names| outer.last().is_some_and(|parent| parent.is(names));
        if element.is(&["name"]) && is_in(&["Placemark"]) {
            name = Some(element.text.trim().to_owned());
        } else if element.is(&["coordinates"]) && is_in(&["LineString", "LinearRing"]) {
            lines.push((coordinates(element)?, is_in(&["LinearRing"])));
        } else if element.is(&["coord"]) && !element.text.trim().is_empty() {
            let numbers = element.text.split([' ', '\t', '\r', '\n', ',']).filter(|text| !text.is_empty());
            let numbers = numbers.map(|text| element.number(text)).collect::<Result<Vec<_>, _>>()?;
            logged.push(fix(element, &numbers)?);
        } else if element.is(&["Placemark"]) {
            let name = name.take().unwrap_or(format!("line {}", ways.len() + 1));
            for (fixes, is_outline) in lines.drain(..) {
                ways.push(Way { is_outline, is_journey: !is_outline, ..Way::through(name.clone(), &fixes) });
            }
            if !logged.is_empty() {
                ways.push(Way { is_log: true, is_journey: true, ..Way::through(name, &std::mem::take(&mut logged)) });
            }
        }
        Ok(())
    })?;
    Ok(ways)
}
