//! Finding the puzzles that two shards of `generate` both made.

use super::{Run, ShardError, Work};
use crate::corpus::Likeness;
use crate::generate::distinct::{Key, Seen};
use crate::grid::{Grid, Shape};
use crate::read;
use crate::solve::{Goal, Solver};
use crate::variant::Sudoku;
use crate::write::{Format, Kind, Layout, TableFormat};

pub(super) struct Repeats {
    seen: Seen,
    likeness: Likeness,
    /// `None` for variants, whose rows are compared whole.
    shape: Option<Shape>,
    format: Format,
    has_lists: bool,
}

impl Repeats {
    /// `None` for a report, in which every row counts.
    pub(super) fn of(run: &Run, format: Format) -> Result<Option<Self>, ShardError> {
        let Work::Generate { shape, isomorphs, variants, solutions } = &run.work else { return Ok(None) };
        let likeness = match (isomorphs, solutions) {
            (_, true) => Likeness::Solution,
            (true, false) => Likeness::Isomorph,
            (false, false) => Likeness::Exact,
        };
        let has_lists = run.fields.iter().any(|field| field.kind == Kind::Digits);
        let shape = (!variants).then(|| shape.parse()).transpose()?;
        Ok(Some(Self { seen: Seen::nothing(), likeness, shape, format, has_lists }))
    }

    /// Whether the puzzle of `row` has come before.
    pub(super) fn has(&mut self, row: &[u8]) -> Result<bool, ShardError> {
        let key = match self.shape {
            Some(shape) => self.key_of(&Grid::new(shape, &self.digits_in(row, shape))?),
            None => Key::of_bytes(row),
        };
        Ok(!self.seen.insert(&key))
    }

    fn key_of(&self, puzzle: &Grid) -> Key {
        match self.likeness {
            Likeness::Exact => Key::of_puzzle(Sudoku::Classic(puzzle)),
            Likeness::Isomorph => Key::of_class(puzzle),
            Likeness::Solution => {
                let outcome = Solver::new().solve(puzzle, Goal::VERDICT.keeping(1));
                Key::of_class(outcome.solutions().first().unwrap_or(puzzle))
            }
        }
    }

    /// We wrote the row, and the puzzle comes first in it, so nothing has to be detected.
    fn digits_in(&self, row: &[u8], shape: Shape) -> Vec<u8> {
        let cells = shape.cell_count();
        match self.format {
            #[cfg(feature = "parquet")]
            Format::Table(TableFormat::Parquet) => match crate::write::parquet::first_staged(row) {
                digits if self.has_lists => digits.to_vec(),
                line => symbols(line).collect(),
            },
            Format::Table(TableFormat::JsonLines) if self.has_lists => integers(row).take(cells).collect(),
            Format::Table(TableFormat::JsonLines) => symbols(row).skip("puzzle".len()).take(cells).collect(),
            Format::Layout(layout) if layout.is_fpuzzles() => read::first(&String::from_utf8_lossy(row))
                .map_or(Vec::new(), |(grid, _)| grid.digits().into()),
            Format::Layout(Layout::Ints) => integers(row).collect(),
            _ => symbols(row).take(cells).collect(),
        }
    }
}

fn symbols(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter()
        .filter_map(|&byte| if byte == b'.' { Some(0) } else { char::from(byte).to_digit(36) })
        .map(|digit| digit as u8)
}

fn integers(text: &[u8]) -> impl Iterator<Item = u8> {
    text.split(|byte| !byte.is_ascii_digit()).filter_map(|number| str::from_utf8(number).ok()?.parse().ok())
}
