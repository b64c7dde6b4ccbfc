//! The steps of a whole solve, or those up to the next digit.

use super::general::{Marks, Problem};
use super::{Difficulty, Level, RateError, Rating, Scale, Step, Steps, ensure_unique, pruning, rated};
use crate::deadline::Deadline;
use crate::grid::{Alphabet, Grid};
use crate::solve::Goal;
use crate::variant::Sudoku;

/// A solve as a person would make it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    steps: Vec<Step>,
    ending: Result<(), RateError>,
    is_rated: bool,
}

impl Explanation {
    /// Fails unless `puzzle` has exactly one solution. The words spell digits in `alphabet`.
    pub(crate) fn of(
        puzzle: Sudoku,
        scale: Scale,
        alphabet: Alphabet,
        deadline: Deadline,
    ) -> Result<Self, RateError> {
        let (outcome, mut steps) = (ensure_unique(puzzle, Goal::VERDICT.keeping(1), deadline)?, Vec::new());
        let ending = match rated(puzzle) {
            Some(grid) => Steps::new(grid, scale, deadline)?
                .try_for_each(|step| step.map(|step| steps.push(Step::of(&step, alphabet)))),
            None => Problem::new(puzzle)
                .steps(&outcome.solutions()[0], alphabet, deadline)
                .try_for_each(|step| step.map(|step| steps.push(step))),
        };
        Ok(Self { steps, ending, is_rated: rated(puzzle).is_some() })
    }

    /// The steps in order. They reach the solution unless [`level`](Self::level) is an error.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The level that the hardest step earns.
    ///
    /// # Errors
    ///
    /// If the steps stop short, as they do when the time runs out.
    pub fn level(&self) -> Result<Level, RateError> {
        let of_full_grid = Level {
            difficulty: Difficulty::Easy,
            technique: None,
            rating: self.is_rated.then(Rating::default),
        };
        self.ending.map(|()| self.hardest().map_or(of_full_grid, |(_, step)| step.level()))
    }

    /// The first of the hardest steps, and its place.
    pub(crate) fn hardest(&self) -> Option<(usize, &Step)> {
        // Of several equals this gives the last, so going backwards it gives the first.
        self.steps.iter().enumerate().rev().max_by_key(|(_, step)| step.rank)
    }
}

/// The marks before each of `steps`, as a reader who follows them has them.
pub(crate) fn marks_before_each(puzzle: Sudoku, steps: &[Step]) -> Vec<Marks> {
    Problem::new(puzzle).marks_before_each(steps)
}

/// The next placement from `position`, after the steps that it rests on; none if it is full.
///
/// Its givens are the puzzle's and the player's entries, and `solution` must be their only one. That keeps the
/// uniqueness techniques sound.
pub(crate) fn hint(
    position: Sudoku,
    solution: &Grid,
    alphabet: Alphabet,
    deadline: Deadline,
) -> Result<Vec<Step>, RateError> {
    let Some(grid) = rated(position) else {
        return Problem::new(position).hint(solution, alphabet, deadline);
    };
    let deductions = Steps::new(grid, Scale::default(), deadline)?.up_to_placement()?;
    Ok(pruning::needed(deductions, grid).iter().map(|deduction| Step::of(deduction, alphabet)).collect())
}
