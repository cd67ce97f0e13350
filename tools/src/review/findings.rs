//! A review, as text and as JSON.

use hairpin_lab::Company;
use hairpin_lab::review::{Drive, Mark, MarkKind, Player, Review};
use serde_json::{Value, json};

/// The text names this many of a group's corners, and of a player's mishaps.
const MOST_NAMED: usize = 3;
const MOST_MISHAPS: usize = 8;

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}

fn mark_json(mark: &Mark) -> Value {
    json!({
        "lap": mark.lap,
        "lap_distance_m": rounded(mark.lap_distance_m),
        "time_s": rounded(mark.time_s()),
        "position_m": mark.position.to_array().map(rounded),
        "speed_mps": rounded(mark.speed_mps),
        "group": mark.group,
    })
}

fn company_json(company: Company) -> Value {
    json!({
        "sandwiched_fraction": rounded(company.sandwiched),
        "close_fraction": rounded(company.close),
        "near_fraction": rounded(company.near),
    })
}

fn player_json(player: &Player) -> Value {
    let marks = |kind| player.marks_of(kind).map(mark_json).collect::<Value>();
    json!({
        "name": player.name,
        "replay": player.replay.to_string_lossy(),
        "track": player.track,
        "vehicle": player.vehicle,
        "input": player.input,
        "position": player.position,
        "cars": player.cars,
        "finished": player.has_finished,
        "lap_times_s": player.lap_times_s.iter().copied().map(rounded).collect::<Value>(),
        "fight": player.company.map(|[own, _]| company_json(own)),
        "fight_by_chance": player.company.map(|[_, chance]| company_json(chance)),
        "air_brake_uses": player.marks_of(MarkKind::AirBrake).count(),
        "wall_hits": marks(MarkKind::WallHit),
        "off_road": marks(MarkKind::OffRoad),
        "respawns": marks(MarkKind::PutBack),
        "braking": marks(MarkKind::Braking),
        "air_braking": marks(MarkKind::AirBrake),
        "good_flags": marks(MarkKind::GoodMoment),
        "bad_flags": marks(MarkKind::BadMoment),
    })
}

fn drive_json(drive: &Drive) -> Value {
    let column = |index: usize| drive.points().map(|point| rounded(point[index])).collect::<Value>();
    json!({ "lap_distance_m": column(0), "speed_mps": column(1), "lateral_m": column(2) })
}

pub fn json(review: &Review) -> Value {
    let groups = review.groups.iter().enumerate().map(|(index, group)| {
        let corners = review.corner_costs(index).into_iter().map(|cost| {
            json!({
                "number": cost.number,
                "from_m": rounded(cost.corner.from_m),
                "to_m": rounded(cost.corner.to_m),
                "lost_s": rounded(cost.lost_s),
                "mishaps": cost.mishaps,
            })
        });
        json!({
            "track": group.setup.track_id,
            "track_version": group.track_version,
            "vehicle": group.vehicle,
            "tuning": group.tuning,
            "players": group.drives.iter().map(|(player, _)| *player).collect::<Value>(),
            "corners": corners.collect::<Value>(),
            "players_line": drive_json(&group.everyone()),
            "ai_line": drive_json(&group.ai),
        })
    });
    let notes = review.notes.iter().map(|(file, note)| json!({ "file": file.to_string_lossy(), "note": note }));
    let skipped =
        review.skipped.iter().map(|error| json!({ "file": error.path.to_string_lossy(), "error": error.to_string() }));
    json!({
        "replays": review.replays,
        "players": review.players.iter().map(player_json).collect::<Value>(),
        "groups": groups.collect::<Value>(),
        "notes": notes.collect::<Value>(),
        "skipped": skipped.collect::<Value>(),
    })
}

/// Their place, and how close the fight was.
pub fn result(player: &Player) -> String {
    let ending = if player.has_finished { "finished" } else { "did not finish" };
    let Some([own, chance]) = player.company else { return format!("{ending}, alone") };
    format!(
        "{ending}, place {} of {}, with a rival within 3 s on each side for {:.0}% (by chance {:.0}%)",
        player.position,
        player.cars,
        100.0 * own.close,
        100.0 * chance.close
    )
}

pub fn text(review: &Review) -> String {
    let mut lines = vec![format!("Replays: {}. Skipped: {}.", review.replays, review.skipped.len())];
    for (index, group) in review.groups.iter().enumerate() {
        lines.push(format!("\n{}", group.title()));
        for cost in review.corner_costs(index).iter().take(MOST_NAMED) {
            lines.push(format!(
                "  Corner {}, at {:.0} m: {:+.2} s against the AI, mishaps: {}",
                cost.number, cost.corner.entry_m, cost.lost_s, cost.mishaps
            ));
        }
        for (player, _) in &group.drives {
            let player = &review.players[*player];
            let uses = player.marks_of(MarkKind::AirBrake).count();
            lines.push(format!("  {}: {}. Air brake uses: {uses}", player.label(), result(player)));
            let mishaps: Vec<_> =
                player.marks.iter().filter(|mark| mark.group == index && mark.kind.is_notable()).collect();
            for mark in mishaps.iter().take(MOST_MISHAPS) {
                lines.push(format!("    {} on lap {} at {:.0} m", mark.kind.verb(), mark.lap, mark.lap_distance_m));
            }
            if mishaps.len() > MOST_MISHAPS {
                lines.push(format!("    and {} more", mishaps.len() - MOST_MISHAPS));
            }
        }
    }
    lines.extend(review.notes.iter().map(|(file, note)| format!("Note: {} {note}.", file.display())));
    lines.join("\n")
}
