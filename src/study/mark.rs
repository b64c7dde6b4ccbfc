//! The mark that an answer earns, with partial credit.

use super::answer::Slip;
use super::{AnswerCheck, Findings};
use crate::grid::Grid;
use crate::read::Answer;
use crate::solve::{Goal, Solver, Verdict};
use crate::variant::Sudoku;
use crate::words::counted;

/// How good an answer to a puzzle is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// Whether it is right, or else what is first wrong with it.
    pub answer: AnswerCheck,
    /// The cells that the puzzle leaves to fill.
    pub blanks: usize,
    /// Those of them that the answer fills as the solution does.
    pub blanks_right: usize,
    /// Where it goes wrong, and whatever else bears on the mark.
    pub detail: Option<String>,
}

impl Mark {
    /// `findings` must hold a solution, if there is one.
    pub(crate) fn of(answer: Option<&Answer>, puzzle: Sudoku, findings: &Findings, solver: Solver) -> Self {
        let givens = puzzle.givens();
        let blanks = givens.digits().len() - givens.clues();
        let unreadable = |cause: String| (AnswerCheck::Unreadable, 0, Some(cause));
        let (answer, blanks_right, detail) = match answer {
            None => (AnswerCheck::Missing, 0, None),
            Some(Answer::NoGrid) => unreadable(format!("it holds no {0}x{0} grid", givens.shape().side())),
            Some(Answer::Rounded) => unreadable(AnswerCheck::ROUNDING.into()),
            Some(Answer::Short(fault) | Answer::Malformed(fault)) => unreadable(fault.to_string()),
            Some(Answer::Grid(grid)) => {
                match (!findings.solutions().contains(grid)).then(|| Slip::first_in(grid, puzzle)).flatten() {
                    Some(slip) => (
                        slip.check(),
                        right_entries(grid, puzzle, findings, solver),
                        Some(in_words(slip, grid, givens)),
                    ),
                    None if findings.verdict() == Verdict::Multiple => (AnswerCheck::OneOfMany, blanks, None),
                    None => (AnswerCheck::Correct, blanks, None),
                }
            }
        };
        Self { answer, blanks, blanks_right, detail }.noting(match findings.verdict() {
            Verdict::None => Some("the puzzle has no solution".into()),
            Verdict::Undecided => Some("solving the puzzle timed out".into()),
            Verdict::Unique | Verdict::Multiple => None,
        })
    }

    /// The same mark, with more in its detail.
    pub(crate) fn noting(self, more: Option<String>) -> Self {
        Self {
            detail: self.detail.into_iter().chain(more).reduce(|detail, more| detail + "; " + &more),
            ..self
        }
    }
}

fn in_words(slip: Slip, answer: &Grid, givens: &Grid) -> String {
    match slip {
        Slip::Breach(words) => words,
        Slip::ChangedGiven(cell) => {
            format!("{cell} is given as {}, not {}", givens.get(cell), answer.get(cell))
        }
        Slip::Blanks if answer == givens => "it is the puzzle, with nothing filled in".into(),
        Slip::Blanks => format!("{} left", counted((answer.digits().len() - answer.clues()) as u64, "blank")),
    }
}

/// Where there are several solutions, an entry is right if one of them has it and the right entries before it.
fn right_entries(answer: &Grid, puzzle: Sudoku, findings: &Findings, solver: Solver) -> usize {
    let Some(mut solution) = findings.solutions().first().cloned() else { return 0 };
    let (givens, solver) = (puzzle.givens(), solver.until(solver.deadline()));
    let mut right = givens.clone();
    for (at, &digit) in
        answer.digits().iter().enumerate().filter(|&(at, &digit)| digit != 0 && givens.digits()[at] == 0)
    {
        right.digits_mut()[at] = digit;
        if solution.digits()[at] != digit && findings.verdict() == Verdict::Multiple {
            let outcome =
                solver.solve_any(puzzle.with_givens(right.clone()).as_ref(), Goal::VERDICT.keeping(1));
            solution = outcome.solutions().first().cloned().unwrap_or(solution);
        }
        if solution.digits()[at] != digit {
            right.digits_mut()[at] = 0;
        }
    }
    right.clues() - givens.clues()
}
