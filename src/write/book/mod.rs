//! Puzzles and answers laid out as a PDF.
//!
//! Lengths are in points, and `y` runs down from the head of the page.

mod entry;
mod flow;
mod front;
mod grids;
mod guide;
mod pages;
mod paper;
pub(crate) mod press;
mod slots;
mod style;
mod words;

pub(crate) use entry::Entry;
pub(crate) use front::{Front, Isbn};
use pages::{Page, Pages, Stock};
pub(crate) use paper::Paper;
use rayon::prelude::*;
pub(crate) use slots::Arrangement;
use slots::Footprint;
use style::Style;
pub(crate) use words::{Prose, Unprintable, Words};

use crate::draw::pdf;

const INCH: f32 = 72.0;
const MM: f32 = INCH / 25.4;

/// There is one puzzle in it at least.
pub(crate) struct Book {
    pub(crate) design: Design,
    pub(crate) front: Front,
    pub(crate) sections: Vec<Section>,
}

#[derive(Clone, Copy)]
pub(crate) struct Design {
    pub(crate) paper: Paper,
    pub(crate) is_large_print: bool,
}

/// Puzzles, or text, or with neither the rules of the book's puzzles.
pub(crate) struct Section {
    /// With one, the section has an opening page and the book has contents.
    pub(crate) title: Option<Words>,
    pub(crate) text: Option<Prose>,
    pub(crate) entries: Vec<Entry>,
    /// Puzzles that would be illegible in it get more room.
    pub(crate) arrangement: Arrangement,
}

pub(crate) struct Printed {
    pub(crate) pdf: Vec<u8>,
    pub(crate) puzzles: usize,
    pub(crate) pages: usize,
    /// How many puzzles got more room than their section's arrangement gives.
    pub(crate) enlarged: usize,
    /// The numbers of those that even a whole page is too small for. Their type is crowded, to keep its size.
    pub(crate) crowded: Vec<usize>,
    /// The numbers of those whose own captions are cut short.
    pub(crate) cut: Vec<usize>,
}

impl Book {
    fn has_contents(&self) -> bool {
        self.sections.iter().any(|section| section.title.is_some())
    }

    pub(crate) fn print(&self) -> Printed {
        let entries = Vec::from_iter(self.sections.iter().flat_map(|section| &section.entries));
        let style = Style::new(&self.design, 0.0);
        let footprints =
            |of: fn(&Entry, &Style) -> Footprint| entries.par_iter().map(|it| of(it, &style)).collect();
        let (puzzles, answers) = (footprints(Footprint::of_puzzle), footprints(Footprint::of_answer));
        let stock = Stock { entries, puzzles, answers };

        // A wider gutter leaves less room, which may take more pages.
        let with_gutter = |(most, gutter)| {
            Some(Pages::of(self, &stock, Style::new(&self.design, gutter)))
                .filter(|pages| pages.all.len() <= most)
        };
        let pages = press::GUTTERS.into_iter().find_map(with_gutter).expect("the last gutter suits any book");

        let asked = self.sections.iter().flat_map(|it| std::iter::repeat_n(it.arrangement, it.entries.len()));
        let by_page = pages.all.iter().map(Page::puzzles);
        let slots = by_page.clone().flatten();
        Printed {
            pdf: pdf::document((1..pages.all.len() + 1).into_par_iter().map(|number| pages.draw(number))),
            puzzles: stock.entries.len(),
            pages: pages.all.len(),
            enlarged: slots.clone().zip(asked).filter(|(slot, asked)| slot.arrangement != *asked).count(),
            crowded: slots.filter(|slot| slot.is_crowded(&pages.style)).map(|slot| slot.index + 1).collect(),
            cut: by_page.flat_map(|it| grids::with_cut_captions(it, &stock.entries, &pages.style)).collect(),
        }
    }
}
