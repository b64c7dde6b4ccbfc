//! Reading and checking files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{mem, process};

use gridmill::corpus::{Check, Checked, Column, Dedupe, Entry, Error, Source, Value};
use gridmill::{RuleKind, Shape};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use rayon::prelude::*;

use crate::batch::Batch;
use crate::failure::{of_job, parse, parse_if_given};
use crate::one::Puzzle;
use crate::pool::Call;
use crate::rows;

/// Rows of a check that become Python objects together, while the next are worked on.
const ROWS_AT_ONCE: usize = 1 << 14;

/// Some paths, and how to read them.
#[pyclass(frozen, module = "gridmill._native")]
pub(crate) struct Files {
    paths: Vec<PathBuf>,
    boxes: Option<Shape>,
    rules: Vec<RuleKind>,
    puzzle_column: Option<String>,
    solution_column: Option<String>,
}

#[pymethods]
impl Files {
    #[new]
    fn new(
        paths: Vec<PathBuf>,
        boxes: Option<&str>,
        puzzle_column: Option<String>,
        solution_column: Option<String>,
        rules: Vec<String>,
    ) -> PyResult<Self> {
        let rules = rules.iter().map(|name| parse("rules", name)).collect::<PyResult<_>>()?;
        Ok(Self { paths, boxes: parse_if_given("box", boxes)?, rules, puzzle_column, solution_column })
    }
}

impl Files {
    pub(crate) fn source(&self) -> Source {
        let source = Source::paths(&self.paths).with_rules(self.rules.iter().copied());
        let source = self.boxes.into_iter().fold(source, Source::with_shape);
        let source = self.puzzle_column.iter().fold(source, Source::with_puzzle_column);
        self.solution_column.iter().fold(source, Source::with_solution_column)
    }
}

/// A list for each column, under its name.
#[pyfunction]
pub(crate) fn check<'py>(
    py: Python<'py>,
    files: &Files,
    columns: Option<Vec<String>>,
    scale: &str,
    max_solutions: u64,
    repeats: Option<(Option<Py<Files>>, String)>,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyDict>> {
    let dedupe = |(catalogue, by): (Option<Py<Files>>, String)| {
        let catalogues = catalogue.iter().map(|files| files.get().source());
        parse("by", &by).map(|likeness| catalogues.fold(Dedupe::by(likeness), Dedupe::against))
    };
    report(
        py,
        &Call::new(timeout),
        files.source(),
        repeats.map(dedupe).transpose()?,
        columns,
        scale,
        max_solutions,
    )
}

/// The same for a batch.
#[pyfunction]
pub(crate) fn measure<'py>(
    puzzles: &Bound<'py, PyAny>,
    columns: Vec<String>,
    scale: &str,
    max_solutions: u64,
    boxes: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, owner, call) = (puzzles.py(), rows::hold(puzzles, "puzzle")?, Call::new(timeout));
    let batch = Batch::new(&*owner, "puzzle", boxes)?;
    let source = call.run(py, || batch.all(&call).map(Source::grids))?;
    report(py, &call, source, None, Some(columns), scale, max_solutions)
}

fn report<'py>(
    py: Python<'py>,
    call: &Call,
    source: Source,
    dedupe: Option<Dedupe>,
    columns: Option<Vec<String>>,
    scale: &str,
    max_solutions: u64,
) -> PyResult<Bound<'py, PyDict>> {
    let named = |names: Vec<String>| {
        names.iter().map(|name| parse("column", name)).collect::<PyResult<Vec<Column>>>()
    };
    let usual = || [Check::default().columns(), dedupe.as_ref().map(|_| Column::Repeats).as_slice()].concat();
    let check = Check::new(columns.map(named).transpose()?.unwrap_or_else(usual));
    let check = check.with_scale(parse("scale", scale)?).with_max_solutions(max_solutions);
    let lists: Vec<_> = check.columns().iter().map(|&column| (column, PyList::empty(py))).collect();
    let mut all: Stream<Checked> = call.run(py, || match dedupe {
        None => Ok(Box::new(call.runner.check(source, &check)) as Stream<_>),
        Some(dedupe) => Ok(Box::new(call.runner.check_against(source, &check, dedupe).map_err(of_job)?)),
    })?;
    loop {
        let rows: Vec<_> =
            call.run(py, || all.by_ref().take(ROWS_AT_ONCE).collect::<Result<_, _>>().map_err(of_job))?;
        for (column, list) in &lists {
            append(list, call.run(py, || Ok(rows.par_iter().map(|row| row.value(*column)).collect()))?)?;
        }
        if rows.len() < ROWS_AT_ONCE {
            break;
        }
    }
    let table = PyDict::new(py);
    lists.into_iter().try_for_each(|(column, list)| table.set_item(column.to_string(), list))?;
    Ok(table)
}

/// Names of files and words such as `unique` come again and again, so their rows share a string.
fn append(list: &Bound<'_, PyList>, values: Vec<Value>) -> PyResult<()> {
    let (py, mut shared) = (list.py(), HashMap::new());
    values.into_iter().try_for_each(|value| match value {
        Value::Count(count) => list.append(count),
        Value::Decimal(number) => list.append(number),
        Value::Truth(truth) => list.append(truth),
        Value::Text(Cow::Borrowed(text)) => {
            list.append(&*shared.entry(text).or_insert_with(|| PyString::new(py, text)))
        }
        Value::Text(text) => list.append(&*text),
        _ => list.append(py.None()),
    })
}

type Stream<T = Entry> = Box<dyn Iterator<Item = Result<T, Error>> + Send>;

/// The records of some files, as they are read.
#[pyclass(module = "gridmill._native")]
pub(crate) struct Entries {
    call: Call,
    /// The lock only makes it `Sync`.
    stream: Option<Mutex<Stream>>,
    /// The process that has the threads which read.
    process: u32,
}

#[pymethods]
impl Entries {
    #[new]
    fn new(py: Python<'_>, files: &Files) -> PyResult<Self> {
        let call = Call::new(None);
        let stream = call.run(py, || Ok(Box::new(call.runner.read(files.source())) as Stream))?;
        Ok(Self { call, stream: Some(Mutex::new(stream)), process: process::id() })
    }

    /// The fields of the next record, and of those that are ready behind it; none at the end.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let stream = self.stream.as_mut().and_then(|stream| stream.get_mut().ok());
        let stream = stream.filter(|_| self.process == process::id()).ok_or_else(|| {
            PyRuntimeError::new_err("this reading began before a fork; call gridmill.read in the worker")
        })?;
        let entries: Vec<Entry> = self.call.run(py, || {
            let (first, ready) = (stream.next(), stream.size_hint().0);
            first.into_iter().chain(stream.take(ready)).collect::<Result<_, _>>().map_err(of_job)
        })?;
        let fields = |entry: &Entry| {
            let (place, error) = (entry.location(), entry.fault().map(ToString::to_string));
            let [puzzle, answer] = [entry.grid(), entry.answer()].map(|grid| grid.cloned().map(Puzzle::from));
            let puzzle = puzzle.or_else(|| entry.variant().cloned().map(Puzzle::from));
            (&place.file, place.index, place.line, entry.label(), puzzle, answer, error).into_bound_py_any(py)
        };
        entries.iter().map(fields).collect()
    }
}

impl Drop for Entries {
    fn drop(&mut self) {
        // After a fork, a thread that is gone may hold one of the stream's locks.
        if self.process != process::id() {
            mem::forget(self.stream.take());
        }
    }
}
