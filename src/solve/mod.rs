//! Verdicts, solutions and counts.

mod classic;
mod engine;
pub(crate) mod general;
pub(crate) mod lanes;
mod lone;
mod outcome;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;
pub(crate) mod variant;

use std::slice;
use std::time::Duration;

pub use engine::{Engine, UnavailableEngine};
use lanes::Lanes;
pub use outcome::{Goal, Outcome, Verdict};
use rayon::prelude::*;

use crate::deadline::{Deadline, Limit};
use crate::grid::Grid;
use crate::halt::Halt;
use crate::variant::{Sudoku, Variant};

/// Solves puzzles of any shape. It holds only settings, so it is cheap to make and to copy.
///
/// ```
/// use gridmill::{Goal, Grid, Solver, Verdict};
///
/// let puzzle: Grid = "1.....2..3.....4".parse()?;
/// let outcome = Solver::new().solve(&puzzle, Goal::VERDICT.keeping(1));
/// assert_eq!(outcome.verdict(), Verdict::Unique);
/// assert_eq!(outcome.solutions()[0].to_string(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    engine: Engine,
    lanes: Lanes,
    limit: Limit,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the fastest engine that this CPU can run, and no time limit.
    pub fn new() -> Self {
        let engine = Engine::fastest();
        Self { engine, lanes: engine.lanes().unwrap_or(Lanes::Portable), limit: Limit::NONE }
    }

    /// The same solver with another engine.
    ///
    /// # Errors
    ///
    /// If this CPU cannot run `engine`.
    pub fn with_engine(self, engine: Engine) -> Result<Self, UnavailableEngine> {
        Ok(Self { engine, lanes: engine.lanes().ok_or(UnavailableEngine(engine))?, ..self })
    }

    /// The same solver, but a puzzle that takes longer than `timeout` is [`Verdict::Undecided`].
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { limit: Limit { timeout: Some(timeout), ..self.limit }, ..self }
    }

    /// Solves one puzzle. Any grid will do: one that breaks the rules has no solution.
    ///
    /// For hundreds of puzzles or more, [`Solver::solve_all`] is several times quicker.
    pub fn solve(&self, puzzle: &Grid, goal: Goal) -> Outcome {
        match (self.engine, puzzle.as_classic()) {
            _ if self.limit.halt.is_raised() => Outcome::TIMED_OUT,
            (Engine::TextbookStack, _) => textbook::with_stack(puzzle, goal, self.deadline()),
            (Engine::TextbookRecursive, _) => textbook::recursive(puzzle, goal, self.deadline()),
            (_, None) => general::solve(puzzle, goal, self.deadline()),
            (_, Some(digits)) => {
                let mut outcome = Outcome::default();
                classic::solve(self.lanes, &[(0, digits)], goal, self.limit, slice::from_mut(&mut outcome));
                outcome
            }
        }
    }

    /// Gives the outcome of each puzzle, in order, as [`Solver::solve`] would.
    ///
    /// The 9x9 puzzles share the calling thread's vector lanes, which takes a few thousand to fill.
    /// Puzzles that are solved one at a time are spread over the current rayon pool.
    /// [`Runner::solve`](crate::corpus::Runner::solve) spreads them all.
    pub fn solve_all<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>, goal: Goal) -> Vec<Outcome> {
        let has_lanes = !self.engine.is_textbook();
        let puzzles = puzzles.into_iter();
        let (mut classic, mut others) = (Vec::with_capacity(puzzles.size_hint().0), Vec::new());
        for (id, puzzle) in puzzles.enumerate() {
            match puzzle.as_classic() {
                Some(digits) if has_lanes => classic.push((id, digits)),
                _ => others.push((id, puzzle)),
            }
        }
        let mut outcomes: Vec<_> = (0..classic.len() + others.len()).map(|_| Outcome::default()).collect();
        classic::solve(self.lanes, &classic, goal, self.limit, &mut outcomes);
        if others.is_empty() {
            // Even an empty parallel iterator would start rayon's threads.
            return outcomes;
        }
        // A task for each, so that no puzzle waits behind a slow one while a core is free.
        let others = others.into_par_iter().with_max_len(1);
        let solved: Vec<_> = others.map(|(id, puzzle)| (id, self.solve(puzzle, goal))).collect();
        for (id, outcome) in solved {
            outcomes[id] = outcome;
        }
        outcomes
    }

    /// Solves one variant. Every engine does so alike, and which solutions are kept depends on the puzzle
    /// and the goal alone, but they need not be the smallest.
    pub fn solve_variant(&self, puzzle: &Variant, goal: Goal) -> Outcome {
        if self.limit.halt.is_raised() {
            Outcome::TIMED_OUT
        } else {
            variant::solve(self.lanes, puzzle, goal, self.deadline())
        }
    }

    /// Gives the outcome of each variant, in order. Each is a task in the current rayon pool.
    pub(crate) fn solve_variants(&self, puzzles: &[&Variant], goal: Goal) -> Vec<Outcome> {
        if puzzles.is_empty() {
            return Vec::new();
        }
        puzzles.par_iter().with_max_len(1).map(|puzzle| self.solve_variant(puzzle, goal)).collect()
    }

    pub(crate) fn solve_any(&self, puzzle: Sudoku, goal: Goal) -> Outcome {
        match puzzle {
            Sudoku::Classic(grid) => self.solve(grid, goal),
            Sudoku::Variant(variant) => self.solve_variant(variant, goal),
        }
    }

    /// Gives the outcome of each puzzle of either kind, in order.
    pub(crate) fn solve_each(&self, puzzles: &[Sudoku], goal: Goal) -> Vec<Outcome> {
        let variants: Vec<&Variant> = puzzles.iter().filter_map(|puzzle| puzzle.variant()).collect();
        if variants.is_empty() {
            return self.solve_all(puzzles.iter().map(|puzzle| puzzle.givens()), goal);
        }
        let mut classic =
            self.solve_all(puzzles.iter().filter_map(|puzzle| puzzle.classic()), goal).into_iter();
        let mut variants = self.solve_variants(&variants, goal).into_iter();
        let next =
            |puzzle: &Sudoku| if puzzle.classic().is_some() { classic.next() } else { variants.next() };
        puzzles.iter().filter_map(next).collect()
    }

    /// The same solver, but no puzzle may take past `deadline`.
    pub(crate) fn until(self, deadline: Deadline) -> Self {
        Self { limit: deadline.remaining(), ..self }
    }

    /// The same solver, but all time runs out when `halt` is raised.
    pub(crate) fn obeying(self, halt: Halt) -> Self {
        Self { limit: Limit { halt, ..self.limit }, ..self }
    }

    /// The same solver for work that must end with no timeout, which a textbook engine would not.
    pub(crate) fn untimed(self) -> Self {
        let engine = if self.engine.is_textbook() { Engine::Portable } else { self.engine };
        Self { engine, limit: Limit::NONE, ..self }
    }

    /// The time limit for work on one puzzle that starts now.
    pub(crate) fn deadline(&self) -> Deadline {
        self.limit.start()
    }

    /// The 9x9 solver itself, for questions about candidates.
    pub(crate) fn lanes(&self) -> Lanes {
        self.lanes
    }
}
