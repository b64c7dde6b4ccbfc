//! The input of a job, and one parallel pass over it.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, iter, mem};

use super::{Column, Error, Job, Runner};
use crate::batch::{self, Checksums, Share};
use crate::grid::{Grid, Shape};
use crate::halt::Halt;
use crate::read::{self, Answer, Batch, Fault, Location, Record, Run, Skipped};
use crate::study::Origin;
use crate::variant::{OwnedSudoku, RuleKind, Sudoku, Variant};

/// Puzzles in one task: enough to keep the solver's lanes full.
pub(super) const PUZZLES_PER_BATCH: usize = 4096;

/// The puzzles that a job works on.
///
/// ```no_run
/// use gridmill::corpus::Source;
///
/// let source = Source::paths(["train.parquet", "more/"]).with_puzzle_column("question");
/// ```
pub struct Source {
    input: Input,
    pub(super) options: read::Options,
}

enum Input {
    Paths(Vec<PathBuf>, Option<Share>),
    Held(Vec<OwnedSudoku>),
}

impl Source {
    /// Files, archives and folders, each read as by [`read::path`], but with their variants.
    pub fn paths(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self::new(
            paths.into_iter().map(|path| path.as_ref().into()).collect(),
            read::Options::default(),
            None,
        )
    }

    /// Puzzles in memory. Their locations have the file `-`, and an index from 1.
    pub fn grids(grids: impl IntoIterator<Item = Grid>) -> Self {
        Self::held(grids.into_iter().map(OwnedSudoku::Classic))
    }

    /// Variants in memory, located as [`grids`](Self::grids) are.
    pub fn variants(variants: impl IntoIterator<Item = Variant>) -> Self {
        Self::held(variants.into_iter().map(Into::into))
    }

    fn held(puzzles: impl Iterator<Item = OwnedSudoku>) -> Self {
        Self { input: Input::Held(puzzles.collect()), options: read::Options::default() }
    }

    /// Puts these rules on every puzzle, as `--rules` does. Where one needs clues, or does not fit the
    /// grid, the record is unreadable.
    #[must_use]
    pub fn with_rules(mut self, rules: impl IntoIterator<Item = RuleKind>) -> Self {
        self.options.rules = rules.into_iter().collect();
        self
    }

    /// Reads every puzzle of this shape's side with its boxes.
    #[must_use]
    pub fn with_shape(mut self, shape: Shape) -> Self {
        self.options.shape = Some(shape);
        self
    }

    /// Names the column or JSON key that holds the puzzles, where it would be detected.
    #[must_use]
    pub fn with_puzzle_column(mut self, name: impl Into<String>) -> Self {
        self.options.puzzle_column = Some(name.into());
        self
    }

    /// Names the column or JSON key that holds their answers, where it would be detected.
    #[must_use]
    pub fn with_solution_column(mut self, name: impl Into<String>) -> Self {
        self.options.solution_column = Some(name.into());
        self
    }

    /// With a `share`, only its records are passed over.
    pub(crate) fn new(paths: Vec<PathBuf>, options: read::Options, share: Option<Share>) -> Self {
        Self { input: Input::Paths(paths, share), options }
    }

    /// Makes the records carry all that an [`Entry`] shows.
    pub(super) fn in_full(mut self) -> Self {
        Column::provide(&[Column::Label, Column::Answer], &mut self.options);
        self
    }

    /// Applies `work` to each batch in parallel.
    pub(crate) fn pass<U: Send + 'static>(
        self,
        job: &Job,
        work: impl Fn(&Job, Batch) -> U + Send + Sync + 'static,
    ) -> Pass<U> {
        let worker = job.clone();
        let work = move |batch: Batch, checksums| {
            let (records, skipped) = (batch.records.len() as u64, batch.skipped.clone());
            worker.expect_batch(batch.disk_bytes, records);
            let (files, pairs) = (batch.files_read, batch.pairs_assumed);
            let found = Reading { files, skipped: skipped.len() as u64, pairs, records, checksums };
            (Account { found, skipped, work: batch.disk_bytes }, work(&worker, batch))
        };
        let results = match self.input {
            Input::Paths(paths, share) => {
                let options = Arc::new(self.options);
                let measured = (paths.clone(), Arc::clone(&options));
                job.measure(move || read::total_bytes(&measured.0, &measured.1));
                batch::map_batches(read::chunks(paths, options), share, job.halt(), work)
            }
            Input::Held(puzzles) => {
                job.expect(puzzles.len() as u64);
                let batches = in_batches(puzzles, self.options);
                batch::map_in_order(batches, job.halt(), move |batch| work(batch, Checksums::default()))
            }
        };
        Pass { results, job: job.clone(), latest: Account::default(), reading: Reading::default() }
    }

    /// As [`pass`](Self::pass), but with a task and a result for each `size` records.
    pub(crate) fn pass_in_pieces<U: Send + 'static>(
        self,
        job: &Job,
        size: usize,
        work: impl Fn(&Job, &[Origin]) -> U + Send + Sync + 'static,
    ) -> Pass<U> {
        let Pass { results, job, latest, reading } = self.pass(job, |_, batch| batch);
        let (worker, work) = (job.clone(), Arc::new(work));
        let results = results.flat_map(move |(account, batch)| {
            // Even a batch without records has an account to hand over.
            let (pieces, job, work) =
                (batch.records.len().div_ceil(size).max(1), worker.clone(), Arc::clone(&work));
            let results = batch::map_in_order(0..pieces, Halt::NEVER, move |piece| {
                work(&job, &Vec::from_iter(Origin::of_each(&batch).skip(piece * size).take(size)))
            });
            iter::repeat_with(Account::default).take(pieces - 1).chain([account]).zip(results)
        });
        Pass { results: Box::new(results), job, latest, reading }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.input {
            Input::Paths(paths, _) => write!(f, "Source({paths:?})"),
            Input::Held(puzzles) => write!(f, "Source({} puzzles)", puzzles.len()),
        }
    }
}

fn in_batches(puzzles: Vec<OwnedSudoku>, options: read::Options) -> impl Iterator<Item = Batch> {
    let (mut puzzles, mut next_index) = (puzzles.into_iter(), 1);
    let record = move |puzzle: OwnedSudoku| {
        let reshaped = options.shape.and_then(|shape| puzzle.as_ref().classic()?.with_shape(shape));
        let mut record = Record::of(0, reshaped.map_or(puzzle, OwnedSudoku::Classic));
        record.conform(&options);
        record
    };
    iter::from_fn(move || {
        let records: Vec<Record> = puzzles.by_ref().take(PUZZLES_PER_BATCH).map(&record).collect();
        let len = records.len();
        let runs = vec![Run { file: "-".into(), first_index: next_index, len }];
        next_index += len as u64;
        (len > 0).then(|| Batch { records, runs, disk_bytes: len as u64, ..Batch::default() })
    })
}

/// The puzzle of each record of `batch` that could be read.
pub(crate) fn puzzles_of(batch: &Batch) -> Vec<Sudoku<'_>> {
    let mut puzzles = Vec::with_capacity(batch.records.len());
    puzzles.extend(batch.records.iter().filter_map(|record| record.sudoku().ok()));
    puzzles
}

/// The result for each batch of the input, in order. It ends early if the job is halted.
pub(crate) struct Pass<U> {
    results: Box<dyn Iterator<Item = (Account, U)> + Send>,
    job: Job,
    latest: Account,
    reading: Reading,
}

/// What one batch adds to a pass.
#[derive(Default)]
struct Account {
    found: Reading,
    skipped: Vec<Skipped>,
    work: u64,
}

/// What a pass over the input met.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading {
    pub(crate) files: u64,
    pub(crate) skipped: u64,
    pub(crate) pairs: u64,
    /// Puzzles and unreadable records together.
    pub(crate) records: u64,
    /// Of the whole input, when only a shard of it is worked on; else 0.
    pub(crate) checksums: Checksums,
}

impl<U: 'static> Pass<U> {
    /// What was passed over on the way to the latest batch.
    pub(crate) fn skipped(&self) -> &[Skipped] {
        &self.latest.skipped
    }

    pub(crate) fn reading(&self) -> Reading {
        self.reading
    }

    /// Adds a stage that sees the results in order. What it breaks with is the last.
    pub(super) fn then<V>(self, mut stage: impl FnMut(U) -> ControlFlow<V, V> + Send + 'static) -> Pass<V> {
        let Self { mut results, job, latest, reading } = self;
        let mut has_ended = false;
        let staged = iter::from_fn(move || {
            let (account, result) = if has_ended { None } else { results.next() }?;
            let flow = stage(result);
            has_ended = flow.is_break();
            let (ControlFlow::Continue(result) | ControlFlow::Break(result)) = flow;
            Some((account, result))
        });
        Pass { results: Box::new(staged), job, latest, reading }
    }
}

impl<U> Iterator for Pass<U> {
    type Item = U;

    fn next(&mut self) -> Option<U> {
        // A batch is done with when the next is asked for.
        let done = mem::take(&mut self.latest);
        self.job.advance(done.work, done.found.records);
        let result;
        (self.latest, result) = self.results.next()?;
        let (total, found) = (&mut self.reading, self.latest.found);
        total.files += found.files;
        total.skipped += found.skipped;
        total.pairs += found.pairs;
        total.records += found.records;
        total.checksums += found.checksums;
        Some(result)
    }
}

/// One record of a [`Source`]: a puzzle with what came with it, or the reason why there is none.
#[derive(Clone, Debug)]
pub struct Entry {
    location: Location,
    record: Record,
}

impl Entry {
    /// Where it is.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The puzzle, if the record is a classic Sudoku that could be read.
    pub fn grid(&self) -> Option<&Grid> {
        self.record.puzzle.as_ref().ok()
    }

    /// The puzzle, if the record is a variant that could be read.
    pub fn variant(&self) -> Option<&Variant> {
        self.record.variant()
    }

    pub(super) fn sudoku(&self) -> Option<Sudoku<'_>> {
        self.record.sudoku().ok()
    }

    /// Why the record could not be read, if it could not.
    pub fn fault(&self) -> Option<&Fault> {
        self.record.sudoku().err()
    }

    /// The id, title or comment that came with the puzzle, or nothing.
    pub fn label(&self) -> &str {
        self.record.label()
    }

    /// The solution that came with the puzzle, if that is a grid of its shape. It may be wrong.
    pub fn answer(&self) -> Option<&Grid> {
        if let Answer::Grid(grid) = self.record.answer()? { Some(grid) } else { None }
    }

    pub(crate) fn each_of(batch: Batch) -> impl Iterator<Item = Self> {
        let places = |run: Run| (run.first_index..).take(run.len).map(move |index| (run.file.clone(), index));
        batch.runs.into_iter().flat_map(places).zip(batch.records).map(|((file, index), record)| Self {
            location: Location { file, index, line: record.line.map(u64::from) },
            record,
        })
    }

    /// This entry, if it has a puzzle.
    pub(super) fn readable(self) -> Result<Self, Error> {
        match self.fault().cloned() {
            None => Ok(self),
            Some(fault) => Err(read::Error { location: self.location, fault }.into()),
        }
    }

    pub(crate) fn origin(&self) -> Origin<'_> {
        Origin { file: &self.location.file, index: self.location.index, record: &self.record }
    }
}

impl Runner {
    /// An entry for every record of `source`, whether or not it could be read. The files are parsed in
    /// parallel.
    ///
    /// ```
    /// use gridmill::corpus::{Runner, Source};
    ///
    /// let mut entries = Runner::new().read(Source::paths(["no such file"]));
    /// let entry = entries.next().unwrap()?;
    /// assert!(entry.grid().is_none() && entry.fault().is_some());
    /// assert_eq!(entry.location().file, "no such file");
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn read(&self, source: Source) -> impl Iterator<Item = Result<Entry, Error>> + Send + use<> {
        let entries = |_: &Job, batch| Entry::each_of(batch).map(Ok).collect();
        self.until_cancelled(source.in_full().pass(&self.start(), entries))
    }
}
