use hairpin::sim::Session;
use hairpin_engine::audio::{Cue, Mix, Motor, Synth};
use hairpin_tests::*;
use hairpin_view::{Rig, Shot, rumble, sound};

const RATE: usize = 48_000;

fn render(synth: &mut Synth, samples: usize) -> Vec<[f32; 2]> {
    (0..samples).map(|_| synth.sample(1.0 / RATE as f32)).collect()
}

fn settled(mix: &Mix) -> Vec<[f32; 2]> {
    let mut synth = Synth::default();
    synth.set(mix);
    render(&mut synth, RATE / 2).split_off(RATE / 4)
}

fn loudness(samples: &[[f32; 2]], channel: usize) -> f32 {
    (samples.iter().map(|sample| sample[channel].powi(2)).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The strongest frequency from 20 to 600 Hz.
fn pitch(samples: &[[f32; 2]]) -> u32 {
    let turned = |hz: u32, index: usize| {
        glam::Vec2::from_angle(std::f32::consts::TAU * (hz as usize * index) as f32 / RATE as f32)
    };
    let strength = |hz: &u32| {
        samples
            .iter()
            .enumerate()
            .step_by(4)
            .map(|(index, sample)| turned(*hz, index) * sample[0])
            .sum::<glam::Vec2>()
            .length()
    };
    (20..600).step_by(2).max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap()
}

#[test]
fn the_pitch_rises_with_the_revs() {
    let mut clips = sound::Clips::new(&shipped());
    let mut session = Session::new(player_race("seawall", 0, 1, 0));
    let camera = Rig::new(&session.race, 0, Shot::Chase).camera(&session.race, 1.0, 0.0);
    let heard = [0; 4].map(|_| {
        drive(&mut session, FLAT_OUT, 0.07, |_| {});
        (
            session.race.cars()[0].state.rpm,
            pitch(&settled(&sound::mix(&session.race, &camera, &[0], [1.0, 1.0], &mut clips))),
        )
    });
    assert!(heard.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "{heard:?}");
}

#[test]
fn an_engine_is_louder_under_load_and_on_its_own_side() {
    let motor =
        |load, pan| settled(&Mix { motors: vec![Motor { id: 0, hz: 150.0, load, gain: 1.0, pan }], ..Mix::default() });
    assert!(loudness(&motor(1.0, 0.0), 0) > 1.4 * loudness(&motor(0.0, 0.0), 0));
    assert!(loudness(&motor(1.0, 1.0), 1) > 3.0 * loudness(&motor(1.0, 1.0), 0));
}

#[test]
fn each_sound_is_heard_and_all_together_do_not_clip() {
    let quiet = Mix::default;
    assert!(loudness(&settled(&quiet()), 0) < 1e-4);
    for mix in [
        Mix { squeal: 1.0, ..quiet() },
        Mix { gravel: 1.0, ..quiet() },
        Mix { splash: 1.0, ..quiet() },
        Mix { kerb: 1.0, ..quiet() },
        Mix { wind: 1.0, ..quiet() },
        Mix { whoosh: 1.0, ..quiet() },
    ] {
        assert!((0.02..0.3).contains(&loudness(&settled(&mix), 0)), "{mix:?}: {}", loudness(&settled(&mix), 0));
    }
    let (mut synth, motors) = (
        Synth::default(),
        (0..20).map(|id| Motor { id, hz: 90.0 + id as f32, load: 1.0, gain: 1.0, pan: 0.0 }).collect(),
    );
    synth.set(&Mix {
        motors,
        squeal: 1.0,
        gravel: 1.0,
        splash: 1.0,
        kerb: 1.0,
        wind: 1.0,
        whoosh: 1.0,
        loops: Vec::new(),
    });
    (0..30).for_each(|_| synth.play(Cue::Thud { gain: 1.0, pan: 0.0 }));
    assert!(render(&mut synth, RATE).as_flattened().iter().all(|sample| sample.abs() < 0.96));
}

#[test]
fn each_move_is_heard_felt_and_seen_by_the_camera() {
    let mut clips = sound::Clips::new(&shipped());
    let mut session = Session::new(ai_race("neon", 2, 1, 0));
    let mut rig = Rig::new(&session.race, 1, Shot::Chase);
    let (mut cues, mut kicking, mut cruising) = (Vec::new(), (0.0_f32, 0.0_f32), 0.0_f32);
    while !session.is_done() {
        session.step(&[]);
        let race = &session.race;
        rig.step(race);
        let [still, lively] = [0.0, 1.0].map(|shake| rig.camera(race, 1.0, shake));
        cues.extend(sound::cues(race, &still, &[1], 1.0, &mut clips));
        let widening = (lively.field_of_view - still.field_of_view).to_degrees();
        if race.cars()[1].handling.moves.kick_s > 0.0 {
            kicking = (kicking.0.max(widening), kicking.1.max(rumble::strength(race, &rig)));
        } else if race.time() < 2.0 {
            cruising = cruising.max(widening).max(rumble::strength(race, &rig));
        }
    }
    assert!(kicking.0 > 6.0 && kicking.1 > 0.5 && cruising < 0.05, "{kicking:?}, {cruising}");
    let blast = cues.iter().find(|cue| matches!(cue, Cue::Blast { gain: 1.0, .. })).unwrap();
    assert!(cues.iter().any(|cue| matches!(cue, Cue::Beep { hz: 1175.0, .. })));
    for cue in [blast.clone(), Cue::Rasp { gain: 1.0, pan: 0.0 }] {
        let mut synth = Synth::default();
        synth.play(cue.clone());
        let heard = loudness(&render(&mut synth, RATE / 8), 0);
        assert!((0.03..0.4).contains(&heard), "{cue:?}: {heard}");
    }
}

#[test]
fn a_whole_race_stays_well_under_the_limiter() {
    let mut clips = sound::Clips::new(&shipped());
    let (mut session, mut synth, mut heard) =
        (Session::new(player_race("quarry", 7, 1, 0)), Synth::default(), Vec::new());
    let mut rig = Rig::new(&session.race, 0, Shot::Chase);
    for _ in 0..3600 {
        session.step(&[]);
        rig.step(&session.race);
        let camera = rig.camera(&session.race, 1.0, 0.0);
        synth.set(&sound::mix(&session.race, &camera, &[0], [1.0, 1.0], &mut clips));
        sound::cues(&session.race, &camera, &[0], 1.0, &mut clips).into_iter().for_each(|cue| synth.play(cue));
        heard.extend(render(&mut synth, RATE / 120));
    }
    assert!((0.05..0.35).contains(&loudness(&heard, 0)), "{}", loudness(&heard, 0));
    assert!(heard.as_flattened().iter().filter(|sample| sample.abs() > 0.8).count() < heard.len() / 1000);
}

/// A second of a pure tone, as a WAV file.
fn write_tone(path: &std::path::Path, hz: f32) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    write_silent_wav(path, 1);
    let mut bytes = std::fs::read(path).unwrap();
    for (index, frame) in bytes[44..].chunks_exact_mut(4).enumerate() {
        let level = (20_000.0 * (index as f32 * hz / 44_100.0 * std::f32::consts::TAU).sin()) as i16;
        frame.copy_from_slice(&level.to_le_bytes().repeat(2));
    }
    std::fs::write(path, bytes).unwrap();
}

#[test]
fn audio_files_take_the_place_of_an_effect_an_engine_and_a_surface() {
    let data = scratch_data();
    let write = |name: &str, text: &str| std::fs::write(data.path().join(name), text).unwrap();
    for (name, hz) in [("pip", 300.0), ("motor", 100.0), ("road", 500.0)] {
        write_tone(&data.path().join(format!("sounds/{name}.wav")), hz);
    }
    write("game.json", r#"{ "sounds": { "countdown": "pip.wav" } }"#);
    write("settings.json", r#"{ "ai": [], "surfaces": { "tarmac": { "sound": { "file": "road.wav" } } } }"#);
    write("vehicles/kestrel.json", r#"{ "sound": { "file": "motor.wav", "file_rpm": 2000 } }"#);
    let project = hairpin::project::Project::open(data.path());
    assert_eq!(project.media_errors(), []);

    let mut clips = sound::Clips::new(&project);
    let lineup = hairpin::project::Lineup { players: 1, ..Default::default() };
    let mut session = hairpin::sim::Session::new(project.setup(&lineup).unwrap());
    let camera = hairpin_view::Rig::new(&session.race, 0, hairpin_view::Shot::Chase).camera(&session.race, 1.0, 0.0);
    let mut cues = Vec::new();
    while session.race.time() < 2.0 {
        session.step(&[FLAT_OUT]);
        cues.extend(sound::cues(&session.race, &camera, &[0], 1.0, &mut clips));
    }
    let mut synth = Synth::default();
    synth.play(cues[0].clone());
    assert_eq!(pitch(&render(&mut synth, RATE / 2)), 300);
    assert!(matches!(cues.last(), Some(Cue::Beep { .. })), "the start keeps its own sound");

    let mut heard = |levels| pitch(&settled(&sound::mix(&session.race, &camera, &[0], levels, &mut clips)));
    let expected = 100.0 * session.race.cars()[0].state.rpm / 2000.0;
    assert!((heard([1.0, 0.0]) as f32 - expected).abs() < 4.0);
    assert_eq!(heard([0.0, 1.0]), 500);

    write("sounds/pip.wav", "not a sound");
    assert!(project.media_errors()[0].to_string().contains("game.json: sounds.countdown: "));
}
