//! The report of a check as bytes, encoded by the workers.

use std::ops::{AddAssign, ControlFlow};
use std::ptr;

use super::dedupe::Comparison;
use super::{Job, Pass, Source, puzzles_of};
use crate::grid::{Grid, Shape};
use crate::read::Batch;
use crate::study::{Findings, Origin, Row, Study, Tally};
use crate::write::{Column, Table, Value};

pub(crate) struct Reporter {
    pub(crate) study: Study,
    pub(crate) columns: Vec<Column>,
    pub(crate) table: Table,
    pub(crate) keeps_batches: bool,
}

/// One batch's part of the report.
#[derive(Default)]
pub(crate) struct Part {
    pub(crate) rows: Vec<u8>,
    pub(crate) counts: Counts,
    /// The place and the cause of each record that could not be read, or whose time ran out.
    pub(crate) errors: Vec<String>,
    /// The first boxes that a reader would not assume.
    pub(crate) unusual_shape: Option<Shape>,
    /// Kept for a page, which takes its rows in order.
    pub(crate) batch: Option<(Batch, Vec<Findings>)>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) tally: Tally,
    pub(crate) wrong_answers: u64,
    pub(crate) rounded_answers: u64,
    /// Variants, and puzzles above 9x9, of which not every disguise is known.
    pub(crate) without_class: u64,
}

impl Counts {
    #[inline]
    fn count(&mut self, row: &Row) {
        self.tally.count(row);
        self.without_class +=
            u64::from(row.puzzle.is_some_and(|(it, _)| !it.classic().is_some_and(Grid::has_minlex_form)));
        if row.answer().is_some_and(|answer| !answer.is_right()) {
            *(if row.has_rounded_answer() { &mut self.rounded_answers } else { &mut self.wrong_answers }) +=
                1;
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.tally += other.tally;
        self.wrong_answers += other.wrong_answers;
        self.rounded_answers += other.rounded_answers;
        self.without_class += other.without_class;
    }
}

impl Reporter {
    /// Repeats are known only in input order, so with a `comparison` the rows are encoded there.
    pub(crate) fn pass(self, job: &Job, source: Source, comparison: Option<Comparison>) -> Pass<Part> {
        match comparison {
            None => source
                .pass(job, move |job, batch| self.encode(job.study(self.study, &puzzles_of(&batch)), batch)),
            Some(comparison) => {
                let pass = comparison.pass(job, source, self.study);
                pass.then(move |(batch, findings)| ControlFlow::Continue(self.encode(findings, batch)))
            }
        }
    }

    fn encode(&self, findings: Vec<Findings>, batch: Batch) -> Part {
        let unusual_shape = batch.records.iter().find_map(|record| record.sudoku().ok()?.unusual_boxes());
        let mut part =
            Part { rows: Vec::with_capacity(160 * batch.records.len()), unusual_shape, ..Part::default() };
        let (mut file, mut path) = ("", Value::Empty);
        for row in Row::of_each(Origin::of_each(&batch), &findings) {
            if let Some(origin) = row.origin.filter(|origin| !ptr::eq(origin.file, file)) {
                (file, path) = (origin.file, Value::of_path(origin.file));
            }
            self.table.row(
                &mut part.rows,
                #[inline(always)]
                |column| match (self.columns[column], &path) {
                    (Column::File, Value::Word(word)) => Value::Word(word),
                    (column, _) => column.value(&row),
                },
            );
            part.counts.count(&row);
            if let Some(complaint) = row.complaint() {
                part.errors.push(complaint);
            }
        }
        part.batch = self.keeps_batches.then_some((batch, findings));
        part
    }
}
