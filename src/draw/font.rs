//! The bundled fonts, and where each glyph of a text goes.

use std::sync::LazyLock;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId};

/// These fonts measure in thousandths of their size, as PDF does.
pub(super) const UNITS: f32 = 1000.0;
/// The height of digits and capitals, over the size of the type.
pub(super) const CAP_HEIGHT: f32 = 0.714;

static REGULAR: LazyLock<Loaded> =
    LazyLock::new(|| Loaded::new(include_bytes!("../../assets/NotoSans-Regular.ttf")));
static BOLD: LazyLock<Loaded> =
    LazyLock::new(|| Loaded::new(include_bytes!("../../assets/NotoSans-Bold.ttf")));

/// Both have Latin, Greek and Cyrillic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Font {
    Regular,
    Bold,
}

/// A character as it is set. Lengths are in [`UNITS`].
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) id: GlyphId,
    /// The space to add before it.
    pub(super) kerning: f32,
    pub(super) advance: f32,
}

struct Loaded {
    face: Face<'static>,
    /// Looked up once, since nearly all text is digits.
    ascii: Vec<Glyph>,
}

impl Loaded {
    fn new(data: &'static [u8]) -> Self {
        let face = Face::parse(data, 0).expect("the bundled font is sound");
        Self { ascii: ('\0'..='~').map(|character| look_up(&face, character)).collect(), face }
    }
}

/// A character that the font lacks is an empty box.
fn look_up(face: &Face, character: char) -> Glyph {
    let id = face.glyph_index(character).unwrap_or_default();
    Glyph { id, kerning: 0.0, advance: face.glyph_hor_advance(id).unwrap_or(0).into() }
}

impl Font {
    fn loaded(self) -> &'static Loaded {
        match self {
            Self::Regular => &REGULAR,
            Self::Bold => &BOLD,
        }
    }

    pub(super) fn face(self) -> &'static Face<'static> {
        &self.loaded().face
    }

    pub(crate) fn has(self, character: char) -> bool {
        self.face().glyph_index(character).is_some()
    }

    pub(crate) fn width(self, text: &str, size: f32) -> f32 {
        self.glyphs(text).map(|glyph| glyph.kerning + glyph.advance).sum::<f32>() * size / UNITS
    }

    /// One for each character.
    pub(super) fn glyphs(self, text: &str) -> impl Iterator<Item = Glyph> {
        let (Loaded { face, ascii }, mut previous) = (self.loaded(), None);
        text.chars().map(move |character| {
            let glyph = ascii.get(character as usize).copied().unwrap_or_else(|| look_up(face, character));
            let kerning = previous.replace(glyph.id).map_or(0.0, |left| self.kerning(left, glyph.id));
            Glyph { kerning, ..glyph }
        })
    }

    /// The bundled fonts keep no positioning but kerning, so every lookup applies.
    fn kerning(self, left: GlyphId, right: GlyphId) -> f32 {
        let of_pair = |subtable| {
            let PositioningSubtable::Pair(pairs) = subtable else { return None };
            let position = pairs.coverage().get(left)?;
            let (first, _) = match pairs {
                PairAdjustment::Format1 { sets, .. } => sets.get(position)?.get(right)?,
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(left), classes.1.get(right)))?
                }
            };
            Some(f32::from(first.x_advance))
        };
        let lookups = self.face().tables().gpos.into_iter().flat_map(|table| table.lookups);
        lookups.filter_map(|lookup| lookup.subtables.into_iter().find_map(of_pair)).sum()
    }

    /// Fills each line of `width` in turn. A word is broken only if it is longer than a line.
    pub(crate) fn wrapped(self, text: &str, size: f32, width: f32) -> Vec<&str> {
        let (mut lines, mut rest) = (Vec::new(), text);
        while !rest.is_empty() {
            let ends = rest.char_indices().map(|(start, character)| start + character.len_utf8());
            let reaches = self.glyphs(rest).scan(0.0, |reach, glyph| {
                *reach += glyph.kerning + glyph.advance;
                Some(*reach * size / UNITS)
            });
            let fitting: Vec<usize> =
                ends.zip(reaches).take_while(|&(_, reach)| reach <= width).map(|(end, _)| end).collect();
            let after_word = fitting.iter().rfind(|&&end| end == rest.len() || rest[end..].starts_with(' '));
            let end = *after_word.or(fitting.last()).unwrap_or(&rest.len());
            lines.push(&rest[..end]);
            rest = rest[end..].trim_start_matches(' ');
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fonts_measure_as_assumed_and_their_digits_line_up() {
        for font in [Font::Regular, Font::Bold] {
            assert_eq!(f32::from(font.face().units_per_em()), UNITS);
            assert_eq!(font.face().capital_height(), Some((CAP_HEIGHT * UNITS).round() as i16));
            assert!((10..=25).all(|number| font.width(&number.to_string(), 1.0) == font.width("00", 1.0)));
        }
    }

    #[test]
    fn both_fonts_have_the_same_characters() {
        assert!(
            ('\0'..'\u{3000}').all(|character| Font::Regular.has(character) == Font::Bold.has(character))
        );
    }

    #[test]
    fn pairs_are_kerned_in_every_script() {
        let width = |text: &str| Font::Regular.width(text, 10.0);
        for (left, right) in [("T", "o"), ("Α", "Υ"), ("Г", "А")] {
            assert!(width(&format!("{left}{right}")) < width(left) + width(right) - 0.1, "{left}{right}");
        }
    }
}
