//! Parquet. Its rows become CSV, a few at a time, and are read as any other table.

use std::io::{self, Read};

use parquet::basic::{ConvertedType, Repetition, Type as Physical};
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;

use super::{guarded, push_field};
use crate::read::{Fault, Scalar};

const FORMAT: &str = "Parquet file";

/// The table as CSV with a header. A list is written `[5,3,0]`.
pub(in crate::read) struct Csv {
    rows: RowIter<'static>,
    line: io::Cursor<Vec<u8>>,
    pub(in crate::read) types: Vec<(usize, Scalar)>,
}

impl Csv {
    pub(in crate::read) fn open(file: impl ChunkReader + 'static) -> Result<Self, Fault> {
        let reader = guarded(FORMAT, || {
            SerializedFileReader::new(file).map_err(|error| Fault::damaged(FORMAT, error))
        })?;
        let mut header = Vec::new();
        let columns = reader.metadata().file_metadata().schema().get_fields();
        for column in columns {
            // In text, one unknown name on a line is a title.
            let name = if columns.len() == 1 { "puzzle" } else { column.name() };
            push_field(&mut header, &name.replace(['\n', '\r'], " "));
            header.push(b',');
        }
        end_line(&mut header);
        let types =
            columns.iter().enumerate().filter_map(|(at, column)| Some((at, scalar_of(column)?))).collect();
        Ok(Self { types, rows: RowIter::from_file_into(Box::new(reader)), line: io::Cursor::new(header) })
    }

    /// Writes the next row, or nothing at the end.
    fn next_row(&mut self) -> Result<(), Fault> {
        self.line.set_position(0);
        let line = self.line.get_mut();
        line.clear();
        let row =
            guarded(FORMAT, || self.rows.next().transpose().map_err(|error| Fault::damaged(FORMAT, error)))?;
        if let Some(row) = row {
            for (_, field) in row.get_column_iter() {
                push_value(line, field);
                line.push(b',');
            }
            end_line(line);
        }
        Ok(())
    }
}

impl Read for Csv {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            self.next_row().map_err(io::Error::other)?;
        }
        self.line.read(buffer)
    }
}

/// Dates, times, decimals and integers that may not fit 63 bits are left as text.
fn scalar_of(column: &Type) -> Option<Scalar> {
    use ConvertedType::{INT_8, INT_16, INT_32, INT_64, NONE, UINT_8, UINT_16, UINT_32};
    let info = column.get_basic_info();
    if !column.is_primitive() || info.repetition() == Repetition::REPEATED {
        return None;
    }
    match (column.get_physical_type(), info.converted_type()) {
        (Physical::BOOLEAN, _) => Some(Scalar::Boolean),
        (Physical::FLOAT | Physical::DOUBLE, _) => Some(Scalar::Float),
        (Physical::INT32 | Physical::INT64, NONE)
        | (_, INT_8 | INT_16 | INT_32 | INT_64 | UINT_8 | UINT_16 | UINT_32) => Some(Scalar::Integer),
        _ => None,
    }
}

fn end_line(line: &mut Vec<u8>) {
    line.pop();
    line.push(b'\n');
}

fn push_value(line: &mut Vec<u8>, field: &Field) {
    /// A quoted field of CSV may span lines only up to some length.
    const LONGEST_LINES: usize = 1 << 13;
    match field {
        Field::Null => {}
        Field::Str(text) if text.len() > LONGEST_LINES => push_field(line, &text.replace(['\n', '\r'], " ")),
        Field::Str(text) => push_field(line, text),
        // Anything else that is binary, such as an image, is left out.
        Field::Bytes(bytes) => push_value(line, &Field::Str(bytes.as_utf8().unwrap_or_default().into())),
        Field::ListInternal(_) => {
            let mut list = Vec::new();
            push_list(&mut list, field);
            push_field(line, &String::from_utf8_lossy(&list));
        }
        Field::Group(_) | Field::MapInternal(_) => {}
        other => push_field(line, &other.to_string()),
    }
}

fn push_list(text: &mut Vec<u8>, field: &Field) {
    match field {
        Field::ListInternal(list) => {
            text.push(b'[');
            for (at, item) in list.elements().iter().enumerate() {
                text.extend((at > 0).then_some(b','));
                push_list(text, item);
            }
            text.push(b']');
        }
        Field::Str(item) => text.extend(format!("{item:?}").bytes()),
        Field::Group(_) | Field::MapInternal(_) | Field::Bytes(_) => text.extend(b"...."),
        Field::Int(cell) => text.extend(itoa::Buffer::new().format(*cell).bytes()),
        Field::Long(cell) => text.extend(itoa::Buffer::new().format(*cell).bytes()),
        other => text.extend(other.to_string().bytes()),
    }
}
