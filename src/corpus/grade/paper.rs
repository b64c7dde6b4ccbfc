//! The puzzles that were set, and the marking of each submission to them.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use super::fit::{self, solution_of};
use super::names::Names;
use super::script::{Script, is_trouble};
use super::{Marker, Part};
use crate::corpus::Job;
use crate::read::{Batch, Mould};
use crate::study::{Findings, Origin, Row};

/// The puzzles, with what is known of them.
pub(crate) struct Paper<'a> {
    pub(super) rows: Vec<Row<'a>>,
    /// The rows of each file.
    pub(super) files: Vec<Range<usize>>,
    pub(super) names: Names,
    /// Each with its row. They are sorted when an answer is first not the one that was due.
    solutions: OnceCell<BTreeSet<(&'a [u8], usize)>>,
}

impl<'a> Paper<'a> {
    pub(crate) fn new(studied: &'a [(Batch, Vec<Findings>)]) -> Self {
        let rows = Vec::from_iter(
            studied.iter().flat_map(|(batch, found)| Row::of_each(Origin::of_each(batch), found)),
        );
        let origins = Vec::from_iter(rows.iter().filter_map(|row| row.origin));
        let (mut files, mut names, mut start) = (Vec::new(), Names::default(), 0);
        for file in by_file(&origins) {
            names.add(file[0].file, files.len());
            files.push(start..start + file.len());
            start += file.len();
        }
        Self { rows, files, names, solutions: OnceCell::new() }
    }

    pub(crate) fn rows(&self) -> &[Row<'a>] {
        &self.rows
    }

    /// One for each side that a puzzle has.
    pub(crate) fn moulds(&self) -> Vec<Mould> {
        let mut moulds: Vec<Mould> = Vec::new();
        for (puzzle, origin) in self.rows.iter().filter_map(|row| Some((row.puzzle?.0, row.origin?))) {
            let shape = puzzle.givens().shape();
            if moulds.iter().all(|(known, _)| known.side() != shape.side()) {
                moulds.push((shape, origin.record.alphabet));
            }
        }
        moulds
    }

    /// A row for every puzzle, with its answer among `batches`, which are the whole of `submission`.
    pub(crate) fn mark(&self, marker: &Marker, job: &Job, submission: &str, batches: &[Batch]) -> Part {
        let answers = Vec::from_iter(batches.iter().flat_map(Origin::of_each));
        let mut script = Script::blank(self);
        batches.iter().flat_map(|batch| &batch.skipped).for_each(|skipped| script.add_skipped(skipped));
        script.add(&answers);
        let errors =
            answers.iter().filter(|it| is_trouble(it.record)).filter_map(|it| it.complaint()).collect();
        Part { errors, warnings: script.warnings, ..marker.mark(job, submission, &script.pairs) }
    }

    /// For each answer, the puzzle among `rows` whose givens it keeps, counted from the first of them.
    pub(super) fn fitting(&self, rows: Range<usize>, answers: &[Origin]) -> Vec<Option<usize>> {
        let solution = |(row, at)| Some((solution_of(row)?.digits(), at));
        fit::fitting(&self.rows[rows.clone()], answers, |grid| {
            let all = self.solutions.get_or_init(|| self.rows.iter().zip(0..).filter_map(solution).collect());
            let (_, at) = all.range((grid.digits(), rows.start)..(grid.digits(), rows.end)).next()?;
            Some(at - rows.start)
        })
    }

    /// The file of puzzles that a file of `answers` is named after, and any doubt about that.
    pub(super) fn file_for(&self, answers: &[Origin]) -> Option<(usize, Option<String>)> {
        let fits = |&at: &usize| self.fitting(self.files[at].clone(), answers).into_iter().flatten().count();
        match self.names.like(answers[0].file) {
            &[only] => Some((only, None)),
            [] => {
                let partly_named = self.names.within(answers[0].file).into_iter().find(|at| fits(at) > 0)?;
                Some((partly_named, Some("only a part of its name is that of the puzzle's file".into())))
            }
            namesakes => {
                let doubt = format!("{} files of puzzles have its name", namesakes.len());
                Some((namesakes.iter().copied().rev().max_by_key(fits)?, Some(doubt)))
            }
        }
    }
}

pub(super) fn by_file<'s, 'a>(origins: &'s [Origin<'a>]) -> impl Iterator<Item = &'s [Origin<'a>]> {
    origins.chunk_by(|_, next| next.index > 1)
}
