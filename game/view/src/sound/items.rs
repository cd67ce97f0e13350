//! What items sound like.

use hairpin_engine::audio::Cue;
use hairpin_engine::camera::Camera;
use hairpin_race::sim::race::{Event, RaceState};

use super::{Clips, placed};

/// The warning sounds this often while the shot is far off, and twice as often from this near.
const WARNING_EVERY_TICKS: u64 = 24;
const URGENT_S: f32 = 1.0;

/// The sounds of the last tick's items.
pub fn cues(race: &RaceState, camera: &Camera, watched: &[usize], effects: f32, clips: &mut Clips) -> Vec<Cue> {
    let heard = |car: usize| {
        let (loudness, pan) = placed(camera, race.cars()[car].state.motion.pose.position);
        if watched.contains(&car) { (effects, 0.0) } else { (effects * loudness * loudness, pan) }
    };
    let mut cues = Vec::new();
    for event in race.events() {
        match *event {
            Event::ItemUsed { car, item } => {
                let Some(sound) = race.item(item).map(|item| &item.sound) else { continue };
                let (gain, pan) = heard(car);
                if let Some(own) = clips.playback(&sound.file, gain, pan) {
                    cues.push(Cue::Clip(own));
                    continue;
                }
                cues.push(Cue::Beep { hz: sound.pitch_hz, seconds: 0.2, gain });
                cues.extend((sound.rush_s > 0.0).then_some(Cue::Blast { seconds: sound.rush_s, gain, pan }));
            }
            Event::ItemHit { car, .. } => {
                let (gain, pan) = heard(car);
                cues.push(clips.cue(|sounds| &sounds.item_hit, Cue::Thud { gain, pan }));
            }
            Event::ItemBlocked { car } => {
                cues.extend(clips.named("item_blocked", heard(car).0));
            }
            _ => {}
        }
    }
    let threats = watched.iter().filter_map(|car| race.threat_to(&race.cars()[*car]));
    let every = threats.map(|threat| WARNING_EVERY_TICKS / if threat.in_s < URGENT_S { 2 } else { 1 }).min();
    if every.is_some_and(|ticks| race.tick().is_multiple_of(ticks)) {
        cues.extend(clips.named("warning", 0.7 * effects));
    }
    cues
}
