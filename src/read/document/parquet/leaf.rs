//! One column of plain values, with the levels that place each in its row.

use std::ops::Range;
use std::sync::Arc;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, ByteArray, DataType, Int96};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::ColumnDescPtr;

use super::{FORMAT, Source, pages};
use crate::read::Fault;

pub(super) struct LeafReader {
    column: ColumnDescPtr,
    reader: ColumnReader,
    /// How many levels the last batch had. The next mostly has as many.
    room: usize,
}

/// Some rows of a leaf.
pub(super) struct Leaf {
    pub(super) column: ColumnDescPtr,
    pub(super) levels: Levels,
    /// Those that are not null.
    pub(super) values: Values,
    /// The same, if they are integers in a list and all small.
    pub(super) small: Option<Vec<i8>>,
    /// Where each row starts, and where the last ends.
    starts: Vec<Cursor>,
}

/// Either is empty if the schema allows only 0.
pub(super) struct Levels {
    pub(super) definition: Vec<i16>,
    pub(super) repetition: Vec<i16>,
}

pub(super) enum Values {
    Truths(Vec<bool>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Int96(Vec<Int96>),
    Floats(Vec<f32>),
    Doubles(Vec<f64>),
    Bytes(Vec<ByteArray>),
}

/// A place in a leaf.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub(super) level: usize,
    pub(super) value: usize,
}

impl LeafReader {
    pub(super) fn open(file: &Arc<Source>, chunk: &ColumnChunkMetaData, rows: usize) -> Result<Self, Fault> {
        let column = chunk.column_descr_ptr();
        let reader = get_column_reader(Arc::clone(&column), pages::open(file, chunk, rows)?);
        Ok(Self { column, reader, room: 0 })
    }

    pub(super) fn read(&mut self, rows: usize) -> Result<Leaf, Fault> {
        use ColumnReader::*;
        let mut levels =
            Levels { definition: Vec::with_capacity(self.room), repetition: Vec::with_capacity(self.room) };
        let values = match &mut self.reader {
            BoolColumnReader(reader) => Values::Truths(levels.read(reader, rows)?),
            Int32ColumnReader(reader) => Values::Int32(levels.read(reader, rows)?),
            Int64ColumnReader(reader) => Values::Int64(levels.read(reader, rows)?),
            Int96ColumnReader(reader) => Values::Int96(levels.read(reader, rows)?),
            FloatColumnReader(reader) => Values::Floats(levels.read(reader, rows)?),
            DoubleColumnReader(reader) => Values::Doubles(levels.read(reader, rows)?),
            ByteArrayColumnReader(reader) => Values::Bytes(levels.read(reader, rows)?),
            FixedLenByteArrayColumnReader(reader) => {
                Values::Bytes(levels.read(reader, rows)?.into_iter().map(ByteArray::from).collect())
            }
        };
        let small = match &values {
            _ if self.column.max_rep_level() == 0 || !super::scalar::is_plain_integer(&self.column) => None,
            Values::Int32(values) => narrowed(values),
            Values::Int64(values) => narrowed(values),
            _ => None,
        };
        self.room = levels.definition.len();
        let starts = levels.starts(rows, self.column.max_def_level(), values.len() == self.room);
        if starts.len() != rows + 1 {
            return Err(Fault::damaged(FORMAT, "its columns differ in length"));
        }
        Ok(Leaf { column: Arc::clone(&self.column), levels, values, small, starts })
    }
}

/// Two passes with no branch, so that both are vectorised.
fn narrowed<T: Copy + Into<i64>>(values: &[T]) -> Option<Vec<i8>> {
    let excess = values.iter().fold(0, |excess, &value| excess | value.into().wrapping_add(128) >> 8);
    (excess == 0).then(|| values.iter().map(|&value| value.into() as i8).collect())
}

impl Levels {
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
    ) -> Result<Vec<T::T>, Fault> {
        let mut values = Vec::with_capacity(self.definition.capacity());
        let (read, ..) =
            reader.read_records(rows, Some(&mut self.definition), Some(&mut self.repetition), &mut values)?;
        if read == rows { Ok(values) } else { Err(Fault::damaged(FORMAT, "a column ends early")) }
    }

    fn starts(&self, rows: usize, defined: i16, has_no_null: bool) -> Vec<Cursor> {
        let (mut starts, mut at) = (Vec::with_capacity(rows + 1), Cursor::default());
        let (count, mut length) = (self.repetition.len().max(rows), 1);
        while at.level < count {
            starts.push(at);
            if let Some(rest) = self.repetition.get(at.level + 1..) {
                length = 1 + run_length(rest, 1, length - 1);
            }
            let levels = self.definition.get(at.level..at.level + length).filter(|_| !has_no_null);
            at.value +=
                levels.map_or(length, |levels| levels.iter().filter(|&&level| level == defined).count());
            at.level += length;
        }
        starts.push(at);
        starts
    }
}

/// How many levels at the start are at least `least`. Lists are mostly of one length, so a `guess` is tried first.
pub(super) fn run_length(levels: &[i16], least: i16, guess: usize) -> usize {
    let is_run = |run: &[i16]| run.iter().fold(true, |all, &level| all & (level >= least));
    let known = if levels.get(..guess).is_some_and(is_run) { guess } else { 0 };
    known + levels[known..].iter().take_while(|&&level| level >= least).count()
}

impl Leaf {
    pub(super) fn row(&self, row: usize) -> Range<Cursor> {
        self.starts[row]..self.starts[row + 1]
    }

    pub(super) fn definition(&self, level: usize) -> i16 {
        self.levels.definition.get(level).copied().unwrap_or(0)
    }

    pub(super) fn repetition(&self, level: usize) -> i16 {
        self.levels.repetition.get(level).copied().unwrap_or(0)
    }
}

impl Values {
    fn len(&self) -> usize {
        match self {
            Self::Truths(values) => values.len(),
            Self::Int32(values) => values.len(),
            Self::Int64(values) => values.len(),
            Self::Int96(values) => values.len(),
            Self::Floats(values) => values.len(),
            Self::Doubles(values) => values.len(),
            Self::Bytes(values) => values.len(),
        }
    }

    /// A value as it lies in memory.
    pub(super) fn bytes(&self, at: usize) -> &[u8] {
        match self {
            Self::Truths(values) => values[at].as_bytes(),
            Self::Int32(values) => values[at].as_bytes(),
            Self::Int64(values) => values[at].as_bytes(),
            Self::Int96(values) => values[at].as_bytes(),
            Self::Floats(values) => values[at].as_bytes(),
            Self::Doubles(values) => values[at].as_bytes(),
            Self::Bytes(values) => values[at].as_bytes(),
        }
    }
}
