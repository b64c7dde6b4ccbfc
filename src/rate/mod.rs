//! How hard a puzzle is for a person.
//!
//! The puzzle is solved with human techniques, always the easiest that makes progress, and is as hard
//! as its hardest step. A classic 9x9 gets a [`Rating`] on the Sudoku Explainer scale. Every other size
//! and variant is solved by a general ladder, and its [`Level`] has no number.

/// An array of `$len` items, computed at compile time from each index.
macro_rules! table {
    (|$index:ident| $item:expr, $filler:expr; $len:literal) => {{
        let (mut items, mut $index) = ([$filler; $len], 0_usize);
        while $index < $len {
            items[$index] = $item;
            $index += 1;
        }
        items
    }};
}

mod board;
mod chains;
mod deduction;
mod explanation;
pub(crate) mod general;
mod geometry;
mod ladder;
mod level;
mod patterns;
mod pruning;
mod scale;
mod sets;
mod step;
mod steps;
mod technique;
#[cfg(test)]
mod tests;
mod wording;

use std::time::Duration;

pub use explanation::Explanation;
pub(crate) use explanation::{hint, marks_before_each};
pub(crate) use general::Marks;
pub use level::Level;
pub(crate) use level::{Wanted, difficulty, level};
pub use scale::{Difficulty, Rating, Scale};
pub use step::Step;
pub(crate) use step::{Area, Link};
use steps::Steps;
pub use technique::Technique;

use crate::deadline::Deadline;
use crate::grid::{Grid, Shape};
pub use crate::named::ParseError;
use crate::solve::{Goal, Outcome, Solver, Verdict};
use crate::variant::Sudoku;

/// A puzzle's rating, and the technique that earns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// The rating of the hardest step.
    pub rating: Rating,
    /// The technique of the first step with that rating. Only a full grid has none.
    pub technique: Option<Technique>,
}

/// Why a puzzle has no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RateError {
    /// The scales are defined for 9x9 alone.
    #[error("only 9x9 puzzles can be rated, and this one is {side}x{side}", side = .0.side())]
    NotClassic(Shape),
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The puzzle has more than one solution.
    #[error("the puzzle has more than one solution")]
    MultipleSolutions,
    /// The time ran out.
    #[error("rating timed out: it is at least {at_least}")]
    TimedOut {
        /// The rating is known to be this or more.
        at_least: Rating,
    },
    /// No technique makes progress. No such puzzle is known.
    #[error("the puzzle is beyond every technique of the scale")]
    BeyondScale,
    /// The time ran out on a puzzle that is not a classic 9x9.
    #[error("grading timed out")]
    GradingTimedOut,
}

/// Rates `puzzle` on `scale`. Isomorphic puzzles get the same grade, and `timeout` never changes
/// a grade. A typical puzzle takes under a millisecond, but the hardest known take minutes.
///
/// # Errors
///
/// Unless `puzzle` is 9x9 and has exactly one solution, or if `timeout` passes first.
pub fn rate(puzzle: &Grid, scale: Scale, timeout: Option<Duration>) -> Result<Grade, RateError> {
    rate_until(puzzle, scale, Deadline::after(timeout))
}

pub(crate) fn rate_until(puzzle: &Grid, scale: Scale, deadline: Deadline) -> Result<Grade, RateError> {
    if puzzle.shape() != Shape::CLASSIC {
        return Err(RateError::NotClassic(puzzle.shape()));
    }
    ensure_unique(puzzle.into(), Goal::VERDICT, deadline)?;
    rate_unique(puzzle, scale, Rating::MAX, deadline)?.ok_or(RateError::BeyondScale)
}

/// Rates a puzzle that is known to have exactly one solution. Gives `None` as soon as the rating
/// must exceed `ceiling`.
fn rate_unique(
    puzzle: &Grid,
    scale: Scale,
    ceiling: Rating,
    deadline: Deadline,
) -> Result<Option<Grade>, RateError> {
    // Only chains look at the deadline, and a batch of puzzles takes seconds to get that far.
    if deadline.is_halted() {
        return Err(RateError::TimedOut { at_least: Rating::default() });
    }
    Steps::new(puzzle, scale, deadline)?.finish(ceiling)
}

/// Sudoku Explainer's ED of a unique 9x9: the rating of its first step.
pub(crate) fn diamond(puzzle: &Grid, scale: Scale, deadline: Deadline) -> Result<Rating, RateError> {
    let first = Steps::new(puzzle, scale, deadline)?.next().transpose()?;
    Ok(first.map(|step| step.rating).unwrap_or_default())
}

/// Sudoku Explainer's EP of a unique 9x9: the highest rating up to its first placement.
pub(crate) fn pearl(puzzle: &Grid, scale: Scale, deadline: Deadline) -> Result<Rating, RateError> {
    let steps = Steps::new(puzzle, scale, deadline)?.up_to_placement()?;
    Ok(steps.iter().map(|step| step.rating).max().unwrap_or_default())
}

/// The grid of a puzzle that the scales are defined for.
pub(crate) fn rated(puzzle: Sudoku<'_>) -> Option<&Grid> {
    puzzle.classic().filter(|grid| grid.shape() == Shape::CLASSIC)
}

fn ensure_unique(puzzle: Sudoku, goal: Goal, deadline: Deadline) -> Result<Outcome, RateError> {
    let outcome = Solver::new().until(deadline).solve_any(puzzle, goal);
    match outcome.verdict() {
        Verdict::Unique => Ok(outcome),
        Verdict::None => Err(RateError::NoSolution),
        Verdict::Multiple => Err(RateError::MultipleSolutions),
        Verdict::Undecided if rated(puzzle).is_none() => Err(RateError::GradingTimedOut),
        Verdict::Undecided => Err(RateError::TimedOut { at_least: Technique::LastCell.lowest_rating() }),
    }
}
