//! Parquet output, a row group at a time.
//!
//! Parquet is stored by column, so workers cannot encode finished rows. They *stage* them instead:
//! each value as four bytes of length and then its bytes, with length 0 for null.

use std::fs::File;
use std::io;
use std::sync::Arc;

use bytes::{Buf, Bytes};
use parquet::basic::Compression;
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::SerializedFileReader;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::record::reader::RowIter;
use parquet::record::{Field as Stored, Row};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::Type;

use super::{Field, Kind, Value};

/// A row group ends with the row that passes this many staged bytes, wherever batches end.
const ROW_GROUP_BYTES: usize = 4 << 20;

pub(super) fn stage(out: &mut Vec<u8>, value: Value, kind: Kind) {
    stage_bytes(out, |out| match value {
        Value::Empty => {}
        Value::Count(count) => out.extend(count.to_le_bytes()),
        Value::Decimal(number) => out.extend(number.to_le_bytes()),
        Value::Truth(truth) => out.push(truth.into()),
        Value::Word(text) | Value::Path(text) | Value::Json(text) => stage_text(out, text, kind),
        Value::Text(text) => stage_text(out, &text, kind),
        Value::Grid(grid) if kind == Kind::Digits => out.extend(grid.digits()),
        Value::Grid(grid) => grid.write_line(out),
        Value::NewGrid(grid) if kind == Kind::Digits => out.extend(grid.digits()),
        Value::NewGrid(grid) => grid.write_line(out),
    });
}

/// A column that is copied from another table comes as text, whatever its type.
fn stage_text(out: &mut Vec<u8>, text: &str, kind: Kind) {
    match kind {
        Kind::Count => out.extend(text.parse().into_iter().flat_map(i64::to_le_bytes)),
        Kind::Decimal => out.extend(text.parse().into_iter().flat_map(f64::to_le_bytes)),
        Kind::Truth => out.extend(text.parse::<bool>().map(u8::from)),
        Kind::Text | Kind::Digits => out.extend(text.as_bytes()),
    }
}

fn stage_bytes(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len() + 4;
    out.resize(start, 0);
    write(out);
    let length = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// The bytes that the staged value at the start of `staged` takes up, its length included.
fn staged_length(mut staged: &[u8]) -> usize {
    4 + staged.get_u32_le() as usize
}

/// The bytes of the first value of a staged row.
pub(crate) fn first_staged(row: &[u8]) -> &[u8] {
    &row[4..staged_length(row)]
}

/// Turns staged rows into the bytes of a file.
pub(super) struct Encoder {
    writer: SerializedFileWriter<Vec<u8>>,
    /// The staged values of the open row group.
    columns: Vec<(Kind, Vec<u8>)>,
    staged_bytes: usize,
}

impl Encoder {
    pub(super) fn new(fields: &[Field]) -> Result<Self> {
        let schema = Type::group_type_builder("schema")
            .with_fields(fields.iter().map(column_type).collect::<Result<_>>()?);
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        Ok(Self {
            writer: SerializedFileWriter::new(Vec::new(), Arc::new(schema.build()?), Arc::new(properties))?,
            columns: fields.iter().map(|field| (field.kind, Vec::new())).collect(),
            staged_bytes: 0,
        })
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
        for (kind, staged) in &mut self.columns {
            let mut column = group.next_column()?.expect("the schema has a column for each field");
            write_column(&mut column, *kind, std::mem::take(staged).into())?;
            column.close()?;
        }
        self.staged_bytes = 0;
        group.close().map(drop)
    }
}

fn column_type(field: &Field) -> Result<Arc<Type>> {
    let declaration = match field.kind {
        Kind::Text => "optional binary x (STRING);",
        Kind::Count => "optional int64 x;",
        Kind::Decimal => "optional double x;",
        Kind::Truth => "optional boolean x;",
        Kind::Digits => "optional group x (LIST) { repeated group list { required int32 element; } }",
    };
    let message = parse_message_type(&format!("message m {{ {declaration} }}"))?;
    let template = &message.get_fields()[0];
    let info = template.get_basic_info();
    // A user's column may have any name, so the name never goes through the schema parser.
    let named = if template.is_group() {
        let group = Type::group_type_builder(&field.name).with_fields(template.get_fields().to_vec());
        group.with_repetition(info.repetition()).with_logical_type(info.logical_type_ref().cloned()).build()
    } else {
        let leaf = Type::primitive_type_builder(&field.name, template.get_physical_type());
        leaf.with_repetition(info.repetition()).with_logical_type(info.logical_type_ref().cloned()).build()
    };
    named.map(Arc::new)
}

fn write_column(column: &mut SerializedColumnWriter, kind: Kind, mut staged: Bytes) -> Result<()> {
    let values = std::iter::from_fn(|| {
        (!staged.is_empty()).then(|| staged.split_to(staged_length(&staged)).slice(4..))
    });
    match kind {
        Kind::Text => write_scalars::<ByteArrayType>(column, values, ByteArray::from),
        Kind::Count => write_scalars::<Int64Type>(column, values, |mut value| value.get_i64_le()),
        Kind::Decimal => write_scalars::<DoubleType>(column, values, |mut value| value.get_f64_le()),
        Kind::Truth => write_scalars::<BoolType>(column, values, |value| value[0] != 0),
        Kind::Digits => values.into_iter().try_for_each(|digits| write_list(column, &digits)),
    }
}

fn write_scalars<T: DataType>(
    column: &mut SerializedColumnWriter,
    values: impl Iterator<Item = Bytes>,
    decode: impl Fn(Bytes) -> T::T,
) -> Result<()> {
    let (mut present, mut defined) = (Vec::new(), Vec::new());
    for value in values {
        defined.push(i16::from(!value.is_empty()));
        present.extend((!value.is_empty()).then(|| decode(value)));
    }
    column.typed::<T>().write_batch(&present, Some(&defined), None).map(drop)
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
    let rows = RowIter::from_file_into(Box::new(SerializedFileReader::new(file)?));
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
