//! A review as one page.

use anyhow::Result;
use hairpin_lab::review::{MarkKind, Review};

use super::{charts, findings};
use crate::html::{self, cell, key, section, table, text};

pub fn page(review: &Review) -> Result<String> {
    let mut body = String::new();
    for index in 0..review.groups.len() {
        body += &group(review, index)?;
    }
    let notes =
        review.notes.iter().map(|(file, note)| format!("<p>{} {}.</p>", text(&file.to_string_lossy()), text(note)));
    let skipped = review.skipped.iter().map(|error| format!("<p class=bad>Skipped: {}</p>", text(&error.to_string())));
    let files: String = notes.chain(skipped).collect();
    if !files.is_empty() {
        body += &section("wide", "The files", &files, "");
    }
    let headline = format!("Replays: {}. They are grouped by the track's version and the car's tuning", review.replays);
    Ok(html::page("Hairpin review", &headline, &body))
}

fn group(review: &Review, index: usize) -> Result<String> {
    let group = &review.groups[index];
    let players = || group.drives.iter().map(|(player, _)| &review.players[*player]);
    let lines = players().zip(charts::PLAYERS).map(|(player, colour)| key(colour, &text(&player.label())));
    let lines: String = lines.chain([key(charts::AI, "the AI at skill 1")]).collect();
    let marks: String =
        MarkKind::ALL.iter().zip(charts::MARKS).map(|(kind, colour)| key(colour, kind.verb())).collect();
    let mut body = section(
        "wide",
        &text(&group.title()),
        &charts::map(review, index)?,
        &format!("Dots: {marks}<br>Lines: {lines}"),
    );

    let speed = charts::along_the_lap(group, "km/h", |[_, speed, _]| speed * 3.6)?;
    let line = charts::along_the_lap(group, "metres to the right", |[.., lateral]| lateral)?;
    body += &section("wide", "Speed and line", &(speed + &line), &format!("Means over the laps. {lines}"));

    let corners = review.corner_costs(index).into_iter().map(|cost| {
        let place = format!("{:.0} to {:.0} m", cost.corner.from_m, cost.corner.to_m);
        cell("", cost.number) + &cell("", place) + &cell("", format!("{:+.2} s", cost.lost_s)) + &cell("", cost.mishaps)
    });
    let header = ["corner", "with its braking and exit", "against the AI", "mishaps"].map(String::from);
    body += &section(
        "wide",
        "The corners that cost most",
        &table(&header, corners),
        "Each time through, over all the players.",
    );

    let rows = players().map(|player| {
        let count = |kind| cell("", player.marks_of(kind).filter(|mark| mark.group == index).count());
        cell("", text(&player.label())) + &cell("", findings::result(player)) + &MarkKind::ALL.map(count).concat()
    });
    let header: Vec<_> =
        ["player", "result"].into_iter().chain(MarkKind::ALL.map(MarkKind::verb)).map(String::from).collect();
    Ok(body + &section("wide", "The players", &table(&header, rows), ""))
}
