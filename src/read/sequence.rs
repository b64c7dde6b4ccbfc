//! The part of reading that needs the chunks in order.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::chunk::{OpenFile, Step};
use super::fault::{MAX_BYTES, MAX_DAMAGED_BYTES, MAX_ERRORS_IN_A_ROW};
use super::lone_answers::LoneAnswers;
use super::record::append;
use super::text::{Assembler, Item};
use super::{Fault, Options, Parsed, Record, Skipped};

/// Turns parsed chunks into batches. It must see every chunk, in input order.
#[derive(Default)]
pub(crate) struct Sequencer {
    open: Option<Stream>,
}

/// The next records of the input. A batch may have none.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub(crate) records: Vec<Record>,
    /// Which file each record is from. Their lengths add up to that of `records`, and none is 0.
    pub(crate) runs: Vec<Run>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) files_read: u64,
    /// How many full grids were taken for the answer to the grid before them.
    pub(crate) pairs_assumed: u64,
    /// This batch's share of [`total_bytes`](super::total_bytes).
    pub(crate) disk_bytes: u64,
}

/// Consecutive records of one file.
#[derive(Debug)]
pub(crate) struct Run {
    /// The report's `file`.
    pub(crate) file: String,
    /// The report's `index` of the first record, from 1.
    pub(crate) first_index: u64,
    pub(crate) len: usize,
}

impl Batch {
    /// Each run, with its records.
    pub(crate) fn by_file(&self) -> impl Iterator<Item = (&Run, &[Record])> {
        let mut rest = self.records.as_slice();
        self.runs.iter().map(move |run| (run, rest.split_off(..run.len).unwrap_or_default()))
    }
}

impl Sequencer {
    /// The records that `parsed` makes certain. A grid of several rows may come with a later chunk.
    pub(crate) fn admit(&mut self, parsed: Parsed) -> Batch {
        let mut batch = Batch { disk_bytes: parsed.disk_bytes, ..Batch::default() };
        for step in parsed.steps {
            match (step, &mut self.open) {
                (Step::Skip(skipped), _) => batch.skipped.push(skipped),
                (Step::File { name, records, pairs_assumed }, _) => {
                    let mut tally = Tally::new(&parsed.options);
                    let records =
                        if records.is_empty() { vec![Record::fault(0, Fault::NoPuzzle)] } else { records };
                    tally.add(|| name, records, &mut batch);
                    batch.files_read += 1;
                    batch.pairs_assumed += pairs_assumed;
                }
                (Step::Open(file), open) => {
                    let assembler = Assembler::new(Arc::clone(&parsed.options));
                    let (tally, lone_answers) = (Tally::new(&parsed.options), LoneAnswers::default());
                    *open = Some(Stream { file, assembler, tally, lone_answers, barren_bytes: 0 });
                    batch.files_read += 1;
                }
                (Step::Piece(items, bytes), Some(stream)) => stream.add_piece(items, bytes, &mut batch),
                (Step::EndOfText, Some(stream)) => stream.end_text(&parsed.options, &mut batch),
                (Step::Close, Some(stream)) => {
                    let held = stream.lone_answers.judge(Vec::new(), true);
                    stream.add(held, &mut batch);
                    if stream.tally.rows == 0 {
                        stream.add(vec![Record::fault(0, Fault::NoPuzzle)], &mut batch);
                    }
                    self.open = None;
                }
                (_, None) => unreachable!("a piece of a file that is not open"),
            }
        }
        if !parsed.options.rules.is_empty() || parsed.options.classic_only.is_some() {
            batch.records.iter_mut().for_each(|record| record.conform(&parsed.options));
        }
        batch
    }
}

/// A file that comes in pieces.
struct Stream {
    file: OpenFile,
    assembler: Assembler,
    tally: Tally,
    lone_answers: LoneAnswers,
    /// How much text has passed since the last piece with a puzzle.
    barren_bytes: usize,
}

impl Stream {
    fn add_piece(&mut self, items: Vec<Item>, bytes: usize, batch: &mut Batch) {
        let mut records = Vec::new();
        for item in items.into_iter().take_while(|_| !self.tally.given_up) {
            self.assembler.push(item, &mut records);
        }
        let has_sound_record = records.iter().any(|record| self.tally.is_sound(record));
        self.barren_bytes = if has_sound_record { 0 } else { self.barren_bytes + bytes };
        self.add(records, batch);
        if let Some(fault) = self.limit_passed() {
            let mut records = Vec::new();
            self.assembler.finish(&mut records);
            records.push(Record::fault(0, fault));
            self.add(records, batch);
            self.tally.given_up = true;
        }
        if self.tally.given_up {
            self.file.given_up.store(true, Ordering::Relaxed);
        }
    }

    fn limit_passed(&self) -> Option<Fault> {
        /// A few huge damaged records do not condemn a file.
        const SEVERAL: usize = 16;
        if self.barren_bytes > MAX_BYTES {
            Some(Fault::BARREN)
        } else {
            (self.barren_bytes > MAX_DAMAGED_BYTES && self.tally.errors_in_a_row >= SEVERAL)
                .then_some(Fault::MUCH_DAMAGE)
        }
    }

    fn end_text(&mut self, options: &Arc<Options>, batch: &mut Batch) {
        let mut records = Vec::new();
        self.assembler.finish(&mut records);
        self.add(records, batch);
        self.assembler = Assembler::new(Arc::clone(options));
    }

    fn add(&mut self, records: Vec<Record>, batch: &mut Batch) {
        batch.pairs_assumed += std::mem::take(&mut self.assembler.pairs_assumed);
        self.tally.add(|| self.file.name.clone(), self.lone_answers.judge(records, false), batch);
    }
}

/// The rows of one file so far.
struct Tally {
    rows: u64,
    errors_in_a_row: usize,
    given_up: bool,
    is_submission: bool,
}

impl Tally {
    fn new(options: &Options) -> Self {
        Self { rows: 0, errors_in_a_row: 0, given_up: false, is_submission: options.is_submission() }
    }

    /// An answer without a grid is a poor one, and no sign that its file is damaged.
    fn is_sound(&self, record: &Record) -> bool {
        record.sudoku().is_ok() || self.is_submission && !matches!(record.puzzle, Err(Fault::Damaged { .. }))
    }

    fn add(&mut self, file: impl FnOnce() -> String, mut records: Vec<Record>, batch: &mut Batch) {
        if self.given_up || records.is_empty() {
            return;
        }
        let one_too_many = records.iter().position(|record| {
            self.errors_in_a_row = if self.is_sound(record) { 0 } else { self.errors_in_a_row + 1 };
            self.errors_in_a_row > MAX_ERRORS_IN_A_ROW
        });
        if let Some(last) = one_too_many {
            records.truncate(last + 1);
            records[last] = Record::fault(records[last].line.map_or(0, u64::from), Fault::MANY_ERRORS);
            self.given_up = true;
        }
        batch.runs.push(Run { file: file(), first_index: self.rows + 1, len: records.len() });
        self.rows += records.len() as u64;
        append(&mut batch.records, records);
    }
}
