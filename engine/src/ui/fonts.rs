//! The typefaces, and the system's fonts for the characters that ours lack.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;

use imgui::{FontAtlas, FontConfig, FontGlyphRanges, FontSource};

/// The display face is rasterised at these sizes, and scaled down from the nearest above.
pub(super) const DISPLAY_SIZES: [f32; 4] = [20.0, 34.0, 64.0, 150.0];
/// Latin with its accents, Greek, Cyrillic and punctuation, as ranges. These are always there.
const USUAL_GLYPHS: &[u32] = &[0x20, 0x17f, 0x370, 0x4ff, 0x200b, 0x200b, 0x2010, 0x2027, 0x2039, 0x203a];
const LARGE_GLYPHS: &[u32] = &[0x20, 0xff];
/// How many other characters the atlas takes, and how many of them at the largest size.
const MOST_OTHERS: usize = 1500;
const MOST_LARGE_OTHERS: usize = 150;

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
    /// Listed when first needed, which takes a moment.
    system: Option<fontdb::Database>,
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
        let fallbacks = self.find_fallbacks();
        atlas.clear();
        let display = DISPLAY_SIZES.map(|size| (ttf_inter::REGULAR, size));
        for (face, size) in [(ttf_noto_sans::REGULAR, text_size)].into_iter().chain(display) {
            let (usual, most) =
                if size < 100.0 { (USUAL_GLYPHS, MOST_OTHERS) } else { (LARGE_GLYPHS, MOST_LARGE_OTHERS) };
            // The first source that has a character supplies it.
            let mut sources = vec![source(face, size, glyph_ranges(usual, self.others.iter().copied().take(most)))];
            for (data, letters) in &fallbacks {
                sources.push(source(data, size, glyph_ranges(&[], letters.iter().copied().take(most))));
            }
            atlas.add_font(&sources);
        }
    }

    /// The system's fonts that have the other characters, each with those that it is to supply.
    fn find_fallbacks(&mut self) -> Vec<(Vec<u8>, Vec<char>)> {
        let mut missing = self.others.clone();
        if missing.is_empty() {
            return Vec::new();
        }
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        // imgui can take only the first face of a collection.
        let mut faces: Vec<_> = system.faces().filter(|face| face.index == 0).collect();
        faces.sort_by_key(|face| {
            (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), !face.post_script_name.contains("Sans"))
        });
        let mut fallbacks = Vec::new();
        for face in faces {
            let supply = |data: &[u8], _| {
                let font = ttf_parser::Face::parse(data, 0).ok()?;
                // It draws only these two kinds of outline.
                let has_outlines = font.tables().glyf.is_some() || font.tables().cff.is_some();
                let has_it = |letter: &char| has_outlines && font.glyph_index(*letter).is_some();
                let letters: Vec<_> = missing.extract_if(.., has_it).collect();
                (!letters.is_empty()).then(|| (data.to_vec(), letters))
            };
            fallbacks.extend(system.with_face_data(face.id, supply).flatten());
            if missing.is_empty() {
                break;
            }
        }
        fallbacks
    }
}

#[test]
fn a_label_shows_all_of_a_name_with_hashes() {
    let label = plain_label("a###b");
    assert!(!label.contains("##") && label.replace('\u{200b}', "") == "a###b");
}
