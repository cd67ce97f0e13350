//! Which language the player wants.

use hairpin_content::words::system_languages;

use super::Options;

pub struct LanguageWishes {
    /// The command line's tag, which holds until the option is changed from what it then was.
    asked: Option<(String, String)>,
    of_system: Vec<String>,
}

impl LanguageWishes {
    pub fn new(asked: Option<&str>, options: &Options) -> Self {
        Self { asked: asked.map(|tag| (tag.into(), options.language.clone())), of_system: system_languages() }
    }

    /// Tags, from the most wanted.
    pub fn wanted(&mut self, options: &Options) -> Vec<String> {
        self.asked.take_if(|(_, option)| *option != options.language);
        let chosen = self.asked.as_ref().map_or(&options.language, |(tag, _)| tag);
        [chosen].into_iter().filter(|tag| !tag.is_empty()).chain(&self.of_system).cloned().collect()
    }
}
