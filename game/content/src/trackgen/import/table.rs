//! Centre lines in tables, with whatever loggers and spreadsheets put above, among and below their rows.

use glam::DVec2;
use hairpin_engine::tuning::Problem;

use super::columns::{Column, Columns};
use super::geo::Projection;
use super::records::{self, Record};
use super::source::Backdrop;
use super::{Findings, ImportChoices, Line, Row, USUAL_WIDTH_M, check_count, positions, problem};

/// The header is among so many rows, and so many more under it may give units or sources.
const MOST_ROWS_ABOVE: usize = 300;
const MOST_ROWS_UNDER: usize = 4;
/// A row that has a cell which starts with one of these may be about the other rows.
const SUMMARIES: [&str; 15] = [
    "total",
    "subtotal",
    "grand total",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "min",
    "max",
    "count",
    "gesamt",
    "mittel",
    "somme",
    "moyenne",
];

fn has_numbers(record: &Record) -> bool {
    !record.is_comment() && record.values().nth(1).is_some()
}

fn position_in(record: &Record, columns: &Columns) -> [Option<f64>; 2] {
    columns.axes().map(|(column, _)| record.value(column))
}

/// Some loggers number their channels in a row under the names.
fn is_numbering(record: &Record) -> bool {
    let values: Vec<_> = record.values().collect();
    values.len() >= 4 && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

/// The columns, and the index of the first row of data.
fn find_body(records: &[Record]) -> Result<(Columns, usize), Problem> {
    let body_under = |(index, header): (usize, &Record)| {
        let mut columns = Columns::titled(&header.cells).filter(|_| !has_numbers(header))?;
        for (index, record) in records.iter().enumerate().skip(index + 1).filter(|(_, record)| !record.is_comment()) {
            if position_in(record, &columns) != [None; 2] && !is_numbering(record) {
                return Some((columns, index));
            } else if Columns::titled(&record.cells).is_some() {
                return None;
            } else if index < MOST_ROWS_ABOVE + MOST_ROWS_UNDER && !has_numbers(record) {
                columns.take_units(&record.cells);
            }
        }
        None
    };
    if let Some(body) = records.iter().enumerate().take(MOST_ROWS_ABOVE).find_map(body_under) {
        return Ok(body);
    }
    let first = records.iter().position(has_numbers);
    let first = first.ok_or_else(|| problem(None, "has no rows of numbers; it needs at least x and y in each row"))?;
    let count = records[first].cells.len();
    let is_title = |record: &&Record| record.cells.len() == count && record.values().next().is_none();
    match records[..first].last().filter(|above| !above.is_comment()).filter(is_title) {
        Some(header) => {
            let cause =
                "no two of these columns are a position; name them x and y in metres, or lat and lon in degrees";
            Err(problem(Some(header.line), cause))
        }
        None => Columns::untitled(count).map(|columns| (columns, first)).ok_or_else(|| {
            let cause = format!("has {count} columns and no header that names them; add one such as x,y,width");
            problem(Some(records[first].line), cause)
        }),
    }
}

/// The rows so far, as a spreadsheet would add them up.
#[derive(Default)]
struct Totals {
    sum: DVec2,
    count: f64,
    last: DVec2,
    longest_step: f64,
}

impl Totals {
    fn add(&mut self, position: DVec2) {
        if self.count > 0.0 {
            self.longest_step = self.longest_step.max(position.distance(self.last));
        }
        self.sum += position;
        self.count += 1.0;
        self.last = position;
    }

    /// Whether a row is about those above it: it leaps away from them, and is called a total or adds up as one.
    fn are_in(&self, record: &Record, columns: &Columns) -> bool {
        let is_label = |cell: &String| SUMMARIES.iter().any(|word| cell.to_lowercase().starts_with(word));
        let [Some(east), Some(north)] = position_in(record, columns) else { return record.cells.iter().any(is_label) };
        let position = DVec2::new(east, north);
        if self.count < 4.0 || position.distance(self.last) < 1.5 * self.longest_step {
            return false;
        }
        let is_near = |total: DVec2| total.distance(position) < 0.01 * self.longest_step;
        record.cells.iter().any(is_label) || is_near(self.sum) || is_near(self.sum / self.count)
    }
}

/// `height` is that of the row before, for one that has none.
fn row(record: &Record, columns: &Columns, height: f64) -> Result<Row, Problem> {
    let refuse = |cause: String| Err(problem(Some(record.line), cause));
    if (columns.count()..record.cells.len()).any(|extra| record.value(extra).is_some()) {
        let count = columns.count();
        return refuse(format!(
            "this row has more than {count} values; if they have decimal commas, separate them with semicolons"
        ));
    }
    let metres = |(column, unit): (usize, f64)| record.number(column).map(|value| value * unit);
    let [east, north] = columns.axes().map(metres);
    let position = DVec2::new(east?, north?);
    let half_width = match [Column::Left, Column::Right, Column::Width].map(|column| columns.find(column)) {
        [Some(left), Some(right), _] => Some(DVec2::new(metres(left)?, metres(right)?)),
        [_, _, Some(width)] => Some(DVec2::splat(metres(width)? / 2.0)),
        _ => None,
    };
    if half_width.is_some_and(|half| half.min_element() < 0.0) {
        return refuse("this row has a negative width".into());
    }
    let given = columns.find(Column::Height).filter(|(column, _)| !record.cell(*column).is_empty());
    Ok(Row { line: Some(record.line), position, height: given.map_or(Ok(height), metres)?, half_width })
}

fn rows(body: &[Record], columns: &Columns, findings: &mut Findings) -> Result<Vec<Row>, Problem> {
    let is_log = columns.find(Column::Time).is_some();
    let has_position = |record: &Record| position_in(record, columns) != [None; 2];
    // Below the last position there may be a footer, or a row that the logger did not finish.
    let mut end = body.iter().rposition(has_position).map_or(0, |last| last + 1);
    let mut whole_rows =
        body[..end].iter().rev().filter(|record| has_position(record)).map(|record| record.cells.len());
    if is_log && whole_rows.next() < whole_rows.take(20).min() {
        end -= 1;
    }
    let mut height = columns
        .find(Column::Height)
        .map_or(0.0, |(column, unit)| body.iter().find_map(|record| record.value(column)).unwrap_or(0.0) * unit);
    let (mut rows, mut totals, mut summaries, mut under_header) = (Vec::new(), Totals::default(), Vec::new(), 0);
    for record in body[..end].iter().filter(|record| !record.is_comment()) {
        // A header is repeated where two files were joined.
        if !has_position(record) && (under_header > 0 || Columns::titled(&record.cells).is_some()) {
            under_header = (under_header + 1) % (MOST_ROWS_UNDER + 1);
            continue;
        }
        under_header = 0;
        // A logger writes rows for its other sensors between those of its receiver.
        if is_log && columns.axes().iter().all(|(column, _)| record.cell(*column).is_empty()) {
            continue;
        }
        if totals.are_in(record, columns) {
            summaries.push(record.line);
            continue;
        }
        let row = row(record, columns, height)?;
        // A receiver writes zeros until it has a fix.
        if !(columns.is_geographic() && row.position == DVec2::ZERO) {
            totals.add(position_in(record, columns).map(Option::unwrap_or_default).into());
            height = row.height;
            rows.push(row);
        }
    }
    if let [first, more @ ..] = &summaries[..] {
        let others = if more.is_empty() { String::new() } else { format!(", and {} more like it", more.len()) };
        findings.notes.push(format!("Left out line {first}, which is about the other rows{others}."));
    }
    Ok(rows)
}

pub fn read(text: &str, choices: &ImportChoices, findings: &mut Findings) -> Result<Line, Problem> {
    let records = records::read(text)?;
    let (columns, first) = find_body(&records)?;
    let mut rows = rows(&records[first..], &columns, findings)?;
    check_count(rows.len())?;
    let is_geographic = columns.is_geographic();
    if is_geographic {
        Projection::at(rows.first().map_or(DVec2::ZERO, |row| row.position)).flatten(&mut rows)?;
    } else {
        stand_upright(&mut rows, findings);
    }
    if choices.width.is_none() && rows.first().is_some_and(|row| row.half_width.is_none()) {
        findings.notes.push(format!("It has no widths, so the road is {USUAL_WIDTH_M} m wide. --width sets another."));
    }
    findings.choose(vec!["its rows".into()], Some(0), choices)?;
    findings.backdrop = Some(Backdrop::Lines(vec![positions(&rows)]));
    let has_times = columns.find(Column::Time).is_some();
    let (is_log, is_journey) = (is_geographic && has_times, is_geographic || has_times);
    Ok(Line { rows, is_log, is_geographic, is_journey, ..Line::default() })
}

/// No circuit is higher than it is broad, so if `y` varies less than `z` does, it is the height.
fn stand_upright(rows: &mut [Row], findings: &mut Findings) {
    let range = |value: fn(&Row) -> f64| {
        rows.iter().map(value).fold(f64::MIN, f64::max) - rows.iter().map(value).fold(f64::MAX, f64::min)
    };
    if range(|row| row.position.y) < range(|row| row.height) {
        rows.iter_mut().for_each(|row| (row.position.y, row.height) = (-row.height, row.position.y));
        let note = "Read with y as the height, since it varies less than z. Seen from above, z points down the map, as in \
                    glTF and Godot. Unity's points up, so from there the track is mirrored unless you negate z.";
        findings.notes.push(note.into());
    }
}
