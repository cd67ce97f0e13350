//! Tracks that fork, and measurements of them.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;
use hairpin::project::Lineup;
use hairpin::sim::Setup;
use hairpin::sim::person::{Input, Model, Preset};
use hairpin::sim::track::{Cover, Layout, Point, Route};
use hairpin_content::job::JobStatus;
use hairpin_lab::{Plan, RouteSummary, Summary};
use rayon::prelude::*;

use crate::{fields, plain_track_ids, shipped, stadium, track_ids};

pub fn route(name: &str, places: &[(f32, f32)]) -> Route {
    let point = |(x, z): &(f32, f32)| Point { left_m: 5.0, right_m: 5.0, ..Point::at(Vec3::new(*x, 0.0, *z)) };
    Route { name: name.into(), points: places.iter().map(point).collect() }
}

/// The stadium with a long "cut" across its infield, and a "lay-by" through a tunnel beside its back straight.
pub fn forked_stadium() -> Layout {
    let cut = route(
        "cut",
        &[(0.0, 400.0), (-8.0, 450.0), (-28.0, 478.0), (-50.0, 485.0), (-72.0, 478.0), (-92.0, 450.0), (-100.0, 400.0)],
    );
    let mut lay_by = route(
        "lay-by",
        &[(-100.0, 320.0), (-118.0, 260.0), (-130.0, 215.0), (-130.0, 165.0), (-118.0, 120.0), (-100.0, 60.0)],
    );
    lay_by.points[2].cover = Cover::Tunnel;
    Layout { routes: vec![cut, lay_by], ..stadium(|_, _| {}) }
}

pub fn forked_track_ids() -> Vec<String> {
    track_ids().into_iter().filter(|id| !plain_track_ids().contains(id)).collect()
}

/// The share of the laps of some races on which each route was taken.
pub fn route_shares(setup: &Setup, seeds: Range<u64>) -> BTreeMap<String, f32> {
    let reports: Vec<_> = seeds.into_par_iter().map(|seed| fields::run(Setup { seed, ..setup.clone() })).collect();
    let laps = (reports.len() * setup.roster.len()) as f32 * setup.laps as f32;
    let mut shares = BTreeMap::new();
    for (name, times) in reports.iter().flat_map(|report| &report.cars).flat_map(|car| &car.routes_taken) {
        *shares.entry(name.clone()).or_default() += *times as f32 / laps;
    }
    shares
}

/// What each route gains for a model player who is alone, and picks roads at random.
pub fn route_gains(track: &str, preset: Preset, races: usize) -> Vec<RouteSummary> {
    let lineup = Lineup { ai: Some(0), laps: Some(4), ..Lineup::default() };
    let mut project = shipped();
    project.edit_settings("be curious", |settings| {
        let people = &mut settings.people;
        for limits in [&mut people.novice, &mut people.average, &mut people.expert] {
            limits.curiosity_share = 1.0;
        }
    });
    project.refresh();
    let mut plan = Plan::new(&project, &lineup, &[track.into()], races, [0.5; 2]).unwrap();
    plan.person = Some(Model { preset, input: Input::Stick });
    Summary::of(&plan.run(&JobStatus::default()).unwrap().outcomes).routes
}
