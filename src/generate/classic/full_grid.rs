//! Random full grids.

use std::array;

use super::digits;
use crate::random::Random;
use crate::solve::lanes::Node;

/// Fills the cells in row order, each with a random digit that fits, and backtracks. Every grid
/// can come out, though not all equally often.
///
/// Each cell keeps what it had to choose from, so going back undoes nothing.
pub(super) fn random(random: &mut Random) -> [u8; 81] {
    // For each cell: its digit, the digits that the rows above leave it, those left of it, and those untried.
    let (mut placed, mut allowed, mut left, mut untried) = ([0; 81], [Node::ANY; 81], [0; 81], [0; 81]);
    let (mut cell, mut in_row, mut above) = (0, 0, [[0; 9]; 9]);
    while cell < 81 {
        let mut options = allowed[cell] & !in_row;
        left[cell] = in_row;
        // An empty grid has solutions, so the search never backs out of the first cell.
        while options == 0 {
            cell -= 1;
            (options, in_row) = (untried[cell], left[cell]);
        }
        placed[cell] = digits::pick(options, random);
        (untried[cell], in_row) = (options ^ placed[cell], in_row | placed[cell]);
        cell += 1;
        if in_row == Node::ANY && cell < 81 {
            let row = cell / 9;
            above[row] = array::from_fn(|column| above[row - 1][column] | placed[cell - 9 + column]);
            allowed.as_chunks_mut().0[row] = allowed_under(above[row], above[row / 3 * 3]);
            in_row = 0;
        }
    }
    placed.map(|bit| bit.trailing_zeros() as u8 + 1)
}

/// The digits left to each cell of a row, given those of each column above the row, and above its band.
#[inline]
fn allowed_under(above: [u16; 9], above_band: [u16; 9]) -> [u16; 9] {
    let in_band = |column: usize| above[column] ^ above_band[column];
    let in_boxes = [0, 3, 6].map(|first| in_band(first) | in_band(first + 1) | in_band(first + 2));
    array::from_fn(|column| Node::ANY ^ (above[column] | in_boxes[column / 3]))
}
