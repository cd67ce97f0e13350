//! A short note of what an edit changed.

use hairpin_engine::tuning::Tunable;

use hairpin_content::project::differences;
use hairpin_race::sim::Setup;

fn fields<T: Tunable + PartialEq>(label: &str, old: &T, new: &T, notes: &mut Vec<String>) {
    if old == new {
        return;
    }
    for [field, old, new] in differences(&old.to_value(), &new.to_value()) {
        let note = format!("{label}: {field} from {old} to {new}");
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}

/// Such as `kestrel: chassis.mass_kg from 1200 to 1400, and 2 more`. With no change, it is the models that did.
pub fn note(old: &Setup, new: &Setup) -> String {
    let mut notes = Vec::new();
    if old.laps != new.laps {
        notes.push(format!("Laps from {} to {}", old.laps, new.laps));
    }
    if old.roster.len() != new.roster.len() {
        notes.push(format!("Cars from {} to {}", old.roster.len(), new.roster.len()));
    }
    for (old, new) in old.roster.iter().zip(&new.roster) {
        if old.vehicle_id == new.vehicle_id {
            fields(&new.vehicle_id, &*old.vehicle, &*new.vehicle, &mut notes);
        } else {
            notes.push(format!("{} now drives the {}", new.name, new.vehicle_id));
        }
    }
    fields(&new.track_id, &old.track.layout, &new.track.layout, &mut notes);
    if old.track.layout.theme_file == new.track.layout.theme_file && !new.track.layout.theme_file.is_empty() {
        fields(&new.track.layout.theme_file, &**old.track.theme(), &**new.track.theme(), &mut notes);
    }
    fields("Settings", &*old.settings, &*new.settings, &mut notes);
    for (old, new) in old.extras.items.iter().zip(&new.extras.items).filter(|(old, new)| old.id == new.id) {
        fields(&new.id, &old.item, &new.item, &mut notes);
    }
    if old.scripts != new.scripts || (notes.is_empty() && old.extras != new.extras) {
        notes.push("The rules have changed".into());
    }
    match &notes[..] {
        [] => "A model has changed".into(),
        [only] => only.clone(),
        [first, rest @ ..] => format!("{first}, and {} more", rest.len()),
    }
}
