//! A repair as data, and the ways to say it.

use std::fmt;

use crate::grid::{Alphabet, Cell, Grid};
use crate::words::list;

/// Edits that leave a puzzle with exactly one solution, in row order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix(Vec<Edit>);

/// A cell's content before and after, with 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Edit {
    cell: Cell,
    old: u8,
    new: u8,
}

impl Fix {
    /// The edits that turn `puzzle` into `mended`.
    pub(super) fn between(puzzle: &Grid, mended: &Grid) -> Self {
        let edits =
            puzzle.shape().cells().map(|cell| Edit { cell, old: puzzle.get(cell), new: mended.get(cell) });
        Self(edits.filter(|edit| edit.old != edit.new).collect())
    }

    /// Each cell to edit and what to [`set`](Grid::set) it to, which is 0 to remove a given.
    pub fn edits(&self) -> impl ExactSizeIterator<Item = (Cell, u8)> {
        self.0.iter().map(|edit| (edit.cell, edit.new))
    }

    /// The cells that it edits.
    pub(crate) fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.0.iter().map(|edit| edit.cell)
    }

    /// The advice as a sentence, with digits spelled in `alphabet`.
    pub(crate) fn in_words(&self, alphabet: Alphabet) -> String {
        if self.0.is_empty() {
            return "It needs no change.".into();
        }
        format!(
            "To leave exactly one solution, {}.",
            list(self.0.iter().map(|edit| edit.in_words(alphabet)), "and")
        )
    }
}

impl Edit {
    fn in_words(self, alphabet: Alphabet) -> String {
        let (cell, old, new) = (self.cell, alphabet.symbol(self.old), alphabet.symbol(self.new));
        match self {
            Self { old: 0, .. } => format!("add {new} at {cell}"),
            Self { new: 0, .. } => format!("remove the {old} at {cell}"),
            _ => format!("change the {old} at {cell} to {new}"),
        }
    }
}

/// Writes the report's form, such as `remove r1c5;add r4c2=7`.
impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, &Edit { cell, old, new }) in self.0.iter().enumerate() {
            f.write_str(if number == 0 { "" } else { ";" })?;
            match (old, new) {
                (0, _) => write!(f, "add {cell}={new}"),
                (_, 0) => write!(f, "remove {cell}"),
                _ => write!(f, "change {cell}={new}"),
            }?;
        }
        Ok(())
    }
}
