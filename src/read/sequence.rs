//! The part of reading that needs the chunks in order.

use super::{Fault, Parsed, Record, Skipped};

/// Turns parsed chunks into batches. It must see every chunk, in input order.
#[derive(Default)]
pub(crate) struct Sequencer {}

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
    pub(crate) fn admit(&mut self, parsed: Parsed) -> Batch {
        let mut batch = Batch { disk_bytes: parsed.disk_bytes, ..Batch::default() };
        match parsed.file {
            Err(skipped) => batch.skipped.push(skipped),
            Ok((file, mut records)) => {
                if records.is_empty() {
                    records.push(Record::fault(0, Fault::NoPuzzle));
                }
                batch.runs.push(Run { file, first_index: 1, len: records.len() });
                (batch.records, batch.files_read) = (records, 1);
            }
        }
        batch
    }
}
