//! The puzzles of a batch, read where they lie, on any thread and without the GIL.

mod arrays;
mod arrow;

use std::fmt::Display;

use gridmill::read::{self, Fault};
use gridmill::{Grid, Shape};
use numpy::PyUntypedArray;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

use crate::failure::invalid;
use crate::one::Puzzle;

/// The cells of the largest grid.
const MOST_CELLS: usize = 25 * 25;

pub(crate) trait Rows: Sync {
    fn len(&self) -> usize;

    /// The puzzle at `index`, or why there is none.
    fn grid(&self, index: usize) -> Result<Grid, String>;

    /// The same, where it may be a variant.
    fn puzzle(&self, index: usize) -> Result<Puzzle, String> {
        self.grid(index).map(Puzzle::from)
    }

    /// Whether a puzzle is one run of integers, and not rows or text.
    fn is_flat(&self) -> bool {
        false
    }

    /// The shape that even an empty batch has.
    fn shape(&self) -> Option<Shape> {
        None
    }
}

/// What keeps the memory of some rows alive. It may be tied to the GIL, which they are not.
pub(crate) trait Owner {
    fn rows(&self) -> Box<dyn Rows + '_>;
}

/// Takes what `_intake.column` returns. `noun` is what an error calls one of its items.
pub(crate) fn hold<'py>(column: &Bound<'py, PyAny>, noun: &str) -> PyResult<Box<dyn Owner + 'py>> {
    if let Ok(array) = column.cast::<PyUntypedArray>() {
        arrays::hold(array)
    } else if let Ok(list) = column.cast::<PyList>() {
        let item =
            |(index, item)| Item::of(&item).map_err(|cause| invalid(format!("{noun} {index}: {cause}")));
        Ok(Box::new(list.iter().enumerate().map(item).collect::<PyResult<Vec<_>>>()?))
    } else {
        Ok(Box::new(arrow::Column::import(column)?))
    }
}

enum Item {
    Text(PyBackedStr),
    Sudoku(Py<Puzzle>),
}

impl Item {
    fn of(item: &Bound<'_, PyAny>) -> Result<Self, String> {
        if let Ok(text) = item.cast::<PyString>() {
            return text.clone().try_into().map(Self::Text).map_err(|_| "it is not valid Unicode".into());
        }
        let puzzle = item.getattr("_puzzle").ok().and_then(|puzzle| puzzle.cast_into::<Puzzle>().ok());
        puzzle.map(|puzzle| Self::Sudoku(puzzle.unbind())).ok_or_else(|| {
            format!(
                "expected a string, not {}",
                item.get_type().name().map_or("that".into(), |name| name.to_string())
            )
        })
    }
}

impl Owner for Vec<Item> {
    fn rows(&self) -> Box<dyn Rows + '_> {
        Box::new(self.as_slice())
    }
}

impl Rows for &[Item] {
    fn len(&self) -> usize {
        <[Item]>::len(self)
    }

    fn grid(&self, index: usize) -> Result<Grid, String> {
        match &self[index] {
            Item::Text(text) => grid_of_text(text),
            Item::Sudoku(puzzle) => puzzle.get().classic().cloned(),
        }
    }

    fn puzzle(&self, index: usize) -> Result<Puzzle, String> {
        match &self[index] {
            Item::Text(text) => Puzzle::of_text(text),
            Item::Sudoku(puzzle) => Ok(puzzle.get().clone()),
        }
    }
}

pub(crate) fn grid_of_text(text: &str) -> Result<Grid, String> {
    text.parse().map_err(|error: read::Error| match error.location.line {
        // Its message speaks of a file.
        _ if error.fault == Fault::Empty => Fault::NoPuzzle.to_string(),
        Some(line) if line > 1 => format!("line {line}: {}", error.fault),
        _ => error.fault.to_string(),
    })
}

/// `grid` in the boxes that the caller gave, if any.
pub(crate) fn in_boxes(grid: Grid, boxes: Option<Shape>) -> Result<Grid, String> {
    let Some(boxes) = boxes else { return Ok(grid) };
    grid.with_shape(boxes)
        .ok_or_else(|| format!("{boxes} boxes do not fit a side of {}", grid.shape().side()))
}

/// The usual shape of a grid with so many cells.
fn shape_of_cells(cells: usize) -> Result<Shape, String> {
    match cells.isqrt() {
        side if side * side == cells => {
            Shape::with_side(side).map_err(|cause| format!("{cells} cells: {cause}"))
        }
        _ => Err(format!("{cells} cells make no square grid")),
    }
}

trait Integer: Copy + Display + TryInto<u8> + Sync {}

impl<T: Copy + Display + TryInto<u8> + Sync> Integer for T {}

/// `cells` has one integer for each cell of `shape`.
#[inline]
fn grid_of_integers<'a, T: Integer + 'a>(
    shape: Shape,
    cells: impl Iterator<Item = &'a T> + Clone,
) -> Result<Grid, String> {
    // With no way out of it, the loop is vectorised.
    let narrow = |&integer: &T| integer.try_into().unwrap_or(u8::MAX);
    let mut digits = [0; MOST_CELLS];
    digits.iter_mut().zip(cells.clone()).for_each(|(digit, integer)| *digit = narrow(integer));
    Grid::new(shape, &digits[..shape.cell_count()]).map_err(|error| {
        let side = shape.side();
        let bad = shape.cells().zip(cells).find(|(_, integer)| usize::from(narrow(integer)) > side);
        bad.map_or(error.to_string(), |(cell, integer)| {
            format!("{integer} at {cell} is neither a digit from 1 to {side} nor 0 for a blank")
        })
    })
}
