//! The book's fonts: measuring text, and embedding the glyphs that it needs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId};

use super::file::deflate;

/// These fonts measure in thousandths of their size, as PDF does.
const UNITS: f32 = 1000.0;
/// The height of digits and capitals, over the size of the type.
pub(super) const CAP_HEIGHT: f32 = 0.714;
/// What a book's own words need beyond ASCII.
const SIGNS: &str = "×…";
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

static REGULAR: LazyLock<Face> =
    LazyLock::new(|| parse(include_bytes!("../../../assets/NotoSans-Regular.ttf")));
static BOLD: LazyLock<Face> = LazyLock::new(|| parse(include_bytes!("../../../assets/NotoSans-Bold.ttf")));

fn parse(data: &[u8]) -> Face<'_> {
    Face::parse(data, 0).expect("the bundled font is sound")
}

/// Whether the regular font has `character`.
pub(super) fn can_draw(character: char) -> bool {
    REGULAR.glyph_index(character).is_some()
}

pub(super) struct Fonts {
    pub(super) regular: Font,
    /// ASCII alone.
    pub(super) bold: Font,
}

impl Fonts {
    /// Fonts for the book's own words, and for `title`.
    pub(super) fn new(title: &str) -> Self {
        let ascii = ' '..='~';
        let regular = ascii.clone().chain(SIGNS.chars()).chain(title.chars());
        Self {
            regular: Font::new("NotoSans-Regular", &REGULAR, regular),
            bold: Font::new("NotoSans-Bold", &BOLD, ascii),
        }
    }
}

/// The part of a font that a book embeds. Text that is measured or set must keep to it.
pub(super) struct Font {
    name: &'static str,
    face: &'static Face<'static>,
    glyphs: BTreeMap<char, Glyph>,
    subset: GlyphRemapper,
}

#[derive(Clone, Copy)]
struct Glyph {
    id: GlyphId,
    /// Its number in the subset, which is also its code in a page's text.
    code: u16,
    advance: f32,
}

impl Font {
    fn new(name: &'static str, face: &'static Face, characters: impl Iterator<Item = char>) -> Self {
        let mut subset = GlyphRemapper::new();
        let glyph = |character| {
            let id = face.glyph_index(character)?;
            Some((
                character,
                Glyph { id, code: subset.remap(id.0), advance: face.glyph_hor_advance(id)?.into() },
            ))
        };
        Self { name, face, glyphs: characters.filter_map(glyph).collect(), subset }
    }

    /// Its name among a page's resources.
    pub(super) fn resource(&self) -> Name<'static> {
        Name(if self.face.is_bold() { b"B" } else { b"R" })
    }

    pub(super) fn width(&self, text: &str, size: f32) -> f32 {
        self.kerned(text).map(|(kerning, glyph)| kerning + glyph.advance).sum::<f32>() * size / UNITS
    }

    /// Each character's code, after the space to add before it in thousandths of the size.
    pub(super) fn encode(&self, text: &str) -> impl Iterator<Item = (f32, [u8; 2])> {
        self.kerned(text).map(|(kerning, glyph)| (kerning, glyph.code.to_be_bytes()))
    }

    fn kerned(&self, text: &str) -> impl Iterator<Item = (f32, Glyph)> {
        let mut previous = None;
        text.chars().map(move |character| {
            let glyph = self.glyphs[&character];
            (previous.replace(glyph.id).map_or(0.0, |left| self.kerning(left, glyph.id)), glyph)
        })
    }

    /// The bundled fonts keep no positioning but kerning, so every lookup applies.
    fn kerning(&self, left: GlyphId, right: GlyphId) -> f32 {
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
        let lookups = self.face.tables().gpos.into_iter().flat_map(|table| table.lookups);
        lookups.filter_map(|lookup| lookup.subtables.into_iter().find_map(of_pair)).sum()
    }

    /// Writes the font's objects under numbers from `next`, and returns the one that pages name.
    pub(super) fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, descendant, descriptor, outlines, to_unicode] = [(); 5].map(|()| next.bump());
        let data =
            subsetter::subset(self.face.raw_face().data, 0, &self.subset).expect("the bundled font is sound");
        let name = format!("{}+{}", subset_tag(&data), self.name);
        let name = Name(name.as_bytes());

        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        let advance = |id| f32::from(self.face.glyph_hor_advance(GlyphId(id)).unwrap_or(0));
        pdf.cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, self.subset.remapped_gids().map(advance));
        let bounds = self.face.global_bounding_box();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                bounds.x_min.into(),
                bounds.y_min.into(),
                bounds.x_max.into(),
                bounds.y_max.into(),
            ))
            .italic_angle(0.0)
            .ascent(self.face.ascender().into())
            .descent(self.face.descender().into())
            .cap_height(CAP_HEIGHT * UNITS)
            .stem_v(if self.face.is_bold() { 150.0 } else { 90.0 })
            .font_file2(outlines);
        pdf.stream(outlines, &deflate(&data))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), data.len() as i32);
        pdf.stream(to_unicode, &self.to_unicode());
        font
    }

    /// The map by which a reader searches and copies the text.
    fn to_unicode(&self) -> Vec<u8> {
        // Of two characters that share a glyph, the lower is the plainer.
        let characters: BTreeMap<u16, char> =
            self.glyphs.iter().rev().map(|(&character, glyph)| (glyph.code, character)).collect();
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        characters.into_iter().for_each(|(code, character)| map.pair(code, character));
        map.finish().into_vec()
    }
}

/// Six capitals that tell subsets apart, should two books be bound into one file.
fn subset_tag(data: &[u8]) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(data);
    (0..6).map(|place| char::from(b'A' + (checksum.sum() / 26u32.pow(place) % 26) as u8)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fonts_measure_as_assumed_and_their_digits_line_up() {
        let Fonts { regular, bold } = Fonts::new("");
        for font in [regular, bold] {
            assert_eq!(f32::from(font.face.units_per_em()), UNITS);
            assert_eq!(font.face.capital_height(), Some((CAP_HEIGHT * UNITS).round() as i16));
            assert!((10..=25).all(|number| font.width(&number.to_string(), 1.0) == font.width("00", 1.0)));
        }
    }

    #[test]
    fn pairs_are_kerned_in_every_script() {
        let font = Fonts::new("ΑΥГА").regular;
        for (left, right) in [("T", "o"), ("Α", "Υ"), ("Г", "А")] {
            let apart = font.width(left, 10.0) + font.width(right, 10.0);
            assert!(font.width(&format!("{left}{right}"), 10.0) < apart - 0.1, "{left}{right}");
        }
    }
}
