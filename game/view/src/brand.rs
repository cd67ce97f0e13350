//! A game's own words, colours, typeface and pictures, ready to draw with. They follow its files as those change.

use std::sync::Arc;

use hairpin_content::project::{FONTS, PICTURES, Project, load_picture};
use hairpin_content::words::{Language, Languages, Words};
use hairpin_engine::tuning::FileError;
use hairpin_engine::typeface::Typeface;
use hairpin_engine::ui::{ColourSwap, want_glyphs};
use image::RgbaImage;

use crate::Signage;
use crate::assets::Assets;
use crate::hud::style;

/// The longest side that each is shrunk to.
const LOGO_PIXELS: u32 = 1024;
const ICON_PIXELS: u32 = 128;

pub type Picture = Arc<RgbaImage>;

pub struct Brand {
    pub words: Words,
    pub languages: Languages,
    pub swaps: [ColourSwap; 6],
    pub signage: Arc<Signage>,
    pub logo: Option<Picture>,
    pub icon: Option<Picture>,
    /// Why some of the game's files are not being used.
    pub errors: Vec<FileError>,
    /// The player's language and the data's own, which the words were made for.
    spoken: Option<(Language, String)>,
    fonts: Assets<Typeface>,
    logos: Assets<Picture>,
    icons: Assets<Picture>,
}

impl Brand {
    /// `wanted` are the tags of languages, from the most wanted.
    pub fn new(project: &Project, wanted: &[String]) -> Self {
        let root = project.store.root();
        let mut brand = Self {
            words: Words::default(),
            languages: Languages::read(root),
            swaps: style::swaps(&project.game().colours),
            signage: Arc::default(),
            logo: None,
            icon: None,
            errors: Vec::new(),
            spoken: None,
            fonts: Assets::new(root, FONTS, Typeface::load),
            logos: Assets::new(root, PICTURES, |path| load_picture(path, LOGO_PIXELS).map(Arc::new)),
            icons: Assets::new(root, PICTURES, |path| load_picture(path, ICON_PIXELS).map(Arc::new)),
        };
        brand.update(project, wanted);
        brand
    }

    /// Takes in whatever has changed. Call it a few times a second.
    pub fn update(&mut self, project: &Project, wanted: &[String]) {
        let game = project.game();
        if self.languages.is_outdated() {
            self.languages = Languages::read(project.store.root());
            self.spoken = None;
        }
        let own = || self.languages.best_for(std::slice::from_ref(&game.language)).unwrap_or_default();
        let spoken = (self.languages.best_for(wanted).unwrap_or_else(own), game.language.clone());
        if self.spoken.as_ref() != Some(&spoken) {
            self.words = self.languages.words(&spoken.0, &spoken.1);
            self.languages.letters_of(&spoken.0).for_each(want_glyphs);
            self.spoken = Some(spoken);
        }

        self.fonts.tidy();
        self.logos.tidy();
        self.icons.tidy();
        self.swaps = style::swaps(&game.colours);
        self.logo = self.logos.get(&game.logo);
        self.icon = self.icons.get(&game.icon);
        let signage = Signage::new(game, &self.words, self.fonts.get(&game.typeface).unwrap_or_default());
        if *self.signage != signage {
            self.signage = signage.into();
        }
        let of_files = [self.fonts.error(&game.typeface), self.logos.error(&game.logo), self.icons.error(&game.icon)];
        self.errors = self.languages.errors.iter().chain(of_files.into_iter().flatten()).cloned().collect();
    }
}
