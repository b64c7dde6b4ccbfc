//! Writing chosen records with all that came with them, and accounting for every record.
//!
//! Workers judge each batch, the caller picks from it in input order, and only what is picked is
//! studied and encoded, again in parallel.

mod losses;
mod schema;

use std::borrow::Cow;
use std::fmt::Display;

use losses::Losses;
pub(crate) use losses::{Change, Loss};
use rayon::prelude::*;
use schema::Schema;

use super::Job;
use crate::canon::Transform;
use crate::grid::Grid;
use crate::random::Random;
use crate::read::{self, Record};
use crate::solve::Verdict;
use crate::study::{Findings, Origin, Row, Study};
use crate::variant::Sudoku;
use crate::variant::format::fpuzzles;
use crate::write::{
    Column, Encoded, Field, Filing, Format, Layout, Table, TableFormat, Value, escaped_for, text,
};

/// Puzzles encoded by one task: enough to fill the solver's lanes.
const PUZZLES_PER_TASK: usize = 1024;
/// A picture takes a thousand times the time and the memory of a line.
const PICTURES_PER_TASK: usize = 8;

/// A puzzle to write.
pub(crate) struct Pick<'a> {
    pub(crate) origin: Origin<'a>,
    pub(crate) puzzle: Sudoku<'a>,
    /// If there is one, an isomorphic copy drawn from it is written instead. Only for a classic puzzle.
    pub(crate) disguise: Option<Random>,
}

/// A pick as it is written.
struct Shown<'a> {
    pick: &'a Pick<'a>,
    /// The isomorphic copy, if there is one.
    disguised: Option<(Grid, Transform)>,
}

impl<'a> Shown<'a> {
    fn of(pick: &'a Pick<'a>) -> Self {
        let disguised = pick.disguise.clone().zip(pick.puzzle.classic()).map(|(mut random, grid)| {
            let transform = Transform::random(grid.shape(), &mut random);
            (transform.apply(grid), transform)
        });
        Self { pick, disguised }
    }

    fn puzzle(&self) -> Sudoku<'_> {
        self.disguised.as_ref().map_or(self.pick.puzzle, |(grid, _)| grid.into())
    }

    fn value<'b>(&'b self, column: Column, findings: &'b Findings) -> Value<'b> {
        // The record holds the answer to the puzzle as it was before any disguise.
        let puzzle = if column == Column::Answer { self.pick.puzzle } else { self.puzzle() };
        column.value(&Row { puzzle: Some((puzzle, findings)), origin: Some(self.pick.origin) })
    }
}

/// Where the bytes go, and who hears of what goes wrong.
pub(crate) trait Outlet {
    type Error;

    fn is_terminal(&self) -> bool;

    /// Starts a table. Whatever is written next is its rows.
    fn begin(&mut self, table: &Table) -> Result<(), Self::Error>;

    fn write(&mut self, puzzles: &Encoded) -> Result<(), Self::Error>;

    fn tell(&mut self, notice: Notice);
}

/// Something that the user must know.
pub(crate) enum Notice<'a> {
    /// A record that is not dealt with as was asked, and the cause.
    Trouble(Origin<'a>, &'a dyn Display),
    /// The first place of a loss.
    Loss(Origin<'a>, Loss),
    /// The copied columns that describe the puzzles as they were read, and not as they are written.
    Outdated(Vec<&'static str>),
}

/// Makes the records that are read with `options` carry what a copy in `format` needs.
pub(crate) fn provide(format: Format, options: &mut read::Options) {
    options.want_rows = format.table().is_some();
    options.want_margins = true;
    options.want_labels |= matches!(format, Format::Layout(layout) if layout.is_fpuzzles());
    options.want_stored = format.table().is_some_and(|format| !format.is_text());
    options.want_answers |= format.table().is_some();
}

/// The output of the run, and what has gone wrong in it.
pub(crate) struct Writer<O> {
    pub(crate) outlet: O,
    style: Style,
    /// The columns of a table, once the first puzzle has settled them.
    schema: Option<Schema>,
    /// Columns that no longer describe a puzzle once this run has changed it.
    outdated: Vec<Column>,
    losses: Losses,
    pub(crate) unreadable: u64,
    pub(crate) has_trouble: bool,
}

/// What the options say about each puzzle's bytes.
struct Style {
    format: Format,
    /// `puzzle`, then the columns of `--with`.
    columns: Vec<(Column, Field)>,
    /// `None` if no column needs one.
    study: Option<Study>,
    /// If the puzzles go into a folder.
    filing: Option<Filing>,
    to_terminal: bool,
    changes_puzzles: bool,
}

impl<O: Outlet> Writer<O> {
    /// `study` is for the columns that need one.
    pub(crate) fn new(
        outlet: O,
        format: Format,
        columns: Vec<(Column, Field)>,
        study: Option<Study>,
        filing: Option<Filing>,
    ) -> Self {
        let style = Style {
            format,
            columns,
            study,
            filing,
            to_terminal: outlet.is_terminal(),
            changes_puzzles: false,
        };
        let (outdated, losses) = Default::default();
        Self { outlet, style, schema: None, outdated, losses, unreadable: 0, has_trouble: false }
    }

    /// Says that this run changes the puzzles, so that the `outdated` columns no longer describe them.
    pub(crate) fn expect_changes(&mut self, outdated: Vec<Column>) {
        self.style.changes_puzzles |= !outdated.is_empty();
        self.outdated = Vec::from_iter(
            Column::ALL.iter().copied().filter(|it| outdated.contains(it) || self.outdated.contains(it)),
        );
    }

    /// The record's puzzle. If it has none, that is reported and counted.
    pub(crate) fn admit<'a>(&mut self, origin: Origin<'a>) -> Option<Sudoku<'a>> {
        if let Err(fault) = origin.record.sudoku() {
            self.unreadable += 1;
            self.complain(origin, fault);
        }
        origin.record.sudoku().ok()
    }

    /// Reports a record that is not dealt with as was asked.
    pub(crate) fn complain(&mut self, origin: Origin, cause: impl Display) {
        self.has_trouble = true;
        self.outlet.tell(Notice::Trouble(origin, &cause));
    }

    /// Lets the first readable one of `records` settle a table's columns, unless one has already.
    pub(crate) fn meet(&mut self, records: &[Record]) -> Result<(), O::Error> {
        let first = records.iter().find(|record| record.sudoku().is_ok());
        if let (Format::Table(format), None, Some(first)) = (self.style.format, &self.schema, first) {
            let schema = self.schema.insert(Schema::new(format, &self.style, first));
            self.outlet.begin(schema.table())?;
            let outdated =
                self.outdated.iter().map(|column| column.name()).filter(|name| schema.copies(name));
            let names: Vec<_> = outdated.collect();
            if !names.is_empty() {
                self.outlet.tell(Notice::Outdated(names));
            }
        }
        Ok(())
    }

    /// Writes `picks`, from records that [`Self::meet`] has seen. Only a few thousand for each
    /// thread are held at once.
    pub(crate) fn write<'a>(
        &mut self,
        job: &Job,
        picks: impl IntoIterator<Item = Pick<'a>>,
    ) -> Result<(), O::Error> {
        let mut picks = picks.into_iter().peekable();
        let per_task = if self.style.format.is_picture() { PICTURES_PER_TASK } else { PUZZLES_PER_TASK };
        while picks.peek().is_some() {
            let picks: Vec<Pick> = picks.by_ref().take(4 * per_task * rayon::current_num_threads()).collect();
            let (style, schema) = (&self.style, self.schema.as_ref());
            let parts: Vec<_> =
                picks.par_chunks(per_task).map(|picks| style.encode(job, picks, schema)).collect();
            for Part { encoded, troubles, losses } in parts {
                for (origin, loss) in losses.into_iter().filter(|(_, loss)| self.losses.is_new(loss)) {
                    self.outlet.tell(Notice::Loss(origin, loss));
                }
                troubles.into_iter().for_each(|(origin, cause)| self.complain(origin, cause));
                self.outlet.write(&encoded)?;
            }
        }
        Ok(())
    }
}

/// Some picks, encoded.
#[derive(Default)]
struct Part<'a> {
    encoded: Encoded,
    /// What went wrong, and where.
    troubles: Vec<(Origin<'a>, String)>,
    /// The first place of each loss.
    losses: Vec<(Origin<'a>, Loss)>,
}

impl Style {
    /// Whether each row may have columns of its own.
    fn has_free_columns(&self) -> bool {
        self.format == Format::Table(TableFormat::JsonLines)
    }

    fn encode<'a>(&self, job: &Job, picks: &'a [Pick<'a>], schema: Option<&Schema>) -> Part<'a> {
        let shown: Vec<Shown> = picks.iter().map(Shown::of).collect();
        let puzzles: Vec<Sudoku> = shown.iter().map(Shown::puzzle).collect();
        let findings = self
            .study
            .map_or_else(|| vec![Findings::default(); puzzles.len()], |study| job.study(study, &puzzles));
        let (mut part, mut seen) = (Part::default(), Losses::default());
        let mut schema = schema.map(Cow::Borrowed);
        for (shown, findings) in shown.iter().zip(&findings) {
            let origin = shown.pick.origin;
            let mut lose = |loss: Loss| part.losses.extend(seen.is_new(&loss).then_some((origin, loss)));
            if findings.is_unfinished() || findings.verdict() == Verdict::Undecided {
                part.troubles.extend(findings.detail(shown.puzzle()).map(|detail| (origin, detail)));
            }
            if origin.record.margins().is_some() && !self.keeps_labels() {
                lose(Loss::Label);
            }
            if origin.record.caveat().is_some() && !self.keeps_drawings(origin.record) {
                lose(Loss::Drawings);
            }
            let before = part.encoded.len();
            match (self.format, &mut schema) {
                (Format::Layout(layout), _) => match layout.refusal(shown.puzzle()) {
                    Some(cause) => part.troubles.push((origin, format!("left out: {cause}"))),
                    None => {
                        shown.puzzle().unusual_boxes().map(Loss::Boxes).into_iter().for_each(lose);
                        part.encoded.push(|bytes| self.lay_out(layout, shown, bytes));
                    }
                },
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
            if let Some(filing) = self.filing.as_ref().filter(|_| part.encoded.len() > before) {
                part.encoded
                    .slips
                    .push(filing.slip(shown.puzzle(), findings, |it| shown.value(it, findings)));
                if filing.answers.is_some() && matches!(findings.verdict(), Verdict::None | Verdict::Multiple)
                {
                    part.troubles
                        .push((origin, "it gets no answer, since it has not exactly one solution".into()));
                }
            }
        }
        part
    }

    fn keeps_labels(&self) -> bool {
        matches!(self.format, Format::Layout(Layout::Line | Layout::Fpuzzles | Layout::Link))
            || self.columns.iter().any(|(column, _)| *column == Column::Label)
            || self.filing.iter().flat_map(Filing::columns).any(|column| column == Column::Label)
    }

    /// Whether the link or the object that `record` came in is copied as it is.
    fn keeps_drawings(&self, record: &Record) -> bool {
        !self.changes_puzzles
            && match self.format {
                Format::Layout(layout) => layout.is_fpuzzles(),
                Format::Table(_) => record.table_row().is_some(),
            }
    }

    fn lay_out(&self, layout: Layout, shown: &Shown, out: &mut Vec<u8>) {
        let record = shown.pick.origin.record;
        if layout.is_fpuzzles() {
            let own = record.fpuzzles().filter(|_| self.keeps_drawings(record));
            let json = own.map_or_else(|| fpuzzles::write(shown.puzzle(), record.label()), String::from);
            return layout.write_fpuzzles(&escaped_for(self.to_terminal, json), out);
        }
        let Some([before, after]) = record.margins().filter(|_| layout == Layout::Line) else {
            return layout.write(shown.puzzle(), out);
        };
        let push = |margin: &str, out: &mut Vec<u8>| match self.to_terminal {
            true => {
                out.extend(margin.split('\t').map(text::for_terminal).collect::<Vec<_>>().join("\t").bytes())
            }
            false => out.extend(margin.as_bytes()),
        };
        push(before, out);
        shown.puzzle().write_line(out);
        push(after, out);
        out.push(b'\n');
    }
}
