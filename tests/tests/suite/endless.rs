use glam::Vec3Swizzles;
use hairpin::modes::endless;
use hairpin::modes::endless::Judging;
use hairpin::sim::Controls;
use hairpin::sim::track::OPEN_RANGE_M;
use hairpin_tests::modes::{Player, endless, endless_hardness};

#[test]
fn a_better_driver_is_given_a_harder_road() {
    for seed in [1, 2] {
        let [poor, good] = [0.0, 1.0].map(|skill| endless_hardness(skill, seed, 8.0));
        assert!(
            good.degrees_per_km > 1.15 * poor.degrees_per_km && good.width_m < poor.width_m - 1.0,
            "{poor:?} {good:?}"
        );
    }
}

#[test]
fn wall_hits_and_time_off_the_road_each_count_against_a_driver() {
    let after = |wall_hits, off_road| Judging::default().update(0.5, 1.0, wall_hits, off_road);
    assert!(after(0, 0.0) > 0.5 && after(1, 0.0) < 0.5 && after(0, 0.5) < 0.5);
}

#[test]
fn the_run_ends_with_its_clock_and_the_distance_is_kept() {
    let mut player = Player::new(0.5);
    let mode_session = player.play(&endless::KIND.choice());
    let score = endless(&mode_session).score();
    assert!((4000.0..25_000.0).contains(&score) && endless(&mode_session).clock() == 0.0, "{score}");
    player.relaunch();
    assert_eq!(player.profile.records().endless_m, score.floor() as f32);
}

#[test]
fn the_road_is_whole_near_the_origin_and_of_one_size_however_far_it_goes() {
    for (first_skill, seed) in [(0.0, 3), (1.0, 4)] {
        let mut player = Player::new(1.0);
        player.lineup.seed = seed;
        player.change_rules(|rules| {
            (rules.endless.judging.first_skill, rules.endless.judging.latest_share) = (first_skill, 0.0)
        });
        let mut mode_session = player.start_truly_endless();
        player.drive(&mut mode_session, 1000.0, |mode_session| {
            let race = &mode_session.session().race;
            let (car, track) = (&race.cars()[0], &race.setup().track);
            let position = car.state.motion.pose.position;
            assert!(car.last_reset.is_none() && car.place.height.abs() < 0.5, "{:?} {:?}", car.last_reset, car.place);
            assert!(position.xz().length() < OPEN_RANGE_M && track.stations.len() < 800, "{position}");
            assert!(track.built_length() - car.place.distance > 700.0);
            endless(mode_session).score() > 15_000.0
        });
    }
}

#[test]
fn driving_off_the_back_of_the_road_puts_the_car_on_it_again() {
    let mut player = Player::new(1.0);
    let mut mode_session = player.start(&endless::KIND.choice());
    while mode_session.ended_at().is_none() {
        mode_session.step(&[Controls { brake: 1.0, ..Controls::default() }], &mut player.profile);
        assert!(mode_session.session().race.cars()[0].state.motion.pose.position.y > -20.0);
    }
    let car = &mode_session.session().race.cars()[0];
    assert!(
        car.tally.respawns > 0 && endless(&mode_session).score() < 1.0,
        "{:?} {}",
        car.tally,
        endless(&mode_session).score()
    );
}
