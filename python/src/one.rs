//! One puzzle, behind `gridmill.Sudoku`.

use std::slice;

use gridmill::corpus::{Attempt, Check, Column, Source};
use gridmill::rate::{self, Explanation, RateError, Scale};
use gridmill::{Cell, Goal, Grid, Outcome, Shape, Solver, Variant, Verdict};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::batch::code_of;
use crate::failure::{invalid, of_job, parse, parse_if_given};
use crate::pool::Call;
use crate::rows;

#[derive(Clone, PartialEq, Hash)]
#[pyclass(frozen, eq, hash, module = "gridmill._native")]
pub(crate) struct Puzzle {
    givens: Grid,
    /// `None` for a classic puzzle.
    variant: Option<Variant>,
}

/// A row, a column and a digit.
type Candidate = (usize, usize, u8);

/// The fields of `gridmill.Step`.
type Step = (String, Option<f64>, Vec<Candidate>, Vec<Candidate>, String);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(text: &str, boxes: Option<&str>) -> PyResult<Self> {
        let boxes = parse_if_given("box", boxes)?;
        Self::of_text(text).and_then(|puzzle| puzzle.in_boxes(boxes)).map_err(invalid)
    }

    /// The first puzzle of a batch.
    #[staticmethod]
    fn first_of(puzzles: &Bound<'_, PyAny>, boxes: Option<&str>) -> PyResult<Self> {
        let owner = rows::hold(puzzles, "puzzle")?;
        let rows = owner.rows();
        let first = if rows.len() > 0 { rows.puzzle(0) } else { Err("there is no puzzle".into()) };
        let boxes = parse_if_given("box", boxes)?;
        first.and_then(|puzzle| puzzle.in_boxes(boxes)).map_err(invalid)
    }

    /// The puzzle that [`Self::digits`] and [`Self::boxes`] came from.
    #[staticmethod]
    fn of_digits(digits: &[u8], boxes: &str) -> PyResult<Self> {
        Grid::new(parse("box", boxes)?, digits).map(Self::from).map_err(invalid)
    }

    fn digits(&self) -> &[u8] {
        self.givens.digits()
    }

    fn boxes(&self) -> Option<String> {
        has_boxes(&self.givens).then(|| self.givens.shape().to_string())
    }

    fn rules(&self) -> Vec<String> {
        self.variant.iter().flat_map(Variant::kinds).map(|kind| kind.to_string()).collect()
    }

    fn side(&self) -> usize {
        self.givens.shape().side()
    }

    fn line(&self) -> String {
        self.variant.as_ref().map_or_else(|| self.givens.to_string(), Variant::to_string)
    }

    fn svg(&self) -> String {
        self.variant.as_ref().map_or_else(|| self.givens.to_svg(), Variant::to_svg)
    }

    fn verdict(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<u8> {
        Ok(code_of(self.outcome(py, false, timeout)?.0))
    }

    /// The verdict, and a solution if there is one.
    fn solve(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<(u8, Option<Self>)> {
        let (verdict, solution) = self.outcome(py, true, timeout)?;
        Ok((code_of(verdict), solution.map(Self::from)))
    }

    fn rating(&self, py: Python<'_>, scale: &str, timeout: Option<f64>) -> PyResult<Option<f64>> {
        let (call, scale) = (Call::new(timeout), parse("scale", scale)?);
        let Ok(grid) = self.classic() else { return Ok(None) };
        match call.run(py, || call.runner.rate(slice::from_ref(grid), scale).map_err(of_job))?.remove(0) {
            Err(error @ RateError::TimedOut { .. }) => Err(refusal(error)),
            grade => Ok(grade.ok().map(|grade| grade.rating.into())),
        }
    }

    fn steps(&self, py: Python<'_>, scale: &str, timeout: Option<f64>) -> PyResult<Vec<Step>> {
        let (call, scale) = (Call::new(timeout), parse("scale", scale)?);
        Ok(self.explain(py, &call, scale)?.map_err(refusal)?.steps().iter().map(fields_of).collect())
    }

    fn difficulty(&self, py: Python<'_>, scale: &str, timeout: Option<f64>) -> PyResult<Option<String>> {
        match self.explain(py, &Call::new(timeout), parse("scale", scale)?)?.and_then(|it| it.level()) {
            Err(error) if is_timeout(error) => Err(refusal(error)),
            level => Ok(level.ok().map(|level| level.difficulty.to_string())),
        }
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        // The answer to a jigsaw has no boxes, and its digits alone would read back with some.
        let variant = (!has_boxes(&givens)).then(|| format!("{givens}~1(latin)").parse().ok()).flatten();
        Self { givens, variant }
    }
}

impl From<Variant> for Puzzle {
    fn from(variant: Variant) -> Self {
        Self { givens: variant.givens().clone(), variant: Some(variant).filter(|it| !it.kinds().is_empty()) }
    }
}

fn has_boxes(grid: &Grid) -> bool {
    grid.shape().box_rows() > 1
}

impl Puzzle {
    pub(crate) fn classic(&self) -> Result<&Grid, String> {
        let refusal =
            || format!("only classic puzzles are taken, and its rules are {}", self.rules().join("+"));
        self.variant.is_none().then_some(&self.givens).ok_or_else(refusal)
    }

    pub(crate) fn of_text(text: &str) -> Result<Self, String> {
        let as_variant = |cause| text.parse::<Variant>().map(Self::from).map_err(|_| cause);
        rows::grid_of_text(text).map(Self::from).or_else(as_variant)
    }

    /// A variant keeps its own.
    pub(crate) fn in_boxes(self, boxes: Option<Shape>) -> Result<Self, String> {
        if self.variant.is_some() { Ok(self) } else { rows::in_boxes(self.givens, boxes).map(Self::from) }
    }

    pub(crate) fn attempt(&self) -> Attempt<'_> {
        self.variant.as_ref().map_or_else(|| Attempt::at(&self.givens), Attempt::at_variant)
    }

    /// Every step to the solution, or why there are not all.
    fn explain(&self, py: Python<'_>, call: &Call, scale: Scale) -> PyResult<Result<Explanation, RateError>> {
        let explain = || match &self.variant {
            None => call.runner.explain(slice::from_ref(&self.givens), scale),
            Some(variant) => call.runner.explain_variants(slice::from_ref(variant)),
        };
        let explained = call.run(py, || explain().map_err(of_job))?.remove(0);
        Ok(explained.and_then(|explanation| explanation.level().map(|_| explanation)))
    }

    fn outcome(
        &self,
        py: Python<'_>,
        solves: bool,
        timeout: Option<f64>,
    ) -> PyResult<(Verdict, Option<Grid>)> {
        let goal = Goal::VERDICT.keeping(solves.into());
        let parts = |outcome: Outcome| (outcome.verdict(), outcome.solutions().first().cloned());
        // Up to 9x9, a classic puzzle is solved sooner than a thread is woken.
        if self.variant.is_none() && self.side() <= Shape::CLASSIC.side() {
            return Ok(parts(Solver::new().solve(&self.givens, goal)));
        }
        let call = Call::new(timeout);
        call.run(py, || match self.variant.clone() {
            None => {
                Ok(parts(call.runner.solve(slice::from_ref(&self.givens), goal).map_err(of_job)?.remove(0)))
            }
            Some(variant) => {
                let check = Check::new(solves.then_some(Column::Solution));
                let rows = call.runner.check(Source::variants([variant]), &check);
                let row = rows.collect::<Result<Vec<_>, _>>().map_err(of_job)?.remove(0);
                Ok((row.verdict().unwrap_or(Verdict::Undecided), row.solutions().first().cloned()))
            }
        })
    }
}

fn refusal(error: RateError) -> PyErr {
    if is_timeout(error) { PyTimeoutError::new_err(error.to_string()) } else { invalid(error) }
}

fn is_timeout(error: RateError) -> bool {
    matches!(error, RateError::TimedOut { .. } | RateError::GradingTimedOut)
}

fn fields_of(step: &rate::Step) -> Step {
    let candidate = |(cell, digit): (Cell, u8)| (cell.row(), cell.column(), digit);
    let placements = step.placement().into_iter().map(candidate).collect();
    let eliminations = step.eliminations().iter().copied().map(candidate).collect();
    (
        step.technique().to_string(),
        step.level().rating.map(f64::from),
        placements,
        eliminations,
        step.to_string(),
    )
}
