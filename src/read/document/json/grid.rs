//! Whether a JSON value is one grid: a string, a flat list of cells, or a list of rows.

use serde_json::Value;

use crate::grid::Shape;
use crate::read::text::{self, Spelled, Token};
use crate::read::{Fault, Options};

/// A longer value is no single grid, however it is indented.
const LONGEST_GRID: usize = 1 << 16;

/// The grid that `json` is, or its fault if it is nearly one. Where one is `expected`, less is near enough.
pub(super) fn grid_in(json: &str, expected: bool, options: &Options) -> Option<Result<Spelled, Fault>> {
    if json.len() > LONGEST_GRID || !json.starts_with(['"', '[']) {
        return None;
    }
    match serde_json::from_str(json).ok()? {
        Value::String(string) => text::seems_a_puzzle(&string, options),
        Value::Array(items) if items.iter().all(Value::is_array) => of_rows(&items, expected, options),
        Value::Array(items) => match cells(&items) {
            Some(tokens) => of_cells(&tokens, expected, options),
            None => of_strings(&items, options),
        },
        _ => None,
    }
}

/// The items as cells, if nearly all can be.
fn cells(items: &[Value]) -> Option<Vec<Token>> {
    let token = |item: &Value| match item {
        Value::Null => Some(Token::Empty),
        Value::Number(number) => Token::of_word(&number.to_string()),
        Value::String(word) if word.len() <= 3 => Token::of_word(word.trim()),
        _ => None,
    };
    let tokens: Vec<Token> = items.iter().map(|item| token(item).unwrap_or(Token::Word)).collect();
    (tokens.iter().filter(|&&token| token == Token::Word).count() * 4 <= tokens.len()).then_some(tokens)
}

fn of_cells(tokens: &[Token], expected: bool, options: &Options) -> Option<Result<Spelled, Fault>> {
    let side = (tokens.len() + 2).isqrt();
    let is_near =
        side >= Shape::MIN_SIDE && tokens.len() <= side * side + 2 && text::largest(tokens) <= side + 1;
    (is_near || expected && tokens.len() >= 14).then(|| text::grid_of(tokens, options))
}

fn of_rows(rows: &[Value], expected: bool, options: &Options) -> Option<Result<Spelled, Fault>> {
    let rows: Vec<&Vec<Value>> = rows.iter().filter_map(Value::as_array).collect();
    let mut widths: Vec<usize> = rows.iter().map(|row| row.len()).collect();
    widths.sort_unstable();
    let width = *widths.get(widths.len() / 2).filter(|&&width| width >= Shape::MIN_SIDE)?;
    if width >= 36 {
        // Each row is a puzzle, unless most have digits that only a grid of this side has.
        let is_row = |row: &&&Vec<Value>| cells(row).is_some_and(|cells| text::largest(&cells) > width / 2);
        let is_square = rows.len() == width && rows.iter().filter(is_row).count() * 2 > width;
        return Shape::with_side(width).err().filter(|_| is_square).map(|error| Err(error.into()));
    }
    let Some(cells) = rows.iter().map(|row| cells(row)).collect::<Option<Vec<_>>>() else {
        return holds_candidates(&rows).then_some(Err(Fault::Candidates));
    };
    let tokens = cells.concat();
    let blank_rows = cells.iter().filter(|row| text::largest(*row) == 0).count();
    let are_small_puzzles = width == 16 && text::largest(&tokens) <= 4 && blank_rows * 2 < rows.len();
    if are_small_puzzles
        || !expected && (rows.len().abs_diff(width) > 2 || text::largest(&tokens) > width + 1)
    {
        return None;
    }
    Some(match rows.iter().position(|row| row.len() != width) {
        Some(at) => Err(Fault::RowWidth { row: at + 1, found: rows[at].len(), expected: width }),
        None if rows.len() != width => Err(Fault::RowCount { found: rows.len(), side: width }),
        None => text::grid_of(&tokens, options),
    })
}

/// Whether the cells are lists that differ in length, unlike the rows of several grids.
fn holds_candidates(rows: &[&Vec<Value>]) -> bool {
    let lengths = || rows.iter().copied().flatten().map(|cell| cell.as_array().map_or(1, Vec::len));
    let is_flat = |cell: &Value| {
        !cell.is_object() && cell.as_array().is_none_or(|list| list.iter().all(Value::is_number))
    };
    rows.len() == 9
        && rows.iter().all(|row| row.len() == 9 && row.iter().all(is_flat))
        && lengths().filter(|&length| length != 9).count() > 20
        && rows.iter().copied().flatten().any(Value::is_array)
}

/// A grid with a string for each row.
fn of_strings(items: &[Value], options: &Options) -> Option<Result<Spelled, Fault>> {
    let rows: Vec<&str> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
    let is_row = |row: &&str| row.len() < 36 || row.contains([' ', ',']) && row.len() < 100;
    let reading = rows.iter().all(is_row).then(|| text::seems_a_puzzle(&rows.join("\n"), options))??;
    let are_small_puzzles =
        rows.iter().filter(|row| text::puzzle_in(row, options).is_ok()).count() * 2 >= rows.len();
    Some(reading).filter(|reading| reading.is_ok() || !are_small_puzzles)
}
