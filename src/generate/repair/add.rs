//! Givens to add to a puzzle that has several solutions.

use super::{Mender, asymmetry, with_digit};
use crate::grid::{Grid, Shape};
use crate::solve::{Goal, Verdict};

/// How many solutions are listed to choose a given by.
const SAMPLE: usize = 32;
/// A grid that needs more givens than this is filled in whole and then pared, which is far quicker.
const MOST_CHOSEN: usize = 16;

impl Mender<'_> {
    /// The puzzle, which has several solutions, with givens added until it has one.
    pub(super) fn supplement(&self) -> Option<Grid> {
        let mut cells: Vec<usize> = blanks(self.puzzle).collect();
        cells.sort_by_cached_key(|&cell| asymmetry(&with_digit(self.puzzle, cell, 1)));
        // Ruling out every single given can take a large grid far longer than making a list does.
        let single =
            Mender { deadline: self.deadline.halfway(), ..*self }.add_one(self.puzzle, &cells).flatten();
        single.or_else(|| self.pare(self.add_several(self.puzzle.clone())?))
    }

    /// `grid` made unique by a digit in the first of the blank `cells` that allows it, if any does.
    pub(super) fn add_one(&self, grid: &Grid, cells: &[usize]) -> Option<Option<Grid>> {
        let shape = grid.shape();
        let moves = cells.iter().flat_map(|&cell| (1..=shape.side() as u8).map(move |digit| (cell, digit)));
        let mut moves = moves.filter(|&(cell, digit)| grid.is_valid_move(shape.cell_at(cell), digit));
        // Where questions are dear, what two solutions share is worth learning: it need not be asked.
        let goal = Goal::VERDICT.keeping(if self.at_once == 1 { 2 } else { 0 });
        let mut shared = vec![0u32; shape.cell_count()];
        loop {
            let open = moves.by_ref().filter(|&(cell, digit)| shared[cell] >> digit & 1 == 0);
            let trials: Vec<Grid> =
                open.take(self.at_once).map(|(cell, digit)| with_digit(grid, cell, digit)).collect();
            if trials.is_empty() {
                return Some(None);
            }
            for (outcome, trial) in self.ask(&trials, goal)?.iter().zip(trials) {
                if outcome.verdict() == Verdict::Unique {
                    return Some(Some(trial));
                } else if let [one, other] = outcome.solutions() {
                    for ((shared, one), other) in shared.iter_mut().zip(one.digits()).zip(other.digits()) {
                        *shared |= u32::from(one == other) << one;
                    }
                }
            }
        }
    }

    /// Makes a solvable `grid` unique, by adding again and again the digit that fewest of its
    /// solutions hold. Cells whose given was removed come first, since refilling one costs no edit.
    pub(super) fn add_several(&self, mut grid: Grid) -> Option<Grid> {
        for _ in 0..MOST_CHOSEN {
            let outcome = self.solve(&grid, Goal::VERDICT.keeping(SAMPLE))?;
            let sample = outcome.solutions();
            let choices = blanks(&grid).filter_map(|cell| {
                let (holders, digit) = rarest_digit(sample, cell);
                let was_given = self.puzzle.digits()[cell] != 0;
                (was_given || holders < sample.len()).then_some((!was_given, holders, cell, digit))
            });
            let Some((.., cell, digit)) = choices.min() else { return Some(grid) };
            grid.digits_mut()[cell] = digit;
        }
        self.solution_of(&grid)
    }
}

fn blanks(grid: &Grid) -> impl Iterator<Item = usize> {
    (0..grid.digits().len()).filter(|&cell| grid.digits()[cell] == 0)
}

/// Of the digits that `solutions` have in `cell`: how few hold the rarest, and which it is.
fn rarest_digit(solutions: &[Grid], cell: usize) -> (usize, u8) {
    let mut holders = [0; Shape::MAX_SIDE + 1];
    solutions.iter().for_each(|solution| holders[usize::from(solution.digits()[cell])] += 1);
    holders.into_iter().zip(0..).filter(|&(holders, _)| holders > 0).min().expect("the grid is solvable")
}
