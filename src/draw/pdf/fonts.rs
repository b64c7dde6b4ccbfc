//! Embedding the glyphs that the pages use.
//!
//! A page names each glyph by its number in the whole font, so pages are written before the subset is known.

use std::collections::{BTreeMap, BTreeSet};

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

use super::deflate;
use crate::draw::Font;
use crate::draw::font::{CAP_HEIGHT, UNITS};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The characters that are set in each font.
#[derive(Default)]
pub(super) struct Repertoire(BTreeMap<Font, BTreeSet<char>>);

impl Repertoire {
    pub(super) fn add(&mut self, font: Font, text: &str) {
        self.0.entry(font).or_default().extend(text.chars());
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(font, characters)| self.0.entry(font).or_default().extend(characters));
    }

    /// Writes the fonts' objects under numbers from `next`, and returns those that pages name.
    pub(super) fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Vec<(Name<'static>, Ref)> {
        self.0
            .iter()
            .map(|(&font, characters)| (resource(font), embed(font, characters, pdf, next)))
            .collect()
    }
}

/// The font's name among a page's resources.
pub(super) fn resource(font: Font) -> Name<'static> {
    Name(if font == Font::Bold { b"B" } else { b"R" })
}

fn embed(font: Font, characters: &BTreeSet<char>, pdf: &mut Pdf, next: &mut Ref) -> Ref {
    let [parent, descendant, descriptor, outlines, to_subset, to_unicode] = [(); 6].map(|()| next.bump());
    let (face, name, stem) = match font {
        Font::Regular => (font.face(), "NotoSans-Regular", 90.0),
        Font::Bold => (font.face(), "NotoSans-Bold", 150.0),
    };
    // Of two characters that share a glyph, the lower is the plainer.
    let glyphs: BTreeMap<u16, char> = characters
        .iter()
        .rev()
        .filter_map(|&character| Some((face.glyph_index(character)?.0, character)))
        .collect();
    let subset = GlyphRemapper::new_from_glyphs(&Vec::from_iter(glyphs.keys().copied()));
    let data = subsetter::subset(face.raw_face().data, 0, &subset).expect("the bundled font is sound");
    let name = format!("{}+{name}", subset_tag(&data));
    let name = Name(name.as_bytes());

    pdf.type0_font(parent)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(descendant)
        .to_unicode(to_unicode);
    let all = 0..=glyphs.keys().last().copied().unwrap_or(0);
    pdf.cid_font(descendant)
        .subtype(CidFontType::Type2)
        .base_font(name)
        .system_info(IDENTITY)
        .font_descriptor(descriptor)
        .cid_to_gid_map_stream(to_subset)
        .widths()
        .consecutive(0, all.clone().map(|id| f32::from(face.glyph_hor_advance(GlyphId(id)).unwrap_or(0))));
    let bounds = face.global_bounding_box();
    pdf.font_descriptor(descriptor)
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(bounds.x_min.into(), bounds.y_min.into(), bounds.x_max.into(), bounds.y_max.into()))
        .italic_angle(0.0)
        .ascent(face.ascender().into())
        .descent(face.descender().into())
        .cap_height(CAP_HEIGHT * UNITS)
        .stem_v(stem)
        .font_file2(outlines);
    pdf.stream(outlines, &deflate(&data))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), data.len() as i32);
    let numbers: Vec<u8> = all.flat_map(|id| subset.get(id).unwrap_or(0).to_be_bytes()).collect();
    pdf.stream(to_subset, &deflate(&numbers)).filter(Filter::FlateDecode);

    // By this map a reader searches and copies the text.
    let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    glyphs.into_iter().for_each(|(id, character)| map.pair(id, character));
    pdf.stream(to_unicode, &map.finish());
    parent
}

/// Six capitals that tell subsets apart, should two books be bound into one file.
fn subset_tag(data: &[u8]) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(data);
    (0..6).map(|place| char::from(b'A' + (checksum.sum() / 26u32.pow(place) % 26) as u8)).collect()
}
