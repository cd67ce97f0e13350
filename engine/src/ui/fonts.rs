//! The typefaces, and the system's fonts for the characters that ours lack.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;

use imgui::{FontAtlas, FontConfig, FontGlyphRanges, FontSource};

use crate::typeface::Typeface;

/// The display face is rasterised at these sizes, and scaled down from the nearest above.
pub(super) const DISPLAY_SIZES: [f32; 4] = [20.0, 34.0, 64.0, 150.0];
/// Latin with its accents, Greek, Cyrillic and punctuation, as ranges. These are always there.
const USUAL_GLYPHS: &[u32] = &[0x20, 0x17f, 0x370, 0x4ff, 0x200b, 0x200b, 0x2010, 0x2027, 0x2039, 0x203a];
/// The largest size has only these. Other text is drawn from the size below.
pub(super) const LARGE_GLYPHS: [u32; 2] = [0x20, 0xff];
/// How many other characters the atlas takes.
const MOST_OTHERS: usize = 1500;

thread_local! {
    /// The characters outside the usual ones that have been asked for. imgui runs on one thread.
    static WANTED: RefCell<BTreeSet<char>> = const { RefCell::new(BTreeSet::new()) };
}

/// Makes sure that some text can be drawn from the next frame on. The canvas and [`plain_label`] do this themselves.
pub fn want_glyphs(text: &str) {
    let is_usual = |letter: char| USUAL_GLYPHS.chunks(2).any(|range| (range[0]..=range[1]).contains(&letter.into()));
    for letter in text.chars().filter(|letter| !letter.is_control() && !is_usual(*letter)) {
        WANTED.with_borrow_mut(|wanted| {
            if wanted.len() < MOST_OTHERS {
                wanted.insert(letter);
            }
        });
    }
}

/// A user's text as a widget's label. imgui would hide whatever follows `##`, so a space of no width parts the two.
pub fn plain_label(text: &str) -> Cow<'_, str> {
    want_glyphs(text);
    if text.contains("##") { text.replace('#', "#\u{200b}").into() } else { text.into() }
}

#[derive(Default)]
pub(super) struct Fonts {
    others: BTreeSet<char>,
    /// The display face that the atlas was filled with.
    pub typeface: Typeface,
}

/// imgui keeps the pointer, and a few bytes are lost for each new character.
fn glyph_ranges(ranges: &[u32], letters: impl Iterator<Item = char>) -> FontGlyphRanges {
    let mut all: Vec<_> = ranges.chunks(2).map(|range| [range[0], range[1]]).collect();
    all.extend(letters.map(|letter| [letter.into(); 2]));
    all.sort_unstable();
    FontGlyphRanges::from_slice(all.into_iter().flatten().chain([0]).collect::<Vec<_>>().leak())
}

fn source(data: &[u8], size_pixels: f32, glyph_ranges: FontGlyphRanges) -> FontSource<'_> {
    let config = FontConfig { glyph_ranges, oversample_h: 1, pixel_snap_h: true, ..FontConfig::default() };
    FontSource::TtfData { data, size_pixels, config: Some(config) }
}

impl Fonts {
    /// Whether characters have been asked for since the atlas was filled.
    pub fn is_outdated(&self) -> bool {
        WANTED.with_borrow(|wanted| wanted.len() != self.others.len())
    }

    /// Adds the text face at `text_size` pixels, and then the display face at each of its sizes.
    pub fn fill(&mut self, atlas: &mut FontAtlas, text_size: f32) {
        self.others = WANTED.with_borrow(Clone::clone);
        let (fallbacks, ours) = (Typeface::of_system(self.others.clone()), Typeface::default());
        atlas.clear();
        let display = DISPLAY_SIZES.map(|size| (self.typeface.bytes(), size));
        for (face, size) in [(ttf_noto_sans::REGULAR, text_size)].into_iter().chain(display) {
            let is_large = size == DISPLAY_SIZES[DISPLAY_SIZES.len() - 1];
            let glyphs = || {
                if is_large {
                    glyph_ranges(&LARGE_GLYPHS, [].into_iter())
                } else {
                    glyph_ranges(USUAL_GLYPHS, self.others.iter().copied())
                }
            };
            // The first source that has a character supplies it.
            let mut sources = vec![source(face, size, glyphs())];
            if self.typeface != ours {
                sources.push(source(ours.bytes(), size, glyphs()));
            }
            for (font, letters) in fallbacks.iter().filter(|_| !is_large) {
                sources.push(source(font.bytes(), size, glyph_ranges(&[], letters.iter().copied())));
            }
            atlas.add_font(&sources);
        }
    }
}

#[test]
fn a_label_shows_all_of_a_name_with_hashes() {
    let label = plain_label("a###b");
    assert!(!label.contains("##") && label.replace('\u{200b}', "") == "a###b");
}
