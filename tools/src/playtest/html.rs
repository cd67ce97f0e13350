//! A playtest's report as one page.

use anyhow::Result;
use hairpin_lab::{Heat, ItemStudy, Summary};
use hairpin_race::sim::Setup;
use maud::{Markup, html};

use super::charts;
use super::findings::Findings;
use crate::html::{css, key};

pub fn page(findings: &Findings, heat: &[Heat]) -> Result<String> {
    let summary = &findings.summary;
    let body = html! {
        @if !findings.failures.is_empty() {
            section.wide {
                h2 { "Thresholds that failed" }
                @for failure in &findings.failures { div.bad { (failure) } }
            }
        }
        (places(summary)?)
        (fight(summary))
        @for (setup, heat) in findings.plan.setups.iter().zip(heat).take(summary.races) { (track(setup, heat)?) }
        @if let Some(study) = &findings.items { (items(study)) }
        (routes(summary))
        (vehicles(findings))
        (comparison(findings))
        section.wide {
            h2 { "Outlying races" }
            @for outlier in &summary.outliers { p { (outlier.reason) br; code { (findings.rerun(&outlier.race)) } } }
            @if summary.outliers.is_empty() { "None." }
        }
    };
    Ok(crate::html::page("Hairpin playtest", &findings.headline(), body))
}

fn places(summary: &Summary) -> Result<Markup> {
    Ok(html! {
        section {
            h2 { "Position against lap" }
            (charts::position_by_lap(summary)?)
            div { small {
                "Means, with 95% bands. "
                @for (name, colour) in Summary::ROWS.iter().zip(charts::ROW_COLOURS) { (key(colour, name)) }
            } }
        }
        section {
            h2 { "Where the player finishes" }
            (charts::finishes(summary)?)
            div { small { "The lines are 95% intervals." } }
        }
    })
}

fn fight(summary: &Summary) -> Markup {
    html! {
        section {
            h2 { "The fight" }
            table {
                tr { th {} th { "mean (95% interval)" } th { "by chance" } }
                @for (measure, estimate) in &summary.measures {
                    tr {
                        td { (measure.replace('_', " ")) }
                        td { (estimate.to_string()) }
                        td { @if let Some(chance) = summary.by_chance(measure) { (format!("{chance:.2}")) } }
                    }
                }
            }
            div { small {
                "Sandwiched is the share of the player's race with a rival both ahead and behind. "
                "Close is the share with one within 3 s on each side, and near on either. "
                "Chance is what a place picked at random gives."
            } }
        }
    }
}

fn track(setup: &Setup, heat: &Heat) -> Result<Markup> {
    let (map, speeds) = charts::track_map(&setup.track, heat)?;
    let [slowest, fastest] = speeds.map(|speed| format!("{:.0}", speed * 3.6));
    let gradient = format!("background:linear-gradient(90deg,{})", charts::SPEED_COLOURS.map(css).join(","));
    Ok(html! {
        section {
            h2 { (setup.track_id) }
            (map)
            div { small {
                (slowest) span.key.scale style=(gradient) {} (fastest) " km/h "
                (key(charts::AIR_BRAKE, "air brake"))
                " \u{a0} ○ wall hits \u{a0} " span.bad { "×" } " respawns"
            } }
        }
    })
}

fn items(study: &ItemStudy) -> Markup {
    html! {
        section {
            h2 { "What each item is worth" }
            table {
                tr { th {} th { "seconds that its driver gains" } th { "seconds that the others lose" } th { "tries" } }
                @for row in &study.items {
                    tr { td { (row.item) } td { (row.gain_s) } td { (row.cost_to_others_s) } td { (row.samples) } }
                }
            }
        }
        section {
            h2 { "Whether driving still decides" }
            table {
                tr { th {} th { "with items" } th { "without" } }
                tr {
                    td { "the expert ends ahead" }
                    td { (study.better_driver_wins) }
                    td { (study.better_driver_wins_without_items) }
                }
                tr { td { "lead changes" } td { (study.lead_changes) } td { (study.lead_changes_without_items) } }
            }
            div { small { (study.races) " races that have both the expert and the average model player." } }
        }
    }
}

fn routes(summary: &Summary) -> Markup {
    html! {
        @if !summary.routes.is_empty() {
            section.wide {
                h2 { "Routes" }
                @for route in &summary.routes { p { (route.to_string()) } }
                div { small {
                    "A gain is against the same vehicle on the main road. "
                    "To go wrong is to hit a wall, or to be put back."
                } }
            }
        }
    }
}

fn vehicles(findings: &Findings) -> Markup {
    let rows = &findings.vehicles.vehicles;
    let is_best = |row: usize, track: usize, lap: f32| {
        let mut of_class = rows.iter().filter(|other| other.division() == rows[row].division());
        !of_class.any(|other| other.lap_times_s[track].is_some_and(|theirs| theirs < lap))
    };
    html! {
        section.wide {
            h2 { "Lap times by vehicle and track" }
            table {
                tr {
                    th { "vehicle" } th { "class" }
                    @for track in &findings.vehicles.tracks { th { (track) } }
                    th { "against its class" } th {}
                }
                @for (index, row) in rows.iter().enumerate() {
                    tr {
                        td { (row.vehicle) }
                        td { (row.division().to_string()) }
                        @for (track, lap) in row.lap_times_s.iter().enumerate() {
                            @match lap {
                                Some(lap) => { td.best[is_best(index, track, *lap)] { (format!("{lap:.2}")) } }
                                None => { td.bad { "no lap" } }
                            }
                        }
                        td { (format!("{:+.1}%", row.off_class_percent)) }
                        td.bad { (row.flag.unwrap_or_default()) }
                    }
                }
            }
            div { small { "Seconds for a flying lap, alone and at skill 1. The best in each class is marked." } }
        }
    }
}

fn comparison(findings: &Findings) -> Markup {
    html! {
        @if let Some(differences) = &findings.differences {
            section.wide {
                h2 { "Against the other folder" }
                table {
                    tr { th {} th { "here" } th { "there" } th { "difference" } th {} }
                    @for row in differences {
                        tr {
                            td { (row.measure.replace('_', " ")) }
                            td { (format!("{:.2}", row.this)) }
                            td { (format!("{:.2}", row.other)) }
                            td { (row.difference.to_string()) }
                            @if row.more_than_noise { td.bad { "more than noise" } } @else { td { "noise" } }
                        }
                    }
                }
                div { small {
                    "Races are paired by seed. The intervals are widened so that the chance of any false alarm is 5%."
                } }
            }
        }
    }
}
