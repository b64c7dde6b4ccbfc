//! Small numbers, one in each lane, as an array of planes with the lowest bit first.

use super::vector::Vector;

/// How many of three vectors each lane is in.
#[inline(always)]
pub(super) fn count<V: Vector>([a, b, c]: [V; 3]) -> [V; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}

/// The sum must fit in `SUM` bits.
#[inline(always)]
pub(super) fn add<V: Vector, const A: usize, const B: usize, const SUM: usize>(
    a: [V; A],
    b: [V; B],
) -> [V; SUM] {
    let (mut sum, mut carry) = ([V::none(); SUM], V::none());
    for (bit, sum) in sum.iter_mut().enumerate() {
        [*sum, carry] = count([*a.get(bit).unwrap_or(&V::none()), *b.get(bit).unwrap_or(&V::none()), carry]);
    }
    sum
}

/// In those of `lanes` where `rival` is at least `best`, makes it the best. Returns those lanes.
#[inline(always)]
pub(super) fn challenge<V: Vector, const BITS: usize>(best: &mut [V; BITS], rival: [V; BITS], lanes: V) -> V {
    let mut is_less = V::none();
    for bit in 0..BITS {
        let differs = best[bit] ^ rival[bit];
        is_less = is_less.without(differs) | best[bit].without(rival[bit]);
    }
    let wins = lanes.without(is_less);
    for bit in 0..BITS {
        best[bit] = best[bit] ^ (best[bit] ^ rival[bit]) & wins;
    }
    wins
}

/// Sets `number` to `value` in `lanes`.
#[inline(always)]
pub(super) fn assign<V: Vector, const BITS: usize>(number: &mut [V; BITS], value: usize, lanes: V) {
    for (bit, plane) in number.iter_mut().enumerate() {
        *plane = if value >> bit & 1 == 1 { *plane | lanes } else { plane.without(lanes) };
    }
}
