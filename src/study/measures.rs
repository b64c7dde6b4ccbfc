//! The measures by which collectors rank unique classic puzzles.

use super::{Findings, Study};
use crate::grid::Shape;
use crate::rate::{self, Rating};
use crate::solve::Verdict;
use crate::solve::general::trials;
use crate::variant::Sudoku;

/// Which measures to take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Measures {
    pub(crate) pearl: bool,
    pub(crate) diamond: bool,
    pub(crate) backdoor: bool,
    pub(crate) trial_depth: bool,
}

/// Those that were asked for, apply to the puzzle, and were taken in time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measured {
    pub(crate) pearl: Option<Rating>,
    pub(crate) diamond: Option<Rating>,
    pub(crate) backdoor: Option<u32>,
    pub(crate) trial_depth: Option<u32>,
}

impl Measures {
    pub(super) fn is_any(self) -> bool {
        self != Self::default()
    }
}

impl Study {
    /// Each measure has the whole timeout.
    pub(super) fn add_measures(&self, puzzle: Sudoku, findings: &mut Findings) {
        let is_due = self.measures.is_any() && findings.verdict() == Verdict::Unique;
        let Some(puzzle) = puzzle.classic().filter(|_| is_due) else { return };
        let Measures { pearl, diamond, backdoor, trial_depth } = self.measures;
        let (is_rated, deadline) = (puzzle.shape() == Shape::CLASSIC, || self.solver.deadline());
        let mut unfinished = Vec::new();
        let solution = || &findings.solutions()[0];
        findings.further().measured = Measured {
            pearl: take("pearl", pearl && is_rated, &mut unfinished, || {
                rate::pearl(puzzle, self.scale, deadline()).ok()
            }),
            diamond: take("diamond", diamond && is_rated, &mut unfinished, || {
                rate::diamond(puzzle, self.scale, deadline()).ok()
            }),
            backdoor: take("backdoor", backdoor, &mut unfinished, || {
                trials::backdoor(puzzle, solution(), deadline())
            }),
            trial_depth: take("trial_depth", trial_depth, &mut unfinished, || {
                trials::trial_depth(puzzle, solution(), deadline())
            }),
        };
        findings.further().unfinished.append(&mut unfinished);
    }
}

fn take<T>(
    name: &str,
    is_due: bool,
    unfinished: &mut Vec<String>,
    measure: impl Fn() -> Option<T>,
) -> Option<T> {
    let value = is_due.then(measure)?;
    unfinished.extend(value.is_none().then(|| format!("{name} timed out")));
    value
}
