//! Figures that do not depend on the computer.

use hairpin::project::Lineup;
use hairpin::sim::ai::AirBrakeUse::{Held, Never, Skill};
use hairpin::sim::crash_test::CrashTest;
use hairpin::sim::measure::{Figures, best_turn};
use hairpin::sim::track::{Cover, Layout};
use hairpin::sim::{Setup, Vehicle};
use hairpin::trackgen::generate;
use hairpin_content::job::JobStatus;
use hairpin_lab::{Plan, Summary};
use hairpin_tests::fields::*;
use hairpin_tests::*;
use rayon::prelude::*;

/// Prints one line for each shipped track that does not fork.
pub fn by_track(line: impl Fn(&str) -> String + Sync) {
    plain_track_ids()
        .par_iter()
        .map(|id| format!("{id}: {}", line(id)))
        .collect::<Vec<_>>()
        .iter()
        .for_each(|line| println!("{line}"));
}

pub fn first_vehicle(setup: &Setup) -> Vehicle {
    Vehicle::clone(&setup.roster[0].vehicle)
}

pub fn handling() {
    for (id, vehicle) in vehicles() {
        let (figures, [plain, flaps]) =
            (Figures::of(&vehicle), [false, true].map(|air_brake| best_turn(&vehicle, air_brake).unwrap()));
        let [sprint, top, braking] = [figures.sprint, figures.top_speed, figures.braking].map(Option::unwrap);
        print!("{id}: 0-100 {sprint:.2} s, top {:.0} km/h, braking {braking:.1} m, ", top * 3.6);
        println!(
            "radius {:.1} m, with the air brake {:.1} m ({:.0}% less) at a slide of {:.0}°",
            plain.radius,
            flaps.radius,
            100.0 - 100.0 * flaps.radius / plain.radius,
            flaps.slide
        );
    }
}

pub fn air_brake() {
    by_track(|id| {
        let setup = ai_race(id, 1, 3, 0);
        let [skill, never, held] =
            [Skill, Never, Held].map(|policy| pace(&alone(&setup, &first_vehicle(&setup), 3, 1.0, policy)));
        format!(
            "skill 1 {skill:.2} s, never {never:.2} s, held {held:.2} s: {:.1}% faster than never",
            100.0 - 100.0 * skill / never
        )
    });
}

pub fn fields() {
    let at_hand = if shared("circuits").is_dir() { &TUM_CIRCUITS[..] } else { &[] };
    let circuits =
        at_hand.iter().map(|(name, _)| (name.to_string(), on_layout(ai_race("seawall", 8, 3, 0), tum_circuit(name))));
    for (name, setup) in track_ids().into_iter().map(|id| (id.clone(), ai_race(&id, 8, 3, 0))).chain(circuits) {
        let crowd = mishaps(&Setup { roster: ai_race("seawall", 20, 3, 0).roster, ..setup.clone() }, 0..2);
        println!(
            "{name}: {:?}; 20 cars: {} unfinished, {} respawns",
            mishaps(&setup, 0..10),
            crowd.unfinished,
            crowd.respawns
        );
    }
    by_track(|id| {
        let (setup, cars) = (ai_race(id, 1, 1, 0), vehicles());
        let runs: Vec<_> = cars
            .iter()
            .flat_map(|(_, vehicle)| retunings(vehicle))
            .map(|vehicle| alone(&setup, &vehicle, 2, 0.5, Skill))
            .collect();
        let (finished, respawns) =
            (runs.iter().filter(|car| car.finished).count(), runs.iter().map(|car| car.respawns).sum::<u32>());
        format!("{finished} of {} retuned vehicles finish, with {respawns} respawns", runs.len())
    });
}

pub fn skill() {
    by_track(|id| {
        let line = [0.0, 0.25, 0.5, 0.75, 1.0].map(|skill| {
            let runs: Vec<_> = (0..3)
                .map(|seed| ai_race(id, 1, 1, seed))
                .map(|setup| alone(&setup, &first_vehicle(&setup), 8, skill, Skill))
                .collect();
            let (uses, chances) =
                runs.iter().fold((0, 0), |sum, car| (sum.0 + car.air_brake_uses, sum.1 + car.air_brake_chances));
            format!("{:.2} s ({uses}/{chances})", runs.iter().map(pace).sum::<f32>() / 3.0)
        });
        line.join(", ")
    });
}

pub fn control() {
    by_track(|id| {
        let setup = ai_race(id, 8, 1, 0);
        let calm =
            [0.3, 6.0, 10.0].map(|angle| reversals(with_driving(setup.clone(), |ai| ai.min_turn_angle_deg = angle)));
        let lap = |vehicle: &Vehicle| alone(&setup, vehicle, 2, 1.0, Skill);
        let stock = pace(&lap(&first_vehicle(&setup)));
        let loose = loosenings(&first_vehicle(&setup)).map(|vehicle| lap(&vehicle));
        let loose =
            loose.map(|car| format!("{:+.0}% with {} respawns", 100.0 * pace(&car) / stock - 100.0, car.respawns));
        format!("reversals of steering and pedals {calm:.2?}; loose cars {}", loose.join(", "))
    });
    let [one, nine] = [1, 9].map(|rays| (0..10).map(|seed| lap_among_crates(rays, seed)).sum::<f32>() / 10.0);
    println!("among crates: {one:.1} s with one ray, and {nine:.1} s with nine");
}

pub fn passing() {
    by_track(|id| {
        format!(
            "from last to {:?}",
            (0..10).map(|seed| charge_from_the_back(ai_race(id, 8, 5, seed))).collect::<Vec<_>>()
        )
    });
}

pub fn generator() {
    let base = ai_race("seawall", 4, 2, 0);
    let layouts = (0..).map(|seed| (seed, generate(seed, (seed % 11) as f32 / 10.0)));
    let forked: Vec<_> = layouts.filter(|(_, layout)| !layout.routes.is_empty()).take(100).collect();
    let race = |(seed, layout): &(u64, Layout)| {
        // With so much whim, the four cars take every road between them.
        let setup = fields::with_driving(on_layout(base.clone(), layout.clone()), |ai| ai.forks.whim_s = 5.0);
        let (is_valid, cars) = (setup.track.problems().is_empty(), fields::run(setup).cars);
        let respawns: u32 = cars.iter().map(|car| car.respawns).sum();
        if respawns > 0 {
            println!("seed {seed} has {respawns} respawns");
        }
        let is_taken = |name: &String| cars.iter().any(|car| car.routes_taken.get(name) > Some(&0));
        let has_tunnel = layout
            .points
            .iter()
            .chain(layout.routes.iter().flat_map(|route| &route.points))
            .any(|point| point.cover == Cover::Tunnel);
        let is_all_driven = layout.routes.iter().all(|route| is_taken(&route.name));
        [
            is_valid,
            cars.iter().all(|car| car.finished) && respawns == 0,
            is_all_driven,
            has_tunnel,
            !layout.strips.is_empty(),
        ]
    };
    let results: Vec<_> = forked.par_iter().map(race).collect();
    let [valid, lapped, driven, tunnels, strips] =
        std::array::from_fn(|index| results.iter().filter(|result| result[index]).count());
    println!(
        "the first {} seeds give 100 with forks: {valid} pass the check, {lapped} are lapped with no respawn, \
     {driven} have every route driven, {tunnels} have a tunnel and {strips} a strip",
        forked[99].0 + 1
    );
}

pub fn walls() {
    let line = |id: &String| format!("{id}: {:?}", CrashTest::new(&ai_race(id, 1, 1, 1)).run(10_000, 150.0));
    println!("{}", track_ids().par_iter().map(line).collect::<Vec<_>>().join("\n"));
}

pub fn fight() {
    for skill in [0.5, 1.0] {
        let plan = Plan::new(&shipped(), &Lineup::default(), &plain_track_ids(), 36, [skill; 2]).unwrap();
        let summary = Summary::of(&plan.run(&JobStatus::default()).unwrap().outcomes);
        let figures = ["sandwiched_fraction", "close_fraction", "win_fraction", "last_lap_leader_win_fraction"]
            .map(|key| format!("{key} {}", summary.describe(key)));
        println!("stand-in of skill {skill}: {}", figures.join(", "));
    }
}
