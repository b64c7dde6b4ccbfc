//! Drawings whose unit is a point, as the pages of a PDF. Nothing in it depends on the clock.

mod content;
mod fonts;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use fonts::Repertoire;
use pdf_writer::types::PageLayout;
use pdf_writer::writers::Resources;
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use rayon::prelude::*;

use super::Drawing;

/// A heading, and the index of the page where it starts.
type Bookmark<'a> = (&'a str, usize);

/// Each page is encoded as it is drawn, so that few drawings are held at once. Its bounds start at the origin.
pub(crate) fn document(
    pages: impl IndexedParallelIterator<Item = Drawing>,
    title: Option<&str>,
    bookmarks: &[Bookmark],
) -> Vec<u8> {
    let encode = |page: Drawing| {
        let mut used = Repertoire::default();
        (deflate(&content::of(&page, &mut used)), page.bounds, used)
    };
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    pdf.set_version(1, 5);
    let [catalog, tree, info, resources] = [(); 4].map(|()| next.bump());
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

    let outline = add_outline(&mut pdf, &mut next, bookmarks, &ids);
    pdf.catalog(catalog).pages(tree).outlines(outline).page_layout(PageLayout::TwoPageRight);
    let mut info = pdf.document_info(info);
    info.producer(TextStr(concat!("gridmill ", env!("CARGO_PKG_VERSION"))));
    if let Some(title) = title {
        info.title(TextStr(title));
    }
    info.finish();
    pdf.finish()
}

fn add_outline(pdf: &mut Pdf, next: &mut Ref, bookmarks: &[Bookmark], pages: &[Ref]) -> Ref {
    let (outline, ids) = (next.bump(), Vec::from_iter(bookmarks.iter().map(|_| next.bump())));
    let ends = [(Name(b"First"), ids.first()), (Name(b"Last"), ids.last())];
    pdf.outline(outline)
        .count(ids.len() as i32)
        .pairs(ends.into_iter().filter_map(|(key, id)| Some((key, *id?))));
    for (at, &(heading, page)) in bookmarks.iter().enumerate() {
        let neighbours = [(Name(b"Prev"), ids[..at].last()), (Name(b"Next"), ids.get(at + 1))];
        let mut item = pdf.outline_item(ids[at]);
        item.pairs(neighbours.into_iter().filter_map(|(key, id)| Some((key, *id?))));
        item.parent(outline).title(TextStr(heading)).dest().page(pages[page]).fit();
    }
    outline
}

fn deflate(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect("writing to memory succeeds")
}
