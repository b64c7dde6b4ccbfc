//! A costly test for a contradiction that propagation cannot see.
//!
//! When three digits must share two cells of a unit, no cell and no digit is out of options, and
//! in a nearly empty grid a search can make millions of guesses elsewhere before it notices.

use super::node::Node;
use crate::grid::Shape;

/// Whether the cells of some unit cannot each have a digit of their own.
#[cold]
pub(super) fn is_hopeless(node: &Node) -> bool {
    let shape = Shape::CLASSIC;
    shape.units().any(|unit| {
        let mut holders = [0; 9];
        !shape.cells_of(unit).all(|cell| seat(node.candidates(shape.index_of(cell)), &mut holders, &mut 0))
    })
}

/// Finds a digit for a cell with these `candidates`, moving other cells on if need be.
/// `holders` has, for each digit, the candidates of the cell that holds it, or 0.
fn seat(candidates: u16, holders: &mut [u16; 9], tried: &mut u16) -> bool {
    while candidates & !*tried != 0 {
        let digit = (candidates & !*tried).trailing_zeros() as usize;
        *tried |= 1 << digit;
        if holders[digit] == 0 || seat(holders[digit], holders, tried) {
            holders[digit] = candidates;
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_cells_cannot_share_two_digits() {
        let mut node = Node::from_digits(&[0; 81]);
        node.set_candidates(4, 0b1_0000_0001);
        node.set_candidates(40, 0b1_0000_0001);
        assert!(!is_hopeless(&node));
        node.set_candidates(76, 0b1_0000_0001);
        assert!(is_hopeless(&node));
    }
}
