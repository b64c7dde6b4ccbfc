//! Gathering the puzzles of one section, from input or from the generator.

use super::Shelf;
use crate::corpus::{Error, Generation, Job, Runner};
use crate::generate::Generated;
use crate::grid::Alphabet;
use crate::rate::Scale;
use crate::read::{self, Batch};
use crate::solve::Verdict;
use crate::study::{Origin, Row, Study, Tally};
use crate::write::book::{Entry, Unprintable};
use crate::write::{Column, Template};

/// How a section takes its puzzles.
pub(crate) struct Terms {
    /// In place of the level's name.
    pub(crate) caption: Option<Template>,
    pub(crate) scale: Scale,
    /// Whether the smallest grids come first, and each size from the easiest.
    pub(crate) sorts: bool,
    /// The most to take from the input.
    pub(crate) limit: Option<usize>,
}

/// Something that the user must know, with its place.
pub(crate) enum Notice {
    /// A record that cannot be printed.
    Invalid(String),
    /// A puzzle that is printed, though it is a repeat or lacks something.
    Doubtful(String),
}

pub(crate) struct Gatherer<'a> {
    terms: Terms,
    shelf: &'a mut Shelf,
    tell: &'a mut dyn FnMut(Notice),
    /// Each with its place, and the fields of its caption.
    taken: Vec<(Entry, String, Vec<String>)>,
    pub(crate) tally: Tally,
    pub(crate) invalid: u64,
}

impl Terms {
    fn columns(&self) -> Vec<Column> {
        self.caption.iter().flat_map(Template::columns).collect()
    }

    fn study(&self, study: Study) -> Study {
        let mut study = Study { solutions: 1, other_boxes: true, level: true, scale: self.scale, ..study };
        self.columns().into_iter().for_each(|column| column.require(&mut study));
        study
    }
}

impl<'a> Gatherer<'a> {
    pub(crate) fn new(terms: Terms, shelf: &'a mut Shelf, tell: &'a mut dyn FnMut(Notice)) -> Self {
        Self { terms, shelf, tell, taken: Vec::new(), tally: Tally::default(), invalid: 0 }
    }

    /// Makes the records that are read with `options` carry what a caption needs.
    pub(crate) fn provide(&self, options: &mut read::Options) {
        Column::provide(&self.terms.columns(), options);
    }

    /// How many more are wanted, if there is a limit.
    pub(crate) fn missing(&self) -> Option<usize> {
        self.terms.limit.map(|limit| limit - self.taken.len())
    }

    /// Takes the puzzles of `batch`, and studies none beyond the limit.
    pub(crate) fn read(&mut self, job: &Job, batch: &Batch) {
        let (study, mut rest) = (self.terms.study(Study::new(job.solver)), Origin::of_each(batch));
        loop {
            let origins = Vec::from_iter(rest.by_ref().take(self.missing().unwrap_or(usize::MAX)));
            if origins.is_empty() {
                return;
            }
            let puzzles = Vec::from_iter(origins.iter().filter_map(|origin| origin.record.sudoku().ok()));
            let findings = job.study(study, &puzzles);
            for (row, origin) in Row::of_each(origins.iter().copied(), &findings).zip(&origins) {
                self.take(&row, origin.to_string());
            }
        }
    }

    /// Makes puzzles with solutions that the shelf does not have.
    pub(crate) fn make(&mut self, runner: &Runner, generation: Generation) -> Result<(), Error> {
        let mut order = runner.order(generation)?;
        order.seen.avoid_solutions(self.shelf.solutions());
        let study = self.terms.study(Study::new(runner.solver().untimed()));
        let study_block = move |job: &Job, made: &[Generated]| {
            job.study(study, &Vec::from_iter(made.iter().map(Generated::sudoku)))
        };
        for block in order.fill(&runner.start(), study_block) {
            for (made, findings) in block.made.iter().zip(&block.finished) {
                let place = format!("generated puzzle {}", self.taken.len() + 1);
                self.take(&Row { puzzle: Some((made.sudoku(), findings)), origin: None }, place);
            }
            block.failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn take(&mut self, row: &Row, place: String) {
        self.tally.count(row);
        let entry = match entry(row) {
            Ok(entry) => entry,
            Err(why) => {
                self.invalid += 1;
                return (self.tell)(Notice::Invalid(format!("{place}: {why}")));
            }
        };
        let unrated = row.puzzle.and_then(|(puzzle, findings)| findings.detail(puzzle));
        let doubts = [
            unrated.map(|why| format!("gets no difficulty: {why}")),
            row.caveat().map(|why| format!("is printed without its drawings: {why}")),
            self.shelf.add(&entry, &place),
        ];
        doubts
            .into_iter()
            .flatten()
            .for_each(|doubt| (self.tell)(Notice::Doubtful(format!("{place} {doubt}"))));
        let fields = self.terms.caption.iter().flat_map(|caption| caption.fields(|column| column.value(row)));
        self.taken.push((entry, place, fields.collect()));
    }

    /// The entries in their order, and with their captions. One that comes out empty leaves the level's name.
    pub(crate) fn finish(mut self) -> Vec<Entry> {
        if self.terms.sorts {
            self.taken.sort_by_key(|(entry, ..)| {
                let level = entry.level.map(|level| (level.difficulty, level.rating));
                (entry.side(), level.is_none(), level)
            });
        }
        let captioned = |((mut entry, place, fields), number): ((Entry, String, Vec<String>), u64)| {
            match self.terms.caption.as_ref().map(|caption| caption.fill(&fields, number, 1).parse()) {
                Some(Ok(caption)) => entry.caption = Some(caption),
                None | Some(Err(Unprintable::Empty)) => {}
                Some(Err(why)) => (self.tell)(Notice::Doubtful(format!("{place} gets no caption: {why}"))),
            }
            entry
        };
        self.taken.into_iter().zip(1..).map(captioned).collect()
    }
}

/// The row's puzzle for the book, or why it must not be printed.
fn entry(row: &Row) -> Result<Entry, String> {
    let Some((puzzle, findings)) = row.puzzle else {
        return Err(row.detail().unwrap_or_default());
    };
    let verdict = match findings.verdict() {
        Verdict::Unique if puzzle.givens().is_full() => "a full grid, with nothing to solve",
        Verdict::Unique => {
            return Ok(Entry {
                puzzle: puzzle.into_owned(),
                solution: findings.solutions()[0].clone(),
                alphabet: row.origin.map_or(Alphabet::Standard, |origin| origin.record.alphabet),
                level: findings.level(),
                caption: None,
            });
        }
        Verdict::None => "no solution",
        Verdict::Multiple => "multiple solutions",
        Verdict::Undecided => "undecided",
    };
    Err(row.detail().map_or(verdict.into(), |detail| format!("{verdict}: {detail}")))
}
