//! A relation between two cells, as seen from one of them.

use super::board::{Set, Var};
use crate::variant::constraint::Relation;

/// `to` keeps only digits that go with one of `from`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) from: Var,
    pub(super) to: Var,
    /// The [`Partners`] in this direction, and in the other.
    pub(super) forth: u32,
    pub(super) back: u32,
}

/// A relation, tabulated for each byte of a set.
pub(super) struct Partners([[Set; 256]; 2]);

impl Partners {
    pub(super) fn new(relation: &Relation) -> Self {
        let mut tables = [[0; 256]; 2];
        for (table, partners) in tables.iter_mut().zip(relation.0.chunks(8)) {
            for (bit, partners) in partners.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | partners);
            }
        }
        Self(tables)
    }

    /// The digits that go with any of `digits`.
    #[inline]
    pub(super) fn of(&self, digits: Set) -> Set {
        let [low, high] = digits.to_le_bytes();
        self.0[0][usize::from(low)] | self.0[1][usize::from(high)]
    }
}
