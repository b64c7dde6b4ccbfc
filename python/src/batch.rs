//! The functions that give an answer for each puzzle of a batch.
//!
//! Each task reads its own puzzles and writes its own part of the result, so nothing the size of the
//! batch is made but that result.

use std::ops::Range;

use gridmill::corpus::{Error, Shuffle};
use gridmill::{Goal, Grid, Outcome, Shape, Verdict};
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::failure::{invalid, of_job, parse, parse_if_given};
use crate::one::Puzzle;
use crate::pool::Call;
use crate::rows::{self, Owner, Rows};

/// Enough to keep the solver's lanes full.
const PUZZLES_PER_TASK: usize = 4096;

pub(crate) type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An array of zeros to fill. NumPy makes it, so that too large a one is a `MemoryError`.
pub(crate) fn zeros<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let array = py.import("numpy")?.call_method1("zeros", (shape, T::get_dtype(py)))?;
    Ok(array.cast_into::<PyArrayDyn<T>>()?.try_into_readwrite()?)
}

pub(crate) fn finished<T: Element>(array: PyReadwriteArrayDyn<'_, T>) -> Array<'_, T> {
    Bound::clone(&array)
}

pub(crate) struct Batch<'a> {
    rows: Box<dyn Rows + 'a>,
    /// What an error calls one of them.
    noun: &'static str,
    boxes: Option<Shape>,
    /// The side that they must all have, once they are to come back in one array.
    side: Option<usize>,
}

impl<'a> Batch<'a> {
    pub(crate) fn new(owner: &'a dyn Owner, noun: &'static str, boxes: Option<&str>) -> PyResult<Self> {
        Ok(Self { rows: owner.rows(), noun, boxes: parse_if_given("box", boxes)?, side: None })
    }

    fn grid(&self, index: usize) -> PyResult<Grid> {
        let grid = self.rows.grid(index).and_then(|grid| rows::in_boxes(grid, self.boxes));
        let grid = grid.and_then(|grid| match (grid.shape().side(), self.side) {
            (own, Some(side)) if own != side => {
                Err(format!("it is {own}x{own}, and puzzle 0 is {side}x{side}"))
            }
            _ => Ok(grid),
        });
        grid.map_err(|cause| invalid(format!("{} {index}: {cause}", self.noun)))
    }

    fn grids(&self, range: Range<usize>) -> PyResult<Vec<Grid>> {
        let mut grids = Vec::with_capacity(range.len());
        for index in range {
            grids.push(self.grid(index)?);
        }
        Ok(grids)
    }

    /// Every puzzle, for work so slow that a bad one is worth finding before it starts.
    pub(crate) fn all(&self, call: &Call) -> PyResult<Vec<Grid>> {
        let mut all = vec![Grid::empty(Shape::CLASSIC); self.rows.len()];
        in_tasks(call, all.par_chunks_mut(PUZZLES_PER_TASK), |start, places| {
            places
                .iter_mut()
                .zip(start..)
                .try_for_each(|(place, index)| self.grid(index).map(|grid| *place = grid))
        })?;
        Ok(all)
    }

    /// The same, where they may be variants.
    pub(crate) fn all_of_any_kind(&self) -> PyResult<Vec<Puzzle>> {
        let puzzle = |index| {
            let puzzle = self.rows.puzzle(index).and_then(|puzzle| puzzle.in_boxes(self.boxes));
            puzzle.map_err(|cause| invalid(format!("{} {index}: {cause}", self.noun)))
        };
        (0..self.rows.len()).into_par_iter().map(puzzle).collect::<Vec<_>>().into_iter().collect()
    }

    /// The dimensions of one grid in the form of this batch. From now on all its puzzles must have that side.
    pub(crate) fn form(&mut self) -> PyResult<Vec<usize>> {
        let first =
            if self.rows.len() > 0 { Some(self.grid(0)?.shape()) } else { self.rows.shape().or(self.boxes) };
        let side = *self.side.get_or_insert(first.unwrap_or(Shape::CLASSIC).side());
        Ok(if self.rows.is_flat() { vec![side * side] } else { vec![side, side] })
    }

    /// An array in the form of this batch, and the number of cells in each of its grids.
    fn result<'py>(&mut self, py: Python<'py>) -> PyResult<(PyReadwriteArrayDyn<'py, u8>, usize)> {
        let form = self.form()?;
        Ok((zeros(py, &[&[self.rows.len()], &form[..]].concat())?, form.iter().product()))
    }

    /// Lets `work` fill the part of `out` for the puzzles of each task. A puzzle has `width` items there.
    fn fill<T: Element + Send>(
        &self,
        call: &Call,
        out: &mut PyReadwriteArrayDyn<'_, T>,
        width: usize,
        work: impl Fn(usize, &[Grid], &mut [T]) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let py = out.py();
        let parts = out.as_slice_mut()?.par_chunks_mut(PUZZLES_PER_TASK * width);
        let task = |start, part: &mut [T]| work(start, &self.grids(start..start + part.len() / width)?, part);
        call.run(py, || in_tasks(call, parts, task))
    }
}

/// Gives `work` each part, after the index of its first puzzle. Of several errors, the first is returned.
fn in_tasks<P: Send>(
    call: &Call,
    parts: impl IndexedParallelIterator<Item = P>,
    work: impl Fn(usize, P) -> PyResult<()> + Sync,
) -> PyResult<()> {
    let error_of = |(number, part)| match call.cancel.is_cancelled() {
        true => Some(of_job(Error::Cancelled)),
        false => work(number * PUZZLES_PER_TASK, part).err(),
    };
    parts.enumerate().with_max_len(1).find_map_first(error_of).map_or(Ok(()), Err)
}

/// The value of `gridmill.Verdict`.
pub(crate) fn code_of(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::None => 0,
        Verdict::Unique => 1,
        Verdict::Multiple => 2,
        Verdict::Undecided => 3,
    }
}

#[pyfunction]
pub(crate) fn verdicts<'py>(
    puzzles: &Bound<'py, PyAny>,
    boxes: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Array<'py, u8>> {
    let (owner, call) = (rows::hold(puzzles, "puzzle")?, Call::new(timeout));
    let batch = Batch::new(&*owner, "puzzle", boxes)?;
    let mut out = zeros(puzzles.py(), &[batch.rows.len()])?;
    batch.fill(&call, &mut out, 1, |_, grids, codes| {
        let outcomes = call.runner.solve(grids, Goal::VERDICT).map_err(of_job)?;
        codes
            .iter_mut()
            .zip(outcomes.iter().map(Outcome::verdict))
            .for_each(|(code, verdict)| *code = code_of(verdict));
        Ok(())
    })?;
    Ok(finished(out))
}

#[pyfunction]
pub(crate) fn solve<'py>(
    puzzles: &Bound<'py, PyAny>,
    boxes: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Array<'py, u8>> {
    let (owner, call) = (rows::hold(puzzles, "puzzle")?, Call::new(timeout));
    let mut batch = Batch::new(&*owner, "puzzle", boxes)?;
    let (mut out, cells) = batch.result(puzzles.py())?;
    batch.fill(&call, &mut out, cells, |_, grids, places| {
        let outcomes = call.runner.solve(grids, Goal::VERDICT.keeping(1)).map_err(of_job)?;
        for (place, outcome) in places.chunks_exact_mut(cells).zip(&outcomes) {
            if outcome.verdict() == Verdict::Unique {
                place.copy_from_slice(outcome.solutions()[0].digits());
            }
        }
        Ok(())
    })?;
    Ok(finished(out))
}

#[pyfunction]
pub(crate) fn rate<'py>(
    puzzles: &Bound<'py, PyAny>,
    scale: &str,
    timeout: Option<f64>,
) -> PyResult<Array<'py, f64>> {
    let (owner, call, scale) = (rows::hold(puzzles, "puzzle")?, Call::new(timeout), parse("scale", scale)?);
    let batch = Batch::new(&*owner, "puzzle", None)?;
    let grades = call.run(puzzles.py(), || call.runner.rate(&batch.all(&call)?, scale).map_err(of_job))?;
    let ratings = grades.iter().map(|grade| grade.map_or(f64::NAN, |grade| grade.rating.into()));
    Ok(numpy::PyArray1::from_iter(puzzles.py(), ratings).to_dyn().clone())
}

#[pyfunction]
pub(crate) fn canonical<'py>(puzzles: &Bound<'py, PyAny>, boxes: Option<&str>) -> PyResult<Array<'py, u8>> {
    let (owner, call) = (rows::hold(puzzles, "puzzle")?, Call::new(None));
    let mut batch = Batch::new(&*owner, "puzzle", boxes)?;
    let (mut out, cells) = batch.result(puzzles.py())?;
    batch.fill(&call, &mut out, cells, |start, grids, places| {
        let each = places.par_chunks_exact_mut(cells).zip(grids).filter(|_| !call.cancel.is_cancelled());
        let done = each
            .try_for_each(|(place, grid)| grid.canonical().map(|form| place.copy_from_slice(form.digits())));
        done.ok_or_else(|| invalid(format!("puzzle {start}: there is no canonical form above 9x9")))
    })?;
    Ok(finished(out))
}

/// The copies of `puzzles`, and those of `solutions` if they are given.
#[pyfunction]
pub(crate) fn augment<'py>(
    puzzles: &Bound<'py, PyAny>,
    solutions: Option<&Bound<'py, PyAny>>,
    seed: u64,
    boxes: Option<&str>,
) -> PyResult<(Array<'py, u8>, Option<Array<'py, u8>>)> {
    let (py, owner, call) = (puzzles.py(), rows::hold(puzzles, "puzzle")?, Call::new(None));
    let mut batch = Batch::new(&*owner, "puzzle", boxes)?;
    let (mut copies, cells) = batch.result(py)?;
    let draw = |puzzle: &Grid, index: usize| Shuffle::draw(puzzle, seed, index as u64 + 1);
    let Some(solutions) = solutions else {
        batch.fill(&call, &mut copies, cells, |start, grids, places| {
            for ((place, puzzle), index) in places.chunks_exact_mut(cells).zip(grids).zip(start..) {
                place.copy_from_slice(draw(puzzle, index).apply(puzzle).digits());
            }
            Ok(())
        })?;
        return Ok((finished(copies), None));
    };

    let owner = rows::hold(solutions, "solution")?;
    let mut solutions = Batch { side: batch.side, ..Batch::new(&*owner, "solution", boxes)? };
    if batch.rows.len() != solutions.rows.len() {
        let (puzzles, solutions) = (batch.rows.len(), solutions.rows.len());
        return Err(invalid(format!("the puzzles number {puzzles}, and the solutions {solutions}")));
    }
    let (mut answers, _) = solutions.result(py)?;
    let size = PUZZLES_PER_TASK * cells;
    let parts = copies.as_slice_mut()?.par_chunks_mut(size).zip(answers.as_slice_mut()?.par_chunks_mut(size));
    let task = |start, (copies, answers): (&mut [u8], &mut [u8])| {
        for ((copy, answer), index) in
            copies.chunks_exact_mut(cells).zip(answers.chunks_exact_mut(cells)).zip(start..)
        {
            let (puzzle, mut solution) = (batch.grid(index)?, solutions.grid(index)?);
            // Text may state a puzzle's boxes, which are then its solution's too.
            if solution.shape() != puzzle.shape() {
                solution = rows::in_boxes(solution, Some(puzzle.shape())).map_err(invalid)?;
            }
            let shuffle = draw(&puzzle, index);
            copy.copy_from_slice(shuffle.apply(&puzzle).digits());
            answer.copy_from_slice(shuffle.apply(&solution).digits());
        }
        Ok(())
    };
    call.run(py, || in_tasks(&call, parts, task))?;
    Ok((finished(copies), Some(finished(answers))))
}
