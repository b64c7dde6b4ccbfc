//! Counting the transforms that map a grid to itself.
//!
//! There are as many of them as there are transforms that take the grid to its minlex form. The search for that form
//! meets them all, except that it does not trouble to exchange equal lines, or bands of equal lines.

use std::collections::HashSet;

use super::minlex;
use super::nibbles::Nibbles;
use crate::grid::Grid;

impl Grid {
    /// How many of the transforms behind [`canonical`](Self::canonical) map the grid to itself, each with a
    /// relabelling of its own. It is at least 1, and `None` where there is no canonical form.
    ///
    /// ```
    /// # use gridmill::{Grid, Shape};
    /// assert_eq!(Grid::empty(Shape::CLASSIC).automorphisms(), Some(3_359_232));
    /// assert_eq!("1234341221434321".parse::<Grid>()?.automorphisms(), Some(32));
    /// # Ok::<(), gridmill::read::Error>(())
    /// ```
    pub fn automorphisms(&self) -> Option<u64> {
        let shape = Some(self.shape()).filter(|_| self.has_minlex_form())?;
        let side = shape.side();
        let [rows, columns] = [(side, 1), (1, side)].map(|(across, along)| {
            let line =
                |line| (0..side).map(|at| usize::from(self.digits()[line * across + at * along])).collect();
            Vec::<Nibbles>::from_iter((0..side).map(line))
        });
        let contents = |(transposed, [down, across]): (bool, [Nibbles; 2])| {
            let (first, second) = if transposed { (&columns, &rows) } else { (&rows, &columns) };
            (
                transposed,
                Vec::from_iter((0..side).map(|at| (first[down.get(at)].0, second[across.get(at)].0))),
            )
        };
        let distinct = minlex::arrangements(self).map(contents).collect::<HashSet<_>>().len() as u64;
        Some(distinct * idle_orders(rows, shape.box_rows()) * idle_orders(columns, shape.box_columns()))
    }
}

/// The orders of `lines`, in bands of `size`, that change nothing.
fn idle_orders(mut lines: Vec<Nibbles>, size: usize) -> u64 {
    let within: u64 = lines.chunks_mut(size).map(exchanges_of_equals).product();
    within * exchanges_of_equals(&mut Vec::from_iter(lines.chunks(size)))
}

/// Sorts `items`, and counts the permutations that move each to the place of an equal one.
fn exchanges_of_equals<T: Ord>(items: &mut [T]) -> u64 {
    items.sort_unstable();
    items.chunk_by(T::eq).flat_map(|equals| 1..=equals.len() as u64).product()
}
