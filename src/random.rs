//! Seeded random choices that are the same on every platform and with every dependency version.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// One of the independent streams of a seed.
#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Stream number `index` of `seed`. Work that takes a stream for each item gives the same
    /// result however it is divided among threads or machines.
    pub(crate) fn stream(seed: u64, index: u64) -> Self {
        // Scrambling the seed first keeps neighbouring seeds from sharing streams.
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base ^ index))
    }

    /// One of the independent branches of a stream, for work that may need several tries.
    pub(crate) fn branch(seed: u64, index: u64, branch: u64) -> Self {
        Self::stream(Self::stream(seed, branch).0.next_u64(), index)
    }

    /// A seed for the purpose that `name` spells, whose streams are independent of those for any other
    /// name. The empty name keeps `seed`.
    pub(crate) fn seed_for(name: &str, seed: u64) -> u64 {
        name.bytes().fold(seed, |seed, byte| Self::stream(seed, byte.into()).0.next_u64())
    }

    /// A number from 0 up to `bound`, which is left out. The bias is under `bound` in 2^64.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The position of a random set bit of `bits`, which must not be 0.
    #[inline]
    pub(crate) fn bit_of(&mut self, mut bits: u32) -> u32 {
        for _ in 0..self.below(bits.count_ones() as usize) {
            bits &= bits - 1;
        }
        bits.trailing_zeros()
    }
}
