//! What `filter` and `dedupe` share: writing chosen records, and accounting for every record.
//!
//! Workers judge each batch, the caller picks from it in input order, and only what is picked is
//! studied and encoded, again in parallel.

mod losses;
mod schema;

use std::borrow::Cow;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use losses::{Loss, Losses};
use rayon::prelude::*;
use schema::Schema;

use super::input::Source;
use super::output::Output;
use super::puzzle_output::{Encoded, Format, PuzzleOutput, PuzzleSink};
use super::{Context, Status, boxes, console};
use crate::canon::Transform;
use crate::grid::Grid;
use crate::random::Random;
use crate::read::Record;
use crate::solve::Verdict;
use crate::study::{Findings, Origin, Study};
use crate::write::{Column, Field, Layout, TableFormat, text};

/// Puzzles encoded by one task: enough to fill the solver's lanes.
const PUZZLES_PER_TASK: usize = 1024;

/// A puzzle to write.
pub(super) struct Pick<'a> {
    pub(super) origin: Origin<'a>,
    pub(super) puzzle: &'a Grid,
    /// If there is one, an isomorphic copy drawn from it is written instead.
    pub(super) disguise: Option<Random>,
}

/// A pick as it is written.
struct Shown<'a> {
    pick: &'a Pick<'a>,
    puzzle: Cow<'a, Grid>,
    transform: Option<Transform>,
}

impl<'a> Shown<'a> {
    fn of(pick: &'a Pick<'a>) -> Self {
        let transform =
            pick.disguise.clone().map(|mut random| Transform::random(pick.puzzle.shape(), &mut random));
        Self { pick, puzzle: transformed(pick.puzzle, transform.as_ref()), transform }
    }
}

fn transformed<'a>(grid: &'a Grid, transform: Option<&Transform>) -> Cow<'a, Grid> {
    transform.map_or(Cow::Borrowed(grid), |transform| Cow::Owned(transform.apply(grid)))
}

/// The output of the run, and what has gone wrong in it.
pub(super) struct Writer {
    sink: PuzzleSink,
    style: Style,
    /// The columns of a table, once the first puzzle has settled them.
    schema: Option<Schema>,
    /// Columns that no longer describe a puzzle once this run has changed it.
    outdated: Vec<Column>,
    losses: Losses,
    pub(super) unreadable: u64,
    has_trouble: bool,
}

/// What the options say about each puzzle's bytes.
struct Style {
    format: Format,
    /// `puzzle`, then the columns of `--with`.
    columns: Vec<(Column, Field)>,
    /// `None` if no column needs one.
    study: Option<Study>,
    to_terminal: bool,
    changes_puzzles: bool,
}

impl Writer {
    /// Opens `output`, which must not be among `source` or `other_inputs`, and makes `source` carry
    /// what the output needs.
    pub(super) fn open(
        output: &PuzzleOutput,
        source: &mut Source,
        other_inputs: &[PathBuf],
        context: Context,
    ) -> Result<Self> {
        let (format, columns) = (output.format(), output.columns());
        source.provide(&columns);
        source.options.want_rows = format.table().is_some();
        source.options.want_margins = true;
        source.options.want_stored = format.table().is_some_and(|format| !format.is_text());
        source.options.want_answers |= format.table().is_some();
        source.options.ignore.extend(output.dir.clone());
        let sink = output.open_sink(|path| open_output(path, source, other_inputs))?;
        let needs_solving = columns.iter().any(|column| column.needs_solving());
        let study = needs_solving.then(|| output.column_options.study(&columns, context));
        let columns = columns.into_iter().zip(output.fields()?).collect();
        let style = Style { format, columns, study, to_terminal: sink.is_terminal(), changes_puzzles: false };
        let (outdated, losses) = Default::default();
        Ok(Self { sink, style, schema: None, outdated, losses, unreadable: 0, has_trouble: false })
    }

    /// Says that this run changes the puzzles, so that the `outdated` columns no longer describe them.
    pub(super) fn expect_changes(&mut self, outdated: Vec<Column>) {
        self.style.changes_puzzles = !outdated.is_empty();
        self.outdated = outdated;
    }

    /// The record's puzzle. If it has none, that is reported and counted.
    pub(super) fn admit<'a>(&mut self, origin: Origin<'a>) -> Option<&'a Grid> {
        if let Err(fault) = &origin.record.puzzle {
            self.unreadable += 1;
            self.complain(origin, fault);
        }
        origin.record.puzzle.as_ref().ok()
    }

    /// Reports something that makes the exit status 2.
    pub(super) fn complain(&mut self, origin: Origin, cause: impl Display) {
        self.has_trouble = true;
        console::error(format_args!("{origin}: {cause}"));
    }

    /// Lets the first readable one of `records` settle a table's columns, unless one has already.
    pub(super) fn meet(&mut self, records: &[Record]) -> Result<()> {
        let first = records.iter().find(|record| record.puzzle.is_ok());
        if let (Format::Table(format), None, Some(first)) = (self.style.format, &self.schema, first) {
            let schema = self.schema.insert(Schema::new(format, &self.style, first));
            self.sink.begin(schema.table())?;
            let outdated =
                self.outdated.iter().map(|column| column.name()).filter(|name| schema.copies(name));
            let names = outdated.collect::<Vec<_>>().join(",");
            if !names.is_empty() {
                console::warning(format_args!(
                    "some columns describe the puzzles as they were read; --with {names} works them out anew"
                ));
            }
        }
        Ok(())
    }

    /// Writes `picks`, from records that [`Self::meet`] has seen. Only a few thousand for each
    /// thread are held at once.
    pub(super) fn write<'a>(&mut self, picks: impl IntoIterator<Item = Pick<'a>>) -> Result<()> {
        let mut picks = picks.into_iter().peekable();
        while picks.peek().is_some() {
            let picks: Vec<Pick> =
                picks.by_ref().take(4 * PUZZLES_PER_TASK * rayon::current_num_threads()).collect();
            let (style, schema) = (&self.style, self.schema.as_ref());
            let parts: Vec<_> =
                picks.par_chunks(PUZZLES_PER_TASK).map(|picks| style.encode(picks, schema)).collect();
            for Part { encoded, troubles, losses } in parts {
                losses
                    .into_iter()
                    .for_each(|(origin, loss)| self.losses.tell(origin, loss, self.style.format));
                troubles.into_iter().for_each(|(origin, cause)| self.complain(origin, cause));
                self.sink.write(encoded.iter())?;
            }
        }
        Ok(())
    }

    /// The number of puzzles written so far.
    pub(super) fn written(&self) -> u64 {
        self.sink.written()
    }

    /// Completes the output, unless not one puzzle was read: that must not replace an older file.
    pub(super) fn finish(self, puzzles_read: u64) -> Result<Status> {
        if puzzles_read > 0 {
            self.sink.commit()?;
        }
        Ok(Status::Trouble.when(self.has_trouble))
    }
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

/// Some picks, encoded.
#[derive(Default)]
struct Part<'a> {
    encoded: Encoded,
    /// What makes the exit status 2, and where.
    troubles: Vec<(Origin<'a>, String)>,
    /// The first place of each loss.
    losses: Vec<(Origin<'a>, Loss)>,
}

impl Style {
    /// Whether each row may have columns of its own.
    fn has_free_columns(&self) -> bool {
        self.format == Format::Table(TableFormat::JsonLines)
    }

    fn encode<'a>(&self, picks: &'a [Pick<'a>], schema: Option<&Schema>) -> Part<'a> {
        let shown: Vec<Shown> = picks.iter().map(Shown::of).collect();
        let puzzles: Vec<&Grid> = shown.iter().map(|shown| &*shown.puzzle).collect();
        let findings =
            self.study.map_or_else(|| vec![Findings::default(); puzzles.len()], |study| study.of(&puzzles));
        let (mut part, mut seen) = (Part::default(), Losses::default());
        let mut schema = schema.map(Cow::Borrowed);
        for (shown, findings) in shown.iter().zip(&findings) {
            let origin = shown.pick.origin;
            let mut lose = |loss: Loss| part.losses.extend(seen.is_new(&loss).then_some((origin, loss)));
            if findings.is_unfinished() || findings.verdict() == Verdict::Undecided {
                part.troubles.extend(findings.detail(&shown.puzzle).map(|detail| (origin, detail)));
            }
            if origin.record.margins().is_some() && !self.keeps_labels() {
                lose(Loss::Label);
            }
            match (self.format, &mut schema) {
                (Format::Layout(layout), _) => {
                    if boxes::are_unusual(shown.puzzle.shape()) {
                        lose(Loss::Boxes(shown.puzzle.shape()));
                    }
                    part.encoded.push(|bytes| self.lay_out(layout, shown, bytes));
                }
                (Format::Table(format), schema) => {
                    let schema = schema.as_mut().expect("a puzzle has settled the columns");
                    if self.has_free_columns() && !schema.suits(origin.record) {
                        *schema = Cow::Owned(Schema::new(format, self, origin.record));
                    }
                    schema.losses(origin.record, &mut lose);
                    if schema.has_place_for_puzzle(origin.record) {
                        part.encoded.push(|bytes| schema.write_row(shown, findings, bytes));
                    } else {
                        let cause = "left out: the first table has no column for it; --format jsonl keeps every puzzle";
                        part.troubles.push((origin, cause.into()));
                    }
                }
            }
        }
        part
    }

    fn keeps_labels(&self) -> bool {
        self.format == Format::Layout(Layout::Line)
            || self.columns.iter().any(|(column, _)| *column == Column::Label)
    }

    fn lay_out(&self, layout: Layout, shown: &Shown, out: &mut Vec<u8>) {
        let Some([before, after]) = shown.pick.origin.record.margins().filter(|_| layout == Layout::Line)
        else {
            return layout.write(&shown.puzzle, out);
        };
        let line = format!("{before}{}{after}", shown.puzzle);
        let spell = |part| if self.to_terminal { text::for_terminal(part) } else { part.into() };
        out.extend(line.split('\t').map(spell).collect::<Vec<_>>().join("\t").bytes().chain(*b"\n"));
    }
}
