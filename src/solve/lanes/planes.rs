//! The bit-sliced view of the kernel's memory: a vector for each candidate of each cell.

use super::node::BYTES_IN_NODE;

/// One digit's vectors, by cell. Those past the last cell are used between rounds.
pub(super) type Places<V> = [V; BYTES_IN_NODE];

/// By digit, so that a sweep stores to neighbouring addresses, of which a CPU can take two at once.
pub(super) type Planes<V> = [Places<V>; 9];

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
