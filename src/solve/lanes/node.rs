//! One node of a search: the candidates that each cell of a 9x9 grid still has.

use std::ops::{BitAnd, BitOr};

/// A node is stored, moved and transposed in blocks of 128 bits.
pub(super) type Block = [u8; 16];

pub(super) const BLOCKS_IN_NODE: usize = 6;

/// The bit at which the candidates for digit 9 start.
pub(super) const NINES: usize = 81 * 8;

/// The candidates of every cell, in 729 bits.
///
/// ```text
/// byte   0 ........................ 80 | 81 ................ 91 | 92 .. 95
///        a byte a cell: digits 1 to 8  | a bit a cell: digit 9  | unused
/// ```
///
/// A set of candidates is a `u16` with bit 0 for digit 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Node(pub(super) [Block; BLOCKS_IN_NODE]);

impl Node {
    /// Every digit as a candidate.
    pub(crate) const ANY: u16 = 0x1ff;

    /// No candidates at all.
    pub(crate) const NOTHING: Self = Self([[0; 16]; BLOCKS_IN_NODE]);

    /// The node of a puzzle: a given allows its digit, and a blank allows any.
    #[inline(always)]
    pub(crate) fn from_digits(digits: &[u8; 81]) -> Self {
        let mut node = Self::NOTHING;
        let (low, nines) = node.0.as_flattened_mut().split_at_mut(81);
        // Comparisons instead of a table, so that the loop is vectorised.
        for (low, &digit) in low.iter_mut().zip(digits) {
            let when = |holds: bool, bits: u8| if holds { bits } else { 0 };
            let place = digit.wrapping_sub(1);
            let within_pair = 1 + (place & 1);
            let within_nibble = if place & 2 != 0 { within_pair << 2 } else { within_pair };
            let bit = if place & 4 != 0 { within_nibble << 4 } else { within_nibble };
            *low = when(digit != 9, bit) | when(digit == 0, !0);
        }
        // Only a blank and a 9 have as many bits as they allow nines: all eight, or none.
        let (eights, last) = low.as_chunks::<8>();
        let allows_nine = |low: u8| u8::from(low == 0 || low == !0);
        for (nines, eight) in nines.iter_mut().zip(eights) {
            *nines = gather_bits(eight.map(allows_nine));
        }
        nines[10] = allows_nine(last[0]);
        node
    }

    /// The digits of a node in which every cell has one candidate.
    pub(crate) fn digits(&self) -> [u8; 81] {
        // An empty byte has eight trailing zeros, which makes it the 9 that it stands for.
        std::array::from_fn(|cell| self.0.as_flattened()[cell].trailing_zeros() as u8 + 1)
    }

    #[inline(always)]
    pub(crate) fn candidates(&self, cell: usize) -> u16 {
        let bytes = self.0.as_flattened();
        u16::from(bytes[cell]) | u16::from(bytes[81 + cell / 8] >> (cell % 8) & 1) << 8
    }

    #[inline(always)]
    pub(crate) fn set_candidates(&mut self, cell: usize, candidates: u16) {
        let bytes = self.0.as_flattened_mut();
        let [low, nine] = candidates.to_le_bytes();
        bytes[cell] = low;
        bytes[81 + cell / 8] = bytes[81 + cell / 8] & !(1 << (cell % 8)) | nine << (cell % 8);
    }

    /// The cells that allow a 9, a bit for each.
    #[inline(always)]
    pub(super) fn nines(&self) -> u128 {
        u128::from_le_bytes(self.0[5]) >> 8
    }
}

impl Node {
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u8, u8) -> u8) -> Self {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        pairs.for_each(|(ours, &theirs)| *ours = operation(*ours, theirs));
        self
    }
}

impl BitAnd for Node {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u8::bitand)
    }
}

impl BitOr for Node {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u8::bitor)
    }
}

/// Packs eight bytes that are each 0 or 1 into eight bits.
#[inline(always)]
pub(super) fn gather_bits(flags: [u8; 8]) -> u8 {
    (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
