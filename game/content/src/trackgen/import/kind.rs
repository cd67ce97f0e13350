//! Tells what kind of file it is, from what it holds.

use std::io::{Cursor, Read};
use std::path::Path;

use hairpin_engine::tuning::{Problem, decode_lossy, decode_text};
use image::ImageFormat;

use super::{problem, xml};

const READ: &str = "A circuit can be CSV, GeoJSON, GPX, KML, KMZ, or a drawing in PNG, JPEG or SVG";
const MOST_UNPACKED_MB: u64 = 32;

pub enum Content {
    Table(String),
    GeoJson(String),
    Gpx(String),
    Kml(String),
    Svg(String),
    Picture(Vec<u8>),
}

pub fn not_read(what: &str, advice: &str) -> Problem {
    problem(None, format!("is {what}, a kind of file that Hairpin does not read. {advice}"))
}

pub fn of(path: &Path, bytes: Vec<u8>) -> Result<Content, Problem> {
    use ImageFormat::{Avif, Bmp, Gif, Jpeg, Png, Tiff, WebP};
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let text = || decode_lossy(&bytes);
    match image::guess_format(&bytes) {
        Ok(Png | Jpeg) => return Ok(Content::Picture(bytes)),
        // A table may begin with the same letters as one of these.
        Ok(format @ (Avif | Bmp | Gif | Tiff | WebP)) if text().contains('\0') => {
            let what = format!("a picture in {}", format.extensions_str()[0].to_uppercase());
            return Err(not_read(&what, "Save it as PNG or JPEG"));
        }
        _ => {}
    }
    if let Some(text) = kml_in_zip(&bytes)? {
        return Ok(Content::Kml(text));
    }
    let text = text();
    let start = text.trim_start();
    match xml::root_name(start).as_deref() {
        Some("gpx") => Ok(Content::Gpx(text)),
        Some("kml" | "Document" | "Folder" | "Placemark") => Ok(Content::Kml(text)),
        Some("osm") => Err(not_read("OpenStreetMap XML", "Export it as GeoJSON, as Overpass Turbo and JOSM can")),
        Some("svg") => Ok(Content::Svg(text)),
        Some("TrainingCenterDatabase") => Err(not_read("a TCX log", "Export it as GPX")),
        Some(root) => Err(not_read(&format!("XML that starts with <{root:.40}>"), READ)),
        None if start.starts_with(['{', '[', '/']) || ["geojson", "json"].contains(&&*extension) => {
            decode_text(&bytes).map(Content::GeoJson)
        }
        None if ["xlsx", "xls", "ods", "numbers"].contains(&&*extension) && text.contains('\0') => {
            Err(not_read("a spreadsheet", "Save the sheet as CSV"))
        }
        None if start.starts_with("%PDF") => Err(not_read("a PDF document", "Export the page as PNG")),
        None if ["dxf", "nmea", "obj", "vbo"].contains(&&*extension) => {
            Err(not_read(&format!("a .{extension} file"), READ))
        }
        None if text.contains('\0') => {
            Err(not_read("binary data", &format!("{READ}. If it is text, save it as UTF-8")))
        }
        None if ["gpx", "kml", "kmz", "png", "jpg", "jpeg", "svg"].contains(&&*extension) && !text.contains(',') => {
            Err(problem(None, format!("is empty or damaged: it does not start as a .{extension} file does")))
        }
        None => Ok(Content::Table(text)),
    }
}

/// Google Earth saves KML inside a zip, as KMZ.
fn kml_in_zip(bytes: &[u8]) -> Result<Option<String>, Problem> {
    let Some(mut zip) = bytes.starts_with(b"PK").then(|| zip::ZipArchive::new(Cursor::new(bytes)).ok()).flatten()
    else {
        return Ok(None);
    };
    let Some(name) = zip.file_names().flatten().find(|name| name.to_lowercase().ends_with(".kml")).map(String::from)
    else {
        return Ok(None);
    };
    let damaged = |error: &dyn std::fmt::Display| problem(None, format!("is a damaged KMZ file: {error}"));
    let mut unpacked = Vec::new();
    let file = zip.by_name(&name).map_err(|error| damaged(&error))?;
    file.take(MOST_UNPACKED_MB << 20).read_to_end(&mut unpacked).map_err(|error| damaged(&error))?;
    if unpacked.len() as u64 == MOST_UNPACKED_MB << 20 {
        return Err(problem(None, format!("unpacks to more than the limit of {MOST_UNPACKED_MB} MB")));
    }
    Ok(Some(decode_lossy(&unpacked)))
}
