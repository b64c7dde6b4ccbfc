//! Parquet output, a row group at a time.
//!
//! Parquet is stored by column, so workers cannot encode finished rows. They *stage* them instead:
//! each value as four bytes of length and then its bytes, with length 0 for null.

mod inherited;

use std::fs::File;
use std::io;
use std::sync::Arc;

use bytes::{Buf, Bytes};
use parquet::basic::Compression;
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::reader::SerializedFileReader;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::record::reader::RowIter;
use parquet::record::{Field as Stored, Row};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::Type;

pub(super) use self::inherited::Inherited;
use super::{Kind, Table, Value};
use crate::grid::Grid;
use crate::read::{ParquetSource, stored};

/// A row group ends with the row that passes this many staged bytes, wherever batches end.
const ROW_GROUP_BYTES: usize = 4 << 20;

/// A page is still in the cache when it is compressed.
const PAGE_BYTES: usize = 64 << 10;

/// Stands for the length of a string that is empty and not null.
const BLANK: u32 = u32::MAX;

#[inline(always)]
pub(super) fn stage(out: &mut Vec<u8>, value: Value, kind: Kind) {
    match value {
        Value::Empty => out.extend([0; 4]),
        Value::Blank => out.extend(BLANK.to_le_bytes()),
        Value::Count(count) => stage_bytes(out, |out| out.extend(count.to_le_bytes())),
        Value::Decimal(number) => stage_bytes(out, |out| out.extend(number.to_le_bytes())),
        Value::Truth(truth) => stage_bytes(out, |out| out.push(truth.into())),
        Value::Stored(packed) => stage_bytes(out, |out| out.extend(packed)),
        Value::Word(text) | Value::Path(text) | Value::Json(text) => stage_text(out, text, kind),
        Value::Text(text) => stage_text(out, &text, kind),
        Value::Grid(grid) => stage_grid(out, grid, kind),
        Value::NewGrid(grid) => stage_grid(out, &grid, kind),
    }
}

fn stage_grid(out: &mut Vec<u8>, grid: &Grid, kind: Kind) {
    stage_bytes(
        out,
        |out| if kind == Kind::Digits { out.extend(grid.digits()) } else { grid.write_line(out) },
    );
}

/// A column that is copied from another table comes as text, whatever its type.
fn stage_text(out: &mut Vec<u8>, text: &str, kind: Kind) {
    stage_bytes(out, |out| match kind {
        Kind::Count => out.extend(text.parse().into_iter().flat_map(i64::to_le_bytes)),
        Kind::Decimal => out.extend(text.parse().into_iter().flat_map(f64::to_le_bytes)),
        Kind::Truth => out.extend(text.parse::<bool>().map(u8::from)),
        Kind::Text | Kind::Digits => out.extend(text.as_bytes()),
    });
}

fn stage_bytes(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.extend([0; 4]);
    let start = out.len();
    write(out);
    let length = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// The bytes that the staged value at the start of `staged` takes up, its length included.
fn staged_length(mut staged: &[u8]) -> usize {
    4 + (staged.get_u32_le() % BLANK) as usize
}

/// The bytes of the first value of a staged row.
pub(crate) fn first_staged(row: &[u8]) -> &[u8] {
    &row[4..staged_length(row)]
}

/// Turns staged rows into the bytes of a file.
pub(super) struct Encoder {
    writer: SerializedFileWriter<Vec<u8>>,
    /// The staged values of the open row group.
    columns: Vec<(Staging, Vec<u8>)>,
    staged_bytes: usize,
}

#[derive(Clone, Copy)]
enum Staging {
    Own(Kind),
    /// As the input stored it, in this many leaves.
    Stored(usize),
}

impl Encoder {
    pub(super) fn new(table: &Table) -> Result<Self> {
        let (mut types, mut columns) = (Vec::new(), Vec::new());
        for (column, field) in table.fields().iter().enumerate() {
            let inherited = table.inherited.type_of(column);
            let template = inherited.map_or_else(|| type_of(field.kind), |it| Ok(Arc::clone(it)))?;
            // A user's column may have any name, so the name never goes through the schema parser.
            types.push(Arc::new(stored::renamed(&template, &field.name)?));
            let staging = inherited.map_or(Staging::Own(field.kind), |it| Staging::Stored(leaves(it)));
            columns.push((staging, Vec::new()));
        }
        let mut properties = WriterProperties::builder()
            .set_data_page_size_limit(PAGE_BYTES)
            .set_compression(Compression::SNAPPY)
            .set_key_value_metadata(table.inherited.notes_for(&types));
        // Their values hardly ever repeat, so a dictionary would only cost time, and no query asks for a range of grids.
        let grids = ["puzzle", "solution", "other_solution", "canonical"];
        for name in grids.into_iter().chain(["index", "line"]) {
            properties = properties.set_column_dictionary_enabled(name.into(), false);
        }
        for name in grids {
            properties = properties.set_column_statistics_enabled(name.into(), EnabledStatistics::None);
        }
        let schema = Type::group_type_builder("schema").with_fields(types).build()?;
        let writer = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties.build()))?;
        Ok(Self { writer, columns, staged_bytes: 0 })
    }

    /// Takes whole staged rows, and returns the bytes of the file that are ready.
    pub(super) fn push(&mut self, mut rows: &[u8]) -> Result<Vec<u8>> {
        while !rows.is_empty() {
            for (_, column) in &mut self.columns {
                let (value, rest) = rows.split_at(staged_length(rows));
                column.extend(value);
                self.staged_bytes += value.len();
                rows = rest;
            }
            if self.staged_bytes >= ROW_GROUP_BYTES {
                self.end_row_group()?;
            }
        }
        Ok(std::mem::take(self.writer.inner_mut()))
    }

    /// The rest of the file.
    pub(super) fn finish(mut self) -> Result<Vec<u8>> {
        if self.staged_bytes > 0 {
            self.end_row_group()?;
        }
        self.writer.into_inner()
    }

    fn end_row_group(&mut self) -> Result<()> {
        let mut group = self.writer.next_row_group()?;
        for (staging, staged) in &mut self.columns {
            let values = Bytes::from(std::mem::take(staged));
            let mut write = |write: &mut dyn FnMut(&mut SerializedColumnWriter) -> Result<()>| {
                let mut leaf = group.next_column()?.expect("the schema has each leaf");
                write(&mut leaf).and_then(|()| leaf.close())
            };
            match *staging {
                Staging::Own(kind) => write(&mut |leaf| write_column(leaf, kind, &values))?,
                Staging::Stored(leaves) => {
                    let share = |value: Option<&[u8]>| values.slice_ref(value.unwrap_or_default());
                    let mut rows: Vec<Bytes> = values_of(&values).map(share).collect();
                    (0..leaves)
                        .try_for_each(|_| write(&mut |leaf| stored::unpack(leaf.untyped(), &mut rows)))?;
                }
            }
            // The next row group fills the same memory.
            *staged = values.into();
            staged.clear();
        }
        self.staged_bytes = 0;
        group.close().map(drop)
    }
}

fn leaves(column: &Type) -> usize {
    if column.is_group() { column.get_fields().iter().map(|field| leaves(field)).sum() } else { 1 }
}

fn type_of(kind: Kind) -> Result<Arc<Type>> {
    let declaration = match kind {
        Kind::Text => "optional binary x (STRING);",
        Kind::Count => "optional int64 x;",
        Kind::Decimal => "optional double x;",
        Kind::Truth => "optional boolean x;",
        Kind::Digits => "optional group x (LIST) { repeated group list { required int32 element; } }",
    };
    let message = parse_message_type(&format!("message m {{ {declaration} }}"))?;
    Ok(Arc::clone(&message.get_fields()[0]))
}

/// Each staged value, or `None` for null.
fn values_of(mut staged: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
    std::iter::from_fn(move || {
        let value = (!staged.is_empty()).then(|| staged.split_off(..staged_length(staged)))??;
        Some((value != [0; 4]).then(|| &value[4..]))
    })
}

fn write_column(column: &mut SerializedColumnWriter, kind: Kind, staged: &Bytes) -> Result<()> {
    match kind {
        Kind::Text => write_scalars::<ByteArrayType>(column, staged, |text| staged.slice_ref(text).into()),
        Kind::Count => write_scalars::<Int64Type>(column, staged, |mut value| value.get_i64_le()),
        Kind::Decimal => write_scalars::<DoubleType>(column, staged, |mut value| value.get_f64_le()),
        Kind::Truth => write_scalars::<BoolType>(column, staged, |value| value[0] != 0),
        Kind::Digits => {
            values_of(staged).try_for_each(|digits| write_list(column, digits.unwrap_or_default()))
        }
    }
}

fn write_scalars<T: DataType>(
    column: &mut SerializedColumnWriter,
    staged: &[u8],
    decode: impl Fn(&[u8]) -> T::T,
) -> Result<()> {
    /// So few values stay in the cache until they are written.
    const BATCH: usize = 1024;
    let (mut values, mut present, mut defined) = (values_of(staged).peekable(), Vec::new(), Vec::new());
    while values.peek().is_some() {
        for value in values.by_ref().take(BATCH) {
            defined.push(i16::from(value.is_some()));
            present.extend(value.map(&decode));
        }
        column.typed::<T>().write_batch(&present, Some(&defined), None)?;
        present.clear();
        defined.clear();
    }
    Ok(())
}

fn write_list(column: &mut SerializedColumnWriter, digits: &[u8]) -> Result<()> {
    let elements: Vec<i32> = digits.iter().map(|&digit| digit.into()).collect();
    // Definition level 0 is a null list and 2 an element. Repetition level 0 starts a row.
    let defined = if digits.is_empty() { vec![0] } else { vec![2; digits.len()] };
    let repeated: Vec<i16> = (0..defined.len()).map(|at| i16::from(at > 0)).collect();
    column.typed::<Int32Type>().write_batch(&elements, Some(&defined), Some(&repeated)).map(drop)
}

/// The rows of a file that [`Encoder`] wrote, staged again.
pub(crate) fn restage(file: File) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
    let rows = RowIter::from_file_into(Box::new(SerializedFileReader::new(ParquetSource::File(file))?));
    Ok(rows.map(|row| Ok(restage_row(&row?))))
}

fn restage_row(row: &Row) -> Vec<u8> {
    fn write(out: &mut Vec<u8>, stored: &Stored) {
        match stored {
            Stored::Str(text) => out.extend(text.as_bytes()),
            Stored::Long(count) => out.extend(count.to_le_bytes()),
            Stored::Double(number) => out.extend(number.to_le_bytes()),
            Stored::Bool(truth) => out.push(u8::from(*truth)),
            Stored::Int(digit) => out.push(*digit as u8),
            Stored::ListInternal(list) => list.elements().iter().for_each(|digit| write(out, digit)),
            _ => {}
        }
    }
    let mut out = Vec::new();
    row.get_column_iter().for_each(|(_, stored)| stage_bytes(&mut out, |out| write(out, stored)));
    out
}
