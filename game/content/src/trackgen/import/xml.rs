//! Goes through the elements of an XML file, and takes no notice of those that its reader does not ask for.

use hairpin_engine::tuning::Problem;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::problem;

const MAX_DEPTH: usize = 100;

/// An element, with the text that is directly inside it.
pub struct Element<'a> {
    tag: BytesStart<'a>,
    pub text: String,
    /// The file up to its tag.
    before: &'a str,
}

impl Element<'_> {
    /// Whether it has one of these names, with any prefix and in any case.
    pub fn is(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.tag.local_name().as_ref().eq_ignore_ascii_case(name.as_bytes()))
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let attribute = self.tag.try_get_attribute(name).ok()??;
        Some(String::from_utf8_lossy(&attribute.value).into())
    }

    /// A problem on its line.
    pub fn problem(&self, cause: impl ToString) -> Problem {
        problem(Some(line_after(self.before.as_bytes())), cause)
    }

    /// A number in its text or in one of its attributes.
    pub fn number(&self, text: &str) -> Result<f64, Problem> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.problem(format!("\"{text:.40}\" is not a number such as 45.62")))
    }
}

fn line_after(read: &[u8]) -> usize {
    read.iter().filter(|byte| **byte == b'\n').count() + 1
}

/// The name of the first element, if the text is XML.
pub fn root_name(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(String::from_utf8_lossy(tag.local_name().as_ref()).into());
            }
            Event::Text(words) if words.trim_ascii().is_empty() => {}
            Event::Decl(_) | Event::PI(_) | Event::DocType(_) | Event::Comment(_) => {}
            _ => return None,
        }
    }
}

/// Calls `visit` as each element ends, with those that it is inside, outermost first.
pub fn walk(text: &str, mut visit: impl FnMut(&Element, &[Element]) -> Result<(), Problem>) -> Result<(), Problem> {
    let cut_short =
        || problem(Some(line_after(text.trim_end().as_bytes())), "the file ends too soon; it may have been cut short");
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let before = text.get(..reader.buffer_position() as usize).unwrap_or(text);
        let words = match reader.read_event() {
            Ok(Event::Start(_)) if open.len() >= MAX_DEPTH => {
                return Err(problem(None, format!("nests its elements deeper than the limit of {MAX_DEPTH}")));
            }
            Ok(Event::Start(tag)) => {
                open.push(Element { tag, text: String::new(), before });
                continue;
            }
            Ok(Event::End(_)) => {
                open.pop().map_or(Ok(()), |element| visit(&element, &open))?;
                continue;
            }
            Ok(Event::Text(words)) => String::from_utf8_lossy(&words).into_owned(),
            Ok(Event::CData(words)) => String::from_utf8_lossy(&words).into_owned(),
            Ok(Event::GeneralRef(name)) => {
                let written = format!("&{};", String::from_utf8_lossy(&name));
                unescape(&written).map_or(written.clone(), String::from)
            }
            Ok(Event::Eof) if open.is_empty() => return Ok(()),
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_)) => return Err(cut_short()),
            Ok(_) => continue,
            Err(error) => {
                let cause = format!("the XML is damaged here: {:.200}", error.to_string());
                return Err(problem(Some(line_after(before.as_bytes())), cause));
            }
        };
        if let Some(element) = open.last_mut() {
            element.text += &words;
        }
    }
}
