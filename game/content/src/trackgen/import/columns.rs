//! Tells from a table's header which column holds what. A logger has dozens, and most are not positions.

use crate::names::words_of;

/// These say nothing of what a column holds.
const FILLERS: [&str; 18] = [
    "gps",
    "gnss",
    "pos",
    "position",
    "coord",
    "coordinate",
    "coordinates",
    "world",
    "car",
    "m",
    "meter",
    "meters",
    "metre",
    "metres",
    "deg",
    "degree",
    "degrees",
    "decimal",
];
/// These may stand beside `left`, `right` or `width`.
const WIDTH_WORDS: [&str; 12] =
    ["w", "tr", "width", "half", "halfwidth", "track", "road", "edge", "border", "bound", "side", "total"];
/// A word that starts with one of these makes `Accel X` or `Lat Acc` something other than a place.
const SENSORS: [&str; 17] = [
    "acc", "gyr", "vel", "speed", "force", "gforce", "mag", "rate", "rot", "ang", "grav", "err", "dir", "norm", "quat",
    "slip", "dev",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    East,
    North,
    Longitude,
    Latitude,
    Height,
    Left,
    Right,
    Width,
    Time,
}

const NAMES: [(Column, &[&str]); 9] = [
    (Column::Longitude, &["lon", "lng", "long", "longitude", "gpslon", "gpslong"]),
    (Column::Latitude, &["lat", "latitude", "gpslat"]),
    (Column::East, &["x", "xm", "posx", "xpos", "east", "easting"]),
    (Column::North, &["y", "ym", "posy", "ypos", "north", "northing"]),
    (Column::Height, &["z", "zm", "posz", "zpos", "height", "elevation", "elev", "ele", "altitude", "alt"]),
    (Column::Left, &["left", "leftwidth", "widthleft"]),
    (Column::Right, &["right", "rightwidth", "widthright"]),
    (Column::Width, &["w", "width", "trackwidth"]),
    (Column::Time, &["time", "timestamp", "utc", "datetime"]),
];

/// The metres in a unit of length other than the metre.
fn metres_in(word: &str) -> Option<f64> {
    match word {
        "ft" | "feet" => Some(0.3048),
        "cm" => Some(0.01),
        "mm" => Some(0.001),
        "km" => Some(1000.0),
        _ => None,
    }
}

/// What a title names, and how many of its words are left unexplained by that.
fn meaning(title: &str) -> Option<(Column, usize)> {
    let mut words = words_of(&title.replace("GPS", "gps "));
    words.retain(|word| !FILLERS.contains(&word.as_str()) && metres_in(word).is_none());
    let (column, names) = NAMES.iter().find(|(_, names)| words.iter().any(|word| names.contains(&word.as_str())))?;
    words.retain(|word| !names.contains(&word.as_str()));
    let is_sensor = |word: &String| {
        ["g", "v", "a", "s"].contains(&word.as_str()) || SENSORS.iter().any(|start| word.starts_with(start))
    };
    match column {
        Column::Left | Column::Right | Column::Width => {
            words.iter().all(|word| WIDTH_WORDS.contains(&word.as_str())).then_some((*column, 0))
        }
        Column::Time => Some((*column, words.len())),
        Column::Height if words.iter().any(|word| word == "ride") => None,
        _ => (words.len() <= 2 && !words.iter().any(is_sensor)).then_some((*column, words.len())),
    }
}

pub struct Columns {
    /// For each column of the table: what it holds, how doubtful that is, and what turns its values into metres.
    all: Vec<Option<(Column, usize, f64)>>,
}

impl Columns {
    /// `None` unless these titles name a position.
    pub fn titled(titles: &[String]) -> Option<Self> {
        let read = |title: &String| meaning(title).map(|(column, doubt)| (column, doubt, 1.0));
        let mut columns = Self { all: titles.iter().map(read).collect() };
        columns.take_units(titles);
        (columns.is_geographic() || columns.has([Column::East, Column::North])).then_some(columns)
    }

    /// With no header, only the two known layouts are safe to assume.
    pub fn untitled(count: usize) -> Option<Self> {
        let known = [Column::East, Column::North, Column::Right, Column::Left].map(|column| Some((column, 0, 1.0)));
        [2, 4].contains(&count).then(|| Self { all: known[..count].into() })
    }

    /// Notes any units of length in the header, or in a row under it.
    pub fn take_units(&mut self, cells: &[String]) {
        for (column, cell) in self.all.iter_mut().zip(cells) {
            if let Some((_, _, metres)) = column {
                *metres = words_of(cell).iter().find_map(|word| metres_in(word)).unwrap_or(*metres);
            }
        }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The index of the column that most surely holds something, and what turns its values into metres.
    pub fn find(&self, wanted: Column) -> Option<(usize, f64)> {
        let named = self.all.iter().enumerate().filter_map(|(index, column)| Some((index, (*column)?)));
        let (index, (_, _, metres)) = named.filter(|(_, own)| own.0 == wanted).min_by_key(|(_, own)| own.1)?;
        Some((index, metres))
    }

    fn has(&self, both: [Column; 2]) -> bool {
        both.iter().all(|column| self.find(*column).is_some())
    }

    /// Degrees win over x and y, which a logger may use for anything.
    pub fn is_geographic(&self) -> bool {
        self.has([Column::Longitude, Column::Latitude])
    }

    /// Those that hold the position, east and then north.
    pub fn axes(&self) -> [(usize, f64); 2] {
        let axes =
            if self.is_geographic() { [Column::Longitude, Column::Latitude] } else { [Column::East, Column::North] };
        axes.map(|axis| self.find(axis).expect("a table has a position"))
    }
}
