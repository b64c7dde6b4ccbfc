//! The two rules that chains are made of: a true candidate rules out its rivals, and a false one
//! forces its only alternative.

use crate::rate::board::Board;
use crate::rate::geometry::{CELLS_OF, PEERS, cell_at, homes};
use crate::rate::sets::{Candidate, Candidates, Cells, Nine};

/// Candidates of which one must be true.
#[derive(Clone, Copy, Debug)]
pub(in crate::rate) enum Choice {
    /// The digits of a cell.
    Cell(u8),
    /// The places of a digit in a unit.
    Unit { unit: u8, digit: u8 },
}

impl Choice {
    /// Every candidate that it would have on an empty grid.
    pub(in crate::rate) fn span(self) -> Candidates {
        match self {
            Self::Cell(cell) => Candidates::product(Cells::of(cell.into()), Nine::ALL),
            Self::Unit { unit, digit } => Candidates::of_digit(CELLS_OF[usize::from(unit)], digit.into()),
        }
    }

    pub(super) fn options(self, board: &Board) -> impl ExactSizeIterator<Item = Candidate> + Clone {
        let mut left = match self {
            Self::Cell(cell) => board.digits[usize::from(cell)],
            Self::Unit { unit, digit } => board.spots[usize::from(unit)][usize::from(digit)],
        };
        (0..left.len()).map(move |_| {
            let next = left.first();
            left = left.without_first();
            match self {
                Self::Cell(cell) => Candidate::new(cell.into(), next),
                Self::Unit { unit, digit } => Candidate::new(cell_at(unit.into(), next), digit.into()),
            }
        })
    }
}

/// Where a chain may find links. Between chains of one length, the first is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Links {
    /// Within one digit.
    Units,
    /// Only cells force a digit.
    Cells,
    Both,
}

impl Links {
    /// The other digits of its cell that a true `candidate` rules out.
    #[inline]
    pub(super) fn rivals_in_cell(self, board: &Board, candidate: Candidate) -> Nine {
        if self == Self::Both {
            board.digits[candidate.cell()] - Nine::of(candidate.digit())
        } else {
            Nine::NONE
        }
    }

    /// Every candidate that a true `candidate` rules out.
    pub(super) fn rivals(self, board: &Board, candidate: Candidate) -> Candidates {
        let mut rivals =
            Candidates::product(Cells::of(candidate.cell()), self.rivals_in_cell(board, candidate));
        rivals[candidate.digit()] = board.candidates[candidate.digit()] & PEERS[candidate.cell()];
        rivals
    }

    /// Calls `visit` with each candidate that is the only alternative to `candidate`.
    #[inline]
    pub(super) fn each_forced(
        self,
        board: &Board,
        candidate: Candidate,
        mut visit: impl FnMut(Candidate, Choice),
    ) {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        let others = board.digits[cell] - Nine::of(digit);
        if self != Self::Units && others.len() == 1 {
            visit(Candidate::new(cell, others.first()), Choice::Cell(cell as u8));
        }
        if self != Self::Cells {
            let [in_box, in_column, in_row] = homes(cell);
            for (unit, spot) in [in_box, in_row, in_column] {
                let others = board.spots[unit][digit] - Nine::of(spot);
                if others.len() == 1 {
                    let choice = Choice::Unit { unit: unit as u8, digit: digit as u8 };
                    visit(Candidate::new(cell_at(unit, others.first()), digit), choice);
                }
            }
        }
    }
}
