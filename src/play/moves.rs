//! Moves, and their spelling in a saved game.

use std::fmt;

use crate::grid::{Cell, Shape};

/// Anything that a player does to the grid and can undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Enters a digit, which covers the pencil marks that it rules out in other cells.
    Place(Cell, u8),
    /// Clears a cell's entry, which uncovers those marks; or, if it has none, its own pencil marks.
    Erase(Cell),
    /// Adds a pencil mark, or takes it away.
    Mark(Cell, u8),
    /// Gives every blank cell the marks that the rules allow, and no others.
    MarkAll,
    /// Goes back to the givens.
    Restart,
}

impl Move {
    /// Reads what `Display` writes. `None` unless it is a move on a grid of `shape`.
    pub(crate) fn parse(text: &str, shape: Shape) -> Option<Self> {
        let number = |text: &str| text.parse().ok().filter(|&n: &u8| (1..=shape.side()).contains(&n.into()));
        let Some((cell, value)) = text.split_once(['=', '~']) else {
            return [Self::MarkAll, Self::Restart].into_iter().find(|named| named.to_string() == text);
        };
        let (row, column) = cell.strip_prefix('r')?.split_once('c')?;
        let cell = Cell::new(usize::from(number(row)? - 1), usize::from(number(column)? - 1));
        Some(match (text.contains('~'), value) {
            (true, _) => Self::Mark(cell, number(value)?),
            (false, "0") => Self::Erase(cell),
            (false, _) => Self::Place(cell, number(value)?),
        })
    }

    /// The cell that the move is made in, if there is just one.
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Self::Place(cell, _) | Self::Erase(cell) | Self::Mark(cell, _) => Some(cell),
            Self::MarkAll | Self::Restart => None,
        }
    }
}

/// Saved games hold this text, so it never changes. Digits are decimal in every alphabet.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(cell, digit) => write!(f, "{cell}={digit}"),
            Self::Erase(cell) => write!(f, "{cell}=0"),
            Self::Mark(cell, digit) => write!(f, "{cell}~{digit}"),
            Self::MarkAll => f.write_str("mark-all"),
            Self::Restart => f.write_str("restart"),
        }
    }
}
