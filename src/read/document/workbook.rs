//! The cells of each sheet of an `.xlsx`, `.xls` or `.ods` workbook.

use calamine::{Data, DataRef, Ods, Reader, SheetType, Xls, Xlsx};

use super::sheet::{Sheet, UNCOMPUTED};
use super::{Stored, guarded};
use crate::read::Fault;
use crate::read::fields::Value;

const FORMAT: &str = "workbook";

/// Passes on each sheet.
pub(in crate::read) fn read(file: Stored, emit: &mut dyn FnMut(&Sheet)) -> Result<(), Fault> {
    let mut start = [0; 2];
    file.read_exact(&mut start)?;
    let is_zip = start == *b"PK";
    let is_ods = is_zip
        && zip::ZipArchive::new(&mut *file).is_ok_and(|zip| zip.index_for_name("content.xml").is_some());
    file.rewind()?;
    guarded(FORMAT, || match (is_zip, is_ods) {
        (true, false) => sparse(Xlsx::new(file).map_err(damaged)?, emit),
        (true, true) => dense(Ods::new(file).map_err(damaged)?, emit),
        (false, _) => dense(Xls::new(file).map_err(damaged)?, emit),
    })
}

fn damaged(error: impl ToString) -> Fault {
    match error.to_string() {
        cause if cause.contains("password") => {
            Fault::Unsupported("a workbook that is protected by a password")
        }
        cause => Fault::damaged(FORMAT, cause),
    }
}

fn worksheets<'a>(book: &impl Reader<Stored<'a>>) -> Vec<String> {
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.map(|sheet| sheet.name.clone()).collect()
}

/// Only `.xlsx` can be read a cell at a time. An empty cell that it lists may have a border.
fn sparse(mut book: Xlsx<Stored>, emit: &mut dyn FnMut(&Sheet)) -> Result<(), Fault> {
    for name in worksheets(&book) {
        let (mut cells, mut sheet) = (book.worksheet_cells_reader(&name).map_err(damaged)?, Sheet::default());
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let value = match cell.value {
                DataRef::Empty if cell.formula.is_some() => Value::Opaque(UNCOMPUTED),
                DataRef::SharedString(text) => Value::Text(text.into()),
                other => value(other.into()),
            };
            sheet.put(cell.pos, value)?;
        }
        emit(&sheet);
    }
    Ok(())
}

fn dense<'a, R: Reader<Stored<'a>, Error: ToString>>(
    mut book: R,
    emit: &mut dyn FnMut(&Sheet),
) -> Result<(), Fault> {
    for name in worksheets(&book) {
        let (cells, mut sheet) = (book.worksheet_range(&name).map_err(damaged)?, Sheet::default());
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, data) in cells.used_cells() {
            sheet.put((top + row as u32, left + column as u32), value(data.clone()))?;
        }
        emit(&sheet);
    }
    Ok(())
}

fn value(data: Data) -> Value<'static> {
    match data {
        Data::Empty => Value::Null,
        Data::Bool(truth) => Value::Truth(truth),
        Data::Int(number) => Value::Integer(number),
        // Past 15 digits a number has lost some, which its usual spelling would hide.
        Data::Float(number) if number.abs() >= 1e15 => {
            Value::Number(format!("{number:E}").replace('E', "E+").into())
        }
        Data::Float(number) if number.fract() == 0.0 => Value::Integer(number as i64),
        Data::Float(number) if number.is_finite() => Value::Number(number.to_string().into()),
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            Value::Text(format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}").into())
        }
        Data::DateTime(span) => Value::Text(format!("PT{}S", (span.as_f64() * 86_400.0).round()).into()),
        other => Value::Text(other.to_string().into()),
    }
}
