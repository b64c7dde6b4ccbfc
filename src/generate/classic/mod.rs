//! Making 9x9 puzzles on the lane solver.

mod dig;
mod digits;
mod fewer;
mod full_grid;
mod grow;
mod swaps;

pub(super) use dig::{Draft, dig};
pub(super) use fewer::Descent;
pub(super) use grow::grow;
