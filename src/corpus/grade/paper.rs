//! The puzzles that were set, and the marking of each submission to them.

use std::ops::Range;

use super::names::Names;
use super::pairing::{self, Doubt};
use super::report::Paired;
use super::{Marker, Part};
use crate::corpus::Job;
use crate::read::{Answer, Batch, Fault, Mould, Record, SkipReason};
use crate::study::{Findings, Origin, Row};
use crate::words::counted;

/// The puzzles, with what is known of them.
pub(crate) struct Paper<'a> {
    rows: Vec<Row<'a>>,
    /// The rows of each file.
    files: Vec<Range<usize>>,
    names: Names<'a>,
}

/// A submission while its answers find their puzzles.
struct Sorting<'a> {
    pairs: Vec<Paired<'a>>,
    warnings: Vec<String>,
}

impl<'a> Paper<'a> {
    pub(crate) fn new(studied: &'a [(Batch, Vec<Findings>)]) -> Self {
        let rows = Vec::from_iter(
            studied.iter().flat_map(|(batch, found)| Row::of_each(Origin::of_each(batch), found)),
        );
        let origins = Vec::from_iter(rows.iter().filter_map(|row| row.origin));
        let (mut files, mut names, mut start) = (Vec::new(), Vec::new(), 0);
        for file in by_file(&origins) {
            files.push(start..start + file.len());
            names.push(file[0].file);
            start += file.len();
        }
        Self { rows, files, names: Names::of(names) }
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
        let pairs = self.rows.iter().map(|&row| Paired { row, answer: None, note: None }).collect();
        let mut sorting = Sorting { pairs, warnings: Vec::new() };
        for skipped in
            batches.iter().flat_map(|batch| &batch.skipped).filter(|it| it.reason == SkipReason::OtherKind)
        {
            if let [file] = self.names.like(&skipped.path)[..] {
                let fault = Fault::Reported(format!("{} is of a kind that is not read", skipped.path));
                sorting.pairs[self.files[file].clone()]
                    .iter_mut()
                    .for_each(|pair| pair.answer = Some(Answer::Malformed(fault.clone())));
            }
        }
        self.sort(&answers, &mut sorting);
        let errors =
            answers.iter().filter(|it| is_trouble(it.record)).filter_map(|it| it.complaint()).collect();
        Part { errors, warnings: sorting.warnings, ..marker.mark(job, submission, &sorting.pairs) }
    }

    fn sort(&self, answers: &[Origin], sorting: &mut Sorting) {
        let files = Vec::from_iter(by_file(answers).map(|file| (file, self.names.like(file[0].file))));
        if files.iter().all(|(_, namesakes)| namesakes.is_empty())
            && self.is_answered_in_order(answers, files.len())
        {
            return sorting.pair(&self.rows, 0..self.rows.len(), answers, None);
        }
        let mut sorted = vec![(Vec::new(), None); self.files.len()];
        for (file, namesakes) in files {
            let fitting = |&at: &usize| fitting(&self.rows[self.files[at].clone()], file).count();
            let chosen = if namesakes.len() > 1 {
                namesakes.iter().copied().rev().max_by_key(fitting)
            } else {
                namesakes.first().copied()
            };
            let Some(at) = chosen else {
                sorting.warnings.extend(self.stray_file(file));
                continue;
            };
            let (answers, doubt) = &mut sorted[at];
            if let Some(Origin { file: other, .. }) = answers.first() {
                *doubt = Some(format!("{other} and {} are both named after its file", file[0].file));
            } else if namesakes.len() > 1 {
                *doubt = Some(format!("{} files of puzzles have its name", namesakes.len()));
            }
            answers.extend_from_slice(file);
        }
        for (rows, (answers, doubt)) in
            self.files.iter().zip(sorted).filter(|(_, (answers, _))| !answers.is_empty())
        {
            sorting.pair(&self.rows, rows.clone(), &answers, doubt.as_deref());
        }
    }

    /// Whether answers in `files` files, of which none is named after the puzzles, are still one set of answers to them.
    fn is_answered_in_order(&self, answers: &[Origin], files: usize) -> bool {
        let may_be_one_set = files == 1 || answers.len() <= self.rows.len();
        (files, self.files.len()) == (1, 1)
            || may_be_one_set && 2 * fitting(&self.rows, answers).count() > answers.len()
    }

    /// A file that has no grid is no answer.
    fn stray_file(&self, file: &[Origin]) -> Option<String> {
        let count = file
            .iter()
            .filter(|it| it.record.puzzle != Err(Fault::NoPuzzle) && !is_trouble(it.record))
            .count();
        let fit = fitting(&self.rows, file).next().and_then(|at| self.rows[at].origin);
        let hint = fit.map(|origin| format!("; the first fits {origin}")).unwrap_or_default();
        let (name, answers) = (file[0].file, counted(count as u64, "answer"));
        (count > 0).then(|| {
            format!("{name}: {answers} with no puzzle, since no file of puzzles has this name{hint}")
        })
    }
}

impl Sorting<'_> {
    /// Gives `answers` to the puzzles of `range`. A `doubt` holds for all of them.
    fn pair(&mut self, rows: &[Row], range: Range<usize>, answers: &[Origin], doubt: Option<&str>) {
        let (rows, pairs) = (&rows[range.clone()], &mut self.pairs[range]);
        if let [only] = answers
            && only.record.line.is_none()
            && only.record.sudoku().is_err()
        {
            // What is wrong with the file is wrong with each answer.
            return pairs.iter_mut().for_each(|pair| pair.answer = answer_to(&pair.row, only.record));
        }
        let pairing = pairing::pair(rows, &Vec::from_iter(answers.iter().map(|it| it.record)));
        let mut doubts = Vec::new();
        for (pair, chosen) in pairs.iter_mut().zip(pairing.chosen) {
            let Some((at, own_doubt)) = chosen else { continue };
            let cause = doubt.map(String::from).or_else(|| own_doubt.map(|doubt| in_words(doubt, rows)));
            pair.answer = answer_to(&pair.row, answers[at].record);
            pair.note =
                cause.as_ref().map(|cause| format!("the pairing with {} is in doubt: {cause}", answers[at]));
            doubts.extend(cause.zip(pair.row.origin).map(|(cause, puzzle)| (answers[at], puzzle, cause)));
        }
        if let Some((answer, puzzle, cause)) = doubts.first() {
            let more = more(doubts.len());
            self.warnings.push(format!("{answer}: its pairing with {puzzle} is in doubt: {cause}{more}"));
        }
        if let Some(&first) = pairing.strays.first() {
            self.warnings.push(format!(
                "{}: an answer with no puzzle{}",
                answers[first],
                more(pairing.strays.len())
            ));
        }
    }
}

fn more(count: usize) -> String {
    if count > 1 { format!(" (and {} more)", count - 1) } else { String::new() }
}

fn in_words(doubt: Doubt, rows: &[Row]) -> String {
    match doubt {
        Doubt::Fits(other) => {
            format!("it fits {}", rows[other].origin.map(|it| it.to_string()).unwrap_or_default())
        }
        Doubt::Moved => {
            "answers are left out or added, so it goes by its givens and not by its position".into()
        }
        Doubt::Guessed => "answers are left out or added, and it keeps the givens of no puzzle".into(),
        Doubt::Rivalled => "it is the last of several full grids for this puzzle".into(),
    }
}

fn by_file<'s, 'a>(origins: &'s [Origin<'a>]) -> impl Iterator<Item = &'s [Origin<'a>]> {
    origins.chunk_by(|_, next| next.index > 1)
}

/// The puzzles that the answers fit.
fn fitting(rows: &[Row], answers: &[Origin]) -> impl Iterator<Item = usize> + use<> {
    pairing::fitting(rows, &Vec::from_iter(answers.iter().map(|it| it.record))).into_iter().flatten()
}

fn answer_to(row: &Row, record: &Record) -> Option<Answer> {
    let shape = row.puzzle?.0.givens().shape();
    match record.answer() {
        Some(Answer::Grid(grid)) => Answer::to(shape, Ok(grid)),
        Some(unread) => Some(unread.clone()),
        None => Answer::to(shape, record.sudoku().map(|it| it.givens())),
    }
}

/// Whether the fault is not in what somebody answered, but keeps that from being seen.
fn is_trouble(record: &Record) -> bool {
    match &record.puzzle {
        Err(Fault::Damaged { .. }) => record.line.is_none(),
        Err(fault) => {
            matches!(fault, Fault::Unreadable(_) | Fault::Limit(_) | Fault::NoColumn(_))
                || *fault == Fault::WHICH_ANSWER
        }
        Ok(_) => false,
    }
}
