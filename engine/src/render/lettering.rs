//! Text as pixels, for signs.

use ab_glyph::{Font, FontRef, ScaleFont, point};

use crate::typeface::Typeface;

/// One line, centred and as large as fits. Each pixel is how much of it is ink, row by row.
pub fn lettering(text: &str, typeface: &Typeface, [width, height]: [u32; 2]) -> Vec<f32> {
    let sources = typeface.covering(text.chars().collect());
    let glyph_of = |letter: char| {
        let (source, _) = sources.iter().find(|(_, letters)| letters.contains(&letter))?;
        let font = FontRef::try_from_slice(source.bytes()).ok()?;
        Some((font.glyph_id(letter), font))
    };
    let glyphs: Vec<_> = text.chars().filter_map(glyph_of).collect();
    let length = |size: f32| glyphs.iter().map(|(id, font)| font.as_scaled(size).h_advance(*id)).sum::<f32>();
    let (width, height) = (width as usize, height as usize);
    let size = (1.05 * height as f32).min(0.88 * width as f32 / length(1.0).max(0.01));
    // Capitals are three fifths of a line high.
    let mut pen = point((width as f32 - length(size)) / 2.0, height as f32 / 2.0 + 0.3 * size);
    let mut ink = vec![0.0_f32; width * height];
    for (id, font) in glyphs {
        if let Some(outline) = font.outline_glyph(id.with_scale_and_position(size, pen)) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let [x, y] = [corner.x + x as f32, corner.y + y as f32];
                if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
                    let pixel = &mut ink[y as usize * width + x as usize];
                    *pixel = pixel.max(coverage.min(1.0));
                }
            });
        }
        pen.x += font.as_scaled(size).h_advance(id);
    }
    ink
}

#[test]
fn long_text_shrinks_to_stay_within_its_sign() {
    for text in ["7", "A very long name for so small a sign"] {
        let ink = lettering(text, &Typeface::default(), [128, 32]);
        let column = |x: usize| ink.iter().skip(x).step_by(128).sum::<f32>();
        assert!(ink.iter().sum::<f32>() > 40.0 && column(0) == 0.0 && column(127) == 0.0, "{text}");
    }
}
