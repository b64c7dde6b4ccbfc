//! One submission, while its answers find their puzzles.

use std::ops::Range;

use super::pairing::{self, Doubt};
use super::paper::{Paper, by_file};
use super::report::Paired;
use crate::read::{Answer, Fault, Record, SkipReason, Skipped};
use crate::study::{Origin, Row};
use crate::words::counted;

pub(super) struct Script<'p, 'a> {
    paper: &'p Paper<'a>,
    /// One for each puzzle.
    pub(super) pairs: Vec<Paired<'a>>,
    pub(super) warnings: Vec<String>,
}

impl<'p, 'a> Script<'p, 'a> {
    /// Every answer is missing.
    pub(super) fn blank(paper: &'p Paper<'a>) -> Self {
        let pairs = paper.rows.iter().map(|&row| Paired { row, answer: None, note: None }).collect();
        Self { paper, pairs, warnings: Vec::new() }
    }

    /// A photograph or a PDF is an answer, though not one that can be read.
    pub(super) fn add_skipped(&mut self, skipped: &Skipped) {
        if let (SkipReason::OtherKind, [file]) = (skipped.reason, self.paper.names.like(&skipped.path)) {
            let answer =
                Answer::Malformed(Fault::Reported(format!("{} is of a kind that is not read", skipped.path)));
            self.pairs[self.paper.files[*file].clone()]
                .iter_mut()
                .for_each(|pair| pair.answer = Some(answer.clone()));
        }
    }

    /// Gives each of `answers`, which are all that there are, to its puzzle.
    pub(super) fn add(&mut self, answers: &[Origin]) {
        let paper = self.paper;
        let mut sorted = vec![(Vec::new(), None); paper.files.len()];
        let mut strays = Vec::new();
        for file in by_file(answers) {
            let Some((at, doubt)) = paper.file_for(file) else {
                strays.push(file);
                continue;
            };
            let (earlier, known): &mut (Vec<Origin>, _) = &mut sorted[at];
            *known = earlier.last().map(|it| format!("{} is named after the same file", it.file)).or(doubt);
            earlier.extend_from_slice(file);
        }
        let is_the_only_file =
            (strays.len(), paper.files.len()) == (1, 1) && strays[0].len() == answers.len();
        strays.retain(|file| is_the_only_file || file.iter().any(|it| is_an_answer(it.record)));
        let unnamed = strays.concat();
        // The files of a class hold more answers than there are puzzles.
        let may_be_one_set = sorted.iter().all(|(named, _)| named.is_empty())
            && (strays.len() == 1 || unnamed.len() <= paper.rows.len());
        if is_the_only_file
            || may_be_one_set
                && 2 * paper.fitting(0..paper.rows.len(), &unnamed).iter().flatten().count() > unnamed.len()
        {
            return self.pair(0..paper.rows.len(), &unnamed, strays.len() == 1, None);
        }
        for (rows, (answers, doubt)) in
            paper.files.iter().zip(sorted).filter(|(_, (answers, _))| !answers.is_empty())
        {
            self.pair(rows.clone(), &answers, true, doubt);
        }
        strays.into_iter().for_each(|file| self.add_stray(file));
    }

    fn add_stray(&mut self, file: &[Origin]) {
        let (name, count) = (file[0].file, counted(file.len() as u64, "answer"));
        let mut warning = format!("{name}: {count} with no puzzle, since no file of puzzles has this name");
        for (nth, at) in self.paper.fitting(0..self.pairs.len(), file).into_iter().flatten().enumerate() {
            let pair = &mut self.pairs[at];
            warning.extend(pair.row.origin.filter(|_| nth == 0).map(|puzzle| format!("; it fits {puzzle}")));
            if pair.answer.is_none() {
                pair.note = Some(format!("{name} fits it, but has another name"));
            }
        }
        self.warnings.push(warning);
    }

    /// Gives `answers` to the puzzles of `range`. A `doubt` holds for all of them.
    fn pair(&mut self, range: Range<usize>, answers: &[Origin], in_order: bool, doubt: Option<String>) {
        let fits = self.paper.fitting(range.clone(), answers);
        let (rows, pairs) = (&self.paper.rows[range.clone()], &mut self.pairs[range]);
        if let [Origin { record, .. }] = answers
            && record.line.is_none()
            && record.sudoku().is_err()
        {
            // What is wrong with the file is wrong with each answer.
            return pairs.iter_mut().for_each(|pair| pair.answer = answer_to(&pair.row, record));
        }
        let (pairing, mut doubts) = (pairing::pair(rows, answers, &fits, in_order), Vec::new());
        for (pair, (at, own_doubt)) in
            pairs.iter_mut().zip(pairing.chosen).filter_map(|(pair, it)| Some((pair, it?)))
        {
            let cause = doubt.clone().or_else(|| in_words(own_doubt?, rows));
            pair.answer = answer_to(&pair.row, answers[at].record);
            pair.note =
                cause.as_ref().map(|cause| format!("the pairing with {} is in doubt: {cause}", answers[at]));
            doubts.extend(cause.zip(pair.row.origin).map(|(cause, puzzle)| (answers[at], puzzle, cause)));
        }
        // The report has every doubt, but no place for an answer without a puzzle.
        if let [(answer, puzzle, cause), rest @ ..] = &doubts[..] {
            let more = if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
            self.warnings.push(format!("{answer}: its pairing with {puzzle} is in doubt: {cause}{more}"));
        }
        self.warnings.extend(
            pairing.strays.into_iter().map(|at| format!("{}: an answer with no puzzle", answers[at])),
        );
    }
}

fn in_words(doubt: Doubt, rows: &[Row]) -> Option<String> {
    Some(match doubt {
        Doubt::Fits(other) => format!("it fits {}", rows[other].origin?),
        Doubt::Moved => "it goes by its givens and not by its position".into(),
        Doubt::Guessed => "answers are left out or added, and it keeps the givens of no puzzle".into(),
        Doubt::Rivalled => "the puzzle has several answers, and the last full grid counts".into(),
    })
}

fn answer_to(row: &Row, record: &Record) -> Option<Answer> {
    let shape = row.puzzle?.0.givens().shape();
    match record.answer() {
        Some(Answer::Grid(grid)) => Answer::to(shape, Ok(grid)),
        Some(unread) => Some(unread.clone()),
        None => Answer::to(shape, record.sudoku().map(|it| it.givens())),
    }
}

/// Unlike a note to the teacher, or a file that could not be opened.
fn is_an_answer(record: &Record) -> bool {
    !matches!(record.puzzle, Err(Fault::NoPuzzle | Fault::Empty)) && !is_trouble(record)
}

/// Whether the fault is not in what somebody answered, but keeps that from being seen.
pub(super) fn is_trouble(record: &Record) -> bool {
    match &record.puzzle {
        Err(Fault::Damaged { .. }) => record.line.is_none(),
        Err(Fault::Unreadable(_) | Fault::Limit(_) | Fault::NoColumn(_)) => true,
        puzzle => *puzzle == Err(Fault::WHICH_ANSWER),
    }
}
