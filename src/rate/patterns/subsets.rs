//! Naked and hidden subsets: some cells of a unit that share as many digits.

use super::tuples;
use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::{CELLS_OF, cell_at, cells_at};
use crate::rate::sets::{Candidate, Candidates, Cells, Nine, Units};

/// Cells of a unit that must hold exactly these digits.
pub(in crate::rate) struct Subset {
    unit: usize,
    cells: Cells,
    digits: Nine,
}

impl Subset {
    /// Absent if the subset is naked, and removed if it is hidden.
    pub(in crate::rate) fn other_digits(&self) -> Candidates {
        Candidates::product(self.cells, Nine::ALL - self.digits)
    }

    /// Absent if the subset is hidden, and removed if it is naked.
    pub(in crate::rate) fn other_places(&self) -> Candidates {
        Candidates::product(CELLS_OF[self.unit] - self.cells, self.digits)
    }

    fn terms(&self) -> Vec<Term> {
        vec![Term::unit(self.unit), Term::Cells(self.cells), Term::Digits(self.digits)]
    }
}

/// Offers `visit` each naked subset until it returns something.
pub(in crate::rate) fn each_naked<T>(
    board: &Board,
    units: Units,
    size: usize,
    mut visit: impl FnMut(Subset) -> Option<T>,
) -> Option<T> {
    units.iter().filter(|&unit| board.blanks_in(unit) >= 2 * size).find_map(|unit| {
        tuples::search(&board.digits_in(unit), size, size, |spots, digits| {
            visit(Subset { unit, cells: cells_at(unit, spots), digits })
        })
    })
}

/// Offers `visit` each hidden subset until it returns something. In a unit with fewer empty cells,
/// the naked subset of the other cells is as easy to see.
pub(in crate::rate) fn each_hidden<T>(
    board: &Board,
    units: Units,
    size: usize,
    mut visit: impl FnMut(Subset) -> Option<T>,
) -> Option<T> {
    units.iter().filter(|&unit| board.blanks_in(unit) > 2 * size).find_map(|unit| {
        tuples::search(&board.spots[unit], size, size, |digits, spots| {
            visit(Subset { unit, cells: cells_at(unit, spots), digits })
        })
    })
}

pub(in crate::rate) fn naked(board: &Board, units: Units, size: usize) -> Option<Deduction> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][size - 2];
    each_naked(board, units, size, |subset| {
        let effect = Effect::removing(subset.other_places(), &board.candidates)?;
        Some(Deduction::new(technique, effect, "In {0}, {1} can hold only {2}", subset.terms()))
    })
}

pub(in crate::rate) fn hidden(board: &Board, units: Units, size: usize) -> Option<Deduction> {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][size - 2];
    each_hidden(board, units, size, |subset| {
        let effect = Effect::removing(subset.other_digits(), &board.candidates)?;
        Some(Deduction::new(technique, effect, "In {0}, the digits {2} fit only in {1}", subset.terms()))
    })
}

/// A hidden subset that leaves another digit one place in its unit.
pub(in crate::rate) fn direct_hidden(board: &Board, units: Units, size: usize) -> Option<Deduction> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][size - 2];
    units.iter().filter(|&unit| board.blanks_in(unit) > size).find_map(|unit| {
        tuples::search(&board.spots[unit], size, size, |digits, spots| {
            let left = |digit: usize| board.spots[unit][digit] - spots;
            let digit = (0..9).find(|&digit| left(digit).len() == 1)?;
            let effect = Effect::Place(Candidate::new(cell_at(unit, left(digit).first()), digit));
            let mut terms = Subset { unit, cells: cells_at(unit, spots), digits }.terms();
            terms.push(Term::digit(digit));
            let wording = "In {0}, the digits {2} fit only in {1}, which leaves one place for {3}";
            Some(Deduction::new(technique, effect, wording, terms))
        })
    })
}
