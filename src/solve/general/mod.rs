//! The solver for every shape but 9x9.
//!
//! A depth-first search over bit sets settles most puzzles, and lists neighbouring solutions far
//! quicker than a SAT solver does. But it learns nothing, so a wrong guess early in a large grid
//! can hold it for ever. The two therefore take turns:
//!
//! 1. The tree is searched until too many dead ends come in a row.
//! 2. The SAT solver is told which regions that covered, and finds a solution outside them.
//! 3. The tree is searched again, starting at that solution.
//!
//! Each turn finds a new solution or proves that none is left.

mod board;
mod geometry;
mod sat;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::ControlFlow::{self, Break, Continue};

use self::board::Board;
use self::geometry::Candidate;
use self::sat::Sat;
use self::tree::{Region, Tree};
use super::{Goal, Outcome};
use crate::deadline::Deadline;
use crate::grid::{Grid, Shape};
use crate::random::Random;

/// How much work a question may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// Dead ends in a row that the tree search puts up with.
    dead_ends: u64,
    /// Conflicts allowed to the SAT solver in all.
    conflicts: u64,
    deadline: Deadline,
}

impl Effort {
    /// Enough for any question.
    pub(crate) const UNLIMITED: Self = Self::new(200, u64::MAX);

    /// So many dead ends, and then so many conflicts. The clock plays no part.
    pub(crate) const fn new(dead_ends: u64, conflicts: u64) -> Self {
        Self { dead_ends, conflicts, deadline: Deadline::NEVER }
    }
}

/// What came of looking for one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Found(Grid),
    /// Proved: there is none.
    Impossible,
    /// The effort ran out.
    Unknown,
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

/// Looks for a solution of `puzzle`, guessing at random.
pub(crate) fn random_solution(puzzle: &Grid, effort: Effort, random: &mut Random) -> Answer {
    first_solution(Board::new(puzzle), None, effort, random)
}

/// Looks for a solution of `puzzle` that differs from `solution` in the blank `cell`, an index in
/// row order.
pub(crate) fn rival_solution(puzzle: &Grid, solution: &Grid, cell: usize, effort: Effort) -> Answer {
    let board = Board::without(puzzle, Candidate::held_by(solution.digits(), cell));
    first_solution(board, Some(solution), effort, &mut fixed_random())
}

fn solve_with(puzzle: &Grid, goal: Goal, effort: Effort) -> Outcome {
    let mut outcome = Outcome::default();
    let Some(mut board) = Board::new(puzzle) else { return outcome };
    let record = |solution: &Grid| stop_if(outcome.record(goal, || solution.clone()));
    if explore(&mut board, None, effort, &mut fixed_random(), record) == Ending::GaveUp {
        return Outcome::TIMED_OUT;
    }
    if outcome.count > 1 && goal.keep > 0 && puzzle.shape().side() <= Shape::CLASSIC.side() {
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
        let mut first = None;
        let stop_at_second = |solution: &Grid| stop_if(first.replace(solution.clone()).is_some());
        let ending =
            if alive { explore(board, None, effort, &mut random, stop_at_second) } else { Ending::Exhausted };
        if ending == Ending::GaveUp || effort.deadline.has_passed() {
            return None;
        } else if ending == Ending::Stopped {
            let lowest = board.candidates().next().expect("two solutions differ in an open cell");
            stack.push((lowest, board.mark()));
            alive = board.assume(lowest).is_ok();
        } else {
            smallest.extend(first);
            let Some((lowest, before)) = stack.pop() else { break };
            board.rewind(before);
            alive = board.deny(lowest).is_ok();
        }
    }
    Some(smallest)
}

fn first_solution(board: Option<Board>, guide: Option<&Grid>, effort: Effort, random: &mut Random) -> Answer {
    let Some(mut board) = board else { return Answer::Impossible };
    let mut answer = Answer::Impossible;
    let keep = |solution: &Grid| {
        answer = Answer::Found(solution.clone());
        Break(())
    };
    if explore(&mut board, guide, effort, random, keep) == Ending::GaveUp { Answer::Unknown } else { answer }
}

/// Shows each solution to `visit`, once, and leaves `board` as it was.
fn explore(
    board: &mut Board,
    guide: Option<&Grid>,
    effort: Effort,
    random: &mut Random,
    visit: impl FnMut(&Grid) -> ControlFlow<()>,
) -> Ending {
    let root = board.mark();
    let ending = take_turns(Tree::new(board, random), guide, effort, visit);
    board.rewind(root);
    ending
}

fn take_turns(
    mut tree: Tree,
    guide: Option<&Grid>,
    effort: Effort,
    mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
) -> Ending {
    let mut ending = tree.search(guide, effort, &mut visit);
    let mut covered: Vec<Region> = Vec::new();
    let mut sat = None;
    while ending == Ending::GaveUp && effort.conflicts > 0 && !effort.deadline.has_passed() {
        let regions = tree.restart();
        let sat = sat.get_or_insert_with(|| Sat::new(tree.board(), effort));
        regions.iter().for_each(|region| sat.forbid(region));
        covered.extend(regions);
        let start = match sat.solve(tree.board()) {
            Answer::Found(solution) => solution,
            Answer::Impossible => return Ending::Exhausted,
            Answer::Unknown => return Ending::GaveUp,
        };
        ending = tree.search(Some(&start), effort, |solution| {
            let holds = |region: &Region| region.iter().all(|candidate| candidate.is_in(solution.digits()));
            if covered.iter().any(holds) { Continue(()) } else { visit(solution) }
        });
    }
    ending
}

fn stop_if(enough: bool) -> ControlFlow<()> {
    if enough { Break(()) } else { Continue(()) }
}

/// Guesses that are the same on every run.
fn fixed_random() -> Random {
    Random::stream(0, 0)
}
