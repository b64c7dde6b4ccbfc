//! Why input could not be read, and the limits past which it is refused.

use std::io;

use crate::grid::{Cell, Shape, ShapeError};

/// The most that is held in memory at once, and the most that is read in vain.
pub(super) const MAX_BYTES: usize = 256 << 20;
pub(super) const MAX_NESTING: usize = 64;
pub(super) const MAX_ARCHIVE_DEPTH: usize = 3;
pub(super) const MAX_ERRORS_IN_A_ROW: usize = 1000;
/// Rows that make no grid are slow to read and give few errors, so a file may have only so many bytes of them.
pub(super) const MAX_DAMAGED_BYTES: usize = 8 << 20;

/// Why a record or a file could not be read.
///
/// The message may quote the input, control characters included.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The system could not open or read the file.
    #[error("cannot be read: {0}")]
    Unreadable(String),
    /// The file has no bytes, or only white space.
    #[error("the file is empty")]
    Empty,
    /// Nothing in the file or the record is a puzzle.
    #[error("no puzzle found")]
    NoPuzzle,
    /// One puzzle was asked for, and there are more.
    #[error("more than one puzzle, where one is needed")]
    SeveralPuzzles,
    /// The file is of a kind that is not read. The text names the kind.
    #[error("{0}")]
    Unsupported(&'static str),
    /// An archive, a compressed stream or a document breaks the rules of its format.
    #[error("damaged or truncated {format}: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// Such as `zip archive`.
        format: &'static str,
        /// What its parser said.
        cause: String,
    },
    /// The cells are not a square number.
    #[error("{}", cell_count(*.0))]
    CellCount(usize),
    /// A block has too few or too many rows.
    #[error("{found} row{}, where a {side}x{side} grid has {side}", plural(*found))]
    #[non_exhaustive]
    RowCount {
        /// How many rows there are.
        found: usize,
        /// How many cells each has.
        side: usize,
    },
    /// One row is shorter or longer than the rest.
    #[error("row {row} has {found} cells, where the others have {expected}")]
    #[non_exhaustive]
    RowWidth {
        /// Which row, from 1.
        row: usize,
        /// How many cells it has.
        found: usize,
        /// How many most rows have.
        expected: usize,
    },
    /// A row of a table does not match its header.
    #[error("{found} field{}, where the header has {expected}", plural(*found))]
    #[non_exhaustive]
    FieldCount {
        /// How many fields the row has.
        found: usize,
        /// How many names the header has.
        expected: usize,
    },
    /// No grid has this side.
    #[error(transparent)]
    Side(#[from] ShapeError),
    /// A cell holds neither a digit of the grid nor a blank.
    #[error("{symbol} at {cell} is not a digit of a {side}x{side} grid")]
    #[non_exhaustive]
    Symbol {
        /// What it holds.
        symbol: String,
        /// Where it is.
        cell: Cell,
        /// The side of the grid.
        side: usize,
    },
    /// A number exceeds the side.
    #[error("{number} at {cell} is too large for a {side}x{side} grid")]
    #[non_exhaustive]
    TooLarge {
        /// The number.
        number: u32,
        /// Where it is.
        cell: Cell,
        /// The side of the grid.
        side: usize,
    },
    /// The cells hold pencil marks, in a layout that is not known.
    #[error("the cells hold candidate lists, in a layout that is not read")]
    Candidates,
    /// The record has variant rules, so its verdict as a classic puzzle would be wrong. The text says
    /// where they are.
    #[error("a variant, which is not read: {0}")]
    Variant(String),
    /// A link, or another format that states rules, is damaged or has a rule that is not known. The text
    /// names the key, the cell or the cause.
    #[error("{0}")]
    Rules(String),
    /// A spreadsheet took the puzzle for a number.
    #[error("{0}: a spreadsheet stored the puzzle as a number and dropped its digits")]
    DigitsDropped(String),
    /// The input can be read in more than one way. The text says how to settle it.
    #[error("{0}")]
    Ambiguous(&'static str),
    /// The table lacks a column that the options name.
    #[error("there is no column {0}")]
    NoColumn(String),
    /// An `error` row of a report, with its `detail`.
    #[error("{0}")]
    Reported(String),
    /// A limit was passed. The text names it.
    #[error("{0}")]
    Limit(&'static str),
}

impl Fault {
    pub(super) const LONG_LINE: Self = Self::Limit("a line is longer than the limit of 256 MiB");
    pub(super) const LARGE_DOCUMENT: Self =
        Self::Limit("the document must be held whole, and is larger than the limit of 256 MiB");
    pub(super) const DEEP_NESTING: Self = Self::Limit("nested deeper than the limit of 64 levels");
    pub(super) const DEEP_ARCHIVES: Self = Self::Limit("archives within archives, past the limit of 3 deep");
    pub(super) const BARREN: Self = Self::Limit("file given up: no puzzle within the limit of 256 MiB");
    pub(super) const MUCH_DAMAGE: Self = Self::Limit("file given up: only errors within the limit of 8 MiB");
    pub(super) const MANY_ERRORS: Self =
        Self::Limit("file given up after the limit of 1,000 errors in a row");
    pub(super) const ERRORS_ON_A_LINE: Self = Self::Limit("line given up after the limit of 1,000 errors");
    pub(crate) const WHICH_ANSWER: Self =
        Self::Ambiguous("several fields may hold the answer to grade: name one with --answer-column");
    pub(super) const LONE_ANSWER: Self = Self::Unsupported("an answer with no puzzle");

    pub(super) fn damaged(format: &'static str, cause: impl ToString) -> Self {
        Self::Damaged { format, cause: cause.to_string() }
    }
}

impl From<io::Error> for Fault {
    /// Readers within readers pass a fault up as the cause of an I/O error.
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Unreadable(error.to_string()))
    }
}

/// Compares a number of cells with the puzzle that most likely lost or gained some.
fn cell_count(cells: usize) -> String {
    let side = (cells + 2).isqrt();
    let side = match cells {
        _ if Shape::with_side(side).is_ok() && cells <= side * side + 2 => side,
        ..=170 => 9,
        171..=440 => 16,
        _ => 25,
    };
    if cells == side * side {
        return format!("{cells} cells, in lines that do not make the rows of a {side}x{side} grid");
    }
    format!("{cells} cell{}, where a {side}x{side} puzzle has {}", plural(cells), side * side)
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
