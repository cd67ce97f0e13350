//! Turns a circuit from a table, a map, a GPS log or a drawing into an ordinary layout.

mod columns;
mod drawing;
mod geo;
mod gps;
mod gpx;
mod kind;
mod kml;
mod model;
mod picture;
mod records;
mod road;
mod size;
mod source;
mod table;
mod ways;
mod xml;

use std::path::Path;

use glam::DVec2;
use hairpin_engine::tuning::{FileError, Problem, Tunable, read_limited};
use kind::Content;
pub use model::{ModelImport, is_model};
pub use picture::Picture;
use source::Backdrop;
pub use source::{Source, Underlay};

use hairpin_race::sim::track::{Layout, Track};

const USUAL_WIDTH_M: f32 = 13.0;
const MAX_ROWS: usize = 500_000;

/// What a designer can say about a file. The default leaves it all to the file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ImportChoices {
    /// Multiplies the file's positions and widths.
    pub scale: Option<f32>,
    /// The lap's length in metres, in place of a scale. A drawing needs it.
    pub length: Option<f32>,
    /// The whole road's width in metres, in place of any in the file.
    pub width: Option<f32>,
    /// The road follows the thickness of a drawing's stroke. `width` is then its mean.
    pub has_stroke_width: bool,
    /// Which of [`Import::loops`] to take, from 1.
    pub loop_number: Option<usize>,
    pub is_reversed: bool,
    /// The line is a road with two ends, however near each other those are.
    pub is_stage: bool,
}

/// What came of an import.
#[derive(Debug)]
pub struct Import {
    pub layout: Result<Layout, FileError>,
    /// What was left out, and what was assumed.
    pub notes: Vec<String>,
    /// A line about each loop, if the file has several.
    pub loops: Vec<String>,
    /// What the layout was made from, if one was made.
    pub source: Option<Source>,
}

/// What a reader has to tell.
#[derive(Default)]
struct Findings {
    notes: Vec<String>,
    loops: Vec<String>,
    backdrop: Option<Backdrop>,
    source: Option<Source>,
}

/// One point of a centre line, as read.
#[derive(Clone, Copy, Default)]
struct Row {
    /// Its line in the file, where the format has lines.
    line: Option<usize>,
    /// Metres east and north.
    position: DVec2,
    height: f64,
    /// Left, then right.
    half_width: Option<DVec2>,
}

/// A centre line, as read.
#[derive(Default)]
struct Line {
    rows: Vec<Row>,
    /// It was recorded while driving, so it has a receiver's errors.
    is_log: bool,
    /// It was surveyed, so each row is on the road, however few there are.
    is_map: bool,
    /// It was read in degrees, so it has its true size.
    is_geographic: bool,
    /// It is the whole of a drive. If that ends far from where it began, it is a stage.
    is_journey: bool,
    /// Its first row is no more the start than any other.
    has_no_start: bool,
    /// Why it runs the way it does, if not just because its rows do.
    direction_by: Option<&'static str>,
}

fn problem(line: Option<usize>, cause: impl ToString) -> Problem {
    Problem { line, field: String::new(), cause: cause.to_string() }
}

fn positions(rows: &[Row]) -> Vec<DVec2> {
    rows.iter().map(|row| row.position).collect()
}

fn check_count(points: usize) -> Result<(), Problem> {
    if points > MAX_ROWS {
        return Err(problem(None, format!("has {points} points, and the limit is {MAX_ROWS}")));
    }
    Ok(())
}

impl Findings {
    /// The index of the loop to take. `usual` is the one to take unasked, if there is a clear favourite.
    fn choose(&mut self, loops: Vec<String>, usual: Option<usize>, choices: &ImportChoices) -> Result<usize, Problem> {
        let (count, listed) = (loops.len(), (1..).zip(&loops).map(|(number, text)| format!("\n  {number}: {text}")));
        let list: String = listed.collect();
        let has = if count == 1 { "has one loop".into() } else { format!("has {count} loops") };
        if count > 1 || usual.is_none() {
            self.loops = loops;
        }
        let index = match choices.loop_number {
            Some(number) if (1..=count).contains(&number) => number - 1,
            Some(number) => return Err(problem(None, format!("{has}, so there is no loop {number}:{list}"))),
            None => usual.ok_or_else(|| problem(None, format!("{has}; choose with --loop NUMBER:{list}")))?,
        };
        if count > 1 {
            self.notes.push(format!("The file {has}. Loop {} was taken, and --loop takes another:{list}", index + 1));
        }
        Ok(index)
    }
}

/// Reads a circuit from a file of any of the kinds that are known.
pub fn import(path: &Path, choices: &ImportChoices) -> Import {
    let mut findings = Findings::default();
    let layout = read_limited(path).map_err(|error| FileError::unreadable(path, &error)).and_then(|bytes| {
        let layout = read(path, bytes, choices, &mut findings).map_err(|problem| FileError::with(path, problem))?;
        let description = format!("Imported from {}.", path.file_name().unwrap_or_default().to_string_lossy());
        Ok(Track::new(Layout { description, ..layout }.clamped()).map_err(|cause| FileError::new(path, cause))?.layout)
    });
    Import { source: findings.source.filter(|_| layout.is_ok()), layout, notes: findings.notes, loops: findings.loops }
}

fn read(path: &Path, bytes: Vec<u8>, choices: &ImportChoices, findings: &mut Findings) -> Result<Layout, Problem> {
    let content = kind::of(path, bytes)?;
    // A drawing's rows have the chosen width in them already.
    let width = choices.width.filter(|_| !matches!(content, Content::Picture(_) | Content::Svg(_)));
    let line = match content {
        Content::Picture(bytes) => drawing::read(Picture::decode(&bytes, drawing::WORKING_SIDE)?, choices, findings)?,
        Content::Svg(text) => drawing::read(Picture::draw(&text, drawing::WORKING_SIDE)?, choices, findings)?,
        Content::Table(text) => table::read(&text, choices, findings)?,
        Content::GeoJson(text) => ways::join(geo::read(&text)?, choices, findings)?,
        Content::Gpx(text) => ways::join(gpx::read(&text)?, choices, findings)?,
        Content::Kml(text) => ways::join(kml::read(&text)?, choices, findings)?,
    };
    road::layout(&line, &ImportChoices { width, ..*choices }, findings)
}
