//! The objects of the PDF file around the pages' contents.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::PageLayout;
use pdf_writer::writers::Resources;
use pdf_writer::{Filter, Finish, Name, Pdf, Ref, TextStr};

use super::Design;
use super::font::Fonts;

/// A heading, and the index of the page where it starts.
type Bookmark = (&'static str, usize);

pub(super) fn deflate(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect("writing to memory succeeds")
}

/// The file for pages with these deflated `contents`.
pub(super) fn assemble(
    design: &Design,
    fonts: &Fonts,
    contents: &[Vec<u8>],
    bookmarks: [Bookmark; 2],
) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    pdf.set_version(1, 5);
    let [catalog, tree, info, resources] = [(); 4].map(|()| next.bump());
    let fonts = [&fonts.regular, &fonts.bold].map(|font| (font.resource(), font.embed(&mut pdf, &mut next)));
    pdf.indirect(resources).start::<Resources>().fonts().pairs(fonts);

    let sheet = design.paper.sheet();
    let add_page = |content: &Vec<u8>| {
        let [page, stream] = [(); 2].map(|()| next.bump());
        pdf.page(page)
            .parent(tree)
            .media_box(sheet)
            .trim_box(sheet)
            .contents(stream)
            .pair(Name(b"Resources"), resources);
        pdf.stream(stream, content).filter(Filter::FlateDecode);
        page
    };
    let pages: Vec<Ref> = contents.iter().map(add_page).collect();
    pdf.pages(tree).count(pages.len() as i32).kids(pages.iter().copied());

    let outline = add_outline(&mut pdf, &mut next, bookmarks.map(|(heading, index)| (heading, pages[index])));
    pdf.catalog(catalog).pages(tree).outlines(outline).page_layout(PageLayout::TwoPageRight);
    let mut info = pdf.document_info(info);
    info.producer(TextStr(concat!("gridmill ", env!("CARGO_PKG_VERSION"))));
    if let Some(title) = &design.title {
        info.title(TextStr(title.as_str()));
    }
    info.finish();
    pdf.finish()
}

fn add_outline(pdf: &mut Pdf, next: &mut Ref, bookmarks: [(&str, Ref); 2]) -> Ref {
    let [outline, first, last] = [(); 3].map(|()| next.bump());
    pdf.outline(outline).first(first).last(last).count(2);
    for (id, (heading, page)) in [first, last].into_iter().zip(bookmarks) {
        let mut item = pdf.outline_item(id);
        if id == first {
            item.next(last)
        } else {
            item.prev(first)
        };
        item.parent(outline).title(TextStr(heading)).dest().page(page).fit();
    }
    outline
}
