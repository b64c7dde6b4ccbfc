//! The report of a check as bytes, encoded by the workers.

use std::ptr;

use super::{Job, puzzles_of};
use crate::grid::Shape;
use crate::read::Batch;
use crate::study::{AnswerCheck, Findings, Origin, Row, Study, Tally};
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
    pub(crate) tally: Tally,
    pub(crate) wrong_answers: u64,
    pub(crate) rounded_answers: u64,
    /// The place and the cause of each record that could not be read, or whose time ran out.
    pub(crate) errors: Vec<String>,
    /// The first boxes that a reader would not assume.
    pub(crate) unusual_shape: Option<Shape>,
    /// Kept for a page, which takes its rows in order.
    pub(crate) batch: Option<(Batch, Vec<Findings>)>,
}

impl Reporter {
    pub(crate) fn report(&self, job: &Job, batch: Batch) -> Part {
        let puzzles = puzzles_of(&batch);
        let findings = job.study(self.study, &puzzles);
        let unusual_shape = puzzles.iter().find_map(|puzzle| puzzle.unusual_boxes());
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
            part.tally.count(&row);
            match row.answer() {
                Some(AnswerCheck::Rounded) => part.rounded_answers += 1,
                answer => part.wrong_answers += u64::from(answer.is_some_and(AnswerCheck::is_wrong)),
            }
            if let Some(complaint) = row.complaint() {
                part.errors.push(complaint);
            }
        }
        part.batch = self.keeps_batches.then_some((batch, findings));
        part
    }
}
