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
//! - A 9x9 with sums then takes turns with the lanes, which guess where this search has had its dead ends.
//! - A search that goes on for long is put to a test of [`parity`].

mod bank;
mod board;
mod build;
mod cells;
mod circuit;
mod clauses;
mod derive;
mod diagram;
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
pub(crate) mod tests;
mod walk;

use self::board::{Cause, DeadEnd, Sets};
use self::build::Builder;
use self::lanes::{Attempt, Further};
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
    before_lanes: u64,
    before_parity: u64,
}

impl Patience {
    const USUAL: Self = Self { plain: 5, before_lanes: 60, before_parity: 900 };
}

/// Each turn is so many times as long as the one before.
const GROWTH: u64 = 4;

/// The lanes' turn, in edges of their circuit for each dead end so far: about five times as long as those took.
const EDGES_PER_DEAD_END: u64 = 2_500_000;

/// What the rest of a guess costs them, in edges.
const EDGES_PER_GUESS: u64 = 8000;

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

/// What a search with a limit came to.
pub(crate) enum Found {
    Solution(Grid),
    None,
    Undecided,
}

/// The first solution that the plain search meets within so many `dead_ends`. It is the same on every machine.
pub(crate) fn some_solution(puzzle: &Variant, dead_ends: u64, deadline: Deadline) -> Found {
    let task = Task::new(puzzle, Goal::VERDICT, deadline);
    match task.prepare(None).map(|mut search| (search.next(dead_ends, deadline), search)) {
        Ok((Event::Solution, search)) => Found::Solution(task.grid(&search.board.sets)),
        Ok((Event::Exhausted, _)) | Err(Stop::Impossible) => Found::None,
        Ok((Event::Stalled | Event::TimedOut, _)) | Err(Stop::TimedOut) => Found::Undecided,
    }
}

fn solve_with(lanes: Lanes, puzzle: &Variant, goal: Goal, deadline: Deadline, patience: Patience) -> Outcome {
    let task = Task::new(puzzle, goal, deadline);
    let run = |lanes| {
        task.run(lanes, patience).unwrap_or_else(|stop| match stop {
            Stop::Impossible => (Outcome::default(), false),
            Stop::TimedOut => (Outcome::TIMED_OUT, false),
        })
    };
    let (outcome, has_used_lanes) = run(lanes);
    // Which solutions come first depends on the back end, and only this one runs everywhere.
    let is_chance = has_used_lanes && outcome.count > 1 && goal.keep > 0 && !matches!(lanes, Lanes::Portable);
    if is_chance { run(Lanes::Portable).0 } else { outcome }
}

/// What every stage works from.
struct Task {
    shape: Shape,
    constraints: Vec<Constraint>,
    /// Whether it is a classic 9x9 but for pencilmarks.
    has_only_candidates: bool,
    goal: Goal,
    deadline: Deadline,
}

impl Task {
    fn new(puzzle: &Variant, goal: Goal, deadline: Deadline) -> Self {
        let shape = puzzle.givens.shape();
        let has_only_candidates = shape == Shape::CLASSIC && puzzle.rules.is_empty();
        Self { shape, constraints: puzzle.constraints(), has_only_candidates, goal, deadline }
    }

    /// The outcome, and whether the lanes had a part in it.
    fn run(&self, lanes: Lanes, patience: Patience) -> Result<(Outcome, bool), Stop> {
        let (mut search, mut outcome) = (self.prepare(None)?, Outcome::default());
        let root = search.board.sets.clone();
        if self.finishes(&mut search, patience.plain, &mut outcome)? {
            Ok((outcome, false))
        } else if self.has_only_candidates {
            Ok((self.attempt(&root, None).make(lanes, u64::MAX).ok_or(Stop::TimedOut)?, true))
        } else {
            self.take_turns(self.prepare(Some(&root))?, lanes, patience)
        }
    }

    /// Lets the strong `search` and the lanes have ever longer turns.
    fn take_turns(
        &self,
        mut search: Search,
        lanes: Lanes,
        patience: Patience,
    ) -> Result<(Outcome, bool), Stop> {
        let mut outcome = Outcome::default();
        let root = search.board.sets.clone();
        let (mut dead_ends, mut circuit, mut parity_due) =
            (patience.before_lanes, None, patience.before_parity);
        while !self.finishes(&mut search, dead_ends, &mut outcome)? {
            let (Search { board, network, .. }, activity) = (&search, search.activity().first_chunk());
            if dead_ends >= parity_due && outcome.count == 0 {
                parity_due = u64::MAX;
                if parity::refutes(&root, board.vars, &network.groups, self.deadline) {
                    return Err(Stop::Impossible);
                }
            }
            let circuit =
                circuit.get_or_insert_with(|| self.suits_circuit().then(|| circuit::of(network, &root))?);
            dead_ends = dead_ends.max(1);
            if let (Some(circuit), Some(activity)) = (circuit, activity) {
                let guesses =
                    dead_ends.saturating_mul(EDGES_PER_DEAD_END) / (circuit.size() as u64 + EDGES_PER_GUESS);
                if let Some(outcome) =
                    self.attempt(&root, Some(Further { circuit, activity })).make(lanes, guesses)
                {
                    return Ok((outcome, true));
                }
            }
            dead_ends = dead_ends.saturating_mul(GROWTH);
        }
        Ok((outcome, circuit.flatten().is_some()))
    }

    fn attempt<'a>(&self, root: &Sets, further: Option<Further<'a>>) -> Attempt<'a> {
        Attempt::new(root, further, self.goal, self.deadline)
    }

    /// With only pairs and runs, clauses are worth more than speed.
    fn suits_circuit(&self) -> bool {
        let is_long =
            |constraint: &Constraint| matches!(constraint, Constraint::Sum { .. } | Constraint::Walk(..));
        self.shape == Shape::CLASSIC && self.constraints.iter().any(is_long)
    }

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
