//! The small change that gives a broken puzzle exactly one solution.
//!
//! A single edit is found whenever there is one. A longer fix is short, but may not be the shortest.
//! Every choice rests on verdicts and on the solutions that an [`Outcome`] promises, so a fix depends
//! on the puzzle alone. The exception is a large grid that spends half its time without finding a
//! single given to add or ruling one out: it gets a list.

mod add;
mod fix;
#[cfg(test)]
mod tests;
mod typo;

pub use fix::Fix;

use crate::deadline::Deadline;
use crate::grid::{Grid, Symmetry};
use crate::solve::general::{self, Effort};
use crate::solve::{Goal, Outcome, Solver, Verdict};
use crate::variant::{Sudoku, Variant};

/// Enough 9x9 questions to fill the solver's lanes, and few enough to stop soon after a hit.
const CLASSIC_QUESTIONS_AT_ONCE: usize = 64;
/// Ample for a 9x9. A large grid keeps a few spare givens rather than wait for the proof.
const PARING_EFFORT: Effort = Effort::dead_ends(500);

/// The edits that make `puzzle` unique: none if it already is. `None` if the time runs out.
///
/// A variant must have a solution.
pub(crate) fn fix<'a>(puzzle: impl Into<Sudoku<'a>>, solver: Solver, deadline: Deadline) -> Option<Fix> {
    let puzzle: Sudoku = puzzle.into();
    let (puzzle, variant) = (puzzle.givens(), puzzle.variant());
    let at_once =
        if puzzle.as_classic().is_some() && variant.is_none() { CLASSIC_QUESTIONS_AT_ONCE } else { 1 };
    let mender = Mender { puzzle, variant, solver, deadline, at_once };
    let mended = match mender.verdict(puzzle)? {
        Verdict::None => mender.correct()?,
        Verdict::Multiple => mender.supplement()?,
        _ => puzzle.clone(),
    };
    Some(Fix::between(puzzle, &mended))
}

/// The search for one puzzle's fix. Each method returns `None` if the time runs out.
struct Mender<'a> {
    puzzle: &'a Grid,
    /// Its rules hold for every grid that is asked about.
    variant: Option<&'a Variant>,
    solver: Solver,
    deadline: Deadline,
    /// How many questions go to the solver together.
    at_once: usize,
}

impl Mender<'_> {
    fn ask(&self, grids: &[Grid], goal: Goal) -> Option<Vec<Outcome>> {
        if self.variant.is_some() {
            return grids.iter().map(|grid| self.solve(grid, goal)).collect();
        }
        let mut outcomes = Vec::with_capacity(grids.len());
        for grids in grids.chunks(self.at_once) {
            outcomes.extend(self.solver.until(self.deadline).solve_all(grids, goal));
            // A quick question may never look at the clock.
            if self.deadline.has_passed() {
                return None;
            }
        }
        outcomes.iter().all(|outcome| outcome.verdict() != Verdict::Undecided).then_some(outcomes)
    }

    /// A lone question would leave the lanes idle, so it goes to the solver for any shape.
    fn solve(&self, grid: &Grid, goal: Goal) -> Option<Outcome> {
        let outcome = match self.variant {
            Some(rules) => self
                .solver
                .until(self.deadline)
                .solve_variant(&Variant { givens: grid.clone(), ..rules.clone() }, goal),
            None => general::solve(grid, goal, self.deadline),
        };
        (outcome.verdict() != Verdict::Undecided && !self.deadline.has_passed()).then_some(outcome)
    }

    fn verdict(&self, grid: &Grid) -> Option<Verdict> {
        Some(self.solve(grid, Goal::VERDICT)?.verdict())
    }

    /// A solution of `grid`, which must have one.
    fn solution_of(&self, grid: &Grid) -> Option<Grid> {
        self.solve(grid, Goal::VERDICT.keeping(1))?.solutions().first().cloned()
    }

    /// Blanks each new digit that the unique grid `mended` is shown not to need. A changed given
    /// stays, though, where its cell is part of a symmetry.
    fn pare(&self, mut mended: Grid) -> Option<Grid> {
        let solution = self.solution_of(&mended)?;
        let mut edited: Vec<usize> = differing_cells(self.puzzle, &mended).collect();
        // Additions first, since blanking one of those saves an edit.
        edited.sort_by_key(|&cell| self.puzzle.digits()[cell] != 0);
        for cell in edited.into_iter().take_while(|_| !self.deadline.has_passed()) {
            let trial = with_digit(&mended, cell, 0);
            let may_go = self.puzzle.digits()[cell] == 0 || asymmetry(&trial) <= asymmetry(&mended);
            let is_forced = || match self.variant {
                Some(_) => self.verdict(&trial) == Some(Verdict::Unique),
                None => general::is_proved_forced(&trial, &solution, cell, PARING_EFFORT),
            };
            if may_go && is_forced() {
                mended = trial;
            }
        }
        Some(mended)
    }
}

fn with_digit(grid: &Grid, cell: usize, digit: u8) -> Grid {
    let mut grid = grid.clone();
    grid.digits_mut()[cell] = digit;
    grid
}

fn differing_cells(one: &Grid, other: &Grid) -> impl Iterator<Item = usize> {
    (0..one.digits().len()).filter(|&cell| one.digits()[cell] != other.digits()[cell])
}

/// Lower for a fuller symmetry of the givens. A setter's pattern is a hint of what was meant.
fn asymmetry(grid: &Grid) -> usize {
    Symmetry::ALL.iter().take_while(|symmetry| !symmetry.holds_for(grid)).count()
}
