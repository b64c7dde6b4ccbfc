//! Grading answers by the rules of their puzzles.

mod fit;
mod names;
mod pairing;
mod paper;
mod report;
mod script;

pub(crate) use paper::Paper;
use rayon::prelude::*;
pub(crate) use report::{GradeColumn, Marker, Part, Score};

use super::source::PUZZLES_PER_BATCH;
use super::{Error, Mark, Runner};
use crate::grid::{Alphabet, Grid};
use crate::read::{self, Answer, Fault};
use crate::study::Study;
use crate::variant::{Sudoku, Variant};

/// A puzzle, and the answer to it that [`Runner::grade`] is to mark. At first the answer is missing.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    puzzle: Sudoku<'a>,
    answer: Written<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Written<'a> {
    Text(&'a str),
    Digits(&'a [u8]),
}

impl<'a> Attempt<'a> {
    /// An attempt at a classic puzzle.
    pub fn at(puzzle: &'a Grid) -> Self {
        Self { puzzle: Sudoku::Classic(puzzle), answer: Written::Text("") }
    }

    /// An attempt at a variant.
    pub fn at_variant(puzzle: &'a Variant) -> Self {
        Self { puzzle: Sudoku::Variant(puzzle), answer: Written::Text("") }
    }

    /// The answer is the last full grid of the puzzle's size in `text`, else the last that has blanks. It
    /// may be in any layout, among any words.
    #[must_use]
    pub fn with_text(self, text: &'a str) -> Self {
        Self { answer: Written::Text(text), ..self }
    }

    /// The answer has these `digits`, as [`Grid::digits`] gives them. If they make no grid, it is unreadable.
    #[must_use]
    pub fn with_digits(self, digits: &'a [u8]) -> Self {
        Self { answer: Written::Digits(digits), ..self }
    }

    fn answer(&self) -> Option<Answer> {
        let shape = self.puzzle.givens().shape();
        match self.answer {
            Written::Text(text) => read::answer_in(text, (shape, Alphabet::Standard)),
            Written::Digits(digits) => {
                let grid = Grid::new(shape, digits).map_err(|cause| Fault::Reported(cause.to_string()));
                Answer::to(shape, grid.as_ref())
            }
        }
    }
}

impl Runner {
    /// The mark of each attempt, as by `gridmill grade`, on all cores.
    ///
    /// # Errors
    ///
    /// Only with [`Error::Cancelled`].
    ///
    /// ```
    /// use gridmill::corpus::{AnswerCheck, Attempt, Runner};
    ///
    /// let puzzle = "1.....2..3.....4".parse()?;
    /// let replies = ["The answer is 1243342143122134.", "So far: 12433421........", "I give up."];
    /// let marks = Runner::new().grade(&replies.map(|reply| Attempt::at(&puzzle).with_text(reply)))?;
    /// assert!(marks[0].answer.is_right());
    /// assert_eq!((marks[1].blanks_right, marks[1].blanks), (6, 12));
    /// assert_eq!(marks[2].answer, AnswerCheck::Unreadable);
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn grade(&self, attempts: &[Attempt]) -> Result<Vec<Mark>, Error> {
        self.in_groups(attempts, PUZZLES_PER_BATCH, |job, attempts| {
            let puzzles = Vec::from_iter(attempts.iter().map(|attempt| attempt.puzzle));
            let findings = job.study(Study::new(job.solver).for_marks(), &puzzles);
            let each = attempts.par_iter().zip(&findings);
            each.map(|(it, findings)| Mark::of(it.answer().as_ref(), it.puzzle, findings, job.solver))
                .collect()
        })
    }
}
