//! A short list of small numbers that lives in a register.

use std::iter;

/// Sixteen numbers below 16. The first is the most significant, so lists compare as strings do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Nibbles(pub(super) u64);

impl Nibbles {
    /// Each number is its own position.
    pub(super) const COUNTING: Self = Self(0x0123_4567_89AB_CDEF);
    /// Every number is 15.
    pub(super) const MAX: Self = Self(u64::MAX);

    #[inline]
    pub(super) fn get(self, at: usize) -> usize {
        self.run(at, 1) as usize
    }

    /// The `length` numbers from `at` on, as the digits of one hexadecimal number.
    #[inline]
    pub(super) fn run(self, at: usize, length: usize) -> u64 {
        self.0 << (4 * at) >> (64 - 4 * length)
    }

    /// Exclusive-ors `run` into the `length` numbers from `at` on.
    #[inline]
    pub(super) fn toggle(&mut self, at: usize, length: usize, run: u64) {
        self.0 ^= run << (64 - 4 * length) >> (4 * at);
    }

    /// Puts `number` at `at`, which must hold 0.
    #[inline]
    pub(super) fn put(&mut self, at: usize, number: usize) {
        self.toggle(at, 1, number as u64);
    }

    /// The list with two runs of `length` numbers exchanged.
    #[inline]
    pub(super) fn swapped(mut self, first: usize, second: usize, length: usize) -> Self {
        let difference = self.run(first, length) ^ self.run(second, length);
        self.toggle(first, length, difference);
        self.toggle(second, length, difference);
        self
    }

    /// The list with everything after its first 15 cleared.
    #[inline]
    pub(super) fn through_first_max(self) -> Self {
        Self(self.0 & u64::MAX << (self.maxima() | 1).ilog2())
    }

    /// The positions that hold 15, in order.
    #[inline]
    pub(super) fn places_of_max(self) -> impl Iterator<Item = usize> {
        let mut maxima = self.maxima();
        iter::from_fn(move || {
            let bit = maxima.checked_ilog2()?;
            maxima ^= 1 << bit;
            Some(15 - bit as usize / 4)
        })
    }

    /// The lowest bit of each 15.
    #[inline]
    fn maxima(self) -> u64 {
        let pairs = self.0 & self.0 >> 1;
        pairs & pairs >> 2 & 0x1111_1111_1111_1111
    }
}

impl FromIterator<usize> for Nibbles {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut list = Self::default();
        numbers.into_iter().enumerate().for_each(|(at, number)| list.put(at, number));
        list
    }
}
