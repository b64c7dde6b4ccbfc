//! A share of the input that a worker can parse on its own.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::decode::Recoder;
use super::document::{json, json_lines, xml};
use super::layout::{Layout, Lines};
use super::lone_answers::LoneAnswers;
use super::text::{self, Item, quick};
use super::{Options, Record, SkipReason, Skipped, reply};
use crate::grid::Alphabet;

/// Some small files, or some whole lines of a large one.
pub(crate) struct Chunk {
    pub(super) parts: Vec<Part>,
    pub(super) disk_bytes: u64,
    pub(super) options: Arc<Options>,
}

pub(super) enum Part {
    /// A whole file that is no archive. One that is `named` is read even if it is a report.
    File {
        name: String,
        bytes: Vec<u8>,
        named: bool,
    },
    /// Whole records of the open file.
    Lines {
        layout: Lines,
        bytes: Vec<u8>,
        first_line: u64,
    },
    Ready(Step),
}

/// A parsed chunk, for [`Sequencer::admit`](super::Sequencer::admit).
pub(crate) struct Parsed {
    pub(super) steps: Vec<Step>,
    pub(super) disk_bytes: u64,
    pub(super) options: Arc<Options>,
}

/// What happened next in the input.
pub(super) enum Step {
    Skip(Skipped),
    /// A whole file.
    File {
        name: String,
        records: Vec<Record>,
        pairs_assumed: u64,
    },
    /// The start of a file that comes in pieces.
    Open(OpenFile),
    /// A piece, and how many bytes of text it came from.
    Piece(Vec<Item>, usize),
    /// The end of a text, of which a workbook has several.
    EndOfText,
    Close,
}

pub(super) struct OpenFile {
    pub(super) name: String,
    /// Set by the sequencer, so that the reading thread moves on.
    pub(super) given_up: Arc<AtomicBool>,
}

impl Step {
    pub(super) fn records(records: Vec<Record>, bytes: usize) -> Self {
        Self::Piece(Vec::from_iter((!records.is_empty()).then_some(Item::Records(records))), bytes)
    }
}

impl Chunk {
    pub(crate) fn parse(self) -> Parsed {
        let Self { parts, disk_bytes, options } = self;
        let parse = |part| match part {
            Part::File { name, bytes, named } => {
                match read_whole(bytes, named || options.read_reports, &options) {
                    Some((records, pairs_assumed)) => Step::File { name, records, pairs_assumed },
                    None => Step::Skip(Skipped { path: name, reason: SkipReason::Report }),
                }
            }
            Part::Lines { layout, bytes, first_line } => {
                // A few empty lines say as much as any number.
                let text = if is_only_line_ends(&bytes) { &bytes[..bytes.len().min(8)] } else { &bytes };
                match layout {
                    Lines::Text => Step::Piece(text::classify(text, first_line, &options), bytes.len()),
                    Lines::Table(table) => Step::records(table.read(text, first_line, &options), bytes.len()),
                    Lines::Json { .. } => {
                        Step::records(json_lines::read(text, first_line, &options), bytes.len())
                    }
                }
            }
            Part::Ready(step) => step,
        };
        Parsed { steps: parts.into_iter().map(parse).collect(), disk_bytes, options }
    }
}

/// The records of a whole text and the number of answers assumed, or `None` for a report that is not `named`.
pub(super) fn read_whole(
    mut bytes: Vec<u8>,
    named: bool,
    options: &Arc<Options>,
) -> Option<(Vec<Record>, u64)> {
    if let Some(grid) =
        quick::nine_rows(&bytes).filter(|_| options.is_classic_plain() && options.format.is_none())
    {
        return Some((vec![Record::new(1, Ok(grid), Alphabet::Standard)], 0));
    }
    Recoder::start(&mut bytes, true);
    let layout = Layout::of(&bytes, true, options).filter(|layout| named || !layout.is_report())?;
    let mut records = Vec::new();
    match layout.checked(options) {
        Layout::Lines(Lines::Text) => return Some(text::read(&bytes, options)),
        Layout::Lines(Lines::Table(table)) | Layout::Clues(table) => {
            records = table.read_whole(&bytes, options)
        }
        Layout::Lines(Lines::Json { .. }) => records = json_lines::read(&bytes, 1, options),
        Layout::Json => json::read(&bytes, options, &mut |record| records.push(record)),
        Layout::Xml => xml::read(&bytes, options, &mut |record| records.push(record)),
        Layout::Answers => reply::read(&bytes, options, &mut |record| records.push(record)),
        Layout::Refused(fault) => records.push(Record::fault(0, fault)),
    }
    Some((LoneAnswers::default().judge(records, true), 0))
}

pub(super) fn is_only_line_ends(text: &[u8]) -> bool {
    text.iter().all(|byte| matches!(byte, b'\n' | b'\r'))
}

pub(super) fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// How many lines of `text` may have a 9x9 each. Room for their records saves copying them as they grow.
pub(super) fn most_usual_lines(text: &[u8]) -> usize {
    (count_lines(text) as usize + 1).min(text.len() / 81)
}
