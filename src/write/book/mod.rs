//! Puzzles and answers laid out as a PDF.
//!
//! Everything is drawn in solid black, with no transparency, and nothing depends on the clock.
//! Lengths are in points, and `y` runs up from the foot of the page.

mod canvas;
mod file;
mod font;
mod pages;
mod paper;
mod plan;
mod title;

use font::Fonts;
use pages::{Page, Part, Typesetter};
pub(crate) use paper::Paper;
pub(crate) use plan::Arrangement;
use rayon::prelude::*;
pub(crate) use title::Title;

use crate::grid::{Alphabet, Grid};
use crate::rate::Rating;

/// A millimetre.
const MM: f32 = 72.0 / 25.4;
/// The smallest cell that a person can write in.
const PUZZLE_CELL: f32 = 5.0 * MM;
/// The smallest cell that a person can read.
const ANSWER_CELL: f32 = 3.5 * MM;

/// A puzzle with its only solution.
pub(crate) struct Entry {
    pub(crate) puzzle: Grid,
    pub(crate) solution: Grid,
    pub(crate) alphabet: Alphabet,
    pub(crate) rating: Option<Rating>,
}

/// The look of a book.
pub(crate) struct Design {
    pub(crate) paper: Paper,
    /// Of the puzzles. Those that would be illegible in it get more room.
    pub(crate) arrangement: Arrangement,
    pub(crate) title: Option<Title>,
}

pub(crate) struct Printed {
    pub(crate) pdf: Vec<u8>,
    pub(crate) pages: usize,
}

impl Design {
    /// Whether `entry` gets more room than the arrangement gives.
    pub(crate) fn enlarges(&self, entry: &Entry) -> bool {
        self.arrangement.legible(entry.puzzle.shape(), self.paper, PUZZLE_CELL) != self.arrangement
    }

    /// The book of `entries`, of which there must be at least one.
    pub(crate) fn print(&self, entries: &[Entry]) -> Printed {
        let lay_out = |part, densest: Arrangement, smallest_cell| {
            let shapes = entries.iter().map(|entry| entry.puzzle.shape());
            let arrangements = shapes.map(|shape| densest.legible(shape, self.paper, smallest_cell));
            plan::pages(arrangements).into_iter().map(move |slots| Page::Grids(part, slots))
        };
        // The blank page lets the puzzles start on the right.
        let mut pages: Vec<Page> =
            self.title.iter().flat_map(|title| [Page::Title(title), Page::Blank]).collect();
        let puzzles_start = pages.len();
        pages.extend(lay_out(Part::Puzzles, self.arrangement, PUZZLE_CELL));
        let answers_start = pages.len();
        pages.extend(lay_out(Part::Answers, Arrangement::DENSEST, ANSWER_CELL));

        let fonts = Fonts::new(self.title.as_ref().map_or("", Title::as_str));
        let typesetter = Typesetter::new(self, entries, &fonts);
        let contents: Vec<Vec<u8>> = pages
            .par_iter()
            .enumerate()
            .map(|(index, page)| file::deflate(&typesetter.set(page, index + 1)))
            .collect();
        let bookmarks = [(Part::Puzzles.heading(), puzzles_start), (Part::Answers.heading(), answers_start)];
        Printed { pdf: file::assemble(self, &fonts, &contents, bookmarks), pages: pages.len() }
    }
}
