//! What the reports share. Each is one page, with no scripts and nothing to fetch.
//!
//! The templates escape all text by themselves. Only our own charts and style sheet are put in as they are.

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use plotters::coord::Shift;
use plotters::prelude::*;

pub const GRID: RGBColor = RGBColor(226, 226, 232);
pub const FONT: (&str, u32) = ("sans-serif", 16);

pub fn svg(size: (u32, u32), draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Result<()>) -> Result<Markup> {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
    draw(&area)?;
    area.present()?;
    drop(area);
    Ok(PreEscaped(text))
}

pub fn css(RGBColor(r, g, b): RGBColor) -> String {
    format!("rgb({r},{g},{b})")
}

/// A swatch of colour, and what it stands for in a chart.
pub fn key(colour: RGBColor, name: &str) -> Markup {
    html! { span.key style={ "background:" (css(colour)) } {} (name) }
}

pub fn page(title: &str, headline: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (title) }
                p { (headline) "." }
                main { (body) }
            }
        }
    };
    page.into_string() + "\n"
}
