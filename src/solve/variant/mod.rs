//! The solver for variants.

mod board;
mod build;
mod cells;
mod clauses;
mod group;
mod learn;
mod link;
mod network;
mod search;
mod sum;
mod walk;

use self::build::Builder;
use self::search::{Event, Search};
use super::{Goal, Outcome};
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::variant::Variant;

pub(super) fn solve(puzzle: &Variant, goal: Goal, deadline: Deadline) -> Outcome {
    let (shape, mut outcome) = (puzzle.givens.shape(), Outcome::default());
    let constraints = puzzle.constraints();
    let Ok(mut builder) = Builder::new(shape.side(), &constraints) else { return outcome };
    for constraint in &constraints {
        if builder.add(constraint).is_err() {
            return outcome;
        }
    }
    let Ok((board, network)) = builder.finish() else { return outcome };
    let mut search = Search::new(board, network);
    loop {
        let event = search.next(u64::MAX, deadline);
        match event {
            Event::Solution => {
                let solution = || {
                    let mut grid = Grid::empty(shape);
                    grid.digits_mut()
                        .iter_mut()
                        .zip(&search.board.sets.0)
                        .for_each(|(digit, set)| *digit = set.trailing_zeros() as u8 + 1);
                    grid
                };
                if outcome.record(goal, solution) {
                    return outcome;
                }
            }
            Event::Exhausted => return outcome,
            Event::Stalled | Event::TimedOut => return Outcome::TIMED_OUT,
        }
    }
}
