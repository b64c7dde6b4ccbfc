//! Singles: a cell with one digit left, or a digit with one cell left in a unit.

use crate::rate::board::Position;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::Kind;
use crate::rate::sets::{Candidate, Cells};
use crate::rate::{Rating, Technique};

/// A way to see a single.
#[derive(Clone, Copy, Debug)]
pub(in crate::rate) enum Single {
    LastCell,
    HiddenInBox,
    HiddenInLine,
    Naked,
}

impl Single {
    pub(in crate::rate) fn technique(self) -> Technique {
        match self {
            Self::LastCell => Technique::LastCell,
            Self::HiddenInBox | Self::HiddenInLine => Technique::HiddenSingle,
            Self::Naked => Technique::NakedSingle,
        }
    }

    pub(in crate::rate) fn rating(self) -> Rating {
        match self {
            Self::HiddenInLine => *self.technique().ratings().end(),
            _ => self.technique().lowest_rating(),
        }
    }

    /// The first such single in row order.
    pub(in crate::rate) fn find(self, position: &Position) -> Option<Deduction> {
        let forced = self.forced_cells(position);
        let singles =
            (0..9).filter_map(|digit| Some((self.cells(position, forced, digit).iter().next()?, digit)));
        let (cell, digit) = singles.min()?;
        let unit_where_alone = |cells| {
            let kind = Kind::ALL.into_iter().find(|kind| kind.loners(cells).has(cell))?;
            Some(Term::unit(kind.unit_of(cell)))
        };
        let (wording, unit) = match self {
            Self::LastCell => ("Only {1} is missing from {2}", unit_where_alone(position.blanks)),
            Self::Naked => ("Every digit but {1} is ruled out for {0}", None),
            _ => ("In {2}, {1} fits only in {0}", unit_where_alone(position.candidates[digit])),
        };
        let terms = [Term::cell(cell), Term::digit(digit)].into_iter().chain(unit).collect();
        let deduction =
            Deduction::new(self.technique(), Effect::Place(Candidate::new(cell, digit)), wording, terms);
        Some(Deduction { rating: self.rating(), ..deduction })
    }

    /// Places many such singles at once, and says whether there were any. No single spoils another,
    /// so this leads where taking them one by one would.
    pub(in crate::rate) fn place_all(self, position: &mut Position) -> bool {
        let (blanks, forced) = (position.blanks, self.forced_cells(position));
        for digit in 0..9 {
            let cells = self.cells(position, forced, digit);
            if !cells.is_empty() {
                position.place(cells, digit);
            }
        }
        position.blanks != blanks
    }

    /// The cells that are singles whatever their digit.
    #[inline]
    fn forced_cells(self, position: &Position) -> Cells {
        let blanks = position.blanks;
        match self {
            Self::LastCell => {
                Kind::Box.loners(blanks) | Kind::Column.loners(blanks) | Kind::Row.loners(blanks)
            }
            Self::Naked => position.candidates.cells_with::<1>(),
            Self::HiddenInBox | Self::HiddenInLine => Cells::NONE,
        }
    }

    #[inline]
    fn cells(self, position: &Position, forced: Cells, digit: usize) -> Cells {
        let places = position.candidates[digit];
        match self {
            Self::HiddenInBox => Kind::Box.loners(places),
            Self::HiddenInLine => Kind::Column.loners(places) | Kind::Row.loners(places),
            Self::LastCell | Self::Naked => forced & places,
        }
    }
}
