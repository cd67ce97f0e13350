//! What the reports share. Each is one page, with no scripts and nothing to fetch.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

pub const GRID: RGBColor = RGBColor(226, 226, 232);
pub const FONT: (&str, u32) = ("sans-serif", 16);

pub fn svg(size: (u32, u32), draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Result<()>) -> Result<String> {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
    draw(&area)?;
    area.present()?;
    drop(area);
    Ok(text)
}

/// Everything that came from a file or the command line goes through this.
pub fn text(raw: &str) -> String {
    raw.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

pub fn css(RGBColor(r, g, b): RGBColor) -> String {
    format!("rgb({r},{g},{b})")
}

pub fn key(colour: RGBColor, name: &str) -> String {
    format!("<span class=key style=\"background:{}\"></span>{name}", css(colour))
}

pub fn section(class: &str, title: &str, body: &str, note: &str) -> String {
    format!("<section class=\"{class}\"><h2>{title}</h2>{body}<div><small>{note}</small></div></section>\n")
}

pub fn table(header: &[String], rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|cells| format!("<tr>{cells}</tr>")).collect();
    format!("<table><tr><th>{}</th></tr>{rows}</table>", header.join("</th><th>"))
}

pub fn cell(class: &str, content: impl std::fmt::Display) -> String {
    format!("<td class=\"{class}\">{content}</td>")
}

pub fn page(title: &str, headline: &str, body: &str) -> String {
    let style = include_str!("report.css");
    let head = format!(
        "<meta charset=utf-8><meta name=viewport content=\"width=device-width\"><title>{title}</title><style>{style}</style>"
    );
    format!(
        "<!doctype html>\n<html lang=en>{head}\n<h1>{title}</h1><p>{}.</p>\n<main>{body}</main></html>\n",
        text(headline)
    )
}
