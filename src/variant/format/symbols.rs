//! Cells in any side, prime ones too: a symbol each, or words that stand apart.

use crate::grid::{Grid, Shape};
use crate::variant::build::need;
use crate::variant::{Draft, Flaw};

/// The text of each cell, whatever brackets and separators lie between them.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let words =
        || text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.').filter(|it| !it.is_empty());
    if words().all(|word| word.len() <= 2 || word == "null") {
        return words().collect();
    }
    words().flat_map(|word| (0..word.len()).map(move |at| &word[at..=at])).collect()
}

/// The digit that a cell's text stands for, or 0 for a blank.
pub(super) fn number(cell: &str) -> Option<u32> {
    match cell.as_bytes() {
        b"." | b"null" => Some(0),
        [symbol] => char::from(*symbol).to_digit(17),
        _ => cell.parse().ok(),
    }
}

/// A puzzle with these givens, in the usual boxes if its side has any.
pub(crate) fn givens(text: &str) -> Result<Draft, Flaw> {
    let cells = split(text);
    let side = cells.len().isqrt();
    need!(side * side == cells.len(), "{} cells do not make a square", cells.len());
    let mut draft = Draft::of_side(side)?;
    for (at, cell) in cells.into_iter().enumerate() {
        match number(cell) {
            Some(0) => {}
            Some(number) => draft.give(at, number)?,
            None => {
                return Err(Flaw(format!("'{cell}' at {} is not a digit", Shape::flat(side).cell_at(at))));
            }
        }
    }
    Ok(draft)
}

/// The grid of `shape` that `text` spells, if it does.
pub(crate) fn grid(text: &str, shape: Shape) -> Option<Grid> {
    let digits = split(text).into_iter().map(|cell| u8::try_from(number(cell)?).ok());
    Grid::new(shape, &digits.collect::<Option<Vec<u8>>>()?).ok()
}
