//! Eight sets side by side. The compiler turns each operation on them into one vector instruction.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use super::board::{Set, bits};

pub(super) const WIDTH: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Row(pub(super) [Set; WIDTH]);

impl Row {
    pub(super) const EMPTY: Self = Self([0; WIDTH]);

    /// Each lane has the bit of its own position.
    pub(super) const POSITIONS: Self = Self([1, 2, 4, 8, 16, 32, 64, 128]);

    #[inline(always)]
    pub(super) fn splat(set: Set) -> Self {
        Self([set; WIDTH])
    }

    /// The lanes that are not empty.
    pub(super) fn lanes(self) -> impl Iterator<Item = usize> {
        bits((Self::POSITIONS & !self.where_empty()).union()).map(|lane| lane % WIDTH)
    }

    /// All ones in the lanes that are empty, and none in the rest.
    #[inline(always)]
    pub(super) fn where_empty(self) -> Self {
        Self(array::from_fn(|lane| if self.0[lane] == 0 { !0 } else { 0 }))
    }

    #[inline(always)]
    pub(super) fn without_lowest(self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] & self.0[lane].wrapping_sub(1)))
    }

    #[inline(always)]
    pub(super) fn union(self) -> Set {
        self.0.iter().fold(0, |union, set| union | set)
    }
}

impl BitAnd for Row {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] & other.0[lane]))
    }
}

impl BitOr for Row {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] | other.0[lane]))
    }
}

impl Not for Row {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(array::from_fn(|lane| !self.0[lane]))
    }
}
