//! The sets of digits that a group may hold, and which of them its cells still allow.
//!
//! Each mix is tried as a small house of its own: its naked and hidden singles are placed once, and it
//! is dropped if that leaves a cell or a digit out. Eight mixes are tried at a time, with no branch.

use super::board::{Set, bits, first};
use super::row::{Row, WIDTH};

/// As many as a variable can choose from.
const MAX_MIXES: usize = Set::BITS as usize;

/// The bit of each mix in a choice.
const NUMBERS: [Row; 2] =
    [Row::POSITIONS, Row([1 << 8, 1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15])];

#[derive(Clone, Copy, Default)]
pub(super) struct Mixes {
    sets: [Set; MAX_MIXES],
    count: usize,
}

/// What is left of some mixes.
pub(super) struct Fit {
    /// A bit for each that fits.
    pub(super) mixes: Set,
    /// The digits that all of those hold.
    pub(super) needed: Set,
    /// For each cell, its digits in any of them.
    pub(super) sets: [Set; 16],
    /// A bit for each cell that has others too.
    pub(super) narrowed: Set,
}

impl Mixes {
    /// The unbroken runs of `length` digits, which is from 1 to the side.
    pub(super) fn runs(length: usize, side: usize) -> Self {
        let mut runs = Self { count: side - length + 1, ..Self::default() };
        (0..runs.count).for_each(|low| runs.sets[low] = first(length) << low);
        runs
    }

    /// The ways to make `total` from `size` of `digits`, unless they are too many.
    pub(super) fn with_total(digits: Set, size: usize, total: i64) -> Option<Self> {
        let (mut sums, mut count) = ([0; 17], 0);
        for bit in bits(digits) {
            sums[count + 1] = sums[count] + bit as i64 + 1;
            count += 1;
        }
        let mut mixes = Self::default();
        mixes.extend(0, &sums[..=count], size, total).map(|()| mixes)
    }

    /// Adds the ways to finish `mix`. `sums` are the running sums of the digits that are left, from 0.
    fn extend(&mut self, mix: Set, sums: &[i64], size: usize, total: i64) -> Option<()> {
        let count = sums.len() - 1;
        if size > count || total < sums[size] || sums[count] - sums[count - size] < total {
            return Some(());
        }
        if size == 0 {
            *self.sets.get_mut(self.count)? = mix;
            self.count += 1;
            return Some(());
        }
        let highest = sums[count] - sums[count - 1];
        self.extend(mix | 1 << (highest - 1), &sums[..count], size - 1, total - highest)?;
        self.extend(mix, &sums[..count], size, total)
    }

    pub(super) fn all(&self) -> &[Set] {
        &self.sets[..self.count]
    }

    /// Tries the mixes in `live` on cells that have these `sets`.
    #[inline]
    pub(super) fn fit(&self, live: Set, sets: &[Set]) -> Fit {
        // A row for each cell, after one for the mixes that fit and one for the digits that they lack.
        let mut kept = [Row::EMPTY; 2 + 16];
        let kept = &mut kept[..2 + sets.len()];
        for (mixes, numbers) in
            self.sets.as_chunks().0.iter().zip(&NUMBERS).take(1 + usize::from(live >> WIDTH != 0))
        {
            try_mixes(&Row(*mixes), numbers, live, sets, kept);
        }
        let mut fit = Fit { mixes: kept[0].union(), needed: !kept[1].union(), sets: [0; 16], narrowed: 0 };
        for (at, ((new, old), kept)) in fit.sets.iter_mut().zip(sets).zip(&kept[2..]).enumerate() {
            *new = kept.union();
            fit.narrowed |= Set::from(new != old) << at;
        }
        fit
    }
}

/// Adds what fits to `kept`. Out of line, so that the compiler leaves the rows whole.
#[inline(never)]
fn try_mixes(&mixes: &Row, &numbers: &Row, live: Set, sets: &[Set], kept: &mut [Row]) {
    let [mut once, mut twice, mut naked, mut placed] = [Row::EMPTY; 4];
    let mut rows = [Row::EMPTY; 16];
    for (own, &set) in rows.iter_mut().zip(sets) {
        *own = mixes & Row::splat(set);
        naked = naked | *own & own.without_lowest().where_empty();
        twice = twice | once & *own;
        once = once | *own;
    }
    let mut faults = mixes & !once | numbers & !Row::splat(live);
    for own in &mut rows[..sets.len()] {
        let hidden = *own & !twice;
        *own = hidden | hidden.where_empty() & *own & (!naked | own.without_lowest().where_empty());
        let single = *own & own.without_lowest().where_empty();
        faults = faults | own.where_empty() | hidden.without_lowest() | placed & single;
        placed = placed | single;
    }
    let fitting = faults.where_empty();
    kept[0] = kept[0] | fitting & numbers;
    kept[1] = kept[1] | fitting & !mixes;
    kept[2..].iter_mut().zip(&rows).for_each(|(kept, &own)| *kept = *kept | fitting & own);
}
