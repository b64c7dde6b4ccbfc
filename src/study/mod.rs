//! Finding out, for a batch of puzzles, what a report asks for and nothing more.

mod answer;
mod findings;
mod list;
mod mark;
mod measures;
mod original;
mod row;
mod tally;

pub use answer::AnswerCheck;
pub(crate) use findings::Findings;
pub(crate) use list::{List, LongList, Solutions};
pub use mark::Mark;
pub(crate) use measures::{Measured, Measures};
pub(crate) use original::Original;
use rayon::prelude::*;
pub(crate) use row::{Origin, Row};
pub(crate) use tally::Tally;

use crate::generate::{minimize, repair};
use crate::grid::Shape;
use crate::rate::{self, Scale};
use crate::solve::{Goal, Solver, Verdict};
use crate::variant::Sudoku;

/// What to find out besides the verdict.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Study {
    pub(crate) solver: Solver,
    /// How many solutions to keep: two at most.
    pub(crate) solutions: usize,
    /// How many of several solutions to list.
    pub(crate) listed: Option<usize>,
    /// Whether a puzzle that is not unique is tried in the other boxes of its side.
    pub(crate) other_boxes: bool,
    pub(crate) count: bool,
    pub(crate) max_solutions: u64,
    pub(crate) minimal: bool,
    pub(crate) fix: bool,
    /// The level of a classic 9x9, and of any puzzle.
    pub(crate) rating: bool,
    pub(crate) level: bool,
    /// Some need a solution to be kept.
    pub(crate) measures: Measures,
    pub(crate) scale: Scale,
}

impl Study {
    pub(crate) const DEFAULT_MAX_SOLUTIONS: u64 = 1000;

    /// The verdict alone.
    pub(crate) fn new(solver: Solver) -> Self {
        Self {
            solver,
            solutions: 0,
            listed: None,
            other_boxes: false,
            count: false,
            max_solutions: Self::DEFAULT_MAX_SOLUTIONS,
            minimal: false,
            fix: false,
            rating: false,
            level: false,
            measures: Measures::default(),
            scale: Scale::default(),
        }
    }

    /// The same, with what a [`Mark`] needs.
    pub(crate) fn for_marks(self) -> Self {
        Self { solutions: self.solutions.max(1), ..self }
    }

    /// The findings for each puzzle. `after_slow_puzzle` is called for each, if fixes or ratings make
    /// them too slow to wait for in silence.
    pub(crate) fn of(&self, puzzles: &[Sudoku], after_slow_puzzle: &(dyn Fn() + Sync)) -> Vec<Findings> {
        let outcomes = self.solver.solve_each(puzzles, Goal::VERDICT.keeping(self.solutions));
        let mut all: Vec<_> =
            outcomes.into_iter().map(|outcome| Findings { outcome, further: None }).collect();
        if self.other_boxes {
            self.add_other_boxes(puzzles, &mut all);
        }
        if let Some(most) = self.listed {
            self.add_lists(most, puzzles, &mut all);
        }
        if self.count {
            self.add_counts(puzzles, &mut all);
        }
        if self.minimal {
            self.add_minimality(puzzles, &mut all);
        }
        if self.fix || self.rating || self.level || self.measures.is_any() {
            // These can take seconds, so even one batch is spread over all cores.
            let each = puzzles.par_iter().zip(&mut all).with_max_len(1);
            each.for_each(|(puzzle, findings)| {
                self.add_fix_or_level(*puzzle, findings);
                self.add_measures(*puzzle, findings);
                after_slow_puzzle();
            });
        }
        all
    }

    fn add_other_boxes(&self, puzzles: &[Sudoku], all: &mut [Findings]) {
        let mut trials = Vec::new();
        for (place, (puzzle, findings)) in puzzles.iter().zip(&*all).enumerate() {
            let Sudoku::Classic(puzzle) = puzzle else { continue };
            let shape = puzzle.shape();
            if shape != Shape::CLASSIC && matches!(findings.verdict(), Verdict::None | Verdict::Multiple) {
                let others = shape.with_same_side().into_iter().filter(|&other| other != shape);
                let reshaped = others.filter_map(|other| puzzle.with_shape(other));
                trials.extend(reshaped.filter(|trial| trial.clash().is_none()).map(|trial| (place, trial)));
            }
        }
        let outcomes = self.solver.solve_all(trials.iter().map(|(_, trial)| trial), Goal::VERDICT);
        for ((place, trial), outcome) in trials.iter().zip(outcomes) {
            if outcome.verdict() == Verdict::Unique {
                all[*place].further().unique_in.get_or_insert(trial.shape());
            }
        }
    }

    /// Lists in a search of its own, so that a list that runs out of time leaves the verdict.
    fn add_lists(&self, most: usize, puzzles: &[Sudoku], all: &mut [Findings]) {
        let (puzzles, findings) = with_verdict(Verdict::Multiple, puzzles, all);
        for (findings, list) in findings.into_iter().zip(List::of_each(&puzzles, most, self.solver)) {
            let further = findings.further();
            further.unfinished.extend(list.is_none().then(|| "listing the solutions timed out".into()));
            further.list = list;
        }
    }

    /// Counts in a search of its own, for the same reason.
    fn add_counts(&self, puzzles: &[Sudoku], all: &mut [Findings]) {
        for findings in all.iter_mut() {
            findings.further().count = findings.outcome.count();
        }
        let (puzzles, findings) = with_verdict(Verdict::Multiple, puzzles, all);
        let outcomes = self.solver.solve_each(&puzzles, Goal::VERDICT.counting_to(self.max_solutions));
        for (findings, outcome) in findings.into_iter().zip(outcomes) {
            let further = findings.further();
            further.count = outcome.count().map(|count| count.min(self.max_solutions));
            further.unfinished.extend(further.count.is_none().then(|| "counting timed out".into()));
        }
    }

    fn add_minimality(&self, puzzles: &[Sudoku], all: &mut [Findings]) {
        let (puzzles, findings) = with_verdict(Verdict::Unique, puzzles, all);
        for (findings, minimal) in findings.into_iter().zip(minimize::are_minimal(puzzles, self.solver)) {
            let further = findings.further();
            further.minimal = minimal;
            further
                .unfinished
                .extend(minimal.is_none().then(|| "the test for needless givens timed out".into()));
        }
    }

    fn add_fix_or_level(&self, puzzle: Sudoku, findings: &mut Findings) {
        match (findings.verdict(), puzzle) {
            // A variant with no solution is as likely to have a wrong clue as a wrong given.
            (Verdict::None, Sudoku::Classic(_)) | (Verdict::Multiple, _) if self.fix => {
                match repair::fix(puzzle, self.solver, self.solver.deadline()) {
                    Some(fix) => findings.further().fix = Some(fix),
                    None => findings.further().unfinished.push("the search for a fix timed out".into()),
                }
            }
            (Verdict::Unique, _) if self.level || self.rating && rate::rated(puzzle).is_some() => {
                match rate::level(puzzle, self.scale, self.solver.deadline()) {
                    Ok(level) => findings.further().level = Some(level),
                    Err(error) => findings.further().unfinished.push(error.to_string()),
                }
            }
            _ => {}
        }
    }
}

fn with_verdict<'a, 'b>(
    verdict: Verdict,
    puzzles: &[Sudoku<'a>],
    all: &'b mut [Findings],
) -> (Vec<Sudoku<'a>>, Vec<&'b mut Findings>) {
    puzzles.iter().copied().zip(all).filter(|(_, findings)| findings.verdict() == verdict).unzip()
}
