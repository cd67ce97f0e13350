use hairpin_tests::soak::Soak;

#[test]
fn random_controls_edits_joins_and_track_changes_lose_no_car() {
    let mut soak = Soak::new(7);
    (0..6).for_each(|_| soak.race(60));
    (0..2).for_each(|_| soak.scripted_race(60));
    assert!(soak.tally.edits > 80 && soak.tally.respawns > 50 && soak.tally.rewinds > 5, "{:?}", soak.tally);
}
