//! Sudoku with rules of its own: killers, jigsaws, thermometers and the like.

mod breach;
mod build;
pub(crate) mod constraint;
pub(crate) mod format;
mod kind;
pub(crate) mod naming;
mod referee;
mod rule;
mod sudoku;
mod wording;

pub(crate) use breach::Breach;
pub(crate) use build::{Draft, Flaw};
pub use kind::RuleKind;
pub(crate) use referee::{Marks, Referee};
pub(crate) use rule::{Edge, Line, Mark, Outside, Rule, Slope, Spot};
pub(crate) use sudoku::{OwnedSudoku, Sudoku};
pub(crate) use wording::Statement;

use crate::grid::Grid;

/// A set of digits, with bit 0 for digit 1.
pub(crate) type Digits = u16;

/// A puzzle with rules besides, or in place of, the classic ones. Its side is from 4 to 16.
///
/// It is parsed from any text that states one, such as f-puzzles JSON, a link or a game ID of Solo, and
/// displayed as one line that reads back whole. [`corpus`](crate::corpus) reads many.
///
/// ```
/// use gridmill::{Goal, RuleKind, Solver, Variant, Verdict};
///
/// let puzzle: Variant = "1.2...4.........~1(diagonal-down+diagonal-up)".parse()?;
/// assert_eq!(puzzle.kinds(), [RuleKind::Diagonal]);
/// assert_eq!(puzzle.to_link().parse::<Variant>()?, puzzle);
/// assert_eq!(Solver::new().solve_variant(&puzzle, Goal::VERDICT).verdict(), Verdict::Unique);
/// # Ok::<(), gridmill::read::Error>(())
/// ```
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

    /// The given digits. Unless the regions are boxes, the grid's boxes are its rows, and add no rule.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }
}
