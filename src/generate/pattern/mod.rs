//! Patterns of givens, and puzzles that have exactly those.

mod climb;
#[cfg(test)]
mod tests;

use std::fmt;

pub(super) use climb::Climb;

use crate::grid::{Grid, Shape};

/// The cells that are to be given, in a grid of some side.
///
/// ```
/// use gridmill::generate::{Generator, Pattern, Request};
///
/// let pattern: Pattern = "x..x  .x..  ..x.  x..x".parse()?;
/// let mut request = Request::of_side(pattern.side(), Vec::new())?;
/// request.pattern = Some(pattern.clone());
/// let made = Generator::new(request, 1, gridmill::Solver::new())?.puzzles().next().unwrap()?;
/// assert_eq!(Pattern::of(&made.puzzle), pattern);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// In row order.
    is_given: Vec<bool>,
}

impl Pattern {
    /// The cells that `puzzle` gives.
    pub fn of(puzzle: &Grid) -> Self {
        Self { is_given: puzzle.digits().iter().map(|&digit| digit != 0).collect() }
    }

    /// `None` unless there is a mark for each cell of a classic grid.
    pub(crate) fn new(is_given: Vec<bool>) -> Option<Self> {
        let shape = Shape::with_side(is_given.len().isqrt()).ok()?;
        (shape.cell_count() == is_given.len()).then_some(Self { is_given })
    }

    /// The side of its grid.
    pub fn side(&self) -> usize {
        self.is_given.len().isqrt()
    }

    /// Indices in row order.
    pub(super) fn givens(&self) -> impl Iterator<Item = usize> {
        (0..self.is_given.len()).filter(|&cell| self.is_given[cell])
    }

    /// A grid of `shape`, which must have the side, with a 1 for each given.
    pub(super) fn marked(&self, shape: Shape) -> Grid {
        let mut grid = Grid::empty(shape);
        self.givens().for_each(|cell| grid.digits_mut()[cell] = 1);
        grid
    }

    /// Two blank lines of a band or a stack, in words. In any solution they can change places.
    pub(super) fn blank_pair(&self, shape: Shape) -> Option<String> {
        let side = shape.side();
        let ways =
            [("rows", "band", shape.box_rows(), side, 1), ("columns", "stack", shape.box_columns(), 1, side)];
        ways.into_iter().find_map(|(lines, group, size, across, along)| {
            let is_blank = |line: &usize| (0..side).all(|at| !self.is_given[line * across + at * along]);
            let blank: Vec<usize> = (0..side).filter(is_blank).collect();
            let pair = blank.windows(2).find(|pair| pair[0] / size == pair[1] / size)?;
            Some(format!("{lines} {} and {} are empty and in one {group}", pair[0] + 1, pair[1] + 1))
        })
    }
}

/// Writes the cells on one line, with `x` for a given and `.` for a blank.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.is_given.iter().try_for_each(|&is_given| f.write_str(if is_given { "x" } else { "." }))
    }
}
