//! The grids that one value holds: a string, a flat list of cells, a list of rows, or prose.

use std::sync::Arc;

use super::{Member, Members, Value};
use crate::grid::{Alphabet, Grid, Shape};
use crate::read::text::{self, Spelled, Token, quick};
use crate::read::{Answer, Fault, Options};

pub(super) type Reading = Result<Spelled, Fault>;

/// A longer list is no single grid, however it is indented.
const LONGEST_GRID: usize = 1 << 16;

/// The 9x9 of the commonest values: 81 digits and dots, or integers in one list or nine.
#[inline(always)]
pub(super) fn classic(value: &Value) -> Option<Grid> {
    let digits: &[i8; 81] = match value {
        Value::Text(text) => return quick::classic(text.as_bytes().try_into().ok()?),
        Value::Digits(cells) => (*cells).try_into().ok()?,
        Value::List(Members::NineRows(cells)) => cells,
        Value::List(Members::Written(text, _)) => return classic_in_json(text),
        _ => return None,
    };
    let digits = digits.map(i8::cast_unsigned);
    (digits.iter().fold(0, |largest, &digit| digit.max(largest)) <= 9).then(|| Grid::classic(digits))
}

/// The 9x9 of a list as JSON writes it. Its parser would take ten times as long.
fn classic_in_json(list: &str) -> Option<Grid> {
    const FLAT: usize = "[]".len() + 81 + 80;
    const NESTED: usize = FLAT + 9 * "[]".len();
    let (mut packed, mut length) = ([0; 256], 0);
    for byte in Some(list).filter(|list| list.len() <= 2048 && list.starts_with('['))?.bytes() {
        packed[length % 256] = byte;
        length += usize::from(byte > b' ');
    }
    let (mut symbols, mut is_regular) = ([0; 81], true);
    for (row, symbols) in symbols.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        let start = match length {
            FLAT => 1 + 18 * row,
            NESTED if packed[1 + 20 * row] == b'[' && packed[19 + 20 * row] == b']' => 2 + 20 * row,
            _ => return None,
        };
        *symbols = std::array::from_fn(|column| packed[start + 2 * column]);
        is_regular &= (0..8).all(|column| packed[start + 2 * column + 1] == b',');
    }
    quick::classic(&symbols).filter(|_| is_regular)
}

/// Whether `text` is what a spreadsheet's Number format makes of a 9x9: fifteen digits, and then zeros.
#[inline]
pub(super) fn is_rounded(text: &str) -> bool {
    text.as_bytes().get(15..) == Some(&[b'0'; 66]) && !text.starts_with('0')
}

/// The grid that `value` is, or its fault if it is nearly one. Where one is `expected`, less is near enough.
pub(super) fn grid_in(value: &Value, expected: bool, options: &Options) -> Option<Reading> {
    if let Some(grid) = classic(value).filter(|_| options.is_classic_plain()) {
        return Some(Ok((grid, Alphabet::Standard)));
    }
    if let Value::Text(text) = value {
        return text::seems_a_puzzle(text, options);
    }
    let items = (value.is_list() && value.size() <= LONGEST_GRID).then(|| value.members(LONGEST_GRID))??;
    if items.iter().all(|item| item.value.is_list()) {
        let rows: Option<Vec<_>> = items.iter().map(|row| row.value.members(LONGEST_GRID)).collect();
        return of_rows(&rows?, expected, options);
    }
    match cells(&items) {
        Some(tokens) => of_cells(&tokens, expected, options),
        None => of_strings(&items, options),
    }
}

/// Each grid in a text, and each near miss.
pub(super) fn grids_among(text: &str, options: &Options) -> Vec<Reading> {
    let options = Options {
        shape: options.shape,
        alphabet: options.alphabet,
        want_answers: true,
        ..Options::default()
    };
    let mut readings = Vec::new();
    for record in text::read(text.replace("\\n", "\n").as_bytes(), &Arc::new(options)).0 {
        let answer = match record.answer() {
            Some(Answer::Grid(answer)) => Some(Ok((answer.clone(), record.alphabet))),
            _ => None,
        };
        match record.puzzle {
            // Instructions list the digits, or show a row or two.
            Err(Fault::NoPuzzle | Fault::RowCount { found: ..=2, .. } | Fault::CellCount(..=13)) => {}
            reading => readings.push(reading.map(|grid| (grid, record.alphabet))),
        }
        readings.extend(answer);
    }
    readings
}

/// The items as cells, if nearly all can be.
fn cells(items: &[Member]) -> Option<Vec<Token>> {
    let token = |item: &Member| match &item.value {
        Value::Null => Some(Token::Empty),
        Value::Integer(number @ 0..100) => Some(Token::Number(*number as u32)),
        Value::Integer(_) | Value::Number(_) => Token::of_word(&item.value.text()),
        // More digits than three are a row.
        Value::Text(word)
            if word.len() > 3 && word.trim().bytes().skip(2).any(|byte| byte.is_ascii_digit()) =>
        {
            Token::of_word(word.trim()).filter(|_| word.contains('.'))
        }
        Value::Text(word) => Token::of_word(word.trim()),
        _ => None,
    };
    let tokens: Vec<Token> = items.iter().map(|item| token(item).unwrap_or(Token::Word)).collect();
    (tokens.iter().filter(|&&token| token == Token::Word).count() * 4 <= tokens.len()).then_some(tokens)
}

fn of_cells(tokens: &[Token], expected: bool, options: &Options) -> Option<Reading> {
    let side = (tokens.len() + 2).isqrt();
    let is_near =
        side >= Shape::MIN_SIDE && tokens.len() <= side * side + 2 && text::largest(tokens) <= side + 1;
    (is_near || expected && tokens.len() >= 14).then(|| text::grid_of(tokens, options))
}

fn of_rows(rows: &[Vec<Member>], expected: bool, options: &Options) -> Option<Reading> {
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let width = *widths.get(widths.len() / 2).filter(|&&width| width >= Shape::MIN_SIDE)?;
    if width >= 36 {
        // Each row is a puzzle, unless most have digits that only a grid of this side has.
        let is_row = |row: &&Vec<Member>| cells(row).is_some_and(|cells| text::largest(&cells) > width / 2);
        let is_square = rows.len() == width && rows.iter().filter(is_row).count() * 2 > width;
        return Shape::with_side(width).err().filter(|_| is_square).map(|error| Err(error.into()));
    }
    let is_tuple = |row: &Vec<Member>| row.iter().any(|cell| cell.value.size() >= 81);
    let Some(cells) =
        rows.iter().map(|row| cells(row).filter(|_| !is_tuple(row))).collect::<Option<Vec<_>>>()
    else {
        return holds_candidates(rows).then_some(Err(Fault::Candidates));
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
fn holds_candidates(rows: &[Vec<Member>]) -> bool {
    let cells = || rows.iter().flatten().map(|cell| &cell.value);
    let is_flat =
        |cell: &Value| !cell.any(|item| !matches!(item.value, Value::Integer(_) | Value::Number(_)));
    let is_nine = |cell: &&Value| cell.members(9).is_some_and(|items| items.len() == 9);
    rows.len() == 9
        && rows.iter().all(|row| row.len() == 9)
        && cells().all(|cell| !matches!(cell, Value::Object(_)) && is_flat(cell))
        && cells().filter(is_nine).count() < 61
        && cells().any(Value::is_list)
}

/// A grid with a string for each row.
fn of_strings(items: &[Member], options: &Options) -> Option<Reading> {
    let rows: Vec<&str> = items.iter().map(|item| item.value.as_str()).collect::<Option<_>>()?;
    let is_row = |row: &&str| row.len() < 36 || row.contains([' ', ',']) && row.len() < 100;
    let reading = rows.iter().all(is_row).then(|| text::seems_a_puzzle(&rows.join("\n"), options))??;
    let are_small_puzzles =
        rows.iter().filter(|row| text::puzzle_in(row, options).is_ok()).count() * 2 >= rows.len();
    Some(reading).filter(|reading| reading.is_ok() || !are_small_puzzles)
}
