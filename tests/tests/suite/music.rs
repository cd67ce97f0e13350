//! Nobody can listen in a test, so levels, seams and differences are measured.

use std::fs;

use hairpin::project::{Project, THEMES, theme_file};
use hairpin::sim::track::theme::{Music, ThemeSpec};
use hairpin::sim::{Controls, Session};
use hairpin_engine::audio::{Piece, Playing, Recording, Synth};
use hairpin_tests::*;
use hairpin_view::music::{arrange, is_lifted};
use hairpin_view::{Rig, Shot, sound};

const RATE: usize = 32_000;

fn render(synth: &mut Synth, seconds: f32) -> Vec<f32> {
    (0..(seconds * RATE as f32) as usize).map(|_| synth.sample(1.0 / RATE as f32)[0]).collect()
}

fn play(piece: Piece, is_lifted: bool, seconds: f32) -> Vec<f32> {
    let mut synth = Synth::default();
    synth.set_music(&Playing { piece: Some(piece), gain: 1.0, is_lifted });
    render(&mut synth, seconds)
}

fn level_db(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).log10()
}

fn largest_step(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

fn shipped_music() -> Vec<(String, Music)> {
    let project = shipped();
    let of_theme = |id: &str| (id.to_owned(), project.theme(id).unwrap().1.music.clone());
    project
        .ids(THEMES)
        .into_iter()
        .map(of_theme)
        .chain([("menus".into(), project.settings().menu_music.clone())])
        .collect()
}

#[test]
fn every_tune_is_at_one_level_does_not_clip_comes_round_without_a_gap_and_lifts() {
    for (name, music) in shipped_music() {
        let score = arrange(&music).unwrap();
        let (seconds, piece) = (score.seconds(), Piece::Score(score.into()));
        let [plain, lifted] = [false, true].map(|is_lifted| play(piece.clone(), is_lifted, seconds + 2.0));
        let (level, lift) = (level_db(&plain), level_db(&lifted) - level_db(&plain));
        let peak = lifted.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        let seam = (seconds * RATE as f32) as usize;
        let seam_level = level_db(&plain[seam - RATE / 10..seam + RATE / 10]) - level;
        println!(
            "{name}: {seconds:.0} s at {level:.1} dB, lifted by {lift:.1} dB to a peak of {peak:.2}, seam {seam_level:+.1} dB"
        );
        assert!((-25.0..-17.0).contains(&level) && (1.0..4.0).contains(&lift) && peak < 0.8, "{name}");
        assert!(seam_level.abs() < 6.0, "{name}");
        assert!(largest_step(&plain[seam - 50..seam + 50]) <= largest_step(&plain[RATE..seam - 50]), "{name}");
    }
}

/// A tone of 1 s that ends on a crest, so that a bare loop would click.
fn tone_as_wav() -> Vec<u8> {
    let sample = |index: u32| ((index as f32 / 8000.0 * 100.25 * std::f32::consts::TAU).sin() * 30_000.0) as i16;
    let format = [16_u32, 0x0001_0001, 8000, 16_000, 0x0010_0002].map(u32::to_le_bytes).concat();
    let samples: Vec<u8> = (0..8000).flat_map(|index| sample(index).to_le_bytes()).collect();
    [b"RIFF", &16_036_u32.to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &16_000_u32.to_le_bytes(), &samples]
        .concat()
}

#[test]
fn a_designers_recording_loops_without_a_click_and_a_bad_one_is_named() {
    let data = scratch_data();
    let path = data.path().join("music/mine.wav");
    let mut project = Project::open(data.path());
    project.edit("test", &theme_file("moor"), |theme: &mut ThemeSpec| theme.music.file = "mine.wav".into());
    assert_eq!(project.store.save(), []);
    let complaint = || String::from_utf8(pitwall(&["check", "--data", data.path().to_str().unwrap()]).stderr).unwrap();
    assert!(complaint().contains("moor.json") && complaint().contains("mine.wav"));
    fs::create_dir(data.path().join("music")).unwrap();
    fs::write(&path, "not audio").unwrap();
    assert!(complaint().contains("mine.wav: it cannot be read as audio"), "{}", complaint());
    fs::write(&path, tone_as_wav()).unwrap();
    assert_eq!(complaint(), "");
    let heard = play_file(&path, 3);
    assert!(level_db(&heard[2 * RATE..]) > -18.0 && largest_step(&heard) < 0.02, "{}", largest_step(&heard));
}

/// A test listens faster than a person does, so it waits for the decoder before each second.
fn play_file(path: &std::path::Path, seconds: usize) -> Vec<f32> {
    let recording = std::sync::Arc::new(Recording::load(path).unwrap());
    let mut synth = Synth::default();
    synth.set_music(&Playing { piece: Some(Piece::Recording(recording.clone())), gain: 1.0, is_lifted: false });
    let second = |_| {
        window::wait_until("a second is decoded", || recording.ready_s() > 1.0);
        render(&mut synth, 1.0)
    };
    (0..seconds).flat_map(second).collect()
}

#[test]
fn music_is_read_as_programs_write_it_and_opus_is_named() {
    assert!(level_db(&play_file(&fixture("inputs/music/piped.wav"), 3)[2 * RATE..]) > -40.0);
    let refusal = Recording::check(&fixture("inputs/music/opus.ogg")).unwrap_err().to_string();
    assert!(refusal.contains("Opus") && refusal.contains("save it as"), "{refusal}");

    // An ID3 tag with 3 MB of cover art, and then some frames of silence.
    let art = [&b"\0image/jpeg\0\x03\0"[..], &vec![7; 3 << 20]].concat();
    let frame = [&b"APIC"[..], &(art.len() as u32).to_be_bytes(), &[0, 0], &art].concat();
    let size = [21, 14, 7, 0].map(|shift| (frame.len() >> shift) as u8 & 0x7f);
    let silence = [&[0xff, 0xfb, 0x90, 0x00][..], &[0; 413]].concat().repeat(40);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("art.mp3");
    fs::write(&path, [&b"ID3\x03\0\0"[..], &size, &frame, &silence].concat()).unwrap();
    Recording::check(&path).unwrap();
}

#[test]
fn a_long_recording_is_decoded_only_a_little_ahead() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.wav");
    write_silent_wav(&path, 600);
    let recording = Recording::load(&path).unwrap();
    window::wait_until("it has started", || recording.ready_s() > 1.0);
    assert!(recording.ready_s() <= 2.0);
}

#[test]
fn a_tune_that_cannot_be_read_names_its_fault() {
    let mut project = shipped();
    project.edit("test", &theme_file("moor"), |theme: &mut ThemeSpec| theme.music.melody = "1 2 9".into());
    project.refresh();
    let errors = project.check();
    assert!(errors[0].to_string().contains("music.melody: '9' after step 2"), "{errors:?}");
}

#[test]
fn the_music_lifts_for_the_last_lap() {
    let mut laps = Vec::new();
    Session::new(ai_race("seawall", 1, 2, 0)).run(|session| {
        laps.push((session.race.cars()[0].progress.laps_done(), is_lifted(&session.race, 0)));
    });
    laps.dedup();
    assert_eq!(laps, [(0, false), (1, true), (2, false)]);
}

#[test]
fn at_the_same_revs_each_car_has_its_own_voice() {
    let mut clips = sound::Clips::new(&shipped());
    let voice = |(_, vehicle): &(String, hairpin::sim::Vehicle)| {
        let mut setup = player_race("seawall", 0, 1, 0);
        setup.roster[0].vehicle = vehicle.clone().into();
        let mut session = started(setup);
        drive(&mut session, Controls { throttle: 1.0, ..Controls::default() }, 0.1, |_| {});
        let camera = Rig::new(&session.race, 0, Shot::Chase).camera(&session.race, 1.0, 0.0);
        // At one pitch too, so that only the timbre is left.
        let mut mix = sound::mix(&session.race, &camera, &[0], [1.0, 0.0], &mut clips);
        mix.motors[0].hz = 120.0;
        let mut synth = Synth::default();
        synth.set(&mix);
        synth.set_timbres(&sound::timbres(&session.race));
        render(&mut synth, 1.0).split_off(RATE / 2)
    };
    let voices: Vec<_> = vehicles().iter().map(voice).collect();
    for (index, one) in voices.iter().enumerate() {
        for other in &voices[..index] {
            let difference: Vec<_> = one.iter().zip(other).map(|(one, other)| one - other).collect();
            assert!(level_db(&difference) > level_db(one) - 20.0, "{index}: {}", level_db(&difference) - level_db(one));
        }
    }
}
