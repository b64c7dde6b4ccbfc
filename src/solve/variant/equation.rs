//! Sums as equations that can be added to each other.

use super::board::{Sets, Var, is_single};
use super::cells::Cells;

/// The digits, each times its weight, add up to the total.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    /// In row order, with no cell twice and no weight of 0.
    pub(super) terms: Vec<(Var, i64)>,
    pub(super) total: i64,
}

impl Equation {
    /// Gathers like terms.
    pub(super) fn new(mut terms: Vec<(Var, i64)>, total: i64) -> Self {
        terms.sort_unstable();
        terms.dedup_by(|term, kept| {
            kept.1 += if kept.0 == term.0 { term.1 } else { 0 };
            kept.0 == term.0
        });
        terms.retain(|&(_, weight)| weight != 0);
        Self { terms, total }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Var> + Clone {
        self.terms.iter().map(|&(cell, _)| cell)
    }

    /// Whether all its cells see each other.
    pub(super) fn is_distinct(&self, sees: &[Cells]) -> bool {
        let members: Cells = self.cells().collect();
        self.cells().all(|cell| members - sees[usize::from(cell)] == Cells::of(&[cell]))
    }

    /// The same, with the filled cells moved into the total.
    pub(super) fn without_filled(&self, sets: &Sets) -> Self {
        let mut rest = self.clone();
        rest.terms.retain(|&(cell, weight)| {
            let is_filled = is_single(sets[cell]);
            rest.total -= if is_filled { weight * i64::from(sets[cell].trailing_zeros() + 1) } else { 0 };
            !is_filled
        });
        rest
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        Self::new([&self.terms[..], &other.terms].concat(), self.total + other.total)
    }

    pub(super) fn negated(mut self) -> Self {
        self.terms.iter_mut().for_each(|(_, weight)| *weight = -*weight);
        Self { total: -self.total, ..self }
    }

    /// The same, with a first weight that is positive.
    pub(super) fn normalised(self) -> Self {
        if self.terms.first().is_some_and(|&(_, weight)| weight < 0) { self.negated() } else { self }
    }
}
