//! Drawings whose unit is a point, as the pages of a PDF. It has no bookmarks and no metadata,
//! which print shops ask to be left out, and nothing in it depends on the clock.

mod content;
mod fonts;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use fonts::Repertoire;
use pdf_writer::types::PageLayout;
use pdf_writer::writers::Resources;
use pdf_writer::{Filter, Name, Pdf, Rect, Ref};
use rayon::prelude::*;

use super::Drawing;

/// Each page is encoded as it is drawn, so that few drawings are held at once. Its bounds start at the origin.
pub(crate) fn document(pages: impl IndexedParallelIterator<Item = Drawing>) -> Vec<u8> {
    let encode = |page: Drawing| {
        let mut used = Repertoire::default();
        (deflate(&content::of(&page, &mut used)), page.bounds, used)
    };
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    pdf.set_version(1, 5);
    let [catalog, tree, resources] = [(); 3].map(|()| next.bump());
    let (mut repertoire, mut ids) = (Repertoire::default(), Vec::new());
    for (content, bounds, used) in pages.map(encode).collect::<Vec<_>>() {
        let ([page, stream], sheet) =
            ([(); 2].map(|()| next.bump()), Rect::new(0.0, 0.0, bounds.right, bounds.bottom));
        pdf.page(page)
            .parent(tree)
            .media_box(sheet)
            .trim_box(sheet)
            .contents(stream)
            .pair(Name(b"Resources"), resources);
        pdf.stream(stream, &content).filter(Filter::FlateDecode);
        repertoire.merge(used);
        ids.push(page);
    }
    pdf.pages(tree).count(ids.len() as i32).kids(ids.iter().copied());
    let fonts = repertoire.embed(&mut pdf, &mut next);
    pdf.indirect(resources).start::<Resources>().fonts().pairs(fonts);

    pdf.catalog(catalog).pages(tree).page_layout(PageLayout::TwoPageRight);
    pdf.finish()
}

fn deflate(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect("writing to memory succeeds")
}
