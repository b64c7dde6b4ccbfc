//! A puzzle together with its origin and its findings: what one row of a report is made from.

use std::fmt;

use super::{AnswerCheck, Findings};
use crate::read::{Answer, Batch, Record};
use crate::solve::Verdict;
use crate::variant::Sudoku;

/// A puzzle, where it came from, and what was found out about it.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    /// `None` for a record that could not be read.
    pub(crate) puzzle: Option<(Sudoku<'a>, &'a Findings)>,
    /// `None` for a puzzle that was not read from anywhere.
    pub(crate) origin: Option<Origin<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) file: &'a str,
    pub(crate) index: u64,
    pub(crate) record: &'a Record,
}

impl<'a> Origin<'a> {
    /// The origin of each record of `batch`.
    pub(crate) fn of_each(batch: &'a Batch) -> impl Iterator<Item = Self> {
        batch.by_file().flat_map(|(run, records)| {
            records.iter().zip(run.first_index..).map(|(record, index)| Self {
                file: &run.file,
                index,
                record,
            })
        })
    }

    /// The place and the cause, if the record could not be read.
    #[inline]
    pub(crate) fn complaint(self) -> Option<String> {
        self.record.sudoku().err().map(|fault| format!("{self}: {fault}"))
    }
}

/// Writes the place as editors understand it, `file:line`.
impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.record.line, self.index) {
            (Some(line), _) => write!(f, "{}:{line}", self.file),
            (None, 1) if self.record.sudoku().is_err() => f.write_str(self.file),
            (None, index) => write!(f, "{}, puzzle {index}", self.file),
        }
    }
}

impl<'a> Row<'a> {
    /// A row for each origin. `findings` has one entry for each record that could be read.
    pub(crate) fn of_each(
        origins: impl Iterator<Item = Origin<'a>>,
        findings: &'a [Findings],
    ) -> impl Iterator<Item = Self> {
        let mut findings = findings.iter();
        origins.map(move |origin| {
            let puzzle = origin.record.sudoku().ok().and_then(|puzzle| Some((puzzle, findings.next()?)));
            Self { puzzle, origin: Some(origin) }
        })
    }

    /// The `detail` column: why the record is unreadable, or what stands in the way of a verdict or an answer.
    #[inline(always)]
    pub(crate) fn detail(&self) -> Option<String> {
        let has_more =
            self.origin.is_some_and(|it| it.record.answer().is_some() || it.record.caveat().is_some());
        let is_plain = self.puzzle.is_some_and(|(_, findings)| findings.is_plain());
        if is_plain && !has_more { None } else { self.any_detail() }
    }

    fn any_detail(&self) -> Option<String> {
        let Some((puzzle, findings)) = self.puzzle else {
            return self.origin?.record.puzzle.as_ref().err().map(ToString::to_string);
        };
        let parts = [
            findings.detail(puzzle),
            self.caveat(),
            self.has_rounded_answer().then(|| AnswerCheck::ROUNDING.into()),
        ];
        parts.into_iter().flatten().reduce(|detail, part| detail + "; " + &part)
    }

    /// What the verdict covers, if the puzzle may have more rules than were read.
    pub(crate) fn caveat(&self) -> Option<String> {
        let (puzzle, findings) = self.puzzle?;
        self.origin?.record.caveat()?.remark(puzzle, findings.verdict() == Verdict::Unique)
    }

    /// The place and the cause, if the record could not be read or its time ran out.
    #[inline(always)]
    pub(crate) fn complaint(&self) -> Option<String> {
        let is_trouble = self
            .puzzle
            .is_none_or(|(_, found)| found.verdict() == Verdict::Undecided || found.is_unfinished());
        if is_trouble { self.located_detail() } else { None }
    }

    #[cold]
    fn located_detail(&self) -> Option<String> {
        Some(format!("{}: {}", self.origin?, self.any_detail()?))
    }

    /// Then the answer is `incomplete`, but whoever solved the puzzle is not to blame.
    #[inline]
    pub(crate) fn has_rounded_answer(&self) -> bool {
        self.origin.is_some_and(|origin| origin.record.answer() == Some(&Answer::Rounded))
    }

    #[inline]
    pub(crate) fn answer(&self) -> Option<AnswerCheck> {
        let (puzzle, findings) = self.puzzle?;
        AnswerCheck::of(self.origin?.record.answer()?, puzzle, findings.verdict())
    }
}
