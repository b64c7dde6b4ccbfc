//! Puzzles a line, and plain rows of a 9x9.

use super::{Fault, Record};
use crate::grid::{Alphabet, Grid, Shape};

pub(super) fn read(text: &[u8]) -> Vec<Record> {
    let (mut records, mut digits, mut start) = (Vec::new(), Vec::new(), 0);
    for (line, number) in text.split(|&byte| byte == b'\n').zip(1..) {
        if line.starts_with(b"#") {
            continue;
        }
        if digits.is_empty() {
            start = number;
        }
        let before = digits.len();
        let symbols = line.iter().filter(|byte| !byte.is_ascii_whitespace());
        digits.extend(symbols.map(|&symbol| char::from(symbol).to_digit(36).unwrap_or(0) as u8));
        if digits.len() == 81 || ![0, 9].contains(&(digits.len() - before)) {
            let grid = Shape::with_side(digits.len().isqrt()).ok().and_then(|s| Grid::new(s, &digits).ok());
            records.push(Record::new(start, grid.ok_or(Fault::CellCount(digits.len())), Alphabet::Standard));
            digits.clear();
        }
    }
    if !digits.is_empty() {
        records.push(Record::fault(start, Fault::CellCount(digits.len())));
    }
    records
}
