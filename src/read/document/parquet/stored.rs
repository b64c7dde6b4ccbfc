//! Values of any type, carried from a Parquet input to a Parquet output without being understood.
//!
//! A value is packed leaf by leaf. A leaf is a count of entries, and an entry is a repetition level, the
//! definition levels that it lacks and, if it lacks none, the length and the bytes of a plain value.

use std::ops::Range;
use std::sync::Arc;

use bytes::{Buf, Bytes};
use parquet::basic::Repetition;
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{ByteArray, DataType, Int96};
use parquet::errors::Result;
use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::schema::types::Type;

use super::leaf::Leaf;

/// The types of a table's columns.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Schema {
    /// `None` for a grid that had a column for each cell.
    pub(crate) types: Vec<Option<Arc<Type>>>,
    /// What Arrow knows beyond Parquet, such as time zones. It is true only of these very types.
    pub(crate) arrow: Option<KeyValue>,
}

impl Schema {
    pub(super) fn new(file: &FileMetaData, spans: impl Iterator<Item = Range<usize>>) -> Self {
        let fields = file.schema().get_fields();
        let mut notes = file.key_value_metadata().into_iter().flatten();
        Self {
            types: spans.map(|span| (span.len() == 1).then(|| Arc::clone(&fields[span.start]))).collect(),
            arrow: notes.find(|note| note.key == "ARROW:schema").cloned(),
        }
    }
}

/// `column` under another name, and able to be null.
pub(crate) fn renamed(column: &Type, name: &str) -> Result<Type> {
    let info = column.get_basic_info();
    let is_repeated = info.has_repetition() && info.repetition() == Repetition::REPEATED;
    let repetition = if is_repeated { Repetition::REPEATED } else { Repetition::OPTIONAL };
    let (converted, logical) = (info.converted_type(), info.logical_type_ref().cloned());
    let id = info.has_id().then(|| info.id());
    match *column {
        Type::GroupType { ref fields, .. } => Type::group_type_builder(name)
            .with_fields(fields.clone())
            .with_repetition(repetition)
            .with_converted_type(converted)
            .with_logical_type(logical)
            .with_id(id)
            .build(),
        Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
            Type::primitive_type_builder(name, physical_type)
                .with_length(type_length)
                .with_scale(scale)
                .with_precision(precision)
                .with_repetition(repetition)
                .with_converted_type(converted)
                .with_logical_type(logical)
                .with_id(id)
                .build()
        }
    }
}

/// One row of the leaves of a column.
pub(super) fn pack<'l>(leaves: impl Iterator<Item = &'l Leaf>, row: usize) -> Vec<u8> {
    let mut packed = Vec::new();
    for leaf in leaves {
        let Range { start, end } = leaf.row(row);
        packed.extend(((end.level - start.level) as u32).to_le_bytes());
        let mut values = (start.value..end.value).map(|at| leaf.values.bytes(at));
        for level in start.level..end.level {
            let lacking = leaf.column.max_def_level() - leaf.definition(level);
            packed.extend([leaf.repetition(level) as u8, lacking as u8]);
            if let Some(value) = (lacking == 0).then(|| values.next()).flatten() {
                packed.extend((value.len() as u32).to_le_bytes());
                packed.extend(value);
            }
        }
    }
    packed
}

/// Writes the next leaf of each of `rows`, and takes it off. A row with no bytes is null.
pub(crate) fn unpack(writer: &mut ColumnWriter, rows: &mut [Bytes]) -> Result<()> {
    use ColumnWriter::*;
    match writer {
        BoolColumnWriter(writer) => write(writer, rows, |value| value[0] != 0),
        Int32ColumnWriter(writer) => write(writer, rows, |mut value| value.get_i32_ne()),
        Int64ColumnWriter(writer) => write(writer, rows, |mut value| value.get_i64_ne()),
        Int96ColumnWriter(writer) => {
            write(writer, rows, |mut it| Int96::from([(); 3].map(|()| it.get_u32_ne()).to_vec()))
        }
        FloatColumnWriter(writer) => write(writer, rows, |mut value| value.get_f32_ne()),
        DoubleColumnWriter(writer) => write(writer, rows, |mut value| value.get_f64_ne()),
        ByteArrayColumnWriter(writer) => write(writer, rows, ByteArray::from),
        FixedLenByteArrayColumnWriter(writer) => write(writer, rows, |value| ByteArray::from(value).into()),
    }
}

fn write<T: DataType>(
    writer: &mut ColumnWriterImpl<T>,
    rows: &mut [Bytes],
    decode: impl Fn(Bytes) -> T::T,
) -> Result<()> {
    let defined = writer.get_descriptor().max_def_level();
    let (mut values, mut definition, mut repetition) = (Vec::new(), Vec::new(), Vec::new());
    for row in rows {
        if row.is_empty() {
            repetition.push(0);
            definition.push(0);
            continue;
        }
        for _ in 0..row.get_u32_le() {
            repetition.push(row.get_u8().into());
            let lacking = i16::from(row.get_u8());
            definition.push(defined - lacking);
            if lacking == 0 {
                let length = row.get_u32_le() as usize;
                values.push(decode(row.split_to(length)));
            }
        }
    }
    writer.write_batch(&values, Some(&definition), Some(&repetition)).map(drop)
}
