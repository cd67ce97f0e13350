//! A review as one page.

use anyhow::Result;
use hairpin_lab::review::{MarkKind, Review};
use maud::{Markup, html};

use super::{charts, findings};
use crate::html::key;

pub fn page(review: &Review) -> Result<String> {
    let body = html! {
        @for group in 0..review.groups.len() {
            (lines(review, group)?)
            (corners(review, group))
            (players(review, group))
        }
        @if !review.notes.is_empty() || !review.skipped.is_empty() {
            section.wide {
                h2 { "The files" }
                @for (file, note) in &review.notes { p { (file.to_string_lossy()) " " (note) "." } }
                @for error in &review.skipped { p.bad { "Skipped: " (error.to_string()) } }
            }
        }
    };
    let headline = format!("Replays: {}. They are grouped by the track's version and the car's tuning", review.replays);
    Ok(crate::html::page("Hairpin review", &headline, body))
}

/// The map of one group's drives, and their speed and line along the lap.
fn lines(review: &Review, index: usize) -> Result<Markup> {
    let group = &review.groups[index];
    let speed = charts::along_the_lap(group, "km/h", |[_, speed, _]| speed * 3.6)?;
    let line = charts::along_the_lap(group, "metres to the right", |[.., lateral]| lateral)?;
    let drivers = html! {
        @for ((player, _), colour) in group.drives.iter().zip(charts::PLAYERS) {
            (key(colour, &review.players[*player].label()))
        }
        (key(charts::AI, "the AI at skill 1"))
    };
    Ok(html! {
        section.wide {
            h2 { (group.title()) }
            (charts::map(review, index)?)
            div { small {
                "Dots: " @for (kind, colour) in MarkKind::ALL.iter().zip(charts::MARKS) { (key(colour, kind.verb())) }
                br;
                "Lines: " (drivers)
            } }
        }
        section.wide {
            h2 { "Speed and line" }
            (speed) (line)
            div { small { "Means over the laps. " (drivers) } }
        }
    })
}

fn corners(review: &Review, group: usize) -> Markup {
    html! {
        section.wide {
            h2 { "The corners that cost most" }
            table {
                tr { th { "corner" } th { "with its braking and exit" } th { "against the AI" } th { "mishaps" } }
                @for cost in review.corner_costs(group) {
                    tr {
                        td { (cost.number) }
                        td { (format!("{:.0} to {:.0} m", cost.corner.from_m, cost.corner.to_m)) }
                        td { (format!("{:+.2} s", cost.lost_s)) }
                        td { (cost.mishaps) }
                    }
                }
            }
            div { small { "Each time through, over all the players." } }
        }
    }
}

fn players(review: &Review, group: usize) -> Markup {
    let players = review.groups[group].drives.iter().map(|(player, _)| &review.players[*player]);
    html! {
        section.wide {
            h2 { "The players" }
            table {
                tr { th { "player" } th { "result" } @for kind in MarkKind::ALL { th { (kind.verb()) } } }
                @for player in players {
                    tr {
                        td { (player.label()) }
                        td { (findings::result(player)) }
                        @for kind in MarkKind::ALL {
                            td { (player.marks_of(kind).filter(|mark| mark.group == group).count()) }
                        }
                    }
                }
            }
        }
    }
}
