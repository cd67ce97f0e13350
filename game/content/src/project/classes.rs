//! The classes of vehicle, and what unlocks each.

use hairpin_engine::tunable;
use hairpin_engine::tuning::{BuiltIn, FileError, Kind, Problem, Table, Tunable};
use hairpin_race::sim::vehicle::Division;

use super::modes::Series;
use super::{Project, series_file, vehicle_file};
use hairpin_race::sim::vehicle::Class;

pub type Classes = Table<ClassSpec>;

tunable! {
    /// One class of vehicle.
    pub struct ClassSpec {
        /// What the menus call it. Without one, its key is shown.
        name: String = String::new() => Kind::Text,
        /// A player must earn it: by a series that `unlocks` it, or by the wins or the medals below.
        locked: bool = false => Kind::Flag,
        /// This many races won unlock it. With 0, wins do not.
        wins: u32 = 0 => Kind::integer(0, 1000),
        /// This many medals, from lessons and time trials, unlock it. With 0, medals do not.
        medals: u32 = 0 => Kind::integer(0, 1000),
    }
}

fn built_in() -> [BuiltIn<ClassSpec>; 2] {
    [
        ("club", "The class of a vehicle that names none.", ClassSpec::default()),
        (
            "pro",
            "The class that a series unlocks, unless it names another.",
            ClassSpec { locked: true, ..ClassSpec::default() },
        ),
    ]
}

pub fn usual_classes() -> Classes {
    Table::built_in(built_in())
}

pub fn classes_kind() -> Kind {
    Kind::table(ClassSpec::kind(), built_in(), "A class of your own.", &ClassSpec::default())
}

impl Project {
    /// The classes that have a vehicle, in the settings' order.
    pub fn classes_in_use(&self) -> Vec<Class> {
        let is_used = |class: &Class| self.vehicles.values().any(|vehicle| vehicle.class == *class);
        self.settings.classes.names().filter(is_used).collect()
    }

    /// Sorts vehicles by their kind, and then in the settings' order of classes.
    pub fn rank_of_vehicle(&self, id: &str) -> Option<impl Ord + use<>> {
        let Division(kind, class) = self.vehicle(id).ok()?.1.division();
        Some((kind, self.settings.classes.names().position(|other| other == class)))
    }

    /// The series that unlock a class.
    pub fn series_unlocking(&self, class: Class) -> impl Iterator<Item = (&str, &Series)> {
        let all = self.series.iter().map(|(id, series)| (id.as_str(), series));
        all.filter(move |(_, series)| series.unlocks == class && series.unlocking_place > 0)
    }

    /// The classes that a player can come to drive.
    fn reachable_classes(&self) -> Vec<Class> {
        let mut reached = Vec::new();
        loop {
            let is_next = |(class, spec): &&(Class, ClassSpec)| {
                let by_series = self.series_unlocking(*class).any(|(_, series)| reached.contains(&series.class));
                !reached.contains(class) && (!spec.locked || spec.wins > 0 || spec.medals > 0 || by_series)
            };
            match self.settings.classes.0.iter().find(is_next) {
                Some((class, _)) => reached.push(*class),
                None => return reached,
            }
        }
    }

    /// The vehicles and series of a class that nothing unlocks.
    pub(super) fn locked_for_ever(&self) -> Vec<FileError> {
        let reachable = self.reachable_classes();
        let vehicles = self.vehicles.iter().map(|(id, vehicle)| (vehicle_file(id), vehicle.class));
        let series = self.series.iter().map(|(id, series)| (series_file(id), series.class));
        let is_stuck = |class: &Class| self.settings.classes.get(*class).is_some() && !reachable.contains(class);
        let error = |(file, class)| {
            let cause = format!(
                "nothing unlocks the {class} class; give a series of an open class an unlocking_place and \
                 \"unlocks\": \"{class}\", or give the class wins or medals in the settings"
            );
            FileError::with(&self.store.path(&file), Problem { line: None, field: "class".into(), cause })
        };
        vehicles.chain(series).filter(|(_, class)| is_stuck(class)).map(error).collect()
    }
}
