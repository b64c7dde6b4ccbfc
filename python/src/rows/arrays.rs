//! NumPy arrays, in any order and with any strides. They must be aligned, and in this machine's byte order.

use gridmill::{Grid, Shape};
use numpy::ndarray::{ArrayView2, ArrayView3, Axis};
use numpy::prelude::*;
use numpy::{Element, PyArray2, PyArrayDyn, PyReadonlyArray2, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::prelude::*;

use super::{Integer, Owner, Rows, grid_of_integers, grid_of_text, shape_of_cells};
use crate::failure::invalid;

pub(super) fn hold<'py>(array: &Bound<'py, PyUntypedArray>) -> PyResult<Box<dyn Owner + 'py>> {
    let dtype = array.dtype();
    match (dtype.kind(), dtype.itemsize()) {
        (b'u', 1) => hold_integers::<u8>(array),
        (b'u', 2) => hold_integers::<u16>(array),
        (b'u', 4) => hold_integers::<u32>(array),
        (b'u', 8) => hold_integers::<u64>(array),
        (b'i', 1) => hold_integers::<i8>(array),
        (b'i', 2) => hold_integers::<i16>(array),
        (b'i', 4) => hold_integers::<i32>(array),
        (b'i', 8) => hold_integers::<i64>(array),
        (b'S', _) if array.ndim() == 1 => hold_strings::<u8>(array),
        (b'U', _) if array.ndim() == 1 => hold_strings::<u32>(array),
        _ => {
            Err(invalid(format!("expected integers, or one string for each puzzle, not an array of {dtype}")))
        }
    }
}

fn hold_integers<'py, T: Integer + Element + 'py>(
    array: &Bound<'py, PyUntypedArray>,
) -> PyResult<Box<dyn Owner + 'py>> {
    let shape = match *array.shape() {
        [_, cells] => shape_of_cells(cells).ok(),
        [_, rows, columns] if rows == columns => Shape::with_side(rows).ok(),
        _ => None,
    };
    let Some(shape) = shape else {
        return Err(invalid(format!(
            "an array of shape {} holds no puzzles: expected (N, side, side) or (N, side * side), with a \
             side from 4 to 25 that is not prime. The first axis always counts puzzles",
            array.getattr("shape")?
        )));
    };
    Ok(Box::new((array.cast::<PyArrayDyn<T>>()?.try_readonly()?, shape)))
}

impl<T: Integer + Element> Owner for (PyReadonlyArrayDyn<'_, T>, Shape) {
    fn rows(&self) -> Box<dyn Rows + '_> {
        let (view, shape) = (self.0.as_array(), self.1);
        let view = if view.ndim() == 2 { view.insert_axis(Axis(1)) } else { view };
        Box::new(Integers { view: view.into_dimensionality().expect("it has three axes"), shape })
    }
}

struct Integers<'a, T> {
    /// A flat puzzle is one long row.
    view: ArrayView3<'a, T>,
    shape: Shape,
}

impl<T: Integer> Rows for Integers<'_, T> {
    fn len(&self) -> usize {
        self.view.len_of(Axis(0))
    }

    fn grid(&self, index: usize) -> Result<Grid, String> {
        let puzzle = self.view.index_axis(Axis(0), index);
        match puzzle.as_slice() {
            Some(cells) => grid_of_integers(self.shape, cells.iter()),
            None => grid_of_integers(self.shape, puzzle.iter()),
        }
    }

    fn is_flat(&self) -> bool {
        self.view.len_of(Axis(1)) == 1
    }

    fn shape(&self) -> Option<Shape> {
        Some(self.shape)
    }
}

/// A byte of UTF-8, or a whole character.
trait CodeUnit: Element + Copy + Sync {
    fn decode(units: impl Iterator<Item = Self>) -> Option<String>;
}

impl CodeUnit for u8 {
    fn decode(units: impl Iterator<Item = Self>) -> Option<String> {
        String::from_utf8(units.collect()).ok()
    }
}

impl CodeUnit for u32 {
    fn decode(units: impl Iterator<Item = Self>) -> Option<String> {
        let mut text = String::with_capacity(units.size_hint().0);
        units.map(char::from_u32).try_for_each(|symbol| symbol.map(|symbol| text.push(symbol)))?;
        Some(text)
    }
}

/// Strings of a fixed width are rows of code units, padded with zeros.
fn hold_strings<'py, T: CodeUnit + 'py>(
    array: &Bound<'py, PyUntypedArray>,
) -> PyResult<Box<dyn Owner + 'py>> {
    let units =
        array.call_method1("reshape", (array.len(), 1))?.call_method1("view", (T::get_dtype(array.py()),))?;
    Ok(Box::new(units.cast::<PyArray2<T>>()?.try_readonly()?))
}

impl<T: CodeUnit> Owner for PyReadonlyArray2<'_, T> {
    fn rows(&self) -> Box<dyn Rows + '_> {
        Box::new(self.as_array())
    }
}

impl<T: CodeUnit> Rows for ArrayView2<'_, T> {
    fn len(&self) -> usize {
        self.nrows()
    }

    fn grid(&self, index: usize) -> Result<Grid, String> {
        let text = T::decode(self.row(index).iter().copied()).ok_or("it is not valid Unicode")?;
        grid_of_text(text.trim_end_matches('\0'))
    }
}
