//! One node of a search: the candidates that each cell of a 9x9 grid still has.

use std::ops::{BitAnd, BitOr, Range};

/// A node is stored, moved and transposed in blocks of 128 bits.
pub(super) type Block = [u8; 16];

pub(super) const BLOCKS_IN_NODE: usize = 6;

pub(super) const BYTES_IN_NODE: usize = BLOCKS_IN_NODE * 16;

/// The bytes that hold the candidates for digit 9.
pub(super) const NINES: Range<usize> = 81..92;

/// The byte in which the kernel notes the cell to guess at.
pub(super) const CHOICE: usize = 92;

/// The candidates of every cell, in 729 bits.
///
/// ```text
/// byte   0 ........................ 80 | 81 ................ 91 | 92     | 93 .. 95
///        a byte a cell: digits 1 to 8  | a bit a cell: digit 9  | choice | unused
/// ```
///
/// A set of candidates is a `u16` with bit 0 for digit 1.
#[derive(Clone, Copy, Debug)]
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
        let (blocks, last) = digits.as_chunks::<16>();
        for (block, digits) in node.0.iter_mut().zip(blocks) {
            block.iter_mut().zip(digits).for_each(|(byte, &digit)| *byte = low_candidates(digit));
        }
        let mut nines = u128::from(last[0] % 9 == 0) << 80;
        for (number, &eight) in digits.as_chunks::<8>().0.iter().enumerate() {
            nines |= u128::from(allow_nine(eight)) << (8 * number);
        }
        node.0[5] = (nines << 8 | u128::from(low_candidates(last[0]))).to_le_bytes();
        node
    }

    /// The digits of a node in which every cell has one candidate.
    pub(crate) fn digits(&self) -> [u8; 81] {
        // An empty byte has eight trailing zeros, which makes it the 9 that it stands for.
        std::array::from_fn(|cell| self.0.as_flattened()[cell].trailing_zeros() as u8 + 1)
    }

    #[inline(always)]
    pub(crate) fn candidates(&self, cell: usize) -> u16 {
        let (bytes, (byte, nine)) = (self.0.as_flattened(), Self::nine_of(cell));
        u16::from(bytes[cell]) | u16::from(bytes[byte] & nine != 0) << 8
    }

    /// How many candidates each cell has. What follows the last cell means nothing.
    #[inline(always)]
    pub(crate) fn widths(&self) -> [u8; 88] {
        let (bytes, mut widths) = (self.0.as_flattened(), [0; _]);
        for (widths, &nines) in widths.as_chunks_mut::<8>().0.iter_mut().zip(&bytes[NINES]) {
            // The product puts a copy in each byte, the mask keeps another bit of each, and the sum carries that up.
            let kept = (u64::from(nines) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            *widths = ((kept + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101).to_le_bytes();
        }
        widths.iter_mut().zip(bytes).for_each(|(width, byte)| *width += byte.count_ones() as u8);
        widths
    }

    #[inline(always)]
    pub(crate) fn set_candidates(&mut self, cell: usize, candidates: u16) {
        let (bytes, (byte, nine)) = (self.0.as_flattened_mut(), Self::nine_of(cell));
        bytes[cell] = candidates as u8;
        bytes[byte] = bytes[byte] & !nine | if candidates > 0xff { nine } else { 0 };
    }

    /// The candidates that `other` lacks.
    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    /// Whether no bit is set. What the kernel notes in a node counts too.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, byte| any | byte) == 0
    }

    /// Removes one candidate, and returns its cell and its digit. The node must hold no note of the kernel's.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(usize, u8)> {
        let words = self.0.as_flattened_mut().as_chunks_mut().0;
        let (number, bytes) = words.iter_mut().enumerate().find(|(_, bytes)| **bytes != [0; 8])?;
        let word = u64::from_le_bytes(*bytes);
        *bytes = (word & (word - 1)).to_le_bytes();
        let bit = number * 64 + word.trailing_zeros() as usize;
        Some(bit.checked_sub(NINES.start * 8).map_or((bit / 8, bit as u8 % 8 + 1), |cell| (cell, 9)))
    }

    /// Removes the smallest of a cell's several candidates, and returns it as the cell's byte. It is never 9.
    #[inline(always)]
    pub(super) fn take_smallest(&mut self, cell: usize) -> u8 {
        debug_assert!(self.candidates(cell).count_ones() > 1);
        let byte = &mut self.0.as_flattened_mut()[cell];
        let smallest = *byte & byte.wrapping_neg();
        *byte ^= smallest;
        smallest
    }

    /// The byte and the bit of a cell's candidate 9.
    #[inline(always)]
    pub(super) fn nine_of(cell: usize) -> (usize, u8) {
        (NINES.start + cell / 8, 1 << (cell % 8))
    }

    #[inline(always)]
    pub(super) fn choice(&self) -> u8 {
        self.0.as_flattened()[CHOICE]
    }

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

/// The candidates from 1 to 8 of a given or a blank. Unlike a table or a shift, this is vectorised.
#[inline(always)]
fn low_candidates(digit: u8) -> u8 {
    let place = digit.wrapping_sub(1);
    let by_bit = |bit: u8, set: u8| if place & bit != 0 { set } else { !set };
    let given = by_bit(1, 0b1010_1010) & by_bit(2, 0b1100_1100) & by_bit(4, 0b1111_0000);
    (if digit == 9 { 0 } else { given }) | if digit == 0 { !0 } else { 0 }
}

/// A bit for each of eight cells that is blank or a 9, which are 0000 and 1001 in binary.
#[inline(always)]
fn allow_nine(digits: [u8; 8]) -> u8 {
    let bits = u64::from_le_bytes(digits);
    let flags = !((bits ^ bits >> 3) | bits >> 1 | bits >> 2) & 0x0101_0101_0101_0101;
    // The product gathers the lowest bit of each byte in the top byte.
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
