//! A setup as a list of numbered JSON documents, which is how a replay stores it and a host sends it.

use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hairpin_tuning::{FileError, Format, Tunable};
use serde::Serialize;

use super::entries::{StoredEntrant, StoredSetup};
use super::stored::StoredRole;
use crate::sim::formats::{carried_settings_format, extras_format, theme_format, track_format, vehicle_format};
use crate::sim::settings::{MAX_CARS, MAX_LAPS, MAX_SEATS};
use crate::sim::track::{MOST_TRIANGLES, ModelShape, Shapes, Track};
use crate::sim::{Entrant, Setup};

type Shared = Arc<dyn Any + Send + Sync>;

/// Writes one setup after another. Each has new documents only for what the one before it lacked.
#[derive(Default)]
pub struct SetupWriter {
    /// How many documents there have been.
    pub(super) count: u32,
    /// The values of the last setup, with their documents' numbers.
    known: Vec<(Shared, u32)>,
}

/// One setup, as it is being written.
struct Writing<'a> {
    writer: &'a mut SetupWriter,
    before: Vec<(Shared, u32)>,
    documents: Vec<String>,
}

impl SetupWriter {
    /// Returns the new documents, and the setup that refers to them.
    pub fn write(&mut self, setup: &Setup) -> (Vec<String>, StoredSetup) {
        let mut writing = Writing { before: std::mem::take(&mut self.known), writer: self, documents: Vec::new() };
        let entrant = |entrant: &Entrant| StoredEntrant {
            name: entrant.name.clone(),
            vehicle_id: entrant.vehicle_id.clone(),
            vehicle: writing.number(&entrant.vehicle, &*entrant.vehicle, vehicle_format),
            role: entrant.role.into(),
            skill: entrant.skill,
            air_brake: entrant.air_brake.into(),
        };
        let roster = setup.roster.iter().map(entrant).collect();
        let shapes = setup
            .track
            .shapes()
            .iter()
            .map(|(name, shape)| (name, writing.known_or(shape, |it| it.add_text(shape.text().into()))));
        let shapes: BTreeMap<_, _> = shapes.collect();
        let next = writing.writer.count;
        let track = writing.number(&setup.track, &setup.track.layout, track_format);
        if track == next && !setup.track.layout.theme_file.is_empty() {
            writing.add(&**setup.track.theme(), theme_format);
        }
        if track == next && !setup.track.layout.shaped_models().is_empty() {
            writing.add_text(serde_json::to_string(&shapes).expect("it is plain data"));
        }
        let stored = StoredSetup {
            track_id: setup.track_id.clone(),
            track,
            is_open: setup.track.is_endless(),
            laps: setup.laps,
            roster,
            settings: writing.number(&setup.settings, &*setup.settings, carried_settings_format),
            extras: writing.number(&setup.extras, &*setup.extras, extras_format),
            seed: setup.seed,
        };
        (writing.documents, stored)
    }

    /// Call after lowering `count`.
    pub(super) fn forget_later_documents(&mut self) {
        self.known.retain(|(_, number)| *number < self.count);
    }
}

impl Writing<'_> {
    /// Writes a document, and returns its number.
    fn add(&mut self, value: &impl Serialize, format: fn() -> Format) -> u32 {
        #[derive(Serialize)]
        struct Versioned<'a, T> {
            version: u32,
            #[serde(flatten)]
            value: &'a T,
        }
        let versioned = Versioned { version: format().version(), value };
        self.add_text(serde_json::to_string(&versioned).expect("it is plain data"))
    }

    fn add_text(&mut self, text: String) -> u32 {
        self.documents.push(text);
        self.writer.count += 1;
        self.writer.count - 1
    }

    /// The number of the document for `value`, which is written if it is new.
    fn number<O: Any + Send + Sync + PartialEq>(
        &mut self,
        owner: &Arc<O>,
        value: &impl Serialize,
        format: fn() -> Format,
    ) -> u32 {
        self.known_or(owner, |writing| writing.add(value, format))
    }

    /// The same, for any kind of document.
    fn known_or<O: Any + Send + Sync + PartialEq>(
        &mut self,
        owner: &Arc<O>,
        add: impl FnOnce(&mut Self) -> u32,
    ) -> u32 {
        let is_it = |(other, _): &&(Shared, u32)| other.downcast_ref::<O>() == Some(owner);
        let known = self.before.iter().chain(&self.writer.known).find(is_it).map(|(_, number)| *number);
        let number = known.unwrap_or_else(|| add(self));
        self.writer.known.push((Arc::clone(owner) as _, number));
        number
    }
}

/// Reads one setup after another. Whatever one shares with the one before it is the same value again.
#[derive(Default)]
pub struct SetupReader {
    values: HashMap<u32, Shared>,
    /// The shapes of the last track that was read.
    shapes: HashMap<u32, Arc<ModelShape>>,
}

impl SetupReader {
    /// Checks each document as its file would be. `source` is what errors name, and `text` finds a document.
    pub fn read(
        &mut self,
        stored: &StoredSetup,
        source: &Path,
        text: impl Fn(u32) -> Option<String>,
    ) -> Result<Setup, FileError> {
        let fault = |cause: String| FileError::new(source, cause);
        let is_sound = |entrant: &StoredEntrant| {
            entrant.skill.is_none_or(|skill| (0.0..=1.0).contains(&skill))
                && !matches!(entrant.role, StoredRole::Player(seat) if usize::from(seat) >= MAX_SEATS)
        };
        if !(1..=MAX_CARS).contains(&stored.roster.len()) || !(1..=MAX_LAPS).contains(&stored.laps) {
            return Err(fault(format!("is past the limits of 1 to {MAX_CARS} cars and 1 to {MAX_LAPS} laps")));
        } else if !stored.roster.iter().all(is_sound) {
            return Err(fault("is damaged: a driver's seat or skill is out of range".into()));
        } else if stored.track_id.contains(['/', '\\']) {
            // The lab would take it for a path, and open it.
            return Err(fault("is damaged: its track's id is a path".into()));
        }
        let mut before = std::mem::take(self);
        let mut shapes = std::mem::take(&mut before.shapes);
        let mut entrant = |stored: &StoredEntrant| {
            let vehicle = self.get(&mut before, stored.vehicle, |number| parse(source, text(number), vehicle_format()));
            let plain = Entrant::new(&stored.name, &stored.vehicle_id, vehicle?, stored.role.into());
            Ok(Entrant { skill: stored.skill, air_brake: stored.air_brake.into(), ..plain })
        };
        let roster = stored.roster.iter().map(&mut entrant).collect::<Result<_, FileError>>()?;
        let build = if stored.is_open { Track::open } else { Track::new };
        let track = |number: u32| {
            let track =
                build(parse(source, text(number), track_format())?).map_err(|cause| fault(cause.to_string()))?;
            // A track that names a theme file is followed by that theme.
            let theme = || parse(source, text(number.wrapping_add(1)), theme_format()).map(Arc::new);
            let theme = (!track.layout.theme_file.is_empty()).then(theme).transpose()?;
            if track.layout.shaped_models().is_empty() {
                return Ok(track.themed(theme));
            }
            // After those comes the number of each model's shape.
            let listed = text(number.wrapping_add(1 + u32::from(theme.is_some())));
            let own = listed.and_then(|listed| read_shapes(&listed, &mut shapes, &text));
            let own = own.filter(|own| !track.layout.road.is_set() || own.contains_key(&track.layout.road.model));
            Ok(track
                .themed(theme)
                .with_shapes(own.ok_or_else(|| fault("is damaged: a model's shape cannot be read".into()))?))
        };
        let track = self.get(&mut before, stored.track, track)?;
        self.shapes = shapes;
        Ok(Setup {
            track_id: stored.track_id.clone(),
            track,
            laps: stored.laps,
            roster,
            settings: self
                .get(&mut before, stored.settings, |number| parse(source, text(number), carried_settings_format()))?,
            extras: self.get(&mut before, stored.extras, |number| parse(source, text(number), extras_format()))?,
            scripts: Vec::new(),
            seed: stored.seed,
        })
    }

    fn get<T: Any + Send + Sync>(
        &mut self,
        before: &mut Self,
        number: u32,
        read: impl FnOnce(u32) -> Result<T, FileError>,
    ) -> Result<Arc<T>, FileError> {
        let known = before.values.remove(&number).or_else(|| self.values.get(&number).cloned());
        let value = known.and_then(|value| value.downcast().ok()).map_or_else(|| read(number).map(Arc::new), Ok)?;
        self.values.insert(number, Arc::clone(&value) as _);
        Ok(value)
    }
}

/// `known` has those that were read for the last track, and is left with those of this one.
fn read_shapes(
    listed: &str,
    known: &mut HashMap<u32, Arc<ModelShape>>,
    text: impl Fn(u32) -> Option<String>,
) -> Option<Shapes> {
    let (numbers, mut shapes, mut triangles) =
        (serde_json::from_str::<BTreeMap<String, u32>>(listed).ok()?, Shapes::new(), 0);
    known.retain(|number, _| numbers.values().any(|own| own == number));
    for (name, number) in numbers {
        let shape = known.get(&number).cloned().or_else(|| Some(ModelShape::from_text(&text(number)?)?.into()))?;
        triangles += shape.triangle_count();
        known.insert(number, Arc::clone(&shape));
        shapes.insert(name, Some(shape).filter(|_| triangles <= 4 * MOST_TRIANGLES)?);
    }
    Some(shapes)
}

fn parse<T: Tunable>(source: &Path, text: Option<String>, format: Format) -> Result<T, FileError> {
    let text = text.ok_or_else(|| FileError::new(source, format!("is damaged: its {} is missing", format.name)))?;
    let name = PathBuf::from(format!("{} (its {})", source.display(), format.name));
    Ok(T::from_value(&format.parse(&name, &text)?))
}
