//! Sets of lanes and tables by lane, for the scalar code around the kernel.

use std::ops::{Index, IndexMut};

use super::vector::Vector;

/// Enough for the widest back end.
const WORDS: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LaneSet([u64; WORDS]);

impl LaneSet {
    #[inline(always)]
    pub(super) fn of<V: Vector>(vector: V) -> Self {
        let mut set = Self::default();
        for (word, bytes) in set.0.iter_mut().zip(vector.blocks().as_flattened().as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        set
    }

    #[inline(always)]
    pub(super) fn to_vector<V: Vector>(self) -> V {
        let mut vector = V::none();
        for (bytes, word) in vector.blocks_mut().as_flattened_mut().as_chunks_mut().0.iter_mut().zip(self.0) {
            *bytes = word.to_le_bytes();
        }
        vector
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    #[inline(always)]
    pub(super) fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, lane: usize) {
        self.0[lane / 64] &= !(1 << (lane % 64));
    }

    #[inline(always)]
    pub(super) fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl IntoIterator for LaneSet {
    type Item = usize;
    type IntoIter = Lanes;

    #[inline(always)]
    fn into_iter(self) -> Lanes {
        Lanes { words: self.0, number: 0, rest: self.0[0] }
    }
}

/// The lanes of a set, lowest first.
pub(super) struct Lanes {
    words: [u64; WORDS],
    number: usize,
    /// What is left of word `number`.
    rest: u64,
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.rest == 0 {
            self.number += 1;
            self.rest = *self.words.get(self.number)?;
        }
        let lane = self.number * 64 + self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(lane)
    }
}

/// A value for each lane. Indexing wraps round, which is cheaper than a bounds check.
#[derive(Clone, Copy)]
pub(super) struct ByLane<T>([T; WORDS * 64]);

impl<T: Copy> ByLane<T> {
    pub(super) fn filled(value: T) -> Self {
        Self([value; _])
    }
}

impl<T> Index<usize> for ByLane<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, lane: usize) -> &T {
        &self.0[lane % (WORDS * 64)]
    }
}

impl<T> IndexMut<usize> for ByLane<T> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut T {
        &mut self.0[lane % (WORDS * 64)]
    }
}
