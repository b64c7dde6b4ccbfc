//! Finding out about each record what the columns of a report ask for.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::dedupe::Comparison;
use super::{Column, Dedupe, Entry, Error, Fix, Likeness, Runner, Source, puzzles_of};
use crate::grid::Grid;
use crate::rate::{Level, Scale};
use crate::read::Batch;
use crate::solve::{Solver, Verdict};
use crate::study::{Findings, Row, Study};
use crate::write;

/// What [`Runner::check`] finds out besides the verdict: what some columns need, and no more.
#[derive(Clone, Debug)]
pub struct Check {
    columns: Vec<Column>,
    scale: Scale,
    max_solutions: u64,
}

/// The columns of the command line's usual report.
impl Default for Check {
    fn default() -> Self {
        Self::new(Column::DEFAULT)
    }
}

impl Check {
    /// A check for `columns`.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        let columns = columns.into_iter().collect();
        Self { columns, scale: Scale::default(), max_solutions: Study::DEFAULT_MAX_SOLUTIONS }
    }

    /// Rates on `scale`.
    #[must_use]
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Stops counting for [`Column::Solutions`] here, instead of at 1,000.
    #[must_use]
    pub fn with_max_solutions(self, max_solutions: u64) -> Self {
        Self { max_solutions, ..self }
    }

    /// The columns that were asked for.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub(crate) fn study(&self, solver: Solver) -> Study {
        let mut study = Study { max_solutions: self.max_solutions, scale: self.scale, ..Study::new(solver) };
        self.columns.iter().for_each(|column| column.require(&mut study));
        study
    }
}

/// A record, and what was found out about it. What the [`Check`] did not ask for may be missing.
#[derive(Clone, Debug)]
pub struct Checked {
    entry: Entry,
    /// `None` for a record that could not be read.
    findings: Option<Findings>,
}

/// What one row of a report has in one column.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Nothing.
    Empty,
    /// A whole number.
    Count(u64),
    /// A rating.
    Decimal(f64),
    /// Yes or no.
    Truth(bool),
    /// Text, or a grid on one line. Text from the input is not escaped in any way.
    Text(Cow<'a, str>),
}

impl Checked {
    /// The record.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// `None` for a record that could not be read.
    pub fn verdict(&self) -> Option<Verdict> {
        self.findings.as_ref().map(Findings::verdict)
    }

    /// One solution for [`Column::Solution`], and two for [`Column::OtherSolution`], if there are so many.
    pub fn solutions(&self) -> &[Grid] {
        self.findings.as_ref().map_or(&[], Findings::solutions)
    }

    /// For [`Column::Difficulty`], how hard a unique puzzle is. [`Column::Rating`] asks it only of a classic 9x9.
    pub fn level(&self) -> Option<Level> {
        self.findings.as_ref()?.level()
    }

    /// For [`Column::Fix`], the edits that a puzzle with no solution or several needs. A variant
    /// gets them only for several.
    pub fn fix(&self) -> Option<&Fix> {
        self.findings.as_ref()?.fix()
    }

    /// What the command line's report has in `column`.
    pub fn value(&self, column: Column) -> Value<'_> {
        let puzzle = self.entry.sudoku().zip(self.findings.as_ref());
        match column.value(&Row { puzzle, origin: Some(self.entry.origin()) }) {
            write::Value::Empty | write::Value::Stored(_) => Value::Empty,
            write::Value::Blank => Value::Text("".into()),
            write::Value::Count(count) => Value::Count(count),
            write::Value::Decimal(number) => Value::Decimal(number),
            write::Value::Truth(truth) => Value::Truth(truth),
            write::Value::Word(text) | write::Value::Path(text) | write::Value::Json(text) => {
                Value::Text(text.into())
            }
            write::Value::Text(text) if text.is_empty() => Value::Empty,
            write::Value::Text(text) => Value::Text(text),
            write::Value::Grid(grid) => line_of(grid),
            write::Value::NewGrid(grid) => line_of(&grid),
        }
    }
}

fn line_of(grid: &Grid) -> Value<'static> {
    let mut line = Vec::with_capacity(grid.digits().len());
    grid.write_line(&mut line);
    Value::Text(String::from_utf8(line).expect("symbols are ASCII").into())
}

impl Runner {
    /// A row for every record of `source`, as in the report of `gridmill check`. A record that could not
    /// be read is a row too.
    ///
    /// ```
    /// use gridmill::corpus::{Check, Column, Runner, Source, Value};
    /// use gridmill::Verdict;
    ///
    /// let source = Source::grids(["1.....2..3.....4".parse()?, "11....2..3.....4".parse()?]);
    /// let check = Check::new([Column::Solution, Column::Detail]);
    /// let rows: Vec<_> = Runner::new().check(source, &check).collect::<Result<_, _>>()?;
    /// assert_eq!(rows[0].solutions()[0].to_string(), "1243342143122134");
    /// assert_eq!(rows[1].verdict(), Some(Verdict::None));
    /// assert_eq!(rows[1].value(Column::Detail), Value::Text("1 twice in row 1: r1c1 and r1c2".into()));
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn check(
        &self,
        source: Source,
        check: &Check,
    ) -> impl Iterator<Item = Result<Checked, Error>> + Send + use<> {
        let finds_repeats = check.columns.contains(&Column::Repeats);
        self.check_with(source, check, finds_repeats.then(|| Comparison::new(Likeness::default())))
    }

    /// The same, where [`Column::Repeats`] goes by `dedupe`, and so may name a puzzle of its catalogues.
    ///
    /// # Errors
    ///
    /// If a catalogue fails as in [`dedupe`](Self::dedupe).
    pub fn check_against(
        &self,
        source: Source,
        check: &Check,
        dedupe: Dedupe,
    ) -> Result<impl Iterator<Item = Result<Checked, Error>> + Send + use<>, Error> {
        Ok(self.check_with(source, check, Some(self.comparison(dedupe)?)))
    }

    fn check_with(
        &self,
        mut source: Source,
        check: &Check,
        comparison: Option<Comparison>,
    ) -> impl Iterator<Item = Result<Checked, Error>> + Send + use<> {
        Column::provide(&check.columns, &mut source.options);
        let (job, study) = (self.start(), check.study(self.solver()));
        let rows = |findings: Vec<Findings>, batch: Batch| -> Vec<_> {
            let mut findings = findings.into_iter();
            let row =
                |entry: Entry| Checked { findings: entry.sudoku().and_then(|_| findings.next()), entry };
            Entry::each_of(batch).map(row).map(Ok).collect()
        };
        self.until_cancelled(match comparison {
            None => source.pass(&job, move |job, batch| rows(job.study(study, &puzzles_of(&batch)), batch)),
            Some(comparison) => comparison
                .pass(&job, source, study)
                .then(move |(batch, found)| ControlFlow::Continue(rows(found, batch))),
        })
    }
}
