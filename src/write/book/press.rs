//! What a print-on-demand shop asks of a paperback's interior. The figures are Amazon KDP's.

use super::{INCH, MM, Paper};

pub(super) const THINNEST_LINE: f32 = 0.75;
pub(super) const SMALLEST_TYPE: f32 = 7.0;
pub(crate) const FEWEST_PAGES: usize = 24;

/// The least inner margin for a book of up to so many pages.
pub(super) const GUTTERS: [(usize, f32); 5] =
    [(150, 9.6 * MM), (300, 12.7 * MM), (500, 15.9 * MM), (700, 19.1 * MM), (usize::MAX, 22.3 * MM)];

/// The sizes that [`takes`] accepts.
pub(crate) const TRIMS: &str = "4 to 8.5 in wide and 6 to 11.69 in high";

pub(crate) fn takes(paper: Paper) -> bool {
    let sheet = paper.sheet();
    (3.99..8.51).contains(&(sheet.width() / INCH)) && (5.99..11.7).contains(&(sheet.height() / INCH))
}

/// In black ink on white paper. The largest sheets take fewer.
pub(crate) fn most_pages(paper: Paper) -> usize {
    match (paper.sheet().width() / INCH, paper.sheet().height() / INCH) {
        (8.4.., _) => 590,
        (8.2.., 11.5..) => 780,
        (8.2.., _) => 800,
        _ => 828,
    }
}

/// The width of the spine in inches, on white paper and on cream. A last leaf counts whole.
pub(crate) fn spine(pages: usize) -> [f64; 2] {
    [0.002252, 0.0025].map(|per_page| per_page * pages.next_multiple_of(2) as f64)
}
