//! The table of `dedupe --report`.
//!
//! Any puzzle may turn out to be repeated, so each new one leaves a note of about 30 bytes in the
//! set: the number of its file, its index, its line, and the packed puzzle.

use std::num::NonZeroU64;
use std::path::Path;

use anyhow::Result;

use crate::canon::packed::{pack, unpack};
use crate::cli::options::{by_extension, warn_of_foreign_extension};
use crate::cli::output::Output;
use crate::grid::Grid;
use crate::study::Origin;
use crate::write::{Column, Field, Kind, Table, TableFormat, Value};

/// What is said of the dropped puzzle, and then of its original.
const COLUMNS: [Column; 4] = [Column::File, Column::Index, Column::Line, Column::Puzzle];

pub(super) struct Report {
    output: Output,
    table: Table,
    /// The files that notes refer to.
    files: Vec<Box<str>>,
    /// Rows that are not yet written.
    rows: Vec<u8>,
}

impl Report {
    /// Starts the table in the format that the extension of `path` names, else as CSV.
    pub(super) fn begin(mut output: Output, path: &Path) -> Result<Self> {
        let format =
            by_extension(Some(path), TableFormat::ALL, TableFormat::name).unwrap_or(TableFormat::Csv);
        warn_of_foreign_extension(Some(path), format.name());
        let dropped = COLUMNS.map(|column| column.field(false));
        let original =
            dropped.clone().map(|field| Field { name: format!("original_{}", field.name), ..field });
        let against = Field { name: "against".into(), kind: Kind::Truth };
        let table = Table::new(format, [&dropped[..], &original, &[against]].concat(), output.is_terminal());
        output.begin(&table)?;
        Ok(Self { output, table, files: Vec::new(), rows: Vec::new() })
    }

    /// Appends to `note` what [`Self::add`] needs to know of an original.
    pub(super) fn write_note(&mut self, origin: Origin, puzzle: &Grid, note: &mut Vec<u8>) {
        if self.files.last().is_none_or(|file| **file != *origin.file) {
            self.files.push(origin.file.into());
        }
        for number in [self.files.len() as u64 - 1, origin.index, line_of(origin)] {
            push_number(number, note);
        }
        pack(puzzle, note);
    }

    /// Lists `puzzle` as a repeat of the one that left `note`.
    pub(super) fn add(&mut self, origin: Origin, puzzle: &Grid, mut note: &[u8], in_catalogue: bool) {
        let [file, index, line] = [(); 3].map(|()| take_number(&mut note));
        let original = unpack(note);
        let places = [
            (origin.file, origin.index, line_of(origin), puzzle),
            (&*self.files[file as usize], index, line, &original),
        ];
        self.table.row(&mut self.rows, |column| {
            let Some(&(file, index, line, puzzle)) = places.get(column / COLUMNS.len()) else {
                return Value::Truth(in_catalogue);
            };
            match COLUMNS[column % COLUMNS.len()] {
                Column::File => Value::Path(file),
                Column::Index => Value::Count(index),
                Column::Line if line == 0 => Value::Empty,
                Column::Line => Value::Count(line),
                _ => Value::Grid(puzzle),
            }
        });
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.output.write(&self.rows)?;
        self.rows.clear();
        Ok(())
    }

    pub(super) fn commit(self) -> Result<()> {
        self.output.commit()
    }
}

/// 0 where the format has no lines.
fn line_of(origin: Origin) -> u64 {
    origin.record.line.map_or(0, NonZeroU64::get)
}

/// Seven bits a byte, lowest first, with the top bit set on all but the last.
fn push_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn take_number(bytes: &mut &[u8]) -> u64 {
    let number;
    (number, *bytes) = bytes.split_at(1 + bytes.iter().take_while(|&&byte| byte >= 0x80).count());
    number.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F))
}
