//! Excel workbooks. Each sheet becomes CSV with a line a row, and is read as that.

use std::io::{Read, Seek};

use calamine::{DataRef, Reader, SheetType, Xlsx};

use super::{guarded, push_field};
use crate::grid::Shape;
use crate::read::Fault;
use crate::read::fault::MAX_BYTES;

const FORMAT: &str = "workbook";

/// Passes on the text of each sheet that has any.
pub(in crate::read) fn read(file: impl Read + Seek, emit: &mut dyn FnMut(Vec<u8>)) -> Result<(), Fault> {
    let mut book = guarded(FORMAT, || Xlsx::new(file).map_err(|error| Fault::damaged(FORMAT, error)))?;
    for sheet in book.sheets_metadata().to_vec().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let text = guarded(FORMAT, || text_of(&mut book, &sheet.name))?;
        if !text.is_empty() {
            emit(text);
        }
    }
    Ok(())
}

/// Calls `visit` with the row, the column and the text of each cell. An empty one may have a border.
fn each_cell(
    book: &mut Xlsx<impl Read + Seek>,
    sheet: &str,
    mut visit: impl FnMut(u32, u32, &str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(|error| Fault::damaged(FORMAT, error))?;
    while let Some(cell) = cells.next_cell().map_err(|error| Fault::damaged(FORMAT, error))? {
        let (row, column) = cell.get_position();
        match cell.get_value() {
            DataRef::Empty => visit(row, column, ""),
            DataRef::SharedString(text) => visit(row, column, text),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                visit(row, column, text)
            }
            // Past 15 digits a number has lost some, which its usual spelling would hide.
            DataRef::Float(number) if number.abs() >= 1e15 => {
                visit(row, column, &format!("{number:E}").replace('E', "E+"))
            }
            DataRef::Float(number) => visit(row, column, &number.to_string()),
            DataRef::Int(number) => visit(row, column, &number.to_string()),
            DataRef::Bool(value) => visit(row, column, &value.to_string()),
            DataRef::DateTime(date) => visit(row, column, &format!("day {date}")),
            DataRef::Error(error) => {
                visit(row, column, &format!("error {}", error.to_string().replace('#', "")))
            }
        }?;
    }
    Ok(())
}

fn text_of(book: &mut Xlsx<impl Read + Seek>, sheet: &str) -> Result<Vec<u8>, Fault> {
    let (mut top, mut left, mut right, mut has_text) = (u32::MAX, u32::MAX, 0, false);
    each_cell(book, sheet, |row, column, text| {
        (top, left, right) = (top.min(row), left.min(column), right.max(column));
        has_text |= !text.is_empty();
        Ok(())
    })?;
    if !has_text {
        return Ok(Vec::new());
    }
    // A grid that touches one edge of the sheet starts in its corner, though its first row or column be blank.
    let (top, left) = if top == 0 || left == 0 { (0, 0) } else { (top, left) };
    let mut csv =
        Csv { text: vec![b'\n'; (top as usize).min(MAX_BYTES)], row: top, column: left, left, right };
    each_cell(book, sheet, |row, column, text| csv.put(row, column, text))?;
    csv.move_to(csv.row.saturating_add(1), left)?;
    Ok(csv.text)
}

struct Csv {
    text: Vec<u8>,
    /// The cell that is being written.
    row: u32,
    column: u32,
    left: u32,
    right: u32,
}

impl Csv {
    fn put(&mut self, row: u32, column: u32, text: &str) -> Result<(), Fault> {
        if (row, column) < (self.row, self.column) {
            return Err(Fault::damaged(FORMAT, "its cells are out of order"));
        }
        self.move_to(row, column)?;
        push_field(&mut self.text, text);
        Ok(())
    }

    fn move_to(&mut self, row: u32, column: u32) -> Result<(), Fault> {
        while self.row < row {
            // Only the rows near a cell can be blank rows of a grid.
            let is_near = self.column > self.left || (row - self.row) as usize <= Shape::MAX_SIDE;
            self.pad_to(if is_near { self.right } else { self.column })?;
            self.text.push(b'\n');
            (self.row, self.column) = (self.row + 1, self.left);
        }
        self.pad_to(column)
    }

    fn pad_to(&mut self, column: u32) -> Result<(), Fault> {
        let length = self.text.len() + column.saturating_sub(self.column) as usize;
        if length > MAX_BYTES {
            return Err(Fault::LARGE_DOCUMENT);
        }
        self.text.resize(length, b',');
        self.column = column;
        Ok(())
    }
}
