//! The Fluent files of a data folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fluent_bundle::FluentResource;
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use hairpin_engine::tuning::{FileError, Problem, decode_text, read_limited};

use super::{Resource, Words, made_up};
use crate::project::{self, FileStamp};

/// The folder. Each language is `TAG.ftl` there, or any number of such files in `TAG/`.
pub const LANGUAGES: &str = "languages";

pub type Language = unic_langid::LanguageIdentifier;

pub(super) fn english() -> Language {
    "en".parse().expect("it is a tag")
}

/// The languages that the system is set to, from the most wanted.
pub fn system_languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

#[derive(Debug, thiserror::Error)]
#[error("there is no language {wanted:?} in {}; use one of: {}", folder.display(), known.join(", "))]
pub struct UnknownLanguage {
    wanted: String,
    folder: PathBuf,
    known: Vec<String>,
}

/// A file, with when it was written and its size.
type Stamp = (PathBuf, FileStamp);

fn stamps(folder: &Path) -> Vec<Stamp> {
    let inside = |folder: &Path| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_fluent = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ftl")) && path.is_file()
    };
    let paths = inside(folder).flat_map(|path| inside(&path).chain([path])).filter(is_fluent);
    let stamp = |path: PathBuf| {
        let written = project::stamp(&path);
        (path, written)
    };
    let mut stamps: Vec<_> = paths.map(stamp).collect();
    stamps.sort();
    stamps
}

/// The files of one language.
#[derive(Default)]
pub(super) struct Files {
    pub paths: Vec<PathBuf>,
    pub resources: Vec<Resource>,
}

pub struct Languages {
    folder: PathBuf,
    stamps: Vec<Stamp>,
    pub(super) files: BTreeMap<Language, Files>,
    /// The rest of a file with a fault is still used.
    pub errors: Vec<FileError>,
}

impl Languages {
    pub fn read(data_folder: &Path) -> Self {
        let folder = data_folder.join(LANGUAGES);
        let mut languages = Self { stamps: stamps(&folder), folder, files: BTreeMap::new(), errors: Vec::new() };
        for (path, _) in languages.stamps.clone() {
            if let Err(error) = languages.add(&path) {
                languages.errors.push(error);
            }
        }
        languages
    }

    fn add(&mut self, path: &Path) -> Result<(), FileError> {
        let named_by = path.parent().filter(|parent| *parent != self.folder).map_or(path.file_stem(), Path::file_name);
        let tag = named_by.unwrap_or_default().to_string_lossy();
        let language = tag.parse().ok().filter(|language: &Language| language.language.as_str().len() <= 3);
        let language = language.ok_or_else(|| {
            FileError::new(path, format!("{tag:?} is no language's tag; use one such as de or pt-BR"))
        })?;
        let bytes = read_limited(path).map_err(|error| FileError::unreadable(path, &error))?;
        let text = decode_text(&bytes).map_err(|problem| FileError::with(path, problem))?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (resource, faults) =
            FluentResource::try_new(text.clone()).map_or_else(|faulty| faulty, |sound| (sound, Vec::new()));
        let files = self.files.entry(language).or_default();
        files.paths.push(path.into());
        files.resources.push(resource.into());

        let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        let problem = |fault: &fluent_syntax::parser::ParserError| Problem {
            line: Some(line_at(fault.pos.start)),
            field: String::new(),
            cause: format!("is not valid Fluent: {fault}"),
        };
        let problems: Vec<_> = faults.iter().take(20).map(problem).collect();
        if problems.is_empty() { Ok(()) } else { Err(FileError { path: path.into(), problems, is_newer: false }) }
    }

    /// Whether a file has come, gone or changed since they were read.
    pub fn is_outdated(&self) -> bool {
        stamps(&self.folder) != self.stamps
    }

    /// Each file's path.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.stamps.iter().map(|(path, _)| path)
    }

    /// Those that a player can choose. English is built in.
    pub fn all(&self) -> Vec<Language> {
        let built_in = Some(english()).filter(|english| !self.files.contains_key(english));
        built_in.into_iter().chain(self.files.keys().cloned()).collect()
    }

    /// The one that best serves the first of some tags that any does.
    pub fn best_for(&self, wanted: &[String]) -> Option<Language> {
        if wanted.first().is_some_and(|tag| tag.eq_ignore_ascii_case(made_up::TAG)) {
            return made_up::TAG.parse().ok();
        }
        let wanted: Vec<Language> = wanted.iter().filter_map(|tag| tag.parse().ok()).collect();
        let all = self.all();
        negotiate_languages(&wanted, &all, None, NegotiationStrategy::Filtering).first().map(|best| (*best).clone())
    }

    /// The same for one tag, which must be served.
    pub fn named(&self, tag: &str) -> Result<Language, UnknownLanguage> {
        self.best_for(&[tag.into()]).ok_or_else(|| UnknownLanguage {
            wanted: tag.into(),
            folder: self.folder.clone(),
            known: self.all().iter().map(Language::to_string).collect(),
        })
    }

    /// The words of a language. Those of the `own` language that the data is written in stand in for any that it lacks.
    pub fn words(&self, language: &Language, own: &str) -> Words {
        let own = own.parse().unwrap_or_else(|_| english());
        let resources = |language: &Language| Some((language.clone(), &self.files.get(language)?.resources[..]));
        // A game that is written in German and has no English files is still in English for one who asks.
        let stand_in = Some(&own).filter(|own| *own != language && *language != english());
        Words::new([language].into_iter().chain(stand_in).filter_map(resources), *language == made_up::TAG)
    }

    /// What a language calls itself.
    pub fn name_of(&self, language: &Language) -> String {
        let own = self.files.get(language).map(|files| (language.clone(), &files.resources[..]));
        let name = Words::new(own, false).get("language-name");
        if *language != english() && name == Words::english().get("language-name") {
            language.to_string()
        } else {
            name
        }
    }

    /// Every letter that a language's files have, so that their glyphs can be made in one go.
    pub fn letters_of(&self, language: &Language) -> impl Iterator<Item = &str> {
        self.files.get(language).into_iter().flat_map(|files| &files.resources).map(|resource| resource.source())
    }
}
