//! Sets of cells.

use std::ops::{BitAnd, BitOr, Sub};
use std::{array, iter};

use super::board::Var;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cells([u64; 4]);

impl Cells {
    pub(super) fn of(cells: &[Var]) -> Self {
        cells.iter().copied().collect()
    }

    pub(super) fn insert(&mut self, cell: Var) {
        self.0[usize::from(cell / 64 % 4)] |= 1 << (cell % 64);
    }

    pub(super) fn contains(&self, cell: Var) -> bool {
        self.0[usize::from(cell / 64 % 4)] >> (cell % 64) & 1 != 0
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn to_vec(self) -> Vec<Var> {
        let mut cells = Vec::with_capacity(self.len());
        cells.extend(self.iter());
        cells
    }

    /// In row order.
    pub(super) fn iter(self) -> impl Iterator<Item = Var> {
        let (mut at, mut word) = (0, self.0[0]);
        iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let cell = at as Var * 64 + word.trailing_zeros() as Var;
            word &= word - 1;
            Some(cell)
        })
    }
}

impl FromIterator<Var> for Cells {
    fn from_iter<I: IntoIterator<Item = Var>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}
