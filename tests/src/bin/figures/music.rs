//! What a long recording costs.

use hairpin_engine::audio::{Piece, Playing, Recording, Synth};
use hairpin_tests::{memory_mib, write_silent_wav};

pub fn music() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hour.wav");
    write_silent_wav(&path, 3600);
    let before = memory_mib("VmHWM");
    let recording = std::sync::Arc::new(Recording::load(&path).unwrap());
    let mut synth = Synth::default();
    synth.set_music(&Playing { piece: Some(Piece::Recording(recording.clone())), gain: 1.0, is_lifted: false });
    for _ in 0..1900 {
        hairpin_tests::window::wait_until("it is decoded", || recording.ready_s() > 1.9);
        for _ in 0..19 {
            synth.sample(0.1);
        }
    }
    println!("playing an hour of music adds {:.1} MiB to the peak", memory_mib("VmHWM") - before);
}
