//! Making puzzles.

use std::path::PathBuf;

use gridmill::Shape;
use gridmill::corpus::{Generation, Source};
use gridmill::generate::{Pattern, Request};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::batch::{Array, Batch, finished, zeros};
use crate::failure::{invalid, of_job, parse, parse_if_given};
use crate::files::Files;
use crate::one::Puzzle;
use crate::pool::Call;
use crate::rows;
use crate::wanted::Wanted;

/// The keywords of `gridmill.generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    size: Option<usize>,
    boxes: Option<String>,
    rules: Vec<String>,
    symmetry: String,
    wanted: Wanted,
    /// The cells, or else the file that holds them.
    pattern: Option<String>,
    pattern_file: Option<PathBuf>,
    method: String,
    by: Option<String>,
    effort: Option<u64>,
}

impl Options {
    fn request(&self) -> PyResult<Request> {
        let rules = self.rules.iter().map(|name| parse("rules", name)).collect::<PyResult<_>>()?;
        let boxes = parse_if_given::<Shape>("box", self.boxes.as_deref())?;
        let in_file = self.pattern_file.as_ref().map(Pattern::from_file).transpose().map_err(invalid)?;
        let pattern = in_file.or(parse_if_given("pattern", self.pattern.as_deref())?);
        let side = self.size.or(boxes.map(Shape::side)).or(pattern.as_ref().map(Pattern::side)).unwrap_or(9);
        if let Some(shape) = boxes.filter(|shape| shape.side() != side) {
            return Err(invalid(format!("{shape} boxes do not fit a side of {side}")));
        }
        let mut request = Request::of_side(side, rules).map_err(invalid)?;
        request.shape = boxes.unwrap_or(request.shape);
        request.symmetry = parse("symmetry", &self.symmetry)?;
        request.clues = self.wanted.clues();
        request.pattern = pattern;
        request.rating = self.wanted.ratings()?;
        request.technique = self.wanted.technique()?;
        request.scale = parse("scale", &self.wanted.scale)?;
        request.method = parse("method", &self.method)?;
        request.effort = self.effort;
        Ok(request)
    }
}

/// The givens, the solutions, and each whole puzzle if they are variants. `against` is some files, or a batch.
#[pyfunction]
pub(crate) fn generate<'py>(
    py: Python<'py>,
    count: usize,
    seed: u64,
    options: Options,
    against: Option<&Bound<'py, PyAny>>,
) -> PyResult<(Array<'py, u8>, Array<'py, u8>, Vec<Puzzle>)> {
    let (request, call) = (options.request()?, Call::new(None));
    let shape = request.shape;
    let rota = options.wanted.difficulties()?;
    let mut generation = Generation::new(request, seed, count as u64).with_difficulties(rota);
    if let Some(likeness) = parse_if_given("by", options.by.as_deref())? {
        generation = generation.by(likeness);
    }
    if let Some(against) = against {
        generation = generation.against(catalogue(against, &call)?.with_shape(shape));
    }

    let dimensions = [count, shape.side(), shape.side()];
    let (mut puzzles, mut solutions) = (zeros(py, &dimensions)?, zeros(py, &dimensions)?);
    let cells = shape.cell_count();
    let places = puzzles
        .as_slice_mut()?
        .chunks_exact_mut(cells)
        .zip(solutions.as_slice_mut()?.chunks_exact_mut(cells));
    let variants = call.run(py, || {
        let mut variants = Vec::new();
        let all = call.runner.generate(generation).map_err(of_job)?;
        for (number, (made, (puzzle, solution))) in all.zip(places).enumerate() {
            let gave_up =
                |cause| format!("gave up after {number} of {count}: {cause}; ask for less, or raise effort");
            let made = made.map_err(|cause| PyRuntimeError::new_err(gave_up(cause)))?;
            puzzle.copy_from_slice(made.puzzle.digits());
            solution.copy_from_slice(made.solution.digits());
            variants.extend(made.variant().cloned().map(Puzzle::from));
        }
        Ok(variants)
    })?;
    Ok((finished(puzzles), finished(solutions), variants))
}

fn catalogue(against: &Bound<'_, PyAny>, call: &Call) -> PyResult<Source> {
    if let Ok(files) = against.cast::<Files>() {
        return Ok(files.get().source());
    }
    let owner = rows::hold(against, "against, puzzle")?;
    let batch = Batch::new(&*owner, "against, puzzle", None)?;
    call.run(against.py(), || batch.all(call).map(Source::grids))
}
