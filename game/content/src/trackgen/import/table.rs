//! Centre lines in CSV, as programs and spreadsheets write it.

use glam::DVec2;
use hairpin_engine::tuning::Problem;

use super::geo::Projection;
use super::{Findings, Line, Row, problem};

struct Record {
    line: usize,
    cells: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    East,
    North,
    Longitude,
    Latitude,
    Height,
    Left,
    Right,
    Width,
    Time,
    Other,
}

impl Column {
    fn named(title: &str) -> Self {
        let title = title.to_lowercase();
        let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let joined = words.concat();
        let is = |names: &[&str]| {
            names.iter().any(|name| {
                joined == *name || joined.strip_suffix('m') == Some(name) || (words.len() <= 3 && words.contains(name))
            })
        };
        if words.len() > 5 {
            Self::Other
        } else if joined.contains("left") {
            Self::Left
        } else if joined.contains("right") {
            Self::Right
        } else if is(&["x", "east", "easting"]) {
            Self::East
        } else if is(&["y", "north", "northing"]) {
            Self::North
        } else if is(&["lon", "lng", "long", "longitude"]) {
            Self::Longitude
        } else if is(&["lat", "latitude"]) {
            Self::Latitude
        } else if is(&["z", "height", "elevation", "ele", "altitude", "alt"]) {
            Self::Height
        } else if is(&["w", "width"]) {
            Self::Width
        } else if is(&["time", "timestamp", "utc", "datetime"]) {
            Self::Time
        } else {
            Self::Other
        }
    }
}

pub fn read(text: &str, findings: &mut Findings) -> Result<Line, Problem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let records = split(&text, delimiter(&text))?;
    let has_decimal_commas = has_decimal_commas(&records);
    let is_data = |record: &Record| {
        !record.is_comment()
            && record.cells.iter().filter(|cell| number(cell, has_decimal_commas).is_some()).count() >= 2
    };
    let titled = |record: &Record| record.cells.iter().map(|cell| Column::named(cell)).collect::<Vec<_>>();
    let is_header = |record: &Record| axes(&titled(record)).is_some();
    let first_data = records
        .iter()
        .position(is_data)
        .ok_or_else(|| problem(None, "has no rows of numbers; it needs at least x and y in each row"))?;
    let header = records.iter().take(first_data + 20).position(is_header);
    let columns = match header {
        Some(header) => titled(&records[header]),
        None => untitled(&records[first_data])?,
    };
    let (east, north) = axes(&columns).unwrap_or((Column::East, Column::North));

    let start = header.map_or(first_data, |header| header + 1);
    // A header may be repeated where two files were joined, and followed by a row of units.
    let is_units = |index: usize, record: &Record| {
        index < first_data && !record.cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
    };
    let body = records
        .iter()
        .enumerate()
        .skip(start)
        .filter(|(index, record)| !record.is_comment() && !is_units(*index, record));
    let row = |record: &Record| {
        let cell = |column| {
            columns.iter().position(|c| *c == column).map(|index| record.number(index, has_decimal_commas)).transpose()
        };
        if record.cells.iter().skip(columns.len()).any(|extra| number(extra, has_decimal_commas).is_some()) {
            return Err(problem(
                Some(record.line),
                format!(
                    "this row has more than {} values; if they have decimal commas, separate them with semicolons",
                    columns.len()
                ),
            ));
        }
        let half_width = match (cell(Column::Left)?, cell(Column::Right)?) {
            (Some(left), Some(right)) => Some(DVec2::new(left, right)),
            _ => cell(Column::Width)?.map(|width| DVec2::splat(width / 2.0)),
        };
        if half_width.is_some_and(|half| half.min_element() < 0.0) {
            return Err(problem(Some(record.line), "this row has a negative width"));
        }
        let position = DVec2::new(cell(east)?.unwrap_or_default(), cell(north)?.unwrap_or_default());
        Ok(Row { line: Some(record.line), position, height: cell(Column::Height)?.unwrap_or_default(), half_width })
    };
    let mut rows = body
        .filter(|(_, record)| is_data(record) || !is_header(record))
        .map(|(_, record)| row(record))
        .collect::<Result<Vec<_>, _>>()?;
    if east == Column::Longitude {
        // A receiver writes zeros until it has a fix.
        rows.retain(|row| row.position != DVec2::ZERO);
        Projection::at(rows.first().map_or(DVec2::ZERO, |row| row.position)).flatten(&mut rows)?;
    } else {
        stand_upright(&mut rows, findings);
    }
    Ok(Line { rows, is_log: east == Column::Longitude && columns.contains(&Column::Time), ..Line::default() })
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

fn axes(columns: &[Column]) -> Option<(Column, Column)> {
    [(Column::East, Column::North), (Column::Longitude, Column::Latitude)]
        .into_iter()
        .find(|(a, b)| columns.contains(a) && columns.contains(b))
}

/// With no header, only the two known layouts are safe to assume.
fn untitled(first: &Record) -> Result<Vec<Column>, Problem> {
    match first.cells.len() {
        2 => Ok(vec![Column::East, Column::North]),
        4 => Ok(vec![Column::East, Column::North, Column::Right, Column::Left]),
        count => Err(problem(
            Some(first.line),
            format!("has {count} columns and no header that names them; add one such as x,y,width"),
        )),
    }
}

impl Record {
    fn is_comment(&self) -> bool {
        self.cells[0].starts_with('#') && !self.cells[0].ends_with(['!', '?']) && self.cells[0] != "#N/A"
    }

    fn number(&self, column: usize, has_decimal_commas: bool) -> Result<f64, Problem> {
        let cell = self.cells.get(column).map_or("", String::as_str);
        let what = if cell.is_empty() {
            "is empty".into()
        } else {
            format!("\"{}\" is not a number", cell.chars().take(40).collect::<String>())
        };
        number(cell, has_decimal_commas)
            .ok_or_else(|| problem(Some(self.line), format!("in this row, column {}: {what}", column + 1)))
    }
}

/// The first of these that most rows of numbers have. Commas come late, because they may be decimal marks.
fn delimiter(text: &str) -> u8 {
    let rows: Vec<_> = text
        .lines()
        .filter(|line| !line.starts_with('#') && line.contains(|c: char| c.is_ascii_digit()))
        .take(200)
        .collect();
    let is_usual =
        |mark: &u8| rows.iter().filter(|row| row.trim().contains(char::from(*mark))).count() * 2 > rows.len();
    [b'\t', b';', b'|', b',', b' '].into_iter().find(is_usual).unwrap_or(b',')
}

/// The rows that have anything in them.
fn split(text: &str, delimiter: u8) -> Result<Vec<Record>, Problem> {
    let mut records = Vec::new();
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut line, mut counted) = (1, 0);
    for record in reader.records() {
        let record = record.map_err(|error| problem(None, error))?;
        // The reader's own line numbers leave out empty lines.
        let start = record.position().map_or(counted, |position| position.byte() as usize);
        let start = start + text.as_bytes()[start..].iter().take_while(|byte| **byte == b'\n').count();
        line += text.as_bytes()[counted..start].iter().filter(|byte| **byte == b'\n').count();
        counted = start;
        let mut cells: Vec<_> = record.iter().map(|cell| cell.trim().trim_matches(['"', '\'']).to_owned()).collect();
        if delimiter == b' ' {
            cells.retain(|cell| !cell.is_empty() && cell != "#");
        }
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        if !cells.is_empty() {
            records.push(Record { line, cells });
        }
    }
    Ok(records)
}

/// Whether the file's decimal mark is a comma: the last mark in most of its numbers is one.
fn has_decimal_commas(records: &[Record]) -> bool {
    let numeric = |cell: &&String| !cell.contains(|c: char| c.is_alphabetic() && c != 'e' && c != 'E');
    let marks = records
        .iter()
        .flat_map(|record| &record.cells)
        .filter(numeric)
        .filter_map(|cell| Some(&cell[cell.rfind([',', '.'])?..]));
    // A mark before exactly three digits may be grouping thousands, so it counts for less.
    marks.map(|tail| (if tail.len() == 4 { 1 } else { 100 }) * if tail.starts_with(',') { 1 } else { -1 }).sum::<i64>()
        > 0
}

fn number(cell: &str, has_decimal_commas: bool) -> Option<f64> {
    let (decimal, grouping) = if has_decimal_commas { (',', '.') } else { ('.', ',') };
    let cell = cell.trim_start_matches('=').trim_matches('"').trim_end_matches(" m").replace('\u{2212}', "-");
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((&cell, "0"));
    let groups: Vec<_> = whole.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    let is_grouped_in_threes = groups.iter().skip(1).all(|group| group.len() == 3);
    let plain = if cell.contains(decimal) { format!("{}.{fraction}", groups.concat()) } else { groups.concat() };
    plain.parse().ok().filter(|value: &f64| value.is_finite() && is_grouped_in_threes)
}
