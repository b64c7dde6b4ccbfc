//! Neighbours on any size, by a search for each candidate that two solutions have not already shown to fail.

use super::{Given, additions, with, without};
use crate::grid::Grid;
use crate::solve::{Goal, Solver, Verdict};

/// A puzzle that has lost its givens, and is to gain one more.
pub(crate) struct Base {
    pub(super) givens: Grid,
    puzzle: Grid,
    /// The first cell that may gain it.
    from: usize,
}

impl Base {
    /// `None` if `first` does not fit.
    pub(super) fn new(puzzle: &Grid, removed: &[usize], first: Option<Given>) -> Option<Self> {
        let rest = without(puzzle, removed);
        let fits = first.is_none_or(|given| fits(&rest, given));
        let from = first.map_or(0, |(cell, _)| cell + 1);
        fits.then(|| Self { givens: first.into_iter().fold(rest, with), puzzle: puzzle.clone(), from })
    }

    /// `None` if the time runs out. One timeout covers all its searches.
    pub(super) fn search(&self, solver: Solver) -> Option<Vec<Grid>> {
        let deadline = solver.deadline();
        let solve = |grid: &Grid| {
            let outcome = solver.until(deadline).solve(grid, Goal::VERDICT.keeping(2));
            // A quick question may never look at the clock.
            (outcome.verdict() != Verdict::Undecided && !deadline.has_passed()).then_some(outcome)
        };
        let candidates = additions(&self.puzzle, self.from).filter(|&given| fits(&self.givens, given));
        let complete = |given| with(self.givens.clone(), given);
        let outcome = solve(&self.givens)?;
        if outcome.verdict() != Verdict::Multiple {
            let is_right =
                |&(cell, digit): &Given| outcome.solutions().iter().any(|it| it.digits()[cell] == digit);
            return Some(candidates.filter(is_right).map(complete).collect());
        }
        // For each cell, a bit for each digit that several solutions have there.
        let (mut shared, mut neighbours) = (vec![0u32; self.givens.digits().len()], Vec::new());
        for (cell, digit) in candidates {
            if shared[cell] >> digit & 1 == 1 {
                continue;
            }
            let trial = complete((cell, digit));
            match solve(&trial)?.solutions() {
                [] => {}
                [_] => neighbours.push(trial),
                [one, other, ..] => {
                    let cells = shared.iter_mut().zip(one.digits().iter().zip(other.digits()));
                    cells.for_each(|(shared, (one, other))| *shared |= u32::from(one == other) << one);
                }
            }
        }
        Some(neighbours)
    }
}

fn fits(grid: &Grid, (cell, digit): Given) -> bool {
    grid.is_valid_move(grid.shape().cell_at(cell), digit)
}
