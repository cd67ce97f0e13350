//! What is only for show: the director, crashes' remains, ceremonies, photos and the screen saver.

use glam::Vec3;
use hairpin::sim::{Controls, Session};
use hairpin_engine::render::{Quality, View};
use hairpin_tests::*;
use hairpin_view::{Director, Rig, Shot, Stage};

#[test]
fn the_director_sees_more_passes_than_a_camera_that_takes_the_cars_in_turn() {
    let (mut passes, mut directed, mut in_turn) = (0, 0, 0);
    for track in ["seawall", "neon", "bowl"] {
        let mut session = Session::new(ai_race(track, 12, 2, 0));
        let (mut director, mut rig) = (Director::default(), Rig::new(&session.race, 0, Shot::Chase));
        let mut before = vec![0.0; 12];
        session.run(|session| {
            let race = &session.race;
            director.step(race, &mut rig);
            let now: Vec<_> = race.cars().iter().map(|car| car.progress.laps()).collect();
            for (one, other) in (0..12).flat_map(|one| (0..12).map(move |other| (one, other))) {
                if before[one] < before[other] && now[one] > now[other] {
                    passes += 1;
                    directed += usize::from([one, other].contains(&rig.car(race)));
                    in_turn += usize::from([one, other].contains(&(race.time() as usize / 5 % 12)));
                }
            }
            before = now;
        });
    }
    println!("of {passes} passes, the director shows {directed}, and taking the cars in turn {in_turn}");
    assert!(2 * directed > 3 * in_turn);
}

#[test]
fn a_hard_crash_leaves_pieces_and_a_clean_drive_leaves_none() {
    let left_behind = |steer: f32| {
        let mut session = started(on_layout(player_race("seawall", 0, 1, 0), stadium(|_, _| {})));
        let mut stage = Stage::new(&session.race, checkout(), &[0]);
        let count = |stage: &mut Stage, session: &Session| {
            stage.arrange(&session.race, 1.0, &[], Quality::Low);
            stage.moving().len()
        };
        session.race.relocate(0, Vec3::new(0.0, 0.0, 250.0), 40.0);
        let before = count(&mut stage, &session);
        drive(&mut session, Controls { steer, ..FLAT_OUT }, 3.0, |session| stage.step(&session.race));
        count(&mut stage, &session) - before
    };
    assert!(left_behind(0.0) == 0 && left_behind(1.0) >= 4, "{}", left_behind(1.0));
}

#[test]
fn a_rival_beside_the_camera_is_faded_in_that_view_alone() {
    let session = started(player_race("seawall", 1, 1, 0));
    let mut stage = Stage::new(&session.race, checkout(), &[0, 0]);
    let far = View::whole(stage.rigs[0].camera(&session.race, 1.0, 0.0));
    let [mut far, mut near] = [far; 2];
    far.camera.position += Vec3::Y * 20.0;
    near.camera.position = session.race.cars()[1].pose(1.0).position + Vec3::Y * 2.0;
    stage.arrange(&session.race, 1.0, &[far, near], Quality::Low);
    let mut masks: Vec<_> = stage.moving().iter().map(|part| part.faded_views).collect();
    masks.sort();
    masks.dedup();
    assert_eq!(masks, [0b00, 0b10]);
}

#[cfg(target_os = "linux")]
mod in_the_window {
    use hairpin_tests::window::{Desktop, opened, wait_until};

    #[test]
    fn the_screen_saver_races_until_a_key_is_pressed() {
        let mut desktop = Desktop::default();
        desktop.launch("--attract --size 640x360", &[]);
        desktop.xdotool("search --sync --onlyvisible --name ^Hairpin windowfocus --sync");
        desktop.press("x");
        desktop.finish();
        assert!(!desktop.home.path().join("replays").exists());
    }

    #[test]
    fn a_photo_is_saved_at_twice_the_windows_size() {
        let desktop = opened("--race --ai 0 --size 640x360");
        desktop.press("Escape");
        desktop.choose(&["Photo"]);
        desktop.wait_for("photo mode opens", |status| status["menu"] == "photo");
        desktop.press("Return");
        let path = desktop.home.path().join("photos/seawall-001.png");
        wait_until("the photo is saved", || path.exists());
        assert_eq!(image::image_dimensions(path).unwrap(), (1280, 720));
    }
}
