//! Boxes, what each item does, and how a driver defends.

use glam::Vec3;
use hairpin::project::{ITEMS, Lineup};
use hairpin::sim::extras::PickupKind;
use hairpin::sim::items::EffectKind;
use hairpin::sim::person::{Input, Person, Preset};
use hairpin::sim::race::{Event, Race, Ruling};
use hairpin::sim::track::Spot;
use hairpin::sim::{Controls, Session};
use hairpin_tests::party::{Game, costs_of_a_hit};
use hairpin_tests::{ai_race, pitwall, shipped, track_ids};

const PRESS: Controls = Controls { item: true, ..CRUISE };
const CRUISE: Controls = Controls { throttle: 0.3, ..hairpin_tests::FLAT_OUT };

/// Two cars at 30 m/s on a straight, with the second so far ahead and to the side. The first has an item.
fn duel(item: &str, ahead_m: f32, aside_m: f32) -> Race {
    let mut game = Game::with_cars(2);
    let corners = [(0, 0), (0, 300), (0, 600), (0, 900), (0, 1200), (300, 1400), (600, 600), (300, -300), (0, -300)];
    let points = corners.map(|(x, z)| format!(r#"{{ "x_m": {x}, "z_m": {z} }}"#)).join(",");
    game.write(
        "tracks/a-loop.json",
        &format!(r#"{{ "points": [{points}], "item_boxes": [{{ "x_m": 600, "z_m": 600 }}] }}"#),
    );
    game.lineup.items = Some(true);
    let mut race = Race::new(game.start("quick-race").race().setup().clone());
    while !race.has_started() {
        race.step(&[]);
    }
    race.relocate(0, Vec3::Z * 300.0, 30.0);
    race.relocate(1, Vec3::new(aside_m, 0.0, 300.0 + ahead_m), 30.0);
    race.rule(Ruling::Give { car: 0, item: race.setup().extras.index_of_item(item) });
    race.step(&[PRESS, CRUISE]);
    race
}

/// Runs for four seconds. Returns how often the second car was hit, how often it blocked, and for how long it was warned.
fn outcome(race: &mut Race, driver: impl Fn(&Race) -> Controls) -> (u32, u32, f32) {
    let mut warned_s = 0.0;
    for _ in 0..480 {
        warned_s += f32::from(race.threat_to(&race.cars()[1]).is_some()) / 120.0;
        race.step(&[CRUISE, driver(race)]);
    }
    let kit = &race.cars()[1].kit;
    (kit.hits.times, kit.blocks.times, warned_s)
}

#[test]
fn each_item_reaches_the_cars_that_it_should_and_gives_warning() {
    for (item, ahead_m, aside_m, is_hit) in [
        ("dart", 50.0, 0.0, true),
        ("dart", 7.0, 0.0, true),
        ("dart", 50.0, 5.0, false),
        ("seeker", 60.0, 5.0, true),
        ("seeker", -30.0, 0.0, false),
        ("pulse", -12.0, 5.0, true),
        ("pulse", 40.0, 0.0, false),
        ("oil", -40.0, 0.0, true),
        ("oil", -40.0, 5.0, false),
        ("boost", 40.0, 5.0, false),
    ] {
        let mut race = duel(item, ahead_m, aside_m);
        let (hits, _, warned_s) = outcome(&mut race, |_| CRUISE);
        assert_eq!((hits, race.cars()[0].kit.hits.times), (is_hit.into(), 0), "{item} {ahead_m} {aside_m}");
        assert!(!is_hit || item == "oil" || warned_s > 0.55, "{item} {ahead_m}: {warned_s}");
        assert!(race.cars()[0].kit.item.is_none() && race.cars()[0].kit.uses.times == 1);
    }
}

#[test]
fn the_air_brake_parries_only_if_it_is_pressed_in_time() {
    for (within_s, expected) in [(0.3, (0, 1)), (f32::MAX, (1, 0))] {
        let braking = |race: &Race| {
            let is_near = race.threat_to(&race.cars()[1]).is_some_and(|threat| threat.in_s < within_s);
            Controls { air_brake: is_near, ..CRUISE }
        };
        let (hits, blocks, _) = outcome(&mut duel("seeker", 60.0, 0.0), braking);
        assert_eq!((hits, blocks), expected);
    }
}

#[test]
fn a_shield_a_pulse_and_a_team_each_keep_a_shot_off() {
    for (defence, expected) in [("shield", (0, 1)), ("pulse", (0, 0)), ("team", (0, 0))] {
        let mut race = duel("seeker", 60.0, 0.0);
        race.rule(Ruling::Give { car: 1, item: race.setup().extras.index_of_item(defence) });
        (0..2).filter(|_| defence == "team").for_each(|car| race.rule(Ruling::SetTeam { car, team: 1 }));
        let pressing =
            |race: &Race| Controls { item: race.threat_to(&race.cars()[1]).is_some_and(|it| it.in_s < 1.0), ..CRUISE };
        let (hits, blocks, _) = outcome(&mut race, pressing);
        assert_eq!((hits, blocks), expected, "{defence}");
    }
}

#[test]
fn a_car_that_was_hit_is_safe_for_a_moment() {
    let mut race = duel("dart", 15.0, 0.0);
    while !race.cars()[1].kit.has(EffectKind::Knock) {
        race.step(&[CRUISE; 2]);
    }
    race.rule(Ruling::Give { car: 0, item: race.setup().extras.index_of_item("pulse") });
    race.step(&[PRESS, CRUISE]);
    assert_eq!(outcome(&mut race, |_| CRUISE).0, 1);
}

#[test]
fn a_hit_costs_under_two_seconds() {
    let project = shipped();
    for item in ["seeker", "oil"] {
        let costs = ["quarry", "seawall"]
            .map(|track| costs_of_a_hit(ai_race(track, 1, 3, 0), project.item(item).unwrap().1, 4))
            .concat();
        let mean = costs.iter().sum::<f32>() / costs.len() as f32;
        assert!(costs.len() > 12 && mean > 0.3 && costs.iter().all(|cost| *cost < 2.0), "{item}: {costs:?}");
    }
}

#[test]
fn items_are_off_unless_asked_for_and_any_track_then_has_boxes_on_its_road() {
    let project = shipped();
    for id in track_ids() {
        let lineup = Lineup { track: Some(id.clone()), ..Lineup::default() };
        assert_eq!(*project.setup(&lineup).unwrap().extras, Default::default());
        let setup = project.setup(&Lineup { items: Some(true), ..lineup }).unwrap();
        assert!(setup.extras.pickups.len() >= 4 && setup.extras.items.len() == project.ids(ITEMS).len(), "{id}");
        for pickup in &setup.extras.pickups {
            let station = pickup.way(&setup.track).road.at(pickup.distance_m);
            assert!(station.off_road(pickup.lateral_m) < 0.0 && station.lift == 0.0, "{id}: {pickup:?}");
        }
    }
}

#[test]
fn a_placed_box_on_a_route_is_taken_and_comes_back_beside_arcades_wrenches() {
    let mut game = Game::with_cars(1);
    let track = game.project.track("headland").unwrap().1.clone();
    let spot = track.routes[0].stations()[track.routes[0].stations().len() / 2].centre;
    game.project
        .edit_track(
            "test",
            "headland",
            hairpin::sim::track::Layout { item_boxes: vec![Spot::at(spot)], ..track.layout.clone() },
        )
        .unwrap();
    (game.lineup.track, game.lineup.items) = (Some("headland".into()), Some(true));
    let mut session = Session::new(game.start("quick-race").race().setup().clone());
    session.drive_from(0, spot);
    let counts = [3, 240].map(|ticks| {
        (0..ticks).for_each(|_| session.step(&[CRUISE]));
        session.race.pickups().count()
    });
    assert!(counts == [0, 1] && session.race.cars()[0].kit.item.is_some(), "{counts:?}");

    let kinds =
        |mode| game.start(mode).race().pickups().map(|(_, it)| it.kind).collect::<std::collections::BTreeSet<_>>();
    assert_eq!([kinds("arcade"), kinds("time-trial")], [[PickupKind::Wrench, PickupKind::Box].into(), [].into()]);
}

#[test]
fn the_odds_go_by_the_gap_and_every_kind_of_driver_uses_and_parries_items() {
    let mut game = Game::with_cars(8);
    (game.lineup.track, game.lineup.items, game.lineup.laps) = (Some("lagoon".into()), Some(true), Some(4));
    let (mut found, mut uses, mut blocks, mut hits) = ([[0; 2]; 2], [0; 2], [0; 2], 0);
    for seed in 0..6 {
        game.lineup.seed = seed;
        let mut session = game.start("quick-race");
        let mut person = Person::new(game.project.settings().people.of(Preset::Expert), Input::Stick, seed);
        while !session.is_done() {
            session.advance(&[person.drive(session.race(), 0)]);
            let race = session.race();
            for event in race.events() {
                let Event::Pickup { car, .. } = *event else { continue };
                let (car, boost) = (&race.cars()[car], race.setup().extras.index_of_item("boost"));
                if let Some(end) = [1, 8].iter().position(|place| car.position == *place) {
                    found[end][usize::from(car.kit.item == boost)] += 1;
                }
            }
        }
        for (index, car) in session.race().cars().iter().enumerate() {
            uses[index.min(1)] += car.kit.uses.times;
            blocks[index.min(1)] += car.kit.blocks.times;
            hits += car.kit.hits.times;
        }
    }
    let [leader, last] = found.map(|[other, boosts]| boosts as f32 / (other + boosts) as f32);
    assert!(last > 2.0 * leader, "{found:?}");
    assert!(uses[0] > 20 && uses[1] > 200 && blocks[0] > 0 && blocks[1] > 7 && hits > 40, "{uses:?} {blocks:?} {hits}");
}

#[test]
fn the_lab_says_what_each_item_is_worth() {
    let game = Game::with_cars(8);
    let blast = r#"{ "delivery": "pulse", "life_s": 0.7, "radius_m": 60, "effects": { "knock": { "time_s": 3, "speed_lost_share": 0.9 } } }"#;
    std::fs::write(game.path("items/blast.json"), blast).unwrap();
    let arguments = format!(
        "playtest --items --track lagoon --races 6 --difficulty hard --json --data {}",
        game.data.path().display()
    );
    let output = pitwall(&arguments.split(' ').collect::<Vec<_>>());
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let (study, worth) = (&report["items"], |id: &str, key: &str| {
        let rows = report["items"]["items"].as_array().unwrap();
        rows.iter().find(|row| row["item"] == id).unwrap()[key]["mean"].as_f64().unwrap()
    });
    assert!(worth("boost", "gain_s") > 0.1, "{study}");
    assert!(worth("blast", "cost_to_others_s") > 2.0 + worth("boost", "cost_to_others_s"), "{study}");
    assert!(
        study["better_driver_wins"]["mean"].as_f64() > Some(0.6) && report["items_used_per_race"].as_f64() > Some(10.0),
        "{report}"
    );
}

#[test]
fn a_race_with_items_is_refused_while_one_of_them_cannot_be_read() {
    let game = Game::with_cars(1);
    std::fs::write(game.path("items/oil.json"), "{ \"lif_s\": 3 }").unwrap();
    let project = hairpin::project::Project::open(game.data.path());
    assert!(project.setup(&Lineup::default()).is_ok());
    let refusal = project.setup(&Lineup { items: Some(true), ..Lineup::default() }).err().unwrap().to_string();
    assert!(refusal.contains("oil.json") && refusal.contains("life_s"), "{refusal}");
}
