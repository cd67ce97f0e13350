//! How fair a fight each model player gets, over every shipped track. The settings were not tuned on these seeds.

use hairpin::sim::ai::Difficulty;
use hairpin::sim::person::{Input, Model, Preset};
use hairpin_lab::Summary;
use hairpin_tests::fairness::{on_a_stick, playtest_on, with_flat_curves};
use hairpin_tests::{shipped, track_ids};

const SEEDS: std::ops::Range<u64> = 70_000..70_052;

pub fn print(name: &str, summary: &Summary) {
    let columns = [
        ("near", "near_fraction"),
        ("close", "close_fraction"),
        ("place", "player_position"),
        ("wins", "win_fraction"),
        ("last", "last_fraction"),
        ("leader wins", "last_lap_leader_win_fraction"),
        ("front gains", "front_places_gained"),
        ("back gains", "back_places_gained"),
        ("shunts", "shunts_per_car_lap"),
    ];
    print!("{name:<24}");
    for (title, key) in columns {
        let chance = summary.by_chance(key).map_or(String::new(), |chance| format!(" ({chance:.2})"));
        print!("  {title} {:.2}{chance}", summary.measure(key).mean);
    }
    println!();
}

pub fn matched() {
    println!("In brackets is what chance gives.");
    for preset in Preset::SHIPPED.iter().copied() {
        for input in Input::ALL.iter().copied() {
            let summary = playtest_on(&track_ids(), &shipped(), Model { preset, input }, Difficulty::Matched, SEEDS);
            print(&format!("{} on {}", preset.word(), input.word()), &summary);
        }
    }
    let average = on_a_stick(Preset::Average);
    print("average, flat curves", &playtest_on(&track_ids(), &with_flat_curves(), average, Difficulty::Matched, SEEDS));
}

pub fn levels() {
    use Difficulty::*;
    let seeds = SEEDS.start..SEEDS.start + 26;
    for (level, preset) in [
        (Easy, Preset::Novice),
        (Medium, Preset::Average),
        (Hard, Preset::Expert),
        (Expert, Preset::Expert),
        (None, Preset::Novice),
    ] {
        let summary = playtest_on(&track_ids(), &shipped(), on_a_stick(preset), level, seeds.clone());
        print(&format!("{}, level {}", preset.word(), level.word()), &summary);
    }
}
