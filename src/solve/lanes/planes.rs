//! The bit-sliced view of the kernel's memory: a vector for each candidate of each cell.

use super::node::{BLOCKS_IN_NODE, NINES};

/// Vector `n` holds bit `n` of every lane's [`Node`](super::Node).
pub(super) type Planes<V> = [V; BLOCKS_IN_NODE * 128];

/// The plane of a candidate. `digit` counts from 0.
#[inline(always)]
pub(super) const fn plane(cell: usize, digit: usize) -> usize {
    if digit < 8 { cell * 8 + digit } else { NINES + cell }
}

/// An array of three, with the expression written out for each index. A closure would be compiled
/// without the back end's CPU features, and a loop is not always unrolled.
macro_rules! three {
    ($index:ident => $value:expr) => {
        [three!(@ $index = 0, $value), three!(@ $index = 1, $value), three!(@ $index = 2, $value)]
    };
    (@ $index:ident = $number:literal, $value:expr) => {{
        let $index: usize = $number;
        $value
    }};
}
pub(super) use three;

/// The lanes that are in any of three vectors.
#[inline(always)]
pub(super) fn any<V: super::vector::Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The two of three that are not at `index`.
#[inline(always)]
pub(super) fn others<T: Copy>(three: [T; 3], index: usize) -> [T; 2] {
    [three[(index + 1) % 3], three[(index + 2) % 3]]
}
