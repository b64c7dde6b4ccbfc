//! Canonical forms and isomorphic copies.

mod automorphisms;
mod minlex;
mod nibbles;
pub(crate) mod packed;
mod set;
mod solved;
#[cfg(test)]
pub(crate) mod tests;
mod transform;

pub(crate) use minlex::minlex;
pub(crate) use set::GridSet;
pub(crate) use transform::Transform;

use crate::grid::{Grid, Shape};

/// The largest side that has a minlex form.
pub(crate) const MAX_MINLEX_SIDE: usize = 9;

impl Grid {
    /// The minlex form, or `None` above 9x9 and for a variant's grid that has no boxes.
    ///
    /// It is the smallest grid in row order, blanks first, that this one becomes by relabelling
    /// digits, reordering bands, stacks and the lines within them, and transposing if the boxes
    /// are square. Two grids have the same form exactly when they are isomorphic. Every grid has
    /// one, whether it has no solution or many, and even if it breaks the rules.
    ///
    /// ```
    /// # use gridmill::{Cell, Grid, Shape};
    /// let mut grid = Grid::empty(Shape::with_side(4)?);
    /// grid.set(Cell::new(1, 0), 3);
    /// assert_eq!(grid.canonical().unwrap().to_string(), "...............1");
    /// # Ok::<(), gridmill::ShapeError>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        self.has_minlex_form().then(|| self.representative())
    }

    /// The grid that stands for this one's copies: its minlex form up to 9x9, and above that the
    /// smallest of its relabellings.
    pub(crate) fn representative(&self) -> Self {
        if self.has_minlex_form() { minlex::form(self) } else { self.relabelled() }
    }

    pub(crate) fn has_minlex_form(&self) -> bool {
        self.shape().side() <= MAX_MINLEX_SIDE && !self.shape().is_flat()
    }

    /// The digits renamed 1, 2, 3 and so on, in the order in which they first appear.
    fn relabelled(&self) -> Self {
        let mut labels = [0; Shape::MAX_SIDE + 1];
        let mut last_label = 0;
        let mut grid = self.clone();
        for digit in grid.digits_mut().iter_mut().filter(|digit| **digit != 0) {
            let label = &mut labels[usize::from(*digit)];
            if *label == 0 {
                last_label += 1;
                *label = last_label;
            }
            *digit = *label;
        }
        grid
    }
}
