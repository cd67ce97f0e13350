//! What scripts and items cost, and how soon an edit to a script is obeyed.

use std::time::{Duration, Instant};

use hairpin::modes::ModeSession;
use hairpin::project::{ITEMS, Lineup, LiveData};
use hairpin_engine::clock::TICK_RATE;
use hairpin_tests::party::{Game, costs_of_a_hit, mode_ids, run_to};
use hairpin_tests::{ai_race, shipped, track_ids};

/// The least time that one car takes for one tick, over a race's first half minute.
fn cost(game: &Game, mode: &str) -> f64 {
    let mut session = game.start(mode);
    let (started, mut car_ticks) = (Instant::now(), 0);
    while session.race().time() < 30.0 {
        session.advance(&[]);
        car_ticks += session.race().cars().len();
    }
    started.elapsed().as_secs_f64() / car_ticks as f64
}

pub fn scripts() {
    let mut game = Game::with_cars(8);
    game.lineup.track = Some("seawall".into());
    let mut modes: Vec<_> = mode_ids().into_iter().map(|id| (id, false)).collect();
    modes.push(("quick-race".into(), true));
    for (mode, has_items) in modes {
        // They take turns, since this computer's speed drifts.
        let [mut plain, mut own] = [f64::MAX; 2];
        for _ in 0..15 {
            game.lineup.items = None;
            plain = plain.min(cost(&game, "quick-race"));
            game.lineup.items = Some(has_items);
            own = own.min(cost(&game, &mode));
        }
        println!("{}: {:+.1}% a tick", if has_items { "items" } else { &mode }, 100.0 * (own / plain - 1.0));
    }
    println!("a saved edit is obeyed in at most {:.0} ms", slowest_edit(&mut game).as_secs_f64() * 1000.0);
}

/// From writing the file to the ruling that it asks for, in a loop of 60 frames a second.
fn slowest_edit(game: &mut Game) -> Duration {
    let script = |score: u32| {
        format!(
            "fn on_grid() {{ after(0, \"\"); }} fn on_timer(name) {{ for car in cars() {{ car.score = {score}; }} after(0, \"\"); }}"
        )
    };
    let mut session: ModeSession = game.play(&script(0));
    run_to(&mut session, 1.0);
    let mut data = LiveData::open(game.data.path(), Lineup { script: Some("own".into()), ..game.lineup.clone() });
    let edit = |score: u32| {
        let written = Instant::now();
        std::fs::write(game.path("rules/own.rhai"), script(score)).unwrap();
        while session.race().cars()[0].standing.score != score as f32 {
            std::thread::sleep(Duration::from_secs(1) / 60);
            if data.poll() {
                session.apply(data.setup(Some(session.race().setup())).unwrap());
            }
            (0..TICK_RATE / 60).for_each(|_| session.advance(&[]));
        }
        written.elapsed()
    };
    (1..=20).map(edit).max().unwrap()
}

pub fn hits() {
    let project = shipped();
    for (id, item) in
        project.ids(ITEMS).into_iter().map(|id| project.item(id).unwrap()).filter(|(_, it)| it.effects.hurt())
    {
        let mut costs: Vec<_> =
            track_ids().iter().flat_map(|track| costs_of_a_hit(ai_race(track, 1, 3, 0), item, 2)).collect();
        costs.sort_by(f32::total_cmp);
        let (count, over) = (costs.len(), costs.iter().filter(|cost| **cost >= 2.0).count());
        println!(
            "{id}: median {:.2} s, worst {:.2} s; {over} of {count} cost 2 s or more",
            costs[count / 2],
            costs[count - 1]
        );
    }
}
