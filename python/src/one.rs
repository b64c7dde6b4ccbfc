//! One puzzle, behind `gridmill.Sudoku`.

use std::slice;

use gridmill::rate::{Deduction, RateError};
use gridmill::{Cell, Goal, Grid, Outcome, Shape, Solver};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::batch::code_of;
use crate::failure::{invalid, of_job, parse, parse_if_given};
use crate::pool::Call;
use crate::rows;

#[derive(PartialEq, Hash)]
#[pyclass(frozen, eq, hash, module = "gridmill._native")]
pub(crate) struct Puzzle(pub(crate) Grid);

/// A row, a column and a digit.
type Candidate = (usize, usize, u8);

/// The fields of `gridmill.Step`.
type Step = (String, f64, Vec<Candidate>, Vec<Candidate>, String);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(text: &str, boxes: Option<&str>) -> PyResult<Self> {
        Self::in_boxes(rows::grid_of_text(text), boxes)
    }

    /// The first puzzle of a batch.
    #[staticmethod]
    fn first_of(puzzles: &Bound<'_, PyAny>, boxes: Option<&str>) -> PyResult<Self> {
        let owner = rows::hold(puzzles, "puzzle")?;
        let rows = owner.rows();
        Self::in_boxes(if rows.len() > 0 { rows.grid(0) } else { Err("there is no puzzle".into()) }, boxes)
    }

    /// The puzzle that [`Self::digits`] and [`Self::boxes`] came from.
    #[staticmethod]
    fn of_digits(digits: &[u8], boxes: &str) -> PyResult<Self> {
        Grid::new(parse("box", boxes)?, digits).map(Self).map_err(invalid)
    }

    fn digits(&self) -> &[u8] {
        self.0.digits()
    }

    fn boxes(&self) -> String {
        self.0.shape().to_string()
    }

    fn side(&self) -> usize {
        self.0.shape().side()
    }

    fn line(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self) -> String {
        self.0.to_svg()
    }

    fn verdict(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<u8> {
        Ok(code_of(self.outcome(py, Goal::VERDICT, timeout)?.verdict()))
    }

    /// The verdict, and a solution if there is one.
    fn solve(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<(u8, Option<Self>)> {
        let outcome = self.outcome(py, Goal::VERDICT.keeping(1), timeout)?;
        Ok((code_of(outcome.verdict()), outcome.solutions().first().cloned().map(Self)))
    }

    fn rating(&self, py: Python<'_>, scale: &str, timeout: Option<f64>) -> PyResult<Option<f64>> {
        let (call, scale) = (Call::new(timeout), parse("scale", scale)?);
        match call.run(py, || call.runner.rate(slice::from_ref(&self.0), scale).map_err(of_job))?.remove(0) {
            Err(error @ RateError::TimedOut { .. }) => Err(refusal(error)),
            grade => Ok(grade.ok().map(|grade| grade.rating.into())),
        }
    }

    fn steps(&self, py: Python<'_>, scale: &str, timeout: Option<f64>) -> PyResult<Vec<Step>> {
        let (call, scale) = (Call::new(timeout), parse("scale", scale)?);
        let mut explained =
            call.run(py, || call.runner.explain(slice::from_ref(&self.0), scale).map_err(of_job))?;
        let explanation = explained.remove(0).map_err(refusal)?;
        explanation.grade().map_err(refusal)?;
        Ok(explanation.steps().iter().map(fields_of).collect())
    }
}

impl Puzzle {
    fn in_boxes(grid: Result<Grid, String>, boxes: Option<&str>) -> PyResult<Self> {
        let boxes = parse_if_given("box", boxes)?;
        grid.and_then(|grid| rows::in_boxes(grid, boxes)).map(Self).map_err(invalid)
    }

    fn outcome(&self, py: Python<'_>, goal: Goal, timeout: Option<f64>) -> PyResult<Outcome> {
        // Up to 9x9, a puzzle is solved sooner than a thread is woken.
        if self.0.shape().side() <= Shape::CLASSIC.side() {
            return Ok(Solver::new().solve(&self.0, goal));
        }
        let call = Call::new(timeout);
        Ok(call.run(py, || call.runner.solve(slice::from_ref(&self.0), goal).map_err(of_job))?.remove(0))
    }
}

fn refusal(error: RateError) -> PyErr {
    match error {
        RateError::TimedOut { .. } => PyTimeoutError::new_err(error.to_string()),
        error => invalid(error),
    }
}

fn fields_of(step: &Deduction) -> Step {
    let candidate = |(cell, digit): (Cell, u8)| (cell.row(), cell.column(), digit);
    let placements = step.placement().into_iter().map(candidate).collect();
    let eliminations = step.eliminations().into_iter().map(candidate).collect();
    (step.technique().to_string(), step.rating().into(), placements, eliminations, step.to_string())
}
