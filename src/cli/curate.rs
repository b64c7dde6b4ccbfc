//! What `filter` and `dedupe` share: their output, and the words for what goes wrong in it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::input::Source;
use super::output::Output;
use super::puzzle_output::PuzzleOutput;
use super::puzzle_sink::PuzzleSink;
use super::{Context, Status, boxes, console};
use crate::corpus::copy::{self, Change, Loss, Notice};
use crate::study::Origin;
use crate::write::{Column, Encoded, Format, Table};

pub(super) type Writer = copy::Writer<Outlet>;

/// Opens `output`, which must not be among `source` or `other_inputs`, and makes `source` carry
/// what the output needs.
pub(super) fn open(
    output: &PuzzleOutput,
    source: &mut Source,
    other_inputs: &[PathBuf],
    context: Context,
) -> Result<Writer> {
    let (format, columns) = (output.format(), output.columns());
    output.column_options.provide(&output.needs(), source);
    copy::provide(format, &mut source.options);
    source.options.ignore.extend(output.dir.clone());
    let sink = output.open_sink(|path| open_output(path, source, other_inputs))?;
    let fields = columns.into_iter().zip(output.fields()?).collect();
    let mut writer =
        Writer::new(Outlet { sink, format }, format, fields, output.study(context), output.filing());
    if !source.options.rules.is_empty() {
        let is_outdated = |it: &Column| {
            it.needs_solving() || matches!(it, Column::Rules | Column::Canonical | Column::Automorphisms)
        };
        writer.expect_changes(Column::ALL.iter().copied().filter(is_outdated).collect());
    }
    Ok(writer)
}

/// Opens an output that is neither in `source` nor one of `other_inputs`.
pub(super) fn open_output(
    path: Option<&Path>,
    source: &mut Source,
    other_inputs: &[PathBuf],
) -> Result<Output> {
    let own = source.paths.len();
    source.paths.extend_from_slice(other_inputs);
    let output = source.open_output(path);
    source.paths.truncate(own);
    output
}

/// Completes the output, unless not one puzzle was read: that must not replace an older file.
pub(super) fn finish(writer: Writer, puzzles_read: u64) -> Result<Status> {
    if puzzles_read > 0 {
        writer.outlet.sink.commit()?;
    }
    Ok(Status::Trouble.when(writer.has_trouble))
}

pub(super) struct Outlet {
    sink: PuzzleSink,
    format: Format,
}

impl Outlet {
    /// The number of puzzles written so far.
    pub(super) fn written(&self) -> u64 {
        self.sink.written()
    }
}

impl copy::Outlet for Outlet {
    type Error = anyhow::Error;

    fn is_terminal(&self) -> bool {
        self.sink.is_terminal()
    }

    fn begin(&mut self, table: &Table) -> Result<()> {
        self.sink.begin(table)
    }

    fn write(&mut self, puzzles: &Encoded) -> Result<()> {
        self.sink.write(puzzles)
    }

    fn tell(&mut self, notice: Notice) {
        match notice {
            Notice::Trouble(origin, cause) => console::error(format_args!("{origin}: {cause}")),
            Notice::Loss(origin, loss) => warn_of(loss, origin, self.format),
            Notice::Outdated(names) => console::warning(format_args!(
                "some columns describe the puzzles as they were read; --with {} works them out anew",
                names.join(",")
            )),
        }
    }
}

fn warn_of(loss: Loss, origin: Origin, format: Format) {
    let name = format.name();
    let (column, change) = match loss {
        Loss::Boxes(shape) => return boxes::warn_if_lost([shape], format, &[Column::Puzzle]),
        Loss::Label => {
            let remedy = if format.table().is_some() { "--with label" } else { "--format line" };
            return console::warning(format_args!(
                "{origin}: labels are left out of {name}; {remedy} keeps them"
            ));
        }
        Loss::Drawings => {
            return console::warning(format_args!(
                "{origin}: drawings and rule text, which may state rules, are left out; \
                 --format fpuzzles and link keep those of a puzzle that is not changed"
            ));
        }
        Loss::Column(column, change) => (column, change),
    };
    let fate = match change {
        Change::NoPlace => {
            "is left out, since the first puzzle came without it or with another type; \
             --format jsonl keeps every column"
        }
        Change::NoText => &format!("has binary values, which are left empty in {name}"),
        Change::Untyped => "becomes text; --format jsonl keeps its type",
        Change::Guarded => {
            "has text that a spreadsheet would run as a formula, and gets an apostrophe before it"
        }
        Change::Renamed(new) => &format!("is repeated, and becomes '{new}'"),
        Change::Stale => "still holds the grid as it was read",
    };
    console::warning(format_args!("{origin}: the column '{column}' {fate}"));
}
