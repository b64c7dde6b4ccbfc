//! Locked candidates: a digit's places in one unit all lie in another. This is a fish of one unit.

use super::fish::Fish;
use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::{CELLS_OF, Kind, UNITS_OF, cell_at};
use crate::rate::sets::{Candidate, Nine, Units};

/// The unit that the digit is locked within: a box when pointing, a line when claiming.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rate) enum Lock {
    Pointing,
    Claiming,
}

impl Lock {
    /// Offers `visit` each lock that removes a candidate, until it returns something.
    pub(in crate::rate) fn each<T>(
        self,
        board: &Board,
        digits: Nine,
        mut visit: impl FnMut(Fish) -> Option<T>,
    ) -> Option<T> {
        let mut bases = if self == Self::Pointing { 0..9 } else { 9..27 };
        bases.find_map(|base| {
            digits.iter().filter(|&digit| matches!(board.spots[base][digit].len(), 2 | 3)).find_map(|digit| {
                let spots = board.spots[base][digit];
                let cover = spots
                    .iter()
                    .fold(Units::ALL - Units::of(base), |units, spot| units & UNITS_OF[cell_at(base, spot)]);
                cover.iter().find(|&cover| board.spots[cover][digit].len() > spots.len())?;
                visit(Fish { digit, base: Units::of(base), cover })
            })
        })
    }

    pub(in crate::rate) fn technique(self) -> Technique {
        if self == Self::Pointing { Technique::Pointing } else { Technique::Claiming }
    }

    pub(in crate::rate) fn find(self, board: &Board, digits: Nine) -> Option<Deduction> {
        self.each(board, digits, |lock| lock.deduction(board, self.technique()))
    }

    /// A lock that leaves the digit one place in another unit of its base's kind.
    pub(in crate::rate) fn find_direct(self, board: &Board, digits: Nine) -> Option<Deduction> {
        let technique =
            if self == Self::Pointing { Technique::DirectPointing } else { Technique::DirectClaiming };
        self.each(board, digits, |lock| {
            let (base, cover) = (lock.base.first(), lock.cover.first());
            let places = board.candidates[lock.digit];
            let (unit, cell) = ((places & CELLS_OF[cover]) - CELLS_OF[base]).iter().find_map(|victim| {
                let unit = Kind::of(base).unit_of(victim);
                Some((unit, ((places & CELLS_OF[unit]) - CELLS_OF[cover]).only()?))
            })?;
            let mut terms = lock.terms(board);
            terms.push(Term::unit(unit));
            let wording = "In {0}, {1} fits only within {2}, which leaves it one place in {4}";
            Some(Deduction::new(technique, Effect::Place(Candidate::new(cell, lock.digit)), wording, terms))
        })
    }
}
