//! What a search is asked for, and what it finds.

use std::fmt;

use crate::grid::Grid;

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    /// No solution.
    None,
    /// Exactly one: a proper puzzle.
    Unique,
    /// Two or more.
    Multiple,
    /// The time ran out first.
    Undecided,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Undecided => "undecided",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How far to search. Asking for less is quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Stop at this many solutions. At least 2, so that there is a verdict.
    pub(super) limit: u64,
    /// Return this many of them. At most `limit`.
    pub(super) keep: usize,
}

impl Goal {
    /// The verdict alone.
    pub const VERDICT: Self = Self { limit: 2, keep: 0 };

    /// Also count the solutions, stopping at `limit`, or at 2 if that is more.
    #[must_use]
    pub fn counting_to(self, limit: u64) -> Self {
        Self { limit: self.limit.max(limit), ..self }
    }

    /// Also return the solutions, `keep` of them at most.
    #[must_use]
    pub fn keeping(self, keep: usize) -> Self {
        Self { keep, ..self.counting_to(keep as u64) }
    }
}

/// What a search found. Unless the time ran out, it depends on the puzzle and the [`Goal`] alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub(super) count: u64,
    pub(super) solutions: Vec<Grid>,
    pub(super) timed_out: bool,
}

impl Outcome {
    /// What a search returns when its time runs out: nothing, never a guess.
    pub(super) const TIMED_OUT: Self = Self { count: 0, solutions: Vec::new(), timed_out: true };

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        match self.count {
            _ if self.timed_out => Verdict::Undecided,
            0 => Verdict::None,
            1 => Verdict::Unique,
            _ => Verdict::Multiple,
        }
    }

    /// The number of solutions, up to the goal's limit; `None` if the time ran out.
    pub fn count(&self) -> Option<u64> {
        (!self.timed_out).then_some(self.count)
    }

    /// As many distinct solutions as the goal keeps. For a classic puzzle up to 9x9 they are the
    /// smallest in row order, smallest first.
    pub fn solutions(&self) -> &[Grid] {
        &self.solutions
    }

    /// Counts a solution and keeps it if `goal` wants it. Returns whether the goal is reached.
    pub(super) fn record(&mut self, goal: Goal, solution: impl FnOnce() -> Grid) -> bool {
        if self.solutions.len() < goal.keep {
            self.solutions.push(solution());
        }
        self.count += 1;
        self.count >= goal.limit
    }
}
