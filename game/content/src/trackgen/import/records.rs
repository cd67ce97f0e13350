//! The rows and the numbers of CSV, as programs and spreadsheets write it.

use hairpin_engine::tuning::Problem;

use super::problem;

pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
    has_decimal_commas: bool,
}

/// The rows that have anything in them.
pub fn read(text: &str) -> Result<Vec<Record>, Problem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut records = split(&text, delimiter(&text))?;
    let has_decimal_commas = has_decimal_commas(&records);
    records.iter_mut().for_each(|record| record.has_decimal_commas = has_decimal_commas);
    Ok(records)
}

impl Record {
    pub fn is_comment(&self) -> bool {
        self.cells[0].starts_with('#') && !self.cells[0].ends_with(['!', '?']) && self.cells[0] != "#N/A"
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn value(&self, column: usize) -> Option<f64> {
        number(self.cell(column), self.has_decimal_commas)
    }

    /// Those of its cells that are numbers.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        (0..self.cells.len()).filter_map(|column| self.value(column))
    }

    /// The value of a cell that must have one.
    pub fn number(&self, column: usize) -> Result<f64, Problem> {
        self.value(column).ok_or_else(|| {
            let cell = self.cell(column);
            let what = if cell.is_empty() { "is empty".into() } else { format!("\"{cell:.40}\" is not a number") };
            problem(Some(self.line), format!("in this row, column {}: {what}", column + 1))
        })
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
            records.push(Record { line, cells, has_decimal_commas: false });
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
