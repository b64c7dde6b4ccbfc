//! The rows of a grading as bytes, and the scores that they add up to.

use std::ops::AddAssign;

use rayon::prelude::*;

use crate::corpus::{AnswerCheck, Job, Mark, puzzles_of};
use crate::read::{Answer, Batch, Record};
use crate::solve::Verdict;
use crate::study::{Origin, Row, Study};
use crate::write::{Column, Field, Kind, Table, TableFormat, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GradeColumn {
    Submission,
    Blanks,
    BlanksRight,
    /// The grid that was taken for the answer.
    Attempt,
    /// `answer` and `detail` are those of the mark. Any other is the puzzle's.
    Report(Column),
}

impl GradeColumn {
    pub(crate) const DEFAULT: [Self; 7] = [
        Self::Submission,
        Self::Report(Column::File),
        Self::Report(Column::Index),
        Self::Report(Column::Answer),
        Self::Blanks,
        Self::BlanksRight,
        Self::Report(Column::Detail),
    ];

    pub(crate) fn all() -> Vec<Self> {
        let own = [Self::Submission, Self::Blanks, Self::BlanksRight, Self::Attempt];
        own.into_iter().chain(Column::ALL.iter().copied().map(Self::Report)).collect()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Submission => "submission",
            Self::Blanks => "blanks",
            Self::BlanksRight => "blanks_right",
            Self::Attempt => "attempt",
            Self::Report(column) => column.name(),
        }
    }

    /// The column of a report that has values of the same type.
    pub(crate) fn model(self) -> Column {
        match self {
            Self::Submission => Column::File,
            Self::Blanks | Self::BlanksRight => Column::Clues,
            Self::Attempt => Column::Puzzle,
            Self::Report(column) => column,
        }
    }
}

impl From<Column> for GradeColumn {
    fn from(column: Column) -> Self {
        Self::Report(column)
    }
}

pub(crate) struct Marker {
    pub(crate) study: Study,
    pub(crate) columns: Vec<GradeColumn>,
    pub(crate) table: Table,
}

/// A puzzle and its answer.
pub(super) struct Paired<'a> {
    pub(super) row: Row<'a>,
    pub(super) answer: Option<Answer>,
    /// What the detail should say of the pairing.
    pub(super) note: Option<String>,
}

/// Some rows of one submission.
#[derive(Default)]
pub(crate) struct Part {
    pub(crate) rows: Vec<u8>,
    pub(crate) score: Score,
    /// The place and the cause of what could not be read, or whose time ran out.
    pub(crate) errors: Vec<String>,
    /// The same of each answer that has no puzzle, and of each pairing that is in doubt.
    pub(crate) warnings: Vec<String>,
}

impl Marker {
    /// The rows of a batch whose answers stand beside its puzzles.
    pub(crate) fn mark_log(&self, job: &Job, submission: &str, batch: &Batch) -> Part {
        let findings = job.study(self.study, &puzzles_of(batch));
        let paired =
            |(row, record): (_, &Record)| Paired { row, answer: record.answer().cloned(), note: None };
        let pairs =
            Vec::from_iter(Row::of_each(Origin::of_each(batch), &findings).zip(&batch.records).map(paired));
        Part {
            errors: pairs.iter().filter_map(|pair| pair.row.complaint()).collect(),
            ..self.mark(job, submission, &pairs)
        }
    }

    pub(super) fn mark(&self, job: &Job, submission: &str, pairs: &[Paired]) -> Part {
        let mark_of = |Paired { row, answer, note }: &Paired| {
            let (puzzle, findings) = row.puzzle?;
            Some(
                Mark::of(answer.as_ref(), puzzle, findings, job.solver)
                    .noting(row.caveat())
                    .noting(note.clone()),
            )
        };
        let marks: Vec<Option<Mark>> = pairs.par_iter().with_min_len(256).map(mark_of).collect();
        let mut part = Part::default();
        for (pair, mark) in pairs.iter().zip(&marks) {
            let value = |at: usize| value(self.columns[at], submission, pair, mark.as_ref());
            self.table.row(&mut part.rows, |at| value(at).unwrap_or(Value::Empty));
            if let Some((mark, (_, findings))) = mark.as_ref().zip(pair.row.puzzle) {
                part.score += Score::of(mark, findings.verdict());
            }
        }
        part
    }
}

/// A puzzle that could not be read has no mark.
fn value<'a>(
    column: GradeColumn,
    submission: &'a str,
    pair: &'a Paired,
    mark: Option<&'a Mark>,
) -> Option<Value<'a>> {
    Some(match (column, &pair.answer) {
        (GradeColumn::Submission, _) => Value::Path(submission),
        (GradeColumn::Blanks, _) => Value::Count(mark?.blanks as u64),
        (GradeColumn::BlanksRight, _) => Value::Count(mark?.blanks_right as u64),
        (GradeColumn::Attempt, Some(Answer::Grid(grid))) => Value::Grid(grid),
        (GradeColumn::Attempt, _) => return None,
        (GradeColumn::Report(Column::Answer), _) => Value::Word(mark?.answer.name()),
        (GradeColumn::Report(Column::Detail), _) => match mark {
            Some(mark) => Value::Text(mark.detail.as_ref()?.into()),
            None => Value::Text(format!("not marked: {}", pair.row.detail()?).into()),
        },
        (GradeColumn::Report(column), _) => column.value(&pair.row),
    })
}

/// The sum of some marks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub(crate) puzzles: u64,
    pub(crate) correct: u64,
    pub(crate) blanks: u64,
    pub(crate) blanks_right: u64,
    pub(crate) missing: u64,
    pub(crate) unreadable: u64,
    /// Puzzles that no answer could solve.
    pub(crate) unsolvable: u64,
}

impl Score {
    fn of(mark: &Mark, verdict: Verdict) -> Self {
        Self {
            puzzles: 1,
            correct: mark.answer.is_right().into(),
            blanks: mark.blanks as u64,
            blanks_right: mark.blanks_right as u64,
            missing: (mark.answer == AnswerCheck::Missing).into(),
            unreadable: (mark.answer == AnswerCheck::Unreadable).into(),
            unsolvable: (verdict == Verdict::None).into(),
        }
    }

    /// The table that has a row for each submission.
    pub(crate) fn table(format: TableFormat, to_terminal: bool) -> Table {
        let kinds = [Kind::Text].into_iter().chain([Kind::Count; 4]);
        let names = ["submission", "puzzles", "correct", "blanks", "blanks_right"];
        let fields = names.into_iter().zip(kinds).map(|(name, kind)| Field { name: name.into(), kind });
        Table::new(format, fields.collect(), to_terminal)
    }

    pub(crate) fn row(&self, table: &Table, submission: &str) -> Vec<u8> {
        let (counts, mut row) = ([self.puzzles, self.correct, self.blanks, self.blanks_right], Vec::new());
        table.row(&mut row, |at| {
            at.checked_sub(1).map_or(Value::Path(submission), |at| Value::Count(counts[at]))
        });
        row
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.correct += other.correct;
        self.blanks += other.blanks;
        self.blanks_right += other.blanks_right;
        self.missing += other.missing;
        self.unreadable += other.unreadable;
        self.unsolvable += other.unsolvable;
    }
}
