//! The solver for variants.
//!
//! The plain algorithm is:
//!
//! ```text
//! give each cell its set of candidates
//! loop:
//!     let each constraint narrow the sets, until nothing changes
//!     if a set is empty: trace that to its causes, learn a clause against them, and take back guesses
//!     else if every set has one digit: count a solution, and turn the last guess into its opposite
//!     else: guess
//! ```
//!
//! It departs from that for speed:
//!
//! - Clauses speak of sets, as in "r1c1 is 1 or 2, or r5c1 is not 7", not of single candidates.
//! - Which digits a cage holds is a variable too: see [`group`].
//! - Most puzzles fall sooner than a strong network is built. Only after a few dead ends does the search
//!   start again with locked candidates and [derived sums](mod@derive), or on the [`lanes`].
//! - A search that goes on for long is put to a test of [`parity`].

mod bank;
mod board;
mod build;
mod cells;
mod clauses;
mod derive;
mod equation;
mod group;
mod lanes;
mod learn;
mod least;
mod link;
mod mixes;
mod network;
mod order;
mod parity;
mod row;
mod search;
mod sum;
#[cfg(test)]
mod tests;
mod walk;

use self::board::{Cause, DeadEnd, Sets};
use self::build::Builder;
use self::search::{Event, Search};
use super::{Goal, Lanes, Outcome};
use crate::deadline::Deadline;
use crate::grid::{Grid, Shape};
use crate::variant::Variant;
use crate::variant::constraint::Constraint;

/// The dead ends after which each stage gives way.
#[derive(Clone, Copy, Debug)]
struct Patience {
    plain: u64,
    before_parity: u64,
}

impl Patience {
    const USUAL: Self = Self { plain: 5, before_parity: 1000 };
}

/// Why a puzzle ends with no solution.
#[derive(Debug)]
enum Stop {
    Impossible,
    TimedOut,
}

impl From<DeadEnd> for Stop {
    fn from(DeadEnd: DeadEnd) -> Self {
        Self::Impossible
    }
}

pub(super) fn solve(lanes: Lanes, puzzle: &Variant, goal: Goal, deadline: Deadline) -> Outcome {
    solve_with(lanes, puzzle, goal, deadline, Patience::USUAL)
}

fn solve_with(lanes: Lanes, puzzle: &Variant, goal: Goal, deadline: Deadline, patience: Patience) -> Outcome {
    let task = Task { shape: puzzle.givens.shape(), constraints: puzzle.constraints(), goal, deadline };
    let stages = || {
        let (mut search, mut outcome) = (task.prepare(None)?, Outcome::default());
        let root = search.board.sets.clone();
        if task.finishes(&mut search, patience.plain, &mut outcome)? {
            return Ok(outcome);
        }
        if task.shape == Shape::CLASSIC && puzzle.rules.is_empty() {
            return Ok(lanes::solve(lanes, &root, goal, deadline));
        }
        (search, outcome) = (task.prepare(Some(&root))?, Outcome::default());
        let root = search.board.sets.clone();
        if !task.finishes(&mut search, patience.before_parity, &mut outcome)? {
            if outcome.count == 0
                && parity::refutes(&root, search.board.vars, &search.network.groups, deadline)
            {
                return Err(Stop::Impossible);
            }
            task.finishes(&mut search, u64::MAX, &mut outcome)?;
        }
        Ok(outcome)
    };
    stages().unwrap_or_else(|stop| match stop {
        Stop::Impossible => Outcome::default(),
        Stop::TimedOut => Outcome::TIMED_OUT,
    })
}

/// What every stage works from.
struct Task {
    shape: Shape,
    constraints: Vec<Constraint>,
    goal: Goal,
    deadline: Deadline,
}

impl Task {
    /// A search with the plain network or, given the `root` that it left, with the strong one.
    fn prepare(&self, root: Option<&Sets>) -> Result<Search, Stop> {
        let mut builder = Builder::new(self.shape.side(), &self.constraints)?;
        for (cell, &set) in (0..).zip(root.map_or(&[][..], |root| &root.0[..self.shape.cell_count()])) {
            builder.board.narrow(cell, set, Cause::Assumed)?;
        }
        for (at, constraint) in self.constraints.iter().enumerate() {
            // Only a walk can take long to build.
            if (at % 256 == 0 || matches!(constraint, Constraint::Walk(..))) && self.deadline.has_passed() {
                return Err(Stop::TimedOut);
            }
            builder.add(constraint)?;
        }
        if root.is_some() {
            builder.add_derived_sums()?;
        }
        let (board, network) = builder.finish(root.is_some())?;
        Ok(Search::new(board, network))
    }

    /// Records solutions until the goal is reached or none is left. `false` if the search first gets to so
    /// many dead ends.
    fn finishes(&self, search: &mut Search, dead_ends: u64, outcome: &mut Outcome) -> Result<bool, Stop> {
        loop {
            match search.next(dead_ends, self.deadline) {
                Event::Solution if outcome.record(self.goal, || self.grid(&search.board.sets)) => {
                    return Ok(true);
                }
                Event::Solution => {}
                Event::Exhausted => return Ok(true),
                Event::Stalled => return Ok(false),
                Event::TimedOut => return Err(Stop::TimedOut),
            }
        }
    }

    fn grid(&self, sets: &Sets) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (digit, set) in grid.digits_mut().iter_mut().zip(&sets.0) {
            *digit = set.trailing_zeros() as u8 + 1;
        }
        grid
    }
}
