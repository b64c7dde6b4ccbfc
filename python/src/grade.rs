//! Marking answers.

use gridmill::corpus::Attempt;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyDict;

use crate::batch::Batch;
use crate::failure::{invalid, of_job};
use crate::one::Puzzle;
use crate::pool::Call;
use crate::rows;

#[derive(FromPyObject)]
pub(crate) enum Answers {
    /// The cells of all the grids, and how many each has.
    Cells(PyBackedBytes, usize),
    Texts(Vec<PyBackedStr>),
}

impl Answers {
    fn len(&self) -> usize {
        match self {
            Self::Cells(cells, width) => cells.len().checked_div(*width).unwrap_or(0),
            Self::Texts(texts) => texts.len(),
        }
    }

    fn attempt<'a>(&'a self, index: usize, puzzle: &'a Puzzle) -> Attempt<'a> {
        match self {
            Self::Texts(texts) => puzzle.attempt().with_text(&texts[index]),
            Self::Cells(cells, width) => puzzle.attempt().with_digits(&cells[index * width..][..*width]),
        }
    }
}

/// A list for each column, under its name.
#[pyfunction]
pub(crate) fn grade<'py>(
    puzzles: &Bound<'py, PyAny>,
    answers: Answers,
    boxes: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, owner, call) = (puzzles.py(), rows::hold(puzzles, "puzzle")?, Call::new(timeout));
    let batch = Batch::new(&*owner, "puzzle", boxes)?;
    let marks = call.run(py, || {
        let puzzles = batch.all_of_any_kind()?;
        if puzzles.len() != answers.len() {
            return Err(invalid(format!(
                "the puzzles number {}, and the attempts {}",
                puzzles.len(),
                answers.len()
            )));
        }
        let attempts =
            Vec::from_iter(puzzles.iter().enumerate().map(|(index, puzzle)| answers.attempt(index, puzzle)));
        call.runner.grade(&attempts).map_err(of_job)
    })?;
    let (table, each) = (PyDict::new(py), || marks.iter());
    table.set_item("answer", Vec::from_iter(each().map(|mark| mark.answer.to_string())))?;
    table.set_item("blanks", Vec::from_iter(each().map(|mark| mark.blanks)))?;
    table.set_item("blanks_right", Vec::from_iter(each().map(|mark| mark.blanks_right)))?;
    table.set_item("detail", Vec::from_iter(each().map(|mark| mark.detail.as_deref())))?;
    Ok(table)
}
