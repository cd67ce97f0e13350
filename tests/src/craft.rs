//! Measurements of hovercraft.

use std::sync::Arc;

use hairpin::project::{Lineup, Rivals};
use hairpin::sim::ai::Difficulty;
use hairpin::sim::person::Preset;
use hairpin::sim::vehicle::Division;
use hairpin::sim::vehicle::kinds::VehicleKind;
use hairpin::sim::{Setup, Vehicle};
use hairpin_content::job::JobStatus;
use hairpin_lab::{Plan, Summary};

use crate::fairness::on_a_stick;
use crate::{hovercraft, plain_track_ids, shipped};
use hairpin::sim::vehicle::CLUB;

/// The same race, with every entrant in a shipped hovercraft, taken in turn.
pub fn on_air(mut setup: Setup) -> Setup {
    for (entrant, (id, vehicle)) in setup.roster.iter_mut().zip(hovercraft().into_iter().cycle()) {
        (entrant.vehicle_id, entrant.vehicle) = (id, Arc::new(vehicle));
    }
    setup
}

/// The same race, with every entrant in this vehicle.
pub fn all_in(mut setup: Setup, vehicle: &Vehicle) -> Setup {
    setup.roster.iter_mut().for_each(|entrant| entrant.vehicle = Arc::new(vehicle.clone()));
    setup
}

/// The average model player in this hovercraft against the class, at Matched, in one race for each seed.
pub fn playtest(id: &str, seeds: std::ops::Range<u64>) -> Summary {
    let mut lineup = Lineup {
        seed: seeds.start,
        rivals: Rivals {
            difficulty: Some(Difficulty::Matched),
            division: Some(Division(VehicleKind::Hovercraft, CLUB)),
            ..Rivals::default()
        },
        ..Lineup::default()
    };
    lineup.seating.vehicles[0] = Some(id.into());
    let mut plan = Plan::new(&shipped(), &lineup, &plain_track_ids(), seeds.count(), [0.5; 2]).unwrap();
    plan.person = Some(on_a_stick(Preset::Average));
    Summary::of(&plan.run(&JobStatus::default()).unwrap().outcomes)
}
