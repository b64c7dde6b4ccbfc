//! Whether blank cells of a solvable puzzle are forced, by rules that need no search. Each test
//! here passes whatever the one before it does, and costs more.
//!
//! Cells are indices in row order.

use super::board::Board;
use super::gaps::Gaps;
use super::geometry::{Geometry, positions};
use crate::grid::Grid;

/// Whether each of `cells` has one candidate.
pub(crate) fn are_naked_singles(puzzle: &Grid, cells: &[usize]) -> bool {
    Gaps::of(puzzle).is_some_and(|gaps| cells.iter().all(|&cell| gaps.in_cell(cell).is_power_of_two()))
}

/// Whether each of `cells` has one candidate, or is the only place for a digit in a unit.
pub(crate) fn are_singles(puzzle: &Grid, cells: &[usize]) -> bool {
    let geometry = Geometry::of(puzzle.shape());
    let Some(gaps) = Gaps::of(puzzle) else { return false };
    let candidates = |cell: usize| if puzzle.digits()[cell] == 0 { gaps.in_cell(cell) } else { 0 };
    cells.iter().all(|&cell| {
        let own = candidates(cell);
        let is_hidden_in = |unit| {
            let others = geometry.cells_of(unit).filter(|&other| other != cell);
            others.fold(own, |only_here, other| only_here & !candidates(other)) != 0
        };
        own.is_power_of_two() || geometry.units_of(cell).into_iter().any(is_hidden_in)
    })
}

/// Whether placing singles, for as long as there are any, fills all of `cells`.
pub(crate) fn follow_from_singles(puzzle: &Grid, cells: &[usize]) -> bool {
    Board::new(puzzle).is_some_and(|board| cells.iter().all(|&cell| board.sets()[cell] == 0))
}

/// The candidates that are left once singles are placed. `None` if they show that there is no solution.
pub(crate) fn candidates_left(puzzle: &Grid) -> Option<u32> {
    Some(Board::new(puzzle)?.sets()[..puzzle.digits().len()].iter().map(|set| set.count_ones()).sum())
}

/// `puzzle` with each digit in the blank `cell` that makes no clash, smallest first.
pub(crate) fn fillings(puzzle: Grid, cell: usize) -> impl Iterator<Item = Grid> {
    positions(Gaps::of(&puzzle).map_or(0, |gaps| gaps.in_cell(cell))).map(move |digit| {
        let mut filled = puzzle.clone();
        filled.digits_mut()[cell] = digit as u8 + 1;
        filled
    })
}
