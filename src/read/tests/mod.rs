//! Tests of reading as a whole: from bytes to records.

mod containers;
mod damage;
mod documents;
mod layouts;
mod notations;
#[cfg(feature = "parquet")]
mod parquet;
mod pasted;
mod properties;
mod records;
mod roles;
mod tables;
mod text;
mod variants;
mod workbooks;

use std::io::{self, Read};
use std::sync::Arc;

use super::{Answer, Options, Record, Sequencer, source};
use crate::grid::Grid;

const PUZZLE: &str = "2.3.8....6......7..4.2.3.865.........97.2..6.16..9..25.3..56...4...1.2...1.832.54";
const SOLUTION: &str = "273685149685941372941273586528164793397528461164397825832456917456719238719832654";
const OTHER: &str = "...938...247.1....98......1...7....4.6.35..28.28...3...79..1..65.6...412.1.5....9";

/// Options that keep everything that comes with a puzzle.
fn keeping() -> Options {
    Options {
        want_labels: true,
        want_answers: true,
        want_rows: true,
        want_margins: true,
        ..Options::default()
    }
}

/// Gives its bytes at most `step` at a time, as a slow pipe does.
struct Trickle {
    bytes: io::Cursor<Vec<u8>>,
    step: usize,
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let step = self.step.min(buffer.len());
        self.bytes.read(&mut buffer[..step])
    }
}

/// Each record with its file, when `bytes` arrive `step` at a time.
fn stream(bytes: &[u8], step: usize, options: &Options) -> Vec<(String, Record)> {
    let trickle = Trickle { bytes: io::Cursor::new(bytes.to_vec()), step };
    let mut sequencer = Sequencer::default();
    let mut records = Vec::new();
    for chunk in source::chunks_of_reader(trickle, Arc::new(options.clone())) {
        for (run, part) in sequencer.admit(chunk.parse()).by_file() {
            records.extend(part.iter().map(|record| (run.file.clone(), record.clone())));
        }
    }
    records
}

/// The records of a text. They must be the same whole as in small pieces, and with short cuts as without.
fn read_with(text: impl AsRef<[u8]>, options: &Options) -> Vec<Record> {
    let text = text.as_ref();
    let step = 1 + text.len() / 13;
    let streamed: Vec<Record> = stream(text, step, options).into_iter().map(|(_, record)| record).collect();
    let whole = |options| super::chunk::read_whole(text.into(), true, &Arc::new(options)).unwrap().0;
    let essentials = |records: &[Record]| -> Vec<_> {
        records.iter().map(|it| (it.line, it.puzzle.clone(), it.alphabet, it.answer().cloned())).collect()
    };
    let context = String::from_utf8_lossy(text);
    let all = whole(options.clone());
    assert!(all.is_empty() || all == streamed, "{all:?}, not {streamed:?}, from {context}");
    for want_labels in [options.want_labels, false] {
        let want_margins = want_labels && options.want_margins;
        let fewer = Options { want_labels, want_margins, want_rows: false, ..options.clone() };
        let quick = whole(fewer.clone());
        assert_eq!(essentials(&all), essentials(&quick), "{context}");
        assert_eq!(whole(Options { shuns_short_cuts: true, ..fewer }), quick, "{context}");
    }
    streamed
}

fn read(text: impl AsRef<[u8]>) -> Vec<Record> {
    read_with(text, &keeping())
}

/// A puzzle in its one-line form, or `LINE: FAULT`.
fn outcome(record: &Record) -> String {
    let line = record.line.map_or(0, u64::from);
    record.puzzle.as_ref().map_or_else(|fault| format!("{line}: {fault}"), Grid::to_string)
}

fn outcomes(text: impl AsRef<[u8]>) -> Vec<String> {
    read(text).iter().map(outcome).collect()
}

fn solved() -> Answer {
    Answer::Grid(Grid::of(SOLUTION))
}

/// A line for each row of a 9x9, with `gap` between cells and `blank` for a blank.
fn rows(puzzle: &str, gap: &str, blank: &str) -> String {
    let cells: Vec<String> = puzzle.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    cells.chunks(9).map(|row| row.join(gap) + "\n").collect()
}

fn without_line(text: &str, number: usize) -> String {
    text.split_inclusive('\n').zip(1..).filter(|(_, at)| *at != number).map(|(line, _)| line).collect()
}
