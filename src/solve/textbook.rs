//! Plain backtracking: each blank cell in row order, smallest digit first.
//!
//! It is written twice, by recursion and by a loop with a stack. Both are slow and obviously
//! right, which makes them the oracle for every other solver.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Goal, Outcome};
use crate::deadline::Deadline;
use crate::grid::{Cell, Grid};

const MOVES_BETWEEN_CLOCK_READINGS: u64 = 1024;

/// Backtracks by recursion.
pub(crate) fn recursive(puzzle: &Grid, goal: Goal, deadline: Deadline) -> Outcome {
    Backtracker::run(puzzle, goal, deadline, Backtracker::recurse)
}

/// Backtracks by a loop and an explicit stack.
pub(crate) fn with_stack(puzzle: &Grid, goal: Goal, deadline: Deadline) -> Outcome {
    Backtracker::run(puzzle, goal, deadline, Backtracker::iterate)
}

struct Backtracker {
    grid: Grid,
    goal: Goal,
    deadline: Deadline,
    moves: u64,
    outcome: Outcome,
}

impl Backtracker {
    fn run(
        puzzle: &Grid,
        goal: Goal,
        deadline: Deadline,
        search: fn(&mut Self, &[Cell]) -> ControlFlow<()>,
    ) -> Outcome {
        let shape = puzzle.shape();
        let mut this = Self { grid: puzzle.clone(), goal, deadline, moves: 0, outcome: Outcome::default() };
        if (0..shape.side())
            .all(|n| puzzle.is_valid_row(n) && puzzle.is_valid_column(n) && puzzle.is_valid_box(n))
        {
            let blanks: Vec<Cell> = shape.cells().filter(|&cell| puzzle.get(cell) == 0).collect();
            let _ = search(&mut this, &blanks);
        }
        this.outcome
    }

    fn recurse(&mut self, blanks: &[Cell]) -> ControlFlow<()> {
        let Some((&cell, rest)) = blanks.split_first() else {
            return self.solved();
        };
        for digit in 1..=self.top_digit() {
            if self.grid.is_valid_move(cell, digit) {
                self.place(cell, digit)?;
                self.recurse(rest)?;
                self.grid.set(cell, 0);
            }
        }
        Continue(())
    }

    fn iterate(&mut self, blanks: &[Cell]) -> ControlFlow<()> {
        // Entry `n` holds the digits not yet tried in blank `n`.
        let mut stack = vec![1..=self.top_digit()];
        while let Some(mut untried) = stack.pop() {
            let Some(&cell) = blanks.get(stack.len()) else {
                self.solved()?;
                continue;
            };
            self.grid.set(cell, 0);
            if let Some(digit) = untried.find(|&digit| self.grid.is_valid_move(cell, digit)) {
                self.place(cell, digit)?;
                stack.extend([untried, 1..=self.top_digit()]);
            }
        }
        Continue(())
    }

    fn top_digit(&self) -> u8 {
        self.grid.shape().side() as u8
    }

    fn place(&mut self, cell: Cell, digit: u8) -> ControlFlow<()> {
        self.grid.set(cell, digit);
        self.moves += 1;
        if self.moves.is_multiple_of(MOVES_BETWEEN_CLOCK_READINGS) && self.deadline.has_passed() {
            self.outcome = Outcome::TIMED_OUT;
            return Break(());
        }
        Continue(())
    }

    fn solved(&mut self) -> ControlFlow<()> {
        if self.outcome.record(self.goal, || self.grid.clone()) { Break(()) } else { Continue(()) }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::grid::Shape;
    use crate::solve::Verdict;

    #[test]
    fn the_empty_4x4_has_288_solutions_and_the_smallest_comes_first() {
        let empty = Grid::empty(Shape::with_side(4).unwrap());
        for solve in [recursive, with_stack] {
            let outcome = solve(&empty, Goal::VERDICT.counting_to(1000).keeping(1), Deadline::NEVER);
            assert_eq!(outcome.count(), Some(288));
            assert_eq!(outcome.solutions(), [Grid::of("1234341221434321")]);
        }
    }

    #[test]
    fn a_search_out_of_time_is_undecided() {
        let empty = Grid::empty(Shape::with_side(25).unwrap());
        for solve in [recursive, with_stack] {
            let outcome = solve(&empty, Goal::VERDICT, Deadline::after(Some(Duration::ZERO)));
            assert_eq!(outcome.verdict(), Verdict::Undecided);
        }
    }
}
