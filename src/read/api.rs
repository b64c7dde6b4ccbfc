//! Reading one puzzle after another, for users of the library.

use std::io::{Cursor, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, vec};

use super::source::{self, Chunks};
use super::text::quick;
use super::{Fault, Options, Record, Sequencer, chunk};
use crate::grid::{Alphabet, Grid};
use crate::variant::Variant;

/// Where a puzzle or a fault is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The path as walked, such as `set.zip!/easy/1.txt`, or `-` for input that has no name.
    pub file: String,
    /// The position among the puzzles and faults of that file, from 1.
    pub index: u64,
    /// The line on which it starts, from 1, if the format has lines.
    pub line: Option<u64>,
}

/// A puzzle that was read. Nothing says that it obeys the rules or has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The givens, in the usual boxes for their side unless the input states others.
    pub grid: Grid,
    /// The id, title or comment that came with it, or nothing.
    pub label: String,
    /// Where it is.
    pub location: Location,
}

/// A record or a file that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {fault}")]
#[non_exhaustive]
pub struct Error {
    /// Where it is.
    pub location: Location,
    /// What is wrong.
    pub fault: Fault,
}

/// The puzzles of some input, in order. An error is not the end: reading goes on at the next record.
///
/// A thread reads a little ahead, in bounded memory, until this is dropped.
pub struct Puzzles {
    chunks: Chunks,
    sequencer: Sequencer,
    ready: vec::IntoIter<Result<Puzzle, Error>>,
}

/// Reads a file, an archive, or every file under a folder, in natural name order. `-` is standard input.
///
/// A path that cannot be opened, and a file with no puzzle, each give one error. Hidden entries of a
/// folder, and files that plainly are something else, are passed over.
pub fn path(path: impl AsRef<Path>) -> Puzzles {
    Puzzles::new(source::chunks(vec![path.as_ref().into()], options()))
}

/// Reads a stream as [`path`] reads a file.
pub fn reader(reader: impl Read + Send + 'static) -> Puzzles {
    Puzzles::new(source::chunks_of_reader(reader, options()))
}

/// Reads bytes as [`path`] reads a file.
///
/// ```
/// let mut puzzles = gridmill::read::bytes("12..34.........1 # tiny\n12..34........1\n");
/// assert_eq!(puzzles.next().unwrap()?.label, "tiny");
/// let error = puzzles.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "-:2: 15 cells, where a 4x4 puzzle has 16");
/// # Ok::<(), gridmill::read::Error>(())
/// ```
pub fn bytes(bytes: impl Into<Vec<u8>>) -> Puzzles {
    reader(Cursor::new(bytes.into()))
}

fn options() -> Arc<Options> {
    Arc::new(Options { want_labels: true, ..Options::default() })
}

impl Puzzles {
    fn new(chunks: Chunks) -> Self {
        Self { chunks, sequencer: Sequencer::default(), ready: Vec::new().into_iter() }
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 {
            let batch = self.sequencer.admit(self.chunks.next()?.parse());
            let runs = batch.by_file().flat_map(|(run, records)| {
                records.iter().zip(run.first_index..).map(|(record, index)| locate(record, &run.file, index))
            });
            self.ready = runs.collect::<Vec<_>>().into_iter();
        }
        self.ready.next()
    }
}

impl fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").finish_non_exhaustive()
    }
}

/// Writes `file:line`, or the file alone.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

fn locate(record: &Record, file: &str, index: u64) -> Result<Puzzle, Error> {
    let location = Location { file: file.into(), index, line: record.line.map(u64::from) };
    match classic(record) {
        Ok(grid) => Ok(Puzzle { grid, label: record.label().into(), location }),
        Err(fault) => Err(Error { location, fault }),
    }
}

/// A bare grid has no room to say that a verdict on it may be beside the point.
fn classic(record: &Record) -> Result<Grid, Fault> {
    let doubt = |_| Fault::Variant("its drawings or its text may state other rules".into());
    record.puzzle.clone().and_then(|grid| record.caveat().map(doubt).map_or(Ok(grid), Err))
}

/// The one puzzle among `puzzles`, which come from `file`.
fn only<T>(
    mut puzzles: impl Iterator<Item = Result<(T, Location), Error>>,
    file: String,
) -> Result<T, Error> {
    let none = Error { location: Location { file, index: 1, line: None }, fault: Fault::NoPuzzle };
    let first = puzzles.next().ok_or(none)??;
    match puzzles.next().transpose()? {
        None => Ok(first.0),
        Some((_, location)) => Err(Error { location, fault: Fault::SeveralPuzzles }),
    }
}

fn placed(puzzle: Result<Puzzle, Error>) -> Result<(Grid, Location), Error> {
    puzzle.map(|puzzle| (puzzle.grid, puzzle.location))
}

/// The first puzzle of a text, and how it is spelled.
pub(crate) fn first(text: &str) -> Result<(Grid, Alphabet), Fault> {
    let record = records_of(text).into_iter().next().ok_or(Fault::NoPuzzle)?;
    Ok((classic(&record)?, record.alphabet))
}

pub(crate) fn records_of(text: &str) -> Vec<Record> {
    chunk::read_whole(text.into(), true, &Arc::default()).unwrap_or_default().0
}

impl Grid {
    /// Reads the one puzzle in a file, in any layout that [`read::path`](path) knows.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or does not hold exactly one puzzle.
    pub fn from_file(file: impl AsRef<Path>) -> Result<Self, Error> {
        only(path(&file).map(placed), file.as_ref().display().to_string())
    }
}

/// Reads exactly one puzzle, in any layout of text. It reads back what `Display` writes, ruled or not.
///
/// ```
/// let grid: gridmill::Grid = "1 2 0 0\n3 4 0 0\n0 0 0 0\n0 0 0 1".parse()?;
/// assert_eq!(grid.to_string(), "12..34.........1");
/// # Ok::<(), gridmill::read::Error>(())
/// ```
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(grid) = text.trim_ascii_end().as_bytes().try_into().ok().and_then(quick::classic) {
            return Ok(grid);
        }
        only(
            records_of(text).iter().zip(1..).map(|(record, index)| placed(locate(record, "-", index))),
            "-".into(),
        )
    }
}

/// Reads exactly one puzzle, in any layout of text or format of variants. It reads back what `Display` writes.
///
/// A classic puzzle up to 16x16 is a variant with no [`kinds`](Variant::kinds). The drawings and the rule text
/// of an f-puzzles object are passed over, though they may state more rules.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |(record, index): (&Record, u64)| {
            let location = Location { file: "-".into(), index, line: record.line.map(u64::from) };
            match record.sudoku().map_err(Fault::clone).and_then(|puzzle| Ok(puzzle.to_variant()?)) {
                Ok(variant) => Ok((variant, location)),
                Err(fault) => Err(Error { location, fault }),
            }
        };
        only(records_of(text).iter().zip(1..).map(read), "-".into())
    }
}
