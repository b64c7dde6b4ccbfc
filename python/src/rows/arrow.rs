//! Columns of pyarrow, polars and pandas, by the Arrow PyCapsule interface, which copies nothing.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{Array, ArrayRef, downcast_dictionary_array, downcast_integer_array, make_array};
use arrow_schema::DataType;
use gridmill::Grid;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::{Owner, Rows, grid_of_integers, grid_of_text, shape_of_cells};
use crate::failure::invalid;

pub(super) struct Column {
    /// Each chunk, after the index of its first row.
    chunks: Vec<(usize, ArrayRef)>,
    len: usize,
}

impl Column {
    /// Takes the capsule of a stream, or the two of an array.
    #[expect(unsafe_code, reason = "the interface passes pointers")]
    pub(super) fn import(exported: &Bound<'_, PyAny>) -> PyResult<Self> {
        let chunks = if let Ok(stream) = exported.cast::<PyCapsule>() {
            let stream = stream.pointer_checked(Some(c"arrow_array_stream"))?;
            // SAFETY: a capsule of this name holds an ArrowArrayStream, which its consumer may move out.
            unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) }.and_then(Iterator::collect)
        } else {
            let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) = exported.extract()?;
            let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
            let array = array.pointer_checked(Some(c"arrow_array"))?;
            // SAFETY: capsules of these names hold an ArrowArray, which may be moved out, and its
            // ArrowSchema. `exported` keeps both alive.
            let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.cast().as_ptr()), schema.as_ref()) };
            data.map(|data| vec![make_array(data)])
        };
        let mut column = Self { chunks: Vec::new(), len: 0 };
        for chunk in chunks.map_err(|cause| invalid(format!("cannot read the column: {cause}")))? {
            let start = column.len;
            column.len += chunk.len();
            column.chunks.push((start, chunk));
        }
        Ok(column)
    }
}

impl Owner for Column {
    fn rows(&self) -> Box<dyn Rows + '_> {
        Box::new(self)
    }
}

impl Rows for &Column {
    fn len(&self) -> usize {
        self.len
    }

    fn grid(&self, index: usize) -> Result<Grid, String> {
        let (start, chunk) = &self.chunks[self.chunks.partition_point(|&(start, _)| start <= index) - 1];
        grid_at(chunk, index - start)
    }

    fn is_flat(&self) -> bool {
        matches!(
            self.chunks.first().map(|(_, chunk)| chunk.data_type()),
            Some(DataType::List(cell) | DataType::LargeList(cell) | DataType::FixedSizeList(cell, _))
                if cell.data_type().is_integer()
        )
    }
}

fn grid_at(array: &dyn Array, at: usize) -> Result<Grid, String> {
    let of_bytes = |bytes| grid_of_text(str::from_utf8(bytes).map_err(|_| "it is not valid Unicode")?);
    match array.data_type() {
        kind if kind.is_null() || array.is_null(at) => Err("it is null".into()),
        DataType::Utf8 => grid_of_text(array.as_string::<i32>().value(at)),
        DataType::LargeUtf8 => grid_of_text(array.as_string::<i64>().value(at)),
        DataType::Utf8View => grid_of_text(array.as_string_view().value(at)),
        DataType::Binary => of_bytes(array.as_binary::<i32>().value(at)),
        DataType::LargeBinary => of_bytes(array.as_binary::<i64>().value(at)),
        DataType::BinaryView => of_bytes(array.as_binary_view().value(at)),
        kind => downcast_dictionary_array! {
            array => grid_at(array.values(), array.key(at).ok_or("it is null")?),
            _ => {
                let list = items_of(array, at);
                grid_of_list(list.ok_or_else(|| format!("expected a string or a list of integers, not {kind}"))?)
            }
        },
    }
}

/// Some consecutive items of an array.
type Items<'a> = (&'a dyn Array, Range<usize>);

/// The items of the list at `at`, if `array` holds lists.
fn items_of(array: &dyn Array, at: usize) -> Option<Items<'_>> {
    if let Some(lists) = array.as_fixed_size_list_opt() {
        let length = lists.value_length() as usize;
        Some((lists.values(), at * length..(at + 1) * length))
    } else if let Some(lists) = array.as_list_opt::<i32>() {
        Some((lists.values(), lists.offsets()[at] as usize..lists.offsets()[at + 1] as usize))
    } else {
        let lists = array.as_list_opt::<i64>()?;
        Some((lists.values(), lists.offsets()[at] as usize..lists.offsets()[at + 1] as usize))
    }
}

fn grid_of_list(list: Items) -> Result<Grid, String> {
    let (cells, range) = if list.0.data_type().is_nested() { cells_of_rows(list)? } else { list };
    let shape = shape_of_cells(range.len())?;
    if cells.null_count() > 0
        && let Some((cell, _)) = shape.cells().zip(range.clone()).find(|&(_, at)| cells.is_null(at))
    {
        return Err(format!("{cell} is null; a blank is 0"));
    }
    downcast_integer_array! {
        cells => grid_of_integers(shape, cells.values()[range].iter()),
        kind => Err(format!("expected integers, not {kind}"))
    }
}

/// The rows of a list lie end to end, so once they are known to be square, their cells are one range.
fn cells_of_rows((rows, range): Items) -> Result<Items, String> {
    let (side, mut all) = (range.len(), None::<Items>);
    for (number, at) in (1..).zip(range) {
        let (cells, row) =
            items_of(rows, at).ok_or_else(|| format!("expected rows, not {}", rows.data_type()))?;
        if rows.is_null(at) {
            return Err(format!("row {number} is null"));
        } else if row.len() != side {
            return Err(format!("row {number} has {} cells, where there are {side} rows", row.len()));
        }
        all = Some((cells, all.map_or(row.start, |(_, before)| before.start)..row.end));
    }
    all.ok_or_else(|| "it has no rows".into())
}
