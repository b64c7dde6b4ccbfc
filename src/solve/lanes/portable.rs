//! The back end for any CPU: plain bytes, which the compiler vectorises as far as it can.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor};

use super::node::Block;
use super::vector::Vector;

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Portable(Block);

impl Portable {
    /// Works on 64-bit halves, which is as quick as it gets without vector registers.
    #[inline(always)]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = self;
        for (ours, theirs) in result.0.as_chunks_mut().0.iter_mut().zip(other.0.as_chunks().0) {
            *ours = operation(u64::from_ne_bytes(*ours), u64::from_ne_bytes(*theirs)).to_ne_bytes();
        }
        result
    }
}

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl BitOr for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl BitXor for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, u64::bitxor)
    }
}

impl Vector for Portable {
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([byte; 16])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    #[inline(always)]
    fn shift_up<const N: i32>(self) -> Self {
        self.combine(self, |half, _| half << N)
    }

    #[inline(always)]
    fn shift_down<const N: i32>(self) -> Self {
        self.combine(self, |half, _| half >> N)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let from = |start: usize| Self(array::from_fn(|byte| [self.0, other.0][byte % 2][start + byte / 2]));
        [from(0), from(8)]
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        array::from_ref(&self.0)
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [Block] {
        array::from_mut(&mut self.0)
    }
}
