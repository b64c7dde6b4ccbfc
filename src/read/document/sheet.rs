//! A sheet of a workbook: a table with a puzzle a row, or else grids that are drawn in its cells.

use crate::grid::Shape;
use crate::read::fault::MAX_BYTES;
use crate::read::fields::Value;
use crate::read::table::{Columns, Header, Row, Rows};
use crate::read::{Fault, Options, Record};

pub(super) const UNCOMPUTED: &str =
    "a formula with no stored value: open the workbook in a spreadsheet program, and save it";
const SPARSE: Fault =
    Fault::Limit("a sheet with more than the limit of 32 empty places for each of its cells");

#[derive(Default)]
pub(in crate::read) struct Sheet<'a> {
    /// In row order.
    cells: Vec<Cell<'a>>,
}

struct Cell<'a> {
    row: u32,
    column: u32,
    value: Value<'a>,
}

/// The place of each column that is in use, once the empty ones far from any cell are left out.
struct Places(Vec<(u32, usize)>);

impl<'a> Sheet<'a> {
    pub(super) fn put(&mut self, (row, column): (u32, u32), value: Value<'a>) -> Result<(), Fault> {
        if self.cells.last().is_some_and(|last| (row, column) <= (last.row, last.column)) {
            return Err(Fault::damaged("workbook", "its cells are out of order"));
        }
        self.cells.push(Cell { row, column, value });
        Ok(())
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell<'a>]> {
        self.cells.chunk_by(|one, next| one.row == next.row)
    }

    fn filled(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| !cell.value.is_missing())
    }

    /// Passes on the records of the sheet and returns true, if it is a table.
    pub(in crate::read) fn read_table(&self, options: &Options, emit: &mut dyn FnMut(Vec<Record>)) -> bool {
        const BATCH: usize = 2048;
        let places = Places::of(self.filled().map(|cell| cell.column), None, 0);
        let Some((columns, start)) = self.find_table(&places, options) else { return false };
        if let Some(fault) = &columns.fault {
            emit(vec![Record::fault(0, fault.clone())]);
            return true;
        }
        let mut rows = Rows::new(&columns, options);
        for cells in self.rows().skip(start) {
            let field = |at: usize| places.value(cells, at);
            rows.push(&Row {
                field,
                width: columns.width(),
                line: u64::from(cells[0].row) + 1,
                is_typed: true,
            });
            if rows.records.len() >= BATCH {
                emit(std::mem::take(&mut rows.records));
            }
        }
        emit(rows.finish());
        true
    }

    /// The columns, and how many rows come before the data.
    fn find_table(&self, places: &Places, options: &Options) -> Option<(Columns, usize)> {
        const MOST_COLUMNS: usize = 2048;
        let values = |cells: &[Cell<'a>]| -> Vec<Value<'a>> {
            (0..places.0.len().min(MOST_COLUMNS)).map(|at| places.value(cells, at)).collect()
        };
        let mut header: Option<(Header, usize)> = None;
        for (at, cells) in self.rows().enumerate().take(200) {
            let mut row = values(cells);
            if let Some((header, start)) = &header
                && let Some(columns) = header.over(&row[..header.width()], options)
            {
                return Some((columns, *start));
            }
            row.truncate(row.iter().rposition(|value| !value.is_missing()).map_or(0, |last| last + 1));
            let names = row.iter().map(|name| name.text().trim().into()).collect();
            match Header::of(names, options) {
                Some(own) if own.is_report() => return Some((own.alone(options), at + 1)),
                // A title may look like a header too.
                Some(own)
                    if header.as_ref().is_none_or(|(other, _)| other.named_puzzle(options).is_none()) =>
                {
                    header = Some((own, at + 1));
                }
                None if header.is_none() && !row.is_empty() => {
                    if let Some(columns) = Header::missing(&row, options) {
                        return Some((columns, at));
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// Whether some cell would hold a value if a spreadsheet program had saved the workbook.
    pub(in crate::read) fn uncomputed(&self) -> Option<Record> {
        let cell = self.cells.iter().find(|cell| matches!(cell.value, Value::Opaque(_)))?;
        Some(Record::fault(u64::from(cell.row) + 1, Fault::Unsupported(UNCOMPUTED)))
    }

    /// The sheet as the text reader knows a drawn grid: a line a row, with commas between its cells.
    pub(in crate::read) fn drawing(&self) -> Result<Vec<u8>, Fault> {
        let (Some(first), Some(_)) = (self.cells.first(), self.filled().next()) else {
            return Ok(Vec::new());
        };
        let columns = || self.cells.iter().map(|cell| cell.column);
        // A grid that touches one edge of the sheet starts in its corner, though its first row or column be blank.
        let in_corner = first.row == 0 || columns().any(|column| column == 0);
        let places = Places::of(columns(), in_corner.then_some(0), Shape::MAX_SIDE);
        let commas = places.0.last().map_or(0, |&(_, last)| last);
        let (mut text, mut room) = (Vec::new(), (1 << 20) + 32 * self.cells.len());
        let mut line = if in_corner { 0 } else { first.row };
        text.resize((line as usize).min(MAX_BYTES), b'\n');
        for cells in self.rows() {
            let gap = (cells[0].row - line) as usize;
            // Only the rows near a cell can be blank rows of a grid.
            let near = gap.min(Shape::MAX_SIDE);
            room = room
                .checked_sub((near + 1) * commas)
                .filter(|_| text.len() + gap < MAX_BYTES)
                .ok_or(SPARSE)?;
            text.resize(text.len() + gap - near, b'\n');
            text.extend([vec![b','; commas], vec![b'\n']].concat().repeat(near));
            let mut written = 0;
            for cell in cells {
                let place = places.of_column(cell.column);
                text.resize(text.len() + place - std::mem::replace(&mut written, place), b',');
                draw(&cell.value, &mut text);
                if text.len() > MAX_BYTES {
                    return Err(Fault::LARGE_DOCUMENT);
                }
            }
            text.resize(text.len() + commas - written, b',');
            text.push(b'\n');
            line = cells[0].row.saturating_add(1);
        }
        Ok(text)
    }
}

fn draw(value: &Value, line: &mut Vec<u8>) {
    let text = if matches!(value, Value::Opaque(_)) { "formula".into() } else { value.text() };
    if text.starts_with('#') && text.ends_with(['!', '?', 'A']) {
        // As it stands, `#REF!` would start a comment.
        line.extend(text.replace('#', "error ").bytes());
    } else if text.contains([',', '"', '\n', '\r']) {
        line.extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes());
    } else {
        line.extend(text.bytes());
    }
}

impl Places {
    /// Keeps at most `gap` empty columns before each of `columns`, from `left` if that is given.
    fn of(columns: impl Iterator<Item = u32>, left: Option<u32>, gap: usize) -> Self {
        let mut columns: Vec<u32> = columns.chain(left).collect();
        columns.sort_unstable();
        columns.dedup();
        let mut places: Vec<(u32, usize)> = Vec::new();
        for column in columns {
            let after = |&(last, place): &(u32, usize)| place + ((column - last) as usize).min(gap + 1);
            places.push((column, places.last().map_or(0, after)));
        }
        Self(places)
    }

    fn of_column(&self, column: u32) -> usize {
        self.0[self.0.partition_point(|&(own, _)| own < column)].1
    }

    /// The value among the `cells` of a row that lies in the `at`th column in use.
    fn value<'a>(&self, cells: &[Cell<'a>], at: usize) -> Value<'a> {
        let find = |&(column, _): &(u32, usize)| cells.binary_search_by_key(&column, |cell| cell.column).ok();
        self.0.get(at).and_then(find).map_or(Value::Null, |found| cells[found].value.clone())
    }
}
