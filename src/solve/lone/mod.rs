//! The 9x9 solver for a puzzle on its own, which would leave all but a few lanes idle.
//!
//! The plain algorithm is:
//!
//! ```text
//! search(node):
//!     propagate until nothing changes
//!     if a cell or a unit is out of options: return
//!     if every cell has one candidate: count a solution
//!     else: pick a cell; search the node with its first candidate alone, then without it
//! ```
//!
//! It departs from that for speed:
//!
//! - A node is a word for each digit in each band, so singles and locked candidates are a few
//!   shifts and masks.
//! - A sweep treats all 27 words, changed or not. That repeats work, but leaves no branch to
//!   mispredict, and the compiler turns it into the target's baseline vector instructions.
//! - Propagation ends as soon as a sweep closes no cell, even if it removed candidates.
//! - The search gives up after a set number of guesses, and the lanes start again. They are
//!   quicker on a large tree, and they have the clock and the test for hopeless grids.

mod band;
mod board;

use board::{Board, Spot, Status};

use super::{Goal, Outcome};
use crate::grid::Grid;

/// The outcome of a puzzle, or `None` if it takes more than `guesses`.
pub(super) fn solve(digits: &[u8; 81], goal: Goal, guesses: usize) -> Option<Outcome> {
    let mut count = Search { goal, choose: Board::best_cell, guesses, outcome: Outcome::default() };
    count.explore(&mut Board::new(digits))?;
    if count.outcome.count > 1 && goal.keep > 0 {
        // Guesses in row order meet the solutions smallest first.
        let mut smallest = Search {
            goal: Goal { limit: count.outcome.count.min(goal.keep as u64), ..goal },
            choose: Board::first_open_cell,
            guesses: count.guesses,
            outcome: Outcome::default(),
        };
        smallest.explore(&mut Board::new(digits))?;
        count.outcome.solutions = smallest.outcome.solutions;
    }
    Some(count.outcome)
}

struct Search {
    goal: Goal,
    choose: fn(&Board) -> Spot,
    /// How many may still be made.
    guesses: usize,
    outcome: Outcome,
}

impl Search {
    /// Records the solutions of `board` until the goal is reached. `None` if the guesses run out.
    fn explore(&mut self, board: &mut Board) -> Option<()> {
        while self.outcome.count < self.goal.limit {
            match board.propagate() {
                Status::Dead => break,
                Status::Solved => {
                    self.outcome.record(self.goal, || Grid::classic(board.digits()));
                    break;
                }
                Status::Stalled => {
                    self.guesses = self.guesses.checked_sub(1)?;
                    self.explore(&mut board.split((self.choose)(board)))?;
                }
            }
        }
        Some(())
    }
}
