//! The road of Endless: how it follows skill, and what 100 km of it cost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec3Swizzles;
use hairpin_engine::render::{Quality, View};
use hairpin_tests::memory_mib;
use hairpin_tests::modes::{Player, endless, endless_hardness};
use hairpin_view::Stage;

pub fn endless_road() {
    for skill in [0.0, 0.5, 1.0] {
        println!("AI skill {skill}, over 30 km: {:.2?}", endless_hardness(skill, 1, 30.0));
    }

    // As in the window: recorded, and with the scene arranged.
    let mut player = Player::new(1.0);
    let mut mode_session = player.start_truly_endless().recorded();
    let mut stage = Stage::new(&mode_session.session().race, player.project.store.root(), &[0]);
    let (mut frames_ms, mut furthest_m, mut airborne_ticks, mut next_report_km) = (Vec::new(), 0.0_f32, 0, 10.0);
    while endless(&mode_session).score() < 100_000.0 {
        let (before, start) = (Arc::as_ptr(&mode_session.session().race.setup().track), Instant::now());
        mode_session.step(&[], &mut player.profile);
        let race = &mode_session.session().race;
        stage.step(race);
        let is_new = before != Arc::as_ptr(&race.setup().track);
        let arrange = |stage: &mut Stage| {
            stage.arrange(race, 1.0, &[View::whole(stage.rigs[0].camera(race, 1.0, 0.0))], Quality::High)
        };
        if is_new {
            arrange(&mut stage);
            let starting = start.elapsed();
            // A real stretch leaves seconds for the work beside the game. The frame that takes it in counts too.
            let mut taking = Duration::ZERO;
            while !Arc::ptr_eq(&stage.landscape.track, &race.setup().track) {
                std::thread::sleep(Duration::from_millis(30));
                let start = Instant::now();
                arrange(&mut stage);
                taking = start.elapsed();
            }
            frames_ms.push(starting.max(taking).as_secs_f64() * 1000.0);
        }
        furthest_m = furthest_m.max(race.cars()[0].state.motion.pose.position.xz().length());
        airborne_ticks += u32::from(race.has_started() && race.cars()[0].state.wheels_down() < 4);
        if endless(&mode_session).score() >= next_report_km * 1000.0 {
            println!("{next_report_km} km: {:.1} MiB", memory_mib("VmRSS"));
            next_report_km += 30.0;
        }
    }
    frames_ms.sort_by(f64::total_cmp);
    let [median, high, worst] =
        [0.5, 0.99, 1.0].map(|share| frames_ms[((frames_ms.len() - 1) as f64 * share) as usize]);
    println!(
        "{} renewals take {median:.2} ms of a frame; 99% are within {high:.2} ms, and the worst is {worst:.2} ms",
        frames_ms.len()
    );
    let respawns = mode_session.session().race.cars()[0].tally.respawns;
    println!(
        "{respawns} respawns, {airborne_ticks} ticks with a wheel off the ground, at most {furthest_m:.0} m from the origin"
    );
}
