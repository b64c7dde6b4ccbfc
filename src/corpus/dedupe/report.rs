//! The table that lists each repeat beside its original.

use super::{Fate, Role};
use crate::study::Origin;
use crate::variant::Sudoku;
use crate::write::{Column, Field, Kind, Table, TableFormat, Value};

/// What is said of the dropped puzzle, and then of its original.
const COLUMNS: [Column; 4] = [Column::File, Column::Index, Column::Line, Column::Puzzle];

pub(crate) fn table(format: TableFormat, to_terminal: bool) -> Table {
    let dropped = COLUMNS.map(|column| column.field(false));
    let original = dropped.clone().map(|field| Field { name: format!("original_{}", field.name), ..field });
    let against = Field { name: "against".into(), kind: Kind::Truth };
    Table::new(format, [&dropped[..], &original, &[against]].concat(), to_terminal)
}

/// Appends the row of `puzzle`, if its `fate` names an original.
pub(crate) fn write_row(table: &Table, origin: Origin, puzzle: Sudoku, fate: &Fate, out: &mut Vec<u8>) {
    let Some(original) = &fate.original else { return };
    let first = original.puzzle.as_ref().map_or(puzzle, Sudoku::Classic);
    let places = [
        (origin.file, origin.index, origin.record.line.map(u64::from), puzzle),
        (&original.location.file, original.location.index, original.location.line, first),
    ];
    table.row(out, |column| {
        let Some(&(file, index, line, puzzle)) = places.get(column / COLUMNS.len()) else {
            return Value::Truth(fate.earlier == Some(Role::Catalogue));
        };
        match COLUMNS[column % COLUMNS.len()] {
            Column::File => Value::Path(file),
            Column::Index => Value::Count(index),
            Column::Line => line.map_or(Value::Empty, Value::Count),
            _ => Value::of_puzzle(puzzle),
        }
    });
}
