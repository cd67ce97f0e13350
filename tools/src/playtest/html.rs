//! A playtest's report as one page.

use anyhow::Result;
use hairpin_lab::{Heat, Summary};

use super::charts;
use super::findings::Findings;
use crate::html::{self, cell, css, key, section, table, text};

pub fn page(findings: &Findings, heat: &[Heat]) -> Result<String> {
    let summary = &findings.summary;
    let mut body = String::new();
    if !findings.failures.is_empty() {
        body += &section(
            "wide",
            "Thresholds that failed",
            &findings
                .failures
                .iter()
                .map(|failure| format!("<div class=bad>{}</div>", text(failure)))
                .collect::<String>(),
            "",
        );
    }
    let keys: String = Summary::ROWS.iter().zip(charts::ROW_COLOURS).map(|(name, colour)| key(colour, name)).collect();
    body += &section(
        "",
        "Position against lap",
        &charts::position_by_lap(summary)?,
        &format!("Means, with 95% bands. {keys}"),
    );
    body += &section("", "Where the player finishes", &charts::finishes(summary)?, "The lines are 95% intervals.");
    let measures = summary.measures.iter().map(|(key, estimate)| {
        let chance = summary.by_chance(key).map_or(String::new(), |chance| format!("{chance:.2}"));
        cell("", key.replace('_', " ")) + &cell("", estimate) + &cell("", chance)
    });
    let note = "Sandwiched is the share of the player's race with a rival both ahead and behind. Close is the share with one within 3 s on each side, and near on either. Chance is what a place picked at random gives.";
    body +=
        &section("", "The fight", &table(&["", "mean (95% interval)", "by chance"].map(String::from), measures), note);
    for (setup, heat) in findings.plan.setups.iter().zip(heat).take(summary.races) {
        let (map, [slowest, fastest]) = charts::track_map(&setup.track, heat)?;
        let scale = format!(
            "<span class=\"key scale\" style=\"background:linear-gradient(90deg,{})\"></span>",
            charts::SPEED_COLOURS.map(css).join(",")
        );
        let note = format!(
            "{:.0}{scale}{:.0} km/h {} &nbsp; ○ wall hits &nbsp; <span class=bad>×</span> respawns",
            slowest * 3.6,
            fastest * 3.6,
            key(charts::AIR_BRAKE, "air brake")
        );
        body += &section("", &text(&setup.track_id), &map, &note);
    }
    if !summary.routes.is_empty() {
        let routes: String =
            summary.routes.iter().map(|route| format!("<p>{}</p>", text(&route.to_string()))).collect();
        let note =
            "A gain is against the same vehicle on the main road. To go wrong is to hit a wall, or to be put back.";
        body += &section("wide", "Routes", &routes, note);
    }
    body += &vehicles(findings);
    body += &comparison(findings);
    let outliers: String = summary
        .outliers
        .iter()
        .map(|o| format!("<p>{}<br><code>{}</code></p>", text(&o.reason), text(&findings.rerun(&o.race))))
        .collect();
    body += &section("wide", "Outlying races", if outliers.is_empty() { "None." } else { &outliers }, "");
    Ok(html::page("Hairpin playtest", &findings.headline(), &body))
}

fn vehicles(findings: &Findings) -> String {
    let tracks = &findings.vehicles.tracks;
    let rows = &findings.vehicles.vehicles;
    let header: Vec<_> = ["vehicle", "class"]
        .into_iter()
        .chain(tracks.iter().map(String::as_str))
        .chain(["against its class", ""])
        .map(text)
        .collect();
    let lines = rows.iter().map(|row| {
        let laps = row.lap_times_s.iter().enumerate().map(|(track, lap)| {
            let is_beaten = |lap: f32| {
                rows.iter().any(|other| {
                    other.division() == row.division() && other.lap_times_s[track].is_some_and(|theirs| theirs < lap)
                })
            };
            lap.map_or(cell("bad", "no lap"), |lap| cell(if is_beaten(lap) { "" } else { "best" }, format!("{lap:.2}")))
        });
        let ending = cell("", format!("{:+.1}%", row.off_class_percent)) + &cell("bad", row.flag.unwrap_or_default());
        cell("", text(&row.vehicle)) + &cell("", row.division().to_string()) + &laps.collect::<String>() + &ending
    });
    section(
        "wide",
        "Lap times by vehicle and track",
        &table(&header, lines),
        "Seconds for a flying lap, alone and at skill 1. The best in each class is marked.",
    )
}

fn comparison(findings: &Findings) -> String {
    let Some(differences) = &findings.differences else { return String::new() };
    let rows = differences.iter().map(|row| {
        let verdict = if row.more_than_noise { cell("bad", "more than noise") } else { cell("", "noise") };
        cell("", row.measure.replace('_', " "))
            + &cell("", format!("{:.2}", row.this))
            + &cell("", format!("{:.2}", row.other))
            + &cell("", row.difference)
            + &verdict
    });
    let note = "Races are paired by seed. The intervals are widened so that the chance of any false alarm is 5%.";
    section(
        "wide",
        "Against the other folder",
        &table(&["", "here", "there", "difference", ""].map(String::from), rows),
        note,
    )
}
