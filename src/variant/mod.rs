//! Sudoku with rules of its own: killers, jigsaws, thermometers and the like.

mod breach;
pub(crate) mod constraint;
mod rule;

pub(crate) use rule::{Edge, Line, Mark, Outside, Rule, Slope, Spot};

use crate::grid::Grid;

/// A set of digits, with bit 0 for digit 1.
pub(crate) type Digits = u16;

/// A puzzle with rules besides, or in place of, the classic ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// Its boxes are the regions. They are flat, and so no rule, if `regions` has others or there are none.
    pub(crate) givens: Grid,
    /// Each has as many cells as a row, in row order. A cell is in one at most.
    pub(crate) regions: Vec<Vec<Spot>>,
    /// For each cell the digits that it may hold, unless it has a given. Empty if all may hold any.
    pub(crate) pencilmarks: Vec<Digits>,
    pub(crate) rules: Vec<Rule>,
}

impl Variant {
    /// A set of candidates is 16 bits.
    pub(crate) const MAX_SIDE: usize = 16;
}
