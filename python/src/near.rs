//! The neighbours of puzzles.

use gridmill::corpus::{Error, Neighbourhood, Selection, Source};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::batch::{Array, Batch, finished, zeros};
use crate::failure::{of_job, parse};
use crate::pool::Call;
use crate::rows;
use crate::wanted::Wanted;

/// The keywords of `gridmill.near`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    remove: usize,
    add: usize,
    wanted: Wanted,
    minimal: bool,
    limit: Option<u64>,
}

impl Options {
    fn neighbourhood(&self) -> PyResult<Neighbourhood> {
        let wanted = &self.wanted;
        let selection = Selection::new().with_scale(parse("scale", &wanted.scale)?);
        let selection = selection.with_difficulties(wanted.difficulties()?);
        let selection = wanted.clues().into_iter().fold(selection, Selection::with_clues);
        let selection = wanted.ratings()?.into_iter().fold(selection, Selection::with_ratings);
        let selection = wanted.technique()?.into_iter().fold(selection, Selection::with_technique);
        let selection = self.limit.into_iter().fold(selection, Selection::with_limit);
        let selection = if self.minimal { selection.only_minimal() } else { selection };
        Ok(Neighbourhood::new(self.remove, self.add).map_err(of_job)?.with_selection(selection))
    }
}

/// The neighbours, and for each the index of the first puzzle that it is near.
#[pyfunction]
pub(crate) fn near<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    boxes: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<(Array<'py, u8>, Array<'py, i64>)> {
    let (py, owner, call) = (puzzles.py(), rows::hold(puzzles, "puzzle")?, Call::new(timeout));
    let (neighbourhood, mut batch) = (options.neighbourhood()?, Batch::new(&*owner, "puzzle", boxes)?);
    let form = batch.form()?;
    let (digits, origins) = call.run(py, || {
        let (mut digits, mut origins) = (Vec::new(), Vec::new());
        for found in call.runner.near(Source::grids(batch.all(&call)?), &neighbourhood) {
            let found = found.map_err(|error| match error {
                Error::Undecided { location, cause, .. } => {
                    PyTimeoutError::new_err(format!("puzzle {}: {cause}", location.index - 1))
                }
                error => of_job(error),
            })?;
            digits.extend_from_slice(found.puzzle.digits());
            origins.push(found.origin.index as i64 - 1);
        }
        Ok((digits, origins))
    })?;
    let count = [origins.len()];
    let (mut grids, mut indices) = (zeros(py, &[&count, &form[..]].concat())?, zeros(py, &count)?);
    grids.as_slice_mut()?.copy_from_slice(&digits);
    indices.as_slice_mut()?.copy_from_slice(&origins);
    Ok((finished(grids), finished(indices)))
}
