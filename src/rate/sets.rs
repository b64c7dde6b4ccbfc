//! Bit sets of cells, digits, units and candidates. Members count from 0, digits included.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident($bits:ty), $size:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub(super) struct $name(pub(super) $bits);

        impl $name {
            pub(super) const NONE: Self = Self(0);
            pub(super) const ALL: Self = Self((1 << $size) - 1);

            pub(super) const fn of(member: usize) -> Self {
                Self(1 << member)
            }

            pub(super) fn has(self, member: usize) -> bool {
                self.0 >> member & 1 != 0
            }

            pub(super) fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// The lowest member. The set must have one.
            pub(super) fn first(self) -> usize {
                self.0.trailing_zeros() as usize
            }

            pub(super) fn without_first(self) -> Self {
                Self(self.0 & self.0.wrapping_sub(1))
            }

            pub(super) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(move || {
                    let first = (!self.is_empty()).then(|| self.first());
                    self = self.without_first();
                    first
                })
            }
        }

        impl FromIterator<usize> for $name {
            fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, |set, member| set | Self::of(member))
            }
        }

        operators!($name, |a, b| Self(a.0 & b.0), Self(a.0 | b.0), Self(a.0 & !b.0));
    };
}

/// Implements `&`, `|` and `-` as intersection, union and difference.
macro_rules! operators {
    ($name:ident, |$a:ident, $b:ident| $and:expr, $or:expr, $sub:expr) => {
        operators!($name, BitAnd::bitand, BitAndAssign::bitand_assign, |$a, $b| $and);
        operators!($name, BitOr::bitor, BitOrAssign::bitor_assign, |$a, $b| $or);
        operators!($name, Sub::sub, SubAssign::sub_assign, |$a, $b| $sub);
    };
    ($name:ident, $op:ident::$f:ident, $assign:ident::$g:ident, |$a:ident, $b:ident| $result:expr) => {
        impl $op for $name {
            type Output = Self;

            #[inline]
            fn $f(self, $b: Self) -> Self {
                let $a = self;
                $result
            }
        }

        impl $assign for $name {
            #[inline]
            fn $g(&mut self, other: Self) {
                *self = $op::$f(*self, other);
            }
        }
    };
}

bit_set! {
    /// Cells, by their index in row order.
    Cells(u128), 81
}

bit_set! {
    /// Some of nine things: digits, or the spots of a unit.
    Nine(u16), 9
}

bit_set! {
    /// Units, numbered as in [`super::geometry`].
    Units(u32), 27
}

impl Cells {
    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The member, if there is exactly one.
    pub(super) fn only(self) -> Option<usize> {
        (!self.is_empty() && self.without_first().is_empty()).then(|| self.first())
    }
}

impl Nine {
    pub(super) fn len(self) -> usize {
        // Baseline x86-64 has no instruction to count bits.
        static LENGTHS: [u8; 512] = table!(|bits| bits.count_ones() as u8, 0; 512);
        LENGTHS[usize::from(self.0) % 512].into()
    }

    /// Every subset, the empty one first.
    pub(super) fn subsets(self) -> impl Iterator<Item = Self> {
        let next =
            move |subset: &Self| (*subset != self).then(|| Self(subset.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(Some(Self::NONE), next)
    }
}

/// A digit that a cell may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Candidate {
    cell: u8,
    digit: u8,
}

impl Candidate {
    pub(super) fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u8, digit: digit as u8 }
    }

    pub(super) fn cell(self) -> usize {
        self.cell.into()
    }

    pub(super) fn digit(self) -> usize {
        self.digit.into()
    }

    /// A number under 729, for tables.
    pub(super) fn index(self) -> usize {
        self.cell() * 9 + self.digit()
    }
}

/// Candidates, as the cells of each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Candidates(pub(super) [Cells; 9]);

impl Candidates {
    pub(super) const NONE: Self = Self([Cells::NONE; 9]);

    /// Each of `digits` in each of `cells`.
    pub(super) fn product(cells: Cells, digits: Nine) -> Self {
        Self(array::from_fn(|digit| if digits.has(digit) { cells } else { Cells::NONE }))
    }

    pub(super) fn of_digit(cells: Cells, digit: usize) -> Self {
        Self::product(cells, Nine::of(digit))
    }

    pub(super) fn has(&self, candidate: Candidate) -> bool {
        self[candidate.digit()].has(candidate.cell())
    }

    pub(super) fn insert(&mut self, candidate: Candidate) {
        self[candidate.digit()] |= Cells::of(candidate.cell());
    }

    /// The cells that have any of these candidates.
    pub(super) fn cells(&self) -> Cells {
        self.0.iter().fold(Cells::NONE, |all, &cells| all | cells)
    }

    /// The digits that any of these candidates has.
    pub(super) fn digits(&self) -> Nine {
        (0..9).filter(|&digit| !self[digit].is_empty()).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Candidate> {
        (0..9).flat_map(|digit| self[digit].iter().map(move |cell| Candidate::new(cell, digit)))
    }
}

impl FromIterator<Candidate> for Candidates {
    fn from_iter<I: IntoIterator<Item = Candidate>>(members: I) -> Self {
        let mut set = Self::NONE;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl Index<usize> for Candidates {
    type Output = Cells;

    fn index(&self, digit: usize) -> &Cells {
        &self.0[digit]
    }
}

impl IndexMut<usize> for Candidates {
    fn index_mut(&mut self, digit: usize) -> &mut Cells {
        &mut self.0[digit]
    }
}

operators!(
    Candidates,
    |a, b| Self(array::from_fn(|digit| a[digit] & b[digit])),
    Self(array::from_fn(|digit| a[digit] | b[digit])),
    Self(array::from_fn(|digit| a[digit] - b[digit]))
);
