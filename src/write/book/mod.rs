//! Puzzles and answers laid out as a PDF.
//!
//! Lengths are in points, and `y` runs down from the head of the page.

mod entry;
mod pages;
mod paper;
mod plan;
mod title;

pub(crate) use entry::Entry;
use pages::{Page, Part, Typesetter};
pub(crate) use paper::Paper;
pub(crate) use plan::Arrangement;
use plan::Footprint;
use rayon::prelude::*;
pub(crate) use title::Title;

use crate::draw::pdf;

/// A millimetre.
const MM: f32 = 72.0 / 25.4;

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
    /// How many puzzles got more room than the arrangement gives.
    pub(crate) enlarged: usize,
}

impl Design {
    /// The book of `entries`, of which there must be at least one.
    pub(crate) fn print(&self, entries: &[Entry]) -> Printed {
        let puzzles: Vec<Footprint> = entries.par_iter().map(Entry::footprint).collect();
        let answers: Vec<Footprint> = entries.iter().map(Entry::answer_footprint).collect();
        let puzzle_pages = plan::pages(&puzzles, self.arrangement, self.paper);
        let answer_pages = plan::pages(&answers, Arrangement::DENSEST, self.paper);
        let enlarged =
            puzzle_pages.iter().flatten().filter(|slot| slot.arrangement != self.arrangement).count();

        // The blank page lets the puzzles start on the right.
        let mut pages: Vec<Page> =
            self.title.iter().flat_map(|title| [Page::Title(title), Page::Blank]).collect();
        let mut bookmarks = Vec::new();
        for (part, slots) in [(Part::Puzzles, puzzle_pages), (Part::Answers, answer_pages)] {
            bookmarks.push((part.heading(), pages.len()));
            pages.extend(slots.into_iter().map(|slots| Page::Grids(part, slots)));
        }
        let typesetter = Typesetter::new(self, entries);
        let drawings = pages.par_iter().enumerate().map(|(index, page)| typesetter.set(page, index + 1));
        let pdf = pdf::document(drawings, self.title.as_ref().map(Title::as_str), &bookmarks);
        Printed { pdf, pages: pages.len(), enlarged }
    }
}
