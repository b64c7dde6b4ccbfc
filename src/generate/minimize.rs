//! Dropping the givens that a puzzle does not need.

use rayon::prelude::*;

use crate::grid::Grid;
use crate::random::Random;
use crate::solve::{Goal, Solver, Verdict};
use crate::variant::{OwnedSudoku, Sudoku};

/// The givens that each of `puzzles` needs, or `None` where the time ran out.
///
/// The puzzles must be unique. Each result is minimal, has the same solution, and depends on its
/// own puzzle alone.
pub(crate) fn minimize<'a>(
    puzzles: impl IntoIterator<Item: Into<Sudoku<'a>>>,
    solver: Solver,
) -> Vec<Option<Grid>> {
    thin(&Vec::from_iter(puzzles.into_iter().map(Into::into)), solver, usize::MAX)
}

/// Whether each of `puzzles`, which must be unique, needs all its givens; `None` where the time
/// ran out.
pub(crate) fn are_minimal<'a>(
    puzzles: impl IntoIterator<Item: Into<Sudoku<'a>>>,
    solver: Solver,
) -> Vec<Option<bool>> {
    let puzzles: Vec<Sudoku> = puzzles.into_iter().map(Into::into).collect();
    thin(&puzzles, solver, 1)
        .iter()
        .zip(puzzles)
        .map(|(thinned, puzzle)| Some(thinned.as_ref()? == puzzle.givens()))
        .collect()
}

/// Drops up to `most` needless givens from each puzzle.
fn thin(puzzles: &[Sudoku], solver: Solver, most: usize) -> Vec<Option<Grid>> {
    let mut work: Vec<Thinning> = puzzles.iter().map(|&puzzle| Thinning::new(puzzle, most)).collect();
    // Only 9x9 puzzles gain from company. The others go alone, each under one clock for all its questions.
    let (mut together, alone): (Vec<_>, Vec<_>) =
        work.iter_mut().partition(|one| one.puzzle.classic().and_then(Grid::as_classic).is_some());
    run(&mut together, || solver);
    alone.into_par_iter().with_max_len(1).for_each(|one| {
        let deadline = solver.deadline();
        run(&mut [one], || solver.until(deadline));
    });
    work.into_iter().map(|one| (!one.timed_out).then_some(one.grid)).collect()
}

/// Asks one question for each unfinished puzzle in every call to the solver.
fn run(group: &mut [&mut Thinning], solver: impl Fn() -> Solver) {
    while group.iter().any(|one| !one.untried.is_empty()) {
        let trials: Vec<OwnedSudoku> = group.iter().filter_map(|one| one.trial()).collect();
        let outcomes =
            solver().solve_each(&Vec::from_iter(trials.iter().map(OwnedSudoku::as_ref)), Goal::VERDICT);
        for (one, outcome) in group.iter_mut().filter(|one| !one.untried.is_empty()).zip(outcomes) {
            one.learn(outcome.verdict());
        }
    }
}

/// A puzzle part of the way through. A given that is needed stays needed, so each is tried once.
struct Thinning<'a> {
    puzzle: Sudoku<'a>,
    /// The givens that are left.
    grid: Grid,
    /// Cells in row order; the last is tried next.
    untried: Vec<usize>,
    drops_left: usize,
    timed_out: bool,
}

impl<'a> Thinning<'a> {
    fn new(puzzle: Sudoku<'a>, most: usize) -> Self {
        let grid = puzzle.givens().clone();
        let mut untried: Vec<usize> = (0..grid.digits().len()).filter(|&at| grid.digits()[at] != 0).collect();
        // In row order, the givens that survive would crowd at one end.
        Random::stream(0, 0).shuffle(&mut untried);
        Self { puzzle, grid, untried, drops_left: most, timed_out: false }
    }

    /// The puzzle without the next given to try.
    fn trial(&self) -> Option<OwnedSudoku> {
        let &cell = self.untried.last()?;
        let mut trial = self.grid.clone();
        trial.digits_mut()[cell] = 0;
        Some(self.puzzle.with_givens(trial))
    }

    fn learn(&mut self, verdict_of_trial: Verdict) {
        if let (Some(cell), Verdict::Unique) = (self.untried.pop(), verdict_of_trial) {
            self.grid.digits_mut()[cell] = 0;
            self.drops_left -= 1;
        }
        self.timed_out = verdict_of_trial == Verdict::Undecided;
        if self.timed_out || self.drops_left == 0 {
            self.untried.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::tests::random_solution;
    use crate::deadline::Deadline;
    use crate::grid::Shape;
    use crate::solve::general;

    /// Solved grids of mixed sizes.
    fn solutions() -> Vec<Grid> {
        let shapes = [9, 4, 9, 6, 9, 8, 9, 12].map(|side| Shape::with_side(side).unwrap());
        let numbered = shapes.into_iter().cycle().zip(0..32);
        numbered.map(|(shape, number)| random_solution(shape, &mut Random::stream(1, number))).collect()
    }

    fn minimized(puzzles: &[Grid]) -> Vec<Grid> {
        minimize(puzzles, Solver::default()).into_iter().map(Option::unwrap).collect()
    }

    #[test]
    fn a_minimized_puzzle_keeps_its_solution_and_needs_every_given() {
        let verdict = |grid: &Grid| general::solve(grid, Goal::VERDICT, Deadline::NEVER).verdict();
        let solutions = solutions();
        for (puzzle, solution) in minimized(&solutions).iter().zip(&solutions) {
            assert!(puzzle.is_part_of(solution));
            assert_eq!(verdict(puzzle), Verdict::Unique);
            for cell in puzzle.shape().cells().filter(|&cell| puzzle.get(cell) != 0) {
                let mut fewer = puzzle.clone();
                fewer.set(cell, 0);
                assert_eq!(verdict(&fewer), Verdict::Multiple);
            }
        }
    }

    #[test]
    fn one_spare_given_is_noticed() {
        let solutions = solutions();
        let mut puzzles = minimized(&solutions);
        for (puzzle, solution) in puzzles.iter_mut().zip(&solutions).step_by(3) {
            let blank = puzzle.digits().iter().position(|&digit| digit == 0).unwrap();
            puzzle.digits_mut()[blank] = solution.digits()[blank];
        }
        let expected: Vec<_> = (0..puzzles.len()).map(|number| Some(number % 3 != 0)).collect();
        assert_eq!(are_minimal(&puzzles, Solver::default()), expected);
    }

    #[test]
    fn neighbours_make_no_difference() {
        let solutions = solutions();
        assert_eq!(minimized(&solutions)[2..3], minimized(&solutions[2..3]));
    }
}
