//! The least that cells which differ can add up to: three of them at least 6, not 3.
//!
//! Each cell in turn takes the lowest digit that is still free, from its own lowest up. Digits that no
//! cell has are never free. The most is the same with the digits mirrored.

use super::board::Set;

const MIRRORED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

/// `set`, with its bits in reverse order if `is_mirrored`.
#[inline]
pub(super) fn turn(set: Set, is_mirrored: bool) -> Set {
    let mirrored = Set::from_be_bytes(set.to_le_bytes().map(|byte| MIRRORED[usize::from(byte)]));
    if is_mirrored { mirrored } else { set }
}

#[derive(Clone, Copy)]
pub(super) struct Least {
    /// The bits that some set has, and all beyond a set, so that no cell goes without.
    usable: u32,
    taken: u32,
    /// Of the positions of the bits that are taken.
    pub(super) sum: i64,
}

impl Least {
    /// There are 16 sets at most, and none is empty.
    #[inline]
    pub(super) fn of(sets: impl Iterator<Item = Set> + Clone) -> Self {
        let usable = u32::from(sets.clone().fold(0, |union, set| union | set)) | !0 << Set::BITS;
        let (mut free, mut sum) = (usable, 0);
        for set in sets {
            let bit = (free & from_lowest(set)).trailing_zeros();
            free ^= 1 << (bit % u32::BITS);
            sum += i64::from(bit);
        }
        Self { usable, taken: usable ^ free, sum }
    }

    /// The highest bit that the others can give up when the cell with `set` moves out of their way.
    #[inline]
    pub(super) fn freed(self, set: Set) -> u32 {
        let free = self.usable & !self.taken & from_lowest(set);
        (self.taken & !free & free.wrapping_sub(1) | 1).ilog2()
    }

    /// The bits that a cell with `set` must lack for the sum to be no less.
    pub(super) fn rests_on(self, set: Set) -> Set {
        let skipped = !self.usable & ((1 << self.taken.ilog2()) - 1);
        (skipped | !from_lowest(set)) as Set
    }
}

/// The lowest bit of `set`, and all above it.
#[inline]
fn from_lowest(set: Set) -> u32 {
    u32::from(set) | u32::from(set).wrapping_neg()
}
