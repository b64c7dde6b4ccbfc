//! The solver for every shape but 9x9.
//!
//! A [`Board`] holds the candidates as bit sets and places singles. A depth-first search guesses on
//! it, and hands a hard puzzle over to a SAT solver: see [`relay`].

mod beliefs;
mod board;
mod gaps;
mod geometry;
mod matching;
mod relay;
mod sat;
pub(crate) mod singles;
#[cfg(test)]
mod tests;
mod tree;
pub(crate) mod trials;

use std::ops::ControlFlow::{self, Break, Continue};

use self::board::Board;
use self::geometry::Candidate;
use self::relay::explore;
use self::tree::Lead;
use super::{Goal, Outcome};
use crate::deadline::Deadline;
use crate::grid::{Grid, Shape};
use crate::random::Random;

/// How much work a question may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// Dead ends in a row that the tree search puts up with.
    dead_ends: u64,
    /// Guesses that it may have open at once.
    depth: usize,
    /// Whether the SAT solver then takes a turn. If not, the question is left open.
    hands_over: bool,
    deadline: Deadline,
}

impl Effort {
    /// Enough for any question.
    pub(crate) const UNLIMITED: Self = Self { hands_over: true, ..Self::dead_ends(100) };

    /// A tree search that gives up after so many dead ends in a row. The clock plays no part.
    pub(crate) const fn dead_ends(dead_ends: u64) -> Self {
        Self { dead_ends, depth: usize::MAX, hands_over: false, deadline: Deadline::NEVER }
    }

    /// A tree search that gives up when it needs more than `depth` guesses at once.
    pub(crate) const fn shallow(depth: usize) -> Self {
        Self { depth, ..Self::dead_ends(u64::MAX) }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    /// Every solution was visited.
    Exhausted,
    /// The visitor had seen enough.
    Stopped,
    /// The effort ran out.
    GaveUp,
}

/// Searches as far as `goal` asks. Up to 9x9 the solutions kept are the smallest in row order.
pub(crate) fn solve(puzzle: &Grid, goal: Goal, deadline: Deadline) -> Outcome {
    solve_with(puzzle, goal, Effort { deadline, ..Effort::UNLIMITED })
}

/// A solution of `puzzle` found by guessing at random, unless there is none or `effort` runs out.
pub(crate) fn random_solution(puzzle: &Grid, effort: Effort, random: &mut Random) -> Option<Grid> {
    let mut found = None;
    explore(&mut Board::new(puzzle)?, Lead::Random(random), effort, |solution| {
        found = Some(solution.clone());
        Break(())
    });
    found
}

/// The solutions of `puzzle`, counted as far as `goal` asks, unless `effort` runs out.
pub(crate) fn count_within(puzzle: &Grid, goal: Goal, effort: Effort) -> Option<u64> {
    solve_with(puzzle, goal, effort).count()
}

/// Whether `effort` is enough to show that every solution of `puzzle` agrees with `solution` in
/// the blank `cell`, an index in row order.
pub(crate) fn is_proved_forced(puzzle: &Grid, solution: &Grid, cell: usize, effort: Effort) -> bool {
    Board::without(puzzle, Candidate::held_by(solution.digits(), cell))
        .is_none_or(|board| has_no_rival(board, solution, effort))
}

/// Whether `effort` is enough to show that `puzzle` has no solution but `solution`.
pub(crate) fn is_proved_unique(puzzle: &Grid, solution: &Grid, effort: Effort) -> bool {
    Board::new(puzzle).is_some_and(|board| has_no_rival(board, solution, effort))
}

/// A rival is most often close to the known solution, so the search starts there.
fn has_no_rival(mut board: Board, solution: &Grid, effort: Effort) -> bool {
    let stop_at_rival = |found: &Grid| stop_if(found != solution);
    explore(&mut board, Lead::Solution(solution), effort, stop_at_rival) == Ending::Exhausted
}

fn solve_with(puzzle: &Grid, goal: Goal, effort: Effort) -> Outcome {
    let mut outcome = Outcome::default();
    let Some(mut board) = Board::new(puzzle) else { return outcome };
    let root = board.mark();
    let record = |solution: &Grid| stop_if(outcome.record(goal, || solution.clone()));
    if explore(&mut board, Lead::Random(&mut fixed_random()), effort, record) == Ending::GaveUp {
        return Outcome::TIMED_OUT;
    }
    if outcome.count > 1 && goal.keep > 0 && puzzle.shape().side() <= Shape::CLASSIC.side() {
        board.rewind(root);
        let Some(smallest) = smallest_solutions(&mut board, outcome.solutions.len(), effort) else {
            return Outcome::TIMED_OUT;
        };
        outcome.solutions = smallest;
    }
    outcome
}

/// The first `wanted` solutions in row order, or `None` if the effort runs out.
///
/// Guessing in row order can wander for long where there is no solution, so each branch is first
/// put to the proper search, and split only if it has several.
fn smallest_solutions(board: &mut Board, wanted: usize, effort: Effort) -> Option<Vec<Grid>> {
    let (mut smallest, mut stack, mut random) = (Vec::new(), Vec::new(), fixed_random());
    let mut alive = true;
    while smallest.len() < wanted {
        let (mut first, before) = (None, board.mark());
        let stop_at_second = |solution: &Grid| stop_if(first.replace(solution.clone()).is_some());
        let ending = if alive {
            explore(board, Lead::Random(&mut random), effort, stop_at_second)
        } else {
            Ending::Exhausted
        };
        if ending == Ending::GaveUp || effort.deadline.has_passed() {
            return None;
        } else if ending == Ending::Stopped {
            board.rewind(before);
            let lowest = board.candidates().next().expect("two solutions differ in an open cell");
            stack.push((lowest, before));
            alive = board.assume(lowest).is_ok();
        } else {
            smallest.extend(first);
            let Some((lowest, before)) = stack.pop() else { break };
            board.rewind(before);
            alive = board.deny(&[lowest]).is_ok();
        }
    }
    Some(smallest)
}

fn stop_if(enough: bool) -> ControlFlow<()> {
    if enough { Break(()) } else { Continue(()) }
}

/// Guesses that are the same on every run.
fn fixed_random() -> Random {
    Random::stream(0, 0)
}
