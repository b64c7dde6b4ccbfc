//! Random full grids.

use super::digits::{self, Taken};
use crate::random::Random;
use crate::solve::lanes::Node;

/// Fills the cells in row order, each with a random digit that fits, and backtracks. Every grid
/// can come out, though not all equally often.
pub(super) fn random(random: &mut Random) -> [u8; 81] {
    let (mut taken, mut placed, mut untried) = (Taken::default(), [0u16; 81], [Node::ANY; 82]);
    let mut cell = 0;
    // An empty grid has solutions, so the search never backs out of the first cell.
    while cell < 81 {
        let options = untried[cell] & !taken.around(cell);
        if options == 0 {
            cell -= 1;
            taken.toggle(cell, placed[cell]);
        } else {
            placed[cell] = digits::pick(options, random);
            untried[cell] = options & !placed[cell];
            taken.toggle(cell, placed[cell]);
            cell += 1;
            untried[cell] = Node::ANY;
        }
    }
    placed.map(|bit| bit.trailing_zeros() as u8 + 1)
}
